//! What a bake tells about itself: counts, times, what it removed, and why it failed.

use std::fmt;
use std::time::Duration;

use glam::DVec3;
use navquery::MeshError;
// The standard library's own, except in a browser, where that has no clock.
use web_time::Instant;

use crate::files::FileError;
use crate::level::Recipe;
use crate::{EmptyCause, Level, SettingsError, Warning};

/// Why a bake gave no mesh.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// A setting is out of range, or the level is past a limit.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// Nothing in the level is walkable.
    #[error("nothing is walkable: {0}")]
    Empty(EmptyCause),
    /// The cache could not be written.
    #[error(transparent)]
    Cache(#[from] FileError),
    /// The runtime refused what was baked.
    #[error(transparent)]
    Mesh(#[from] MeshError),
    /// The shard's number is not from 1 to the number of shards.
    #[error("there is no shard {shard} of {shards}: shards count from 1")]
    #[non_exhaustive]
    NoSuchShard {
        /// The shard asked for.
        shard: usize,
        /// How many there are.
        shards: usize,
    },
    /// A shard's only output is the cache.
    #[error("a shard needs a cache to put its tiles in")]
    ShardWithoutCache,
    /// The flag given to [`Baker::cancel`](crate::Baker::cancel) was set.
    #[error("the bake was cancelled")]
    Cancelled,
    /// The settings cut the level into other tiles than those of the mesh to be changed.
    #[error("the settings give tiles of {settings}, but the mesh has tiles of {mesh}")]
    #[non_exhaustive]
    OtherTiles {
        /// The side of a tile, by the settings.
        settings: f32,
        /// The side of the mesh's tiles; infinite for an imported mesh.
        mesh: f32,
    },
}

/// An account of a bake.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The triangles in the level.
    pub triangles: usize,
    /// The tiles that geometry reaches, walkable or not.
    pub tiles: usize,
    /// Those of them that did not come from the cache.
    pub tiles_baked: usize,
    /// From triangles in memory to the finished mesh.
    pub duration: Duration,
    /// The part of `duration` spent on the search index.
    pub index_duration: Duration,
    /// Each stage's share of `duration`. The names are for people, and may change.
    pub stages: Vec<(&'static str, Duration)>,
    /// The islands that were left out.
    pub removed: Vec<RemovedIsland>,
    /// What the user should look at.
    pub warnings: Vec<Warning>,
}

impl Report {
    pub(super) fn new(level: &Level, recipe: &Recipe, tiles: usize, tiles_baked: usize) -> Self {
        Self {
            triangles: level.triangle_count(),
            tiles,
            tiles_baked,
            duration: Duration::ZERO,
            index_duration: Duration::ZERO,
            stages: Vec::new(),
            removed: Vec::new(),
            warnings: recipe.warnings.clone(),
        }
    }

    pub(super) fn timed(self, stopwatch: &Stopwatch) -> Self {
        let stages = STAGE_NAMES.into_iter().zip(stopwatch.laps).filter(|(_, time)| !time.is_zero());
        let index_duration = stopwatch.laps[Stage::Index as usize];
        Self { duration: stopwatch.laps.iter().sum(), index_duration, stages: stages.collect(), ..self }
    }
}

/// Why an island was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Removal {
    /// It is smaller than `min_island_area`.
    SmallIsland,
    /// It lies inside a closed shell that faces outward.
    InsideSolid,
    /// No seed reaches it.
    Unreachable,
}

/// `small_island`, `inside_solid` or `unreachable`.
impl fmt::Display for Removal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::SmallIsland => "small_island",
            Self::InsideSolid => "inside_solid",
            Self::Unreachable => "unreachable",
        })
    }
}

/// A connected piece of walkable surface that is not in the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RemovedIsland {
    /// Why not.
    pub reason: Removal,
    /// Its size seen from above.
    pub area: f64,
    /// A point on it, in the coordinates of the level's files.
    pub at: DVec3,
}

#[derive(Clone, Copy)]
pub(super) enum Stage {
    Bin,
    Cache,
    Ground,
    Barriers,
    Voxels,
    Regions,
    Contours,
    Simplify,
    Polygons,
    Heights,
    Prune,
    Links,
    Assemble,
    Index,
}

const STAGE_NAMES: [&str; Stage::Index as usize + 1] = [
    "bin", "cache", "ground", "barriers", "voxels", "regions", "contours", "simplify", "polygons", "heights",
    "prune", "links", "assemble", "index",
];

pub(super) struct Stopwatch {
    lap_start: Instant,
    laps: [Duration; STAGE_NAMES.len()],
}

impl Stopwatch {
    pub(super) fn start() -> Self {
        Self { lap_start: Instant::now(), laps: Default::default() }
    }

    fn restart(&mut self) -> Duration {
        let start = std::mem::replace(&mut self.lap_start, Instant::now());
        self.lap_start - start
    }

    /// Counts the time since the last lap towards a stage.
    pub(super) fn lap(&mut self, stage: Stage) {
        let time = self.restart();
        self.laps[stage as usize] += time;
    }

    /// Shares the time since the last lap out among the stages, as the workers that ran in it spent theirs.
    pub(super) fn share_lap(&mut self, workers: &[Self]) {
        let time = self.restart();
        let total: Duration = workers.iter().flat_map(|worker| worker.laps).sum();
        for (stage, lap) in self.laps.iter_mut().enumerate() {
            let spent: Duration = workers.iter().map(|worker| worker.laps[stage]).sum();
            *lap += time.mul_f64(spent.div_duration_f64(total.max(Duration::from_nanos(1))));
        }
    }
}
