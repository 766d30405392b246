//! An agent on a link.

use glam::{Vec2, Vec3Swizzles};

use super::neighbours::Neighbour;
use crate::NavMesh;
use crate::crowd::agent::{Agent, Claim, Motion, OnLink, Support, Turn, Urgency};

/// An agent hangs back for this long in all for those on its landing to make room, and then lands among them.
const SECONDS_OF_HANGING: f32 = 2.0;

impl Agent {
    /// Steps onto the link that it has come to, if it is its turn.
    pub(super) fn board(&mut self, mesh: &NavMesh) {
        let has_turn = !self.takes_turns() || matches!(self.turn(), Some(Turn::Granted));
        let link = self.corridor.link_within(mesh, self.settings.radius);
        let Some(crossing) = link.filter(|it| has_turn && !mesh.is_link_paused(it.link)) else { return };
        let (point, last_mile) = (self.corridor.point, self.heading.last_mile);
        if self.corridor.cross_link(mesh) {
            self.support = Support::Link(Box::new(OnLink { crossing, point, hung: 0.0 }));
            (self.motion, self.progress.stalled, self.progress.idle) = (Motion::default(), 0.0, 0.0);
            self.walls.forget();
            self.measure(mesh);
            self.heading.last_mile = last_mile;
        }
    }

    /// Glides along its link, unless the game is to carry it.
    pub(super) fn glide(&mut self, neighbours: &[Neighbour], source: u32, seconds: f32) {
        let Support::Link(on_link) = &mut self.support else { return };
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
            self.support = Support::Ground;
        }
    }
}
