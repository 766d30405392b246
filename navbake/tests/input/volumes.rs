//! Volumes that are turned or modelled, held to the areas that geometry gives them.

use glam::{Vec3, vec3};
use navbake::{Bake, BakeError};
use navtests::Scene;

use crate::{add_object, area_at, assert_says, bake};

const MODELLED: &str = "areas.water = {}\nvolumes = [{ area = 'water', objects = ['Zone*'] }]";

fn with_zone(zone: Scene, settings: &str) -> Result<Bake, BakeError> {
    let mut level = Scene::new().floor([-10.0; 2], [10.0; 2], 0.0).level();
    add_object(&mut level, "Zone", zone);
    bake(&level, settings)
}

/// A scene of the triangles of another, each changed.
fn remade(scene: Scene, change: impl Fn([Vec3; 3]) -> Option<[Vec3; 3]>) -> Scene {
    let add =
        |scene: Scene, face: [Vec3; 3]| scene.mesh(&face.map(|it| it.as_dvec3().to_array()), &[[0, 1, 2]]);
    scene.triangles().filter_map(change).fold(Scene::new(), add)
}

fn turned_over(scene: Scene) -> Scene {
    remade(scene, |[a, b, c]| Some([a, c, b]))
}

#[test]
fn modelled_mesh_marks_exactly_the_ground_inside_it_and_blocks_nothing() {
    let cube =
        |half: f64| Scene::new().place([0.3, 0.0, 0.1], 25.0).cuboid([-half, -1.0, -half], [half, 1.0, half]);
    let both = |one: Scene, other: Scene| {
        other.triangles().fold(one, |all, face| {
            all.place([0.0; 3], 0.0).mesh(&face.map(|it| it.as_dvec3().to_array()), &[[0, 1, 2]])
        })
    };
    let pyramid = [[-4., -2., -4.], [-4., -2., 4.], [4., -2., 4.], [4., -2., -4.], [0., 2., 0.]];
    for (name, zone, right, margin) in [
        ("a turned box", cube(2.0), 16.0, 0.2),
        ("standing on the floor", Scene::new().cuboid([0.0; 3], [3.0; 3]), 9.0, 0.2),
        ("inside out", turned_over(cube(2.0)), 16.0, 0.2),
        ("doubled", both(cube(2.0), turned_over(cube(2.0))), 16.0, 0.2),
        (
            "with no lids",
            remade(cube(2.0), |it| (it[0].y != it[1].y || it[0].y != it[2].y).then_some(it)),
            16.0,
            0.2,
        ),
        ("a moat", both(cube(4.0), turned_over(cube(2.0))), 48.0, 0.5),
        ("two that share a side", cube(2.0).cuboid([2.0, -1.0, -2.0], [5.0, 1.0, 2.0]), 28.0, 0.3),
        ("two that overlap", cube(2.0).cuboid([1.0, -2.0, 1.0], [4.0, 2.0, 4.0]), 24.0, 0.3),
        ("a pyramid", Scene::new().mesh(&pyramid, &[[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]]), 16.0, 1.0),
    ] {
        let Bake { mesh, report, .. } = with_zone(zone, MODELLED).expect(name);
        let water = mesh.polygons().filter(|(_, it)| it.area().index() == 1).map(|(_, it)| it.surface_area());
        let water: f64 = water.sum();
        assert!((water - right).abs() < margin, "{name}: {water}");
        assert!((mesh.surface_area() - 19.2 * 19.2).abs() < 0.5 && report.warnings.is_empty(), "{name}");
    }
}

#[test]
fn mesh_with_no_inside_is_refused_by_name() {
    let wall =
        Scene::new().mesh(&[[0., -1., 0.], [3., -1., 0.], [3., 1., 0.], [0., 1., 0.]], &[[0, 1, 2, 3]]);
    for (zone, word) in [(Scene::new().floor([0.0; 2], [3.0; 2], 0.5), "flat"), (wall, "close the mesh")] {
        assert_says(with_zone(zone, MODELLED).map(drop).unwrap_err(), &["volume 1", "\"Zone\"", word]);
    }
}

#[test]
fn box_turns_anticlockwise_about_its_middle() {
    let settings = "areas.a = {}\nvolumes = [{ area = 'a', box = { min = [-3, -1, 1.5], max = [7, 1, 2.5], turn = 45 } }]";
    let mesh = with_zone(Scene::new(), settings).unwrap().mesh;
    let found = [vec3(5.0, 0.0, -1.0), vec3(-1.0, 0.0, 5.0), vec3(5.0, 0.0, 5.0), vec3(6.0, 0.0, 2.0)];
    assert_eq!(found.map(|at| area_at(&mesh, at).unwrap()), ["a", "a", "ground", "ground"]);
}

#[test]
fn volume_that_touches_no_ground_is_a_warning() {
    let warnings = |min: &str, max: &str| {
        let settings = format!("volumes = [{{ area = 'ground', box = {{ min = [{min}], max = [{max}] }} }}]");
        with_zone(Scene::new(), &settings).unwrap().report.warnings
    };
    assert_says(&warnings("0, 0.1, 0", "2, 1, 2")[0], &["volume 1", "1,0.55,1", "touches no ground"]);
    assert_eq!(warnings("11, -1, 0", "12, 1, 2")[0].code, "empty_volume");
    for (min, max) in [("0, 0, 3", "1, 1, 4"), ("-20, -1, -20", "20, 1, 20"), ("-20, -1, 1", "20, 1, 2")] {
        assert_eq!(warnings(min, max), []);
    }
    let hovering = with_zone(Scene::new().cuboid([0.0, 1.0, 0.0], [2.0; 3]), MODELLED).unwrap();
    assert_says(&hovering.report.warnings[0], &["\"Zone\"", "touches no ground"]);
}
