//! Finds where an agent can wait for others to pass, by trying spots a stride apart, nearest first.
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

use crate::crowd::agent::{Agent, Clearance, Leg, Retreat, Transit, Width};
use crate::{NavMesh, mesh::Spot, queue::Queue, tile::NONE};

/// Two places this many radii apart can each hold an agent, with a little to spare.
const RADII_APART: f32 = 2.3;

/// A search gives up after so many probes, which is several hundred metres of corridor for a person.
const MOST_PROBES: usize = 4000;

/// One that only clears the open ground at a passage's mouth gives up much sooner.
const MOST_PROBES_NEARBY: usize = 150;

/// Places count as one within a cell this many radii wide. A stride of one radius always leaves its cell.
const CELL: f32 = 0.7;

/// The two arms of a fork are sought among so many of the latest probes, and held apart for as many strides.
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

#[derive(Clone, Copy, Debug)]
struct Probe {
    spot: Spot,
    parent: u32,
    distance: f32,
}

/// Scratch space for Dijkstra's search over probes.
#[derive(Clone, Debug, Default)]
pub(super) struct RefugeSearch {
    probes: Vec<Probe>,
    queue: Queue,
    /// Only asked what it holds, so its order has no effect.
    seen: HashSet<IVec3>,
    /// How many probes have been tried since this was last cleared.
    pub(super) tried: usize,
}

impl RefugeSearch {
    /// The nearest free place on the agent's own side of the others.
    pub(super) fn find_refuge(
        &mut self,
        mesh: &NavMesh,
        agent: &Agent,
        hazards: &impl Hazards,
        must_move: bool,
    ) -> Option<Retreat> {
        let most = if must_move { MOST_PROBES } else { MOST_PROBES_NEARBY };
        let is_refuge = |search: &Self, probe| hazards.is_free(search.point(probe));
        let probe = self.spread(mesh, agent, most, |point| hazards.bars(point, false), is_refuge)?;
        Some(Retreat { points: self.way_back(probe).collect(), transit: None })
    }

    /// The nearest free place past the others that leaves them a way by.
    pub(super) fn find_way_out(
        &mut self,
        mesh: &NavMesh,
        agent: &Agent,
        hazards: &impl Hazards,
    ) -> Option<Retreat> {
        let (apart, mut free) = (
            Clearance { across: RADII_APART * agent.settings.radius, height: agent.settings.height },
            Vec::new(),
        );
        let is_in_a_fork = |search: &Self, probe| {
            let is_aside = |one, other| {
                !search.way_back(other).take(FORK_MEMORY).any(|it| apart.holds(it, search.point(one)))
            };
            let is_free = hazards.is_free(search.point(probe));
            let forks = is_free
                && free
                    .iter()
                    .rev()
                    .take(FORK_MEMORY)
                    .any(|&other| is_aside(probe, other) && is_aside(other, probe));
            free.extend(is_free.then_some(probe));
            forks
        };
        let probe = self.spread(mesh, agent, MOST_PROBES, |point| hazards.bars(point, true), is_in_a_fork)?;
        let points: Vec<Vec3> = self.way_back(probe).collect();
        // Its miles count the points that are left, backwards.
        let leg = |(index, &[to, from]): (usize, &[Vec3; 2])| Leg {
            from,
            to,
            width: Width::Narrow,
            miles: [-(index as f32 + 1.0), -(index as f32)],
        };
        let legs = points.array_windows().enumerate().rev().map(leg).collect();
        Some(Retreat { transit: Some(Transit { legs, stop: points.first().copied() }), points })
    }

    fn point(&self, probe: u32) -> Vec3 {
        self.probes[probe as usize].spot.point
    }

    fn way_back(&self, probe: u32) -> impl Iterator<Item = Vec3> {
        let parent = |&probe: &u32| Some(self.probes[probe as usize].parent).filter(|&parent| parent != NONE);
        std::iter::successors(Some(probe), parent).map(|probe| self.point(probe))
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
        self.probes.clear();
        self.queue.clear();
        self.seen.clear();
        self.probes.push(Probe { spot: start, parent: NONE, distance: 0.0 });
        self.queue.push(0.0, 0);
        self.seen.insert(cell(start.point));
        for _ in 0..most_places {
            let (_, parent) = self.queue.pop()?;
            self.tried += 1;
            if is_goal(self, parent) {
                return Some(parent);
            }
            let Probe { spot: Spot { polygon, point }, distance, .. } = self.probes[parent as usize];
            for direction in DIRECTIONS.into_iter().flat_map(|it| [it, -it]) {
                let (polygon, end) =
                    mesh.slide(polygon, point.xz(), point.xz() + direction * stride, agent.fence(), |_| {});
                let spot = mesh.spot_at(polygon, end);
                if self.seen.insert(cell(spot.point)) && !is_barred(spot.point) {
                    let distance = distance + end.distance(point.xz());
                    self.queue.push(distance, self.probes.len() as u32);
                    self.probes.push(Probe { spot, parent, distance });
                }
            }
        }
        None
    }
}
