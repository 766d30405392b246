//! The index as bytes: see `docs/format.md`.
//!
//! Waypoints are quick to list, so only their hops and rows are stored, with a checksum of the list that they
//! belong to. An index that does not match the mesh is of no use, and a new one is built.

use std::sync::Arc;

use glam::Vec2;

use super::{FormatError, Reader, Writer};
use crate::{
    NavMesh, TileKey, parallel,
    search::{
        costs::{AreaSet, Costs},
        index::{HopList, Index, IndexInUse, LANDMARKS, Layout, Row, Sightline, TileIndex},
        indexing,
        waypoint::{Hop, Node},
    },
};

/// A smaller mesh is stored with no index, since building one takes about as long as reading the rest.
const FEWEST_POLYGONS: usize = 1000;

const MISFIT: FormatError = FormatError::Malformed("the search index does not match the mesh");

impl NavMesh {
    /// The index for this mesh's file. `None` unless it was made for just these tiles and links.
    pub(super) fn stored_index(&self) -> Option<Vec<u8>> {
        let in_use = self.attachment::<IndexInUse>()?;
        let is_bare = in_use.index.layout.spacing == 0.0 && in_use.is_current();
        let is_whole = || self.slot_of.values().copied().eq(self.filled_slots());
        let fits =
            in_use.changed.is_empty() && self.filled_slots().all(|slot| in_use.fits(slot)) && is_whole();
        ((is_bare || fits) && self.polygon_count() >= FEWEST_POLYGONS).then(|| in_use.index.to_bytes())
    }

    /// Gives a mesh that has just been read its stored index, or else a new one.
    pub(super) fn load_index(&mut self, bytes: Option<&[u8]>) {
        let index = bytes.and_then(|bytes| Index::from_bytes(&mut Reader(bytes), self).ok());
        let index = Arc::new(index.unwrap_or_else(|| indexing::build(self)));
        self.attach(Arc::new(IndexInUse::fitting(self, index)));
    }
}

/// Maps small numbers of either sign to small counts.
fn zigzag(number: i32) -> usize {
    ((number << 1) ^ (number >> 31)).cast_unsigned() as usize
}

fn unzigzag(count: u32) -> i32 {
    (count >> 1).cast_signed() ^ -(count & 1).cast_signed()
}

fn checksum(tile: &TileIndex) -> u32 {
    let points = tile.waypoints.iter().flat_map(|it| it.point.to_array()).flat_map(f32::to_le_bytes);
    crc32fast::hash(&Vec::from_iter(points))
}

impl Index {
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer::default();
        out.put(self.layout.spacing.to_le_bytes());
        out.put(self.step.to_le_bytes());
        out.count(self.mended as usize);
        out.put([u8::from(self.layout.has_sightlines) | u8::from(self.has_borders) << 1]);
        if self.layout.spacing > 0.0 {
            let tiles: Vec<&TileIndex> =
                self.slot_of.values().map(|&slot| &self.tiles[slot as usize]).collect();
            for bytes in parallel::map(&tiles, |tile| self.write_tile(tile)) {
                out.count(bytes.len());
                out.0.extend(bytes);
            }
        }
        out.0
    }

    fn write_tile(&self, tile: &TileIndex) -> Vec<u8> {
        let mut out = Writer::default();
        out.put(checksum(tile).to_le_bytes());
        let mut last = [0; LANDMARKS];
        for row in tile.rows.iter() {
            for (steps, before) in row.0.iter().zip(std::mem::replace(&mut last, row.0)) {
                out.count(zigzag(steps.wrapping_sub(before).into()));
            }
        }
        let mut areas = AreaSet::default();
        for (node, list) in tile.hop_lists.iter().enumerate() {
            let [has_areas, has_reach] =
                [std::mem::replace(&mut areas, list.areas) != areas, list.reach != [0; 4]];
            out.put([u8::from(has_reach) << 1 | u8::from(has_areas)]);
            if has_areas {
                out.count(areas.0.rotate_left(1) as usize);
            }
            if has_reach {
                out.put(list.reach);
            }
            self.write_nodes(&mut out, tile.key, tile.hops_of(node), |hop| hop.to);
        }
        for (_, list) in tile.sightlines.lists() {
            self.write_nodes(&mut out, tile.key, list, |it| it.node);
            list.iter()
                .flat_map(|it| [it.first, it.width])
                .for_each(|bearing| out.put(bearing.to_le_bytes()));
        }
        out.0
    }

    /// Writes nodes in runs that share a tile, each number as its step from the one before.
    fn write_nodes<T>(&self, out: &mut Writer, from: TileKey, items: &[T], node: impl Fn(&T) -> Node) {
        let runs = || items.chunk_by(|a, b| node(a).slot == node(b).slot && node(a).number <= node(b).number);
        out.count(runs().count());
        for run in runs() {
            let (key, mut last) = (self.tiles[node(&run[0]).slot as usize].key, 0);
            out.count(zigzag(key.x.wrapping_sub(from.x)));
            out.count(zigzag(key.z.wrapping_sub(from.z)));
            out.count(run.len());
            run.iter()
                .map(|it| node(it).number)
                .for_each(|it| out.count((it - std::mem::replace(&mut last, it)) as usize));
        }
    }

    pub(super) fn from_bytes(input: &mut Reader<'_>, mesh: &NavMesh) -> Result<Self, FormatError> {
        let (spacing, step, mended, [flags]) = (input.f32()?, input.f32()?, input.number()?, input.take()?);
        if spacing == 0.0 {
            return Ok(Self::bare(mesh));
        }
        if !(Self::allows_spacing(mesh, spacing) && step > 0.0 && step.is_finite()) {
            return Err(MISFIT);
        }
        let mut index = Self {
            step,
            mended,
            ..Self::of_waypoints(
                mesh,
                &Costs::baked(mesh),
                Layout { spacing, has_sightlines: flags & 1 != 0 },
            )
        };
        index.has_borders |= flags & 2 != 0;
        let mut stored = Vec::new();
        for &slot in index.slot_of.values() {
            let length = input.count(1)?;
            stored.push((slot, input.bytes(length)?));
        }
        let tiles = parallel::map(&stored, |&(slot, bytes)| {
            index.read_tile(Reader(bytes), &index.tiles[slot as usize])
        });
        for ((slot, _), tile) in stored.into_iter().zip(tiles) {
            index.tiles[slot as usize] = tile?;
        }
        Ok(index)
    }

    fn read_tile(&self, mut input: Reader<'_>, tile: &TileIndex) -> Result<TileIndex, FormatError> {
        if input.u32()? != checksum(tile) {
            return Err(MISFIT);
        }
        let (mut rows, mut row) = (Vec::new(), Row::default());
        for _ in 0..tile.waypoints.len() {
            for steps in &mut row.0 {
                *steps = steps.wrapping_add(unzigzag(input.number()?) as i16);
            }
            rows.push(row);
        }
        let (mut lists, mut hops, mut areas) = (Vec::new(), Vec::new(), AreaSet::default());
        for _ in 0..2 * tile.waypoints.len() {
            let [flags] = input.take()?;
            areas = if flags & 1 != 0 { AreaSet(input.number()?.rotate_right(1)) } else { areas };
            let reach = if flags & 2 != 0 { input.take()? } else { [0; 4] };
            // A hop beyond the reach would let a change to its tile go unnoticed.
            self.read_nodes(&mut input, tile, reach, |to, point| hops.push(Hop { to, point }))?;
            lists.push(HopList { end: hops.len() as u32, areas, reach });
        }
        let mut sightlines = Vec::new();
        for (polygon, _) in tile.sightlines.lists() {
            let first = sightlines.len();
            let add = |node, apex| sightlines.push((polygon, Sightline { node, apex, first: 0, width: 0 }));
            self.read_nodes(&mut input, tile, [u8::MAX; 4], add)?;
            for (_, sightline) in &mut sightlines[first..] {
                [sightline.first, sightline.width] = [input.take()?, input.take()?].map(u16::from_le_bytes);
            }
        }
        let mut tile = tile.with_hops(lists, hops);
        (tile.rows, tile.sightlines) = (rows.into(), tile.sightlines.with(&sightlines));
        Ok(tile)
    }

    /// Reads what [`Index::write_nodes`] wrote, and gives each node with its place.
    fn read_nodes(
        &self,
        input: &mut Reader<'_>,
        from: &TileIndex,
        reach: [u8; 4],
        mut add: impl FnMut(Node, Vec2),
    ) -> Result<(), FormatError> {
        let (least, greatest) = from.keys_within(reach);
        for _ in 0..input.count(3)? {
            let [x, z] = [
                from.key.x.wrapping_add(unzigzag(input.number()?)),
                from.key.z.wrapping_add(unzigzag(input.number()?)),
            ];
            let is_within = (least.x..=greatest.x).contains(&x) && (least.z..=greatest.z).contains(&z);
            let Some(slot) = self.slot_at(TileKey::new(x, z)).filter(|_| is_within) else {
                return Err(MISFIT);
            };
            let (waypoints, mut node) = (&self.tiles[slot as usize].waypoints, Node { slot, number: 0 });
            for _ in 0..input.count(1)? {
                node.number = node.number.saturating_add(input.number()?);
                let Some(waypoint) = waypoints.get(node.waypoint()) else { return Err(MISFIT) };
                add(node, waypoint.point);
            }
        }
        Ok(())
    }
}
