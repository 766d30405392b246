//! A mesh with obstacles on it.
//!
//! Every tile is kept as it was baked. The part of it under a changed obstacle is cut afresh from that, so no
//! error builds up, the order of changes leaves no trace, and with its last obstacle gone it is the baked tile again.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec3;
use rstar::{
    RTree, RTreeObject,
    primitives::{GeomWithData, Rectangle},
};

use super::{
    CarveError, Obstacle,
    carve::{Cutter, Plot, Site},
    obstacle::grain,
};
use crate::{
    AreaId, Link, MeshError, NavMesh, QueryError, SearchIndex, Tile, TileChange, TileKey,
    mesh::{Swap, grid},
    plan::Bounds,
};

/// A handle to an obstacle in a [`LiveMesh`]. It is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId(u64);

impl ObstacleId {
    /// The handle as a number, for a script or another language.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The handle that [`ObstacleId::to_bits`] gave this number for.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// An obstacle, with the ground that it covers.
#[derive(Debug)]
pub(super) struct Placed {
    pub(super) obstacle: Obstacle,
    cutter: Cutter,
}

impl Placed {
    pub(super) fn new(id: ObstacleId, obstacle: Obstacle, mesh: &NavMesh) -> Result<Arc<Self>, QueryError> {
        Ok(Arc::new(Self { cutter: obstacle.cutter(id, mesh)?, obstacle }))
    }
}

/// The obstacles that have changed since a tile was cut, each as it was on that tile then.
pub(super) type Earlier = BTreeMap<ObstacleId, Option<Arc<Placed>>>;

/// A [`NavMesh`] whose obstacles outlast changes to its tiles.
///
/// Changes to obstacles wait for [`LiveMesh::commit`], so a tile is cut once however many of them move.
/// A clone shares the tiles, and is a state to roll back to.
#[derive(Clone, Debug)]
pub struct LiveMesh {
    pub(super) mesh: NavMesh,
    /// The tiles without their obstacles.
    pub(super) whole: Arc<BTreeMap<TileKey, Arc<Tile>>>,
    obstacles: BTreeMap<ObstacleId, Arc<Placed>>,
    footprints: RTree<GeomWithData<Rectangle<[f32; 2]>, ObstacleId>>,
    pub(super) obstacles_made: u64,
    /// The tiles that have obstacles on them.
    plots: BTreeMap<TileKey, Plot>,
    /// The tiles that are out of date.
    pub(super) pending: BTreeMap<TileKey, Earlier>,
    /// The tile that was last brought up to date. The next commit starts after it, so that none starves.
    pub(super) last_cut: TileKey,
}

impl LiveMesh {
    /// Starts with no obstacles.
    pub fn new(mesh: NavMesh) -> Self {
        let whole = mesh.tiles().map(|tile| (tile.key(), tile.clone())).collect();
        Self::with_tiles(mesh, whole)
    }

    pub(super) fn with_tiles(mesh: NavMesh, whole: BTreeMap<TileKey, Arc<Tile>>) -> Self {
        Self {
            whole: Arc::new(whole),
            mesh,
            obstacles: BTreeMap::new(),
            footprints: RTree::new(),
            obstacles_made: 0,
            plots: BTreeMap::new(),
            pending: BTreeMap::new(),
            last_cut: TileKey::default(),
        }
    }

    /// A snapshot of a mesh with some more obstacles on it. It does no work on the tiles that they miss.
    pub(crate) fn preview(mesh: &NavMesh, obstacles: impl IntoIterator<Item = Obstacle>) -> NavMesh {
        let mut live = Self::with_tiles(mesh.clone(), BTreeMap::new());
        for (id, obstacle) in (1..).map(ObstacleId).zip(obstacles) {
            let Ok(placed) = Placed::new(id, obstacle, mesh) else { continue };
            mesh.for_each_slot_in(&placed.cutter.bounds, |slot| {
                let key = mesh.stitched(slot).tile.key();
                Arc::make_mut(&mut live.whole).extend(mesh.tile(key).map(|tile| (key, tile.clone())));
            });
            live.place(placed);
        }
        live.commit();
        live.mesh
    }

    /// The mesh as of the last commit. Clone it to give another thread a view that will not change.
    pub fn mesh(&self) -> &NavMesh {
        &self.mesh
    }

    /// Every obstacle, committed or not, the oldest first.
    pub fn obstacles(&self) -> impl ExactSizeIterator<Item = (ObstacleId, &Obstacle)> {
        self.obstacles.iter().map(|(&id, placed)| (id, &placed.obstacle))
    }

    /// Adds an obstacle. It may lie where no tile is loaded yet.
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> Result<ObstacleId, QueryError> {
        let id = ObstacleId(self.obstacles_made + 1);
        self.place(Placed::new(id, obstacle, &self.mesh)?);
        self.obstacles_made += 1;
        Ok(id)
    }

    /// Gives an obstacle a new place or shape.
    pub fn move_obstacle(&mut self, id: ObstacleId, obstacle: Obstacle) -> Result<(), QueryError> {
        let placed = Placed::new(id, obstacle, &self.mesh)?;
        if self.obstacles.get(&id).is_none_or(|old| old.obstacle != placed.obstacle) {
            self.remove_obstacle(id)?;
            self.place(placed);
        }
        Ok(())
    }

    /// Removes an obstacle.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<(), QueryError> {
        let placed = self.obstacles.remove(&id).ok_or(QueryError::UnknownObstacle)?;
        self.footprints.remove(&GeomWithData::new(footprint(&placed.cutter.bounds), id));
        self.mark(&placed.cutter, Some(&placed));
        Ok(())
    }

    /// Brings the mesh up to date with the obstacles.
    pub fn commit(&mut self) {
        self.commit_some(usize::MAX);
    }

    /// Brings at most `most_tiles` tiles up to date, and says how many still wait.
    pub fn commit_some(&mut self, most_tiles: usize) -> usize {
        let after = self.pending.range(self.last_cut..).filter(|&(&key, _)| key != self.last_cut);
        let due = after.chain(self.pending.range(..=self.last_cut)).take(most_tiles);
        let mut swaps = Vec::new();
        for key in due.map(|(&key, _)| key).collect::<Vec<_>>() {
            self.last_cut = key;
            swaps.push(self.update(key));
        }
        self.mesh.swap_tiles(swaps);
        self.pending.len()
    }

    /// The cuts that failed and have not been made good since: the first in each tile. A mesh that passes
    /// [`NavMesh::validate`] should have none.
    pub fn carve_errors(&self) -> impl Iterator<Item = CarveError> {
        self.plots.values().filter_map(|plot| plot.error)
    }

    /// Swaps in streamed or rebaked tiles, at once and with the obstacles cut from them.
    ///
    /// On an error nothing changes.
    pub fn change_tiles(&mut self, changes: impl IntoIterator<Item = TileChange>) -> Result<(), MeshError> {
        let changes: Vec<TileChange> = changes.into_iter().collect();
        let changes = changes.iter().map(TileChange::key_and_tile);
        changes.clone().filter_map(|(_, tile)| tile).try_for_each(|tile| self.mesh.check_fit(tile))?;
        let mut swaps = Vec::new();
        for (key, tile) in changes {
            self.plots.remove(&key);
            match tile {
                Some(tile) => Arc::make_mut(&mut self.whole).insert(key, tile.clone()),
                None => Arc::make_mut(&mut self.whole).remove(&key),
            };
            swaps.push(self.update(key));
        }
        self.mesh.swap_tiles(swaps);
        Ok(())
    }

    /// A job for another thread, that builds the search index of the tiles as they are now.
    ///
    /// Run it when [`NavMesh::is_index_current`] is false. It leaves out the obstacles, so they can come and go.
    pub fn index_job(&self) -> impl FnOnce() -> SearchIndex + Send + use<> {
        let (mut mesh, whole) = (self.mesh.clone(), self.whole.clone());
        move || {
            let outcome = mesh.change_tiles(whole.values().cloned().map(TileChange::Insert));
            debug_assert!(outcome.is_ok(), "these tiles have fitted before");
            mesh.build_index()
        }
    }

    /// Puts the result of [`LiveMesh::index_job`] to use.
    pub fn set_index(&mut self, index: SearchIndex) {
        self.mesh.set_index(index);
    }

    /// See [`NavMesh::set_area_enabled`]. Switches need no commit.
    pub fn set_area_enabled(&mut self, area: AreaId, enabled: bool) -> Result<(), QueryError> {
        self.mesh.set_area_enabled(area, enabled)
    }

    /// See [`NavMesh::set_area_cost`].
    pub fn set_area_cost(&mut self, area: AreaId, cost: f32) -> Result<(), QueryError> {
        self.mesh.set_area_cost(area, cost)
    }

    /// See [`NavMesh::set_link_enabled`].
    pub fn set_link_enabled(&mut self, link: usize, enabled: bool) -> Result<(), QueryError> {
        self.mesh.set_link_enabled(link, enabled)
    }

    /// See [`NavMesh::set_link_cost`].
    pub fn set_link_cost(&mut self, link: usize, cost: Option<f32>) -> Result<(), QueryError> {
        self.mesh.set_link_cost(link, cost)
    }

    /// Makes agents wait before a link, as for a lift that is away. Unlike a link that is shut, paths still take it.
    pub fn set_link_paused(&mut self, link: usize, paused: bool) -> Result<(), QueryError> {
        self.mesh.link_state_mut(link).map(|state| state.is_paused = paused)
    }

    /// Adds a link, and gives its position in [`NavMesh::links`]. That may be one that a removed link had.
    pub fn add_link(&mut self, link: Link) -> Result<usize, MeshError> {
        let states = &self.mesh.links.states;
        let index = states.iter().position(|state| state.is_removed).unwrap_or(states.len());
        self.mesh.place_link(index, link).map(|()| index)
    }

    /// Gives a link new ends. It keeps its position and its switches.
    pub fn move_link(&mut self, link: usize, from: Vec3, to: Vec3) -> Result<(), QueryError> {
        [from, to].into_iter().try_for_each(|end| self.mesh.inner_point(end).map(drop))?;
        let old = *self.mesh.link_state_mut(link)?;
        self.mesh.remove_link(link)?;
        let moved = Link { from, to, ..self.mesh.links()[link].clone() };
        self.mesh.place_link(link, moved).map_err(|_| QueryError::OutOfRange)?;
        let new = self.mesh.link_state_mut(link)?;
        (new.enabled, new.cost, new.is_paused) = (old.enabled, old.cost, old.is_paused);
        Ok(())
    }

    /// Removes a link. The others keep their positions, so it stays in [`NavMesh::links`], with no ends.
    pub fn remove_link(&mut self, link: usize) -> Result<(), QueryError> {
        self.mesh.remove_link(link)
    }

    pub(super) fn place(&mut self, placed: Arc<Placed>) {
        self.footprints.insert(GeomWithData::new(footprint(&placed.cutter.bounds), placed.cutter.id));
        self.mark(&placed.cutter, None);
        self.obstacles.insert(placed.cutter.id, placed);
    }

    /// Notes that the tiles under a cutter are out of date, and what its obstacle `was` to them.
    fn mark(&mut self, Cutter { id, bounds, .. }: &Cutter, was: Option<&Arc<Placed>>) {
        grid::for_each_between(&self.whole, grid::key_range(bounds, self.mesh.tile_size()), |tile| {
            if tile.bounds().overlaps(bounds) {
                self.pending.entry(tile.key()).or_default().entry(*id).or_insert(was.cloned());
            }
        });
    }

    /// The swap that brings a tile up to date.
    fn update(&mut self, key: TileKey) -> Swap {
        let boxes = |earlier: Earlier| {
            let changed = earlier.iter().flat_map(|(id, was)| [was.as_ref(), self.obstacles.get(id)]);
            Vec::from_iter(changed.flatten().map(|placed| placed.cutter.bounds))
        };
        let changes = self.pending.remove(&key).filter(|_| self.plots.contains_key(&key)).map(boxes);
        self.cut(key, changes.as_deref())
    }

    /// Cuts what lies under the `changes`, or else the whole tile. Changes that are still pending are left out.
    pub(super) fn cut(&mut self, key: TileKey, changes: Option<&[Bounds]>) -> Swap {
        let Some(tile) = self.whole.get(&key) else { return Swap::Whole(TileChange::Remove(key)) };
        let (footprints, obstacles, earlier) = (&self.footprints, &self.obstacles, self.pending.get(&key));
        let cutters_in = |&bounds: &Bounds| {
            let near = footprints.locate_in_envelope_intersecting(footprint(&bounds).envelope());
            let unchanged = near.filter(move |leaf| earlier.is_none_or(|it| !it.contains_key(&leaf.data)));
            (unchanged.map(|leaf| &obstacles[&leaf.data]))
                .chain(earlier.into_iter().flat_map(|it| it.values().flatten()))
                .map(|placed| &placed.cutter)
                .filter(move |cutter| cutter.bounds.overlaps(&bounds))
        };
        if cutters_in(&tile.bounds()).next().is_none() {
            self.plots.remove(&key);
            return Swap::Whole(TileChange::Insert(tile.clone()));
        }
        let site = Site { tile, cutters_in, least_length: self.mesh.agent_height() };
        let plot = self.plots.entry(key).or_insert_with(|| Plot::whole(tile, grain(&self.mesh)));
        Swap::Carved(tile.clone(), plot.update(&site, changes))
    }
}

fn footprint(bounds: &Bounds) -> Rectangle<[f32; 2]> {
    Rectangle::from_corners([bounds.min.x, bounds.min.z], [bounds.max.x, bounds.max.z])
}
