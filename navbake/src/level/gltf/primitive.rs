//! The triangles of one glTF primitive: a list, a strip or a fan, plain or compressed.

use foldhash::fast::FixedState;
use glam::DVec3;
use indexmap::IndexSet;

use super::accessors::Array;
use super::buffers::Buffers;
use super::document::{Document, Draco, Primitive, item};
use super::draco::Unpacked;

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;
const POSITION: &str = "POSITION";

/// Four joints that move a vertex, each with its weight.
type Influences = [(usize, f64); 4];

/// Only the vertices that are used, since many primitives may share one long array.
pub(super) struct Triangles {
    pub(super) vertices: Vec<DVec3>,
    pub(super) corners: Vec<[u32; 3]>,
    /// For each set of four joints, those of each vertex. Read only for a skin.
    pub(super) influences: Vec<Vec<Influences>>,
}

impl Primitive {
    /// Known without touching a buffer. Points and lines have none.
    pub(super) fn triangle_count(&self, document: &Document) -> Result<usize, String> {
        let Some(positions) = self.attributes.get(POSITION)? else { return Ok(0) };
        let corners = item(&document.accessors, "accessor", self.indices.unwrap_or(positions))?.count;
        Ok(match self.mode.unwrap_or(TRIANGLES) {
            TRIANGLES => corners / 3,
            STRIP | FAN => corners.saturating_sub(2),
            _ => 0,
        })
    }

    /// `weights` are those of the morph targets.
    pub(super) fn read(
        &self,
        buffers: &Buffers,
        weights: &[f64],
        is_skinned: bool,
    ) -> Result<Option<Triangles>, String> {
        let count = self.triangle_count(buffers.document)?;
        if count == 0 {
            return Ok(None);
        }
        let reader = Reader::new(self, buffers, count)?;
        let mut used = IndexSet::with_hasher(FixedState::default());
        let corners =
            reader.triangles(count)?.into_iter().map(|it| it.map(|it| used.insert_full(it).0 as u32));
        let corners = corners.collect();
        let used = Vec::from_iter(used);

        let positions = reader.attribute::<3>(POSITION)?.map(|all| pick(&all, &used)).transpose()?;
        let mut vertices: Vec<_> = positions.into_iter().flatten().map(DVec3::from).collect();
        for (target, &weight) in self.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
            let Some(moves) = target.get(POSITION)? else { continue };
            let moves = pick(&Array::<3>::new(buffers, moves)?, &used)?;
            vertices.iter_mut().zip(moves).for_each(|(vertex, by)| *vertex += DVec3::from(by) * weight);
        }
        let influences = if is_skinned { reader.influences(&used)? } else { Vec::new() };
        Ok(Some(Triangles { vertices, corners, influences }))
    }

    fn corners(&self, n: usize) -> [usize; 3] {
        match self.mode {
            Some(STRIP) => [n, n + 1 + n % 2, n + 2 - n % 2],
            Some(FAN) => [0, n + 1, n + 2],
            _ => [3 * n, 3 * n + 1, 3 * n + 2],
        }
    }
}

/// Gives a primitive's arrays, whether they lie in accessors or in its Draco data.
struct Reader<'a, 'file> {
    primitive: &'a Primitive,
    buffers: &'a Buffers<'file>,
    draco: Option<(&'a Draco, Unpacked)>,
}

impl<'a, 'file> Reader<'a, 'file> {
    /// Draco data is left packed if the file has the same plainly too.
    fn new(primitive: &'a Primitive, buffers: &'a Buffers<'file>, triangles: usize) -> Result<Self, String> {
        let mut arrays = primitive.attributes.get(POSITION)?.into_iter().chain(primitive.indices);
        let is_plain =
            arrays.all(|it| buffers.document.accessors.get(it).is_some_and(|it| it.buffer_view.is_some()));
        let draco = match &primitive.extensions.draco {
            Some(draco) if !is_plain => {
                Some((draco, Unpacked::new(buffers.view(draco.buffer_view)?.0, triangles)?))
            }
            _ => None,
        };
        Ok(Self { primitive, buffers, draco })
    }

    fn triangles(&self, count: usize) -> Result<Vec<[usize; 3]>, String> {
        if let Some((_, unpacked)) = &self.draco {
            return Ok(unpacked.triangles());
        }
        let indices =
            self.primitive.indices.map(|indices| Array::<1>::new(self.buffers, indices)).transpose()?;
        let vertex =
            |n: usize| indices.as_ref().and_then(|all| all.get(n)).map_or(n, |[index]| index as usize);
        Ok((0..count).map(|n| self.primitive.corners(n).map(vertex)).collect())
    }

    fn attribute<const N: usize>(&self, name: &str) -> Result<Option<Array<'a, N>>, String> {
        let Some(accessor) = self.primitive.attributes.get(name)? else { return Ok(None) };
        if let Some((draco, unpacked)) = &self.draco
            && let Some(id) = draco.attributes.get(name)?
        {
            let numbers = unpacked.attribute(id, N).ok_or_else(|| format!("its Draco data has no {name}"))?;
            return Array::unpacked(item(&self.buffers.document.accessors, "accessor", accessor)?, numbers)
                .map(Some);
        }
        Array::new(self.buffers, accessor).map(Some)
    }

    fn influences(&self, used: &[usize]) -> Result<Vec<Vec<Influences>>, String> {
        let mut sets = Vec::new();
        while let Some(joints) = self.attribute::<4>(&format!("JOINTS_{}", sets.len()))?
            && let Some(weights) = self.attribute::<4>(&format!("WEIGHTS_{}", sets.len()))?
        {
            let pairs = pick(&joints, used)?.into_iter().zip(pick(&weights, used)?);
            sets.push(
                pairs
                    .map(|(joints, weights)| [0, 1, 2, 3].map(|n| (joints[n] as usize, weights[n])))
                    .collect(),
            );
        }
        Ok(sets)
    }
}

fn pick<const N: usize>(array: &Array<N>, used: &[usize]) -> Result<Vec<[f64; N]>, String> {
    let element =
        |&index| array.get(index).ok_or_else(|| format!("a triangle uses vertex {index}, which is missing"));
    used.iter().map(element).collect()
}
