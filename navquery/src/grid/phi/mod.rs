//! An any-angle search that is kept, and repaired when cells close.
//!
//! From Nash, Koenig and Likhachev, "Incremental Phi*: Incremental Any-Angle Path Planning on Grids" (2009).
//! As in Theta*, a cell's parent is the far end of a straight leg. A cell also knows the neighbour that it was
//! reached from, and its leg has to stay within a cell of that trail of neighbours. Whatever blocks a leg is
//! then beside its trail, so a repair forgets just the trails that pass a closed cell, and searches on.
//!
//! For the same reason, the walls beside a trail are all that can hide its next cell. They narrow a [`Cone`]
//! that is handed along it, and no line is ever traced to see whether it is clear.

mod cone;

use std::fmt;

use glam::{IVec2, IVec3};

use self::cone::Cone;
use super::cells::{Direction, Directions, Lattice, SLACK, Shape, leg_cost, smooth};
use super::searches::{Frontier, Problem, Space, Visit};
use super::{Cell, Grid, GridPath, Heuristic};
use crate::{End, Status};

/// An agent's any-angle way to one goal on a grid that changes. The search runs from the goal, so the agent
/// may move between queries.
pub struct PhiStar {
    goal: IVec2,
    frontier: Frontier,
    /// Of each expanded cell, by its slot: where its leg may go on to.
    cones: Vec<Cone>,
    changed: Vec<IVec2>,
    /// Of the grid searched so far, if any.
    shape: Option<Shape>,
}

impl fmt::Debug for PhiStar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("PhiStar").field("goal", &self.goal).finish_non_exhaustive()
    }
}

impl PhiStar {
    /// Nothing is searched until the first path is asked for.
    pub fn new(goal: IVec2) -> Self {
        Self { goal, frontier: Frontier::default(), cones: Vec::new(), changed: Vec::new(), shape: None }
    }

    /// Tells of an edit. A cell that closed is repaired round; any other change takes a new search.
    ///
    /// Paths are clear even of cells that it was not told of, but then may take a new search or miss a shortcut.
    pub fn cell_changed(&mut self, cell: IVec2) {
        self.changed.push(cell);
    }

    /// A path from `start` to the goal, with as much of the earlier searches as still holds.
    pub fn find_path(&mut self, grid: &Grid, start: IVec2) -> GridPath<IVec2> {
        self.frontier.expanded.clear();
        match [start, self.goal].map(|end| grid.is_open(end)) {
            [false, _] => return GridPath::none(Status::OffMesh(End::Start)),
            [_, false] => return GridPath::none(Status::OffMesh(End::Goal)),
            _ if !grid.are_connected(start, self.goal) => return GridPath::none(Status::Unreachable),
            _ => {}
        }
        let lattice = &grid.lattice;
        let problem = Problem::new(lattice, self.goal.widen(), start.widen(), Heuristic::Euclidean, 1.0);
        let repaired = self.repair(&problem).then(|| self.search(&problem));
        let mut corners = repaired.filter(|corners| is_clear(lattice, corners)).unwrap_or_else(|| {
            self.frontier.begin(problem.node_count(), problem.start);
            self.shape = Some(lattice.shape);
            self.search(&problem)
        });
        // A cone that has grown too narrow ends its leg early, at a corner that no wall calls for.
        smooth(lattice, &mut corners);
        GridPath::through(lattice, Status::Complete, &mut corners)
    }

    /// The cells that the last query expanded.
    pub fn expanded_cells(&self) -> impl Iterator<Item = IVec2> {
        self.frontier.expanded.iter().filter_map(|&cell| Some(self.shape?.position(cell).truncate()))
    }

    /// Makes the search fit to go on after the changes. Returns false if it has to begin again.
    fn repair(&mut self, problem: &Problem) -> bool {
        let (lattice, mut changed) = (problem.lattice, std::mem::take(&mut self.changed));
        changed.retain(|cell| lattice.shape.contains(cell.widen()));
        if self.shape != Some(lattice.shape) || changed.iter().any(|cell| lattice.is_open_at(cell.widen())) {
            return false;
        }
        let forgotten = self.forget_trails(lattice, &changed);
        for cell in forgotten.into_iter().filter(|&cell| lattice.is_open(cell)) {
            for direction in lattice.steps(cell) {
                let from = lattice.neighbour(cell, direction);
                if self.frontier.nodes.get(from).expanded {
                    self.step_from(problem, from, direction.reversed().into());
                }
            }
        }
        self.frontier.rank_again(|cell, cost| cost + problem.estimate(problem.position(cell)));
        true
    }

    /// Forgets every cell whose trail passes beside a closed one, and returns them.
    fn forget_trails(&mut self, lattice: &Lattice, closed: &[IVec2]) -> Vec<u32> {
        let nodes = &mut self.frontier.nodes;
        let around =
            |cell| Directions::FLAT.into_iter().map(move |step| (step, lattice.neighbour(cell, step)));
        let closed = closed.iter().map(|cell| lattice.shape.index(cell.widen()));
        let mut forgotten: Vec<u32> = closed.flat_map(around).map(|(_, cell)| cell).collect();
        forgotten.retain(|&cell| nodes.get(cell).cost.is_finite());
        forgotten.iter().for_each(|&cell| nodes.forget(cell));
        let mut done = 0;
        while let Some(&cell) = forgotten.get(done) {
            for (step, next) in around(cell) {
                if nodes.get(next).arrival == step {
                    nodes.forget(next);
                    forgotten.push(next);
                }
            }
            done += 1;
        }
        forgotten
    }

    /// Goes on until the problem's goal is expanded, and returns its legs. Empty if no cell is left open.
    fn search(&mut self, problem: &Problem) -> Vec<IVec3> {
        while !self.frontier.nodes.get(problem.goal).expanded {
            let Some(visit) = self.frontier.pop() else { return Vec::new() };
            let (slot, cone) = (self.frontier.nodes.slot(visit.cell), self.cone_of(problem, visit));
            self.cones.resize(self.cones.len().max(slot + 1), Cone::default());
            self.cones[slot] = cone;
            self.step_from(problem, visit.cell, problem.lattice.steps(visit.cell));
        }
        self.frontier.nodes.ancestry(problem.goal).map(|cell| problem.position(cell)).collect()
    }

    fn cone_of(&self, problem: &Problem, visit: Visit) -> Cone {
        if visit.arrival == Direction::NONE {
            return Cone::default();
        }
        let (lattice, nodes) = (problem.lattice, &self.frontier.nodes);
        let leg = (problem.position(visit.cell) - problem.position(visit.parent)).truncate();
        let previous = lattice.neighbour(visit.cell, visit.arrival.reversed());
        let mut cone = Cone::near(leg);
        if previous != visit.parent {
            cone = cone.and(self.cones[nodes.slot(previous)]);
        }
        let walls = Directions::FLAT.without(lattice.surroundings(visit.cell)).into_iter();
        walls.fold(cone, |cone, wall| cone.past(leg + wall.step().truncate(), leg))
    }

    /// Offers neighbours of an expanded cell: by its own leg where that may go on, and otherwise by a new one.
    #[inline]
    fn step_from(&mut self, problem: &Problem, cell: u32, steps: Directions) {
        let (lattice, nodes) = (problem.lattice, &self.frontier.nodes);
        let (node, cone) = (*nodes.get(cell), self.cones[nodes.slot(cell)]);
        let visit = Visit { cell, parent: node.parent, arrival: node.arrival, cost: node.cost };
        let (position, anchor) = (problem.position(cell), problem.position(node.parent));
        let anchor_cost = nodes.get(node.parent).cost;
        for direction in steps {
            let (mut next, there) = (visit.step(lattice, direction), position + direction.step());
            let known = *self.frontier.nodes.get(next.cell);
            if known.expanded {
                continue;
            }
            let leg = (there - anchor).truncate();
            if cone.contains(leg) {
                let line = if lattice.is_uniform() {
                    Some(leg.as_dvec2().length() * f64::from(lattice.weight(cell)))
                } else {
                    leg_cost(lattice, there, anchor)
                };
                if let Some(cost) =
                    line.map(|line| anchor_cost + line).filter(|&cost| cost <= next.cost * SLACK)
                {
                    next = Visit { parent: node.parent, cost, ..next };
                }
            }
            // Of two trails for one leg, the one that keeps nearer to it leaves the wider cone.
            let strays = |step: Direction| leg.perp_dot(step.step().truncate()).abs();
            if (known.parent, known.cost) == (next.parent, next.cost)
                && strays(direction) < strays(known.arrival)
            {
                self.frontier.nodes.get_mut(next.cell).arrival = direction;
            }
            self.frontier.offer(next, || next.cost + problem.estimate(there));
        }
    }
}

/// Whether there is a path, and the grid as it is now lets it pass.
fn is_clear(lattice: &Lattice, corners: &[IVec3]) -> bool {
    !corners.is_empty() && corners.windows(2).all(|leg| leg_cost(lattice, leg[0], leg[1]).is_some())
}
