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
        self.take_shortcut(mesh, filter, here);
        let (corner, count) = self.pull(mesh, 0);
        let polygon = self.polygons().nth(corner.map_or(count, |corner| corner.portal)).unwrap_or(self.here);
        let point = corner.map_or_else(|| self.end_of_run(mesh, count), |corner| corner.point);
        Ok(mesh.up().from_y_up(mesh.spot_at(mesh.resolve(polygon)?, point).point))
    }

    pub(crate) fn waypoint(&mut self, mesh: &NavMesh) -> Waypoint {
        self.pass_bends(mesh);
        match self.pull(mesh, 0) {
            (Some(corner), _) => {
                let [right, left] = self.ahead[corner.portal].gate();
                Waypoint {
                    point: corner.point,
                    passing: Passing::Round { hand: corner.hand, width: right.distance(left) },
                }
            }
            (None, count) => {
                let goes_on =
                    self.ahead.get(count).is_some_and(|step| matches!(step.entry, Entry::Portal { .. }));
                let passing = if goes_on { Passing::Through } else { Passing::Stop };
                Waypoint { point: self.end_of_run(mesh, count), passing }
            }
        }
    }

    /// If the corner after next is in plain sight, leads the corridor straight to it.
    ///
    /// Without this, an agent that was pushed past a vertex in open ground would go back round it.
    pub(crate) fn take_shortcut(&mut self, mesh: &NavMesh, filter: &Filter, here: PolygonRef) {
        let (Some(first), _) = self.pull(mesh, 0) else { return };
        let target = match self.pull(mesh, 1) {
            (Some(second), _) => second.point,
            (None, count) => self.end_of_run(mesh, count),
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
            let via = |gate| step::meeting(gate, self.point.xz(), target);
            self.ahead.push_front(Step::between(mesh, filter, pair[0], pair[1], via));
        }
    }

    /// Straightens out the bends that the agent has come to, and drops any loop that this leaves.
    fn pass_bends(&mut self, mesh: &NavMesh) {
        loop {
            let count = self.run_length();
            let Some(Step { polygon, entry: Entry::Portal { bend: bend @ Some(_), .. }, via }) =
                self.ahead.get_mut(count)
            else {
                return;
            };
            if via.distance(self.point.xz()) > mesh.agent_height() * BEND_ROOM {
                return;
            }
            *bend = None;
            let polygon = *polygon;
            let earlier = self.polygons().take(count + 1).position(|it| it == polygon);
            if let Some(earlier) = earlier {
                self.ahead.drain(earlier..=count);
            }
        }
    }

    /// Where a walk through `count` steps leads.
    fn end_of_run(&self, mesh: &NavMesh, count: usize) -> Vec2 {
        let Some(next) = self.ahead.get(count) else { return self.end.xz() };
        let latest = count.checked_sub(1).map_or(self.point.xz(), |at| self.ahead[at].via);
        match next.entry {
            Entry::Portal { .. } => next.via,
            Entry::Link { link, reversed } => {
                step::link_ends(mesh, link, reversed).map_or(latest, |[from, _]| from.point.xz())
            }
            Entry::Gap { .. } => latest,
        }
    }

    /// The corner after the first `skip`, if the run has so many, and the run's length.
    fn pull(&self, mesh: &NavMesh, mut skip: usize) -> (Option<Corner>, usize) {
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
        funnel::pull(self.point.xz(), self.end_of_run(mesh, count), count, |at| self.ahead[at].gate(), visit);
        (found, count)
    }
}
