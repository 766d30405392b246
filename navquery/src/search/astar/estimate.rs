//! A cost that no way from a waypoint to the goal can beat.
//!
//! It is the greater of two bounds. A straight line at the least cost holds everywhere, once cheap links are
//! allowed for. The landmarks give a far better one, but only for paths that keep out of the index's openings.

use glam::{Vec2, Vec3Swizzles};

use crate::{
    AreaId,
    plan::{Rectangle, greater, lesser},
    search::{
        costs::AreaSet,
        graph::{Scene, Sight},
        index::Row,
        waypoint::{Hop, Kind, Node, Waypoint},
    },
};

/// Each estimate looks at every opening, so those beyond this many are taken as one.
const MOST_OPENINGS: usize = 8;

/// An area that a query makes cheaper counts as an opening if it spans less than this share of the mesh.
/// A larger one scales all the landmarks' costs down.
const LOCAL_SHARE: f32 = 1.0 / 16.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Estimate {
    goal: Vec2,
    /// The least cost of a unit of length.
    least: f32,
    /// A path that beats the straight line takes a link that does. This is the least cost of the last such
    /// link and the walk from it, and infinite if there is none.
    by_shortcut: f32,
    /// The least by which a last leg costs more than it would on the cheapest ground. Without it, a goal in the
    /// middle of a pond would look near from everywhere.
    pub(super) surcharge: f32,
    /// The least cost, in this query, that one step of a row stands for. 0 if the rows are of no use.
    step_cost: f32,
    /// Rows were measured over the index's crossings, which a finer search can beat by about this much.
    slack: f32,
    /// For each landmark, the least and the most that the goal's row is taken to be.
    goal_rows: [Row; 2],
    /// Whether every way to the goal ends by a waypoint that has a row.
    knows_last_legs: bool,
    /// The openings within reach, each with its distance from the goal.
    openings: Vec<(Rectangle, f32)>,
}

impl Estimate {
    /// Aims at a goal with the straight line alone.
    pub(super) fn aim(&mut self, scene: &Scene<'_>, goal: Vec2) {
        let Scene { mesh, costs, .. } = *scene;
        (self.goal, self.least, self.by_shortcut, self.step_cost) = (goal, costs.least, f32::INFINITY, 0.0);
        let mut consider = |link: u32| {
            for (ends, cost) in costs.filter.lanes(mesh, link) {
                let [from, to] = ends.map(|end| end.point.xz());
                if cost < self.least * from.distance(to) {
                    let back =
                        if mesh.links()[link as usize].one_way { f32::INFINITY } else { from.distance(goal) };
                    self.by_shortcut = self.by_shortcut.min(cost + self.least * to.distance(goal).min(back));
                }
            }
        };
        match costs.has_cheaper_links {
            true => (0..mesh.links().len() as u32).for_each(&mut consider),
            false => mesh.links.with_own_cost.iter().copied().for_each(&mut consider),
        }
    }

    /// Brings in the landmarks, and tells whether they are of any use. Paths from `start` that cost over `limit`
    /// need not be allowed for. The last leg of every way to the goal must follow.
    pub(super) fn take_up_landmarks(&mut self, scene: &Scene<'_>, start: Vec2, limit: f32) -> bool {
        self.openings.clear();
        self.step_cost = scene.index.index.step * self.scale(scene, start, limit);
        let dearest =
            scene.mesh.ground_areas().map(|area| scene.costs.of_area(area)).filter(|it| it.is_finite());
        let coarser_by = scene.index.spacing(scene.mesh) - scene.spacing;
        self.slack = if coarser_by > 0.0 { coarser_by * dearest.fold(0.0, f32::max) } else { 0.0 };
        (self.goal_rows, self.knows_last_legs) = ([Row::UNREACHED, Row::default()], true);
        self.step_cost > 0.0
    }

    #[inline]
    pub(super) fn allow_for_last_leg(&mut self, scene: &Scene<'_>, sight: &Sight, from: Node, cost: f32) {
        let Some((row, gap)) = row_near(scene, sight, from) else { return self.knows_last_legs = false };
        let (steps, [least, most]) = (((cost + gap) / self.step_cost) as i16, &mut self.goal_rows);
        *least = least.zip(row, |least, own| least.min(own.saturating_add(steps)));
        *most = most.zip(row, |most, own| most.max(own.saturating_sub(steps)));
    }

    /// A way by a waypoint with no row may be better than all that were counted. Then the goal's own cost from
    /// each landmark is all that can be relied on, and it lies between the two rows. Mended rows are no true
    /// costs, so either of the two may be the lower.
    pub(super) fn close_last_legs(&mut self) {
        if !self.knows_last_legs && self.step_cost > 0.0 {
            let [nearest, furthest] = &self.goal_rows;
            self.goal_rows = [
                nearest.zip(furthest, |one, other| one.min(other).saturating_sub(2)),
                nearest.zip(furthest, |one, other| one.max(other).saturating_add(2)),
            ];
        }
    }

    /// Saves reading their rows, if the landmarks say no more than the straight line from any of the start's hops.
    pub(super) fn drop_weak_landmarks(&mut self, scene: &Scene<'_>, sight: &Sight) {
        let is_weak = |hop: &Hop| {
            self.from(scene, sight, hop).is_none_or(|it| it <= self.straight_from(hop.point) + self.surcharge)
        };
        if sight.hops.iter().all(is_weak) {
            self.step_cost = 0.0;
        }
    }

    /// Notes the openings, and gives the least ratio of a cost in this query to the baked one outside them.
    fn scale(&mut self, scene: &Scene<'_>, start: Vec2, limit: f32) -> f32 {
        let (Scene { mesh, costs, index: in_use, .. }, index) = (*scene, &scene.index.index);
        let mut open = |bounds: Rectangle| self.add_opening(bounds, start, limit);
        in_use.openings.values().copied().for_each(&mut open);
        if index.mended > 0 {
            in_use.changed_squares().for_each(&mut open);
        }
        if costs.are_baked {
            return 1.0;
        }
        let size = |bounds: Rectangle| bounds.size().element_product();
        let whole = size(index.area_bounds.iter().copied().fold(Rectangle::EMPTY, Rectangle::union));
        let mut scale = if mesh.links.with_own_cost.is_empty() { f32::INFINITY } else { 1.0 };
        for ((area, baked), &bounds) in (0..).map(AreaId).zip(mesh.areas()).zip(&index.area_bounds) {
            let ratio = costs.of_area(area) / baked.cost;
            if index.mended > 0 && costs.unsettled.meets(AreaSet::of(area)) {
                open(bounds);
            }
            if !in_use.painted.is_empty()
                || (bounds != Rectangle::EMPTY && (ratio >= 1.0 || size(bounds) > LOCAL_SHARE * whole))
            {
                scale = scale.min(ratio);
            } else {
                open(bounds);
            }
        }
        if scale.is_finite() { scale } else { 0.0 }
    }

    fn add_opening(&mut self, bounds: Rectangle, start: Vec2, limit: f32) {
        if bounds == Rectangle::EMPTY {
            return;
        }
        let rest = bounds.distance_to(self.goal);
        if self.by_way_of(bounds, start) > limit {
            return;
        }
        if self.openings.len() < MOST_OPENINGS {
            return self.openings.push((bounds, rest));
        }
        let grown = |it: &&mut (Rectangle, f32)| (it.0.union(bounds).size() - it.0.size()).element_sum();
        if let Some(nearest) = self.openings.iter_mut().min_by(|a, b| grown(a).total_cmp(&grown(b))) {
            *nearest = (nearest.0.union(bounds), nearest.1.min(rest));
        }
    }

    /// The bound that holds from any point.
    #[inline]
    pub(super) fn straight_from(&self, point: Vec2) -> f32 {
        lesser(self.least * point.distance(self.goal), self.by_shortcut)
    }

    /// The most that the first hop from a point can cost, in a way to the goal that costs under `total`.
    pub(super) fn most_to_spend(&self, point: Vec2, total: f32) -> f32 {
        let needs_shortcut = self.least * point.distance(self.goal) > total;
        (total - if needs_shortcut { self.by_shortcut } else { 0.0 }).max(0.0)
    }

    /// The bound from any point, for paths that pass through a rectangle.
    pub(super) fn by_way_of(&self, opening: Rectangle, point: Vec2) -> f32 {
        (self.least * (opening.distance_to(point) + opening.distance_to(self.goal))).min(self.by_shortcut)
    }

    /// The bound from where a hop leads. `None` if the landmarks, though in use, do not know it.
    #[inline(always)]
    pub(super) fn from(&self, scene: &Scene<'_>, sight: &Sight, hop: &Hop) -> Option<f32> {
        let straight = lesser(self.least * hop.point.distance(self.goal) + self.surcharge, self.by_shortcut);
        if self.step_cost == 0.0 {
            return Some(straight);
        }
        let ((row, gap), [least, most]) = (row_near(scene, sight, hop.to)?, &self.goal_rows);
        // Each of two rows is rounded by up to half a step.
        let mut by_landmarks =
            self.step_cost * f32::from(row.steps_outside(least, most) - 1) - gap - self.slack;
        for &(opening, rest) in &self.openings {
            let by_opening = self.least * (opening.distance_to(hop.point) + rest);
            by_landmarks = by_landmarks.min(by_opening.min(self.by_shortcut));
        }
        Some(greater(straight, by_landmarks))
    }
}

/// The row of a waypoint or of one beside it, and the cost of getting there.
#[inline(always)]
fn row_near<'a>(scene: &Scene<'a>, sight: &Sight, node: Node) -> Option<(&'a Row, f32)> {
    match node.slot < scene.slot_count() {
        true => Some((scene.tiles[node.slot as usize].rows.get(node.waypoint())?, 0.0)),
        false => row_near_live(scene, sight.live.waypoint(scene, node)),
    }
}

#[inline(never)]
fn row_near_live<'a>(scene: &Scene<'a>, waypoint: &Waypoint) -> Option<(&'a Row, f32)> {
    if let (Kind::Crossing { edge, .. }, Some(tile)) = (waypoint.kind, scene.tile(waypoint.polygon.slot)) {
        let gaps = tile
            .crossings_of(edge)
            .map(|it| (it, tile.waypoints[it as usize].point.distance(waypoint.point)));
        let (nearest, gap) = gaps.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let cheaper = scene.cost_on(waypoint, 0).min(scene.cost_on(waypoint, 1));
        return Some((tile.rows.get(nearest as usize)?, cheaper * gap));
    }
    let tile = scene.index.index.tile_at(scene.mesh.stitched(waypoint.polygon.slot).tile.key())?;
    Some((tile.rows.get(tile.position_of(waypoint)?)?, 0.0))
}
