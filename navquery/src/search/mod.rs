//! Paths across the mesh.
//!
//! Either search, `fast` or `shortest`, chooses a corridor of polygons. `corridor` then finds the
//! cheapest line through it, and `trace` writes that line out as a [`Path`].

#[cfg(feature = "parallel")]
mod batch;
mod bound;
mod corridor;
mod costs;
mod fast;
mod field;
mod flood;
pub(crate) mod funnel;
mod indexing;
mod landmarks;
mod options;
mod path;
mod reachable;
mod refraction;
mod shortest;
mod tether;
mod trace;

use glam::{Vec3, Vec3Swizzles};

pub use field::CostField;
pub use options::{Method, PathOptions};
pub use path::{End, Path, PathLink, Status};

use self::{
    corridor::Corridor, costs::Costs, fast::Fast, flood::Flood, reachable::Reachable, shortest::Shortest,
    trace::Tracer,
};
use crate::{Filter, Location, MAX_COORDINATE, NavMesh, QueryError, Reach, mesh::Spot, tile::NONE};

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
enum Progress {
    Unfinished,
    /// This node leads to the goal.
    Arrived {
        node: u32,
        cost: f32,
    },
    Exhausted,
}

impl Progress {
    /// The outcome of a search that has nothing left that could beat its best arrival, if any.
    fn decided(cost: f32, node: u32) -> Self {
        if node == NONE { Self::Exhausted } else { Self::Arrived { node, cost } }
    }
}

/// Which search is running.
#[derive(Clone, Copy, Debug)]
enum Stage {
    Fast { search: Fast, then_exact: bool },
    Exact,
}

/// A search that has been begun.
#[derive(Clone, Copy, Debug)]
struct Request {
    start: Spot,
    /// The goal that was asked for.
    wanted: Vec3,
    /// The goal, or else the nearest point to it that may be reachable.
    target: Spot,
    /// The status that reaching the target earns.
    status: Status,
    options: PathOptions,
    stage: Stage,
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
    shortest: Shortest,
    corridor: Corridor,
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
        let ends = [options.snap(mesh, start, filter)?, options.snap(mesh, goal, filter)?];
        self.set_out(mesh, ends, filter, options);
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
        let ends = [mesh.spot_of(start)?, mesh.spot_of(goal)?];
        self.set_out(mesh, ends.map(|end| filter.allows(mesh, end.polygon).then_some(end)), filter, options);
        Ok(())
    }

    /// Expands at most `budget` nodes, each of which takes about a tenth of a microsecond.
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

    fn set_out(&mut self, mesh: &NavMesh, ends: [Option<Spot>; 2], filter: &Filter, options: PathOptions) {
        self.expanded = 0;
        let [Some(start), Some(goal)] = ends else {
            return self.give_up(Status::OffMesh(if ends[0].is_none() { End::Start } else { End::Goal }));
        };
        self.costs.set(mesh, filter);
        let (target, status) =
            if self.reachable.connects(mesh, mesh.island_of(start.polygon), mesh.island_of(goal.polygon)) {
                (goal, Status::Complete)
            } else if options.partial {
                (self.nearest_on_reachable_islands(mesh, start, goal.point), Status::Partial)
            } else {
                return self.give_up(Status::Unreachable);
            };
        let mut request = Request {
            start,
            wanted: goal.point,
            target,
            status,
            options,
            stage: Stage::Exact,
            revision: mesh.revision,
        };
        self.launch(mesh, &mut request);
        self.path.reset(Status::OutOfBudget);
        self.state = State::Running(request);
    }

    /// Where areas differ, the exact search needs the fast one's cost to go by, so that runs first.
    fn launch(&mut self, mesh: &NavMesh, request: &mut Request) {
        let (ends, is_exact) = ([request.start, request.target], request.options.method == Method::Shortest);
        request.stage = if is_exact && self.costs.are_uniform {
            self.shortest.begin(mesh, &self.costs, ends, 0.0);
            Stage::Exact
        } else {
            Stage::Fast {
                search: Fast::begin(mesh, &self.costs, &mut self.flood, ends),
                then_exact: is_exact,
            }
        };
    }

    fn run(&mut self, mesh: &NavMesh, mut request: Request, budget: &mut usize) {
        loop {
            let ends = [request.start, request.target];
            let progress = match &mut request.stage {
                Stage::Fast { search, .. } => search.advance(mesh, &self.costs, &mut self.flood, budget),
                Stage::Exact => self.shortest.advance(mesh, &self.costs, budget),
            };
            match (progress, request.stage) {
                (Progress::Unfinished, _) => return self.state = State::Running(request),
                (Progress::Arrived { cost, .. }, Stage::Fast { then_exact: true, .. }) => {
                    self.shortest.begin(mesh, &self.costs, ends, cost);
                    request.stage = Stage::Exact;
                }
                (Progress::Arrived { node, .. }, stage) => {
                    match stage {
                        Stage::Fast { .. } => self.flood.write_corridor(node, &mut self.corridor.steps),
                        Stage::Exact => self.shortest.write_corridor(mesh, node, &mut self.corridor.steps),
                    }
                    return self.finish(mesh, ends, request.status, request.options);
                }
                // The flood has the last word on what can be reached, and knows the nearest point.
                (Progress::Exhausted, Stage::Exact) => {
                    let search = Fast::begin(mesh, &self.costs, &mut self.flood, ends);
                    request.stage = Stage::Fast { search, then_exact: false };
                }
                (Progress::Exhausted, Stage::Fast { .. }) if request.options.partial => {
                    (request.target, request.status) =
                        (self.nearest_flooded(mesh, &request), Status::Partial);
                    request.options.partial = false;
                    self.launch(mesh, &mut request);
                }
                (Progress::Exhausted, Stage::Fast { .. }) => return self.give_up(Status::Unreachable),
            }
        }
    }

    /// Writes the path through the corridor's steps.
    fn finish(&mut self, mesh: &NavMesh, [start, end]: [Spot; 2], status: Status, options: PathOptions) {
        self.corridor.tighten(mesh, &self.costs, end.point.xz());
        self.path.reset(status);
        let creases = options.follow_ground.then_some(&mut self.creases);
        Tracer::new(mesh, &self.costs, &mut self.path, creases).trace(&self.corridor, start, end);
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

    fn nearest_flooded(&self, mesh: &NavMesh, request: &Request) -> Spot {
        let mut nearest = request.start;
        self.flood.nodes.iter().for_each(|node| mesh.approach(node.polygon, request.wanted, &mut nearest));
        nearest
    }
}
