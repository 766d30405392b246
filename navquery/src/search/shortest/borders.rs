//! Carries the exact search across borders between areas of different cost.
//!
//! The best crossing has no closed form, so each border gets a row of points at which paths may
//! cross, after Lanthier, Maheshwari and Sack, "Approximating Weighted Shortest Paths on Polyhedral
//! Surfaces", 1997. To these are added the points at the critical angle from the root and from the
//! goal, which no fixed row comes near when either is close to the border. The corridor then slides
//! each crossing to its best place.

use glam::Vec2;

use super::{Scene, Shortest};
use crate::{
    mesh::EdgeRef,
    plan::{nearest_share, point_at},
    search::{corridor::Entry, refraction::critical_points},
};

/// To walk from one point of a row to the next costs at most this share of the whole path.
const SPACING: f32 = 0.03;
/// However long the path, or it would go from corner to corner through a patchwork of small areas.
const FEWEST_GAPS: usize = 3;
const MOST_GAPS: usize = 32;

impl Shortest {
    /// Makes roots on the far side of every border of this node's polygon that it can reach.
    pub(super) fn cross_borders(&mut self, scene: Scene<'_>, index: u32, rate: f32) {
        let (Scene { mesh, costs }, polygon) = (scene, self.nodes[index as usize].polygon);
        for edge in mesh.edges(polygon) {
            let next_rate = edge.neighbour().map_or(f32::INFINITY, |it| costs.rate(mesh, it));
            if next_rate != rate
                && next_rate.is_finite()
                && let Some(entry) = mesh.twin(polygon, edge)
            {
                self.cross_border(scene, index, entry, [rate, next_rate]);
            }
        }
    }

    fn cross_border(&mut self, scene: Scene<'_>, index: u32, entry: EdgeRef, [rate, next_rate]: [f32; 2]) {
        let (mesh, node, goal) = (scene.mesh, self.nodes[index as usize], self.bound.goal);
        let ends @ [start, end] = [mesh.edge(entry).start, mesh.edge(entry).end];
        let span = start.distance(end) * rate.max(next_rate);
        let gaps = ((span / (SPACING * self.rough_cost)) as usize).clamp(FEWEST_GAPS, MOST_GAPS);
        // The row's own claims, and then two for each of its points, for critical points near it.
        let row = self.roots.border_claims(mesh, entry, 3 * (gaps + 1));
        let from = self.roots.list[node.root as usize];

        let mut offer = |claim: usize, point: Vec2, handicap: f32| {
            if let Some(cost) = self.cost_to(mesh, &node, point, rate)
                && let Some(root) =
                    self.roots.offer(row + claim as u32, from.then(point, cost).handicapped(handicap))
            {
                self.push_open(entry.polygon, Entry::Edge(entry.index), index, root);
            }
        };
        for at in 0..=gaps {
            offer(at, point_at(start, end, at as f32 / gaps as f32), 0.0);
        }
        let cheap = rate.min(next_rate);
        let critical = critical_points(
            ends,
            if rate > next_rate { from.point } else { goal },
            cheap,
            rate.max(next_rate),
        );
        for (way, (point, onward)) in critical.into_iter().zip(ends).enumerate() {
            let near = (nearest_share(start, end, point) * gaps as f32 + 0.5) as usize;
            offer((1 + way) * (gaps + 1) + near, point, cheap * point.distance(onward));
        }
    }
}
