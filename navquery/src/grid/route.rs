//! A long path that is planned once over clusters, and turned into cells only as the agent gets there.

use glam::IVec2;

use super::searches::{self, Clusters, Problem, Waypoint};
use super::{Algorithm, Cell, Grid, GridError, GridPath, GridPathOptions, GridSearch};
use crate::Status;

/// An agent's way to a goal by HPA*, which [`GridSearch::next_piece`] hands out a piece at a time.
#[derive(Clone, Debug)]
pub struct Route {
    position: IVec2,
    goal: IVec2,
    /// From the goal back to `position`. Empty until planned.
    waypoints: Vec<Waypoint>,
}

impl Route {
    /// Nothing is planned until the first piece is asked for.
    pub fn new(start: IVec2, goal: IVec2) -> Self {
        Self { position: start, goal, waypoints: Vec::new() }
    }

    /// Where the next piece starts.
    pub fn position(&self) -> IVec2 {
        self.position
    }
}

impl GridSearch {
    /// The next piece of a route. It is [`Partial`](Status::Partial) while more are to come.
    ///
    /// Each piece is clear on the grid as it is now. If changes have blocked the plan, a new one is made.
    pub fn next_piece(&mut self, grid: &Grid, route: &mut Route) -> Result<GridPath<IVec2>, GridError> {
        let (lattice, start, goal) = (&grid.lattice, route.position.widen(), route.goal.widen());
        self.reset(lattice.shape);
        self.cells.push(start);
        let connected = grid.are_connected(route.position, route.goal);
        let still_fits =
            connected && route.waypoints.iter().all(|waypoint| lattice.shape.contains(waypoint.position));
        if !(still_fits && searches::refine(lattice, grid.clusters(), &mut route.waypoints, &mut self.cells))
        {
            route.waypoints.clear();
            if !connected || Clusters::near(start, goal) {
                let piece = self.find_path(grid, route.position, route.goal, GridPathOptions::default())?;
                route.position = piece.corners.last().copied().unwrap_or(route.position);
                return Ok(piece);
            }
            let heuristic = GridPathOptions::default().heuristic_for(Algorithm::Hierarchical, lattice);
            let problem = Problem::new(lattice, start, goal, heuristic, 1.0);
            searches::plan_waypoints(&problem, &mut self.frontiers[0], grid.clusters(), &mut route.waypoints);
            searches::refine(lattice, grid.clusters(), &mut route.waypoints, &mut self.cells);
        }
        route.position = self.cells.last().map_or(route.position, |&end| IVec2::narrow(end));
        let status = if route.position == route.goal { Status::Complete } else { Status::Partial };
        Ok(GridPath::through(lattice, status, &mut self.cells))
    }
}
