//! The shapes that can be put in an agent's way, and the ground that each takes from it.

use std::sync::Arc;

use glam::{BVec3, Quat, Vec2, Vec2Swizzles, Vec3};

use super::{
    ObstacleId,
    carve::{Cutter, Fill, Outline, bounds, flatten},
};
use crate::{AreaId, MAX_COORDINATE, NavMesh, QueryError, mesh::Hole, plan::Bounds};

/// Round padding is drawn with straight sides, which stray outwards by up to this share of the agent's radius.
const PADDING_SLACK: f32 = 0.1;

/// A cylinder is drawn with sides that stray outwards by up to this share of its radius, which makes 16 of them.
const HULL_SLACK: f64 = 0.02;

/// In grains. With less slack than this, a corner that is hardly rounded would get sides too short to cut along.
const LEAST_SLACK: f32 = 16.0;

/// A convex solid that agents walk round, or that paints the ground, in the level's axes.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    /// The solid is their hull, widened sideways by `radius` and swept upwards by `height`.
    pub(super) points: Vec<Vec3>,
    pub(super) radius: f32,
    pub(super) height: f32,
    pub(super) effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Effect {
    Blocks,
    BlocksAboveClimb,
    Paints(AreaId),
}

impl Obstacle {
    /// An upright cylinder that stands on `base`.
    pub fn cylinder(base: Vec3, radius: f32, height: f32) -> Self {
        Self { points: vec![base], radius, height, effect: Effect::Blocks }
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
        Self { points: (0..8).map(corner).collect(), radius: 0.0, height: 0.0, effect: Effect::Blocks }
    }

    /// An upright prism on the convex hull of `base`, from its lowest point to `height` over its highest.
    pub fn prism(base: &[Vec3], height: f32) -> Self {
        Self { points: base.to_vec(), radius: 0.0, height, effect: Effect::Blocks }
    }

    /// Lets agents step over it wherever its top is no more than their climb above the floor.
    #[must_use]
    pub fn steppable(self) -> Self {
        Self { effect: Effect::BlocksAboveClimb, ..self }
    }

    /// Makes it block nothing, and give the ground that it stands on another of the mesh's areas.
    ///
    /// Paint is not padded. It reaches floors up to the agent's climb below the solid, and covers older paint.
    #[must_use]
    pub fn painting(self, area: AreaId) -> Self {
        Self { effect: Effect::Paints(area), ..self }
    }

    /// The area that it paints, unless it blocks.
    pub(crate) fn paint(&self) -> Option<AreaId> {
        if let Effect::Paints(area) = self.effect { Some(area) } else { None }
    }

    /// The ring of the upright prism round it, and that prism's foot and top, in the Y-up frame.
    pub(crate) fn upright_hull(&self, mesh: &NavMesh) -> (Vec<Vec2>, [f32; 2]) {
        let points = self.points.iter().map(|&point| mesh.up().to_y_up(point));
        let (solid, radius) = (Bounds::of(points.clone()), f64::from(self.radius.max(grain(mesh))));
        let slack = (radius * HULL_SLACK).max(f64::from(LEAST_SLACK * grain(mesh)));
        let outline = Outline::around(&Vec::from_iter(points.map(flatten)), radius, slack);
        let ring = outline.corners().into_iter().map(|corner| corner.as_vec2().yx());
        (ring.collect(), [solid.min.y, solid.max.y + self.height])
    }

    /// The ground that it covers for the mesh's agent.
    pub(super) fn cutter(&self, id: ObstacleId, mesh: &NavMesh) -> Result<Cutter, QueryError> {
        let points = self.points.iter().map(|&point| mesh.inner_point(point));
        let points = points.collect::<Result<Vec<Vec3>, _>>()?;
        let is_size = |size: f32| (0.0..=MAX_COORDINATE).contains(&size);
        if points.is_empty() || !is_size(self.radius) || !is_size(self.height) {
            return Err(QueryError::OutOfRange);
        }
        let (grain, solid) = (grain(mesh), Bounds::of(points.iter().copied()));
        // Touching a floor from below, or the agent's head from above, blocks nothing.
        let (padding, below, above) = match self.effect {
            Effect::Blocks => (mesh.agent_radius(), mesh.agent_height() - grain, -grain),
            Effect::BlocksAboveClimb => {
                (mesh.agent_radius(), mesh.agent_height() - grain, -mesh.agent_climb() - grain)
            }
            Effect::Paints(_) => (0.0, mesh.agent_climb() + grain, grain),
        };
        let outline = Outline::around(
            &points.into_iter().map(flatten).collect::<Vec<_>>(),
            f64::from((self.radius + padding).max(grain)),
            f64::from((mesh.agent_radius() * PADDING_SLACK).max(LEAST_SLACK * grain)),
        );
        let ([min, max], heights) =
            (bounds(outline.corners()), [solid.min.y - below, solid.max.y + self.height + above]);
        let [min, max] =
            [(min, heights[0]), (max, heights[1])].map(|(flat, y)| crate::plan::lift(flat.as_vec2().yx(), y));
        let fill = match self.effect {
            Effect::Paints(area) if area.index() >= mesh.areas().len() => {
                return Err(QueryError::UnknownArea(area));
            }
            Effect::Paints(area) => Fill::Paint(area),
            Effect::Blocks | Effect::BlocksAboveClimb => {
                let corners = outline.corners().into_iter().map(|corner| corner.as_vec2().yx()).collect();
                Fill::Hole(Arc::new(Hole { corners, padding, heights }))
            }
        };
        Ok(Cutter { id, outline, bounds: Bounds { min, max }, fill })
    }
}

/// A length that is nothing to the mesh's agent: under half a millimetre for a person.
pub(super) fn grain(mesh: &NavMesh) -> f32 {
    (mesh.agent_height() / 5000.0).max(mesh.unit().per_metre() * 1e-6)
}
