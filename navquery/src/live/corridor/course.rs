//! The whole of a corridor's way as straight stretches, and a corridor made from such stretches.

use std::ops::{ControlFlow, Range};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Corridor,
    step::{self, Entry, Step, Takeoff},
};
use crate::{Filter, Location, NavMesh, Path, PolygonId, Reach, mesh::Spot, plan, search::funnel};

/// One straight piece of the taut string through a corridor, seen from above.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub(crate) from: Vec2,
    pub(crate) to: Vec2,
    /// The steps that it takes.
    steps: Range<usize>,
    /// The link that it runs along, if it leaves the ground.
    pub(crate) link: Option<u32>,
}

impl Corridor {
    /// The way that is left, from the agent to the goal: its corners, and a point wherever it enters a polygon.
    pub fn points(&self, mesh: &NavMesh) -> Vec<Vec3> {
        let mut points = vec![self.point];
        _ = self.trace(|stretch| {
            for index in stretch.steps.clone().filter(|_| stretch.link.is_none()) {
                let entry = step::meeting(self.ahead[index].portal(), stretch.from, stretch.to);
                points.push(self.lift(mesh, self.ahead[index].polygon, entry));
            }
            points.push(self.ends_of(mesh, &stretch)[1]);
            ControlFlow::Continue(())
        });
        points.dedup();
        points.into_iter().map(|point| mesh.up().from_y_up(point)).collect()
    }

    /// Visits the stretches in order, until `visit` breaks.
    pub(crate) fn trace(&self, mut visit: impl FnMut(Stretch) -> ControlFlow<()>) -> ControlFlow<()> {
        let (mut from, mut first) = (self.point.xz(), 0);
        loop {
            let (run, count) = (first, self.ahead.range(first..).take_while(|step| step.is_plain()).count());
            let (end, mut flow) = (self.end_of_run(run + count), ControlFlow::Continue(()));
            let portal = |index: usize| self.ahead[run + index].portal();
            funnel::pull(from, end, count, portal, |corner| {
                flow =
                    visit(Stretch { from, to: corner.point, steps: first..run + corner.portal, link: None });
                (from, first) = (corner.point, run + corner.portal + 1);
                flow
            });
            flow?;
            let last = run + count;
            visit(Stretch { from, to: end, steps: first..last, link: None })?;
            let Some(step) = self.ahead.get(last) else { return flow };
            if let Entry::Link(takeoff) = step.entry {
                visit(Stretch { from: end, to: step.via, steps: last..last + 1, link: Some(takeoff.link) })?;
            }
            (from, first) = (step.via, last + 1);
        }
    }

    /// The polygon in which a stretch passes a point, or starts or ends if it runs along a link.
    pub(crate) fn polygon_on(&self, stretch: &Stretch, point: Vec2) -> PolygonId {
        let is_past = |&index: &usize| {
            let [right, left] = self.ahead[index].portal();
            plan::side(right, left, point) < 0.0
        };
        self.polygon_after(stretch.steps.start + stretch.steps.clone().take_while(is_past).count())
    }

    /// The ends of a stretch, on the ground.
    pub(crate) fn ends_of(&self, mesh: &NavMesh, stretch: &Stretch) -> [Vec3; 2] {
        [(stretch.steps.start, stretch.from), (stretch.steps.end, stretch.to)]
            .map(|(count, point)| self.lift(mesh, self.polygon_after(count), point))
    }

    /// Puts a point on the ground of a polygon, or at the agent's height if that has gone.
    pub(crate) fn lift(&self, mesh: &NavMesh, polygon: PolygonId, point: Vec2) -> Vec3 {
        mesh.resolve(polygon).map_or(plan::lift(point, self.point.y), |it| mesh.spot_at(it, point).point)
    }

    /// A walk's length as seen from above, and a link's in three dimensions.
    pub(crate) fn length_of(&self, mesh: &NavMesh, stretch: &Stretch) -> f32 {
        let [from, to] = match stretch.link {
            Some(_) => self.ends_of(mesh, stretch),
            None => return stretch.from.distance(stretch.to),
        };
        from.distance(to)
    }

    /// The length of the way that is left.
    pub(crate) fn length(&self, mesh: &NavMesh) -> f32 {
        self.sum(|stretch| self.length_of(mesh, stretch))
    }

    /// What the way that is left costs now.
    pub(crate) fn cost(&self, mesh: &NavMesh, filter: &Filter) -> f32 {
        self.sum(|stretch| {
            if let Some(link) = stretch.link {
                return filter.link(mesh, link).map_or(f32::INFINITY, |(_, cost)| cost);
            }
            let portal = |index: usize| step::meeting(self.ahead[index].portal(), stretch.from, stretch.to);
            let (exits, mut entry) = (stretch.steps.clone().map(portal).chain([stretch.to]), stretch.from);
            let cost_within = |(exit, count): (Vec2, usize)| {
                std::mem::replace(&mut entry, exit).distance(exit) * self.cost_after(mesh, filter, count)
            };
            exits.zip(stretch.steps.start..).map(cost_within).sum()
        })
    }

    /// The highest cost of the ground underfoot, and of any that the next few steps cross for more than `length`.
    pub(crate) fn dearest_nearby(&self, mesh: &NavMesh, filter: &Filter, length: f32) -> f32 {
        let exit = |index: usize| self.ahead.get(index + 1).map_or(self.end.xz(), |next| next.via);
        let crossed = (0..self.ahead.len().min(super::LOOKAHEAD))
            .filter(|&it| self.ahead[it].via.distance(exit(it)) >= length);
        crossed
            .map(|index| self.cost_after(mesh, filter, index + 1))
            .fold(self.cost_after(mesh, filter, 0), f32::max)
    }

    fn cost_after(&self, mesh: &NavMesh, filter: &Filter, count: usize) -> f32 {
        let polygon = mesh.resolve(self.polygon_after(count)).ok();
        polygon.and_then(|polygon| filter.cost(mesh, mesh.area_of(polygon))).unwrap_or(0.0)
    }

    fn sum(&self, mut measure: impl FnMut(&Stretch) -> f32) -> f32 {
        let mut sum = 0.0;
        _ = self.trace(|stretch| {
            sum += measure(&stretch);
            ControlFlow::Continue(())
        });
        sum
    }

    /// The corridor under a path that was found on a copy of `mesh` with more obstacles. It keeps the corners
    /// that `is_pin` accepts. `None` if the mesh does not let it follow.
    pub(crate) fn under(
        mesh: &NavMesh,
        filter: &Filter,
        start: Location,
        path: &Path,
        is_pin: impl Fn(Vec3) -> bool,
    ) -> Option<Self> {
        let mut corridor = Self::new(mesh, start).ok()?;
        let (mut at, slack) = (mesh.spot_of(start).ok()?, mesh.agent_height() / 100.0);
        for (index, point) in path.points().iter().map(|&point| mesh.up().to_y_up(point)).enumerate() {
            if let Some(taken) = path.links().iter().find(|taken| taken.leg + 1 == index) {
                let entry = Entry::Link(Takeoff::new(mesh, taken, at.point.xz()));
                at =
                    mesh.nearest_spot(point, Reach::uniform(slack), |polygon| filter.allows(mesh, polygon))?;
                corridor.ahead.push_back(Step { polygon: mesh.id_of(at.polygon), entry, via: at.point.xz() });
                continue;
            }
            at = corridor.extend(mesh, filter, at, point.xz());
            if at.point.xz().distance(point.xz()) > slack {
                return None;
            }
            if (1..path.points().len() - 1).contains(&index) && is_pin(point) {
                corridor.ahead.push_back(Step {
                    polygon: mesh.id_of(at.polygon),
                    entry: Entry::Pin,
                    via: point.xz(),
                });
            }
        }
        Some(Self { end: at.point, ..corridor })
    }

    /// Adds the steps of a slide from the corridor's last polygon.
    fn extend(&mut self, mesh: &NavMesh, filter: &Filter, from: Spot, target: Vec2) -> Spot {
        let (start, mut last) = (from.point.xz(), from.polygon);
        let (polygon, end) = mesh.slide(last, start, target, filter, |entered| {
            let goes_back = self.ahead.back().is_some_and(Step::is_plain)
                && self.polygon_after(self.ahead.len() - 1) == mesh.id_of(entered);
            match goes_back {
                true => drop(self.ahead.pop_back()),
                false => self.ahead.push_back(Step::between(mesh, filter, last, entered, |ends| {
                    step::meeting(ends, start, target)
                })),
            }
            last = entered;
        });
        mesh.spot_at(polygon, end)
    }
}
