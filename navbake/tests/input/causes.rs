//! `why` as a property: one known cause is planted in a random scene that is open without it, and must be named.
//!
//! A scene is two cluttered halls that a passage joins, at any place and angle:
//!
//! ```text
//!   +-------+         +-------+
//!   |  o    +---------+   o   |     The passage is from x = -2 to 2, and 3 m wide.
//!   | start   cause     goal  |
//!   |    o  +---------+  o    |
//!   +-------+         +-------+
//! ```

use fastrand::Rng;
use navbake::explain::{Explanation, Reason, why_route};
use navbake::{Level, Settings};
use navtests::Scene;

use crate::{add_object, bake, is_connected};

/// What is in the passage, and what `why` must say of it.
#[derive(Default)]
struct Plant {
    objects: Vec<(&'static str, Scene)>,
    /// If false, the passage has no floor but for `objects`.
    has_floor: bool,
    /// How much higher the goal's hall is.
    rise: f64,
    settings: String,
    reason: Option<Reason>,
    keys: &'static [&'static str],
    words: Vec<String>,
    object: Option<&'static str>,
}

fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    ((low + (high - low) * random.f64()) * 100.0).round() / 100.0
}

fn doorway(at: &Scene, width: f64, height: f64) -> Scene {
    let jambs = at
        .clone()
        .cuboid([-0.1, 0.0, -1.6], [0.1, 6.0, -width / 2.0])
        .cuboid([-0.1, 0.0, width / 2.0], [0.1, 6.0, 1.6]);
    jambs.cuboid([-0.1, height, -width / 2.0], [0.1, 6.0, width / 2.0])
}

fn answer(seed: u64, plant: fn(&mut Rng, &Scene) -> Plant) -> (Explanation, Plant) {
    let mut random = Rng::with_seed(seed);
    let place = [
        between(&mut random, -30.0, 30.0),
        between(&mut random, -5.0, 5.0),
        between(&mut random, -30.0, 30.0),
    ];
    let at = Scene::new().place(place, between(&mut random, 0.0, 360.0));
    let (plant, mut level) = (plant(&mut random, &at), Level::default());
    let halls = at.clone().floor([-10.0, -5.0], [-2.0, 5.0], 0.0).floor([2.0, -5.0], [10.0, 5.0], plant.rise);
    add_object(
        &mut level,
        "Floor",
        if plant.has_floor { halls.floor([-2.0, -1.5], [2.0, 1.5], 0.0) } else { halls },
    );
    for (number, (x, z)) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].into_iter().enumerate() {
        let (x, z) = (x * between(&mut random, 4.0, 8.0), z * between(&mut random, 2.0, 3.5));
        let (size, y) = (between(&mut random, 0.1, 0.8), if x > 0.0 { plant.rise } else { 0.0 });
        let top = y + between(&mut random, 0.2, 2.5);
        add_object(
            &mut level,
            &format!("Prop{number}"),
            at.clone().cuboid([x - size, y, z - size], [x + size, top, z + size]),
        );
    }
    plant.objects.iter().for_each(|(name, scene)| add_object(&mut level, name, scene.clone()));
    let [from, to] = [[-8.0, 0.0, 0.0], [8.0, plant.rise, 0.0]].map(|end| at.world(end));
    let settings = Settings::from_toml(&plant.settings).unwrap();
    let answer = why_route(&level, &settings, from.as_dvec3(), to.as_dvec3()).unwrap();

    assert!(answer.at.as_vec3().distance(at.world([0.0; 3])) < 4.0, "seed {seed}: {answer:?}");
    if !answer.changes.is_empty() {
        let is_changed =
            |line: &&str| answer.changes.iter().any(|it| line.starts_with(&it.key.replace('"', "")));
        let kept = plant.settings.lines().filter(|line| !is_changed(line)).map(String::from);
        let advised: Vec<_> = kept.chain(answer.changes.iter().map(ToString::to_string)).collect();
        assert!(
            is_connected(&bake(&level, &advised.join("\n")).unwrap().mesh, from, to),
            "seed {seed}: {answer}"
        );
    }
    (answer, plant)
}

#[track_caller]
fn assert_named(plant: fn(&mut Rng, &Scene) -> Plant) {
    for seed in navtests::seeds(6) {
        let (answer, plant) = answer(seed, plant);
        let mut keys: Vec<_> = answer.changes.iter().map(|change| change.key.as_str()).collect();
        keys.sort_unstable();
        let is_right = plant.reason.is_none_or(|reason| reason == answer.reason)
            && plant.words.iter().all(|word| answer.message.contains(word))
            && if plant.object.is_some() {
                answer.object.as_deref() == plant.object
            } else {
                keys == plant.keys
            };
        assert!(is_right, "seed {seed}: wanted {:?} and {:?} in {answer:?}", plant.keys, plant.words);
    }
}

#[test]
fn narrow_door() {
    assert_named(|random, at| {
        let width = between(random, 0.35, 0.78);
        let (objects, words) = (vec![("Wall", doorway(at, width, 2.2))], vec![format!("{width:.2} m wide")]);
        Plant {
            objects,
            has_floor: true,
            reason: Some(Reason::Radius),
            keys: &["agent.radius"],
            words,
            ..Plant::default()
        }
    });
}

#[test]
fn low_door() {
    assert_named(|random, at| {
        let height = between(random, 0.9, 1.78);
        let (objects, words) =
            (vec![("Wall", doorway(at, 1.4, height))], vec![format!("is {height:.2} m"), "Wall".into()]);
        Plant {
            objects,
            has_floor: true,
            reason: Some(Reason::Headroom),
            keys: &["agent.height"],
            words,
            ..Plant::default()
        }
    });
}

#[test]
fn door_that_is_both_narrow_and_low() {
    assert_named(|random, at| {
        let (width, height) = (between(random, 0.55, 0.78), between(random, 1.3, 1.78));
        let objects = vec![("Wall", doorway(at, width, height))];
        let words = vec![format!("{width:.2} m wide"), format!("is {height:.2} m")];
        Plant { objects, has_floor: true, keys: &["agent.height", "agent.radius"], words, ..Plant::default() }
    });
}

#[test]
fn crate_behind_a_door() {
    assert_named(|random, at| {
        let (near, height) = (between(random, 0.1, 0.4), between(random, 0.5, 1.5));
        let thing = at.clone().cuboid([near, 0.0, -0.7], [near + 1.0, height, 0.7]);
        let (objects, words) =
            (vec![("Wall", doorway(at, 1.2, 2.1)), ("Crate", thing)], vec!["Crate".into()]);
        Plant { objects, has_floor: true, words, object: Some("Crate"), ..Plant::default() }
    });
}

#[test]
fn high_step_on_a_slope() {
    assert_named(|random, at| {
        let (step, lean) = (between(random, 0.42, 1.1), between(random, 0.0, 1.2));
        let lower = at.clone().ramp([-2.0, -1.5], [0.0, 1.5], [0.0, lean]);
        let rise = 2.0 * lean + step;
        let objects =
            vec![("Lower", lower), ("Upper", at.clone().ramp([0.0, -1.5], [2.0, 1.5], [lean + step, rise]))];
        let words = vec![format!("{step:.2} m high"), "Upper".into()];
        Plant { objects, rise, reason: Some(Reason::Step), keys: &["agent.climb"], words, ..Plant::default() }
    });
}

#[test]
fn steep_ramp() {
    assert_named(|random, at| {
        let degrees = between(random, 46.0, 62.0).round() + 0.3;
        let rise = 2.0 * degrees.to_radians().tan();
        let ramp =
            at.clone().floor([-2.0, -1.5], [-1.0, 1.5], 0.0).ramp([-1.0, -1.5], [1.0, 1.5], [0.0, rise]);
        let objects = vec![("Ramp", ramp.floor([1.0, -1.5], [2.0, 1.5], rise))];
        let words = vec![format!("{degrees:.1} degrees"), "Ramp".into()];
        Plant {
            objects,
            rise,
            reason: Some(Reason::Slope),
            keys: &["agent.slope"],
            words,
            ..Plant::default()
        }
    });
}

#[test]
fn floor_that_looks_down() {
    assert_named(|_, at| {
        let (objects, words) =
            (vec![("Slab", at.clone().floor([-2.0, 1.5], [2.0, -1.5], 0.0))], vec!["Slab".into()]);
        Plant { objects, reason: Some(Reason::NoGeometry), keys: &["two_sided"], words, ..Plant::default() }
    });
}

#[test]
fn floor_that_is_ignored() {
    assert_named(|_, at| {
        let objects = vec![("Bridge", at.clone().cuboid([-2.0, -0.2, -1.5], [2.0, 0.0, 1.5]))];
        let (settings, words) =
            ("ignore.objects = ['Bridge']".into(), vec!["Bridge".into(), "[ignore]".into()]);
        Plant { objects, settings, reason: Some(Reason::NoGeometry), words, ..Plant::default() }
    });
}

#[test]
fn forbidden_volume() {
    assert_named(|random, at| {
        let objects =
            vec![("Fire", at.clone().cuboid([0.0, -1.0, -2.0], [between(random, 0.05, 1.0), 1.0, 2.0]))];
        let settings =
            "areas.fire.walkable = false\nvolumes = [{ area = 'fire', objects = ['Fire'] }]".into();
        let (reason, keys) = (Some(Reason::BlockedArea), &["areas.\"fire\".walkable"]);
        Plant {
            objects,
            has_floor: true,
            settings,
            reason,
            keys,
            words: vec!["fire".into()],
            ..Plant::default()
        }
    });
}

#[test]
fn gap_in_the_floor() {
    assert_named(|random, at| {
        let width = between(random, 0.25, 3.0);
        let sides = at.clone().floor([-2.0, -1.5], [-width / 2.0, 1.5], 0.0).floor(
            [width / 2.0, -1.5],
            [2.0, 1.5],
            0.0,
        );
        let keys: &[&str] = if width < 0.8 { &["agent.max_gap"] } else { &["auto_links.jump_distance"] };
        let words = vec![format!("gap of {width:.2} m")];
        Plant { objects: vec![("Piers", sides)], reason: Some(Reason::Gap), keys, words, ..Plant::default() }
    });
}

#[test]
fn stepping_stones_that_were_dropped_as_small() {
    assert_named(|random, at| {
        let side = between(random, 1.0, 1.4);
        let stone = |x: f64| {
            at.clone().cuboid([x - side / 2.0, -3.0, -side / 2.0], [x + side / 2.0, 0.0, side / 2.0])
        };
        let (objects, settings) =
            (vec![("Stone1", stone(-0.9)), ("Stone2", stone(0.9))], "auto_links.jump_distance = 1.2".into());
        let (reason, keys) = (Some(Reason::SmallIsland), &["mesh.min_island_area"]);
        Plant { objects, settings, reason, keys, words: vec!["Stone".into()], ..Plant::default() }
    });
}
