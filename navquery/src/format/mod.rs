//! The `.nav` file: tagged, checksummed sections, with tiles that can be read one by one.
//!
//! `docs/format.md` is the specification. Nothing read is trusted: counts are held to the bytes
//! that remain, and the contents pass through the same builders as a mesh made in code.

mod bytes;
mod container;
mod index;
mod overview;
mod reader;
pub(crate) mod saved;
mod saved_index;
mod sections;
mod tile;

pub(crate) use bytes::{Reader, Writer};
#[cfg(feature = "grid")]
pub(crate) use container::{check_version, without_checksum};
pub use reader::MeshReader;

use crate::{MeshError, NavMesh, mesh::overview::Overview};

/// The version of the format that this library writes, and the newest that it reads.
const VERSION: u32 = 1;

/// Why bytes could not be read as a mesh, a tile or a save.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The bytes do not start as a `.nav` file does.
    #[error("not a navigation mesh file")]
    NotAMesh,
    /// The bytes do not start as a save of this kind does.
    #[error("not a saved {expected}")]
    #[non_exhaustive]
    NotASave {
        /// What was to be loaded.
        expected: &'static str,
    },
    /// A later version of the library wrote the file.
    #[error("the file has format version {found}, but this library reads up to version {supported}")]
    #[non_exhaustive]
    Newer {
        /// The file's version.
        found: u32,
        /// The latest that can be read.
        supported: u32,
    },
    /// The file needs a section that only a later version of the library knows.
    #[error("the file needs section {tag:?}, which this library does not know")]
    #[non_exhaustive]
    UnknownSection {
        /// The section's tag.
        tag: String,
    },
    /// The file ends early.
    #[error("the file is cut off")]
    CutOff,
    /// A checksum does not match.
    #[error("the file is damaged: the checksum of {part} does not match")]
    #[non_exhaustive]
    Damaged {
        /// The header, a section or a tile.
        part: String,
    },
    /// The checksums match, but the layout is wrong.
    #[error("the file is malformed: {0}")]
    Malformed(&'static str),
    /// The layout is right, but what it holds is no mesh.
    #[error("the file is malformed: {0}")]
    Mesh(MeshError),
    /// The source could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl From<MeshError> for FormatError {
    fn from(error: MeshError) -> Self {
        Self::Mesh(error)
    }
}

impl NavMesh {
    /// The mesh as a `.nav` file. Areas and links are written as baked, whatever has been switched since.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (directory, tiles) = sections::write_tiles(self);
        let mut file = vec![
            (container::DESCRIPTION, sections::write_description(&self.description)),
            (container::AREAS, sections::write_areas(self.areas())),
            (container::LINKS, sections::write_links(&self.links.baked)),
            (container::DIRECTORY, directory),
            (container::TILES, tiles),
        ];
        if self.tile_count() > 1 {
            let mut out = Writer::default();
            overview::write(&mut out, &Overview::of(self));
            file.push((container::OVERVIEW, out.0));
        }
        file.extend(self.stored_index().map(|index| (container::INDEX, index)));
        container::write(&file)
    }

    /// Reads and checks a whole `.nav` file. [`MeshReader`] reads single tiles.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        MeshReader::open_without_overview(std::io::Cursor::new(bytes))?.read_mesh()
    }
}
