//! The way from a file's coordinates to the level's inner frame.

use glam::{DAffine3, DMat3, DVec3, Vec3};
use navquery::Up;

/// Works in f64, and rounds only its result to f32.
pub(super) struct Placement(pub(super) DAffine3);

impl Placement {
    pub(super) fn apply(&self, point: DVec3) -> Vec3 {
        self.0.transform_point3(point).as_vec3()
    }
}

/// The rotation that brings `up` to +Y.
pub(super) fn upright(up: Up) -> DMat3 {
    let [x, y, z] = Vec3::AXES.map(|axis| up.to_y_up(axis).as_dvec3());
    DMat3::from_cols(x, y, z)
}
