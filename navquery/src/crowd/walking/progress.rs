//! Notices when an agent is getting nowhere, and as a last resort lets it slip through the others.
//!
//! This is why a jam cannot last. An agent waits only for one that has the right of way, for the queue ahead of
//! it, or for one that the game holds still. Any other either gains ground or runs its clock out, and then nobody
//! who can move is in its way.

use glam::Vec2;

use super::neighbours::Neighbour;
use crate::crowd::agent::{Agent, SECONDS_TO_BE_HELD_UP, Stance, Turn};

/// The seconds without gain, by it or by its queue, after which it slips. The other layers need up to half of this.
const SECONDS_TO_SLIP: f32 = 15.0;

/// It also slips after walking this long without getting nearer than ever, as it may be going round in circles.
const SECONDS_OF_CIRCLING: f32 = 90.0;

/// Resting for this long at its goal shows that it was not.
const SECONDS_OF_REST: f32 = 10.0;

impl Agent {
    /// Takes note of a move, by an agent that had so far to go before it, and wished to go in this direction.
    pub(super) fn note_progress(
        &mut self,
        moved: Vec2,
        before: f32,
        wish: Vec2,
        neighbours: &[Neighbour],
        seconds: f32,
    ) {
        let (radius, remaining, direction) =
            (self.settings.radius, self.remaining(), wish.normalize_or_zero());
        let is_retreating = matches!(self.turn(), Some(Turn::Retreating(_)));
        let is_trying = wish != Vec2::ZERO && (self.is_travelling() || is_retreating);
        let (has_goal_ahead, progress) = (self.is_travelling(), &mut self.progress);
        if progress.is_slipping() {
            let overlaps =
                neighbours.iter().any(|other| other.gap < 0.0 && other.signal.stance != Stance::Fixed);
            progress.slip = (progress.slip - seconds).max(if overlaps { seconds } else { 0.0 });
        }
        if !is_trying {
            (progress.gain, progress.stalled) = (0.0, 0.0);
            progress.idle += seconds;
            if !has_goal_ahead {
                progress.idle = 0.0;
                progress.circling =
                    (progress.circling - seconds * SECONDS_OF_CIRCLING / SECONDS_OF_REST).max(0.0);
            }
            return;
        }
        // Its wish turns with it as it sways round a corner, so only the length of its way tells a true gain.
        let gained = match is_retreating {
            true => moved.dot(direction),
            false => (before - remaining).clamp(-moved.length(), moved.length()),
        };
        // Ground that it loses has to be made up, within reason, so that swaying is no gain.
        progress.gain = (progress.gain + gained).max(-2.0 * radius);
        let stride = (self.settings.speed * SECONDS_TO_BE_HELD_UP / 4.0)
            .min(self.settings.acceleration * SECONDS_TO_BE_HELD_UP * SECONDS_TO_BE_HELD_UP / 4.0);
        if progress.gain > radius.min(stride) {
            (progress.gain, progress.idle, progress.stalled) = (0.0, 0.0, 0.0);
        } else {
            let queue = neighbours.iter().filter(|other| other.leads(self.motion.outlook, direction, radius));
            progress.stalled =
                queue.map(|other| other.signal.stalled).fold(progress.stalled, f32::min) + seconds;
            progress.idle += seconds;
        }
        if !progress.is_held_up() || progress.stalled > SECONDS_TO_BE_HELD_UP {
            progress.circling += seconds;
        }
        if remaining < progress.record - radius {
            (progress.record, progress.circling) = (remaining, 0.0);
        }
        if progress.stalled > SECONDS_TO_SLIP || progress.circling > SECONDS_OF_CIRCLING {
            progress.start_slipping();
        }
    }
}
