//! Shapes that give the ground inside them an area.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::forms::{self, Place};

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
    /// The profiles that it is for, of which `default` is the main agent. With none, it is for all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub profiles: Vec<String>,
    /// How many earlier volumes were for other profiles, so that messages count as the file does.
    #[serde(skip)]
    pub(crate) skipped_before: usize,
}

impl VolumeSettings {
    /// Marks the ground inside `shape` as `area`.
    pub fn new(area: impl Into<String>, shape: Shape) -> Self {
        Self { area: area.into(), shape, profiles: Vec::new(), skipped_before: 0 }
    }
}

/// A solid. A point that has a name is wherever the level has that name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(into = "ShapeTable")]
#[non_exhaustive]
pub enum Shape {
    /// An upright box.
    #[non_exhaustive]
    Box {
        /// The corner with the least coordinates, before the box is turned.
        min: DVec3,
        /// The opposite corner.
        max: DVec3,
        /// Degrees about its middle, anticlockwise as seen from above.
        turn: f64,
        /// Names in place of `min` and `max`.
        names: [Option<String>; 2],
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
        /// A name in place of `base`.
        name: Option<String>,
    },
    /// A polygon, convex or not, drawn upward.
    #[non_exhaustive]
    Prism {
        /// The corners of the bottom, in order.
        base: Vec<DVec3>,
        /// Its height above the highest corner.
        height: f64,
        /// Names in place of the corners of `base`.
        names: Vec<Option<String>>,
    },
    /// The inside of meshes in the level, which are then no longer geometry.
    #[non_exhaustive]
    Objects {
        /// Patterns for the names of objects, groups and glTF nodes.
        patterns: Vec<String>,
    },
}

impl Shape {
    /// A [`Shape::Box`] along the axes.
    pub fn cuboid(min: DVec3, max: DVec3) -> Self {
        Self::turned_cuboid(min, max, 0.0)
    }

    /// A [`Shape::Box`] that is turned by so many degrees.
    pub fn turned_cuboid(min: DVec3, max: DVec3, turn: f64) -> Self {
        Self::Box { min, max, turn, names: [None, None] }
    }

    /// A [`Shape::Cylinder`].
    pub fn cylinder(base: DVec3, radius: f64, height: f64) -> Self {
        Self::Cylinder { base, radius, height, name: None }
    }

    /// A [`Shape::Prism`].
    pub fn prism(base: Vec<DVec3>, height: f64) -> Self {
        Self::Prism { names: vec![None; base.len()], base, height }
    }

    /// A [`Shape::Objects`].
    pub fn objects(patterns: Vec<String>) -> Self {
        Self::Objects { patterns }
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
    objects: Option<Vec<String>>,
    #[serde(default, deserialize_with = "forms::one_or_more")]
    profiles: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum ShapeTable {
    Box(BoxTable),
    Cylinder(CylinderTable),
    Prism(PrismTable),
    Objects(Vec<String>),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BoxTable {
    min: Place,
    max: Place,
    #[serde(default, skip_serializing_if = "forms::is_default")]
    turn: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CylinderTable {
    base: Place,
    radius: f64,
    height: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PrismTable {
    base: Vec<Place>,
    height: f64,
}

impl TryFrom<VolumeTable> for VolumeSettings {
    type Error = &'static str;

    fn try_from(table: VolumeTable) -> Result<Self, Self::Error> {
        let shape = match (table.r#box, table.cylinder, table.prism, table.objects) {
            (Some(table), None, None, None) => table.into(),
            (None, Some(CylinderTable { base, radius, height }), None, None) => {
                let (base, name) = base.split();
                Shape::Cylinder { base, radius, height, name }
            }
            (None, None, Some(PrismTable { base, height }), None) => {
                let (base, names) = base.into_iter().map(Place::split).unzip();
                Shape::Prism { base, height, names }
            }
            (None, None, None, Some(patterns)) => Shape::Objects { patterns },
            _ => return Err("a volume takes exactly one of `box`, `cylinder`, `prism` and `objects`"),
        };
        Ok(Self { profiles: table.profiles, ..Self::new(table.area, shape) })
    }
}

impl From<BoxTable> for Shape {
    fn from(BoxTable { min, max, turn }: BoxTable) -> Self {
        let [(min, min_name), (max, max_name)] = [min, max].map(Place::split);
        Self::Box { min, max, turn, names: [min_name, max_name] }
    }
}

impl From<Shape> for ShapeTable {
    fn from(shape: Shape) -> Self {
        match shape {
            Shape::Box { min, max, turn, names: [min_name, max_name] } => {
                Self::Box(BoxTable { min: Place::new(min, min_name), max: Place::new(max, max_name), turn })
            }
            Shape::Cylinder { base, radius, height, name } => {
                Self::Cylinder(CylinderTable { base: Place::new(base, name), radius, height })
            }
            Shape::Prism { base, height, names } => {
                let mut names = names.into_iter();
                let base =
                    base.into_iter().map(|corner| Place::new(corner, names.next().flatten())).collect();
                Self::Prism(PrismTable { base, height })
            }
            Shape::Objects { patterns } => Self::Objects(patterns),
        }
    }
}

/// Bounds are typed as a box's own table, or as the name of an object.
pub(super) mod bounds {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

    use super::forms::Form;
    use super::{BoxTable, Shape, ShapeTable};

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Shape>, D::Error> {
        Ok(Some(match Form::<String, BoxTable>::deserialize(from)? {
            Form::Short(pattern) => Shape::objects(vec![pattern]),
            Form::Long(table) => table.into(),
        }))
    }

    pub(crate) fn serialize<S: Serializer>(bounds: &Option<Shape>, to: S) -> Result<S::Ok, S::Error> {
        match bounds.clone().map(ShapeTable::from) {
            Some(ShapeTable::Box(table)) => table.serialize(to),
            Some(ShapeTable::Objects(patterns)) if patterns.len() == 1 => patterns[0].serialize(to),
            _ => Err(ser::Error::custom("`bounds` must be a box, or one object")),
        }
    }
}
