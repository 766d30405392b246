//! A query as the plain searches see it, whatever the shape of the world: numbered nodes, the steps between
//! them, and an estimate of what is left.

use super::Visit;

pub(crate) trait Space: Sized {
    /// Where a node is, in the form that estimates need.
    type Position: Copy;

    /// One more than the highest node.
    fn node_count(&self) -> usize;

    fn start(&self) -> u32;

    fn goal(&self) -> u32;

    fn position(&self, node: u32) -> Self::Position;

    /// The estimated cost from `position` to the goal.
    fn estimate(&self, position: Self::Position) -> f64;

    /// Gives each visit that is one step on from `visit`, with its position.
    fn for_each_step(&self, visit: Visit, step: impl FnMut(Visit, Self::Position));

    /// The same query from the other end, with every step turned round.
    fn reversed(&self) -> Self;
}
