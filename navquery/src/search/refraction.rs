//! Where to cross a line between two points, when the ground may cost more on one side.

use glam::{Vec2, Vec4};

use crate::plan::{clamp_share, greater, lesser, point_at};

/// Each round tries four places at once and keeps a fifth of the range, so this many place a bend to a quarter of
/// a millimetre on a border of 4 m.
const ROUNDS: usize = 6;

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

/// [`best_share`] between costs that differ. It obeys Snell's law, which has no closed form, so this closes in on it.
fn bent_share([start, end]: [Vec2; 2], one: (Vec2, f32), other: (Vec2, f32)) -> f32 {
    let (along, dearer) = (end - start, one.1.max(other.1));
    // The foot of each point on the border's line, and the squares of its height and its cost. Lengths are in shares.
    let mut sides = [one, other].map(|(point, cost)| {
        let offset = (point - start) / along.length_squared();
        let (height, cost) = (along.perp_dot(offset), cost / dearer);
        (along.dot(offset), height * height, cost * cost)
    });
    if sides[0].0 > sides[1].0 {
        sides.reverse();
    }
    let [(low_foot, low_height, low_cost), (high_foot, high_height, high_cost)] = sides;
    let [low, high] = [low_foot, high_foot].map(clamp_share);
    let (mut share, mut stride, mut is_all_upward) = (low, high - low, true);
    for _ in 0..ROUNDS {
        stride *= 0.2;
        let tries = share + stride * Vec4::new(1.0, 2.0, 3.0, 4.0);
        let [behind, ahead] = [tries - low_foot, high_foot - tries].map(|it| it * it);
        // Each side pulls with its cost times the sine of its angle.
        let is_upward =
            (low_cost * behind * (ahead + high_height)).cmple(high_cost * ahead * (behind + low_height));
        share += stride * is_upward.bitmask().trailing_ones() as f32;
        is_all_upward &= is_upward.all();
    }
    // Land exactly on an end that was never left, which is often a corner of the mesh.
    if is_all_upward { high } else { share }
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
