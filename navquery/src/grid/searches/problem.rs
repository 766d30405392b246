//! One query as the algorithms see it: two cells, and an estimate of the cost between cells.

use glam::IVec3;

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

    /// The same query from the other end.
    pub(crate) fn reversed(&self) -> Self {
        Self { start: self.goal, goal: self.start, goal_position: self.position(self.start), ..*self }
    }

    /// The same query for a search that counts lengths, on a map where all cells weigh the same.
    pub(crate) fn unweighted(&self) -> Self {
        Self { scale: self.weight, ..*self }
    }

    #[inline]
    pub(crate) fn position(&self, cell: u32) -> IVec3 {
        self.lattice.shape.position(cell)
    }

    /// The estimated cost from `position` to the goal.
    #[inline]
    pub(crate) fn estimate(&self, position: IVec3) -> f64 {
        self.scale * self.heuristic.distance(self.goal_position - position)
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.lattice.shape.index_count()
    }
}
