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
        let mut triangles = Vec::with_capacity(bins.runs(key).iter().map(|run| run.len()).sum());
        bins.triangles(key).for_each(|index| {
            if let Some(area) = recipe.area_of(level, index as usize) {
                triangles.push(Triangle { corners: level.corners(index as usize), area });
            }
        });
        let surroundings = bins.tiling.surroundings(key);
        let is_near =
            |volume: &&Volume| plan::overlap(surroundings, plan::bounds(volume.ring.iter().copied()));
        Self {
            recipe,
            window: Window::new(recipe, key),
            triangles,
            volumes: recipe.volumes.iter().filter(is_near).collect(),
        }
    }

    pub(super) fn paint(&self) -> Paint<'a> {
        Paint::new(&self.volumes, &self.recipe.walkable, &self.window)
    }

    pub(super) fn faces(&self) -> impl Iterator<Item = Face> {
        self.triangles.iter().filter_map(|triangle| Face::new(triangle, &self.window))
    }
}

/// A tile before pruning, with what assembly needs to know about it.
#[derive(Clone, Debug)]
pub(super) struct BakedTile {
    pub tile: Arc<Tile>,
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

        columns.fill(job.faces().chain(paint.fences()), true, window);
        stopwatch.lap(Stage::Rasterise);
        surface.build(columns, paint, window);
        stopwatch.lap(Stage::Surface);
        barriers.find(surface, columns, paint, window);
        stopwatch.lap(Stage::Barriers);
        erosion.erode(surface, barriers, window);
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
        let mut numbers = HashMap::new();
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
            }
        }
        Ok(BakedTile { tile: Arc::new(builder.build()?), lost: polygons.lost.clone() })
    }
}
