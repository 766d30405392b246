//! Gathers all the ground that was found in each strip into spans, one for each storey.

use std::cmp::Ordering;

use super::runs::{FloorRun, Runs, StretchRun};
use super::{Heightfield, Mark, NONE, Span, TALLEST_SPAN};
use crate::baker::barriers::{Barriers, Feature, Stretch};
use crate::baker::plan::{self, Interval};
use crate::baker::window::Window;

/// Some ground in a strip.
#[derive(Clone, Copy)]
struct Entry {
    low: f32,
    high: f32,
    origin: Origin,
    /// The entry that came to the same strip before.
    next: u32,
}

/// How an entry's ground was found.
#[derive(Clone, Copy)]
enum Origin {
    /// At the samples, on this face.
    Sample(u32),
    Mark(u32),
    Step,
    /// A sample with another less than the agent's height above it, which is no ground after all.
    Hidden,
}

impl Entry {
    #[inline]
    fn middle(&self) -> f32 {
        0.5 * (self.low + self.high)
    }
}

/// A linked list of entries for each strip.
#[derive(Default)]
pub(super) struct Entries {
    all: Vec<Entry>,
    latest: Vec<u32>,
}

impl Entries {
    #[inline]
    fn add(&mut self, strip: usize, low: f32, high: f32, origin: Origin) {
        let next = std::mem::replace(&mut self.latest[strip], self.all.len() as u32);
        self.all.push(Entry { low, high, origin, next });
    }

    /// A strip's entries, from the top down.
    #[inline]
    fn stack_up(&self, top: Entry, stack: &mut Vec<Entry>) {
        stack.clear();
        stack.extend(std::iter::successors(Some(top), |entry| self.all.get(entry.next as usize).copied()));
        stack.sort_by(|a, b| b.middle().partial_cmp(&a.middle()).unwrap_or(Ordering::Equal));
    }
}

impl Heightfield {
    pub(super) fn add_spans(&mut self, runs: &Runs, barriers: &Barriers, window: &Window) {
        let mut entries = std::mem::take(&mut self.entries);
        entries.all.clear();
        entries.all.reserve(self.strips.len() + runs.floors.len() + runs.stretches.len());
        entries.latest.clear();
        entries.latest.resize(self.strips.len(), NONE);
        self.spans.clear();
        self.uneven.clear();
        self.marks.clear();
        self.mark_numbers.clear();
        runs.floors.iter().for_each(|run| self.enter_floor(run, &mut entries));
        runs.stretches.iter().for_each(|run| self.enter_stretch(run, barriers, window, &mut entries));
        let mut stack = Vec::new();
        self.spans.reserve(entries.all.len());
        for (strip, &latest) in entries.latest.iter().enumerate() {
            let first = self.spans.len();
            (self.strips[strip].span, self.strips[strip].uneven) = (first as u32, self.uneven.len() as u32);
            match entries.all.get(latest as usize) {
                None => continue,
                Some(&only) if only.next == NONE => self.add_span(strip, only),
                Some(&top) => {
                    entries.stack_up(top, &mut stack);
                    self.gather(strip, &mut stack, window);
                }
            }
            for (number, span) in (first as u32..).zip(&self.spans[first..]) {
                if span.step > 0.0 {
                    self.uneven.push(number);
                }
            }
        }
        self.entries = entries;
    }

    #[inline]
    fn enter_floor(
        &self,
        &FloorRun { columns, face, mut height, rise, spread }: &FloorRun,
        entries: &mut Entries,
    ) {
        let mut strips = self.strips_of(columns[0] as usize..columns[1] as usize);
        // A strip that several faces share is left to the one that it begins with.
        strips.start += usize::from(self.strips[strips.start].column != columns[0]);
        for strip in strips {
            entries.add(strip, height - spread, height + spread, Origin::Sample(face));
            height += rise;
        }
    }

    #[inline]
    fn enter_stretch(
        &mut self,
        run: &StretchRun,
        barriers: &Barriers,
        window: &Window,
        entries: &mut Entries,
    ) {
        let Stretch { line, feature, height, spread, .. } = barriers.stretches[run.stretch as usize];
        let (strips, mut start) =
            (self.strips_of(run.columns[0] as usize..run.columns[1] as usize), run.along.start);
        for strip in strips.clone() {
            let mut along = Interval::new(start, run.along.end);
            if strip + 1 < strips.end {
                let (line, passed) =
                    (&barriers.lines[line as usize], self.strips[strip + 1].column - run.columns[0]);
                let border = (f64::from(run.x) + f64::from(passed) - 0.5) * window.cell.x;
                along.end = plan::held((border - line.origin.x) / line.direction.x, start, along.end);
            }
            let (heights, mut origin) = (along.image(height).widened(spread), Origin::Step);
            if feature != Feature::Step {
                origin = Origin::Mark(self.marks.len() as u32);
                self.marks.push(Mark { line, feature, along });
            }
            entries.add(strip, heights.start as f32, heights.end as f32, origin);
            start = along.end;
        }
    }

    /// Makes spans of a strip's entries, which come from the top down.
    fn gather(&mut self, strip: usize, stack: &mut [Entry], window: &Window) {
        let (mut above, headroom) = (f32::INFINITY, (window.limits.headroom - window.limits.slack) as f32);
        for entry in stack.iter_mut().filter(|entry| matches!(entry.origin, Origin::Sample(_))) {
            if std::mem::replace(&mut above, entry.middle()) - entry.middle() < headroom {
                entry.origin = Origin::Hidden;
            }
        }
        let (first, tallest) = (self.spans.len(), (TALLEST_SPAN * window.limits.headroom) as f32);
        for &entry in stack.iter().rev().filter(|entry| !matches!(entry.origin, Origin::Hidden)) {
            self.add_span(strip, entry);
            while let [.., lower, upper] = &mut self.spans[first..] {
                // What is not surely one piece of ground is not let grow so tall that it could hold two storeys.
                if upper.low > lower.high + if upper.high - lower.low > tallest { 0.0 } else { self.reach } {
                    break;
                }
                lower.absorb(upper);
                self.spans.pop();
            }
        }
    }

    #[inline(always)]
    fn add_span(&mut self, strip: usize, entry @ Entry { low, high, origin, .. }: Entry) {
        let (slope, start) =
            (if low < high { f32::MIN_POSITIVE } else { 0.0 }, self.mark_numbers.len() as u32);
        let (face, step) = match origin {
            Origin::Sample(face) => (face, slope),
            Origin::Mark(mark) => {
                self.mark_numbers.push(mark);
                (NONE, slope)
            }
            Origin::Step | Origin::Hidden => (NONE, high - low),
        };
        let marks = start..self.mark_numbers.len() as u32;
        self.spans.push(Span { low, high, face, height: entry.middle(), step, strip: strip as u32, marks });
    }
}

impl Span {
    /// Takes in the span that was added after it.
    #[inline]
    fn absorb(&mut self, upper: &Self) {
        (self.low, self.high) = (plan::least(self.low, upper.low), plan::most(self.high, upper.high));
        (self.step, self.marks.end) = (plan::most(self.step, upper.step), upper.marks.end);
        if upper.face != NONE {
            (self.face, self.height) = (upper.face, upper.height);
        }
    }
}
