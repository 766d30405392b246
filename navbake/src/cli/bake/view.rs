//! The debug view of a bake.

use std::path::PathBuf;

use anyhow::Result;
use glam::DVec3;
use navbake::export::{DebugView, ExportError};
use navbake::{Level, Settings};
use navquery::NavMesh;

use crate::{numbers, storage};

#[derive(clap::Args)]
#[command(next_help_heading = "Debug view")]
pub(super) struct ViewFlags {
    /// Draw the mesh in its level, as .glb or .gltf
    #[arg(long, value_name = "OUT.glb", value_parser = storage::view_path)]
    pub(super) gltf: Option<PathBuf>,
    /// More layers to draw
    #[arg(long, value_name = "LAYER,...", value_delimiter = ',', requires = "gltf")]
    show: Vec<Layer>,
    /// Draw voxels and rejected ground only between these two corners
    #[arg(long, value_name = "X,Y,Z,X,Y,Z", value_parser = numbers::list::<6>, allow_hyphen_values = true, requires = "show")]
    region: Option<[f64; 6]>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Layer {
    /// Each walkable cell
    Voxels,
    /// Ground that is not walkable, coloured by reason
    Rejected,
    /// Each island, and those that were removed
    Islands,
    /// A box round each tile
    Tiles,
}

impl ViewFlags {
    pub(super) fn draw(&self, level: &Level, settings: &Settings, mesh: &NavMesh) -> Result<DebugView> {
        let corners = |six: [f64; 6]| [0, 3].map(|at| numbers::to_mesh(mesh, DVec3::from_slice(&six[at..])));
        let region = self.region.map(corners);
        let mut view = DebugView::of(mesh);
        view.add_level(level);
        if self.show.contains(&Layer::Voxels) {
            view.add_voxels(level, settings, region).map_err(with_hint)?;
        }
        if self.show.contains(&Layer::Rejected) {
            view.add_rejected(level, settings, region).map_err(with_hint)?;
        }
        if self.show.contains(&Layer::Islands) {
            view.add_islands(mesh);
            view.add_removed_islands(level, settings)?;
        }
        if self.show.contains(&Layer::Tiles) {
            view.add_tiles(mesh);
        }
        Ok(view)
    }
}

fn with_hint(error: ExportError) -> anyhow::Error {
    match error {
        ExportError::TooManyCells { .. } => anyhow::anyhow!("{error} with --region"),
        _ => error.into(),
    }
}
