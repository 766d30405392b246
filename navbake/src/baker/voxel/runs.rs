//! Finds the runs of cells, row by row, that each floor and each stretch of a barrier passes.
//!
//! Ground in a cell either covers the cell's sample or has an edge in the cell, so these two together miss none,
//! however thin it is.

use glam::{DVec2, IVec2, Vec2};
use xxhash_rust::xxh3::xxh3_64;

use super::{Grid, raster};
use crate::baker::barriers::Barriers;
use crate::baker::boxes::Bounds;
use crate::baker::ground::Ground;
use crate::baker::plan::{self, Interval};
use crate::baker::window::Window;

/// The samples of one row that lie on a face.
pub(super) struct FloorRun {
    pub columns: [u32; 2],
    pub face: u32,
    /// The height at the first, and the rise to each next one.
    pub height: f32,
    pub rise: f32,
    /// How far above and below its sample the face may lie within a cell.
    pub spread: f32,
}

/// The cells of one row that a stretch passes.
pub(super) struct StretchRun {
    pub columns: [u32; 2],
    pub stretch: u32,
    /// The `x` of the first cell.
    pub x: i32,
    pub along: Interval,
}

#[derive(Default)]
pub(super) struct Runs {
    pub floors: Vec<FloorRun>,
    pub stretches: Vec<StretchRun>,
    /// For each column, something other than 0 if it differs from the one before, and so begins a strip.
    ///
    /// A level floor adds a hash of its height where it begins, and takes that away where it ends. So there is no
    /// break where the next face goes on at the same height. Hashes are even, and a break for good is odd.
    pub breaks: Vec<u64>,
}

impl Runs {
    pub(super) fn find(&mut self, ground: &Ground, barriers: &Barriers, grid: Grid, window: &Window) {
        self.breaks.clear();
        self.breaks.resize(grid.column_count(), 0);
        self.breaks[0] = 1;
        self.break_at_seams(grid, window);
        self.find_floors(ground, grid, window);
        self.find_stretches(barriers, grid, window);
    }

    /// No strip lies partly in the tile.
    fn break_at_seams(&mut self, grid: Grid, window: &Window) {
        let borders = [0, window.last + 1].map(|x| x - grid.first.x);
        for x in borders.into_iter().filter(|x| (0..grid.size.x).contains(x)) {
            self.breaks[x as usize..].iter_mut().step_by(grid.size.x as usize).for_each(|it| *it = 1);
        }
    }

    /// Breaks the row at both ends of some cells, and between them too if they differ. Gives their columns.
    #[inline]
    fn add_breaks(&mut self, first: usize, count: i32, is_level: bool) -> [u32; 2] {
        let breaks = &mut self.breaks[first..=first + count as usize];
        breaks[0] |= 1;
        breaks[count as usize] |= 1;
        if !is_level {
            breaks.iter_mut().for_each(|it| *it |= 1);
        }
        [first as u32, first as u32 + count as u32]
    }

    #[inline]
    fn add_level_breaks(&mut self, first: usize, count: i32, hash: u64) -> [u32; 2] {
        let end = first + count as usize;
        self.breaks[first] = self.breaks[first].wrapping_add(hash);
        self.breaks[end] = self.breaks[end].wrapping_sub(hash);
        [first as u32, end as u32]
    }

    fn find_floors(&mut self, ground: &Ground, grid: Grid, window: &Window) {
        let (inner, margin) = (grid.inner(2), window.limits.grain / window.cell.x);
        self.floors.clear();
        for (index, face) in (0..).zip(&ground.faces).filter(|(_, face)| face.bears()) {
            let (Bounds { min, max }, [a, b, c]) = (face.bounds(), face.plan());
            let rise = face.gradient * window.cell.as_vec2();
            let spread = plan::least(rise.abs().element_sum() / 2.0, max.y - min.y);
            let corners = [window.in_cells(a), window.in_cells(b), window.in_cells(c)];
            let grains = || plan::round(DVec2::splat(f64::from(min.y) / window.limits.grain)).x + 0.0;
            let level = (face.gradient == Vec2::ZERO).then(|| xxh3_64(&grains().to_le_bytes()) << 1);
            raster::rows(corners, margin, inner, |z, from, to| {
                let (first, count) = (grid.column(IVec2::new(from, z)), to + 1 - from);
                let columns = match level {
                    Some(hash) => self.add_level_breaks(first, count, hash),
                    None => self.add_breaks(first, count, rise.x == 0.0),
                };
                let height = face.height(DVec2::new(from.into(), z.into()) * window.cell) as f32;
                let height = plan::held(height, min.y, max.y);
                self.floors.push(FloorRun { columns, face: index, height, rise: rise.x, spread });
            });
        }
    }

    fn find_stretches(&mut self, barriers: &Barriers, grid: Grid, window: &Window) {
        let [low, high] = grid.inner(1);
        self.stretches.clear();
        for (index, stretch) in (0..).zip(&barriers.stretches) {
            // Lines run towards greater `x`.
            let (line, mut start) = (&barriers.lines[stretch.line as usize], stretch.along.start);
            let (mut from, last) =
                (window.cell_at(line.at(start)), window.cell_at(line.at(stretch.along.end)));
            let step = (last.y - from.y).signum();
            loop {
                let (mut end, mut to) = (stretch.along.end, last.x);
                if from.y != last.y {
                    let border = (f64::from(from.y) + 0.5 * f64::from(step)) * window.cell.y;
                    end = plan::held((border - line.origin.y) / line.direction.y, start, end);
                    to = window.cell_at(line.at(end)).x;
                }
                let first = from.clamp(low, high);
                let count = to.clamp(first.x, high.x) + 1 - first.x;
                let columns = self.add_breaks(grid.column(first), count, stretch.height.slope == 0.0);
                self.stretches.push(StretchRun {
                    columns,
                    stretch: index,
                    x: first.x,
                    along: Interval::new(start, end),
                });
                if from.y == last.y {
                    break;
                }
                (from, start) = (IVec2::new(to, from.y + step), end);
            }
        }
    }
}
