//! A cost that no way to the goal can beat, from geometry alone.

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::costs::Costs;
use crate::{
    NavMesh,
    plan::{cross, nearest_on_segment},
};

/// Walking costs at least the cheapest area's rate. A path that does better must take a link that
/// is cheaper than that, and then still has the last such link and the walk from it to pay for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bound {
    pub(super) goal: Vec2,
    pub(super) rate: f32,
    /// The least cost of a shortcut and the rest of the way. Infinite if there is none.
    pub(super) by_shortcut: f32,
}

impl Bound {
    /// The bound of a search with no goal.
    pub(super) const NONE: Self = Self { goal: Vec2::ZERO, rate: 0.0, by_shortcut: f32::INFINITY };

    pub(super) fn new(mesh: &NavMesh, costs: &Costs, goal: Vec2) -> Self {
        let (rate, mut by_shortcut) = (costs.least, f32::INFINITY);
        for &link in mesh.links.priced.iter() {
            let Some((ends, price)) = costs.filter.link(mesh, link) else { continue };
            let [from, to] = ends.map(|end| end.point.xz());
            if price < rate * from.distance(to) {
                let back =
                    if mesh.links()[link as usize].one_way { f32::INFINITY } else { from.distance(goal) };
                by_shortcut = by_shortcut.min(price + rate * to.distance(goal).min(back));
            }
        }
        Self { goal, rate, by_shortcut }
    }

    #[inline]
    pub(super) fn from(&self, point: Vec2) -> f32 {
        (self.rate * point.distance(self.goal)).min(self.by_shortcut)
    }

    /// The bound from `root` for a path that first runs straight, over ground that costs `rate`, to the
    /// part of a portal that lies between two rays.
    #[inline]
    pub(super) fn through(&self, root: Vec2, rays: [DVec2; 2], portal: [Vec2; 2], rate: f32) -> f64 {
        let offset = |point: Vec2| point.as_dvec2() - root.as_dvec2();
        let (start, end, goal) = (offset(portal[0]), offset(portal[1]), offset(self.goal));
        let along = end - start;
        let depth = cross(start, along);
        let hit = |ray: DVec2| ray * (depth / cross(ray, along));
        // A goal on the near side is as far by way of the portal as its mirror image is.
        let overshoot = cross(goal, along) - depth;
        let mirror = if overshoot < 0.0 {
            along.perp() * (2.0 * overshoot / along.length_squared())
        } else {
            DVec2::ZERO
        };
        let image = goal - mirror;
        let by_way_of = |point: DVec2| point.length() + point.distance(goal);
        let length = if cross(rays[0], image) < 0.0 {
            by_way_of(hit(rays[0]))
        } else if cross(image, rays[1]) < 0.0 {
            by_way_of(hit(rays[1]))
        } else {
            image.length()
        };
        if rate == self.rate && self.by_shortcut == f32::INFINITY {
            return f64::from(rate) * length;
        }
        let [right, left] = rays.map(|ray| hit(ray).as_vec2());
        let approach = f64::from(nearest_on_segment(right, left, Vec2::ZERO).length());
        let walking = f64::from(self.rate) * length + f64::from(rate - self.rate) * approach;
        walking.min(f64::from(rate) * approach + f64::from(self.by_shortcut))
    }
}
