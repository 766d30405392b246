//! The numbers that a mesh's history has given to its slots and islands.
//!
//! Handles hold them, and searches break ties by them. So a restored game goes on as the saved one would have only
//! if the same tiles come back under the same numbers.

use std::{collections::BTreeMap, sync::Arc};

use super::{NavMesh, Swap, islands::Islands};

#[derive(Clone, Debug)]
pub(crate) struct Numbering {
    /// The generation of every slot.
    pub(crate) generations: Vec<u32>,
    /// The slots in use, in the order in which an empty mesh takes them when it is given the tiles by key.
    pub(crate) used_slots: Vec<u32>,
    pub(crate) vacant_slots: Vec<u32>,
    /// The islands, in the order in which those slots first meet them.
    pub(crate) used_islands: Vec<u32>,
    pub(crate) vacant_islands: Vec<u32>,
}

impl Numbering {
    /// Whether each number is either used or vacant, once.
    pub(crate) fn is_sound(&self) -> bool {
        let is_whole = |used: &[u32], vacant: &[u32]| {
            let mut all = [used, vacant].concat();
            all.sort_unstable();
            (0..).zip(all).all(|(expected, number)| number == expected)
        };
        self.generations.len() == self.used_slots.len() + self.vacant_slots.len()
            && is_whole(&self.used_slots, &self.vacant_slots)
            && is_whole(&self.used_islands, &self.vacant_islands)
    }
}

impl NavMesh {
    pub(crate) fn numbering(&self) -> Numbering {
        let with_parts =
            |&own: &u32| [own].into_iter().chain(self.parts_of(own).filter(move |&it| it != own));
        let used_slots: Vec<u32> = self.slot_of.values().flat_map(with_parts).collect();
        let mut is_met = vec![false; self.island_limit()];
        let used_islands = (used_slots.iter())
            .flat_map(|&slot| self.slots[slot as usize].islands.iter().copied())
            .filter(|&island| !std::mem::replace(&mut is_met[island as usize], true));
        Numbering {
            generations: self.slots.iter().map(|slot| slot.generation).collect(),
            vacant_slots: self.vacant_slots.to_vec(),
            used_islands: used_islands.collect(),
            vacant_islands: self.islands.unused.clone(),
            used_slots,
        }
    }

    /// Gives a mesh with no tiles these, which are in the order of their keys, under a sound numbering.
    ///
    /// Another release may have cut them into other parts. Then every old handle is stale.
    pub(crate) fn fill_as_numbered(&mut self, swaps: Vec<Swap>, saved: &Numbering) {
        let taken_last_first = saved.vacant_slots.iter().chain(saved.used_slots.iter().rev());
        self.vacant_slots = Arc::new(taken_last_first.copied().collect());
        self.slots = Arc::new(vec![Arc::default(); saved.generations.len()]);
        self.swap_tiles(swaps);

        let found = self.numbering();
        let fits =
            found.used_slots == saved.used_slots && found.used_islands.len() == saved.used_islands.len();
        for (slot, generation) in (0..).zip(&saved.generations) {
            self.slot_mut(slot).generation = generation.wrapping_add(u32::from(!fits));
        }
        if !fits {
            return;
        }
        let renumbered: BTreeMap<u32, u32> =
            found.used_islands.into_iter().zip(saved.used_islands.clone()).collect();
        let mut sizes = vec![0; saved.used_islands.len() + saved.vacant_islands.len()];
        for &slot in &saved.used_slots {
            for island in &mut self.slot_mut(slot).islands {
                *island = renumbered[island];
                sizes[*island as usize] += 1;
            }
        }
        self.islands = Arc::new(Islands { sizes, unused: saved.vacant_islands.clone() });
    }

    /// A checksum of all that a corridor relies on: the polygons behind its handles, the areas and the links.
    pub(crate) fn fingerprint(&self) -> u32 {
        let (mut hasher, mut bytes) = (crc32fast::Hasher::new(), Vec::new());
        let mut add = |words: &mut dyn Iterator<Item = u32>| {
            bytes.clear();
            bytes.extend(words.flat_map(u32::to_le_bytes));
            hasher.update(&bytes);
        };
        for slot in self.slots.iter() {
            let (rings, vertices) = (&slot.stitched.rings, slot.stitched.tile.vertices());
            add(&mut [slot.generation].into_iter());
            add(&mut rings.iter().flat_map(|ring| [ring.edges.end, ring.area.0.into()]));
            add(&mut vertices.iter().flat_map(|vertex| vertex.to_array().map(f32::to_bits)));
        }
        add(&mut self.areas.iter().flat_map(|area| [area.cost.to_bits(), area.enabled.into()]));
        for (index, link) in self.links().iter().enumerate() {
            add(&mut [self.is_link_enabled(index).into(), link.width.to_bits()].into_iter());
            add(&mut [link.from, link.to].into_iter().flat_map(|end| end.to_array().map(f32::to_bits)));
        }
        hasher.finalize()
    }
}
