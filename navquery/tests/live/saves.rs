//! A game that is saved and restored, or cloned, goes on bit for bit.

use fastrand::Rng;
use navquery::{
    AreaId, FormatError, Link, NavMesh,
    crowd::{AgentSettings, AgentState, Crowd},
    glam::{Vec3, vec3},
    live::{LiveMesh, Obstacle},
};

use crate::{
    changes::{Trial, random_point, random_tile},
    crowds::{states, track},
    jams::*,
    obstacles::Shape,
    worlds::*,
};

/// A world and a crowd in which a random thing happens each frame. Its dice are part of its state.
#[derive(Clone)]
struct Game {
    world: LiveMesh,
    crowd: Crowd,
    dice: Rng,
}

impl Game {
    fn new(seed: u64) -> Self {
        let Trial { live, rng, .. } = Trial::new(seed);
        let mut game = Self { world: live, crowd: Crowd::new(), dice: rng };
        // So that searches are in progress from one frame to the next.
        game.crowd.set_search_budget(150);
        (0..40).for_each(|_| game.add_agent());
        game
    }

    fn add_agent(&mut self) {
        let (mesh, dice) = (self.world.mesh(), &mut self.dice);
        let mut settings = AgentSettings::for_mesh(mesh);
        (settings.priority, settings.holds_position) = (dice.u8(..3), dice.u8(..4) == 0);
        settings.filter.set_cost(AreaId(1), between(dice, 0.5, 20.0)).unwrap();
        // Half of them keep to one corner, where they get in each other's way.
        let scale = if dice.bool() { 0.3 } else { 1.0 };
        if let Ok(id) = self.crowd.add(mesh, random_point(dice) * scale, settings) {
            self.crowd.set_goal(id, random_point(dice) * scale).unwrap();
        }
    }

    fn give_an_order(&mut self) {
        let ids = Vec::from_iter(self.crowd.agents().map(|(id, _)| id));
        let (Some(&id), point) = (self.dice.choice(&ids), random_point(&mut self.dice)) else { return };
        let (crowd, mesh) = (&mut self.crowd, self.world.mesh());
        match self.dice.u8(..24) {
            0 => crowd.remove(id).unwrap(),
            1 => self.add_agent(),
            2 => crowd.set_velocity(id, point / 20.0).unwrap(),
            3 => crowd.set_position(mesh, id, crowd.agent(id).unwrap().position() + point / 99.0).unwrap(),
            4 => _ = crowd.teleport(mesh, id, point),
            5 => crowd.cancel_link(id).unwrap(),
            6..=9 => crowd.set_goal(id, point * 0.3).unwrap(),
            _ => {}
        }
    }

    fn change_the_world(&mut self) {
        let Self { world, dice, .. } = self;
        let ids = Vec::from_iter(world.obstacles().map(|(id, _)| id));
        let (link, ends) = (dice.usize(..world.mesh().links().len()), [(); 2].map(|()| random_point(dice)));
        let key = dice.choice(Vec::from_iter(keys(0, 6))).unwrap();
        // Small ones are put close together, so that their tile is held in parts.
        let obstacle = match dice.u8(..4) {
            0 => Shape::random(dice, 0.0, 48.0).obstacle(),
            1 => Shape::random(dice, 0.0, 48.0).obstacle().painting(AreaId(1)),
            _ => Obstacle::cylinder(ends[0] / 6.0 + vec3(16.0, -1.0, 16.0), 0.1, 3.0),
        };
        match (dice.u8(..60), dice.choice(ids)) {
            (0, Some(id)) => world.remove_obstacle(id).unwrap(),
            (1..=3, Some(id)) => world.move_obstacle(id, obstacle).unwrap(),
            (0..=9, _) => _ = world.add_obstacle(obstacle).unwrap(),
            (10, _) => world.change_tiles([navquery::TileChange::Remove(key)]).unwrap(),
            (11, _) => world.change_tiles([navquery::TileChange::Insert(random_tile(dice, key))]).unwrap(),
            (12, _) => world.set_index(world.index_job()()),
            (13, _) => world.set_area_cost(AreaId(1), between(dice, 0.3, 5.0)).unwrap(),
            (14, _) => {
                let mut link = Link::new("rope", ends[0], ends[1]);
                link.width = between(dice, 0.0, 4.0);
                world.add_link(link).unwrap();
            }
            (15, _) => _ = world.move_link(link, ends[0], ends[1]),
            (16, _) => _ = world.remove_link(link),
            (17, _) => _ = world.set_link_paused(link, dice.bool()),
            (18, _) => _ = world.set_link_cost(link, dice.bool().then_some(2.0)),
            (19, _) => _ = world.set_link_enabled(link, dice.bool()),
            (20..=35, _) => _ = world.commit_some(1),
            _ => {}
        }
    }

    /// The orders come last, so that a save finds some that the crowd has not yet seen.
    fn play_a_frame(&mut self) {
        self.crowd.step(self.world.mesh(), STEP);
        self.change_the_world();
        self.give_an_order();
    }

    fn save(&self) -> [Vec<u8>; 2] {
        [self.world.to_bytes(), self.crowd.to_bytes(&[self.world.mesh()])]
    }

    fn load([world, crowd]: &[Vec<u8>; 2], dice: Rng) -> Result<Self, FormatError> {
        let world = LiveMesh::from_bytes(world)?;
        Ok(Self { crowd: Crowd::from_bytes(crowd, &[world.mesh()])?, world, dice })
    }

    /// All that a player or a script could see, with no rounding.
    fn view(&self) -> String {
        let mesh = self.world.mesh();
        let agents = self.crowd.agents().map(|(id, agent)| {
            let place = agent.corridor().position(mesh);
            let (island, way) = (mesh.island(place.polygon), agent.remaining_distance());
            format!("{:?}\n", (id, agent.state(), agent.position(), agent.velocity(), place, island, way))
        });
        agents.chain([format!("{mesh:?}")]).collect()
    }
}

#[test]
fn a_restored_game_and_a_clone_go_on_bit_for_bit() {
    for seed in 0..seeds(3) {
        let mut game = Game::new(seed);
        let (mut restored, mut clone) = (game.clone(), game.clone());
        for frame in 0..400 {
            if frame % 37 == 0 {
                let save = game.save();
                assert!(restored.save() == save, "seed {seed}, frame {frame}: the saves have drifted apart");
                (restored, clone) = (Game::load(&save, game.dice.clone()).unwrap(), game.clone());
                assert!(restored.save() == save, "seed {seed}, frame {frame}: something was lost");
            }
            [&mut game, &mut restored, &mut clone].into_iter().for_each(Game::play_a_frame);
            assert_eq!(restored.view(), game.view(), "seed {seed}, frame {frame}");
            assert_eq!(clone.view(), game.view(), "seed {seed}, frame {frame}");
        }
    }
}

#[test]
fn a_crowd_that_is_saved_in_a_jam_goes_on_bit_for_bit() {
    let mesh = rooms(1.1, 5.0);
    let mut crowd = muster(&mesh, &swap_rooms(0, 15, 5.0));
    let mut restored = crowd.clone();
    for _ in 0..600 {
        restored = Crowd::from_bytes(&restored.to_bytes(&[&mesh]), &[&mesh]).unwrap();
        crowd.step(&mesh, STEP);
        restored.step(&mesh, STEP);
        assert_eq!(positions(&restored), positions(&crowd));
    }
}

#[test]
fn on_a_patched_level_agents_keep_their_places_and_goals_and_find_new_paths() {
    let (old, goal) = (ground(3, 2, |_| 0.0), vec3(22.0, 0.0, 4.0));
    let mut crowd = muster(&old, &[[vec3(2.0, 0.0, 4.0), goal]]);
    track(&old, &mut crowd, 1.0);
    let patched: NavMesh =
        with_obstacles(ground(3, 3, |_| 0.0), [block([11.0, -1.0, 12.0, 15.0])]).mesh().clone();
    let mut restored = Crowd::from_bytes(&crowd.to_bytes(&[&old]), &[&patched]).unwrap();
    assert_eq!((positions(&restored), states(&restored)), (positions(&crowd), vec![AgentState::Planning]));
    let points: Vec<Vec3> = track(&patched, &mut restored, 12.0);
    assert!(points.iter().any(|at| at.z > 15.0) && points.last().unwrap().distance(goal) < 0.1);
}

#[test]
fn a_save_that_is_damaged_cut_off_newer_or_of_another_kind_is_refused() {
    let game = Game::new(0);
    let error_of = |save: &[Vec<u8>; 2]| Game::load(save, Rng::new()).err().unwrap().to_string();
    let [world, crowd] = game.save();
    assert_eq!(error_of(&[crowd.clone(), crowd.clone()]), "not a saved live mesh");
    assert_eq!(error_of(&[world.clone(), world.clone()]), "not a saved crowd");
    for part in [0, 1] {
        let spoilt = |spoil: fn(&mut Vec<u8>)| {
            let mut save = [world.clone(), crowd.clone()];
            spoil(&mut save[part]);
            error_of(&save)
        };
        assert!(spoilt(|bytes| bytes[8] = 2).contains("version 2"));
        assert!(spoilt(|bytes| bytes[99] ^= 1).contains("damaged"));
        assert!(spoilt(|bytes| bytes.truncate(99)).contains("damaged"));
        assert!(spoilt(|bytes| bytes.truncate(10)).contains("cut off"));
    }
}
