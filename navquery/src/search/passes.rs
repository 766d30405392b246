//! Runs the passes that make up one search.
//!
//! | Pass | Runs |
//! |---|---|
//! | `Baked` | First, on the graph as the index has it. Most searches need no other |
//! | `Live` | If a change may matter to the path. It sweeps afresh wherever the index is out of date |
//! | `Fine` | Where costs differ, and the graph's crossings lie too far apart for this path |
//! | `Flood` | If the graph has no way, to make sure of that and to find the nearest point |

use glam::Vec3Swizzles;

use super::{
    Method, Request, Search, State, Status,
    astar::{Plan, Progress},
    graph::Scene,
    indexing::RESOLUTION,
};
use crate::{NavMesh, plan::clamp_share};

/// The fast search overstates its estimates, and may miss the best path by as much. Without that its work would
/// grow with the square of the distance, so a longer path gets more: these are (metres, greed).
const GREED: [(f32, f32); 2] = [(500.0, 1.035), (1000.0, 1.05)];

/// A path is at least this many spacings long, `[Fast, Shortest]`, or else it gets a fine pass. A crossing
/// is at most half a spacing from the best place, and that mostly costs far less than its length.
const SPACINGS_A_PATH: [f32; 2] = [8.0, 32.0];

/// A search ranges as far as the path's cost would go on the cheapest ground. Beyond this many of the path's lengths,
/// that decides the spacing, or ground that is next to free would be lined with crossings all round.
const WIDEST_RANGE: f32 = 128.0;

/// The fine pass of the shortest search keeps crossings this many radians apart.
const FINE_RESOLUTION: f32 = 0.03;

/// The fine pass has other crossings, so the first one's way may cost it a little more.
const HEADROOM: f32 = 1.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pass {
    Baked,
    Live,
    /// With crossings this far apart, for a way that beats the first pass's.
    Fine {
        spacing: f32,
        ceiling: f32,
    },
    Flood,
}

impl Search {
    pub(super) fn begin_pass(&mut self, mesh: &NavMesh, request: &mut Request) {
        let (is_fast, ends) = (request.options.method == Method::Fast, [request.start, request.target]);
        if request.pass == Pass::Baked
            && Pass::Live.scene(mesh, &self.costs).baked(ends.map(|end| end.polygon), !is_fast).is_none()
        {
            request.pass = Pass::Live;
        }
        let scene = request.pass.scene(mesh, &self.costs);
        let mut plan = Plan {
            greed: if is_fast { greed(mesh, request) } else { 1.0 },
            guesses: is_fast && self.costs.differ && self.costs.has_discounts,
            resolution: RESOLUTION,
            ceiling: f32::INFINITY,
            // Rows that were measured over borders are a little too high here and there.
            uses_landmarks: is_fast || self.costs.differ || !scene.index.index.has_borders,
        };
        match request.pass {
            Pass::Baked | Pass::Live => self.astar.begin(&scene, ends, plan),
            Pass::Fine { ceiling, .. } => {
                (plan.ceiling, plan.guesses) = (ceiling, false);
                plan.resolution = if is_fast { RESOLUTION } else { FINE_RESOLUTION };
                self.astar.begin(&scene, ends, plan);
            }
            Pass::Flood => self.flood.begin(mesh, Some(request.start), false),
        }
    }

    /// Runs passes, taking each expansion from `budget`, until the search is finished.
    pub(super) fn run(&mut self, mesh: &NavMesh, mut request: Request, budget: &mut usize) {
        loop {
            let progress = match request.pass {
                Pass::Flood => self.advance_flood(mesh, budget),
                pass => self.astar.advance(&pass.scene(mesh, &self.costs), budget),
            };
            let next = match (progress, request.pass) {
                (Progress::Unfinished, _) => return self.state = State::Running(request),
                (_, Pass::Fine { .. }) => self.after_fine_pass(mesh, &request, progress),
                (_, Pass::Flood) => self.after_flood(mesh, &mut request),
                (Progress::Arrived(cost), _) => self.after_coarse_pass(mesh, &request, cost),
                (Progress::Outdated, _) => Some(Pass::Live),
                (Progress::Exhausted, Pass::Baked) if !mesh.index_in_use().openings.is_empty() => {
                    Some(Pass::Live)
                }
                (Progress::Exhausted, _) => Some(Pass::Flood),
            };
            let Some(pass) = next else { return };
            request.pass = pass;
            self.begin_pass(mesh, &mut request);
        }
    }

    fn advance_flood(&mut self, mesh: &NavMesh, budget: &mut usize) -> Progress {
        while *budget > 0 {
            if self.flood.advance(mesh, &self.costs, f32::INFINITY).is_none() {
                return Progress::Exhausted;
            }
            *budget -= 1;
        }
        Progress::Unfinished
    }

    fn after_coarse_pass(&mut self, mesh: &NavMesh, request: &Request, cost: f32) -> Option<Pass> {
        let (scene, is_fast) =
            (request.pass.scene(mesh, &self.costs), request.options.method == Method::Fast);
        let may_be_beaten = scene.is_baked && !self.astar.beats_openings(&scene);
        if may_be_beaten || self.astar.write_corridor(&scene, &mut self.corridor).is_none() {
            return Some(if scene.is_baked { Pass::Live } else { Pass::Flood });
        }

        let has_borders = if scene.is_baked { scene.index.index.has_borders } else { true };
        let is_sampled = self.costs.differ && has_borders && !self.astar.is_straight();
        if is_sampled {
            let length = self.corridor.length().max(cost / self.costs.least / WIDEST_RANGE);
            let spacing = length / SPACINGS_A_PATH[usize::from(!is_fast)];
            if spacing > 0.0 && (spacing < scene.spacing || !is_fast) {
                self.rival.copy_from(&self.corridor);
                return Some(Pass::Fine { spacing: spacing.min(scene.spacing), ceiling: HEADROOM * cost });
            }
        }
        let has_seen_all = !is_sampled && !self.astar.met_wide_link && mesh.overview().is_none();
        let is_exact = self.astar.is_straight() || (!is_fast && has_seen_all);
        self.finish(mesh, [request.start, request.target], request.status, request.options);
        self.path.is_exact = is_exact && request.options.margin == 0.0;
        None
    }

    fn after_fine_pass(&mut self, mesh: &NavMesh, request: &Request, progress: Progress) -> Option<Pass> {
        let is_better = matches!(progress, Progress::Arrived(_))
            && self
                .astar
                .write_corridor(&request.pass.scene(mesh, &self.costs), &mut self.corridor)
                .is_some()
            && self.corridor.cost(mesh, &self.costs) < self.rival.cost(mesh, &self.costs);
        if !is_better {
            self.corridor.copy_from(&self.rival);
        }
        self.finish(mesh, [request.start, request.target], request.status, request.options);
        None
    }

    /// The flood has the last word on what can be reached, so even a malformed mesh loses no way.
    fn after_flood(&mut self, mesh: &NavMesh, request: &mut Request) -> Option<Pass> {
        let has_target = request.status != Status::Unreachable;
        if let Some((_, visit)) =
            self.flood.best_visit(mesh, &self.costs, request.target).filter(|_| has_target)
        {
            self.flood.write_corridor(mesh, visit, &mut self.corridor.steps);
            self.corridor.tighten(mesh, &self.costs, request.target.point.xz());
            self.finish(mesh, [request.start, request.target], request.status, request.options);
        } else if std::mem::take(&mut request.may_go_on)
            && let Some(edge) = self.onward.find(mesh, &self.costs, &self.flood, request.wanted)
        {
            (request.target, request.status) = (edge, Status::Continues);
            return Some(Pass::Baked);
        } else if std::mem::take(&mut request.options.partial) {
            (request.target, request.status) = (request.start, Status::Partial);
            self.flood
                .visits
                .iter()
                .for_each(|it| mesh.approach(it.polygon, request.wanted, &mut request.target));
            return Some(Pass::Baked);
        } else {
            self.give_up(Status::Unreachable);
        }
        None
    }
}

fn greed(mesh: &NavMesh, request: &Request) -> f32 {
    let [(near, least), (far, most)] = GREED;
    let metres = request.start.point.xz().distance(request.target.point.xz()) / mesh.unit().per_metre();
    least + (most - least) * clamp_share((metres - near) / (far - near))
}

impl Pass {
    fn scene<'a>(self, mesh: &'a NavMesh, costs: &'a super::Costs) -> Scene<'a> {
        let scene = Scene::new(mesh, costs, mesh.index_in_use());
        match self {
            Self::Baked => Scene { is_baked: true, ..scene },
            Self::Fine { spacing, .. } => scene.with_spacing(spacing),
            Self::Live | Self::Flood => scene,
        }
    }
}
