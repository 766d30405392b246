//! Solids that come and go while the game runs.

use std::mem::MaybeUninit;

use navquery::AreaId;
use navquery::glam::{Quat, Vec3};
use navquery::live::{Obstacle, ObstacleId};

use crate::error::{Failure, NqResult, guard};
use crate::list;
use crate::mesh::NqMesh;
use crate::pointer::{self, Growing, required};
use crate::vector::NqVec3;

/// Names an obstacle of one mesh and of its later clones. It is never 0, and never given to another.
pub type NqObstacleId = u64;

/// The shape of an obstacle, which says what fields of NqObstacle count.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum NqShape {
    /// Stands upright on `position`, with `radius` and `height`.
    Cylinder = 0,
    /// A box with `half_extents`, centred on `position` and turned by `rotation`.
    Cuboid = 1,
    /// Stands upright on the convex hull of `points`, up to `height` over the highest.
    Prism = 2,
}

/// What an obstacle does to the ground.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum NqEffect {
    /// Agents walk round it, however low it is.
    Blocks = 0,
    /// They step over it wherever its top is no more than their climb above the floor.
    Steppable = 1,
    /// It blocks nothing, and gives the ground that it stands on another area. The radius is not added.
    Paints = 2,
}

/// A convex solid that agents walk round. Give its true size: the agent's radius is added.
#[repr(C)]
#[derive(Debug)]
pub struct NqObstacle {
    /// The sizeof this struct.
    pub size: u32,
    /// An NqShape.
    pub shape: i32,
    /// The middle of a cylinder's base, or of a cuboid.
    pub position: NqVec3,
    /// Of a cylinder.
    pub radius: f32,
    /// Of a cylinder or a prism.
    pub height: f32,
    /// Half of each side of a cuboid.
    pub half_extents: NqVec3,
    /// Of a cuboid: a quaternion's x, y, z and w. All zeros mean no rotation.
    pub rotation: [f32; 4],
    /// A prism's base.
    pub points: *const NqVec3,
    /// How many points it has.
    pub point_count: usize,
    /// An NqEffect.
    pub effect: i32,
    /// The area that it paints.
    pub area: u16,
    /// Must be 0.
    pub reserved: u16,
}

// SAFETY: laid out as the trait asks, with only numbers and raw pointers.
unsafe impl Growing for NqObstacle {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, effect);
}

/// # Safety
/// `obstacle` and its points are NULL or valid.
unsafe fn read_obstacle(obstacle: *const NqObstacle) -> Result<Obstacle, Failure> {
    // SAFETY: the caller vouches for the struct.
    let given = unsafe { pointer::read(obstacle, "obstacle") }?;
    pointer::known_flags(given.reserved.into(), 0)?;
    let solid = match given.shape {
        shape if shape == NqShape::Cylinder as i32 => {
            Ok(Obstacle::cylinder(given.position.into(), given.radius, given.height))
        }
        shape if shape == NqShape::Cuboid as i32 => {
            let is_turned = given.rotation != [0.0; 4];
            let rotation = if is_turned { Quat::from_array(given.rotation) } else { Quat::IDENTITY };
            Ok(Obstacle::cuboid(given.position.into(), given.half_extents.into(), rotation))
        }
        shape if shape == NqShape::Prism as i32 => {
            // SAFETY: and for its points.
            let base = unsafe { pointer::array(given.points, given.point_count, "obstacle->points") }?;
            Ok(Obstacle::prism(&base.iter().map(|&point| point.into()).collect::<Vec<Vec3>>(), given.height))
        }
        shape => Err(NqResult::Unsupported.because(format_args!("shape {shape} is unknown"))),
    }?;
    match given.effect {
        effect if effect == NqEffect::Blocks as i32 => Ok(solid),
        effect if effect == NqEffect::Steppable as i32 => Ok(solid.steppable()),
        effect if effect == NqEffect::Paints as i32 => Ok(solid.painting(AreaId(given.area))),
        effect => Err(NqResult::Unsupported.because(format_args!("effect {effect} is unknown"))),
    }
}

/// Adds an obstacle. Like moves and removals, it takes effect at the next nq_mesh_commit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_add_obstacle(
    mesh: Option<&mut NqMesh>,
    obstacle: *const NqObstacle,
    id: Option<&mut MaybeUninit<NqObstacleId>>,
) -> NqResult {
    guard(|| {
        // SAFETY: the caller gives a struct of its stated size, with valid pointers.
        let obstacle = unsafe { read_obstacle(obstacle) }?;
        required(id, "id")?.write(required(mesh, "mesh")?.0.add_obstacle(obstacle)?.to_bits());
        Ok(())
    })
}

/// Gives an obstacle a new place or shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_move_obstacle(
    mesh: Option<&mut NqMesh>,
    id: NqObstacleId,
    obstacle: *const NqObstacle,
) -> NqResult {
    guard(|| {
        // SAFETY: the caller gives a struct of its stated size, with valid pointers.
        let obstacle = unsafe { read_obstacle(obstacle) }?;
        Ok(required(mesh, "mesh")?.0.move_obstacle(ObstacleId::from_bits(id), obstacle)?)
    })
}

/// Removes an obstacle.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_remove_obstacle(mesh: Option<&mut NqMesh>, id: NqObstacleId) -> NqResult {
    guard(|| Ok(required(mesh, "mesh")?.0.remove_obstacle(ObstacleId::from_bits(id))?))
}

/// Brings at most `most_tiles` tiles up to date with the obstacles: SIZE_MAX for all. `waiting` is set to
/// how many are left, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_commit(
    mesh: Option<&mut NqMesh>,
    most_tiles: usize,
    waiting: Option<&mut MaybeUninit<usize>>,
) -> NqResult {
    guard(|| {
        let left = required(mesh, "mesh")?.0.commit_some(most_tiles);
        if let Some(waiting) = waiting {
            waiting.write(left);
        }
        Ok(())
    })
}

/// Lists every obstacle, committed or not, the oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_obstacles(
    mesh: Option<&NqMesh>,
    ids: *mut NqObstacleId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NqResult {
    // SAFETY: the caller gives room for `capacity` values.
    unsafe {
        list::fill(ids, capacity, count, |list| {
            list.extend(required(mesh, "mesh")?.0.obstacles().map(|(id, _)| id.to_bits()))
        })
    }
}

/// Lists the obstacles that could not be cut out exactly, and so block whole polygons: the first in each tile.
/// A mesh that passes nq_mesh_validate should have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_carve_errors(
    mesh: Option<&NqMesh>,
    ids: *mut NqObstacleId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NqResult {
    // SAFETY: the caller gives room for `capacity` values.
    unsafe {
        list::fill(ids, capacity, count, |list| {
            list.extend(required(mesh, "mesh")?.0.carve_errors().map(|error| error.obstacle.to_bits()))
        })
    }
}
