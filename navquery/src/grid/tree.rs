//! The cheapest ways from many cells to one: a movement range, or a flow field for a whole army.

use std::fmt;
use std::marker::PhantomData;

use super::cells::Shape;
use super::searches::{Frontier, Nodes, Problem, flood};
use super::{Cell, CellMap};

/// The cheapest paths between a root and the cells around it, on the map as it was when the tree was made.
#[derive(Clone)]
pub struct PathTree<C> {
    shape: Shape,
    nodes: Nodes,
    /// Cheapest first.
    reached: Vec<u32>,
    max_cost: f64,
    cell: PhantomData<C>,
}

impl<C> fmt::Debug for PathTree<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("PathTree").field("cells", &self.reached.len()).finish_non_exhaustive()
    }
}

impl<C: Cell> PathTree<C> {
    /// Runs Dijkstra's search from `root`, as far as `max_cost`, which may be infinite.
    ///
    /// The tree is empty if the root is closed.
    pub fn new(map: &CellMap<C>, root: C, max_cost: f64) -> Self {
        let (shape, mut frontier) = (map.lattice.shape, Frontier::default());
        frontier.nodes.clear(shape.index_count());
        if map.is_open(root) {
            flood(&Problem::from_root(&map.lattice, root.widen()), &mut frontier, max_cost);
        }
        let Frontier { nodes, expanded: mut reached, .. } = frontier;
        reached.retain(|&cell| nodes.get(cell).cost <= max_cost);
        Self { shape, nodes, reached, max_cost, cell: PhantomData }
    }

    /// The cost between a cell and the root, if the cell is in the tree.
    pub fn cost(&self, cell: C) -> Option<f64> {
        self.index(cell).map(|index| self.nodes.get(index).cost)
    }

    /// A cell, its next step towards the root, and so on to the root. Empty if it is not in the tree.
    pub fn way_to_root(&self, cell: C) -> impl Iterator<Item = C> {
        let indices = self.index(cell).into_iter().flat_map(|index| self.nodes.ancestry(index));
        indices.map(|index| C::narrow(self.shape.position(index)))
    }

    /// Every cell of the tree with its cost, cheapest first.
    pub fn cells(&self) -> impl Iterator<Item = (C, f64)> {
        self.reached.iter().map(|&index| (C::narrow(self.shape.position(index)), self.nodes.get(index).cost))
    }

    fn index(&self, cell: C) -> Option<u32> {
        let index = self.shape.contains(cell.widen()).then(|| self.shape.index(cell.widen()))?;
        let node = self.nodes.get(index);
        (node.expanded && node.cost <= self.max_cost).then_some(index)
    }
}
