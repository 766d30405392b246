//! A coarse graph of a whole world, for a mesh that holds only some of its tiles.
//!
//! A *district* is ground of one area, in one tile, that can be walked across without leaving it. A *passage*
//! joins two districts, over a border, a seam or a link. So the overview knows exactly what leads where under any
//! filter, and roughly how far it is.

use std::{collections::BTreeMap, ops::Range};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{NavMesh, PolygonRef};
use crate::{AreaId, Reach, TileKey, plan::Bounds, tile::NONE};

/// A tile is divided so many times each way to note where a district lies, which makes one bit for each cell.
const CELLS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct District {
    pub(crate) tile: TileKey,
    pub(crate) area: AreaId,
    /// The cells of its tile that it may have ground in, row by row along x.
    pub(crate) cells: u64,
    /// Its lowest and highest ground.
    pub(crate) heights: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Passage {
    pub(crate) districts: [u32; 2],
    /// Where it leaves the first, and where it enters the second, in the Y-up frame.
    pub(crate) points: [Vec3; 2],
    /// The link that it is, from `from` to `to`.
    pub(crate) link: Option<u32>,
}

#[derive(Debug, Default)]
pub(crate) struct Overview {
    /// Sorted by tile.
    pub(crate) districts: Vec<District>,
    pub(crate) passages: Vec<Passage>,
    /// Each district with each of its ways out, sorted. A way is twice a passage, plus the end that it starts from.
    exits: Vec<(u32, u32)>,
    pub(crate) tile_count: usize,
}

impl Overview {
    pub(crate) fn new(districts: Vec<District>, passages: Vec<Passage>) -> Self {
        let mut exits: Vec<(u32, u32)> = passages.iter().flat_map(|it| it.districts).zip(0..).collect();
        exits.sort_unstable();
        let tile_count = districts.chunk_by(|a, b| a.tile == b.tile).count();
        Self { districts, passages, exits, tile_count }
    }

    /// The overview of the tiles that a mesh holds, with its links as they were baked.
    pub(crate) fn of(mesh: &NavMesh) -> Self {
        let (mut districts, mut district_of) = (Vec::new(), vec![Vec::new(); mesh.slots.len()]);
        for slot in mesh.filled_slots() {
            district_of[slot as usize] = mesh.find_districts(slot, &mut districts);
        }
        let district = |polygon: PolygonRef| district_of[polygon.slot as usize][polygon.index as usize];
        // Two districts are joined at the middle of the widest portal between them.
        let mut widest: BTreeMap<[u32; 2], (f32, Vec3)> = BTreeMap::new();
        for polygon in mesh.polygon_refs() {
            for edge in mesh.edges(polygon) {
                let Some(beyond) = edge.neighbour().map(district).filter(|&it| it > district(polygon)) else {
                    continue;
                };
                let (best, width) = (
                    widest.entry([district(polygon), beyond]).or_insert((-1.0, Vec3::ZERO)),
                    edge.start.distance(edge.end),
                );
                if width > best.0 {
                    *best = (width, mesh.spot_at(polygon, edge.start.midpoint(edge.end)).point);
                }
            }
        }
        let mut passages: Vec<Passage> = widest
            .into_iter()
            .map(|(districts, (_, point))| Passage { districts, points: [point; 2], link: None })
            .collect();
        for link in (0..mesh.links().len() as u32).filter(|&it| mesh.links.states[it as usize].is_baked) {
            let first = passages.len();
            for (_, ends) in mesh.lanes(link) {
                let districts = ends.map(|end| district(end.polygon));
                if !passages[first..].iter().any(|it| it.districts == districts) {
                    passages.push(Passage { districts, points: ends.map(|end| end.point), link: Some(link) });
                }
            }
        }
        Self::new(districts, passages)
    }

    pub(crate) fn districts_in(&self, tile: TileKey) -> Range<u32> {
        let first = self.districts.partition_point(|it| it.tile < tile);
        first as u32..(first + self.districts[first..].partition_point(|it| it.tile == tile)) as u32
    }

    /// The ways out of a district.
    pub(crate) fn exits(&self, district: u32) -> impl Iterator<Item = u32> {
        let first = self.exits.partition_point(|it| it.0 < district);
        self.exits[first..].iter().take_while(move |it| it.0 == district).map(|it| it.1)
    }

    /// The districts that may have ground within reach of a point, in the tile that it lies in.
    pub(crate) fn districts_at(
        &self,
        mesh: &NavMesh,
        point: Vec3,
        reach: Reach,
    ) -> impl Iterator<Item = u32> {
        let (size, bounds) = (mesh.tile_size().unwrap_or(f32::INFINITY), reach.around(point));
        let key = (point.xz() / size).floor().as_ivec2();
        let (key, cells) =
            (TileKey::new(key.x, key.y), cells_under(TileKey::new(key.x, key.y), size, &bounds));
        self.districts_in(key).filter(move |&it| {
            let District { cells: own, heights: [low, high], .. } = self.districts[it as usize];
            own & cells != 0 && low <= bounds.max.y && high >= bounds.min.y
        })
    }
}

/// The cells of a tile that a box covers.
fn cells_under(key: TileKey, tile_size: f32, bounds: &Bounds) -> u64 {
    let cell = |point: Vec3| {
        let share = point.xz() / tile_size - Vec2::new(key.x as f32, key.z as f32);
        (share * CELLS as f32).as_uvec2().min(glam::UVec2::splat(CELLS - 1))
    };
    let (first, last) = (cell(bounds.min), cell(bounds.max));
    let row = (first.x..=last.x).fold(0, |row, x| row | 1 << x);
    (first.y..=last.y).fold(0, |cells, z| cells | row << (CELLS * z))
}

impl NavMesh {
    /// The overview of the world that this mesh is part of, while some of that is not loaded.
    pub(crate) fn overview(&self) -> Option<&Overview> {
        self.overview.as_deref().filter(|it| it.tile_count > self.tile_count())
    }

    /// Adds the districts of a slot, and gives that of each of its polygons.
    fn find_districts(&self, slot: u32, districts: &mut Vec<District>) -> Vec<u32> {
        let (tile, size) = (&self.stitched(slot).tile, self.tile_size().unwrap_or(f32::INFINITY));
        let (mut district_of, mut pending) = (vec![NONE; tile.polygon_count()], Vec::new());
        for first in (0..tile.polygon_count() as u32).map(|index| PolygonRef { slot, index }) {
            if district_of[first.index as usize] != NONE {
                continue;
            }
            let (area, mut cells, mut whole) = (self.area_of(first), 0, Bounds::EMPTY);
            pending.push(first);
            while let Some(polygon) = pending.pop() {
                if polygon.slot == slot
                    && self.area_of(polygon) == area
                    && district_of[polygon.index as usize] == NONE
                {
                    district_of[polygon.index as usize] = districts.len() as u32;
                    let bounds = tile.lookup.bounds[polygon.index as usize];
                    (cells, whole) = (cells | cells_under(tile.key(), size, &bounds), whole.union(bounds));
                    pending.extend(self.edges(polygon).iter().filter_map(|edge| edge.neighbour()));
                }
            }
            districts.push(District { tile: tile.key(), area, cells, heights: [whole.min.y, whole.max.y] });
        }
        district_of
    }
}
