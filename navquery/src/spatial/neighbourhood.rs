//! What can be walked to from a point without leaving a circle round it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    Filter, Location, NavMesh, PolygonId, QueryError, Wall,
    marks::EdgeMarks,
    mesh::{Edge, PolygonRef, distance},
    plan::nearest_on_segment,
    tile::NONE,
};

/// The wall that is nearest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NearestWall {
    /// How far it is, seen from above. The mesh's edge already stands the agent's radius from real walls.
    pub distance: f32,
    /// Its nearest point.
    pub point: Vec3,
    /// The whole edge.
    pub wall: Wall,
}

/// Scratch space for questions about the connected surface round a point. Other floors and the far
/// sides of walls are left out, and links are not taken. Once it is warm, queries do not allocate.
#[derive(Clone, Debug, Default)]
pub struct Neighbourhood {
    seen: EdgeMarks,
    pub(super) polygons: Vec<PolygonRef>,
}

impl Neighbourhood {
    /// Scratch space that serves any mesh.
    pub fn new() -> Self {
        Self::default()
    }

    /// The polygons that can be walked to within `radius` of `centre`, starting with its own.
    pub fn polygons(
        &mut self,
        mesh: &NavMesh,
        centre: Location,
        radius: f32,
        filter: &Filter,
    ) -> Result<impl Iterator<Item = PolygonId>, QueryError> {
        let (centre, radius) = (mesh.spot_of(centre)?, distance(radius)?);
        self.spread(mesh, centre.polygon, centre.point.xz(), radius, filter, |_, _| radius);
        Ok(self.polygons.iter().map(|&polygon| mesh.id_of(polygon)))
    }

    /// Visits each wall within `radius` of `centre`. The border of an excluded area is a wall too.
    pub fn walls(
        &mut self,
        mesh: &NavMesh,
        centre: Location,
        radius: f32,
        filter: &Filter,
        mut visit: impl FnMut(Wall),
    ) -> Result<(), QueryError> {
        let (centre, radius) = (mesh.spot_of(centre)?, distance(radius)?);
        self.spread(mesh, centre.polygon, centre.point.xz(), radius, filter, |polygon, edge| {
            visit(mesh.wall(polygon, edge));
            radius
        });
        Ok(())
    }

    /// The nearest wall within `radius` of `centre`, which may be infinite.
    pub fn nearest_wall(
        &mut self,
        mesh: &NavMesh,
        centre: Location,
        radius: f32,
        filter: &Filter,
    ) -> Result<Option<NearestWall>, QueryError> {
        let (spot, mut nearest) = (mesh.spot_of(centre)?, None);
        let centre = spot.point.xz();
        self.spread(mesh, spot.polygon, centre, distance(radius)?, filter, |polygon, edge| {
            let point = nearest_on_segment(edge.start, edge.end, centre);
            nearest = Some((polygon, *edge));
            point.distance(centre)
        });
        Ok(nearest.map(|(polygon, edge)| {
            let point = nearest_on_segment(edge.start, edge.end, centre);
            NearestWall {
                distance: point.distance(centre),
                point: mesh.location_of(mesh.spot_at(polygon, point)).point,
                wall: mesh.wall(polygon, &edge),
            }
        }))
    }

    /// Gathers the polygons, breadth first, in the Y-up frame. `meet_wall` is called with each wall
    /// within the radius, and gives the radius from then on.
    pub(crate) fn spread(
        &mut self,
        mesh: &NavMesh,
        first: PolygonRef,
        centre: Vec2,
        mut radius: f32,
        filter: &Filter,
        mut meet_wall: impl FnMut(PolygonRef, &Edge) -> f32,
    ) {
        self.seen.reset(mesh);
        self.polygons.clear();
        self.admit(mesh, first);
        let mut next = 0;
        while let Some(&polygon) = self.polygons.get(next) {
            next += 1;
            for edge in mesh.edges(polygon) {
                if nearest_on_segment(edge.start, edge.end, centre).distance_squared(centre)
                    <= radius * radius
                {
                    match filter.beyond(mesh, edge) {
                        Some(neighbour) => self.admit(mesh, neighbour),
                        None => radius = meet_wall(polygon, edge),
                    }
                }
            }
        }
    }

    #[inline]
    fn admit(&mut self, mesh: &NavMesh, polygon: PolygonRef) {
        // A tile has more edges than polygons, so there are marks enough.
        let mark = self.seen.base(mesh, polygon.slot) + polygon.index as usize;
        if self.seen.marks.get(mark) == NONE {
            self.seen.marks.set(mark, 0);
            self.polygons.push(polygon);
        }
    }
}
