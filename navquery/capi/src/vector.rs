//! The small values that never grow.

use navquery::glam::Vec3;
use navquery::{Reach, TileKey};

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
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

impl From<Reach> for NqReach {
    fn from(reach: Reach) -> Self {
        Self { across: reach.across, below: reach.below, above: reach.above }
    }
}

/// A square of the grid of tiles.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct NqTileKey {
    pub x: i32,
    pub z: i32,
}

impl From<TileKey> for NqTileKey {
    fn from(key: TileKey) -> Self {
        Self { x: key.x, z: key.z }
    }
}

impl From<NqTileKey> for TileKey {
    fn from(key: NqTileKey) -> Self {
        Self::new(key.x, key.z)
    }
}
