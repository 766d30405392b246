//! Closed rings of corners. A `Vec2` is an (x, z), as seen from above.

use glam::{Vec2, Vec3};

/// Testing that a ring does not cross itself takes quadratic time.
pub(crate) const MAX_CORNERS: usize = 4096;

/// Each corner with the one after it.
pub(crate) fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 2]> + Clone {
    (0..ring.len()).map(|index| [ring[index], ring[if index + 1 < ring.len() { index + 1 } else { 0 }]])
}

/// The part of a convex face on which `depth`, which must be linear, is not negative.
pub(crate) fn clip(face: &[Vec3], depth: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let corners = edges(face).flat_map(|[from, to]| {
        let (here, next) = (depth(from), depth(to));
        // From the inside outward, so that the face beyond an edge gets the very same point.
        let crossing = || {
            if here > 0.0 { from.lerp(to, here / (here - next)) } else { to.lerp(from, next / (next - here)) }
        };
        [(here >= 0.0).then_some(from), (here * next < 0.0).then(crossing)]
    });
    corners.flatten().collect()
}

/// The ring without repeated corners, if it has area and does not cross itself.
pub(crate) fn simple_ring(mut ring: Vec<Vec2>) -> Result<Vec<Vec2>, String> {
    ring.dedup();
    if ring.first() == ring.last() {
        ring.pop();
    }
    if !(3..=MAX_CORNERS).contains(&ring.len()) {
        let count = ring.len();
        return Err(format!("seen from above, a prism needs 3 to {MAX_CORNERS} corners, but has {count}"));
    }
    if edges(&ring).enumerate().any(|(index, one)| edges(&ring).take(index).any(|other| cross(one, other))) {
        return Err("the prism's base crosses itself; list its corners in order".into());
    }
    if ring.iter().all(|&corner| (ring[1] - ring[0]).perp_dot(corner - ring[0]) == 0.0) {
        return Err("seen from above, the prism's corners lie on one line".into());
    }
    Ok(ring)
}

/// Twice the area, with a sign that tells which way the ring is wound.
pub(crate) fn doubled_area(ring: &[Vec2]) -> f32 {
    edges(ring).map(|[from, to]| (from - ring[0]).perp_dot(to - ring[0])).sum()
}

pub(crate) fn holds(ring: &[Vec2], point: Vec2) -> bool {
    let passes = |&[from, to]: &[Vec2; 2]| {
        (from.y > point.y) != (to.y > point.y)
            && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
    };
    edges(ring).filter(passes).count() % 2 == 1
}

/// Whether two rings have any inside in common. `convex` is so.
pub(crate) fn overlap(ring: &[Vec2], convex: &[Vec2]) -> bool {
    let middle = convex.iter().sum::<Vec2>() / convex.len() as f32;
    convex.iter().chain([&middle]).any(|&corner| holds(ring, corner))
        || ring.iter().any(|&corner| holds(convex, corner))
        || edges(ring).any(|one| edges(convex).any(|other| cross(one, other)))
}

pub(crate) fn cross(one: [Vec2; 2], other: [Vec2; 2]) -> bool {
    let straddles =
        |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    straddles(one, other) && straddles(other, one)
}

/// The least and greatest corners of a box round some points.
pub(crate) fn bounds(points: impl IntoIterator<Item = Vec3>) -> [Vec3; 2] {
    points.into_iter().fold([Vec3::MAX, Vec3::MIN], |[low, high], point| [low.min(point), high.max(point)])
}
