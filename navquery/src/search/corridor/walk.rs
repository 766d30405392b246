//! Turns a chain of waypoints into a corridor, by walking each straight line between them.

use std::hint::select_unpredictable;

use glam::{DVec2, Vec2};

use super::{Entry, Step};
use crate::{
    NavMesh,
    mesh::{EdgeRef, PolygonRef},
    plan::cross,
    search::{
        costs::Costs,
        funnel::{LEFT, RIGHT},
        waypoint::{Kind, Waypoint},
    },
    tile::NONE,
};

/// A line that grazes a wall is clear if it is moved aside by one of these shares of its length. The first
/// two settle exact ties, and the others cover points that were moved just inside a polygon.
const SHIFTS: [f64; 6] = [1e-100, -1e-100, 1e-8, -1e-8, 1e-6, -1e-6];

/// Where a walk stands.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stand {
    /// Strictly inside a polygon.
    Inside(PolygonRef, DVec2),
    /// On the start of an edge, which it has on this hand.
    Vertex(EdgeRef, usize),
}

/// Where a walk is to end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    point: DVec2,
    /// `PolygonRef::NONE` if it may be reached in any.
    polygon: PolygonRef,
    /// If it is a vertex, the hand on which it is passed.
    hand: Option<usize>,
}

impl Target {
    pub(crate) fn inside(polygon: PolygonRef, point: DVec2) -> Self {
        Self { point, polygon, hand: None }
    }

    pub(crate) fn vertex(point: Vec2, hand: usize) -> Self {
        Self { hand: Some(hand), ..Self::anywhere(point) }
    }

    pub(crate) fn anywhere(point: Vec2) -> Self {
        Self::inside(PolygonRef::NONE, point.as_dvec2())
    }
}

/// Adds the steps of straight lines to a corridor.
pub(crate) struct Walker<'a> {
    pub(crate) mesh: &'a NavMesh,
    pub(crate) costs: &'a Costs,
    pub(in crate::search) steps: &'a mut Vec<Step>,
    /// If not, a change of cost stops it as a wall does.
    pub(crate) crosses_borders: bool,
}

struct Line {
    origin: DVec2,
    direction: DVec2,
    shift: f64,
}

impl Line {
    #[inline]
    fn has_on_left(&self, vertex: Vec2) -> bool {
        cross(self.direction, vertex.as_dvec2() - self.origin) > self.shift
    }

    /// Whether it sets out between two vertices, from the one that they are the neighbours of.
    #[inline]
    fn leaves_between(&self, right: Vec2, left: Vec2) -> bool {
        let [right, left] = [right, left].map(|vertex| vertex.as_dvec2() - self.origin);
        let [right_side, left_side] = [right, left].map(|it| cross(self.direction, it));
        let is_behind =
            |offset: DVec2, side: f64| (offset.dot(self.direction) < 0.0) & (side.abs() <= self.shift.abs());
        ((right_side <= self.shift) | is_behind(right, right_side))
            & ((left_side > self.shift) | is_behind(left, left_side))
    }
}

impl<'a> Walker<'a> {
    /// One that keeps to ground of one cost.
    pub(in crate::search) fn new(mesh: &'a NavMesh, costs: &'a Costs, steps: &'a mut Vec<Step>) -> Self {
        Self { mesh, costs, steps, crosses_borders: false }
    }

    /// Walks to a waypoint and passes it in one of its two ways.
    #[inline]
    pub(crate) fn pass(&mut self, from: Stand, waypoint: &Waypoint, way: usize) -> Option<Stand> {
        let mesh = self.mesh;
        let inside = |polygon| Target::inside(polygon, waypoint.inside(mesh, polygon));
        let (polygon, entry) = match (waypoint.kind, way) {
            (Kind::Corner { .. }, hand) => {
                return self.walk(from, Target::vertex(waypoint.point, hand));
            }
            (Kind::Link(_), 1) => return self.walk(from, inside(waypoint.polygon)),
            (Kind::Link(end), _) => (waypoint.polygon, Entry::Link(end.opposite())),
            (Kind::Crossing { .. }, _) => {
                let own = waypoint.edge()?;
                let sides = [own, mesh.twin(own.polygon, mesh.edge(own))?];
                let target = inside(sides[1 - way].polygon);
                self.walk(from, target).or_else(|| self.walk_by_vertex(from, waypoint.point, target))?;
                (sides[way].polygon, Entry::Edge(sides[way].index))
            }
        };
        self.steps.push(Step::new(mesh, polygon, entry, waypoint.point));
        self.costs
            .of(mesh, polygon)
            .is_finite()
            .then(|| Stand::Inside(polygon, waypoint.inside(mesh, polygon)))
    }

    /// Walks on from the corridor's last polygon, and gives where that leaves it. `None` if the line is blocked.
    #[inline]
    pub(crate) fn walk(&mut self, from: Stand, to: Target) -> Option<Stand> {
        // A line from corner to corner often lies along a wall, and then has to keep to the open side of it.
        let hand = if let Stand::Vertex(_, hand) = from { hand } else { to.hand.unwrap_or(RIGHT) };
        let outward = if hand == RIGHT { 1.0 } else { -1.0 };
        SHIFTS.into_iter().find_map(|shift| self.attempt(from, to, outward * shift))
    }

    /// For a crossing at the end of its border, which a line along a wall may reach only at that very vertex.
    #[cold]
    fn walk_by_vertex(&mut self, from: Stand, vertex: Vec2, to: Target) -> Option<Stand> {
        let kept = self.steps.len();
        [RIGHT, LEFT].into_iter().find_map(|hand| {
            self.steps.truncate(kept);
            self.walk(from, Target::vertex(vertex, hand)).and_then(|stand| self.walk(stand, to))
        })
    }

    /// [`Walker::walk`] for a line that may well be blocked, and then keeps its steps up to there.
    /// One that only grazes a wall may count as blocked.
    pub(crate) fn sees(&mut self, first: PolygonRef, origin: DVec2, to: Target) -> bool {
        self.follow(&Line { origin, direction: to.point - origin, shift: 0.0 }, first, to).is_some()
    }

    /// Adds no steps unless it arrives.
    fn attempt(&mut self, from: Stand, to: Target, shift: f64) -> Option<Stand> {
        let origin = match from {
            Stand::Inside(_, point) => point,
            Stand::Vertex(edge, _) => self.mesh.edge(edge).start.as_dvec2(),
        };
        let (direction, kept) = (to.point - origin, self.steps.len());
        let line = Line { origin, direction, shift: shift * direction.length_squared() };
        let first = match from {
            Stand::Inside(polygon, _) => Some(polygon),
            Stand::Vertex(edge, hand) => self.turn(&line, edge, hand != RIGHT).or_else(|| {
                self.steps.truncate(kept);
                self.turn(&line, edge, hand == RIGHT)
            }),
        };
        let arrival = first.and_then(|polygon| self.follow(&line, polygon, to));
        if arrival.is_none() {
            self.steps.truncate(kept);
        }
        arrival
    }

    /// Goes one way round the start of an edge, to the polygon in which the line sets out.
    #[inline(always)]
    fn turn(&mut self, line: &Line, first: EdgeRef, is_leftward: bool) -> Option<PolygonRef> {
        let (mesh, mut leaving) = (self.mesh, first);
        loop {
            let arriving = mesh.edge_beside(leaving, true);
            if line.leaves_between(mesh.edge(leaving).end, mesh.edge(arriving).start) {
                return Some(leaving.polygon);
            }
            let entry = self.cross(if is_leftward { arriving } else { leaving })?;
            leaving = Some(if is_leftward { entry } else { mesh.edge_beside(entry, false) })
                .filter(|&it| it != first)?;
        }
    }

    #[inline(always)]
    fn follow(&mut self, line: &Line, mut polygon: PolygonRef, to: Target) -> Option<Stand> {
        let mesh = self.mesh;
        let vertex = if to.hand.is_some() { to.point.as_vec2() } else { Vec2::NAN };
        // A straight line enters each polygon at most once, unless the mesh is malformed.
        for _ in 0..mesh.polygon_count() {
            if polygon == to.polygon {
                return Some(Stand::Inside(polygon, to.point));
            }
            let (mut exit, mut arrival) = (NONE, NONE);
            let mut was_left = line.has_on_left(mesh.edges(polygon).first()?.start);
            for (EdgeRef { index, .. }, edge) in mesh.edge_refs(polygon) {
                let is_left = line.has_on_left(edge.end);
                exit = select_unpredictable(is_left & !was_left, index, exit);
                arrival = select_unpredictable(
                    (edge.start.x == vertex.x) & (edge.start.y == vertex.y),
                    index,
                    arrival,
                );
                was_left = is_left;
            }
            if arrival != NONE {
                return Some(Stand::Vertex(EdgeRef { polygon, index: arrival }, to.hand?));
            }
            let exit = Some(EdgeRef { polygon, index: exit }).filter(|it| it.index != NONE)?;
            let edge = mesh.edge(exit);
            let overshoots =
                cross(edge.end.as_dvec2() - edge.start.as_dvec2(), to.point - edge.start.as_dvec2()) > 0.0;
            if overshoots && edge.neighbour() != Some(to.polygon) {
                let is_anywhere = to.hand.is_none() && to.polygon == PolygonRef::NONE;
                return is_anywhere.then_some(Stand::Inside(polygon, to.point));
            }
            polygon = self.cross(exit)?.polygon;
        }
        None
    }

    /// Steps through a portal, and gives it as the polygon beyond has it.
    #[inline(always)]
    fn cross(&mut self, exit: EdgeRef) -> Option<EdgeRef> {
        let (Self { mesh, costs, .. }, edge) = (&*self, self.mesh.edge(exit));
        let entry = mesh.twin(exit.polygon, edge)?;
        let beyond = costs.of(mesh, entry.polygon);
        if beyond != costs.of(mesh, exit.polygon) && !(self.crosses_borders && beyond.is_finite()) {
            return None;
        }
        let portal = [edge.start, edge.end];
        self.steps.push(Step {
            polygon: entry.polygon,
            entry: Entry::Edge(entry.index),
            portal,
            pin: edge.start,
        });
        Some(entry)
    }
}
