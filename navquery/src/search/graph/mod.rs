//! The graph that searches run on: waypoints, joined by the straight hops that a taut path can make.
//!
//! At one cost it holds every shortest path: Oh and Leong, "Edge N-Level Sparse Visibility Graphs", 2017, prune
//! theirs in the same way. Hops are found by a `sweep`. The index only remembers the sweeps of the mesh as it
//! was baked, so a search that finds a memory out of date sweeps again, and gets the same answer more slowly.

mod live;
mod sight;
mod sweep;

use glam::Vec2;

pub(super) use self::sweep::most_cones;
pub(super) use live::PAGE;
pub(super) use sight::{Origin, Sight, View};

use super::{
    costs::{AreaSet, Costs},
    index::{HopList, IndexInUse, Sightline, TileIndex},
    refraction::critical_cost,
    waypoint::{Hop, Kind, Node, Waypoint},
};
use crate::{NavMesh, mesh::PolygonRef};

/// What a search reads but never changes.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) mesh: &'a NavMesh,
    pub(super) costs: &'a Costs,
    pub(super) index: &'a IndexInUse,
    pub(super) tiles: &'a [TileIndex],
    /// The areas whose borders are not, under these costs, where the index has them.
    pub(super) unsettled: AreaSet,
    /// Whether the graph is taken to be as it was baked, whatever has changed since.
    pub(super) is_baked: bool,
    /// How far apart crossings lie.
    pub(super) spacing: f32,
}

impl<'a> Scene<'a> {
    pub(super) fn new(mesh: &'a NavMesh, costs: &'a Costs, index: &'a IndexInUse) -> Self {
        Self {
            mesh,
            costs,
            index,
            tiles: index.tiles(),
            is_baked: false,
            unsettled: costs.unsettled,
            spacing: index.spacing(mesh),
        }
    }

    /// The baked graph, if a search between two polygons can run on it.
    ///
    /// Obstacles, removed tiles and shut areas only close ways. So a path that is good in the baked graph, and
    /// that they have left open, is good among them too.
    pub(super) fn baked(self, ends: [PolygonRef; 2], is_exact: bool) -> Option<Self> {
        let (baked, costs) = (Self { is_baked: true, ..self }, self.costs);
        let is_as_baked = self.index.is_pristine() && self.unsettled == AreaSet::default();
        let only_closes = costs.has_baked_borders && (costs.only_shuts || self.index.painted.is_empty());
        // An end with no list sweeps the mesh as it is. A change in sight mostly shows as a live waypoint.
        let may_sweep = is_as_baked || !is_exact;
        let can_join =
            |end: PolygonRef| self.tile(end.slot).is_some() && (may_sweep || baked.sightlines(end).is_some());
        (only_closes && ends.into_iter().all(can_join)).then_some(baked)
    }

    /// The same scene with crossings of its own.
    pub(super) fn with_spacing(self, spacing: f32) -> Self {
        Self { spacing, unsettled: self.unsettled | AreaSet::BORDERS, ..self }
    }

    #[inline]
    pub(super) fn slot_count(&self) -> u32 {
        self.mesh.slots.len().max(self.tiles.len()) as u32
    }

    /// The index of the tile in a slot, if that is still the tile that it was made for.
    #[inline]
    pub(super) fn tile(&self, slot: u32) -> Option<&'a TileIndex> {
        self.index.fits(slot).then(|| &self.tiles[slot as usize])
    }

    /// [`Scene::tile`], if it also lists exactly the waypoints that these costs give.
    #[inline]
    pub(super) fn settled_tile(&self, slot: u32) -> Option<&'a TileIndex> {
        self.tile(slot).filter(|tile| !tile.areas.meets(self.unsettled))
    }

    /// The hops from a node, if the index has them and nothing that its sweep saw has changed.
    #[inline]
    pub(super) fn known_hops(&self, node: Node) -> Option<&'a [Hop]> {
        if self.is_baked {
            return Some(self.tiles[node.slot as usize].hops_of(node.number as usize));
        }
        let tile = self.tile(node.slot)?;
        let list: &HopList = tile.hop_lists.get(node.number as usize)?;
        (!list.areas.meets(self.unsettled) && !self.index.has_changed_within(tile, list.reach))
            .then(|| tile.hops_of(node.number as usize))
    }

    /// Whether all that stops a line in this polygon was there when it was baked.
    #[inline]
    pub(super) fn is_as_baked(&self, polygon: PolygonRef) -> bool {
        let mut beyond = self.mesh.edges(polygon).iter().filter_map(|edge| edge.neighbour());
        self.settled_tile(polygon.slot).is_some()
            || (self.tile(polygon.slot).is_some()
                && beyond.all(|it| self.costs.of(self.mesh, it).is_finite()))
    }

    /// The baked graph's cones of sight into a polygon, if it has a list of them.
    #[inline]
    pub(super) fn sightlines(&self, polygon: PolygonRef) -> Option<&'a [Sightline]> {
        self.tile(polygon.slot).filter(|_| self.is_baked)?.sightlines.of(polygon)
    }

    /// The cost of the ground that a node goes on over.
    #[inline]
    pub(super) fn cost_on(&self, waypoint: &Waypoint, way: usize) -> f32 {
        self.costs.of_hops_in(waypoint.areas[way])
    }

    /// Only hops shorter than this, over ground of this cost, may cost less than their straight line.
    #[inline(always)]
    pub(super) fn longest_bent_hop(&self, cost: f32) -> f32 {
        /// From further away, some crossing lies within 14° of the best direction.
        const SPACINGS: f32 = 2.0;
        if cost > self.costs.least { SPACINGS * self.spacing } else { 0.0 }
    }

    /// What a hop from `from` costs, over ground of this cost.
    ///
    /// No row of crossings has one just where a path from nearby would leave dear ground. So a short hop may
    /// meet the border at the critical angle, and go the rest of the way along its cheap side.
    #[inline(always)]
    pub(super) fn hop_cost<'b>(
        &self,
        from: Vec2,
        cost: f32,
        hop: &Hop,
        to: impl FnOnce() -> &'b Waypoint,
    ) -> f32 {
        let length = from.distance(hop.point);
        if length >= self.longest_bent_hop(cost) {
            return cost * length;
        }
        let to = to();
        match (to.kind, self.cost_on(to, hop.to.way())) {
            (Kind::Crossing { ends, .. }, beyond) if beyond < cost => {
                critical_cost(ends, from, to.point, beyond, cost)
            }
            _ => cost * length,
        }
    }
}
