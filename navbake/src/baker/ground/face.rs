//! A triangle of the level, and what it is to the agent.

use std::cmp::Ordering;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use navquery::AreaId;

use crate::baker::boxes::Bounds;
use crate::baker::plan::{self, Interval, Line, Linear};
use crate::rings;

/// A face that rises more than this over its run is so thin, seen from above, that its plane says little about
/// the places beside it.
const SHEER: f32 = 16.0;
/// Exporters' rounding tilts level floors by less than this. They are made level again, which spares much work.
const LEVEL: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::baker) enum Kind {
    /// Looks up, within the slope limit.
    Floor,
    /// Looks up too steeply, but is part of a patch so low that it is crossed as a step.
    Bevel,
    /// Would be one of those two, but is too narrow to stand on and leads nowhere.
    Perch,
    /// Any other face that looks up.
    Steep,
    /// Looks down.
    Ceiling,
    /// Has no width, seen from above.
    Upright,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::baker) struct Face {
    /// Unless it is upright, its inside is to the right of each edge, whichever way it looks.
    pub corners: [Vec3; 3],
    pub gradient: Vec2,
    pub area: AreaId,
    pub kind: Kind,
    /// A bit for each edge beyond which no face of the same sort goes on.
    pub open_edges: u8,
}

impl Face {
    /// `slope` is the steepest walkable gradient.
    #[inline]
    pub(in crate::baker) fn new(
        corners: [Vec3; 3],
        area: AreaId,
        slope: f64,
        grain: f64,
        two_sided: bool,
    ) -> Self {
        let [a, b, c] = least_first(corners);
        let (ab, ac) = (b.as_dvec3() - a.as_dvec3(), c.as_dvec3() - a.as_dvec3());
        let normal = ab.cross(ac);
        let (tilt, size) = (normal.xz().length_squared(), normal.y * normal.y);
        let longest = || {
            plan::most(
                plan::most(ab.xz().length_squared(), ac.xz().length_squared()),
                (ab - ac).xz().length_squared(),
            )
        };
        let is_level_enough = tilt <= slope * slope * size && size > 0.0;
        let kind = match normal.y > 0.0 || two_sided {
            true if is_level_enough => Kind::Floor,
            _ if size <= grain * grain * longest() => Kind::Upright,
            true => Kind::Steep,
            false => Kind::Ceiling,
        };
        let is_level = tilt <= LEVEL * LEVEL * size && plan::most(ab.y.abs(), ac.y.abs()) <= grain / 4.0;
        let gradient = if kind == Kind::Upright || is_level {
            Vec2::ZERO
        } else {
            (normal.xz() / -normal.y).as_vec2() + 0.0
        };
        Self {
            corners: if normal.y > 0.0 { [a, c, b] } else { [a, b, c] },
            gradient,
            area,
            kind,
            open_edges: 0,
        }
    }

    /// Whether it may be stood on.
    #[inline]
    pub(in crate::baker) fn bears(&self) -> bool {
        self.kind <= Kind::Bevel
    }

    #[inline]
    pub(in crate::baker) fn is_sheer(&self) -> bool {
        self.gradient.length_squared() > SHEER * SHEER
    }

    #[inline]
    pub(in crate::baker) fn bounds(&self) -> Bounds {
        Bounds::of(self.corners)
    }

    #[inline]
    pub(in crate::baker) fn plan(&self) -> [DVec2; 3] {
        let [a, b, c] = self.corners;
        [a.xz().as_dvec2(), b.xz().as_dvec2(), c.xz().as_dvec2()]
    }

    /// Edge `side` runs from that corner to the next.
    #[inline]
    pub(in crate::baker) fn edge(&self, side: usize) -> [Vec3; 2] {
        [self.corners[side], self.corners[if side == 2 { 0 } else { side + 1 }]]
    }

    pub(in crate::baker) fn open_edges(&self) -> impl Iterator<Item = [Vec3; 2]> {
        (0..3).filter(|side| self.open_edges >> side & 1 == 1).map(|side| self.edge(side))
    }

    /// The height of its plane.
    #[inline]
    pub(in crate::baker) fn height(&self, at: DVec2) -> f64 {
        f64::from(self.corners[0].y) + self.gradient.as_dvec2().dot(at - self.corners[0].xz().as_dvec2())
    }

    /// The height of its plane, but no higher or lower than the face itself reaches.
    #[inline]
    pub(in crate::baker) fn height_near(&self, at: DVec2) -> f64 {
        let heights = self.bounds().heights();
        plan::least(plan::most(self.height(at), heights.start), heights.end)
    }

    /// Whether a place is over or under it, or within about `margin` of that.
    #[inline]
    pub(in crate::baker) fn contains(&self, at: DVec2, margin: f64) -> bool {
        rings::edges(&self.plan()).all(|[from, to]| {
            let inside = plan::turn(from, to, at);
            inside >= 0.0 || inside * inside <= margin * margin * from.distance_squared(to)
        })
    }

    /// The part of a line that passes over it, or within about `margin` of that.
    pub(in crate::baker) fn clip(&self, line: &Line, margin: f64) -> Interval {
        rings::edges(&self.plan()).fold(line.whole(), |part, [from, to]| {
            let inside = Linear {
                base: plan::turn(from, to, line.origin),
                slope: (to - from).perp_dot(line.direction),
            };
            part.where_between(inside, -margin * from.distance(to), f64::INFINITY)
        })
    }

    /// Orders faces by geometry alone.
    #[inline]
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        let bits = |corner: Vec3| corner.to_array().map(f32::to_bits);
        let corner = |at: usize| bits(self.corners[at]).cmp(&bits(other.corners[at]));
        let rest = || (self.kind, self.area).cmp(&(other.kind, other.area));
        corner(1).then_with(|| corner(2)).then_with(|| corner(0)).then_with(rest)
    }
}

/// The same triangle from its least corner, so that no result depends on which one the file gave first.
#[inline]
fn least_first([a, b, c]: [Vec3; 3]) -> [Vec3; 3] {
    let precedes = |one: Vec3, other: Vec3| (one.x, one.z, one.y) < (other.x, other.z, other.y);
    match (precedes(b, a), precedes(c, a), precedes(c, b)) {
        (true, _, false) => [b, c, a],
        (_, true, _) => [c, a, b],
        _ => [a, b, c],
    }
}
