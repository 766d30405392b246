//! `navbake export`: a mesh as a debug view, a map or a bare surface.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use navbake::export::{self, DebugView, Format, MapOptions};

use crate::{numbers, storage};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A .nav file
    mesh: PathBuf,
    /// A debug view (.glb, .gltf), a map from above (.png), or the walkable surface alone (.obj)
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// More layers for a debug view; `bake --gltf` can also show voxels and rejected ground
    #[arg(long, value_name = "LAYER,...", value_delimiter = ',')]
    show: Vec<Layer>,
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
    Islands,
    Tiles,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { mesh, output, show, heights, size, polygons } = arguments;
    let format = Format::of(&output);
    let is_view = matches!(format, Some(Format::Glb | Format::Gltf));
    ensure!(is_view || show.is_empty(), "--show is for .glb and .gltf files");
    ensure!(
        format == Some(Format::Png) || heights.is_none() && size.is_none(),
        "--heights and --size are for .png files"
    );
    ensure!(format == Some(Format::Obj) || !polygons, "--polygons is for .obj files");
    let mesh = storage::load_mesh(&mesh)?;
    match format {
        Some(Format::Obj) if polygons => storage::save(&output, export::polygons_obj(&mesh))?,
        Some(Format::Obj) => storage::save(&output, export::surface_obj(&mesh))?,
        Some(Format::Png) => storage::save(&output, export::map_png(&mesh, &map_options(heights, size))?)?,
        _ if is_view => {
            let mut view = DebugView::of(&mesh);
            if show.contains(&Layer::Islands) {
                view.add_islands(&mesh);
            }
            if show.contains(&Layer::Tiles) {
                view.add_tiles(&mesh);
            }
            storage::save_view(&output, &view)?;
        }
        _ => bail!("{}: the output must end in .glb, .gltf, .png or .obj", output.display()),
    }
    Ok(ExitCode::SUCCESS)
}

fn map_options(heights: Option<[f64; 2]>, size: Option<u32>) -> MapOptions {
    let mut options = MapOptions::default();
    options.size = size.unwrap_or(options.size);
    if let Some([a, b]) = heights {
        options.heights = a.min(b)..=a.max(b);
    }
    options
}
