//! Random points, spread evenly by area seen from above, from the caller's own generator.

use glam::{Vec2, Vec3Swizzles};

use super::Neighbourhood;
use crate::{
    Filter, Location, NavMesh, QueryError,
    mesh::{PolygonRef, distance},
    plan::{clamp_share, side},
};

/// Each try succeeds about half the time, except on a sliver that barely enters the circle.
const MOST_TRIES: usize = 256;

/// Chooses among weighted items with a number from 0 to 1. `None` if nothing has weight.
fn choose<T>(items: impl Iterator<Item = (T, f64)> + Clone, draw: f32) -> Option<T> {
    let items = items.filter(|(_, weight)| *weight > 0.0);
    let mut left = items.clone().map(|(_, weight)| weight).sum::<f64>() * f64::from(clamp_share(draw));
    let mut chosen = None;
    for (item, weight) in items {
        chosen = Some(item);
        left -= weight;
        if left < 0.0 {
            break;
        }
    }
    chosen
}

impl NavMesh {
    /// A point anywhere that the filter allows, or `None` if there is none. `random` gives numbers from 0 to 1.
    pub fn random_point(&self, filter: &Filter, mut random: impl FnMut() -> f32) -> Option<Location> {
        let allowed = |area, size| if filter.cost(self, area).is_some() { size } else { 0.0 };
        let tiles = self.filled_slots().map(|slot| {
            (
                slot,
                self.stitched(slot).tile.area_sizes().iter().map(|&(area, size)| allowed(area, size)).sum(),
            )
        });
        let slot = choose(tiles, random())?;
        let polygons = (0..).zip(self.stitched(slot).tile.polygons());
        let index =
            choose(polygons.map(|(index, it)| (index, allowed(it.area(), it.surface_area()))), random())?;
        let polygon = PolygonRef { slot, index };
        Some(self.location_of(self.spot_at(polygon, self.random_in(polygon, &mut random)?)))
    }

    fn random_in(&self, polygon: PolygonRef, random: &mut impl FnMut() -> f32) -> Option<Vec2> {
        let first = self.edges(polygon).first()?.start;
        let edge = choose(
            self.edges(polygon).iter().map(|edge| (edge, side(edge.start, edge.end, first))),
            random(),
        )?;
        let mut shares = Vec2::new(clamp_share(random()), clamp_share(random()));
        if shares.element_sum() > 1.0 {
            shares = 1.0 - shares;
        }
        Some(first + (edge.start - first) * shares.x + (edge.end - first) * shares.y)
    }
}

impl Neighbourhood {
    /// A point within `radius` of `centre` that can be walked to without leaving that circle.
    ///
    /// `random` gives numbers from 0 to 1. If next to none of the circle is mesh, this is `centre` itself.
    pub fn random_point(
        &mut self,
        mesh: &NavMesh,
        centre: Location,
        radius: f32,
        filter: &Filter,
        mut random: impl FnMut() -> f32,
    ) -> Result<Location, QueryError> {
        let (spot, radius) = (mesh.spot_of(centre)?, distance(radius)?);
        let centre = spot.point.xz();
        self.spread(mesh, spot.polygon, centre, radius, filter, |_, _| radius);

        // Each polygon is sampled through the smaller of two shapes that cover its part of the circle:
        // itself, or its bounds cut to the circle's. Rejecting what falls outside leaves an even spread.
        let cover = |polygon: PolygonRef| {
            let bounds = mesh.stitched(polygon.slot).tile.lookup.bounds[polygon.index as usize];
            let min = bounds.min.xz().max(centre - radius);
            let size = bounds.max.xz().min(centre + radius) - min;
            let (boxed, whole) = (size.as_dvec2().element_product(), mesh.shape_of(polygon).surface_area());
            ((polygon, (boxed < whole).then_some((min, size))), boxed.min(whole))
        };
        let attempt = |_| {
            let (polygon, boxed) = choose(self.polygons.iter().copied().map(cover), random())?;
            let point = match boxed {
                Some((min, size)) => min + size * Vec2::new(random(), random()),
                None => mesh.random_in(polygon, &mut random)?,
            };
            (point.distance(centre) <= radius && mesh.nearest_in(polygon, point) == point)
                .then(|| mesh.spot_at(polygon, point))
        };
        Ok(mesh.location_of((0..MOST_TRIES).find_map(attempt).unwrap_or(spot)))
    }
}
