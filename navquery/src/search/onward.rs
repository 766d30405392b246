//! Finds the way to a goal through tiles that are not loaded.
//!
//! A flood gives the real cost, among obstacles, of each passage out of the loaded ground. From there A* runs over
//! the overview, from passage to passage in straight lines. The path that the caller gets ends at the first.

use glam::{Vec3, Vec3Swizzles};

use super::{costs::Costs, flood::Flood};
use crate::{
    NavMesh, Reach, TileKey,
    marks::Marks,
    mesh::{
        PolygonRef, Spot,
        overview::{Overview, Passage},
    },
    queue::Queue,
    tile::NONE,
};

/// In metres. A passage's point is only one of many, so ground this near serves if an obstacle stands on it.
const REACH: f32 = 2.0;

/// One passage, taken one way.
#[derive(Clone, Copy, Debug)]
struct Stage {
    /// See [`Overview::exits`].
    way: u32,
    cost: f32,
    parent: u32,
    is_closed: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Onward {
    stages: Vec<Stage>,
    by_way: Marks,
    queue: Queue,
    goals: Vec<u32>,
    /// The tiles on the way that are not loaded, in order.
    pub(super) missing: Vec<TileKey>,
}

/// What the search reads.
#[derive(Clone, Copy)]
struct Journey<'a> {
    mesh: &'a NavMesh,
    overview: &'a Overview,
    costs: &'a Costs,
    flood: &'a Flood,
    goal: Vec3,
    /// The least cost of any area, loaded or not.
    least: f32,
}

impl Journey<'_> {
    /// A way's passage, turned to run in its direction.
    fn passage(&self, way: u32) -> Passage {
        let mut passage = self.overview.passages[way as usize / 2];
        if way % 2 == 1 {
            passage.districts.reverse();
            passage.points.reverse();
        }
        passage
    }

    fn missing_tile(&self, district: u32) -> Option<TileKey> {
        Some(self.overview.districts[district as usize].tile)
            .filter(|key| !self.mesh.slot_of.contains_key(key))
    }

    fn cost_in(&self, district: u32) -> f32 {
        self.costs.of_area(self.overview.districts[district as usize].area)
    }

    /// The cost of a way itself. Infinite if it may not be taken.
    fn cost_of(&self, way: u32) -> f32 {
        let Passage { districts, points: [from, to], link } = self.passage(way);
        let by_link = |link: u32| {
            let (given, state) = (&self.mesh.links()[link as usize], &self.mesh.links.states[link as usize]);
            let by_length = self.costs.of_area(given.area);
            let is_open = state.enabled && state.is_baked && !state.is_removed && by_length.is_finite();
            let is_allowed = is_open && !(given.one_way && way % 2 == 1);
            if is_allowed { state.cost.unwrap_or(by_length * from.distance(to)) } else { f32::INFINITY }
        };
        if self.cost_in(districts[1]).is_finite() { link.map_or(0.0, by_link) } else { f32::INFINITY }
    }

    /// The ground at a point of a loaded district, and the cost of getting there, if the flood did.
    fn flooded(&self, district: u32, point: Vec3) -> Option<(Spot, f32)> {
        let (mesh, key) = (self.mesh, self.overview.districts[district as usize].tile);
        let reach =
            Reach::new(REACH * mesh.unit().per_metre(), mesh.agent_height() / 2.0, mesh.agent_height() / 2.0);
        let accept =
            |it: PolygonRef| mesh.stitched(it.slot).tile.key() == key && self.costs.filter.allows(mesh, it);
        let spot = mesh.footing(point, reach, accept)?;
        Some((spot, self.flood.best_visit(mesh, self.costs, spot)?.0))
    }
}

impl Onward {
    /// Notes the districts that a goal may be in, and tells whether there are any.
    pub(super) fn aim(&mut self, mesh: &NavMesh, costs: &Costs, goal: Vec3, reach: Reach) -> bool {
        self.goals.clear();
        if let Some(overview) = mesh.overview() {
            let is_allowed = |&it: &u32| costs.of_area(overview.districts[it as usize].area).is_finite();
            self.goals.extend(overview.districts_at(mesh, goal, reach).filter(is_allowed));
        }
        !self.goals.is_empty()
    }

    /// Gives where the best way to the goal leaves the ground that a finished flood has covered.
    pub(super) fn find(&mut self, mesh: &NavMesh, costs: &Costs, flood: &Flood, goal: Vec3) -> Option<Spot> {
        let overview = mesh.overview()?;
        let journey = Journey { mesh, overview, costs, flood, goal, least: costs.least_of_all() };
        self.stages.clear();
        self.queue.clear();
        self.by_way.reset(2 * overview.passages.len());
        for district in mesh.slot_of.keys().flat_map(|&key| overview.districts_in(key)) {
            for way in overview.exits(district) {
                let Passage { districts: [_, beyond], points: [point, _], .. } = journey.passage(way);
                if let Some((_, cost)) =
                    journey.missing_tile(beyond).and_then(|_| journey.flooded(district, point))
                {
                    self.reach(&journey, way, NONE, cost);
                }
            }
        }
        let last = self.search(&journey)?;
        let ancestry =
            std::iter::successors(self.stages.get(last as usize), |it| self.stages.get(it.parent as usize));
        self.missing.clear();
        self.missing.extend(
            ancestry.clone().filter_map(|it| journey.missing_tile(journey.passage(it.way).districts[1])),
        );
        self.missing.reverse();
        self.missing.dedup();
        let first = journey.passage(ancestry.last()?.way);
        journey.flooded(first.districts[0], first.points[0]).map(|(spot, _)| spot)
    }

    /// Gives the last stage of the best way.
    fn search(&mut self, journey: &Journey<'_>) -> Option<u32> {
        let mut best = (f32::INFINITY, None);
        while let Some((_, at)) = self.queue.pop().filter(|&(priority, _)| priority < best.0) {
            let Stage { way, cost, is_closed, .. } = self.stages[at as usize];
            self.stages[at as usize].is_closed = true;
            let Passage { districts: [_, district], points: [_, point], .. } = journey.passage(way);
            // The flood has been over that ground, and knows better what obstacles leave of it.
            if is_closed
                || (journey.missing_tile(district).is_none() && journey.flooded(district, point).is_some())
            {
                continue;
            }
            let cost_to = |to: Vec3| cost + journey.cost_in(district) * point.xz().distance(to.xz());
            if self.goals.contains(&district) && cost_to(journey.goal) < best.0 {
                best = (cost_to(journey.goal), Some(at));
            }
            for exit in journey.overview.exits(district) {
                self.reach(journey, exit, at, cost_to(journey.passage(exit).points[0]));
            }
        }
        best.1
    }

    /// `cost` is that of getting to where the way starts.
    fn reach(&mut self, journey: &Journey<'_>, way: u32, parent: u32, cost: f32) {
        let (stage, mut at) = (
            Stage { way, cost: cost + journey.cost_of(way), parent, is_closed: false },
            self.by_way.get(way as usize),
        );
        match self.stages.get_mut(at as usize) {
            Some(old) if stage.cost < old.cost && !old.is_closed => *old = stage,
            None if stage.cost.is_finite() => {
                at = self.stages.len() as u32;
                self.by_way.set(way as usize, at);
                self.stages.push(stage);
            }
            _ => return,
        }
        let rest = journey.passage(way).points[1].xz().distance(journey.goal.xz());
        self.queue.push(stage.cost + journey.least * rest, at);
    }
}
