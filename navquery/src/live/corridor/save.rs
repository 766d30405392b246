//! A corridor's part in a saved crowd.

use glam::Vec2;

use super::{
    Corridor, Crossing, Passing, Waypoint,
    step::{Bend, Entry, Step, Takeoff},
};
use crate::{
    MAX_COORDINATE,
    error::in_range,
    format::saved::{saved_enums, saved_structs},
};

saved_structs! {
    Corridor { here, point, ahead, end, revision }
    Step { polygon, entry, via }
    Takeoff { link, reversed, from, placement }
    Crossing { link, reversed, from, to }
    Waypoint { point, passing }
}

saved_enums! {
    Entry { 0 = Portal { ends, bend }, 1 = Link(takeoff), 2 = Pin, 3 = Gap { length } }
    Bend { 0 = ToCheaper, 1 = ToDearer }
    Passing { 0 = Stop, 1 = Through, 2 = Round { hand, width } }
}

impl Corridor {
    /// Whether all of its points are numbers that a mesh could hold, and its links among so many.
    pub(crate) fn is_in_range(&self, link_count: usize) -> bool {
        let is_near = |point: Vec2| point.abs().cmple(Vec2::splat(MAX_COORDINATE)).all();
        let is_sound = |step: &Step| match step.entry {
            Entry::Link(takeoff) => is_near(takeoff.from) && (takeoff.link as usize) < link_count,
            _ => step.portal().into_iter().all(is_near),
        };
        in_range(self.point)
            && in_range(self.end)
            && self.ahead.iter().all(|it| is_near(it.via) && is_sound(it))
    }
}
