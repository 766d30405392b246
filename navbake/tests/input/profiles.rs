use glam::vec3;
use navbake::Settings;
use navtests::Scene;

use crate::{add_object, area_at, assert_says};

const SETTINGS: &str = "
    auto_links = { drop_height = 3 }
    voxels.tile_cells = 64
    areas = { mud = { cost = 5 }, fire = { walkable = false } }
    links = [
        { from = [1, 0, 1], to = [5, 0, 5], profiles = ['default', 'imp'] },
        { from = [2, 0, 2], to = [6, 0, 6] },
    ]
    volumes = [
        { area = 'mud', objects = ['Puddle'], profiles = ['imp'] },
        { area = 'fire', box = { min = [6, -1, 1], max = [9, 1, 4] } },
    ]
    routes = [{ from = [1, 0, 1], to = [2, 0, 2], profiles = 'ogre' }]

    [profiles.ogre]
    radius = 0.8
    voxels.cell_size = 0.25
    mesh = { seeds = [[2, 0, 5]] }
    auto_links = false

    [profiles.imp]
    auto_links.jump_distance = 0.5
    areas = { mud.cost = 2, fire.walkable = true }
";

#[test]
fn profile_has_its_own_cells_links_volumes_areas_and_routes() {
    let mut level =
        Scene::new().floor([0.0; 2], [10.0; 2], 0.0).floor([11.0, 0.0], [20.0, 10.0], 0.0).level();
    add_object(&mut level, "Puddle", Scene::new().cuboid([1.0, -1.0, 6.0], [4.0, 1.0, 9.0]));
    let settings = Settings::from_toml(SETTINGS).unwrap();
    let all = [settings.clone(), settings.for_profile("ogre").unwrap(), settings.for_profile("imp").unwrap()];
    let meshes = all.each_ref().map(|settings| navbake::bake(&level, settings).unwrap().mesh);
    let meshes = meshes.each_ref();

    assert_eq!(meshes.map(|mesh| mesh.tile_size().unwrap()), [12.8, 16.0, 12.8]);
    let has_link = |name: &str| meshes.map(|mesh| mesh.links().iter().any(|link| link.name == name));
    assert_eq!(
        ["link 1", "link 2", "jump"].map(has_link),
        [[true, false, true], [true; 3], [true, false, false]]
    );
    let areas_at = |x, z| meshes.map(|mesh| area_at(mesh, vec3(x, 0.0, z)).unwrap_or("none"));
    assert_eq!(areas_at(2.5, 7.5), ["ground", "ground", "mud"]);
    assert_eq!(areas_at(7.5, 2.5), ["none", "none", "fire"]);
    assert_eq!(areas_at(15.0, 5.0), ["ground", "none", "ground"]);
    let mud = meshes[0].area_named("mud").unwrap();
    assert_eq!(meshes.map(|mesh| mesh.areas()[mud.index()].cost), [5.0, 5.0, 2.0]);
    assert_eq!(all.map(|settings| navbake::verify::routes(&settings, &level).unwrap().len()), [0, 1, 0]);
    for mesh in meshes {
        assert!(crate::bake(&level, mesh.settings_text()).unwrap().mesh.to_bytes() == mesh.to_bytes());
    }
}

#[test]
fn profiles_come_back_whole_through_serde() {
    let settings = Settings::from_toml(SETTINGS).unwrap();
    assert_eq!(Settings::from_toml(&toml::to_string(&settings).unwrap()).unwrap(), settings);
    assert_eq!(
        serde_json::from_str::<Settings>(&serde_json::to_string(&settings).unwrap()).unwrap(),
        settings
    );
}

#[test]
fn mistakes_in_profiles_are_named() {
    let said = |from, to| {
        Settings::from_toml(&SETTINGS.replace(from, to)).and_then(|it| it.for_profile("imp")).unwrap_err()
    };
    assert_says(said("= 'ogre'", "= 'orge'"), &["profile `orge`", "mean `ogre`"]);
    assert_says(said("voxels.cell_size", "cell_size"), &["line 17", "[profiles.NAME.voxels]"]);
    assert_says(
        said("auto_links.jump_distance", "auto_links.jump_distanse"),
        &["line 22", "mean `jump_distance`"],
    );
    assert_says(said("mud.cost", "mudd.cost"), &["profiles.imp.areas", "mean `mud`"]);
}
