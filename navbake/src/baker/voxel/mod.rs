//! The voxels: a coarse heightfield that tells which storey a barrier belongs to, and holds the ground's heights.
//!
//! A *span* is the ground of one storey in one cell. Ground in a cell either covers the cell's sample or has an
//! edge in the cell, so samples and the barriers' stretches together miss none, however thin it is.

pub(super) mod raster;
mod regions;

use std::ops::Range;

use glam::{DVec2, IVec2, Vec3Swizzles};

pub(super) use regions::Regions;

use super::barriers::{Barriers, Feature};
use super::boxes::Bounds;
use super::ground::{Ground, Kind};
use super::plan::{self, Interval};
use super::window::Window;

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
    /// The face at the sample, or `NONE`, and its height there.
    pub face: u32,
    pub height: f32,
    /// The tallest step in it.
    pub step: f32,
    pub column: u32,
    pub marks: Range<u32>,
}

impl Span {
    #[inline]
    pub(super) fn distance_to(&self, height: f32) -> f32 {
        (self.low - height).max(height - self.high)
    }
}

/// A stretch's passage through one cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub line: u32,
    pub feature: Feature,
    pub along: Interval,
}

/// A sample on a face, or a mark, before they are gathered into spans.
#[derive(Clone, Copy)]
struct Entry {
    low: f32,
    high: f32,
    /// The face, or the place in the loose marks.
    item: u32,
    is_sample: bool,
    /// The entry that came to the same column before.
    next: u32,
}

#[derive(Default)]
pub(super) struct Heightfield {
    /// The cell of the first column. The outermost columns stay empty, so that every span has four beside it.
    first: IVec2,
    pub size: IVec2,
    /// Column by column, and upwards within one.
    pub spans: Vec<Span>,
    /// Column `c` has the spans `starts[c]..starts[c + 1]`.
    starts: Vec<u32>,
    pub marks: Vec<Mark>,
    /// Spans whose heights come this near may be one piece of ground.
    pub reach: f32,
    /// The ground has no slope and no step.
    pub is_level: bool,
    entries: Vec<Entry>,
    latest: Vec<u32>,
    loose_marks: Vec<Mark>,
}

impl Heightfield {
    pub(super) fn build(&mut self, ground: &Ground, barriers: &Barriers, window: &Window) {
        self.cover(ground, window);
        self.sample(ground, window);
        self.mark(barriers, window);
        let mut stack = Vec::new();
        for column in 0..self.latest.len() {
            self.starts.push(self.spans.len() as u32);
            if self.latest[column] != NONE {
                self.gather(column, &mut stack, window);
            }
        }
        self.starts.push(self.spans.len() as u32);
    }

    /// Starts afresh, with columns only where there are floors.
    fn cover(&mut self, ground: &Ground, window: &Window) {
        let floors = || ground.faces.iter().filter(|face| face.bears());
        let Bounds { min, max } = floors().fold(Bounds::EMPTY, |all, face| all.join(face.bounds()));
        let [low, high] = window.surroundings();
        let [first, last] = [min, max].map(|corner| window.cell_at(corner.xz().as_dvec2().clamp(low, high)));
        // Two more each way: one for a stretch just beyond its floor, and one that stays empty.
        (self.first, self.size) = (first - 2, (last - first + 5).max(IVec2::ZERO));
        let slopes =
            floors().filter(|face| face.kind == Kind::Floor).map(|face| face.gradient.length_squared());
        let steepest = f64::from(slopes.fold(0.0, f32::max).sqrt());
        // Steps are marked, so this is only for slopes that lie between the places at which ground is measured.
        self.reach = (1.25 * window.cell.x * steepest.min(2.0) + 4.0 * window.limits.slack) as f32;
        self.is_level = steepest == 0.0;
        self.latest.clear();
        self.latest.resize(self.size.element_product() as usize, NONE);
        self.entries.clear();
        self.loose_marks.clear();
        self.spans.clear();
        self.starts.clear();
        self.marks.clear();
    }

    #[inline]
    fn enter(&mut self, column: usize, low: f32, high: f32, item: usize, is_sample: bool) {
        let next = std::mem::replace(&mut self.latest[column], self.entries.len() as u32);
        self.entries.push(Entry { low, high, item: item as u32, is_sample, next });
    }

    fn sample(&mut self, ground: &Ground, window: &Window) {
        let (inner, margin) =
            ([self.first + 2, self.first + self.size - 3], window.limits.grain / window.cell.x);
        for (index, face) in ground.faces.iter().enumerate().filter(|(_, face)| face.bears()) {
            let (Bounds { min, max }, [a, b, c]) = (face.bounds(), face.plan());
            let rise = face.gradient * window.cell.as_vec2();
            let spread = (rise.abs().element_sum() / 2.0).min(max.y - min.y);
            raster::rows(
                [window.in_cells(a), window.in_cells(b), window.in_cells(c)],
                margin,
                inner,
                |z, from, to| {
                    let start = face.height(DVec2::new(from.into(), z.into()) * window.cell) as f32;
                    for x in from..=to {
                        let height = (start + rise.x * (x - from) as f32).max(min.y).min(max.y);
                        self.enter(
                            self.index(IVec2::new(x, z)),
                            height - spread,
                            height + spread,
                            index,
                            true,
                        );
                    }
                },
            );
        }
    }

    fn mark(&mut self, barriers: &Barriers, window: &Window) {
        for stretch in &barriers.stretches {
            self.is_level &= stretch.feature != Feature::Step;
            for (cell, along) in window.cells_along(&barriers.lines[stretch.line as usize], stretch.along) {
                let column = self.index(cell.clamp(self.first + 1, self.first + self.size - 2));
                let heights = along.image(stretch.height).widened(stretch.spread);
                self.enter(column, heights.start as f32, heights.end as f32, self.loose_marks.len(), false);
                self.loose_marks.push(Mark { line: stretch.line, feature: stretch.feature, along });
            }
        }
    }

    /// Makes spans of a column's entries.
    #[inline]
    fn gather(&mut self, column: usize, stack: &mut Vec<Entry>, window: &Window) {
        let top = self.entries[self.latest[column] as usize];
        if top.next == NONE {
            return self.add_span(column, &[top]);
        }
        stack.clear();
        stack
            .extend(std::iter::successors(Some(top), |entry| self.entries.get(entry.next as usize).copied()));
        stack
            .sort_unstable_by(|a, b| (b.low + b.high).total_cmp(&(a.low + a.high)).then(a.item.cmp(&b.item)));
        // A sample with another less than the agent's height above it is no ground.
        let mut above = f32::INFINITY;
        stack.retain(|entry| {
            let height = entry.low.midpoint(entry.high);
            !entry.is_sample
                || f64::from(std::mem::replace(&mut above, height) - height)
                    >= window.limits.headroom - window.limits.slack
        });
        stack.sort_by(|a, b| a.low.total_cmp(&b.low));
        let (mut first, mut high) = (0, stack[0].high);
        for at in 1..stack.len() {
            let entry = &stack[at];
            // What is not surely one piece of ground is not let grow so tall that it could hold two storeys.
            let is_too_tall =
                f64::from(entry.high - stack[first].low) > TALLEST_SPAN * window.limits.headroom;
            if entry.low > high + if is_too_tall { 0.0 } else { self.reach } {
                self.add_span(column, &stack[std::mem::replace(&mut first, at)..at]);
            }
            high = high.max(entry.high);
        }
        self.add_span(column, &stack[first..]);
    }

    #[inline(always)]
    fn add_span(&mut self, column: usize, entries: &[Entry]) {
        let (low, start) = (entries[0].low, self.marks.len() as u32);
        let mut span = Span {
            low,
            high: low,
            face: NONE,
            height: low,
            step: 0.0,
            column: column as u32,
            marks: start..start,
        };
        for entry in entries {
            span.high = span.high.max(entry.high);
            if entry.is_sample {
                (span.face, span.height) = (entry.item, entry.low.midpoint(entry.high));
            } else if self.loose_marks[entry.item as usize].feature == Feature::Step {
                span.step = span.step.max(entry.high - entry.low);
            } else {
                self.marks.push(self.loose_marks[entry.item as usize]);
            }
        }
        span.marks.end = self.marks.len() as u32;
        self.spans.push(span);
    }

    #[inline]
    fn index(&self, cell: IVec2) -> usize {
        ((cell.y - self.first.y) * self.size.x + cell.x - self.first.x) as usize
    }

    pub(super) fn column_count(&self) -> usize {
        self.latest.len()
    }

    /// The column of a cell. One outside the heightfield gives an empty column.
    #[inline]
    pub(super) fn column(&self, cell: IVec2) -> usize {
        let is_inside = (cell - self.first).as_uvec2().cmplt(self.size.as_uvec2()).all();
        if is_inside { self.index(cell) } else { 0 }
    }

    #[inline]
    pub(super) fn cell(&self, column: usize) -> IVec2 {
        self.first + IVec2::new(column as i32 % self.size.x, column as i32 / self.size.x)
    }

    #[inline]
    fn in_column(&self, column: usize) -> Range<usize> {
        self.starts[column] as usize..self.starts[column + 1] as usize
    }

    /// The span of a column that is nearest to a height.
    #[inline]
    pub(super) fn nearest(&self, column: usize, height: f32) -> Option<usize> {
        let all = self.in_column(column);
        if all.len() <= 1 {
            return all.into_iter().next();
        }
        let spans = &self.spans[all.clone()];
        let above = spans.partition_point(|span| span.high < height).clamp(1, spans.len() - 1);
        Some(
            all.start + above
                - usize::from(spans[above - 1].distance_to(height) <= spans[above].distance_to(height)),
        )
    }

    /// Visits the spans in the next column that may hold the same ground as this one.
    #[inline]
    fn visit_beside(&self, span: &Span, direction: IVec2, mut visit: impl FnMut(usize)) {
        let mut all = self.in_column((span.column as i32 + direction.y * self.size.x + direction.x) as usize);
        let (low, high) = (span.low - self.reach, span.high + self.reach);
        if all.len() > 4 {
            all.start += self.spans[all.clone()].partition_point(|other| other.high < low);
        }
        for other in all.take_while(|&other| self.spans[other].low <= high) {
            if self.spans[other].high >= low {
                visit(other);
            }
        }
    }

    /// The most steps from cell to cell that a straight walk of the agent's radius takes.
    fn radius_in_steps(window: &Window) -> usize {
        plan::floor(std::f64::consts::SQRT_2 * window.limits.radius / window.cell.min_element()) as usize + 2
    }
}
