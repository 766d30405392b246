//! The volumes that are not walkable, which a body in the air must keep out of too.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::level::{Collider, Volume};
use crate::rings;

pub(super) struct Hazards<'a> {
    collider: &'a Collider<'a>,
    /// Every volume's box and number, or none if all are walkable.
    boxes: RTree<GeomWithData<Rectangle<[f32; 3]>, usize>>,
}

impl<'a> Hazards<'a> {
    pub(super) fn new(collider: &'a Collider<'a>) -> Self {
        let recipe = collider.recipe;
        let any = recipe.volumes.iter().any(|volume| !recipe.walkable[volume.area.index()]);
        let leaf = |(index, volume): (usize, &Volume)| {
            let [min, max] =
                volume.ring.iter().fold([Vec2::MAX, Vec2::MIN], |[min, max], &it| [min.min(it), max.max(it)]);
            GeomWithData::new(
                Rectangle::from_corners([min.x, volume.bottom, min.y], [max.x, volume.top, max.y]),
                index,
            )
        };
        Self {
            collider,
            boxes: RTree::bulk_load(recipe.volumes.iter().enumerate().filter(|_| any).map(leaf).collect()),
        }
    }

    /// Whether the agent, from its feet to its head, goes from one point to another without entering one.
    pub(super) fn are_avoided(&self, from: Vec3, to: Vec3) -> bool {
        let (recipe, radius) = (self.collider.recipe, self.collider.body_radius());
        let (low, high) = (Vec3::new(-radius, 0.0, -radius), Vec3::new(radius, recipe.height, radius));
        let swept = AABB::from_corners((from.min(to) + low).to_array(), (from.max(to) + high).to_array());
        let near: Vec<_> = self.boxes.locate_in_envelope_intersecting(swept).map(|leaf| leaf.data).collect();
        let is_safe = |volume: usize| recipe.walkable[recipe.volumes[volume].area.index()];
        // A later volume beats an earlier one here as it does on the ground.
        let is_overruled = |hazard: usize| {
            let covers = |volume: &Volume| [from, to].iter().all(|&end| volume.holds(end));
            near.iter().any(|&later| later > hazard && is_safe(later) && covers(&recipe.volumes[later]))
        };
        let is_entered = |volume: &Volume| {
            let Some(way) = within_heights([from, to], volume.bottom - recipe.height, volume.top) else {
                return false;
            };
            rings::holds(&volume.ring, way[0])
                || rings::edges(&volume.ring).any(|edge| gap(edge, way) < radius)
        };
        near.iter()
            .all(|&volume| is_safe(volume) || !is_entered(&recipe.volumes[volume]) || is_overruled(volume))
    }
}

/// The part of a line that lies between two heights, seen from above.
fn within_heights([from, to]: [Vec3; 2], low: f32, high: f32) -> Option<[Vec2; 2]> {
    let held = |end: Vec3| match end.y.clamp(low, high) {
        height if height == end.y => end.xz(),
        height => from.lerp(to, (height - from.y) / (to.y - from.y)).xz(),
    };
    (from.y.max(to.y) >= low && from.y.min(to.y) <= high).then(|| [held(from), held(to)])
}

/// The distance between two segments.
fn gap(one: [Vec2; 2], other: [Vec2; 2]) -> f32 {
    let distance = |point: Vec2, [from, to]: [Vec2; 2]| {
        let share = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
        point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    let ends =
        [distance(one[0], other), distance(one[1], other), distance(other[0], one), distance(other[1], one)];
    if rings::cross(one, other) { 0.0 } else { ends.into_iter().fold(f32::MAX, f32::min) }
}
