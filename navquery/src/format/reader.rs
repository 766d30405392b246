//! Reads a file's tiles one by one, or all together.

use std::{
    collections::BTreeMap,
    io::{Read, Seek},
    ops::Range,
    sync::Arc,
};

use super::{
    FormatError,
    bytes::Reader,
    container::{self, Container},
    overview, sections,
};
use crate::{NavMesh, Tile, TileKey, parallel};

/// An open `.nav` file, for streaming. Opening it reads the settings, areas, links, directory and overview, but no tile.
#[derive(Debug)]
pub struct MeshReader<R> {
    file: Container<R>,
    empty: NavMesh,
    directory: BTreeMap<TileKey, Range<u64>>,
}

impl<R: Read + Seek> MeshReader<R> {
    /// Reads and checks the head of a file.
    pub fn open(source: R) -> Result<Self, FormatError> {
        let mut reader = Self::open_without_overview(source)?;
        if let Ok(section) = reader.file.find(container::OVERVIEW) {
            let overview = overview::read(&mut Reader(&reader.file.read(section)?), &reader.empty)?;
            reader.empty.overview = Some(Arc::new(overview));
        }
        Ok(reader)
    }

    pub(super) fn open_without_overview(source: R) -> Result<Self, FormatError> {
        let mut file = Container::open(source)?;
        let tiles_length = file.find(container::TILES)?.length;
        let mut read = |tag| file.read(file.find(tag)?);
        let empty = sections::read_description(Reader(&read(container::DESCRIPTION)?))?
            .areas(sections::read_areas(Reader(&read(container::AREAS)?))?)
            .links(sections::read_links(Reader(&read(container::LINKS)?))?)
            .build_unindexed()?;
        let directory = sections::read_directory(Reader(&read(container::DIRECTORY)?), tiles_length)?;
        Ok(Self { file, empty, directory })
    }

    /// The file's mesh with no tiles, ready for [`NavMesh::change_tiles`].
    pub fn empty_mesh(&self) -> NavMesh {
        self.empty.clone()
    }

    /// The keys of the file's tiles, in order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = TileKey> {
        self.directory.keys().copied()
    }

    /// Whether the file has a tile at `key`.
    pub fn contains(&self, key: TileKey) -> bool {
        self.directory.contains_key(&key)
    }

    /// Reads and checks one tile. `None` if the file has none at `key`.
    pub fn read_tile(&mut self, key: TileKey) -> Result<Option<Arc<Tile>>, FormatError> {
        let Some(range) = self.directory.get(&key) else { return Ok(None) };
        let offset = self.file.find(container::TILES)?.offset + range.start;
        decode(key, &self.file.read_at(offset, range.end - range.start)?).map(Some)
    }

    /// Reads the whole mesh, and checks every section, known or not.
    pub(super) fn read_mesh(mut self) -> Result<NavMesh, FormatError> {
        let bytes = self.file.read(self.file.find(container::TILES)?)?;
        let entries: Vec<_> = self.directory.iter().collect();
        let tiles = parallel::map(&entries, |&(&key, range)| {
            decode(key, &bytes[range.start as usize..range.end as usize])
        });
        let tiles = tiles.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut mesh = self.empty.to_builder().tiles(tiles).build_unindexed()?;
        let mut index = None;
        for section in self.file.sections.clone().into_iter().filter(|it| it.tag[0].is_ascii_lowercase()) {
            let contents = self.file.read(section)?;
            if section.tag == container::INDEX {
                index.get_or_insert(contents);
            }
        }
        mesh.load_index(index.as_deref());
        Ok(mesh)
    }
}

fn decode(key: TileKey, bytes: &[u8]) -> Result<Arc<Tile>, FormatError> {
    let tile = Tile::from_bytes(bytes)?;
    if tile.key() != key {
        return Err(FormatError::Malformed("a tile is not the one that the directory lists"));
    }
    Ok(Arc::new(tile))
}
