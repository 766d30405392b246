//! Moves every agent by one step, from how the others stood before it.

use glam::{Vec2, Vec3};

use super::{
    Agent, AgentSettings,
    neighbours::{Body, Grid, Nearest},
    roster::Roster,
    steering::{self, AGENT_HORIZON, Motion, Neighbour, Situation},
};
use crate::{NavMesh, Neighbourhood};

const STEPS_BETWEEN_SORTS: usize = 64;

/// An agent looks for new neighbours about this often, in seconds, and in a crush more often.
const GLANCE_INTERVAL: f32 = 0.15;

/// What an agent shows the others during a step.
#[derive(Clone, Copy, Debug)]
struct Face {
    motion: Motion,
    /// Its goal, if it has arrived.
    gathers_at: Option<Vec3>,
}

/// The neighbours that an agent last saw, and the seconds until others could matter.
#[derive(Clone, Copy, Debug, Default)]
struct Glance {
    nearest: Nearest,
    lasts: f32,
}

/// The vectors are in the order of the roster's members.
#[derive(Debug, Default)]
pub(super) struct Mover {
    bodies: Vec<Body>,
    faces: Vec<Face>,
    glances: Vec<Glance>,
    grid: Grid,
    /// How far agents need to see, and the speed of the fastest.
    range: f32,
    top_speed: f32,
    steps: usize,
    neighbours: Vec<Neighbour>,
    walls: Vec<[Vec2; 2]>,
    neighbourhood: Neighbourhood,
    scratch: steering::Scratch,
}

impl Mover {
    pub(super) fn step(&mut self, mesh: &NavMesh, roster: &mut Roster, seconds: f32) {
        if self.steps.is_multiple_of(STEPS_BETWEEN_SORTS) {
            roster.sort();
        }
        self.steps += 1;
        if std::mem::take(&mut roster.is_shuffled) {
            self.glances.clear();
            self.glances.resize(roster.members.len(), Glance::default());
        }
        self.take_stock(roster);
        let mut is_grid_filled = false;
        for (place, (_, agent)) in roster.members.iter_mut().enumerate() {
            let glance = &mut self.glances[place];
            if glance.lasts < seconds {
                if !std::mem::replace(&mut is_grid_filled, true) {
                    self.grid.fill(&self.bodies, self.range);
                }
                glance.nearest = self.grid.nearest(&self.bodies[place], self.range);
                let unseen = glance.nearest.gap_to_the_rest().map(|gap| gap / (2.0 * self.top_speed));
                glance.lasts = unseen.map_or(GLANCE_INTERVAL, |unseen| unseen.min(GLANCE_INTERVAL));
            }
            glance.lasts -= seconds;
            self.move_agent(mesh, place, agent, seconds);
        }
    }

    fn take_stock(&mut self, roster: &Roster) {
        self.bodies.clear();
        self.faces.clear();
        (self.range, self.top_speed) = (f32::MIN_POSITIVE, f32::MIN_POSITIVE);
        for (place, (_, agent)) in roster.members.iter().enumerate() {
            self.bodies.push(agent.body(place));
            self.faces
                .push(Face { motion: agent.motion, gathers_at: agent.goal.filter(|_| agent.has_arrived) });
            self.range = self.range.max(2.0 * agent.settings.radius + agent.settings.speed * AGENT_HORIZON);
            self.top_speed = self.top_speed.max(agent.settings.speed);
        }
    }

    fn move_agent(&mut self, mesh: &NavMesh, place: usize, agent: &mut Agent, seconds: f32) {
        if agent.crossing.is_some() {
            return agent.glide(seconds);
        }
        self.heed_neighbours(place, agent, seconds);
        if self.neighbours.is_empty() && agent.is_at_rest() {
            return;
        }
        let Some(here) = mesh.resolve(agent.corridor.here()).ok().filter(|_| !agent.is_stranded) else {
            agent.motion = Motion::default();
            return;
        };
        agent.walls.update(
            mesh,
            here,
            self.bodies[place].centre,
            &agent.settings,
            &mut self.neighbourhood,
            &mut self.walls,
        );
        let AgentSettings { radius, speed, acceleration, .. } = agent.settings;
        let motion = agent.intend(mesh, here, &self.walls, place as u32, seconds);
        let (neighbours, walls) = (&self.neighbours, &self.walls);
        let situation = Situation { radius, speed, acceleration, motion, neighbours, walls, seconds };
        agent.advance(mesh, here, situation.resolve(&mut self.scratch), seconds);
    }

    /// Lists the neighbours that are close, or that will be if nobody turns.
    fn heed_neighbours(&mut self, place: usize, agent: &mut Agent, seconds: f32) {
        let body = &self.bodies[place];
        let room = body.radius.max(2.0 * self.top_speed * seconds);
        self.neighbours.clear();
        for other in self.glances[place].nearest.agents() {
            let (them, face) = (&self.bodies[other], &self.faces[other]);
            let (offset, touch) = (them.centre - body.centre, body.radius + them.radius);
            let closing = (agent.motion.velocity - face.motion.velocity) * AGENT_HORIZON;
            let nearest = crate::plan::nearest_on_segment(Vec2::ZERO, closing, offset);
            if nearest.distance_squared(offset) > (touch + room) * (touch + room) {
                continue;
            }
            let direction = offset.normalize_or(if other > place { Vec2::X } else { Vec2::NEG_X });
            let gap = offset.length() - touch;
            self.neighbours.push(Neighbour { offset, direction, gap, motion: face.motion });
            if let Some(goal) = face.gathers_at.filter(|_| gap < body.radius / 2.0) {
                agent.join_gathering(goal, them);
            }
        }
    }
}
