//! What saved games are written with: their frame, and the bytes of plain values.
//!
//! A save is a magic number, a version, its values back to back, and a checksum. Numbers are little-endian, a list
//! starts with its length, and a choice with a byte that says which.

use std::collections::{BTreeMap, VecDeque};

use glam::{Vec2, Vec3};

use super::{
    FormatError, Reader, Writer,
    container::{check_version, without_checksum},
};
use crate::{AreaId, Filter, Link, PolygonId, Reach, TileKey, Up};

/// One kind of save.
pub(crate) struct Frame {
    pub(crate) magic: [u8; 8],
    /// The one that is written, and the newest that is read.
    pub(crate) version: u32,
    /// What it holds, for messages.
    pub(crate) name: &'static str,
}

impl Frame {
    pub(crate) fn wrap(&self, contents: impl FnOnce(&mut Writer)) -> Vec<u8> {
        let mut out = Writer::default();
        out.put(self.magic);
        out.put(self.version.to_le_bytes());
        contents(&mut out);
        out.put(crc32fast::hash(&out.0).to_le_bytes());
        out.0
    }

    pub(crate) fn open<'a>(&self, bytes: &'a [u8]) -> Result<Reader<'a>, FormatError> {
        let rest = bytes.strip_prefix(&self.magic).ok_or(FormatError::NotASave { expected: self.name })?;
        let version = rest.first_chunk().ok_or(FormatError::CutOff)?;
        check_version(u32::from_le_bytes(*version), self.version)?;
        let checked = without_checksum(bytes, "the save")?;
        checked.get(self.magic.len() + version.len()..).map(Reader).ok_or(FormatError::CutOff)
    }
}

/// A value that goes into a save, and comes back the same to the bit. Each takes at least one byte.
pub(crate) trait Saved: Sized {
    fn save(&self, out: &mut Writer);
    fn load(input: &mut Reader<'_>) -> Result<Self, FormatError>;
}

pub(crate) const UNKNOWN_CHOICE: FormatError = FormatError::Malformed("a value is of no known kind");

/// Saves the listed fields of structs, in that order. A field that is left out is a compile error.
macro_rules! saved_structs {
    ($($name:ident { $($field:ident),* $(,)? })*) => {$(
        impl $crate::format::saved::Saved for $name {
            fn save(&self, out: &mut $crate::format::Writer) {
                $($crate::format::saved::Saved::save(&self.$field, out);)*
            }

            fn load(input: &mut $crate::format::Reader<'_>) -> Result<Self, $crate::FormatError> {
                Ok(Self { $($field: $crate::format::saved::Saved::load(input)?),* })
            }
        }
    )*};
}

/// Saves each variant of enums as its number, and then its fields.
macro_rules! saved_enums {
    ($($name:ident { $($tag:literal = $variant:ident $(($item:ident))? $({ $($field:ident),* })?),* $(,)? })*) => {$(
        impl $crate::format::saved::Saved for $name {
            fn save(&self, out: &mut $crate::format::Writer) {
                match self {$(
                    Self::$variant $(($item))? $({ $($field),* })? => {
                        out.put([$tag]);
                        $($crate::format::saved::Saved::save($item, out);)?
                        $($($crate::format::saved::Saved::save($field, out);)*)?
                    }
                )*}
            }

            fn load(input: &mut $crate::format::Reader<'_>) -> Result<Self, $crate::FormatError> {
                match input.take()? {
                    $([$tag] => {
                        $(let $item = $crate::format::saved::Saved::load(input)?;)?
                        $($(let $field = $crate::format::saved::Saved::load(input)?;)*)?
                        Ok(Self::$variant $(($item))? $({ $($field),* })?)
                    })*
                    _ => Err($crate::format::saved::UNKNOWN_CHOICE),
                }
            }
        }
    )*};
}

pub(crate) use {saved_enums, saved_structs};

macro_rules! saved_numbers {
    ($($number:ty),*) => {$(
        impl Saved for $number {
            fn save(&self, out: &mut Writer) {
                out.put(self.to_le_bytes());
            }

            fn load(input: &mut Reader<'_>) -> Result<Self, FormatError> {
                input.take().map(Self::from_le_bytes)
            }
        }
    )*};
}

/// Saves a type as another, by way of two conversions.
macro_rules! saved_as {
    ($name:ty => $plain:ty, $to_plain:expr, $from_plain:expr) => {
        impl $crate::format::saved::Saved for $name {
            fn save(&self, out: &mut $crate::format::Writer) {
                let to_plain: fn(&Self) -> $plain = $to_plain;
                $crate::format::saved::Saved::save(&to_plain(self), out);
            }

            fn load(input: &mut $crate::format::Reader<'_>) -> Result<Self, $crate::FormatError> {
                <$plain as $crate::format::saved::Saved>::load(input).map($from_plain)
            }
        }
    };
}

pub(crate) use saved_as;

saved_numbers!(u8, u16, u32, u64, i32, f32);
saved_as!(bool => u8, |&it| it.into(), |it| it != 0);
saved_as!(usize => u64, |&it| it as u64, |it| it.try_into().unwrap_or(usize::MAX));
saved_as!(Vec2 => [f32; 2], Vec2::to_array, Vec2::from_array);
saved_as!(Vec3 => [f32; 3], Vec3::to_array, Vec3::from_array);
saved_as!(AreaId => u16, |it| it.0, AreaId);
saved_as!(PolygonId => [u32; 4], |it| it.to_bits(), PolygonId::from_bits);

saved_structs! {
    TileKey { x, z }
    Reach { across, below, above }
    Link { name, id, from, to, one_way, cost, area, width }
}

saved_enums! {
    Up { 0 = Y, 1 = Z }
}

impl Saved for String {
    fn save(&self, out: &mut Writer) {
        out.text(self);
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, FormatError> {
        input.text().map(str::to_owned)
    }
}

impl Saved for Filter {
    fn save(&self, out: &mut Writer) {
        Vec::from_iter(self.rules()).save(out);
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, FormatError> {
        let (rules, mut filter) = (Vec::<(Option<f32>, bool)>::load(input)?, Self::default());
        for (area, (cost, is_excluded)) in (0..=u16::MAX).map(AreaId).zip(rules) {
            if let Some(cost) = cost {
                filter.set_cost(area, cost).map_err(|_| FormatError::Malformed("a cost is out of range"))?;
            }
            if is_excluded {
                filter.exclude(area)
            } else {
                filter.include(area)
            };
        }
        Ok(filter)
    }
}

impl<T: Saved> Saved for Option<T> {
    fn save(&self, out: &mut Writer) {
        self.is_some().save(out);
        self.iter().for_each(|value| value.save(out));
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, FormatError> {
        bool::load(input)?.then(|| T::load(input)).transpose()
    }
}

impl<T: Saved> Saved for Box<T> {
    fn save(&self, out: &mut Writer) {
        T::save(self, out);
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, FormatError> {
        T::load(input).map(Self::new)
    }
}

impl<A: Saved, B: Saved> Saved for (A, B) {
    fn save(&self, out: &mut Writer) {
        self.0.save(out);
        self.1.save(out);
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, FormatError> {
        Ok((A::load(input)?, B::load(input)?))
    }
}

impl<T: Saved + Copy + Default, const N: usize> Saved for [T; N] {
    fn save(&self, out: &mut Writer) {
        self.iter().for_each(|item| item.save(out));
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, FormatError> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = T::load(input)?;
        }
        Ok(items)
    }
}

impl<T: Saved> Saved for Vec<T> {
    fn save(&self, out: &mut Writer) {
        out.count(self.len());
        self.iter().for_each(|item| item.save(out));
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, FormatError> {
        (0..input.count(1)?).map(|_| T::load(input)).collect()
    }
}

impl<T: Saved> Saved for VecDeque<T> {
    fn save(&self, out: &mut Writer) {
        out.count(self.len());
        self.iter().for_each(|item| item.save(out));
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, FormatError> {
        Vec::load(input).map(Self::from)
    }
}

impl<K: Saved + Ord, V: Saved> Saved for BTreeMap<K, V> {
    fn save(&self, out: &mut Writer) {
        out.count(self.len());
        for (key, value) in self {
            key.save(out);
            value.save(out);
        }
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, FormatError> {
        Vec::<(K, V)>::load(input).map(Self::from_iter)
    }
}

/// Bytes in a format of their own.
impl Writer {
    pub(crate) fn block(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.0.extend_from_slice(bytes);
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn block(&mut self) -> Result<&'a [u8], FormatError> {
        let length = self.count(1)?;
        self.bytes(length)
    }
}
