//! The fast search: a [`Flood`] drawn towards one goal by straight lines and landmarks.

use glam::{Vec2, Vec3Swizzles};

use super::{
    Progress,
    bound::Bound,
    costs::Costs,
    flood::{Flood, Guide},
    landmarks::Bearings,
    refraction::tilted_share,
    tether::Crossing,
};
use crate::{
    NavMesh,
    mesh::{Edge, LinkEnd, PolygonRef, Spot},
    plan::{clamp_share, point_at},
    tile::NONE,
};

/// The state of one fast search, beside its flood.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fast {
    goal: Spot,
    goal_rate: f32,
    bound: Bound,
    bearings: Option<Bearings>,
    /// How much the estimate is overstated, which trades a little length for far fewer nodes.
    greed: f32,
    /// The cheapest arrival so far, and its node.
    best: (f32, u32),
}

struct Towards<'a>(&'a NavMesh, &'a Fast);

impl Guide for Towards<'_> {
    #[inline]
    fn aim(&self) -> Option<(Vec2, f32)> {
        Some((self.1.bound.goal, self.1.goal_rate))
    }

    #[inline]
    fn priority(&self, slot: u32, edge: &Edge, crossing: &Crossing) -> f32 {
        let (Self(mesh, fast), Crossing { funnel, rate, .. }) = (self, *crossing);
        let straight = fast.bound.from(crossing.point);
        let priority = crossing.cost + fast.greed * straight;
        let estimates = fast.bearings.as_ref().and_then(|it| it.estimates(mesh, slot, edge));
        let Some([right, left]) =
            estimates.filter(|[right, left]| right + (left - right) * crossing.share > straight)
        else {
            return priority;
        };
        // The way to the goal is not the straight one, so the best crossing lies elsewhere.
        let share = tilted_share([edge.start, edge.end], funnel.apex, rate, left - right);
        let (cost, rest) =
            (funnel.cost_to(point_at(edge.start, edge.end, share), rate), right + (left - right) * share);
        priority.max(cost + fast.greed * rest)
    }

    #[inline]
    fn skips(&self, pocket: PolygonRef) -> bool {
        !self.0.is_worth_a_visit(pocket, self.1.goal.polygon)
    }

    #[inline]
    fn hurries_through(&self, passage: PolygonRef) -> bool {
        self.skips(passage)
    }

    fn estimate_from(&self, spot: Spot) -> f32 {
        let Self(mesh, fast) = self;
        let by_landmarks = fast.bearings.as_ref().map_or(0.0, |it| it.estimate_from(mesh, spot));
        fast.greed * fast.bound.from(spot.point.xz()).max(by_landmarks)
    }

    fn may_leave(&self, end: LinkEnd) -> bool {
        !end.is_to
    }
}

impl Fast {
    pub(super) fn begin(mesh: &NavMesh, costs: &Costs, flood: &mut Flood, [start, goal]: [Spot; 2]) -> Self {
        flood.reset(mesh);
        flood.add_source(start);
        Self {
            goal,
            goal_rate: costs.rate(mesh, goal.polygon),
            bound: Bound::new(mesh, costs, goal.point.xz()),
            bearings: Bearings::new(mesh, costs, goal),
            greed: greed(mesh, start, goal),
            best: (f32::INFINITY, NONE),
        }
    }

    /// Expands nodes, taking each from `budget`, until the search is decided.
    pub(super) fn advance(
        &mut self,
        mesh: &NavMesh,
        costs: &Costs,
        flood: &mut Flood,
        budget: &mut usize,
    ) -> Progress {
        while *budget > 0 {
            *budget -= 1;
            let Some((_, index)) = flood.pop().filter(|&(priority, _)| priority < self.best.0) else {
                return Progress::decided(self.best.0, self.best.1);
            };
            if flood.nodes[index as usize].polygon == self.goal.polygon {
                let cost = flood.cost_to(index, self.bound.goal, self.goal_rate);
                if cost < self.best.0 {
                    self.best = (cost, index);
                }
            }
            flood.expand(mesh, costs, &Towards(mesh, self), index);
        }
        Progress::Unfinished
    }
}

/// Short paths, where a detour shows, get next to no greed. It grows with the number of polygons
/// likely to lie on the way, since without it the work grows with the square of that.
fn greed(mesh: &NavMesh, start: Spot, goal: Spot) -> f32 {
    let tile_area = mesh.tile_size().map_or_else(
        || {
            let bounds = mesh.stitched(start.polygon.slot).tile.bounds();
            (bounds.max - bounds.min).xz().element_product()
        },
        |size| size * size,
    );
    let density = mesh.polygon_count() as f32 / (mesh.tile_count() as f32 * tile_area);
    let polygons = (start.point.xz().distance_squared(goal.point.xz()) * density).sqrt();
    1.01 + 0.11 * clamp_share((polygons - 10.0) / 40.0)
}
