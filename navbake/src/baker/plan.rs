//! Geometry seen from above. A point is `(x, z)`, so a positive `perp_dot` is a turn to the right.
//!
//! ```text
//!     +--> x        going along x, z is on the right
//!     |
//!     v z
//! ```

use glam::{DVec2, Vec2};

/// A segment, as a frame in which to measure: `u` runs along it, and `v` to its right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Line {
    pub origin: DVec2,
    pub direction: DVec2,
    pub length: f64,
}

impl Line {
    #[inline]
    pub(super) fn new(from: DVec2, to: DVec2) -> Self {
        let length = from.distance(to);
        Self { origin: from, direction: if length > 0.0 { (to - from) / length } else { DVec2::X }, length }
    }

    #[inline]
    pub(super) fn at(&self, u: f64) -> DVec2 {
        self.origin + self.direction * u
    }

    #[inline]
    pub(super) fn end(&self) -> DVec2 {
        self.at(self.length)
    }

    #[inline]
    pub(super) fn right(&self) -> DVec2 {
        self.direction.perp()
    }

    /// A point's `(u, v)`.
    #[inline]
    pub(super) fn measure(&self, point: DVec2) -> DVec2 {
        let offset = point - self.origin;
        DVec2::new(self.direction.dot(offset), self.direction.perp_dot(offset))
    }

    #[inline]
    pub(super) fn distance_squared(&self, point: DVec2) -> f64 {
        let at = self.measure(point);
        let beyond = most(most(-at.x, at.x - self.length), 0.0);
        beyond * beyond + at.y * at.y
    }

    #[inline]
    pub(super) fn whole(&self) -> Interval {
        Interval::new(0.0, self.length)
    }

    /// The part that lies in a rectangle.
    #[inline]
    pub(super) fn within(&self, [low, high]: [DVec2; 2]) -> Interval {
        let coordinate = |axis: usize| Linear { base: self.origin[axis], slope: self.direction[axis] };
        self.whole().where_between(coordinate(0), low.x, high.x).where_between(coordinate(1), low.y, high.y)
    }
}

/// A value that changes evenly along a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Linear {
    pub base: f64,
    pub slope: f64,
}

impl Linear {
    /// The one with these values at 0 and at 1.
    #[inline]
    pub(super) fn between(start: f64, end: f64) -> Self {
        Self { base: start, slope: end - start }
    }

    /// The one through two points, which must differ in `x`.
    #[inline]
    pub(super) fn through(one: DVec2, other: DVec2) -> Self {
        let slope = (other.y - one.y) / (other.x - one.x);
        Self { base: one.y - slope * one.x, slope }
    }

    #[inline]
    pub(super) fn at(self, u: f64) -> f64 {
        self.base + self.slope * u
    }

    /// This, of the value of `inner`.
    #[inline]
    pub(super) fn of(self, inner: Self) -> Self {
        Self { base: self.at(inner.base), slope: self.slope * inner.slope }
    }
}

impl std::ops::Sub for Linear {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { base: self.base - other.base, slope: self.slope - other.slope }
    }
}

/// A part of a line. It is empty unless it ends after it starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub start: f64,
    pub end: f64,
}

impl Interval {
    pub(super) const EMPTY: Self = Self::new(f64::INFINITY, f64::NEG_INFINITY);
    pub(super) const ALL: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);
    pub(super) const UNIT: Self = Self::new(0.0, 1.0);

    #[inline]
    pub(super) const fn new(start: f64, end: f64) -> Self {
        Self { start, end }
    }

    /// The one between two values in either order.
    #[inline]
    pub(super) fn spanning(one: f64, other: f64) -> Self {
        Self::new(least(one, other), most(one, other))
    }

    #[inline]
    pub(super) fn length(self) -> f64 {
        self.end - self.start
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.end <= self.start
    }

    #[inline]
    pub(super) fn middle(self) -> f64 {
        0.5 * (self.start + self.end)
    }

    #[inline]
    pub(super) fn contains(self, value: f64) -> bool {
        (self.start <= value) & (value <= self.end)
    }

    #[inline]
    pub(super) fn common(self, other: Self) -> Self {
        Self::new(most(self.start, other.start), least(self.end, other.end))
    }

    #[inline]
    pub(super) fn hull(self, other: Self) -> Self {
        Self::new(least(self.start, other.start), most(self.end, other.end))
    }

    #[inline]
    pub(super) fn including(self, value: f64) -> Self {
        self.hull(Self::new(value, value))
    }

    #[inline]
    pub(super) fn widened(self, margin: f64) -> Self {
        Self::new(self.start - margin, self.end + margin)
    }

    /// The values that a function takes here.
    #[inline]
    pub(super) fn image(self, function: Linear) -> Self {
        Self::spanning(function.at(self.start), function.at(self.end))
    }

    /// The part in which a function lies between two limits.
    #[inline]
    pub(super) fn where_between(self, function: Linear, low: f64, high: f64) -> Self {
        if low > high {
            Self::EMPTY
        } else if function.slope == 0.0 {
            if Self::new(low, high).contains(function.base) { self } else { Self::EMPTY }
        } else {
            let run = function.slope.recip();
            self.common(Self::spanning((low - function.base) * run, (high - function.base) * run))
        }
    }
}

/// What is left of an interval as others are taken from it, in no order.
#[derive(Debug, Default)]
pub(super) struct Remainder(Vec<Interval>);

impl Remainder {
    #[inline]
    pub(super) fn reset(&mut self, whole: Interval) {
        self.0.clear();
        if !whole.is_empty() {
            self.0.push(whole);
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, taken: Interval) {
        if taken.is_empty() {
            return;
        }
        for index in (0..self.0.len()).rev() {
            let part = self.0[index];
            match (part.start < taken.start, taken.end < part.end) {
                _ if part.common(taken).is_empty() => {}
                (true, true) => {
                    self.0[index].end = taken.start;
                    self.0.push(Interval::new(taken.end, part.end));
                }
                (true, false) => self.0[index].end = taken.start,
                (false, true) => self.0[index].start = taken.end,
                (false, false) => _ = self.0.swap_remove(index),
            }
        }
    }

    #[inline]
    pub(super) fn parts(&self) -> &[Interval] {
        &self.0
    }

    /// The parts that lie in another interval.
    #[inline]
    pub(super) fn parts_in(&self, other: Interval) -> impl Iterator<Item = Interval> {
        self.0.iter().map(move |part| part.common(other)).filter(|part| !part.is_empty())
    }
}

/// `f64::min` without its care for NaN, which makes this one instruction.
#[inline]
pub(super) fn least<T: PartialOrd>(one: T, other: T) -> T {
    if one < other { one } else { other }
}

/// The same for `f64::max`.
#[inline]
pub(super) fn most<T: PartialOrd>(one: T, other: T) -> T {
    if one > other { one } else { other }
}

/// The same for `f64::clamp`.
#[inline]
pub(super) fn held<T: PartialOrd>(value: T, low: T, high: T) -> T {
    least(most(value, low), high)
}

/// Added to a smaller number, this leaves no bits for a fraction, and the whole part in the lowest ones.
const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;

/// The nearest whole number, with no library call.
#[inline]
pub(super) fn round(value: DVec2) -> DVec2 {
    (value + ROUNDER) - ROUNDER
}

/// The nearest whole number to a value within the range of `i32`. It is several times as quick as a cast.
#[inline]
pub(super) fn nearest(value: f64) -> i32 {
    (value + ROUNDER).to_bits() as i32
}

/// Rounds down by a cast and a correction: `floor` is a library call on baseline x86-64.
#[inline]
pub(super) fn floor(value: f64) -> i32 {
    let towards_zero = value as i32;
    towards_zero.saturating_sub(i32::from(f64::from(towards_zero) > value))
}

/// Twice the area of a triangle: positive if its corners turn right.
#[inline]
pub(super) fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}

/// From a point to a segment.
#[inline]
pub(super) fn distance_squared([from, to]: [DVec2; 2], point: DVec2) -> f64 {
    let (along, offset) = (to - from, point - from);
    (offset - along * held(along.dot(offset) / along.length_squared(), 0.0, 1.0)).length_squared()
}

#[inline]
pub(super) fn bounds(points: impl IntoIterator<Item = Vec2>) -> [Vec2; 2] {
    let nothing = [Vec2::INFINITY, Vec2::NEG_INFINITY];
    points.into_iter().fold(nothing, |[low, high], point| [low.min(point), high.max(point)])
}

pub(super) fn overlap([low, high]: [Vec2; 2], [other_low, other_high]: [Vec2; 2]) -> bool {
    low.cmple(other_high).all() && other_low.cmple(high).all()
}
