//! Joins the walls of a mesh, which end at every polygon's corner, into straight edges.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec3, Vec3Swizzles};

/// Directions up to 50 degrees apart need none between them, so a square corner gets just its diagonal.
const WIDEST_FAN_COSINE: f32 = 0.64;

/// Corners that lie on one line as seen from above, with the mesh on their left. Their heights may vary.
pub(super) struct Edge(Vec<Vec3>);

/// No corner of an edge is further than `tolerance` from the line along its first wall.
pub(super) fn straight(walls: &[[Vec3; 2]], tolerance: f32) -> Vec<Edge> {
    let following = following(walls);
    let next_in_line = |[from, to]: [Vec3; 2], last: usize| {
        let (along, next) = ((to - from).xz().normalize_or_zero(), following[last]?);
        let [start, end] = walls[next].map(|corner| (corner - from).xz());
        (along.perp_dot(end).abs() <= tolerance && along.dot(end - start) > 0.0).then_some(next)
    };
    let followers: BTreeSet<_> =
        (0..walls.len()).filter_map(|wall| next_in_line(walls[wall], wall)).collect();
    let (mut is_taken, mut edges) = (vec![false; walls.len()], Vec::new());
    // A gentle curve leaves some followers over, which then begin edges of their own.
    for first in (0..walls.len()).filter(|wall| !followers.contains(wall)).chain(followers.iter().copied()) {
        let (mut corners, mut next) = (vec![walls[first][0]], Some(first));
        while let Some(wall) = next.filter(|&wall| !std::mem::replace(&mut is_taken[wall], true)) {
            corners.push(walls[wall][1]);
            next = next_in_line(walls[first], wall);
        }
        edges.extend((corners.len() > 1).then_some(Edge(corners)));
    }
    edges
}

/// Each sharp corner that juts out, with the level unit vectors that fan out between those of its two walls.
///
/// The mesh on a small stone may be a triangle whose walls face no neighbour, though its corners do.
pub(super) fn corners(walls: &[[Vec3; 2]]) -> Vec<(Vec3, Vec3)> {
    let mut fans = Vec::new();
    for (&[from, corner], next) in walls.iter().zip(following(walls)) {
        let Some(to) = next.map(|next| walls[next][1]) else { continue };
        let sides = [corner - from, to - corner].map(|along| along.cross(Vec3::Y).normalize_or_zero());
        let mut pending = Vec::from_iter((sides[0].dot(to - corner) < 0.0).then_some(sides));
        while let Some([one, other]) = pending.pop() {
            if let Some(middle) = (one + other).try_normalize().filter(|_| one.dot(other) < WIDEST_FAN_COSINE)
            {
                fans.push((corner, middle));
                pending.extend([[one, middle], [middle, other]]);
            }
        }
    }
    fans
}

/// For each wall, the one that starts where it ends.
fn following(walls: &[[Vec3; 2]]) -> Vec<Option<usize>> {
    let bits = |point: Vec3| point.to_array().map(f32::to_bits);
    let starts: BTreeMap<_, _> =
        walls.iter().enumerate().map(|(index, wall)| (bits(wall[0]), index)).collect();
    walls.iter().map(|wall| starts.get(&bits(wall[1])).copied()).collect()
}

impl Edge {
    /// The level unit vector that points off the mesh.
    pub(super) fn outward(&self) -> Vec3 {
        (self.0[self.0.len() - 1] - self.0[0]).cross(Vec3::Y).normalize_or_zero()
    }

    /// The middles of equal pieces that are no longer than `step`.
    pub(super) fn points(&self, step: f32) -> impl Iterator<Item = Vec3> {
        let reached = |corner: Vec3| corner.xz().distance(self.0[0].xz());
        let length = reached(self.0[self.0.len() - 1]);
        let count = (length / step).ceil();
        (0..count as u32).map(move |piece| {
            let distance = (piece as f32 + 0.5) / count * length;
            let end =
                self.0.partition_point(|&corner| reached(corner) <= distance).clamp(1, self.0.len() - 1);
            let (from, to) = (self.0[end - 1], self.0[end]);
            from.lerp(to, (distance - reached(from)) / (reached(to) - reached(from)))
        })
    }
}
