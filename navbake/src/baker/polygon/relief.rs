//! The ground under one polygon, as a height map, with the error that each sample allows.
//!
//! Places here are in cell widths from the heightfield's corner, so that samples lie at whole numbers.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::{DVec2, IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::baker::ground::{Ground, Kind, Paint};
use crate::baker::plan::{self, Interval};
use crate::baker::voxel::{Heightfield, NONE, Span, raster};
use crate::baker::window::Window;

/// Level floors are held this many times closer than the tolerance, so that a kerb does not tilt a whole room.
const LEVEL_STRICTNESS: f32 = 8.0;

/// A tile's ground, as the source of heights.
#[derive(Clone, Copy)]
pub(in crate::baker) struct Terrain<'a> {
    pub ground: &'a Ground,
    pub paint: &'a Paint,
    pub field: &'a Heightfield,
    pub window: &'a Window,
}

impl Terrain<'_> {
    pub(super) fn to_cells(self, at: DVec2) -> Vec2 {
        (self.window.in_cells(at) - self.field.cell(0).as_dvec2()).as_vec2()
    }

    pub(super) fn to_local(self, at: Vec2) -> DVec2 {
        (at.as_dvec2() + self.field.cell(0).as_dvec2()) * self.window.cell
    }

    #[inline]
    fn column(&self, cell: IVec2) -> usize {
        let cell = cell.clamp(IVec2::ZERO, self.field.size - 1);
        (cell.y * self.field.size.x + cell.x) as usize
    }

    /// The span of a column that is on the storey of `near`.
    #[inline]
    fn span(&self, column: usize, near: f32) -> Option<&Span> {
        let span = &self.field.spans[self.field.nearest(column, near)?];
        (f64::from(span.distance_to(near)) <= self.window.limits.headroom / 2.0).then_some(span)
    }

    /// How far the mesh may stray at a sample. Beside a step that is the step's height, which makes a ramp of a staircase.
    #[inline]
    fn allowance(&self, span: &Span) -> f32 {
        let tolerance = self.window.limits.height_tolerance as f32;
        match span.step > 0.0 || self.ground.faces[span.face as usize].gradient != Vec2::ZERO {
            true => span.step.max(tolerance),
            false => tolerance / LEVEL_STRICTNESS,
        }
    }

    /// The ground at any place, from the face of the nearest sample, and how far the mesh may stray there.
    #[inline]
    pub(super) fn sample(&self, at: Vec2, near: f32) -> (f32, f32) {
        let Some(span) = self.span(self.column((at + 0.5).as_ivec2()), near) else {
            return (near, f32::INFINITY);
        };
        // A slim agent's mesh reaches into cells whose sample lies beyond a barrier.
        let is_slim = self.window.limits.ledge_margin < FRAC_1_SQRT_2 * self.window.cell.x;
        if span.face == NONE || (is_slim && !span.marks.is_empty()) {
            let (limits, heights) = (&self.window.limits, Interval::new(span.low.into(), span.high.into()));
            let found = self.ground.foothold(
                self.to_local(at),
                heights.widened(self.field.reach.into()),
                |_| true,
                self.paint,
                limits,
            );
            let allowance = span.step.max(limits.height_tolerance as f32);
            return found.map_or((near.clamp(span.low, span.high), f32::INFINITY), |it| {
                (it.height as f32, allowance)
            });
        }
        let face = &self.ground.faces[span.face as usize];
        let is_flat = face.kind == Kind::Bevel || face.gradient == Vec2::ZERO;
        (if is_flat { span.height } else { face.height(self.to_local(at)) as f32 }, self.allowance(span))
    }
}

#[derive(Default)]
pub(super) struct Relief {
    width: usize,
    pub heights: Vec<f32>,
    /// One over the error allowed at each sample. Zero where there is none.
    pub weights: Vec<f32>,
    /// For each row, where it enters and leaves the polygon, and the height at the first.
    rows: Vec<[f32; 3]>,
}

impl Relief {
    /// Takes the samples inside a convex outline. Each row is followed from the outline, and so stays on its storey.
    /// Tells whether they all lie at one height with it.
    pub(super) fn cover(&mut self, outline: &[Vec3], terrain: Terrain) -> bool {
        let size = terrain.field.size;
        self.width = size.x as usize;
        self.heights.resize(terrain.field.column_count(), 0.0);
        self.weights.resize(terrain.field.column_count(), 0.0);
        let [low, high] = plan::bounds(outline.iter().map(|corner| corner.xz()));
        let first = low.y as i32;
        self.rows.clear();
        self.rows.resize((high.y as i32 - first + 1) as usize, [f32::MAX, f32::MIN, 0.0]);
        for (from, to) in plan::sides(outline).filter(|(from, to)| from.z != to.z) {
            let (top, bottom) = (from.z.min(to.z), from.z.max(to.z));
            for z in (top as i32..=bottom as i32).filter(|&z| z as f32 >= top) {
                let (at, row) = (
                    from.lerp(to, (z as f32 - from.z) / (to.z - from.z)),
                    &mut self.rows[(z - first) as usize],
                );
                *row = if at.x < row[0] {
                    [at.x, row[1].max(at.x), at.y]
                } else {
                    [row[0], row[1].max(at.x), row[2]]
                };
            }
        }
        let mut is_flat = outline.iter().all(|corner| corner.y == outline[0].y);
        for (z, &[left, right, mut near]) in (first..).zip(&self.rows).filter(|(_, row)| row[0] <= row[1]) {
            // One more each way, with no weight, in case rounding takes a triangle that far.
            let [start, end] = [left as i32 - 1, right as i32 + 1].map(|x| terrain.column(IVec2::new(x, z)));
            for (column, x) in (start..=end).zip((left as i32 - 1).max(0)..) {
                let span = terrain
                    .span(column, near)
                    .filter(|span| span.face != NONE && (left..=right).contains(&(x as f32)));
                near = span.map_or(near, |span| span.height);
                (self.heights[column], self.weights[column]) =
                    (near, span.map_or(0.0, |span| terrain.allowance(span).recip()));
                is_flat &= near == outline[0].y;
            }
        }
        is_flat
    }

    pub(super) fn place(&self, column: usize) -> Vec2 {
        Vec2::new((column % self.width) as f32, (column / self.width) as f32)
    }

    /// The largest weighted error among the samples in a triangle and its column, if that is too large.
    pub(super) fn worst_in(&self, corners: [Vec3; 3]) -> Option<(f32, usize)> {
        let [a, b, c] = corners;
        let normal = (b - a).cross(c - a);
        // A sliver holds no sample that could be inserted.
        if normal.y.abs() < 0.05 {
            return None;
        }
        let (gradient, mut worst) = (normal.xz() / -normal.y, (1.0, None));
        let all = [IVec2::ZERO, IVec2::new(self.width as i32, (self.heights.len() / self.width) as i32) - 1];
        raster::rows(corners.map(|corner| corner.xz().as_dvec2()), 0.0, all, |z, from, to| {
            let (start, base) = (
                z as usize * self.width + from as usize,
                a.y + gradient.dot(Vec2::new(from as f32, z as f32) - a.xz()),
            );
            for (offset, column) in (0..to + 1 - from).zip(start..) {
                let error =
                    (self.heights[column] - base - gradient.x * offset as f32).abs() * self.weights[column];
                if error > worst.0 {
                    worst = (error, Some(column));
                }
            }
        });
        Some((worst.0, worst.1?))
    }
}
