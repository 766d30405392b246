//! All that searches know of a mesh beyond its tiles and links, for a saved game that must go on bit for bit.
//!
//! Unlike a mesh's file, this may hold an index that is out of date, and so the tiles that it was made for.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec2;

use super::{FormatError, Reader, Writer, overview};
use crate::{
    NavMesh, Tile, TileKey,
    plan::Rectangle,
    search::index::{Index, IndexInUse},
};

/// What each slot of the index holds.
const VACANT: u8 = 0;
/// The tile that the save holds at the key that follows.
const SHARED: u8 = 1;
const OWN: u8 = 2;

/// The tiles that a save holds anyway, without their obstacles.
type Held = BTreeMap<TileKey, Arc<Tile>>;

impl NavMesh {
    pub(crate) fn index_state(&self, held: &Held) -> Vec<u8> {
        let (mut out, in_use) = (Writer::default(), self.attachment::<IndexInUse>());
        out.put([u8::from(self.overview.is_some()), u8::from(in_use.is_some())]);
        self.overview.iter().for_each(|it| overview::write(&mut out, it));
        let Some(IndexInUse { index, .. }) = in_use else { return out.0 };
        out.count(index.tiles.len());
        for tile in index.tiles.iter().map(|it| it.tile.as_ref()) {
            match tile {
                None => out.put([VACANT]),
                Some(tile) if held.get(&tile.key()).is_some_and(|it| Arc::ptr_eq(it, tile)) => {
                    out.put([SHARED]);
                    out.key(tile.key());
                }
                Some(tile) => {
                    let bytes = tile.to_bytes();
                    out.put([OWN]);
                    out.count(bytes.len());
                    out.0.extend(bytes);
                }
            }
        }
        let corners = index.area_bounds.iter().flat_map(|it| [it.min, it.max]);
        corners.flat_map(|it| it.to_array()).for_each(|it| out.put(it.to_le_bytes()));
        out.0.extend(index.to_bytes());
        out.0
    }

    /// The tiles, with their obstacles, and the links must be back in place first.
    pub(crate) fn restore_index_state(&mut self, bytes: &[u8], held: &Held) -> Result<(), FormatError> {
        let mut input = Reader(bytes);
        let [has_overview, has_index] = input.take()?;
        self.overview =
            (has_overview != 0).then(|| overview::read(&mut input, self)).transpose()?.map(Arc::new);
        if has_index == 0 {
            self.detach();
            return Ok(());
        }
        let tiles = (0..input.count(1)?)
            .map(|_| Self::read_indexed_tile(&mut input, held))
            .collect::<Result<Vec<_>, _>>()?;
        let mut corner = || Ok::<_, FormatError>(Vec2::new(input.f32()?, input.f32()?));
        let area_bounds = self.areas().iter().map(|_| Ok(Rectangle { min: corner()?, max: corner()? }));
        let area_bounds = area_bounds.collect::<Result<_, FormatError>>()?;
        let mut index = Index::from_bytes(&mut input, &self.to_builder().build_in_slots(&tiles)?)?;
        index.area_bounds = area_bounds;
        self.attach(Arc::new(IndexInUse::new(self, Arc::new(index))));
        Ok(())
    }

    fn read_indexed_tile(input: &mut Reader<'_>, held: &Held) -> Result<Option<Arc<Tile>>, FormatError> {
        match input.take()? {
            [VACANT] => Ok(None),
            [SHARED] => {
                let tile = held.get(&input.key()?).cloned();
                tile.map(Some)
                    .ok_or(FormatError::Malformed("the search index names a tile that the mesh lacks"))
            }
            _ => {
                let length = input.count(1)?;
                Ok(Some(Arc::new(Tile::from_bytes(input.bytes(length)?)?)))
            }
        }
    }
}
