//! Tells whether a point is inside a solid, by rays that go up and sideways.
//!
//! A ray from inside a closed shell that faces outward leaves through the back of a face. A ray from a room
//! or from inside a sky box meets a front first, and a ray under a one-sided floor meets nothing. Sideways rays
//! do not care whether the shell has a bottom.
//!
//! A ray that runs into a hillside is in no solid for that, so a sheet that it enters from above counts for nothing.
//!
//! ```text
//!         +-----------+   /
//!         |         __|__/
//!         | o------/--|------->    through the hill, and out of the box
//!      ___|_______/   |
//! ```

use std::collections::{BTreeMap, HashMap};

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::TileKey;
use parry3d::query::Ray;
use rayon::prelude::*;

use super::bins::Bins;
use super::plan;
use super::rays::{Hit, Rays};
use crate::Level;
use crate::disjoint_sets::DisjointSets;
use crate::level::Recipe;

/// Roughly a fifth of a turn apart, and along no axis or diagonal, where levels have their edges.
const HEADINGS: [[f32; 2]; 5] =
    [[0.993, 0.118], [0.195, 0.981], [-0.873, 0.488], [-0.734, -0.679], [0.419, -0.908]];

/// How many of the agent's heights beyond an island's own extent a ray looks for the shell.
const HEIGHTS_BEYOND: f32 = 100.0;

/// A triangle of the solid round a point, by the baker's own test.
pub(crate) fn solid_round(level: &Level, recipe: &Recipe, point: Vec3) -> Option<usize> {
    let solids = Solids(Rays { level, recipe, bins: &Bins::new(level, recipe) });
    let extent = level.bounds().map_or(0.0, |[low, high]| low.distance(high));
    let is_buried = !recipe.two_sided && solids.are_buried(&[point])[0];
    is_buried.then(|| solids.shell_round(point, extent).0).flatten().map(|triangle| triangle as usize)
}

pub(super) struct Solids<'a>(pub Rays<'a>);

impl Solids<'_> {
    /// Where to look from over a floor: clear of it and of the ceiling, at a height where levels seldom have an edge.
    pub(super) fn eye(&self, floor: Vec3) -> Vec3 {
        floor + Vec3::Y * self.0.recipe.height * 0.53
    }

    /// For each point, whether the way straight up leads out through the back of a face.
    pub(super) fn are_buried(&self, points: &[Vec3]) -> Vec<bool> {
        let mut by_tile = BTreeMap::<TileKey, Vec<usize>>::new();
        for (index, point) in points.iter().enumerate() {
            by_tile.entry(self.0.bins.tiling.span(point.xz(), point.xz())[0]).or_default().push(index);
        }
        let mut buried = vec![false; points.len()];
        let tiles = by_tile.into_par_iter();
        for index in tiles.flat_map_iter(|(key, own)| self.buried_in(key, own, points)).collect::<Vec<_>>() {
            buried[index] = true;
        }
        buried
    }

    /// Those of one tile's points that are buried. Points above each other, as on a tower's storeys, share a ray.
    fn buried_in(&self, key: TileKey, mut indices: Vec<usize>, points: &[Vec3]) -> Vec<usize> {
        let Rays { level, recipe, bins } = self.0;
        let place = |index: usize| points[index].xz().to_array().map(f32::to_bits);
        indices.sort_by(|&a, &b| place(a).cmp(&place(b)).then(points[a].y.total_cmp(&points[b].y)));
        let columns: Vec<_> = indices.chunk_by(|&a, &b| place(a) == place(b)).collect();
        // The middle of a polygon often lies right under an edge, which a ray would count twice.
        let aside = Vec3::new(0.0013, 0.0, 0.0007) * recipe.height;
        let rays: Vec<_> =
            columns.iter().map(|column| Ray::new(points[column[0]] + aside, Vec3::Y)).collect();
        let mut hits = vec![Vec::new(); rays.len()];
        for triangle in bins.triangles(key) {
            let [a, b, c] = level.corners(triangle as usize);
            let (low, high) = (a.min(b).min(c).with_y(f32::NEG_INFINITY), a.max(b).max(c));
            for (ray, hits) in rays.iter().zip(&mut hits) {
                if (low.cmple(ray.origin) & ray.origin.cmple(high)).all() {
                    hits.extend(self.0.hit(ray, triangle));
                }
            }
        }
        let mut buried = Vec::new();
        for (column, mut hits) in columns.into_iter().zip(hits) {
            self.0.sort(&mut hits);
            // From the top down: how many more shells the rest of the ray leaves than it has entered, at most.
            let mut depth = 0_u32;
            for &index in column.iter().rev() {
                while let Some(hit) = hits.pop_if(|hit| hit.distance >= points[index].y - points[column[0]].y)
                {
                    depth = if hit.is_back { depth + 1 } else { depth.saturating_sub(1) };
                }
                buried.extend((depth > 0).then_some(index));
            }
        }
        buried
    }

    /// A triangle of the shell round a point of an island that is `extent` across, and a rectangle outside which no
    /// face could change the answer.
    pub(super) fn shell_round(&self, point: Vec3, extent: f32) -> (Option<u32>, [Vec2; 2]) {
        let (reach, start) = (extent + HEIGHTS_BEYOND * self.0.recipe.height, point.xz());
        let (mut shell, mut ends) = (None, Vec::new());
        for heading in HEADINGS.map(Vec2::from) {
            let Some(hit) = self.way_out_sideways(point, heading, reach) else {
                return (None, plan::bounds([start, start + heading * reach]));
            };
            shell = Some(hit.triangle);
            ends.push(start + heading * hit.distance);
        }
        (shell, plan::bounds(ends))
    }

    /// Looks ever farther, so that the wall of a small solid is found at once.
    fn way_out_sideways(&self, origin: Vec3, heading: Vec2, reach: f32) -> Option<Hit> {
        let first = self.0.bins.tiling.tile_size / 4.0;
        let distances =
            std::iter::successors(Some(first), |&last| (last < reach).then_some(reach.min(4.0 * last)));
        distances.into_iter().find_map(|distance| {
            let hits = self.0.cast(origin, Vec3::new(heading.x, 0.0, heading.y), distance);
            way_out(&hits).or_else(|| way_out(&self.without_hillsides(&hits, origin.xz(), heading)))
        })
    }

    /// The hits on every shell but those that the ray first enters from above.
    fn without_hillsides(&self, hits: &[Hit], origin: Vec2, heading: Vec2) -> Vec<Hit> {
        let is_hillside = |hit: &Hit| hit.looks_up && !hit.is_back;
        let last = hits.iter().skip_while(|hit| !is_hillside(hit)).filter(|hit| hit.is_back).last();
        let Some(last) = last else { return Vec::new() };
        let near = self.0.bins.within(plan::bounds([origin, origin + heading * last.distance]));
        let (mut shells, mut firsts) = (Shells::new(self.0.level, &near), HashMap::new());
        let counts = |hit: &Hit| !*firsts.entry(shells.of(hit.triangle)).or_insert(is_hillside(hit));
        hits.iter().copied().take_while(|hit| hit.distance <= last.distance).filter(counts).collect()
    }
}

/// The face through which a ray first leaves more shells than it has entered.
fn way_out(hits: &[Hit]) -> Option<Hit> {
    let mut depth = 0;
    let leaves = |hit: &&Hit| {
        depth += if hit.is_back { -1 } else { 1 };
        depth < 0
    };
    hits.iter().find(leaves).copied()
}

/// Triangles that touch at a corner, directly or through others.
struct Shells<'a> {
    triangles: &'a [u32],
    sets: DisjointSets,
}

impl<'a> Shells<'a> {
    /// `triangles` are in order.
    fn new(level: &Level, triangles: &'a [u32]) -> Self {
        let (mut sets, mut owners) = (DisjointSets::new(triangles.len()), HashMap::new());
        for (index, &triangle) in (0..).zip(triangles) {
            for corner in level.corners(triangle as usize) {
                sets.join(index, *owners.entry((corner + 0.0).to_array().map(f32::to_bits)).or_insert(index));
            }
        }
        Self { triangles, sets }
    }

    fn of(&mut self, triangle: u32) -> Option<u32> {
        self.triangles.binary_search(&triangle).ok().map(|index| self.sets.root(index as u32))
    }
}
