//! A filter and a mesh's switches, worked out once for a whole search.

use std::ops::BitOr;

use crate::{AreaId, Filter, NavMesh, mesh::PolygonRef};

/// Some areas. Those that are 31 apart share a bit, which only makes a search sweep more than it need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct AreaSet(pub(crate) u32);

impl AreaSet {
    /// Stands for any border between costs.
    pub(crate) const BORDERS: Self = Self(1 << 31);

    pub(crate) fn of(area: AreaId) -> Self {
        Self(1 << (area.0 % 31))
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for AreaSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Costs {
    pub(super) filter: Filter,
    /// Each area's cost, infinite if it may not be entered.
    by_area: Vec<f32>,
    /// The same, but a shut area has the cost of any that it was baked as one with, as hops may lie in either.
    by_area_of_hops: Vec<f32>,
    /// The least cost of any ground.
    pub(super) least: f32,
    /// Whether all ground is allowed and costs the same, so that a search need not look at areas.
    pub(super) are_uniform: bool,
    /// Whether any two kinds of ground that are allowed differ in cost.
    pub(super) differ: bool,
    /// Whether every area costs what it was baked with.
    pub(super) are_baked: bool,
    /// Whether that holds of every area that is not shut.
    pub(super) only_shuts: bool,
    /// Whether any ground costs less than it was baked with.
    pub(super) has_discounts: bool,
    /// Whether the borders between areas that are not shut are just those that were baked.
    pub(super) has_baked_borders: bool,
    /// Whether some area, which only links can be in, costs less than any ground.
    pub(super) has_cheaper_links: bool,
    /// The areas that are shut, or have gained or lost a border with another, since they were baked.
    pub(super) unsettled: AreaSet,
}

impl Costs {
    /// Takes all ground to be the same.
    pub(super) const ALIKE: Self = Self {
        filter: Filter::NONE,
        by_area: Vec::new(),
        by_area_of_hops: Vec::new(),
        least: 1.0,
        only_shuts: false,
        has_discounts: false,
        has_baked_borders: false,
        are_uniform: true,
        differ: false,
        are_baked: false,
        has_cheaper_links: false,
        unsettled: AreaSet(0),
    };

    /// Those of the default filter, on a mesh whose switches are as they were baked.
    pub(crate) fn baked(mesh: &NavMesh) -> Self {
        let mut costs = Self::default();
        costs.set(mesh, &Filter::default());
        costs
    }

    pub(super) fn set(&mut self, mesh: &NavMesh, filter: &Filter) {
        self.filter.copy_from(filter);
        self.by_area.clear();
        let cost = |area| filter.cost(mesh, AreaId(area as u16)).unwrap_or(f32::INFINITY);
        self.by_area.extend((0..mesh.areas.len()).map(cost));
        self.least = mesh.ground_areas().map(|area| self.of_area(area)).fold(f32::INFINITY, f32::min);
        self.are_uniform = mesh.ground_areas().all(|area| self.of_area(area) == self.least);
        self.differ =
            mesh.ground_areas().map(|area| self.of_area(area)).any(|it| it.is_finite() && it != self.least);
        self.are_baked = self.by_area.iter().zip(mesh.areas()).all(|(&cost, baked)| cost == baked.cost);
        self.has_cheaper_links = self.by_area.iter().any(|&cost| cost < self.least);
        self.by_area_of_hops.clone_from(&self.by_area);
        (self.unsettled, self.only_shuts, self.has_baked_borders) = (AreaSet::default(), true, true);
        self.has_discounts = false;
        if !self.are_baked {
            self.compare_with_baked(mesh);
        }
    }

    fn compare_with_baked(&mut self, mesh: &NavMesh) {
        let costs = |area: AreaId| (mesh.areas()[area.index()].cost, self.by_area[area.index()]);
        for area in mesh.ground_areas().filter(|&area| costs(area).0 != costs(area).1) {
            let (baked, now) = costs(area);
            self.has_discounts |= now < baked;
            let mut open = mesh.ground_areas().map(costs).filter(|(_, now)| now.is_finite());
            if now.is_infinite() {
                self.by_area_of_hops[area.index()] =
                    open.find(|other| other.0 == baked).map_or(now, |other| other.1);
            } else {
                self.only_shuts = false;
                if open.all(|other| (baked == other.0) == (now == other.1)) {
                    continue;
                }
                self.has_baked_borders = false;
            }
            self.unsettled = self.unsettled | AreaSet::of(area);
        }
    }

    /// The least cost of any area, whether or not the mesh has ground in it.
    pub(super) fn least_of_all(&self) -> f32 {
        self.by_area.iter().copied().fold(f32::INFINITY, f32::min)
    }

    /// `None` if the mesh has no such area.
    #[inline]
    pub(super) fn of_any_area(&self, area: AreaId) -> Option<f32> {
        self.by_area.get(area.index()).copied()
    }

    #[inline]
    pub(super) fn of_hops_in(&self, area: AreaId) -> f32 {
        self.by_area_of_hops[area.index()]
    }

    #[inline]
    pub(super) fn of_area(&self, area: AreaId) -> f32 {
        self.by_area[area.index()]
    }

    /// The cost of a unit of length in a polygon.
    #[inline]
    pub(super) fn of(&self, mesh: &NavMesh, polygon: PolygonRef) -> f32 {
        if self.are_uniform { self.least } else { self.of_area(mesh.area_of(polygon)) }
    }
}
