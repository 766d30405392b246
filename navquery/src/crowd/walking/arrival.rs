//! Arriving, alone or in a pack.
//!
//! Agents that share a goal cannot all stand on it. One joins the pack when it meets it within the circle that so
//! many would fill. Farther out it presses in, and the others make room, so the pack does not grow back along the
//! queue. Where walls leave the pack no such room, it joins once pressing gains it nothing.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::neighbours::Neighbour;
use crate::NavMesh;
use crate::crowd::agent::{Agent, Halt, Stage, Stance, Task};

/// The share of a circle that discs fill when they come to it one by one.
const PACKING: f32 = 0.55;

/// How long an agent presses on a pack in vain before it joins. This is less than it takes to demand a way through.
const SECONDS_OF_PRESSING: f32 = 1.5;

/// The sum of the squared radii of each pack of more than one, by the index of its first agent.
pub(crate) type Packs = BTreeMap<u32, f32>;

impl Agent {
    /// The wish of one in a pack, which closes any gap ahead of it and presses on nobody.
    pub(super) fn close_up(&self, wish: Vec2, neighbours: &[Neighbour]) -> Vec2 {
        let (direction, radius) = (wish.normalize_or_zero(), self.settings.radius);
        let is_ahead = |other: &Neighbour| other.gap < radius / 4.0 && other.direction.dot(direction) > 0.3;
        if neighbours.iter().any(is_ahead) {
            Vec2::ZERO
        } else {
            wish.clamp_length_max(self.settings.speed / 3.0)
        }
    }

    /// Moves on to the next stage of its trip, if it is time. `index` is its own.
    pub(super) fn note_arrival(
        &mut self,
        mesh: &NavMesh,
        index: u32,
        neighbours: &[Neighbour],
        packs: &Packs,
        seconds: f32,
    ) {
        let (radius, remaining, position) = (self.settings.radius, self.remaining(), self.corridor.point);
        let (near, is_giving_way) = (self.settings.arrival_radius.max(radius / 2.0), self.is_giving_way());
        let Task::Trip(trip) = &mut self.task else { return };
        // A path that fell short before the mesh changed is soon sought again, and the way may be open by now.
        let is_in_doubt = trip.falls_short && trip.revision != mesh.revision && trip.age > seconds;
        if trip.is_planning() || is_in_doubt {
            return;
        }
        let reach = |pack| (packs.get(&pack).unwrap_or(&0.0) / PACKING).sqrt() + near;
        let distance = remaining;
        let mut mates = neighbours
            .iter()
            .filter(|other| other.gap < radius)
            .filter_map(|other| Some((other.pack_at(trip.target, position, radius)?, other.touch)));
        let is_pressing =
            self.progress.is_held_up() && !self.motion.is_queueing && mates.clone().next().is_some();
        self.progress.pressing = if is_pressing { self.progress.pressing + seconds } else { 0.0 };
        trip.stage = match trip.stage {
            Stage::Gathered { distance: joined, pack }
                if distance > joined.max(reach(pack)) + 3.0 * radius =>
            {
                Stage::Outbound
            }
            Stage::Gathered { pack, distance } => {
                Stage::Gathered { pack: mates.map(|(pack, _)| pack).fold(pack, u32::min), distance }
            }
            Stage::Arrived { .. } if remaining > near + radius / 2.0 => Stage::Returning,
            stage @ Stage::Arrived { .. } => match mates.next() {
                Some((pack, _)) => Stage::Gathered { pack, distance },
                None => stage,
            },
            stage if is_giving_way => stage,
            _ if remaining <= near => Stage::Arrived { pack: index },
            stage => {
                let has_pressed = self.progress.pressing > SECONDS_OF_PRESSING;
                let joins = |&(pack, touch): &(u32, f32)| has_pressed || remaining < reach(pack) + touch;
                mates.find(joins).map_or(stage, |(pack, _)| Stage::Gathered { pack, distance })
            }
        };
        if matches!(trip.stage, Stage::Arrived { .. } | Stage::Gathered { .. }) {
            trip.detour = None;
        }
    }
}

impl Neighbour {
    /// Its pack, if it has settled so that it and an agent at `position` cannot both be at `target`.
    fn pack_at(&self, target: Vec3, position: Vec3, radius: f32) -> Option<u32> {
        let centre = position + crate::plan::lift(self.offset, 0.0);
        match self.signal.halt {
            Halt::Pack { target: theirs, pack } if theirs.distance(target) < self.touch => Some(pack),
            // Such as the player, when the goal is where the player stands. No agent's index is so high.
            _ if self.signal.stance == Stance::Fixed
                && centre.distance(target) < self.touch - radius / 2.0 =>
            {
                Some(!self.place)
            }
            _ => None,
        }
    }
}
