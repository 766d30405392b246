//! Turns a tightened corridor into a path: heights, a point at each change of area, links and cost.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Path, PathLink,
    corridor::{Corridor, Entry, Run, Step},
    costs::Costs,
    funnel::{LEFT, RIGHT},
    refraction::straight_share,
};
use crate::{
    AreaId, NavMesh,
    mesh::{EdgeRef, LinkEnd, PolygonRef, Spot},
    plan::{self, point_at},
};

/// Writes one path. Points are in the Y-up frame until the end.
pub(super) struct Tracer<'a> {
    mesh: &'a NavMesh,
    costs: &'a Costs,
    path: &'a mut Path,
    /// Room to sort one polygon's changes of slope, if the path is to follow the ground.
    creases: Option<&'a mut Vec<(f32, Vec3)>>,
    last: Vec3,
    /// Whether the last point only gives a height, and may go if the next is in line with it.
    last_is_optional: bool,
    cost: f64,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(
        mesh: &'a NavMesh,
        costs: &'a Costs,
        path: &'a mut Path,
        creases: Option<&'a mut Vec<(f32, Vec3)>>,
    ) -> Self {
        Self { mesh, costs, path, creases, last: Vec3::ZERO, last_is_optional: false, cost: 0.0 }
    }

    pub(super) fn trace(mut self, corridor: &Corridor, start: Spot, end: Spot) {
        self.last = start.point;
        self.path.points.push(start.point);
        for run in &corridor.runs {
            if let Entry::Link(end) = corridor.steps[run.steps.start].entry {
                self.take_link(end, run.steps.start);
            }
            let last = corridor.steps[run.steps.end - 1].polygon;
            let is_final = run.steps.end == corridor.steps.len();
            self.walk_run(
                corridor,
                run,
                if is_final { end.point } else { self.mesh.spot_at(last, run.end).point },
            );
        }
        let Self { mesh, path, .. } = self;
        path.cost = self.cost as f32;
        path.polygons.extend(corridor.steps.iter().map(|step| mesh.id_of(step.polygon)));
        path.points.iter_mut().for_each(|point| *point = mesh.up().from_y_up(*point));
    }

    fn take_link(&mut self, end: LinkEnd, landing: usize) {
        let Some(([_, far], cost)) = self.costs.filter.link_from(self.mesh, end) else { return };
        let link = end.link as usize;
        self.path.links.push(PathLink { link, leg: self.path.areas.len(), landing, reversed: end.is_to });
        self.path.areas.push(self.mesh.links()[link].area);
        self.path.points.push(far.point);
        (self.last, self.last_is_optional) = (far.point, false);
        self.cost += f64::from(cost);
    }

    fn walk_run(&mut self, corridor: &Corridor, run: &Run, end: Vec3) {
        let mut first = run.steps.start;
        for corner in &corridor.corners[run.corners.clone()] {
            let Step { polygon, entry: Entry::Edge(index), .. } = corridor.steps[corner.portal] else {
                continue;
            };
            // One who enters by an edge has its start on the left.
            let vertex = self.mesh.edge(EdgeRef { polygon, index }).vertices[1 - corner.hand];
            self.walk_straight(
                corridor,
                first..corner.portal,
                self.mesh.stitched(polygon.slot).vertex(vertex),
            );
            first = corner.portal;
        }
        self.walk_straight(corridor, first..run.steps.end, end);
    }

    /// Goes in a straight line through some steps, to a point in the last of them.
    fn walk_straight(&mut self, corridor: &Corridor, steps: Range<usize>, to: Vec3) {
        let (from, steps) = (self.last.xz(), &corridor.steps[steps]);
        for [step, next] in steps.array_windows() {
            let changes_area = self.mesh.area_of(step.polygon) != self.mesh.area_of(next.polygon);
            if changes_area || self.creases.is_some() {
                let share = straight_share(next.portal, from, to.xz());
                let crossing = point_at(next.portal[RIGHT], next.portal[LEFT], share);
                self.walk_within(
                    step.polygon,
                    self.mesh.spot_at(next.polygon, crossing).point,
                    !changes_area,
                );
            }
        }
        if let Some(last) = steps.last() {
            self.walk_within(last.polygon, to, false);
        }
    }

    fn walk_within(&mut self, polygon: PolygonRef, to: Vec3, is_optional: bool) {
        let (from, area) = (self.last.xz(), self.mesh.area_of(polygon));
        self.cost += f64::from(self.costs.rate(self.mesh, polygon) * from.distance(to.xz()));
        if let Some(creases) = self.creases.take() {
            creases.clear();
            let edges =
                self.mesh.shape_of(polygon).triangles().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]);
            creases.extend(edges.filter_map(|edge| crease(from, to.xz(), edge)));
            creases.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            creases.iter().for_each(|&(_, point)| self.push(point, area, true));
            self.creases = Some(creases);
        }
        self.push(to, area, is_optional);
    }

    fn push(&mut self, point: Vec3, area: AreaId, is_optional: bool) {
        let hair = 1e-4 * self.mesh.unit().per_metre();
        let points = &mut self.path.points;
        if point.xz() == self.last.xz() || (is_optional && point.xz().distance(self.last.xz()) < hair) {
            self.last_is_optional &= is_optional;
            return;
        }
        if let [.., before, last] = points.as_mut_slice()
            && self.last_is_optional
            && is_in_line(*before, *last, point, hair)
        {
            *last = point;
        } else {
            points.push(point);
            self.path.areas.push(area);
        }
        (self.last, self.last_is_optional) = (point, is_optional);
    }
}

/// Where the line from `from` to `to` crosses an edge of a height triangle, with its share of the line.
fn crease(from: Vec2, to: Vec2, (a, b): (Vec3, Vec3)) -> Option<(f32, Vec3)> {
    let (side_a, side_b) = (plan::side(from, to, a.xz()), plan::side(from, to, b.xz()));
    if side_a * side_b > 0.0 || side_a == side_b {
        return None;
    }
    let crossing = a + (b - a) * (side_a / (side_a - side_b)) as f32;
    let share = plan::nearest_share(from, to, crossing.xz());
    (share > 0.0 && share < 1.0).then(|| (share, plan::lift(point_at(from, to, share), crossing.y)))
}

/// Whether `middle`, which lies between the others seen from above, is also at the height between them.
fn is_in_line(before: Vec3, middle: Vec3, after: Vec3, tolerance: f32) -> bool {
    let share = plan::nearest_share(before.xz(), after.xz(), middle.xz());
    (before.y + (after.y - before.y) * share - middle.y).abs() <= tolerance
}
