//! Finds where an agent can wait for others to pass, by trying places a stride apart, nearest first.
//!
//! An agent with no such place on its own side is cornered. It then leads the way out past the others, to the
//! first fork: a room or a junction where two can change places. That is the swap of Luna and Bekris, "Push and
//! swap: fast cooperative path-finding with completeness guarantees", 2011, without the graph.
//!
//! ```text
//!      a  ██████████████
//!          B→       A  █      A is cornered. It goes to a, so B backs out to b, and then goes in first.
//!      b  ██████████████
//! ```

use std::collections::HashSet;

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};

use super::{
    Agent,
    lane::{Clearance, Lane, Leg, Width},
};
use crate::{NavMesh, mesh::Spot, queue::Queue, tile::NONE};

/// A search gives up after so many places, which is several hundred metres of corridor for a person.
const MOST_PLACES: usize = 4000;

/// One that only clears the open ground at a passage's mouth gives up much sooner.
const MOST_PLACES_NEARBY: usize = 150;

/// Places count as one within a cell this many radii wide. A stride of one radius always leaves its cell.
const CELL: f32 = 0.7;

/// The two arms of a fork are sought among so many of the latest places, and held apart for as many strides.
const FORK_MEMORY: usize = 12;

const DIAGONAL: f32 = std::f32::consts::FRAC_1_SQRT_2;
const DIRECTIONS: [Vec2; 4] =
    [Vec2::X, Vec2::Y, Vec2::new(DIAGONAL, DIAGONAL), Vec2::new(-DIAGONAL, DIAGONAL)];

/// What the others allow.
pub(super) trait Hazards {
    /// Whether the way may not lead through this point.
    fn bars(&self, point: Vec3, may_pass_others: bool) -> bool;
    /// Whether it may end there.
    fn is_free(&self, point: Vec3) -> bool;
}

/// The way to a refuge.
#[derive(Clone, Debug)]
pub(super) struct Retreat {
    /// The refuge first, and the next point last.
    pub(super) points: Vec<Vec3>,
    /// The lane that it needs cleared, if it is cornered.
    pub(super) lane: Option<Lane>,
}

impl Retreat {
    pub(super) fn refuge(&self) -> Vec3 {
        self.points.first().copied().unwrap_or_default()
    }

    /// The point to make for, and about how far it is to the refuge.
    pub(super) fn aim(&self, position: Vec2, radius: f32) -> (Vec2, f32) {
        let next = self.points.last().map_or(position, |point| point.xz());
        (next, next.distance(position) + radius * self.points.len().saturating_sub(1) as f32)
    }

    pub(super) fn is_over(&self, point: Vec3, radius: f32) -> bool {
        self.points.len() <= 1 && self.refuge().xz().distance(point.xz()) < radius / 4.0
    }

    /// Drops the points that the agent has come to or passed.
    pub(super) fn trim(&mut self, position: Vec3, radius: f32) {
        let distance = |point: Vec3| point.xz().distance(position.xz());
        while let [.., after, next] = self.points[..]
            && (distance(next) < 1.25 * radius || distance(after) < distance(next).min(2.0 * radius))
        {
            self.points.pop();
        }
        if let Some(lane) = &mut self.lane {
            lane.trim(-(self.points.len() as f32 + 1.0));
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Place {
    spot: Spot,
    parent: u32,
    distance: f32,
}

/// Scratch space for Dijkstra's search over places.
#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    places: Vec<Place>,
    queue: Queue,
    /// Only asked what it holds, so its order has no effect.
    seen: HashSet<IVec3>,
    /// How many places have been tried since this was last cleared.
    pub(super) tried: usize,
}

impl Flood {
    /// The nearest free place on the agent's own side of the others.
    pub(super) fn find_refuge(
        &mut self,
        mesh: &NavMesh,
        agent: &Agent,
        hazards: &impl Hazards,
        must_move: bool,
    ) -> Option<Retreat> {
        let most = if must_move { MOST_PLACES } else { MOST_PLACES_NEARBY };
        let is_refuge = |flood: &Self, place| hazards.is_free(flood.point(place));
        let place = self.spread(mesh, agent, most, |point| hazards.bars(point, false), is_refuge)?;
        Some(Retreat { points: self.way_back(place).collect(), lane: None })
    }

    /// The nearest free place past the others that leaves them a way by.
    pub(super) fn find_way_out(
        &mut self,
        mesh: &NavMesh,
        agent: &Agent,
        hazards: &impl Hazards,
    ) -> Option<Retreat> {
        let (apart, mut free) =
            (Clearance { across: 2.3 * agent.settings.radius, height: agent.settings.height }, Vec::new());
        let is_in_a_fork = |flood: &Self, place| {
            let is_aside = |one, other| {
                !flood.way_back(other).take(FORK_MEMORY).any(|it| apart.holds(it, flood.point(one)))
            };
            let is_free = hazards.is_free(flood.point(place));
            let forks = is_free
                && free
                    .iter()
                    .rev()
                    .take(FORK_MEMORY)
                    .any(|&other| is_aside(place, other) && is_aside(other, place));
            free.extend(is_free.then_some(place));
            forks
        };
        let place = self.spread(mesh, agent, MOST_PLACES, |point| hazards.bars(point, true), is_in_a_fork)?;
        let points: Vec<Vec3> = self.way_back(place).collect();
        // Its miles count the points that are left, backwards.
        let leg = |(index, &[to, from]): (usize, &[Vec3; 2])| Leg {
            from,
            to,
            width: Width::Narrow,
            miles: [-(index as f32 + 1.0), -(index as f32)],
        };
        let legs = points.array_windows().enumerate().rev().map(leg).collect();
        Some(Retreat { lane: Some(Lane { legs, stop: points.first().copied() }), points })
    }

    fn point(&self, place: u32) -> Vec3 {
        self.places[place as usize].spot.point
    }

    fn way_back(&self, place: u32) -> impl Iterator<Item = Vec3> {
        let parent = |&place: &u32| Some(self.places[place as usize].parent).filter(|&parent| parent != NONE);
        std::iter::successors(Some(place), parent).map(|place| self.point(place))
    }

    fn spread(
        &mut self,
        mesh: &NavMesh,
        agent: &Agent,
        most_places: usize,
        is_barred: impl Fn(Vec3) -> bool,
        mut is_goal: impl FnMut(&Self, u32) -> bool,
    ) -> Option<u32> {
        let start = Spot { polygon: mesh.resolve(agent.corridor.here()).ok()?, point: agent.corridor.point };
        let (stride, height) = (agent.settings.radius, agent.settings.height);
        let cell = |point: Vec3| {
            ((point - start.point) / Vec3::new(CELL * stride, height, CELL * stride) + 0.5).floor().as_ivec3()
        };
        self.places.clear();
        self.queue.clear();
        self.seen.clear();
        self.places.push(Place { spot: start, parent: NONE, distance: 0.0 });
        self.queue.push(0.0, 0);
        self.seen.insert(cell(start.point));
        for _ in 0..most_places {
            let (_, parent) = self.queue.pop()?;
            self.tried += 1;
            if is_goal(self, parent) {
                return Some(parent);
            }
            let Place { spot: Spot { polygon, point }, distance, .. } = self.places[parent as usize];
            for direction in DIRECTIONS.into_iter().flat_map(|it| [it, -it]) {
                let (polygon, end) =
                    mesh.slide(polygon, point.xz(), point.xz() + direction * stride, agent.fence(), |_| {});
                let spot = mesh.spot_at(polygon, end);
                if self.seen.insert(cell(spot.point)) && !is_barred(spot.point) {
                    let distance = distance + end.distance(point.xz());
                    self.queue.push(distance, self.places.len() as u32);
                    self.places.push(Place { spot, parent, distance });
                }
            }
        }
        None
    }
}
