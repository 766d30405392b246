//! Joins the walls of a mesh, which end at every polygon's corner, into straight edges.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec3, Vec3Swizzles};

/// Corners that lie on one line as seen from above, with the mesh on their left. Their heights may vary.
pub(super) struct Edge(Vec<Vec3>);

/// No corner of an edge is further than `tolerance` from the line along its first wall.
pub(super) fn straight(walls: &[[Vec3; 2]], tolerance: f32) -> Vec<Edge> {
    let bits = |point: Vec3| point.to_array().map(f32::to_bits);
    let starts: BTreeMap<_, _> =
        walls.iter().enumerate().map(|(index, wall)| (bits(wall[0]), index)).collect();
    let next_in_line = |[from, to]: [Vec3; 2], last: usize| {
        let (along, next) = ((to - from).xz().normalize_or_zero(), *starts.get(&bits(walls[last][1]))?);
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
