//! Fills in one of Detour's tiles, from faces that fit.

use glam::Vec3;
use indexmap::IndexSet;
use navquery::{AreaId, Link};

use super::boxes::box_tree;
use super::fit::{Heights, Tiling, is_too_short};
use super::layout::{
    AREAS, Agent, BORDER, Connection, Detail, INSIDE, OFF_MESH, Polygon, SIDES, TWO_WAY, TileData,
};
use crate::engines::surface::{Face, Surface};
use crate::rings::bounds;

/// Detour's default filter passes a polygon only if it has a flag. This is the demo's flag for walking.
const WALK: u16 = 1;
/// The most polygons of the next tile that Detour joins to one edge.
const JOINS: usize = 4;

/// Where a face is among the tiles.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub(super) key: [i32; 2],
    pub(super) index: usize,
}

/// A vertex, and what lies beyond the edge that starts there.
pub(super) type Corner = (u32, Option<Place>);

pub(super) struct TileWriter<'a> {
    surface: &'a Surface<'a>,
    data: TileData,
    vertices: IndexSet<u32>,
    boxes: Vec<[Vec3; 2]>,
}

impl<'a> TileWriter<'a> {
    pub(super) fn new(surface: &'a Surface, key: [i32; 2], agent: Agent) -> Self {
        // Detour needs room for one link even if there is none.
        let data = TileData { key, agent, links: 1, ..TileData::default() };
        Self { surface, data, vertices: IndexSet::new(), boxes: Vec::new() }
    }

    /// Adds the faces in the order of their places, and before any connection.
    pub(super) fn add_face(&mut self, face: &Face, mut ring: Vec<Corner>, flat: f32) {
        while let Some(at) = (0..ring.len()).find(|&at| ring.len() > 3 && self.is_needless(&ring, at)) {
            ring.remove(at);
        }
        let mut polygon = polygon(ring.len(), face.source.area());
        let corners: Vec<Vec3> = ring.iter().map(|&(vertex, _)| self.point(vertex)).collect();
        for (at, &(vertex, beyond)) in ring.iter().enumerate() {
            let (number, is_new) = self.vertices.insert_full(vertex);
            self.data.vertices.extend(is_new.then_some(corners[at].to_array()));
            polygon.vertices[at] = number as u16;
            let Some(Place { key, index }) = beyond else { continue };
            let side = side_towards(self.data.key, key);
            polygon.neighbours[at] = side.map_or((index + 1) as u16, |side| BORDER | u16::from(side));
            self.data.links += if side.is_some() { JOINS } else { 1 };
        }
        let heights = Heights::of(face, &corners, flat).unwrap_or_else(|| Heights::fan(corners.len()));
        self.boxes.push(bounds(corners.iter().chain(&heights.points).copied()));
        self.add_heights(&heights);
        self.data.polygons.push(polygon);
    }

    /// Adds a link that starts in this tile, and lands in it or the next.
    pub(super) fn add_connection(&mut self, link: &Link, ends: [Vec3; 2], landing: [i32; 2], radius: f32) {
        let (mut polygon, first) = (polygon(2, link.area), self.data.vertices.len());
        polygon.area_and_type |= OFF_MESH;
        (polygon.vertices[0], polygon.vertices[1]) = (first as u16, (first + 1) as u16);
        self.data.vertices.extend(ends.map(<[f32; 3]>::from));
        self.data.connections.push(Connection {
            ends: ends.map(Vec3::into),
            radius,
            polygon: self.data.polygons.len() as u16,
            flags: if link.one_way { 0 } else { TWO_WAY },
            side: side_towards(self.data.key, landing).unwrap_or(INSIDE),
            user_id: link.id as u32,
        });
        self.data.polygons.push(polygon);
        self.data.details.push(Detail::default());
        // To it from the ground, and from it to each end.
        self.data.links += 3;
    }

    /// Leaves room for the way back along a connection that lands here.
    pub(super) fn add_landing(&mut self) {
        self.data.links += 1;
    }

    pub(super) fn finish(mut self, tiling: Tiling) -> TileData {
        let ([x, z], [low, high]) = (self.data.key, bounds(self.boxes.iter().flatten().copied()));
        let corner = |step: i32, y| {
            Vec3::new(tiling.line(0, x.saturating_add(step)), y, tiling.line(2, z.saturating_add(step)))
        };
        let whole = [corner(0, low.y), corner(1, high.y)];
        (self.data.box_scale, self.data.boxes) = box_tree(whole, &self.boxes);
        TileData { bounds: whole.map(Vec3::into), ..self.data }
    }

    /// Detour sees only the first of two edges that lead to the same polygon, and at a seam takes a very short edge
    /// for a wall. Leaving out the corner between two such edges mends both.
    fn is_needless(&self, ring: &[Corner], at: usize) -> bool {
        let [before, here, after] = [ring.len() - 1, 0, 1].map(|step| ring[(at + step) % ring.len()]);
        let (Some(one), Some(other)) = (before.1, here.1) else { return false };
        let is_cramped =
            [before, after].iter().any(|next| is_too_short([here.0, next.0].map(|it| self.point(it))));
        one == other || (one.key == other.key && one.key != self.data.key && is_cramped)
    }

    fn add_heights(&mut self, heights: &Heights) {
        let TileData { details, detail_vertices, detail_triangles, .. } = &mut self.data;
        let (first_vertex, first_triangle) = (detail_vertices.len(), detail_triangles.len());
        detail_vertices.extend(heights.points.iter().map(|point| point.to_array()));
        detail_triangles.extend(heights.flagged_triangles());
        details.push(Detail {
            first_vertex: first_vertex as u32,
            first_triangle: first_triangle as u32,
            vertex_count: heights.points.len() as u8,
            triangle_count: (detail_triangles.len() - first_triangle) as u8,
            padding: 0,
        });
    }

    fn point(&self, vertex: u32) -> Vec3 {
        self.surface.vertices[vertex as usize]
    }
}

fn polygon(corners: usize, area: AreaId) -> Polygon {
    let area_and_type = area.0.min(AREAS - 1) as u8;
    Polygon { flags: WALK, corner_count: corners as u8, area_and_type, ..Polygon::default() }
}

/// Detour's number for the side of a tile on which another lies, if the two touch.
pub(super) fn side_towards(from: [i32; 2], to: [i32; 2]) -> Option<u8> {
    let step = [0, 1].map(|axis| to[axis].saturating_sub(from[axis]));
    SIDES.iter().position(|&side| side == step).map(|side| side as u8)
}
