//! A query from end to end: check it, rule out the unreachable, run an algorithm, and make a path.

use std::fmt;

use glam::{IVec3, Vec3};

use super::cells::{Direction, Shape, smooth};
use super::path::every_cell;
use super::searches::{self, Clusters, Frontier, Problem, Space, Waypoint};
use super::{Algorithm, Cell, CellMap, GridError, GridPath, GridPathOptions, LevelPath};
use crate::{End, Status};

/// Scratch space for every search of this module. Keep one for each thread, and use it on any map.
#[derive(Default)]
pub struct GridSearch {
    /// The second is for the far end of a bidirectional search.
    pub(super) frontiers: [Frontier; 2],
    /// The path being put together.
    pub(super) cells: Vec<IVec3>,
    waypoints: Vec<Waypoint>,
    /// Where the search of a tree entered each leaf.
    #[cfg(feature = "tree")]
    pub(super) entries: Vec<glam::Vec3A>,
    /// Of the map last searched, if its nodes are cells.
    shape: Option<Shape>,
}

impl fmt::Debug for GridSearch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("GridSearch").finish_non_exhaustive()
    }
}

impl GridSearch {
    /// Allocates nothing until the first query.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a path between two cells. If there is none, that is known at once, with no search.
    pub fn find_path<C: Cell>(
        &mut self,
        map: &CellMap<C>,
        start: C,
        goal: C,
        options: impl Into<GridPathOptions>,
    ) -> Result<GridPath<C>, GridError> {
        self.find(map, Some(start), Ok(goal), &options.into())
    }

    /// Finds a path between two points of the level, each [snapped](CellMap::snap) to an open cell.
    pub fn find_level_path<C: Cell>(
        &mut self,
        map: &CellMap<C>,
        start: Vec3,
        goal: Vec3,
        options: impl Into<GridPathOptions>,
    ) -> Result<LevelPath, GridError> {
        let goal = map.snap(goal).ok_or_else(|| goal.is_finite().then(|| map.cell_at(goal)));
        Ok(map.to_level(&self.find(map, map.snap(start), goal, &options.into())?))
    }

    /// The cells that the last query expanded: a measure of its work, and something to draw.
    pub fn expanded_cells<C: Cell>(&self) -> impl Iterator<Item = C> {
        let cells = self.frontiers.iter().flat_map(|frontier| &frontier.expanded);
        cells.filter_map(|&cell| Some(C::narrow(self.shape?.position(cell))))
    }

    /// How many cells, leaves or waypoints the last query expanded.
    pub fn expanded(&self) -> usize {
        self.frontiers.iter().map(|frontier| frontier.expanded.len()).sum()
    }

    pub(super) fn reset(&mut self, shape: impl Into<Option<Shape>>) {
        self.frontiers.iter_mut().for_each(|frontier| frontier.expanded.clear());
        self.cells.clear();
        self.shape = shape.into();
    }

    /// A goal that did not snap may still have a cell to head for.
    fn find<C: Cell>(
        &mut self,
        map: &CellMap<C>,
        start: Option<C>,
        goal: Result<C, Option<C>>,
        options: &GridPathOptions,
    ) -> Result<GridPath<C>, GridError> {
        let algorithm = options.algorithm.unwrap_or_else(|| map.default_algorithm());
        algorithm.check_suits(&map.lattice)?;
        options.check()?;
        self.reset(map.lattice.shape);

        let Some(start) = start.filter(|&start| map.is_open(start)) else {
            return Ok(GridPath::none(Status::OffMesh(End::Start)));
        };
        let (status, goal) = match goal {
            Ok(goal) if map.are_connected(start, goal) => (Status::Complete, goal.widen()),
            Ok(goal) | Err(Some(goal)) if options.partial => {
                (Status::Partial, map.islands().nearest_reachable(start.widen(), goal.widen()))
            }
            Ok(goal) if map.is_open(goal) => return Ok(GridPath::none(Status::Unreachable)),
            _ => return Ok(GridPath::none(Status::OffMesh(End::Goal))),
        };
        let heuristic = options.heuristic_for(algorithm, &map.lattice);
        self.run(map, algorithm, &Problem::new(&map.lattice, start.widen(), goal, heuristic, options.weight));
        if options.smooth {
            self.cells = every_cell(self.cells.iter().copied()).collect();
            smooth(&map.lattice, &mut self.cells);
        }
        Ok(GridPath::through(&map.lattice, status, &mut self.cells))
    }

    /// Solves a problem that has a path, and leaves the ends of its legs in `self.cells`.
    fn run<C: Cell>(&mut self, map: &CellMap<C>, algorithm: Algorithm, problem: &Problem) {
        let frontier = &mut self.frontiers[0];
        match algorithm {
            Algorithm::BreadthFirst => searches::breadth_first(problem, frontier),
            Algorithm::DepthFirst => searches::depth_first(problem, frontier),
            Algorithm::Dijkstra => searches::dijkstra(problem, frontier),
            Algorithm::Greedy => searches::greedy(problem, frontier),
            Algorithm::AStar => searches::a_star(problem, frontier),
            Algorithm::IterativeDeepening => searches::iterative_deepening(problem, frontier),
            Algorithm::Theta => searches::theta_star(problem, frontier),
            Algorithm::JumpPoint if C::AXES == 3 => searches::jump_in_volume(problem, frontier),
            Algorithm::JumpPoint => searches::jump_on_grid(problem, frontier, map.lanes()),
            Algorithm::JumpPointPlus => searches::jump_on_grid(problem, frontier, map.jump_table()),
            #[cfg(feature = "swamps")]
            Algorithm::Swamps => searches::a_star(&map.swamps().skipped_by(problem), frontier),
            Algorithm::Bidirectional => return self.run_bidirectional(problem),
            Algorithm::Hierarchical => return self.run_hierarchical(map, problem),
        }
        // Jumps skip what a shortest path would not need. A weighted search strays from those, and may find no way on.
        if algorithm.jumps() && frontier.nodes.get(problem.goal).cost.is_infinite() {
            return self.run(map, Algorithm::AStar, problem);
        }
        for cell in frontier.nodes.ancestry(problem.goal) {
            let position = problem.position(cell);
            if algorithm.jumps() {
                push_turns_back_to(position, &mut self.cells);
            }
            self.cells.push(position);
        }
        self.cells.reverse();
    }

    fn run_bidirectional(&mut self, problem: &Problem) {
        let Some(meeting) = searches::bidirectional(problem, &mut self.frontiers) else { return };
        for frontier in &self.frontiers {
            self.cells.reverse();
            self.cells.extend(frontier.nodes.ancestry(meeting).map(|cell| problem.position(cell)));
        }
    }

    fn run_hierarchical<C: Cell>(&mut self, map: &CellMap<C>, problem: &Problem) {
        let start = problem.position(problem.start);
        if Clusters::near(start, problem.goal_position) {
            return self.run(map, map.default_algorithm(), problem);
        }
        searches::plan_waypoints(problem, &mut self.frontiers[0], map.clusters(), &mut self.waypoints);
        self.cells.push(start);
        while searches::refine(&map.lattice, map.clusters(), &mut self.waypoints, &mut self.cells) {}
    }
}

/// A jump takes its most diagonal steps first. This adds its turns, from its end, which is last in `cells`,
/// back to its beginning.
fn push_turns_back_to(beginning: IVec3, cells: &mut Vec<IVec3>) {
    let Some(mut offset) = cells.last().map(|&end| end - beginning) else { return };
    loop {
        let step = Direction::last_step(offset).step();
        let shorter_axes = IVec3::select(step.cmpeq(IVec3::ZERO), offset.abs(), IVec3::ZERO).max_element();
        if shorter_axes == 0 {
            return;
        }
        offset -= step * (offset.abs().max_element() - shorter_axes);
        cells.push(beginning + offset);
    }
}
