//! An agent on a link.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Agent,
    agent::Footing,
    booking::Turn,
    neighbours::Neighbour,
    steering::{Claim, Motion, Urgency},
};
use crate::{NavMesh, live::Crossing};

/// An agent hangs back for this long in all for those on its landing to make room, and then lands among them.
const SECONDS_OF_HANGING: f32 = 2.0;

/// The corridor is already at the far end.
#[derive(Clone, Debug)]
pub(super) struct OnLink {
    pub(super) crossing: Crossing,
    /// Where the agent is, in the Y-up frame.
    pub(super) point: Vec3,
    pub(super) hung: f32,
}

impl Agent {
    /// Steps onto the link that it has come to, if it is its turn.
    pub(super) fn board(&mut self, mesh: &NavMesh) {
        let has_turn = !self.takes_turns() || matches!(self.turn(), Some(Turn::Granted));
        let link = self.corridor.link_within(mesh, self.settings.radius);
        let Some(crossing) = link.filter(|it| has_turn && !mesh.is_link_paused(it.link)) else { return };
        let (point, last_mile) = (self.corridor.point, self.heading.last_mile);
        if self.corridor.cross_link(mesh) {
            self.footing = Footing::Link(Box::new(OnLink { crossing, point, hung: 0.0 }));
            (self.motion, self.progress.stalled, self.progress.idle) = (Motion::default(), 0.0, 0.0);
            self.walls.forget();
            self.measure(mesh);
            self.heading.last_mile = last_mile;
        }
    }

    /// Glides along its link, unless the game is to carry it.
    pub(super) fn glide(&mut self, neighbours: &[Neighbour], source: u32, seconds: f32) {
        let Footing::Link(on_link) = &mut self.footing else { return };
        if self.settings.waits_at_links {
            return;
        }
        let (point, landing, stride) = (on_link.point, self.corridor.point, self.settings.speed * seconds);
        let (wish, left) =
            ((landing - point).normalize_or_zero().xz() * self.settings.speed, landing.distance(point));
        let is_ahead = |other: &Neighbour| {
            other.gap < stride && (point + other.offset.extend(other.rise).xzy()).distance(landing) < left
        };
        let hangs =
            on_link.hung < SECONDS_OF_HANGING && self.settings.avoids && neighbours.iter().any(is_ahead);
        match hangs {
            true => on_link.hung += seconds,
            false => on_link.point = point.move_towards(landing, stride),
        }
        let velocity: Vec2 = (on_link.point - point).xz() / seconds;
        let claim = Claim::new(Urgency::Forced, self.settings.priority, left, source);
        (self.motion, self.desired) =
            (Motion { velocity, wish, claim, impatience: f32::from(hangs), ..self.motion }, velocity);
        if on_link.point == landing {
            self.footing = Footing::Ground;
        }
    }
}
