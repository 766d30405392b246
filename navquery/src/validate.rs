//! Checks that a mesh is well formed. Queries end without panicking on any mesh that loads, but
//! their answers are only promised on one that passes here.

use std::fmt;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use crate::{
    NavMesh, Reach, TileKey,
    mesh::{Edge, EdgeRef, PolygonRef},
    plan::{self, Bounds, cross, side},
};

/// The ways in which a mesh can be malformed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DefectKind {
    /// A polygon has no area, faces down, or has an edge with no length.
    NoArea,
    /// A polygon is not convex.
    Concave,
    /// A polygon's height triangles do not cover it once.
    Detail,
    /// Two neighbours do not agree on the edge between them.
    Neighbours,
    /// Two polygons overlap, less than half the agent's height apart.
    Overlap,
    /// Two polygons lie edge to edge on one floor, but are not joined.
    Gap,
    /// A seam joins two polygons across more than the agent can climb.
    FalseJoin,
}

impl fmt::Display for DefectKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoArea => "has no area, or an edge with no length",
            Self::Concave => "is not convex",
            Self::Detail => "is not covered once by its height triangles",
            Self::Neighbours => "disagrees with a neighbour about their edge",
            Self::Overlap => "overlaps another on the same floor",
            Self::Gap => "lies edge to edge with another but is not joined to it",
            Self::FalseJoin => "is joined at a seam to another that is too far above or below",
        })
    }
}

/// The first thing that [`NavMesh::validate`] found wrong.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("polygon {polygon} of tile {tile} {kind}, at {at}")]
#[non_exhaustive]
pub struct Defect {
    /// What is wrong.
    pub kind: DefectKind,
    /// The tile that holds the polygon.
    pub tile: TileKey,
    /// The polygon's index in it.
    pub polygon: usize,
    /// The other polygon concerned, if there is one.
    pub other: Option<(TileKey, usize)>,
    /// Where, in the level's axes.
    pub at: Vec3,
}

/// One polygon under examination.
struct Subject<'a> {
    mesh: &'a NavMesh,
    polygon: PolygonRef,
    bounds: Bounds,
    /// How far rounding to `f32` may have moved a corner.
    slack: f32,
}

impl NavMesh {
    /// Checks that polygons are convex and have area, that neighbours agree, that nothing overlaps on
    /// one floor, and that seams have no gaps or false joins. It takes some microseconds a polygon.
    pub fn validate(&self) -> Result<(), Defect> {
        self.polygon_refs().try_for_each(|polygon| {
            let subject = Subject::new(self, polygon);
            subject.check_outline()?;
            subject.check_detail()?;
            subject.check_overlaps()?;
            self.edge_refs(polygon).try_for_each(|(place, edge)| match edge.neighbour() {
                Some(neighbour) => subject.check_portal(place, edge, neighbour),
                None => subject.check_wall(edge),
            })
        })
    }

    /// The part of [`NavMesh::validate`] that a hand-drawn mesh can fail once it has been tidied.
    pub(crate) fn check_overlaps(&self) -> Result<(), Defect> {
        self.polygon_refs().try_for_each(|polygon| Subject::new(self, polygon).check_overlaps())
    }
}

impl<'a> Subject<'a> {
    fn new(mesh: &'a NavMesh, polygon: PolygonRef) -> Self {
        let bounds = mesh.stitched(polygon.slot).tile.lookup.bounds[polygon.index as usize];
        let magnitude = bounds.min.xz().abs().max(bounds.max.xz().abs()).max_element();
        Self { mesh, polygon, bounds, slack: 8.0 * f32::EPSILON * magnitude.max(mesh.unit().per_metre()) }
    }

    fn defect(&self, kind: DefectKind, at: Vec2, other: Option<PolygonRef>) -> Result<(), Defect> {
        let name = |it: PolygonRef| (self.mesh.stitched(it.slot).tile.key(), it.index as usize);
        let ((tile, polygon), at) =
            (name(self.polygon), self.mesh.location_of(self.mesh.spot_at(self.polygon, at)).point);
        Err(Defect { kind, tile, polygon, other: other.map(name), at })
    }

    fn millimetre(&self) -> f32 {
        self.mesh.unit().per_metre() / 1000.0
    }

    /// How far apart in height the ground of this polygon and another is at a point.
    fn rise_to(&self, other: PolygonRef, at: Vec2) -> f32 {
        (self.mesh.spot_at(self.polygon, at).point.y - self.mesh.spot_at(other, at).point.y).abs()
    }

    fn check_outline(&self) -> Result<(), Defect> {
        let edges = self.mesh.edges(self.polygon);
        let first = edges[0].start;
        if self.mesh.shape_of(self.polygon).surface_area() <= 0.0 || edges.iter().any(|it| it.start == it.end)
        {
            return self.defect(DefectKind::NoArea, first, None);
        }
        let turns_right = |a: Vec2, b: Vec2, c: Vec2| {
            side(a, b, c) < -f64::from(self.slack * a.distance(b).max(b.distance(c)).max(a.distance(c)))
        };
        // The second test catches an outline that turns left all the way, but winds round twice.
        let is_concave =
            |(a, b): &(Edge, Edge)| turns_right(a.start, a.end, b.end) || turns_right(first, a.start, a.end);
        plan::ring_pairs(edges)
            .find(is_concave)
            .map_or(Ok(()), |(it, _)| self.defect(DefectKind::Concave, it.end, None))
    }

    fn check_detail(&self) -> Result<(), Defect> {
        let (shape, extent) = (self.mesh.shape_of(self.polygon), self.bounds.max - self.bounds.min);
        let covered: f64 = shape.triangles().map(|triangle| plan::triangle_area(triangle).abs()).sum();
        // Rounded detail points may sit just off the edges.
        let margin = 8.0 * extent.xz().max_element() * (self.slack + extent.max_element() / 16_000.0);
        if (covered - shape.surface_area()).abs() > f64::from(margin) {
            return self.defect(DefectKind::Detail, shape.centre().xz(), None);
        }
        Ok(())
    }

    fn check_overlaps(&self) -> Result<(), Defect> {
        let (mesh, gap) = (self.mesh, self.mesh.agent_height() / 2.0);
        let around = Bounds { min: self.bounds.min - Vec3::Y * gap, max: self.bounds.max + Vec3::Y * gap };
        let mut verdict = Ok(());
        mesh.for_each_polygon_in(&around, |other| {
            if other > self.polygon
                && verdict.is_ok()
                && let Some(at) =
                    common_point(mesh.edges(self.polygon), mesh.edges(other), self.slack + self.millimetre())
                && self.rise_to(other, at) <= gap
            {
                verdict = self.defect(DefectKind::Overlap, at, Some(other));
            }
        });
        verdict
    }

    fn check_portal(&self, place: EdgeRef, edge: &Edge, neighbour: PolygonRef) -> Result<(), Defect> {
        let mesh = self.mesh;
        let agrees = mesh.twin(self.polygon, edge).is_some_and(|twin| {
            let other = mesh.edge(twin);
            (other.start, other.end) == (edge.end, edge.start) && mesh.twin(neighbour, other) == Some(place)
        });
        if !agrees || mesh.island_of(neighbour) != mesh.island_of(self.polygon) {
            return self.defect(DefectKind::Neighbours, edge.start, Some(neighbour));
        }
        // Each side's heights are themselves approximate, so a little more than a step may show.
        let limit = mesh.agent_climb() + mesh.agent_height() / 8.0;
        let samples = [0.1, 0.5, 0.9].map(|share| plan::point_at(edge.start, edge.end, share));
        let is_seam = neighbour.slot != self.polygon.slot;
        let cliff = samples.into_iter().find(|&at| is_seam && self.rise_to(neighbour, at) > limit);
        cliff.map_or(Ok(()), |at| self.defect(DefectKind::FalseJoin, at, Some(neighbour)))
    }

    /// Looks for mesh just outside a wall.
    fn check_wall(&self, edge: &Edge) -> Result<(), Defect> {
        let (mesh, along, step) = (self.mesh, edge.end - edge.start, 2.0 * (self.millimetre() + self.slack));
        // The two sides of a seam may end a few millimetres apart.
        if along.length() < 25.0 * step {
            return Ok(());
        }
        let middle = mesh.spot_at(self.polygon, edge.start.midpoint(edge.end)).point;
        let outside = middle + plan::lift(along.perp().normalize() * step, 0.0);
        // With no radius, the two sides of a thin wall rightly touch, as do the sides of a sharp notch.
        let could_join = |other: PolygonRef| {
            let faces = |it: &Edge| {
                it.neighbour().is_none()
                    && (it.start - it.end).normalize_or_zero().dot(along.normalize()) > 0.99999
            };
            (other.slot != self.polygon.slot || mesh.agent_radius() > 0.0)
                && mesh.edges(other).iter().any(faces)
        };
        let reach = Reach::new(0.0, mesh.agent_climb() / 2.0, mesh.agent_climb() / 2.0);
        let other = mesh.nearest_spot(outside, reach, could_join);
        other.map_or(Ok(()), |other| self.defect(DefectKind::Gap, middle.xz(), Some(other.polygon)))
    }
}

/// A point that lies deeper than `depth` in `other` and also in `one`, if there is any.
fn common_point(one: &[Edge], other: &[Edge], depth: f32) -> Option<Vec2> {
    let separates =
        |edge: &Edge, ring: &[Edge]| ring.iter().all(|it| side(edge.start, edge.end, it.start) <= 0.0);
    if one.iter().any(|edge| separates(edge, other)) || other.iter().any(|edge| separates(edge, one)) {
        return None;
    }
    let mut ring: Vec<DVec2> = one.iter().map(|edge| edge.start.as_dvec2()).collect();
    for edge in other {
        let inward = (edge.end - edge.start).as_dvec2().normalize_or_zero();
        let inside = |point: DVec2| cross(inward, point - edge.start.as_dvec2()) - f64::from(depth);
        let kept = |(from, to): (DVec2, DVec2)| {
            let (here, there) = (inside(from), inside(to));
            [
                (here >= 0.0).then_some(from),
                (here * there < 0.0).then(|| from.lerp(to, here / (here - there))),
            ]
        };
        ring = plan::ring_pairs(&ring).flat_map(kept).flatten().collect();
    }
    (ring.len() >= 3).then(|| (ring.iter().sum::<DVec2>() / ring.len() as f64).as_vec2())
}
