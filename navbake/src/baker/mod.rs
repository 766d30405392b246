//! From a level to a mesh.
//!
//! Triangles are binned into tiles, each tile is baked on its own (see `tile`), and assembly then decides
//! what only the whole can show: which islands are tiny, inside a solid or out of reach.

mod anchors;
mod assemble;
mod barriers;
mod bins;
mod bounds;
mod boxes;
mod cache;
mod contour;
mod ground;
mod inspect;
mod limits;
pub(crate) mod plan;
mod polygon;
mod prune;
mod rays;
mod reassemble;
mod rebake;
mod relink;
mod report;
mod reprune;
mod slopes;
mod solids;
pub mod stages;
mod tile;
mod voxel;
mod window;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use navquery::{NavMesh, TileKey};
use rayon::prelude::*;

pub use cache::trim_cache;
pub(crate) use inspect::{Inspection, Verdict, bake_window, inspect};
pub use rebake::{Rebake, Rebaker};
pub use report::{BakeError, Removal, RemovedIsland, Report};
pub(crate) use solids::solid_round;

use crate::level::{Recipe, diagnose_empty};
use crate::{Level, Settings};
use assemble::Assembly;
use bins::Bins;
use cache::Cache;
use report::{Stage, Stopwatch};
use tile::{BakedTile, Job, TileBaker};

/// A mesh, and an account of how it was made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bake {
    /// The mesh.
    pub mesh: NavMesh,
    /// Counts, times, what was removed, and warnings.
    pub report: Report,
}

/// Bakes a level, on the threads of the current rayon pool. [`Baker`] adds a cache, progress and shards.
pub fn bake(level: &Level, settings: &Settings) -> Result<Bake, BakeError> {
    Baker::new(level).bake(settings)
}

type Progress<'a> = Box<dyn Fn(usize, usize) + Send + Sync + 'a>;

/// Bakes one level, with options that change how the work is done and never what comes of it.
#[must_use]
pub struct Baker<'a> {
    level: &'a Level,
    cache: Option<Cache>,
    progress: Option<Progress<'a>>,
    cancel: Option<&'a AtomicBool>,
}

impl<'a> Baker<'a> {
    /// A baker with no cache that reports no progress.
    pub fn new(level: &'a Level) -> Self {
        Self { level, cache: None, progress: None, cancel: None }
    }

    /// Keeps tiles in a directory, and bakes only those whose inputs changed. Processes may share one.
    pub fn cache(self, directory: impl Into<PathBuf>) -> Self {
        Self { cache: Some(Cache::new(directory.into())), ..self }
    }

    /// Calls `progress(done, total)`, from any thread, as each tile is finished.
    pub fn progress(self, progress: impl Fn(usize, usize) + Send + Sync + 'a) -> Self {
        Self { progress: Some(Box::new(progress)), ..self }
    }

    /// Stops with [`BakeError::Cancelled`] once any thread sets `flag`. It is read before each tile.
    pub fn cancel(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Bakes one mesh.
    pub fn bake(&self, settings: &Settings) -> Result<Bake, BakeError> {
        self.bake_with(settings, &mut None)
    }

    /// Bakes a mesh for each of several settings, such as agent profiles, and bins the level only once.
    pub fn bake_all(&self, settings: &[Settings]) -> Result<Vec<Bake>, BakeError> {
        let mut first_bins = None;
        settings.iter().map(|settings| self.bake_with(settings, &mut first_bins)).collect()
    }

    /// Bakes share `shard` of `shards`, counted from 1, into the cache. A later [`Baker::bake`] assembles them.
    pub fn bake_shard(&self, settings: &Settings, shard: usize, shards: usize) -> Result<Report, BakeError> {
        if !(1..=shards).contains(&shard) {
            return Err(BakeError::NoSuchShard { shard, shards });
        }
        let cache = self.cache.as_ref().ok_or(BakeError::ShardWithoutCache)?;
        let mut stopwatch = Stopwatch::start();
        let recipe = settings.resolve(self.level)?;
        let bins = Bins::new(self.level, &recipe);
        stopwatch.lap(Stage::Bin);
        // Dealt out in turn, so that every shard gets some of the dense parts of the level.
        let keys: Vec<_> = bins.keys().skip(shard - 1).step_by(shards).collect();
        let (_, baked) = self.bake_tiles(&keys, &bins, &recipe, &mut stopwatch)?;
        cache.check_written()?;
        Ok(Report::new(self.level, &recipe, keys.len(), baked).timed(&stopwatch))
    }

    fn bake_with(&self, settings: &Settings, first_bins: &mut Option<Bins>) -> Result<Bake, BakeError> {
        let mut stopwatch = Stopwatch::start();
        let recipe = settings.resolve(self.level)?;
        let bins =
            first_bins.get_or_insert_with(|| Bins::new(self.level, &recipe)).retiled(self.level, &recipe);
        stopwatch.lap(Stage::Bin);

        let keys: Vec<_> = bins.keys().collect();
        let (tiles, baked) = self.bake_tiles(&keys, &bins, &recipe, &mut stopwatch)?;
        let mut report = Report::new(self.level, &recipe, keys.len(), baked);
        report.warnings.extend(self.cache.as_ref().and_then(Cache::warning));
        let assembly = Assembly { level: self.level, recipe: &recipe, bins: &bins };
        let mesh = assembly.assemble(tiles, &mut report, &mut stopwatch)?;
        if mesh.polygon_count() == 0 {
            return Err(BakeError::Empty(diagnose_empty(self.level, &recipe)));
        }
        Ok(Bake { mesh, report: report.timed(&stopwatch) })
    }

    /// Gives the tiles in the order of their keys, and how many of them were not in the cache.
    fn bake_tiles(
        &self,
        keys: &[TileKey],
        bins: &Bins,
        recipe: &Recipe,
        stopwatch: &mut Stopwatch,
    ) -> Result<(Vec<BakedTile>, usize), BakeError> {
        let (done, baked) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let one = |baker: &mut TileBaker, &key: &TileKey| {
            self.check_cancelled()?;
            let mut stopwatch = Stopwatch::start();
            let job = Job::new(key, self.level, bins, recipe);
            stopwatch.lap(Stage::Bin);
            let mut make = |stopwatch: &mut Stopwatch| {
                baked.fetch_add(1, Ordering::Relaxed);
                baker.bake(&job, stopwatch)
            };
            let tile = match &self.cache {
                Some(cache) => cache.get_or_make(&job, &mut stopwatch, make)?,
                None => make(&mut stopwatch)?,
            };
            if let Some(progress) = &self.progress {
                progress(done.fetch_add(1, Ordering::Relaxed) + 1, keys.len());
            }
            Ok((tile, stopwatch))
        };
        // Bridged, so that each thread takes the next tile as it comes free and keeps its memory.
        let results: Result<Vec<_>, BakeError> =
            keys.iter().par_bridge().map_init(TileBaker::default, one).collect();
        let (mut tiles, stopwatches): (Vec<_>, Vec<_>) = results?.into_iter().unzip();
        tiles.sort_by_key(|baked| baked.tile.key());
        stopwatch.share_lap(&stopwatches);
        self.check_cancelled()?;
        Ok((tiles, baked.into_inner()))
    }

    fn check_cancelled(&self) -> Result<(), BakeError> {
        match self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            true => Err(BakeError::Cancelled),
            false => Ok(()),
        }
    }
}
