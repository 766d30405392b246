//! The searches that go from neighbour to neighbour.
//!
//! A* is from Hart, Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of Minimum Cost
//! Paths" (1968), and Theta* from Nash, Daniel, Koenig and Felner, "Theta*: Any-Angle Path Planning on
//! Grids" (2007).

use super::{Frontier, Problem, Space, Visit};
use crate::grid::cells::{SLACK, leg_cost};

/// Offers every neighbour of a node. `rank` is given the neighbour's cost and position.
#[inline]
pub(super) fn offer_neighbours<S: Space>(
    space: &S,
    frontier: &mut Frontier,
    visit: Visit,
    rank: impl Fn(f64, S::Position) -> f64,
) {
    space.for_each_step(visit, |next, position| frontier.offer(next, || rank(next.cost, position)));
}

fn best_first<S: Space>(space: &S, frontier: &mut Frontier, rank: impl Fn(f64, S::Position) -> f64) {
    frontier.begin(space.node_count(), space.start());
    frontier.run(Some(space.goal()), |frontier, visit| offer_neighbours(space, frontier, visit, &rank));
}

pub(crate) fn a_star(space: &impl Space, frontier: &mut Frontier) {
    best_first(space, frontier, |cost, position| cost + space.estimate(position));
}

pub(crate) fn dijkstra(space: &impl Space, frontier: &mut Frontier) {
    best_first(space, frontier, |cost, _| cost);
}

pub(crate) fn greedy(space: &impl Space, frontier: &mut Frontier) {
    best_first(space, frontier, |_, position| space.estimate(position));
}

/// When every rank ties, the frontier takes the newest node first.
pub(crate) fn depth_first(space: &impl Space, frontier: &mut Frontier) {
    best_first(space, frontier, |_, _| 0.0);
}

/// Dijkstra's search with every step costing 1.
pub(crate) fn breadth_first(space: &impl Space, frontier: &mut Frontier) {
    frontier.begin(space.node_count(), space.start());
    frontier.run(Some(space.goal()), |frontier, visit| {
        let cost = visit.cost + 1.0;
        space.for_each_step(visit, |next, _| frontier.offer(Visit { cost, ..next }, || cost));
    });
}

/// Dijkstra's search with no goal. It settles every node within `limit` of the start.
pub(crate) fn flood(space: &impl Space, frontier: &mut Frontier, limit: f64) {
    frontier.begin(space.node_count(), space.start());
    frontier.run(None, |frontier, visit| {
        if visit.cost <= limit {
            offer_neighbours(space, frontier, visit, |cost, _| cost);
        }
    });
}

/// A*, in which a neighbour may also take the visited cell's parent for its own, if it can see it.
pub(crate) fn theta_star(problem: &Problem, frontier: &mut Frontier) {
    let lattice = problem.lattice;
    let cheapest = f64::from(lattice.weight_range().0);
    frontier.begin(problem.node_count(), problem.start);
    frontier.run(Some(problem.goal), |frontier, visit| {
        let (position, anchor) = (problem.position(visit.cell), problem.position(visit.parent));
        let anchor_cost = frontier.nodes.get(visit.parent).cost;
        for direction in lattice.steps(visit.cell) {
            let (stepped, there) = (visit.step(lattice, direction), position + direction.step());
            let known = *frontier.nodes.get(stepped.cell);
            // Lines take most of the time, so only those that could win are traced.
            let at_best = anchor_cost + cheapest * (there - anchor).as_dvec3().length();
            if known.expanded || at_best >= known.cost {
                continue;
            }
            let direct = leg_cost(lattice, there, anchor).map(|line| anchor_cost + line);
            let direct = direct.filter(|&cost| cost <= stepped.cost * SLACK);
            let next = direct.map_or(stepped, |cost| Visit { parent: visit.parent, cost, ..stepped });
            frontier.offer(next, || next.cost + problem.estimate(there));
        }
    });
}
