//! A filter and a mesh's switches, worked out once for a whole search.

use crate::{AreaId, Filter, NavMesh, mesh::PolygonRef};

#[derive(Clone, Debug, Default)]
pub(super) struct Costs {
    pub(super) filter: Filter,
    /// Each area's cost, infinite if it may not be entered.
    rates: Vec<f32>,
    /// The least of them.
    pub(super) least: f32,
    /// Whether all areas are allowed and cost the same, so that a search need not look at them.
    pub(super) are_uniform: bool,
}

impl Costs {
    pub(super) fn set(&mut self, mesh: &NavMesh, filter: &Filter) {
        self.filter.copy_from(filter);
        self.rates.clear();
        let rate = |area| filter.cost(mesh, AreaId(area as u16)).unwrap_or(f32::INFINITY);
        self.rates.extend((0..mesh.areas.len()).map(rate));
        self.least = self.rates.iter().copied().fold(f32::INFINITY, f32::min);
        self.are_uniform = self.rates.iter().all(|&rate| rate == self.least);
    }

    /// The cost of a unit of length in a polygon.
    #[inline]
    pub(super) fn rate(&self, mesh: &NavMesh, polygon: PolygonRef) -> f32 {
        if self.are_uniform { self.least } else { self.rates[mesh.area_of(polygon).index()] }
    }

    pub(super) fn rates(&self) -> &[f32] {
        &self.rates
    }
}
