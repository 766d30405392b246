//! Loads meshes, describes them, and switches their areas and links.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use navquery::glam::Vec3;
use navquery::live::LiveMesh;
use navquery::{AreaId, NavMesh, QueryError};

use crate::error::{Failure, NqResult, guard};
use crate::pointer::{self, Growing, required};
use crate::vector::NqVec3;

/// Stands where there is no link.
pub const NQ_NO_LINK: u32 = 0xFFFF_FFFF;

/// A navigation mesh with its obstacles.
#[derive(Clone, Debug)]
pub struct NqMesh(#[doc(hidden)] pub LiveMesh);

/// What a mesh was made for, and how much it holds.
#[repr(C)]
#[derive(Debug)]
pub struct NqMeshInfo {
    /// The sizeof this struct.
    pub size: u32,
    /// The direction that is up.
    pub up: NqVec3,
    /// The point of the level that all coordinates are relative to.
    pub origin: [f64; 3],
    /// The length of one unit, in metres.
    pub unit: f64,
    /// The radius of the agent.
    pub agent_radius: f32,
    /// Its height.
    pub agent_height: f32,
    /// The highest step that it takes.
    pub agent_climb: f32,
    /// How many polygons there are.
    pub polygon_count: u32,
    /// Areas are numbered from 0, which is the ground.
    pub area_count: u32,
    /// Links are numbered from 0.
    pub link_count: u32,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NqMeshInfo {}

/// A way between two points that does not follow the mesh, as it was baked.
#[repr(C)]
#[derive(Debug)]
pub struct NqLink {
    /// The sizeof this struct.
    pub size: u32,
    /// Where it starts.
    pub from: NqVec3,
    /// Where it ends.
    pub to: NqVec3,
    /// The area by which filters price or exclude it.
    pub area: u16,
    /// 1 if it leads only from `from` to `to`, or else 0.
    pub one_way: u16,
    /// The game's own number for it.
    pub id: u64,
    /// Its name in UTF-8, with no zero byte after it. It lasts until the mesh is changed or freed.
    pub name: *const c_char,
    /// The bytes in `name`.
    pub name_length: usize,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NqLink {}

/// The mesh as of its last commit.
pub(crate) fn committed(mesh: Option<&NqMesh>) -> Result<&NavMesh, Failure> {
    Ok(required(mesh, "mesh")?.0.mesh())
}

/// Gives the caller the mesh that `make` makes, or NULL.
fn hand_over(
    mesh: Option<&mut MaybeUninit<*mut NqMesh>>,
    make: impl FnOnce() -> Result<NavMesh, Failure>,
) -> NqResult {
    guard(|| {
        let mesh = required(mesh, "mesh")?.write(std::ptr::null_mut());
        *mesh = Box::into_raw(Box::new(NqMesh(LiveMesh::new(make()?))));
        Ok(())
    })
}

/// Reads and checks the `.nav` file at a UTF-8 path. On an error `*mesh` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_load(
    path: *const c_char,
    mesh: Option<&mut MaybeUninit<*mut NqMesh>>,
) -> NqResult {
    hand_over(mesh, || {
        // SAFETY: the caller gives a C string.
        let path = unsafe { pointer::text(path, "path") }?;
        let bytes = std::fs::read(path).map_err(|error| NqResult::Io.because(format!("{path}: {error}")))?;
        NavMesh::from_bytes(&bytes).map_err(|error| {
            let message = format!("{path}: {error}");
            Failure::from(error).code.because(message)
        })
    })
}

/// Reads and checks a `.nav` file that is in memory, and is not needed afterwards. On an error `*mesh` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_from_bytes(
    bytes: *const u8,
    length: usize,
    mesh: Option<&mut MaybeUninit<*mut NqMesh>>,
) -> NqResult {
    // SAFETY: the caller gives `length` bytes.
    hand_over(mesh, || Ok(NavMesh::from_bytes(unsafe { pointer::array(bytes, length, "bytes") }?)?))
}

/// A copy that shares the mesh's tiles, and that later changes to the mesh leave alone. NULL gives NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_clone(mesh: Option<&NqMesh>) -> Option<Box<NqMesh>> {
    mesh.cloned().map(Box::new)
}

/// Frees a mesh, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_free(mesh: Option<Box<NqMesh>>) {
    drop(mesh);
}

/// Describes a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_info(mesh: Option<&NqMesh>, info: *mut NqMeshInfo) -> NqResult {
    guard(|| {
        let mesh = committed(mesh)?;
        let answer = NqMeshInfo {
            size: 0,
            up: mesh.up().from_y_up(Vec3::Y).into(),
            origin: mesh.origin().to_array(),
            unit: mesh.unit().metres(),
            agent_radius: mesh.agent_radius(),
            agent_height: mesh.agent_height(),
            agent_climb: mesh.agent_climb(),
            polygon_count: mesh.polygon_count() as u32,
            area_count: mesh.areas().len() as u32,
            link_count: mesh.links().len() as u32,
        };
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(info, "info", answer) }
    })
}

/// Finds the number of the area with this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_area_named(
    mesh: Option<&NqMesh>,
    name: *const c_char,
    area: Option<&mut MaybeUninit<u16>>,
) -> NqResult {
    guard(|| {
        // SAFETY: the caller gives a C string.
        let name = unsafe { pointer::text(name, "name") }?;
        let missing = || NqResult::NotFound.because(format_args!("the mesh has no area {name:?}"));
        required(area, "area")?.write(committed(mesh)?.area_named(name).ok_or_else(missing)?.0);
        Ok(())
    })
}

/// Describes the link with this number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_link(mesh: Option<&NqMesh>, index: u32, link: *mut NqLink) -> NqResult {
    guard(|| {
        let index = index as usize;
        let baked = committed(mesh)?.links().get(index).ok_or(QueryError::UnknownLink(index))?;
        let answer = NqLink {
            size: 0,
            from: baked.from.into(),
            to: baked.to.into(),
            area: baked.area.0,
            one_way: baked.one_way.into(),
            id: baked.id,
            name: baked.name.as_ptr().cast(),
            name_length: baked.name.len(),
        };
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(link, "link", answer) }
    })
}

/// Lets every query into an area, or keeps them all out of it and off its links.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_set_area_enabled(mesh: Option<&mut NqMesh>, area: u16, enabled: bool) -> NqResult {
    guard(|| Ok(required(mesh, "mesh")?.0.set_area_enabled(AreaId(area), enabled)?))
}

/// Changes an area's cost for every query whose filter does not give one.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_set_area_cost(mesh: Option<&mut NqMesh>, area: u16, cost: f32) -> NqResult {
    guard(|| Ok(required(mesh, "mesh")?.0.set_area_cost(AreaId(area), cost)?))
}

/// Opens or shuts a link.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_set_link_enabled(mesh: Option<&mut NqMesh>, index: u32, enabled: bool) -> NqResult {
    guard(|| Ok(required(mesh, "mesh")?.0.set_link_enabled(index as usize, enabled)?))
}

/// Changes the cost of a link's whole crossing.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_set_link_cost(mesh: Option<&mut NqMesh>, index: u32, cost: f32) -> NqResult {
    guard(|| Ok(required(mesh, "mesh")?.0.set_link_cost(index as usize, Some(cost))?))
}
