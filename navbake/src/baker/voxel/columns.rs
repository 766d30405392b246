//! The faces that touch each cell, in one flat array.

use super::rows::{self, Run};
use super::{Face, cull};
use crate::baker::window::Window;

/// A face's presence in one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::baker) struct Fragment(u32);

impl Fragment {
    #[inline]
    pub(in crate::baker) fn face(self) -> u32 {
        self.0 >> 1
    }

    /// Whether the face lies over or under the cell's sample, and not just somewhere in the cell.
    #[inline]
    pub(in crate::baker) fn covers_sample(self) -> bool {
        self.0 & 1 == 1
    }
}

#[derive(Default)]
pub(in crate::baker) struct Columns {
    pub faces: Vec<Face>,
    /// Column `c` has the fragments `starts[c]..starts[c + 1]`.
    starts: Vec<u32>,
    fragments: Vec<Fragment>,
    runs: Vec<Run>,
    unsorted: Vec<Face>,
    order: Vec<u64>,
}

impl Columns {
    /// Rasterises those of `faces` that an agent can meet.
    pub(in crate::baker) fn fill(&mut self, faces: impl Iterator<Item = Face>, window: &Window) {
        self.unsorted.clear();
        self.unsorted.extend(faces);
        cull::keep_what_matters(&mut self.unsorted, window);
        self.sort_faces();
        self.rasterise(window.side);
    }

    /// Puts the faces in an order that follows from their shape. No later stage can then see the file's order.
    fn sort_faces(&mut self) {
        let face_of = |entry: &u64| &self.unsorted[*entry as u32 as usize];
        self.order.clear();
        self.order.extend(
            (0..).zip(&self.unsorted).map(|(index, face)| u64::from(face.rough_place()) << 32 | index),
        );
        self.order.sort_unstable();
        for tied in self.order.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|tied| tied.len() > 1) {
            tied.sort_unstable_by_key(|entry| face_of(entry).identity());
        }
        self.faces.clear();
        self.faces.extend(self.order.iter().map(face_of));
    }

    /// Turns `faces` into fragments, and sorts those into columns by counting.
    pub(in crate::baker) fn rasterise(&mut self, side: usize) {
        self.runs.clear();
        rows::rasterise(&self.faces, side, &mut self.runs);
        let total = self.count(side);
        if self.fragments.len() < total {
            self.fragments.resize(total, Fragment::default());
        }
        for run in &self.runs {
            let [start, end] = [usize::from(run.touched[0]), usize::from(run.touched[1])];
            let cursors = &mut self.starts[usize::from(run.row) * side + 1..][start..end];
            for (x, cursor) in (run.touched[0]..).zip(cursors) {
                let covers = (run.covered[0] <= x) & (x < run.covered[1]);
                self.fragments[*cursor as usize] = Fragment(run.face << 1 | u32::from(covers));
                *cursor += 1;
            }
        }
    }

    /// Puts each column's start in the place of its end; filling the column moves it there.
    fn count(&mut self, side: usize) -> usize {
        self.starts.clear();
        self.starts.resize(side * side + 2, 0);
        for run in &self.runs {
            let row = usize::from(run.row) * side + 1;
            let (start, end) = (row + usize::from(run.touched[0]), row + usize::from(run.touched[1]));
            self.starts[start] = self.starts[start].wrapping_add(1);
            self.starts[end] = self.starts[end].wrapping_sub(1);
        }
        let (mut depth, mut total) = (0u32, 0);
        for slot in &mut self.starts {
            depth = depth.wrapping_add(*slot);
            *slot = total;
            total += depth;
        }
        total as usize
    }

    #[inline]
    pub(in crate::baker) fn fragments(&self, column: usize) -> &[Fragment] {
        &self.fragments[self.starts[column] as usize..self.starts[column + 1] as usize]
    }

    /// The fragments of each column in a row.
    #[inline]
    pub(in crate::baker) fn row(&self, z: u16, side: usize) -> impl Iterator<Item = &[Fragment]> {
        let starts = &self.starts[usize::from(z) * side..][..=side];
        starts.windows(2).map(|ends| &self.fragments[ends[0] as usize..ends[1] as usize])
    }

    #[inline]
    pub(in crate::baker) fn face(&self, index: u32) -> &Face {
        &self.faces[index as usize]
    }

    pub(in crate::baker) fn faces_in(&self, column: usize) -> impl Iterator<Item = &Face> + Clone {
        self.fragments(column).iter().map(|fragment| self.face(fragment.face()))
    }
}
