//! Changes to a running mesh: swapping tiles, and switching areas and links.
//!
//! A swap restitches only the tiles next to it. Snapshots taken before it keep what they had.

use std::sync::Arc;

use super::{
    AreaState, Carving, NavMesh, Part, Slot, Stitched, grid, links::LinkState, next_revision, seams::Extent,
};
use crate::{AreaId, MeshError, QueryError, Tile, TileKey, error::is_cost, tile::NONE};

/// One step of [`NavMesh::change_tiles`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TileChange {
    /// Adds a tile, in place of any with its key. A tile with no polygons only removes that one.
    Insert(Arc<Tile>),
    /// Removes the tile with this key, if there is one.
    Remove(TileKey),
}

impl TileChange {
    pub(crate) fn key_and_tile(&self) -> (TileKey, Option<&Arc<Tile>>) {
        match self {
            Self::Insert(tile) => (tile.key(), Some(tile).filter(|tile| tile.polygon_count() > 0)),
            Self::Remove(key) => (*key, None),
        }
    }
}

/// A change to one tile.
pub(crate) enum Swap {
    Whole(TileChange),
    /// A tile, and what obstacles leave of it. Cutting opens no new way, so a search index that knew the whole
    /// tile stays in use.
    Carved(Arc<Tile>, Carving),
}

impl Slot {
    pub(super) fn new(tile: Arc<Tile>, extent: Extent) -> Self {
        let islands = vec![NONE; tile.adjacency.patch_count as usize];
        Self { stitched: Stitched::loose(tile, extent), islands, ..Self::default() }
    }

    pub(super) fn carved(whole: &Arc<Tile>, Part { tile, holes, is_painted }: Part, extent: Extent) -> Self {
        Self { carved_from: Some(whole.clone()), holes, is_painted, ..Self::new(tile, extent) }
    }
}

impl NavMesh {
    /// Adds, replaces and removes tiles, all at once, and mends seams, links and islands around them.
    ///
    /// Handles to polygons of replaced and removed tiles become stale. On an error nothing changes.
    pub fn change_tiles(&mut self, changes: impl IntoIterator<Item = TileChange>) -> Result<(), MeshError> {
        let changes: Vec<TileChange> = changes.into_iter().collect();
        changes
            .iter()
            .filter_map(|change| change.key_and_tile().1)
            .try_for_each(|tile| self.check_fit(tile))?;
        self.swap_tiles(changes.into_iter().map(Swap::Whole));
        Ok(())
    }

    /// The tiles must have passed [`NavMesh::check_fit`].
    pub(crate) fn swap_tiles(&mut self, swaps: impl IntoIterator<Item = Swap>) {
        let mut changed = Vec::new();
        for swap in swaps {
            match swap {
                Swap::Carved(whole, carving) => self.place_carving(&whole, carving, &mut changed),
                Swap::Whole(change) => {
                    let (key, tile) = change.key_and_tile();
                    let slot =
                        tile.map(|tile| Slot::new(tile.clone(), Extent::of_tile(key, self.tile_size())));
                    self.replace_tile(key, slot, &mut changed);
                }
            }
        }
        if changed.is_empty() {
            return;
        }
        let (mut slots, mut around) = (Vec::new(), Vec::new());
        for extent in &changed {
            self.for_each_slot_in(&extent.bounds(), |slot| {
                slots.extend(extent.meets(self.stitched(slot).extent).then_some(slot));
                around.push(slot);
            });
        }
        slots.sort_unstable();
        slots.dedup();
        for &slot in &slots {
            self.slot_mut(slot).stitched = self.stitch(slot);
        }
        self.mend_islands(&slots);
        self.rest_links_near(changed.iter().map(|extent| extent.bounds()));
        self.touched.slots.extend(around);
        self.finish_change();
    }

    /// Lets every query into an area, or keeps them all out of it and off its links.
    pub fn set_area_enabled(&mut self, area: AreaId, enabled: bool) -> Result<(), QueryError> {
        self.switch_area(area, |state| std::mem::replace(&mut state.enabled, enabled) != enabled)
    }

    /// Changes an area's cost for every query whose filter does not give one.
    pub fn set_area_cost(&mut self, area: AreaId, cost: f32) -> Result<(), QueryError> {
        if !is_cost(cost) {
            return Err(QueryError::Cost(cost));
        }
        self.switch_area(area, |state| std::mem::replace(&mut state.cost, cost) != cost)
    }

    /// Opens or shuts the link at this position in [`NavMesh::links`].
    pub fn set_link_enabled(&mut self, link: usize, enabled: bool) -> Result<(), QueryError> {
        self.switch_link(link, |state| std::mem::replace(&mut state.enabled, enabled) != enabled)
    }

    /// Changes the cost of a link's whole crossing. `None` makes it the length times the area's cost.
    pub fn set_link_cost(&mut self, link: usize, cost: Option<f32>) -> Result<(), QueryError> {
        if let Some(cost) = cost.filter(|&cost| cost != 0.0 && !is_cost(cost)) {
            return Err(QueryError::Cost(cost));
        }
        self.switch_link(link, |state| std::mem::replace(&mut state.cost, cost) != cost)?;
        if let Err(at) = self.links.with_own_cost.binary_search(&(link as u32)) {
            Arc::make_mut(&mut self.links.with_own_cost).insert(at, link as u32);
        }
        Ok(())
    }

    /// Whether the area exists and is switched on.
    pub fn is_area_enabled(&self, area: AreaId) -> bool {
        self.areas.get(area.index()).is_some_and(|state| state.enabled)
    }

    /// Whether the link exists and is switched on.
    pub fn is_link_enabled(&self, link: usize) -> bool {
        self.links.states.get(link).is_some_and(|state| state.enabled && !state.is_removed)
    }

    /// `set` tells whether it changed anything. If not, searches in progress stay good.
    fn switch_area(
        &mut self,
        area: AreaId,
        set: impl FnOnce(&mut AreaState) -> bool,
    ) -> Result<(), QueryError> {
        if set(Arc::make_mut(&mut self.areas).get_mut(area.index()).ok_or(QueryError::UnknownArea(area))?) {
            self.revision = next_revision();
        }
        Ok(())
    }

    fn switch_link(
        &mut self,
        link: usize,
        set: impl FnOnce(&mut LinkState) -> bool,
    ) -> Result<(), QueryError> {
        if set(self.link_state_mut(link)?) {
            self.touched.links.push(link as u32);
            self.finish_change();
        }
        Ok(())
    }

    /// Copies the slot first if a snapshot shares it.
    pub(super) fn slot_mut(&mut self, slot: u32) -> &mut Slot {
        Arc::make_mut(&mut Arc::make_mut(&mut self.slots)[slot as usize])
    }

    /// Puts a tile in its slot, or empties the slot, leaving the `changed` extents to be stitched.
    pub(super) fn replace_tile(&mut self, key: TileKey, new: Option<Slot>, changed: &mut Vec<Extent>) {
        let old = self.slot_of.get(&key).copied();
        let tile_of = |slot: &Slot| Arc::as_ptr(&slot.stitched.tile);
        if old.map(|old| tile_of(&self.slots[old as usize])) == new.as_ref().map(tile_of) {
            return;
        }
        changed.push(Extent::of_tile(key, self.tile_size()));
        let slot = old.unwrap_or_else(|| self.vacant_slot());
        self.drop_parts(slot);
        if old.is_none() {
            Arc::make_mut(&mut self.slot_of).insert(key, slot);
        }
        match new {
            Some(new) => self.fill(slot, new),
            None => {
                Arc::make_mut(&mut self.slot_of).remove(&key);
                self.vacate(slot);
            }
        }
    }

    pub(super) fn fill(&mut self, slot: u32, mut new: Slot) {
        new.generation = self.slots[slot as usize].generation.wrapping_add(1);
        self.polygon_count += new.stitched.tile.polygon_count();
        self.count_areas(&new.stitched.tile, 1);
        let old = std::mem::replace(&mut Arc::make_mut(&mut self.slots)[slot as usize], Arc::new(new));
        self.polygon_count -= old.stitched.tile.polygon_count();
        let islands = Arc::make_mut(&mut self.islands);
        old.islands.iter().for_each(|&island| islands.release(island));
        self.count_areas(&old.stitched.tile, -1);
        self.touched.slots.push(slot);
    }

    /// Counts a tile's areas in or out.
    pub(super) fn count_areas(&mut self, tile: &Tile, change: i32) {
        for &(area, _) in tile.area_sizes() {
            let uses = &mut Arc::make_mut(&mut self.area_uses)[area.index()];
            *uses = uses.wrapping_add_signed(change);
        }
    }

    pub(super) fn vacate(&mut self, slot: u32) {
        self.fill(slot, Slot::default());
        Arc::make_mut(&mut self.vacant_slots).push(slot);
    }

    pub(super) fn vacant_slot(&mut self) -> u32 {
        Arc::make_mut(&mut self.vacant_slots).pop().unwrap_or_else(|| {
            Arc::make_mut(&mut self.slots).push(Arc::default());
            self.slots.len() as u32 - 1
        })
    }

    /// Checks that a tile keeps to its square and to this mesh's areas.
    pub(crate) fn check_fit(&self, tile: &Tile) -> Result<(), MeshError> {
        let (key, bounds) = (tile.key(), tile.bounds());
        if let Some(polygon) = tile.polygons().position(|polygon| polygon.area().index() >= self.areas.len())
        {
            return Err(MeshError::Polygon {
                tile: key,
                polygon,
                problem: "has an area that the mesh lacks",
            });
        }
        let fits = self.tile_size().map_or(key == TileKey::default(), |size| {
            let within = |index: i32, min: f32, max: f32| {
                let [low, high] = [0, 1].map(|step| grid::border(i64::from(index) + step, size));
                let slack = size * 1e-3 + low.abs() * 1e-6;
                low < high && low - slack <= min && max <= high + slack
            };
            within(key.x, bounds.min.x, bounds.max.x) && within(key.z, bounds.min.z, bounds.max.z)
        });
        if fits { Ok(()) } else { Err(MeshError::Tile { tile: key, problem: "reaches outside its square" }) }
    }
}
