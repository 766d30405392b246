//! The settings that name parts of a level: areas, volumes, links and routes.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::file;

/// Patterns for geometry that neither carries nor blocks the agent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Ignore {
    /// Globs on material names.
    pub materials: Vec<String>,
    /// Globs on the names of objects, groups and glTF nodes.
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
    /// Globs on material names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub materials: Vec<String>,
    /// Globs on the names of objects, groups and glTF nodes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<String>,
}

impl Default for AreaSettings {
    fn default() -> Self {
        Self { cost: 1.0, walkable: true, materials: Vec::new(), objects: Vec::new() }
    }
}

/// A shape that gives the ground inside it an area.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "VolumeTable")]
#[non_exhaustive]
pub struct VolumeSettings {
    /// The area's name.
    pub area: String,
    /// Where it applies.
    #[serde(flatten)]
    pub shape: Shape,
}

impl VolumeSettings {
    /// Marks the ground inside `shape` as `area`.
    pub fn new(area: impl Into<String>, shape: Shape) -> Self {
        Self { area: area.into(), shape }
    }
}

/// An upright solid.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Shape {
    /// A box along the axes.
    #[non_exhaustive]
    Box {
        /// The corner with the least coordinates.
        min: DVec3,
        /// The opposite corner.
        max: DVec3,
    },
    /// A cylinder that stands on its base.
    #[non_exhaustive]
    Cylinder {
        /// The centre of the bottom.
        base: DVec3,
        /// Its radius.
        radius: f64,
        /// Its height above the base.
        height: f64,
    },
    /// A polygon, convex or not, drawn upward.
    #[non_exhaustive]
    Prism {
        /// The corners of the bottom, in order.
        base: Vec<DVec3>,
        /// Its height above the highest corner.
        height: f64,
    },
}

impl Shape {
    /// A [`Shape::Box`].
    pub fn cuboid(min: DVec3, max: DVec3) -> Self {
        Self::Box { min, max }
    }

    /// A [`Shape::Cylinder`].
    pub fn cylinder(base: DVec3, radius: f64, height: f64) -> Self {
        Self::Cylinder { base, radius, height }
    }

    /// A [`Shape::Prism`].
    pub fn prism(base: Vec<DVec3>, height: f64) -> Self {
        Self::Prism { base, height }
    }
}

/// A volume as it is typed. Serde's `flatten` would let unknown keys through.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VolumeTable {
    area: String,
    r#box: Option<BoxTable>,
    cylinder: Option<CylinderTable>,
    prism: Option<PrismTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BoxTable {
    #[serde(deserialize_with = "file::point")]
    min: DVec3,
    #[serde(deserialize_with = "file::point")]
    max: DVec3,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CylinderTable {
    #[serde(deserialize_with = "file::point")]
    base: DVec3,
    radius: f64,
    height: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PrismTable {
    #[serde(deserialize_with = "file::points")]
    base: Vec<DVec3>,
    height: f64,
}

impl TryFrom<VolumeTable> for VolumeSettings {
    type Error = &'static str;

    fn try_from(table: VolumeTable) -> Result<Self, Self::Error> {
        let shape = match (table.r#box, table.cylinder, table.prism) {
            (Some(BoxTable { min, max }), None, None) => Shape::Box { min, max },
            (None, Some(CylinderTable { base, radius, height }), None) => {
                Shape::Cylinder { base, radius, height }
            }
            (None, None, Some(PrismTable { base, height })) => Shape::Prism { base, height },
            _ => return Err("a volume takes exactly one of `box`, `cylinder` and `prism`"),
        };
        Ok(Self::new(table.area, shape))
    }
}

/// A way between two points that does not follow the ground: a ladder, a lift, a teleporter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LinkSettings {
    /// The name that paths and warnings give it.
    #[serde(default)]
    pub name: String,
    /// The game's own number, handed back in paths.
    #[serde(default)]
    pub id: u64,
    /// Where it starts.
    #[serde(deserialize_with = "file::point")]
    pub from: DVec3,
    /// Where it ends.
    #[serde(deserialize_with = "file::point")]
    pub to: DVec3,
    /// If true, it cannot be taken from `to` to `from`.
    #[serde(default)]
    pub one_way: bool,
    /// The cost of the whole crossing. The default is its length times its area's cost.
    pub cost: Option<f64>,
    /// The name of its area. The default is `ground`.
    pub area: Option<String>,
}

impl LinkSettings {
    /// A two-way link at the default cost.
    pub fn new(name: impl Into<String>, from: DVec3, to: DVec3) -> Self {
        Self { name: name.into(), id: 0, from, to, one_way: false, cost: None, area: None }
    }
}

/// A journey that must stay possible, or impossible.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Route {
    /// The name that a failed check gives it.
    #[serde(default)]
    pub name: String,
    /// Where it starts.
    #[serde(deserialize_with = "file::point")]
    pub from: DVec3,
    /// Where it ends.
    #[serde(deserialize_with = "file::point")]
    pub to: DVec3,
    /// The longest path that passes.
    pub max_length: Option<f64>,
    /// If false, the check passes only when there is no path.
    #[serde(default = "yes")]
    pub reachable: bool,
}

impl Route {
    /// A route that must be possible, at any length.
    pub fn new(name: impl Into<String>, from: DVec3, to: DVec3) -> Self {
        Self { name: name.into(), from, to, max_length: None, reachable: true }
    }
}

fn yes() -> bool {
    true
}
