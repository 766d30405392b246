//! Pictures of a mesh: a glTF debug view, a top-down PNG map, and the bare surface as OBJ.

mod debug_view;
mod gltf;
mod map;
mod obj;
mod overlays;
mod palette;
mod provenance;
mod shape;
mod workings;

use std::path::{Path, PathBuf};

pub use debug_view::DebugView;
pub use map::{Map, MapOptions, map_png, stage_png};
pub(crate) use obj::{POLYGON, TILE};
pub use obj::{polygons_obj, surface_obj};
pub use provenance::Provenance;

use crate::BakeError;
use crate::files::{FileError, shown};

/// Why a picture could not be made or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The file could not be written.
    #[error(transparent)]
    File(#[from] FileError),
    /// A layer that bakes the level again could not.
    #[error(transparent)]
    Bake(#[from] BakeError),
    /// A layer of voxels would be too large to view.
    #[error(
        "{cells:.0} cells are too many to draw, past the limit of {}: choose a smaller region",
        workings::MOST_CELLS
    )]
    #[non_exhaustive]
    TooManyCells {
        /// How many the region covers, seen from above.
        cells: f32,
    },
    /// The file's name does not say which form of glTF to write.
    #[error("{}: a debug view must end in .glb or .gltf", shown(path))]
    #[non_exhaustive]
    Extension {
        /// The name given.
        path: PathBuf,
    },
    /// The view is past what a GLB file can hold.
    #[error("the debug view is over 4 GiB, the limit of a GLB file: show fewer layers")]
    TooLarge,
    /// The map's size is out of range.
    #[error("a map's size is {size} pixels, but must be from {} to {}", map::SIZES.start(), map::SIZES.end())]
    #[non_exhaustive]
    MapSize {
        /// The size asked for.
        size: u32,
    },
    /// The mesh is empty, or all of it is outside the heights asked for.
    #[error("there is no mesh to draw at those heights")]
    NothingToDraw,
}

/// The kinds of file that a mesh can be exported to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
#[non_exhaustive]
pub enum Format {
    /// A [`DebugView`] in binary form.
    Glb,
    /// A [`DebugView`] as one text file.
    Gltf,
    /// A [`map_png`].
    Png,
    /// A [`surface_obj`].
    Obj,
    /// A Detour set.
    Detour,
    /// A Godot scene.
    Godot,
}

impl Format {
    /// The format that a file's extension names, in either case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "glb" => Some(Self::Glb),
            "gltf" => Some(Self::Gltf),
            "png" => Some(Self::Png),
            "obj" => Some(Self::Obj),
            "bin" => Some(Self::Detour),
            "tscn" => Some(Self::Godot),
            _ => None,
        }
    }
}
