//! Tells whether a point is inside a solid, by rays that go up and sideways.
//!
//! A ray from inside a closed shell that faces outward leaves through the back of a face. A ray from a room
//! or from inside a sky box meets a front first, and a ray under a one-sided floor meets nothing. Sideways rays
//! do not care whether the shell has a bottom.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::TileKey;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Triangle;
use rayon::prelude::*;

use super::bins::Bins;
use super::plan;
use crate::Level;
use crate::level::Recipe;

/// Roughly a fifth of a turn apart, and along no axis or diagonal, where levels have their edges.
const HEADINGS: [[f32; 2]; 5] =
    [[0.993, 0.118], [0.195, 0.981], [-0.873, 0.488], [-0.734, -0.679], [0.419, -0.908]];

/// How many tiles beyond an island's own extent a ray looks for the shell.
const TILES_BEYOND: usize = 8;

pub(super) struct Solids<'a> {
    pub level: &'a Level,
    pub recipe: &'a Recipe,
    pub bins: &'a Bins,
}

impl Solids<'_> {
    /// For each point on a floor, whether the way straight up leads out through the back of a face.
    pub(super) fn are_buried(&self, points: &[Vec3]) -> Vec<bool> {
        let mut by_tile = BTreeMap::<TileKey, Vec<usize>>::new();
        for (index, point) in points.iter().enumerate() {
            by_tile.entry(self.bins.tiling.span(point.xz(), point.xz())[0]).or_default().push(index);
        }
        let buried_in = |(key, indices): (TileKey, Vec<usize>)| {
            // The middle of a polygon often lies right under an edge, which a ray would count twice.
            let aside = Vec3::new(0.013, 0.0, 0.007) * self.recipe.cell_size;
            let rays: Vec<_> =
                indices.iter().map(|&index| Ray::new(self.eye(points[index]) + aside, Vec3::Y)).collect();
            let mut hits = vec![Vec::new(); rays.len()];
            for triangle in self.bins.triangles(key) {
                let [a, b, c] = self.level.corners(triangle as usize);
                let (low, high) = (a.min(b).min(c).with_y(f32::NEG_INFINITY), a.max(b).max(c));
                for (ray, hits) in rays.iter().zip(&mut hits) {
                    if (low.cmple(ray.origin) & ray.origin.cmple(high)).all() {
                        hits.extend(self.hit(ray, triangle));
                    }
                }
            }
            indices
                .into_iter()
                .zip(hits)
                .filter_map(|(index, hits)| self.way_out(hits).map(|_| index))
                .collect::<Vec<_>>()
        };
        let mut buried = vec![false; points.len()];
        for index in by_tile.into_par_iter().flat_map_iter(buried_in).collect::<Vec<_>>() {
            buried[index] = true;
        }
        buried
    }

    /// A triangle of the shell round a point on the floor of an island that is `extent` across.
    pub(super) fn shell_round(&self, point: Vec3, extent: f32) -> Option<u32> {
        let tiles = (extent / self.bins.tiling.tile_size) as usize + TILES_BEYOND;
        HEADINGS
            .into_iter()
            .try_fold(0, |_, heading| self.way_out_sideways(self.eye(point), heading.into(), tiles))
    }

    /// Clear of the floor and the ceiling, at a height where levels seldom have an edge.
    fn eye(&self, floor: Vec3) -> Vec3 {
        floor + Vec3::Y * self.recipe.height * 0.53
    }

    fn way_out_sideways(&self, origin: Vec3, heading: Vec2, tiles: usize) -> Option<u32> {
        let ray = Ray::new(origin, Vec3::new(heading.x, 0.0, heading.y));
        let is_level_with = |&triangle: &u32| {
            let [a, b, c] = self.level.corners(triangle as usize);
            (a.y.min(b.y).min(c.y)..=a.y.max(b.y).max(c.y)).contains(&origin.y)
        };
        let mut hits = Vec::new();
        (0..tiles).find_map(|tile| {
            let [near, far] = [tile, tile + 1].map(|count| count as f32 * self.bins.tiling.tile_size);
            let stretch = plan::bounds([near, far].map(|distance| origin.xz() + heading * distance));
            let found = self
                .bins
                .within(stretch)
                .into_iter()
                .filter(is_level_with)
                .filter_map(|it| self.hit(&ray, it));
            hits.extend(found.filter(|hit| (near..far).contains(&hit.distance)));
            self.way_out(hits.clone())
        })
    }

    /// The face through which a ray first leaves more shells than it has entered.
    fn way_out(&self, mut hits: Vec<Hit>) -> Option<u32> {
        // The front of a two-sided wall must count before its back.
        let order = |hit: &Hit| hit.distance + if hit.is_back { self.recipe.cell_size / 50.0 } else { 0.0 };
        hits.sort_by(|a, b| order(a).total_cmp(&order(b)));
        let mut depth = 0;
        let leaves = |hit: &Hit| {
            depth += if hit.is_back { -1 } else { 1 };
            depth < 0
        };
        hits.into_iter().find(leaves).map(|hit| hit.triangle)
    }

    fn hit(&self, ray: &Ray, triangle: u32) -> Option<Hit> {
        let [a, b, c] = self.level.corners(triangle as usize);
        let distance = Triangle::new(a, b, c).cast_local_ray(ray, f32::MAX, false)?;
        Some(Hit { distance, is_back: (b - a).cross(c - a).dot(ray.dir) > 0.0, triangle })
    }
}

#[derive(Clone, Copy)]
struct Hit {
    distance: f32,
    is_back: bool,
    triangle: u32,
}
