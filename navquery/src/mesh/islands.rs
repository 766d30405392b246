//! Islands: the sets of polygons that can be walked between, kept correct as tiles change.
//!
//! The work is done on patches, of which a tile has few. After a change, floods spread in turns from
//! every patch around it, and fuse when they meet. One that runs dry has found a whole island. The
//! rest stop once no two of them could still be parts of one old island, so a change costs as much
//! as the smaller side of what it splits or joins, after Even and Shiloach, "An On-Line
//! Edge-Deletion Problem", 1981.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use super::{NavMesh, PolygonId, PolygonRef, stitch::PatchRef};
use crate::{QueryError, TileKey, tile::NONE};

/// The island numbers in use.
#[derive(Clone, Debug, Default)]
pub(super) struct Islands {
    /// How many patches each island has.
    pub(super) sizes: Vec<u32>,
    pub(super) unused: Vec<u32>,
}

impl Islands {
    fn fresh(&mut self) -> u32 {
        self.unused.pop().unwrap_or_else(|| {
            self.sizes.push(0);
            self.sizes.len() as u32 - 1
        })
    }

    /// Takes one patch away from an island.
    pub(super) fn release(&mut self, island: u32) {
        if let Some(size) = self.sizes.get_mut(island as usize) {
            *size -= 1;
            if *size == 0 {
                self.unused.push(island);
            }
        }
    }
}

/// Patches that are known to be connected.
#[derive(Default)]
struct Flood {
    patches: Vec<PatchRef>,
    frontier: VecDeque<PatchRef>,
    /// The islands that they were on before the change.
    old_islands: Vec<u32>,
}

impl NavMesh {
    /// How many islands there are. On a mesh just built or loaded, they are numbered from 0 without gaps.
    pub fn island_count(&self) -> usize {
        self.islands.sizes.len() - self.islands.unused.len()
    }

    /// The polygon's island: two polygons share one if an agent can walk between them without links.
    pub fn island(&self, polygon: PolygonId) -> Result<u32, QueryError> {
        Ok(self.island_of(self.resolve(polygon)?))
    }

    /// The island of each polygon of a tile, in order. Empty if there is no such tile.
    pub fn tile_islands(&self, key: TileKey) -> impl Iterator<Item = u32> {
        self.slot_of.get(&key).into_iter().flat_map(|&slot| self.parts_of(slot)).flat_map(|slot| {
            let slot = &self.slots[slot as usize];
            slot.stitched.tile.adjacency.patches.iter().map(|&patch| slot.islands[patch as usize])
        })
    }

    #[inline]
    pub(crate) fn island_of(&self, polygon: PolygonRef) -> u32 {
        let slot = &self.slots[polygon.slot as usize];
        slot.islands[slot.stitched.tile.adjacency.patches[polygon.index as usize] as usize]
    }

    /// One more than the greatest island number.
    pub(crate) fn island_limit(&self) -> usize {
        self.islands.sizes.len()
    }

    /// Numbers the islands of a mesh that has none yet.
    pub(super) fn find_islands(&mut self) {
        let slots: Vec<u32> = self.slot_of.values().copied().collect();
        for patch in self.patches_of(&slots) {
            if self.island_at(patch) == NONE {
                let island = Arc::make_mut(&mut self.islands).fresh();
                self.spread(vec![patch], island);
            }
        }
    }

    /// Mends the islands, given the slots of all new tiles and of all tiles next to a change.
    pub(super) fn mend_islands(&mut self, slots: &[u32]) {
        for flood in self.flood_in_turns(&self.patches_of(slots)) {
            let islands = Arc::make_mut(&mut self.islands);
            let largest = flood.old_islands.iter().copied().max_by_key(|&it| islands.sizes[it as usize]);
            let island = largest.filter(|_| !flood.frontier.is_empty()).unwrap_or_else(|| islands.fresh());
            self.spread(flood.patches, island);
        }
    }

    /// Gives the floods that ran dry first, so that they leave their old islands before the rest spread.
    fn flood_in_turns(&self, seeds: &[PatchRef]) -> Vec<Flood> {
        let mut flood_of: HashMap<PatchRef, usize> = seeds.iter().copied().zip(0..).collect();
        let start = |&seed: &PatchRef| Flood {
            patches: vec![seed],
            frontier: VecDeque::from([seed]),
            old_islands: Some(self.island_at(seed)).into_iter().filter(|&it| it != NONE).collect(),
        };
        let mut floods: Vec<Flood> = seeds.iter().map(start).collect();
        // The first turn takes every flood past its seed, which is all that crosses the change.
        for &seed in seeds {
            self.advance(seed, &mut floods, &mut flood_of);
        }
        let mut running: Vec<usize> = (0..floods.len()).collect();
        loop {
            running.retain(|&index| !floods[index].frontier.is_empty());
            let mut claims: Vec<(u32, usize)> = Vec::new();
            for &index in &running {
                claims.extend(floods[index].old_islands.iter().map(|&island| (island, index)));
            }
            claims.sort_unstable();
            let disputes = claims.chunk_by(|a, b| a.0 == b.0).filter(|claims| claims.len() > 1);
            // A flood with no old island holds only new patches, and so is about to run dry.
            let unclaimed = running.iter().copied().filter(|&index| floods[index].old_islands.is_empty());
            let turns: Vec<usize> = disputes.flatten().map(|&(_, index)| index).chain(unclaimed).collect();
            if turns.is_empty() {
                break;
            }
            for index in turns {
                if let Some(patch) = floods[index].frontier.pop_front() {
                    self.advance(patch, &mut floods, &mut flood_of);
                }
            }
        }
        floods.retain(|flood| !flood.patches.is_empty());
        floods.sort_by_key(|flood| !flood.frontier.is_empty());
        floods
    }

    /// Spreads the flood that holds `patch` to the patches next to it.
    fn advance(&self, patch: PatchRef, floods: &mut [Flood], flood_of: &mut HashMap<PatchRef, usize>) {
        for next in self.contacts(patch) {
            let own = flood_of[&patch];
            let Some(&other) = flood_of.get(&next) else {
                flood_of.insert(next, own);
                floods[own].patches.push(next);
                floods[own].frontier.push_back(next);
                continue;
            };
            if other != own {
                let own_is_larger = floods[own].patches.len() >= floods[other].patches.len();
                let (larger, smaller) = if own_is_larger { (own, other) } else { (other, own) };
                let smaller = std::mem::take(&mut floods[smaller]);
                flood_of.extend(smaller.patches.iter().map(|&patch| (patch, larger)));
                let larger = &mut floods[larger];
                larger.patches.extend(smaller.patches);
                larger.frontier.extend(smaller.frontier);
                larger.old_islands.extend(smaller.old_islands);
                larger.old_islands.sort_unstable();
                larger.old_islands.dedup();
            }
        }
    }

    /// Puts `pending` on `island`, and all that they lead to through patches that are not yet on it.
    fn spread(&mut self, mut pending: Vec<PatchRef>, island: u32) {
        while let Some(patch) = pending.pop() {
            let old = self.island_at(patch);
            if old != island {
                self.slot_mut(patch.slot).islands[patch.index as usize] = island;
                let islands = Arc::make_mut(&mut self.islands);
                islands.sizes[island as usize] += 1;
                islands.release(old);
                pending.extend(self.contacts(patch));
            }
        }
    }

    fn patches_of(&self, slots: &[u32]) -> Vec<PatchRef> {
        let of_slot = |&slot: &u32| {
            (0..self.stitched(slot).tile.adjacency.patch_count).map(move |index| PatchRef { slot, index })
        };
        slots.iter().flat_map(of_slot).collect()
    }

    fn island_at(&self, patch: PatchRef) -> u32 {
        self.slots[patch.slot as usize].islands[patch.index as usize]
    }

    fn contacts(&self, patch: PatchRef) -> impl Iterator<Item = PatchRef> {
        let contacts = &self.stitched(patch.slot).contacts;
        let first = contacts.partition_point(|&(own, _)| own < patch.index);
        contacts[first..].iter().take_while(move |&&(own, _)| own == patch.index).map(|&(_, other)| other)
    }
}
