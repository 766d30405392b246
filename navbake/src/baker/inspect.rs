//! A bake that shows its working, for the debug view and for `why`.

use glam::{DVec2, IVec2, Vec2, Vec3};
use navquery::{NavMesh, Reach, TileKey};
use rayon::prelude::*;

use super::assemble::Assembly;
use super::bins::Bins;
use super::ground::{Ground, Kind};
use super::plan::Interval;
use super::prune::Islands;
use super::report::Stopwatch;
use super::tile::{Job, TileBaker};
use super::voxel::raster;
use super::{BakeError, Baker, Removal, Report, plan};
use crate::level::Recipe;
use crate::{Level, Settings, links};

/// What became of a sample on a face that looks up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Walkable,
    Slope,
    Headroom,
    Radius,
    BlockedArea,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    /// In the Y-up frame, in the middle of its cell.
    pub point: Vec3,
    pub verdict: Verdict,
}

pub(crate) struct Inspection {
    pub cell_size: f32,
    pub samples: Vec<Sample>,
    /// The mesh with every island in it, and with no automatic links.
    pub unpruned: NavMesh,
    /// For each island of `unpruned`, why it would be removed.
    pub removals: Vec<Option<Removal>>,
    /// For each island inside a solid, a triangle of that solid.
    pub shells: Vec<Option<u32>>,
}

/// Bakes the tiles that overlap `within`, two (x, z) corners in the Y-up frame, or else all of them.
///
/// An island that goes on outside those tiles is judged by the part inside. Samples are kept only on request.
pub(crate) fn inspect(
    level: &Level,
    settings: &Settings,
    within: Option<[Vec2; 2]>,
    keep_samples: bool,
) -> Result<Inspection, BakeError> {
    let recipe = settings.resolve(level)?;
    let bins = Bins::new(level, &recipe);
    let is_wanted = |key| within.is_none_or(|within| plan::overlap(within, bins.tiling.bounds(key)));
    let keys: Vec<_> = bins.keys().filter(|&key| is_wanted(key)).collect();
    let results = keys.par_iter().map_init(TileBaker::default, |baker, &key| {
        let job = Job::new(key, level, &bins, &recipe);
        let tile = baker.bake(&job, &mut Stopwatch::start())?;
        Ok((tile, if keep_samples { samples(&baker.ground, &job, &recipe) } else { Vec::new() }))
    });
    let (tiles, samples): (Vec<_>, Vec<_>) =
        results.collect::<Result<Vec<_>, BakeError>>()?.into_iter().unzip();

    let assembly = Assembly { level, recipe: &recipe, bins: &bins };
    let mut report = Report::new(level, &recipe, 0, 0);
    let (anchored, unpruned) = assembly.join_anchored(&tiles, &mut report)?;
    let mut islands = Islands::new(&unpruned);
    Assembly { recipe: &anchored, ..assembly }.prune(
        &mut islands,
        &tiles,
        |mesh| links::find(level, &recipe, mesh),
        &mut report,
        &mut Stopwatch::start(),
    )?;
    let (removals, shells) = islands.list.iter().map(|island| (island.removal, island.shell)).unzip();
    let (mut samples, rise) = (samples.concat(), recipe.climb + recipe.height_tolerance);
    samples.par_iter_mut().filter(|sample| sample.verdict == Verdict::Walkable).for_each(|sample| {
        let mesh =
            unpruned.snap(recipe.up.from_y_up(sample.point), Reach::new(recipe.cell_size / 64.0, rise, rise));
        sample.verdict = if matches!(mesh, Ok(Some(_))) { Verdict::Walkable } else { Verdict::Radius };
    });
    Ok(Inspection { cell_size: recipe.cell_size, samples, unpruned, removals, shells })
}

/// Bakes the tiles whose middles lie between two (x, z) corners, and prunes nothing.
pub(crate) fn bake_window(level: &Level, recipe: &Recipe, window: [Vec2; 2]) -> Result<NavMesh, BakeError> {
    let bins = Bins::new(level, recipe);
    let is_inside = |&key: &TileKey| {
        let [low, high] = bins.tiling.bounds(key);
        plan::overlap(window, [low.midpoint(high); 2])
    };
    let keys: Vec<_> = bins.keys().filter(is_inside).collect();
    let (tiles, _) = Baker::new(level).bake_tiles(&keys, &bins, recipe, &mut Stopwatch::start())?;
    Assembly { level, recipe, bins: &bins }.join(&tiles)
}

/// The faces that look up, at each of the settings' cells. Ground counts as walkable until the mesh is known.
fn samples(ground: &Ground, job: &Job, recipe: &Recipe) -> Vec<Sample> {
    let (Job { window, paint, .. }, cell) = (job, f64::from(recipe.cell_size));
    let (limits, mut found) = (&window.limits, Vec::new());
    let tile = [IVec2::ZERO, IVec2::splat(recipe.tile_cells as i32 - 1)];
    for face in ground.faces.iter().filter(|face| face.kind <= Kind::Steep) {
        raster::rows(face.plan().map(|corner| corner / cell), limits.grain / cell, tile, |z, from, to| {
            for (x, at) in (from..=to).map(|x| (x, DVec2::new(x.into(), z.into()) * cell)) {
                let height = face.height_near(at);
                let own = Interval::new(height, height).widened(limits.slack);
                let verdict = match face.kind {
                    Kind::Steep => Verdict::Slope,
                    Kind::Perch => Verdict::Radius,
                    _ if !paint.is_walkable(paint.area(at, height, face.area)) => Verdict::BlockedArea,
                    _ if ground.foothold(at, own, |_| true, paint, limits).is_some() => Verdict::Walkable,
                    _ => Verdict::Headroom,
                };
                found.push(((x, z), Sample { point: window.to_level(at, height as f32), verdict }));
            }
        });
    }
    // Of those within a step of each other, only the top one can be seen.
    found.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.point.y.total_cmp(&a.1.point.y)));
    found.dedup_by(|lower, top| {
        lower.0 == top.0 && f64::from(top.1.point.y - lower.1.point.y) <= limits.climb
    });
    found.into_iter().map(|(_, sample)| sample).collect()
}
