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

use super::{Heightfield, NONE, TALLEST_SPAN};
use crate::baker::plan::Interval;
use crate::baker::window::Window;

/// What the current chart has in one strip. It is out of date unless `chart` is the current one.
#[derive(Clone, Copy, Default)]
struct Charted {
    chart: u32,
    low: f32,
    high: f32,
    /// Between these heights the strip has no span but the one that was charted first.
    clear: [f32; 2],
    is_in_region: bool,
    is_in_tile: bool,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// The last chart that held the span, and the last in whose collar it lay.
    chart: u32,
    collar: u32,
    /// The chart of its region, or 0.
    region: u32,
}

/// A step from a span of the chart to one beside it.
#[derive(Clone, Copy)]
struct Move {
    from: u32,
    to: u32,
}

#[derive(Default)]
pub(in crate::baker) struct Regions {
    states: Vec<State>,
    strips: Vec<Charted>,
    /// The most that a chart's ground may differ in height within one strip.
    tallest: f32,
    radius_in_steps: usize,
    is_agent_slim: bool,
    /// The number of the current chart, from 1.
    current: u32,
    /// No span before this one needs a region.
    seed: usize,
    /// The spans of the current chart.
    pub chart: Vec<u32>,
    /// Those of them that are not in the region.
    pub fringe: Vec<u32>,
    /// Spans that a crept chart could not take, though the seed's ground may run on into them. Their barriers count,
    /// and the region keeps out of their strips.
    pub contested: Vec<u32>,
    /// Spans of the chart beside one that it could not take.
    stops: Vec<u32>,
    /// Moves that wait for the flood's band of heights to widen, and those that lead into earlier regions.
    waiting: Vec<Move>,
    beyond: Vec<Move>,
    /// Room for the strips round any one.
    pending: Vec<u32>,
}

impl Regions {
    pub(in crate::baker) fn start(&mut self, field: &Heightfield, window: &Window) {
        self.states.clear();
        self.states.resize(field.spans.len(), State::default());
        self.strips.clear();
        self.strips.resize(field.strip_count(), Charted::default());
        let [first, last] = field.grid.inner(0);
        let (first, last) = (first.max(IVec2::ZERO), last.min(IVec2::splat(window.last)));
        for z in (first.y..last.y + 1).filter(|_| first.x <= last.x) {
            let [from, to] = [first.x, last.x].map(|x| field.strip_at(IVec2::new(x, z)));
            self.strips[from..=to].iter_mut().for_each(|strip| strip.is_in_tile = true);
        }
        self.pending.resize(2 * field.grid.size.x as usize + 3, 0);
        (self.current, self.seed) = (0, 0);
        self.tallest = (TALLEST_SPAN * window.limits.headroom) as f32;
        (self.radius_in_steps, self.is_agent_slim) = (window.radius_in_steps(), window.is_agent_slim());
    }

    /// Moves on to the next region, and tells whether there was one.
    pub(in crate::baker) fn advance(&mut self, field: &Heightfield) -> bool {
        let is_wanted = |&span: &usize| {
            self.states[span].region == 0
                && self.strips[field.spans[span].strip as usize].is_in_tile
                && (self.is_agent_slim || field.has_room(span))
        };
        let Some(seed) = (self.seed..field.spans.len()).find(is_wanted) else { return false };
        self.seed = seed;
        self.flood(field);
        let flooded = self.chart.len();
        self.add_fringe(field);
        self.leave_collar(field);
        // A later flood may do for the seed, if this one has taken what stood in its way.
        if !self.claim(flooded, field) {
            let taken = self.creep(field);
            self.claim(taken, field);
        }
        true
    }

    fn begin_chart(&mut self, field: &Heightfield) {
        self.current += 1;
        self.chart.clear();
        self.contested.clear();
        self.admit(self.seed, true, field);
    }

    /// Charts the spans that have no region.
    ///
    /// Among storeys it keeps to a band of heights until that is full. So a floor is taken whole before any
    /// stairs lead over it, and the flood stops across the stairs, where the cut is short.
    fn flood(&mut self, field: &Heightfield) {
        self.begin_chart(field);
        let (level, mut band, mut done) = (field.spans[self.seed].height, self.tallest / 4.0, 0);
        loop {
            while let Some(&from) = self.chart.get(done) {
                self.visit_uncharted(from, field, |this, step| {
                    let span = &field.spans[step.to as usize];
                    if this.states[step.to as usize].region != 0 {
                        this.beyond.push(step);
                    } else if span.distance_to(level) > band && field.in_strip(span.strip as usize).len() > 1
                    {
                        this.waiting.push(step);
                    } else {
                        this.try_to_admit(step, true, field);
                    }
                });
                done += 1;
            }
            let distance = |step: &Move| field.spans[step.to as usize].distance_to(level);
            let Some(nearest) = self.waiting.iter().map(distance).reduce(f32::min) else { return };
            band = nearest + self.tallest / 4.0;
            let mut waiting = std::mem::take(&mut self.waiting);
            for step in waiting.extract_if(.., |step| distance(step) <= band) {
                if !self.is_charted(step.to as usize) {
                    self.try_to_admit(step, true, field);
                }
            }
            self.waiting = waiting;
        }
    }

    /// Charts the spans of earlier regions whose barriers may matter to this one.
    fn add_fringe(&mut self, field: &Heightfield) {
        let mut done = self.chart.len();
        while let Some(step) = self.beyond.pop() {
            if !self.is_charted(step.to as usize) {
                self.try_to_admit(step, false, field);
            }
        }
        for _ in 1..self.radius_in_steps {
            for at in std::mem::replace(&mut done, self.chart.len())..self.chart.len() {
                self.visit_uncharted(self.chart[at], field, |this, step| {
                    this.try_to_admit(step, false, field)
                });
            }
        }
    }

    #[inline(always)]
    fn visit_uncharted(&mut self, from: u32, field: &Heightfield, mut visit: impl FnMut(&mut Self, Move)) {
        let span = &field.spans[from as usize];
        let (low, high) = (span.low - field.reach, span.high + field.reach);
        // Most neighbours are charted already. The rest are listed first, with no branch.
        let (strips, current, pending) = (&self.strips[..], self.current, &mut self.pending[..]);
        let mut count = 0;
        let mut list = |strip: usize| {
            let Charted { chart, clear, .. } = strips[strip];
            pending[count] = strip as u32;
            count += usize::from((chart != current) | (low <= clear[0]) | (clear[1] <= high));
        };
        let [ahead, after, behind, before] = field.strips_round(span.strip as usize);
        [ahead.start, behind.start, after.start, before.start].into_iter().for_each(&mut list);
        if after.len() + before.len() > 2 {
            after.skip(1).for_each(&mut list);
            before.skip(1).for_each(&mut list);
        }
        for at in 0..count {
            for to in field.meeting(span, self.pending[at] as usize) {
                if !self.is_charted(to) {
                    visit(self, Move { from, to: to as u32 });
                }
            }
        }
    }

    #[inline(always)]
    fn try_to_admit(&mut self, step: Move, is_in_region: bool, field: &Heightfield) {
        if self.fits(step.to as usize, is_in_region, field) {
            self.admit(step.to as usize, is_in_region, field);
        } else {
            self.stops.push(step.from);
        }
    }

    #[inline(always)]
    fn fits(&self, span: usize, is_in_region: bool, field: &Heightfield) -> bool {
        let strip = &self.strips[field.spans[span].strip as usize];
        // A slim agent's mesh could lie on both, and then two regions would each cover all of the strip.
        let is_shared = || self.is_agent_slim && strip.is_in_region != is_in_region;
        strip.chart != self.current || (self.is_level_with_chart(span, field) && !is_shared())
    }

    /// Two spans can share a strip if they are too near in height for one to pass over the other.
    #[inline(always)]
    fn is_level_with_chart(&self, span: usize, field: &Heightfield) -> bool {
        let own = &field.spans[span];
        let strip = &self.strips[own.strip as usize];
        strip.chart != self.current || strip.high.max(own.high) - strip.low.min(own.low) < self.tallest
    }

    #[inline(always)]
    fn admit(&mut self, span: usize, is_in_region: bool, field: &Heightfield) {
        let own = &field.spans[span];
        let (strip, all) = (&mut self.strips[own.strip as usize], field.in_strip(own.strip as usize));
        if strip.chart == self.current {
            (strip.low, strip.high) = (strip.low.min(own.low), strip.high.max(own.high));
            strip.is_in_region &= is_in_region || own.face == NONE;
        } else {
            let below = if span > all.start { field.spans[span - 1].high } else { f32::NEG_INFINITY };
            let above = if span + 1 < all.end { field.spans[span + 1].low } else { f32::INFINITY };
            let (chart, low, high) = (self.current, own.low, own.high);
            *strip = Charted { chart, low, high, clear: [below, above], is_in_region, ..*strip };
        }
        self.states[span].chart = self.current;
        self.chart.push(span as u32);
    }

    fn leave_collar(&mut self, field: &Heightfield) {
        let (collar, current) = (&mut self.stops, self.current);
        let mut joins = |span: usize| {
            let state = &mut self.states[span];
            state.chart == current && std::mem::replace(&mut state.collar, current) != current
        };
        collar.retain(|&span| joins(span as usize));
        let mut done = 0;
        for _ in 1..self.radius_in_steps {
            for at in std::mem::replace(&mut done, collar.len())..collar.len() {
                let span = &field.spans[collar[at] as usize];
                for strip in field.strips_round(span.strip as usize).into_iter().flatten() {
                    collar.extend(field.meeting(span, strip).filter(|&it| joins(it)).map(|it| it as u32));
                }
            }
        }
        for span in collar.drain(..) {
            self.strips[field.spans[span as usize].strip as usize].is_in_region = false;
        }
    }

    /// Makes a region of those among the chart's first spans that are clear of the collar. Tells whether any of
    /// it lies in the tile.
    fn claim(&mut self, count: usize, field: &Heightfield) -> bool {
        self.fringe.clear();
        self.fringe.extend(&self.chart[count..]);
        let mut is_in_tile = false;
        for &span in &self.chart[..count] {
            let strip = &self.strips[field.spans[span as usize].strip as usize];
            if strip.is_in_region {
                self.states[span as usize].region = self.current;
                is_in_tile |= strip.is_in_tile;
            } else {
                self.fringe.push(span);
            }
        }
        is_in_tile
    }

    /// Grows a region span by span, for a place such as the middle of a tight spiral, where any flood meets itself
    /// at once. A span joins if all that a straight walk from it can reach fits the chart. Gives their number.
    fn creep(&mut self, field: &Heightfield) -> usize {
        self.begin_chart(field);
        let (mut near, mut taken, mut done) = (Vec::new(), 0, 0);
        while let Some(span) = self.chart.get(done).map(|&span| span as usize) {
            done += 1;
            let (own, is_seed) = (&field.spans[span], span == self.seed);
            let Charted { low, high, is_in_tile, .. } = self.strips[own.strip as usize];
            let is_alone = (low, high) == (own.low, own.high) || !self.is_agent_slim && own.face != NONE;
            let is_contested =
                self.contested.iter().any(|&other| field.spans[other as usize].strip == own.strip);
            let is_free = self.states[span].region == 0 && !is_contested;
            if !(is_seed || (is_in_tile && is_alone && is_free)) {
                continue;
            }
            field.within_walk(span, self.radius_in_steps, &mut near);
            near.retain(|&(other, _)| !self.is_charted(other));
            if is_seed || near.iter().all(|&(other, _)| self.fits(other, false, field)) {
                // Even these may lie over each other. The one nearer in height is then the same storey.
                let apart =
                    |&(other, _): &(usize, u8)| field.spans[other].distance_to(own.low.midpoint(own.high));
                near.sort_by(|a, b| apart(a).total_cmp(&apart(b)));
                for &(other, _) in &near {
                    if !self.is_level_with_chart(other, field) {
                        // A wider agent's walk reaches so far that it may really be another storey.
                        self.contested.extend(self.is_agent_slim.then_some(other as u32));
                    } else if !self.is_charted(other) {
                        self.admit(other, false, field);
                    }
                }
                self.strips[own.strip as usize].is_in_region = true;
                self.chart.swap(taken, done - 1);
                taken += 1;
            }
        }
        taken
    }

    /// The first and last cell of a rectangle that holds the chart. It may hold more.
    pub(in crate::baker) fn extent(&self, field: &Heightfield) -> [IVec2; 2] {
        let [first, last] = field.grid.inner(1);
        let row = |span: Option<&u32>| {
            let strip = span.map_or(0, |&span| field.spans[span as usize].strip);
            field.grid.cell(field.columns(strip as usize).start).y
        };
        [first.with_y(row(self.chart.iter().min())), last.with_y(row(self.chart.iter().max()))]
    }

    /// Whether the region has a cell of the tile.
    #[inline]
    pub(in crate::baker) fn has(&self, cell: IVec2, field: &Heightfield) -> bool {
        let strip = &self.strips[field.strip_at(cell)];
        (strip.chart == self.current) & strip.is_in_region & strip.is_in_tile
    }

    /// The heights that the chart's ground can have in a strip, if it has any there.
    #[inline]
    pub(in crate::baker) fn heights(&self, strip: usize, field: &Heightfield) -> Option<Interval> {
        let Charted { chart, low, high, .. } = self.strips[strip];
        (chart == self.current).then(|| Interval::new(low.into(), high.into()).widened(field.reach.into()))
    }

    #[inline]
    pub(in crate::baker) fn is_charted(&self, span: usize) -> bool {
        self.states[span].chart == self.current
    }

    pub(in crate::baker) fn is_claimed(&self, span: usize) -> bool {
        self.states[span].region == self.current
    }
}
