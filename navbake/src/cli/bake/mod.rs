//! `navbake bake`: a level to a mesh for each agent, or one shard of that work to a cache.

mod cells;
mod depfile;
mod summary;
mod view;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use navbake::{BakeError, Baker, Level, Report, SettingsError};

use crate::flags::LevelFlags;
use crate::profile::Profile;
use crate::{console, storage};
use cells::CellFlags;
use summary::Summary;
use view::ViewFlags;

/// A bake that ends sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The mesh; each profile also gives OUT.NAME.nav [default: the first level's name, as .nav]
    #[arg(short, long, value_name = "OUT.nav")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// On any warning, exit 1 and write nothing but the debug view
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    view: ViewFlags,
    #[command(flatten)]
    cells: CellFlags,
    #[command(flatten)]
    build: BuildFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Builds")]
struct BuildFlags {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Keep tiles here, and bake only those whose inputs changed
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Bake share K of N into the cache, and write no mesh
    #[arg(long, value_name = "K/N", value_parser = shard, requires = "cache", conflicts_with = "gltf")]
    shard: Option<(usize, usize)>,
    /// Write this empty file once the shard is done, for a build tool to track
    #[arg(long, value_name = "FILE", requires = "shard")]
    stamp: Option<PathBuf>,
    /// List the files read, as Make and Ninja take them
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    // From inside the pool, no parallel step waits for a sleeping thread to take it over.
    let threads = arguments.build.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| run_in_pool(arguments))
}

fn run_in_pool(arguments: Arguments) -> Result<ExitCode> {
    let settings = arguments.level.settings()?;
    let level = Level::from_settings(&settings)?;
    let inputs = arguments.level.inputs(&settings, &level);
    let output = arguments.output.clone().unwrap_or_else(|| default_output(&level));
    let BuildFlags { stamp, depfile, .. } = &arguments.build;
    let others = [&arguments.view.gltf, &arguments.cells.grid, &arguments.cells.volume, stamp, depfile];
    storage::check_outputs(others.into_iter().flatten().chain([&output]), &inputs)?;
    let dependencies =
        depfile.as_ref().map(|_| depfile::text(stamp.as_ref().unwrap_or(&output), &inputs)).transpose()?;

    let profiles = Profile::all(&settings)?;
    let summary = match arguments.build.shard {
        Some(shard) => bake_shard(&arguments, &level, &profiles, shard)?,
        None => bake_meshes(&arguments, &level, &profiles, &output)?,
    };
    if let Some((path, text)) = depfile.as_ref().zip(dependencies).filter(|_| !summary.denied) {
        storage::save(path, text)?;
    }
    summary.print(arguments.json)?;
    Ok(console::answer(!summary.denied))
}

fn bake_meshes(arguments: &Arguments, level: &Level, profiles: &[Profile], output: &Path) -> Result<Summary> {
    let settings: Vec<_> = profiles.iter().map(|profile| profile.settings.clone()).collect();
    let bakes = arguments.with_baker(level, |baker| baker.bake_all(&settings))?;
    let mut summary = Summary::new(arguments.denies(bakes.iter().map(|bake| &bake.report)));
    // No mesh is replaced until every output is made, so a refused grid leaves the earlier files whole.
    let mut files = Vec::new();
    for (profile, bake) in profiles.iter().zip(bakes) {
        if let Some(path) = &arguments.view.gltf {
            storage::save_view(
                &profile.file(path),
                &arguments.view.draw(level, &profile.settings, &bake.mesh)?,
            )?;
        }
        let path = profile.file(output);
        summary.add(profile.name.clone(), bake.report, Some((&path, &bake.mesh)));
        files.push((path, bake.mesh.to_bytes()));
        let cells = arguments.cells.files(level, &profile.settings, &bake.mesh)?;
        files.extend(cells.into_iter().map(|(path, bytes)| (profile.file(&path), bytes)));
    }
    if !summary.denied {
        files.iter().try_for_each(|(path, bytes)| storage::save(path, bytes))?;
    }
    Ok(summary)
}

fn bake_shard(
    arguments: &Arguments,
    level: &Level,
    profiles: &[Profile],
    shard: (usize, usize),
) -> Result<Summary> {
    let reports: Vec<_> = arguments.with_baker(level, |baker| {
        profiles.iter().map(|profile| baker.bake_shard(&profile.settings, shard.0, shard.1)).collect()
    })?;
    let mut summary = Summary::new(arguments.denies(&reports));
    for (profile, report) in profiles.iter().zip(reports) {
        summary.add(profile.name.clone(), report, None);
    }
    if let Some(path) = arguments.build.stamp.as_ref().filter(|_| !summary.denied) {
        storage::save(path, "")?;
    }
    Ok(summary)
}

impl Arguments {
    /// Runs `work` under a progress bar, and names the file that is to blame if it fails.
    fn with_baker<T>(&self, level: &Level, work: impl FnOnce(&Baker) -> Result<T, BakeError>) -> Result<T> {
        let bar =
            ProgressBar::no_length().with_style(ProgressStyle::with_template("{bar:40} {pos}/{len} tiles")?);
        let mut baker = Baker::new(level).progress(|done, total| {
            if !bar.is_hidden() && bar.elapsed() > PATIENCE {
                bar.set_length(total as u64);
                bar.set_position(done as u64);
            }
        });
        if let Some(cache) = &self.build.cache {
            baker = baker.cache(cache);
        }
        let result = work(&baker);
        bar.finish_and_clear();
        let culprits = match &result {
            Err(BakeError::Settings(SettingsError::Invalid { .. })) => self.level.config.as_slice(),
            Err(BakeError::Settings(_) | BakeError::Empty(_)) => level.files(),
            _ => &[],
        };
        match culprits.first() {
            Some(file) => result.with_context(|| file.display().to_string()),
            None => Ok(result?),
        }
    }

    fn denies<'a>(&self, reports: impl IntoIterator<Item = &'a Report>) -> bool {
        self.deny_warnings && reports.into_iter().any(|report| !report.warnings.is_empty())
    }
}

/// In the current folder, so that a bake never writes among the sources unasked.
fn default_output(level: &Level) -> PathBuf {
    let name = level.files().first().and_then(|file| file.file_name());
    Path::new(name.unwrap_or("level".as_ref())).with_extension("nav")
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    numbers.filter(|&(k, n)| (1..=n).contains(&k)).ok_or("a shard is K/N, with K from 1 to N")
}
