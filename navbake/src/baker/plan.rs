//! Geometry seen from above. A `Vec2` is `(x, z)`, and "left" is the side of positive `perp_dot`.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Segment {
    pub from: Vec2,
    pub to: Vec2,
}

impl Segment {
    pub(super) fn point(at: Vec2) -> Self {
        Self { from: at, to: at }
    }

    #[inline]
    pub(super) fn nearest(&self, to: Vec2) -> Vec2 {
        let along = self.to - self.from;
        let share = (to - self.from).dot(along) / (along.length_squared() + 1e-20);
        self.from + along * share.clamp(0.0, 1.0)
    }

    #[inline]
    pub(super) fn distance_squared(&self, to: Vec2) -> f32 {
        self.nearest(to).distance_squared(to)
    }

    /// Whether any of the segment lies in a rectangle, given by its middle and half its size.
    #[inline]
    pub(super) fn touches(&self, middle: Vec2, half: Vec2) -> bool {
        let own_half = (self.to - self.from) * 0.5;
        let (offset, extent) = (self.from + own_half - middle, own_half.abs());
        (offset.x.abs() <= half.x + extent.x)
            & (offset.y.abs() <= half.y + extent.y)
            & (own_half.perp_dot(offset).abs() <= half.x * extent.y + half.y * extent.x)
    }

    /// The part within `reach` of `middle` along both axes. The segment must come that close.
    #[inline]
    pub(super) fn around(&self, middle: Vec2, reach: f32) -> Self {
        let along = self.to - self.from;
        let range = |offset: f32, along: f32| {
            if along.abs() < 1e-6 {
                return (0.0, 1.0);
            }
            let (centre, half) = (offset / along, reach / along.abs());
            (centre - half, centre + half)
        };
        let (x, z) = (range(middle.x - self.from.x, along.x), range(middle.y - self.from.y, along.y));
        let (start, end) = (x.0.max(z.0).max(0.0), x.1.min(z.1).min(1.0));
        Self { from: self.from + along * start, to: self.from + along * end }
    }

    /// How far a circle travels from `start` in a unit `direction` before it meets the segment.
    pub(super) fn sweep(&self, start: Vec2, direction: Vec2, radius: f32) -> f32 {
        let local = |point: Vec2| Vec2::new(direction.dot(point - start), direction.perp_dot(point - start));
        let (from, to) = (local(self.from), local(self.to));
        let meets_end = |end: Vec2| match radius * radius - end.y * end.y {
            squared if squared >= 0.0 && end.x > 0.0 => end.x - squared.sqrt(),
            _ => f32::INFINITY,
        };
        let mut travel = meets_end(from).min(meets_end(to));
        let along = to - from;
        if along.y.abs() > 1e-6 {
            let towards_start = along.perp() * (along.y.signum() * radius / along.length());
            let share = -(from.y + towards_start.y) / along.y;
            let meets_side = from.x + towards_start.x + along.x * share;
            if (0.0..=1.0).contains(&share) && meets_side > towards_start.x {
                travel = travel.min(meets_side);
            }
        }
        travel.max(0.0)
    }
}

/// Where two lines, each a point and a direction, cross.
pub(super) fn crossing(point: Vec2, along: Vec2, other: Vec2, other_along: Vec2) -> Option<Vec2> {
    let share = (other - point).perp_dot(other_along) / along.perp_dot(other_along);
    share.is_finite().then(|| point + along * share)
}

/// Each item of a ring with the one after it.
pub(super) fn sides<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

pub(super) fn ring_contains(ring: &[Vec2], point: Vec2) -> bool {
    let crosses = |&(from, to): &(Vec2, Vec2)| {
        (from.y > point.y) != (to.y > point.y)
            && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
    };
    sides(ring).filter(crosses).count() % 2 == 1
}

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
