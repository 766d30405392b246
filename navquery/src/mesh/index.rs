//! Keeps the search index beside the tiles, and knows when a change has made it unfit for use.
//!
//! Removing or carving a tile only closes ways, which leaves the index's costs too low at worst. Any
//! other tile may open one, and then search does without the index until that tile goes or a new
//! index arrives.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::Arc,
};

use super::{AreaState, NavMesh, next_revision};
use crate::{Tile, TileKey};

pub(crate) const LANDMARKS: usize = 8;

/// One vertex's cost from each landmark, in steps.
pub(crate) type Row = [u16; LANDMARKS];

/// The row of a vertex that has no one cost.
pub(crate) const UNKNOWN_ROW: Row = [u16::MAX; LANDMARKS];

/// What keeps long searches cheap, from [`NavMesh::build_index`]. A clone shares its data.
#[derive(Clone, Default)]
pub struct SearchIndex {
    /// The cost that one step stands for. 0 in an index with no rows.
    step: f32,
    /// Whether the rows are the true least costs, rounded.
    is_exact: bool,
    tiles: Arc<BTreeMap<TileKey, IndexedTile>>,
}

struct IndexedTile {
    tile: Arc<Tile>,
    rows: Arc<[Row]>,
}

impl fmt::Debug for SearchIndex {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SearchIndex").field("tiles", &self.tiles.len()).finish_non_exhaustive()
    }
}

impl SearchIndex {
    /// `rows_of` is called for each slot in the order of keys, and gives a row for each of its tile's vertices.
    pub(crate) fn new(
        mesh: &NavMesh,
        step: f32,
        is_exact: bool,
        mut rows_of: impl FnMut(u32) -> Arc<[Row]>,
    ) -> Self {
        let entry = |(&key, &slot)| {
            (key, IndexedTile { tile: mesh.stitched(slot).tile.clone(), rows: rows_of(slot) })
        };
        Self { step, is_exact, tiles: Arc::new(mesh.slot_of.iter().map(entry).collect()) }
    }

    fn rows_of(&self, tile: &Arc<Tile>) -> Option<&Arc<[Row]>> {
        self.tiles.get(&tile.key()).filter(|known| Arc::ptr_eq(&known.tile, tile)).map(|known| &known.rows)
    }
}

/// An index as one mesh uses it.
#[derive(Clone, Debug, Default)]
pub(super) struct IndexInUse {
    index: SearchIndex,
    /// The rows of each slot's tile, if the index knows that very tile.
    rows: Vec<Option<Arc<[Row]>>>,
    /// The slots that may hold a way that the index does not know.
    strangers: BTreeSet<u32>,
    /// The slots whose ground may have been painted cheaper than the index takes it to be.
    painted: BTreeSet<u32>,
}

impl NavMesh {
    /// Puts an index to use. It may come from an earlier snapshot: see [`NavMesh::is_index_current`].
    pub fn set_index(&mut self, index: SearchIndex) {
        self.index = Arc::new(IndexInUse { index, ..IndexInUse::default() });
        for slot in self.filled_slots().collect::<Vec<_>>() {
            self.review_index(slot);
        }
        self.revision = next_revision();
    }

    /// Whether the index covers every way across the mesh. While it does not, paths are as good as
    /// ever, but long ones take more time to find.
    pub fn is_index_current(&self) -> bool {
        self.index.strangers.is_empty()
    }

    /// Notes what is now in a slot.
    pub(super) fn review_index(&mut self, slot: u32) {
        let (held, in_use) = (&self.slots[slot as usize], Arc::make_mut(&mut self.index));
        let rows = in_use.index.rows_of(&held.stitched.tile).cloned();
        let is_known =
            rows.is_some() || held.carved_from.as_ref().is_some_and(|it| in_use.index.rows_of(it).is_some());
        if is_known || held.stitched.tile.polygon_count() == 0 {
            in_use.strangers.remove(&slot);
        } else {
            in_use.strangers.insert(slot);
        }
        match held.is_painted {
            true => in_use.painted.insert(slot),
            false => in_use.painted.remove(&slot),
        };
        in_use.rows.resize(self.slots.len(), None);
        in_use.rows[slot as usize] = rows;
    }

    /// The cost that one step of the rows stands for, if the index is fit for use.
    #[inline]
    pub(crate) fn index_step(&self) -> Option<f32> {
        Some(self.index.index.step).filter(|&step| {
            step > 0.0 && self.is_index_current() && self.index.painted.is_empty() && self.links.added == 0
        })
    }

    pub(crate) fn is_index_exact(&self) -> bool {
        self.index.index.is_exact
    }

    #[inline]
    pub(crate) fn index_rows(&self, slot: u32) -> Option<&[Row]> {
        self.index.rows.get(slot as usize)?.as_deref()
    }

    /// A snapshot with every switch as it was baked.
    pub(crate) fn as_baked(&self) -> Self {
        let mut mesh = self.clone();
        mesh.restore_baked_links();
        mesh.areas = Arc::new(self.areas().iter().map(AreaState::baked).collect());
        for (state, link) in Arc::make_mut(&mut mesh.links.states).iter_mut().zip(self.links()) {
            (state.enabled, state.cost) = (true, link.cost);
        }
        mesh
    }

    /// The least ratio of a link's cost under these area rates to its baked cost, among links with a
    /// cost of their own. Infinite if there are none.
    pub(crate) fn least_link_discount(&self, rates: &[f32]) -> f32 {
        let discount = |&index: &u32| {
            let (link, state) = (&self.links()[index as usize], &self.links.states[index as usize]);
            let length = state.ends[0]?.point.distance(state.ends[1]?.point);
            let baked = link.cost.unwrap_or(self.areas()[link.area.index()].cost * length);
            Some(state.cost.unwrap_or(rates[link.area.index()] * length) / baked).filter(|_| state.enabled)
        };
        self.links.priced.iter().filter_map(discount).fold(f32::INFINITY, f32::min)
    }
}
