//! HPA*: A* from entrance to entrance over [`Clusters`], and turning its waypoints into cells piece by piece.

use glam::IVec3;

use super::clusters::Cluster;
use super::{Clusters, Frontier, Problem, Space};
use crate::grid::cells::{Direction, Directions, Lattice};

/// How many waypoints one piece may cut across.
const LOOK_AHEAD: usize = 6;

/// A cell that the planned path passes, and the cost up to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub(crate) position: IVec3,
    cost: f64,
}

/// Fills `waypoints` from the goal back to the start, which must be in different clusters.
pub(crate) fn plan_waypoints(
    problem: &Problem,
    frontier: &mut Frontier,
    clusters: &Clusters,
    waypoints: &mut Vec<Waypoint>,
) {
    let lattice = problem.lattice;
    frontier.begin(problem.node_count(), problem.start);
    frontier.run(Some(problem.goal), |frontier, visit| {
        let mut offer = |to: IVec3, cost: f64| {
            let next = visit.then(lattice.shape.index(to), Direction::NONE, cost);
            frontier.offer(next, || next.cost + problem.estimate(to));
        };
        let here = problem.position(visit.cell);
        let cluster = clusters.at(here);
        if visit.cell == problem.start {
            for (entrance, &to) in cluster.entrances.iter().enumerate() {
                offer(to, cost_to_entrance(lattice, cluster, here, entrance));
            }
        }
        let Some(entrance) = cluster.entrance_at(here) else { return };
        // After a way through this cluster, a second one cannot beat the direct way.
        if !Clusters::together(here, problem.position(visit.parent)) {
            for (&to, &cost) in cluster.entrances.iter().zip(cluster.costs_from(entrance)) {
                offer(to, cost.into());
            }
        }
        for step in lattice.steps(visit.cell).and(Directions::STRAIGHT) {
            let to = here + step.step();
            if !Clusters::together(here, to) && clusters.at(to).entrance_at(to).is_some() {
                offer(to, lattice.step_cost(visit.cell, step));
            }
        }
        if Clusters::together(here, problem.goal_position) {
            offer(problem.goal_position, cost_to_entrance(lattice, cluster, problem.goal_position, entrance));
        }
    });
    let waypoint = |cell| Waypoint { position: problem.position(cell), cost: frontier.nodes.get(cell).cost };
    waypoints.clear();
    waypoints.extend(frontier.nodes.ancestry(problem.goal).map(waypoint));
}

fn cost_to_entrance(lattice: &Lattice, cluster: &Cluster, from: IVec3, entrance: usize) -> f64 {
    let step_cost = |(at, step)| lattice.step_cost(lattice.shape.index(at), step);
    cluster.way(from, entrance).map_or(f64::INFINITY, |way| way.map(step_cost).sum())
}

/// Appends the way from the last waypoint to an earlier one to `cells`, and drops the waypoints passed.
///
/// Returns false, with nothing changed, if the map has changed so that the next waypoint is out of reach.
pub(crate) fn refine(
    lattice: &Lattice,
    clusters: &Clusters,
    waypoints: &mut Vec<Waypoint>,
    cells: &mut Vec<IVec3>,
) -> bool {
    let [.., next, here] = waypoints[..] else { return false };
    let last = waypoints.len() - 1;
    for target in last.saturating_sub(LOOK_AHEAD)..last {
        if let Some(turn) = shortcut(lattice, here, waypoints[target]) {
            cells.extend([turn, waypoints[target].position]);
            waypoints.truncate(target + 1);
            return true;
        }
    }
    let (from, to, cluster) = (here.position, next.position, clusters.at(here.position));
    if !Clusters::together(from, to) {
        if run_cost(lattice, from, to).is_none() {
            return false;
        }
        cells.push(to);
    } else if let Some(way) = cluster.entrance_at(to).and_then(|entrance| cluster.way(from, entrance)) {
        cells.extend(way.map(|(at, step)| at + step.step()));
    } else if let Some(way_back) = cluster.entrance_at(from).and_then(|entrance| cluster.way(to, entrance)) {
        let first = cells.len();
        cells.extend(way_back.map(|(at, _)| at));
        cells[first..].reverse();
    } else {
        return false;
    }
    waypoints.pop();
    true
}

/// The turn of a path of two legs between waypoints that is clear, and costs no more than was planned.
fn shortcut(lattice: &Lattice, from: Waypoint, to: Waypoint) -> Option<IVec3> {
    let offset = to.position - from.position;
    let diagonal = if lattice.has_diagonals() { offset.abs().truncate().min_element() } else { 0 };
    let leg = if lattice.has_diagonals() { offset.signum() * diagonal } else { offset.with_y(0) };
    // Entrances keep their costs in single precision.
    let budget = (to.cost - from.cost) * (1.0 + 1e-6);
    [from.position + leg, to.position - leg].into_iter().find(|&turn| {
        let cost = run_cost(lattice, from.position, turn)
            .and_then(|first| Some(first + run_cost(lattice, turn, to.position)?));
        cost.is_some_and(|cost| cost <= budget)
    })
}

/// The cost of going from one cell to another by repeating one step, if that is clear.
fn run_cost(lattice: &Lattice, from: IVec3, to: IVec3) -> Option<f64> {
    let step = Direction::towards(to - from);
    let (mut cell, mut cost) = (lattice.shape.index(from), 0.0);
    for _ in 0..(to - from).abs().max_element() {
        cost += lattice.steps(cell).contains(step).then(|| lattice.step_cost(cell, step))?;
        cell = lattice.neighbour(cell, step);
    }
    Some(cost)
}
