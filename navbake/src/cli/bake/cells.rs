//! The grid and the flight volume of a bake.

use std::path::PathBuf;

use anyhow::{Context, Result};
use navbake::grids::{self, GridOptions, VolumeOptions};
use navbake::{Level, Settings};
use navquery::NavMesh;

use crate::numbers;

#[derive(clap::Args)]
#[command(next_help_heading = "Grids and volumes")]
pub(super) struct CellFlags {
    /// Also write one floor's walkable cells, with their area costs
    #[arg(long, value_name = "OUT.navgrid", conflicts_with = "shard")]
    pub(super) grid: Option<PathBuf>,
    /// The side of the grid's cells [default: the agent's radius]
    #[arg(long, value_name = "LENGTH", requires = "grid")]
    grid_cell: Option<f32>,
    /// Where storeys overlap, take the one nearest this height [default: the lowest]
    #[arg(long, value_name = "HEIGHT", value_parser = numbers::finite, allow_negative_numbers = true, requires = "grid")]
    grid_floor: Option<f64>,
    /// Also write the free space for a flying agent of the agent's radius
    #[arg(long, value_name = "OUT.navvolume", conflicts_with = "shard")]
    pub(super) volume: Option<PathBuf>,
    /// The side of the volume's voxels [default: the cell size]
    #[arg(long, value_name = "LENGTH", requires = "volume")]
    volume_cell: Option<f32>,
}

impl CellFlags {
    /// The files that were asked for, each with its content.
    pub(super) fn files(
        &self,
        level: &Level,
        settings: &Settings,
        mesh: &NavMesh,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut files = Vec::new();
        if let Some(path) = &self.grid {
            let mut options = GridOptions::default();
            (options.cell_size, options.floor) = (self.grid_cell, self.grid_floor);
            files.push((path.clone(), grids::floor_grid(mesh, &options).context("--grid")?.to_bytes()));
        }
        if let Some(path) = &self.volume {
            let mut options = VolumeOptions::default();
            options.cell_size = self.volume_cell;
            files.push((
                path.clone(),
                grids::flight_volume(level, settings, &options).context("--volume")?.to_bytes(),
            ));
        }
        Ok(files)
    }
}
