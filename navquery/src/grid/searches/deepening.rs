//! IDA*: depth-first searches under a rising bound on cost plus estimate.
//!
//! From Korf, "Depth-First Iterative-Deepening" (1985), with two changes that grids need. A cell remembers
//! its best cost, since exponentially many paths lead to it. And the bound rises by a share of itself,
//! since nearly every cell has a different total, so the last round goes on until it has the best path.

use super::{Frontier, Problem, Space, Visit};

const GROWTH: f64 = 1.02;

/// Leaves the path in the frontier's nodes. A cell is listed as expanded once, however often it was.
pub(crate) fn iterative_deepening(problem: &Problem, frontier: &mut Frontier) {
    frontier.begin(problem.node_count(), problem.start);
    let mut bound = problem.estimate(problem.position(problem.start));
    let (mut stack, mut round) = (Vec::new(), Vec::new());
    while frontier.nodes.get(problem.goal).cost.is_infinite() {
        for cell in round.drain(..) {
            frontier.nodes.get_mut(cell).expanded = false;
        }
        stack.push(Visit::start(problem.start));
        let mut lowest_beyond = f64::INFINITY;
        while let Some(visit) = stack.pop() {
            let total = visit.cost + problem.estimate(problem.position(visit.cell));
            if total > bound {
                lowest_beyond = lowest_beyond.min(total);
            } else if total < frontier.nodes.get(problem.goal).cost && enter(frontier, visit, &mut round) {
                push_neighbours(problem, visit, &mut stack);
            }
        }
        bound = lowest_beyond.max(bound * GROWTH);
    }
}

/// Records a visit, unless the cell has a cheaper way, or had as cheap a one in this round.
fn enter(frontier: &mut Frontier, visit: Visit, round: &mut Vec<u32>) -> bool {
    let node = frontier.nodes.get_mut(visit.cell);
    if visit.cost > node.cost || (visit.cost == node.cost && node.expanded) {
        return false;
    }
    if node.cost.is_infinite() {
        frontier.expanded.push(visit.cell);
    }
    if !node.expanded {
        round.push(visit.cell);
    }
    (node.cost, node.parent, node.expanded) = (visit.cost, visit.parent, true);
    true
}

/// The most promising neighbour ends up on top.
fn push_neighbours(problem: &Problem, visit: Visit, stack: &mut Vec<Visit>) {
    let (lattice, first) = (problem.lattice, stack.len());
    stack.extend(lattice.steps(visit.cell).into_iter().map(|direction| visit.step(lattice, direction)));
    let total = |visit: &Visit| visit.cost + problem.estimate(problem.position(visit.cell));
    stack[first..].sort_by(|a, b| total(b).total_cmp(&total(a)));
}
