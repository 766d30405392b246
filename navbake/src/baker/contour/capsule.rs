//! All that lies within the agent's radius of one barrier, with true circles at its ends.
//!
//! Its edge is walked anticlockwise, so that the outside is on the right: a side, a cap, the other side, the other cap.
//!
//! ```text
//!               side 0  ->
//!          .--------------------.
//!   cap 1 (    ==============    ) cap 0
//!          '--------------------'
//!               <-  side 1
//! ```

use glam::DVec2;

use crate::baker::boxes::Bounds;
use crate::baker::plan::{Interval, Line, Linear};

#[derive(Clone, Copy, Debug)]
pub(super) struct Capsule {
    pub axis: Line,
    pub radius: f64,
}

/// A quarter of a capsule's edge, with the number of its half.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    Side(usize),
    Cap(usize),
}

impl Capsule {
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::flat(self.axis.origin, self.axis.end(), self.radius)
    }

    /// The axis, in the direction in which a side runs.
    #[inline]
    fn towards(&self, half: usize) -> Line {
        if half == 0 {
            self.axis
        } else {
            Line { origin: self.axis.end(), direction: -self.axis.direction, ..self.axis }
        }
    }

    #[inline]
    pub(super) fn side(&self, half: usize) -> Line {
        let axis = self.towards(half);
        Line { origin: axis.origin + axis.right() * self.radius, ..axis }
    }

    #[inline]
    pub(super) fn cap(&self, half: usize) -> Cap {
        let axis = self.towards(half);
        Cap { centre: axis.end(), ahead: axis.direction, radius: self.radius }
    }

    /// The part of the edge on which a point lies.
    pub(super) fn part_at(&self, point: DVec2) -> Part {
        match self.axis.measure(point) {
            at if at.x < 0.0 => Part::Cap(1),
            at if at.x > self.axis.length => Part::Cap(0),
            at => Part::Side(usize::from(at.y < 0.0)),
        }
    }

    /// The part of an endless line that is inside.
    #[inline]
    pub(super) fn covers(&self, line: &Line) -> Interval {
        let (start, along) = (self.axis.measure(line.origin), self.axis.direction);
        let heading = DVec2::new(along.dot(line.direction), along.perp_dot(line.direction));
        let between = (Interval::ALL.where_between(
            Linear { base: start.y, slope: heading.y },
            -self.radius,
            self.radius,
        ))
        .where_between(Linear { base: start.x, slope: heading.x }, 0.0, self.axis.length);
        let mut covered = if between.is_empty() { Interval::EMPTY } else { between };
        for centre in [-start, DVec2::new(self.axis.length, 0.0) - start] {
            let (nearest, aside) = (heading.dot(centre), heading.perp_dot(centre));
            let half_chord = self.radius * self.radius - aside * aside;
            if half_chord > 0.0 {
                covered = covered.hull(Interval::new(nearest, nearest).widened(half_chord.sqrt()));
            }
        }
        covered
    }

    /// Visits the directions from a cap's centre in which its circle, going anticlockwise, enters this capsule.
    #[inline]
    pub(super) fn visit_entries(&self, cap: &Cap, mut visit: impl FnMut(DVec2)) {
        let reach = self.radius + cap.radius;
        if self.axis.distance_squared(cap.centre) >= reach * reach {
            return;
        }
        for half in 0..2 {
            let axis = self.towards(half);
            let along = |direction: DVec2| axis.direction.dot(cap.at(direction) - axis.origin);
            let through_side = cap.entry(axis.right(), self.radius - axis.measure(cap.centre).y);
            through_side.filter(|&direction| axis.whole().contains(along(direction))).map(&mut visit);

            // Two circles cross on a line square to the one between their centres.
            let apart = cap.centre - axis.end();
            let distance = apart.length();
            let depth = (self.radius * self.radius - cap.radius * cap.radius - distance * distance)
                / (2.0 * distance);
            let through_cap = cap.entry(apart / distance, depth);
            through_cap.filter(|&direction| along(direction) > axis.length).map(&mut visit);
        }
    }
}

/// Half a circle, from the right of `ahead` round to its left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cap {
    pub centre: DVec2,
    pub ahead: DVec2,
    pub radius: f64,
}

impl Cap {
    /// The progress at its end.
    pub(super) const END: f64 = 2.0;

    #[inline]
    pub(super) fn at(&self, direction: DVec2) -> DVec2 {
        self.centre + direction * self.radius
    }

    /// Grows with the angle from 0 at the start to `END`, and on to 4 round the rest of the circle, with no trigonometry.
    #[inline]
    pub(super) fn progress(&self, direction: DVec2) -> f64 {
        let (forward, right) = (self.ahead.dot(direction), self.ahead.perp_dot(direction));
        let share = right / (forward.abs() + right.abs());
        if forward >= 0.0 { 1.0 - share } else { 3.0 + share }
    }

    /// The direction in which the circle, going anticlockwise, crosses against `normal` the line that lies `offset`
    /// from its centre along that normal.
    #[inline]
    pub(super) fn entry(&self, normal: DVec2, offset: f64) -> Option<DVec2> {
        let cosine = offset / self.radius;
        (cosine.abs() < 1.0).then(|| normal * cosine - normal.perp() * (1.0 - cosine * cosine).sqrt())
    }
}
