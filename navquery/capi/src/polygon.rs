//! The polygons themselves, for tools and for a game's own searches.

use std::mem::MaybeUninit;

use navquery::PolygonId;

use crate::error::{NqResult, guard};
use crate::list;
use crate::mesh::{NqMesh, committed};
use crate::pointer::{self, Growing};
use crate::vector::NqVec3;

/// Names a polygon. Once its tile is cut, replaced or removed it gives NQ_RESULT_STALE.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct NqPolygonId {
    /// Two name the same polygon if the first three of these are equal.
    pub bits: [u32; 4],
}

impl From<PolygonId> for NqPolygonId {
    fn from(id: PolygonId) -> Self {
        Self { bits: id.to_bits() }
    }
}

impl From<NqPolygonId> for PolygonId {
    fn from(id: NqPolygonId) -> Self {
        Self::from_bits(id.bits)
    }
}

/// A convex piece of the mesh.
#[repr(C)]
#[derive(Debug)]
pub struct NqPolygon {
    /// The sizeof this struct.
    pub size: u32,
    /// The area that it lies in.
    pub area: u32,
    /// Two polygons share an island if an agent can walk between them without links.
    pub island: u32,
    /// The mean of its corners, on the ground.
    pub centre: NqVec3,
    /// Its size, seen from above.
    pub surface_area: f32,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NqPolygon {}

/// Describes a polygon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_polygon(
    mesh: Option<&NqMesh>,
    id: NqPolygonId,
    polygon: *mut NqPolygon,
) -> NqResult {
    guard(|| {
        let mesh = committed(mesh)?;
        let found = mesh.polygon(id.into())?;
        let answer = NqPolygon {
            size: 0,
            area: found.area().0.into(),
            island: mesh.island(id.into())?,
            centre: mesh.up().from_y_up(found.centre()).into(),
            surface_area: found.surface_area() as f32,
        };
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(polygon, "polygon", answer) }
    })
}

/// Lists every polygon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_polygons(
    mesh: Option<&NqMesh>,
    ids: *mut NqPolygonId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NqResult {
    // SAFETY: the caller gives room for `capacity` values.
    unsafe {
        list::fill(ids, capacity, count, |list| list.extend(committed(mesh)?.polygons().map(|(id, _)| id)))
    }
}

/// Lists the polygons that meet the box between two corners, on any floor within it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_polygons_in_box(
    mesh: Option<&NqMesh>,
    one: NqVec3,
    other: NqVec3,
    ids: *mut NqPolygonId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NqResult {
    // SAFETY: the caller gives room for `capacity` values.
    unsafe {
        list::fill(ids, capacity, count, |list| {
            Ok(committed(mesh)?.polygons_in_box(one.into(), other.into(), |id| list.push(id))?)
        })
    }
}

/// Lists the polygons that share an edge with one, once for each edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_polygon_neighbours(
    mesh: Option<&NqMesh>,
    id: NqPolygonId,
    ids: *mut NqPolygonId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NqResult {
    // SAFETY: the caller gives room for `capacity` values.
    unsafe { list::fill(ids, capacity, count, |list| list.extend(committed(mesh)?.neighbours(id.into())?)) }
}

/// Lists a polygon's corners, anticlockwise seen from above.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_polygon_corners(
    mesh: Option<&NqMesh>,
    id: NqPolygonId,
    points: *mut NqVec3,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NqResult {
    // SAFETY: the caller gives room for `capacity` values.
    unsafe {
        list::fill(points, capacity, count, |list| {
            let mesh = committed(mesh)?;
            list.extend(mesh.polygon(id.into())?.corners().map(|point| mesh.up().from_y_up(point)))
        })
    }
}

/// Lists the triangles that give the ground's height in a polygon, as three points each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_polygon_triangles(
    mesh: Option<&NqMesh>,
    id: NqPolygonId,
    points: *mut NqVec3,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NqResult {
    // SAFETY: the caller gives room for `capacity` values.
    unsafe {
        list::fill(points, capacity, count, |list| {
            let mesh = committed(mesh)?;
            list.extend(
                mesh.polygon(id.into())?.triangles().flatten().map(|point| mesh.up().from_y_up(point)),
            )
        })
    }
}
