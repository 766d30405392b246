//! Jump point search in a volume.
//!
//! From Nobes, Harabor, Wybrow and Walsh, "The JPS Pathfinding System in Three Dimensions" (2022). In open
//! air an unchecked scan would sweep the whole volume, so a scan also stops where it has strayed a little
//! from the best line to the goal, and is taken up again only if the search comes to need it. Scans from
//! nearby jump points overlap, so each leaves its cost in the voxels it passes, and stops at a lower one.

use glam::IVec3;

use super::pruning::Rules;
use super::{Frontier, Problem, Space, Visit};
use crate::grid::Heuristic;
use crate::grid::cells::Direction;

/// How much a scan may add to the shortest length that is still possible, in voxels.
const STRAY: f64 = 0.25;

pub(crate) fn jump_in_volume(problem: &Problem, frontier: &mut Frontier) {
    let rules = Rules::all();
    frontier.begin(problem.node_count(), problem.start);
    frontier.run(Some(problem.goal), |frontier, visit| {
        let position = problem.position(visit.cell);
        let limit = at_best(problem, visit, position) + STRAY;
        let mut scan = Scan { problem, frontier, rules, origin: visit.cell, limit };
        for direction in rules[visit.arrival.number()].successors(problem.lattice.surroundings(visit.cell)) {
            scan.along(direction, visit, position);
        }
    });
}

/// The shortest that a path through a voxel can be, whatever heuristic the search ranks by.
#[inline]
fn at_best(problem: &Problem, visit: Visit, position: IVec3) -> f64 {
    visit.cost + Heuristic::Octile.distance(problem.goal_position - position)
}

struct Scan<'a> {
    problem: &'a Problem<'a>,
    frontier: &'a mut Frontier,
    rules: &'static [Rules],
    /// The voxel being expanded, and so the parent of every jump point found.
    origin: u32,
    limit: f64,
}

impl Scan<'_> {
    /// Follows a direction whose first step is legal, and branches into its parts on the way.
    fn along(&mut self, direction: Direction, mut at: Visit, mut position: IVec3) {
        let (problem, rules) = (self.problem, &self.rules[direction.number()]);
        loop {
            let cell = problem.lattice.neighbour(at.cell, direction);
            at = Visit { cell, parent: self.origin, arrival: direction, cost: at.cost + direction.length() };
            position += direction.step();
            if !self.frontier.record(at) {
                return;
            }
            if cell == problem.goal || at_best(problem, at, position) > self.limit {
                break;
            }
            let onward = rules.successors(problem.lattice.surroundings(cell));
            if !onward.without(rules.natural).is_empty() {
                break;
            }
            for part in onward.without(direction.into()) {
                self.along(part, at, position);
            }
            if !onward.contains(direction) {
                return;
            }
        }
        self.frontier.open(at.cell, at.cost + problem.estimate(position));
    }
}
