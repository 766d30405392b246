//! Goes round agents that will not move.
//!
//! An agent that they have stopped plans on a copy of the mesh from which they are cut, like obstacles. So one
//! search finds the way round a rank of guards, or to another door, or shows that there is nothing to do but wait.

use glam::Vec3;

use crate::crowd::{
    agent::{Body, Clearance, Detour, Signal, Stance},
    roster::Roster,
};
use crate::{
    NavMesh,
    live::{LiveMesh, Obstacle},
};

/// The agents that stand still and will not move, near the places where one has been stopped.
pub(super) fn obstructions(roster: &Roster, place: usize) -> Vec<Body> {
    let agent = &roster.members[place].1;
    let Some(detour) = agent.trip().and_then(|trip| trip.detour.as_ref()) else { return Vec::new() };
    let own = agent.body(place);
    let obstructs = |&(body, signal): &(&Body, &Signal)| {
        signal.stance == Stance::Fixed
            && signal.motion.velocity.length() < own.speed / 4.0
            && body.heeds(&own)
            && detour.places.iter().any(|place| place.distance(body.point()) < Detour::SIGHT * own.radius)
    };
    roster.bodies.iter().zip(&roster.signals).filter(obstructs).map(|(body, _)| *body).collect()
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
