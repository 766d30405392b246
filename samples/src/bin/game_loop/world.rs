//! The street as agents of one size know it: streamed, carved, painted and rebaked.

use std::io::Cursor;
use std::thread::{self, JoinHandle};

use glam::Vec3;
use navbake::{BakeError, Rebaker, Settings};
use navquery::live::{LiveMesh, Obstacle, ObstacleId, Streamer};
use navquery::{MeshReader, SearchIndex, TileChange};

use crate::{Result, street};

/// Tiles are held within this many metres of any agent.
const RANGE: f32 = 40.0;

pub(crate) struct World {
    pub(crate) live: LiveMesh,
    /// A game would stream from a `File`.
    streamer: Streamer<Cursor<Vec<u8>>>,
    sliding_crate: ObstacleId,
    /// Until the wall is blown.
    rebaker: Option<Rebaker>,
    rebake: Option<JoinHandle<std::result::Result<Vec<TileChange>, BakeError>>>,
    index: Option<JoinHandle<SearchIndex>>,
}

impl World {
    pub(crate) fn new(settings: Settings) -> Result<Self> {
        let baked = navbake::bake(&street::level()?, &settings)?.mesh;
        let mut streamer = Streamer::new(MeshReader::open(Cursor::new(baked.to_bytes()))?);
        let mut live = LiveMesh::new(streamer.empty_mesh());
        live.change_tiles(streamer.follow(&[Vec3::ZERO], RANGE, usize::MAX)?)?;
        live.set_link_enabled(street::LADDER, false)?;
        let sliding_crate = live.add_obstacle(street::crate_at(0.0))?;
        let rebaker = Some(Rebaker::resume(settings, &baked));
        Ok(Self { live, streamer, sliding_crate, rebaker, rebake: None, index: None })
    }

    /// One frame's upkeep. One tile a frame keeps well ahead of a walker.
    pub(crate) fn update(&mut self, seconds: f32, agents: &[Vec3]) -> Result<()> {
        self.live.change_tiles(self.streamer.follow(agents, RANGE, 1)?)?;
        if let Some(changes) = finished(&mut self.rebake) {
            // Told of the new tiles, the streamer will not bring back the old ones.
            self.live.change_tiles(self.streamer.amend(changes?))?;
        }
        self.live.move_obstacle(self.sliding_crate, street::crate_at(seconds))?;
        self.live.commit_some(4);

        // New tiles make long searches slower, never wrong, until the index has caught up.
        if let Some(index) = finished(&mut self.index) {
            self.live.set_index(index);
        }
        if self.index.is_none() && !self.live.mesh().is_index_current() {
            self.index = Some(thread::spawn(self.live.index_job()));
        }
        Ok(())
    }

    /// Paint blocks nobody. It makes its ground cost what the area does.
    pub(crate) fn light_fire(&mut self) -> Result<()> {
        let fire = self.live.mesh().area_named("fire").ok_or("the mesh has no area for fire")?;
        self.live
            .add_obstacle(Obstacle::cylinder(street::FIRE_CENTRE, street::FIRE_RADIUS, 2.0).painting(fire))?;
        Ok(())
    }

    /// The level is edited and rebaked on another thread. The game's own thread only swaps the tiles in.
    pub(crate) fn blow_wall(&mut self) -> Result<()> {
        let mut level = street::level()?;
        let hole = level.remove_object("weak spot").ok_or("the level has no weak spot")?;
        let mut rebaker = self.rebaker.take().ok_or("the wall has been blown already")?;
        self.rebake = Some(thread::spawn(move || Ok(rebaker.rebake(&level, hole)?.changes)));
        Ok(())
    }

    pub(crate) fn is_rebaking(&self) -> bool {
        self.rebake.is_some()
    }

    pub(crate) fn restore(&mut self, save: &[u8]) -> Result<()> {
        self.live = LiveMesh::from_bytes(save)?;
        self.streamer.adopt(&self.live);
        Ok(())
    }
}

/// The result of a job, if it has just ended.
fn finished<T>(job: &mut Option<JoinHandle<T>>) -> Option<T> {
    job.take_if(|job| job.is_finished())?.join().ok()
}
