//! Finds all that can be seen from a point, over ground of one cost.
//!
//! Cones of sight pass from polygon to polygon and narrow at each portal: Bungiu and others, "Efficient
//! Computation of Visibility Polygons", 2014. A cone is bounded by directions to vertices, never by computed
//! intersections, so its side tests agree with each other. It always has some width, and it sees what lies
//! on its sides.
//!
//! A taut path leaves a corner only between the lines of its two barriers, so a corner sweeps a thin wedge:
//!
//! ```text
//!   before ────────▶ corner ┄┄┄┄┄┄┄┄┄┄
//!   ▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒ ╲   wedge, with the corner on the right
//!   ▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒ ╲ after
//! ```

use std::hint::select_unpredictable;

use glam::DVec2;

use crate::{
    NavMesh,
    mesh::{EdgeRef, PolygonRef},
    plan::cross,
    search::{
        costs::Costs,
        funnel::{LEFT, RIGHT},
        waypoint::{Kind, Waypoint, fan},
    },
};

/// The `[RIGHT, LEFT]` sides of a cone. Both are zero in one that sees all round.
pub(super) type Rays = [DVec2; 2];

/// How far a direction lies inside each side of a cone.
#[inline]
pub(super) fn insides(rays: &Rays, direction: DVec2) -> [f64; 2] {
    [cross(rays[RIGHT], direction), cross(direction, rays[LEFT])]
}

/// Is told what a sweep sees.
pub(super) trait Viewer {
    /// A cone has entered a polygon.
    fn polygon(&mut self, polygon: PolygonRef, rays: &Rays);
    /// The start of an edge is in sight.
    fn vertex(&mut self, edge: EdgeRef, direction: DVec2);
    /// A cone has met a border, whose start and end have these [`insides`].
    fn border(&mut self, edge: EdgeRef, ends: [[f64; 2]; 2]);
    /// Whether a pocket may be left unseen.
    fn skips(&self, pocket: PolygonRef) -> bool;
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    entry: EdgeRef,
    rays: Rays,
}

/// One sweep from one point.
pub(super) struct Sweep<'a, V> {
    pub(super) mesh: &'a NavMesh,
    pub(super) costs: &'a Costs,
    pub(super) origin: DVec2,
    /// The cost of the ground.
    pub(super) cost: f32,
    pub(super) pending: &'a mut Vec<Cone>,
    pub(super) viewer: V,
}

impl<V: Viewer> Sweep<'_, V> {
    /// Looks all round from an origin that lies strictly inside a polygon.
    pub(super) fn look_round(&mut self, polygon: PolygonRef) {
        let Some((first, edge)) = self.mesh.edge_refs(polygon).next() else { return };
        self.viewer.vertex(first, edge.start.as_dvec2() - self.origin);
        self.pass(first, 0, &[DVec2::ZERO; 2]);
    }

    /// Looks along the wedge of a corner that is the origin, and is kept on one hand.
    pub(super) fn look_past(&mut self, corner: &Waypoint, hand: usize) {
        let (Kind::Corner { before, after, .. }, Some(barrier)) = (corner.kind, corner.edge()) else {
            return;
        };
        let (mesh, origin) = (self.mesh, self.origin);
        let (arriving, leaving) = (origin - before.as_dvec2(), after.as_dvec2() - origin);
        let mut is_in_wedge = hand == RIGHT;
        for edge in fan(mesh, self.costs, barrier) {
            let far_side = mesh.edge(mesh.edge_beside(edge, true)).start;
            let mut rays = [mesh.edge(edge).end, far_side].map(|vertex| vertex.as_dvec2() - origin);
            if hand == RIGHT && cross(rays[LEFT], arriving) <= 0.0 {
                rays[LEFT] = arriving;
                return self.pass(edge, 0, &rays);
            }
            if !is_in_wedge && (cross(leaving, rays[LEFT]) < 0.0 || far_side == before) {
                (rays[RIGHT], is_in_wedge) = (-leaving, true);
            }
            if is_in_wedge {
                self.pass(edge, 0, &rays);
            }
        }
    }

    /// Follows every cone to its end, or after the first `patience` cones to about `horizon` from the origin.
    /// Gives how many there were, and whether any was cut short.
    pub(super) fn finish(&mut self, horizon: f32, patience: usize) -> (usize, bool) {
        let (mut count, mut is_cut) = (0, false);
        let most = most_cones(self.mesh);
        while let Some(Cone { entry, rays }) = self.pending.pop() {
            count += 1;
            if count > most || (count > patience && self.is_beyond(entry, horizon)) {
                is_cut |= count <= most;
                continue;
            }
            self.pass(entry, 1, &rays);
        }
        (count, is_cut)
    }

    fn is_beyond(&self, portal: EdgeRef, horizon: f32) -> bool {
        let (edge, origin) = (self.mesh.edge(portal), self.origin.as_vec2());
        crate::plan::nearest_on_segment(edge.start, edge.end, origin).distance_squared(origin)
            > horizon * horizon
    }

    /// Passes a cone over a polygon's edges from right to left, beginning `skipped` edges after `first`.
    #[inline(always)]
    fn pass(&mut self, first: EdgeRef, skipped: u32, rays: &Rays) {
        let (mesh, polygon) = (self.mesh, first.polygon);
        let stitched = mesh.stitched(polygon.slot);
        let ring = stitched.rings[polygon.index as usize].edges.clone();
        let after = |index: u32| select_unpredictable(index + 1 == ring.end, ring.start, index + 1);
        self.viewer.polygon(polygon, rays);

        let mut index = if skipped == 0 { first.index } else { after(first.index) };
        let mut start = stitched.edges[index as usize].start.as_dvec2() - self.origin;
        let mut start_inside = insides(rays, start);
        loop {
            let (edge, next) = (&stitched.edges[index as usize], after(index));
            let end = edge.end.as_dvec2() - self.origin;
            let inside = insides(rays, end);
            if inside[RIGHT] >= 0.0 {
                if let Some(neighbour) = edge.neighbour() {
                    let beyond = self.costs.of(mesh, neighbour);
                    let narrowed = [
                        select_unpredictable(start_inside[RIGHT] >= 0.0, start, rays[RIGHT]),
                        select_unpredictable(inside[LEFT] >= 0.0, end, rays[LEFT]),
                    ];
                    if beyond != self.cost {
                        if beyond.is_finite() {
                            self.viewer.border(EdgeRef { polygon, index }, [start_inside, inside]);
                        }
                    } else if cross(narrowed[RIGHT], narrowed[LEFT]) > 0.0
                        && !(edge.leads_into_pocket && self.viewer.skips(neighbour))
                        && let Some(entry) = mesh.twin(polygon, edge)
                    {
                        self.pending.push(Cone { entry, rays: narrowed });
                    }
                }
                if inside[LEFT] < 0.0 {
                    // With nothing inside the right ray, the vertex is straight behind the origin.
                    if inside[RIGHT] > 0.0 {
                        return;
                    }
                } else if next != first.index {
                    self.viewer.vertex(EdgeRef { polygon, index: next }, end);
                }
            }
            if next == first.index {
                return;
            }
            (index, start, start_inside) = (next, end, inside);
        }
    }
}

/// Only a malformed mesh leads cones in circles. A sweep of a sound one has nowhere near so many.
pub(in crate::search) fn most_cones(mesh: &NavMesh) -> usize {
    256 * mesh.polygon_count()
}
