//! The search index: each tile's waypoints, their hops, and their costs from a few landmarks.
//!
//! `tile`, `sightlines` and `row` make up one tile's part. `in_use` knows, as the mesh changes, which parts still hold.

mod area_map;
mod in_use;
mod row;
mod sightlines;
mod tile;

use std::{collections::BTreeMap, sync::Arc};

pub(crate) use area_map::AreaMap;
pub(crate) use in_use::{Cause, IndexInUse, KnownLink};
pub(crate) use row::{LANDMARKS, Row};
pub(crate) use sightlines::{MOST_POLYGONS_LISTED, Sightline, hops_by_sightlines};
pub(crate) use tile::{ELSEWHERE, Footprint, HopList, TileIndex};

use crate::{NavMesh, TileKey, plan::Rectangle};

#[derive(Clone, Default)]
pub(crate) struct Index {
    /// By slot.
    pub(crate) tiles: Vec<TileIndex>,
    pub(crate) slot_of: BTreeMap<TileKey, u32>,
    /// Each link as it was then.
    pub(crate) links: Vec<KnownLink>,
    /// For each area, a rectangle round its ground and its links.
    pub(crate) area_bounds: Vec<Rectangle>,
    /// `None` unless the mesh has ground of several areas.
    pub(crate) area_map: Option<Arc<AreaMap>>,
    pub(crate) layout: Layout,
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
pub(crate) struct Layout {
    /// How far apart crossings lie. 0 in an index that has no waypoints.
    pub(crate) spacing: f32,
    pub(crate) has_sightlines: bool,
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

impl NavMesh {
    #[inline]
    pub(crate) fn index_in_use(&self) -> &IndexInUse {
        static NO_INDEX: std::sync::LazyLock<IndexInUse> = std::sync::LazyLock::new(IndexInUse::default);
        self.attachment::<IndexInUse>().unwrap_or_else(|| &NO_INDEX)
    }
}
