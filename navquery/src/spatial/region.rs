//! The polygons that lie in a box or a circle, whether or not they are connected.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    NavMesh, PolygonId, QueryError, Reach,
    plan::{Bounds, side},
};

impl NavMesh {
    /// Visits each polygon that meets the box between two corners, seen from above, and whose range
    /// of heights meets the box's.
    pub fn polygons_in_box(
        &self,
        one: Vec3,
        other: Vec3,
        mut visit: impl FnMut(PolygonId),
    ) -> Result<(), QueryError> {
        let bounds = Bounds::of([self.inner_point(one)?, self.inner_point(other)?]);
        let (min, max) = (bounds.min.xz(), bounds.max.xz());
        let corners = [min, Vec2::new(min.x, max.y), max, Vec2::new(max.x, min.y)];
        self.for_each_polygon_in(&bounds, |polygon| {
            if self
                .edges(polygon)
                .iter()
                .all(|edge| corners.iter().any(|&it| side(edge.start, edge.end, it) >= 0.0))
            {
                visit(self.id_of(polygon));
            }
        });
        Ok(())
    }

    /// Visits each polygon within `reach.across` of `centre`, seen from above, whose range of heights
    /// comes within reach. [`Neighbourhood`](crate::Neighbourhood) finds only those that are connected.
    pub fn polygons_in_circle(
        &self,
        centre: Vec3,
        reach: Reach,
        mut visit: impl FnMut(PolygonId),
    ) -> Result<(), QueryError> {
        let (centre, reach) = (self.inner_point(centre)?, reach.checked()?);
        self.for_each_polygon_in(&reach.around(centre), |polygon| {
            if self.nearest_in(polygon, centre.xz()).distance(centre.xz()) <= reach.across {
                visit(self.id_of(polygon));
            }
        });
        Ok(())
    }
}
