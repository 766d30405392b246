//! Takes a corridor's next link.
//!
//! A wide link is taken wherever the agent meets it, which after some pushing is not where its path did.
//!
//! ```text
//!          A  ·  ·  ·           · the path       A is pushed to a. It crosses to b, and goes on from there.
//!             a       ·
//!     ════════╪════════·═══     the link's near end
//!     ════════b════════·═══     its far end
//! ```

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Corridor,
    step::{Entry, Step, Takeoff},
};
use crate::{
    Filter, NavMesh,
    mesh::{LinkEnd, Spot},
    plan,
};

/// The ends of a crossing may be out of line by this share of the agent's height, as ledges are seldom straight.
const MOST_SKEW: f32 = 0.05;

/// A link as an agent takes it, in the level's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// The link's position in [`NavMesh::links`].
    pub link: usize,
    /// Whether it is taken from its `to` end to its `from` end.
    pub reversed: bool,
    /// Where the agent leaves the mesh.
    pub from: Vec3,
    /// Where it lands.
    pub to: Vec3,
}

impl Corridor {
    /// The next link on the way, if the agent is within `distance` of its start, as the corridor runs.
    ///
    /// A link with width starts all along its end, wherever both sides have ground.
    pub fn link_within(&self, mesh: &NavMesh, distance: f32) -> Option<Crossing> {
        let (index, point) = (self.ahead.iter().position(|it| !it.is_portal())?, self.point.xz());
        let Entry::Link(takeoff) = self.ahead[index].entry else { return None };
        let is_near_path = || self.ahead.range(..index).all(|step| step.is_within(distance, point));
        let ends = match self.ends_abreast(mesh, index, takeoff) {
            Some(ends) => ends,
            None if is_near_path() => self.ends_on_path(mesh, index, takeoff)?,
            None => return None,
        };
        let [from, to] = ends.map(|end| mesh.up().from_y_up(end.point));
        let crossing = Crossing { link: takeoff.link as usize, reversed: takeoff.reversed, from, to };
        (ends[0].point.xz().distance(point) <= distance).then_some(crossing)
    }

    /// Puts the agent at the far end of the next link. False if there is none.
    pub fn cross_link(&mut self, mesh: &NavMesh) -> bool {
        let takeoff = |(index, step): (usize, &Step)| match step.entry {
            Entry::Link(takeoff) => Some((index, takeoff)),
            _ => None,
        };
        let Some((index, takeoff)) = self.ahead.iter().enumerate().find_map(takeoff) else { return false };
        let (Step { polygon, via, .. }, abreast) =
            (self.ahead[index], self.ends_abreast(mesh, index, takeoff));
        let Ok(landing) = mesh.resolve(polygon) else { return false };
        (self.here, self.point) = (polygon, mesh.spot_at(landing, via).point);
        self.ahead.drain(..=index);
        if let Some([_, far]) = abreast {
            self.walk(mesh, &Filter::default(), landing, far.point.xz());
        }
        true
    }

    /// The ends that the path gave the link of the step at `index`.
    fn ends_on_path(&self, mesh: &NavMesh, index: usize, takeoff: Takeoff) -> Option<[Spot; 2]> {
        let end = |polygon, point| Some(mesh.spot_at(mesh.resolve(polygon).ok()?, point));
        let Step { polygon, via, .. } = self.ahead[index];
        Some([end(self.polygon_after(index), takeoff.from)?, end(polygon, via)?])
    }

    /// The ends of a wide link that are straight ahead of the agent, if it can walk to the one and from the other.
    fn ends_abreast(&self, mesh: &NavMesh, index: usize, takeoff: Takeoff) -> Option<[Spot; 2]> {
        mesh.links().get(takeoff.link as usize).filter(|link| link.width > 0.0)?;
        let here = Spot { polygon: mesh.resolve(self.here).ok()?, point: self.point };
        let [left, right] = mesh.span(takeoff.link).edges_beside(takeoff.from);
        let [near, far] = self.ends_on_path(mesh, index, takeoff)?;
        let new_near = slide_in_area(mesh, here, plan::nearest_on_segment(left, right, here.point.xz()))?;
        let shift = (new_near.point - near.point).xz();
        let new_far = slide_in_area(mesh, far, far.point.xz() + shift)?;

        let skew = ((new_far.point - far.point).xz() - shift).dot((right - left).normalize_or_zero());
        let end = LinkEnd { link: takeoff.link, lane: 0, is_to: takeoff.reversed };
        let fits = skew.abs() <= MOST_SKEW * mesh.agent_height()
            && mesh.is_within_reach(end, new_near.point)
            && mesh.is_within_reach(end.opposite(), new_far.point);
        fits.then_some([new_near, new_far])
    }
}

/// A slide that keeps to one area, and so suits any filter that allows its start.
fn slide_in_area(mesh: &NavMesh, from: Spot, target: Vec2) -> Option<Spot> {
    let (area, mut has_left) = (mesh.area_of(from.polygon), false);
    let enter = |polygon| has_left |= mesh.area_of(polygon) != area;
    let (polygon, point) = mesh.slide(from.polygon, from.point.xz(), target, &Filter::default(), enter);
    (!has_left).then(|| mesh.spot_at(polygon, point))
}
