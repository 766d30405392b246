//! Bakes parts of a level again while a game runs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::live::LiveMesh;
use navquery::{Link, MeshBuilder, MeshError, NavMesh, Tile, TileChange, TileKey};

use super::bins::Bins;
use super::rays::Rays;
use super::reassemble::Reassembly;
use super::relink::{self, ByTile, Exchange};
use super::report::{Stage, Stopwatch};
use super::window::Tiling;
use super::{BakeError, Baker, Report, assemble, plan};
use crate::level::Tracker;
use crate::{Level, Settings, links};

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
    /// Counts and times, with the small and enclosed islands near the edit. Only a first rebake warns about the whole level.
    pub report: Report,
}

impl Rebake {
    /// Brings a running mesh up to date, in its tiles and in its links.
    pub fn apply(&self, live: &mut LiveMesh) -> Result<(), MeshError> {
        live.change_tiles(self.changes.iter().cloned())?;
        relink::exchange(live, &self.links_removed, &self.links_added)
    }
}

/// Keeps a mesh in step with a level that changes, or bakes a huge level only where it is needed.
///
/// It is meant to run on a background thread: the game's thread only applies the changes that it gives.
/// Islands that an edit opens or shuts off come and go as in a whole bake, and so do links.
///
/// The first rebake reads the whole level. Later ones read only what has been edited and what lies near it, as long as
/// they are given that same level or a clone of it.
#[derive(Clone, Debug)]
pub struct Rebaker {
    settings: Settings,
    /// The tile size of the whole mesh that this started from, if it did.
    resumed: Option<f32>,
    /// It stands for the whole level, and not only for the tiles that were asked for.
    is_whole: bool,
    /// These three are made by the first rebake.
    tracker: Option<Tracker>,
    bins: Option<Bins>,
    assembly: Option<Reassembly>,
    published: Published,
}

/// What the game's mesh has.
#[derive(Clone, Debug, Default)]
struct Published {
    tiles: BTreeMap<TileKey, Arc<Tile>>,
    /// The links of the settings. `None` stands for those of [`Rebaker::empty_mesh`].
    placed: Option<Vec<Link>>,
    automatic: ByTile,
}

impl Rebaker {
    /// Starts with nothing baked. Apply its changes to [`Rebaker::empty_mesh`].
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            resumed: None,
            is_whole: false,
            tracker: None,
            bins: None,
            assembly: None,
            published: Published::default(),
        }
    }

    /// Starts from a whole mesh, with no obstacles in it, that was baked with these settings.
    pub fn resume(settings: Settings, mesh: &NavMesh) -> Self {
        let tile_size = mesh.tile_size().unwrap_or(f32::INFINITY);
        // Automatic links come last.
        let is_automatic = |link: &&Link| settings.auto_links.is_some() && links::is_automatic(link, mesh);
        let (placed, found) = mesh
            .links()
            .split_at(mesh.links().len() - mesh.links().iter().rev().take_while(is_automatic).count());
        let mut automatic = ByTile::new();
        for link in found {
            let start = (mesh.up().to_y_up(link.from).xz() / tile_size).floor().as_ivec2();
            automatic.entry(TileKey::new(start.x, start.y)).or_default().push(link.clone());
        }
        let tiles = mesh.tiles().map(|tile| (tile.key(), tile.clone())).collect();
        let published = Published { tiles, placed: Some(placed.into()), automatic };
        Self { resumed: Some(tile_size), is_whole: true, published, ..Self::new(settings) }
    }

    /// A mesh with the agent, areas and links of the settings, and no tiles yet.
    ///
    /// An end of a link that would rest behind a wall is moved by the rebake that brings its ground.
    pub fn empty_mesh(&self, level: &Level) -> Result<NavMesh, BakeError> {
        let recipe = self.settings.resolve(level)?;
        Ok(recipe.describe(MeshBuilder::new(Tiling::new(&recipe).tile_size)).build_unindexed()?)
    }

    /// Bakes every tile that geometry in a box can affect. The box is two corners, in the level's axes.
    pub fn rebake(&mut self, level: &Level, corners: [Vec3; 2]) -> Result<Rebake, BakeError> {
        let mut stopwatch = Stopwatch::start();
        let followed = self.tracker.take().and_then(|tracker| tracker.follow(&self.settings, level));
        let recipe =
            &self.tracker.insert(followed.map_or_else(|| Tracker::new(&self.settings, level), Ok)?).recipe;
        let tile_size = Tiling::new(recipe).tile_size;
        if let Some(mesh) = self.resumed.filter(|&size| size != tile_size) {
            return Err(BakeError::OtherTiles { settings: tile_size, mesh });
        }
        let bins = self.bins.get_or_insert_with(|| Bins::new(level, recipe));
        bins.update(level, recipe);
        let rays = Rays { level, recipe, bins };
        let assembly = match &mut self.assembly {
            Some(assembly) => assembly,
            none => none.insert(self.published.assembly(&self.settings, rays)?),
        };
        stopwatch.lap(Stage::Bin);

        let edited = plan::bounds(corners.map(|corner| level.up().to_y_up(corner).xz()));
        let (mut report, mut edit) = (Report::new(level, recipe, 0, 0), Some(edited));
        let mut keys = affected(edited, assembly, rays);
        while edit.is_some() || !keys.is_empty() {
            let (tiles, baked) =
                Baker::new(level).bake_tiles(&Vec::from_iter(keys), bins, recipe, &mut stopwatch)?;
            report.tiles_baked += baked;
            report.warnings.extend(assemble::tile_warnings(&tiles, level));
            assembly.insert(tiles.into_iter().map(|baked| baked.tile).collect())?;
            assembly.update(edit.take(), self.is_whole, rays, &mut report, &mut stopwatch)?;
            keys = match self.is_whole {
                true => assembly.suspects(edited, &self.published.tiles, rays),
                false => BTreeSet::new(),
            };
        }
        report.tiles = assembly.mesh().tile_count();
        report.warnings.extend(
            recipe.seeds.iter().filter_map(|&seed| assemble::seed_warning(assembly.mesh(), seed, level)),
        );
        let Exchange { removed, added } = self.published.links(assembly, rays);
        let changes = self.published.tiles(assembly);
        stopwatch.lap(Stage::Assemble);
        Ok(Rebake { changes, links_removed: removed, links_added: added, report: report.timed(&stopwatch) })
    }

    /// Drops the tiles that `keep` refuses, as when an agent has left them behind, and gives their removal.
    ///
    /// Their automatic links go with the next rebake. From then on the mesh counts as a part of the level, as
    /// one begun with [`Rebaker::new`] does: no tile is baked but those that an edit touches.
    pub fn retain(&mut self, mut keep: impl FnMut(TileKey) -> bool) -> Vec<TileChange> {
        self.is_whole = false;
        let own = self
            .assembly
            .iter()
            .flat_map(|it| it.own.iter().copied().chain(it.mesh().tiles().map(|tile| tile.key())));
        let known: BTreeSet<_> = own.chain(self.published.tiles.keys().copied()).collect();
        let dropped: Vec<_> = known.into_iter().filter(|&key| !keep(key)).collect();
        self.assembly.iter_mut().for_each(|assembly| assembly.remove(&dropped));
        dropped
            .into_iter()
            .filter(|key| self.published.tiles.remove(key).is_some())
            .map(TileChange::Remove)
            .collect()
    }
}

/// The tiles that an edit can affect, and that have geometry or had mesh.
fn affected(edited @ [low, high]: [Vec2; 2], assembly: &Reassembly, rays: Rays) -> BTreeSet<TileKey> {
    let tiling = &rays.bins.tiling;
    let margin = tiling.reach() + tiling.tile_size;
    let near = [low - margin, high + margin];
    let known = rays.bins.keys_in(near).chain(assembly.keys_in(near, tiling));
    known.filter(|&key| plan::overlap(edited, tiling.surroundings(key))).collect()
}

impl Published {
    fn assembly(&mut self, settings: &Settings, rays: Rays) -> Result<Reassembly, MeshError> {
        // A link of the settings may be named like an automatic one.
        let given: Vec<_> = rays.recipe.links.iter().filter(|link| link.one_way && link.id == 0).collect();
        for links in self.automatic.values_mut() {
            self.placed.get_or_insert_default().extend(links.extract_if(.., |link| given.contains(&&*link)));
        }
        let is_seeded = !settings.mesh.seeds.is_empty() || !settings.mesh.seed_names.is_empty();
        let mut assembly =
            Reassembly::new(self.tiles.values().cloned().collect(), self.automatic.clone(), is_seeded, rays)?;
        // `retain` may have left links with no tile.
        assembly.remove(&Vec::from_iter(
            self.automatic.keys().copied().filter(|key| !self.tiles.contains_key(key)),
        ));
        Ok(assembly)
    }

    fn links(&mut self, assembly: &mut Reassembly, rays: Rays) -> Exchange {
        let (mut exchange, placed) =
            (Exchange::default(), self.placed.get_or_insert_with(|| rays.recipe.links.clone()));
        if placed != assembly.placed_links() {
            exchange
                .extend(&std::mem::replace(placed, assembly.placed_links().into()), assembly.placed_links());
        }
        for &key in std::mem::take(&mut assembly.relinked).union(&assembly.changed) {
            let after = assembly.automatic_links(key);
            exchange.extend(&self.automatic.remove(&key).unwrap_or_default(), &after);
            self.automatic.extend((!after.is_empty()).then_some((key, after)));
        }
        exchange
    }

    fn tiles(&mut self, assembly: &mut Reassembly) -> Vec<TileChange> {
        let change = |key: TileKey| match assembly.tile(key) {
            None => self.tiles.remove(&key).map(|_| TileChange::Remove(key)),
            Some(tile) if self.tiles.get(&key) == Some(&tile) => None,
            Some(tile) => {
                self.tiles.insert(key, tile.clone());
                Some(TileChange::Insert(tile))
            }
        };
        let changes = assembly.changed.iter().copied().filter_map(change).collect();
        assembly.changed.clear();
        changes
    }
}
