//! The mesh seen from above, through a depth buffer, so that upper floors hide lower ones exactly.
//! Outlines are found in the buffer, wherever neighbouring samples differ.

use std::ops::RangeInclusive;

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, uvec2};
use navquery::{AreaId, NavMesh};

use super::canvas::Canvas;
use crate::export::palette::{self, Colour};
use crate::export::shape::bounds;

/// Samples along a pixel's side, which smooths the outlines.
const SAMPLES: u32 = 2;
const WHITE: Colour = Colour(0xffff_ffff);

#[derive(Clone, Copy)]
struct Sample {
    height: f32,
    polygon: u32,
}

const NOTHING: Sample = Sample { height: f32::MIN, polygon: u32::MAX };

pub(super) struct Relief {
    bounds: [Vec3; 2],
    samples_per_unit: f32,
    /// Samples across and down.
    counts: UVec2,
    samples: Vec<Sample>,
    /// The area and colour of each polygon that samples refer to.
    polygons: Vec<(AreaId, Colour)>,
    /// A greater step between samples is drawn as a boundary.
    ledge: f32,
}

impl Relief {
    /// Gives `None` if no ground is at these heights.
    pub(super) fn new(mesh: &NavMesh, heights: RangeInclusive<f32>, pixels: u32) -> Option<Self> {
        let is_shown = |triangle: &[Vec3; 3]| {
            let [min, max] = bounds(*triangle);
            min.y <= *heights.end() && max.y >= *heights.start()
        };
        let all = mesh.polygons().map(|(_, polygon)| polygon);
        let shown: Vec<_> =
            all.filter(|polygon| polygon.triangles().any(|triangle| is_shown(&triangle))).collect();
        let [min, max] =
            bounds(shown.iter().flat_map(|polygon| polygon.triangles()).filter(is_shown).flatten());
        let extent = Some((max - min).xz()).filter(|extent| extent.max_element() > 0.0)?;
        let samples_per_unit = (pixels * SAMPLES) as f32 / extent.max_element();
        let counts = (extent * samples_per_unit / SAMPLES as f32).ceil().as_uvec2().max(UVec2::ONE) * SAMPLES;
        let colour = |area: AreaId| (area, palette::area(area.index(), &mesh.areas()[area.index()].name));
        let mut relief = Self {
            bounds: [min.with_y(min.y.max(*heights.start())), max.with_y(max.y.min(*heights.end()))],
            samples_per_unit,
            counts,
            samples: vec![NOTHING; counts.element_product() as usize],
            polygons: shown.iter().map(|polygon| colour(polygon.area())).collect(),
            ledge: mesh.agent_height() / 2.0 + 2.0 / samples_per_unit,
        };
        for (polygon, index) in shown.iter().zip(0..) {
            polygon.triangles().filter(is_shown).for_each(|triangle| relief.add(triangle, index, &heights));
        }
        Some(relief)
    }

    /// A box round the ground that is shown, in the Y-up frame.
    pub(super) fn bounds(&self) -> [Vec3; 2] {
        self.bounds
    }

    pub(super) fn size(&self) -> Vec2 {
        (self.counts / SAMPLES).as_vec2()
    }

    pub(super) fn pixels_per_unit(&self) -> f32 {
        self.samples_per_unit / SAMPLES as f32
    }

    /// Where (x, z) lies in the picture.
    pub(super) fn pixel(&self, point: Vec2) -> Vec2 {
        (point - self.bounds[0].xz()) * self.pixels_per_unit()
    }

    pub(super) fn areas(&self) -> impl Iterator<Item = AreaId> {
        self.polygons.iter().map(|&(area, _)| area)
    }

    pub(super) fn paint(&self, canvas: &mut Canvas, corner: Vec2) {
        for at in (0..self.counts.y).flat_map(|y| (0..self.counts.x).map(move |x| uvec2(x, y))) {
            // Laying the nth sample on at 1/n leaves the pixel at their mean.
            let earlier = at.y % SAMPLES * SAMPLES + at.x % SAMPLES;
            canvas.blend(corner + (at / SAMPLES).as_vec2(), self.colour(at), 1.0 / (earlier + 1) as f32);
        }
    }

    /// Keeps the triangle at each sample where it is the highest ground in range.
    fn add(&mut self, triangle: [Vec3; 3], polygon: u32, heights: &RangeInclusive<f32>) {
        let [a, b, c] = triangle.map(|corner| self.pixel(corner.xz()) * SAMPLES as f32 - 0.5);
        let doubled_area = (b - a).perp_dot(c - a);
        let first = a.min(b).min(c).ceil().max(Vec2::ZERO).as_uvec2();
        let last = a.max(b).max(c).max(Vec2::ZERO).as_uvec2().min(self.counts - 1);
        let [base, rise_b, rise_c] =
            [triangle[0].y, triangle[1].y - triangle[0].y, triangle[2].y - triangle[0].y];
        for at in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| uvec2(x, y))) {
            let offset = at.as_vec2() - a;
            let (to_b, to_c) =
                (offset.perp_dot(c - a) / doubled_area, (b - a).perp_dot(offset) / doubled_area);
            let height = base + to_b * rise_b + to_c * rise_c;
            let sample = &mut self.samples[(at.y * self.counts.x + at.x) as usize];
            if to_b.min(to_c).min(1.0 - to_b - to_c) >= -1e-3
                && height > sample.height
                && heights.contains(&height)
            {
                *sample = Sample { height, polygon };
            }
        }
    }

    fn sample(&self, at: UVec2) -> Sample {
        if at.cmplt(self.counts).all() {
            self.samples[(at.y * self.counts.x + at.x) as usize]
        } else {
            NOTHING
        }
    }

    fn colour(&self, at: UVec2) -> Colour {
        let here = self.sample(at);
        let Some(&(_, colour)) = self.polygons.get(here.polygon as usize) else { return WHITE };
        let around = [at + UVec2::X, at + UVec2::Y, at.wrapping_sub(UVec2::X), at.wrapping_sub(UVec2::Y)];
        let around = around.map(|at| self.sample(at));
        if around.iter().any(|other| (here.height - other.height).abs() > self.ledge) {
            return palette::BOUNDARY;
        }
        let [low, high] = self.bounds.map(|corner| corner.y);
        let lit = colour.mixed(WHITE, 0.6 * (here.height - low) / (high - low).max(self.ledge));
        let on_edge = around[..2].iter().any(|other| other.polygon != here.polygon);
        lit.mixed(palette::BOUNDARY, if on_edge { 0.3 } else { 0.0 })
    }
}
