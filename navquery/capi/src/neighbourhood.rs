//! Random points, and questions about the surface that can be walked to from a point.

use std::mem::MaybeUninit;

use navquery::{Location, NavMesh, Neighbourhood, Wall};

use crate::error::{Failure, NqResult, guard};
use crate::filter::{NqFilter, or_default};
use crate::list;
use crate::mesh::{NqMesh, committed};
use crate::pointer::{self, Growing, required};
use crate::polygon::NqPolygonId;
use crate::search::NqSearch;
use crate::spatial::{NqLocation, inward_normal, locate};
use crate::vector::NqVec3;

/// A stretch of the mesh's boundary, or of an excluded area's. Seen from above, the mesh is on its left.
#[repr(C)]
#[derive(Debug)]
pub struct NqWall {
    /// Where it starts.
    pub from: NqVec3,
    /// Where it ends.
    pub to: NqVec3,
}

impl From<Wall> for NqWall {
    fn from(wall: Wall) -> Self {
        Self { from: wall.from.into(), to: wall.to.into() }
    }
}

/// The wall that is nearest to a point.
#[repr(C)]
#[derive(Debug, Default)]
pub struct NqNearestWall {
    /// The sizeof this struct.
    pub size: u32,
    /// 1 if there is one within the radius. If not, the rest is zero.
    pub found: u32,
    /// How far it is, seen from above. The mesh's edge already stands the agent's radius from real walls.
    pub distance: f32,
    /// Its nearest point.
    pub point: NqVec3,
    /// The level unit vector that points from it into the mesh.
    pub normal: NqVec3,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NqNearestWall {}

/// What each question starts from.
fn around<'a>(
    search: Option<&'a mut NqSearch>,
    mesh: Option<&'a NqMesh>,
    centre: NqVec3,
    filter: Option<&NqFilter>,
) -> Result<(&'a mut Neighbourhood, &'a NavMesh, Location), Failure> {
    let mesh = committed(mesh)?;
    Ok((
        &mut required(search, "search")?.neighbourhood,
        mesh,
        locate(mesh, centre, None, or_default(filter))?,
    ))
}

/// Numbers from 0 to 1, each of which moves the caller's seed on.
fn dice(seed: Option<&mut u64>) -> Result<impl FnMut() -> f32, Failure> {
    let seed = required(seed, "seed")?;
    Ok(move || {
        let mut random = fastrand::Rng::with_seed(*seed);
        let number = random.f32();
        *seed = random.get_seed();
        number
    })
}

/// Picks a point anywhere that the filter allows, evenly by area, or gives NQ_RESULT_OFF_MESH.
/// `*seed` may start as any number, and is moved on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_random_point(
    mesh: Option<&NqMesh>,
    filter: Option<&NqFilter>,
    seed: Option<&mut u64>,
    location: *mut NqLocation,
) -> NqResult {
    guard(|| {
        let mesh = committed(mesh)?;
        let missing = || NqResult::OffMesh.because("there is no mesh that the filter allows");
        let point = mesh.random_point(or_default(filter), dice(seed)?).ok_or_else(missing)?;
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(location, "location", NqLocation::new(mesh, point)?) }
    })
}

/// Picks a point that can be walked to from `centre`, snapped within 1 m, without going farther than `radius`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_search_random_point_near(
    search: Option<&mut NqSearch>,
    mesh: Option<&NqMesh>,
    centre: NqVec3,
    radius: f32,
    filter: Option<&NqFilter>,
    seed: Option<&mut u64>,
    location: *mut NqLocation,
) -> NqResult {
    guard(|| {
        let (near, mesh, centre) = around(search, mesh, centre, filter)?;
        let point = near.random_point(mesh, centre, radius, or_default(filter), dice(seed)?)?;
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(location, "location", NqLocation::new(mesh, point)?) }
    })
}

/// Finds the nearest wall to `centre`, snapped within 1 m. `radius` may be infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_search_nearest_wall(
    search: Option<&mut NqSearch>,
    mesh: Option<&NqMesh>,
    centre: NqVec3,
    radius: f32,
    filter: Option<&NqFilter>,
    wall: *mut NqNearestWall,
) -> NqResult {
    guard(|| {
        let (near, mesh, centre) = around(search, mesh, centre, filter)?;
        let answer =
            near.nearest_wall(mesh, centre, radius, or_default(filter))?.map(|found| NqNearestWall {
                size: 0,
                found: 1,
                distance: found.distance,
                point: found.point.into(),
                normal: inward_normal(mesh, found.wall),
            });
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(wall, "wall", answer.unwrap_or_default()) }
    })
}

/// Lists the walls within `radius` of `centre`, snapped within 1 m, on its own floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_search_walls_near(
    search: Option<&mut NqSearch>,
    mesh: Option<&NqMesh>,
    centre: NqVec3,
    radius: f32,
    filter: Option<&NqFilter>,
    walls: *mut NqWall,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NqResult {
    // SAFETY: the caller gives room for `capacity` values.
    unsafe {
        list::fill(walls, capacity, count, |list| {
            let (near, mesh, centre) = around(search, mesh, centre, filter)?;
            Ok(near.walls(mesh, centre, radius, or_default(filter), |wall| list.push(wall))?)
        })
    }
}

/// Lists the polygons that can be walked to within `radius` of `centre`, snapped within 1 m, its own first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_search_polygons_near(
    search: Option<&mut NqSearch>,
    mesh: Option<&NqMesh>,
    centre: NqVec3,
    radius: f32,
    filter: Option<&NqFilter>,
    ids: *mut NqPolygonId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NqResult {
    // SAFETY: the caller gives room for `capacity` values.
    unsafe {
        list::fill(ids, capacity, count, |list| {
            let (near, mesh, centre) = around(search, mesh, centre, filter)?;
            list.extend(near.polygons(mesh, centre, radius, or_default(filter))?)
        })
    }
}
