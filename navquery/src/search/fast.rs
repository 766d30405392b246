//! The fast search: a [`Flood`] drawn towards one goal by straight lines and landmarks.

use glam::{Vec2, Vec3Swizzles};

use super::{
    Progress,
    bound::Bound,
    costs::Costs,
    flood::{Flood, Guide},
    landmarks::Bearings,
};
use crate::{
    NavMesh,
    mesh::{Edge, LinkEnd, Spot},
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
    fn estimate(&self, slot: u32, edge: &Edge, share: f32, point: Vec2) -> f32 {
        let Self(mesh, fast) = self;
        let by_landmarks = fast.bearings.as_ref().map_or(0.0, |it| it.estimate(mesh, slot, edge, share));
        fast.greed * fast.bound.from(point).max(by_landmarks)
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
            greed: super::tune(0, 1.0),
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
