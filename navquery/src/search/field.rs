//! Dijkstra's search from one point: the cheapest of many goals, and a field of costs towards one.

use glam::{Vec3, Vec3Swizzles};

use super::{
    End, Method, Path, PathOptions, Search, State, Status,
    corridor::{Entry, Step},
    costs::Costs,
    flood::Flood,
};
use crate::{
    Filter, Location, NavMesh, QueryError,
    mesh::{EdgeRef, Spot, distance},
    tile::NONE,
};

/// The flood's costs are those of true paths, but can be some per cent too high. So the shortest search also tries
/// the next few goals that cost under so many times the best.
const DOUBT: f32 = 1.1;
const FINALISTS: usize = 3;

#[derive(Clone, Copy)]
struct Finalist {
    cost: f32,
    /// With its position among the goals.
    goal: (Spot, usize),
}

impl Search {
    /// Finds which of `goals` is cheapest to reach, and gives its position among them with the path to it.
    ///
    /// Of goals within a few per cent of each other it may choose either, though far more rarely with
    /// [`Method::Shortest`]. Goals that are off the mesh are passed over, and `options.partial` has no effect.
    pub fn find_cheapest(
        &mut self,
        mesh: &NavMesh,
        start: Vec3,
        goals: &[Vec3],
        filter: &Filter,
        options: PathOptions,
    ) -> Result<(Option<usize>, &Path), QueryError> {
        self.state = State::Idle;
        let options = options.checked(mesh)?;
        let Some(start) = options.snap(mesh, start, filter)? else {
            self.give_up(Status::OffMesh(End::Start));
            return Ok((None, &self.path));
        };
        self.reachable.gather(mesh, mesh.island_of(start.polygon));
        self.goals.clear();
        for (index, &goal) in goals.iter().enumerate() {
            let spot = options.snap(mesh, goal, filter)?;
            self.goals.extend(
                spot.filter(|it| self.reachable.contains(mesh.island_of(it.polygon))).map(|it| (it, index)),
            );
        }
        self.goals.sort_unstable_by_key(|&(spot, index)| (spot.polygon, index));
        self.costs.set(mesh, filter);
        let doubt = if options.method == Method::Shortest { DOUBT } else { 1.0 };
        let finalists = self.flood_to_goals(mesh, start, doubt);
        // A search that aims at a goal finds a better line to it than the flood did.
        let mut cost_of = |(goal, _): (Spot, usize)| {
            self.set_out(mesh, [Some(start), Some(goal)], goal.point, filter, options);
            self.resume(mesh, usize::MAX).map(Path::cost)
        };
        let Some(Finalist { goal: first, .. }) = finalists[0] else {
            self.give_up(Status::Unreachable);
            return Ok((None, &self.path));
        };
        let mut best = (cost_of(first)?, first);
        for Finalist { goal, .. } in finalists.into_iter().skip(1).flatten() {
            best = std::cmp::min_by(best, (cost_of(goal)?, goal), |a, b| a.0.total_cmp(&b.0));
        }
        if finalists[1].is_some() {
            cost_of(best.1)?;
        }
        Ok((Some(best.1.1), &self.path))
    }

    /// The goals that the flood finds cheapest, the best first, as far as they cost under `doubt` times that.
    fn flood_to_goals(&mut self, mesh: &NavMesh, start: Spot, doubt: f32) -> [Option<Finalist>; FINALISTS] {
        let (flood, goals, mut finalists) = (&mut self.flood, &self.goals, [None::<Finalist>; FINALISTS]);
        let (cost_of, mut limit) =
            (|it: &Option<Finalist>| it.map_or(f32::INFINITY, |it| it.cost), f32::INFINITY);
        flood.begin(mesh, Some(start).filter(|_| !goals.is_empty()), false);
        while let Some(visit) = flood.advance(mesh, &self.costs, limit) {
            let polygon = flood.visits[visit as usize].polygon;
            let first = goals.partition_point(|(goal, _)| goal.polygon < polygon);
            for &goal in goals[first..].iter().take_while(|(goal, _)| goal.polygon == polygon) {
                let cost = flood.cost_to(visit, goal.0.point.xz(), self.costs.of(mesh, polygon));
                let own = finalists.iter().position(|it| it.is_some_and(|it| it.goal.1 == goal.1));
                let place = &mut finalists[own.unwrap_or(FINALISTS - 1)];
                if cost < cost_of(place) {
                    *place = Some(Finalist { cost, goal });
                    finalists.sort_by(|a, b| cost_of(a).total_cmp(&cost_of(b)));
                    limit = doubt * cost_of(&finalists[0]);
                }
            }
        }
        finalists[1..].iter_mut().for_each(|it| _ = it.take_if(|it| it.cost >= limit));
        finalists
    }

    /// The path from `start` to a field's goal, with no search. Of `options`, only `follow_ground` and `margin` count.
    pub fn follow(
        &mut self,
        mesh: &NavMesh,
        field: &CostField,
        start: Location,
        options: PathOptions,
    ) -> Result<&Path, QueryError> {
        self.state = State::Idle;
        let (start, goal, options) = (mesh.spot_of(start)?, field.goal(mesh)?, options.checked(mesh)?);
        match field.best_visit(mesh, start) {
            Some((_, visit)) => {
                self.costs.set(mesh, &field.costs.filter);
                field.write_corridor(mesh, start, visit, &mut self.corridor.steps);
                self.corridor.tighten(mesh, &self.costs, goal.point.xz());
                self.finish(mesh, [start, goal], Status::Complete, options);
            }
            None => self.give_up(Status::Unreachable),
        }
        Ok(&self.path)
    }
}

/// The cost of reaching one goal from everywhere around it. Any number of agents, on any number of
/// threads, can read their cost from it or [`Search::follow`] it.
#[derive(Clone, Debug, Default)]
pub struct CostField {
    flood: Flood,
    costs: Costs,
    /// The goal, the limit, and the revision of the mesh.
    filled: Option<(Spot, f32, u64)>,
}

impl CostField {
    /// An empty field.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works out the costs towards `goal`, as far as `limit`, which may be infinite.
    ///
    /// The field answers only for this snapshot of the mesh. Filling it again reuses its memory.
    pub fn fill(
        &mut self,
        mesh: &NavMesh,
        goal: Location,
        limit: f32,
        filter: &Filter,
    ) -> Result<(), QueryError> {
        self.filled = None;
        let goal = mesh.spot_of(goal)?;
        distance(limit)?;
        self.costs.set(mesh, filter);
        self.flood.begin(mesh, filter.allows(mesh, goal.polygon).then_some(goal), true);
        while self.flood.advance(mesh, &self.costs, limit).is_some() {}
        self.filled = Some((goal, limit, mesh.revision));
        Ok(())
    }

    /// The cost from `location` to the goal. `None` if there is no way, or it is over the limit.
    pub fn cost_at(&self, mesh: &NavMesh, location: Location) -> Result<Option<f32>, QueryError> {
        self.goal(mesh)?;
        Ok(self.best_visit(mesh, mesh.spot_of(location)?).map(|(cost, _)| cost))
    }

    fn goal(&self, mesh: &NavMesh) -> Result<Spot, QueryError> {
        let (goal, _, revision) = self.filled.ok_or(QueryError::NotBegun)?;
        if revision == mesh.revision { Ok(goal) } else { Err(QueryError::MeshChanged) }
    }

    fn best_visit(&self, mesh: &NavMesh, spot: Spot) -> Option<(f32, u32)> {
        let (_, limit, _) = self.filled?;
        self.flood.best_visit(mesh, &self.costs, spot).filter(|&(cost, _)| cost <= limit)
    }

    /// Replaces `steps` with a visit's corridor, walked backwards from `start` to the goal.
    fn write_corridor(&self, mesh: &NavMesh, start: Spot, visit: u32, steps: &mut Vec<Step>) {
        steps.clear();
        steps.push(Step::new(mesh, start.polygon, Entry::Start, start.point.xz()));
        for visit in self.flood.ancestry(visit).filter(|visit| visit.parent != NONE) {
            let (entry, pin) = match visit.entry {
                Entry::Edge(index) => {
                    let twin = mesh.twin(visit.polygon, mesh.edge(EdgeRef { polygon: visit.polygon, index }));
                    (twin.map_or(Entry::Start, |twin| Entry::Edge(twin.index)), visit.funnel.apex)
                }
                Entry::Link(end) => {
                    (Entry::Link(end.opposite()), mesh.link_spot(end).unwrap_or(start).point.xz())
                }
                Entry::Start => continue,
            };
            steps.push(Step::new(mesh, self.flood.visits[visit.parent as usize].polygon, entry, pin));
        }
    }
}
