//! What the searches for drops, jumps and climbs share.

use glam::Vec3;
use navquery::{NavMesh, Reach};

use super::hazards::Hazards;
use crate::level::{Collider, LinkLimits, Recipe};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Drop,
    Jump,
    Climb,
    Vault,
}

/// A way off the ground from one point of the mesh to another, with +Y up.
#[derive(Clone, Copy)]
pub(super) struct Trajectory {
    pub(super) kind: Kind,
    pub(super) ends: [Vec3; 2],
}

impl Trajectory {
    pub(super) fn length(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }
}

/// Tries trajectories from a mesh's edges against the level.
pub(super) struct Finder<'a> {
    pub(super) collider: &'a Collider<'a>,
    pub(super) hazards: Hazards<'a>,
    pub(super) mesh: &'a NavMesh,
    pub(super) limits: LinkLimits,
}

impl Finder<'_> {
    /// The nearest point of the mesh.
    pub(super) fn on_mesh(&self, point: Vec3, reach: Reach) -> Option<Vec3> {
        let up = self.mesh.up();
        Some(up.to_y_up(self.mesh.snap(up.from_y_up(point), reach).ok()??.point))
    }

    /// Whether the agent's feet can follow a line with its body touching nothing, and entering no forbidden volume.
    pub(super) fn is_open(&self, way: &[Vec3]) -> bool {
        way.array_windows()
            .all(|&[from, to]| self.hazards.are_avoided(from, to) && self.collider.is_clear(from, to))
    }

    pub(super) fn slack(&self) -> f32 {
        slack(self.collider.recipe)
    }
}

/// How far past its limit a ledge or a gap may measure, so that one exactly at the limit counts from any angle.
pub(crate) fn slack(recipe: &Recipe) -> f32 {
    recipe.cell_size / 16.0
}
