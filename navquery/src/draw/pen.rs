//! Draws each kind of thing. It works in the Y-up frame, and turns to the level's axes last.

use glam::{Vec2, Vec3};

use super::mark::{Line, Mark, Triangle};
use crate::{
    NavMesh,
    crowd::{Agent, AgentState},
    live::Obstacle,
    mesh::PolygonRef,
    plan::{self, Bounds, ring_pairs},
};

/// Enough for a ring to look round at the size of a person.
const RING_SIDES: usize = 12;

/// The turn from one corner of a ring to the next, written out so that every processor draws the same.
const RING_TURN: Vec2 = Vec2::new(0.866_025_4, 0.5);

/// An arrowhead's length as a share of the agent's height. Each barb stands out by half of that.
const ARROWHEAD: f32 = 0.15;

pub(super) struct Pen<'a> {
    pub(super) mesh: &'a NavMesh,
    /// What lies wholly outside this is left out.
    pub(super) view: Bounds,
    pub(super) lines: &'a mut Vec<Line>,
    pub(super) triangles: &'a mut Vec<Triangle>,
}

impl Pen<'_> {
    pub(super) fn sees(&self, points: impl IntoIterator<Item = Vec3>) -> bool {
        Bounds::of(points).overlaps(&self.view)
    }

    pub(super) fn ground(&mut self) {
        let (mesh, view) = (self.mesh, self.view);
        mesh.for_each_polygon_in(&view, |polygon| self.polygon(polygon));
    }

    fn polygon(&mut self, polygon: PolygonRef) {
        let (mesh, area) = (self.mesh, self.mesh.area_of(polygon));
        let mark = if mesh.is_area_enabled(area) { Mark::Ground(area) } else { Mark::ShutGround(area) };
        let triangles = mesh.shape_of(polygon).triangles().map(|it| it.map(|at| mesh.up().from_y_up(at)));
        self.triangles.extend(triangles.map(|corners| Triangle { corners, mark }));
        for edge in mesh.edges(polygon) {
            let ends = edge.vertices.map(|vertex| mesh.stitched(polygon.slot).vertex(vertex));
            match edge.neighbour() {
                None => self.line(ends, Mark::Wall),
                Some(other) if other > polygon => self.line(ends, Mark::Portal),
                Some(_) => {}
            }
        }
    }

    pub(super) fn link(&mut self, index: usize) {
        let (mesh, link) = (self.mesh, &self.mesh.links()[index]);
        if mesh.links.states[index].is_removed {
            return;
        }
        let mark = match mesh.is_link_enabled(index) && mesh.is_area_enabled(link.area) {
            true if mesh.is_link_paused(index) => Mark::PausedLink,
            true => Mark::Link,
            false => Mark::ShutLink,
        };
        let rested = mesh.lanes(index as u32).map(|(_, ends)| (ends.map(|end| end.point), mark));
        let asked = ([link.from, link.to].map(|end| mesh.up().to_y_up(end)), Mark::ShutLink);
        let adrift = mesh.lanes(index as u32).next().is_none().then_some(asked);
        for ([from, to], mark) in rested.chain(adrift) {
            if self.sees([from, to]) {
                self.line([from, to], mark);
                self.arrowhead([from, to], mark);
                if !link.one_way {
                    self.arrowhead([to, from], mark);
                }
            }
        }
    }

    pub(super) fn obstacle(&mut self, obstacle: &Obstacle) {
        let (ring, heights) = obstacle.upright_hull(self.mesh);
        if !self.sees(ring.iter().flat_map(|&corner| heights.map(|height| plan::lift(corner, height)))) {
            return;
        }
        let mark = obstacle.paint().map_or(Mark::Obstacle, Mark::Paint);
        for (from, to) in ring_pairs(&ring) {
            self.line(heights.map(|height| plan::lift(from, height)), mark);
            for height in heights {
                self.line([from, to].map(|end| plan::lift(end, height)), mark);
            }
        }
    }

    pub(super) fn agent(&mut self, agent: &Agent) {
        let is_stuck =
            agent.is_held_up() || matches!(agent.state(), AgentState::Blocked | AgentState::Stranded);
        let (centre, mut spoke) =
            (self.mesh.up().to_y_up(agent.position()), Vec2::X * agent.settings().radius);
        let ring: [Vec3; RING_SIDES] = std::array::from_fn(|_| {
            spoke = RING_TURN.rotate(spoke);
            centre + plan::lift(spoke, 0.0)
        });
        for (from, to) in ring_pairs(&ring) {
            self.line([from, to], if is_stuck { Mark::HeldUpAgent } else { Mark::Agent });
        }
    }

    pub(super) fn corridor(&mut self, agent: &Agent) {
        let mut last = agent.position();
        for point in agent.corridor().points(self.mesh) {
            let ends = [std::mem::replace(&mut last, point), point];
            self.lines.extend((ends[0] != ends[1]).then_some(Line { ends, mark: Mark::Corridor }));
        }
    }

    pub(super) fn velocities(&mut self, agent: &Agent) {
        let (position, velocity, desired) = (agent.position(), agent.velocity(), agent.desired_velocity());
        if velocity != Vec3::ZERO {
            self.lines.push(Line { ends: [position, position + velocity], mark: Mark::Velocity });
        }
        // The two differ by rounding even where nothing was in the way.
        if desired.distance(velocity) > agent.settings().speed / 100.0 {
            self.lines.push(Line { ends: [position, position + desired], mark: Mark::DesiredVelocity });
        }
    }

    fn arrowhead(&mut self, [from, tip]: [Vec3; 2], mark: Mark) {
        let length = (ARROWHEAD * self.mesh.agent_height()).min(from.distance(tip) / 3.0);
        let back = (from - tip).normalize_or_zero();
        let aside = back.cross(Vec3::Y).normalize_or(Vec3::X) / 2.0;
        for barb in [back + aside, back - aside] {
            self.line([tip, tip + barb * length], mark);
        }
    }

    fn line(&mut self, ends: [Vec3; 2], mark: Mark) {
        self.lines.push(Line { ends: ends.map(|end| self.mesh.up().from_y_up(end)), mark });
    }
}
