//! The searches that go from neighbour to neighbour.
//!
//! A* is from Hart, Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of Minimum Cost
//! Paths" (1968), and Theta* from Nash, Daniel, Koenig and Felner, "Theta*: Any-Angle Path Planning on
//! Grids" (2007).

use glam::IVec3;

use super::frontier::Visit;
use super::{Frontier, Problem};
use crate::grid::cells::{Lattice, SLACK, leg_cost};

/// Offers every neighbour of a cell. `rank` is given the neighbour's cost and position.
#[inline]
pub(super) fn offer_neighbours(
    lattice: &Lattice,
    frontier: &mut Frontier,
    visit: Visit,
    rank: impl Fn(f64, IVec3) -> f64,
) {
    let position = lattice.shape.position(visit.cell);
    let mut steps = lattice.steps(visit.cell);
    // Where nothing is in the way, the parent has offered the neighbours that the two share, and for less.
    let shared = visit.arrival.reversed().common_neighbours().and(lattice.all_steps());
    if shared.without(steps).is_empty() && lattice.is_uniform() && lattice.has_diagonals() {
        steps = steps.without(shared);
    }
    for direction in steps {
        let next = visit.step(lattice, direction);
        frontier.offer(next, || rank(next.cost, position + direction.step()));
    }
}

fn best_first(problem: &Problem, frontier: &mut Frontier, rank: impl Fn(f64, IVec3) -> f64) {
    frontier.begin(problem.cell_count(), problem.start);
    frontier
        .run(Some(problem.goal), |frontier, visit| offer_neighbours(problem.lattice, frontier, visit, &rank));
}

pub(crate) fn a_star(problem: &Problem, frontier: &mut Frontier) {
    best_first(problem, frontier, |cost, position| cost + problem.estimate(position));
}

pub(crate) fn dijkstra(problem: &Problem, frontier: &mut Frontier) {
    best_first(problem, frontier, |cost, _| cost);
}

pub(crate) fn greedy(problem: &Problem, frontier: &mut Frontier) {
    best_first(problem, frontier, |_, position| problem.estimate(position));
}

/// When every rank ties, the frontier takes the newest cell first.
pub(crate) fn depth_first(problem: &Problem, frontier: &mut Frontier) {
    best_first(problem, frontier, |_, _| 0.0);
}

/// Dijkstra's search with every step costing 1.
pub(crate) fn breadth_first(problem: &Problem, frontier: &mut Frontier) {
    frontier.begin(problem.cell_count(), problem.start);
    frontier.run(Some(problem.goal), |frontier, visit| {
        for direction in problem.lattice.steps(visit.cell) {
            let next = visit.then(problem.lattice.neighbour(visit.cell, direction), direction, 1.0);
            frontier.offer(next, || next.cost);
        }
    });
}

/// Dijkstra's search with no goal. It settles every cell within `limit` of `root`.
pub(crate) fn flood(lattice: &Lattice, frontier: &mut Frontier, root: u32, limit: f64) {
    frontier.begin(lattice.shape.index_count(), root);
    frontier.run(None, |frontier, visit| {
        if visit.cost <= limit {
            offer_neighbours(lattice, frontier, visit, |cost, _| cost);
        }
    });
}

/// A*, in which a neighbour may also take the visited cell's parent for its own, if it can see it.
pub(crate) fn theta_star(problem: &Problem, frontier: &mut Frontier) {
    let lattice = problem.lattice;
    let cheapest = f64::from(lattice.weight_range().0);
    frontier.begin(problem.cell_count(), problem.start);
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
