//! Tells whether a point is inside a solid, by rays that go out sideways.
//!
//! A ray from inside a closed shell that faces outward leaves through the back of a face. A ray from a room
//! or from inside a sky box meets a front first, and a ray under a one-sided floor meets nothing. Sideways rays
//! do not care whether the shell has a bottom.

use glam::{Vec2, Vec3, Vec3Swizzles};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Triangle;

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
    /// A triangle of the shell round a point on the floor of an island that is `extent` across.
    pub(super) fn shell_round(&self, point: Vec3, extent: f32) -> Option<u32> {
        let origin = point + Vec3::Y * self.recipe.height * 0.53;
        let tiles = (extent / self.bins.tiling.tile_size) as usize + TILES_BEYOND;
        HEADINGS.into_iter().try_fold(0, |_, heading| self.way_out(origin, heading.into(), tiles))
    }

    /// The face through which a ray first leaves more shells than it has entered.
    fn way_out(&self, origin: Vec3, heading: Vec2, tiles: usize) -> Option<u32> {
        let ray = Ray::new(origin, Vec3::new(heading.x, 0.0, heading.y));
        let mut depth = 0;
        for tile in 0..tiles {
            let [near, far] = [tile, tile + 1].map(|count| count as f32 * self.bins.tiling.tile_size);
            let stretch = plan::bounds([near, far].map(|distance| origin.xz() + heading * distance));
            let hits =
                self.bins.within(stretch).into_iter().filter_map(|triangle| self.hit(&ray, triangle, far));
            let mut hits: Vec<_> = hits.filter(|hit| (near..far).contains(&hit.0)).collect();
            hits.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, is_back, triangle) in hits {
                depth += if is_back { -1 } else { 1 };
                if depth < 0 {
                    return Some(triangle);
                }
            }
        }
        None
    }

    /// Where a ray meets a triangle, and whether from behind.
    fn hit(&self, ray: &Ray, triangle: u32, far: f32) -> Option<(f32, bool, u32)> {
        let [a, b, c] = self.level.corners(triangle as usize);
        if a.y.max(b.y).max(c.y) < ray.origin.y || a.y.min(b.y).min(c.y) > ray.origin.y {
            return None;
        }
        self.recipe.area_of(self.level, triangle as usize)?;
        let distance = Triangle::new(a, b, c).cast_local_ray(ray, far, false)?;
        let is_back = (b - a).cross(c - a).dot(ray.dir) > 0.0;
        // The front of a two-sided wall must count before its back.
        let delay = if is_back { self.recipe.cell_size / 50.0 } else { 0.0 };
        Some(((distance + delay).min(if distance < far { far.next_down() } else { far }), is_back, triangle))
    }
}
