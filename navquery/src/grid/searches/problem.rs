//! One query as the algorithms see it: two cells, and an estimate of the cost between cells.

use glam::IVec3;

use super::{Space, Visit};
use crate::grid::Heuristic;
use crate::grid::cells::Lattice;

#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub(crate) lattice: &'a Lattice,
    pub(crate) start: u32,
    pub(crate) goal: u32,
    pub(crate) goal_position: IVec3,
    heuristic: Heuristic,
    weight: f64,
    /// The heuristic's weight times the cheapest cell's, which keeps it admissible on cells below 1.
    scale: f64,
}

impl<'a> Problem<'a> {
    pub(crate) fn new(
        lattice: &'a Lattice,
        start: IVec3,
        goal: IVec3,
        heuristic: Heuristic,
        weight: f32,
    ) -> Self {
        Self {
            lattice,
            start: lattice.shape.index(start),
            goal: lattice.shape.index(goal),
            goal_position: goal,
            heuristic,
            weight: weight.into(),
            scale: f64::from(weight) * f64::from(lattice.weight_range().0),
        }
    }

    /// A problem with no goal, to flood.
    pub(crate) fn from_root(lattice: &'a Lattice, root: IVec3) -> Self {
        Self::new(lattice, root, root, Heuristic::Octile, 0.0)
    }

    /// The same query for a search that counts lengths, on a map where all cells weigh the same.
    pub(crate) fn unweighted(&self) -> Self {
        Self { scale: self.weight, ..*self }
    }
}

impl Space for Problem<'_> {
    type Position = IVec3;

    fn node_count(&self) -> usize {
        self.lattice.shape.index_count()
    }

    fn start(&self) -> u32 {
        self.start
    }

    fn goal(&self) -> u32 {
        self.goal
    }

    #[inline]
    fn position(&self, cell: u32) -> IVec3 {
        self.lattice.shape.position(cell)
    }

    #[inline]
    fn estimate(&self, position: IVec3) -> f64 {
        self.scale * self.heuristic.distance(self.goal_position - position)
    }

    #[inline(always)]
    fn for_each_step(&self, visit: Visit, mut step: impl FnMut(Visit, IVec3)) {
        let (lattice, position) = (self.lattice, self.position(visit.cell));
        let mut steps = lattice.steps(visit.cell);
        // Where nothing is in the way, the parent has offered the neighbours that the two share, and for less.
        let shared = visit.arrival.reversed().common_neighbours().and(lattice.all_steps());
        if shared.without(steps).is_empty() && lattice.is_uniform() && lattice.has_diagonals() {
            steps = steps.without(shared);
        }
        for direction in steps {
            step(visit.step(lattice, direction), position + direction.step());
        }
    }

    fn reversed(&self) -> Self {
        Self { start: self.goal, goal: self.start, goal_position: self.position(self.start), ..*self }
    }
}
