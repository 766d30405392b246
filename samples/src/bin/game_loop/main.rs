//! A game loop in which the world changes under a marching squad.
//!
//! Six soldiers and an ogre walk down a `street` that streams in round them, against a player who comes the other
//! way. A crate slides across it. The first wall has a ladder that the game animates, the second a door that is too
//! small for the ogre, and the third has to be blown open, which starts a fire. Halfway, the game is saved and loaded.
//!
//! ```sh
//! cargo run --release --bin game_loop
//! ```

mod street;
mod world;

use std::collections::BTreeMap;
use std::error::Error;
use std::thread;
use std::time::Duration;

use glam::{Vec3, vec3};
use navbake::Settings;
use navquery::NavMesh;
use navquery::crowd::{Agent, AgentId, AgentSettings, AgentState, Crowd};

use world::World;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FRAME_SECONDS: f32 = 1.0 / 30.0;
const SECONDS_TO_CLIMB: f32 = 0.7;

/// The sizes of agent, as positions in `Game::worlds`.
const PERSON: usize = 0;
const OGRE: usize = 1;

/// What the game waits for next.
#[derive(Clone, Copy, PartialEq)]
enum Chapter {
    Ladder,
    Save,
    WeakWall,
    StreetEnd,
    Won,
}

struct Game {
    seconds: f32,
    chapter: Chapter,
    worlds: [World; 2],
    crowd: Crowd,
    player: AgentId,
    /// Each member of the squad, with where across the street it marches.
    squad: Vec<(AgentId, f32)>,
    /// When each that is on the ladder got onto it.
    climbing: BTreeMap<AgentId, f32>,
}

fn main() -> Result<()> {
    let mut game = Game::new()?;
    while game.chapter != Chapter::Won {
        if game.seconds > 300.0 {
            return Err("the squad never arrived".into());
        }
        game.play_a_frame()?;
    }
    Ok(())
}

impl Game {
    fn new() -> Result<Self> {
        let settings = Settings::from_toml(street::SETTINGS)?;
        let worlds = [World::new(settings.clone())?, World::new(settings.for_profile("ogre")?)?];
        let (mut crowd, mut squad) = (Crowd::new(), Vec::new());
        let soldiers = [3.5, 5.0, 6.5, 8.0, 9.5, 11.0].map(|file| (PERSON, file));
        for (profile, file) in soldiers.into_iter().chain([(OGRE, 1.5)]) {
            let mesh = worlds[profile].live.mesh();
            let mut settings = AgentSettings::for_mesh(mesh);
            (settings.profile, settings.waits_at_links) = (profile, true);
            squad.push((crowd.add(mesh, vec3(3.0, 0.0, file), settings)?, file));
        }
        let mesh = worlds[PERSON].live.mesh();
        let player = crowd.add(mesh, vec3(20.0, 0.0, 6.4), AgentSettings::for_mesh(mesh))?;
        Ok(Self {
            seconds: 0.0,
            chapter: Chapter::Ladder,
            worlds,
            crowd,
            player,
            squad,
            climbing: BTreeMap::new(),
        })
    }

    /// The meshes change first, then the agents get their orders, and then they move.
    fn play_a_frame(&mut self) -> Result<()> {
        self.seconds += FRAME_SECONDS;
        let agents: Vec<Vec3> = self.crowd.agents().map(|(_, agent)| agent.position()).collect();
        self.worlds.iter_mut().try_for_each(|world| world.update(self.seconds, &agents))?;
        self.advance_the_story()?;

        // A game would read this from the stick.
        let stick = if self.seconds < 5.0 { Vec3::NEG_X } else { Vec3::ZERO };
        self.crowd.set_velocity(self.player, 3.0 * stick)?;
        self.order_the_squad()?;
        self.crowd.step_profiles(&meshes(&self.worlds), FRAME_SECONDS);

        if self.worlds.iter().any(World::is_rebaking) {
            // This loop has nothing to draw, and would race through hours while the baker works.
            thread::sleep(Duration::from_secs_f32(FRAME_SECONDS));
        }
        Ok(())
    }

    fn advance_the_story(&mut self) -> Result<()> {
        let is_halted =
            |it: &Agent, wall: f32| it.state() == AgentState::Blocked && wall - it.position().x < 8.0;
        let (news, next) = match self.chapter {
            Chapter::Ladder if self.is_squad(|it| is_halted(it, street::LADDER_WALL)) => {
                self.worlds.iter_mut().try_for_each(|it| it.live.set_link_enabled(street::LADDER, true))?;
                ("the squad is stuck at the first wall, so the ladder comes down", Chapter::Save)
            }
            Chapter::Save if self.is_squad(|it| it.position().x > street::DOOR_WALL) => {
                self.save_and_load()?;
                ("all are past the second wall, and the game is saved and loaded", Chapter::WeakWall)
            }
            Chapter::WeakWall if self.is_squad(|it| is_halted(it, street::WEAK_WALL)) => {
                self.worlds.iter_mut().try_for_each(|world| world.blow_wall().and(world.light_fire()))?;
                ("the squad blows the third wall open, and starts a fire", Chapter::StreetEnd)
            }
            Chapter::StreetEnd
                if self.is_squad(|it| {
                    it.state() == AgentState::Arrived && it.position().x > street::END - 1.0
                }) =>
            {
                ("all have arrived", Chapter::Won)
            }
            _ => return Ok(()),
        };
        println!("{:5.1} s  {news}", self.seconds);
        self.chapter = next;
        Ok(())
    }

    /// Each member's goal runs ahead of it, within the tiles that are loaded.
    fn order_the_squad(&mut self) -> Result<()> {
        for &(id, file) in &self.squad {
            let Some(agent) = self.crowd.agent(id) else { continue };
            let (state, ahead) = (agent.state(), (agent.position().x + 25.0).min(street::END));
            self.crowd.set_goal(id, vec3(ahead, 0.0, file))?;
            // A game would play its climb from `crossing.from` to `crossing.to` meanwhile.
            if let AgentState::Crossing(_crossing) = state
                && self.seconds - *self.climbing.entry(id).or_insert(self.seconds) > SECONDS_TO_CLIMB
            {
                self.crowd.finish_link(id)?;
                self.climbing.remove(&id);
            }
        }
        Ok(())
    }

    /// A game would write these bytes to a file, beside its own. Handles to agents and obstacles stay good.
    fn save_and_load(&mut self) -> Result<()> {
        let saved_worlds = self.worlds.each_ref().map(|world| world.live.to_bytes());
        let saved_crowd = self.crowd.to_bytes(&meshes(&self.worlds));

        self.worlds.iter_mut().zip(saved_worlds).try_for_each(|(world, save)| world.restore(&save))?;
        self.crowd = Crowd::from_bytes(&saved_crowd, &meshes(&self.worlds))?;
        Ok(())
    }

    fn is_squad(&self, holds: impl Fn(&Agent) -> bool) -> bool {
        self.squad.iter().filter_map(|&(id, _)| self.crowd.agent(id)).all(holds)
    }
}

fn meshes(worlds: &[World; 2]) -> [&NavMesh; 2] {
    worlds.each_ref().map(|world| world.live.mesh())
}

#[test]
fn the_squad_gets_past_every_change_and_nobody_is_burnt() -> Result<()> {
    let mut game = Game::new()?;
    while game.chapter != Chapter::Won {
        game.play_a_frame()?;
        assert!(game.seconds < 300.0, "the squad never arrived");
        assert!(game.is_squad(|it| it.position().distance(street::FIRE_CENTRE) > street::FIRE_RADIUS - 0.01));
        let is_in_the_door = |at: Vec3| (at.x - street::DOOR_WALL).abs() < 0.5 && at.z < 8.0;
        assert!(game.is_squad(|it| it.settings().profile == PERSON || !is_in_the_door(it.position())));
    }
    Ok(())
}
