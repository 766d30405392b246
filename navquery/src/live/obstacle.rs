//! The shapes that can be put in an agent's way, and the ground that each takes from it.

use glam::{BVec3, Quat, Vec3};

use super::carve::{Cutter, Outline, bounds, flatten};
use crate::{MAX_COORDINATE, NavMesh, QueryError, plan::Bounds};

/// Round padding is drawn with straight sides, which stray outwards by up to this share of the agent's radius.
const PADDING_SLACK: f32 = 0.1;

/// A convex solid that agents walk round, in the level's axes.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    /// The solid is their hull, widened sideways by `radius` and swept upwards by `height`.
    points: Vec<Vec3>,
    radius: f32,
    height: f32,
}

impl Obstacle {
    /// An upright cylinder that stands on `base`.
    pub fn cylinder(base: Vec3, radius: f32, height: f32) -> Self {
        Self { points: vec![base], radius, height }
    }

    /// A box, turned about its centre. A tilted box blocks as the upright prism round it does.
    pub fn cuboid(centre: Vec3, half_extents: Vec3, rotation: Quat) -> Self {
        // Written out, because glam's own product may round differently from one processor to another.
        let turn = |point: Vec3| {
            let twice = 2.0 / (rotation.xyz().length_squared() + rotation.w * rotation.w);
            point + rotation.xyz().cross(rotation.xyz().cross(point) + point * rotation.w) * twice
        };
        let corner = |bits: u8| {
            let signs = BVec3::from([1, 2, 4].map(|bit| bits & bit == 0));
            centre + turn(Vec3::select(signs, half_extents, -half_extents))
        };
        Self { points: (0..8).map(corner).collect(), radius: 0.0, height: 0.0 }
    }

    /// An upright prism on the convex hull of `base`, from its lowest point to `height` over its highest.
    pub fn prism(base: &[Vec3], height: f32) -> Self {
        Self { points: base.to_vec(), radius: 0.0, height }
    }

    /// Pads the solid by the radius of the mesh's agent, and extends it downwards by that agent's height.
    pub(super) fn cutter(&self, mesh: &NavMesh) -> Result<Cutter, QueryError> {
        let points = self.points.iter().map(|&point| mesh.inner_point(point));
        let points = points.collect::<Result<Vec<Vec3>, _>>()?;
        let is_size = |size: f32| (0.0..=MAX_COORDINATE).contains(&size);
        if points.is_empty() || !is_size(self.radius) || !is_size(self.height) {
            return Err(QueryError::OutOfRange);
        }
        let grain = grain(mesh);
        let outline = Outline::around(
            &points.iter().copied().map(flatten).collect::<Vec<_>>(),
            f64::from((self.radius + mesh.agent_radius()).max(grain)),
            f64::from((mesh.agent_radius() * PADDING_SLACK).max(16.0 * grain)),
        );
        let ([min, max], solid) = (bounds(outline.corners()).map(|it| it.as_vec2()), Bounds::of(points));
        // Touching a floor from below, or the agent's head from above, blocks nothing.
        let bounds = Bounds {
            min: Vec3::new(min.y, solid.min.y - mesh.agent_height() + grain, min.x),
            max: Vec3::new(max.y, solid.max.y + self.height - grain, max.x),
        };
        Ok(Cutter { outline, bounds })
    }
}

/// A length that is nothing to the mesh's agent: under half a millimetre for a person.
pub(super) fn grain(mesh: &NavMesh) -> f32 {
    (mesh.agent_height() / 5000.0).max(mesh.unit().per_metre() * 1e-6)
}
