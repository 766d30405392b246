//! Dijkstra's search from one point: the cheapest of many goals, and a field of costs towards one.

use glam::{Vec3, Vec3Swizzles};

use super::{
    End, Path, PathOptions, Search, State, Status,
    corridor::{Entry, Step},
    costs::Costs,
    flood::Flood,
};
use crate::{
    Filter, Location, NavMesh, QueryError,
    mesh::{EdgeRef, Spot, distance},
    tile::NONE,
};

impl Search {
    /// Finds which of `goals` is cheapest to reach, and gives its position among them with the path to it.
    ///
    /// Goals that are off the mesh are passed over, and `options.partial` has no effect.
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
        let Some((goal, index)) = self.flood_to_goals(mesh, start) else {
            self.give_up(Status::Unreachable);
            return Ok((None, &self.path));
        };
        // A search that aims at the goal finds a better line to it than the flood did.
        self.set_out(mesh, [Some(start), Some(goal)], goal.point, filter, options);
        Ok((Some(index), self.resume(mesh, usize::MAX)?))
    }

    fn flood_to_goals(&mut self, mesh: &NavMesh, start: Spot) -> Option<(Spot, usize)> {
        let (flood, goals) = (&mut self.flood, Some(&self.goals).filter(|goals| !goals.is_empty())?);
        flood.begin(mesh, Some(start), false);
        let mut best = (f32::INFINITY, None);
        while let Some(visit) = flood.advance(mesh, &self.costs, best.0) {
            let polygon = flood.visits[visit as usize].polygon;
            let first = goals.partition_point(|(goal, _)| goal.polygon < polygon);
            for &(goal, index) in goals[first..].iter().take_while(|(goal, _)| goal.polygon == polygon) {
                let cost = flood.cost_to(visit, goal.point.xz(), self.costs.of(mesh, polygon));
                if cost < best.0 {
                    best = (cost, Some((goal, index)));
                }
            }
        }
        best.1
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
