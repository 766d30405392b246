//! The space that an agent takes, and how near two can come.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::plan;

/// The space that an agent takes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    /// Its place in the roster.
    pub(crate) place: u32,
    pub(crate) centre: Vec2,
    pub(crate) radius: f32,
    pub(crate) feet: f32,
    pub(crate) head: f32,
    /// The fastest that it may move.
    pub(crate) speed: f32,
    pub(crate) groups: u32,
    pub(crate) ignores: u32,
}

impl Body {
    pub(crate) fn point(&self) -> Vec3 {
        plan::lift(self.centre, self.feet)
    }

    /// Whether they are two agents, and neither ignores the other.
    pub(crate) fn heeds(&self, other: &Self) -> bool {
        self.place != other.place && (self.groups & other.ignores) | (self.ignores & other.groups) == 0
    }
}

/// How near two agents can come, across and up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clearance {
    pub(crate) across: f32,
    pub(crate) height: f32,
}

impl Clearance {
    pub(crate) fn between(one: &Body, other: &Body) -> Self {
        Self { across: one.radius + other.radius, height: (one.head - one.feet).min(other.head - other.feet) }
    }

    pub(crate) fn times(self, factor: f32) -> Self {
        Self { across: self.across * factor, ..self }
    }

    pub(crate) fn holds(self, one: Vec3, other: Vec3) -> bool {
        (one.y - other.y).abs() < self.height
            && one.xz().distance_squared(other.xz()) < self.across * self.across
    }
}
