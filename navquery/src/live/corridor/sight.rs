//! Looks ahead along a corridor: the next corner, and shortcuts to the one after it.

use std::ops::ControlFlow;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Corridor, LOOKAHEAD,
    step::{self, Entry, Step},
};
use crate::{
    Filter, NavMesh, QueryError,
    mesh::PolygonRef,
    search::funnel::{self, Corner},
};

/// To come within this share of the agent's height of a bend is to pass it.
const BEND_ROOM: f32 = 0.15;

/// The first place that a taut string through the corridor leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Waypoint {
    pub(crate) point: Vec2,
    pub(crate) passing: Passing,
}

/// What an agent does at a waypoint.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Passing {
    /// It is the goal, or the start of a link.
    #[default]
    Stop,
    /// It is in the open.
    Through,
    /// It is the end of a portal, on the funnel's left or right hand.
    Round { hand: usize, width: f32 },
}

impl Corridor {
    /// The point to head straight for: the next corner, the start of a link, or the goal.
    pub fn next_corner(&mut self, mesh: &NavMesh, filter: &Filter) -> Result<Vec3, QueryError> {
        let here = mesh.resolve(self.here)?;
        self.pass_bends(mesh);
        self.take_shortcut(mesh, filter, here, 1);
        let (corner, count) = self.pull(0);
        let polygon = self.polygon_after(corner.map_or(count, |corner| corner.portal));
        let point = corner.map_or_else(|| self.end_of_run(count), |corner| corner.point);
        Ok(mesh.up().from_y_up(mesh.spot_at(mesh.resolve(polygon)?, point).point))
    }

    pub(crate) fn waypoint(&mut self, mesh: &NavMesh) -> Waypoint {
        self.pass_bends(mesh);
        match self.pull(0) {
            (Some(corner), _) => {
                let [right, left] = self.ahead[corner.portal].portal();
                Waypoint {
                    point: corner.point,
                    passing: Passing::Round { hand: corner.hand, width: right.distance(left) },
                }
            }
            (None, count) => {
                let goes_on = self
                    .ahead
                    .get(count)
                    .is_some_and(|step| matches!(step.entry, Entry::Portal { .. } | Entry::Pin));
                let passing = if goes_on { Passing::Through } else { Passing::Stop };
                Waypoint { point: self.end_of_run(count), passing }
            }
        }
    }

    /// Leads the corridor straight towards the corner after the first `skip`, as far as that is in plain sight.
    ///
    /// Without this, an agent that was pushed past a vertex in open ground would go back round it.
    pub(crate) fn take_shortcut(&mut self, mesh: &NavMesh, filter: &Filter, here: PolygonRef, skip: usize) {
        let (Some(first), _) = self.pull(0) else { return };
        let target = match self.pull(skip) {
            (Some(second), _) => second.point,
            (None, count) => self.end_of_run(count),
        };
        let cost = filter.cost(mesh, mesh.area_of(here));
        let (mut crossed, mut count) = ([here; LOOKAHEAD], 0);
        let mut rejoins = None;
        mesh.walk_line(here, self.point.xz(), target, filter, |entered| {
            count = if filter.cost(mesh, mesh.area_of(entered)) == cost { count + 1 } else { LOOKAHEAD };
            if count >= LOOKAHEAD {
                return;
            }
            crossed[count] = entered;
            let index = self.reached(mesh.id_of(entered)).filter(|&index| index >= first.portal);
            rejoins = index.map(|index| (index, count)).or(rejoins);
        });
        let Some((index, count)) = rejoins else { return };
        self.ahead.drain(..=index);
        for pair in crossed[..=count].windows(2).rev() {
            let via = |ends| step::meeting(ends, self.point.xz(), target);
            self.ahead.push_front(Step::between(mesh, filter, pair[0], pair[1], via));
        }
    }

    /// Straightens out the bends and pins that the agent has come to, and drops any loop that this leaves.
    fn pass_bends(&mut self, mesh: &NavMesh) {
        loop {
            let (count, point, room) = (self.run_length(), self.point.xz(), mesh.agent_height() * BEND_ROOM);
            let Some(step) = self.ahead.get_mut(count).filter(|step| step.via.distance(point) <= room) else {
                return;
            };
            match &mut step.entry {
                Entry::Portal { bend: bend @ Some(_), .. } => *bend = None,
                Entry::Pin => {}
                _ => return,
            }
            let polygon = step.polygon;
            if let Some(earlier) = (0..=count).find(|&steps| self.polygon_after(steps) == polygon) {
                self.ahead.drain(earlier..=count);
            }
        }
    }

    /// Where a walk through `count` steps leads.
    pub(super) fn end_of_run(&self, count: usize) -> Vec2 {
        let Some(next) = self.ahead.get(count) else { return self.end.xz() };
        match next.entry {
            Entry::Portal { .. } | Entry::Pin => next.via,
            Entry::Link(takeoff) => takeoff.from,
            Entry::Gap { .. } => count.checked_sub(1).map_or(self.point.xz(), |at| self.ahead[at].via),
        }
    }

    /// The corner after the first `skip`, if the run has so many, and the run's length.
    fn pull(&self, mut skip: usize) -> (Option<Corner>, usize) {
        let (count, mut found) = (self.run_length(), None);
        let visit = |corner: Corner| {
            if corner.point == self.point.xz() {
                return ControlFlow::Continue(());
            }
            if skip == 0 {
                found = Some(corner);
                return ControlFlow::Break(());
            }
            skip -= 1;
            ControlFlow::Continue(())
        };
        funnel::pull(self.point.xz(), self.end_of_run(count), count, |at| self.ahead[at].portal(), visit);
        (found, count)
    }
}
