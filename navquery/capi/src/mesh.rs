//! Loads meshes, describes them, and switches their areas.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use navquery::glam::Vec3;
use navquery::live::LiveMesh;
use navquery::{AreaId, Filter, NavMesh, QueryError};

use crate::error::{Failure, NqResult, guard};
use crate::pointer::{self, Growing, required};
use crate::vector::NqVec3;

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
    /// How many tiles are loaded.
    pub tile_count: u32,
    /// The side of a tile, or 0 for an imported mesh, which is one tile.
    pub tile_size: f32,
    /// How many pieces of ground there are that only links can join.
    pub island_count: u32,
    /// 1 if new tiles have made nq_index_build worth calling, or else 0.
    pub index_due: u32,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NqMeshInfo {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, tile_count);
}

/// A kind of ground.
#[repr(C)]
#[derive(Debug)]
pub struct NqArea {
    /// The sizeof this struct.
    pub size: u32,
    /// What each unit of length costs now. It is infinite while the area is switched off.
    pub cost: f32,
    /// Its name in UTF-8, with no zero byte after it. It lasts until the mesh is changed or freed.
    pub name: *const c_char,
    /// The bytes in `name`.
    pub name_length: usize,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NqArea {}

/// The mesh as of its last commit.
pub(crate) fn committed(mesh: Option<&NqMesh>) -> Result<&NavMesh, Failure> {
    Ok(required(mesh, "mesh")?.0.mesh())
}

/// # Safety
/// Unless it is NULL, `meshes` points to `count` pointers, each NULL or valid.
pub(crate) unsafe fn committed_each<'a>(
    meshes: *const *const NqMesh,
    count: usize,
) -> Result<Vec<&'a NavMesh>, Failure> {
    // SAFETY: the caller vouches for them, and an optional reference has the layout of a pointer.
    let meshes = unsafe { pointer::array(meshes.cast::<Option<&NqMesh>>(), count, "meshes") }?;
    meshes.iter().copied().map(committed).collect()
}

/// Gives the caller the mesh that `make` makes, or NULL.
fn hand_over(
    mesh: Option<&mut MaybeUninit<*mut NqMesh>>,
    make: impl FnOnce() -> Result<NavMesh, Failure>,
) -> NqResult {
    pointer::hand_over(mesh, "mesh", || Ok(NqMesh(LiveMesh::new(make()?))))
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
            tile_count: mesh.tile_count() as u32,
            tile_size: mesh.tile_size().unwrap_or(0.0),
            island_count: mesh.island_count() as u32,
            index_due: (!mesh.is_index_current()).into(),
        };
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(info, "info", answer) }
    })
}

/// Gives the least and the greatest corner of a box round the mesh, or NQ_RESULT_OFF_MESH if it has no tiles.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_bounds(
    mesh: Option<&NqMesh>,
    min: Option<&mut MaybeUninit<NqVec3>>,
    max: Option<&mut MaybeUninit<NqVec3>>,
) -> NqResult {
    guard(|| {
        let corners =
            committed(mesh)?.bounds().ok_or_else(|| NqResult::OffMesh.because("the mesh is empty"))?;
        required(min, "min")?.write(corners[0].into());
        required(max, "max")?.write(corners[1].into());
        Ok(())
    })
}

/// Checks the polygons' geometry, or gives NQ_RESULT_FORMAT with the first defect. It takes some microseconds each.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_validate(mesh: Option<&NqMesh>) -> NqResult {
    guard(|| committed(mesh)?.validate().map_err(|defect| NqResult::Format.because(defect)))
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

/// Describes the area with this number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_area(mesh: Option<&NqMesh>, index: u16, area: *mut NqArea) -> NqResult {
    guard(|| {
        let (mesh, id) = (committed(mesh)?, AreaId(index));
        let name = &mesh.areas().get(id.index()).ok_or(QueryError::UnknownArea(id))?.name;
        let cost = Filter::default().cost(mesh, id).unwrap_or(f32::INFINITY);
        let answer = NqArea { size: 0, cost, name: name.as_ptr().cast(), name_length: name.len() };
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(area, "area", answer) }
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
