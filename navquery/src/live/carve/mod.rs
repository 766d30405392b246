//! Cuts obstacles out of a tile.
//!
//! The cutting is done seen from above, in (z, x), where polygons run anticlockwise. Heights come in twice:
//! they choose the polygons that an obstacle blocks, and each new piece gets those of its source.

mod heights;
mod outline;
mod patchwork;
mod ring;

use glam::{DVec2, Vec2Swizzles, Vec3, Vec3Swizzles};

pub(super) use outline::{Outline, bounds};
use patchwork::{Patchwork, Piece};

use crate::{MeshError, Tile, TileBuilder, plan::Bounds, tile::NONE};

/// The places where an agent's feet cannot be, in the Y-up frame.
#[derive(Clone, Debug)]
pub(super) struct Cutter {
    pub(super) outline: Outline,
    /// Holds the outline, and spans the heights of the floors that it blocks.
    pub(super) bounds: Bounds,
}

/// A point of the Y-up frame, seen from above.
pub(super) fn flatten(point: Vec3) -> DVec2 {
    point.zx().as_dvec2()
}

/// What the cutters leave of a tile, or `None` if they all miss it. No detail finer than `grain` is kept.
pub(super) fn carve(tile: &Tile, cutters: &[&Cutter], grain: f32) -> Result<Option<Tile>, MeshError> {
    let mut patchwork = None;
    for cutter in cutters {
        if let Some((outline, blocked)) = blocked_by(tile, cutter) {
            patchwork.get_or_insert_with(|| uncut(tile, grain)).subtract(outline, &blocked);
        }
    }
    patchwork.map(|patchwork| assemble(tile, &patchwork)).transpose()
}

fn uncut(tile: &Tile, grain: f32) -> Patchwork {
    let whole = |(source, polygon): (usize, crate::Polygon<'_>)| Piece {
        source,
        corners: polygon.vertex_indices().to_vec(),
        changed: false,
    };
    let farthest = flatten(tile.bounds().min.abs().max(tile.bounds().max.abs())).max_element();
    Patchwork {
        points: tile.vertices().iter().copied().map(flatten).collect(),
        pieces: tile.polygons().enumerate().map(whole).collect(),
        hair: f64::from(grain).max(4.0 * farthest * f64::from(f32::EPSILON)),
    }
}

/// The polygons with ground that the cutter blocks, and an outline round that ground.
///
/// It is the cutter's own outline, unless a slope passes into or out of the cutter's heights.
fn blocked_by(tile: &Tile, cutter: &Cutter) -> Option<(Outline, Vec<bool>)> {
    let mut blocked = vec![false; tile.polygon_count()];
    let (mut ground, mut is_partial) = (Vec::new(), false);
    let mut clipper = heights::Clipper::default();
    let (low, high) = (f64::from(cutter.bounds.min.y), f64::from(cutter.bounds.max.y));
    let column = Bounds { min: cutter.bounds.min.with_y(f32::MIN), max: cutter.bounds.max.with_y(f32::MAX) };
    tile.lookup.for_each_in(&cutter.bounds, |index| {
        let mut has_free_ground = false;
        for triangle in
            tile.polygon(index as usize).triangles().filter(|&it| Bounds::of(it).overlaps(&column))
        {
            let inside = clipper.clip(triangle, cutter.outline.sides());
            has_free_ground |= inside.iter().any(|point| !(low..=high).contains(&point.z));
            let inside = clipper.keep_heights(low, high);
            blocked[index as usize] |= !inside.is_empty();
            ground.extend(inside.iter().map(|point| point.truncate()));
        }
        is_partial |= has_free_ground && blocked[index as usize];
    });
    if ground.is_empty() {
        return None;
    }
    let mut outline = cutter.outline.clone();
    if is_partial {
        outline.tighten(&ground);
    }
    Some((outline, blocked))
}

fn assemble(tile: &Tile, patchwork: &Patchwork) -> Result<Tile, MeshError> {
    let mut builder = TileBuilder::new(tile.key());
    let mut renumbered = vec![NONE; patchwork.points.len()];
    let (mut corners, mut detail) = (Vec::new(), heights::Detail::default());
    for piece in &patchwork.pieces {
        let source = tile.polygon(piece.source);
        corners.clear();
        for &vertex in &piece.corners {
            let number = &mut renumbered[vertex as usize];
            if *number == NONE {
                let flat = patchwork.points[vertex as usize].as_vec2().yx();
                let known = tile.vertices().get(vertex as usize).copied();
                *number = builder
                    .add_vertex(known.unwrap_or_else(|| crate::plan::lift(flat, source.height_at(flat))));
            }
            corners.push(*number);
        }
        if !piece.changed {
            builder.add_copy(&corners, source);
            continue;
        }
        builder.add_polygon(&corners, source.area());
        let bounds = tile.lookup.bounds[piece.source];
        if bounds.min.y < bounds.max.y {
            let ring = piece.corners.iter().map(|&vertex| patchwork.points[vertex as usize]);
            detail.cut_from(source, ring, patchwork.hair / 4.0);
            detail.add_to(&mut builder);
        }
    }
    builder.build()
}
