//! Notes that a search keeps on edges, polygons and links, all forgotten in constant time.

use crate::{NavMesh, tile::NONE};

/// A number for each of many items, `NONE` until it is set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    /// Each mark counts only if it bears the current stamp.
    marks: Vec<(u32, u32)>,
    stamp: u32,
}

impl Marks {
    /// Forgets every mark, and makes room for `count` items.
    pub(crate) fn reset(&mut self, count: usize) {
        if self.stamp == u32::MAX {
            self.marks.clear();
            self.stamp = 0;
        }
        self.stamp += 1;
        self.grow(count);
    }

    pub(crate) fn grow(&mut self, count: usize) {
        if self.marks.len() < count {
            self.marks.resize(count, (0, NONE));
        }
    }

    #[inline]
    pub(crate) fn get(&self, item: usize) -> u32 {
        let (stamp, value) = self.marks[item];
        if stamp == self.stamp { value } else { NONE }
    }

    /// The mark of an item that there may be no room for yet.
    #[inline]
    pub(crate) fn try_get(&self, item: usize) -> Option<u32> {
        self.marks.get(item).filter(|(stamp, _)| *stamp == self.stamp).map(|&(_, value)| value)
    }

    #[inline]
    pub(crate) fn set(&mut self, item: usize, value: u32) {
        self.marks[item] = (self.stamp, value);
    }
}

/// [`Marks`] on a mesh's edges. Room is given to a tile when it is first touched, so a short search
/// in a large world stays small.
#[derive(Clone, Debug, Default)]
pub(crate) struct EdgeMarks {
    /// Where each slot's marks begin.
    bases: Marks,
    pub(crate) marks: Marks,
    used: usize,
}

impl EdgeMarks {
    pub(crate) fn reset(&mut self, mesh: &NavMesh) {
        self.bases.reset(mesh.slots.len());
        self.marks.reset(0);
        self.used = 0;
    }

    /// The item in `marks` for the slot's first edge. The others follow it.
    #[inline]
    pub(crate) fn base(&mut self, mesh: &NavMesh, slot: u32) -> usize {
        self.touched_base(slot).unwrap_or_else(|| self.base_of(slot, mesh.stitched(slot).edges.len()))
    }

    /// [`EdgeMarks::base`] for marks on something else, of which the slot has `count`.
    #[inline]
    pub(crate) fn base_of(&mut self, slot: u32, count: usize) -> usize {
        self.touched_base(slot).unwrap_or_else(|| {
            let base = self.used;
            self.used += count;
            self.marks.grow(self.used);
            self.bases.set(slot as usize, base as u32);
            base
        })
    }

    /// [`EdgeMarks::base`], if the slot has been touched.
    #[inline]
    pub(crate) fn touched_base(&self, slot: u32) -> Option<usize> {
        Some(self.bases.get(slot as usize)).filter(|&base| base != NONE).map(|base| base as usize)
    }
}
