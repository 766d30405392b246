//! Jump point search on a grid.
//!
//! From Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps" (2011). As in their
//! "Improving Jump Point Search" (2014), a turn on a diagonal is no node: the jump points seen from it
//! become successors of the cell that the diagonal began at.

use std::sync::LazyLock;

use glam::{IVec2, Vec3Swizzles};

use super::pruning::Rules;
use super::{Frontier, Problem, Space, Visit};
use crate::grid::cells::{Direction, Directions, Lattice, ROOT_2};

/// How far one can go in a direction: to a jump point if positive, and otherwise, negated, to a wall.
pub(super) type Jump = i16;

/// A way to find jumps: by scanning, or from a table.
pub(crate) trait Jumps {
    /// The jump along an axis from `cell`, which is at `position`.
    fn straight(&self, lattice: &Lattice, cell: u32, position: IVec2, direction: Direction) -> Jump;

    /// The jump along a diagonal, to a cell from which a straight jump may find something.
    fn diagonal(&self, lattice: &Lattice, cell: u32, direction: Direction) -> Jump;
}

/// The steps worth taking, for each of the nine arrivals and each state of the nine cells around.
static SUCCESSORS: LazyLock<Vec<Directions>> = LazyLock::new(|| {
    let states = |rules: &'static Rules| (0..512).map(move |open| rules.successors(Directions(open << 9)));
    Rules::all()[9..18].iter().flat_map(states).collect()
});

/// Derives the pruning rules now, for volumes too, rather than in the program's first query.
pub(crate) fn prepare_pruning() {
    LazyLock::force(&SUCCESSORS);
}

/// The two straight parts of a diagonal.
#[inline]
pub(super) fn parts(diagonal: Direction) -> [Direction; 2] {
    [Direction::towards(diagonal.step().with_y(0)), Direction::towards(diagonal.step().with_x(0))]
}

pub(crate) fn jump_on_grid(problem: &Problem, frontier: &mut Frontier, jumps: &impl Jumps) {
    let (problem, successors) = (&problem.unweighted(), &SUCCESSORS[..]);
    frontier.begin(problem.node_count(), problem.start);
    frontier.run(Some(problem.goal), |frontier, visit| {
        let position = problem.position(visit.cell);
        let open = problem.lattice.surroundings(visit.cell);
        let here = Place { cell: visit.cell, position: position.xy(), cost: visit.cost };
        let mut scan = Scan { problem, frontier, jumps, origin: visit.cell };
        for direction in successors[(visit.arrival.number() - 9) * 512 + (open.0 >> 9) as usize] {
            if Directions::STRAIGHT.contains(direction) {
                scan.straight(here, direction);
            } else {
                scan.diagonal(here, direction);
            }
        }
    });
}

#[derive(Clone, Copy)]
struct Place {
    cell: u32,
    position: IVec2,
    cost: f64,
}

struct Scan<'a, J> {
    problem: &'a Problem<'a>,
    frontier: &'a mut Frontier,
    jumps: &'a J,
    /// The cell being expanded, and so the parent of every jump point found.
    origin: u32,
}

impl<J: Jumps> Scan<'_, J> {
    #[inline(always)]
    fn straight(&mut self, from: Place, direction: Direction) {
        let jump = i32::from(self.jumps.straight(self.problem.lattice, from.cell, from.position, direction));
        let (step, to_goal) = (direction.step().xy(), self.problem.goal_position.xy() - from.position);
        let reaches_goal = step.perp_dot(to_goal) == 0 && (1..=jump.abs()).contains(&step.dot(to_goal));
        let distance = if reaches_goal { step.dot(to_goal) } else { jump };
        if distance > 0 {
            self.offer(self.advance(from, step * distance, distance.into()), direction);
        }
    }

    #[inline(always)]
    fn diagonal(&mut self, mut at: Place, direction: Direction) {
        let (step, [across, down]) = (direction.step().xy(), parts(direction));
        loop {
            let jump = i32::from(self.jumps.diagonal(self.problem.lattice, at.cell, direction));
            // The goal's row or column is a place to turn too.
            let to_goal_line = ((self.problem.goal_position.xy() - at.position) * step).min_element();
            let distance = if (1..=jump.abs()).contains(&to_goal_line) { to_goal_line } else { jump };
            if distance <= 0 {
                return;
            }
            at = self.advance(at, step * distance, f64::from(distance) * ROOT_2);
            if at.cell == self.problem.goal {
                return self.offer(at, direction);
            }
            self.straight(at, across);
            self.straight(at, down);
        }
    }

    #[inline(always)]
    fn advance(&self, from: Place, offset: IVec2, length: f64) -> Place {
        let cell = from.cell.wrapping_add_signed(offset.x + offset.y * self.problem.lattice.shape.strides.y);
        Place { cell, position: from.position + offset, cost: from.cost + length }
    }

    #[inline(always)]
    fn offer(&mut self, Place { cell, position, cost }: Place, arrival: Direction) {
        let rank = || cost + self.problem.estimate(position.extend(0));
        self.frontier.offer(Visit { cell, parent: self.origin, arrival, cost }, rank);
    }
}
