//! The way from a file's coordinates to the level's inner frame.

use glam::{DAffine3, DMat3, DVec3, Vec3};
use navquery::Up;

/// Works in f64, and rounds only its result to f32.
pub(super) struct Placement(pub(super) DAffine3);

impl Placement {
    pub(super) fn apply(&self, point: DVec3) -> Vec3 {
        self.0.transform_point3(point).as_vec3()
    }

    pub(super) fn mirrors(&self) -> bool {
        self.0.matrix3.determinant() < 0.0
    }
}

/// The rotation that brings `up` to +Y.
pub(super) fn upright(up: Up) -> DMat3 {
    let [x, y, z] = Vec3::AXES.map(|axis| up.to_y_up(axis).as_dvec3());
    DMat3::from_cols(x, y, z)
}

/// The rotation by so many degrees anticlockwise, as seen from above, if that is a finite number.
pub(super) fn turn_in_plan(degrees: f64) -> Option<DMat3> {
    let (sine, cosine) = libm::sincos(degrees.to_radians());
    // Quarter turns keep walls exactly along the axes.
    let [sine, cosine] =
        [sine, cosine].map(|value| if degrees % 90.0 == 0.0 { value.round() } else { value });
    let columns = [cosine, 0.0, -sine, 0.0, 1.0, 0.0, sine, 0.0, cosine];
    degrees.is_finite().then(|| DMat3::from_cols_array(&columns))
}
