//! Geometry seen from above. A `Vec2` is `(x, z)`, and "left" is the side of positive `perp_dot`.

use glam::Vec2;

/// Kept as a unit direction and a length, so that measuring against it takes no division.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Segment {
    pub from: Vec2,
    pub direction: Vec2,
    pub length: f32,
}

impl Segment {
    #[inline]
    pub(super) fn new(from: Vec2, to: Vec2) -> Self {
        let length = from.distance(to);
        Self { from, direction: if length > 1e-12 { (to - from) / length } else { Vec2::X }, length }
    }

    pub(super) fn point(at: Vec2) -> Self {
        Self::new(at, at)
    }

    #[inline]
    pub(super) fn at(&self, share: f32) -> Vec2 {
        self.from + self.direction * share
    }

    #[inline]
    pub(super) fn to(&self) -> Vec2 {
        self.at(self.length)
    }

    /// The part between two distances from the start.
    #[inline]
    pub(super) fn part(&self, start: f32, end: f32) -> Self {
        Self { from: self.at(start), direction: self.direction, length: end - start }
    }

    /// How far from the start the segment is nearest to a point.
    #[inline]
    pub(super) fn share_nearest(&self, to: Vec2) -> f32 {
        least(most(self.direction.dot(to - self.from), 0.0), self.length)
    }

    #[inline]
    pub(super) fn nearest(&self, to: Vec2) -> Vec2 {
        self.at(self.share_nearest(to))
    }

    #[inline]
    pub(super) fn distance_squared(&self, to: Vec2) -> f32 {
        self.nearest(to).distance_squared(to)
    }

    /// Whether any of the segment lies in a rectangle, given by its middle and half its size.
    #[inline]
    pub(super) fn touches(&self, middle: Vec2, half: Vec2) -> bool {
        let (offset, slant) = (self.at(self.length / 2.0) - middle, self.direction.abs());
        let reach = half + slant * (self.length / 2.0);
        (offset.x.abs() <= reach.x)
            & (offset.y.abs() <= reach.y)
            & (self.direction.perp_dot(offset).abs() <= half.x * slant.y + half.y * slant.x)
    }

    /// Grows to hold another segment, if that lies along it with no gap between them.
    #[inline]
    pub(super) fn absorb(&mut self, other: &Self) -> bool {
        const IN_LINE: f32 = 0.002;
        let (from, to) = (other.from - self.from, other.to() - self.from);
        let (one, another) = (self.direction.dot(from), self.direction.dot(to));
        let (start, end) = (least(one, another), most(one, another));
        let joins = (most(self.direction.perp_dot(from).abs(), self.direction.perp_dot(to).abs()) <= IN_LINE)
            & (start <= self.length + IN_LINE)
            & (end >= -IN_LINE);
        if joins {
            *self = self.part(least(start, 0.0), most(end, self.length));
        }
        joins
    }

    /// How far a circle travels from `start` in a unit `heading` before it meets the segment.
    #[inline]
    pub(super) fn sweep(&self, start: Vec2, heading: Vec2, radius: f32) -> f32 {
        let local = |vector: Vec2| Vec2::new(heading.dot(vector), heading.perp_dot(vector));
        let (from, along) = (local(self.from - start), local(self.direction));
        if along.y.abs() > 1e-6 {
            let to_side = along.perp() * radius.copysign(along.y);
            let share = -(from.y + to_side.y) / along.y;
            let touch = from.x + along.x * share;
            if (0.0..=self.length).contains(&share) && touch > 0.0 {
                return most(touch + to_side.x, 0.0);
            }
        }
        let meets_end = |end: Vec2| match radius * radius - end.y * end.y {
            squared if squared >= 0.0 && end.x > 0.0 => most(end.x - squared.sqrt(), 0.0),
            _ => f32::INFINITY,
        };
        least(meets_end(from), meets_end(from + along * self.length))
    }
}

/// `f32::min` without its care for NaN, which makes this one instruction.
#[inline]
pub(super) fn least(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

/// The same for `f32::max`.
#[inline]
pub(super) fn most(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// Where two lines, each a point and a direction, cross.
pub(super) fn crossing(point: Vec2, along: Vec2, other: Vec2, other_along: Vec2) -> Option<Vec2> {
    let share = (other - point).perp_dot(other_along) / along.perp_dot(other_along);
    share.is_finite().then(|| point + along * share)
}

/// Each item of a ring with the one after it.
pub(crate) fn sides<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    (0..ring.len()).map(|at| (ring[at], ring[if at + 1 < ring.len() { at + 1 } else { 0 }]))
}

/// Whether a point is inside the rings that some edges form.
pub(crate) fn encloses(edges: impl Iterator<Item = (Vec2, Vec2)>, point: Vec2) -> bool {
    let crosses = |&(from, to): &(Vec2, Vec2)| {
        (from.y > point.y) != (to.y > point.y)
            && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
    };
    edges.filter(crosses).count() % 2 == 1
}

#[inline]
pub(super) fn bounds(points: impl IntoIterator<Item = Vec2>) -> [Vec2; 2] {
    let nothing = [Vec2::INFINITY, Vec2::NEG_INFINITY];
    points.into_iter().fold(nothing, |[low, high], point| [low.min(point), high.max(point)])
}

pub(super) fn overlap([low, high]: [Vec2; 2], [other_low, other_high]: [Vec2; 2]) -> bool {
    low.cmple(other_high).all() && other_low.cmple(high).all()
}

/// A height that changes evenly over the plan.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Plane {
    pub gradient: Vec2,
    pub offset: f32,
}

impl Plane {
    pub(super) fn through(at: Vec2, height: f32, gradient: Vec2) -> Self {
        Self { gradient, offset: height - gradient.dot(at) }
    }

    #[inline]
    pub(super) fn height(&self, at: Vec2) -> f32 {
        self.offset + self.gradient.dot(at)
    }
}
