//! Finds ground for something whose own has been taken, without putting it through a wall.
//!
//! The nearest ground to a crate that stands against a wall is often in the next room. So the way there is held
//! to the tiles as they were baked, and to the other obstacles.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{NavMesh, PolygonRef, Spot, grid, seams::Extent};
use crate::{
    Reach, Tile,
    plan::{self, Bounds},
    tile::NONE,
};

/// The ground that one obstacle takes.
#[derive(Clone, Debug)]
pub(crate) struct Hole {
    /// A convex ring, anticlockwise seen from above.
    pub(crate) corners: Vec<Vec2>,
    /// How far inside the ring the obstacle itself begins.
    pub(crate) padding: f32,
    /// The lowest and the highest floor that it blocks.
    pub(crate) heights: [f32; 2],
}

impl Hole {
    /// Whether a move leads into the hole from outside, or from its padding into the obstacle.
    fn bars(&self, from: Vec3, to: Vec3, tolerance: f32) -> bool {
        if from.y.max(to.y) < self.heights[0] || from.y.min(to.y) > self.heights[1] {
            return false;
        }
        let depths =
            || plan::ring_pairs(&self.corners).map(|side| [from, to].map(|end| depth(side, end.xz())));
        let start = depths().map(|[start, _]| start).fold(f32::INFINITY, f32::min);
        let Some(limit) = [tolerance, self.padding - tolerance].into_iter().find(|&limit| start < limit)
        else {
            return false;
        };
        // The shares of the move that are deeper than that inside every side.
        let (mut first, mut last) = (0.0_f32, 1.0_f32);
        for [start, end] in depths() {
            match (start < limit, end < limit) {
                (true, true) => return false,
                (true, false) => first = first.max((limit - start) / (end - start)),
                (false, true) => last = last.min((limit - start) / (end - start)),
                (false, false) => {}
            }
        }
        first < last
    }
}

impl NavMesh {
    /// [`NavMesh::nearest_spot`], among the places that a straight walk from `point` leads to.
    pub(crate) fn footing(
        &self,
        point: Vec3,
        reach: Reach,
        accept: impl Fn(PolygonRef) -> bool,
    ) -> Option<Spot> {
        let from = self.nearest_baked_point(point, reach)?;
        self.nearest_spot(point, reach, |polygon| {
            accept(polygon)
                && self.is_clear(from, self.spot_at(polygon, self.nearest_in(polygon, point.xz())).point)
        })
    }

    /// Ranks points as [`NavMesh::nearest_spot`] does.
    fn nearest_baked_point(&self, point: Vec3, reach: Reach) -> Option<Vec3> {
        let (bounds, mut best) = (reach.around(point), (None, (f32::INFINITY, 0.0)));
        self.for_each_baked_polygon(&bounds, |tile, index| {
            let polygon = tile.polygon(index);
            let flat = plan::nearest_in_polygon(polygon.edges().map(|(a, b)| (a.xz(), b.xz())), point.xz());
            let (near, across) = (plan::lift(flat, polygon.height_at(flat)), flat.distance(point.xz()));
            let rise = (near.y - point.y).abs();
            let rank = (Vec2::new(across, (rise - self.agent_climb()).max(0.0)).length_squared(), rise);
            if across <= reach.across && (bounds.min.y..=bounds.max.y).contains(&near.y) && rank < best.1 {
                best = (Some(near), rank);
            }
        });
        best.0
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let rounding = 8.0 * f32::EPSILON * from.xz().abs().max_element();
        let (tolerance, floor) = (rounding.max(self.agent_height() / 5000.0), self.agent_height() / 2.0);
        let margin = Vec3::new(tolerance, floor, tolerance);
        let bounds = Bounds { min: from.min(to) - margin, max: from.max(to) + margin };
        let mut is_clear = true;
        self.for_each_slot_in(&bounds, |slot| {
            is_clear &= !self.slots[slot as usize].holes.iter().any(|hole| hole.bars(from, to, tolerance));
        });
        self.for_each_baked_polygon(&bounds, |tile, index| {
            let (polygon, extent) = (tile.polygon(index), Extent::of_tile(tile.key(), self.tile_size()));
            for ((start, end), corner) in polygon.edges().zip(polygon.record.corners.clone()) {
                is_clear &= tile.adjacency.across[corner as usize].polygon != NONE
                    || extent.has_on_border(start, end)
                    || !crossing([start, end], [from, to], tolerance).is_some_and(|rise| rise.abs() < floor);
            }
        });
        is_clear
    }

    fn for_each_baked_polygon(&self, bounds: &Bounds, mut visit: impl FnMut(&Arc<Tile>, usize)) {
        grid::for_each_between(&self.slot_of, grid::key_range(bounds, self.tile_size()), |&slot| {
            let slot = &self.slots[slot as usize];
            let tile = slot.carved_from.as_ref().unwrap_or(&slot.stitched.tile);
            tile.lookup.for_each_in(bounds, |index| visit(tile, index as usize));
        });
    }
}

/// How far a point is to the left of an edge.
fn depth((start, end): (Vec2, Vec2), point: Vec2) -> f32 {
    plan::side(start, end, point) as f32 / start.distance(end).max(f32::MIN_POSITIVE)
}

/// How far over a wall a move passes, if it crosses it as seen from above. To touch it from inside is no crossing.
fn crossing([start, end]: [Vec3; 2], [from, to]: [Vec3; 2], tolerance: f32) -> Option<f32> {
    let [before, after] = [from, to].map(|point| depth((start.xz(), end.xz()), point.xz()) + tolerance);
    if (before < 0.0) == (after < 0.0) {
        return None;
    }
    let point = from.lerp(to, before / (before - after));
    let on_wall = start.lerp(end, plan::nearest_share(start.xz(), end.xz(), point.xz()));
    (on_wall.xz().distance(point.xz()) <= 2.0 * tolerance).then_some(point.y - on_wall.y)
}
