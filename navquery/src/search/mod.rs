//! Paths across the mesh.
//! `docs/how-a-path-is-found.md` walks through one search. Each module uses only those above it:
//!
//! | Module | Job |
//! |---|---|
//! | `costs`, `funnel`, `refraction` | What ground costs, and the geometry of a taut line |
//! | `waypoint` | The places where a cheapest path may bend |
//! | `index` | What is remembered of them, and how much of that still holds |
//! | `graph` | The hops between waypoints, from the index or from a sweep |
//! | `indexing` | Builds the index, and mends it |
//! | `corridor` | The polygons along a chain of waypoints, and the cheapest line through them |
//! | `astar`, `flood`, `onward` | The searches: to one goal, to everywhere, and through tiles that are not loaded |
//! | `margin`, `trace` | Move the line off the walls, and write it out as a [`Path`] |
//! | `passes`, `field` | Put those together for a [`Search`] |

mod astar;
#[cfg(feature = "parallel")]
mod batch;
mod corridor;
pub(crate) mod costs;
mod field;
mod flood;
pub(crate) mod funnel;
mod graph;
pub(crate) mod index;
pub(crate) mod indexing;
mod margin;
mod onward;
mod options;
mod passes;
mod path;
#[cfg(test)]
mod pictures;
mod reachable;
mod refraction;
mod trace;
pub(crate) mod waypoint;

use glam::Vec3;

pub use field::CostField;
pub use indexing::SearchIndex;
pub use options::{Method, PathOptions};
pub use path::{End, Path, PathLink, Status};

use self::{
    astar::AStar, corridor::Corridor, costs::Costs, flood::Flood, margin::Margin, onward::Onward,
    passes::Pass, reachable::Reachable, trace::Tracer,
};
use crate::{Filter, Location, MAX_COORDINATE, NavMesh, QueryError, Reach, mesh::Spot};

/// A search that has been begun.
#[derive(Clone, Copy, Debug)]
struct Request {
    start: Spot,
    /// The goal that was asked for.
    wanted: Vec3,
    /// The goal, or else the nearest point to it that may be reachable.
    target: Spot,
    /// The status that reaching the target earns. It is `Unreachable` while there is no target yet.
    status: Status,
    options: PathOptions,
    pass: Pass,
    /// Whether the goal may be reached by way of tiles that are not loaded.
    may_go_on: bool,
    revision: u64,
}

#[derive(Clone, Copy, Debug, Default)]
#[allow(clippy::large_enum_variant, reason = "a box would allocate in every query")]
enum State {
    #[default]
    Idle,
    Running(Request),
    Finished,
}

/// Scratch space for finding paths. Keep one for each thread: once it is warm, queries do not allocate.
#[derive(Clone, Debug, Default)]
pub struct Search {
    state: State,
    costs: Costs,
    reachable: Reachable,
    flood: Flood,
    astar: AStar,
    corridor: Corridor,
    /// Another corridor, to weigh against it or to take its place.
    rival: Corridor,
    margin: Margin,
    onward: Onward,
    creases: Vec<(f32, Vec3)>,
    /// Goals that may be reachable, sorted by polygon, each with its position in the caller's list.
    goals: Vec<(Spot, usize)>,
    path: Path,
    expanded: usize,
}

impl Search {
    /// Scratch space that serves any mesh.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a path with the fast search, snapping each end to the mesh within 1 m.
    pub fn find_path(
        &mut self,
        mesh: &NavMesh,
        start: Vec3,
        goal: Vec3,
        filter: &Filter,
    ) -> Result<&Path, QueryError> {
        self.find_path_with(mesh, start, goal, filter, PathOptions::default())
    }

    /// Finds a path in the way that `options` asks.
    pub fn find_path_with(
        &mut self,
        mesh: &NavMesh,
        start: Vec3,
        goal: Vec3,
        filter: &Filter,
        options: PathOptions,
    ) -> Result<&Path, QueryError> {
        self.begin(mesh, start, goal, filter, options)?;
        self.resume(mesh, usize::MAX)
    }

    /// Sets up a search for [`Search::resume`] to run in slices. Any earlier one is dropped.
    pub fn begin(
        &mut self,
        mesh: &NavMesh,
        start: Vec3,
        goal: Vec3,
        filter: &Filter,
        options: PathOptions,
    ) -> Result<(), QueryError> {
        self.state = State::Idle;
        let options = options.checked(mesh)?;
        let ends = [options.snap(mesh, start, filter)?, options.snap(mesh, goal, filter)?];
        self.set_out(mesh, ends, mesh.inner_point(goal)?, filter, options);
        Ok(())
    }

    /// [`Search::begin`] from a start that is already on the mesh.
    pub(crate) fn begin_towards(
        &mut self,
        mesh: &NavMesh,
        start: Location,
        goal: Vec3,
        filter: &Filter,
        options: PathOptions,
    ) -> Result<(), QueryError> {
        self.state = State::Idle;
        let (start, options) = (mesh.spot_of(start)?, options.checked(mesh)?);
        let ends = [filter.allows(mesh, start.polygon).then_some(start), options.snap(mesh, goal, filter)?];
        self.set_out(mesh, ends, mesh.inner_point(goal)?, filter, options);
        Ok(())
    }

    /// [`Search::begin`] for ends that are already on the mesh.
    pub fn begin_between(
        &mut self,
        mesh: &NavMesh,
        start: Location,
        goal: Location,
        filter: &Filter,
        options: PathOptions,
    ) -> Result<(), QueryError> {
        self.state = State::Idle;
        let (ends, options) = ([mesh.spot_of(start)?, mesh.spot_of(goal)?], options.checked(mesh)?);
        self.set_out(
            mesh,
            ends.map(|end| filter.allows(mesh, end.polygon).then_some(end)),
            ends[1].point,
            filter,
            options,
        );
        Ok(())
    }

    /// Expands at most `budget` nodes, each of which takes some tenths of a microsecond.
    ///
    /// While the status is [`Status::OutOfBudget`], call it again with the same snapshot of the mesh.
    pub fn resume(&mut self, mesh: &NavMesh, budget: usize) -> Result<&Path, QueryError> {
        match self.state {
            State::Idle => return Err(QueryError::NotBegun),
            State::Running(request) if request.revision != mesh.revision => {
                return Err(QueryError::MeshChanged);
            }
            State::Running(request) => {
                let mut left = budget;
                self.run(mesh, request, &mut left);
                self.expanded += budget - left;
            }
            State::Finished => {}
        }
        Ok(&self.path)
    }

    /// How many nodes the latest search has expanded so far.
    pub fn expanded(&self) -> usize {
        self.expanded
    }

    /// `asked` is the goal before it was snapped.
    fn set_out(
        &mut self,
        mesh: &NavMesh,
        [start, goal]: [Option<Spot>; 2],
        asked: Vec3,
        filter: &Filter,
        options: PathOptions,
    ) {
        self.expanded = 0;
        let Some(start) = start else { return self.give_up(Status::OffMesh(End::Start)) };
        self.costs.set(mesh, filter);
        let (wanted, revision) = (goal.map_or(asked, |goal| goal.point), mesh.revision);
        let may_go_on =
            self.onward.aim(mesh, &self.costs, wanted, options.reach.unwrap_or(Reach::uniform(0.0)));
        let mut request = Request {
            start,
            wanted,
            target: start,
            status: Status::Complete,
            options,
            pass: Pass::Baked,
            may_go_on,
            revision,
        };
        match goal {
            Some(goal)
                if self.reachable.connects(
                    mesh,
                    mesh.island_of(start.polygon),
                    mesh.island_of(goal.polygon),
                ) =>
            {
                request.target = goal;
            }
            _ if may_go_on => (request.status, request.pass) = (Status::Unreachable, Pass::Flood),
            None => return self.give_up(Status::OffMesh(End::Goal)),
            Some(_) if options.partial => {
                (request.target, request.status) =
                    (self.nearest_on_reachable_islands(mesh, start, wanted), Status::Partial);
            }
            Some(_) => return self.give_up(Status::Unreachable),
        }
        self.begin_pass(mesh, &mut request);
        self.path.reset(Status::OutOfBudget);
        self.state = State::Running(request);
    }

    /// Writes the path along the tightened corridor.
    fn finish(&mut self, mesh: &NavMesh, [start, end]: [Spot; 2], status: Status, options: PathOptions) {
        self.path.reset(status);
        if !mesh.links().is_empty() {
            self.corridor.slide_wide_links(mesh, &self.costs, &mut self.rival);
        }
        if options.margin > 0.0 {
            self.path.margin =
                self.margin.keep(mesh, &self.costs, &self.corridor, options.margin, &mut self.rival);
        }
        if status == Status::Continues {
            self.path.missing_tiles.clone_from(&self.onward.missing);
        }
        let corridor = if self.path.margin > 0.0 { &self.rival } else { &self.corridor };
        let creases = options.follow_ground.then_some(&mut self.creases);
        Tracer::new(mesh, &self.costs, &mut self.path, creases).trace(corridor, start, end);
        self.state = State::Finished;
    }

    fn give_up(&mut self, status: Status) {
        self.path.reset(status);
        self.state = State::Finished;
    }

    /// Looks in ever larger boxes round the goal, so that a near miss stays cheap in a large world.
    fn nearest_on_reachable_islands(&mut self, mesh: &NavMesh, start: Spot, goal: Vec3) -> Spot {
        self.reachable.gather(mesh, mesh.island_of(start.polygon));
        let (mut nearest, mut radius) = (start, mesh.unit().per_metre());
        loop {
            mesh.for_each_polygon_in(&Reach::uniform(radius).around(goal), |polygon| {
                if self.reachable.contains(mesh.island_of(polygon)) && self.costs.filter.allows(mesh, polygon)
                {
                    mesh.approach(polygon, goal, &mut nearest);
                }
            });
            if nearest.point.distance(goal) <= radius || radius > 4.0 * MAX_COORDINATE {
                return nearest;
            }
            radius *= 3.0;
        }
    }
}
