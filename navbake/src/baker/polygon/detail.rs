//! Makes polygons follow the ground: points go in along each edge, then inside, always where the error is
//! worst, until it is within the tolerance (Garland and Heckbert's greedy insertion, 1995).

use std::collections::BinaryHeap;

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::delaunay::Delaunay;
use super::relief::{Relief, Terrain};
use super::triangles::Vertex;

/// Edges are sampled this often in each cell that they pass.
const EDGE_SAMPLES: f32 = 2.0;
/// The share of the allowed error that an edge may use, since samples right beside it cannot be inserted.
const EDGE_STRICTNESS: f32 = 0.85;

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
    relief: Relief,
    mesh: Delaunay,
    /// For each point of `mesh`: its place in cells with its height, and its number among the corners and extra points.
    points: Vec<Vec3>,
    numbers: Vec<u32>,
    candidates: BinaryHeap<Candidate>,
    /// The height and the allowed error at even steps along an edge.
    samples: Vec<(f32, f32)>,
    pub extra_points: Vec<Vec3>,
    /// Facing up. Empty if the polygon is flat.
    pub triangles: Vec<[u32; 3]>,
}

impl Detail {
    /// Works out `extra_points` and `triangles` for a polygon whose corners face up.
    pub(in crate::baker) fn refine(&mut self, corners: &[Vertex], terrain: &Terrain) {
        self.extra_points.clear();
        self.triangles.clear();
        self.points.clear();
        self.points.extend(corners.iter().rev().map(|corner| terrain.lift(corner.at, corner.height)));
        if terrain.is_level(&self.points) {
            return;
        }
        self.outline(corners, terrain);
        self.relief.cover(&self.points, terrain);
        self.mesh.points.clear();
        self.mesh.points.extend(self.points.iter().map(|point| point.xz()));
        self.mesh.start();
        while let Some(Candidate { column, triangle, .. }) = self.worst() {
            let at = self.relief.place(column);
            if self.mesh.crowds_outline(triangle, at) {
                self.relief.weights[column] = 0.0;
                self.mesh.changed.push(triangle);
            } else {
                self.mesh.insert(triangle, at);
                self.add_extra_point(
                    terrain.to_local(at),
                    self.relief.heights[column],
                    corners.len(),
                    terrain,
                );
            }
        }
        let is_level = corners
            .iter()
            .all(|it| f64::from((it.height - corners[0].height).abs()) <= terrain.window.limits.grain);
        if !self.extra_points.is_empty() || (corners.len() > 3 && !is_level) {
            let facing_up = |[a, b, c]: [usize; 3]| [a, c, b].map(|point| self.numbers[point]);
            self.triangles.extend(
                (0..self.mesh.triangle_count()).map(|triangle| facing_up(self.mesh.corners(triangle))),
            );
        }
    }

    fn add_point(&mut self, at: DVec2, height: f32, number: usize, terrain: &Terrain) {
        self.points.push(terrain.lift(at, height));
        self.numbers.push(number as u32);
    }

    fn add_extra_point(&mut self, at: DVec2, height: f32, corner_count: usize, terrain: &Terrain) {
        self.add_point(at, height, corner_count + self.extra_points.len(), terrain);
        self.extra_points.push(terrain.window.to_level(at, height));
    }

    /// Takes the polygon's corners, and the points that its edges need.
    fn outline(&mut self, corners: &[Vertex], terrain: &Terrain) {
        self.points.clear();
        self.numbers.clear();
        let mut needed = Vec::new();
        for (number, &from) in corners.iter().enumerate().rev() {
            self.add_point(from.at, from.height, number, terrain);
            let to = corners[number.checked_sub(1).unwrap_or(corners.len() - 1)];
            // The polygon across the edge must pick the same points.
            let is_reversed = from.at.to_array() > to.at.to_array();
            let [first, last] = if is_reversed { [to, from] } else { [from, to] };
            if terrain.is_level(&[terrain.lift(first.at, first.height), terrain.lift(last.at, last.height)]) {
                continue;
            }
            self.sample_edge(first, last, terrain);
            split_at_worst(&self.samples, 0, &mut needed);
            if is_reversed {
                needed.reverse();
            }
            for sample in needed.drain(..) {
                let at = first.at + (last.at - first.at) * (sample as f64 / (self.samples.len() - 1) as f64);
                let height = terrain.height(terrain.to_cells(at), self.samples[sample].0);
                self.add_extra_point(at, height, corners.len(), terrain);
            }
        }
    }

    fn sample_edge(&mut self, from: Vertex, to: Vertex, terrain: &Terrain) {
        let (start, limits) = (terrain.to_cells(from.at), &terrain.window.limits);
        let along = terrain.to_cells(to.at) - start;
        let count = (EDGE_SAMPLES * along.abs().max_element() + 0.5) as i32;
        // Each tile has its own idea of a seam's heights, and the two must stay within a step of each other.
        let is_seam =
            (from.at.cmpeq(to.at) & (from.at.cmpeq(DVec2::ZERO) | from.at.cmpeq(terrain.window.size))).any();
        let most = if is_seam { (limits.climb / 2.0 + limits.headroom / 20.0) as f32 } else { f32::INFINITY };
        let (mut near, stride) = (from.height, along / count as f32);
        self.samples.clear();
        self.samples.push((from.height, 0.0));
        self.samples.extend((1..count).map(|index| {
            let (height, allowance) = terrain.sample(start + stride * index as f32, near);
            near = height;
            (height, if allowance.is_finite() { allowance.min(most) } else { allowance })
        }));
        self.samples.push((to.height, 0.0));
    }

    fn worst(&mut self) -> Option<Candidate> {
        self.mesh.changed.sort_unstable();
        self.mesh.changed.dedup();
        while let Some(triangle) = self.mesh.changed.pop() {
            let corners = self.mesh.corners(triangle);
            if let Some((error, column)) = self.relief.worst_in(corners.map(|at| self.points[at])) {
                self.candidates.push(Candidate { error: error.to_bits(), column, triangle, corners });
            }
        }
        std::iter::from_fn(|| self.candidates.pop())
            .find(|found| self.mesh.corners(found.triangle) == found.corners)
    }
}

/// Douglas and Peucker's method: adds, in order, the numbers of the samples needed between the first and the last.
fn split_at_worst(samples: &[(f32, f32)], offset: usize, needed: &mut Vec<usize>) {
    let (first, last) = (samples[0].0, samples.len() - 1);
    let rise = (samples[last].0 - first) / last as f32;
    let (mut worst, mut largest) = (0, EDGE_STRICTNESS);
    for (index, (height, allowance)) in samples.iter().enumerate().take(last).skip(1) {
        let error = (height - first - rise * index as f32).abs();
        if error > largest * allowance {
            (worst, largest) = (index, error / allowance);
        }
    }
    if worst > 0 {
        split_at_worst(&samples[..=worst], offset, needed);
        needed.push(offset + worst);
        split_at_worst(&samples[worst..], offset + worst, needed);
    }
}
