//! Keeps the ground's heights through a cut, by clipping its triangles (Sutherland and Hodgman,
//! "Reentrant polygon clipping", 1974). A `DVec3` here is a point seen from above, and then its height.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::outline::Side;
use crate::{Polygon, TileBuilder, plan::ring_pairs};

/// A convex part of one triangle.
#[derive(Default)]
pub(super) struct Clipper {
    ring: Vec<DVec3>,
    spare: Vec<DVec3>,
}

impl Clipper {
    /// Starts again, with the part of a triangle that is inside all the sides.
    pub(super) fn clip(&mut self, triangle: [Vec3; 3], sides: &[Side]) -> &[DVec3] {
        let triangle = triangle.map(|point| point.zxy().as_dvec3());
        self.ring.clear();
        let excludes = |side: &Side| triangle.iter().all(|point| side.distance(point.truncate()) >= 0.0);
        if !sides.iter().any(excludes) {
            self.ring.extend(triangle);
            sides.iter().for_each(|side| self.cut(|point| side.distance(point.truncate())));
        }
        &self.ring
    }

    pub(super) fn keep_heights(&mut self, low: f64, high: f64) -> &[DVec3] {
        self.cut(|point| low - point.z);
        self.cut(|point| point.z - high);
        &self.ring
    }

    /// Removes what has an `excess` above zero.
    fn cut(&mut self, excess: impl Fn(DVec3) -> f64) {
        if self.ring.iter().all(|&point| excess(point) <= 0.0) {
            return;
        }
        self.spare.clear();
        for (from, to) in ring_pairs(&self.ring) {
            let (start, end) = (excess(from), excess(to));
            if start <= 0.0 {
                self.spare.push(from);
            }
            if start * end < 0.0 {
                self.spare.push(from + (to - from) * (start / (start - end)));
            }
        }
        std::mem::swap(&mut self.ring, &mut self.spare);
    }
}

/// The height detail of one piece.
#[derive(Default)]
pub(super) struct Detail {
    /// The piece's corners and then the extra points, seen from above.
    flat: Vec<DVec2>,
    extra_points: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// How many of the source's triangles have a part in the piece.
    facets: usize,
    sides: Vec<Side>,
    clipper: Clipper,
    fan: Vec<u32>,
}

impl Detail {
    /// Takes the part of the source's ground that lies in a piece. Points within `weld` become one.
    pub(super) fn cut_from(&mut self, source: Polygon<'_>, corners: impl Iterator<Item = DVec2>, weld: f64) {
        self.flat.clear();
        self.flat.extend(corners);
        self.sides.clear();
        self.sides.extend(ring_pairs(&self.flat).map(|(from, to)| Side::left_of(from, to)));
        self.extra_points.clear();
        self.triangles.clear();
        self.facets = 0;
        for triangle in source.triangles() {
            self.fan.clear();
            for point in self.clipper.clip(triangle, &self.sides) {
                let known =
                    self.flat.iter().position(|it| it.distance_squared(point.truncate()) < weld * weld);
                let index = known.unwrap_or_else(|| {
                    self.flat.push(point.truncate());
                    self.extra_points.push(point.as_vec3().yzx());
                    self.flat.len() - 1
                }) as u32;
                if !self.fan.contains(&index) {
                    self.fan.push(index);
                }
            }
            if let [first, rest @ ..] = &self.fan[..] {
                self.facets += usize::from(rest.len() > 1);
                self.triangles.extend(rest.windows(2).map(|pair| [*first, pair[0], pair[1]]));
            }
        }
    }

    /// Gives the detail to the polygon just added, unless its corners say it all.
    pub(super) fn add_to(&self, builder: &mut TileBuilder) {
        if self.facets > 1 {
            builder.add_detail(&self.extra_points, &self.triangles);
        }
    }
}
