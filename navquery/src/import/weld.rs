//! Joins what a drawing leaves only touching: vertices in one place, and a corner on another face's edge.

use std::collections::HashSet;

use glam::{Vec3, Vec3Swizzles};
use rstar::{AABB, RTree, primitives::GeomWithData};

use super::Piece;
use crate::{
    plan::{nearest_share, ring_pairs, side},
    tile::NONE,
};

pub(super) struct Welder {
    /// The welded vertices, in the Y-up frame.
    pub(super) points: Vec<Vec3>,
    /// The welded number of each drawn vertex that a face has used.
    numbers: Vec<u32>,
    tree: RTree<GeomWithData<[f64; 3], u32>>,
    tolerance: f32,
}

impl Welder {
    pub(super) fn new(vertex_count: usize, tolerance: f32) -> Self {
        Self { points: Vec::new(), numbers: vec![NONE; vertex_count], tree: RTree::new(), tolerance }
    }

    /// The number of the first vertex within the tolerance of this one.
    pub(super) fn weld(&mut self, vertex: u32, point: Vec3) -> u32 {
        if self.numbers[vertex as usize] == NONE {
            let place = point.as_dvec3().to_array();
            let near = self.tree.locate_within_distance(place, f64::from(self.tolerance * self.tolerance));
            self.numbers[vertex as usize] = near.map(|it| it.data).min().unwrap_or_else(|| {
                self.tree.insert(GeomWithData::new(place, self.points.len() as u32));
                self.points.push(point);
                self.points.len() as u32 - 1
            });
        }
        self.numbers[vertex as usize]
    }

    /// Adds to each unshared edge the vertices that lie on it.
    pub(super) fn cut_edges(&self, pieces: &mut Vec<Piece>) {
        let edges: HashSet<(u32, u32)> = pieces.iter().flat_map(|piece| ring_pairs(&piece.corners)).collect();
        for piece in std::mem::take(pieces) {
            let mut corners = Vec::with_capacity(piece.corners.len());
            for (from, to) in ring_pairs(&piece.corners) {
                corners.push(from);
                if !edges.contains(&(to, from)) {
                    corners.extend(self.resting_on(from, to).filter(|it| !piece.corners.contains(it)));
                }
            }
            // A vertex that lies a hair inside the edge dents the piece, which is then split again.
            let is_dented = corners.len() > piece.corners.len() && self.is_dented(&corners);
            let parts = is_dented.then(|| super::split::convex_parts(corners.clone(), &self.points).ok());
            let parts = parts.flatten().unwrap_or_else(|| vec![corners]);
            pieces.extend(parts.into_iter().map(|corners| Piece { corners, ..piece }));
        }
    }

    fn is_dented(&self, ring: &[u32]) -> bool {
        let place = |at: usize| self.points[ring[at % ring.len()] as usize].xz();
        (0..ring.len()).any(|at| side(place(at), place(at + 1), place(at + 2)) < 0.0)
    }

    /// The vertices within the tolerance of an edge, in order along it.
    fn resting_on(&self, from: u32, to: u32) -> impl Iterator<Item = u32> {
        let [from, to] = [from, to].map(|vertex| self.points[vertex as usize]);
        let corners =
            [from.min(to) - self.tolerance, from.max(to) + self.tolerance].map(|it| it.as_dvec3().to_array());
        let mut found = Vec::new();
        for vertex in self.tree.locate_in_envelope(AABB::from_corners(corners[0], corners[1])) {
            let point = self.points[vertex.data as usize];
            let share = nearest_share(from.xz(), to.xz(), point.xz());
            if share > 0.0 && share < 1.0 && (from + (to - from) * share).distance(point) <= self.tolerance {
                found.push((share, vertex.data));
            }
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        found.into_iter().map(|(_, vertex)| vertex)
    }
}
