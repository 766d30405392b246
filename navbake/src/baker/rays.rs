//! Casts rays at the level's triangles, with the tiles' bins as the only index.

use glam::{Vec3, Vec3Swizzles};
use navquery::MeshBuilder;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Triangle;

use super::bins::Bins;
use super::plan;
use crate::Level;
use crate::level::Recipe;

#[derive(Clone, Copy)]
pub(super) struct Rays<'a> {
    pub level: &'a Level,
    pub recipe: &'a Recipe,
    pub bins: &'a Bins,
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub distance: f32,
    pub is_back: bool,
    pub looks_up: bool,
    pub triangle: u32,
}

impl Rays<'_> {
    /// For a mesh of the recipe's tiles, with no links yet.
    pub(super) fn builder(&self) -> MeshBuilder {
        self.recipe.describe_ground(MeshBuilder::new(self.bins.tiling.tile_size))
    }

    /// All that a ray meets within a distance, in order.
    pub(super) fn cast(&self, origin: Vec3, direction: Vec3, distance: f32) -> Vec<Hit> {
        let (ray, end) = (Ray::new(origin, direction), origin + direction * distance);
        let (low, high) = (origin.min(end), origin.max(end));
        let is_near = |&triangle: &u32| {
            let [a, b, c] = self.level.corners(triangle as usize);
            (a.min(b).min(c).cmple(high) & a.max(b).max(c).cmpge(low)).all()
        };
        let near = self.bins.within(plan::bounds([origin.xz(), end.xz()])).into_iter().filter(is_near);
        let mut hits: Vec<_> =
            near.filter_map(|it| self.hit(&ray, it)).filter(|hit| hit.distance < distance).collect();
        self.sort(&mut hits);
        hits
    }

    /// Puts hits in order. The front of a two-sided wall comes before its back.
    pub(super) fn sort(&self, hits: &mut [Hit]) {
        let order = |hit: &Hit| hit.distance + if hit.is_back { self.recipe.height / 500.0 } else { 0.0 };
        hits.sort_by(|a, b| order(a).total_cmp(&order(b)));
    }

    pub(super) fn hit(&self, ray: &Ray, triangle: u32) -> Option<Hit> {
        let [a, b, c] = self.level.corners(triangle as usize);
        let (distance, normal) =
            (Triangle::new(a, b, c).cast_local_ray(ray, f32::MAX, false)?, (b - a).cross(c - a));
        Some(Hit {
            distance,
            is_back: normal.dot(ray.dir) > 0.0,
            looks_up: normal.y > 0.01 * normal.length(),
            triangle,
        })
    }
}
