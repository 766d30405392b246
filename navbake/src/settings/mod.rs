//! What the user asks of a bake, as plain data that mirrors the settings file.
//!
//! Lengths and points are in the level's own axes and unit. A value left as `None` takes a default
//! that suits a human-sized agent, scaled to that unit.

mod areas;
mod error;
mod file;
mod forms;
mod level_file;
mod links;
mod mesh;
mod names;
mod profiles;
mod routes;
mod volumes;
mod warning;

use std::path::PathBuf;

use glam::DVec3;
use navquery::{Unit, Up};
use serde::{Deserialize, Serialize};

pub use areas::{AreaSettings, Ignore};
pub use error::SettingsError;
pub(crate) use error::{nearest, unknown_name};
pub use level_file::LevelFile;
pub use links::LinkSettings;
pub use mesh::MeshSettings;
pub use routes::Route;
pub use volumes::{Shape, VolumeSettings};
pub use warning::Warning;

/// Everything that decides a bake.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Files to lay these settings over. Only reading a settings file does that, and it empties this list.
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "forms::one_or_more")]
    pub(crate) include: Vec<PathBuf>,
    #[serde(skip)]
    pub(crate) included: Vec<PathBuf>,
    /// The files that make up the level.
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "level_file::list")]
    pub levels: Vec<LevelFile>,
    /// Which way is up. The default is +Y.
    #[serde(with = "forms::spelled")]
    pub up: Option<Up>,
    /// The length of one unit. The default is a metre.
    #[serde(with = "forms::spelled")]
    pub unit: Option<Unit>,
    /// A point subtracted in f64 from every coordinate, for levels far from zero.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "forms::origin")]
    pub origin: Option<DVec3>,
    /// Reverses the winding of every face.
    #[serde(skip_serializing_if = "forms::is_default")]
    pub flip: bool,
    /// Any face that is level enough is a floor, however it is wound.
    #[serde(skip_serializing_if = "forms::is_default")]
    pub two_sided: bool,
    /// Only ground in this box, or in this upright and convex object, gets mesh. It is cut with no margin.
    #[serde(with = "volumes::bounds", skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Shape>,
    /// Geometry that is left out altogether.
    #[serde(skip_serializing_if = "forms::is_default")]
    pub ignore: Ignore,
    /// The body that walks the mesh.
    pub agent: Agent,
    /// Other bodies by name, each overriding parts of `agent`. [`Settings::for_profile`] gives their settings.
    #[serde(with = "profiles", skip_serializing_if = "Vec::is_empty")]
    pub profiles: Vec<(String, Agent)>,
    /// How finely the level is sampled.
    pub voxels: Voxels,
    /// What the finished mesh keeps.
    pub mesh: MeshSettings,
    /// Kinds of ground by name. Where two match the same geometry, the later one wins.
    #[serde(with = "forms::named", skip_serializing_if = "Vec::is_empty")]
    pub areas: Vec<(String, AreaSettings)>,
    /// Shapes that give the ground inside them an area. They beat materials and objects.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub volumes: Vec<VolumeSettings>,
    /// Ways between two points that do not follow the ground.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<LinkSettings>,
    /// Limits for the drops, jumps and climbs that the baker finds by itself. `None` finds none.
    pub auto_links: Option<AutoLinks>,
    /// Routes that a finished mesh is checked against. They do not change the mesh.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub routes: Vec<Route>,
}

/// The upright cylinder that walks the mesh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Agent {
    /// How far the mesh keeps from walls and ledges. The default is 0.4 m.
    pub radius: Option<f64>,
    /// The headroom needed. The default is 1.8 m.
    pub height: Option<f64>,
    /// The tallest step taken. The default is 0.4 m.
    pub climb: Option<f64>,
    /// The steepest ground walked, in degrees. The default is 45.
    pub slope: Option<f64>,
    /// Narrower gaps in the ground are closed over. The default is half the radius.
    pub max_gap: Option<f64>,
    /// Steps that follow each other more closely than this add up to one. The default is half the climb.
    pub min_tread: Option<f64>,
    /// How far the mesh keeps from a drop. The default, and the most, is the radius.
    pub ledge_margin: Option<f64>,
    /// Empty but in a profile.
    #[serde(skip)]
    overrides: profiles::Overrides,
}

/// The grid on which the level is sampled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Voxels {
    /// A cell's width. The default is half the radius, or 0.1 m for a radius of 0.
    pub cell_size: Option<f64>,
    /// The scale of vertical tolerances. Heights themselves are never rounded. The default is half a cell's width.
    pub cell_height: Option<f64>,
    /// Cells along a tile's side. The default is 128.
    pub tile_cells: Option<u32>,
}

/// Limits of automatic links, measured between the level's real edges.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AutoLinks {
    /// The highest ledge dropped from. The default is 2.5 m; 0 gives no drops.
    pub drop_height: Option<f64>,
    /// The widest gap jumped. The default is 2 m; 0 gives no jumps.
    pub jump_distance: Option<f64>,
    /// How much higher than its start a jump may land. The default is 0.4 m.
    pub jump_rise: Option<f64>,
    /// The highest ledge climbed, and the highest wall vaulted. The default is 0, which gives neither.
    pub climb_height: Option<f64>,
    /// No link is made where walking round is under this many times its length. The default is 2.
    pub min_detour: Option<f64>,
    /// The least distance between links that do the same job. The default is 2 m.
    pub spacing: Option<f64>,
    /// The widest that neighbouring links merge into. By default there is no limit; 0 keeps them apart.
    pub max_width: Option<f64>,
}

impl AutoLinks {
    /// Limits that keep the `drop` and `jump` areas, but allow no link.
    pub(crate) const NONE: Self = Self {
        drop_height: Some(0.0),
        jump_distance: Some(0.0),
        jump_rise: Some(0.0),
        climb_height: Some(0.0),
        min_detour: None,
        spacing: None,
        max_width: None,
    };
}
