//! Grows an outline until none of its corners is within a hair of an edge, and none of its sides of a vertex.
//!
//! Only the side at fault moves, and only as far as it must, so the outline grows by a few hairs at most. That
//! matters far from the origin, where a hair is millimetres wide.

use glam::DVec2;

use super::{
    outline::{Outline, Side, bounds},
    patchwork::{Patchwork, Piece},
};
use crate::plan::ring_pairs;

/// Each push clears one fault and seldom makes another, so an outline needs about one for each of its sides.
const MOST_PUSHES: u32 = 200;

/// A push ends this many hairs clear, so that rounding cannot bring the fault back.
const CLEARANCE: f64 = 1.1;

impl Patchwork {
    /// The pieces of the `sources`, which are sorted, that an outline may reach.
    pub(super) fn targets(&self, outline: &Outline, sources: &[u32]) -> Vec<usize> {
        let [min, max] = bounds(outline.corners());
        let is_target = |piece: &Piece| {
            let [low, high] = bounds(piece.corners.iter().map(|&corner| self.at(corner)));
            low.cmple(max + self.hair).all() && high.cmpge(min - self.hair).all()
        };
        let pieces = self.pieces.iter().enumerate();
        let pieces =
            pieces.filter(|(_, piece)| sources.binary_search(&piece.source).is_ok() && is_target(piece));
        pieces.map(|(index, _)| index).collect()
    }

    /// Grows the outline, and gives its targets. `None` if it never comes clear.
    pub(super) fn settle(&self, outline: &mut Outline, sources: &[u32]) -> Option<Vec<usize>> {
        // Its corners are about to be rounded, and must stay outside the true outline.
        (0..outline.sides().len()).for_each(|side| outline.push(side, self.hair / 2.0));
        for pushes in 0..MOST_PUSHES {
            outline.clear_short_sides(self.hair);
            let (targets, corners) = (self.targets(outline, sources), outline.corners());
            let mut edges = targets.iter().flat_map(|&target| ring_pairs(&self.pieces[target].corners));
            match edges
                .find_map(|(from, to)| self.push_to_clear([self.at(from), self.at(to)], outline, &corners))
            {
                // Ever farther, or a corner could go to and fro between two edges that lie close together.
                Some((side, distance)) => {
                    outline.push(side, distance.max(self.hair * f64::from(pushes) / 16.0))
                }
                None => return Some(targets),
            }
        }
        None
    }

    /// The side to push, and how far, if the outline grazes an edge or its start.
    fn push_to_clear(
        &self,
        [from, to]: [DVec2; 2],
        outline: &Outline,
        corners: &[DVec2],
    ) -> Option<(usize, f64)> {
        let (side, distance) = outline.outermost(from);
        if distance.abs() < self.hair {
            return Some((side, distance + CLEARANCE * self.hair));
        }
        let along = to - from;
        let (length_squared, band) = (along.length_squared(), self.hair * along.length());
        let corner = corners.iter().position(|&corner| {
            along.perp_dot(corner - from).abs() < band
                && (0.0..=length_squared).contains(&along.dot(corner - from))
        })?;
        let edge = Side::left_of(from, to);
        let [one, other] = outline.drifts(corner).map(|(side, drift)| {
            let rate = edge.normal().dot(drift);
            (side, ((CLEARANCE * self.hair).copysign(rate) - edge.distance(corners[corner])) / rate)
        });
        Some(if one.1 < other.1 { one } else { other })
    }
}
