//! The piece of an agent's way that it needs to itself: a narrow passage or a link, and the way out of it.
//!
//! ```text
//!           ████████████████
//!   A · · · ━━━━━━━━━━━━━━━━────────      ━━ narrow    ── open
//!           ████████████████     B        B waits off A's transit until A has come through.
//! ```

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Clearance;
use crate::plan::{self, Bounds};

/// Two legs run against each other if the cosine between them is less than this.
const OPPOSED: f32 = -0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Width {
    /// Two can pass.
    Open,
    /// Two can pass, but have failed to, or have nowhere to wait beyond.
    Cramped,
    Narrow,
    Link(u32),
}

/// A straight piece of a transit, in the Y-up frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
    pub(crate) width: Width,
    /// The agent's mileage at either end.
    pub(crate) miles: [f32; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Transit {
    pub(crate) legs: Vec<Leg>,
    /// Where the agent means to stop, if that is near or on the transit.
    pub(crate) stop: Option<Vec3>,
}

impl Leg {
    pub(crate) fn is_tight(&self) -> bool {
        self.width != Width::Open
    }

    fn direction(&self) -> Vec2 {
        (self.to - self.from).xz().normalize_or_zero()
    }

    /// How far a point is from the ground that the leg takes, as seen from above. Infinite on another floor.
    fn distance(&self, point: Vec3, height: f32) -> f32 {
        let to = |near: Vec3| {
            if (near.y - point.y).abs() < height { near.xz().distance(point.xz()) } else { f32::INFINITY }
        };
        match self.width {
            Width::Link(_) => to(self.from).min(to(self.to)),
            _ => to(self.from.lerp(self.to, plan::nearest_share(self.from.xz(), self.to.xz(), point.xz()))),
        }
    }

    fn gap(&self, other: &Self, height: f32) -> f32 {
        let ends = [(self, other.from), (self, other.to), (other, self.from), (other, self.to)];
        ends.into_iter().map(|(leg, end)| leg.distance(end, height)).fold(f32::INFINITY, f32::min)
    }
}

impl Transit {
    /// Adds a leg, as part of the last if it is `in_line` and as wide.
    pub(crate) fn push(&mut self, leg: Leg, in_line: bool) {
        // A long leg would not follow the ground over a crest.
        let joins = |last: &&mut Leg| {
            let rise = |leg: &Leg| (leg.to.y - leg.from.y) / (leg.miles[1] - leg.miles[0]);
            in_line && last.width == leg.width && (rise(last) - rise(&leg)).abs() < 0.1
        };
        match self.legs.last_mut().filter(joins) {
            Some(last) => (last.to, last.miles[1]) = (leg.to, leg.miles[1]),
            None => self.legs.push(leg),
        }
    }

    /// Makes the open ground so far part of the passage, which is about to go on.
    pub(crate) fn close_up(&mut self) {
        self.legs
            .iter_mut()
            .rev()
            .take_while(|leg| !leg.is_tight())
            .for_each(|leg| leg.width = Width::Cramped);
    }

    /// Drops what lies behind a mileage.
    pub(crate) fn trim(&mut self, mileage: f32) {
        self.legs.drain(..self.legs.iter().take_while(|leg| leg.miles[1] <= mileage).count());
        if let Some(leg) =
            self.legs.first_mut().filter(|leg| leg.miles[0] < mileage && !matches!(leg.width, Width::Link(_)))
        {
            leg.from = leg.from.lerp(leg.to, (mileage - leg.miles[0]) / (leg.miles[1] - leg.miles[0]));
            leg.miles[0] = mileage;
        }
    }

    pub(crate) fn tight_legs(&self) -> impl DoubleEndedIterator<Item = &Leg> {
        self.legs.iter().filter(|leg| leg.is_tight())
    }

    pub(crate) fn last_narrow_mile(&self) -> Option<f32> {
        self.tight_legs().next_back().map(|leg| leg.miles[1])
    }

    /// The stop, if the agent will plug a narrow passage by standing there.
    pub(crate) fn plug(&self) -> Option<Vec3> {
        self.stop.filter(|_| self.legs.last().is_some_and(|leg| leg.width == Width::Narrow))
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::of(self.legs.iter().flat_map(|leg| [leg.from, leg.to]).chain(self.stop))
    }

    /// Whether someone at this point would be in the way, anywhere on the transit.
    pub(crate) fn passes(&self, point: Vec3, clearance: Clearance) -> bool {
        self.legs.iter().any(|leg| leg.distance(point, clearance.height) < clearance.across)
    }

    /// Whether someone at this point would be in the way, where there is no going round.
    pub(crate) fn is_barred_by(&self, point: Vec3, clearance: Clearance) -> bool {
        self.tight_legs().any(|leg| leg.distance(point, clearance.height) < clearance.across)
    }

    /// Whether the two would meet head on where they cannot pass.
    pub(crate) fn opposes(&self, other: &Self, clearance: Clearance) -> bool {
        let is_link = |leg: &Leg| matches!(leg.width, Width::Link(_));
        let meets = |ours: &Leg, theirs: &Leg| {
            if is_link(ours) || is_link(theirs) {
                let is_at = |one: Vec3, other: Vec3| one.distance(other) < clearance.across;
                let is_reverse = (ours.to - ours.from).dot(theirs.to - theirs.from) < 0.0;
                return is_link(ours)
                    && is_link(theirs)
                    && is_reverse
                    && is_at(ours.from, theirs.to)
                    && is_at(ours.to, theirs.from);
            }
            if (ours.to - ours.from).xz().dot((theirs.to - theirs.from).xz()) >= 0.0
                || ours.direction().dot(theirs.direction()) > OPPOSED
            {
                return false;
            }
            // Round a hairpin bend, two that go the same way also have legs that are near and opposed.
            let gap = ours.gap(theirs, clearance.height);
            let shares = |transit: &Self, leg: &Leg| {
                transit.legs.iter().any(|it| {
                    it.direction().dot(leg.direction()) > -OPPOSED && leg.gap(it, clearance.height) < gap
                })
            };
            gap < clearance.across && !shares(other, ours) && !shares(self, theirs)
        };
        self.tight_legs().any(|ours| other.tight_legs().any(|theirs| meets(ours, theirs)))
    }
}
