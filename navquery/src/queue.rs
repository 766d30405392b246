//! The open list of a best-first search.

use std::{cmp::Reverse, collections::BinaryHeap};

/// A min-heap of node numbers. Among equal priorities the newest node, which has the highest
/// number, comes first. Nothing is ever moved: a search pushes again and skips what is stale.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    /// `priority` must not be negative: only then do the bits of floats sort as they do.
    #[inline]
    pub(crate) fn push(&mut self, priority: f32, node: u32) {
        self.0.push(Reverse(u64::from(priority.to_bits()) << 32 | u64::from(!node)));
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(f32, u32)> {
        self.0.pop().map(|Reverse(key)| (f32::from_bits((key >> 32) as u32), !(key as u32)))
    }

    /// The lowest priority.
    #[cfg(feature = "grid")]
    pub(crate) fn peek(&self) -> Option<f32> {
        self.0.peek().map(|Reverse(key)| f32::from_bits((key >> 32) as u32))
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}
