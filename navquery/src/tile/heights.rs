//! The height of the ground over a polygon.
//!
//! A polygon on rough ground has hundreds of height triangles. The ground is cut into bands along
//! each axis, and each triangle has a mask of the bands that it lies in, so a scan rejects nearly
//! all of them with one comparison.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Polygon, slice};
use crate::{
    bits::{BITS, mask_of, ones},
    plan,
};

/// The bands of one polygon. They repeat after 16, and a mask has 16 bits for each axis.
#[derive(Clone, Copy)]
struct Bands {
    origin: Vec2,
    per_unit: f32,
}

/// How far outside a triangle, in bands, its mask reaches. It covers the rounding of detail points.
const MARGIN: f32 = 1.0 / 128.0;

impl Bands {
    #[inline]
    fn of(polygon: Polygon<'_>) -> Self {
        let origin = polygon.shape.vertices[polygon.vertex_indices()[0] as usize].xz();
        Self { origin, per_unit: (2048.0 * polygon.record.lattice.spacing() as f32).recip() }
    }

    #[inline]
    fn mask(self, min: Vec2, max: Vec2, margin: f32) -> u32 {
        let band =
            |point: Vec2, margin: f32| ((point - self.origin) * self.per_unit + (64.0 + margin)).as_uvec2();
        let (first, last) = (band(min, -margin), band(max, margin));
        let run = |first: u32, last: u32| {
            u32::from((u16::MAX >> (15 - last.wrapping_sub(first).min(15))).rotate_left(first))
        };
        run(first.x, last.x) << 16 | run(first.y, last.y)
    }
}

impl Polygon<'_> {
    /// The ground's height at (x, z), or at the nearest point of the polygon if that lies outside.
    pub fn height_at(self, point: Vec2) -> f32 {
        let (bands, masks) =
            (Bands::of(self), slice(&self.shape.detail_bands, &self.record.detail_triangles));
        if masks.is_empty() {
            let inside = self.triangles().find_map(|triangle| height_within(triangle, point));
            return inside.unwrap_or_else(|| nearest_edge(self.triangles(), point).1);
        }
        let wanted = bands.mask(point, point, 0.0);
        let near = || {
            let chunks = masks.chunks(BITS).zip((0..).step_by(BITS));
            let near = chunks.flat_map(|(chunk, first)| {
                ones(mask_of(chunk, |mask| mask & wanted == wanted)).map(move |at| first + at)
            });
            near.map(|at| self.triangle(at))
        };
        near().find_map(|triangle| height_within(triangle, point)).unwrap_or_else(|| {
            let (distance, height) = nearest_edge(near(), point);
            if distance * bands.per_unit <= MARGIN { height } else { nearest_edge(self.triangles(), point).1 }
        })
    }

    /// The height triangle that holds (x, z), if any does.
    pub(crate) fn triangle_at(self, point: Vec2) -> Option<[Vec3; 3]> {
        let masks = slice(&self.shape.detail_bands, &self.record.detail_triangles);
        let wanted = Bands::of(self).mask(point, point, 0.0);
        let is_near = |&at: &usize| masks.get(at).is_none_or(|mask| mask & wanted == wanted);
        let mut near = (0..self.triangles().len()).filter(is_near).map(|at| self.triangle(at));
        near.find(|&triangle| height_within(triangle, point).is_some())
    }

    /// The mask of each of its detail triangles.
    pub(super) fn band_masks(self) -> impl Iterator<Item = u32> {
        let bands = Bands::of(self);
        (0..self.detail_triangles().len()).map(move |at| {
            let [a, b, c] = self.triangle(at);
            bands.mask(a.xz().min(b.xz()).min(c.xz()), a.xz().max(b.xz()).max(c.xz()), MARGIN)
        })
    }
}

#[inline]
fn height_within([a, b, c]: [Vec3; 3], point: Vec2) -> Option<f32> {
    let [to_a, to_b, to_c] = [a.xz() - point, b.xz() - point, c.xz() - point];
    let weights = Vec3::new(to_c.perp_dot(to_b), to_a.perp_dot(to_c), to_b.perp_dot(to_a));
    let total = weights.element_sum();
    (weights.min_element() >= 0.0 && total > 0.0)
        .then(|| a.y + (b.y - a.y) * (weights.y / total) + (c.y - a.y) * (weights.z / total))
}

/// The distance to the nearest edge of any triangle, and its height there.
fn nearest_edge(triangles: impl Iterator<Item = [Vec3; 3]>, point: Vec2) -> (f32, f32) {
    let mut best = (f32::INFINITY, 0.0);
    for [a, b, c] in triangles {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let share = plan::nearest_share(from.xz(), to.xz(), point);
            let distance = plan::point_at(from.xz(), to.xz(), share).distance_squared(point);
            if distance < best.0 {
                best = (distance, from.y + (to.y - from.y) * share);
            }
        }
    }
    (best.0.sqrt(), best.1)
}
