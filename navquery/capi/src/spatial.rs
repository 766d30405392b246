//! Questions about the surface near a point. Each snaps its start, so callers keep no polygon handles.

use navquery::glam::Vec3;
use navquery::{Filter, Location, NavMesh, Reach, Wall};

use crate::error::{Failure, NqResult, guard};
use crate::filter::{NqFilter, or_default};
use crate::mesh::{NqMesh, committed};
use crate::pointer::{self, Growing};
use crate::polygon::NqPolygonId;
use crate::vector::{NqReach, NqVec3};

/// A point on the mesh.
#[repr(C)]
#[derive(Debug)]
pub struct NqLocation {
    /// The sizeof this struct.
    pub size: u32,
    /// The point, on the ground.
    pub point: NqVec3,
    /// The area that it lies in.
    pub area: u32,
    /// The polygon that holds it.
    pub polygon: NqPolygonId,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NqLocation {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, polygon);
}

impl NqLocation {
    pub(crate) fn new(mesh: &NavMesh, location: Location) -> Result<Self, Failure> {
        let area = mesh.polygon(location.polygon)?.area();
        Ok(Self {
            size: 0,
            point: location.point.into(),
            area: area.0.into(),
            polygon: location.polygon.into(),
        })
    }
}

/// How far a straight line along the surface got.
#[repr(C)]
#[derive(Debug)]
pub struct NqRay {
    /// The sizeof this struct.
    pub size: u32,
    /// Where it stopped, on the ground.
    pub end: NqVec3,
    /// 1 if the mesh's boundary or an excluded area stopped it, and 0 if it arrived.
    pub hit: u32,
    /// The level unit vector that points from that wall back into the mesh. Zero if it arrived.
    pub normal: NqVec3,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NqRay {}

/// The level unit vector that points from a wall into the mesh.
pub(crate) fn inward_normal(mesh: &NavMesh, wall: Wall) -> NqVec3 {
    mesh.up().from_y_up(Vec3::Y).cross(wall.to - wall.from).normalize_or_zero().into()
}

pub(crate) fn locate(
    mesh: &NavMesh,
    point: NqVec3,
    reach: Option<Reach>,
    filter: &Filter,
) -> Result<Location, Failure> {
    let (point, reach) = (Vec3::from(point), reach.unwrap_or(mesh.default_reach()));
    let missing = || NqResult::OffMesh.because(format_args!("there is no mesh within reach of {point}"));
    mesh.snap_with(point, reach, filter)?.ok_or_else(missing)
}

/// Finds the nearest point of the mesh that the filter allows, or gives NQ_RESULT_OFF_MESH.
/// A NULL `reach` is 1 m each way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_snap(
    mesh: Option<&NqMesh>,
    point: NqVec3,
    reach: Option<&NqReach>,
    filter: Option<&NqFilter>,
    location: *mut NqLocation,
) -> NqResult {
    guard(|| {
        let mesh = committed(mesh)?;
        let answer = NqLocation::new(mesh, locate(mesh, point, reach.map(Reach::from), or_default(filter))?)?;
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(location, "location", answer) }
    })
}

/// Follows the surface from `from`, snapped within 1 m, straight towards `to`, whose height is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_raycast(
    mesh: Option<&NqMesh>,
    from: NqVec3,
    to: NqVec3,
    filter: Option<&NqFilter>,
    ray: *mut NqRay,
) -> NqResult {
    guard(|| {
        let (mesh, filter) = (committed(mesh)?, or_default(filter));
        let cast = mesh.raycast(locate(mesh, from, None, filter)?, to.into(), filter)?;
        let answer = NqRay {
            size: 0,
            end: cast.end.point.into(),
            hit: cast.wall.is_some().into(),
            normal: cast.wall.map(|wall| inward_normal(mesh, wall)).unwrap_or_default(),
        };
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(ray, "ray", answer) }
    })
}

/// Takes one frame's step from `from`, snapped within 1 m, towards `to`, sliding along walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_move_along_surface(
    mesh: Option<&NqMesh>,
    from: NqVec3,
    to: NqVec3,
    filter: Option<&NqFilter>,
    location: *mut NqLocation,
) -> NqResult {
    guard(|| {
        let (mesh, filter) = (committed(mesh)?, or_default(filter));
        let end = mesh.move_along_surface(locate(mesh, from, None, filter)?, to.into(), filter)?;
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(location, "location", NqLocation::new(mesh, end)?) }
    })
}
