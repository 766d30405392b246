//! Brings an index up to date round the tiles that have changed.
//!
//! Only the sweeps that saw a change are made again. Rows need not be true costs to give safe estimates: it is
//! enough that they differ by no more than a hop costs. So they never rise, and fall only behind a new way.

use std::{
    collections::{BTreeSet, VecDeque},
    sync::Arc,
};

use super::{build::sweep_tile, landmarks::for_each_neighbour};
use crate::{
    NavMesh,
    mesh::grid,
    parallel,
    search::{
        costs::Costs,
        graph::Scene,
        index::{Cause, Index, IndexInUse, Row, TileIndex},
        waypoint::Node,
    },
};

/// Once this share of the tiles has been mended, the landmarks no longer suit the mesh, and it gets a new index.
const MOST_MENDED: f32 = 0.5;

/// Rows that fall more often than this, for each waypoint of the mesh, are quicker measured afresh.
const MOST_FALLS: usize = 4;

/// `None` if a new index would be better.
pub(super) fn mend(mesh: &NavMesh) -> Option<Arc<Index>> {
    let old = mesh.attachment::<IndexInUse>().filter(|it| it.index.layout.spacing > 0.0)?;
    if old.is_pristine() && old.tiles().len() == mesh.slots.len() {
        return Some(old.index.clone());
    }
    let (slots, costs): (Vec<u32>, _) = (mesh.filled_slots().collect(), Costs::baked(mesh));
    let new: Vec<u32> = slots.iter().copied().filter(|&slot| !old.fits(slot)).collect();
    let mended = old.index.mended + new.len().max(1) as u32;
    if mended as f32 > MOST_MENDED * slots.len() as f32 {
        return None;
    }

    let mut index =
        Index { mended, has_borders: old.index.has_borders || costs.differ, ..Index::clone(&old.index) };
    index.tiles.resize(mesh.slots.len(), TileIndex::default());
    for (_, tile) in (0..).zip(&mut index.tiles).filter(|(slot, _)| !old.fits(*slot)) {
        *tile = TileIndex::default();
    }
    for (&slot, tile) in
        new.iter().zip(parallel::map(&new, |&slot| list_again(mesh, &costs, &old.index, slot)))
    {
        index.tiles[slot as usize] = tile;
        index.cover_areas(mesh, slot);
    }
    index.slot_of = slots.iter().map(|&slot| (index.tiles[slot as usize].key, slot)).collect();
    index.know_links(mesh);
    index.map_areas(mesh);

    let stale: Vec<u32> =
        slots.iter().copied().filter(|&slot| !old.fits(slot) || old.saw_a_change(slot)).collect();
    let in_use = IndexInUse::fitting(mesh, Arc::new(index));
    let is_kept = |node: Node| {
        let tile = old.fits(node.slot).then(|| &old.tiles()[node.slot as usize]);
        tile.is_some_and(|tile| !old.has_changed_within(tile, tile.hop_lists[node.number as usize].reach))
    };
    let swept = parallel::map(&stale, |&slot| {
        let old_hops = |node: usize| {
            (old.tiles()[slot as usize].hop_lists[node], old.tiles()[slot as usize].hops_of(node))
        };
        let kept = |node: usize| is_kept(Node { slot, number: node as u32 }).then(|| old_hops(node));
        sweep_tile(&Scene::new(mesh, &costs, &in_use), slot, kept, None)
    });
    let mut index = Arc::unwrap_or_clone(in_use.index);
    let around = slots_seen_from(&index, old, &stale);
    index.take_up(&stale, &swept, around, is_kept);

    let mut rows: Vec<Arc<[Row]>> = index.tiles.iter().map(|tile| tile.rows.clone()).collect();
    let in_use = IndexInUse::fitting(mesh, Arc::new(index));
    lower_rows(&Scene::new(mesh, &costs, &in_use), &first_to_look_at(mesh, old, &in_use, stale), &mut rows)?;
    let mut index = Arc::unwrap_or_clone(in_use.index);
    index.tiles.iter_mut().zip(rows).for_each(|(tile, rows)| tile.rows = rows);
    Some(Arc::new(index))
}

/// The slots that may hold sightlines from tiles that have gone, or whose sweeps have been made again.
fn slots_seen_from(index: &Index, old: &IndexInUse, stale: &[u32]) -> BTreeSet<u32> {
    let gone = (0..)
        .zip(old.tiles())
        .filter(|(slot, tile)| tile.tile.is_some() && !old.fits(*slot))
        .map(|(_, it)| it);
    let mut slots = BTreeSet::new();
    for tile in gone.chain(stale.iter().filter_map(|&slot| old.tiles().get(slot as usize))) {
        grid::for_each_between(&index.slot_of, tile.keys_within(tile.reach), |&slot| _ = slots.insert(slot));
    }
    slots
}

/// A changed tile's waypoints. Those that it had before keep their rows, and the others are out of all reach.
fn list_again(mesh: &NavMesh, costs: &Costs, old: &Index, slot: u32) -> TileIndex {
    let mut tile = TileIndex::new(mesh, costs, slot, old.layout);
    let old_row = |waypoint| old.tile_at(tile.key).and_then(|old| Some(old.rows[old.position_of(waypoint)?]));
    tile.rows = tile.waypoints.iter().map(|it| old_row(it).unwrap_or(Row::UNREACHED)).collect();
    tile
}

/// The tiles with new hops, and those at either end of a link that may be new.
fn first_to_look_at(mesh: &NavMesh, old: &IndexInUse, new: &IndexInUse, stale: Vec<u32>) -> Vec<u32> {
    let changed_links = old
        .openings
        .keys()
        .filter_map(|cause| if let Cause::Link(link) = *cause { Some(link) } else { None });
    let links =
        changed_links.chain(stale.iter().flat_map(|&slot| mesh.link_ends_in(slot)).map(|it| it.end.link));
    let linked =
        links.flat_map(|link| mesh.lanes(link)).flat_map(|(_, ends)| ends.map(|end| end.polygon.slot));
    let sorted: BTreeSet<_> =
        linked.chain(stale.iter().copied()).map(|slot| (new.tiles()[slot as usize].key, slot)).collect();
    sorted.into_iter().map(|(_, slot)| slot).collect()
}

/// Lowers rows, outwards from some tiles, until no hop costs less than they differ. `None` if that takes too long.
fn lower_rows(scene: &Scene<'_>, slots: &[u32], rows: &mut [Arc<[Row]>]) -> Option<()> {
    let step = scene.index.index.step;
    let waypoints_of = |&slot: &u32| (0..rows[slot as usize].len() as u32).map(move |it| (slot, it));
    let mut pending: VecDeque<(u32, u32)> = slots.iter().flat_map(waypoints_of).collect();
    let mut is_pending: BTreeSet<(u32, u32)> = pending.iter().copied().collect();
    let mut falls_left = MOST_FALLS * rows.iter().map(|rows| rows.len()).sum::<usize>();
    while let Some((slot, waypoint)) = pending.pop_front() {
        is_pending.remove(&(slot, waypoint));
        let here = rows[slot as usize][waypoint as usize];
        for_each_neighbour(scene, slot, waypoint, |to: Node, cost| {
            // Rounding alone leaves rows up to one step further apart than their hop.
            let (hop, there) = ((cost / step) as i16, rows[to.slot as usize][to.waypoint()]);
            let lowered = here.zip(&there, |here, there| match here.saturating_add(hop) {
                by_hop if by_hop.saturating_add(1) < there => by_hop,
                _ => there,
            });
            if lowered != there {
                Arc::make_mut(&mut rows[to.slot as usize])[to.waypoint()] = lowered;
                if is_pending.insert((to.slot, to.waypoint() as u32)) {
                    pending.push_back((to.slot, to.waypoint() as u32));
                    falls_left = falls_left.saturating_sub(1);
                }
            }
        });
        if falls_left == 0 && !pending.is_empty() {
            return None;
        }
    }
    Some(())
}

impl IndexInUse {
    /// Whether any sweep from a tile that still fits saw one that does not.
    fn saw_a_change(&self, slot: u32) -> bool {
        let tile = &self.tiles()[slot as usize];
        self.has_changed_within(tile, tile.reach)
    }
}
