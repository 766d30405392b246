//! A mesh with obstacles on it.
//!
//! Every tile is kept as it was baked. A tile under a changed obstacle is cut afresh from that, so no error
//! builds up, the order of changes leaves no trace, and with its last obstacle gone it is the baked tile again.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use rstar::{
    RTree, RTreeObject,
    primitives::{GeomWithData, Rectangle},
};

use super::{
    Obstacle,
    carve::{Cutter, carve},
    obstacle::grain,
};
use crate::{
    AreaId, MeshError, NavMesh, QueryError, SearchIndex, Tile, TileChange, TileKey,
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

/// A [`NavMesh`] whose obstacles outlast changes to its tiles.
///
/// Changes to obstacles wait for [`LiveMesh::commit`], so a tile is cut once however many of them move.
#[derive(Clone, Debug)]
pub struct LiveMesh {
    mesh: NavMesh,
    whole: Arc<BTreeMap<TileKey, Arc<Tile>>>,
    obstacles: BTreeMap<ObstacleId, Cutter>,
    footprints: RTree<GeomWithData<Rectangle<[f32; 2]>, ObstacleId>>,
    obstacles_made: u64,
    /// The tiles that are out of date.
    pending: BTreeSet<TileKey>,
    /// The tile that was last brought up to date. The next commit starts after it, so that none starves.
    last_cut: TileKey,
}

impl LiveMesh {
    /// Starts with no obstacles.
    pub fn new(mesh: NavMesh) -> Self {
        Self {
            whole: Arc::new(mesh.tiles().map(|tile| (tile.key(), tile.clone())).collect()),
            mesh,
            obstacles: BTreeMap::new(),
            footprints: RTree::new(),
            obstacles_made: 0,
            pending: BTreeSet::new(),
            last_cut: TileKey::default(),
        }
    }

    /// The mesh as of the last commit. Clone it to give another thread a view that will not change.
    pub fn mesh(&self) -> &NavMesh {
        &self.mesh
    }

    /// Adds an obstacle. It may lie where no tile is loaded yet.
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> Result<ObstacleId, QueryError> {
        let cutter = obstacle.cutter(&self.mesh)?;
        self.obstacles_made += 1;
        let id = ObstacleId(self.obstacles_made);
        self.place(id, cutter);
        Ok(id)
    }

    /// Gives an obstacle a new place or shape.
    pub fn move_obstacle(&mut self, id: ObstacleId, obstacle: Obstacle) -> Result<(), QueryError> {
        let cutter = obstacle.cutter(&self.mesh)?;
        self.remove_obstacle(id)?;
        self.place(id, cutter);
        Ok(())
    }

    /// Removes an obstacle.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<(), QueryError> {
        let cutter = self.obstacles.remove(&id).ok_or(QueryError::UnknownObstacle)?;
        self.footprints.remove(&GeomWithData::new(footprint(&cutter.bounds), id));
        self.mark(&cutter.bounds);
        Ok(())
    }

    /// Brings the mesh up to date with the obstacles.
    pub fn commit(&mut self) {
        self.commit_some(usize::MAX);
    }

    /// Brings at most `most_tiles` tiles up to date, and says how many still wait.
    pub fn commit_some(&mut self, most_tiles: usize) -> usize {
        let after = self.pending.range(self.last_cut..).filter(|&&key| key != self.last_cut);
        let keys: Vec<TileKey> =
            after.chain(self.pending.range(..=self.last_cut)).copied().take(most_tiles).collect();
        for key in &keys {
            self.pending.remove(key);
            self.last_cut = *key;
        }
        let outcome = self.mesh.swap_tiles(keys.iter().map(|key| self.cut(&self.whole[key])).collect());
        debug_assert!(outcome.is_ok(), "`cut` gives only tiles that fit");
        self.pending.len()
    }

    /// Swaps in streamed or rebaked tiles, at once and with the obstacles cut from them.
    ///
    /// On an error nothing changes.
    pub fn change_tiles(&mut self, changes: impl IntoIterator<Item = TileChange>) -> Result<(), MeshError> {
        let changes: Vec<TileChange> = changes.into_iter().collect();
        let mut cut = Vec::new();
        for (key, tile) in changes.iter().map(TileChange::key_and_tile) {
            tile.map(|tile| self.mesh.check_fit(tile)).transpose()?;
            cut.push(tile.map_or(TileChange::Remove(key).into(), |tile| self.cut(tile)));
        }
        self.mesh.swap_tiles(cut)?;
        for (key, tile) in changes.iter().map(TileChange::key_and_tile) {
            self.pending.remove(&key);
            match tile {
                Some(tile) => Arc::make_mut(&mut self.whole).insert(key, tile.clone()),
                None => Arc::make_mut(&mut self.whole).remove(&key),
            };
        }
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

    fn place(&mut self, id: ObstacleId, cutter: Cutter) {
        self.footprints.insert(GeomWithData::new(footprint(&cutter.bounds), id));
        self.mark(&cutter.bounds);
        self.obstacles.insert(id, cutter);
    }

    fn mark(&mut self, bounds: &Bounds) {
        grid::for_each_between(&self.whole, grid::key_range(bounds, self.mesh.tile_size()), |tile| {
            if tile.bounds().overlaps(bounds) {
                self.pending.insert(tile.key());
            }
        });
    }

    fn cut(&self, whole: &Arc<Tile>) -> Swap {
        let near = self.footprints.locate_in_envelope_intersecting(footprint(&whole.bounds()).envelope());
        let mut ids: Vec<ObstacleId> = near.map(|leaf| leaf.data).collect();
        ids.sort_unstable();
        let cutters: Vec<&Cutter> = ids.iter().map(|id| &self.obstacles[id]).collect();
        let carved = carve(whole, &cutters, grain(&self.mesh))
            .and_then(|carved| carved.map(|tile| self.mesh.check_fit(&tile).map(|()| tile)).transpose());
        // A file may hold a malformed tile, such as one with a polygon that crosses itself. That stays whole.
        debug_assert!(carved.is_ok() || self.is_malformed(whole), "a sound tile gives sound pieces that fit");
        let carved = carved.ok().flatten().map_or_else(|| whole.clone(), Arc::new);
        Swap { change: TileChange::Insert(carved), carved_from: Some(whole.clone()) }
    }

    fn is_malformed(&self, tile: &Arc<Tile>) -> bool {
        let alone = self.mesh.to_builder().tiles([tile.clone()]).build_unindexed();
        !alone.is_ok_and(|mesh| mesh.validate().is_ok())
    }
}

fn footprint(bounds: &Bounds) -> Rectangle<[f32; 2]> {
    Rectangle::from_corners([bounds.min.x, bounds.min.z], [bounds.max.x, bounds.max.z])
}
