//! Bakes one tile. Its bytes depend on nothing but its `Job`.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use navquery::{AreaId, Tile, TileBuilder, TileKey};
use xxhash_rust::xxh3::Xxh3;

use super::BakeError;
use super::barriers::Barriers;
use super::bins::Bins;
use super::contour::{Outlines, Region};
use super::ground::{Face, Ground, Paint, Prism};
use super::polygon::{self, Detail, Polygons, Terrain, Triangles};
use super::report::{Stage, Stopwatch};
use super::slopes::Slopes;
use super::voxel::{Heightfield, Regions};
use super::window::Window;
use super::{bounds, plan};
use crate::Level;
use crate::level::{Recipe, Volume};

/// Everything that goes into a tile. The stages see no settings but these, so the cache's key cannot miss one.
pub(super) struct Job<'a> {
    pub window: Window,
    pub paint: Paint,
    slopes: Slopes,
    /// The area of the ground beyond the bounds, which gets no polygons.
    outside: AreaId,
    two_sided: bool,
    level: &'a Level,
    part_areas: &'a [Option<AreaId>],
    triangles: Vec<Range<u32>>,
}

impl<'a> Job<'a> {
    pub(super) fn new(key: TileKey, level: &'a Level, bins: &Bins, recipe: &'a Recipe) -> Self {
        let (window, surroundings) = (Window::new(recipe, key), bins.tiling.surroundings(key));
        let is_near =
            |volume: &&Volume| plan::overlap(surroundings, plan::bounds(volume.ring.iter().copied()));
        let (near, outside) =
            (recipe.volumes.iter().filter(is_near), bounds::volumes_outside(recipe, surroundings));
        let prisms = near.clone().chain(&outside).map(|volume| Prism::new(volume, &window)).collect();
        Self {
            window,
            paint: Paint { prisms, walkable: [&recipe.walkable[..], &[true]].concat() },
            slopes: Slopes::new(recipe, near),
            outside: bounds::outside(recipe),
            two_sided: recipe.two_sided,
            level,
            part_areas: &recipe.part_areas,
            triangles: bins.runs(key).collect(),
        }
    }

    fn triangles(&self) -> impl Iterator<Item = ([Vec3; 3], AreaId)> {
        self.triangles.iter().cloned().flatten().filter_map(|triangle| {
            let area = self.part_areas[self.level.triangle_parts()[triangle as usize] as usize]?;
            Some((self.level.corners(triangle as usize), area))
        })
    }

    fn list_faces(&self, faces: &mut Vec<Face>) {
        let window = &self.window;
        faces.clear();
        faces.reserve(self.triangles.iter().map(Range::len).sum());
        self.triangles().for_each(|(face, area)| {
            self.slopes.for_each_piece(face, area, |[a, b, c], slope| {
                let corners = [window.to_local(a), window.to_local(b), window.to_local(c)];
                faces.push(Face::new(corners, area, slope, window.limits.grain, self.two_sided));
            });
        });
    }

    /// Adds all that decides the tile to a hash.
    pub(super) fn hash(&self, hasher: &mut Xxh3) {
        let Self { window, paint, slopes, outside, two_sided, level: _, part_areas: _, triangles: _ } = self;
        hasher.update(format!("{window:?}{paint:?}{slopes:?}{outside:?}{two_sided}").as_bytes());
        self.triangles().for_each(|(corners, area)| {
            let mut words = [u32::from(area.0); 10];
            words
                .iter_mut()
                .zip(corners.iter().flat_map(Vec3::to_array))
                .for_each(|(word, it)| *word = it.to_bits());
            hasher.update(bytemuck::cast_slice(&words));
        });
    }
}

/// A tile before pruning, with what assembly needs to know about it.
#[derive(Clone, Debug)]
pub(super) struct BakedTile {
    pub tile: Arc<Tile>,
    /// A point of each region that gave no polygons.
    pub lost: Vec<Vec3>,
    /// A place at which a floor goes on as a face that looks down.
    pub reversed: Option<Vec3>,
}

impl BakedTile {
    /// A tile with nothing to remark on.
    pub(super) fn plain(tile: Arc<Tile>) -> Self {
        Self { tile, lost: Vec::new(), reversed: None }
    }
}

/// Each stage's result. A thread uses one for tile after tile, so that the memory is taken once.
#[derive(Default)]
pub(super) struct TileBaker {
    pub ground: Ground,
    pub barriers: Barriers,
    pub field: Heightfield,
    regions: Regions,
    outlines: Outlines,
    triangles: Triangles,
    detail: Detail,
}

impl TileBaker {
    pub(super) fn bake(&mut self, job: &Job, stopwatch: &mut Stopwatch) -> Result<BakedTile, BakeError> {
        self.bake_watched(job, stopwatch, |_, _| {})
    }

    /// Shows `watch` each region that has outlines.
    pub(super) fn bake_watched(
        &mut self,
        job: &Job,
        stopwatch: &mut Stopwatch,
        mut watch: impl FnMut(Region, &Outlines),
    ) -> Result<BakedTile, BakeError> {
        let Self { ground, barriers, field, regions, outlines, triangles, .. } = self;
        let Job { window, paint, .. } = job;

        job.list_faces(&mut ground.faces);
        ground.build(window);
        stopwatch.lap(Stage::Ground);
        barriers.find(ground, paint, window);
        stopwatch.lap(Stage::Barriers);
        field.build(ground, barriers, window);
        stopwatch.lap(Stage::Voxels);

        let (only_area, mut lost) = (only_area(ground, paint), Vec::new());
        triangles.clear();
        regions.start(field, window);
        while regions.advance(field) {
            let region = Region { ground, paint, field, regions, window };
            stopwatch.lap(Stage::Regions);
            outlines.trace(region, barriers);
            stopwatch.lap(Stage::Contours);
            let Some(at) = outlines.contours.first().map(|contour| contour.corners[0].at) else { continue };
            outlines.simplify(region);
            stopwatch.lap(Stage::Simplify);
            watch(region, outlines);
            if !polygon::fill(outlines, region, only_area, triangles) {
                lost.push(window.to_level(at, region.height(at)));
            }
            stopwatch.lap(Stage::Polygons);
        }
        triangles.join(window);
        let reversed = ground.reversed.map(|at| window.to_level(at.xz().as_dvec2(), at.y));
        let tile = self.finish(job, stopwatch)?;
        Ok(BakedTile { tile: Arc::new(tile), lost, reversed })
    }

    /// Merges the triangles into polygons, and gives those their heights.
    fn finish(
        &mut self,
        Job { window, paint, outside, .. }: &Job,
        stopwatch: &mut Stopwatch,
    ) -> Result<Tile, BakeError> {
        let Self { ground, field, triangles, detail, .. } = self;
        let polygons = Polygons::new(triangles);
        stopwatch.lap(Stage::Polygons);
        let (mut builder, mut numbers) = (TileBuilder::new(window.key), vec![None; triangles.vertices.len()]);
        let (mut corners, mut indices) = (Vec::new(), Vec::new());
        let terrain = Terrain::new(ground, paint, field, window);
        polygons.for_each(|vertices, area| {
            if area == *outside {
                return;
            }
            corners.clear();
            indices.clear();
            // With its inside on the right, a polygon faces down.
            for &vertex in vertices.iter().rev() {
                let corner = triangles.vertices[vertex];
                corners.push(corner);
                indices
                    .push(*numbers[vertex].get_or_insert_with(|| {
                        builder.add_vertex(window.to_level(corner.at, corner.height))
                    }));
            }
            detail.refine(&corners, &terrain);
            builder.add_polygon(&indices, area);
            builder.add_detail(&detail.extra_points, &detail.triangles);
        });
        let tile = builder.build()?;
        stopwatch.lap(Stage::Heights);
        Ok(tile)
    }
}

/// The area of all the tile's ground, if it has but one.
fn only_area(ground: &Ground, paint: &Paint) -> Option<AreaId> {
    let painted = paint.prisms.iter().map(|prism| prism.area);
    let all = ground.faces.iter().filter(|face| face.bears()).map(|face| face.area).chain(painted);
    let mut walkable = all.filter(|&area| paint.is_walkable(area));
    walkable.next().filter(|&first| walkable.all(|area| area == first))
}
