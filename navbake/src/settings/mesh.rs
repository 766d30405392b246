//! What the finished mesh keeps.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::forms::Place;

/// What the finished mesh keeps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "MeshTable", into = "MeshTable")]
#[non_exhaustive]
pub struct MeshSettings {
    /// How far the mesh may stray above or below the ground. The default is the cell height.
    pub height_tolerance: Option<f64>,
    /// Smaller islands are dropped unless a link reaches them. The default is 2 m², and less for a small agent.
    pub min_island_area: Option<f64>,
    /// Drops the mesh inside closed, outward-facing shells. On by default.
    pub remove_inside_solids: bool,
    /// If there are any, only what these points can reach is kept.
    pub seeds: Vec<DVec3>,
    /// More seeds: everything in the level whose name matches one of these patterns.
    pub seed_names: Vec<String>,
}

impl Default for MeshSettings {
    fn default() -> Self {
        let (height_tolerance, min_island_area, seeds, seed_names) = Default::default();
        Self { height_tolerance, min_island_area, remove_inside_solids: true, seeds, seed_names }
    }
}

impl MeshSettings {
    /// These settings with each key that the table has in place of their own.
    pub(super) fn with(mut self, table: MeshTable) -> Self {
        self.height_tolerance = table.height_tolerance.or(self.height_tolerance);
        self.min_island_area = table.min_island_area.or(self.min_island_area);
        self.remove_inside_solids = table.remove_inside_solids.unwrap_or(self.remove_inside_solids);
        if let Some(seeds) = table.seeds {
            let seeds: Vec<_> = seeds.into_iter().map(Place::split).collect();
            self.seeds = seeds.iter().filter(|(_, name)| name.is_none()).map(|&(point, _)| point).collect();
            self.seed_names = seeds.into_iter().filter_map(|(_, name)| name).collect();
        }
        self
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MeshTable {
    height_tolerance: Option<f64>,
    min_island_area: Option<f64>,
    remove_inside_solids: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seeds: Option<Vec<Place>>,
}

impl From<MeshTable> for MeshSettings {
    fn from(table: MeshTable) -> Self {
        Self::default().with(table)
    }
}

impl From<MeshSettings> for MeshTable {
    fn from(mesh: MeshSettings) -> Self {
        let MeshSettings { height_tolerance, min_island_area, remove_inside_solids, seeds, seed_names } =
            mesh;
        let points = seeds.into_iter().map(|seed| Place::new(seed, None));
        let seeds = Some(Vec::from_iter(points.chain(seed_names.into_iter().map(Place::Short))));
        let (remove_inside_solids, seeds) = (Some(remove_inside_solids), seeds.filter(|all| !all.is_empty()));
        Self { height_tolerance, min_island_area, remove_inside_solids, seeds }
    }
}
