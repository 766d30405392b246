//! A bake that shows its working, for the debug view and for `why`.

use glam::{Vec2, Vec3};
use navquery::NavMesh;
use rayon::prelude::*;

use super::assemble::Assembly;
use super::bins::Bins;
use super::prune::Islands;
use super::report::Stopwatch;
use super::surface::Footing;
use super::tile::{Job, Workshop};
use super::voxel::Kind;
use super::{BakeError, Removal, Report, plan};
use crate::{Level, Settings};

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
    let results = keys.par_iter().map_init(Workshop::default, |workshop, &key| {
        let job = Job::new(key, level, &bins, &recipe);
        let tile = workshop.bake(&job, &mut Stopwatch::start())?;
        Ok((tile, if keep_samples { samples(workshop, &job) } else { Vec::new() }))
    });
    let (tiles, samples): (Vec<_>, Vec<_>) =
        results.collect::<Result<Vec<_>, BakeError>>()?.into_iter().unzip();

    let assembly = Assembly { level, recipe: &recipe, bins: &bins };
    let unpruned = assembly.join(&tiles)?;
    let mut islands = Islands::new(&unpruned);
    assembly.prune(
        &mut islands,
        &tiles,
        &[],
        &mut Report::new(level, &recipe, 0, 0),
        &mut Stopwatch::start(),
    )?;
    let (removals, shells) = islands.list.iter().map(|island| (island.removal, island.shell)).unzip();
    Ok(Inspection { cell_size: recipe.cell_size, samples: samples.concat(), unpruned, removals, shells })
}

fn samples(workshop: &mut Workshop, job: &Job) -> Vec<Sample> {
    // The bake left out steep faces that no agent meets.
    workshop.columns.fill(job.faces().filter(|face| face.faces_up), false, &job.window);
    let (window, mut samples) = (&job.window, Vec::<Sample>::new());
    for (x, z) in (window.first..window.last).flat_map(|z| (window.first..window.last).map(move |x| (x, z))) {
        let (column, at, start) = (window.column(x, z), Vec2::new(x.into(), z.into()), samples.len());
        for index in workshop.surface.in_column(column) {
            let foothold = workshop.surface.foothold(index);
            let verdict = match foothold.footing {
                Footing::Air | Footing::Covered => continue,
                Footing::Forbidden => Verdict::BlockedArea,
                _ if workshop.erosion.is_clear(index) => Verdict::Walkable,
                _ => Verdict::Radius,
            };
            samples.push(Sample { point: window.in_level(at, foothold.height), verdict });
        }
        let fragments =
            workshop.columns.floors.of(column).iter().chain(workshop.columns.obstacles.of(column));
        for fragment in fragments.filter(|fragment| fragment.covers_sample()) {
            let face = workshop.columns.face(fragment.face());
            let height = face.height(at);
            let is_shown = |sample: &Sample| (sample.point.y - height).abs() <= window.climb;
            if !samples[start..].iter().any(is_shown) {
                let verdict = if face.kind == Kind::Floor { Verdict::Headroom } else { Verdict::Slope };
                samples.push(Sample { point: window.in_level(at, height), verdict });
            }
        }
    }
    samples
}
