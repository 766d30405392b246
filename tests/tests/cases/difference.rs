//! The difference between two bakes.

use glam::dvec3;
use navbake::Settings;
use navbake::verify::{ChangeKind, diff};
use navtests::{Scene, levels};

use crate::{assert_near, bake};

fn yard() -> Scene {
    Scene::new().floor([0., 0.], [40., 20.], 0.)
}

#[test]
fn same_ground_in_other_polygons_is_no_difference() {
    let drawn = |step| Scene::new().place([3., 0., 7.], 25.).terrain(12., step, |x, _| x / 4.).level();
    let [coarse, fine] =
        [4., 1.5].map(|step| navbake::import(&drawn(step), &Settings::default()).unwrap().mesh);
    assert_ne!(coarse.polygon_count(), fine.polygon_count());
    assert_eq!(diff(&coarse, &fine).unwrap().changes, []);
}

#[test]
fn block_across_a_seam_is_one_place_lost_and_its_roof_one_gained() {
    let built_on = yard().cuboid([23., 0., 8.], [29., 3., 12.]);
    let difference = diff(&bake(&yard(), ""), &bake(&built_on, "")).unwrap();
    let [lost, gained] = &difference.changes[..] else { panic!("{:?}", difference.changes) };
    assert_eq!((lost.kind, gained.kind), (ChangeKind::Lost, ChangeKind::Gained));
    assert_near(lost.area, 6.8 * 4.8, 0.02);
    assert_near(gained.area, 5.2 * 3.2, 0.02);
    assert!((lost.at - dvec3(26., 0., 10.)).abs().cmplt(dvec3(3.4, 0.01, 2.4)).all(), "{}", lost.at);
    assert_near(gained.at.y, 3., 0.01);
}

#[test]
fn gained_less_lost_is_the_change_in_area() {
    let [slim, stout] =
        [0.3, 0.5].map(|radius| bake(&levels::town(2, 50.), &format!("agent.radius = {radius}")));
    let difference = diff(&slim, &stout).unwrap();
    let net = difference.area(ChangeKind::Lost) - difference.area(ChangeKind::Gained);
    assert_near(net, slim.surface_area() - stout.surface_area(), 0.005);
}

#[test]
fn flooded_ground_is_relabelled() {
    let flood =
        "areas.water.cost = 9\nvolumes = [{ area = 'water', box = { min = [5, -1, 5], max = [15, 1, 15] } }]";
    let difference = diff(&bake(&yard(), ""), &bake(&yard(), flood)).unwrap();
    assert_near(difference.area(ChangeKind::Relabelled), 100., 0.05);
    assert!(difference.changes.iter().all(|change| change.kind == ChangeKind::Relabelled));
}

#[test]
fn removed_link_is_named() {
    let linked = bake(&yard(), "links = [{ name = 'tunnel', from = [5, 0, 5], to = [35, 0, 5] }]");
    let difference = diff(&linked, &bake(&yard(), "")).unwrap();
    assert_eq!((difference.links_lost, difference.links_gained), (vec!["tunnel".to_owned()], vec![]));
}
