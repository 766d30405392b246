//! The walls round one agent, gathered for several steps at a time.
//!
//! The border of ground that costs far more than its path does is a wall too, so that no crush pushes it in.

use glam::{Vec2, Vec3Swizzles};

use super::steering::WALL_HORIZON;
use crate::crowd::agent::{Agent, Circle, SECONDS_TO_JAM, Task};
use crate::{AreaId, NavMesh, Neighbourhood, mesh::PolygonRef, plan};

/// Walls are gathered this many of the agent's radii beyond its reach.
const SLACK: f32 = 4.0;

/// An agent may be pushed onto ground that costs up to this many times the dearest on its way, as off a road.
const TOLERANCE: f32 = 3.0;

impl Agent {
    /// Puts in `near` the walls that the agent faces and could soon reach, in the form that steering takes.
    pub(super) fn look_for_walls(
        &mut self,
        mesh: &NavMesh,
        here: PolygonRef,
        neighbourhood: &mut Neighbourhood,
        near: &mut Vec<[Vec2; 2]>,
    ) {
        if mesh.areas.len() > 1 && self.heading.life <= 1 {
            self.mend_fence(mesh);
        }
        let (position, margin, walls) = (self.corridor.point.xz(), self.margin(mesh), &mut self.walls);
        near.clear();
        if walls.clear.holds(position) {
            return;
        }
        let reach = (self.settings.speed * WALL_HORIZON).max(margin);
        if !walls.known.holds(position) {
            walls.known = Circle { centre: position, radius: SLACK * self.settings.radius };
            walls.edges.clear();
            let (radius, fence) =
                (reach + walls.known.radius, walls.fence.as_ref().unwrap_or(&self.settings.filter));
            neighbourhood.spread(mesh, here, position, radius, fence, |_, edge| {
                walls.edges.push([edge.start, edge.end]);
                radius
            });
        }
        let mut least = f32::INFINITY;
        for &[from, to] in &walls.edges {
            let gap = plan::nearest_on_segment(from, to, position).distance(position);
            least = least.min(gap);
            // An agent that slides along a wall may be a rounding error behind it.
            if gap < reach && (plan::side(from, to, position) >= 0.0 || gap < reach / 300.0) {
                near.push([to - position, from - position]);
            }
        }
        let radius = (least - reach).min(walls.known.radius - walls.known.centre.distance(position));
        walls.clear = Circle { centre: position, radius: radius.max(0.0) };
    }

    fn mend_fence(&mut self, mesh: &NavMesh) {
        // A path may touch dear ground at a corner. That opens it only to an agent that cannot get by otherwise.
        let is_stuck = self.progress.stalled > 2.0 * SECONDS_TO_JAM;
        let (filter, graze) =
            (&self.settings.filter, if is_stuck { 0.0 } else { self.settings.radius / 100.0 });
        let ceiling = match self.task {
            Task::Driven(_) => f32::MAX,
            _ => TOLERANCE * self.corridor.dearest_nearby(mesh, filter, graze),
        };
        if ceiling == self.walls.ceiling {
            return;
        }
        let mut fence = None;
        for area in (0..mesh.areas.len()).map(|index| AreaId(index as u16)) {
            if filter.cost(mesh, area).is_some_and(|cost| cost > ceiling) {
                fence.get_or_insert_with(|| filter.clone()).exclude(area);
            }
        }
        self.walls.forget();
        (self.walls.fence, self.walls.ceiling) = (fence, ceiling);
    }
}
