//! What `why` answers, and the words that it answers in.

use std::fmt;

use glam::{DVec3, Vec3};
use serde::Serialize;

use crate::level::{Collider, Hit, spell_point};

/// What decides a place or a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// Nothing is wrong: the place is on the mesh, or the route is open.
    Walkable,
    /// There is no floor, or only one that looks down or is ignored.
    NoGeometry,
    /// The floor is too steep.
    Slope,
    /// The ceiling is too low.
    Headroom,
    /// A wall or a ledge is nearer than the agent's radius.
    Radius,
    /// A step is higher than the agent climbs.
    Step,
    /// A gap, a wall or some other obstacle lies between.
    Gap,
    /// Only the way back is open.
    OneWay,
    /// The place is inside a solid.
    InsideSolid,
    /// An area that is not walkable covers the place, or lies within the radius of it.
    BlockedArea,
    /// The place is on an island that is too small, or that no seed reaches.
    SmallIsland,
    /// The place, or the only way, lies outside the bounds of the bake.
    OutOfBounds,
    /// No cause was found that a rebake confirms. The message says what was tried.
    Unknown,
}

/// Why a place or a route is as it is. `Display` gives the message.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The cause, for programs.
    pub reason: Reason,
    /// Where the cause lies.
    pub at: DVec3,
    /// The cause and its measure, for people.
    pub message: String,
    /// Settings that together get past the cause, as a rebake has confirmed. Often there are none.
    pub changes: Vec<Change>,
    /// The smallest object whose removal opens a route, as a rebake has confirmed.
    pub object: Option<String>,
}

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// A new value for one setting. `Display` gives it as a line of TOML.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The dotted key: `agent.radius`, say.
    pub key: String,
    /// The value, as TOML.
    pub value: String,
}

impl Change {
    pub(super) fn new(key: impl Into<String>, value: impl ToString) -> Self {
        Self { key: key.into(), value: value.to_string() }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} = {}", self.key, self.value)
    }
}

impl Collider<'_> {
    pub(super) fn answer(&self, reason: Reason, at: Vec3, message: String) -> Explanation {
        let at = (self.level.to_world(at) * 1e4).round() / 1e4 + 0.0;
        Explanation { reason, at, message, changes: Vec::new(), object: None }
    }

    pub(super) fn spell_length(&self, length: f32) -> String {
        format!("{length:.2} {}", self.recipe.unit)
    }

    pub(super) fn spell_place(&self, point: Vec3) -> String {
        spell_point(self.level.to_world(point))
    }

    /// "; the ceiling is object "Table"", or nothing if what was hit has no name.
    pub(super) fn spell_culprit(&self, role: &str, hit: Hit) -> String {
        self.level
            .part_of(hit.triangle)
            .label()
            .map_or(String::new(), |label| format!("; the {role} is {label}"))
    }
}
