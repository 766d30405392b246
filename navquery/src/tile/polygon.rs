//! Read access to one polygon of a tile.

use glam::{Vec3, Vec3Swizzles};

use super::{Record, Shape, slice};
use crate::{AreaId, plan};

/// A convex polygon of a [`Tile`](super::Tile), in the Y-up frame.
#[derive(Clone, Copy)]
pub struct Polygon<'a> {
    pub(super) shape: &'a Shape,
    pub(crate) record: &'a Record,
}

impl std::fmt::Debug for Polygon<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(self.corners()).finish()
    }
}

impl<'a> Polygon<'a> {
    /// The kind of ground.
    pub fn area(self) -> AreaId {
        self.record.area
    }

    /// The corners, as positions in [`Tile::vertices`](super::Tile::vertices).
    #[inline]
    pub fn vertex_indices(self) -> &'a [u32] {
        slice(&self.shape.corners, &self.record.corners)
    }

    /// The corners, anticlockwise seen from above.
    #[inline]
    pub fn corners(self) -> impl ExactSizeIterator<Item = Vec3> + Clone + 'a {
        self.vertex_indices().iter().map(move |&vertex| self.shape.vertices[vertex as usize])
    }

    /// The triangles that give the ground's height: the detail, or else a fan of the corners.
    pub fn triangles(self) -> impl ExactSizeIterator<Item = [Vec3; 3]> + Clone + 'a {
        let detail = self.detail_triangles().len();
        (0..if detail == 0 { self.vertex_indices().len() - 2 } else { detail })
            .map(move |at| self.triangle(at))
    }

    #[inline(always)]
    pub(super) fn triangle(self, at: usize) -> [Vec3; 3] {
        let (corners, points) = (self.vertex_indices(), self.detail_points());
        let point = |index: u32| match corners.get(index as usize) {
            Some(&vertex) => self.shape.vertices[vertex as usize],
            None => points[index as usize - corners.len()],
        };
        let [a, b, c] = self.detail_triangles().get(at).copied().unwrap_or([0, at as u32 + 1, at as u32 + 2]);
        [point(a), point(b), point(c)]
    }

    /// Its size seen from above.
    pub fn surface_area(self) -> f64 {
        let first = self.shape.vertices[self.vertex_indices()[0] as usize];
        self.edges().map(|(from, to)| plan::triangle_area([first, from, to])).sum()
    }

    /// The mean of the corners seen from above, at the height of the ground.
    pub fn centre(self) -> Vec3 {
        let sum: glam::DVec2 = self.corners().map(|corner| corner.xz().as_dvec2()).sum();
        let centre = (sum / self.corners().len() as f64).as_vec2();
        plan::lift(centre, self.height_at(centre))
    }

    /// How far rounding may have moved a point of its detail.
    pub(crate) fn detail_rounding(self) -> f32 {
        if self.detail_points().is_empty() { 0.0 } else { self.record.lattice.spacing() as f32 }
    }

    /// Each corner with the next.
    pub(crate) fn edges(self) -> impl Iterator<Item = (Vec3, Vec3)> + Clone + 'a {
        let vertices = &self.shape.vertices;
        plan::ring_pairs(self.vertex_indices())
            .map(|(from, to)| (vertices[from as usize], vertices[to as usize]))
    }

    #[inline]
    pub(crate) fn detail_points(self) -> &'a [Vec3] {
        slice(&self.shape.detail_points, &self.record.detail_points)
    }

    /// Indices count the corners first, then the detail points.
    #[inline]
    pub(crate) fn detail_triangles(self) -> &'a [[u32; 3]] {
        slice(&self.shape.detail_triangles, &self.record.detail_triangles)
    }
}
