//! Bakes parts of a level again while a game runs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::live::LiveMesh;
use navquery::{Link, MeshError, NavMesh, Tile, TileChange, TileKey};

use super::assemble::{Assembly, Pruned};
use super::bins::Bins;
use super::prune::Islands;
use super::relink::{self, Relinker};
use super::report::{Stage, Stopwatch};
use super::tile::BakedTile;
use super::window::Tiling;
use super::{BakeError, Baker, Report, plan};
use crate::{Level, Settings};

/// The outcome of [`Rebaker::rebake`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rebake {
    /// What brings a mesh up to date. Apply the changes of every rebake, in order.
    pub changes: Vec<TileChange>,
    /// The links that are gone: automatic ones that an edit has spoiled, and those whose named ends have moved.
    pub links_removed: Vec<Link>,
    /// The links that are new.
    pub links_added: Vec<Link>,
    /// Counts, times, what was removed, and warnings.
    pub report: Report,
}

impl Rebake {
    /// Brings a running mesh up to date, in its tiles and in its links.
    pub fn apply(&self, live: &mut LiveMesh) -> Result<(), MeshError> {
        live.change_tiles(self.changes.iter().cloned())?;
        if !self.links_removed.is_empty() {
            let gone = relink::positions(live.mesh().links(), &self.links_removed);
            // A link that was removed before keeps its place in the list, and cannot be removed again.
            gone.into_iter().for_each(|link| _ = live.remove_link(link));
        }
        self.links_added.iter().try_for_each(|link| live.add_link(link.clone()).map(drop))
    }
}

/// Keeps a mesh in step with a level that changes, or bakes a huge level only where it is needed.
///
/// It is meant to run on a background thread: the game's thread only applies the changes that it gives.
/// Islands that an edit opens or shuts off come and go as in a whole bake, and so do links.
#[derive(Clone, Debug)]
pub struct Rebaker {
    settings: Settings,
    /// The tile size of the whole mesh that this started from, if it did.
    resumed: Option<f32>,
    relinker: Relinker,
    /// The links that the game's mesh has. `None` stands for those of [`Rebaker::empty_mesh`].
    links: Option<Vec<Link>>,
    tiles: BTreeMap<TileKey, BakedTile>,
    /// The tiles that were baked here, and so still have the islands that were pruned from them.
    own: BTreeSet<TileKey>,
    /// The tiles that the game's mesh has.
    published: BTreeMap<TileKey, Arc<Tile>>,
}

impl Rebaker {
    /// Starts with nothing baked. Apply its changes to [`Rebaker::empty_mesh`].
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            resumed: None,
            relinker: Relinker::default(),
            links: None,
            tiles: BTreeMap::new(),
            own: BTreeSet::new(),
            published: BTreeMap::new(),
        }
    }

    /// Starts from a whole mesh, with no obstacles in it, that was baked with these settings.
    pub fn resume(settings: Settings, mesh: &NavMesh) -> Self {
        let published: BTreeMap<_, _> = mesh.tiles().map(|tile| (tile.key(), tile.clone())).collect();
        let tiles = published.iter().map(|(&key, tile)| (key, BakedTile::plain(tile.clone()))).collect();
        Self {
            resumed: Some(mesh.tile_size().unwrap_or(f32::INFINITY)),
            relinker: Relinker::resume(mesh),
            links: Some(mesh.links().into()),
            tiles,
            published,
            ..Self::new(settings)
        }
    }

    /// A mesh with the agent, areas and links of the settings, and no tiles yet.
    pub fn empty_mesh(&self, level: &Level) -> Result<NavMesh, BakeError> {
        let recipe = self.settings.resolve(level)?;
        let bins = Bins::new(&Level::default(), &recipe);
        Assembly { level, recipe: &recipe, bins: &bins }.join(&[])
    }

    /// Bakes every tile that geometry in a box can affect. The box is two corners, in the level's axes.
    pub fn rebake(&mut self, level: &Level, corners: [Vec3; 2]) -> Result<Rebake, BakeError> {
        let mut stopwatch = Stopwatch::start();
        let recipe = self.settings.resolve(level)?;
        let tiling = Tiling::new(&recipe);
        if let Some(mesh) = self.resumed.filter(|&size| size != tiling.tile_size) {
            return Err(BakeError::OtherTiles { settings: tiling.tile_size, mesh });
        }
        let bins = Bins::new(level, &recipe);
        stopwatch.lap(Stage::Bin);
        let assembly = Assembly { level, recipe: &recipe, bins: &bins };

        let edited = plan::bounds(corners.map(|corner| level.up().to_y_up(corner).xz()));
        let known = bins.keys().chain(self.tiles.keys().copied());
        let mut wanted: BTreeSet<_> =
            known.filter(|&key| plan::overlap(edited, tiling.surroundings(key))).collect();
        let mut baked = 0;
        loop {
            let keys: Vec<_> = wanted.into_iter().collect();
            let (tiles, count) = Baker::new(level).bake_tiles(&keys, &bins, &recipe, &mut stopwatch)?;
            baked += count;
            self.own.extend(&keys);
            self.tiles.extend(keys.into_iter().zip(tiles));

            let tiles: Vec<_> = self.tiles.values().cloned().collect();
            let mut report = Report::new(level, &recipe, tiles.len(), baked);
            let (anchored, whole) = assembly.join_anchored(&tiles, &mut report)?;
            let loose_ends = self.loose_ends(&whole, &tiling);
            // An inherited tile may have had the rest of the island pruned from it.
            wanted =
                loose_ends.iter().filter(|_| self.resumed.is_some()).map(|&(_, beyond)| beyond).collect();
            if wanted.is_empty() {
                let mut islands = Islands::new(&whole);
                loose_ends.iter().for_each(|&(island, _)| islands.mark_unfinished(island));
                let assembly = Assembly { recipe: &anchored, ..assembly };
                let find_links = |mesh: &NavMesh| self.relinker.find(level, &recipe, mesh, edited);
                let Pruned { tiles, links } =
                    assembly.prune(&mut islands, &tiles, find_links, &mut report, &mut stopwatch)?;
                let before = self.links.replace(links.clone()).unwrap_or_else(|| recipe.links.clone());
                return Ok(Rebake {
                    changes: self.publish(tiles),
                    links_removed: relink::only_in(&before, &links),
                    links_added: relink::only_in(&links, &before),
                    report: report.timed(&stopwatch),
                });
            }
        }
    }

    /// Drops the tiles that `keep` refuses, as when an agent has left them behind, and gives their removal.
    ///
    /// Their automatic links go with the next rebake.
    pub fn retain(&mut self, mut keep: impl FnMut(TileKey) -> bool) -> Vec<TileChange> {
        self.resumed = None;
        self.tiles.retain(|&key, _| keep(key));
        self.own.retain(|key| self.tiles.contains_key(key));
        let dropped = self.published.extract_if(.., |key, _| !self.tiles.contains_key(key));
        dropped.map(|(key, _)| TileChange::Remove(key)).collect()
    }

    /// Each island that runs into the border of a tile not baked here and finds nothing to join, with that tile.
    fn loose_ends(&self, mesh: &NavMesh, tiling: &Tiling) -> Vec<(u32, TileKey)> {
        let loose_end = |wall: navquery::Wall| {
            let key = mesh.tile_of(wall.polygon).ok().filter(|key| self.own.contains(key))?;
            let [from, to] = [wall.from, wall.to].map(|end| mesh.up().to_y_up(end).xz());
            let on = |border: Vec2| (from.cmpeq(border) & to.cmpeq(border)).into();
            let [[low_x, low_z], [high_x, high_z]]: [[bool; 2]; 2] = tiling.bounds(key).map(on);
            let step = |low: bool, high: bool| i32::from(high) - i32::from(low);
            let beyond = TileKey::new(key.x + step(low_x, high_x), key.z + step(low_z, high_z));
            let is_long = from.distance(to) > 1e-3 * tiling.tile_size;
            (is_long && !self.own.contains(&beyond)).then_some((mesh.island(wall.polygon).ok()?, beyond))
        };
        mesh.walls().filter_map(loose_end).collect()
    }

    fn publish(&mut self, tiles: Vec<Arc<Tile>>) -> Vec<TileChange> {
        let mut changes = Vec::new();
        for tile in tiles {
            let (key, old) = (tile.key(), self.published.get(&tile.key()));
            if tile.polygon_count() == 0 {
                changes.extend(self.published.remove(&key).map(|_| TileChange::Remove(key)));
            } else if !old.is_some_and(|old| Arc::ptr_eq(old, &tile) || *old == tile) {
                self.published.insert(key, tile.clone());
                changes.push(TileChange::Insert(tile));
            }
        }
        changes
    }
}
