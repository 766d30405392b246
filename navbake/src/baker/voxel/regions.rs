//! Splits the spans into regions, each of which can be worked on as a flat drawing.
//!
//! A flood stops where it would pass over or under itself. What it has covered is a *chart*. The region is the
//! chart less a collar along those stops, as wide as the agent's radius, so every barrier that matters to the
//! region is in the chart, and none of another storey is. The collar is left for a later region.
//!
//! ```text
//!                        ____________
//!                      /
//!                 c c x            r: region   c: collar   x: where the flood stopped
//!               r
//!     r r r r r . . . x c c r r r
//! ```

use glam::IVec2;

use super::{DIRECTIONS, Heightfield, TALLEST_SPAN};
use crate::baker::plan::Interval;
use crate::baker::window::Window;

/// What the current chart has in one column. It is out of date unless `chart` is the current one.
#[derive(Clone, Copy)]
struct Column {
    chart: u32,
    low: f32,
    high: f32,
    is_in_region: bool,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// The last chart that held the span, and the last in whose collar it lay.
    chart: u32,
    collar: u32,
    /// The chart of its region, or 0.
    region: u32,
}

#[derive(Default)]
pub(in crate::baker) struct Regions {
    states: Vec<State>,
    columns: Vec<Column>,
    /// The number of the current chart, from 1.
    current: u32,
    /// No span before this one needs a region.
    seed: usize,
    /// The spans of the current chart.
    pub chart: Vec<u32>,
    /// The cells of the current region that belong to the tile.
    pub cells: Vec<IVec2>,
    /// Spans of the chart beside one that it could not take.
    stops: Vec<u32>,
}

impl Regions {
    pub(in crate::baker) fn start(&mut self, field: &Heightfield) {
        self.states.clear();
        self.states.resize(field.spans.len(), State::default());
        self.columns.clear();
        self.columns
            .resize(field.column_count(), Column { chart: 0, low: 0.0, high: 0.0, is_in_region: false });
        (self.current, self.seed) = (0, 0);
    }

    /// Moves on to the next region, and tells whether there was one.
    pub(in crate::baker) fn advance(&mut self, field: &Heightfield, window: &Window) -> bool {
        let is_wanted = |&span: &usize| {
            self.states[span].region == 0 && window.owns(field.cell(field.spans[span].column as usize))
        };
        let Some(seed) = (self.seed..field.spans.len()).find(is_wanted) else { return false };
        self.seed = seed;
        let flooded = self.flood(field, window);
        self.leave_collar(field, window);
        self.claim(flooded, field, window);
        // A later flood may do for the seed, if this one has taken what stood in its way.
        if self.cells.is_empty() {
            self.take_alone(field, window);
            self.claim(1, field, window);
        }
        true
    }

    fn begin_chart(&mut self, field: &Heightfield) {
        self.current += 1;
        self.chart.clear();
        self.stops.clear();
        self.admit(self.seed, true, field);
    }

    /// Charts the spans that have no region, and then a rim of others round them. Gives the number of the first kind.
    fn flood(&mut self, field: &Heightfield, window: &Window) -> usize {
        self.begin_chart(field);
        let headroom = (TALLEST_SPAN * window.limits.headroom) as f32;
        let (mut ring, mut done) = (Vec::new(), 0);
        while let Some(&span) = self.chart.get(done) {
            let mut meets_region = false;
            self.visit_uncharted(span, field, |this, other| match this.states[other].region {
                0 => this.try_to_admit(other, span, true, field, headroom),
                _ => meets_region = true,
            });
            ring.extend(meets_region.then_some(span));
            done += 1;
        }
        for _ in 0..Heightfield::radius_in_steps(window) {
            let before = self.chart.len();
            for span in ring {
                self.visit_uncharted(span, field, |this, other| {
                    this.try_to_admit(other, span, false, field, headroom)
                });
            }
            ring = self.chart[before..].to_vec();
        }
        done
    }

    #[inline]
    fn visit_uncharted(&mut self, span: u32, field: &Heightfield, mut visit: impl FnMut(&mut Self, usize)) {
        for direction in DIRECTIONS {
            field.visit_beside(&field.spans[span as usize], direction, |other| {
                if self.states[other].chart != self.current {
                    visit(self, other);
                }
            });
        }
    }

    /// Two spans can share a column if they are too near in height for one to pass over the other.
    #[inline]
    fn try_to_admit(
        &mut self,
        span: usize,
        from: u32,
        is_in_region: bool,
        field: &Heightfield,
        headroom: f32,
    ) {
        let own = &field.spans[span];
        let column = &self.columns[own.column as usize];
        let fits = column.is_in_region == is_in_region
            && column.high.max(own.high) - column.low.min(own.low) < headroom;
        if column.chart != self.current || fits {
            self.admit(span, is_in_region, field);
        } else {
            self.stops.push(from);
        }
    }

    #[inline]
    fn admit(&mut self, span: usize, is_in_region: bool, field: &Heightfield) {
        let own = &field.spans[span];
        let column = &mut self.columns[own.column as usize];
        if column.chart == self.current {
            (column.low, column.high) = (column.low.min(own.low), column.high.max(own.high));
        } else {
            *column = Column { chart: self.current, low: own.low, high: own.high, is_in_region };
        }
        self.states[span].chart = self.current;
        self.chart.push(span as u32);
    }

    fn leave_collar(&mut self, field: &Heightfield, window: &Window) {
        let mut ring = std::mem::take(&mut self.stops);
        for _ in 0..Heightfield::radius_in_steps(window) {
            for span in std::mem::take(&mut ring) {
                let state = &mut self.states[span as usize];
                if state.chart != self.current
                    || std::mem::replace(&mut state.collar, self.current) == self.current
                {
                    continue;
                }
                let span = &field.spans[span as usize];
                self.columns[span.column as usize].is_in_region = false;
                for direction in DIRECTIONS {
                    field.visit_beside(span, direction, |other| ring.push(other as u32));
                }
            }
        }
    }

    /// Makes a region of those among the chart's first spans that are clear of the collar.
    fn claim(&mut self, count: usize, field: &Heightfield, window: &Window) {
        self.cells.clear();
        for &span in &self.chart[..count] {
            let column = field.spans[span as usize].column as usize;
            if self.columns[column].is_in_region {
                self.states[span as usize].region = self.current;
                self.cells.extend(Some(field.cell(column)).filter(|&cell| window.owns(cell)));
            }
        }
    }

    /// Charts what a straight walk from the seed alone can reach, for a place such as the middle of a tight
    /// spiral, where any flood meets itself at once.
    fn take_alone(&mut self, field: &Heightfield, window: &Window) {
        self.begin_chart(field);
        let centre = field.cell(field.spans[self.seed].column as usize);
        let mut done = 0;
        while let Some(span) = self.chart.get(done).map(|&span| &field.spans[span as usize]) {
            let offset = field.cell(span.column as usize) - centre;
            let is_near = (offset.abs().element_sum() as usize) < Heightfield::radius_in_steps(window);
            for direction in DIRECTIONS.into_iter().filter(|direction| is_near && direction.dot(offset) >= 0)
            {
                field.visit_beside(span, direction, |other| {
                    if self.states[other].chart != self.current {
                        self.admit(other, false, field);
                    }
                });
            }
            done += 1;
        }
    }

    /// Whether the region has a cell of the tile.
    #[inline]
    pub(in crate::baker) fn has(&self, cell: IVec2, field: &Heightfield, window: &Window) -> bool {
        let column = &self.columns[field.column(cell)];
        (column.chart == self.current) & column.is_in_region & window.owns(cell)
    }

    /// The heights that the chart's ground can have in a column, if it has any there.
    #[inline]
    pub(in crate::baker) fn heights(&self, column: usize, field: &Heightfield) -> Option<Interval> {
        let Column { chart, low, high, .. } = self.columns[column];
        (chart == self.current).then(|| Interval::new(low.into(), high.into()).widened(field.reach.into()))
    }

    pub(in crate::baker) fn is_charted(&self, span: usize) -> bool {
        self.states[span].chart == self.current
    }

    pub(in crate::baker) fn is_claimed(&self, span: usize) -> bool {
        self.states[span].region == self.current
    }
}
