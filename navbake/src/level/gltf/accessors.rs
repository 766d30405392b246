//! Typed arrays in a glTF file, whatever their component type, stride or sparseness.

use super::buffers::Buffers;
use super::document::{Accessor, item};

/// An accessor with no view is all zeros, and nothing in the file bounds its size.
const MAX_UNBACKED_ELEMENTS: usize = 1 << 24;

/// An array whose elements have `N` components, read in place. f64 holds every type exactly.
pub(super) struct Array<'a, const N: usize> {
    pub(super) len: usize,
    dense: Dense<'a>,
    /// The elements that differ from `dense`, sorted by index.
    sparse: Vec<(usize, [f64; N])>,
}

enum Dense<'a> {
    Zeros,
    Stored(Elements<'a>),
    /// By Draco, in place of what the accessor would read.
    Unpacked(Vec<f32>, Component),
}

impl<'a, const N: usize> Array<'a, N> {
    pub(super) fn new(buffers: &'a Buffers, index: usize) -> Result<Self, String> {
        let accessor = item(&buffers.document.accessors, "accessor", index)?;
        Self::of(buffers, accessor).map_err(|problem| format!("accessor {index}: {problem}"))
    }

    /// The numbers that Draco unpacked for an accessor.
    pub(super) fn unpacked(accessor: &Accessor, numbers: Vec<f32>) -> Result<Self, String> {
        let component = Component::new(accessor.component_type, accessor.normalized)?;
        Ok(Self { len: numbers.len() / N, dense: Dense::Unpacked(numbers, component), sparse: Vec::new() })
    }

    fn of(buffers: &'a Buffers, accessor: &Accessor) -> Result<Self, String> {
        let expected = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        if accessor.r#type != expected {
            return Err(format!("its type is {:.20}, where {expected} is needed", accessor.r#type));
        }
        let component = Component::new(accessor.component_type, accessor.normalized)?;
        let elements = |view, offset, count| Elements::new(buffers.view(view)?, offset, count, component, N);
        let dense = accessor.buffer_view.map(|view| elements(view, accessor.byte_offset, accessor.count));
        if dense.is_none() && accessor.count > MAX_UNBACKED_ELEMENTS {
            return Err(format!("it claims {} elements, but has no data", accessor.count));
        }
        let mut sparse = Vec::new();
        if let Some(given) = &accessor.sparse {
            let values = elements(given.values.buffer_view, given.values.byte_offset, given.count)?;
            let (view, whole) = (buffers.view(given.indices.buffer_view)?, given.indices.component_type);
            let indices = Elements::new(
                view,
                given.indices.byte_offset,
                given.count,
                Component::new(whole, false)?,
                1,
            )?;
            sparse.extend((0..given.count).map(|n| (indices.get::<1>(n)[0] as usize, values.get(n))));
            sparse.sort_by_key(|(index, _)| *index);
        }
        Ok(Self {
            len: accessor.count,
            dense: dense.transpose()?.map_or(Dense::Zeros, Dense::Stored),
            sparse,
        })
    }

    pub(super) fn get(&self, index: usize) -> Option<[f64; N]> {
        (index < self.len).then(|| match self.sparse.binary_search_by_key(&index, |(index, _)| *index) {
            Ok(found) => self.sparse[found].1,
            Err(_) => match &self.dense {
                Dense::Zeros => [0.0; N],
                Dense::Stored(elements) => elements.get(index),
                Dense::Unpacked(numbers, kind) => {
                    std::array::from_fn(|n| kind.scaled(numbers[index * N + n].into()))
                }
            },
        })
    }
}

/// Bytes that are known to hold all of their elements.
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: Component,
}

impl<'a> Elements<'a> {
    fn new(
        (view, stride): (&'a [u8], Option<usize>),
        offset: usize,
        count: usize,
        component: Component,
        width: usize,
    ) -> Result<Self, String> {
        let size = component.size * width;
        let stride = stride.filter(|&stride| stride > 0).unwrap_or(size);
        let needed = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        match view.get(offset..) {
            Some(bytes) if bytes.len() >= needed => Ok(Self { bytes, stride, component }),
            _ => Err(format!("its {count} elements run past the end of their buffer view")),
        }
    }

    fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        let Component { size, read, .. } = self.component;
        std::array::from_fn(|n| self.component.scaled(read(&self.bytes[index * self.stride + n * size..])))
    }
}

#[derive(Clone, Copy)]
struct Component {
    size: usize,
    read: fn(&[u8]) -> f64,
    /// The value that stands for 1, if the type is normalised.
    full_scale: Option<f64>,
}

impl Component {
    fn scaled(self, value: f64) -> f64 {
        self.full_scale.map_or(value, |full_scale| (value / full_scale).max(-1.0))
    }

    fn new(code: u32, normalized: bool) -> Result<Self, String> {
        let (size, read, full_scale): (_, fn(&[u8]) -> f64, _) = match code {
            5120 => (1, |b| (b[0] as i8).into(), Some(127.0)),
            5121 => (1, |b| b[0].into(), Some(255.0)),
            5122 => (2, |b| i16::from_le_bytes([b[0], b[1]]).into(), Some(32767.0)),
            5123 => (2, |b| u16::from_le_bytes([b[0], b[1]]).into(), Some(65535.0)),
            5125 => (4, |b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(), None),
            5126 => (4, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(), None),
            _ => return Err(format!("the component type {code} is unknown")),
        };
        Ok(Self { size, read, full_scale: full_scale.filter(|_| normalized) })
    }
}
