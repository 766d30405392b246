//! Whatever is edited, a rebake gives the tiles and the links of a whole bake, and does only local work.

use std::collections::BTreeSet;

use fastrand::Rng;
use glam::{Vec3, vec3};
use navbake::{Level, Rebaker, Settings};
use navquery::NavMesh;
use navquery::live::LiveMesh;
use navtests::Scene;

use crate::{add_object, area_at, assert_says};

const TILES: &str = "voxels.tile_cells = 32\n";
const NAMED: &str = "areas.mud = { cost = 3, objects = ['Thing1'] }
ignore.objects = ['Thing2']
volumes = [{ area = 'mud', objects = ['Thing3'] }]
links = [{ from = 'Foot', to = 'Top' }]\n";
const SEEDS: &str = "mesh.seeds = ['Spawn']\n";
const AUTOMATIC: &str = "auto_links.climb_height = 1\n";
const EVERYWHERE: [Vec3; 2] = [Vec3::MIN, Vec3::MAX];

/// A game's mesh, and what keeps it up to date.
struct Game {
    level: Level,
    settings: Settings,
    rebaker: Rebaker,
    live: LiveMesh,
}

impl Game {
    fn new(level: Level, settings: &str, resumes: bool) -> Self {
        let settings = Settings::from_toml(&[TILES, settings].concat()).unwrap();
        let (rebaker, mesh) = if resumes {
            let mesh = navbake::bake(&level, &settings).unwrap().mesh;
            (Rebaker::resume(settings.clone(), &mesh), mesh)
        } else {
            let rebaker = Rebaker::new(settings.clone());
            (rebaker.clone(), rebaker.empty_mesh(&level).unwrap())
        };
        let mut game = Self { level, settings, rebaker, live: LiveMesh::new(mesh) };
        if !resumes {
            game.rebake(EVERYWHERE, "the start");
        }
        game
    }

    /// Gives how many tiles were baked.
    #[track_caller]
    fn rebake(&mut self, edited: [Vec3; 2], what: &str) -> usize {
        let rebake = self.rebaker.rebake(&self.level, edited).unwrap();
        rebake.apply(&mut self.live).unwrap();
        let (ours, whole) = (self.live.mesh(), navbake::bake(&self.level, &self.settings).unwrap().mesh);
        let keys = ours.tiles().chain(whole.tiles()).map(|tile| tile.key());
        let wrong: BTreeSet<_> = keys.filter(|&key| ours.tile(key) != whole.tile(key)).collect();
        assert!(wrong.is_empty(), "{what}: {wrong:?}");
        let (ours, whole) = (links(ours), links(&whole));
        assert!(ours == whole, "{what}: extra {:?}, missing {:?}", &ours - &whole, &whole - &ours);
        rebake.report.tiles_baked
    }

    fn add(&mut self, name: &str, scene: Scene) -> [Vec3; 2] {
        add_object(&mut self.level, name, scene.clone());
        scene.level().bounds().unwrap()
    }
}

fn links(mesh: &NavMesh) -> BTreeSet<String> {
    let live = mesh.links().iter().enumerate().filter(|&(index, _)| mesh.is_link_enabled(index));
    live.map(|(_, link)| format!("{link:?}")).collect()
}

/// A wall across the yard, a solid, a table or a crate.
fn thing(random: &mut Rng) -> Scene {
    let at =
        Scene::new().place([4.0 + 24.0 * random.f64(), 0.0, 4.0 + 12.0 * random.f64()], 360.0 * random.f64());
    let (width, height) = (0.5 + 4.0 * random.f64(), 0.6 + 2.0 * random.f64());
    match random.u8(..4) {
        0 => at.cuboid([0.0, -0.5, -22.0], [0.3, height, 22.0]),
        1 => at.cuboid([-width, -0.5, -5.0], [width, 2.0 + height, 5.0]),
        2 => at.cuboid([0.0, height - 0.1, 0.0], [width, height, 2.0]),
        _ => at.cuboid([0.0, -0.5, 0.0], [width / 2.0, height, 1.5]),
    }
}

fn edit_at_random(settings: &str, seed: u64) {
    // The terrain takes more than one block of triangles, so that an edit before it moves those after.
    let (mut random, mut level) =
        (Rng::with_seed(seed), Scene::new().floor([0.0; 2], [32.0, 20.0], 0.0).level());
    add_object(&mut level, "Thing0", thing(&mut random));
    add_object(
        &mut level,
        "Terrain",
        Scene::new().place([32.0, 0.0, 0.0], 0.0).terrain(12.0, 0.25, |_, _| 0.0),
    );
    add_object(&mut level, "Tower", Scene::new().cuboid([38.0, -0.5, 4.0], [40.0, 4.0, 6.0]));
    [("Spawn", vec3(42.0, 0.0, 10.0)), ("Foot", vec3(2.0, 0.0, 2.0)), ("Top", vec3(39.0, 4.0, 5.0))]
        .into_iter()
        .for_each(|(name, at)| level.add_marker(name, at));
    let mut game = Game::new(level, settings, seed.is_multiple_of(2));
    for step in 0..8 {
        let name = ["Thing0", "Thing1", "Thing2", "Thing3", "Thing4", "Thing5", "Foot"][random.usize(..7)];
        let removed = game.level.remove_object(name);
        if name == "Foot" {
            game.level.add_marker(name, vec3(32.0 * random.f32(), 0.0, 20.0 * random.f32()));
        }
        let edited = removed.unwrap_or_else(|| game.add(name, thing(&mut random)));
        game.rebake(edited, &format!("seed {seed}, step {step}, {name}"));
    }
}

#[test]
fn islands_follow_random_edits() {
    navtests::seeds(2).for_each(|seed| edit_at_random("", seed));
}

#[test]
fn named_things_and_seeds_follow_random_edits() {
    navtests::seeds(2).for_each(|seed| edit_at_random(&[NAMED, SEEDS].concat(), seed));
}

#[test]
fn automatic_links_and_what_they_reach_follow_random_edits() {
    navtests::seeds(2).for_each(|seed| edit_at_random(&[NAMED, SEEDS, AUTOMATIC].concat(), seed));
}

#[test]
fn island_far_inside_a_solid_comes_back_when_the_solid_is_opened() {
    let solid = Scene::new().cuboid([0.0, -1.0, 0.0], [40.0, 5.0, 12.0]);
    let is_end = |face: &[Vec3; 3]| face.iter().all(|corner| corner.x == 40.0);
    let mut level = Scene::new().floor([2.0, 2.0], [6.0, 6.0], 0.0).level();
    for face in solid.triangles() {
        level.add_mesh(if is_end(&face) { "End" } else { "Shell" }, "", &face, &[[0, 1, 2]]).unwrap();
    }
    let mut game = Game::new(level, "", false);
    assert_eq!(area_at(game.live.mesh(), vec3(4.0, 0.0, 4.0)), None);
    let hole = game.level.remove_object("End").unwrap();
    game.rebake(hole, "opened");
    assert_eq!(area_at(game.live.mesh(), vec3(4.0, 0.0, 4.0)), Some("ground"));
}

#[test]
fn crate_in_a_row_of_houses_bakes_only_the_tiles_near_it() {
    // Each house has a pruned floor that crosses from one tile into the next, all along the street.
    let house = |scene: Scene, x: u8| {
        scene.cuboid([6.4 * f64::from(x) + 4.0, -1.0, 1.0], [6.4 * f64::from(x) + 9.0, 3.0, 4.0])
    };
    let street = (0..30).fold(Scene::new().floor([0.0; 2], [200.0, 6.0], 0.0), house);
    let mut game = Game::new(street.level(), "", true);
    let added = game.add("Crate", Scene::new().cuboid([98.8, 0.0, 4.5], [99.6, 1.0, 5.0]));
    assert!(game.rebake(added, "added") <= 6);
}

#[test]
fn edit_past_the_limits_is_refused_and_does_no_harm() {
    let mut game = Game::new(Scene::new().floor([0.0; 2], [10.0; 2], 0.0).level(), "", false);
    let sky = game.add("Sky", Scene::new().floor([-1e5; 2], [1e5; 2], 50.0));
    assert_says(game.rebaker.rebake(&game.level, sky).unwrap_err(), &["voxel columns"]);
    game.level.remove_object("Sky");
    let added = game.add("Crate", Scene::new().cuboid([4.0, 0.0, 4.0], [5.0, 1.0, 5.0]));
    game.rebake(added, "after the refusal");
}

#[test]
fn another_level_can_take_the_place_of_the_first() {
    let floor = |width: f64| Scene::new().floor([0.0; 2], [width, 10.0], 0.0).level();
    let mut game = Game::new(floor(30.0), "", false);
    game.level = floor(12.0);
    game.rebake(EVERYWHERE, "replaced");
}
