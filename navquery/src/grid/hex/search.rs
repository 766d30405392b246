//! Paths and movement ranges on hexagons.

use super::jump::jump_on_hexagons;
use super::{Hex, HexGrid};
use crate::grid::cells::Direction;
use crate::grid::searches::{self, Space, Visit};
use crate::grid::{GridError, GridPathOptions, GridSearch, Heuristic, NodePath};
use crate::{End, Status};

impl GridSearch {
    /// Finds a path between two hexagons. [`expanded_cells`](Self::expanded_cells) then gives columns and rows.
    pub fn find_hex_path(
        &mut self,
        grid: &HexGrid,
        start: Hex,
        goal: Hex,
        options: impl Into<GridPathOptions>,
    ) -> Result<NodePath<Hex>, GridError> {
        let options = options.into();
        options.check_for_nodes()?;
        let algorithm = options.algorithm.unwrap_or_else(|| grid.default_algorithm());
        if algorithm.jumps() && !grid.cells.lattice.is_uniform() {
            let reason =
                "its hexagons differ in weight, and jumping over them would miss cheaper ways; use astar";
            return Err(GridError::Unsuited { algorithm, reason });
        }
        self.reset(grid.cells.lattice.shape);
        if !grid.is_open(start) {
            return Ok(NodePath::none(Status::OffMesh(End::Start)));
        }
        let space = HexSpace::new(grid, start, goal, &options);
        let (found, failure) = if !grid.is_open(goal) {
            (None, Status::OffMesh(End::Goal))
        } else if algorithm.jumps() {
            jump_on_hexagons(&space, &mut self.frontiers[0]);
            (self.nodes_to(space.goal()), Status::Unreachable)
        } else {
            (self.find_nodes(&space, algorithm), Status::Unreachable)
        };
        let status = if found.is_some() { Status::Complete } else { Status::Partial };
        let far = |cell| grid.hex(cell).distance(goal) as f64;
        let Some(cells) = found.or_else(|| options.partial.then(|| self.find_nodes_towards(&space, far))?)
        else {
            return Ok(NodePath::none(failure));
        };
        Ok(NodePath {
            status,
            nodes: cells.iter().map(|&cell| grid.hex(cell)).collect(),
            length: (cells.len() - 1) as f64,
            cost: cells.windows(2).fold(0.0, |sum, step| sum + grid.step_cost(step[0], step[1])),
        })
    }

    /// Every hexagon within `max_cost` of `root` with its cost, cheapest first. Empty if the root is closed.
    pub fn hex_range(&mut self, grid: &HexGrid, root: Hex, max_cost: f64) -> Vec<(Hex, f64)> {
        self.reset(grid.cells.lattice.shape);
        let frontier = &mut self.frontiers[0];
        if grid.is_open(root) {
            searches::flood(
                &HexSpace::new(grid, root, root, &GridPathOptions::default()),
                frontier,
                max_cost,
            );
        }
        let reached = frontier.expanded.iter().map(|&cell| (grid.hex(cell), frontier.nodes.get(cell).cost));
        reached.filter(|&(_, cost)| cost <= max_cost).collect()
    }
}

#[derive(Clone, Copy)]
pub(super) struct HexSpace<'a> {
    pub(super) grid: &'a HexGrid,
    start: Hex,
    pub(super) goal: Hex,
    /// Measured between centres. With none, the estimate counts steps.
    heuristic: Option<Heuristic>,
    /// The heuristic's weight times the cheapest hexagon's.
    scale: f64,
}

impl<'a> HexSpace<'a> {
    fn new(grid: &'a HexGrid, start: Hex, goal: Hex, options: &GridPathOptions) -> Self {
        let scale = f64::from(options.weight) * f64::from(grid.cells.lattice.weight_range().0);
        Self { grid, start, goal, heuristic: options.heuristic, scale }
    }
}

impl Space for HexSpace<'_> {
    type Position = Hex;

    fn node_count(&self) -> usize {
        self.grid.cells.lattice.shape.index_count()
    }

    fn start(&self) -> u32 {
        self.grid.index(self.start)
    }

    fn goal(&self) -> u32 {
        self.grid.index(self.goal)
    }

    #[inline]
    fn position(&self, cell: u32) -> Hex {
        self.grid.hex(cell)
    }

    #[inline]
    fn estimate(&self, hex: Hex) -> f64 {
        let offset = || self.grid.layout.centre(self.goal.plus(hex, -1)).as_dvec2().extend(0.0);
        self.scale
            * self.heuristic.map_or(hex.distance(self.goal) as f64, |heuristic| heuristic.span(offset()))
    }

    #[inline]
    fn for_each_step(&self, visit: Visit, mut step: impl FnMut(Visit, Hex)) {
        for hex in self.position(visit.cell).neighbours() {
            let cell = self.grid.index(hex);
            if self.grid.cells.lattice.is_open(cell) {
                step(visit.then(cell, Direction::NONE, self.grid.step_cost(visit.cell, cell)), hex);
            }
        }
    }

    fn reversed(&self) -> Self {
        Self { start: self.goal, goal: self.start, ..*self }
    }
}
