//! Lets an agent that has nothing to decide hold its course for a few steps.
//!
//! Most of a step's time goes into fetching an agent's walls, corridor and ground from memory. In the open it would
//! come to the same velocity again, so it works out once for how long that holds, and then only adds it up.
//!
//! ```text
//!     ┌───────────────────┬─────
//!     │  A ━━━━━━━━━━━━━━▶│ · · ·      A coasts to the edge of its flat piece of ground, unless
//!     └───────────────────┴─────       a corner, a passage or another agent comes first.
//! ```

use glam::{Vec2, Vec3Swizzles};

use crate::crowd::agent::{Agent, AgentSettings, Coast, Request, Stance};
use crate::{NavMesh, live::corridor::Passing, plan};

/// It looks at its way again after this many seconds at the latest.
const LONGEST_COAST: f32 = 1.0;

/// Two velocities count as one if they differ by less than this share of the agent's speed.
const STEADY: f32 = 0.01;

impl Agent {
    pub(super) fn can_coast(&self, seconds: f32) -> bool {
        self.heading.coast.seconds >= seconds && self.booking.is_none()
    }

    pub(super) fn coast(&mut self, seconds: f32) {
        self.corridor.point += plan::lift(self.desired, self.heading.coast.climb) * seconds;
        self.heading.coast.seconds -= seconds;
        self.progress.circling += seconds;
    }

    /// How it can go on after a step in which its velocity changed by `change`. One that keeps a margin never
    /// coasts, since the walls are always turning it.
    pub(super) fn plan_coast(&self, mesh: &NavMesh, change: Vec2, seconds: f32) -> Option<Coast> {
        let AgentSettings { speed, acceleration, .. } = self.settings;
        let is_as_chosen = |velocity: Vec2| velocity.distance(self.desired) < STEADY * speed;
        let is_steady = self.nearest.calm >= seconds
            && self.motion.impatience == 0.0
            && self.margin(mesh) == 0.0
            && self.stance() == Stance::Walking
            && (self.booking.is_none() && self.carried.is_none() && self.heading.life > 0)
            && self.trip()?.request == Request::Current
            && change.length() < acceleration * seconds / 2.0
            && is_as_chosen(self.motion.velocity);
        // A swerve is reconsidered whenever the agent looks round.
        let most = if is_as_chosen(self.motion.wish) { LONGEST_COAST } else { self.nearest.calm };
        let most =
            is_steady.then(|| most.min(self.straight_run() / speed)).filter(|&most| most >= seconds)?;
        self.coast_on_ground(mesh).map(|coast| Coast { seconds: coast.seconds.min(most), ..coast })
    }

    /// How far it can go before it must turn, brake or feel for a passage.
    fn straight_run(&self) -> f32 {
        let AgentSettings { radius, speed, acceleration, arrival_radius, .. } = self.settings;
        let (waypoint, braking) = (self.heading.waypoint, speed * speed / acceleration);
        let to_waypoint = waypoint.point.distance(self.corridor.point.xz());
        let to_turn = to_waypoint - if waypoint.passing == Passing::Stop { braking } else { 0.0 };
        let to_stop = self.remaining() - arrival_radius - braking;
        let to_passage = self.heading.wide_until - self.mileage() - self.lookahead();
        (to_turn.min(to_stop) - radius).min(to_passage)
    }

    /// The coast to the edge of the flat piece of ground that it is on.
    fn coast_on_ground(&self, mesh: &NavMesh) -> Option<Coast> {
        let (here, point) = (mesh.resolve(self.corridor.here()).ok()?, self.corridor.point.xz());
        // Rounding must not take it over the edge.
        let slack = self.settings.radius / 100.0 + 32.0 * f32::EPSILON * point.abs().max_element();
        let seconds_to = |from: Vec2, to: Vec2| {
            let inside = |at: Vec2| plan::side(from, to, at) as f32 / from.distance(to);
            let (room, approach) = (inside(point) - slack, inside(point) - inside(point + self.desired));
            if approach > 0.0 {
                room / approach
            } else if room > 0.0 || -approach > slack {
                f32::MAX
            } else {
                0.0
            }
        };
        if mesh.level_of(here).is_some() {
            let seconds =
                mesh.edges(here).iter().map(|edge| seconds_to(edge.start, edge.end)).reduce(f32::min)?;
            return Some(Coast { seconds, climb: 0.0 });
        }
        let [a, b, c] = mesh.shape_of(here).triangle_at(point)?;
        let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| seconds_to(from.xz(), to.xz()));
        let normal = (b - a).cross(c - a);
        Some(Coast {
            seconds: sides.into_iter().reduce(f32::min)?,
            climb: -normal.xz().dot(self.desired) / normal.y,
        })
    }
}
