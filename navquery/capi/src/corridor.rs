//! A path that keeps up with an agent that the game moves.

use std::mem::MaybeUninit;

use navquery::live::{Condition, Corridor};
use navquery::{Filter, Location, NavMesh, QueryError};

use crate::error::{NqResult, guard};
use crate::filter::{NqFilter, or_default};
use crate::link::NQ_NO_LINK;
use crate::list;
use crate::mesh::{NqMesh, committed};
use crate::pointer::{self, Growing, hand_over, required};
use crate::search::NqSearch;
use crate::spatial::locate;
use crate::vector::NqVec3;

/// The way from an agent to its goal. Call nq_corridor_repair each frame before anything else: after a change to
/// the mesh, the other calls may give NQ_RESULT_STALE until then.
#[derive(Clone, Debug)]
pub struct NqCorridor {
    way: Corridor,
    filter: Filter,
}

/// What a repair found.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum NqCondition {
    /// Nothing on the way has changed.
    Whole = 0,
    /// The way has changed, and still leads to the goal.
    Mended = 1,
    /// The way is blocked, and the corridor now ends before the block. Find a new path.
    Cut = 2,
    /// The agent has no ground, and stays until it has.
    Stranded = 3,
}

/// A link as an agent takes it.
#[repr(C)]
#[derive(Debug, Default)]
pub struct NqCrossing {
    /// The sizeof this struct.
    pub size: u32,
    /// The link's number. If this is NQ_NO_LINK, the rest is zero.
    pub link: u32,
    /// 1 if it is taken from its `to` end to its `from` end, or else 0.
    pub reversed: u32,
    /// Where the agent leaves the mesh.
    pub from: NqVec3,
    /// Where it lands.
    pub to: NqVec3,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NqCrossing {}

/// Runs a call that gives one point, which the caller may not want.
fn give_point(
    corridor: Option<&mut NqCorridor>,
    mesh: Option<&NqMesh>,
    point: Option<&mut MaybeUninit<NqVec3>>,
    call: impl FnOnce(&mut Corridor, &NavMesh, &Filter) -> Result<navquery::glam::Vec3, QueryError>,
) -> NqResult {
    guard(|| {
        let NqCorridor { way, filter } = required(corridor, "corridor")?;
        let answer = call(way, committed(mesh)?, filter)?;
        if let Some(point) = point {
            point.write(answer.into());
        }
        Ok(())
    })
}

/// Makes a corridor that begins and ends at `at`, snapped within 1 m. It keeps a copy of the filter.
#[unsafe(no_mangle)]
pub extern "C" fn nq_corridor_new(
    mesh: Option<&NqMesh>,
    at: NqVec3,
    filter: Option<&NqFilter>,
    corridor: Option<&mut MaybeUninit<*mut NqCorridor>>,
) -> NqResult {
    hand_over(corridor, "corridor", || {
        let (mesh, filter) = (committed(mesh)?, or_default(filter).clone());
        Ok(NqCorridor { way: Corridor::new(mesh, locate(mesh, at, None, &filter)?)?, filter })
    })
}

/// A copy, to roll back to. NULL gives NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_corridor_clone(corridor: Option<&NqCorridor>) -> Option<Box<NqCorridor>> {
    corridor.cloned().map(Box::new)
}

/// Frees a corridor, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_corridor_free(corridor: Option<Box<NqCorridor>>) {
    drop(corridor);
}

/// Takes up the path that `search` last found, on the mesh that it found it on. An empty one ends the corridor
/// where the agent is.
#[unsafe(no_mangle)]
pub extern "C" fn nq_corridor_follow(
    corridor: Option<&mut NqCorridor>,
    mesh: Option<&NqMesh>,
    search: Option<&mut NqSearch>,
) -> NqResult {
    guard(|| {
        let (NqCorridor { way, filter }, mesh) = (required(corridor, "corridor")?, committed(mesh)?);
        Ok(way.follow(mesh, filter, required(search, "search")?.search.resume(mesh, 0)?)?)
    })
}

/// Ends the corridor where the agent is.
#[unsafe(no_mangle)]
pub extern "C" fn nq_corridor_stop(corridor: Option<&mut NqCorridor>) -> NqResult {
    guard(|| required(corridor, "corridor").map(|corridor| corridor.way.stop()))
}

/// Brings the corridor up to date with the mesh. `search` is only scratch space, and keeps its path.
#[unsafe(no_mangle)]
pub extern "C" fn nq_corridor_repair(
    corridor: Option<&mut NqCorridor>,
    mesh: Option<&NqMesh>,
    search: Option<&mut NqSearch>,
    condition: Option<&mut MaybeUninit<NqCondition>>,
) -> NqResult {
    guard(|| {
        let (NqCorridor { way, filter }, condition) =
            (required(corridor, "corridor")?, required(condition, "condition")?);
        condition.write(match way.repair(committed(mesh)?, filter, &mut required(search, "search")?.spare) {
            Condition::Whole => NqCondition::Whole,
            Condition::Mended => NqCondition::Mended,
            Condition::Stranded => NqCondition::Stranded,
            _ => NqCondition::Cut,
        });
        Ok(())
    })
}

/// Tells where the agent is, and where the corridor ends. Either may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_corridor_ends(
    corridor: Option<&NqCorridor>,
    mesh: Option<&NqMesh>,
    position: Option<&mut MaybeUninit<NqVec3>>,
    goal: Option<&mut MaybeUninit<NqVec3>>,
) -> NqResult {
    guard(|| {
        let (way, mesh) = (&required(corridor, "corridor")?.way, committed(mesh)?);
        for (wanted, Location { point, .. }) in [(position, way.position(mesh)), (goal, way.goal(mesh))] {
            if let Some(wanted) = wanted {
                wanted.write(point.into());
            }
        }
        Ok(())
    })
}

/// Gives the point to head straight for: the next corner, the start of a link, or the goal.
#[unsafe(no_mangle)]
pub extern "C" fn nq_corridor_next_corner(
    corridor: Option<&mut NqCorridor>,
    mesh: Option<&NqMesh>,
    corner: Option<&mut MaybeUninit<NqVec3>>,
) -> NqResult {
    give_point(corridor, mesh, corner, Corridor::next_corner)
}

/// Moves the agent towards `target`, sliding along walls. `position` is set to where it got, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_corridor_move_to(
    corridor: Option<&mut NqCorridor>,
    mesh: Option<&NqMesh>,
    target: NqVec3,
    position: Option<&mut MaybeUninit<NqVec3>>,
) -> NqResult {
    give_point(corridor, mesh, position, |way, mesh, filter| {
        Ok(way.move_to(mesh, filter, target.into())?.point)
    })
}

/// Moves the goal likewise. If it ends up far from `target`, or has wandered far, find a new path.
#[unsafe(no_mangle)]
pub extern "C" fn nq_corridor_move_goal(
    corridor: Option<&mut NqCorridor>,
    mesh: Option<&NqMesh>,
    target: NqVec3,
    goal: Option<&mut MaybeUninit<NqVec3>>,
) -> NqResult {
    give_point(corridor, mesh, goal, |way, mesh, filter| {
        Ok(way.move_goal(mesh, filter, target.into())?.point)
    })
}

/// Gives the next link on the way, if the agent is within `distance` of its start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_corridor_link_within(
    corridor: Option<&NqCorridor>,
    mesh: Option<&NqMesh>,
    distance: f32,
    crossing: *mut NqCrossing,
) -> NqResult {
    guard(|| {
        let answer = match required(corridor, "corridor")?.way.link_within(committed(mesh)?, distance) {
            Some(found) => NqCrossing {
                size: 0,
                link: found.link as u32,
                reversed: found.reversed.into(),
                from: found.from.into(),
                to: found.to.into(),
            },
            None => NqCrossing { link: NQ_NO_LINK, ..NqCrossing::default() },
        };
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(crossing, "crossing", answer) }
    })
}

/// Puts the agent at the far end of the next link, or gives NQ_RESULT_NOT_FOUND.
#[unsafe(no_mangle)]
pub extern "C" fn nq_corridor_cross_link(
    corridor: Option<&mut NqCorridor>,
    mesh: Option<&NqMesh>,
) -> NqResult {
    guard(|| {
        let has_crossed = required(corridor, "corridor")?.way.cross_link(committed(mesh)?);
        has_crossed.then_some(()).ok_or_else(|| NqResult::NotFound.because("the corridor takes no link"))
    })
}

/// Lists the way that is left: its corners, and a point wherever it enters a polygon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_corridor_points(
    corridor: Option<&NqCorridor>,
    mesh: Option<&NqMesh>,
    points: *mut NqVec3,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NqResult {
    // SAFETY: the caller gives room for `capacity` values.
    unsafe {
        list::fill(points, capacity, count, |list| {
            list.extend(required(corridor, "corridor")?.way.points(committed(mesh)?))
        })
    }
}
