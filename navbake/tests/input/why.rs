use glam::{DVec3, dvec3};
use navbake::Settings;
use navbake::explain::{Explanation, Reason, why_at, why_route};
use navtests::Scene;
use navtests::levels::{ramp, wall_with_door};

use crate::{assert_says, bake, is_connected, read};

fn hall() -> Scene {
    Scene::new().floor([0.0; 2], [20.0, 10.0], 0.0)
}

/// Explains a route, and holds any advice to a whole bake.
#[track_caller]
fn route(scene: &Scene, settings: &str, from: DVec3, to: DVec3) -> Explanation {
    let level = scene.level();
    let answer = why_route(&level, &Settings::from_toml(settings).unwrap(), from, to).unwrap();
    if !answer.changes.is_empty() {
        let changes: String = answer.changes.iter().map(|change| format!("{change}\n")).collect();
        let mesh =
            bake(&level, &(changes + &settings.replace("areas.lava.walkable = false", ""))).unwrap().mesh;
        assert!(is_connected(&mesh, from.as_vec3(), to.as_vec3()), "bad advice: {answer}");
    }
    answer
}

#[track_caller]
fn assert_blocked(answer: &Explanation, reason: Reason, x: f64, words: &[&str]) {
    assert!(answer.reason == reason && (answer.at.x - x).abs() < 0.5, "{answer:?}");
    assert_says(answer, words);
}

#[test]
fn why_names_what_removed_a_place() {
    let scene = Scene::new().floor([0.0; 2], [30.0, 10.0], 0.0).ramp([30.0, 0.0], [34.0, 10.0], [0.0, 6.0]);
    let scene = scene.material("Table").cuboid([2.0, 1.2, 2.0], [6.0, 1.4, 6.0]);
    let scene = scene.material("Wall").cuboid([10.0, 0.0, 2.0], [10.2, 3.0, 8.0]);
    let scene = scene.material("Block").cuboid([13.0, -0.1, 2.0], [17.0, 4.0, 8.0]);
    let scene = scene.material("Lava").floor([24.0, 10.0], [28.0, 14.0], 0.0);
    let scene = scene.material("Perch").floor([40.0, 0.0], [41.5, 1.5], 0.0);
    let scene = scene.material("Leaves").floor([50.0, 0.0], [60.0, 10.0], 0.0);
    let scene = scene.material("Backward").floor([80.0, 0.0], [70.0, 10.0], 0.0);
    let text = "ignore.materials = ['Leaves']\nareas.lava = { walkable = false, materials = ['Lava'] }";
    let (level, settings) = (scene.level(), Settings::from_toml(text).unwrap());
    for (at, reason, words) in [
        ([20.0, 0.0, 5.0], Reason::Walkable, &["on the mesh"][..]),
        ([20.0, 0.9, 5.0], Reason::Walkable, &["20,0,5"]),
        ([4.0, 0.0, 4.0], Reason::Headroom, &["1.20 m", "1.80 m", "Table"]),
        ([6.2, 0.0, 4.0], Reason::Radius, &["Table"]),
        ([10.4, 0.0, 5.0], Reason::Radius, &["0.20 m", "0.40 m", "Wall"]),
        ([20.0, 0.0, 0.1], Reason::Radius, &["0.10 m", "ledge"]),
        ([32.0, 3.0, 5.0], Reason::Slope, &["56.3", "45"]),
        ([10.1, 0.0, 5.0], Reason::InsideSolid, &["Wall"]),
        ([15.0, 0.0, 5.0], Reason::InsideSolid, &["Block"]),
        ([26.0, 0.0, 12.0], Reason::BlockedArea, &["lava"]),
        ([26.0, 0.0, 9.8], Reason::BlockedArea, &["lava", "radius"]),
        ([40.7, 0.0, 0.7], Reason::SmallIsland, &["island of 0.", "min_island_area"]),
        ([20.0, 0.0, 50.0], Reason::NoGeometry, &["nor above or below"]),
        ([20.0, 9.0, 5.0], Reason::NoGeometry, &["one at 20,0,5"]),
        ([55.0, 0.0, 5.0], Reason::NoGeometry, &["[ignore]", "Leaves"]),
        ([75.0, 0.0, 5.0], Reason::NoGeometry, &["`flip = true`"]),
    ] {
        let answer = why_at(&level, &settings, at.into()).unwrap();
        assert_eq!(answer.reason, reason, "{at:?}: {answer}");
        assert_says(answer, words);
    }
}

#[test]
fn why_finds_the_narrow_door() {
    let (from, to) = (dvec3(3.0, 0.0, 2.0), dvec3(17.0, 0.0, 9.0));
    let answer = route(&wall_with_door(0.6), "", from, to);
    assert_blocked(&answer, Reason::Radius, 10.0, &["0.60 m wide", "a radius of 0.2"]);
    assert!(answer.at.distance(dvec3(10.0, 0.0, 5.0)) < 0.2);
    assert_eq!(route(&wall_with_door(2.0), "", from, to).reason, Reason::Walkable);
    assert_blocked(&route(&wall_with_door(0.0), "", from, to), Reason::Gap, 10.0, &["wall"]);
}

#[test]
fn why_finds_a_door_far_off_the_straight_way() {
    let scene = Scene::new().floor([0.0; 2], [20.0, 60.0], 0.0);
    let scene = scene.cuboid([9.9, 0.0, 0.0], [10.1, 3.0, 55.0]).cuboid([9.9, 0.0, 55.7], [10.1, 3.0, 60.0]);
    let answer = route(&scene, "", dvec3(8.0, 0.0, 2.0), dvec3(12.0, 0.0, 2.0));
    assert!(answer.at.distance(dvec3(10.0, 0.0, 55.35)) < 0.2, "{answer}");
}

#[test]
fn why_names_the_setting_that_opens_a_route() {
    let (from, to) = (dvec3(2.0, 0.0, 2.0), dvec3(18.0, 0.0, 2.0));
    let beam = hall().cuboid([9.0, 1.5, -1.0], [11.0, 5.0, 11.0]);
    assert_blocked(&route(&beam, "", from, to), Reason::Headroom, 10.0, &["1.50 m", "a height of 1."]);
    let terrace = hall().cuboid([10.0, 0.0, 0.0], [20.0, 0.62, 10.0]);
    assert_blocked(
        &route(&terrace, "", from, to.with_y(0.62)),
        Reason::Step,
        10.0,
        &["0.62 m", "climb of 0.65"],
    );
    let (slope, rise) = ramp(50.5);
    assert_blocked(
        &route(&slope, "", from, dvec3(14.0, rise.into(), 2.0)),
        Reason::Slope,
        8.0,
        &["50.5", "51 degrees"],
    );
    let lava = "areas.lava.walkable = false
        volumes = [{ area = 'lava', box = { min = [9, -1, -1], max = [11, 1, 11] } }]";
    assert_blocked(&route(&hall(), lava, from, to), Reason::BlockedArea, 10.0, &["lava"]);
    let both = wall_with_door(0.6).cuboid([14.0, 1.5, -1.0], [15.0, 5.0, 11.0]);
    assert_blocked(
        &route(&both, "", from, to),
        Reason::Radius,
        10.0,
        &["0.60 m wide", "1.50 m", "radius of 0.25 m with a height of 1.5 m"],
    );
}

#[test]
fn why_measures_gaps_and_cliffs_and_sees_one_way_links() {
    let (from, to) = (dvec3(2.0, 0.0, 2.0), dvec3(28.0, 0.0, 2.0));
    let apart = hall().floor([22.5, 0.0], [30.0, 10.0], 0.0);
    assert_blocked(&route(&apart, "", from, to), Reason::Gap, 21.25, &["2.50 m", "jump_distance = 2.5"]);
    let slide = "links = [{ name = 'slide', from = [23, 0, 5], to = [19, 0, 5], one_way = true }]";
    assert_blocked(&route(&apart, slide, from, to), Reason::OneWay, 19.0, &["slide"]);
    assert_blocked(&route(&apart, "", from, to.with_x(50.0)), Reason::NoGeometry, 50.0, &["the goal"]);

    let storeys = hall().floor([0.0; 2], [20.0, 10.0], 5.0);
    let answer = route(&storeys, "", from, from.with_y(5.0));
    assert!(answer.reason == Reason::Step && answer.message.contains("5.00 m"), "{answer}");

    let (balcony, top) = (hall().floor([10.0, 3.0], [16.0, 7.0], 3.0), dvec3(11.0, 3.0, 5.0));
    assert_blocked(&route(&balcony, "", from.with_z(5.0), top), Reason::Step, 10.0, &["3.00 m"]);
    assert_blocked(&route(&balcony, "", top, from.with_z(5.0)), Reason::Step, 10.0, &["drop_height = 3"]);
}

#[test]
fn why_speaks_in_the_frame_of_the_level() {
    let text = "up = 'z'\nunit = 'cm'\norigin = [7000, 0, 0]";
    let level = read("level.obj", "v 7000 0 50\nv 8000 0 50\nv 7000 900 50\nf 1 2 3", text).unwrap();
    let answer = why_at(&level, &Settings::from_toml(text).unwrap(), dvec3(7200.0, 10.0, 60.0)).unwrap();
    assert_says(answer, &["7200,10,50", "cm from a ledge", "40.00 cm"]);
}

#[test]
fn why_finds_the_mesh_over_a_crack_whatever_lies_below() {
    let boards = Scene::new().floor([0.0; 2], [4.05, 4.0], 1.0).floor([4.2, 0.0], [8.0, 4.0], 1.0);
    for scene in [boards.clone(), boards.floor([0.0; 2], [8.0, 4.0], 0.0)] {
        let answer = why_at(&scene.level(), &Settings::default(), dvec3(4.12, 1.0, 2.0)).unwrap();
        assert_eq!((answer.reason, answer.at.y), (Reason::Walkable, 1.0));
    }
}

#[test]
fn why_says_so_when_it_does_not_know() {
    let walls =
        hall().cuboid([7.0, 0.0, -1.0], [8.0, 9.0, 11.0]).cuboid([12.0, 0.0, -1.0], [13.0, 9.0, 11.0]);
    let answer = route(&walls, "", dvec3(2.0, 0.0, 2.0), dvec3(18.0, 0.0, 2.0));
    assert_eq!((answer.reason, answer.changes.len(), &answer.object), (Reason::Unknown, 0, &None));
    assert_says(answer, &["not known"]);
}

#[test]
fn why_looks_past_the_seeds_to_what_blocks_them() {
    let answer =
        route(&wall_with_door(0.6), "mesh.seeds = [[3, 0, 2]]", dvec3(3.0, 0.0, 2.0), dvec3(17.0, 0.0, 9.0));
    assert_blocked(&answer, Reason::Radius, 10.0, &["0.60 m wide"]);
}

#[test]
fn why_knows_the_bounds() {
    let bounds = "bounds = { min = [0, -1, 0], max = [20, 1, 3] }";
    let answer = route(&wall_with_door(2.0), bounds, dvec3(3.0, 0.0, 2.0), dvec3(17.0, 0.0, 2.0));
    assert_eq!(answer.reason, Reason::OutOfBounds, "{answer}");
    let outside = why_at(&hall().level(), &Settings::from_toml(bounds).unwrap(), dvec3(5.0, 0.0, 5.0));
    assert_eq!(outside.unwrap().reason, Reason::OutOfBounds);
}

#[test]
fn seeds_and_why_reach_every_island_along_a_wide_link() {
    let pier = Scene::new().floor([0.0, -6.0], [8.0, 6.0], 0.0).floor([10.0, -2.0], [18.0, 2.0], 0.0);
    let level = pier.floor([10.0, 3.0], [18.0, 6.0], 0.0).floor([30.0, 0.0], [38.0, 6.0], 0.0).level();
    let text = "mesh.seeds = [[2, 0, 0]]\nlinks = [{ from = [7.5, 0, 0], to = [10.5, 0, 0], width = 11 }]";
    let (start, aside) = (glam::vec3(2.0, 0.0, 0.0), glam::vec3(15.0, 0.0, 4.5));
    let mesh = crate::bake(&level, text).unwrap().mesh;
    assert!(mesh.island_count() == 3 && crate::is_connected(&mesh, start, aside));
    let answer = why_route(&level, &Settings::from_toml(text).unwrap(), start.into(), aside.into()).unwrap();
    assert_eq!(answer.reason, Reason::Walkable, "{answer}");
}

#[test]
fn why_advises_no_jump_shorter_than_the_gap_that_it_quotes() {
    for (gap, advised) in [(2.8, "2.8"), (2.81, "2.9")] {
        let level =
            Scene::new().floor([0.0; 2], [6.0; 2], 0.0).floor([6.0 + gap, 0.0], [15.0, 6.0], 0.0).level();
        let [from, to] = [2.0, 12.0].map(|x| glam::dvec3(x, 0.0, 3.0));
        let answer = why_route(&level, &Settings::default(), from, to).unwrap();
        assert_says(answer, &[&format!("gap of {gap:.2} m"), &format!("jump_distance = {advised}`")]);
    }
}
