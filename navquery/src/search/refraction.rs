//! Where to cross a line between two points, when the ground may cost more on one side.

use glam::Vec2;

use crate::plan::{clamp_share, nearest_share, point_at};

/// The share of the segment at which a way from `from` to `to` that touches it is shortest.
#[inline]
pub(super) fn straight_share([start, end]: [Vec2; 2], from: Vec2, to: Vec2) -> f32 {
    let (along, from, to) = (end - start, from - start, to - start);
    let (from_depth, to_depth) = (along.perp_dot(from).abs(), along.perp_dot(to).abs());
    let (from_along, depth) = (along.dot(from), from_depth + to_depth);
    if depth == 0.0 {
        return clamp_share(from_along / along.length_squared());
    }
    clamp_share(
        (from_along * (to_depth / depth) + along.dot(to) * (from_depth / depth)) / along.length_squared(),
    )
}

/// The share at which that way is cheapest, given the cost of a unit of length before and after.
pub(super) fn best_share(ends: [Vec2; 2], from: (Vec2, f32), to: (Vec2, f32)) -> f32 {
    if from.1 == to.1 { straight_share(ends, from.0, to.0) } else { bent_share(ends, from, to) }
}

/// [`best_share`] between costs that differ. It obeys Snell's law, which has no closed form, so this bisects on the slope of the cost.
fn bent_share(ends: [Vec2; 2], (from, before): (Vec2, f32), (to, after): (Vec2, f32)) -> f32 {
    let [start, end] = ends;
    let [from_foot, to_foot] = [from, to].map(|point| nearest_share(start, end, point));
    let (mut low, mut high) = (from_foot.min(to_foot), from_foot.max(to_foot));
    let (along, from, to) = (end - start, from - start, to - start);
    let feet = [low, high];
    for _ in 0..14 {
        let middle = low.midpoint(high);
        let point = along * middle;
        let pull = (point - from).normalize_or_zero() * before + (point - to).normalize_or_zero() * after;
        *(if pull.dot(along) > 0.0 { &mut high } else { &mut low }) = middle;
    }
    // Land exactly on an end that was never left, which is often a corner of the mesh.
    if high == feet[1] { high } else { low }
}

/// The least cost from `from`, over ground that costs `dear`, to a point of a border whose far side costs `cheap`.
/// The way meets the border at the critical angle, unless the straight one is steeper, and then runs along it.
#[inline]
pub(super) fn critical_cost([start, end]: [Vec2; 2], from: Vec2, to: Vec2, cheap: f32, dear: f32) -> f32 {
    let (along, offset, sine) = (end - start, from - start, cheap / dear);
    let spread = along.perp_dot(offset).abs() * sine / (1.0 - sine * sine).sqrt();
    let foot = along.dot(offset);
    let meeting = along.dot(to - start).max(foot - spread).min(foot + spread);
    let meeting = point_at(start, end, clamp_share(meeting / along.length_squared()));
    dear * from.distance(meeting) + cheap * meeting.distance(to)
}
