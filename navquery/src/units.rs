//! A level's up axis and unit of length.

use std::{fmt, str::FromStr};

use glam::Vec3;

/// The axis that points up in a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Up {
    /// +Y is up, as in glTF.
    #[default]
    Y,
    /// +Z is up, as in Blender and most CAD tools.
    Z,
}

impl Up {
    /// Rotates a point or direction from the level's axes into the frame in which tiles are kept.
    #[inline]
    pub fn to_y_up(self, point: Vec3) -> Vec3 {
        match self {
            Self::Y => point,
            // Subtracting from zero, unlike negating, never gives -0.
            Self::Z => Vec3::new(point.x, point.z, 0.0 - point.y),
        }
    }

    /// The inverse of [`Up::to_y_up`].
    #[inline]
    pub fn from_y_up(self, point: Vec3) -> Vec3 {
        match self {
            Self::Y => point,
            Self::Z => Vec3::new(point.x, 0.0 - point.z, point.y),
        }
    }
}

impl fmt::Display for Up {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Y => "y",
            Self::Z => "z",
        })
    }
}

impl FromStr for Up {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        parse(name, [Self::Y, Self::Z], "y or z")
    }
}

/// The length of one unit in a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// `m`
    #[default]
    Metre,
    /// `cm`
    Centimetre,
    /// `mm`
    Millimetre,
    /// `in`
    Inch,
    /// `ft`
    Foot,
}

impl Unit {
    /// How many metres one unit is.
    pub fn metres(self) -> f64 {
        match self {
            Self::Metre => 1.0,
            Self::Centimetre => 0.01,
            Self::Millimetre => 0.001,
            Self::Inch => 0.0254,
            Self::Foot => 0.3048,
        }
    }

    /// How many units one metre is.
    pub(crate) fn per_metre(self) -> f32 {
        self.metres().recip() as f32
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Metre => "m",
            Self::Centimetre => "cm",
            Self::Millimetre => "mm",
            Self::Inch => "in",
            Self::Foot => "ft",
        })
    }
}

impl FromStr for Unit {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let units = [Self::Metre, Self::Centimetre, Self::Millimetre, Self::Inch, Self::Foot];
        parse(name, units, "m, cm, mm, in or ft")
    }
}

/// Text that names no [`Up`] or [`Unit`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, found {found:?}")]
pub struct UnknownName {
    expected: &'static str,
    found: String,
}

pub(crate) fn parse<T: fmt::Display, const N: usize>(
    name: &str,
    choices: [T; N],
    expected: &'static str,
) -> Result<T, UnknownName> {
    let choice = choices.into_iter().find(|choice| choice.to_string().eq_ignore_ascii_case(name));
    choice.ok_or_else(|| UnknownName { expected, found: name.to_owned() })
}
