//! Chooses the tiles of a file to hold in memory, from where the players are.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{Read, Seek},
    sync::Arc,
};

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{FormatError, MeshReader, NavMesh, Tile, TileChange, TileKey, mesh::grid, plan::Bounds};

/// A tile stays until it is this share of a tile beyond the range, so pacing on the spot loads nothing twice.
const LINGER: f32 = 0.5;

/// Loads the tiles around some points, and lets go of the rest.
///
/// It only hands out changes, for [`LiveMesh::change_tiles`](super::LiveMesh::change_tiles) or
/// [`NavMesh::change_tiles`], so it can do its reading on a thread of its own.
#[derive(Debug)]
pub struct Streamer<R> {
    reader: MeshReader<R>,
    empty: NavMesh,
    /// Every tile of the world, and where to get it.
    sources: BTreeMap<TileKey, Source>,
    loaded: BTreeSet<TileKey>,
    /// Tiles that are held wherever the centres are, the most urgent first.
    requested: Vec<TileKey>,
    centres: Vec<Vec3>,
    range: f32,
}

#[derive(Clone, Debug)]
enum Source {
    File(TileKey),
    Rebaked(Arc<Tile>),
}

impl Source {
    fn key(&self) -> TileKey {
        match self {
            Self::File(key) => *key,
            Self::Rebaked(tile) => tile.key(),
        }
    }
}

impl<R: Read + Seek> Streamer<R> {
    /// Starts with nothing loaded.
    pub fn new(reader: MeshReader<R>) -> Self {
        Self {
            empty: reader.empty_mesh(),
            sources: reader.keys().map(|key| (key, Source::File(key))).collect(),
            reader,
            loaded: BTreeSet::new(),
            requested: Vec::new(),
            centres: Vec::new(),
            range: 0.0,
        }
    }

    /// The mesh to apply the changes to: the file's, with no tiles.
    pub fn empty_mesh(&self) -> NavMesh {
        self.empty.clone()
    }

    /// Takes the tiles of a world that has been restored or rolled back for those that are loaded.
    pub fn adopt(&mut self, world: &super::LiveMesh) {
        self.loaded = world.whole.keys().copied().collect();
    }

    /// Has [`Streamer::follow`] also load and keep these tiles, such as the first of a path's
    /// [`missing_tiles`](crate::Path::missing_tiles). They replace those of the call before.
    pub fn request(&mut self, keys: impl IntoIterator<Item = TileKey>) {
        self.requested = keys.into_iter().filter(|key| self.sources.contains_key(key)).collect();
    }

    /// The changes that bring in the tiles within `range` of any of `centres`, seen from above.
    ///
    /// At most `most_tiles` are loaded, nearest first, and as many dropped. Call it again for the rest.
    /// A centre that is not finite has nothing in range. After an error, no tile counts as changed.
    pub fn follow(
        &mut self,
        centres: &[Vec3],
        range: f32,
        most_tiles: usize,
    ) -> Result<Vec<TileChange>, FormatError> {
        let finite = centres.iter().filter(|centre| centre.is_finite());
        self.centres = finite.map(|&centre| self.empty.up().to_y_up(centre)).collect();
        self.range = range.max(0.0);
        let linger = self.range + LINGER * self.empty.tile_size().unwrap_or(0.0);
        let left_behind = self
            .loaded
            .iter()
            .copied()
            .filter(|&key| self.distance_to(key) > linger && !self.requested.contains(&key));
        let mut changes: Vec<TileChange> = left_behind.take(most_tiles).map(TileChange::Remove).collect();
        for key in self.missing().into_iter().take(most_tiles) {
            let tile = match &self.sources[&key] {
                Source::File(_) => self.reader.read_tile(key)?,
                Source::Rebaked(tile) => Some(tile.clone()),
            };
            changes.extend(tile.map(TileChange::Insert));
        }
        self.record(&changes);
        Ok(changes)
    }

    /// Puts rebaked tiles in place of the file's from now on, and gives back the changes that are in range.
    pub fn amend(&mut self, changes: impl IntoIterator<Item = TileChange>) -> Vec<TileChange> {
        let mut in_range = Vec::new();
        for change in changes {
            let (key, tile) = change.key_and_tile();
            match tile {
                Some(tile) => self.sources.insert(key, Source::Rebaked(tile.clone())),
                None => self.sources.remove(&key),
            };
            if self.loaded.contains(&key) || self.distance_to(key) <= self.range {
                in_range.push(change);
            }
        }
        self.record(&in_range);
        in_range
    }

    fn record(&mut self, changes: &[TileChange]) {
        for (key, tile) in changes.iter().map(TileChange::key_and_tile) {
            match tile {
                Some(_) => self.loaded.insert(key),
                None => self.loaded.remove(&key),
            };
        }
    }

    /// The tiles in range that are not loaded, nearest first, and then those that were requested.
    fn missing(&self) -> Vec<TileKey> {
        let mut keys = BTreeSet::new();
        for &centre in &self.centres {
            let around = Bounds { min: centre - self.range, max: centre + self.range };
            grid::for_each_between(
                &self.sources,
                grid::key_range(&around, self.empty.tile_size()),
                |source| {
                    keys.extend(Some(source.key()).filter(|key| !self.loaded.contains(key)));
                },
            );
        }
        let mut ranked: Vec<(f32, TileKey)> =
            keys.into_iter().map(|key| (self.distance_to(key), key)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut keys: Vec<TileKey> =
            ranked.into_iter().take_while(|it| it.0 <= self.range).map(|it| it.1).collect();
        for key in
            self.requested.iter().filter(|key| !self.loaded.contains(key) && self.sources.contains_key(key))
        {
            keys.extend(Some(*key).filter(|key| !keys.contains(key)));
        }
        keys
    }

    /// How far the tile's square is from the nearest centre.
    fn distance_to(&self, key: TileKey) -> f32 {
        let least = Vec2::new(key.x as f32, key.z as f32);
        let from = |centre: Vec2| match self.empty.tile_size() {
            Some(size) => centre.distance(centre.clamp(least * size, (least + 1.0) * size)),
            None => 0.0,
        };
        self.centres.iter().map(|centre| from(centre.xz())).fold(f32::INFINITY, f32::min)
    }
}
