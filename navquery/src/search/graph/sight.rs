//! Makes hops of what a sweep sees.

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::{
    Scene,
    live::{Crossings, LiveWaypoints},
    sweep::{Cone, Rays, Sweep, Viewer, insides},
};
use crate::{
    mesh::{EdgeRef, PolygonRef},
    plan::nearest_on_segment,
    search::{
        funnel::{LEFT, RIGHT},
        index::{Footprint, Sightline},
        waypoint::{Hop, Kind, Node, Waypoint, holds_crossings},
    },
};

/// A polygon with more link ends than this has those beyond the horizon left out.
const FEW_LINK_ENDS: usize = 32;

/// Where a sweep starts.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// Strictly inside a polygon.
    Inside(PolygonRef, DVec2),
    Node(Node),
}

/// What a sweep may leave out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    /// How far it need look.
    pub(crate) horizon: f32,
    /// How many cones it follows before it heeds the horizon.
    pub(crate) patience: usize,
    /// The least angle, in radians, between two crossings into the same ground that both get a hop.
    pub(crate) resolution: f32,
    /// If there is one, pockets are left out unless they hold it or a link.
    pub(crate) wanted: Option<PolygonRef>,
}

impl View {
    /// Leaves out nothing.
    pub(crate) const ALL: Self =
        Self { horizon: f32::INFINITY, patience: usize::MAX, resolution: 0.0, wanted: None };
}

/// Scratch space for sweeps, with the result of the latest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sight {
    pub(crate) live: LiveWaypoints,
    pending: Vec<Cone>,
    pub(crate) hops: Vec<Hop>,
    /// The corners that were seen head on, which no taut path goes on from. Only a survey notes them.
    pub(crate) glimpses: Vec<Node>,
    /// The cones that reached polygons with lists. Only a survey from a node notes them.
    pub(crate) sightlines: Vec<(PolygonRef, Sightline)>,
    /// All that the result depends on. Only a survey notes it.
    pub(crate) footprint: Footprint,
    pub(crate) cones: usize,
    /// Whether the horizon hid anything.
    pub(crate) is_cut: bool,
}

impl Sight {
    /// Finds the hops from an origin, for a search.
    pub(crate) fn look(&mut self, scene: &Scene<'_>, origin: Origin, view: View) {
        self.sweep::<false>(scene, origin, view);
    }

    /// Finds the hops, the glimpses and the footprint, for the index.
    pub(crate) fn survey(&mut self, scene: &Scene<'_>, origin: Origin, view: View) {
        self.glimpses.clear();
        self.sightlines.clear();
        self.footprint = Footprint::default();
        self.sweep::<true>(scene, origin, view);
    }

    fn sweep<const SURVEYS: bool>(&mut self, scene: &Scene<'_>, origin: Origin, view: View) {
        let Scene { mesh, costs, .. } = *scene;
        let (polygon, point, corner) = match origin {
            Origin::Inside(polygon, point) => (polygon, point, None),
            Origin::Node(node) => {
                let waypoint = *self.live.waypoint(scene, node);
                let polygon = waypoint.polygon_on(mesh, node.way());
                match waypoint.kind {
                    Kind::Corner { .. } => (polygon, waypoint.point.as_dvec2(), Some((waypoint, node.way()))),
                    _ => (polygon, waypoint.inside(mesh, polygon), None),
                }
            }
        };
        self.hops.clear();
        self.is_cut = false;
        let mut pending = std::mem::take(&mut self.pending);
        let viewer = Collector::<SURVEYS> {
            scene,
            sight: self,
            view,
            node: if let Origin::Node(node) = origin { Some(node) } else { None },
            origin: point.as_vec2(),
            exact_origin: point,
            last_crossing: (Vec2::INFINITY, 0.0),
        };
        let cost = costs.of(mesh, polygon);
        let mut sweep = Sweep { mesh, costs, origin: point, cost, pending: &mut pending, viewer };
        match corner {
            Some((corner, hand)) => sweep.look_past(&corner, hand),
            None => sweep.look_round(polygon),
        }
        let (cones, is_cut) = sweep.finish(view.horizon, view.patience);
        (self.cones, self.pending) = (cones, pending);
        self.is_cut |= is_cut;
    }
}

struct Collector<'a, const SURVEYS: bool> {
    scene: &'a Scene<'a>,
    sight: &'a mut Sight,
    view: View,
    node: Option<Node>,
    origin: Vec2,
    exact_origin: DVec2,
    /// The latest crossing that got a hop, and the cost beyond it.
    last_crossing: (Vec2, f32),
}

impl<const SURVEYS: bool> Collector<'_, SURVEYS> {
    #[inline]
    fn add(&mut self, to: Node, point: Vec2) {
        if SURVEYS {
            self.sight.footprint.add_tile(self.scene.tiles, to.slot);
        }
        self.sight.hops.push(Hop { to, point });
    }

    #[cold]
    fn link_ends(&mut self, polygon: PolygonRef, rays: &Rays) {
        let (mesh, origin, horizon) = (self.scene.mesh, self.origin, self.view.horizon);
        let (all, mut near) = (mesh.link_ends_in(polygon.slot), mesh.link_positions_on(polygon));
        let horizon = if near.len() > FEW_LINK_ENDS { horizon } else { f32::INFINITY };
        if horizon.is_finite() {
            let before = |x: f32| near.start + all[near.clone()].partition_point(|it| it.spot.point.x < x);
            let window = before(origin.x - horizon)..before(origin.x + horizon);
            self.sight.is_cut |= window != near;
            near = window;
        }
        for position in near {
            let rested = &all[position];
            if (rested.spot.point.z - origin.y).abs() > horizon {
                self.sight.is_cut = true;
            } else if insides(rays, rested.inside - self.exact_origin).iter().all(|&it| it >= 0.0) {
                let landing = self.sight.live.link_end(self.scene, polygon.slot, position);
                self.add(landing.reversed(), rested.spot.point.xz());
            }
        }
    }

    fn crossing(&mut self, node: Node, ends: [[f64; 2]; 2], beyond: f32) {
        let &Waypoint { point, kind: Kind::Crossing { share, .. }, .. } =
            self.sight.live.waypoint(self.scene, node)
        else {
            return;
        };
        let is_inside =
            |hand: usize| ends[0][hand] + (ends[1][hand] - ends[0][hand]) * f64::from(share) >= 0.0;
        let (length, (last, last_beyond)) = (point.distance(self.origin), self.last_crossing);
        let stands_apart = beyond != last_beyond || point.distance(last) >= self.view.resolution * length;
        if is_inside(RIGHT) && is_inside(LEFT) && stands_apart {
            self.last_crossing = (point, beyond);
            self.add(node, point);
        }
    }
}

impl<const SURVEYS: bool> Viewer for Collector<'_, SURVEYS> {
    #[inline]
    fn polygon(&mut self, polygon: PolygonRef, rays: &Rays) {
        if SURVEYS {
            self.sight.footprint.add_polygon(self.scene.tiles, polygon);
            if let Some(node) = self.node
                && self.scene.tiles[polygon.slot as usize].sightlines.of(polygon).is_some()
            {
                let apex = self.scene.tiles[node.slot as usize].waypoints[node.waypoint()].point;
                self.sight.sightlines.push((polygon, Sightline::new(node, apex, rays)));
            }
        }
        if !self.scene.mesh.link_ends_in(polygon.slot).is_empty() {
            self.link_ends(polygon, rays);
        }
    }

    #[inline(always)]
    fn vertex(&mut self, edge: EdgeRef, direction: DVec2) {
        let Some(corner) = self.sight.live.corner(self.scene, edge) else { return };
        let waypoint = self.sight.live.waypoint(self.scene, corner);
        let (hands, point) = (waypoint.is_grazed(direction), waypoint.point);
        if hands[RIGHT] | hands[LEFT] {
            self.add(Node { number: corner.number + u32::from(!hands[RIGHT]), ..corner }, point);
            if hands[RIGHT] & hands[LEFT] {
                self.add(corner.reversed(), point);
            }
        } else if SURVEYS {
            self.sight.glimpses.push(corner);
        }
    }

    fn border(&mut self, border: EdgeRef, ends: [[f64; 2]; 2]) {
        let (mesh, edge) = (self.scene.mesh, self.scene.mesh.edge(border));
        let Some(twin) = mesh.twin(border.polygon, edge) else { return };
        if self.view.patience == 0
            && nearest_on_segment(edge.start, edge.end, self.origin).distance(self.origin) > self.view.horizon
        {
            return self.sight.is_cut = true;
        }
        let is_own = holds_crossings(mesh, border);
        let (holder, ends) = if is_own { (border, ends) } else { (twin, [ends[1], ends[0]]) };
        let (crossings, beyond) =
            (self.sight.live.crossings(self.scene, holder), self.scene.costs.of(mesh, twin.polygon));
        let (Crossings::Indexed(_, positions) | Crossings::Live(positions)) = crossings.clone();
        for position in positions {
            let node = match crossings {
                Crossings::Indexed(slot, _) => Node::new(slot, position, 0),
                Crossings::Live(_) => LiveWaypoints::node(self.scene, position),
            };
            self.crossing(if is_own { node.reversed() } else { node }, ends, beyond);
        }
    }

    #[inline]
    fn skips(&self, pocket: PolygonRef) -> bool {
        !SURVEYS && self.view.wanted.is_some_and(|wanted| !self.scene.mesh.is_worth_a_visit(pocket, wanted))
    }
}
