//! The colours that the debug view and the map share.

use glam::U8Vec4;

use crate::verify::ChangeKind;

/// sRGB and opacity, as `0xRRGGBBAA`.
#[derive(Clone, Copy)]
pub(super) struct Colour(pub(super) u32);

pub(super) const EDGE: Colour = Colour(0x1d35_2f30);
pub(super) const BOUNDARY: Colour = Colour(0x1420_28ff);
pub(super) const SOURCE: Colour = Colour(0xb9b4_aa70);
pub(super) const CELL: Colour = Colour(0x1f7a_4dff);
pub(super) const TILE: Colour = Colour(0x3f51_b5ff);
pub(super) const LINK: Colour = Colour(0x8e3f_d6ff);
pub(super) const PATH: Colour = Colour(0xff6a_00ff);
pub(super) const FAULT: Colour = Colour(0xe019_2dff);
pub(super) const GAIN: Colour = Colour(0x1565_ffff);
pub(super) const WHITE: Colour = Colour(0xffff_ffff);
pub(super) const SOURCE_FLOOR: Colour = Colour(0xb9b4_aaff);
pub(super) const SOURCE_WALL: Colour = Colour(0x5c56_4dff);
const WATER: Colour = Colour(0x4ba3_e3ff);

pub(super) const SERIES: [u32; 9] = [
    0x63c2_8bff,
    0xe6c2_6eff,
    0xe58b_b5ff,
    0xa78b_e0ff,
    0xb07d_55ff,
    0x3fd0_c9ff,
    0xc3d9_4eff,
    0xf28e_6bff,
    0x8798_abff,
];

/// One of a series of colours that are easy to tell apart.
pub(super) fn series(index: usize) -> Colour {
    Colour(SERIES[index % SERIES.len()])
}

/// The ground is green, and no other area is. Water in any colour but blue would mislead.
pub(super) fn area(id: usize, name: &str) -> Colour {
    match id {
        0 => series(0),
        _ if name.eq_ignore_ascii_case("water") => WATER,
        _ => series(1 + (id - 1) % (SERIES.len() - 1)),
    }
}

pub(super) fn change(kind: ChangeKind) -> Colour {
    match kind {
        ChangeKind::Gained => GAIN,
        ChangeKind::Lost => FAULT,
        ChangeKind::Relabelled => PATH,
    }
}

impl Colour {
    pub(super) fn is_opaque(self) -> bool {
        self.0 & 0xff == 0xff
    }

    /// This colour moved towards another by a share from 0 to 1.
    pub(super) fn mixed(self, other: Self, share: f32) -> Self {
        let [from, to] = [self, other].map(|colour| U8Vec4::from_array(colour.0.to_be_bytes()).as_vec4());
        Self(u32::from_be_bytes(from.lerp(to, share).round().as_u8vec4().to_array()))
    }

    /// Linear red, green and blue, and opacity, by the sRGB transfer function.
    pub(super) fn to_linear(self) -> [f32; 4] {
        let [red, green, blue, opacity] = self.0.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
        let linear = |value: f32| match value {
            ..=0.04045 => value / 12.92,
            _ => libm::powf((value + 0.055) / 1.055, 2.4).min(1.0),
        };
        [linear(red), linear(green), linear(blue), opacity]
    }
}
