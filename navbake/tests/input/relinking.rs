//! A rebake leaves a running mesh with the links of a whole bake.

use std::collections::BTreeSet;

use fastrand::Rng;
use glam::{Vec3, vec3};
use navbake::{Rebaker, Settings};
use navquery::NavMesh;
use navquery::live::LiveMesh;
use navtests::Scene;

use crate::{add_object, is_connected};

fn links(mesh: &NavMesh) -> BTreeSet<String> {
    let live = mesh.links().iter().enumerate().filter(|&(index, _)| mesh.is_link_enabled(index));
    live.map(|(_, link)| format!("{link:?}")).collect()
}

#[test]
fn automatic_links_follow_random_edits() {
    let (mut random, mut level) =
        (Rng::with_seed(1), Scene::new().floor([0.0; 2], [80.0, 20.0], 0.0).level());
    let settings = Settings::from_toml("auto_links.climb_height = 1.5\nvoxels.tile_cells = 48").unwrap();
    add_object(&mut level, "Terrace", Scene::new().cuboid([0.0; 3], [80.0, 1.2, 5.0]));
    let mesh = navbake::bake(&level, &settings).unwrap().mesh;
    let (mut rebaker, mut live) = (Rebaker::resume(settings.clone(), &mesh), LiveMesh::new(mesh));
    let (mut added, mut removed) = (0, 0);
    for _ in navtests::seeds(16) {
        let name = format!("Block{}", random.usize(..5));
        let edited = level.remove_object(&name).unwrap_or_else(|| {
            let at = Scene::new()
                .place([80.0 * random.f64(), 0.0, 4.0 + 10.0 * random.f64()], 90.0 * random.f64());
            let block = at.cuboid([0.0; 3], [0.2 + 5.0 * random.f64(), 0.6 + 2.0 * random.f64(), 6.0]);
            add_object(&mut level, &name, block.clone());
            block.level().bounds().unwrap()
        });
        let rebake = rebaker.rebake(&level, edited).unwrap();
        rebake.apply(&mut live).unwrap();
        (added, removed) = (added + rebake.links_added.len(), removed + rebake.links_removed.len());
        assert_eq!(links(live.mesh()), links(&navbake::bake(&level, &settings).unwrap().mesh));
    }
    assert!(added > 0 && removed > 0);
}

#[test]
fn named_link_moves_with_its_marker_in_a_mesh_that_began_empty() {
    let mut level = Scene::new().floor([0.0; 2], [10.0; 2], 0.0).floor([0.0; 2], [10.0; 2], 5.0).level();
    level.add_marker("Top", vec3(2.0, 5.0, 2.0));
    let mut rebaker =
        Rebaker::new(Settings::from_toml("links = [{ from = [5, 0, 5], to = 'Top' }]").unwrap());
    let mut live = LiveMesh::new(rebaker.empty_mesh(&level).unwrap());
    rebaker.rebake(&level, [Vec3::ONE; 2]).unwrap().apply(&mut live).unwrap();
    let moved = level.remove_object("Top").unwrap();
    level.add_marker("Top", vec3(8.0, 5.0, 8.0));
    rebaker.rebake(&level, moved).unwrap().apply(&mut live).unwrap();
    assert_eq!((links(live.mesh()).len(), live.mesh().links()[0].to), (1, vec3(8.0, 5.0, 8.0)));
    assert!(is_connected(live.mesh(), Vec3::ONE.with_y(0.0), Vec3::ONE.with_y(5.0)));
}
