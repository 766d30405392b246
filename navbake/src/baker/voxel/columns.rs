//! The faces that touch each cell, in one flat array.

use super::Face;
use super::rows::{self, Run};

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
}

impl Columns {
    /// Rasterises `faces`, and sorts the fragments into columns by counting.
    pub(in crate::baker) fn fill(&mut self, faces: impl Iterator<Item = Face>, side: usize) {
        self.faces.clear();
        self.faces.extend(faces);
        self.runs.clear();
        rows::rasterise(&self.faces, side, &mut self.runs);
        let total = self.count(side);
        if self.fragments.len() < total {
            self.fragments.resize(total, Fragment::default());
        }
        for run in &self.runs {
            let [start, end] = run.touched.map(usize::from);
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
            let [start, end] = run.touched.map(|x| usize::from(run.row) * side + usize::from(x) + 1);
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

    #[inline]
    pub(in crate::baker) fn face(&self, index: u32) -> &Face {
        &self.faces[index as usize]
    }

    pub(in crate::baker) fn faces_in(&self, column: usize) -> impl Iterator<Item = &Face> + Clone {
        self.fragments(column).iter().map(|fragment| self.face(fragment.face()))
    }
}
