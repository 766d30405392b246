//! Areas and links, and the cheapest way across them.

use glam::{Vec3, Vec3Swizzles, vec3};
use navquery::{Filter, Method, NavMesh, Path, PathOptions, Status};
use navtests::Scene;

use crate::{assert_near, bake, length, path, path_with};

/// Each search, and how far above the cheapest it may be.
const SEARCHES: [(Method, f64); 2] = [(Method::Shortest, 0.02), (Method::Fast, 0.1)];

/// A cheap road, 2 m wide, that runs 10 m to the side of the straight way.
fn road() -> NavMesh {
    let verges = Scene::new().floor([-5., -5.], [105., 10.], 0.).floor([-5., 12.], [105., 20.], 0.);
    let scene = verges.material("road").floor([-5., 10.], [105., 12.], 0.);
    bake(&scene, "areas.road = { cost = 0.25, materials = ['road'] }")
}

/// An area's border may be a cell from where it was drawn.
fn road_cost(point: Vec3) -> f32 {
    if (9.79..12.21).contains(&point.z) { 0.25 } else { 1. }
}

/// A path's reported cost, which must agree with one summed along its points.
#[track_caller]
fn cost(path: &Path, cost_at: impl Fn(Vec3) -> f32) -> f32 {
    let leg_cost = |leg: &[Vec3]| {
        let costs = (0..1000).map(|step| cost_at(leg[0].lerp(leg[1], (step as f32 + 0.5) / 1000.)));
        leg[0].xz().distance(leg[1].xz()) * costs.sum::<f32>() / 1000.
    };
    assert!(path.is_complete());
    assert_near(path.cost(), path.points().windows(2).map(leg_cost).sum::<f32>().into(), 0.04);
    path.cost()
}

fn cheapest(mesh: &NavMesh, goal: Vec3, method: Method) -> Path {
    path_with(mesh, [Vec3::ZERO, goal], &Filter::default(), PathOptions::default().method(method))
}

#[test]
fn area_cost_is_baked_and_can_be_overridden() {
    let banks = Scene::new()
        .floor([0., 0.], [10., 30.], 0.)
        .floor([20., 0.], [30., 30.], 0.)
        .floor([10., 0.], [20., 10.], 0.)
        .floor([10., 20.], [20., 30.], 0.);
    let pond = banks.material("Water.001").floor([10., 10.], [20., 20.], 0.);
    let mesh = bake(&pond, "areas.water = { cost = 10, materials = ['Water*'] }");
    let water = mesh.area_named("water").unwrap();
    let (mut swimmer, mut cat) = (Filter::default(), Filter::default());
    swimmer.set_cost(water, 0.5).unwrap();
    cat.exclude(water);
    for (filter, right) in [(Filter::default(), 24.14), (swimmer, 20.), (cat, 24.14)] {
        let found =
            path_with(&mesh, [vec3(5., 0., 15.), vec3(25., 0., 15.)], &filter, PathOptions::default());
        assert_near(length(&found), right, 0.04);
    }
}

#[test]
fn cost_below_one_attracts() {
    assert!(cost(&path(&road(), Vec3::ZERO, [100., 0., 0.]), road_cost) < 75.);
}

#[test]
fn cheapest_path_joins_a_road_at_the_right_angle() {
    for (method, share) in SEARCHES {
        assert_near(cost(&cheapest(&road(), vec3(100., 0., 0.), method), road_cost), 44.36, share);
    }
}

#[test]
fn cheapest_path_bends_at_a_cost_border() {
    let scene =
        Scene::new().floor([10., -5.], [25., 25.], 0.).material("mud").floor([-5., -5.], [10., 25.], 0.);
    let mesh = bake(&scene, "areas.mud = { cost = 5, materials = ['mud'] }");
    for (method, share) in SEARCHES {
        let found = cheapest(&mesh, vec3(20., 0., 20.), method);
        assert_near(cost(&found, |point| if point.x < 9.99 { 5. } else { 1. }), 71.57, share);
    }
}

#[test]
fn one_way_link_spans_far_tiles() {
    let scene = Scene::new().floor([0., 0.], [10., 10.], 0.).floor([200., 0.], [210., 10.], 0.);
    let mesh = bake(&scene, "links = [{ name = 'hop', from = [8, 0, 5], to = [202, 0, 5], one_way = true }]");
    let found = path(&mesh, [2., 0., 5.], [208., 0., 5.]);
    assert_near(length(&found), 206., 0.001);
    let taken: Vec<_> =
        found.links().iter().map(|taken| (&*mesh.links()[taken.link].name, taken.leg)).collect();
    assert_eq!(taken, [("hop", 1)]);
    assert_eq!(path(&mesh, [208., 0., 5.], [2., 0., 5.]).status(), Status::Unreachable);
}

#[test]
fn cheap_teleporter_is_taken_even_backwards() {
    for tile_cells in [32, 512] {
        let settings = format!(
            "voxels.tile_cells = {tile_cells}\nlinks = [{{ from = [5, 0, 5], to = [95, 0, 5], cost = 1 }}]"
        );
        let mesh = bake(&Scene::new().floor([0., 0.], [100., 10.], 0.), &settings);
        assert_near(path(&mesh, [10., 0., 5.], [90., 0., 5.]).cost(), 11., 0.01);
    }
}

#[test]
fn a_path_leaves_a_road_at_the_right_angle_wherever_the_tiles_end() {
    // By Snell's law it leaves at asin(1/4) from the normal, and saves nothing by going on to a vertex.
    let (mesh, aside) = (road(), 3.0_f32);
    for goal in (0..40).map(|step| 30.0 + 1.3 * step as f32) {
        let found = path(&mesh, [2., 0., 10.1], [goal, 0., 10. - aside]);
        let right = 0.25 * (goal - 2.) + aside * (1. - 0.25_f32.powi(2)).sqrt();
        assert_near(found.cost(), right.into(), 0.02);
    }
}

#[test]
fn a_road_nearby_is_taken_though_both_ends_are_beside_it() {
    let found = path(&road(), [3., 0., 9.], [23., 0., 9.]);
    assert_near(found.cost(), 0.25 * 20. + 2. * (1. - 0.25_f64.powi(2)).sqrt(), 0.06);
}

#[test]
fn the_courtyards_road_is_taken_though_slivers_lie_along_it() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../samples/courtyard/courtyard.toml");
    let settings = navbake::Settings::load(file).unwrap();
    let mesh = navbake::bake(&navbake::Level::from_settings(&settings).unwrap(), &settings).unwrap().mesh;
    for [[start_x, start_z], [goal_x, goal_z]] in [[[22.2, 8.2], [5.7, 10.2]], [[24.5, 10.6], [17.5, 9.]]] {
        // The road begins at z = 11 and costs a half, so the way on and off it is at 30° from the normal.
        let right: f32 = 0.5 * (start_x - goal_x) + (22. - start_z - goal_z) * 0.75_f32.sqrt();
        assert_near(path(&mesh, [start_x, 0., start_z], [goal_x, 0., goal_z]).cost(), right.into(), 0.01);
    }
}
