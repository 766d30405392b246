//! Where an agent would go if it were alone, and how far it has come.

use glam::{Vec2, Vec3Swizzles};

use super::neighbours::Neighbour;
use crate::crowd::agent::{
    Agent, AgentSettings, Claim, Motion, Outlook, SECONDS_OF_DEFERENCE, Stage, Stance, Task, Turn, Urgency,
};
use crate::{NavMesh, live::corridor::Passing, mesh::PolygonRef, plan, search::funnel::RIGHT};

/// A far corner is looked for again after this many steps, or in the next polygon.
const STEPS_A_WAYPOINT_LASTS: u8 = 8;

impl Agent {
    /// Its motion with its own wish and claim, as if nobody were in the way.
    pub(super) fn intend(
        &mut self,
        mesh: &NavMesh,
        here: PolygonRef,
        walls: &[[Vec2; 2]],
        neighbours: &[Neighbour],
        source: u32,
        seconds: f32,
    ) -> Motion {
        self.refresh_waypoint(mesh, here);
        let (position, radius, speed) = (self.corridor.point.xz(), self.settings.radius, self.settings.speed);
        let (wish, urgency, distance) = match (&self.task, self.turn()) {
            (Task::Driven(velocity), _) => (*velocity, Urgency::Forced, 0.0),
            (_, Some(Turn::Retreating(retreat))) => {
                let (aim, left) = retreat.aim(position, radius);
                (self.way_to(mesh, here, aim) * self.braking_speed(left, seconds), Urgency::Retreating, left)
            }
            (_, Some(Turn::Waiting)) | (Task::Idle, _) => (Vec2::ZERO, Urgency::None, 0.0),
            (Task::Trip(trip), _) if trip.obstruction().is_some() => (Vec2::ZERO, Urgency::None, 0.0),
            (Task::Trip(trip), _) => {
                let wish = self.head_on(mesh, walls, seconds).clamp_length_max(speed);
                let to_clear = self.booking.as_ref().and_then(|booking| booking.transit.last_narrow_mile());
                match (trip.stage, to_clear) {
                    (Stage::Arrived { .. }, _) => (wish, Urgency::None, 0.0),
                    (Stage::Gathered { .. }, _) => (self.close_up(wish, neighbours), Urgency::None, 0.0),
                    (Stage::Returning, None) if self.progress.idle < SECONDS_OF_DEFERENCE => {
                        (wish, Urgency::None, 0.0)
                    }
                    (_, Some(mile)) => (wish, Urgency::InPassage, mile - self.mileage()),
                    (Stage::Outbound, None) => (wish, Urgency::Outbound, self.remaining()),
                    (Stage::Returning, None) => (wish, Urgency::Returning, self.remaining()),
                }
            }
        };
        let is_on_its_way = matches!(urgency, Urgency::InPassage | Urgency::Outbound);
        let outlook =
            if is_on_its_way && !neighbours.is_empty() { self.outlook() } else { Outlook::default() };
        let urgency = match self.stance() {
            Stance::Fixed => Urgency::Forced,
            _ if self.motion.defiance > 0.0 => Urgency::Defiant,
            _ => urgency,
        };
        Motion {
            wish,
            outlook,
            claim: Claim::new(urgency, self.settings.priority, distance, source),
            ..self.motion
        }
    }

    /// The direction to a point of a retreat. Those were found by sliding, so the way may first lead along a wall.
    fn way_to(&self, mesh: &NavMesh, here: PolygonRef, aim: Vec2) -> Vec2 {
        let position = self.corridor.point.xz();
        let ahead = position.move_towards(aim, self.settings.radius / 4.0);
        let wall =
            mesh.walk_line(here, position, ahead, self.fence(), |_| {}).wall.map(|wall| mesh.edge(wall));
        wall.map_or(aim - position, |wall| (aim - position).project_onto(wall.end - wall.start))
            .normalize_or_zero()
    }

    /// The velocity towards the waypoint.
    fn head_on(&self, mesh: &NavMesh, walls: &[[Vec2; 2]], seconds: f32) -> Vec2 {
        let AgentSettings { radius, arrival_radius, .. } = self.settings;
        let (offset, margin) = (self.heading.waypoint.point - self.corridor.point.xz(), self.margin(mesh));
        let (mut direction, distance) = (offset.normalize_or_zero(), offset.length());
        // It aims a little inside its arrival radius, or it would never quite get there.
        let mut left = self.remaining() - (arrival_radius - radius / 4.0).max(0.0);
        match self.heading.waypoint.passing {
            Passing::Stop => left = left.min(distance),
            Passing::Through => {}
            // Likewise it aims a little wide of a corner.
            Passing::Round { hand, width } => {
                let berth = (radius / 4.0 + margin).min(width / 2.0).min(self.heading.beyond);
                let outwards = if hand == RIGHT { -direction.perp() } else { direction.perp() };
                let tangent = (distance * distance - berth * berth).max(distance * distance / 4.0).sqrt();
                direction = (direction * tangent + outwards * berth).normalize_or_zero();
            }
        }
        if margin > 0.0 {
            // The goal itself may lie within the margin.
            let turn = shrink_from(walls, margin.min(left / 2.0));
            direction = (direction + turn - direction * turn.dot(direction).min(0.0)).normalize_or_zero();
        }
        direction * self.braking_speed(left, seconds)
    }

    /// The speed from which it can stop within a distance.
    fn braking_speed(&self, distance: f32, seconds: f32) -> f32 {
        let AgentSettings { radius, speed, acceleration, .. } = self.settings;
        let most = speed.min((acceleration * distance).sqrt()).min(distance / (2.0 * seconds));
        if distance < radius / 50.0 { 0.0 } else { most }
    }

    fn refresh_waypoint(&mut self, mesh: &NavMesh, here: PolygonRef) {
        let (position, near, old) =
            (self.corridor.point.xz(), 4.0 * self.settings.radius, self.heading.waypoint);
        self.heading.life = self.heading.life.saturating_sub(1);
        if self.heading.life > 0 && old.point.distance_squared(position) >= near * near {
            return;
        }
        let mut waypoint = self.corridor.waypoint(mesh);
        if matches!(waypoint.passing, Passing::Round { .. })
            && (waypoint.point != old.point || self.motion.is_impatient())
        {
            // One that is being pushed about may have been led round several vertices.
            for corners in if self.motion.is_impatient() { &[6, 3, 1][..] } else { &[1] } {
                self.corridor.take_shortcut(mesh, &self.settings.filter, here, *corners);
            }
            waypoint = self.corridor.waypoint(mesh);
        }
        if waypoint.point != old.point {
            self.heading.beyond = (self.corridor.length(mesh) - waypoint.point.distance(position)).max(0.0);
        }
        (self.heading.waypoint, self.heading.life) = (waypoint, STEPS_A_WAYPOINT_LASTS);
    }
}

/// A push away from the walls within the margin, weaker than the pull of the way.
fn shrink_from(walls: &[[Vec2; 2]], margin: f32) -> Vec2 {
    let push = |&[from, to]: &[Vec2; 2]| {
        let nearest = plan::nearest_on_segment(from, to, Vec2::ZERO);
        let away = (-nearest).normalize_or((to - from).perp().normalize_or_zero());
        away * (4.0 * (1.0 - nearest.length() / margin)).max(0.0)
    };
    if margin > 0.0 { walls.iter().map(push).sum::<Vec2>().clamp_length_max(0.9) } else { Vec2::ZERO }
}
