//! Keeps an agent's corridor up with the mesh and with its goal, and asks for a path when that is not enough.

use crate::crowd::agent::{Agent, Need, Support, Task};
use crate::{NavMesh, Search, live::Condition};

/// After the mesh changes, an agent looks for a better way no more often than this, in seconds.
const SECONDS_BETWEEN_REVIEWS: f32 = 1.0;

impl Agent {
    /// Keeps up with the mesh and the goal. Far damage to the corridor can wait until it `has_turn`.
    pub(crate) fn review(&mut self, mesh: &NavMesh, search: &mut Search, has_turn: bool) {
        let is_stranded = matches!(self.support, Support::Stranded);
        if has_turn || is_stranded || !self.corridor.is_sound_nearby(mesh, &self.settings.filter) {
            self.repair(mesh, search);
        }
        let is_travelling = self.is_travelling();
        let Some(trip) = self.trip_mut() else { return };
        if has_turn && trip.falls_short && trip.revision != mesh.revision {
            trip.want(Need::Path);
        } else if has_turn && is_travelling && trip.age > SECONDS_BETWEEN_REVIEWS {
            // Those in its way may leave without the mesh changing.
            if trip.revision != mesh.revision || trip.detour.is_some() {
                trip.want(Need::Review);
            }
        }
        if trip.followed != trip.goal && trip.request.need() != Some(Need::Path) {
            self.repair(mesh, search);
            self.follow_goal(mesh);
        }
    }

    pub(crate) fn repair(&mut self, mesh: &NavMesh, search: &mut Search) {
        if self.corridor.is_current(mesh) {
            return;
        }
        let condition = self.corridor.repair(mesh, &self.settings.filter, search);
        if !matches!(self.support, Support::Link(_)) {
            self.support = if condition == Condition::Stranded { Support::Stranded } else { Support::Ground };
        }
        match (condition, self.trip_mut()) {
            (Condition::Cut, Some(trip)) => trip.want(Need::Path),
            // A mend keeps to the old way, and may have had to cross dear ground for that.
            (Condition::Mended, Some(trip)) => trip.age += SECONDS_BETWEEN_REVIEWS / 2.0,
            _ => {}
        }
        self.look_again();
        self.measure(mesh);
    }

    /// Drags the corridor's end after a goal that has moved a little, or else asks for a path.
    fn follow_goal(&mut self, mesh: &NavMesh) {
        let (radius, height, remaining) = (self.settings.radius, self.settings.height, self.remaining());
        let Task::Trip(trip) = &mut self.task else { return };
        let shift = std::mem::replace(&mut trip.followed, trip.goal).distance(trip.goal);
        trip.drift += shift;
        if shift > height {
            (trip.detour, self.booking, self.progress) = Default::default();
        }
        self.progress.forget_record();
        let is_close = |end: crate::Location| {
            let miss = mesh.up().to_y_up(end.point - trip.goal);
            let reach = self.settings.goal_reach.map_or(f32::INFINITY, |reach| reach.across);
            miss.with_y(0.0).length() <= reach.min(2.0 * radius) && miss.y.abs() <= height / 2.0
        };
        let can_drag = trip.drift <= height.max(remaining / 4.0) && !trip.falls_short;
        if can_drag && self.corridor.move_goal(mesh, &self.settings.filter, trip.goal).is_ok_and(is_close) {
            trip.target = self.corridor.end;
        } else {
            trip.want(Need::Path);
        }
        self.measure(mesh);
    }
}
