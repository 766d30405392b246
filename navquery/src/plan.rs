//! Geometry seen from above: a `Vec2` here is the (x, z) of a point in the Y-up frame.
//!
//! Polygons run anticlockwise seen from above, so their inside is to the left of each edge.
//! Side tests widen to `f64`, where differences and products of nearby `f32` values are exact.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

/// Positive when `other` points to the left of `direction`.
#[inline]
pub(crate) fn cross(direction: DVec2, other: DVec2) -> f64 {
    other.perp_dot(direction)
}

/// Twice the triangle's signed area: positive when `point` is left of the line from `from` to `to`.
#[inline]
pub(crate) fn side(from: Vec2, to: Vec2, point: Vec2) -> f64 {
    let from = from.as_dvec2();
    cross(to.as_dvec2() - from, point.as_dvec2() - from)
}

/// How far along the segment, from 0 to 1, it comes nearest to `point`.
#[inline]
pub(crate) fn nearest_share(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    let along = to - from;
    clamp_share((point - from).dot(along) / along.length_squared())
}

/// [`f32::max`] in one instruction, for numbers that are not NaN.
#[inline(always)]
pub(crate) fn greater(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// The same for [`f32::min`].
#[inline(always)]
pub(crate) fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

/// Limits a share of a segment to 0..=1. The NaN of a segment with no length becomes 0.
#[inline]
pub(crate) fn clamp_share(share: f32) -> f32 {
    lesser(greater(share, 0.0), 1.0)
}

/// The point at `share` of the segment. Exact at both ends, and along a segment parallel to an axis.
#[inline]
pub(crate) fn point_at(from: Vec2, to: Vec2, share: f32) -> Vec2 {
    if share >= 1.0 { to } else { from + (to - from) * share }
}

/// The point of the segment that is nearest to `point`.
#[inline]
pub(crate) fn nearest_on_segment(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    point_at(from, to, nearest_share(from, to, point))
}

/// The point of a convex polygon, given by its edges, that is nearest to `point`.
#[inline]
pub(crate) fn nearest_in_polygon(edges: impl Iterator<Item = (Vec2, Vec2)>, point: Vec2) -> Vec2 {
    let mut best = (f32::INFINITY, point);
    for (from, to) in edges.filter(|&(from, to)| side(from, to, point) < 0.0) {
        let candidate = nearest_on_segment(from, to, point);
        if candidate.distance_squared(point) < best.0 {
            best = (candidate.distance_squared(point), candidate);
        }
    }
    best.1
}

/// Each item of a ring with the one after it.
#[inline]
pub(crate) fn ring_pairs<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> + Clone + '_ {
    (0..ring.len()).map(|at| (ring[at], ring[if at + 1 == ring.len() { 0 } else { at + 1 }]))
}

/// The signed area of a triangle seen from above.
pub(crate) fn triangle_area([a, b, c]: [Vec3; 3]) -> f64 {
    side(a.xz(), b.xz(), c.xz()) / 2.0
}

/// Puts a point seen from above at a height.
#[inline]
pub(crate) fn lift(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

/// A rectangle with sides parallel to the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rectangle {
    pub(crate) min: Vec2,
    pub(crate) max: Vec2,
}

impl Rectangle {
    pub(crate) const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    pub(crate) fn of(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| all.union(Self { min: point, max: point }))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn size(self) -> Vec2 {
        (self.max - self.min).max(Vec2::ZERO)
    }

    #[inline]
    pub(crate) fn distance_to(self, point: Vec2) -> f32 {
        (self.min - point).max(point - self.max).max(Vec2::ZERO).length()
    }
}

/// A box with faces parallel to the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) min: Vec3,
    pub(crate) max: Vec3,
}

impl Bounds {
    pub(crate) const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub(crate) fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn footprint(self) -> Rectangle {
        Rectangle { min: self.min.xz(), max: self.max.xz() }
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && (self.min.z <= other.max.z) & (other.min.z <= self.max.z)
            && (self.min.y <= other.max.y) & (other.min.y <= self.max.y)
    }
}
