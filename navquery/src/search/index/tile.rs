//! One tile's part of the index.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
    sync::{Arc, OnceLock},
};

use super::{Layout, Row, sightlines::Sightlines};
use crate::{
    NavMesh, Tile, TileKey,
    mesh::{EdgeRef, PolygonRef},
    search::{
        costs::{AreaSet, Costs},
        waypoint::{Hop, Kind, Waypoint, barrier_from, fan, fan_back, holds_crossings, through},
    },
    tile::{NONE, slice},
};

/// In [`TileIndex::corner_at`], a corner on a seam that the next tile lists.
pub(crate) const ELSEWHERE: u32 = NONE - 1;

/// The tiles and areas that a sweep has looked at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    areas: AreaSet,
    least: TileKey,
    greatest: TileKey,
    last_slot: u32,
}

impl Default for Footprint {
    fn default() -> Self {
        let [least, greatest] = [i32::MAX, i32::MIN].map(|it| TileKey::new(it, it));
        Self { areas: AreaSet::default(), least, greatest, last_slot: NONE }
    }
}

impl Footprint {
    #[inline]
    pub(crate) fn add_tile(&mut self, tiles: &[TileIndex], slot: u32) {
        if std::mem::replace(&mut self.last_slot, slot) != slot
            && let Some(&TileIndex { key, .. }) = tiles.get(slot as usize)
        {
            self.least = TileKey::new(self.least.x.min(key.x), self.least.z.min(key.z));
            self.greatest = TileKey::new(self.greatest.x.max(key.x), self.greatest.z.max(key.z));
        }
    }

    #[inline]
    pub(crate) fn add_polygon(&mut self, tiles: &[TileIndex], polygon: PolygonRef) {
        let tile = &tiles[polygon.slot as usize];
        self.areas = self.areas | tile.areas_round.get(polygon.index as usize).copied().unwrap_or(tile.areas);
        self.add_tile(tiles, polygon.slot);
    }

    /// The list that ends at `end`, of a node in the tile at `key`.
    pub(crate) fn list(self, key: TileKey, end: u32) -> HopList {
        let steps = |from: i32, to: i32| to.saturating_sub(from).clamp(0, u8::MAX.into()) as u8;
        let (least, greatest) = (self.least, self.greatest);
        let reach = [
            steps(least.x, key.x),
            steps(least.z, key.z),
            steps(key.x, greatest.x),
            steps(key.z, greatest.z),
        ];
        HopList { end, areas: self.areas, reach }
    }
}

/// Where one node's hops end in [`TileIndex::hops`], and the [`Footprint`] of its sweep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HopList {
    pub(crate) end: u32,
    pub(crate) areas: AreaSet,
    /// How many tiles it reached towards -x, -z, +x and +z. 255 is any number.
    pub(crate) reach: [u8; 4],
}

/// A clone shares its data.
#[derive(Clone, Default)]
pub(crate) struct TileIndex {
    /// `None` for a vacant slot.
    pub(crate) tile: Option<Arc<Tile>>,
    pub(crate) key: TileKey,
    /// See [`surroundings`].
    pub(crate) surroundings: u64,
    /// The areas in the tile and at its rim, and the greatest baked cost in it.
    pub(crate) areas: AreaSet,
    pub(crate) dearest: f32,
    /// For each polygon, the areas that touch it. Empty if that is `areas` for all.
    areas_round: Arc<[AreaSet]>,

    /// Corners and crossings in the order of their edges, and then the ends of links.
    pub(crate) waypoints: Arc<[Waypoint]>,
    pub(crate) first_link_end: u32,
    /// For each edge, the waypoint that is the corner at its start, or `NONE`, or [`ELSEWHERE`].
    pub(crate) corner_at: Arc<[u32]>,
    /// For each edge, where its crossings begin and end. Empty if the tile has none.
    crossings: Arc<[Range<u32>]>,
    /// The waypoints in the order of their places, worked out when a search first asks.
    by_place: Arc<OnceLock<Vec<u32>>>,

    /// One for each node.
    pub(crate) hop_lists: Arc<[HopList]>,
    pub(crate) hops: Arc<[Hop]>,
    /// The greatest [`HopList::reach`] in each direction.
    pub(crate) reach: [u8; 4],
    pub(crate) sightlines: Sightlines,
    /// One for each waypoint.
    pub(crate) rows: Arc<[Row]>,
}

impl TileIndex {
    /// Knows which tile is in the slot, and nothing of the ways across it.
    pub(crate) fn bare(mesh: &NavMesh, slot: u32) -> Self {
        let tile = &mesh.stitched(slot).tile;
        let dearest = tile.polygons().map(|it| mesh.areas()[it.area().index()].cost).fold(0.0, f32::max);
        Self { tile: Some(tile.clone()), key: tile.key(), dearest, ..Self::default() }
    }

    /// Lists the waypoints of the tile in a slot, with no hops yet.
    pub(crate) fn new(
        mesh: &NavMesh,
        costs: &Costs,
        slot: u32,
        Layout { spacing, has_sightlines }: Layout,
    ) -> Self {
        let edge_count = mesh.stitched(slot).edges.len();
        let (mut waypoints, mut corner_at, mut crossings) = (Vec::new(), vec![NONE; edge_count], Vec::new());
        for edge in edges_of(mesh, slot) {
            let beyond = mesh.edge(edge).neighbour();
            let is_barrier = beyond.is_none_or(|it| costs.of(mesh, it) != costs.of(mesh, edge.polygon));
            if is_barrier && let Some(corner) = Waypoint::corner(mesh, costs, edge) {
                name_corner(mesh, costs, edge, slot, waypoints.len() as u32, &mut corner_at);
                waypoints.push(corner);
            }
            if is_barrier && beyond.is_some() && holds_crossings(mesh, edge) {
                let first = waypoints.len() as u32;
                waypoints.extend(Waypoint::crossings(mesh, costs, edge, spacing));
                crossings.resize(edge_count, 0..0);
                crossings[edge.index as usize] = first..waypoints.len() as u32;
            }
            // Ground that is listed elsewhere comes in over a seam on its right.
            if !is_barrier
                && beyond.is_some_and(|it| it.slot != slot)
                && let Some(barrier) = barrier_from(mesh, costs, edge).filter(|it| it.polygon.slot != slot)
                && Waypoint::corner(mesh, costs, barrier).is_some()
            {
                name_corner(mesh, costs, barrier, slot, ELSEWHERE, &mut corner_at);
            }
        }
        let first_link_end = waypoints.len() as u32;
        waypoints.extend(mesh.link_ends_in(slot).iter().map(|it| Waypoint::link(mesh, it.end, it.spot)));
        let (areas, areas_round) = areas_round(mesh, costs, slot);
        Self {
            surroundings: surroundings(mesh, slot),
            areas,
            areas_round,
            waypoints: waypoints.into(),
            first_link_end,
            corner_at: corner_at.into(),
            crossings: crossings.into(),
            sightlines: if has_sightlines {
                Sightlines::empty(&mesh.stitched(slot).tile)
            } else {
                Sightlines::default()
            },
            ..Self::bare(mesh, slot)
        }
    }

    pub(crate) fn with_hops(&self, hop_lists: Vec<HopList>, hops: Vec<Hop>) -> Self {
        let reach = std::array::from_fn(|it| hop_lists.iter().map(|list| list.reach[it]).max().unwrap_or(0));
        Self { hop_lists: hop_lists.into(), hops: hops.into(), reach, ..self.clone() }
    }

    /// The least and the greatest key within a [`HopList::reach`].
    #[inline]
    pub(crate) fn keys_within(&self, reach: [u8; 4]) -> (TileKey, TileKey) {
        let ([left, back, right, front], TileKey { x, z }) =
            (reach.map(|it| if it == u8::MAX { u32::MAX } else { it.into() }), self.key);
        let least = TileKey::new(x.saturating_sub_unsigned(left), z.saturating_sub_unsigned(back));
        (least, TileKey::new(x.saturating_add_unsigned(right), z.saturating_add_unsigned(front)))
    }

    #[inline]
    pub(crate) fn crossings_of(&self, edge: u32) -> Range<u32> {
        self.crossings.get(edge as usize).cloned().unwrap_or(0..0)
    }

    #[inline]
    pub(crate) fn hops_of(&self, node: usize) -> &[Hop] {
        let start = node.checked_sub(1).map_or(0, |before| self.hop_lists[before].end);
        slice(&self.hops, &(start..self.hop_lists[node].end))
    }

    /// The position of a waypoint that a changed tile has kept.
    pub(crate) fn position_of(&self, live: &Waypoint) -> Option<usize> {
        let place = |it: &Waypoint| [it.point.x, it.point.y, it.height].map(f32::to_bits);
        let sorted = self.by_place.get_or_init(|| {
            let mut positions: Vec<u32> = (0..self.waypoints.len() as u32).collect();
            positions.sort_by_key(|&it| place(&self.waypoints[it as usize]));
            positions
        });
        let first = sorted.partition_point(|&it| place(&self.waypoints[it as usize]) < place(live));
        let here = sorted[first..]
            .iter()
            .map(|&it| it as usize)
            .take_while(|&it| place(&self.waypoints[it]) == place(live));
        // Where two floors touch at a vertex, only a shared barrier tells which of them is meant.
        here.into_iter().find(|&it| match (self.waypoints[it].kind, live.kind) {
            (Kind::Corner { before, after, .. }, Kind::Corner { before: from, after: to, .. }) => {
                before == from || after == to
            }
            (Kind::Crossing { share, .. }, Kind::Crossing { .. }) => share > 0.0 && share < 1.0,
            (Kind::Link(known), Kind::Link(end)) => known == end,
            _ => false,
        })
    }
}

fn edges_of(mesh: &NavMesh, slot: u32) -> impl Iterator<Item = EdgeRef> {
    let polygons = (0..mesh.stitched(slot).rings.len() as u32).map(move |index| PolygonRef { slot, index });
    polygons.flat_map(|polygon| mesh.edge_refs(polygon).map(|(edge, _)| edge))
}

fn name_corner(mesh: &NavMesh, costs: &Costs, barrier: EdgeRef, slot: u32, name: u32, corner_at: &mut [u32]) {
    for edge in fan(mesh, costs, barrier).filter(|it| it.polygon.slot == slot) {
        corner_at[edge.index as usize] = name;
    }
}

/// The polygons round the start of an edge, each by the edge that leaves that vertex.
fn round_vertex(mesh: &NavMesh, edge: EdgeRef) -> impl Iterator<Item = EdgeRef> {
    static ALL_ALIKE: Costs = Costs::ALIKE;
    let is_closed = fan(mesh, &ALL_ALIKE, edge)
        .last()
        .is_some_and(|it| through(mesh, &ALL_ALIKE, mesh.edge_beside(it, true)).is_some());
    fan(mesh, &ALL_ALIKE, edge)
        .chain(fan_back(mesh, &ALL_ALIKE, edge).skip(1).take_while(move |_| !is_closed))
}

/// The areas that touch a tile, and those that touch each of its polygons if they differ.
fn areas_round(mesh: &NavMesh, costs: &Costs, slot: u32) -> (AreaSet, Arc<[AreaSet]>) {
    let rings = &mesh.stitched(slot).rings;
    let mut sets: Vec<AreaSet> = rings.iter().map(|ring| AreaSet::of(ring.area)).collect();
    if mesh.ground_areas().nth(1).is_some() {
        for edge in edges_of(mesh, slot) {
            let set = &mut sets[edge.polygon.index as usize];
            for other in round_vertex(mesh, edge).map(|it| it.polygon) {
                let is_border = costs.of(mesh, other) != costs.of(mesh, edge.polygon);
                *set = *set | AreaSet::of(mesh.area_of(other));
                *set = *set | if is_border { AreaSet::BORDERS } else { AreaSet::default() };
            }
        }
    }
    let all = sets.iter().fold(AreaSet::default(), |all, &set| all | set);
    (all, if sets.iter().all(|&set| set == all) { Arc::default() } else { sets.into() })
}

/// A digest of all that a tile's waypoints depend on besides the tile: its seams, what lies round their
/// ends, and its link ends. A neighbour that changes only further in leaves it the same.
pub(crate) fn surroundings(mesh: &NavMesh, slot: u32) -> u64 {
    let mut digest = DefaultHasher::new();
    let bits = |point: glam::Vec2| u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits());
    let is_seam = |edge: &EdgeRef| mesh.edge(*edge).neighbour().is_some_and(|it| it.slot != slot);
    for seam in edges_of(mesh, slot).filter(is_seam) {
        let mut sum = bits(mesh.edge(seam).start).rotate_left(seam.index);
        for edge in [seam, mesh.edge_beside(seam, false)].into_iter().flat_map(|it| round_vertex(mesh, it)) {
            // Portals within one area come and go with the next tile's polygons, and make no waypoint.
            for side in [edge, mesh.edge_beside(edge, true)].map(|it| mesh.edge(it)) {
                let areas = [Some(edge.polygon), side.neighbour()].map(|it| it.map(|it| mesh.area_of(it).0));
                if areas[0] != areas[1] {
                    let name = areas.map(|it| it.map_or(0, |area| u64::from(area) + 1));
                    let line = bits(side.start).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ bits(side.end);
                    sum = sum.wrapping_add(line.wrapping_mul(2 * (name[0] << 17 | name[1]) + 1));
                }
            }
        }
        (seam.index, bits(mesh.edge(seam).end), sum).hash(&mut digest);
        mesh.edge(seam).neighbour().map(|it| mesh.area_of(it)).hash(&mut digest);
    }
    for rested in mesh.link_ends_in(slot) {
        (rested.end, rested.spot.polygon.index, rested.spot.point.to_array().map(f32::to_bits))
            .hash(&mut digest);
    }
    digest.finish()
}
