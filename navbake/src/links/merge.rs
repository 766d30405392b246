//! Makes few links of many trajectories.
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

use super::finder::{Finder, Trajectory};
use super::walks::Walks;

/// Neighbouring trajectories as one.
pub(super) struct WideLink {
    pub(super) middle: Trajectory,
    pub(super) width: f32,
    trajectories: Vec<Trajectory>,
}

impl Finder<'_> {
    /// `tries` are what came of each point along one straight edge.
    pub(super) fn merge(
        &self,
        tries: impl Iterator<Item = Option<Trajectory>>,
        outward: Vec3,
    ) -> Vec<WideLink> {
        let (mut runs, mut is_open) = (Vec::<Vec<Trajectory>>::new(), false);
        for trajectory in tries {
            match (trajectory, runs.last_mut()) {
                (Some(trajectory), Some(run)) if is_open && self.continues(run, trajectory, outward) => {
                    run.push(trajectory)
                }
                (Some(trajectory), _) => runs.push(vec![trajectory]),
                (None, _) => {}
            }
            is_open = trajectory.is_some();
        }
        let mut links = Vec::new();
        for run in runs {
            match self.widen(&run, outward) {
                Some(wide) => links.push(wide),
                None => links.extend(run.into_iter().map(|trajectory| WideLink {
                    middle: trajectory,
                    width: 0.0,
                    trajectories: vec![trajectory],
                })),
            }
        }
        links
    }

    /// A wide link is level and square, so its trajectories must be alike in height, length and direction.
    fn continues(&self, run: &[Trajectory], trajectory: Trajectory, outward: Vec3) -> bool {
        let (first, recipe) = (run[0], self.collider.recipe);
        let offset = |trajectory: Trajectory| trajectory.ends[1] - trajectory.ends[0];
        let is_square = |trajectory: Trajectory| {
            outward.xz().perp_dot(offset(trajectory).xz()).abs() <= recipe.cell_size / 2.0
        };
        trajectory.kind == first.kind
            && (0..2).all(|end| {
                (trajectory.ends[end].y - first.ends[end].y).abs() <= self.collider.stride_height() / 2.0
            })
            && (offset(trajectory) - offset(first)).dot(outward).abs() <= recipe.radius + recipe.cell_size
            && is_square(first)
            && is_square(trajectory)
            && trajectory.ends[0].distance(first.ends[0]) <= self.limits.max_width
    }

    /// As long as its longest trajectory, provided that the mesh is there all along both of its ends.
    fn widen(&self, run: &[Trajectory], outward: Vec3) -> Option<WideLink> {
        let [first, .., last] = run else { return None };
        let recipe = self.collider.recipe;
        let start = first.ends[0].midpoint(last.ends[0]);
        let reach = |trajectory: &Trajectory| (trajectory.ends[1] - start).dot(outward);
        let length = run.iter().map(reach).fold(0.0, f32::max);
        let height = first.ends[1].y.midpoint(last.ends[1].y);
        let rest = |point: Vec3| {
            let rise = self.collider.stride_height() + recipe.height_tolerance;
            self.on_mesh(point, Reach::new(recipe.cell_size / 4.0, rise, rise))
                .map(|ground| point.with_y(ground.y))
        };
        run.iter().try_for_each(|trajectory| {
            rest(trajectory.ends[1] + outward * (length - reach(trajectory))).map(drop)
        })?;
        let ends = [rest(start)?, rest((start + outward * length).with_y(height))?];
        let width = first.ends[0].xz().distance(last.ends[0].xz());
        Some(WideLink { middle: Trajectory { kind: first.kind, ends }, width, trajectories: run.to_vec() })
    }

    /// Keeps each link, the widest first, unless kept ones already do its whole job.
    pub(super) fn thin(&self, mut links: Vec<WideLink>, walks: &mut Walks) -> Vec<WideLink> {
        links.sort_by(|a, b| b.width.total_cmp(&a.width));
        let spacing = self.limits.spacing;
        let (mut kept, mut starts) =
            (Vec::<WideLink>::new(), RTree::<GeomWithData<[f32; 3], Trajectory>>::new());
        for wide in links {
            let mut is_covered = |trajectory: &Trajectory| {
                let near = starts.locate_within_distance(trajectory.ends[0].into(), spacing * spacing);
                let mut near = near.map(|it| it.data);
                near.any(|other| {
                    let is_walked = |end: usize| {
                        walks.is_within(self.mesh, [trajectory.ends[end], other.ends[end]], spacing)
                    };
                    other.kind == trajectory.kind && (0..2).rev().all(is_walked)
                })
            };
            // A link with room for several links is worth having, even where it begins close to another.
            if wide.width >= spacing || !wide.trajectories.iter().all(&mut is_covered) {
                for &trajectory in &wide.trajectories {
                    starts.insert(GeomWithData::new(trajectory.ends[0].into(), trajectory));
                }
                kept.push(wide);
            }
        }
        kept
    }
}
