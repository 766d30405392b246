//! Fills the space between two convex chains, one inside the other, with convex pieces.
//!
//! A diagonal sweeps along both chains and leaves a triangle behind at each step. A triangle joins the
//! piece before it whenever the result is convex. No vertex is added, so the pieces meet corner to corner.

use glam::DVec2;

use super::outline::Side;
use crate::convex::ConvexMerger;

/// Both chains run anticlockwise. Their first vertices see each other, as do their last.
/// No triangle is made lower than `least_height` over an inner edge.
pub(super) fn fill_between(
    outer: &[u32],
    inner: &[u32],
    points: &[DVec2],
    least_height: f64,
) -> Vec<Vec<u32>> {
    let at = |vertex: u32| points[vertex as usize];
    let (mut outer, mut inner, count) = (outer, inner, outer.len() + inner.len() - 2);
    let (mut corners, mut merger) = (Vec::with_capacity(3 * count), ConvexMerger::new(count));
    // The diagonal is the first half-edge of each new triangle, and its twin is in the triangle before.
    let mut twin = None;
    for first in (0..3 * count).step_by(3) {
        corners.extend([inner[0], outer[0]]);
        let along_outer = steps_along_outer(outer, inner, at, least_height);
        let chain = if along_outer { &mut outer } else { &mut inner };
        *chain = &chain[1..];
        corners.push(chain[0]);
        if let Some(twin) = twin.replace(first + if along_outer { 2 } else { 1 }) {
            merger.merge_across(first, twin, |corner| {
                let [a, b, c] = corner.map(|edge| at(corners[edge]));
                (b - a).perp_dot(c - b) >= 0.0
            });
        }
    }
    let mut pieces = Vec::new();
    merger.for_each_polygon(|ring| pieces.push(ring.iter().map(|&edge| corners[edge]).collect()));
    pieces
}

/// Picks the end of the diagonal to move: the only one that can, or the one that keeps it shorter.
fn steps_along_outer(outer: &[u32], inner: &[u32], at: impl Fn(u32) -> DVec2, least_height: f64) -> bool {
    let (&[here, next, ..], &[from, to, ..]) = (outer, inner) else {
        return outer.len() > 1;
    };
    let [here, next, from, to] = [here, next, from, to].map(at);
    let edge = Side::left_of(from, to);
    if edge.distance(here) < least_height {
        return true;
    }
    // The inner chain may begin and end on the outer polygon's edges, where a triangle would be flat.
    let flat = Side::left_of(here, next).distance(from) > -least_height;
    let shorter = inner.len() == 2 || next.distance_squared(from) < here.distance_squared(to);
    edge.distance(next) >= least_height && !flat && shorter
}

/// Splits a polygon at a corner that rounding has pushed inwards, if it has one.
///
/// The dent is tiny, but the line through a short edge beside it can cut off much of the polygon.
pub(super) fn split_at_dent(corners: &[u32], points: &[DVec2]) -> Option<[Vec<u32>; 2]> {
    let count = corners.len();
    let at = |index: usize| points[corners[index % count] as usize];
    let is_dent =
        |&index: &usize| (at(index) - at(index + count - 1)).perp_dot(at(index + 1) - at(index)) < 0.0;
    let dent = (0..count).find(is_dent)?;
    let base = Side::left_of(at(dent + count - 1), at(dent + 1));
    let depth = |step: &usize| base.distance(at(dent + step));
    let far = (2..count - 1).min_by(|a, b| depth(a).total_cmp(&depth(b)))?;
    Some([0..=far, far..=count].map(|steps| steps.map(|step| corners[(dent + step) % count]).collect()))
}
