//! The polygons that a search chose, and the cheapest line through them.
//!
//! Links and changes of cost cut a corridor into runs. Inside a run the line is a taut string.
//! Between runs, it is pinned to the border, and the pins slide to where they cost least.

mod turns;

use std::ops::{ControlFlow, Range};

use glam::{Vec2, Vec3Swizzles};

use super::{
    costs::Costs,
    funnel::{self, Corner, LEFT, RIGHT},
    refraction::bent_share,
};
use crate::{
    NavMesh,
    mesh::{EdgeRef, LinkEnd, PolygonRef},
    plan::{point_at, side},
};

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
    /// The `[RIGHT, LEFT]` ends of the entry edge.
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
            Entry::Start | Entry::Link(_) => [pin; 2],
        };
        Self { polygon, entry, portal, pin }
    }
}

/// Steps of one cost with no link between them.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) steps: Range<usize>,
    /// Its part of `Corridor::corners`, whose `portal`s are steps.
    pub(super) corners: Range<usize>,
    pub(super) end: Vec2,
    rate: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Corridor {
    pub(super) steps: Vec<Step>,
    pub(super) runs: Vec<Run>,
    pub(super) corners: Vec<Corner>,
    /// The steps before the pass in progress.
    earlier: Vec<Step>,
}

impl Corridor {
    /// Finds the line from the first step's pin to `end`.
    pub(super) fn tighten(&mut self, mesh: &NavMesh, costs: &Costs, end: Vec2) {
        let mut cost = self.settle(mesh, costs, end);
        for _ in 0..MOST_PASSES {
            if !self.free_pins(mesh, costs) {
                return;
            }
            let before = std::mem::replace(&mut cost, self.settle(mesh, costs, end));
            if cost > before * (1.0 - 1e-5) {
                return;
            }
        }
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
                std::mem::swap(&mut self.steps, &mut self.earlier);
                cost = self.pull(mesh, costs, end);
                stride /= 2.0;
            } else if cost > before * (1.0 - 1e-5) {
                stride /= 8.0;
            }
            if stride < 0.05 {
                break;
            }
        }
        cost
    }

    /// Finds the runs and their corners, and gives the cost of walking them.
    fn pull(&mut self, mesh: &NavMesh, costs: &Costs, goal: Vec2) -> f32 {
        self.runs.clear();
        self.corners.clear();
        let (mut first, mut cost) = (0, 0.0);
        while let Some(step) = self.steps.get(first) {
            let rate = costs.rate(mesh, step.polygon);
            let continues =
                |it: &&Step| matches!(it.entry, Entry::Edge(_)) && costs.rate(mesh, it.polygon) == rate;
            let steps = first..first + 1 + self.steps[first + 1..].iter().take_while(continues).count();
            let end = self.steps.get(steps.end).map_or(goal, |next| match next.entry {
                Entry::Link(end) => mesh.link_spot(end).map_or(next.pin, |spot| spot.point.xz()),
                _ => next.pin,
            });
            let first_corner = self.corners.len();
            cost += rate * self.pull_run(steps.clone(), end);
            first = steps.end;
            self.runs.push(Run { steps, corners: first_corner..self.corners.len(), end, rate });
        }
        cost
    }

    /// Adds a run's corners, leaving out any that the line passes straight through, and gives its length.
    fn pull_run(&mut self, steps: Range<usize>, end: Vec2) -> f32 {
        let (start, portals) = (self.steps[steps.start].pin, &self.steps[steps.start + 1..steps.end]);
        let (mut kept, mut held, mut length) = (start, None::<Corner>, 0.0);
        let mut pass_to = |next: Vec2, held: Option<Corner>| {
            let bends = |it: &Corner| {
                side(kept, it.point, next) != 0.0 || (it.point - kept).dot(next - it.point) < 0.0
            };
            if let Some(corner) = held.filter(bends) {
                self.corners.push(Corner { portal: steps.start + 1 + corner.portal, ..corner });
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

    /// Moves each pin on a border by `stride` of the way to its best place between its neighbours.
    fn slide_pins(&mut self, stride: f32) -> bool {
        if self.runs.len() < 2 {
            return false;
        }
        self.earlier.clone_from(&self.steps);
        let mut moved = false;
        for [before, after] in self.runs.array_windows() {
            let from = self.corners[before.corners.clone()]
                .last()
                .map_or(self.steps[before.steps.start].pin, |it| it.point);
            let to = self.corners[after.corners.clone()].first().map_or(after.end, |it| it.point);
            let Step { entry: Entry::Edge(_), portal, pin, .. } = &mut self.steps[after.steps.start] else {
                continue;
            };
            let best = point_at(
                portal[RIGHT],
                portal[LEFT],
                bent_share(*portal, (from, before.rate), (to, after.rate)),
            );
            moved |= best != *pin;
            *pin = point_at(*pin, best, stride);
        }
        moved
    }
}
