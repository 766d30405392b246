//! A tile's faces, and which of them touch each cell.

use super::rows::{self, Run};
use super::{Face, Kind, cull};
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

/// Fragments by column, in one flat array.
#[derive(Default)]
pub(in crate::baker) struct Fragments {
    /// Column `c` has `fragments[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    fragments: Vec<Fragment>,
}

#[derive(Default)]
pub(in crate::baker) struct Columns {
    /// The floors come first.
    pub faces: Vec<Face>,
    pub floors: Fragments,
    /// Everything that is not a floor.
    pub obstacles: Fragments,
    runs: Vec<Run>,
    floor_runs: usize,
    unsorted: Vec<Face>,
    order: Vec<u64>,
}

impl Columns {
    /// Rasterises `faces`. With `cull`, only those that an agent can meet.
    pub(in crate::baker) fn fill(&mut self, faces: impl Iterator<Item = Face>, cull: bool, window: &Window) {
        self.unsorted.clear();
        self.unsorted.extend(faces);
        if cull {
            cull::keep_what_matters(&mut self.unsorted, window);
        }
        self.sort_faces();
        self.runs.clear();
        rows::rasterise(&self.faces, window.side, &mut self.runs);
        self.floor_runs = self.runs.partition_point(|run| self.face(run.face).kind == Kind::Floor);
        self.floors.fill(&self.runs[..self.floor_runs], window.side);
        self.obstacles.fill(&self.runs[self.floor_runs..], window.side);
    }

    /// Puts the faces in an order that follows from their shape. No later stage can then see the file's order.
    fn sort_faces(&mut self) {
        let face_of = |entry: &u64| &self.unsorted[*entry as u32 as usize];
        self.order.clear();
        self.order
            .extend((0..).zip(&self.unsorted).map(|(index, face)| u64::from(face.rank()) << 32 | index));
        self.order.sort_unstable();
        for tied in self.order.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|tied| tied.len() > 1) {
            tied.sort_unstable_by_key(|entry| face_of(entry).identity());
        }
        self.faces.clear();
        self.faces.extend(self.order.iter().map(face_of));
    }

    /// The runs of the obstacles, and of the floors if asked, face by face.
    pub(in crate::baker) fn runs(&self, with_floors: bool) -> &[Run] {
        &self.runs[if with_floors { 0 } else { self.floor_runs }..]
    }

    #[inline]
    pub(in crate::baker) fn face(&self, index: u32) -> &Face {
        &self.faces[index as usize]
    }
}

impl Fragments {
    /// A counting sort.
    fn fill(&mut self, runs: &[Run], side: usize) {
        self.starts.clear();
        if runs.is_empty() {
            return;
        }
        let total = self.count(runs, side);
        if self.fragments.len() < total {
            self.fragments.resize(total, Fragment::default());
        }
        let (starts, fragments) = (&mut self.starts[..], &mut self.fragments[..]);
        for &run in runs {
            let row = usize::from(run.row) * side + 1;
            let cursors = &mut starts[row + usize::from(run.touched[0])..row + usize::from(run.touched[1])];
            let (mut along, covered) =
                (run.touched[0].wrapping_sub(run.covered[0]), run.covered[1].saturating_sub(run.covered[0]));
            for cursor in cursors {
                fragments[*cursor as usize] = Fragment(run.face << 1 | u32::from(along < covered));
                *cursor += 1;
                along = along.wrapping_add(1);
            }
        }
    }

    /// Puts each column's start in the place of its end; filling the column moves it there.
    fn count(&mut self, runs: &[Run], side: usize) -> usize {
        self.starts.resize(side * side + 2, 0);
        for run in runs {
            let row = usize::from(run.row) * side + 1;
            let (start, end) = (row + usize::from(run.touched[0]), row + usize::from(run.touched[1]));
            self.starts[start] = self.starts[start].wrapping_add(1);
            self.starts[end] = self.starts[end].wrapping_sub(1);
        }
        let (mut depth, mut total) = (0u32, 0);
        for slots in self.starts.chunks_mut(16) {
            if slots.iter().fold(depth, |any, slot| any | slot) == 0 {
                slots.fill(total);
                continue;
            }
            for slot in slots {
                depth = depth.wrapping_add(*slot);
                *slot = total;
                total += depth;
            }
        }
        total as usize
    }

    #[inline]
    pub(in crate::baker) fn of(&self, column: usize) -> &[Fragment] {
        self.starts
            .get(column..column + 2)
            .map_or(&[], |ends| &self.fragments[ends[0] as usize..ends[1] as usize])
    }

    /// The first column from `start` on that has fragments, or else `end`.
    #[inline]
    pub(in crate::baker) fn next_occupied(&self, start: usize, end: usize) -> usize {
        let Some([first, ends @ ..]) = self.starts.get(start..=end) else { return end };
        let whole_blocks = ends.as_chunks::<8>().0.iter().take_while(|block| block[7] == *first).count();
        let skipped = 8 * whole_blocks;
        start + skipped + ends[skipped..].iter().take_while(|&end| end == first).count()
    }
}
