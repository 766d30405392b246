//! The free space of a level, for a flying agent that is a sphere.
//!
//! A voxel is open only if the sphere fits everywhere in it. Paths stay inside open voxels, so every one,
//! at any angle, keeps the agent's radius from every triangle.

use std::sync::atomic::{AtomicU64, Ordering};

use glam::{DVec3, IVec3, Vec3};
use navquery::grid::{Cell, Octree, Placement, Volume};
use parry3d::query::PointQuery;
use parry3d::shape::Triangle;
use rayon::prelude::*;

use super::CellsError;
use super::layout::Layout;
use crate::{Level, Settings};

/// Half the diagonal of a voxel, rounded up.
const HALF_DIAGONAL: f64 = 0.867;
/// In voxels. It keeps rounding from closing a voxel that is exactly a radius away, or opening one that a
/// triangle touches when the radius is zero.
const TOLERANCE: f32 = 1e-3;
/// A voxel that is not shown to be clear after so many is closed.
const PROJECTIONS: usize = 8;

/// How to make a flight volume.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct VolumeOptions {
    /// The side of a voxel. The default is the bake's cell size, doubled for as long as the level needs.
    pub cell_size: Option<f32>,
}

/// The space in which a sphere of the agent's radius touches no triangle, ignored ones aside.
///
/// It fills the level's bounds, and enough above them to fly over the highest roof.
pub fn flight_volume(
    level: &Level,
    settings: &Settings,
    options: &VolumeOptions,
) -> Result<Volume, CellsError> {
    let space = Airspace::new(level, settings, options, IVec3::MAX_CELLS)?;
    let closed = Closed::new(space.layout);
    space.triangles.par_iter().for_each(|&triangle| {
        let corners = space.corners(triangle);
        space.for_each_near(corners, |voxel| {
            if !closed.contains(voxel) && is_within(corners, voxel, space.radius) {
                closed.insert(voxel);
            }
        });
    });
    let mut volume = Volume::from_fn(space.layout.size, |voxel| !closed.contains(voxel))?;
    volume.set_placement(space.placement)?;
    Ok(volume)
}

/// The voxels of [`flight_volume`] as an octree, made on one thread with no bit for each voxel.
///
/// A cell size that is asked for may give any number of voxels, if no side is past its limit.
pub fn flight_octree(
    level: &Level,
    settings: &Settings,
    options: &VolumeOptions,
) -> Result<Octree, CellsError> {
    let space = Airspace::new(level, settings, options, u64::MAX)?;
    let (mut tree, mut outcome) = (Octree::new(space.layout.size)?, Ok(()));
    tree.set_placement(space.placement)?;
    for &triangle in &space.triangles {
        let corners = space.corners(triangle);
        space.for_each_near(corners, |voxel| {
            if outcome.is_ok() && tree.is_open(voxel) && is_within(corners, voxel, space.radius) {
                outcome = tree.set_open(voxel, false);
            }
        });
    }
    outcome?;
    // This lays the leaves out afresh, so that no tie in a search depends on the order of the triangles.
    Ok(Octree::from_bytes(&tree.to_bytes())?)
}

/// The voxels that cover a level, and the triangles that close them.
struct Airspace<'a> {
    level: &'a Level,
    triangles: Vec<usize>,
    layout: Layout,
    placement: Placement,
    /// The agent's, in voxels.
    radius: f32,
}

impl<'a> Airspace<'a> {
    fn new(
        level: &'a Level,
        settings: &Settings,
        options: &VolumeOptions,
        max_cells: u64,
    ) -> Result<Self, CellsError> {
        let (recipe, up) = (settings.resolve(level)?, level.up());
        let triangles: Vec<usize> = (0..level.triangle_count())
            .into_par_iter()
            .filter(|&at| recipe.area_of(level, at).is_some())
            .collect();
        let corners = triangles.par_iter().map(|&at| level.corners(at).map(|corner| up.from_y_up(corner)));
        let boxes = corners.map(|[a, b, c]| [a.min(b).min(c), a.max(b).max(c)]);
        let [low, high] =
            boxes.reduce_with(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).ok_or(CellsError::Empty)?;
        let with_sky =
            |cell_size: f32| [low, high + up.from_y_up(Vec3::Y) * (recipe.radius + 2.0 * cell_size)];
        let layout = Layout::within::<IVec3>(max_cells, options.cell_size, recipe.cell_size, with_sky)?;

        let mut placement = Placement::new(layout.corner, layout.cell_size, up);
        placement.origin = level.origin();
        placement.snap_distance += level.metres(1.0) as f32 + recipe.radius;
        let radius = (recipe.radius / layout.cell_size - TOLERANCE).max(TOLERANCE);
        Ok(Self { level, triangles, layout, placement, radius })
    }

    /// In voxels.
    fn corners(&self, triangle: usize) -> [DVec3; 3] {
        self.level.corners(triangle).map(|corner| self.layout.in_cells(self.level.up().from_y_up(corner)))
    }

    /// Gives the voxels that may be within the radius of a triangle.
    fn for_each_near(&self, corners: [DVec3; 3], mut give: impl FnMut(IVec3)) {
        let reach = f64::from(self.radius) + HALF_DIAGONAL;
        let [low, high] = self.layout.cells_around(corners, reach);
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
        // Along the axis that the triangle faces most, only a few voxels of each column are near its plane.
        let along = normal.abs().max_position();
        let (across, other) = ((along + 1) % 3, (along + 2) % 3);
        let mut voxel = low;
        for row in low[across]..=high[across] {
            for column in low[other]..=high[other] {
                (voxel[across], voxel[other], voxel[along]) = (row, column, 0);
                let (mut first, mut last) = (low[along], high[along]);
                if normal != DVec3::ZERO {
                    let plane = normal.dot(corners[0] - voxel.as_dvec3()) / normal[along];
                    let slab = reach / normal[along].abs();
                    (first, last) =
                        (first.max((plane - slab).ceil() as i32), last.min((plane + slab).floor() as i32));
                }
                for layer in first..=last {
                    voxel[along] = layer;
                    give(voxel);
                }
            }
        }
    }
}

/// A bit for each voxel, which any thread may set. The order makes no difference.
struct Closed {
    layout: Layout,
    words: Vec<AtomicU64>,
}

impl Closed {
    fn new(layout: Layout) -> Self {
        let words = (layout.size.element_product() as usize).div_ceil(64);
        Self { layout, words: (0..words).map(|_| AtomicU64::new(0)).collect() }
    }

    fn contains(&self, voxel: IVec3) -> bool {
        let number = self.layout.number(voxel);
        self.words[number / 64].load(Ordering::Relaxed) >> (number % 64) & 1 == 1
    }

    fn insert(&self, voxel: IVec3) {
        let number = self.layout.number(voxel);
        self.words[number / 64].fetch_or(1 << (number % 64), Ordering::Relaxed);
    }
}

/// Whether a voxel may come within `radius` of a triangle.
///
/// Projecting onto each in turn closes in on their nearest points. The triangle lies wholly beyond the plane
/// through its point that faces the voxel's, so a voxel far enough from that plane is clear.
fn is_within(corners: [DVec3; 3], voxel: IVec3, radius: f32) -> bool {
    let [a, b, c] = corners.map(|corner| (corner - voxel.as_dvec3()).as_vec3());
    let (triangle, mut in_voxel) = (Triangle::new(a, b, c), Vec3::ZERO);
    for _ in 0..PROJECTIONS {
        let on_triangle = triangle.project_local_point(in_voxel, true).point;
        let facing = (on_triangle - in_voxel).normalize_or_zero();
        if on_triangle.dot(facing) - 0.5 * facing.abs().element_sum() >= radius {
            return false;
        }
        in_voxel = on_triangle.clamp(Vec3::splat(-0.5), Vec3::splat(0.5));
        if in_voxel.distance(on_triangle) < radius {
            break;
        }
    }
    true
}
