//! A game loop in which the world changes under a marching squad.
//!
//! The squad walks down a long street that streams in round its leader. A crate slides across its way, the
//! first wall has a ladder that the game animates, and the second has to be blown open and rebaked.
//!
//! ```sh
//! cargo run --release --bin game_loop
//! ```

use std::error::Error;
use std::io::Cursor;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use glam::{Quat, Vec3, vec3};
use navbake::{BakeError, Level, Rebaker, Settings};
use navquery::crowd::{AgentId, AgentSettings, AgentState, Crowd};
use navquery::live::{LiveMesh, Obstacle, ObstacleId, Streamer};
use navquery::{MeshReader, SearchIndex, TileChange, Unit, Up};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FRAMES_A_SECOND: u32 = 30;
const SQUAD: usize = 6;
const LADDER: usize = 0;
const FRAMES_TO_CLIMB: u32 = 20;
const STREET_END: f32 = 195.0;
const SETTINGS: &str = "links = [{ name = 'ladder', from = [59, 0, 6], to = [62, 0, 6] }]";

struct Game {
    frame: u32,
    world: LiveMesh,
    /// A game would stream from a `File`.
    streamer: Streamer<Cursor<Vec<u8>>>,
    crowd: Crowd,
    squad: Vec<AgentId>,
    /// How many frames each member has been on the ladder.
    climbed: [u32; SQUAD],
    sliding_crate: ObstacleId,
    /// The level and its baker, until the wall is blown.
    workshop: Option<(Level, Rebaker)>,
    rebake: Option<JoinHandle<std::result::Result<Vec<TileChange>, BakeError>>>,
    index: Option<JoinHandle<SearchIndex>>,
}

fn main() -> Result<()> {
    let mut game = Game::new()?;
    while !game.is_won() {
        if game.frame > 300 * FRAMES_A_SECOND {
            return Err("the squad never arrived".into());
        }
        game.frame += 1;
        game.stream()?;
        game.move_crate()?;
        game.work_switches()?;
        game.blow_wall()?;
        game.keep_index();
        game.march()?;
    }
    game.say(&format!("all have arrived, with {} tiles in memory", game.world.mesh().tile_count()));
    Ok(())
}

impl Game {
    fn new() -> Result<Self> {
        let (level, settings) = (street()?, Settings::from_toml(SETTINGS)?);
        let baked = navbake::bake(&level, &settings)?.mesh;
        let mut streamer = Streamer::new(MeshReader::open(Cursor::new(baked.to_bytes()))?);
        let mut world = LiveMesh::new(streamer.empty_mesh());
        world.change_tiles(streamer.follow(&[Vec3::ZERO], 40.0, usize::MAX)?)?;
        world.set_link_enabled(LADDER, false)?;

        let mut soldier = AgentSettings::for_mesh(world.mesh());
        soldier.waits_at_links = true;
        let mut crowd = Crowd::new();
        let squad =
            (0..SQUAD).map(|rank| crowd.add(world.mesh(), vec3(3.0, 0.0, post(rank)), soldier.clone()));
        Ok(Self {
            frame: 0,
            squad: squad.collect::<std::result::Result<_, _>>()?,
            sliding_crate: world.add_obstacle(crate_at(0))?,
            climbed: [0; SQUAD],
            workshop: Some((level, Rebaker::resume(settings, &baked))),
            rebake: None,
            index: None,
            world,
            streamer,
            crowd,
        })
    }

    /// One tile a frame keeps well ahead of a walker.
    fn stream(&mut self) -> Result<()> {
        let centres: Vec<Vec3> = self.crowd.agents().map(|(_, agent)| agent.position()).collect();
        Ok(self.world.change_tiles(self.streamer.follow(&centres, 40.0, 1)?)?)
    }

    fn move_crate(&mut self) -> Result<()> {
        self.world.move_obstacle(self.sliding_crate, crate_at(self.frame))?;
        self.world.commit_some(4);
        Ok(())
    }

    fn work_switches(&mut self) -> Result<()> {
        if !self.world.mesh().is_link_enabled(LADDER) && self.is_halted_before(60.0) {
            self.say("the squad is stuck at the first wall, so the ladder comes down");
            self.world.set_link_enabled(LADDER, true)?;
        }
        Ok(())
    }

    /// The level is edited and rebaked on another thread. The game's own thread only swaps the tiles in.
    fn blow_wall(&mut self) -> Result<()> {
        let is_stuck = self.is_halted_before(130.0);
        if let Some((mut level, mut rebaker)) = self.workshop.take_if(|_| is_stuck) {
            self.say("the squad is stuck at the second wall, and blows it open");
            self.rebake = Some(thread::spawn(move || match level.remove_object("weak spot") {
                Some(hole) => Ok(rebaker.rebake(&level, hole)?.changes),
                None => Ok(Vec::new()),
            }));
        }
        if let Some(changes) = finished(&mut self.rebake) {
            // Told of the new tiles, the streamer will not bring back the old ones.
            self.world.change_tiles(self.streamer.amend(changes?))?;
            self.say("the rebaked tiles are in");
        } else if self.rebake.is_some() {
            // This loop has nothing to draw, and would race through hours while the baker works.
            thread::sleep(Duration::from_secs(1) / FRAMES_A_SECOND);
        }
        Ok(())
    }

    /// New tiles make long searches slower, never wrong, until the index has caught up.
    fn keep_index(&mut self) {
        if let Some(index) = finished(&mut self.index) {
            self.world.set_index(index);
        }
        if self.index.is_none() && !self.world.mesh().is_index_current() {
            self.index = Some(thread::spawn(self.world.index_job()));
        }
    }

    /// Each member's goal runs ahead of it, within the tiles that are loaded.
    fn march(&mut self) -> Result<()> {
        for (rank, &id) in self.squad.iter().enumerate() {
            let Some(agent) = self.crowd.agent(id) else { continue };
            let (state, ahead) = (agent.state(), (agent.position().x + 25.0).min(STREET_END));
            self.crowd.set_goal(id, vec3(ahead, 0.0, post(rank)))?;
            if let AgentState::Crossing(crossing) = state {
                // A game would play its climb from `crossing.from` to `crossing.to` meanwhile.
                self.climbed[rank] += 1;
                if self.climbed[rank] >= FRAMES_TO_CLIMB {
                    self.crowd.finish_link(id)?;
                    self.say(&format!(
                        "soldier {rank} is over the {}",
                        self.world.mesh().links()[crossing.link].name
                    ));
                }
            }
        }
        self.crowd.step(self.world.mesh(), 1.0 / FRAMES_A_SECOND as f32);
        Ok(())
    }

    fn is_halted_before(&self, wall: f32) -> bool {
        self.crowd.agents().all(|(_, it)| it.state() == AgentState::Blocked && wall - it.position().x < 5.0)
    }

    fn is_won(&self) -> bool {
        self.crowd
            .agents()
            .all(|(_, it)| it.state() == AgentState::Arrived && it.position().x > STREET_END - 1.0)
    }

    fn say(&self, news: &str) {
        println!("{:5.1} s  {news}", self.frame as f32 / FRAMES_A_SECOND as f32);
    }
}

/// The result of a job, if it has just ended.
fn finished<T>(job: &mut Option<JoinHandle<T>>) -> Option<T> {
    job.take_if(|job| job.is_finished())?.join().ok()
}

/// Where across the street a member of the squad marches.
fn post(rank: usize) -> f32 {
    2.0 + 1.6 * rank as f32
}

fn crate_at(frame: u32) -> Obstacle {
    let phase = frame as f32 / 100.0;
    Obstacle::cuboid(vec3(30.0, 0.5, 6.0 + 4.0 * phase.sin()), Vec3::splat(0.5), Quat::from_rotation_y(phase))
}

/// A street 200 m long and 12 m wide, with two walls across it.
fn street() -> Result<Level> {
    let mut level = Level::new(Up::Y, Unit::Metre);
    for (name, min, max) in [
        ("street", vec3(0.0, -1.0, 0.0), vec3(200.0, 0.0, 12.0)),
        ("first wall", vec3(60.0, 0.0, 0.0), vec3(60.5, 3.0, 12.0)),
        ("second wall", vec3(130.0, 0.0, 0.0), vec3(130.5, 3.0, 5.0)),
        ("weak spot", vec3(130.0, 0.0, 5.0), vec3(130.5, 3.0, 7.0)),
        ("second wall", vec3(130.0, 0.0, 7.0), vec3(130.5, 3.0, 12.0)),
    ] {
        let corners = [0, 1, 2, 3, 4, 5, 6, 7]
            .map(|bits| Vec3::select([1, 2, 4].map(|bit| bits & bit == 0).into(), min, max));
        let faces = [[0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6], [0, 4, 6, 2], [1, 3, 7, 5]];
        level.add_mesh(
            name,
            "",
            &corners,
            faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).as_flattened(),
        )?;
    }
    Ok(level)
}

#[test]
fn the_squad_gets_past_every_change() -> Result<()> {
    main()
}
