//! The paths that `check` holds a mesh to.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::forms::{self, Place};

/// Two places between which there must always be a path, or never.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "RouteTable", into = "RouteTable")]
#[non_exhaustive]
pub struct Route {
    /// The name that a failed check gives it.
    pub name: String,
    /// Where it starts.
    pub from: DVec3,
    /// Where it ends.
    pub to: DVec3,
    /// In place of `from`, the name of something in the level. A pattern gives one route for each name.
    pub from_name: Option<String>,
    /// The same for `to`. Two patterns pair the names in which `*` stands for the same text.
    pub to_name: Option<String>,
    /// The longest path that passes.
    pub max_length: Option<f64>,
    /// If false, the check passes only when there is no path.
    pub reachable: bool,
    /// The profiles that it is for, of which `default` is the main agent. With none, it is for all.
    pub profiles: Vec<String>,
}

impl Route {
    /// A route that must be possible, at any length.
    pub fn new(name: impl Into<String>, from: DVec3, to: DVec3) -> Self {
        let (from_name, to_name, max_length, profiles) = Default::default();
        Self { name: name.into(), from, to, from_name, to_name, max_length, reachable: true, profiles }
    }

    /// Whether an end is a name, which [`verify::routes`](crate::verify::routes) must first find in the level.
    pub fn has_names(&self) -> bool {
        self.from_name.is_some() || self.to_name.is_some()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RouteTable {
    #[serde(default)]
    name: String,
    from: Place,
    to: Place,
    max_length: Option<f64>,
    reachable: Option<bool>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "forms::one_or_more")]
    profiles: Vec<String>,
}

impl From<RouteTable> for Route {
    fn from(RouteTable { name, from, to, max_length, reachable, profiles }: RouteTable) -> Self {
        let [(from, from_name), (to, to_name)] = [from, to].map(Place::split);
        Self {
            name,
            from,
            to,
            from_name,
            to_name,
            max_length,
            reachable: reachable.unwrap_or(true),
            profiles,
        }
    }
}

impl From<Route> for RouteTable {
    fn from(Route { name, from, to, from_name, to_name, max_length, reachable, profiles }: Route) -> Self {
        let (from, to) = (Place::new(from, from_name), Place::new(to, to_name));
        Self { name, from, to, max_length, reachable: Some(reachable), profiles }
    }
}
