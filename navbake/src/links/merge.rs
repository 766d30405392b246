//! Makes few links of many leaps.
//!
//! ```text
//!   ^ ^ ^ ^ ^     ^          +-------+     ^
//!   | | | | |     |    =>    |   ^   |     |
//!   o-o-o-o-o-----o          +---o---+-----o
//! ```

use glam::{Vec3, Vec3Swizzles};
use navquery::Reach;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::leap::{Finder, Leap};
use super::walks::Walks;

/// Neighbouring leaps as one.
pub(super) struct Band {
    pub(super) middle: Leap,
    pub(super) width: f32,
    leaps: Vec<Leap>,
}

impl Finder<'_> {
    /// `tries` are what came of each point along one straight edge.
    pub(super) fn merge(&self, tries: impl Iterator<Item = Option<Leap>>, outward: Vec3) -> Vec<Band> {
        let (mut runs, mut is_open) = (Vec::<Vec<Leap>>::new(), false);
        for leap in tries {
            match (leap, runs.last_mut()) {
                (Some(leap), Some(run)) if is_open && self.continues(run, leap, outward) => run.push(leap),
                (Some(leap), _) => runs.push(vec![leap]),
                (None, _) => {}
            }
            is_open = leap.is_some();
        }
        let mut bands = Vec::new();
        for run in runs {
            match self.band(&run, outward) {
                Some(band) => bands.push(band),
                None => bands.extend(run.into_iter().map(|leap| Band {
                    middle: leap,
                    width: 0.0,
                    leaps: vec![leap],
                })),
            }
        }
        bands
    }

    /// A wide link is level and square, so its leaps must be alike in height, length and direction.
    fn continues(&self, run: &[Leap], leap: Leap, outward: Vec3) -> bool {
        let (first, recipe) = (run[0], self.collider.recipe);
        let offset = |leap: Leap| leap.ends[1] - leap.ends[0];
        let is_square = |leap: Leap| outward.xz().perp_dot(offset(leap).xz()).abs() <= recipe.cell_size / 2.0;
        leap.kind == first.kind
            && (0..2).all(|end| {
                (leap.ends[end].y - first.ends[end].y).abs() <= self.collider.stride_height() / 2.0
            })
            && (offset(leap) - offset(first)).dot(outward).abs() <= recipe.radius + recipe.cell_size
            && is_square(first)
            && is_square(leap)
            && leap.ends[0].distance(first.ends[0]) <= self.limits.max_width
    }

    /// As long as its longest leap, provided that the mesh is there all along both of its ends.
    fn band(&self, run: &[Leap], outward: Vec3) -> Option<Band> {
        let [first, .., last] = run else { return None };
        let recipe = self.collider.recipe;
        let start = first.ends[0].midpoint(last.ends[0]);
        let reach = |leap: &Leap| (leap.ends[1] - start).dot(outward);
        let length = run.iter().map(reach).fold(0.0, f32::max);
        let height = first.ends[1].y.midpoint(last.ends[1].y);
        let rest = |point: Vec3| {
            let rise = self.collider.stride_height() + recipe.height_tolerance;
            self.on_mesh(point, Reach::new(recipe.cell_size / 4.0, rise, rise))
                .map(|ground| point.with_y(ground.y))
        };
        run.iter().try_for_each(|leap| rest(leap.ends[1] + outward * (length - reach(leap))).map(drop))?;
        let ends = [rest(start)?, rest((start + outward * length).with_y(height))?];
        let width = first.ends[0].xz().distance(last.ends[0].xz());
        Some(Band { middle: Leap { kind: first.kind, ends }, width, leaps: run.to_vec() })
    }

    /// Keeps each band, the widest first, unless kept ones already do its whole job.
    pub(super) fn thin(&self, mut bands: Vec<Band>, walks: &mut Walks) -> Vec<Band> {
        bands.sort_by(|a, b| b.width.total_cmp(&a.width));
        let spacing = self.limits.spacing;
        let (mut kept, mut starts) = (Vec::<Band>::new(), RTree::<GeomWithData<[f32; 3], Leap>>::new());
        for band in bands {
            let mut is_covered = |leap: &Leap| {
                let near = starts.locate_within_distance(leap.ends[0].into(), spacing * spacing);
                let mut near = near.map(|it| it.data);
                near.any(|other| {
                    let is_walked =
                        |end: usize| walks.is_within(self.mesh, [leap.ends[end], other.ends[end]], spacing);
                    other.kind == leap.kind && (0..2).rev().all(is_walked)
                })
            };
            // A band with room for several links is worth having, even where it begins close to another.
            if band.width >= spacing || !band.leaps.iter().all(&mut is_covered) {
                for &leap in &band.leaps {
                    starts.insert(GeomWithData::new(leap.ends[0].into(), leap));
                }
                kept.push(band);
            }
        }
        kept
    }
}
