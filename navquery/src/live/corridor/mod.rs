//! A path that keeps up with its agent, its goal and the mesh.
//!
//! It is kept as polygons, not points, after Mononen's path corridor in Detour. Wherever the agent is pushed,
//! the polygons that it crosses join or leave the front, and the way ahead is a taut string through the rest.

mod course;
mod links;
mod repair;
mod save;
mod sight;
mod step;

use std::collections::VecDeque;

use glam::{Vec2, Vec3, Vec3Swizzles};

use self::step::{Bend, Entry, Step};
use crate::{
    Filter, Location, NavMesh, Path, PolygonId, QueryError,
    mesh::{PolygonRef, Spot},
};

pub(crate) use course::Stretch;
pub use links::Crossing;
pub use repair::Condition;
pub(crate) use sight::{Passing, Waypoint};

/// How many polygons from either end a corridor is searched for a shorter way.
const LOOKAHEAD: usize = 24;

/// The way from an agent to its goal.
///
/// Call [`Corridor::repair`] each frame before anything else: after a change to the mesh, the other calls
/// may fail with [`QueryError::StalePolygon`] until then. Give every call the same filter.
#[derive(Clone, Debug)]
pub struct Corridor {
    here: PolygonId,
    /// In the Y-up frame, like `end`.
    pub(crate) point: Vec3,
    ahead: VecDeque<Step>,
    pub(crate) end: Vec3,
    /// The revision of the mesh on which it was last found sound.
    pub(crate) revision: u64,
}

impl Corridor {
    /// A corridor that ends where it begins.
    pub fn new(mesh: &NavMesh, at: Location) -> Result<Self, QueryError> {
        let point = mesh.spot_of(at)?.point;
        Ok(Self { here: at.polygon, point, ahead: VecDeque::new(), end: point, revision: mesh.revision })
    }

    /// A corridor at a point of the Y-up frame, which the next repair will find ground for.
    pub(crate) fn adrift(point: Vec3) -> Self {
        Self { here: PolygonId::NONE, point, ahead: VecDeque::new(), end: point, revision: 0 }
    }

    /// Takes up a path that was found on `mesh`. An empty one ends the corridor where the agent is.
    ///
    /// The agent and the mesh may have moved on since: the next repair joins them to the path.
    pub fn follow(&mut self, mesh: &NavMesh, filter: &Filter, path: &Path) -> Result<(), QueryError> {
        path.polygons().iter().try_for_each(|&polygon| mesh.resolve(polygon).map(drop))?;
        match Self::along(mesh, filter, path) {
            Some(other) => self.adopt(other),
            None => self.stop(),
        }
        Ok(())
    }

    /// The corridor of a path that was found on `mesh`, unless that is empty.
    pub(crate) fn along(mesh: &NavMesh, filter: &Filter, path: &Path) -> Option<Self> {
        let [point, end] = [path.points().first()?, path.points().last()?].map(|&it| mesh.up().to_y_up(it));
        let ahead = step::along(mesh, filter, path).collect();
        Some(Self { here: *path.polygons().first()?, point, ahead, end, revision: mesh.revision })
    }

    /// Takes another corridor's way, which may begin where the agent was a while ago.
    pub(crate) fn adopt(&mut self, mut other: Self) {
        if other.here != self.here {
            match other.reached(self.here) {
                Some(index) => drop(other.ahead.drain(..=index)),
                None => {
                    other.ahead.push_front(Step::after_gap(other.here, other.point.xz()));
                    other.doubt();
                }
            }
        }
        *self = Self { here: self.here, point: self.point, ..other };
    }

    /// Ends the corridor where the agent is.
    pub fn stop(&mut self) {
        self.ahead.clear();
        self.end = self.point;
    }

    /// Where the agent is.
    pub fn position(&self, mesh: &NavMesh) -> Location {
        Location { point: mesh.up().from_y_up(self.point), polygon: self.here }
    }

    /// Where the corridor ends.
    pub fn goal(&self, mesh: &NavMesh) -> Location {
        Location { point: mesh.up().from_y_up(self.end), polygon: self.last() }
    }

    /// The polygons from the agent's to the goal's.
    pub fn polygons(&self) -> impl Iterator<Item = PolygonId> {
        let entered = self.ahead.iter().filter(|step| !matches!(step.entry, Entry::Pin));
        std::iter::once(self.here).chain(entered.map(|step| step.polygon))
    }

    /// Moves the agent towards `target`, sliding along any wall in the way.
    pub fn move_to(&mut self, mesh: &NavMesh, filter: &Filter, target: Vec3) -> Result<Location, QueryError> {
        self.walk(mesh, filter, mesh.resolve(self.here)?, mesh.inner_point(target)?.xz());
        Ok(self.position(mesh))
    }

    /// Moves the goal likewise. If it ends up far from `target`, or has wandered far, find a new path.
    pub fn move_goal(
        &mut self,
        mesh: &NavMesh,
        filter: &Filter,
        target: Vec3,
    ) -> Result<Location, QueryError> {
        let mut last = mesh.resolve(self.last())?;
        let target = mesh.inner_point(target)?.xz();
        let (polygon, end) = mesh.slide(last, self.end.xz(), target, filter, |entered| {
            let id = mesh.id_of(entered);
            let plain = self.ahead.iter().rev().take(LOOKAHEAD).take_while(|step| step.is_plain()).count();
            let earlier =
                |kept: &usize| kept.checked_sub(1).map_or(self.here, |at| self.ahead[at].polygon) == id;
            match (self.ahead.len().saturating_sub(plain.max(1))..self.ahead.len()).find(earlier) {
                Some(kept) => self.ahead.truncate(kept),
                None => self.ahead.push_back(Step::between(mesh, filter, last, entered, |_| target)),
            }
            last = entered;
        });
        self.end = mesh.spot_at(polygon, end).point;
        Ok(self.goal(mesh))
    }

    pub(crate) fn here(&self) -> PolygonId {
        self.here
    }

    /// [`Corridor::move_to`], from the polygon `here`, in the Y-up frame.
    pub(crate) fn walk(&mut self, mesh: &NavMesh, filter: &Filter, mut here: PolygonRef, target: Vec2) {
        let start = self.point.xz();
        if mesh.edges(here).iter().all(|edge| crate::plan::side(edge.start, edge.end, target) > 0.0) {
            self.point = mesh.spot_at(here, target).point;
            return;
        }
        if let Some((index, spot)) = self.stride_within(mesh, filter, target) {
            (self.here, self.point) = (self.ahead[index].polygon, spot.point);
            self.ahead.drain(..=index);
            return;
        }
        let (polygon, end) = mesh.slide(here, start, target, filter, |entered| {
            self.here = mesh.id_of(entered);
            match self.reached(self.here) {
                Some(index) => drop(self.ahead.drain(..=index)),
                None => self.ahead.push_front(Step::between(mesh, filter, entered, here, |_| start)),
            }
            here = entered;
        });
        self.point = mesh.spot_at(polygon, end).point;
    }

    /// The step that a stride ends in, if it keeps to the corridor.
    ///
    /// A taut string grazes vertices and runs along edges, where a slide might take the polygon on the other side.
    fn stride_within(&self, mesh: &NavMesh, filter: &Filter, target: Vec2) -> Option<(usize, Spot)> {
        let (start, mut found) = (self.point.xz(), None);
        let tolerance = 1e-3 * start.distance(target) + 4.0 * f32::EPSILON * target.abs().max_element();
        for (index, step) in self.ahead.iter().enumerate().take_while(|(_, step)| step.is_plain()) {
            let crossing = step::meeting(step.portal(), start, target);
            let polygon = mesh.resolve(step.polygon).ok().filter(|_| step.is_within(tolerance, crossing));
            let Some(polygon) = polygon else { break };
            let end = mesh.nearest_in(polygon, target);
            if end.distance(target) <= tolerance && filter.allows(mesh, polygon) {
                found = Some((index, polygon, end));
            }
        }
        found.map(|(index, polygon, end)| (index, mesh.spot_at(polygon, end)))
    }

    /// The polygon's place among the steps that can be skipped to without missing a link or cheap ground.
    fn reached(&self, polygon: PolygonId) -> Option<usize> {
        let is_it = |step: &Step| {
            step.polygon == polygon
                && matches!(step.entry, Entry::Portal { bend: None | Some(Bend::ToCheaper), .. })
        };
        self.ahead.iter().take(self.run_length() + 1).position(is_it)
    }

    /// The polygon that `count` steps lead to.
    fn polygon_after(&self, count: usize) -> PolygonId {
        count.checked_sub(1).and_then(|index| self.ahead.get(index)).map_or(self.here, |step| step.polygon)
    }

    fn last(&self) -> PolygonId {
        self.ahead.back().map_or(self.here, |step| step.polygon)
    }

    /// How many of the next steps are plain, up to a limit that makes no difference to the way.
    fn run_length(&self) -> usize {
        self.ahead.iter().take(2 * LOOKAHEAD).take_while(|step| step.is_plain()).count()
    }
}
