//! The search index: each tile's waypoints, their hops, and their costs from a few landmarks.
//!
//! | File | Job |
//! |---|---|
//! | `tile`, `sightlines` | One tile's part |
//! | `build`, `landmarks` | Making it afresh |
//! | `in_use` | Knowing, as the mesh changes, which parts still hold |
//! | `mend` | Bringing it up to date where it does not |
//! | `stored`, `saved` | Its bytes, in a mesh's file and in a saved game |

mod build;
mod in_use;
mod landmarks;
mod mend;
mod row;
mod saved;
mod sightlines;
mod stored;
mod tile;

use std::{collections::BTreeMap, fmt, sync::Arc};

pub(super) use build::RESOLUTION;
pub(crate) use in_use::IndexInUse;
use row::LANDMARKS;
pub(crate) use row::Row;
pub(crate) use sightlines::{Sightline, hops_by_sightlines};
pub(crate) use tile::{AreaSet, ELSEWHERE, Footprint, HopList, TileIndex};

use crate::{MeshBuilder, MeshError, NavMesh, TileKey, plan::Rectangle};

/// What keeps searches cheap, from [`NavMesh::build_index`]. A clone shares its data.
#[derive(Clone, Default)]
pub struct SearchIndex(Arc<Index>);

#[derive(Clone, Default)]
pub(crate) struct Index {
    /// By slot.
    pub(crate) tiles: Vec<TileIndex>,
    slot_of: BTreeMap<TileKey, u32>,
    /// Each link as it was then.
    links: Vec<in_use::KnownLink>,
    /// For each area, a rectangle round its ground and its links.
    pub(crate) area_bounds: Vec<Rectangle>,
    layout: Layout,
    /// Whether any of its ground has differed in cost.
    pub(crate) has_borders: bool,
    /// The cost that one step of a row stands for.
    pub(crate) step: f32,
    /// How many tiles have been mended since the rows were measured. While it is 0, rows are the least costs
    /// over the ground. After that they are only sure to differ by no more than the cost of each hop.
    pub(crate) mended: u32,
}

/// What all tiles of an index have in common.
#[derive(Clone, Copy, Default)]
struct Layout {
    /// How far apart crossings lie. 0 in an index that has no waypoints.
    spacing: f32,
    has_sightlines: bool,
}

impl fmt::Debug for SearchIndex {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SearchIndex").field("tiles", &self.0.slot_of.len()).finish_non_exhaustive()
    }
}

impl Index {
    /// The slot of the tile that was at a key.
    pub(crate) fn slot_at(&self, key: TileKey) -> Option<u32> {
        self.slot_of.get(&key).copied()
    }

    pub(crate) fn tile_at(&self, key: TileKey) -> Option<&TileIndex> {
        self.slot_at(key).map(|slot| &self.tiles[slot as usize])
    }
}

impl MeshBuilder {
    /// Joins seams and links, finds islands, and builds the index that keeps searches cheap.
    pub fn build(self) -> Result<NavMesh, MeshError> {
        let mut mesh = self.build_unindexed()?;
        mesh.set_index(mesh.build_index());
        Ok(mesh)
    }
}

impl NavMesh {
    /// Builds the search index for this snapshot's tiles, with no obstacles, and every area and link as it was baked.
    ///
    /// After tiles have been inserted, call it on a clone on another thread, and hand the result to
    /// [`NavMesh::set_index`]. It mends the mesh's own index round the changes, unless they are many.
    pub fn build_index(&self) -> SearchIndex {
        let mesh = self.as_baked();
        SearchIndex(mend::mend(&mesh).unwrap_or_else(|| Arc::new(build::build(&mesh))))
    }

    /// Puts an index to use. It may come from an earlier snapshot: see [`NavMesh::is_index_current`].
    pub fn set_index(&mut self, index: SearchIndex) {
        self.attach(Arc::new(IndexInUse::new(self, index.0)));
    }

    /// Whether the index covers every way across the mesh. While it does not, paths are as good as
    /// ever, but those that pass near the new ground take more time to find.
    pub fn is_index_current(&self) -> bool {
        match self.attachment::<IndexInUse>() {
            Some(in_use) => in_use.is_current(),
            None => self.polygon_count() == 0,
        }
    }

    #[inline]
    pub(crate) fn index_in_use(&self) -> &IndexInUse {
        static NO_INDEX: std::sync::LazyLock<IndexInUse> = std::sync::LazyLock::new(IndexInUse::default);
        self.attachment::<IndexInUse>().unwrap_or_else(|| &NO_INDEX)
    }
}
