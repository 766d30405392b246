//! Builds the index afresh: lists the waypoints, sweeps from each, and measures them from the landmarks.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec3Swizzles;

use super::landmarks::{self, Glimpses};
use crate::{
    NavMesh,
    mesh::PolygonRef,
    parallel,
    plan::Rectangle,
    search::{
        costs::Costs,
        graph::{Origin, Scene, Sight, View},
        index::{
            AreaMap, Footprint, HopList, Index, IndexInUse, KnownLink, Layout, MOST_POLYGONS_LISTED,
            Sightline, TileIndex,
        },
        waypoint::{Hop, Kind, Node},
    },
};

/// Crossings lie this share of the mesh's diagonal apart, so a usual path passes some tens of them...
const SPACING: f32 = 0.01;
/// ...but within these limits, in metres: half an agent, and the width of a road.
const SPACING_LIMITS: [f32; 2] = [0.5, 4.0];

/// See [`View::resolution`]. To miss the best direction by half of this angle costs 0.1% of a hop.
pub(in crate::search) const RESOLUTION: f32 = 0.1;

/// Where everything sees everything, hops grow with the square of the waypoints. A mesh on which a usual sweep
/// takes more cones and hops than this gets none. Straight lines are good estimates there.
const MOST_WORK_A_SWEEP: usize = 1000;
/// How many sweeps, spread over the mesh, decide that.
const TRIAL_SWEEPS: usize = 32;

/// The outcome of a tile's sweeps.
pub(super) struct Swept {
    pub(super) tile: TileIndex,
    pub(super) glimpses: Glimpses,
    /// Sorted by the slot that they reach, each with its polygon there.
    pub(super) sightlines: Vec<(PolygonRef, Sightline)>,
}

pub(crate) fn build(mesh: &NavMesh) -> Index {
    let costs = Costs::baked(mesh);
    let in_use = IndexInUse::fitting(mesh, Arc::new(Index::of_waypoints(mesh, &costs, layout_for(mesh))));
    if !is_affordable(&Scene::new(mesh, &costs, &in_use)) {
        return Index::bare(mesh);
    }
    let numbering = landmarks::Numbering::new(mesh, in_use.tiles());
    let swept = parallel::map(&numbering.slots, |&slot| {
        sweep_tile(&Scene::new(mesh, &costs, &in_use), slot, |_| None, Some(&numbering))
    });
    let mut index = Arc::unwrap_or_clone(in_use.index);
    index.take_up(&numbering.slots, &swept, [], |_| false);
    let glimpses: Vec<Glimpses> = swept.into_iter().map(|it| it.glimpses).collect();

    let in_use = IndexInUse::fitting(mesh, Arc::new(index));
    let (step, rows) = landmarks::measure(&Scene::new(mesh, &costs, &in_use), &numbering, &glimpses);
    let mut index = Index { step, ..Arc::unwrap_or_clone(in_use.index) };
    for &slot in &numbering.slots {
        index.tiles[slot as usize].rows = rows[numbering.of_tile(slot)].into();
    }
    index
}

impl Index {
    /// Knows the mesh's tiles and links, and nothing of the ways across it.
    pub(crate) fn bare(mesh: &NavMesh) -> Self {
        Self::of_tiles(mesh, |slot| TileIndex::bare(mesh, slot))
    }

    /// Has the mesh's waypoints, and no hops yet.
    pub(crate) fn of_waypoints(mesh: &NavMesh, costs: &Costs, layout: Layout) -> Self {
        let index = Self::of_tiles(mesh, |slot| TileIndex::new(mesh, costs, slot, layout));
        let mut index = Self { layout, has_borders: costs.differ, ..index };
        index.map_areas(mesh);
        index
    }

    pub(super) fn map_areas(&mut self, mesh: &NavMesh) {
        let map = mesh.ground_areas().nth(1).and_then(|_| AreaMap::new(mesh, self.layout.spacing));
        self.area_map = map.map(Arc::new);
    }

    pub(crate) fn allows_spacing(mesh: &NavMesh, spacing: f32) -> bool {
        let [least, most] = SPACING_LIMITS.map(|metres| metres * mesh.unit().per_metre());
        (least..=most).contains(&spacing)
    }

    pub(super) fn of_tiles(mesh: &NavMesh, make: impl Fn(u32) -> TileIndex + Sync) -> Self {
        let slots: Vec<u32> = mesh.filled_slots().collect();
        let mut index = Self { tiles: vec![TileIndex::default(); mesh.slots.len()], ..Self::default() };
        index.area_bounds = vec![Rectangle::EMPTY; mesh.areas().len()];
        for (&slot, tile) in slots.iter().zip(parallel::map(&slots, |&slot| make(slot))) {
            index.slot_of.insert(tile.key, slot);
            index.tiles[slot as usize] = tile;
            index.cover_areas(mesh, slot);
        }
        index.know_links(mesh);
        index
    }

    /// Puts in the hops of some slots, and their sightlines. Of the old sightlines in the slots that they reach,
    /// and in those `around`, only the ones from nodes that are `kept` stay.
    pub(super) fn take_up(
        &mut self,
        slots: &[u32],
        swept: &[Swept],
        around: impl IntoIterator<Item = u32>,
        kept: impl Fn(Node) -> bool + Sync,
    ) {
        let mut arriving: BTreeMap<u32, Vec<&[(PolygonRef, Sightline)]>> =
            around.into_iter().map(|it| (it, Vec::new())).collect();
        for (&slot, swept) in slots.iter().zip(swept) {
            self.tiles[slot as usize] = swept.tile.clone();
            for run in swept.sightlines.chunk_by(|a, b| a.0.slot == b.0.slot) {
                arriving.entry(run[0].0.slot).or_default().push(run);
            }
        }
        let arriving = Vec::from_iter(arriving);
        let refilled = parallel::map(&arriving, |(slot, runs)| {
            let old = &self.tiles[*slot as usize].sightlines;
            let staying = old.lists().flat_map(|(polygon, list)| list.iter().map(move |&it| (polygon, it)));
            let new = runs.iter().copied().flatten().map(|&(polygon, sightline)| (polygon.index, sightline));
            old.refilled(staying.filter(|(_, it)| kept(it.node)).chain(new))
        });
        for ((slot, _), sightlines) in arriving.iter().zip(refilled) {
            self.tiles[*slot as usize].sightlines = sightlines;
        }
    }

    /// Widens the areas' rectangles to hold a tile's ground.
    pub(super) fn cover_areas(&mut self, mesh: &NavMesh, slot: u32) {
        let tile = &mesh.stitched(slot).tile;
        for (polygon, bounds) in tile.polygons().zip(&tile.lookup.bounds) {
            let cover = &mut self.area_bounds[polygon.area().index()];
            *cover = cover.union(bounds.footprint());
        }
    }

    pub(super) fn know_links(&mut self, mesh: &NavMesh) {
        self.links = (0..mesh.links().len() as u32).map(|link| KnownLink::new(mesh, link)).collect();
        for (link, given) in (0..).zip(mesh.links()) {
            let ends = mesh.lanes(link).flat_map(|(_, ends)| ends.map(|end| end.point.xz()));
            let cover = &mut self.area_bounds[given.area.index()];
            *cover = cover.union(Rectangle::of(ends));
        }
    }
}

fn layout_for(mesh: &NavMesh) -> Layout {
    let [least, most] = SPACING_LIMITS.map(|metres| metres * mesh.unit().per_metre());
    let tiles = mesh.filled_slots().map(|slot| mesh.stitched(slot).tile.bounds().footprint());
    let spacing =
        (SPACING * tiles.fold(Rectangle::EMPTY, Rectangle::union).size().length()).clamp(least, most);
    Layout { spacing, has_sightlines: mesh.polygon_count() <= MOST_POLYGONS_LISTED }
}

fn view() -> View {
    View { resolution: RESOLUTION, ..View::ALL }
}

fn is_affordable(scene: &Scene<'_>) -> bool {
    let count: usize = scene.tiles.iter().map(|tile| tile.waypoints.len()).sum();
    let waypoints = scene.mesh.filled_slots().flat_map(|slot| {
        (0..scene.tiles[slot as usize].waypoints.len() as u32).map(move |it| Node::new(slot, it, 0))
    });
    let mut sight = Sight::default();
    sight.live.reset(scene);
    let work = waypoints.step_by(count.div_ceil(TRIAL_SWEEPS).max(1)).map(|node| {
        sight.survey(scene, Origin::Node(node), view());
        sight.cones + sight.hops.len()
    });
    count < MOST_WORK_A_SWEEP || work.sum::<usize>() <= TRIAL_SWEEPS * MOST_WORK_A_SWEEP
}

/// Gives a tile its hops. `kept` has those of the nodes that need no new sweep.
pub(super) fn sweep_tile<'a>(
    scene: &Scene<'_>,
    slot: u32,
    kept: impl Fn(usize) -> Option<(HopList, &'a [Hop])>,
    numbering: Option<&landmarks::Numbering>,
) -> Swept {
    let tile = &scene.tiles[slot as usize];
    let (mut sight, mut hops, mut lists, mut glimpses) =
        (Sight::default(), Vec::new(), Vec::new(), Glimpses::default());
    let mut sightlines = Vec::new();
    for node in (0..2 * tile.waypoints.len() as u32).map(|number| Node { slot, number }) {
        let takes_link = node.way() == 1 && matches!(tile.waypoints[node.waypoint()].kind, Kind::Link(_));
        if let Some((list, old)) = kept(node.number as usize) {
            hops.extend_from_slice(old);
            lists.push(HopList { end: hops.len() as u32, ..list });
        } else if takes_link {
            lists.push(Footprint::default().list(tile.key, hops.len() as u32));
        } else {
            sight.survey(scene, Origin::Node(node), view());
            // In this order they are stored in the fewest bytes, and read with the fewest cache misses.
            sight.hops.sort_unstable_by_key(|hop| (scene.tiles[hop.to.slot as usize].key, hop.to.number));
            sight.hops.dedup_by_key(|hop| hop.to);
            hops.extend(sight.hops.iter().filter(|hop| hop.to != node));
            lists.push(sight.footprint.list(tile.key, hops.len() as u32));
            sightlines.extend_from_slice(&sight.sightlines);
            if let Some(numbering) = numbering {
                glimpses.corners.extend(sight.glimpses.iter().map(|&corner| numbering.of(corner)));
            }
        }
        if node.way() == 1 {
            glimpses.ends.push(glimpses.corners.len() as u32);
        }
    }
    sightlines.sort_by_key(|(polygon, _)| polygon.slot);
    Swept { tile: tile.with_hops(lists, hops), glimpses, sightlines }
}
