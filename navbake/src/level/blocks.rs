//! Tells what has changed in a level, with no look at its triangles.
//!
//! Consecutive triangles form a block, which gets a new stamp whenever it changes. No stamp is given twice, so blocks
//! with one stamp hold the same triangles and parts, whichever level they are in and wherever in it.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A block is binned again in a fraction of the time that a tile takes to bake.
const MOST_TRIANGLES: u32 = 4096;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Stamp(u64);

impl Stamp {
    pub(super) fn fresh() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        Self(LAST.fetch_add(1, Relaxed) + 1)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) stamp: Stamp,
    pub(crate) triangles: Range<u32>,
}

/// Takes in the triangles that have been added at the end, up to `count`.
pub(super) fn extend(blocks: &mut Vec<Block>, count: u32) {
    blocks.pop_if(|last| last.triangles.end < count && last.triangles.len() < MOST_TRIANGLES as usize);
    let firsts = (blocks.last().map_or(0, |last| last.triangles.end)..count).step_by(MOST_TRIANGLES as usize);
    blocks.extend(
        firsts.map(|first| Block {
            stamp: Stamp::fresh(),
            triangles: first..count.min(first + MOST_TRIANGLES),
        }),
    );
}

/// Follows the removal of the triangles that `is_kept` refuses, by their old numbers.
pub(super) fn retain(blocks: &mut Vec<Block>, is_kept: impl Fn(u32) -> bool) {
    let mut first = 0;
    blocks.retain_mut(|block| {
        let count = block.triangles.clone().filter(|&triangle| is_kept(triangle)).count();
        if count < block.triangles.len() {
            block.stamp = Stamp::fresh();
        }
        block.triangles = first..first + count as u32;
        first = block.triangles.end;
        count > 0
    });
}
