//! Notices that an agent has been stopped by one that will not move, and asks for a detour.

use glam::Vec2;

use super::neighbours::Neighbour;
use crate::crowd::agent::{Agent, Detour, Halt, Need, Stance};

/// It remembers so many such places, so that it does not go to and fro between two blocked doors.
const MOST_PLACES: usize = 8;

/// It does not ask again within so many seconds of a search.
const SECONDS_BETWEEN_DETOURS: f32 = 0.5;

impl Agent {
    /// Asks for a detour if it has been stopped by one that will not move, or by those who wait for one.
    pub(super) fn note_obstruction(&mut self, wish: Vec2, neighbours: &[Neighbour]) {
        if !self.progress.is_held_up()
            || !self.is_travelling()
            || self.is_giving_way()
            || !self.settings.avoids
        {
            return;
        }
        let (radius, point, direction) =
            (self.settings.radius, self.corridor.point, wish.normalize_or_zero());
        let mut ahead =
            neighbours.iter().filter(|other| other.gap < radius && other.direction.dot(direction) > 0.0);
        let Some(place) = ahead.find_map(|other| match other.signal.halt {
            _ if other.signal.stance == Stance::Fixed => {
                Some(point + crate::plan::lift(other.offset, other.rise))
            }
            Halt::Obstruction(place) => Some(place),
            _ => None,
        }) else {
            return;
        };
        // It must not slip through them, nor through those who wait.
        self.progress.stalled = self.progress.stalled.min(SECONDS_BETWEEN_DETOURS);
        if let Some(trip) =
            self.trip_mut().filter(|trip| trip.age > SECONDS_BETWEEN_DETOURS && !trip.is_planning())
        {
            let places = &mut trip.detour.get_or_insert_default().places;
            places.retain(|known| known.distance(place) > Detour::SIGHT * radius / 4.0);
            places.drain(..places.len().saturating_sub(MOST_PLACES - 1));
            places.push(place);
            trip.want(Need::Review);
        }
    }
}
