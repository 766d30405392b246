//! Finds paths, at once or in slices.

use std::mem::MaybeUninit;

use navquery::glam::Vec3;
use navquery::{End, Method, Neighbourhood, Path, PathOptions, Search, Status};

use crate::error::{Failure, NqResult, guard};
use crate::filter::{NqFilter, or_default};
use crate::link::NQ_NO_LINK;
use crate::mesh::{NqMesh, committed};
use crate::pointer::{self, Growing, required};
use crate::polygon::NqPolygonId;
use crate::vector::{NqReach, NqTileKey, NqVec3};

/// Scratch space that serves any mesh, and holds the last path found. Keep one for each thread.
#[derive(Debug, Default)]
pub struct NqSearch {
    pub(crate) search: Search,
    pub(crate) arrays: Arrays,
    goals: Vec<Vec3>,
    /// For repairs, which must leave the path alone.
    pub(crate) spare: Search,
    pub(crate) neighbourhood: Neighbourhood,
}

/// What an [`NqPath`] points into.
#[derive(Debug, Default)]
pub(crate) struct Arrays {
    points: Vec<NqVec3>,
    areas: Vec<u16>,
    links: Vec<u32>,
    polygons: Vec<NqPolygonId>,
    missing_tiles: Vec<NqTileKey>,
}

/// Which search finds the path.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum NqMethod {
    /// Finds a path that is nearly the cheapest. docs/queries.md has the bounds.
    Fast = 0,
    /// Finds the shortest path exactly. Where area costs differ, it is nearly always within 2% of the cheapest.
    Shortest = 1,
}

/// The bits of `NqPathOptions.flags`.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum NqPathFlag {
    /// An unreachable goal gives a path to the nearest point that can be reached.
    Partial = 1,
    /// The path gets a point wherever the ground's slope changes.
    FollowGround = 2,
}

/// The choices for one path. Zeros give the defaults, as does NULL in place of the whole.
#[repr(C)]
#[derive(Debug)]
pub struct NqPathOptions {
    /// The sizeof this struct.
    pub size: u32,
    /// An NqMethod.
    pub method: i32,
    /// The areas' costs and exclusions, or NULL.
    pub filter: *const NqFilter,
    /// How far the ends may be from the mesh. NULL is 1 m each way.
    pub reach: *const NqReach,
    /// Any of NqPathFlag.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
    /// How much farther than the agent's radius to keep from walls. Where there is no room, it takes the middle.
    pub margin: f32,
    /// Must be 0.
    pub reserved_2: u32,
}

// SAFETY: laid out as the trait asks, with only numbers and raw pointers.
unsafe impl Growing for NqPathOptions {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, margin);
}

/// How a search came out.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum NqStatus {
    /// The goal cannot be reached.
    Unreachable = 0,
    /// The path reaches the goal.
    Complete = 1,
    /// The path leads as near to the goal as can be. Given only with NQ_PATH_FLAG_PARTIAL.
    Partial = 2,
    /// The start has no mesh within reach that the filter allows.
    StartOffMesh = 3,
    /// Nor has the goal.
    GoalOffMesh = 4,
    /// The search has used its budget, and can be resumed.
    OutOfBudget = 5,
    /// The way goes on through tiles that are not loaded, and the path leads to the first of them.
    Continues = 6,
}

impl From<Status> for NqStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Complete => Self::Complete,
            Status::Partial => Self::Partial,
            Status::OffMesh(End::Start) => Self::StartOffMesh,
            Status::OffMesh(_) => Self::GoalOffMesh,
            Status::OutOfBudget => Self::OutOfBudget,
            Status::Continues => Self::Continues,
            _ => Self::Unreachable,
        }
    }
}

/// A way across the mesh. Its arrays belong to the search, and last until that is next used or freed.
#[repr(C)]
#[derive(Debug)]
pub struct NqPath {
    /// The sizeof this struct.
    pub size: u32,
    /// How the search came out.
    pub status: NqStatus,
    /// The length along the points, in 3D.
    pub length: f32,
    /// Each leg's length seen from above times its area's cost, plus the costs of the links.
    pub cost: f32,
    /// 0 unless the path is complete, is partial or continues. There is one leg fewer.
    pub point_count: usize,
    /// The ends, the corners, and a point wherever the area changes.
    pub points: *const NqVec3,
    /// The area of each leg. Leg `i` runs from point `i` to point `i + 1`.
    pub areas: *const u16,
    /// The number of the link that each leg takes, or NQ_NO_LINK.
    pub links: *const u32,
    /// How many polygons it passes through.
    pub polygon_count: usize,
    /// Those, in order.
    pub polygons: *const NqPolygonId,
    /// 0 unless the path continues.
    pub missing_tile_count: usize,
    /// The tiles that the rest of the way needs and that are not loaded, in order.
    pub missing_tiles: *const NqTileKey,
    /// The margin that it keeps where there is room. In dense clutter that may be less than was asked for.
    pub margin: f32,
    /// 1 if no way to its end costs less, or 0 if that is not known.
    pub exact: u32,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NqPath {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, polygon_count);
}

impl Arrays {
    pub(crate) fn hold(&mut self, path: &Path) -> NqPath {
        self.points.splice(.., path.points().iter().map(|&point| point.into()));
        self.areas.splice(.., path.areas().iter().map(|area| area.0));
        self.links.splice(.., path.areas().iter().map(|_| NQ_NO_LINK));
        path.links().iter().for_each(|taken| self.links[taken.leg] = taken.link as u32);
        self.polygons.splice(.., path.polygons().iter().map(|&id| id.into()));
        self.missing_tiles.splice(.., path.missing_tiles().iter().map(|&key| key.into()));
        NqPath {
            size: 0,
            status: path.status().into(),
            length: path.length(),
            cost: path.cost(),
            point_count: self.points.len(),
            points: self.points.as_ptr(),
            areas: self.areas.as_ptr(),
            links: self.links.as_ptr(),
            polygon_count: self.polygons.len(),
            polygons: self.polygons.as_ptr(),
            missing_tile_count: self.missing_tiles.len(),
            missing_tiles: self.missing_tiles.as_ptr(),
            margin: path.margin(),
            exact: path.is_exact().into(),
        }
    }
}

/// # Safety
/// `options` and the pointers in it are NULL or valid, and the filter outlasts the result.
pub(crate) unsafe fn read_options<'a>(
    options: *const NqPathOptions,
) -> Result<(PathOptions, Option<&'a NqFilter>), Failure> {
    let mut choices = PathOptions::default();
    if options.is_null() {
        return Ok((choices, None));
    }
    // SAFETY: the caller vouches for the struct.
    let options = unsafe { pointer::read(options, "options") }?;
    // SAFETY: and for the pointers in it.
    let (filter, reach) = unsafe { (options.filter.as_ref(), options.reach.as_ref()) };
    pointer::known_flags(options.flags, NqPathFlag::Partial as u32 | NqPathFlag::FollowGround as u32)?;
    pointer::known_flags(options.reserved | options.reserved_2, 0)?;
    choices.method = match options.method {
        method if method == NqMethod::Fast as i32 => Method::Fast,
        method if method == NqMethod::Shortest as i32 => Method::Shortest,
        method => return Err(NqResult::Unsupported.because(format_args!("method {method} is unknown"))),
    };
    choices.reach = reach.map(Into::into);
    choices.margin = options.margin;
    choices.partial = options.flags & NqPathFlag::Partial as u32 != 0;
    choices.follow_ground = options.flags & NqPathFlag::FollowGround as u32 != 0;
    Ok((choices, filter))
}

/// Makes scratch space for searches. Once it is warm, they do not allocate.
#[unsafe(no_mangle)]
pub extern "C" fn nq_search_new() -> Box<NqSearch> {
    Box::default()
}

/// Frees a search, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_search_free(search: Option<Box<NqSearch>>) {
    drop(search);
}

/// Finds a path. Look at `path->status` to see whether there is one. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_search_find_path(
    mut search: Option<&mut NqSearch>,
    mesh: Option<&NqMesh>,
    start: NqVec3,
    goal: NqVec3,
    options: *const NqPathOptions,
    path: *mut NqPath,
) -> NqResult {
    // SAFETY: the caller's pointers are passed on as they came.
    unsafe {
        match nq_search_begin(search.as_deref_mut(), mesh, start, goal, options) {
            NqResult::Ok => nq_search_resume(search, mesh, usize::MAX, path),
            failed => failed,
        }
    }
}

/// Sets up a search for nq_search_resume to run in slices. Any earlier one is dropped. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_search_begin(
    search: Option<&mut NqSearch>,
    mesh: Option<&NqMesh>,
    start: NqVec3,
    goal: NqVec3,
    options: *const NqPathOptions,
) -> NqResult {
    guard(|| {
        // SAFETY: the caller gives a struct of its stated size, with valid pointers.
        let (options, filter) = unsafe { read_options(options) }?;
        let search = &mut required(search, "search")?.search;
        Ok(search.begin(committed(mesh)?, start.into(), goal.into(), or_default(filter), options)?)
    })
}

/// Expands at most `budget` nodes. While the status is NQ_STATUS_OUT_OF_BUDGET, call it again with the same
/// mesh, unchanged, or with a clone of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_search_resume(
    search: Option<&mut NqSearch>,
    mesh: Option<&NqMesh>,
    budget: usize,
    path: *mut NqPath,
) -> NqResult {
    guard(|| {
        let NqSearch { search, arrays, .. } = required(search, "search")?;
        let answer = arrays.hold(search.resume(committed(mesh)?, budget)?);
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(path, "path", answer) }
    })
}

/// Finds the path to whichever of `goals` is cheapest to reach. `chosen` is set to its number, or to SIZE_MAX if
/// none can be reached. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_search_find_cheapest(
    search: Option<&mut NqSearch>,
    mesh: Option<&NqMesh>,
    start: NqVec3,
    goals: *const NqVec3,
    goal_count: usize,
    options: *const NqPathOptions,
    chosen: Option<&mut MaybeUninit<usize>>,
    path: *mut NqPath,
) -> NqResult {
    guard(|| {
        // SAFETY: the caller gives an array of the stated length, and a struct of its stated size.
        let (goals, (options, filter)) =
            unsafe { (pointer::array(goals, goal_count, "goals")?, read_options(options)?) };
        let NqSearch { search, arrays, goals: points, .. } = required(search, "search")?;
        points.splice(.., goals.iter().map(|&goal| goal.into()));
        let (index, found) =
            search.find_cheapest(committed(mesh)?, start.into(), points, or_default(filter), options)?;
        required(chosen, "chosen")?.write(index.unwrap_or(usize::MAX));
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(path, "path", arrays.hold(found)) }
    })
}
