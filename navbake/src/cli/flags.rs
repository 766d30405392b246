//! The flags that name a level and its settings, for every command that bakes.

use std::path::PathBuf;

use anyhow::{Result, bail};
use glam::DVec3;
use navbake::settings::{LevelFile, Shape};
use navbake::{Level, Settings};
use navquery::{Unit, Up};

use crate::numbers;

/// Flags beat the settings file, which beats the defaults.
#[derive(clap::Args)]
pub(crate) struct LevelFlags {
    /// OBJ, glTF, STL or PLY files that make one level [default: `levels` in the settings]
    #[arg(value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// The settings file
    #[arg(short, long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,

    /// The axis that points up: y or z [default: y]
    #[arg(long, value_name = "AXIS", help_heading = "Level")]
    up: Option<Up>,
    /// The level's unit of length: m, cm, mm, in or ft [default: m]
    #[arg(long, help_heading = "Level")]
    unit: Option<Unit>,
    /// Reverse the winding of every face
    #[arg(long, help_heading = "Level")]
    flip: bool,
    /// Take any face that is level enough as a floor, however it is wound
    #[arg(long, help_heading = "Level")]
    two_sided: bool,
    /// A point to subtract from every coordinate, for levels far from zero
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::point, allow_hyphen_values = true, help_heading = "Level")]
    origin: Option<DVec3>,
    /// Bake only the ground between these two corners
    #[arg(long, value_name = "X,Y,Z,X,Y,Z", value_parser = numbers::list::<6>, allow_hyphen_values = true, help_heading = "Level")]
    bounds: Option<[f64; 6]>,

    #[command(flatten)]
    sizes: Sizes,
}

// The library checks these values, so that a flag and a key are refused in the same words.
#[derive(clap::Args)]
#[command(next_help_heading = "Agent and voxels")]
struct Sizes {
    /// How far the mesh keeps from walls and ledges [default: 0.4 m]
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true)]
    agent_radius: Option<f64>,
    /// The headroom needed [default: 1.8 m]
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true)]
    agent_height: Option<f64>,
    /// The tallest step taken [default: 0.4 m]
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true)]
    agent_climb: Option<f64>,
    /// The steepest ground walked [default: 45]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    agent_slope: Option<f64>,
    /// A cell's width [default: half the radius]
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true)]
    cell_size: Option<f64>,
    /// The scale of vertical tolerances [default: half a cell's width]
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true)]
    cell_height: Option<f64>,
    /// Cells along a tile's side [default: 128]
    #[arg(long, value_name = "COUNT")]
    tile_cells: Option<u32>,
}

impl LevelFlags {
    /// The settings file, if there is one, with these flags laid over it.
    pub(crate) fn settings(&self) -> Result<Settings> {
        let mut settings = self.config.as_ref().map(Settings::load).transpose()?.unwrap_or_default();
        if let Some(file) =
            self.levels.iter().find(|it| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")))
        {
            bail!("{} is no level: settings go after --config", file.display());
        }
        if !self.levels.is_empty() {
            settings.levels = self.levels.iter().map(LevelFile::new).collect();
        }
        settings.flip |= self.flip;
        settings.two_sided |= self.two_sided;
        overrule(&mut settings.up, self.up);
        overrule(&mut settings.unit, self.unit);
        overrule(&mut settings.origin, self.origin);
        let corners = self.bounds.map(|six| [0, 3].map(|at| DVec3::from_slice(&six[at..])));
        overrule(
            &mut settings.bounds,
            corners.map(|[one, other]| Shape::cuboid(one.min(other), one.max(other))),
        );
        self.overrule_sizes(&mut settings);
        Ok(settings)
    }

    pub(crate) fn overrule_sizes(&self, settings: &mut Settings) {
        overrule(&mut settings.agent.radius, self.sizes.agent_radius);
        overrule(&mut settings.agent.height, self.sizes.agent_height);
        overrule(&mut settings.agent.climb, self.sizes.agent_climb);
        overrule(&mut settings.agent.slope, self.sizes.agent_slope);
        overrule(&mut settings.voxels.cell_size, self.sizes.cell_size);
        overrule(&mut settings.voxels.cell_height, self.sizes.cell_height);
        overrule(&mut settings.voxels.tile_cells, self.sizes.tile_cells);
    }

    /// Every file that was read: the settings, and the level's.
    pub(crate) fn inputs(&self, settings: &Settings, level: &Level) -> Vec<PathBuf> {
        self.config.iter().chain(settings.included_files()).chain(level.files()).cloned().collect()
    }
}

fn overrule<T>(setting: &mut Option<T>, flag: Option<T>) {
    *setting = flag.or(setting.take());
}
