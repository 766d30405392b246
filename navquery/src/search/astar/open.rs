//! The open list. Most of what A* adds is never taken out, so adding is next to free.
//!
//! Items wait unsorted, in blocks, in the order they came. Only the best of each full block is in a heap, and the
//! block that is being filled, which usually holds the next to be taken, is not in it at all.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, binary_heap::PeekMut},
};

/// The keys of a block fill one cache line.
const BLOCK: usize = 16;
const PLACE: u32 = BLOCK as u32 - 1;

/// The key of a place that is empty.
const TAKEN: u32 = u32::MAX;

/// A key is the bits of a priority, with the item's place in its block, counted from the end, over the last four.
type Block = [u32; BLOCK];

/// Items are numbered from 0 as they are added. Among equal priorities the newest comes first.
#[derive(Clone, Debug, Default)]
pub(super) struct Open {
    blocks: Vec<Block>,
    count: usize,
    /// The [`entry`] of each block but the last.
    heap: BinaryHeap<Reverse<u64>>,
}

/// A block's least key, and then the complement of that item's number.
#[inline(always)]
fn entry(blocks: &[Block], block: usize) -> u64 {
    let key = blocks[block].into_iter().fold(TAKEN, u32::min);
    u64::from(key & !PLACE) << 32 | u64::from(!((block * BLOCK) as u32 | !key & PLACE))
}

impl Open {
    pub(super) fn clear(&mut self) {
        self.blocks.clear();
        self.heap.clear();
        self.count = 0;
    }

    /// `priority` must not be negative: only then do the bits of floats sort as they do.
    #[inline(always)]
    pub(super) fn push(&mut self, priority: f32) {
        let (block, place) = (self.count / BLOCK, self.count % BLOCK);
        if place == 0 {
            self.begin_block();
        }
        self.blocks[block][place] = priority.to_bits() & !PLACE | !(place as u32) & PLACE;
        self.count += 1;
    }

    fn begin_block(&mut self) {
        if let Some(last) = self.blocks.len().checked_sub(1) {
            self.heap.push(Reverse(entry(&self.blocks, last)));
        }
        self.blocks.push([TAKEN; BLOCK]);
    }

    /// Takes the best item. Its priority is rounded down, by two parts in a million at most.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(f32, u32)> {
        let newest = entry(&self.blocks, self.blocks.len().checked_sub(1)?);
        let older = self.heap.peek_mut().filter(|top| top.0 < newest);
        let best = older.as_ref().map_or(newest, |top: &PeekMut<'_, _>| top.0);
        let (bits, item) = ((best >> 32) as u32, !(best as u32));
        let block = item as usize / BLOCK;
        self.blocks[block][item as usize % BLOCK] = TAKEN;
        if let Some(mut top) = older {
            top.0 = entry(&self.blocks, block);
        }
        (bits != TAKEN & !PLACE).then(|| (f32::from_bits(bits), item))
    }
}

#[cfg(test)]
mod tests {
    use super::Open;

    #[test]
    fn items_come_out_as_from_a_sorted_list() {
        let (mut rng, mut open, mut sorted) = (fastrand::Rng::with_seed(1), Open::default(), Vec::new());
        for item in 0..2000 {
            let priority = f32::from(rng.u8(..));
            open.push(priority);
            sorted.insert(sorted.partition_point(|it: &(f32, u32)| it.0 >= priority), (priority, item));
            for _ in 0..rng.usize(..2 + item as usize / 700) {
                assert_eq!(open.pop(), sorted.pop());
            }
        }
    }
}
