//! Turns a corridor's line into a path: heights, a point at each change of area, links and cost.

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
    mesh::{LinkEnd, PolygonRef, Spot},
    plan::{self, point_at},
};

/// Writes one path. Points are in the Y-up frame until the end.
pub(super) struct Tracer<'a> {
    mesh: &'a NavMesh,
    costs: &'a Costs,
    path: &'a mut Path,
    /// Room to sort one polygon's changes of slope, if the path is to follow the ground.
    creases: Option<&'a mut Vec<(f32, Vec3)>>,
    /// Whether a leg may need points between its ends.
    looks_at_steps: bool,
    /// Points nearer than this are one: a tenth of a millimetre, or more where an `f32` is coarser.
    hair: f32,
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
        let looks_at_steps = creases.is_some() || mesh.ground_areas().nth(1).is_some();
        Self {
            mesh,
            costs,
            path,
            creases,
            looks_at_steps,
            hair: 0.0,
            last: Vec3::ZERO,
            last_is_optional: false,
            cost: 0.0,
        }
    }

    pub(super) fn trace(mut self, corridor: &Corridor, start: Spot, end: Spot) {
        let extent = start.point.xz().abs().max(end.point.xz().abs()).max_element();
        self.hair = (1e-4 * self.mesh.unit().per_metre()).max(2.0 * f32::EPSILON * extent);
        self.last = start.point;
        self.path.points.push(start.point);
        for run in &corridor.runs {
            let (first, last) = (&corridor.steps[run.steps.start], corridor.steps[run.steps.end - 1].polygon);
            if let Entry::Link(from) = first.entry {
                let near = Spot { polygon: corridor.steps[run.steps.start - 1].polygon, point: self.last };
                self.take_link(from, [near, self.mesh.spot_at(first.polygon, first.pin)], run.steps.start);
            }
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

    fn take_link(&mut self, from: LinkEnd, ends: [Spot; 2], landing: usize) {
        let link = from.link as usize;
        self.path.links.push(PathLink { link, leg: self.path.areas.len(), landing, reversed: from.is_to });
        self.path.areas.push(self.mesh.links()[link].area);
        self.path.points.push(ends[1].point);
        (self.last, self.last_is_optional) = (ends[1].point, false);
        self.cost += f64::from(self.costs.filter.link_cost(self.mesh, from.link, ends).unwrap_or(0.0));
    }

    fn walk_run(&mut self, corridor: &Corridor, run: &Run, end: Vec3) {
        let mut first = run.steps.start;
        for bend in &corridor.bends[run.bends.clone()] {
            self.walk_straight(&corridor.steps[first..=bend.step], bend.point);
            first = bend.step;
        }
        self.walk_straight(&corridor.steps[first..run.steps.end], end);
    }

    /// Goes in a straight line through some steps, to a point in the last of them.
    #[inline]
    fn walk_straight(&mut self, steps: &[Step], to: Vec3) {
        let from = self.last.xz();
        for [step, next] in steps.array_windows().take(if self.looks_at_steps { usize::MAX } else { 0 }) {
            let changes_area = self.mesh.area_of(step.polygon) != self.mesh.area_of(next.polygon);
            if changes_area || self.creases.is_some() {
                let crossing = self.crossing(next.portal, from, to.xz());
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

    /// Where a line passes through a portal. If it runs along it, that is as soon as it gets there.
    fn crossing(&self, portal: [Vec2; 2], from: Vec2, to: Vec2) -> Vec2 {
        match portal.iter().all(|&end| self.is_on_line(from, to, end)) {
            true => plan::nearest_on_segment(portal[RIGHT], portal[LEFT], self.last.xz()),
            false => point_at(portal[RIGHT], portal[LEFT], straight_share(portal, from, to)),
        }
    }

    fn is_on_line(&self, from: Vec2, to: Vec2, point: Vec2) -> bool {
        plan::side(from, to, point).abs() <= f64::from(self.hair * from.distance(to))
    }

    #[inline]
    fn walk_within(&mut self, polygon: PolygonRef, to: Vec3, is_optional: bool) {
        let (from, area) = (self.last.xz(), self.mesh.area_of(polygon));
        self.cost += f64::from(self.costs.of(self.mesh, polygon) * from.distance(to.xz()));
        if self.creases.is_some() {
            self.add_creases(polygon, [from, to.xz()], area);
        }
        self.push(to, area, is_optional);
    }

    /// Adds a point wherever a line crosses the edge of a height triangle. A line along the polygon's rim may
    /// be a hair outside them all, and crosses none, so the vertices that it passes count too.
    fn add_creases(&mut self, polygon: PolygonRef, [from, to]: [Vec2; 2], area: AreaId) {
        let Some(creases) = self.creases.take() else { return };
        creases.clear();
        let shape = self.mesh.shape_of(polygon);
        let slack = f64::from((self.hair + shape.detail_rounding()) * from.distance(to));
        for (a, b) in shape.triangles().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]) {
            let [side_a, side_b] = [a, b].map(|end| plan::side(from, to, end.xz()));
            let crossing = match side_a.abs() <= slack {
                true => a,
                false if side_a * side_b < 0.0 && side_b.abs() > slack => {
                    a + (b - a) * (side_a / (side_a - side_b)) as f32
                }
                false => continue,
            };
            let share = plan::nearest_share(from, to, crossing.xz());
            if share > 0.0 && share < 1.0 {
                creases.push((share, plan::lift(point_at(from, to, share), crossing.y)));
            }
        }
        creases.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        creases.iter().for_each(|&(_, point)| self.push(point, area, true));
        self.creases = Some(creases);
    }

    #[inline]
    fn push(&mut self, point: Vec3, area: AreaId, is_optional: bool) {
        let points = &mut self.path.points;
        if point.xz().distance_squared(self.last.xz()) < self.hair * self.hair {
            // The later of two such points takes the place of the earlier, which may only have stood in for it.
            if let ([_, .., last], false) = (points.as_mut_slice(), is_optional) {
                (*last, self.last) = (point, point);
            }
            self.last_is_optional &= is_optional;
            return;
        }
        if let [.., before, last] = points.as_mut_slice()
            && self.last_is_optional
            && is_in_line(*before, *last, point, self.hair)
        {
            *last = point;
        } else {
            points.push(point);
            self.path.areas.push(area);
        }
        (self.last, self.last_is_optional) = (point, is_optional);
    }
}

/// Whether `middle`, which lies between the others seen from above, is also at the height between them.
fn is_in_line(before: Vec3, middle: Vec3, after: Vec3, tolerance: f32) -> bool {
    let share = plan::nearest_share(before.xz(), after.xz(), middle.xz());
    (before.y + (after.y - before.y) * share - middle.y).abs() <= tolerance
}
