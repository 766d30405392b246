//! The triangles of one glTF primitive: a list, a strip or a fan.

use glam::DVec3;
use indexmap::IndexSet;

use super::accessors::Array;
use super::buffers::Buffers;
use super::document::{Document, Primitive, item};

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// Only the vertices that are used, since many primitives may share one long array.
pub(super) struct Triangles {
    pub(super) vertices: Vec<DVec3>,
    pub(super) corners: Vec<[u32; 3]>,
}

impl Primitive {
    /// Known without touching a buffer. Points and lines have none.
    pub(super) fn triangle_count(&self, document: &Document) -> Result<usize, String> {
        let Some(positions) = self.attributes.position else { return Ok(0) };
        let corners = item(&document.accessors, "accessor", self.indices.unwrap_or(positions))?.count;
        Ok(match self.mode.unwrap_or(TRIANGLES) {
            TRIANGLES => corners / 3,
            STRIP | FAN => corners.saturating_sub(2),
            _ => 0,
        })
    }

    /// `weights` are those of the morph targets at rest.
    pub(super) fn read(&self, buffers: &Buffers, weights: &[f64]) -> Result<Option<Triangles>, String> {
        let count = self.triangle_count(buffers.document)?;
        let Some(positions) = self.attributes.position.filter(|_| count > 0) else { return Ok(None) };
        let mut layers = vec![(Array::<3>::new(buffers, positions)?, 1.0)];
        for (target, &weight) in self.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
            layers.extend(
                target.position.map(|moves| Array::new(buffers, moves)).transpose()?.map(|m| (m, weight)),
            );
        }
        let indices = self.indices.map(|indices| Array::<1>::new(buffers, indices)).transpose()?;
        let vertex =
            |n: usize| indices.as_ref().and_then(|all| all.get(n)).map_or(n, |[index]| index as usize);

        let mut used = IndexSet::new();
        let corners =
            (0..count).map(|n| self.corners(n).map(|corner| used.insert_full(vertex(corner)).0 as u32));
        let corners = corners.collect();
        let position = |&index: &usize| {
            let layers = layers.iter().map(|(layer, weight)| Some(DVec3::from(layer.get(index)?) * *weight));
            layers
                .sum::<Option<DVec3>>()
                .ok_or_else(|| format!("a triangle uses vertex {index}, which is missing"))
        };
        Ok(Some(Triangles { vertices: used.iter().map(position).collect::<Result<_, _>>()?, corners }))
    }

    fn corners(&self, n: usize) -> [usize; 3] {
        match self.mode {
            Some(STRIP) => [n, n + 1 + n % 2, n + 2 - n % 2],
            Some(FAN) => [0, n + 1, n + 2],
            _ => [3 * n, 3 * n + 1, 3 * n + 2],
        }
    }
}
