//! Every later release must open these files and give these answers. Add tests here, and change none.

use glam::{Vec3, vec3};
use navbake::verify::check_route;
use navbake::{Level, Settings};
use navquery::{End, Filter, Method, NavMesh, PathOptions, Search, Status};

use crate::yard_settings;

const DECK: Vec3 = vec3(2.0, 1.5, 10.5);
const POND: Vec3 = vec3(2.0, 0.0, 8.0);

fn stored_mesh() -> NavMesh {
    NavMesh::from_bytes(include_bytes!("files/v1.nav")).unwrap()
}

#[track_caller]
fn assert_cost(mesh: &NavMesh, start: Vec3, goal: Vec3, right: f32) {
    let (mut search, options) = (Search::new(), PathOptions::default().method(Method::Shortest));
    let path = search.find_path_with(mesh, start, goal, &Filter::default(), options).unwrap();
    assert!(path.is_complete() && (path.cost() / right - 1.0).abs() < 1e-3, "{right} is right: {path:?}");
}

/// What follows from the level and the settings alone, and so holds for any bake of them.
fn assert_is_the_yard(mesh: &NavMesh) {
    mesh.validate().unwrap();
    assert_cost(mesh, vec3(0.5, 0.0, 1.0), vec3(0.5, 0.0, 5.0), 4.0);
    assert_cost(mesh, vec3(2.0, 0.0, 5.0), POND, 1.0 + 2.0 * 4.0);
    assert_cost(mesh, DECK, POND, 3.0);

    let mut search = Search::new();
    let to_flowers = search.find_path(mesh, POND, vec3(8.5, 0.0, 0.5), &Filter::default()).unwrap();
    assert_eq!(to_flowers.status(), Status::OffMesh(End::Goal));
    let against_the_dive = search.find_path(mesh, POND, DECK, &Filter::default()).unwrap();
    assert!(against_the_dive.is_complete() && against_the_dive.links().is_empty());

    let on_the_hump = mesh.height_at(vec3(7.5, 1.0, 8.0), 1.0, 1.0).unwrap().unwrap();
    assert!((on_the_hump - 1.125).abs() <= 0.05, "{on_the_hump}");
    assert_eq!((mesh.links()[0].name.as_str(), mesh.links()[0].id), ("dive", 7));
    assert_eq!([mesh.agent_radius(), mesh.agent_height(), mesh.agent_climb()], [0.3, 1.7, 0.35]);
}

#[test]
fn a_version_1_mesh_opens_whole() {
    let mesh = stored_mesh();
    assert_is_the_yard(&mesh);
    assert_eq!((mesh.polygon_count(), mesh.tile_count()), (455, 20));
    assert!((mesh.surface_area() - 513.0).abs() < 0.05 && mesh.is_index_current());
    assert_cost(&mesh, vec3(1.0, 0.0, 1.0), vec3(2.0, 1.5, 11.5), 16.320);
    assert_cost(&mesh, vec3(-23.0, 0.0, -15.0), vec3(8.0, 0.0, 4.0), 36.511);
    assert_cost(&mesh, vec3(-23.0, 0.0, 5.0), vec3(-0.5, 0.0, -15.0), 30.271);
}

#[test]
fn the_settings_inside_a_version_1_mesh_are_read() {
    let recorded = Settings::from_toml(stored_mesh().settings_text()).unwrap();
    assert_eq!((recorded.agent, recorded.voxels), (yard_settings().agent, yard_settings().voxels));
}

#[test]
fn version_1_settings_keep_their_meaning() {
    let settings = yard_settings();
    let level = Level::from_settings(&settings).unwrap();
    let mesh = navbake::bake(&level, &settings).unwrap().mesh;
    assert_is_the_yard(&mesh);
    assert_eq!(check_route(&mesh, &settings.routes[0], &mut Search::new()).unwrap().fault, None);

    let giant = navbake::bake(&level, &settings.for_profile("giant").unwrap()).unwrap().mesh;
    assert_eq!([giant.agent_radius(), giant.agent_height()], [0.9, 1.7]);
}
