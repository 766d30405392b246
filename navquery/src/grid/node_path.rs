//! Paths that go from node to node, on hexagons and on waypoint graphs.
//!
//! Neither keeps islands, so a goal is found to be out of reach only by searching all that the start can reach.

use super::searches::{self, Space};
use super::{Algorithm, GridError, GridPathOptions, GridSearch};
use crate::Status;

/// A path over hexagons or waypoints.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NodePath<N> {
    /// Whether it reaches the goal. An end that is closed, outside or removed is off the mesh.
    pub status: Status,
    /// Every node that it passes, in order. Empty if there is no path.
    pub nodes: Vec<N>,
    /// In steps on hexagons, and in the points' own unit on a graph.
    pub length: f64,
    /// The sum over its steps.
    pub cost: f64,
}

impl<N> NodePath<N> {
    pub(super) fn none(status: Status) -> Self {
        Self { status, nodes: Vec::new(), length: 0.0, cost: 0.0 }
    }
}

impl GridPathOptions {
    /// Refuses what needs square cells. Jump point search is left to the caller.
    pub(super) fn check_for_nodes(&self) -> Result<(), GridError> {
        use Algorithm::{AStar, Bidirectional, BreadthFirst, DepthFirst, Dijkstra, Greedy, JumpPoint};
        match self.algorithm {
            _ if self.smooth => {
                Err(GridError::Unsupported { reason: "only paths over square cells can be smoothed" })
            }
            None
            | Some(BreadthFirst | DepthFirst | Dijkstra | Greedy | AStar | Bidirectional | JumpPoint) => {
                self.check()
            }
            Some(algorithm) => {
                Err(GridError::Unsuited { algorithm, reason: "it needs square cells; use astar" })
            }
        }
    }
}

impl GridSearch {
    /// The nodes from the start to the goal, if there is a way, by one of the searches that take any space.
    pub(super) fn find_nodes(&mut self, space: &impl Space, algorithm: Algorithm) -> Option<Vec<u32>> {
        let frontier = &mut self.frontiers[0];
        match algorithm {
            Algorithm::BreadthFirst => searches::breadth_first(space, frontier),
            Algorithm::DepthFirst => searches::depth_first(space, frontier),
            Algorithm::Dijkstra => searches::dijkstra(space, frontier),
            Algorithm::Greedy => searches::greedy(space, frontier),
            Algorithm::Bidirectional => {
                let meeting = searches::bidirectional(space, &mut self.frontiers)?;
                let mut nodes = self.nodes_to(meeting)?;
                nodes.extend(self.frontiers[1].nodes.ancestry(meeting).skip(1));
                return Some(nodes);
            }
            _ => searches::a_star(space, frontier),
        }
        self.nodes_to(space.goal())
    }

    /// The cheapest way to the reachable node that is least `far` from the goal.
    pub(super) fn find_nodes_towards(
        &mut self,
        space: &impl Space,
        far: impl Fn(u32) -> f64,
    ) -> Option<Vec<u32>> {
        searches::flood(space, &mut self.frontiers[0], f64::INFINITY);
        let reached = self.frontiers[0].expanded.iter().copied();
        self.nodes_to(reached.min_by(|&a, &b| far(a).total_cmp(&far(b)))?)
    }

    /// The way from the start to a node, if the last search reached it.
    pub(super) fn nodes_to(&self, end: u32) -> Option<Vec<u32>> {
        let nodes = &self.frontiers[0].nodes;
        let mut way: Vec<u32> = nodes.get(end).cost.is_finite().then(|| nodes.ancestry(end).collect())?;
        way.reverse();
        Some(way)
    }
}
