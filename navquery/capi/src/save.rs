//! Saves a game's meshes and crowds, and restores them.

use std::mem::MaybeUninit;

use navquery::crowd::Crowd;
use navquery::live::LiveMesh;

use crate::buffer::NqBuffer;
use crate::crowd::NqCrowd;
use crate::error::NqResult;
use crate::mesh::{NqMesh, committed_each};
use crate::pointer::{self, hand_over, required};

/// Saves all of a mesh: its tiles, obstacles, switches and links. To roll back within one run, a clone is cheaper.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_save(
    mesh: Option<&NqMesh>,
    save: Option<&mut MaybeUninit<*mut NqBuffer>>,
) -> NqResult {
    hand_over(save, "save", || Ok(NqBuffer(required(mesh, "mesh")?.0.to_bytes())))
}

/// Reads and checks what nq_mesh_save gave. The ids of its obstacles and polygons are still good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_mesh_restore(
    bytes: *const u8,
    length: usize,
    mesh: Option<&mut MaybeUninit<*mut NqMesh>>,
) -> NqResult {
    hand_over(mesh, "mesh", || {
        // SAFETY: the caller gives `length` bytes.
        Ok(NqMesh(LiveMesh::from_bytes(unsafe { pointer::array(bytes, length, "bytes") }?)?))
    })
}

/// Saves a crowd. `meshes` are those that it walks on, as for nq_crowd_step_profiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_crowd_save(
    crowd: Option<&NqCrowd>,
    meshes: *const *const NqMesh,
    mesh_count: usize,
    save: Option<&mut MaybeUninit<*mut NqBuffer>>,
) -> NqResult {
    hand_over(save, "save", || {
        // SAFETY: the caller gives an array of the stated length, of valid meshes.
        let meshes = unsafe { committed_each(meshes, mesh_count) }?;
        Ok(NqBuffer(required(crowd, "crowd")?.0.to_bytes(&meshes)))
    })
}

/// Reads and checks what nq_crowd_save gave. The agents keep their ids. On the meshes that it was saved with, or
/// restored copies of them, it goes on bit for bit. On any others, agents keep their places and orders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_crowd_restore(
    bytes: *const u8,
    length: usize,
    meshes: *const *const NqMesh,
    mesh_count: usize,
    crowd: Option<&mut MaybeUninit<*mut NqCrowd>>,
) -> NqResult {
    hand_over(crowd, "crowd", || {
        // SAFETY: the caller gives arrays of the stated lengths, the second of valid meshes.
        let (bytes, meshes) =
            unsafe { (pointer::array(bytes, length, "bytes")?, committed_each(meshes, mesh_count)?) };
        Ok(NqCrowd(Crowd::from_bytes(bytes, &meshes)?))
    })
}
