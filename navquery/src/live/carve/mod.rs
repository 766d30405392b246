//! Cuts obstacles out of a tile, and paints areas on it.
//!
//! The cutting is done seen from above, in (z, x), where polygons run anticlockwise. Heights come in twice:
//! they choose the polygons that an obstacle blocks, and each new piece gets those of its source.

mod halve;
mod heights;
mod outline;
mod patchwork;
mod plot;
mod ring;
mod settle;

use std::sync::Arc;

use glam::{DVec2, Vec2Swizzles, Vec3, Vec3Swizzles};

pub(super) use outline::{Outline, bounds};
use patchwork::{Patchwork, Piece};
pub(super) use plot::{Plot, Site};

use super::ObstacleId;
use crate::{
    AreaId, MeshError, Polygon, Tile, TileBuilder, TileKey,
    mesh::{Hole, Part},
    plan::{self, Bounds, ring_pairs},
    tile::NONE,
};

/// An obstacle that could not be cut from a tile, which most likely has a polygon that is not convex.
///
/// Each polygon that it touches there is blocked or painted whole, so nobody walks through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("obstacle {} could not be cut from tile {tile}, and covers whole polygons there; validate the mesh", obstacle.to_bits())]
#[non_exhaustive]
pub struct CarveError {
    /// The obstacle.
    pub obstacle: ObstacleId,
    /// The tile.
    pub tile: TileKey,
}

/// The ground that an obstacle covers, in the Y-up frame.
#[derive(Clone, Debug)]
pub(super) struct Cutter {
    pub(super) id: ObstacleId,
    pub(super) outline: Outline,
    /// Holds the outline, and spans the heights of the floors that it covers.
    pub(super) bounds: Bounds,
    pub(super) fill: Fill,
}

/// What becomes of the ground under a cutter.
#[derive(Clone, Debug)]
pub(super) enum Fill {
    Paint(AreaId),
    Hole(Arc<Hole>),
}

impl Cutter {
    fn paint(&self) -> Option<AreaId> {
        if let Fill::Paint(area) = self.fill { Some(area) } else { None }
    }
}

/// A point of the Y-up frame, seen from above.
pub(super) fn flatten(point: Vec3) -> DVec2 {
    point.zx().as_dvec2()
}

/// What the cutters leave of some of a tile's `ground`. Later paint covers earlier.
fn carve(tile: &Arc<Tile>, ground: &Patchwork, mut cutters: Vec<&Cutter>) -> (Part, Option<CarveError>) {
    cutters.sort_unstable_by_key(|cutter| (cutter.paint().is_none(), cutter.id));
    let (mut patchwork, mut error, mut last) = (ground.clone(), None, None);
    let mut part = Part { tile: tile.clone(), holes: Vec::new(), is_painted: false };
    let mut present: Vec<u32> = ground.pieces.iter().map(|piece| piece.source).collect();
    present.dedup();
    for cutter in cutters {
        let Some((outline, sources)) = covered_by(tile, cutter, &present) else { continue };
        last = Some(CarveError { obstacle: cutter.id, tile: tile.key() });
        if !apply(&mut patchwork, tile, outline, &sources, cutter.paint()) {
            error = error.or(last);
        }
        match &cutter.fill {
            Fill::Paint(_) => part.is_painted = true,
            Fill::Hole(hole) => part.holes.push(hole.clone()),
        }
    }
    let is_whole = present.len() == tile.polygon_count() && ground.pieces.iter().all(|piece| !piece.changed);
    if !is_whole || part.is_painted || !part.holes.is_empty() {
        let pieces = assemble(tile, &patchwork);
        error = error.or(last.filter(|_| pieces.is_err()));
        part.tile = Arc::new(pieces.unwrap_or_else(|_| Tile::empty(tile.key())));
    }
    (part, error)
}

/// Cuts the pieces of the `sources`. False if they had to be covered whole.
fn apply(
    patchwork: &mut Patchwork,
    tile: &Tile,
    mut outline: Outline,
    sources: &[u32],
    paint: Option<AreaId>,
) -> bool {
    let is_sound = sources.iter().all(|&source| is_convex(tile.polygon(source as usize), patchwork.hair));
    if is_sound && let Some(targets) = patchwork.settle(&mut outline, sources) {
        patchwork.cut(&outline, &targets, paint);
        return true;
    }
    for target in patchwork.targets(&outline, sources).into_iter().rev() {
        match paint {
            Some(area) => patchwork.pieces[target].area = area,
            None => drop(patchwork.pieces.remove(target)),
        }
    }
    false
}

/// Allows for the dents that rounding leaves, as [`NavMesh::validate`](crate::NavMesh::validate) does.
fn is_convex(polygon: Polygon<'_>, hair: f64) -> bool {
    let corners: Vec<DVec2> = polygon.corners().map(flatten).collect();
    let turns_left = |a: DVec2, b: DVec2, c: DVec2| {
        (b - a).perp_dot(c - a) >= -4.0 * hair * a.distance(b).max(b.distance(c)).max(a.distance(c))
    };
    let mut turns = ring_pairs(&corners).zip(corners.iter().cycle().skip(2));
    turns.all(|((a, b), &c)| turns_left(a, b, c) && turns_left(corners[0], a, b))
}

fn uncut(tile: &Tile, grain: f32) -> Patchwork {
    let whole = |(source, polygon): (u32, Polygon<'_>)| Piece {
        source,
        corners: polygon.vertex_indices().to_vec(),
        area: polygon.area(),
        changed: false,
    };
    let farthest = flatten(tile.bounds().min.abs().max(tile.bounds().max.abs())).max_element();
    Patchwork {
        points: tile.vertices().iter().copied().map(flatten).collect(),
        vertices: (0..tile.vertices().len() as u32).collect(),
        pieces: (0..).zip(tile.polygons()).map(whole).collect(),
        hair: f64::from(grain).max(3.0 * farthest * f64::from(f32::EPSILON)),
    }
}

/// An outline round the ground that the cutter covers, and the polygons among those `present` that have any.
///
/// It is the cutter's own outline, unless a slope passes into or out of the cutter's heights.
fn covered_by(tile: &Tile, cutter: &Cutter, present: &[u32]) -> Option<(Outline, Vec<u32>)> {
    let (mut sources, mut ground, mut is_partial) = (Vec::new(), Vec::new(), false);
    let mut clipper = heights::Clipper::default();
    let (low, high) = (f64::from(cutter.bounds.min.y), f64::from(cutter.bounds.max.y));
    let column = Bounds { min: cutter.bounds.min.with_y(f32::MIN), max: cutter.bounds.max.with_y(f32::MAX) };
    for &index in present.iter().filter(|&&index| tile.lookup.bounds[index as usize].overlaps(&cutter.bounds))
    {
        let (mut has_free_ground, before) = (false, ground.len());
        for triangle in
            tile.polygon(index as usize).triangles().filter(|&it| Bounds::of(it).overlaps(&column))
        {
            let inside = clipper.clip(triangle, cutter.outline.sides());
            has_free_ground |= inside.iter().any(|point| !(low..=high).contains(&point.z));
            ground.extend(clipper.keep_heights(low, high).iter().map(|point| point.truncate()));
        }
        if ground.len() > before {
            sources.push(index);
            is_partial |= has_free_ground;
        }
    }
    let mut outline = (!sources.is_empty()).then(|| cutter.outline.clone())?;
    if is_partial {
        outline.tighten(&ground);
    }
    Some((outline, sources))
}

fn assemble(tile: &Tile, patchwork: &Patchwork) -> Result<Tile, MeshError> {
    let mut builder = TileBuilder::new(tile.key());
    let mut renumbered = vec![NONE; patchwork.points.len()];
    let (mut corners, mut detail) = (Vec::new(), heights::Detail::default());
    for piece in &patchwork.pieces {
        let source = tile.polygon(piece.source as usize);
        corners.clear();
        for &vertex in &piece.corners {
            let number = &mut renumbered[vertex as usize];
            if *number == NONE {
                let flat = patchwork.at(vertex).as_vec2().yx();
                let known = tile.vertices().get(patchwork.vertices[vertex as usize] as usize).copied();
                *number =
                    builder.add_vertex(known.unwrap_or_else(|| plan::lift(flat, source.height_at(flat))));
            }
            corners.push(*number);
        }
        builder.add_polygon(&corners, piece.area);
        let bounds = tile.lookup.bounds[piece.source as usize];
        if !piece.changed {
            let points = source.detail_points().iter().copied();
            builder.add_rounded_detail(source.record.lattice, points, source.detail_triangles());
        } else if bounds.min.y < bounds.max.y {
            detail.cut_from(
                source,
                piece.corners.iter().map(|&vertex| patchwork.at(vertex)),
                patchwork.hair / 4.0,
            );
            detail.add_to(&mut builder);
        }
    }
    builder.build()
}
