//! One agent's search: where it aims, and what comes of it.

use glam::Vec3;

use super::{Outcome, detour};
use crate::crowd::agent::{Agent, Body};
use crate::{
    Filter, Location, NavMesh, Path, PathOptions, QueryError, Reach, Search, Status, live::Corridor,
};

/// What a path costs beyond its nodes, in nodes: snapping its ends and taking it up.
const OVERHEAD: usize = 60;

/// What it costs to cut one agent from the mesh for a detour, in nodes.
const CUT_OVERHEAD: usize = 500;

/// What a search needs in order to go on after the mesh and the agent have changed.
#[derive(Clone, Debug)]
pub(crate) struct Query {
    mesh: NavMesh,
    /// Those in the way, and the mesh without them if there are any.
    obstructions: Vec<Body>,
    cut: Option<NavMesh>,
    filter: Filter,
    body: Body,
    start: Location,
    outcome: Outcome,
}

impl Query {
    pub(super) fn begin(
        mesh: &NavMesh,
        agent: &Agent,
        place: usize,
        obstructions: Vec<Body>,
        search: &mut Search,
    ) -> Result<Self, QueryError> {
        let (goal, body) = (agent.trip().ok_or(QueryError::NotBegun)?.goal, agent.body(place));
        let (filter, start) = (&agent.settings.filter, agent.corridor.position(mesh));
        mesh.resolve(start.polygon)?;
        let reach = agent.settings.goal_reach.unwrap_or(mesh.default_reach());
        let end = mesh.snap_with(goal, reach, filter)?;
        let outcome = Outcome {
            nodes: OVERHEAD + CUT_OVERHEAD * obstructions.len(),
            goal,
            revision: mesh.revision,
            corridor: None,
            cost: 0.0,
            falls_short: end.is_none(),
            is_detour: !obstructions.is_empty(),
        };
        let cut = outcome.is_detour.then(|| detour::cut_out(mesh, &obstructions, body.radius));
        let query =
            Self { mesh: mesh.clone(), obstructions, cut, filter: filter.clone(), body, start, outcome };
        query.set_out(end, PathOptions::default().partial(true).reach(reach), search).map(|()| query)
    }

    /// `end` is the goal on the mesh, if it is within reach of that.
    fn set_out(
        &self,
        end: Option<Location>,
        options: PathOptions,
        search: &mut Search,
    ) -> Result<(), QueryError> {
        let (Self { filter, start, .. }, goal) = (self, self.outcome.goal);
        let mesh = self.searched();
        let stand_in = |at: Location| if self.cut.is_some() { self.beside_cuts(at) } else { Some(at) };
        let Some(from) = stand_in(*start) else {
            return search.begin(mesh, start.point, goal, filter, options.reach(Reach::uniform(0.0)));
        };
        if end.is_none() {
            // The goal may be in a tile that is not loaded. If not, this search ends at once.
            search.begin_towards(mesh, from, goal, filter, options)?;
            if search.resume(mesh, 0)?.status() == Status::OutOfBudget {
                return Ok(());
            }
        }
        let nearest = || nearest_to_goal(&self.mesh, goal, start.point.distance(goal), filter);
        let end = end.or_else(nearest).unwrap_or(*start);
        match stand_in(end) {
            Some(to) => search.begin_between(mesh, from, to, filter, options),
            None => search.begin_towards(mesh, from, end.point, filter, options.reach(Reach::uniform(0.0))),
        }
    }

    fn searched(&self) -> &NavMesh {
        self.cut.as_ref().unwrap_or(&self.mesh)
    }

    /// The nearest ground that the cuts have left.
    fn beside_cuts(&self, at: Location) -> Option<Location> {
        let (cut, widest) =
            (self.searched(), self.obstructions.iter().map(|it| it.radius).fold(0.0, f32::max));
        let reach =
            Reach::new(2.0 * (widest + self.body.radius), cut.agent_height() / 2.0, cut.agent_height() / 2.0);
        let footing = cut.footing(cut.up().to_y_up(at.point), reach, |it| self.filter.allows(cut, it));
        footing.map(|spot| cut.location_of(spot))
    }

    /// Searches on until it ends, or has taken `granted` nodes in all.
    pub(super) fn advance(&self, search: &mut Search, granted: usize) -> Option<Outcome> {
        let budget = granted.saturating_sub(self.outcome.nodes + search.expanded());
        let mut outcome = match search.resume(self.searched(), budget) {
            Ok(path) if path.status() == Status::OutOfBudget => return None,
            Ok(path) => self.outcome_of(path),
            Err(_) => self.outcome.clone(),
        };
        outcome.nodes += search.expanded();
        Some(outcome)
    }

    fn outcome_of(&self, path: &Path) -> Outcome {
        let is_pin = |corner| detour::is_beside(&self.obstructions, &self.body, corner);
        let corridor = match self.cut {
            None => Corridor::along(&self.mesh, &self.filter, path),
            Some(_) if path.points().is_empty() => None,
            Some(_) => Corridor::under(&self.mesh, &self.filter, self.start, path, is_pin),
        };
        let falls_short = self.outcome.falls_short || !path.is_complete();
        Outcome { corridor, cost: path.cost(), falls_short, ..self.outcome }
    }
}

/// Looks ever farther round a goal that is off the mesh, but not much beyond the agent's own `distance` from it.
fn nearest_to_goal(mesh: &NavMesh, goal: Vec3, distance: f32, filter: &Filter) -> Option<Location> {
    let first = mesh.default_reach().across;
    let mut reaches = std::iter::successors(Some(first), |&reach| (reach < distance).then_some(3.0 * reach));
    reaches.find_map(|reach| mesh.snap_with(goal, Reach::uniform(reach), filter).ok()?)
}
