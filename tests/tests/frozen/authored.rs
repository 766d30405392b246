//! Settings that name things in the level, and an exported surface. Add tests here, and change none.

use glam::{Vec3, vec3};
use navbake::{Level, Settings};
use navquery::{Filter, NavMesh, Search};

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/files");

fn cost(mesh: &NavMesh, start: Vec3, goal: Vec3) -> Option<f32> {
    let mut search = Search::new();
    let path = search.find_path(mesh, start, goal, &Filter::default()).unwrap();
    path.is_complete().then(|| (path.cost() * 10.0).round() / 10.0)
}

#[test]
fn settings_with_names_includes_and_whole_profiles_keep_their_meaning() {
    let settings = Settings::load(format!("{FILES}/named.toml")).unwrap();
    let level = Level::from_settings(&settings).unwrap();
    let [main, ogre] = [settings.clone(), settings.for_profile("ogre").unwrap()]
        .map(|it| navbake::bake(&level, &it).unwrap().mesh);

    let ladder = &main.links()[0];
    assert_eq!((ladder.name.as_str(), ladder.to, ladder.width), ("ladder 1", vec3(13.0, 6.0, 5.0), 2.0));
    let [min, max] = main.bounds().unwrap();
    assert!(min.abs_diff_eq(vec3(2.0, 0.0, 0.25), 0.02) && max.abs_diff_eq(vec3(19.75, 6.0, 9.75), 0.02));

    let (spawn, past_the_mud) = (vec3(6.0, 0.0, 5.0), vec3(11.0, 0.0, 5.0));
    assert_eq!([&main, &ogre].map(|mesh| cost(mesh, spawn, past_the_mud)), [Some(9.0), Some(5.0)]);
    assert_eq!([&main, &ogre].map(|mesh| cost(mesh, spawn, ladder.to).is_some()), [true, false]);
}

#[test]
fn exported_surface_gives_its_tiles_polygons_and_heights_back() {
    let level = Level::load(format!("{FILES}/exported.obj")).unwrap();
    let mesh = navbake::import(&level, &Settings::default()).unwrap().mesh;
    assert_eq!((mesh.tile_count(), mesh.polygon_count(), mesh.island_count()), (2, 2, 1));
    assert!((mesh.height_at(vec3(5.0, 0.0, 2.0), 1.0, 1.0).unwrap().unwrap() - 0.5).abs() < 0.01);
}
