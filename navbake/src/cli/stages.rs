//! `navbake stages`: a picture of each stage of a bake.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::DVec3;
use navbake::Level;
use navbake::export::{MapOptions, stage_png};
use navbake::stages::{self, Stage};

use crate::flags::LevelFlags;
use crate::{console, numbers, storage};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The folder for source.png and each STAGE.png; it is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The stages to draw [default: all]
    #[arg(long, value_name = "STAGE,...", value_delimiter = ',', value_parser = stage_parser())]
    show: Vec<Stage>,
    /// Draw only what lies between these two corners, seen from above
    #[arg(long, value_name = "X,Y,Z,X,Y,Z", value_parser = numbers::list::<6>, allow_hyphen_values = true)]
    region: Option<[f64; 6]>,
    /// Draw only what lies between these heights, to cut away a roof
    #[arg(long, value_name = "LOW,HIGH", value_parser = numbers::list::<2>, allow_hyphen_values = true)]
    heights: Option<[f64; 2]>,
    /// Pixels along a picture's longer side [default: 1200]
    #[arg(long, value_name = "PIXELS")]
    size: Option<u32>,
    /// Bake for the agent of this profile in the settings
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    #[command(flatten)]
    level: LevelFlags,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let mut settings = arguments.level.settings()?;
    if let Some(name) = &arguments.profile {
        settings = settings.for_profile(name)?;
    }
    let level = Level::from_settings(&settings)?;
    let corners = |six: [f64; 6]| [0, 3].map(|at| (DVec3::from_slice(&six[at..]) - level.origin()).as_vec3());
    let (region, options) = (arguments.region.map(corners), arguments.map_options());
    let wanted = if arguments.show.is_empty() { Stage::ALL } else { &arguments.show };
    let groups = stages::record(&level, &settings, wanted, region)?;

    let mut pictures = vec![("source", stage_png(&level, &[], region, &options)?)];
    for &stage in wanted {
        let own = groups.chunk_by(|a, b| a.stage == b.stage).find(|chunk| chunk[0].stage == stage);
        pictures.push((stage.name(), stage_png(&level, own.unwrap_or_default(), region, &options)?));
    }
    let folder = &arguments.output;
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    for (name, png) in pictures {
        let path = folder.join(name).with_extension("png");
        storage::save(&path, png)?;
        console::print(path.display())?;
    }
    Ok(ExitCode::SUCCESS)
}

impl Arguments {
    fn map_options(&self) -> MapOptions {
        let mut options = MapOptions::default();
        options.size = self.size.unwrap_or(options.size);
        options.heights = self.heights.map_or(options.heights, |[a, b]| a.min(b)..=a.max(b));
        options
    }
}

fn stage_parser() -> impl TypedValueParser<Value = Stage> {
    let named =
        |name: String| Stage::ALL.iter().copied().find(|stage| stage.name() == name).ok_or("no such stage");
    PossibleValuesParser::new(Stage::ALL.iter().map(|stage| stage.name())).try_map(named)
}
