//! Height detail is rounded to a lattice, so that a point takes six bytes in a file.
//!
//! The spacing is a power of two, which makes rounding exact and repeatable: a tile read from a
//! file equals the tile that was written. In a polygon 25 m across, points move by at most 0.5 mm.

use glam::{DVec3, Vec3};

/// The points that are whole multiples of two to this power.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lattice(pub(crate) i8);

impl Lattice {
    /// The finest lattice on which all of `points` are within an `i16` of `anchor`.
    pub(super) fn fitting(anchor: Vec3, points: &[Vec3]) -> Self {
        let reach = points.iter().map(|&point| (point - anchor).abs().max_element()).fold(0.0, f32::max);
        let spacing = f64::from(reach) / f64::from(i16::MAX - 2);
        let exponent_above = (spacing.to_bits() >> 52) as i32 - 1022;
        Self(exponent_above.clamp(-40, 40) as i8)
    }

    pub(super) fn spacing(self) -> f64 {
        f64::from_bits(((1023 + i64::from(self.0)) as u64) << 52)
    }

    fn nearest(self, point: Vec3) -> DVec3 {
        // Adding and removing 1.5 * 2^52 rounds to a whole number without a call into libm.
        const SHIFT: f64 = 6_755_399_441_055_744.0;
        let steps = point.as_dvec3() / self.spacing();
        DVec3::select(steps.abs().cmplt(DVec3::splat(SHIFT / 4.0)), (steps + SHIFT) - SHIFT, steps)
    }

    pub(crate) fn encode(self, anchor: Vec3, point: Vec3) -> [i16; 3] {
        (self.nearest(point) - self.nearest(anchor)).to_array().map(|steps| steps as i16)
    }

    pub(crate) fn decode(self, anchor: Vec3, steps: [i16; 3]) -> Vec3 {
        ((self.nearest(anchor) + DVec3::from(steps.map(f64::from))) * self.spacing()).as_vec3()
    }
}
