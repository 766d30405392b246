//! The walls round one agent, gathered for several steps at a time.

use glam::Vec2;

use super::{AgentSettings, steering::WALL_HORIZON};
use crate::{NavMesh, Neighbourhood, mesh::PolygonRef, plan};

/// Walls are gathered this many of the agent's radii beyond its reach.
const SLACK: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Walls {
    edges: Vec<[Vec2; 2]>,
    /// Within this circle, `edges` holds every wall in reach.
    known: Circle,
    /// Within this one, no wall is in reach.
    clear: Circle,
}

#[derive(Clone, Copy, Debug, Default)]
struct Circle {
    centre: Vec2,
    radius: f32,
}

impl Circle {
    fn holds(self, point: Vec2) -> bool {
        self.centre.distance_squared(point) < self.radius * self.radius
    }
}

impl Walls {
    pub(super) fn forget(&mut self) {
        (self.known, self.clear) = Default::default();
    }

    /// Puts in `near` the walls that the agent faces and could soon reach, in the form that steering takes.
    pub(super) fn update(
        &mut self,
        mesh: &NavMesh,
        here: PolygonRef,
        position: Vec2,
        settings: &AgentSettings,
        neighbourhood: &mut Neighbourhood,
        near: &mut Vec<[Vec2; 2]>,
    ) {
        near.clear();
        if self.clear.holds(position) {
            return;
        }
        let reach = (settings.speed * WALL_HORIZON).max(settings.radius - mesh.agent_radius());
        if !self.known.holds(position) {
            self.known = Circle { centre: position, radius: SLACK * settings.radius };
            self.edges.clear();
            let radius = reach + self.known.radius;
            neighbourhood.spread(mesh, here, position, radius, &settings.filter, |_, edge| {
                self.edges.push([edge.start, edge.end]);
                radius
            });
        }
        let mut least = f32::INFINITY;
        for &[from, to] in &self.edges {
            let gap = plan::nearest_on_segment(from, to, position).distance(position);
            least = least.min(gap);
            // An agent that slides along a wall may be a rounding error behind it.
            if gap < reach && (plan::side(from, to, position) >= 0.0 || gap < reach / 300.0) {
                near.push([to - position, from - position]);
            }
        }
        let radius = (least - reach).min(self.known.radius - self.known.centre.distance(position));
        self.clear = Circle { centre: position, radius: radius.max(0.0) };
    }
}
