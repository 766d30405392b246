//! Read access to one polygon of a tile, and the height of the ground over it.

use glam::{Vec2, Vec3, Vec3Swizzles};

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
        let (corners, points, detail) =
            (self.vertex_indices(), self.detail_points(), self.detail_triangles());
        let point = move |index: u32| match corners.get(index as usize) {
            Some(&vertex) => self.shape.vertices[vertex as usize],
            None => points[index as usize - corners.len()],
        };
        let count = if detail.is_empty() { corners.len() - 2 } else { detail.len() };
        (0..count).map(move |at| {
            let [a, b, c] = detail.get(at).copied().unwrap_or([0, at as u32 + 1, at as u32 + 2]);
            [point(a), point(b), point(c)]
        })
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

    /// The ground's height at (x, z), or at the nearest point of the polygon if that lies outside.
    pub fn height_at(self, point: Vec2) -> f32 {
        for [a, b, c] in self.triangles() {
            let [to_a, to_b, to_c] = [a.xz() - point, b.xz() - point, c.xz() - point];
            let weights = Vec3::new(to_c.perp_dot(to_b), to_a.perp_dot(to_c), to_b.perp_dot(to_a));
            let total = weights.element_sum();
            if (weights.x >= 0.0) & (weights.y >= 0.0) & (weights.z >= 0.0) && total > 0.0 {
                return a.y + (b.y - a.y) * (weights.y / total) + (c.y - a.y) * (weights.z / total);
            }
        }
        self.height_of_nearest_edge(point)
    }

    fn height_of_nearest_edge(self, point: Vec2) -> f32 {
        let mut best = (f32::INFINITY, 0.0);
        for [a, b, c] in self.triangles() {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let share = plan::nearest_share(from.xz(), to.xz(), point);
                let distance = plan::point_at(from.xz(), to.xz(), share).distance_squared(point);
                if distance < best.0 {
                    best = (distance, from.y + (to.y - from.y) * share);
                }
            }
        }
        best.1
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
