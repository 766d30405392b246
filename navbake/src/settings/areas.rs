//! The settings that sort a level's geometry by its names.

use serde::{Deserialize, Serialize};

/// Patterns for geometry that neither carries nor blocks the agent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Ignore {
    /// Patterns for material names.
    pub materials: Vec<String>,
    /// Patterns for the names of objects, groups and glTF nodes.
    pub objects: Vec<String>,
}

/// A kind of ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AreaSettings {
    /// The cost of one unit of length, above 0. The default is 1.
    pub cost: f64,
    /// If false, the area is padded by the agent's radius like a wall.
    pub walkable: bool,
    /// The steepest ground of this area that is walked, in degrees, in place of the agent's own limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slope: Option<f64>,
    /// Patterns for material names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub materials: Vec<String>,
    /// Patterns for the names of objects, groups and glTF nodes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<String>,
}

impl Default for AreaSettings {
    fn default() -> Self {
        Self { cost: 1.0, walkable: true, slope: None, materials: Vec::new(), objects: Vec::new() }
    }
}
