//! The ground under one polygon, as a height map, with the error that each sample allows.
//!
//! Places here are in cell widths from the heightfield's corner, so that samples lie at whole numbers.

use glam::{DVec2, IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::baker::ground::{Ground, Kind, Paint};
use crate::baker::plan::{self, Interval};
use crate::baker::voxel::{Heightfield, NONE, Span, raster};
use crate::baker::window::Window;
use crate::rings;

/// Level floors are held this many times closer than the tolerance, so that a kerb does not tilt a whole room.
const LEVEL_STRICTNESS: f32 = 8.0;
/// A sample this near to an edge, in cells, is in the triangles on both sides.
const ON_EDGE: f64 = 1e-6;

/// A tile's ground, as the source of heights.
pub(in crate::baker) struct Terrain<'a> {
    ground: &'a Ground,
    paint: &'a Paint,
    field: &'a Heightfield,
    pub window: &'a Window,
    /// The cell of the first column.
    corner: DVec2,
    tolerance: f32,
    /// A taller step is no part of a staircase, and is followed more closely than its own height.
    tallest_riser: f32,
    /// Ground within this of a height is on its storey.
    half_storey: f32,
    is_slim: bool,
}

impl<'a> Terrain<'a> {
    pub(in crate::baker) fn new(
        ground: &'a Ground,
        paint: &'a Paint,
        field: &'a Heightfield,
        window: &'a Window,
    ) -> Self {
        let limits = &window.limits;
        Self {
            ground,
            paint,
            field,
            window,
            corner: field.grid.first.as_dvec2(),
            tolerance: limits.height_tolerance as f32,
            tallest_riser: (limits.climb / 2.0) as f32,
            half_storey: (limits.headroom / 2.0) as f32,
            is_slim: window.is_agent_slim(),
        }
    }

    #[inline]
    pub(super) fn to_cells(&self, at: DVec2) -> Vec2 {
        (self.window.in_cells(at) - self.corner).as_vec2()
    }

    /// A place in cells, with a height.
    #[inline]
    pub(super) fn lift(&self, at: DVec2, height: f32) -> Vec3 {
        self.to_cells(at).extend(height).xzy()
    }

    #[inline]
    pub(super) fn to_local(&self, at: Vec2) -> DVec2 {
        (at.as_dvec2() + self.corner) * self.window.cell
    }

    #[inline]
    fn cell(&self, at: Vec2) -> IVec2 {
        let nearest = IVec2::new(plan::nearest(at.x.into()), plan::nearest(at.y.into()));
        nearest.clamp(IVec2::ZERO, self.field.grid.size - 1)
    }

    #[inline]
    fn column(&self, cell: IVec2) -> usize {
        (cell.y * self.field.grid.size.x + cell.x) as usize
    }

    /// The span of a strip that is on the storey of `near`.
    #[inline(always)]
    fn span(&self, strip: usize, near: f32) -> Option<&Span> {
        let span = &self.field.spans[self.field.nearest(strip, near)?];
        (span.distance_to(near) <= self.half_storey).then_some(span)
    }

    /// How far the mesh may stray at a sample. Beside a step that is the step's height, which makes a ramp of a staircase.
    #[inline]
    fn allowance(&self, span: &Span) -> f32 {
        if span.step > 0.0 {
            plan::most(plan::least(span.step, self.tallest_riser), self.tolerance)
        } else {
            self.tolerance / LEVEL_STRICTNESS
        }
    }

    /// Whether a convex outline or an edge, with its inside to the right, is level and has no slope or step under it.
    #[inline]
    pub(super) fn is_level(&self, outline: &[Vec3]) -> bool {
        let height = outline[0].y;
        if outline.iter().any(|corner| (corner.y - height).abs() > self.window.limits.grain as f32) {
            return false;
        }
        let touches = |middle: Vec2, half_size: Vec2| {
            rings::edges(outline).all(|[from, to]| {
                let inward = (to - from).xz().perp();
                inward.dot(middle - from.xz()) >= -inward.abs().dot(half_size)
            })
        };
        let [low, high] = plan::bounds(outline.iter().map(|corner| corner.xz())).map(|at| self.cell(at));
        !(low.y..high.y + 1).any(|z| {
            let row = self.column(IVec2::new(0, z));
            let near = self.field.uneven_in(row + low.x as usize..row + high.x as usize + 1);
            near.filter(|span| span.distance_to(height) <= self.field.reach).any(|span| {
                let columns = self.field.columns(span.strip as usize);
                let half_size = Vec2::new(columns.len() as f32, 1.0) / 2.0;
                touches(Vec2::new((columns.start - row) as f32, z as f32) - 0.5 + half_size, half_size)
            })
        })
    }

    /// The ground at any place, from the face of the nearest sample, and how far the mesh may stray there.
    #[inline]
    pub(super) fn sample(&self, at: Vec2, near: f32) -> (f32, f32) {
        match self.span(self.field.strip_of(self.column(self.cell(at))), near) {
            None => (near, f32::INFINITY),
            Some(span) if span.face == NONE || (self.is_slim && !span.marks.is_empty()) => {
                self.look_up(at, span, near)
            }
            Some(span) => {
                let face = &self.ground.faces[span.face as usize];
                let is_flat = face.kind == Kind::Bevel || face.gradient == Vec2::ZERO;
                (
                    if is_flat { span.height } else { face.height(self.to_local(at)) as f32 },
                    self.allowance(span),
                )
            }
        }
    }

    /// The very height of a place that `sample` gave `near` for. Beside a step, that may be the next tread's.
    pub(super) fn height(&self, at: Vec2, near: f32) -> f32 {
        let span = self.span(self.field.strip_of(self.column(self.cell(at))), near);
        span.filter(|span| span.step > f32::MIN_POSITIVE).map_or(near, |span| self.look_up(at, span, near).0)
    }

    /// As `sample`, from the faces themselves, where the sample cannot be trusted.
    fn look_up(&self, at: Vec2, span: &Span, near: f32) -> (f32, f32) {
        let heights = Interval::new(span.low.into(), span.high.into()).widened(self.field.reach.into());
        match self.ground.foothold(self.to_local(at), heights, |_| true, self.paint, &self.window.limits) {
            Some(foothold) => (foothold.height as f32, self.allowance(span).max(self.tolerance)),
            None => (near.clamp(span.low, span.high), f32::INFINITY),
        }
    }
}

#[derive(Default)]
pub(super) struct Relief {
    width: usize,
    last: IVec2,
    pub heights: Vec<f32>,
    /// One over the error allowed at each sample. Zero where there is none.
    pub weights: Vec<f32>,
    /// For each row, where it enters and leaves the polygon, and the height at the first.
    rows: Vec<[f32; 3]>,
}

impl Relief {
    /// Takes the samples inside a convex outline. Each row is followed from the outline, and so stays on its storey.
    pub(super) fn cover(&mut self, outline: &[Vec3], terrain: &Terrain) {
        let (size, count) = (terrain.field.grid.size, terrain.field.grid.column_count());
        (self.width, self.last) = (size.x as usize, size - 1);
        self.heights.resize(count, 0.0);
        self.weights.resize(count, 0.0);
        let first = self.find_rows(outline);
        for (z, &[left, right, mut near]) in (first..).zip(&self.rows).filter(|(_, row)| row[0] <= row[1]) {
            let [start, last] =
                [left + 0.5, right - 0.5].map(|x| terrain.column(terrain.cell(Vec2::new(x, z as f32))));
            // One more each way, with no weight, in case rounding takes a triangle that far.
            self.weights[start.saturating_sub(1)] = 0.0;
            self.weights[(last + 1).min(count - 1)] = 0.0;
            let (mut strip, mut weight) = (usize::MAX, 0.0);
            for column in start..last + 1 {
                if strip != terrain.field.strip_of(column) {
                    strip = terrain.field.strip_of(column);
                    let span = terrain.span(strip, near).filter(|span| span.face != NONE);
                    (near, weight) =
                        span.map_or((near, 0.0), |span| (span.height, terrain.allowance(span).recip()));
                }
                (self.heights[column], self.weights[column]) = (near, weight);
            }
        }
    }

    /// Fills `rows`, and gives the number of the first.
    fn find_rows(&mut self, outline: &[Vec3]) -> i32 {
        let [low, high] = plan::bounds(outline.iter().map(|corner| corner.xz()));
        let first = low.y as i32;
        self.rows.clear();
        self.rows.resize((high.y as i32 - first + 1) as usize, [f32::MAX, f32::MIN, 0.0]);
        for [from, to] in rings::edges(outline).filter(|[from, to]| from.z != to.z) {
            let (top, bottom, run) = (from.z.min(to.z), from.z.max(to.z), (to - from) / (to.z - from.z));
            for z in (top as i32..bottom as i32 + 1).filter(|&z| z as f32 >= top) {
                let (at, row) = (from + run * (z as f32 - from.z), &mut self.rows[(z - first) as usize]);
                row[1] = plan::most(row[1], at.x);
                if at.x < row[0] {
                    (row[0], row[2]) = (at.x, at.y);
                }
            }
        }
        first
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
        let (gradient, mut worst) = (normal.xz() / -normal.y, 0_u64);
        let corners = [a.xz().as_dvec2(), b.xz().as_dvec2(), c.xz().as_dvec2()];
        raster::rows(corners, ON_EDGE, [IVec2::ZERO, self.last], |z, from, to| {
            let start = z as usize * self.width + from as usize;
            let row = start..start + (to + 1 - from) as usize;
            let mut plane = a.y + gradient.dot(Vec2::new(from as f32, z as f32) - a.xz());
            for ((height, weight), column) in
                self.heights[row.clone()].iter().zip(&self.weights[row]).zip(start..)
            {
                // The bits of a positive float sort as it does, so the worst is found with no branch.
                worst =
                    worst.max(u64::from(((height - plane).abs() * weight).to_bits()) << 32 | column as u64);
                plane += gradient.x;
            }
        });
        Some((f32::from_bits((worst >> 32) as u32), worst as u32 as usize)).filter(|&(error, _)| error > 1.0)
    }
}
