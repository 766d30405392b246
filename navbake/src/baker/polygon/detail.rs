//! Makes polygons follow the ground: points go in along each edge, then inside, always where the error is
//! worst, until it is within the tolerance (Garland and Heckbert's greedy insertion, 1995).

use std::collections::BinaryHeap;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use super::delaunay::Delaunay;
use super::regions::{Region, Regions};
use crate::baker::plan::{Plane, least, most};
use crate::baker::surface::{Direction, Surface};
use crate::baker::voxel::Columns;
use crate::baker::window::Window;

/// Level floors are held this many times closer than the tolerance, so that a kerb does not tilt a whole room.
const LEVEL_STRICTNESS: f32 = 8.0;

/// The region whose polygons are being detailed, as a height map.
#[derive(Default)]
struct Ground {
    side: usize,
    storey: f32,
    heights: Vec<f32>,
    /// One over the error allowed at each sample. Zero outside the region.
    weights: Vec<f32>,
    gradients: Vec<Vec2>,
}

/// A triangle's worst sample. The heap orders them by error, as the bits of a positive float.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    error: u32,
    column: usize,
    triangle: usize,
    corners: [usize; 3],
}

#[derive(Default)]
pub(in crate::baker) struct Detail {
    ground: Ground,
    is_level: bool,
    mesh: Delaunay,
    /// For each point of `mesh`: its height, and its number among the polygon's corners and extra points.
    heights: Vec<f32>,
    numbers: Vec<u32>,
    candidates: BinaryHeap<Candidate>,
    samples: Vec<(Vec3, f32)>,
    pub extra_points: Vec<Vec3>,
    /// Facing up. Empty if the polygon is flat.
    pub triangles: Vec<[u32; 3]>,
}

impl Detail {
    pub(in crate::baker) fn enter(
        &mut self,
        region: &Region,
        regions: &Regions,
        surface: &Surface,
        columns: &Columns,
        window: &Window,
        tolerance: f32,
    ) {
        self.is_level = region.heights[1] - region.heights[0] <= window.height_slack;
        if self.is_level {
            return;
        }
        let Ground { side, storey, heights, weights, gradients } = &mut self.ground;
        (*side, *storey) = (window.side, window.headroom);
        let weight = tolerance.recip();
        heights.resize(window.side * window.side, 0.0);
        weights.clear();
        weights.resize(heights.len(), 0.0);
        gradients.resize(heights.len(), Vec2::ZERO);
        for &member in regions.members(region) {
            let foothold = surface.foothold(member);
            let column = window.column(foothold.x, foothold.z);
            heights[column] = foothold.height;
            gradients[column] = columns.face(foothold.face).plane.gradient;
            let is_level = gradients[column] == Vec2::ZERO;
            weights[column] =
                if is_level { error_on_level(member, surface, tolerance, window).recip() } else { weight };
        }
    }

    /// Works out `extra_points` and `triangles` for a polygon whose corners face up.
    pub(in crate::baker) fn refine(&mut self, corners: &[Vec3], window: &Window) {
        self.extra_points.clear();
        self.triangles.clear();
        if self.is_level {
            return;
        }
        self.outline(corners, window);
        self.mesh.start();
        while let Some(Candidate { column, triangle, .. }) = self.worst() {
            let at = Vec2::new((column % window.side) as f32, (column / window.side) as f32);
            if self.mesh.crowds_outline(triangle, at) {
                self.ground.weights[column] = 0.0;
                self.mesh.changed.push(triangle);
            } else {
                self.mesh.insert(triangle, at);
                self.add_extra_point(window.in_level(at, self.ground.heights[column]), corners.len());
            }
        }
        let is_flat = corners.len() == 3 || corners.iter().all(|corner| corner.y == corners[0].y);
        if !is_flat || !self.extra_points.is_empty() {
            let facing_up = |[a, b, c]: [usize; 3]| [a, c, b].map(|point| self.numbers[point]);
            self.triangles.extend(
                (0..self.mesh.triangle_count()).map(|triangle| facing_up(self.mesh.corners(triangle))),
            );
        }
    }

    fn add_extra_point(&mut self, point: Vec3, corner_count: usize) {
        self.heights.push(point.y);
        self.numbers.push((corner_count + self.extra_points.len()) as u32);
        self.extra_points.push(point);
    }

    /// Gives the triangulation the polygon's corners, and the points that its edges need.
    fn outline(&mut self, corners: &[Vec3], window: &Window) {
        self.mesh.points.clear();
        self.heights.clear();
        self.numbers.clear();
        let mut on_edge = Vec::new();
        for (number, &from) in corners.iter().enumerate().rev() {
            self.mesh.points.push(window.in_cells(from.xz()));
            self.heights.push(from.y);
            self.numbers.push(number as u32);
            let to = corners[(number + corners.len() - 1) % corners.len()];
            // The polygon across the edge must pick the same points.
            let is_reversed = from.to_array() > to.to_array();
            let ends = if is_reversed { [to, from] } else { [from, to] };
            self.ground.sample_edge(ends.map(|end| window.point_in_cells(end)), &mut self.samples);
            split_at_worst(&self.samples, &mut on_edge);
            if is_reversed {
                on_edge.reverse();
            }
            for point in on_edge.drain(..) {
                self.mesh.points.push(point.xz());
                self.add_extra_point(window.in_level(point.xz(), point.y), corners.len());
            }
        }
    }

    fn worst(&mut self) -> Option<Candidate> {
        self.mesh.changed.sort_unstable();
        self.mesh.changed.dedup();
        while let Some(triangle) = self.mesh.changed.pop() {
            let corners = self.mesh.corners(triangle);
            let (error, column) =
                self.ground.worst_in(corners.map(|at| (self.mesh.points[at], self.heights[at])));
            if error > 1.0 {
                self.candidates.push(Candidate { error: error.to_bits(), column, triangle, corners });
            }
        }
        std::iter::from_fn(|| self.candidates.pop())
            .find(|found| self.mesh.corners(found.triangle) == found.corners)
    }
}

/// Beside a step the surface may stray by the step's height, which makes a ramp of a staircase.
#[inline]
fn error_on_level(index: u32, surface: &Surface, tolerance: f32, window: &Window) -> f32 {
    let height = surface.foothold(index).height;
    let step = Direction::ALL.into_iter().fold(0.0, |step, direction| {
        let neighbour = surface.footholds.get(surface.step(index, direction) as usize);
        most(step, neighbour.map_or(0.0, |neighbour| (neighbour.height - height).abs()))
    });
    if step <= window.height_slack { tolerance / LEVEL_STRICTNESS } else { most(step, tolerance) }
}

/// Douglas and Peucker's method: adds, in order, the samples needed between the first and the last.
fn split_at_worst(samples: &[(Vec3, f32)], points: &mut Vec<Vec3>) {
    let (first, last) = (samples[0].0.y, samples.len() - 1);
    let rise = (samples[last].0.y - first) / last as f32;
    // Stricter than inside, where the samples right beside an edge cannot be inserted.
    let (mut worst, mut largest) = (0, 0.85);
    for (index, (sample, weight)) in samples.iter().enumerate().take(last).skip(1) {
        let error = (sample.y - first - rise * index as f32).abs() * weight;
        if error > largest {
            (worst, largest) = (index, error);
        }
    }
    if worst > 0 {
        split_at_worst(&samples[..=worst], points);
        points.push(samples[worst].0);
        split_at_worst(&samples[worst..], points);
    }
}

impl Ground {
    /// Evenly spaced points of the ground along an edge, ends included, each with its weight.
    fn sample_edge(&self, [from, to]: [Vec3; 2], samples: &mut Vec<(Vec3, f32)>) {
        let along = to.xz() - from.xz();
        let count = (along.abs().max_element() + 0.5) as i32;
        samples.clear();
        samples.push((from, 0.0));
        let mut height = from.y;
        samples.extend((1..count).map(|index| {
            let (point, weight) = self.sample(from.xz() + along * (index as f32 / count as f32), height);
            height = point.y;
            (point, weight)
        }));
        samples.push((to, 0.0));
    }

    /// The ground at any point, from the plane of the region's nearest sample that is on the storey of `near`.
    #[inline]
    fn sample(&self, at: Vec2, near: f32) -> (Vec3, f32) {
        let either_side = |value: f32| {
            let nearest = (value + 0.5) as i32;
            [nearest, nearest + 1 - 2 * i32::from(nearest as f32 > value)]
        };
        let ([x, other_x], [z, other_z]) = (either_side(at.x), either_side(at.y));
        for (x, z) in [(x, z), (other_x, z), (x, other_z), (other_x, other_z)] {
            let column = z as usize * self.side + x as usize;
            if self.weights[column] > 0.0 && (self.heights[column] - near).abs() < self.storey {
                let height =
                    self.heights[column] + self.gradients[column].dot(at - Vec2::new(x as f32, z as f32));
                return (Vec3::new(at.x, height, at.y), self.weights[column]);
            }
        }
        (Vec3::new(at.x, near, at.y), 0.0)
    }

    /// The largest weighted error among the samples in a triangle, and its column.
    fn worst_in(&self, mut corners: [(Vec2, f32); 3]) -> (f32, usize) {
        let Some(plane) = plane_of(corners) else { return (0.0, 0) };
        corners.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        let [top, middle, bottom] = corners.map(|corner| corner.0);
        let slope =
            |from: Vec2, to: Vec2| if to.y > from.y { (to.x - from.x) / (to.y - from.y) } else { 0.0 };
        let (long, upper, lower) = (slope(top, bottom), slope(top, middle), slope(middle, bottom));
        let ceiling = |value: f32| value as i32 + i32::from(((value as i32) as f32) < value);
        let (left, right) = (least(least(top.x, middle.x), bottom.x), most(most(top.x, middle.x), bottom.x));
        let (mut worst, mut column) = (1.0, 0);
        for row in ceiling(top.y)..bottom.y as i32 + 1 {
            let z = row as f32;
            let one = top.x + long * (z - top.y);
            let other = middle.x + if z < middle.y { upper } else { lower } * (z - middle.y);
            let (start, end) =
                (ceiling(most(least(one, other), left)), least(most(one, other), right) as i32 + 1);
            let mut x = Vec4::new(0.0, 1.0, 2.0, 3.0) + start as f32;
            let (first, base) = (row as usize * self.side, plane.offset + plane.gradient.y * z);
            for at in (first + start as usize..first + end as usize).step_by(4) {
                let apart = Vec4::from_slice(&self.heights[at..at + 4]) - (x * plane.gradient.x + base);
                let errors = apart.abs() * Vec4::from_slice(&self.weights[at..at + 4]);
                let errors = Vec4::select(x.cmplt(Vec4::splat(end as f32)), errors, Vec4::ZERO);
                if errors.cmpgt(Vec4::splat(worst)).any() {
                    worst = errors.max_element();
                    column = at + errors.cmpeq(Vec4::splat(worst)).bitmask().trailing_zeros() as usize;
                }
                x += 4.0;
            }
        }
        (worst, column)
    }
}

fn plane_of([(a, a_height), (b, b_height), (c, c_height)]: [(Vec2, f32); 3]) -> Option<Plane> {
    let area = (b - a).perp_dot(c - a);
    let gradient = ((b - a).perp() * (c_height - a_height) - (c - a).perp() * (b_height - a_height)) / area;
    (area > 0.05).then(|| Plane::through(a, a_height, gradient))
}
