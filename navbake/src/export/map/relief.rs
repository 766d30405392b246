//! The mesh seen from above, through a depth buffer, so that upper floors hide lower ones exactly.
//! Outlines are found in the buffer, wherever neighbouring samples differ. The source shows where no mesh is.

use std::ops::RangeInclusive;

use glam::{UVec2, Vec2, Vec3, uvec2};
use navquery::Polygon;

use super::canvas::Canvas;
use super::view::View;
use crate::export::palette::{self, Colour, WHITE};
use crate::rings::bounds;

/// A source face whose unit normal rises less than this is drawn as a wall: as a line, since it covers nothing.
const WALL_NORMAL_Y: f32 = 0.2;

#[derive(Clone, Copy)]
struct Sample {
    height: f32,
    /// The number of a polygon, or one of the three below.
    shows: u32,
}

const NOTHING: u32 = u32::MAX;
const SOURCE_FLOOR: u32 = u32::MAX - 1;
const SOURCE_WALL: u32 = u32::MAX - 2;
const EMPTY: Sample = Sample { height: f32::MIN, shows: NOTHING };

pub(super) struct Relief<'a> {
    view: &'a View,
    heights: RangeInclusive<f32>,
    samples: Vec<Sample>,
    /// The colour of each polygon that samples refer to.
    colours: Vec<Colour>,
    /// A greater step between samples is drawn as a boundary.
    ledge: f32,
}

pub(super) fn reaches(triangle: &[Vec3; 3], heights: &RangeInclusive<f32>) -> bool {
    let [min, max] = bounds(*triangle);
    min.y <= *heights.end() && max.y >= *heights.start()
}

impl<'a> Relief<'a> {
    /// An empty picture of what lies at these heights.
    pub(super) fn new(view: &'a View, heights: RangeInclusive<f32>, agent_height: f32) -> Self {
        let ledge = agent_height / 2.0 + 2.0 / view.samples_per_unit;
        Self { view, heights, samples: vec![EMPTY; view.sample_count()], colours: Vec::new(), ledge }
    }

    /// Keeps the polygon at each sample where it is the highest ground in range.
    pub(super) fn add_polygon(&mut self, polygon: Polygon, colour: Colour) {
        let shows = self.colours.len() as u32;
        self.colours.push(colour);
        for triangle in polygon.triangles().filter(|triangle| reaches(triangle, &self.heights)) {
            self.view.cover(triangle, |index, height| {
                if height > self.samples[index].height && self.heights.contains(&height) {
                    self.samples[index] = Sample { height, shows };
                }
            });
        }
    }

    /// Call it after the polygons, which it never hides.
    pub(super) fn add_source(&mut self, triangle @ [a, b, c]: [Vec3; 3]) {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        if !reaches(&triangle, &self.heights) || normal.y < -WALL_NORMAL_Y {
            return;
        }
        if normal.y < WALL_NORMAL_Y {
            for edge in [[a, b], [b, c], [c, a]] {
                self.view.trace(edge, |index| {
                    self.samples[index].shows = self.samples[index].shows.min(SOURCE_WALL);
                });
            }
        } else {
            self.view.cover(triangle, |index, height| {
                let sample = &mut self.samples[index];
                if sample.shows >= SOURCE_FLOOR && height > sample.height && self.heights.contains(&height) {
                    *sample = Sample { height, shows: SOURCE_FLOOR };
                }
            });
        }
    }

    pub(super) fn paint(&self, canvas: &mut Canvas, corner: Vec2) {
        let counts = self.view.counts;
        for at in (0..counts.y).flat_map(|y| (0..counts.x).map(move |x| uvec2(x, y))) {
            canvas.blend_sample(corner, at, self.colour(at));
        }
    }

    fn sample(&self, at: UVec2) -> Sample {
        self.view.index(at).map_or(EMPTY, |index| self.samples[index])
    }

    fn colour(&self, at: UVec2) -> Colour {
        let here = self.sample(at);
        let low = self.view.bounds[0].y.max(*self.heights.start());
        let high = self.view.bounds[1].y.min(*self.heights.end());
        let light = 0.6 * ((here.height - low) / (high - low).max(self.ledge)).clamp(0.0, 1.0);
        let colour = match here.shows {
            NOTHING => return WHITE,
            SOURCE_WALL => return palette::SOURCE_WALL,
            SOURCE_FLOOR => return palette::SOURCE_FLOOR.mixed(WHITE, 0.3 + light / 2.0),
            polygon => self.colours[polygon as usize],
        };
        let around = [at + UVec2::X, at + UVec2::Y, at.wrapping_sub(UVec2::X), at.wrapping_sub(UVec2::Y)];
        let around = around.map(|at| self.sample(at));
        if around.iter().any(|it| it.shows >= SOURCE_WALL || (here.height - it.height).abs() > self.ledge) {
            return palette::BOUNDARY;
        }
        let on_edge = around[..2].iter().any(|other| other.shows != here.shows);
        colour.mixed(WHITE, light).mixed(palette::BOUNDARY, if on_edge { 0.3 } else { 0.0 })
    }
}
