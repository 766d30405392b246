//! The set file in which Recast's demo saves a Detour mesh.

mod boxes;
mod export;
mod fit;
mod import;
mod layout;
mod tile;

pub use export::export_detour;
pub use import::import_detour;

/// Why a set file could not be written or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DetourError {
    /// No size of tile lets Detour's 32-bit references name every polygon.
    #[error(
        "the mesh is too large for Detour, whose references have 22 bits for a tile and a polygon in it: it has \
         {tiles} tiles of up to {polygons} polygons, and other sizes of tile do no better; export it in parts"
    )]
    #[non_exhaustive]
    TooLarge {
        /// How many tiles it takes.
        tiles: usize,
        /// How many polygons the fullest has.
        polygons: usize,
    },
    /// The mesh or the set has no walkable polygon.
    #[error("there are no walkable polygons")]
    Empty,
    /// The bytes are not a set file of a kind that can be read.
    #[error("{problem}")]
    #[non_exhaustive]
    Malformed {
        /// What is wrong, and in which tile.
        problem: String,
    },
    /// The runtime refused the mesh.
    #[error(transparent)]
    Mesh(#[from] navquery::MeshError),
}
