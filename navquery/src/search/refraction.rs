//! Where to cross a line between two points, when the ground may cost more on one side.

use glam::Vec2;

use crate::plan::{clamp_share, greater, lesser, point_at};

/// This many halvings place a bend to a quarter of a millimetre on a border of 4 m.
const BISECTIONS: usize = 14;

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

/// [`best_share`] between costs that differ. It obeys Snell's law, which has no closed form, so this bisects.
fn bent_share([start, end]: [Vec2; 2], one: (Vec2, f32), other: (Vec2, f32)) -> f32 {
    let along = (end - start).as_dvec2();
    // The foot of each point on the border's line, and the squares of its height and its cost. Lengths are in shares.
    let mut sides = [one, other].map(|(point, cost)| {
        let offset = (point - start).as_dvec2() / along.length_squared();
        let (height, cost) = (along.perp_dot(offset), f64::from(cost));
        (along.dot(offset), height * height, cost * cost)
    });
    if sides[0].0 > sides[1].0 {
        sides.reverse();
    }
    let [(low_foot, low_height, low_cost), (high_foot, high_height, high_cost)] = sides;
    let [low, high] = [low_foot, high_foot].map(|foot| clamp_share(foot as f32));
    let (mut share, mut stride, mut is_all_upward) = (f64::from(low), f64::from(high - low), true);
    for _ in 0..BISECTIONS {
        stride /= 2.0;
        let [behind, ahead] = [share + stride - low_foot, high_foot - share - stride].map(|it| it * it);
        // Each side pulls with its cost times the sine of its angle.
        let is_upward =
            low_cost * behind * (ahead + high_height) <= high_cost * ahead * (behind + low_height);
        share += stride * f64::from(u8::from(is_upward));
        is_all_upward &= is_upward;
    }
    // Land exactly on an end that was never left, which is often a corner of the mesh.
    if is_all_upward { high } else { share as f32 }
}

/// The least cost from `from`, over ground that costs `dear`, to a point of a border whose far side costs `cheap`.
/// The way meets the border at the critical angle, unless the straight one is steeper, and then runs along it.
#[inline]
pub(super) fn critical_cost([start, end]: [Vec2; 2], from: Vec2, to: Vec2, cheap: f32, dear: f32) -> f32 {
    let (along, offset, sine) = (end - start, from - start, cheap / dear);
    let spread = along.perp_dot(offset).abs() * sine / (1.0 - sine * sine).sqrt();
    let foot = along.dot(offset);
    let meeting = lesser(greater(along.dot(to - start), foot - spread), foot + spread);
    let meeting = point_at(start, end, clamp_share(meeting / along.length_squared()));
    dear * from.distance(meeting) + cheap * meeting.distance(to)
}
