//! Holds only the tiles near the players, read through a callback, and keeps the search index up with them.

use std::ffi::c_void;
use std::io::{self, Read, Seek, SeekFrom};
use std::mem::MaybeUninit;

use navquery::glam::Vec3;
use navquery::live::{LiveMesh, Streamer};
use navquery::{MeshReader, SearchIndex, TileChange};

use crate::error::{NqResult, guard};
use crate::mesh::NqMesh;
use crate::pointer::{self, hand_over, required};
use crate::vector::{NqTileKey, NqVec3};

/// Copies `length` bytes of a `.nav` file, from `offset` on, and returns false if it cannot. It is called only within
/// nq_streamer_open and nq_streamer_follow, on their thread, and never past the file's end. It must not throw.
pub type NqRead =
    Option<unsafe extern "C" fn(user: *mut c_void, offset: u64, into: *mut u8, length: usize) -> bool>;

/// Chooses the tiles of a file to hold in memory. It never touches a mesh, so it can read on another thread.
#[derive(Debug)]
pub struct NqStreamer(Streamer<Source>);

/// Tiles that are to be put into a mesh or taken out of it.
#[derive(Debug, Default)]
pub struct NqTileChanges(#[doc(hidden)] pub Vec<TileChange>);

/// What keeps long searches cheap.
#[derive(Debug)]
pub struct NqIndex(SearchIndex);

/// The caller's file.
#[derive(Debug)]
struct Source {
    read: unsafe extern "C" fn(*mut c_void, u64, *mut u8, usize) -> bool,
    user: *mut c_void,
    length: u64,
    position: u64,
}

impl Read for Source {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let (offset, length) =
            (self.position, self.length.saturating_sub(self.position).min(into.len() as u64));
        // SAFETY: the caller gave this function, and this pointer for it. `into` has room for `length` bytes.
        if length > 0 && !unsafe { (self.read)(self.user, offset, into.as_mut_ptr(), length as usize) } {
            return Err(io::Error::other(format!("the callback failed to read {length} bytes at {offset}")));
        }
        self.position += length;
        Ok(length as usize)
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// Opens a `.nav` file of `length` bytes, and reads its directory. It keeps `read` and `user` until it is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_streamer_open(
    read: NqRead,
    user: *mut c_void,
    length: u64,
    streamer: Option<&mut MaybeUninit<*mut NqStreamer>>,
) -> NqResult {
    hand_over(streamer, "streamer", || {
        let source = Source { read: required(read, "read")?, user, length, position: 0 };
        Ok(NqStreamer(Streamer::new(MeshReader::open(source)?)))
    })
}

/// Frees a streamer, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_streamer_free(streamer: Option<Box<NqStreamer>>) {
    drop(streamer);
}

/// Makes the mesh to apply the changes to: the file's, with no tiles.
#[unsafe(no_mangle)]
pub extern "C" fn nq_streamer_empty_mesh(
    streamer: Option<&NqStreamer>,
    mesh: Option<&mut MaybeUninit<*mut NqMesh>>,
) -> NqResult {
    hand_over(mesh, "mesh", || Ok(NqMesh(LiveMesh::new(required(streamer, "streamer")?.0.empty_mesh()))))
}

/// Adds to `changes` what brings in the tiles within `range` of any of `centres`, seen from above. At most
/// `most_tiles` are loaded, nearest first, and as many dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_streamer_follow(
    streamer: Option<&mut NqStreamer>,
    centres: *const NqVec3,
    centre_count: usize,
    range: f32,
    most_tiles: usize,
    changes: Option<&mut NqTileChanges>,
) -> NqResult {
    guard(|| {
        let (streamer, changes) = (required(streamer, "streamer")?, required(changes, "changes")?);
        // SAFETY: the caller gives an array of the stated length.
        let centres = unsafe { pointer::array(centres, centre_count, "centres") }?;
        let centres = Vec::from_iter(centres.iter().copied().map(Vec3::from));
        changes.0.extend(streamer.0.follow(&centres, range, most_tiles)?);
        Ok(())
    })
}

/// Has nq_streamer_follow also load and keep these tiles, such as the first of a path's `missing_tiles`. They
/// replace those of the call before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_streamer_request(
    streamer: Option<&mut NqStreamer>,
    tiles: *const NqTileKey,
    tile_count: usize,
) -> NqResult {
    guard(|| {
        // SAFETY: the caller gives an array of the stated length.
        let tiles = unsafe { pointer::array(tiles, tile_count, "tiles") }?;
        required(streamer, "streamer")?.0.request(tiles.iter().map(|&key| key.into()));
        Ok(())
    })
}

/// Puts rebaked tiles in place of the file's from now on, and leaves in `changes` those that are in range.
#[unsafe(no_mangle)]
pub extern "C" fn nq_streamer_amend(
    streamer: Option<&mut NqStreamer>,
    changes: Option<&mut NqTileChanges>,
) -> NqResult {
    guard(|| {
        let (streamer, changes) = (required(streamer, "streamer")?, required(changes, "changes")?);
        changes.0 = streamer.0.amend(changes.0.drain(..));
        Ok(())
    })
}

/// Takes the tiles of a mesh that has been restored or rolled back for those that are loaded.
#[unsafe(no_mangle)]
pub extern "C" fn nq_streamer_adopt(streamer: Option<&mut NqStreamer>, mesh: Option<&NqMesh>) -> NqResult {
    guard(|| {
        required(streamer, "streamer")?.0.adopt(&required(mesh, "mesh")?.0);
        Ok(())
    })
}

/// An empty list of changes.
#[unsafe(no_mangle)]
pub extern "C" fn nq_tile_changes_new() -> Box<NqTileChanges> {
    Box::default()
}

/// How many changes there are. NULL gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn nq_tile_changes_count(changes: Option<&NqTileChanges>) -> usize {
    changes.map_or(0, |changes| changes.0.len())
}

/// Frees a list of changes, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_tile_changes_free(changes: Option<Box<NqTileChanges>>) {
    drop(changes);
}

/// Makes the changes, all at once, and empties the list. Obstacles stay. On an error nothing changes.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_change_tiles(
    mesh: Option<&mut NqMesh>,
    changes: Option<&mut NqTileChanges>,
) -> NqResult {
    guard(|| {
        let changes = &mut required(changes, "changes")?.0;
        required(mesh, "mesh")?.0.change_tiles(changes.iter().cloned())?;
        changes.clear();
        Ok(())
    })
}

/// Builds the search index of a mesh's tiles. When NqMeshInfo says that it is due, give a clone to another thread
/// for this. Until then paths are as good as ever, and long ones take more time.
#[unsafe(no_mangle)]
pub extern "C" fn nq_index_build(
    mesh: Option<&NqMesh>,
    index: Option<&mut MaybeUninit<*mut NqIndex>>,
) -> NqResult {
    hand_over(index, "index", || Ok(NqIndex(required(mesh, "mesh")?.0.index_job()())))
}

/// Frees an index, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_index_free(index: Option<Box<NqIndex>>) {
    drop(index);
}

/// Puts an index to use. It may come from an earlier state of the mesh.
#[unsafe(no_mangle)]
pub extern "C" fn nq_mesh_set_index(mesh: Option<&mut NqMesh>, index: Option<&NqIndex>) -> NqResult {
    guard(|| {
        required(mesh, "mesh")?.0.set_index(required(index, "index")?.0.clone());
        Ok(())
    })
}
