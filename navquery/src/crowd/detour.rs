//! Goes round agents that will not move.
//!
//! An agent that they have stopped plans on a copy of the mesh from which they are cut, like obstacles. So one
//! search finds the way round a rank of guards, or to another door, or shows that there is nothing to do but wait.

use glam::{Vec2, Vec3};

use super::{
    Agent,
    lane::Clearance,
    neighbours::{Body, Neighbour, Sign, Stance},
    roster::Roster,
    trip::Need,
};
use crate::{
    NavMesh,
    live::{LiveMesh, Obstacle},
};

/// An agent takes account of those within so many of its radii of where it was stopped.
const SIGHT: f32 = 50.0;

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
        let Some(place) = ahead.find_map(|other| match other.face.sign {
            _ if other.face.stance == Stance::Fixed => {
                Some(point + crate::plan::lift(other.offset, other.rise))
            }
            Sign::Obstruction(place) => Some(place),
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
            places.retain(|known| known.distance(place) > SIGHT * radius / 4.0);
            places.drain(..places.len().saturating_sub(MOST_PLACES - 1));
            places.push(place);
            trip.want(Need::Review);
        }
    }
}

/// The agents that stand still and will not move, near the places where one has been stopped.
pub(super) fn obstructions(roster: &Roster, place: usize) -> Vec<Body> {
    let agent = &roster.members[place].1;
    let Some(detour) = agent.trip().and_then(|trip| trip.detour.as_ref()) else { return Vec::new() };
    let own = agent.body(place);
    let obstructs = |&(body, face): &(&Body, &super::neighbours::Face)| {
        face.stance == Stance::Fixed
            && face.motion.velocity.length() < own.speed / 4.0
            && body.heeds(&own)
            && detour.places.iter().any(|place| place.distance(body.point()) < SIGHT * own.radius)
    };
    roster.bodies.iter().zip(&roster.faces).filter(obstructs).map(|(body, _)| *body).collect()
}

/// The mesh without the ground where an agent of this radius would touch them.
pub(super) fn cut_out(mesh: &NavMesh, obstructions: &[Body], radius: f32) -> NavMesh {
    let cylinder = |body: &Body| {
        let (base, radius) =
            (mesh.up().from_y_up(body.point()), (body.radius + radius - mesh.agent_radius()).max(0.0));
        Obstacle::cylinder(base, radius, body.head - body.feet)
    };
    LiveMesh::preview(mesh, obstructions.iter().map(cylinder))
}

/// Whether a corner of a path on that mesh lies on one of those cuts.
pub(super) fn is_beside(obstructions: &[Body], own: &Body, corner: Vec3) -> bool {
    obstructions.iter().any(|body| Clearance::between(own, body).times(1.5).holds(body.point(), corner))
}
