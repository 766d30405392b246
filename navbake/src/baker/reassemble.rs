//! What `assemble` does for a whole level, done for a few tiles at a time.
//!
//! A tile is *own* if it was baked here. Any other came from a finished mesh, and lacks the islands that were pruned.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::{Link, MeshError, NavMesh, Reach, Tile, TileChange, TileKey, Wall};

use super::rays::Rays;
use super::relink::{self, ByTile, Placed, Relinker};
use super::report::{Stage, Stopwatch};
use super::reprune::{Exempt, Repruner};
use super::window::{Tiling, neighbours};
use super::{Removal, Report, anchors, assemble, plan};
use crate::links;

#[derive(Clone, Debug)]
pub(super) struct Reassembly {
    pruner: Repruner,
    relinker: Option<Relinker>,
    placed: Placed,
    seeds: Vec<Vec3>,
    /// Whether the settings ask for seeds, which the level may or may not have at present.
    is_seeded: bool,
    pub own: BTreeSet<TileKey>,
    /// By the own tile that they are in.
    loose_ends: BTreeMap<TileKey, Vec<LooseEnd>>,
    /// The tiles that have been baked or dropped since the last update.
    replaced: BTreeSet<TileKey>,
    /// The tiles whose polygons may differ from those last given out.
    pub changed: BTreeSet<TileKey>,
    /// The same for the automatic links that start in them.
    pub relinked: BTreeSet<TileKey>,
}

/// A polygon that runs into the border of a tile that is not own, and finds nothing to join.
#[derive(Clone, Copy, Debug)]
struct LooseEnd {
    wall: Wall,
    beyond: TileKey,
}

impl Reassembly {
    /// Starts from the tiles and the automatic links of a finished mesh.
    pub(super) fn new(
        tiles: Vec<Arc<Tile>>,
        found: ByTile,
        is_seeded: bool,
        rays: Rays,
    ) -> Result<Self, MeshError> {
        let builder = rays.builder().tiles(tiles);
        // Only seeds need the automatic links on the mesh.
        let links = found.values().flatten().filter(|_| is_seeded).cloned();
        let pruner = Repruner::new(builder.clone().links(links).build_unindexed()?);
        let ground = rays.recipe.auto_links.map(|_| builder.build_unindexed()).transpose()?;
        let (placed, seeds, own, loose_ends, replaced, changed, relinked) = Default::default();
        let relinker = ground.map(|ground| Relinker::new(ground, found));
        Ok(Self { pruner, relinker, placed, seeds, is_seeded, own, loose_ends, replaced, changed, relinked })
    }

    pub(super) fn mesh(&self) -> &NavMesh {
        self.pruner.mesh()
    }

    /// The tiles with mesh that a rectangle overlaps.
    pub(super) fn keys_in(&self, rectangle: [Vec2; 2], tiling: &Tiling) -> impl Iterator<Item = TileKey> {
        tiling.keys_in(&self.pruner.removals, rectangle)
    }

    pub(super) fn insert(&mut self, tiles: Vec<Arc<Tile>>) -> Result<(), MeshError> {
        let keys: Vec<_> = tiles.iter().map(|tile| tile.key()).collect();
        self.pruner.change_tiles(&keys, tiles.into_iter().map(TileChange::Insert).collect())?;
        self.own.extend(&keys);
        self.replaced.extend(keys);
        Ok(())
    }

    pub(super) fn remove(&mut self, keys: &[TileKey]) {
        let removals = keys.iter().copied().map(TileChange::Remove).collect();
        self.pruner.change_tiles(keys, removals).expect("only a new tile can be refused");
        keys.iter().for_each(|key| _ = self.own.remove(key));
        self.replaced.extend(keys);
    }

    /// Prunes and links round the tiles that have been replaced, and round an edit of the level.
    ///
    /// If `is_whole`, tiles that are not own are complete but for what was pruned. If not, they may hold anything.
    pub(super) fn update(
        &mut self,
        edited: Option<[Vec2; 2]>,
        is_whole: bool,
        rays: Rays,
        report: &mut Report,
        stopwatch: &mut Stopwatch,
    ) -> Result<(), MeshError> {
        let replaced = std::mem::take(&mut self.replaced);
        let around: BTreeSet<_> = replaced.iter().flat_map(|&key| neighbours(key)).collect();
        around.iter().for_each(|&key| self.find_loose_ends(key, rays));
        let mut stale = self.stale_round(&replaced, rays);
        stale.extend(edited.into_iter().flat_map(|edited| self.pruner.take_in_sight_of(edited)));
        self.placed.update(&mut self.pruner.whole, &mut stale, rays, &mut report.warnings)?;

        let (seeds, unfinished) = (self.seeded_islands(), self.unfinished());
        let ends = self.placed.positions.iter().flat_map(|&link| self.mesh().link_ends(link)).flatten();
        let linked = ends.filter_map(|end| self.mesh().island(end.polygon).ok());
        let exempt = Exempt { wanted: linked.chain(seeds.iter().copied()).collect(), unfinished };
        let mut changed = replaced;
        let judged = self.pruner.judge(&stale, &exempt, rays, &mut changed);
        report.removed.extend(judged.iter().filter_map(|island| island.removed(rays.level)));
        stopwatch.lap(Stage::Prune);

        self.relink(&changed, edited, rays)?;
        stopwatch.lap(Stage::Links);
        if self.is_seeded {
            let unknown = exempt.unfinished.into_iter().filter(|_| !is_whole);
            let mut reached = self.mesh().reachable_islands(seeds.into_iter().chain(unknown), true);
            if self.seeds.is_empty() {
                reached.fill(true);
            }
            self.pruner.keep_reached(reached, around, &mut changed);
        }
        self.changed.extend(changed);
        stopwatch.lap(Stage::Prune);
        Ok(())
    }

    /// The tiles of a finished mesh that must be baked after all, since something pruned from them may now stay.
    pub(super) fn suspects(
        &self,
        edited: [Vec2; 2],
        published: &BTreeMap<TileKey, Arc<Tile>>,
        rays: Rays,
    ) -> BTreeSet<TileKey> {
        let (mesh, tiling, mut keys) = (self.mesh(), &rays.bins.tiling, BTreeSet::new());
        for (&key, ends) in &self.loose_ends {
            let may_stay = |end: &&LooseEnd| match self.pruner.removal(end.wall.polygon) {
                Some(Removal::InsideSolid) => plan::overlap(edited, tiling.surroundings(key)),
                removal => removal.is_none(),
            };
            keys.extend(ends.iter().filter(may_stay).map(|end| end.beyond));
        }
        let mut widen =
            |[low, high]: [Vec2; 2], by: f32| keys.extend(rays.bins.keys_in([low - by, high + by]));
        for (&position, link) in self.placed.positions.iter().zip(&self.placed.anchored) {
            let rests = mesh.link_ends(position);
            let is_cut_off = rests.iter().flatten().any(|end| self.pruner.removal(end.polygon).is_some());
            for (_, point) in
                rests.iter().zip([link.from, link.to]).filter(|it| it.0.is_none() && !is_cut_off)
            {
                widen([mesh.up().to_y_up(point).xz(); 2], anchors::reach(rays));
            }
        }
        for &seed in self.seeds.iter().filter(|&&seed| assemble::seeded_island(mesh, seed).is_none()) {
            widen([seed.xz(); 2], anchors::reach(rays));
        }
        if self.is_seeded && self.relinker.is_some() {
            // An automatic link may now lead from the edit, or from ground that it has opened, to more of the same.
            let opened = self.changed.iter().filter(|&&key| self.tile(key).as_ref() != published.get(&key));
            let sources = opened.map(|&key| tiling.bounds(key)).chain([edited]);
            sources.for_each(|source| widen(source, links::span(rays.recipe)));
        }
        keys.retain(|key| !self.own.contains(key));
        keys
    }

    /// A tile as the game is to have it.
    pub(super) fn tile(&self, key: TileKey) -> Option<Arc<Tile>> {
        self.pruner.pruned(key, |removal| removal.is_none())
    }

    pub(super) fn placed_links(&self) -> &[Link] {
        &self.placed.anchored
    }

    /// The automatic links that start in a tile, as the game is to have them.
    pub(super) fn automatic_links(&self, key: TileKey) -> Vec<Link> {
        let (mesh, reach) = (self.mesh(), Reach::uniform(anchors::end_reach(self.mesh())));
        let stays = |end| {
            mesh.snap(end, reach).ok().flatten().is_some_and(|it| self.pruner.removal(it.polygon).is_none())
        };
        let found = self.relinker.iter().filter_map(|relinker| relinker.found.get(&key)).flatten();
        found.filter(|link| self.seeds.is_empty() || (stays(link.from) && stays(link.to))).cloned().collect()
    }

    /// Where islands may have changed, or have gained or lost a link's end or a seed.
    fn stale_round(&mut self, replaced: &BTreeSet<TileKey>, rays: Rays) -> Vec<[Vec2; 2]> {
        let (old, new) = (std::mem::replace(&mut self.seeds, rays.recipe.seeds.clone()), &rays.recipe.seeds);
        let moved =
            old.iter().chain(new).filter(|seed| old != *new && old.contains(seed) != new.contains(seed));
        let rectangles =
            replaced.iter().map(|&key| rays.bins.tiling.bounds(key)).chain(moved.map(|seed| [seed.xz(); 2]));
        let reach = anchors::reach(rays);
        rectangles.map(|[low, high]| [low - reach, high + reach]).collect()
    }

    fn seeded_islands(&self) -> Vec<u32> {
        self.seeds.iter().filter_map(|&seed| assemble::seeded_island(self.mesh(), seed)).collect()
    }

    fn unfinished(&self) -> BTreeSet<u32> {
        self.loose_ends
            .values()
            .flatten()
            .filter_map(|end| self.mesh().island(end.wall.polygon).ok())
            .collect()
    }

    fn relink(
        &mut self,
        changed: &BTreeSet<TileKey>,
        edited: Option<[Vec2; 2]>,
        rays: Rays,
    ) -> Result<(), MeshError> {
        let Some(relinker) = &mut self.relinker else { return Ok(()) };
        // Links are found before it is known what the seeds reach.
        let change = |&key: &TileKey| {
            let tile =
                self.pruner.pruned(key, |removal| matches!(removal, None | Some(Removal::Unreachable)));
            (tile.as_ref() != relinker.ground().tile(key))
                .then(|| (key, tile.map_or(TileChange::Remove(key), TileChange::Insert)))
        };
        let changes = changed.iter().filter_map(change).collect();
        let exchange = relinker.update(changes, edited, rays, &mut self.relinked)?;
        match self.is_seeded {
            true => relink::exchange(&mut self.pruner.whole, &exchange.removed, &exchange.added),
            false => Ok(()),
        }
    }

    fn find_loose_ends(&mut self, key: TileKey, rays: Rays) {
        let (mesh, tiling) = (self.pruner.mesh(), &rays.bins.tiling);
        let loose_end = |wall: Wall| {
            let [from, to] = [wall.from, wall.to].map(|end| mesh.up().to_y_up(end).xz());
            let on = |border: Vec2| (from.cmpeq(border) & to.cmpeq(border)).into();
            let [[low_x, low_z], [high_x, high_z]]: [[bool; 2]; 2] = tiling.bounds(key).map(on);
            let step = |low: bool, high: bool| i32::from(high) - i32::from(low);
            let beyond = TileKey::new(key.x + step(low_x, high_x), key.z + step(low_z, high_z));
            let is_long = from.distance(to) > 1e-3 * tiling.tile_size;
            (is_long && !self.own.contains(&beyond)).then_some(LooseEnd { wall, beyond })
        };
        let ends: Vec<_> =
            mesh.tile_walls(key).filter(|_| self.own.contains(&key)).filter_map(loose_end).collect();
        if ends.is_empty() {
            self.loose_ends.remove(&key)
        } else {
            self.loose_ends.insert(key, ends)
        };
    }
}
