//! Bakes one tile. Its bytes depend on nothing but its `Job`.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;
use navquery::{Tile, TileBuilder, TileKey};

use super::BakeError;
use super::bins::Bins;
use super::plan;
use super::polygon::{Chains, Detail, Polygons, Regions, Tracer};
use super::report::{Stage, Stopwatch};
use super::surface::{Barriers, Erosion, Paint, Surface};
use super::voxel::{Columns, Face, Triangle};
use super::window::Window;
use crate::Level;
use crate::level::{Recipe, Volume};

/// Everything that goes into a tile.
pub(super) struct Job<'a> {
    pub recipe: &'a Recipe,
    pub window: Window,
    pub triangles: Vec<Triangle>,
    pub volumes: Vec<&'a Volume>,
}

impl<'a> Job<'a> {
    pub(super) fn new(key: TileKey, level: &Level, bins: &Bins, recipe: &'a Recipe) -> Self {
        let triangle = |index: u32| {
            let area = recipe.area_of(level, index as usize)?;
            Some(Triangle { corners: level.corners(index as usize), area })
        };
        let surroundings = bins.tiling.surroundings(key);
        let is_near =
            |volume: &&Volume| plan::overlap(surroundings, plan::bounds(volume.ring.iter().copied()));
        Self {
            recipe,
            window: Window::new(recipe, key),
            triangles: bins.triangles(key).filter_map(triangle).collect(),
            volumes: recipe.volumes.iter().filter(is_near).collect(),
        }
    }

    pub(super) fn paint(&self) -> Paint<'a> {
        Paint::new(&self.volumes, &self.recipe.walkable, &self.window)
    }

    /// The triangles in an order that follows from their shape. No later stage can then see the file's order.
    fn in_fixed_order(&self) -> impl Iterator<Item = &Triangle> {
        let rough_place = |triangle: &Triangle| {
            let sum = triangle.corners.iter().sum::<Vec3>();
            u64::from(sum.z.to_bits()) << 32 | u64::from(sum.x.to_bits() ^ sum.y.to_bits() >> 16)
        };
        let mut order: Vec<_> =
            self.triangles.iter().map(|triangle| (rough_place(triangle), triangle)).collect();
        order.sort_unstable_by_key(|entry| entry.0);
        for tied in order.chunk_by_mut(|a, b| a.0 == b.0).filter(|tied| tied.len() > 1) {
            tied.sort_unstable_by_key(|entry| entry.1.bits());
        }
        order.into_iter().map(|entry| entry.1)
    }
}

/// A tile before pruning, with what assembly needs to know about it.
#[derive(Clone, Debug)]
pub(super) struct BakedTile {
    pub tile: Arc<Tile>,
    /// For each polygon, whether it lies under the back of a face.
    pub buried: Vec<bool>,
    /// A point of each region that gave no polygons.
    pub lost: Vec<Vec3>,
}

/// Each stage's result. A thread uses one for tile after tile, so that the memory is taken once.
#[derive(Default)]
pub(super) struct Workshop {
    pub columns: Columns,
    pub surface: Surface,
    barriers: Barriers,
    pub erosion: Erosion,
    regions: Regions,
    chains: Chains,
    polygons: Polygons,
    detail: Detail,
}

impl Workshop {
    pub(super) fn bake(&mut self, job: &Job, stopwatch: &mut Stopwatch) -> Result<BakedTile, BakeError> {
        let Self { columns, surface, barriers, erosion, regions, chains, polygons, .. } = self;
        let (window, paint) = (&job.window, &job.paint());

        let faces = job.in_fixed_order().filter_map(|triangle| Face::new(triangle, window));
        columns.fill(faces.chain(paint.fences()), window.side);
        stopwatch.lap(Stage::Rasterise);
        surface.build(columns, paint, window);
        stopwatch.lap(Stage::Surface);
        barriers.find(surface, columns, paint, window);
        stopwatch.lap(Stage::Barriers);
        erosion.erode(surface, &barriers.found, window);
        stopwatch.lap(Stage::Erode);
        regions.find(surface, erosion, window);
        stopwatch.lap(Stage::Regions);
        chains.trace(&Tracer { surface, erosion, regions, columns, paint, window });
        stopwatch.lap(Stage::Outlines);
        polygons.fill(chains, regions, window);
        stopwatch.lap(Stage::Polygons);
        let tile = self.add_heights(job);
        stopwatch.lap(Stage::Detail);
        tile
    }

    fn add_heights(&mut self, job: &Job) -> Result<BakedTile, BakeError> {
        let Self { columns, surface, regions, polygons, detail, .. } = self;
        let mut builder = TileBuilder::new(job.window.key);
        let (mut numbers, mut buried) = (HashMap::new(), Vec::new());
        let (mut corners, mut indices) = (Vec::new(), Vec::new());
        for (label, region) in regions.list.iter().enumerate() {
            detail.enter(region, regions, surface, columns, &job.window, job.recipe.height_tolerance);
            for polygon in polygons.of(label) {
                // With its inside on the left in (x, z), a polygon faces down.
                corners.clear();
                corners.extend(polygon.iter().rev());
                indices.clear();
                indices.extend(corners.iter().map(|&corner: &Vec3| {
                    *numbers
                        .entry(corner.to_array().map(f32::to_bits))
                        .or_insert_with(|| builder.add_vertex(corner))
                }));
                detail.refine(&corners, &job.window);
                builder.add_polygon(&indices, region.area);
                builder.add_detail(&detail.extra_points, &detail.triangles);
                buried.push(region.buried);
            }
            detail.leave(region, regions, surface, &job.window);
        }
        Ok(BakedTile { tile: Arc::new(builder.build()?), buried, lost: polygons.lost.clone() })
    }
}
