//! The voxels: a coarse heightfield that tells which storey a barrier belongs to, and holds the ground's heights.
//!
//! Cells in a row that hold the same ground form one *strip*, so open floor costs by the row and not by the cell.
//! A *span* is the ground of one storey in one strip.
//!
//! ```text
//!                  _______                 three strips, with four spans
//!      ______________________________
//!     | .  .  .  .| .  .  .| .  .  . |
//! ```

pub(super) mod raster;
mod regions;
mod runs;
mod spans;

use std::ops::Range;

use glam::{IVec2, Vec3Swizzles};

pub(super) use regions::Regions;

use super::barriers::{Barriers, Feature};
use super::boxes::Bounds;
use super::ground::{Ground, Kind};
use super::plan::{self, Interval};
use super::window::Window;
use runs::Runs;
use spans::Entries;

/// The place of a span or a face that is not there.
pub(super) const NONE: u32 = u32::MAX;
pub(super) const DIRECTIONS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// As a share of the agent's height. The rest allows for heights that no sample or mark has seen.
const TALLEST_SPAN: f64 = 0.85;

#[derive(Clone, Debug)]
pub(super) struct Span {
    /// The heights that its ground may have.
    pub low: f32,
    pub high: f32,
    /// The face at the samples, or `NONE`, and its height there.
    pub face: u32,
    pub height: f32,
    /// The tallest step in it. A slope counts as the least step that there is, so this is 0 only on level ground.
    pub step: f32,
    pub strip: u32,
    /// Its part of the heightfield's `mark_numbers`.
    pub marks: Range<u32>,
}

impl Span {
    /// Negative for a height within it.
    #[inline]
    pub(super) fn distance_to(&self, height: f32) -> f32 {
        plan::most(self.low - height, height - self.high)
    }
}

/// A stretch's passage through one strip.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub line: u32,
    pub feature: Feature,
    pub along: Interval,
}

/// Where a strip begins in each list. It ends where the next one begins.
#[derive(Clone, Copy)]
struct Strip {
    column: u32,
    span: u32,
    uneven: u32,
}

/// The cells that a heightfield has columns for, row by row.
#[derive(Clone, Copy, Default)]
pub(super) struct Grid {
    pub first: IVec2,
    pub size: IVec2,
}

impl Grid {
    /// Covers the floors, and two more cells each way: one for a stretch just beyond its floor, and one that
    /// stays empty, so that every span has strips on all sides.
    fn round(ground: &Ground, window: &Window) -> Self {
        let (Bounds { min, max }, [low, high]) = (ground.floors.bounds(), window.surroundings());
        let [first, last] = [min, max].map(|corner| window.cell_at(corner.xz().as_dvec2().clamp(low, high)));
        Self { first: first - 2, size: (last - first + 5).max(IVec2::ONE) }
    }

    pub(super) fn column_count(&self) -> usize {
        self.size.element_product() as usize
    }

    /// The first and last cell that lie this far inside it.
    fn inner(&self, depth: i32) -> [IVec2; 2] {
        [self.first + depth, self.first + self.size - 1 - depth]
    }

    #[inline]
    fn column(&self, cell: IVec2) -> usize {
        ((cell.y - self.first.y) * self.size.x + cell.x - self.first.x) as usize
    }

    #[inline]
    fn cell(&self, column: usize) -> IVec2 {
        let (column, width) = (column as u32, self.size.x as u32);
        self.first + IVec2::new((column % width) as i32, (column / width) as i32)
    }
}

#[derive(Default)]
pub(super) struct Heightfield {
    pub grid: Grid,
    /// For each column, the number of its strip.
    strip_numbers: Vec<u32>,
    /// With one more, at which the last one ends.
    strips: Vec<Strip>,
    /// Strip by strip, and upwards within one.
    pub spans: Vec<Span>,
    /// Line by line, and in order along each stretch.
    pub marks: Vec<Mark>,
    pub mark_numbers: Vec<u32>,
    /// The spans with a slope or a step, in order.
    uneven: Vec<u32>,
    /// Spans whose heights come this near may be one piece of ground.
    pub reach: f32,
    runs: Runs,
    entries: Entries,
}

impl Heightfield {
    pub(super) fn build(&mut self, ground: &Ground, barriers: &Barriers, window: &Window) {
        let floors = ground.faces.iter().filter(|face| face.kind == Kind::Floor);
        let steepest =
            f64::from(floors.map(|face| face.gradient.length_squared()).fold(0.0, plan::most).sqrt());
        // Steps are marked, so this is only for slopes that lie between the places at which ground is measured.
        self.reach = (1.25 * window.cell.x * steepest.min(2.0) + 4.0 * window.limits.slack) as f32;
        self.grid = Grid::round(ground, window);
        let mut runs = std::mem::take(&mut self.runs);
        runs.find(ground, barriers, self.grid, window);
        self.cut_strips(&runs);
        self.add_spans(&runs, barriers, window);
        self.runs = runs;
    }

    fn cut_strips(&mut self, runs: &Runs) {
        self.strips.clear();
        self.strip_numbers.clear();
        self.strip_numbers.extend(runs.breaks.iter().zip(0..).map(|(&sum, column)| {
            if sum != 0 {
                self.strips.push(Strip { column, span: 0, uneven: 0 });
            }
            self.strips.len() as u32 - 1
        }));
        self.strips.push(Strip { column: runs.breaks.len() as u32, span: 0, uneven: 0 });
    }

    fn strip_count(&self) -> usize {
        self.strips.len() - 1
    }

    /// The strip of a cell. One outside the heightfield gives an empty strip.
    #[inline]
    pub(super) fn strip_at(&self, cell: IVec2) -> usize {
        let is_inside = (cell - self.grid.first).as_uvec2().cmplt(self.grid.size.as_uvec2()).all();
        if is_inside { self.strip_of(self.grid.column(cell)) } else { 0 }
    }

    #[inline]
    pub(super) fn strip_of(&self, column: usize) -> usize {
        self.strip_numbers[column] as usize
    }

    /// The strips that hold some columns.
    #[inline]
    pub(super) fn strips_of(&self, columns: Range<usize>) -> Range<usize> {
        self.strip_of(columns.start)..self.strip_of(columns.end - 1) + 1
    }

    #[inline]
    pub(super) fn columns(&self, strip: usize) -> Range<usize> {
        self.strips[strip].column as usize..self.strips[strip + 1].column as usize
    }

    /// The cells of a strip that has spans.
    #[inline]
    pub(super) fn cells(&self, strip: usize) -> impl Iterator<Item = IVec2> + use<> {
        let columns = self.columns(strip);
        let first = self.grid.cell(columns.start);
        (0..columns.len() as i32).map(move |along| first + IVec2::X * along)
    }

    #[inline]
    fn in_strip(&self, strip: usize) -> Range<usize> {
        self.strips[strip].span as usize..self.strips[strip + 1].span as usize
    }

    /// The strips next to one that has spans, for each of `DIRECTIONS`.
    #[inline(always)]
    fn strips_round(&self, strip: usize) -> [Range<usize>; 4] {
        let (Range { start, end }, row) = (self.columns(strip), self.grid.size.x as usize);
        let (after, before) =
            (self.strips_of(start + row..end + row), self.strips_of(start - row..end - row));
        [strip + 1..strip + 2, after, strip - 1..strip, before]
    }

    /// The span of a strip that is nearest to a height.
    #[inline]
    pub(super) fn nearest(&self, strip: usize, height: f32) -> Option<usize> {
        let all = self.in_strip(strip);
        if all.len() <= 1 {
            return all.into_iter().next();
        }
        let spans = &self.spans[all.clone()];
        let above = spans.partition_point(|span| span.high < height).clamp(1, spans.len() - 1);
        let is_lower = spans[above - 1].distance_to(height) <= spans[above].distance_to(height);
        Some(all.start + above - usize::from(is_lower))
    }

    /// The spans of a strip that may hold the same ground as one beside it.
    #[inline(always)]
    fn meeting(&self, span: &Span, strip: usize) -> impl Iterator<Item = usize> {
        let (all, low, high) = (self.in_strip(strip), span.low - self.reach, span.high + self.reach);
        let spans = &self.spans[all.clone()];
        let first = if let [only] = spans {
            usize::from(only.high < low)
        } else {
            spans.partition_point(|other| other.high < low)
        };
        spans[first..]
            .iter()
            .zip(all.start + first..)
            .map_while(move |(it, at)| (it.low <= high).then_some(at))
    }

    /// The spans beside one, in a direction, that may hold the same ground.
    #[inline]
    fn beside(&self, span: usize, direction: usize) -> impl Iterator<Item = usize> {
        let span = &self.spans[span];
        self.strips_round(span.strip as usize)[direction].clone().flat_map(|strip| self.meeting(span, strip))
    }

    /// The spans that a straight walk of some steps can reach, each with a bit for every direction taken on the way.
    fn within_walk(&self, span: usize, steps: usize, reached: &mut Vec<(usize, u8)>) {
        reached.clear();
        reached.push((span, 0));
        let (mut done, mut onward) = (0, Vec::new());
        for _ in 0..steps {
            for &(span, taken) in &reached[std::mem::replace(&mut done, reached.len())..] {
                // A straight walk never turns back.
                for direction in (0..4).filter(|direction| taken >> (direction ^ 2) & 1 == 0) {
                    self.beside(span, direction)
                        .for_each(|other| onward.push((other, taken | 1 << direction)));
                }
            }
            onward.sort_unstable();
            onward.dedup();
            reached.append(&mut onward);
        }
    }

    /// The spans with a slope or a step in the strips of some columns.
    #[inline]
    pub(super) fn uneven_in(&self, columns: Range<usize>) -> impl Iterator<Item = &Span> {
        let Range { start, end } = self.strips_of(columns);
        let near = self.strips[start].uneven as usize..self.strips[end].uneven as usize;
        self.uneven[near].iter().map(|&span| &self.spans[span as usize])
    }

    /// Whether the mesh of an agent that is not slim could lie on a span. Wherever in a cell that stands, it covers
    /// the sample, and reaches into another cell on each axis.
    #[inline]
    fn has_room(&self, span: usize) -> bool {
        let Span { face, strip, .. } = self.spans[span];
        let goes_on = |direction: usize| self.beside(span, direction).next().is_some();
        face != NONE
            && (goes_on(1) || goes_on(3))
            && (self.columns(strip as usize).len() > 1 || goes_on(0) || goes_on(2))
    }
}
