//! Lays a tile's edges out for search, split wherever a seam changes neighbour.

use std::{ops::Range, sync::Arc};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Edge, NavMesh, PolygonRef,
    seams::{self, Border, Extent, Join, Rim, Shore},
};
use crate::{AreaId, Tile, TileKey, plan, tile::NONE};

/// A polygon as search sees it.
#[derive(Clone, Debug)]
pub(crate) struct Ring {
    pub(crate) edges: Range<u32>,
    pub(crate) area: AreaId,
    /// Its own number, and then those of the polygons in its pockets: see `pockets`.
    pub(super) family: Range<u32>,
}

/// One patch of one tile: see `Adjacency::patches`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PatchRef {
    pub(super) slot: u32,
    pub(super) index: u32,
}

/// A tile joined to its neighbours.
#[derive(Clone, Debug)]
pub(crate) struct Stitched {
    pub(crate) tile: Arc<Tile>,
    pub(crate) rings: Vec<Ring>,
    pub(crate) edges: Vec<Edge>,
    /// The vertices that seams added in the middle of edges, numbered after the tile's own.
    splits: Vec<Vec3>,
    /// Each patch here with each patch that it meets at a seam, sorted.
    pub(super) contacts: Vec<(u32, PatchRef)>,
    pub(super) extent: Extent,
    rim: Arc<Rim>,
}

impl Default for Stitched {
    fn default() -> Self {
        Self::loose(Arc::new(Tile::empty(TileKey::default())), Extent::EVERYWHERE)
    }
}

impl Stitched {
    /// A tile that is ready to be stitched, and to have its neighbours stitched to it.
    pub(super) fn loose(tile: Arc<Tile>, extent: Extent) -> Self {
        let rim = Arc::new(seams::rim(&tile, extent));
        Self::without_edges(tile, extent, rim)
    }

    fn without_edges(tile: Arc<Tile>, extent: Extent, rim: Arc<Rim>) -> Self {
        Self {
            tile,
            extent,
            rim,
            rings: Vec::new(),
            edges: Vec::new(),
            splits: Vec::new(),
            contacts: Vec::new(),
        }
    }

    /// The position of one of an edge's `vertices`.
    #[inline]
    pub(crate) fn vertex(&self, number: u32) -> Vec3 {
        let own = self.tile.vertices();
        own.get(number as usize).copied().unwrap_or_else(|| self.splits[number as usize - own.len()])
    }

    fn shore(&self, border: usize) -> Shore<'_> {
        Shore { tile: &self.tile, edges: &self.rim[border] }
    }

    fn add_edge(&mut self, vertices: [u32; 2], across: PolygonRef, twin: u32) {
        let [start, end] = vertices.map(|vertex| self.vertex(vertex).xz());
        self.edges.push(Edge { start, end, across, twin, vertices, leads_into_pocket: false });
    }

    /// Adds an edge of `polygon` as portals where it is joined, and walls in between.
    fn add_open_edge(&mut self, polygon: usize, ends: [u32; 2], joins: &[(Join, u32)]) {
        let mut reached = ends[0];
        for &(join, slot) in joins {
            for (point, across) in
                [(join.start, PolygonRef::NONE), (join.end, PolygonRef { slot, index: join.polygon })]
            {
                if point != self.vertex(reached).xz() {
                    let next = self.vertex_on_edge(polygon, ends, point);
                    self.add_edge([reached, next], across, NONE);
                    reached = next;
                }
            }
        }
        if joins.is_empty() || reached != ends[1] {
            self.add_edge([reached, ends[1]], PolygonRef::NONE, NONE);
        }
    }

    fn vertex_on_edge(&mut self, polygon: usize, between: [u32; 2], point: Vec2) -> u32 {
        if point == self.vertex(between[1]).xz() {
            return between[1];
        }
        let height = self.tile.polygon(polygon).height_at(point);
        self.splits.push(plan::lift(point, height));
        (self.tile.vertices().len() + self.splits.len() - 1) as u32
    }
}

impl NavMesh {
    /// Joins the tile in `slot` to the tiles that are now around it.
    pub(super) fn stitch(&self, slot: u32) -> Stitched {
        let Stitched { tile, extent, rim, .. } = self.stitched(slot);
        let joins = self.joins(slot);
        let mut stitched = Stitched::without_edges(tile.clone(), *extent, rim.clone());
        stitched.rings.reserve_exact(tile.polygon_count());
        stitched.edges.reserve_exact(tile.shape.corners.len() + joins.len());

        let mut edge_of_corner = Vec::with_capacity(tile.shape.corners.len());
        let mut joins = joins.as_slice();
        for (index, polygon) in tile.polygons().enumerate() {
            let first_edge = stitched.edges.len() as u32;
            for ((from, to), corner) in
                plan::ring_pairs(polygon.vertex_indices()).zip(polygon.record.corners.clone())
            {
                edge_of_corner.push(stitched.edges.len() as u32);
                let across = tile.adjacency.across[corner as usize];
                if across.polygon != NONE {
                    stitched.add_edge([from, to], PolygonRef { slot, index: across.polygon }, across.corner);
                    continue;
                }
                let own;
                (own, joins) =
                    joins.split_at(joins.iter().take_while(|(join, _)| join.corner == corner).count());
                stitched.add_open_edge(index, [from, to], own);
                for &(join, slot) in own {
                    let beyond = self.stitched(slot).tile.adjacency.patches[join.polygon as usize];
                    stitched.contacts.push((tile.adjacency.patches[index], PatchRef { slot, index: beyond }));
                }
            }

            let edges = first_edge..stitched.edges.len() as u32;
            stitched.rings.push(Ring { edges, area: polygon.area(), family: 0..0 });
        }
        for edge in stitched.edges.iter_mut().filter(|edge| edge.twin != NONE) {
            edge.twin = edge_of_corner[edge.twin as usize];
        }
        stitched.find_pockets();
        stitched.contacts.sort_unstable();
        stitched.contacts.dedup();
        stitched
    }

    /// The joins of a tile, each with the slot that it leads to, in the order of the tile's edges.
    fn joins(&self, slot: u32) -> Vec<(Join, u32)> {
        let own = self.stitched(slot);
        let mut joins = Vec::new();
        self.for_each_slot_in(&own.extent.bounds(), |beyond| {
            let other = self.stitched(beyond);
            let is_shared = |index: &usize| own.extent.0[*index] == other.extent.0[index ^ 1];
            if let Some(index) = (0..4).find(is_shared).filter(|_| own.extent.meets(other.extent)) {
                let (border, shores) = (Border::ALL[index], (own.shore(index), other.shore(index ^ 1)));
                seams::for_each_join(border, shores.0, shores.1, &self.description, |join| {
                    joins.push((join, beyond))
                });
            }
        });
        // An edge on a seam lies along an axis, so this is one of its coordinates, signed to grow along it.
        let progress = |join: &Join| join.start.dot((join.end - join.start).map(sign));
        joins.sort_by(|(a, _), (b, _)| a.corner.cmp(&b.corner).then(progress(a).total_cmp(&progress(b))));
        joins
    }
}

/// Unlike `f32::signum`, this is 0 at 0.
fn sign(value: f32) -> f32 {
    f32::from(i8::from(value > 0.0) - i8::from(value < 0.0))
}
