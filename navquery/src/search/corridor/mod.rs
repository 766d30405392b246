//! The polygons that a search chose, and the cheapest line through them.
//!
//! Links and changes of cost cut a corridor into runs. Inside a run the line is a taut string.
//! Between runs, it is pinned to the border, and the pins slide to where they cost least.

mod turns;
mod walk;
mod wide_links;

use std::ops::{ControlFlow, Range};

use glam::{Vec2, Vec3, Vec3Swizzles};

pub(super) use walk::{Stand, Target, Walker};

use super::{
    costs::Costs,
    funnel::{self, Corner, LEFT, RIGHT},
    refraction::{best_share, straight_share},
};
use crate::{
    NavMesh,
    mesh::{EdgeRef, LinkEnd, PolygonRef},
    plan::{point_at, side},
};

/// A pass that saves a smaller share of the cost than this has found little more than the rounding of `f32`.
const LEAST_GAIN: f32 = 1e-5;
/// Pins that move by less than this share of their full step have settled.
const LEAST_STRIDE: f32 = 0.05;

/// Each pass straightens or slides the whole line, and the last few gain next to nothing.
const MOST_PASSES: usize = 32;

/// How a search came into a polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Entry {
    Start,
    /// Through this edge of the polygon, a position in `Stitched::edges`.
    Edge(u32),
    /// By a link, left from this end.
    Link(LinkEnd),
}

impl Entry {
    #[inline]
    pub(super) fn edge(self) -> Option<u32> {
        if let Self::Edge(index) = self { Some(index) } else { None }
    }
}

/// One polygon of a corridor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) polygon: PolygonRef,
    pub(super) entry: Entry,
    /// The `[RIGHT, LEFT]` ends of the entry edge. After a link, both are where that was taken.
    pub(super) portal: [Vec2; 2],
    /// Where the line enters, if a run begins here.
    pub(super) pin: Vec2,
}

impl Step {
    pub(super) fn new(mesh: &NavMesh, polygon: PolygonRef, entry: Entry, pin: Vec2) -> Self {
        let portal = match entry {
            Entry::Edge(index) => {
                let edge = mesh.edge(EdgeRef { polygon, index });
                [edge.end, edge.start]
            }
            Entry::Link(end) => [mesh.link_spot(end).map_or(pin, |spot| spot.point.xz()); 2],
            Entry::Start => [pin; 2],
        };
        Self { polygon, entry, portal, pin }
    }

    /// The step from one polygon to its neighbour, by the portal that is nearest to a line.
    fn between(mesh: &NavMesh, from: PolygonRef, to: PolygonRef, [start, end]: [Vec2; 2]) -> Option<Self> {
        let portals = mesh.edge_refs(to).filter(|(_, edge)| edge.neighbour() == Some(from));
        let steps = portals.map(|(entry, edge)| {
            let pin = point_at(edge.start, edge.end, straight_share([edge.start, edge.end], start, end));
            Self::new(mesh, to, Entry::Edge(entry.index), pin)
        });
        let detour = |step: &Self| step.pin.distance(start) + step.pin.distance(end);
        steps.min_by(|a, b| detour(a).total_cmp(&detour(b)))
    }
}

/// A point at which the line turns inside a run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bend {
    pub(super) point: Vec3,
    /// The step that holds it. In a pulled line, it is an end of the next step's portal.
    pub(super) step: usize,
    /// The side that it turns to, `RIGHT` or `LEFT`.
    pub(super) hand: usize,
}

/// Steps of one cost with no link between them.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) steps: Range<usize>,
    /// Its part of `Corridor::bends`.
    pub(super) bends: Range<usize>,
    pub(super) end: Vec2,
    /// That of its ground.
    pub(super) cost: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Corridor {
    pub(super) steps: Vec<Step>,
    pub(super) runs: Vec<Run>,
    pub(super) bends: Vec<Bend>,
    /// The steps before the pass in progress.
    earlier: Vec<Step>,
}

impl Corridor {
    pub(super) fn clear(&mut self) {
        self.steps.clear();
        self.runs.clear();
        self.bends.clear();
    }

    /// Copies another corridor, keeping this one's allocations.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.steps.clone_from(&other.steps);
        self.runs.clone_from(&other.runs);
        self.bends.clone_from(&other.bends);
    }

    /// Notes that the line bends round the start of an edge of the last step.
    #[inline]
    pub(super) fn bend_at(&mut self, mesh: &NavMesh, edge: EdgeRef, hand: usize) {
        let point = mesh.stitched(edge.polygon.slot).vertex(mesh.edge(edge).vertices[0]);
        self.bends.push(Bend { point, step: self.steps.len() - 1, hand });
    }

    /// Makes one run of all the steps, with the bends that have been noted. False if one of those is slack.
    #[inline]
    pub(super) fn finish_taut(&mut self, mesh: &NavMesh, costs: &Costs, end: Vec2) -> bool {
        let (mut before, mut kept) = (self.steps[0].pin, 0);
        for at in 0..self.bends.len() {
            let (bend, after) = (self.bends[at], self.bends.get(at + 1).map_or(end, |next| next.point.xz()));
            let slack = funnel::inward(bend.hand, before, bend.point.xz(), after);
            if slack > 0.0 || (slack == 0.0 && (bend.point.xz() - before).dot(after - bend.point.xz()) < 0.0)
            {
                return false;
            }
            if slack < 0.0 {
                (self.bends[kept], before, kept) = (bend, bend.point.xz(), kept + 1);
            }
        }
        self.bends.truncate(kept);
        self.runs.push(Run {
            steps: 0..self.steps.len(),
            bends: 0..kept,
            end,
            cost: costs.of(mesh, self.steps[0].polygon),
        });
        true
    }

    /// Finds the line from the first step's pin to `end`, and gives the cost of walking it.
    pub(super) fn tighten(&mut self, mesh: &NavMesh, costs: &Costs, end: Vec2) -> f32 {
        turns::drop_retreats(mesh, costs, &mut self.steps);
        let mut cost = self.settle(mesh, costs, end);
        for _ in 0..MOST_PASSES {
            if !self.free_pins(mesh, costs) {
                break;
            }
            let before = std::mem::replace(&mut cost, self.settle(mesh, costs, end));
            if cost > before * (1.0 - LEAST_GAIN) {
                break;
            }
        }
        cost
    }

    /// The length of each run's line.
    fn lengths(&self) -> impl Iterator<Item = f32> {
        self.runs.iter().map(|run| {
            let points = self.bends[run.bends.clone()].iter().map(|it| it.point.xz()).chain([run.end]);
            points
                .fold((self.steps[run.steps.start].pin, 0.0), |(last, sum), it| (it, sum + it.distance(last)))
                .1
        })
    }

    /// How far the line walks.
    pub(super) fn length(&self) -> f32 {
        self.lengths().sum()
    }

    /// The cost of the line, with its links.
    pub(super) fn cost(&self, mesh: &NavMesh, costs: &Costs) -> f32 {
        let link_cost = |run: &Run| {
            let Step { polygon, entry: Entry::Link(end), portal, pin } = self.steps[run.steps.start] else {
                return 0.0;
            };
            let ends = [
                mesh.spot_at(self.steps[run.steps.start - 1].polygon, portal[RIGHT]),
                mesh.spot_at(polygon, pin),
            ];
            costs.filter.link_cost(mesh, end.link, ends).unwrap_or(f32::INFINITY)
        };
        self.runs.iter().zip(self.lengths()).map(|(run, length)| run.cost * length + link_cost(run)).sum()
    }

    /// Straightens the line and slides its pins, each on its own portal, and gives its cost.
    fn settle(&mut self, mesh: &NavMesh, costs: &Costs, end: Vec2) -> f32 {
        let mut cost = self.pull(mesh, costs, end);
        let mut stride = 1.0;
        for _ in 0..MOST_PASSES {
            if self.cut_corners(mesh, costs) {
                cost = self.pull(mesh, costs, end);
                continue;
            }
            if !self.slide_pins(stride) {
                break;
            }
            let before = std::mem::replace(&mut cost, self.pull(mesh, costs, end));
            if cost > before {
                // A pin slid behind a corner that it had not reckoned with.
                self.steps.clone_from(&self.earlier);
                cost = self.pull(mesh, costs, end);
                stride /= 2.0;
            } else if cost > before * (1.0 - LEAST_GAIN) {
                stride /= 8.0;
            }
            if stride < LEAST_STRIDE {
                break;
            }
        }
        cost
    }

    /// Finds the runs and their bends, and gives the cost of walking them.
    fn pull(&mut self, mesh: &NavMesh, costs: &Costs, goal: Vec2) -> f32 {
        self.runs.clear();
        self.bends.clear();
        let (mut first, mut total) = (0, 0.0);
        while let Some(step) = self.steps.get(first) {
            let cost = costs.of(mesh, step.polygon);
            let continues =
                |it: &&Step| matches!(it.entry, Entry::Edge(_)) && costs.of(mesh, it.polygon) == cost;
            let steps = first..first + 1 + self.steps[first + 1..].iter().take_while(continues).count();
            let end = self.steps.get(steps.end).map_or(goal, |next| match next.entry {
                Entry::Link(_) => next.portal[RIGHT],
                _ => next.pin,
            });
            let first_bend = self.bends.len();
            total += cost * self.pull_run(mesh, steps.clone(), end);
            first = steps.end;
            self.runs.push(Run { steps, bends: first_bend..self.bends.len(), end, cost });
        }
        total
    }

    /// Adds a run's bends, leaving out any that the line passes straight through, and gives its length.
    fn pull_run(&mut self, mesh: &NavMesh, steps: Range<usize>, end: Vec2) -> f32 {
        let (start, portals) = (self.steps[steps.start].pin, &self.steps[steps.start + 1..steps.end]);
        let (mut kept, mut held, mut length) = (start, None::<Corner>, 0.0);
        let mut pass_to = |next: Vec2, held: Option<Corner>| {
            let bends = |it: &Corner| {
                side(kept, it.point, next) != 0.0 || (it.point - kept).dot(next - it.point) < 0.0
            };
            if let Some(corner) = held.filter(bends) {
                let Step { polygon, entry, .. } = portals[corner.portal];
                // One who enters by an edge has its start on the left.
                let vertex =
                    entry.edge().map(|index| mesh.edge(EdgeRef { polygon, index }).vertices[1 - corner.hand]);
                let point = vertex.map_or(Vec3::ZERO, |vertex| mesh.stitched(polygon.slot).vertex(vertex));
                self.bends.push(Bend { point, step: steps.start + corner.portal, hand: corner.hand });
                length += std::mem::replace(&mut kept, corner.point).distance(corner.point);
            }
        };
        let visit = |corner: Corner| {
            pass_to(corner.point, held.replace(corner));
            ControlFlow::Continue(())
        };
        funnel::pull(start, end, portals.len(), |index| portals[index].portal, visit);
        pass_to(end, held);
        length + kept.distance(end)
    }

    /// The points of the line before and after where two runs meet.
    fn beside_pin(&self, before: &Run, after: &Run) -> [Vec2; 2] {
        let from = self.bends[before.bends.clone()]
            .last()
            .map_or(self.steps[before.steps.start].pin, |it| it.point.xz());
        [from, self.bends[after.bends.clone()].first().map_or(after.end, |it| it.point.xz())]
    }

    /// Moves each pin on a border by `stride` of the way to its best place between its neighbours.
    fn slide_pins(&mut self, stride: f32) -> bool {
        if self.runs.len() < 2 {
            return false;
        }
        self.earlier.clone_from(&self.steps);
        let mut moved = false;
        for [before, after] in self.runs.array_windows() {
            let [from, to] = self.beside_pin(before, after);
            let Step { entry: Entry::Edge(_), portal, pin, .. } = &mut self.steps[after.steps.start] else {
                continue;
            };
            let best = point_at(
                portal[RIGHT],
                portal[LEFT],
                best_share(*portal, (from, before.cost), (to, after.cost)),
            );
            moved |= best != *pin;
            *pin = point_at(*pin, best, stride);
        }
        moved
    }
}
