//! The cells waiting to be expanded, lowest rank first.
//!
//! On a grid nearly all ranks lie within a few steps of the lowest, and very many tie with it. So the heap
//! that the mesh search uses gets two helpers: a stack for the ties, and a ring of unsorted buckets for
//! the near future, as in Dial, "Algorithm 360: Shortest-Path Forest with Topological Ordering" (1969).
//! The order is still exact, but few cells pass through the heap.

use std::hint::select_unpredictable;

use crate::queue::Queue;

const BUCKETS: u64 = 2048;

/// A cell in a bucket's list.
#[derive(Clone, Copy)]
struct Entry {
    rank: f32,
    cell: u32,
    next: u32,
}

const END: u32 = u32::MAX;

pub(super) struct OpenList {
    /// The rank of the cells in `tied`. No cell ranks lower.
    lowest: f32,
    /// Taking the newest first runs straight across a plateau of equal ranks.
    tied: Vec<u32>,
    heap: Queue,
    entries: Vec<Entry>,
    /// The newest entry of each bucket that is filled.
    ring: [u32; BUCKETS as usize],
    /// A bit for each bucket that is not empty.
    filled: [u64; BUCKETS as usize / 64],
    /// The number of the ring's first bucket. Ranks before or beyond the ring go to the heap.
    first: u64,
}

impl Default for OpenList {
    fn default() -> Self {
        let (tied, entries) = Default::default();
        Self { lowest: 0.0, tied, heap: Queue::default(), entries, ring: [END; _], filled: [0; _], first: 0 }
    }
}

/// Rises by one for each 512th of rank, because that is the last place of a double after adding 2⁴³.
#[inline]
fn bucket_of(rank: f32) -> u64 {
    (f64::from(rank) + (1_u64 << 43) as f64).to_bits()
}

impl OpenList {
    pub(super) fn clear(&mut self) {
        self.tied.clear();
        self.heap.clear();
        self.entries.clear();
        (self.lowest, self.filled, self.first) = (0.0, [0; _], 0);
    }

    pub(super) fn lowest_rank(&self) -> f32 {
        self.lowest
    }

    #[inline(always)]
    pub(super) fn push(&mut self, rank: f32, cell: u32) {
        let bucket = bucket_of(rank);
        if bucket.wrapping_sub(self.first) < BUCKETS {
            let slot = (bucket % BUCKETS) as usize;
            let newest = std::mem::replace(&mut self.ring[slot], self.entries.len() as u32);
            let next = select_unpredictable(self.filled[slot / 64] >> (slot % 64) & 1 == 1, newest, END);
            self.entries.push(Entry { rank, cell, next });
            self.filled[slot / 64] |= 1 << (slot % 64);
        } else {
            self.push_outside_ring(rank, cell);
        }
    }

    #[inline]
    fn push_outside_ring(&mut self, rank: f32, cell: u32) {
        if rank > self.lowest {
            return self.heap.push(rank, cell);
        }
        if rank < self.lowest {
            self.tied.drain(..).for_each(|cell| self.heap.push(self.lowest, cell));
            self.lowest = rank;
        }
        self.tied.push(cell);
    }

    /// A cell of the lowest rank.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<u32> {
        self.tied.pop().or_else(|| self.pop_next_rank())
    }

    fn pop_next_rank(&mut self) -> Option<u32> {
        let in_heap = self.heap.peek().map_or(u64::MAX, bucket_of);
        let Some(bucket) = self.next_filled(in_heap) else {
            let (rank, cell) = self.heap.pop()?;
            (self.lowest, self.first) = (rank, self.first.max(in_heap + 1));
            return Some(cell);
        };
        let slot = (bucket % BUCKETS) as usize;
        self.filled[slot / 64] &= !(1 << (slot % 64));
        (self.lowest, self.first) = (self.heap.peek().unwrap_or(f32::INFINITY), bucket + 1);
        let mut next = self.ring[slot];
        while let Some(&entry) = self.entries.get(next as usize) {
            self.push_outside_ring(entry.rank, entry.cell);
            next = entry.next;
        }
        self.pop()
    }

    /// The number of the first bucket that is not empty, unless it comes after `last`.
    fn next_filled(&self, last: u64) -> Option<u64> {
        let mut bucket = self.first;
        while bucket <= last.min(self.first + BUCKETS - 1) {
            let ahead = self.filled[(bucket % BUCKETS / 64) as usize] >> (bucket % 64);
            if ahead != 0 {
                return Some(bucket + u64::from(ahead.trailing_zeros())).filter(|&bucket| bucket <= last);
            }
            bucket += 64 - bucket % 64;
        }
        None
    }
}
