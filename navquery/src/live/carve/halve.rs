//! Halves a patchwork along a line that passes through none of its vertices.
//!
//! The halves are joined again by a seam. As every edge on the line is one that this cut made, the seam cannot
//! join what was apart.

use std::collections::BTreeMap;

use glam::DVec2;

use super::{
    outline::bounds,
    patchwork::{Patchwork, Piece},
};
use crate::{mesh::Divide, plan::ring_pairs, tile::NONE};

/// The line may stray from the middle by this share of the length, to keep away from vertices.
const LEEWAY: f64 = 0.15;

/// A patchwork's coordinates are (z, x).
fn coordinate(divide: Divide) -> usize {
    usize::from(divide.axis == 0)
}

impl Patchwork {
    /// A line across the longer side. `None` if that is under `least_length`, or there is no room for a line.
    pub(super) fn divide(&self, least_length: f32) -> Option<Divide> {
        let [min, max] = bounds(self.points.iter().copied());
        let across = (max - min).max_position();
        let (middle, length) = (min[across].midpoint(max[across]), max[across] - min[across]);
        let ends = [middle - LEEWAY * length, middle + LEEWAY * length];
        let within =
            self.points.iter().map(|point| point[across]).filter(|at| (ends[0]..ends[1]).contains(at));
        let mut stops: Vec<f64> = within.chain(ends).collect();
        stops.sort_unstable_by(f64::total_cmp);
        let [low, high] = *stops.array_windows().max_by(|[a, b], [c, d]| (b - a).total_cmp(&(d - c)))?;
        let divide = Divide { axis: [2, 0][across], at: low.midpoint(high) as f32 };
        (length >= f64::from(least_length) && high - low > 4.0 * self.hair).then_some(divide)
    }

    /// What lies short of the line, and what lies beyond it.
    pub(super) fn halves(&self, divide: Divide) -> [Self; 2] {
        [false, true].map(|is_beyond| {
            let mut half =
                Self { points: Vec::new(), vertices: Vec::new(), pieces: Vec::new(), hair: self.hair };
            let (mut numbers, mut crossings) = (vec![NONE; self.points.len()], BTreeMap::new());
            let is_kept = |vertex| (self.at(vertex)[coordinate(divide)] > f64::from(divide.at)) == is_beyond;
            for piece in self.pieces.iter().filter(|piece| piece.corners.iter().copied().any(is_kept)) {
                let mut corners = Vec::with_capacity(piece.corners.len() + 1);
                for (from, to) in ring_pairs(&piece.corners) {
                    if is_kept(from) {
                        corners.push(half.borrow_point(self, from, &mut numbers));
                    }
                    if is_kept(from) != is_kept(to) {
                        // Near the tip of a thin piece two crossings round to one point, and must be one vertex.
                        let point = self.crossing(divide, from.min(to), from.max(to));
                        let name =
                            (if is_kept(from) { from } else { to }, point.to_array().map(f64::to_bits));
                        corners.push(*crossings.entry(name).or_insert_with(|| half.add_point(point)));
                    }
                }
                match piece.corners.iter().copied().all(is_kept) {
                    true => half.pieces.push(Piece { corners, ..*piece }),
                    false => half.keep(&Piece { corners: Vec::new(), ..*piece }, vec![corners]),
                }
            }
            half
        })
    }

    fn borrow_point(&mut self, other: &Self, vertex: u32, numbers: &mut [u32]) -> u32 {
        let number = &mut numbers[vertex as usize];
        if *number == NONE {
            *number = self.add_point(other.at(vertex));
            self.vertices[*number as usize] = other.vertices[vertex as usize];
        }
        *number
    }

    fn crossing(&self, divide: Divide, from: u32, to: u32) -> DVec2 {
        let (from, to, across, at) = (self.at(from), self.at(to), coordinate(divide), f64::from(divide.at));
        let mut point = from + (to - from) * ((at - from[across]) / (to[across] - from[across]));
        point[across] = at;
        point.as_vec2().as_dvec2()
    }
}
