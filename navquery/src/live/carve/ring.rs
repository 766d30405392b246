//! Fills the space between two convex chains, one inside the other, with convex pieces.
//!
//! A diagonal sweeps along both chains and leaves a triangle behind at each step. A triangle joins the
//! piece before it whenever the result is convex (Hertel and Mehlhorn, "Fast triangulation of simple
//! polygons", 1983). No vertex is added, so the pieces meet corner to corner.

use std::collections::VecDeque;

use glam::DVec2;

use super::outline::Side;

/// Both chains run anticlockwise. Their first vertices see each other, as do their last.
/// No triangle is made lower than `least_height` over an inner edge.
pub(super) fn fill_between(
    outer: &[u32],
    inner: &[u32],
    points: &[DVec2],
    least_height: f64,
) -> Vec<Vec<u32>> {
    let at = |vertex: u32| points[vertex as usize];
    let turns_left = |a, b, c| (at(b) - at(a)).perp_dot(at(c) - at(b)) >= 0.0;
    let (mut outer, mut inner) = (outer, inner);
    let mut pieces = Vec::new();
    // The diagonal runs from the back of the piece, on the outer chain, to its front.
    let mut piece = VecDeque::from([inner[0], outer[0]]);
    while outer.len() > 1 || inner.len() > 1 {
        let diagonal = [inner[0], outer[0]];
        let along_outer = steps_along_outer(outer, inner, at, least_height);
        let chain = if along_outer { &mut outer } else { &mut inner };
        *chain = &chain[1..];
        let next = chain[0];
        let stays_convex =
            turns_left(piece[piece.len() - 2], diagonal[1], next) && turns_left(next, diagonal[0], piece[1]);
        if piece.len() > 2 && !stays_convex {
            pieces.push(std::mem::replace(&mut piece, VecDeque::from(diagonal)).into());
        }
        if along_outer { piece.push_back(next) } else { piece.push_front(next) }
    }
    pieces.push(piece.into());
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
