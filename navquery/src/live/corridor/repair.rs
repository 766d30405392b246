//! Mends a corridor after the mesh has changed, with a short search across each damaged stretch.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Corridor,
    step::{self, Entry, Step},
};
use crate::{
    Filter, Location, NavMesh, Path, PathOptions, PolygonId, Reach, Search, mesh::Spot, plan::Bounds,
};

/// The most nodes that one mend may expand.
const MEND_BUDGET: usize = 1000;

/// A mend may be this many times as long as what it replaces, and this many of the agent's heights more.
/// Beyond that, some quite different way may be better.
const DETOUR: (f32, f32) = (1.25, 5.0);

/// What [`Corridor::repair`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    /// Nothing on the way has changed.
    Whole,
    /// The way has changed, and still leads to the goal.
    Mended,
    /// The way is blocked, and the corridor now ends before the block. Find a new path.
    Cut,
    /// The agent has no ground that its filter allows, within its own height. It stays until it has.
    Stranded,
}

impl Corridor {
    /// Brings the corridor up to date with the mesh. It returns at once if the mesh has not changed.
    ///
    /// An agent whose ground has been taken is put on the nearest that is left, and if it stood at its goal, that
    /// goes with it. Any search that `search`
    /// had begun is dropped.
    pub fn repair(&mut self, mesh: &NavMesh, filter: &Filter, search: &mut Search) -> Condition {
        if self.is_current(mesh) {
            return Condition::Whole;
        }
        let Some(moved) = self.find_footing(mesh, filter) else {
            self.doubt();
            return Condition::Stranded;
        };
        self.revision = mesh.revision;
        let has_end = self.open_gaps(mesh, filter, moved);
        let mut condition = if moved { Condition::Mended } else { Condition::Whole };
        // Mending changes the steps before a gap, so count from the end.
        for rest in (1..=self.ahead.len()).rev() {
            let Some(index) = self.ahead.len().checked_sub(rest) else { continue };
            let Entry::Gap { length } = self.ahead[index].entry else { continue };
            if !self.mend(mesh, filter, search, index, length) {
                self.cut_at(mesh, index);
                return Condition::Cut;
            }
            condition = Condition::Mended;
        }
        if has_end {
            return condition;
        }
        self.cut_at(mesh, self.ahead.len());
        Condition::Cut
    }

    pub(crate) fn is_current(&self, mesh: &NavMesh) -> bool {
        self.revision == mesh.revision
    }

    /// Whether the agent's own polygon and the next few can be trusted without a repair.
    pub(crate) fn is_sound_nearby(&self, mesh: &NavMesh, filter: &Filter) -> bool {
        let is_open =
            |step: &Step| matches!(step.entry, Entry::Portal { .. }) && is_usable(mesh, filter, step.polygon);
        self.is_current(mesh)
            || (is_usable(mesh, filter, self.here) && self.ahead.iter().take(4).all(is_open))
    }

    /// Makes the next repair look at everything, as it must after a change of filter.
    pub(crate) fn doubt(&mut self) {
        self.revision = 0;
    }

    /// Whether the agent had to be put on another polygon. `None` if there is none for it.
    fn find_footing(&mut self, mesh: &NavMesh, filter: &Filter) -> Option<bool> {
        if is_usable(mesh, filter, self.here) {
            return Some(false);
        }
        let spot = ground_near(mesh, filter, self.point, mesh.agent_height())?;
        if self.ahead.is_empty() && self.end == self.point {
            self.end = spot.point;
        }
        (self.here, self.point) = (mesh.id_of(spot.polygon), spot.point);
        Some(true)
    }

    /// Drops the steps that can no longer be taken, and marks the gaps. False if the end has lost its ground.
    fn open_gaps(&mut self, mesh: &NavMesh, filter: &Filter, mut is_broken: bool) -> bool {
        let (mut via, mut length) = (self.point.xz(), 0.0);
        self.ahead.retain_mut(|step| {
            length += std::mem::replace(&mut via, step.via).distance(step.via);
            if !is_usable(mesh, filter, step.polygon) {
                is_broken = true;
                return false;
            }
            if std::mem::take(&mut is_broken) || !can_enter(mesh, filter, step) {
                step.entry = Entry::Gap { length };
            }
            length = 0.0;
            true
        });
        if !is_broken {
            return true;
        }
        let Some(end) = ground_near(mesh, filter, self.end, mesh.agent_height() / 100.0) else {
            return false;
        };
        let entry = Entry::Gap { length: length + via.distance(end.point.xz()) };
        self.ahead.push_back(Step { polygon: mesh.id_of(end.polygon), entry, via: end.point.xz() });
        self.end = end.point;
        true
    }

    /// Searches across the gap before the step at `index`.
    fn mend(
        &mut self,
        mesh: &NavMesh,
        filter: &Filter,
        search: &mut Search,
        index: usize,
        length: f32,
    ) -> bool {
        let [from, to] = [index, index + 1].map(|count| self.after(mesh, count));
        let longest = DETOUR.0 * length.max(from.point.distance(to.point)) + DETOUR.1 * mesh.agent_height();
        let is_good = |path: &&Path| path.is_complete() && path.length() <= longest;
        let begun = search.begin_between(mesh, from, to, filter, PathOptions::default());
        let Some(path) = begun.and_then(|()| search.resume(mesh, MEND_BUDGET)).ok().filter(is_good) else {
            return false;
        };
        let mut rest = self.ahead.split_off(index + 1);
        self.ahead.pop_back();
        self.ahead.extend(step::along(mesh, filter, path));
        // The mend may come to its end by the portal that the corridor goes on through.
        while let (Some(last), Some(next)) = (self.ahead.back(), rest.front())
            && self.ahead.len() > index
            && last.is_plain()
            && next.is_plain()
            && self.polygon_after(self.ahead.len() - 1) == next.polygon
        {
            self.ahead.pop_back();
            rest.pop_front();
        }
        self.ahead.append(&mut rest);
        true
    }

    fn cut_at(&mut self, mesh: &NavMesh, count: usize) {
        self.end = mesh.up().to_y_up(self.after(mesh, count).point);
        self.ahead.truncate(count);
    }

    /// Where the path is after `count` steps, all of them sound.
    fn after(&self, mesh: &NavMesh, count: usize) -> Location {
        let on = |id: PolygonId, point: Vec2| mesh.spot_at(id.polygon, mesh.nearest_in(id.polygon, point));
        match count.checked_sub(1).map(|index| &self.ahead[index]) {
            Some(step) => mesh.location_of(on(step.polygon, step.via)),
            None => self.position(mesh),
        }
    }
}

fn is_usable(mesh: &NavMesh, filter: &Filter, polygon: PolygonId) -> bool {
    mesh.resolve(polygon).is_ok_and(|polygon| filter.allows(mesh, polygon))
}

/// Two polygons that are both still there keep their portal, but a link can be shut or moved.
fn can_enter(mesh: &NavMesh, filter: &Filter, step: &Step) -> bool {
    if let Entry::Link(takeoff) = step.entry { takeoff.is_open(mesh, filter) } else { true }
}

/// The nearest ground on this side of every wall.
fn ground_near(mesh: &NavMesh, filter: &Filter, point: Vec3, mut across: f32) -> Option<Spot> {
    let (upright, mut has_tile) = (mesh.agent_height() / 2.0, false);
    mesh.for_each_slot_in(&Bounds::of([point]), |_| has_tile = true);
    if !has_tile {
        // Its walls have gone with it, but the ground beyond any of them is farther than this.
        across = across.min(mesh.agent_radius());
    }
    mesh.footing(point, Reach::new(across, upright, upright), |polygon| filter.allows(mesh, polygon))
}
