//! Merges a tile's triangles into convex polygons, across any edge that is not part of a contour.

use navquery::{AreaId, ConvexMerger};

use super::delaunay::next;
use super::triangles::{NONE, Triangles};
use crate::baker::plan;

/// The polygons as rings of the triangles' half-edges.
pub(in crate::baker) struct Polygons<'a> {
    triangles: &'a Triangles,
    merger: ConvexMerger,
}

impl<'a> Polygons<'a> {
    pub(in crate::baker) fn new(triangles: &'a Triangles) -> Self {
        let (edges, count) = (0..triangles.origins.len(), triangles.origins.len() / 3);
        let is_there = |edge: usize| triangles.origins[edge] != NONE;
        let mut merger = ConvexMerger::new(count);
        (0..count).filter(|triangle| !is_there(3 * triangle)).for_each(|triangle| merger.leave_out(triangle));
        let length = |edge: usize| triangles.place(edge).distance_squared(triangles.place(next(edge))) as f32;
        let is_inner =
            |&edge: &usize| is_there(edge) && !triangles.is_fixed(edge) && edge < triangles.twins[edge];
        let mut inner: Vec<_> =
            edges.filter(is_inner).map(|edge| (length(edge).to_bits(), edge as u32)).collect();
        inner.sort_unstable();
        let is_convex = |edges: [usize; 3]| {
            let [before, corner, after] = edges.map(|edge| triangles.place(edge));
            let turn = plan::turn(before, corner, after);
            turn > 0.0 || (turn == 0.0 && (corner - before).dot(after - corner) > 0.0)
        };
        // The longest first, which leaves the polygons compact.
        for edge in inner.into_iter().rev().map(|(_, edge)| edge as usize) {
            merger.merge_across(edge, triangles.twins[edge], is_convex);
        }
        Self { triangles, merger }
    }

    /// Visits each polygon's vertices, with its inside to their right, and its area.
    pub(in crate::baker) fn for_each(self, mut visit: impl FnMut(&[usize], AreaId)) {
        let mut vertices = Vec::new();
        self.merger.for_each_polygon(|edges| {
            vertices.clear();
            vertices.extend(edges.iter().map(|&edge| self.triangles.origins[edge]));
            visit(&vertices, self.triangles.areas[edges[0] / 3]);
        });
    }
}
