//! What the user asks of a bake, as plain data that mirrors the settings file.
//!
//! Lengths and points are in the level's own axes and unit. A value left as `None` takes a default
//! that suits a human-sized agent, scaled to that unit.

mod error;
mod file;
mod places;
mod warning;

use std::path::PathBuf;

use glam::DVec3;
use navquery::{Unit, Up};
use serde::{Deserialize, Serialize};

pub use error::SettingsError;
pub(crate) use error::{nearest, unknown_name};
pub use places::{AreaSettings, Ignore, LinkSettings, Route, Shape, VolumeSettings};
pub use warning::Warning;

/// Everything that decides a bake.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The files that make up the level.
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "file::level_files")]
    pub levels: Vec<LevelFile>,
    /// Which way is up. The default is +Y.
    #[serde(with = "file::spelled")]
    pub up: Option<Up>,
    /// The length of one unit. The default is a metre.
    #[serde(with = "file::spelled")]
    pub unit: Option<Unit>,
    /// A point subtracted in f64 from every coordinate, for levels far from zero.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "file::point")]
    pub origin: Option<DVec3>,
    /// Reverses the winding of every face.
    #[serde(skip_serializing_if = "file::is_default")]
    pub flip: bool,
    /// Any face that is level enough is a floor, however it is wound.
    #[serde(skip_serializing_if = "file::is_default")]
    pub two_sided: bool,
    /// Geometry that is left out altogether.
    #[serde(skip_serializing_if = "file::is_default")]
    pub ignore: Ignore,
    /// The body that walks the mesh.
    pub agent: Agent,
    /// Other bodies by name, each overriding parts of `agent`.
    #[serde(with = "file::named", skip_serializing_if = "Vec::is_empty")]
    pub profiles: Vec<(String, Agent)>,
    /// How finely the level is sampled.
    pub voxels: Voxels,
    /// What the finished mesh keeps.
    pub mesh: MeshSettings,
    /// Kinds of ground by name. Where two match the same geometry, the later one wins.
    #[serde(with = "file::named", skip_serializing_if = "Vec::is_empty")]
    pub areas: Vec<(String, AreaSettings)>,
    /// Shapes that give the ground inside them an area. They beat materials and objects.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub volumes: Vec<VolumeSettings>,
    /// Ways between two points that do not follow the ground.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<LinkSettings>,
    /// Limits for drops and jumps that the baker finds by itself. `None` finds none.
    pub auto_links: Option<AutoLinks>,
    /// Journeys that a finished mesh is checked against. They do not change the mesh.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub routes: Vec<Route>,
}

impl Settings {
    /// These settings with the agent overridden by the named profile.
    pub fn for_profile(&self, name: &str) -> Result<Self, SettingsError> {
        let Some((_, profile)) = self.profiles.iter().find(|(known, _)| known == name) else {
            let known = self.profiles.iter().map(|(known, _)| known.as_str());
            return Err(SettingsError::invalid("profiles", unknown_name("profile", name, known)));
        };
        let agent = Agent {
            radius: profile.radius.or(self.agent.radius),
            height: profile.height.or(self.agent.height),
            climb: profile.climb.or(self.agent.climb),
            slope: profile.slope.or(self.agent.slope),
            max_gap: profile.max_gap.or(self.agent.max_gap),
            min_tread: profile.min_tread.or(self.agent.min_tread),
            ledge_margin: profile.ledge_margin.or(self.agent.ledge_margin),
        };
        Ok(Self { agent, profiles: Vec::new(), ..self.clone() })
    }
}

/// One OBJ, glTF or GLB file of a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LevelFile {
    /// Where the file is.
    pub file: PathBuf,
    /// The file's own up axis. The default is the level's for OBJ, and +Y for glTF.
    #[serde(default, with = "file::spelled")]
    pub up: Option<Up>,
    /// The file's own unit. The default is the level's for OBJ, and a metre for glTF.
    #[serde(default, with = "file::spelled")]
    pub unit: Option<Unit>,
    /// Moves the file's geometry, in the level's axes and unit.
    #[serde(default, deserialize_with = "file::point")]
    pub translate: DVec3,
}

impl LevelFile {
    /// A file that stays where it is.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self { file: file.into(), up: None, unit: None, translate: DVec3::ZERO }
    }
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

/// What the finished mesh keeps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MeshSettings {
    /// How far the mesh may stray above or below the ground. The default is the cell height.
    pub height_tolerance: Option<f64>,
    /// Smaller islands are dropped unless a link reaches them. The default is 2 m², and less for a small agent.
    pub min_island_area: Option<f64>,
    /// Drops the mesh inside closed, outward-facing shells. On by default.
    pub remove_inside_solids: bool,
    /// If there are any, only what these points can reach is kept.
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "file::points")]
    pub seeds: Vec<DVec3>,
}

impl Default for MeshSettings {
    fn default() -> Self {
        Self { height_tolerance: None, min_island_area: None, remove_inside_solids: true, seeds: Vec::new() }
    }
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
    /// The distance between links along an edge. The default is 2 m.
    pub spacing: Option<f64>,
}

impl AutoLinks {
    /// Limits that keep the `drop` and `jump` areas, but allow no link.
    pub(crate) const NONE: Self =
        Self { drop_height: Some(0.0), jump_distance: Some(0.0), jump_rise: Some(0.0), spacing: None };
}
