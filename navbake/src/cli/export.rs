//! `navbake export`: a mesh as a debug view, a map or a bare surface.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use navbake::Settings;
use navbake::export::{self, DebugView, Format, Map, MapOptions};

use crate::{engines, numbers, storage};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A .nav file
    mesh: PathBuf,
    /// A debug view (.glb, .gltf), a map from above (.png), the walkable surface alone (.obj), a Detour set (.bin)
    /// or a Godot scene (.tscn)
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// More to show on a map or in a debug view; `bake --gltf` can also show voxels and rejected ground
    #[arg(long, value_name = "LAYER,...", value_delimiter = ',')]
    show: Vec<Layer>,
    /// Also draw this level file, in grey
    #[arg(long, value_name = "FILE")]
    level: Vec<PathBuf>,
    /// Also draw the `levels` of this settings file
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Draw only the ground between these heights on a map, to pick one floor
    #[arg(long, value_name = "LOW,HIGH", value_parser = numbers::list::<2>, allow_hyphen_values = true)]
    heights: Option<[f64; 2]>,
    /// Pixels along a map's longer side [default: 1200]
    #[arg(long, value_name = "PIXELS")]
    size: Option<u32>,
    /// Write each polygon as one face of an .obj file, with no height detail
    #[arg(long)]
    polygons: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Layer {
    /// Each island in its own colour
    Islands,
    /// A box round each tile, in a debug view
    Tiles,
    /// Each storey beside the others, on a map
    Storeys,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let format = arguments.format()?;
    let (mesh, output) = (storage::load_mesh(&arguments.mesh)?, &arguments.output);
    let settings = arguments.config.as_ref().map(Settings::load).transpose()?.unwrap_or_default();
    let level = arguments
        .has_level()
        .then(|| storage::load_level_of(&mesh, &arguments.level, &settings))
        .transpose()?;
    match format {
        Format::Obj if arguments.polygons => storage::save(output, export::polygons_obj(&mesh))?,
        Format::Obj => storage::save(output, export::surface_obj(&mesh))?,
        Format::Detour => engines::save_set(&mesh, output)?,
        Format::Godot => engines::save_scene(&mesh, output)?,
        Format::Png => {
            let options = arguments.map_options();
            storage::save(output, level.iter().fold(Map::new(&mesh, &options), Map::level).to_png()?)?
        }
        _ => {
            let mut view = DebugView::of(&mesh);
            level.iter().for_each(|level| view.add_level(level));
            if arguments.show.contains(&Layer::Islands) {
                view.add_islands(&mesh);
            }
            if arguments.show.contains(&Layer::Tiles) {
                view.add_tiles(&mesh);
            }
            storage::save_view(output, &view)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl Arguments {
    /// The output's format, if every flag suits it.
    fn format(&self) -> Result<Format> {
        let format = Format::of(&self.output);
        let format = format.with_context(|| {
            format!(
                "{}: the output must end in .glb, .gltf, .png, .obj, .bin or .tscn",
                self.output.display()
            )
        })?;
        let (is_obj, is_map) = (format == Format::Obj, format == Format::Png);
        ensure!(is_obj || !self.polygons, "--polygons is for .obj files");
        ensure!(
            matches!(format, Format::Png | Format::Glb | Format::Gltf)
                || self.show.is_empty() && !self.has_level(),
            "--show, --level and --config are for pictures"
        );
        ensure!(
            is_map || self.heights.is_none() && self.size.is_none(),
            "--heights and --size are for .png files"
        );
        ensure!(is_map || !self.show.contains(&Layer::Storeys), "--show storeys is for .png files");
        ensure!(!is_map || !self.show.contains(&Layer::Tiles), "--show tiles is for .glb and .gltf files");
        Ok(format)
    }

    fn has_level(&self) -> bool {
        self.config.is_some() || !self.level.is_empty()
    }

    fn map_options(&self) -> MapOptions {
        let mut options = MapOptions::default();
        options.size = self.size.unwrap_or(options.size);
        if let Some([a, b]) = self.heights {
            options.heights = a.min(b)..=a.max(b);
        }
        (options.islands, options.storeys) =
            (self.show.contains(&Layer::Islands), self.show.contains(&Layer::Storeys));
        options
    }
}
