//! The small values that never grow.

use navquery::Reach;
use navquery::glam::Vec3;

/// A point or a direction.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs)]
pub struct NqVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<Vec3> for NqVec3 {
    fn from(point: Vec3) -> Self {
        Self { x: point.x, y: point.y, z: point.z }
    }
}

impl From<NqVec3> for Vec3 {
    fn from(point: NqVec3) -> Self {
        Self::new(point.x, point.y, point.z)
    }
}

/// How far from a point the mesh may be and still count.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct NqReach {
    /// Sideways.
    pub across: f32,
    /// Downwards, to mesh under the point.
    pub below: f32,
    /// Upwards, to mesh over the point.
    pub above: f32,
}

impl From<&NqReach> for Reach {
    fn from(reach: &NqReach) -> Self {
        Self::new(reach.across, reach.below, reach.above)
    }
}
