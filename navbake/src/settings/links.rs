//! Off-mesh links that the level's author places.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::forms::{self, Place};

/// A way between two points that does not follow the ground: a ladder, a lift, a teleporter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "LinkTable", into = "LinkTable")]
#[non_exhaustive]
pub struct LinkSettings {
    /// The name that paths and warnings give it. A `*` in it stands for the same text as in the ends' names.
    pub name: String,
    /// The game's own number, handed back in paths.
    pub id: u64,
    /// Where it starts.
    pub from: DVec3,
    /// Where it ends.
    pub to: DVec3,
    /// In place of `from`, the name of something in the level. A pattern gives one link for each name.
    pub from_name: Option<String>,
    /// The same for `to`. Two patterns pair the names in which `*` stands for the same text.
    pub to_name: Option<String>,
    /// How wide it is: level, square to the link, and centred on its ends. Paths cross it anywhere.
    pub width: f64,
    /// If true, it cannot be taken from `to` to `from`.
    pub one_way: bool,
    /// The cost of the whole crossing. The default is its length times its area's cost.
    pub cost: Option<f64>,
    /// The name of its area. The default is `ground`.
    pub area: Option<String>,
    /// The profiles that it is for, of which `default` is the main agent. With none, it is for all.
    pub profiles: Vec<String>,
}

impl LinkSettings {
    /// A two-way link at the default cost.
    pub fn new(name: impl Into<String>, from: DVec3, to: DVec3) -> Self {
        Self { name: name.into(), from, to, ..Self::default() }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LinkTable {
    #[serde(default)]
    name: String,
    #[serde(default)]
    id: u64,
    from: Place,
    to: Place,
    #[serde(default, skip_serializing_if = "forms::is_default")]
    width: f64,
    #[serde(default)]
    one_way: bool,
    cost: Option<f64>,
    area: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "forms::one_or_more")]
    profiles: Vec<String>,
}

impl From<LinkTable> for LinkSettings {
    fn from(LinkTable { name, id, from, to, width, one_way, cost, area, profiles }: LinkTable) -> Self {
        let [(from, from_name), (to, to_name)] = [from, to].map(Place::split);
        Self { name, id, from, to, from_name, to_name, width, one_way, cost, area, profiles }
    }
}

impl From<LinkSettings> for LinkTable {
    fn from(link: LinkSettings) -> Self {
        let LinkSettings { name, id, from, to, from_name, to_name, width, one_way, cost, area, profiles } =
            link;
        let (from, to) = (Place::new(from, from_name), Place::new(to, to_name));
        Self { name, id, from, to, width, one_way, cost, area, profiles }
    }
}
