//! Merges triangles into convex polygons, by dropping every edge that the corners at its ends can spare
//! (Hertel and Mehlhorn, 1983).

use navquery::AreaId;

use super::delaunay::{next, previous};
use super::triangles::{NONE, Triangles};
use crate::baker::plan;

/// The polygons as rings of the triangles' half-edges.
pub(in crate::baker) struct Polygons<'a> {
    triangles: &'a Triangles,
    next: Vec<usize>,
    previous: Vec<usize>,
}

impl<'a> Polygons<'a> {
    pub(in crate::baker) fn new(triangles: &'a Triangles) -> Self {
        let edges = 0..triangles.origins.len();
        let is_there = |edge: usize| triangles.origins[edge] != NONE;
        let mut polygons = Self {
            triangles,
            next: edges.clone().map(|edge| if is_there(edge) { next(edge) } else { NONE }).collect(),
            previous: edges.clone().map(previous).collect(),
        };
        let length = |edge: usize| triangles.place(edge).distance_squared(triangles.place(next(edge))) as f32;
        let is_inner =
            |&edge: &usize| is_there(edge) && !triangles.is_fixed(edge) && edge < triangles.twins[edge];
        let mut inner: Vec<_> =
            edges.filter(is_inner).map(|edge| (length(edge).to_bits(), edge as u32)).collect();
        inner.sort_unstable();
        // The longest first, which leaves the polygons compact.
        inner.into_iter().rev().for_each(|(_, edge)| polygons.drop_if_spare(edge as usize));
        polygons
    }

    fn drop_if_spare(&mut self, edge: usize) {
        let twin = self.triangles.twins[edge];
        if self.stays_convex(edge, twin) && self.stays_convex(twin, edge) {
            self.join(self.previous[edge], self.next[twin]);
            self.join(self.previous[twin], self.next[edge]);
            (self.next[edge], self.next[twin]) = (NONE, NONE);
        }
    }

    /// Whether the corner at the start of an edge would be convex without it.
    fn stays_convex(&self, edge: usize, twin: usize) -> bool {
        let [before, corner, after] =
            [self.previous[edge], edge, self.next[self.next[twin]]].map(|it| self.triangles.place(it));
        let turn = plan::turn(before, corner, after);
        turn > 0.0 || (turn == 0.0 && (corner - before).dot(after - corner) > 0.0)
    }

    fn join(&mut self, edge: usize, next: usize) {
        (self.next[edge], self.previous[next]) = (next, edge);
    }

    /// Visits each polygon's vertices, with its inside to their left, and its area.
    pub(in crate::baker) fn for_each(mut self, mut visit: impl FnMut(&[usize], AreaId)) {
        let mut corners = Vec::new();
        for start in 0..self.next.len() {
            corners.clear();
            let mut edge = start;
            while self.next[edge] != NONE {
                corners.push(self.triangles.origins[edge]);
                edge = std::mem::replace(&mut self.next[edge], NONE);
            }
            if !corners.is_empty() {
                visit(&corners, self.triangles.areas[start / 3]);
            }
        }
    }
}
