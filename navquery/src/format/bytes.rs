//! Little-endian numbers, variable-length counts and text.

use glam::Vec3;

use super::FormatError;
use crate::TileKey;

const TOO_SHORT: FormatError = FormatError::Malformed("a section ends in the middle of its contents");

/// How many bytes an index below `limit` takes.
fn index_width(limit: usize) -> usize {
    match limit {
        0..=0x100 => 1,
        0x101..=0x1_0000 => 2,
        _ => 4,
    }
}

#[derive(Default)]
pub(crate) struct Writer(pub(crate) Vec<u8>);

impl Writer {
    pub(crate) fn put<const N: usize>(&mut self, bytes: [u8; N]) {
        self.0.extend_from_slice(&bytes);
    }

    /// Unsigned LEB128.
    pub(crate) fn count(&mut self, mut value: usize) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }

    pub(crate) fn indices(&mut self, indices: &[u32], limit: usize) {
        let width = index_width(limit);
        indices.iter().for_each(|index| self.0.extend_from_slice(&index.to_le_bytes()[..width]));
    }

    pub(crate) fn point(&mut self, point: Vec3) {
        point.to_array().into_iter().for_each(|value| self.put(value.to_le_bytes()));
    }

    pub(crate) fn key(&mut self, key: TileKey) {
        self.put(key.x.to_le_bytes());
        self.put(key.z.to_le_bytes());
    }

    pub(crate) fn text(&mut self, text: &str) {
        self.count(text.len());
        self.0.extend_from_slice(text.as_bytes());
    }
}

pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl<'a> Reader<'a> {
    pub(crate) fn bytes(&mut self, length: usize) -> Result<&'a [u8], FormatError> {
        self.0.split_off(..length).ok_or(TOO_SHORT)
    }

    #[inline]
    pub(crate) fn take<const N: usize>(&mut self) -> Result<[u8; N], FormatError> {
        let Some((&first, rest)) = self.0.split_first_chunk() else { return Err(TOO_SHORT) };
        self.0 = rest;
        Ok(first)
    }

    pub(crate) fn u32(&mut self) -> Result<u32, FormatError> {
        self.take().map(u32::from_le_bytes)
    }

    pub(crate) fn f32(&mut self) -> Result<f32, FormatError> {
        self.take().map(f32::from_le_bytes)
    }

    /// Unsigned LEB128 of at most 32 bits.
    #[inline]
    pub(crate) fn number(&mut self) -> Result<u32, FormatError> {
        let mut value = 0;
        for shift in [0, 7, 14, 21, 28] {
            let [byte] = self.take()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80
                && let Ok(value) = u32::try_from(value)
            {
                return Ok(value);
            }
        }
        Err(FormatError::Malformed("a count has more than 32 bits"))
    }

    /// The number of items that follow, each of at least `item_size` bytes.
    #[inline]
    pub(crate) fn count(&mut self, item_size: usize) -> Result<usize, FormatError> {
        let count = self.number()? as usize;
        if count <= self.0.len() / item_size { Ok(count) } else { Err(TOO_SHORT) }
    }

    /// Replaces `indices` with the next `count`.
    pub(crate) fn indices(
        &mut self,
        count: usize,
        limit: usize,
        indices: &mut Vec<u32>,
    ) -> Result<(), FormatError> {
        let width = index_width(limit);
        let bytes = self.bytes(count.saturating_mul(width))?;
        indices.clear();
        match width {
            1 => indices.extend(bytes.iter().map(|&index| u32::from(index))),
            2 => {
                indices.extend(bytes.as_chunks().0.iter().map(|&index| u32::from(u16::from_le_bytes(index))))
            }
            _ => indices.extend(bytes.as_chunks().0.iter().map(|&index| u32::from_le_bytes(index))),
        }
        Ok(())
    }

    pub(crate) fn point(&mut self) -> Result<Vec3, FormatError> {
        Ok(Vec3::new(self.f32()?, self.f32()?, self.f32()?))
    }

    pub(crate) fn key(&mut self) -> Result<TileKey, FormatError> {
        Ok(TileKey::new(self.u32()?.cast_signed(), self.u32()?.cast_signed()))
    }

    pub(crate) fn text(&mut self) -> Result<&'a str, FormatError> {
        let length = self.count(1)?;
        str::from_utf8(self.bytes(length)?).map_err(|_| FormatError::Malformed("text is not UTF-8"))
    }
}
