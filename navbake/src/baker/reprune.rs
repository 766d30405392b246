//! Keeps pruning in step with tiles that change, by judging only the islands that a change can affect.
//!
//! A mesh with every island in it is kept, and mends its own islands as tiles change. An island near a change is
//! followed from tile to tile only until it is sure to stay, so open ground is settled in the first. Where a verdict
//! has changed, it spreads over the island like a flood.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::live::LiveMesh;
use navquery::{MeshError, NavMesh, Polygon, PolygonId, Tile, TileChange, TileKey};

use super::prune::{Island, Islands};
use super::rays::Rays;
use super::solids::Solids;
use super::window::neighbours;
use super::{Removal, plan};

/// So many points of an island are tried for open sky. If none has it, more of the island is looked at.
const SKY_SAMPLES: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Repruner {
    /// The tiles as they were baked.
    pub whole: LiveMesh,
    /// For each polygon of each tile, why it is left out.
    pub removals: BTreeMap<TileKey, Vec<Option<Removal>>>,
    /// For each island, a tile that it is in.
    homes: BTreeMap<u32, TileKey>,
    /// For each island, whether a seed reached it when that was last asked.
    reached: Vec<bool>,
    /// A point of each island that was judged by sideways rays, as bits, and the rectangle that those passed over.
    sights: BTreeMap<[u32; 3], [Vec2; 2]>,
}

/// Islands that the usual tests do not remove.
pub(super) struct Exempt {
    /// A link or a seed is on them.
    pub wanted: BTreeSet<u32>,
    /// They go on into a tile that is not there, so their size is unknown.
    pub unfinished: BTreeSet<u32>,
}

impl Repruner {
    /// Starts from a mesh of which everything stays.
    pub(super) fn new(mesh: NavMesh) -> Self {
        let removals = mesh.tiles().map(|tile| (tile.key(), vec![None; tile.polygon_count()])).collect();
        let homes = mesh.tiles().flat_map(|tile| mesh.tile_islands(tile.key()).map(|it| (it, tile.key())));
        let (homes, reached) = (homes.collect(), vec![true; mesh.island_count()]);
        Self { whole: LiveMesh::new(mesh), removals, homes, reached, sights: BTreeMap::new() }
    }

    pub(super) fn mesh(&self) -> &NavMesh {
        self.whole.mesh()
    }

    /// The new tiles stay whole until they are judged.
    pub(super) fn change_tiles(
        &mut self,
        keys: &[TileKey],
        changes: Vec<TileChange>,
    ) -> Result<(), MeshError> {
        self.whole.change_tiles(changes)?;
        let mesh = self.whole.mesh();
        for &key in keys {
            match mesh.tile(key) {
                Some(tile) => self.removals.insert(key, vec![None; tile.polygon_count()]),
                None => self.removals.remove(&key),
            };
        }
        // Islands next to a change may have new numbers.
        for key in BTreeSet::from_iter(keys.iter().flat_map(|&key| neighbours(key))) {
            self.homes.extend(mesh.tile_islands(key).map(|island| (island, key)));
        }
        Ok(())
    }

    /// A point of each island whose rays passed over an edit, so that its shell may have opened or closed.
    pub(super) fn take_in_sight_of(&mut self, edited: [Vec2; 2]) -> Vec<[Vec2; 2]> {
        let crossed = self.sights.extract_if(.., |_, sight| plan::overlap(*sight, edited));
        crossed.map(|(at, _)| [Vec3::from_array(at.map(f32::from_bits)).xz(); 2]).collect()
    }

    /// Decides again whether the islands that enter some rectangles are too small, or inside a solid. Gives those that
    /// were followed to their ends, and adds the tiles that may have changed.
    pub(super) fn judge(
        &mut self,
        stale: &[[Vec2; 2]],
        exempt: &Exempt,
        rays: Rays,
        changed: &mut BTreeSet<TileKey>,
    ) -> Vec<Island> {
        let (mesh, subjects) = (self.mesh(), self.islands_in(stale, rays));
        let (mut whole, mut polygons) = (Vec::new(), Vec::new());
        for (&island, &key) in subjects.iter().filter(|(island, _)| !exempt.wanted.contains(island)) {
            if let Some(own) = self.follow(island, key, exempt.unfinished.contains(&island), rays) {
                polygons.extend(own.into_iter().map(|polygon| (whole.len() as u32, polygon)));
                whole.push(island);
            }
        }
        let mut islands = Islands::of(mesh, polygons, whole.len());
        (0..)
            .zip(&whole)
            .filter(|it| exempt.unfinished.contains(it.1))
            .for_each(|it| islands.mark_unfinished(it.0));
        islands.remove_small_and_inside(rays);
        let judged = islands.list;
        self.sights
            .extend(judged.iter().filter_map(|it| Some((it.at.to_array().map(f32::to_bits), it.sight?))));

        let mut verdicts: BTreeMap<_, _> = subjects.keys().map(|&island| (island, None)).collect();
        verdicts.extend(whole.into_iter().zip(judged.iter().map(|island| island.removal)));
        let rectangles = stale.iter().flat_map(|&[low, high]| rays.bins.tiling.overlapping(low, high));
        self.spread(rectangles.collect(), changed, |island, old| match verdicts.get(&island) {
            Some(None) if old == Some(Removal::Unreachable) => old,
            Some(&new) => new,
            None => old,
        });
        judged
    }

    /// Leaves out what `reached` refuses of the islands, and takes the rest back. Islands in the `around` tiles may
    /// have new numbers. `changed` gains the tiles that change.
    pub(super) fn keep_reached(
        &mut self,
        reached: Vec<bool>,
        around: BTreeSet<TileKey>,
        changed: &mut BTreeSet<TileKey>,
    ) {
        let flipped =
            (0..).zip(&reached).filter(|&(island, now)| self.reached.get(island as usize) != Some(now));
        let starts = flipped
            .filter_map(|(island, _)| self.homes.get(&island))
            .chain(&around)
            .chain(&*changed)
            .copied()
            .collect();
        self.spread(starts, changed, |island, old| match old {
            None | Some(Removal::Unreachable) => (!reached[island as usize]).then_some(Removal::Unreachable),
            _ => old,
        });
        self.reached = reached;
    }

    /// Why a polygon is left out.
    pub(super) fn removal(&self, polygon: PolygonId) -> Option<Removal> {
        self.removals[&self.mesh().tile_of(polygon).ok()?][polygon.index()]
    }

    /// What is left of a tile, if anything is.
    pub(super) fn pruned(&self, key: TileKey, stays: impl Fn(Option<Removal>) -> bool) -> Option<Arc<Tile>> {
        let (tile, removals) = (self.mesh().tile(key)?, &self.removals[&key]);
        match removals.iter().filter(|&&removal| stays(removal)).count() {
            0 => None,
            count if count == removals.len() => Some(tile.clone()),
            _ => Some(Arc::new(tile.retain(|polygon| stays(removals[polygon])))),
        }
    }

    /// Each with a tile that it is in.
    fn islands_in(&self, rectangles: &[[Vec2; 2]], rays: Rays) -> BTreeMap<u32, TileKey> {
        let mut islands = BTreeMap::new();
        for &rectangle @ [low, high] in rectangles {
            for key in rays.bins.tiling.overlapping(low, high) {
                for (island, polygon) in self.polygons(key) {
                    if plan::overlap(rectangle, plan::bounds(polygon.corners().map(|corner| corner.xz()))) {
                        islands.entry(island).or_insert(key);
                    }
                }
            }
        }
        islands
    }

    /// All of an island's polygons, in the order of a whole bake. `None` as soon as some of them show that it stays.
    fn follow(
        &self,
        island: u32,
        first: TileKey,
        is_unfinished: bool,
        rays: Rays,
    ) -> Option<Vec<Polygon<'_>>> {
        let own = |key: TileKey| self.polygons(key).filter(move |it| it.0 == island).map(|it| it.1);
        let (mut keys, mut seen, mut done) = (vec![first], BTreeSet::from([first]), 0);
        let mut polygons = Vec::new();
        while let Some(&key) = keys.get(done) {
            polygons.extend(own(key));
            keys.extend(neighbours(key).filter(|&next| seen.insert(next) && own(next).next().is_some()));
            done += 1;
            if done < keys.len() && done.is_power_of_two() && is_sure_to_stay(&polygons, is_unfinished, rays)
            {
                return None;
            }
        }
        keys.sort_unstable();
        Some(keys.into_iter().flat_map(own).collect())
    }

    fn polygons(&self, key: TileKey) -> impl Iterator<Item = (u32, Polygon<'_>)> {
        self.mesh().tile_islands(key).zip(self.mesh().tile(key).into_iter().flat_map(|tile| tile.polygons()))
    }

    /// Gives each polygon of some tiles a `verdict` by its island and its old one, and goes on from any tile that changes.
    fn spread(
        &mut self,
        mut pending: BTreeSet<TileKey>,
        changed: &mut BTreeSet<TileKey>,
        verdict: impl Fn(u32, Option<Removal>) -> Option<Removal>,
    ) {
        while let Some(key) = pending.pop_first() {
            let Some(removals) = self.removals.get_mut(&key) else { continue };
            let mut is_changed = false;
            for (removal, island) in removals.iter_mut().zip(self.whole.mesh().tile_islands(key)) {
                let new = verdict(island, *removal);
                is_changed |= std::mem::replace(removal, new) != new;
            }
            if is_changed {
                changed.insert(key);
                pending.extend(neighbours(key).filter(|&next| next != key));
            }
        }
    }
}

/// Whether a part of an island is large enough by itself, and somewhere has nothing over it.
fn is_sure_to_stay(polygons: &[Polygon], is_unfinished: bool, rays: Rays) -> bool {
    let (solids, area) = (Solids(rays), polygons.iter().map(|polygon| polygon.surface_area()).sum::<f64>());
    let sample = polygons.iter().step_by(polygons.len().div_ceil(SKY_SAMPLES));
    let has_sky =
        || solids.are_buried(&Vec::from_iter(sample.map(|it| solids.eye(it.centre())))).contains(&false);
    (is_unfinished || area >= rays.recipe.min_island_area.into())
        && (!rays.recipe.finds_solids() || has_sky())
}
