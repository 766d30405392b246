//! What a node of a flood knows of the taut string behind it, and where that string crosses a portal.

use glam::Vec2;

use super::{
    funnel::{LEFT, RIGHT},
    refraction::{bent_share, straight_share},
};
use crate::plan::{nearest_share, point_at};

/// Like `funnel::inward`, but not exact: here a wrong sign near zero changes a cost by next to nothing.
#[inline]
pub(super) fn inward(hand: usize, apex: Vec2, corner: Vec2, point: Vec2) -> f32 {
    if hand == RIGHT {
        (point - apex).perp_dot(corner - apex)
    } else {
        (corner - apex).perp_dot(point - apex)
    }
}

/// The taut string up to its last sure corner, and the first corners that it may meet beyond.
#[derive(Clone, Copy, Debug)]
pub(super) struct Funnel {
    pub(super) apex: Vec2,
    /// The cost of reaching the apex.
    pub(super) cost: f32,
    /// `[RIGHT, LEFT]`. Both are the apex while nothing hems it in.
    pub(super) sides: [Vec2; 2],
}

impl Funnel {
    pub(super) fn open(apex: Vec2, cost: f32) -> Self {
        Self { apex, cost, sides: [apex; 2] }
    }

    /// The last corner on the way to `point`, and the cost of reaching it, looking one corner ahead.
    #[inline]
    pub(super) fn pivot(&self, point: Vec2, rate: f32) -> (Vec2, f32) {
        for hand in [RIGHT, LEFT] {
            let corner = self.sides[hand];
            if inward(hand, self.apex, corner, point) < 0.0 {
                return (corner, self.cost + rate * self.apex.distance(corner));
            }
        }
        (self.apex, self.cost)
    }

    #[inline]
    pub(super) fn cost_to(&self, point: Vec2, rate: f32) -> f32 {
        let (pivot, cost) = self.pivot(point, rate);
        cost + rate * pivot.distance(point)
    }
}

/// The point of a portal by which a node is judged.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub(super) funnel: Funnel,
    /// The cost of the ground before the portal.
    pub(super) rate: f32,
    pub(super) share: f32,
    pub(super) point: Vec2,
    pub(super) cost: f32,
    pub(super) merit: f32,
}

impl Crossing {
    /// The best point for going on towards `aim`. With no aim it is the nearest point, but rivals are
    /// judged at the middle, which speaks better for the whole portal.
    #[inline(always)]
    pub(super) fn best(
        funnel: Funnel,
        portal: [Vec2; 2],
        [rate, next_rate]: [f32; 2],
        aim: Option<(Vec2, f32)>,
    ) -> Self {
        let [right, left] = portal;
        let cost_to = |point| funnel.cost_to(point, rate);
        let Some((goal, goal_rate)) = aim else {
            let middle = right.midpoint(left);
            let share = if rate == next_rate { nearest_share(right, left, funnel.apex) } else { 0.5 };
            let point = point_at(right, left, share);
            return Self { funnel, rate, share, point, cost: cost_to(point), merit: cost_to(middle) };
        };
        // Dear ground is likely to be left soon, unless the goal is on it.
        let onward = next_rate.min(rate.max(goal_rate));
        let share_from = |from| match onward == rate {
            true => straight_share(portal, from, goal),
            false => bent_share(portal, (from, rate), (goal, onward)),
        };
        let mut share = share_from(funnel.apex);
        let mut point = point_at(right, left, share);
        let (pivot, mut cost) = funnel.pivot(point, rate);
        if pivot == funnel.apex {
            cost += rate * pivot.distance(point);
        } else {
            share = share_from(pivot);
            point = point_at(right, left, share);
            cost = cost_to(point);
        }
        Self { funnel, rate, share, point, cost, merit: cost + onward * point.distance(goal) }
    }
}
