//! A mesh whose tiles are swapped, against one built afresh.

use std::{collections::HashMap, sync::Arc};

use fastrand::Rng;
use navquery::live::{LiveMesh, Obstacle};
use navquery::{
    AreaId, Filter, MeshBuilder, Method, NavMesh, PathOptions, QueryError, Search, TileChange, TileKey,
};

use crate::{
    searches::seeds,
    shapes::{at, locate, ridge_tile},
    world::World,
};

/// Each polygon's island, numbered in order of first appearance.
fn partition(mesh: &NavMesh) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let number = |(id, _)| {
        let next = numbers.len();
        *numbers.entry(mesh.island(id).unwrap()).or_insert(next)
    };
    mesh.polygons().map(number).collect()
}

#[test]
fn random_changes_leave_the_mesh_as_if_built_afresh() {
    let mut search = Search::new();
    for (seed, mut rng) in seeds(12) {
        let mut world = World::random(&mut rng, 20, 1);
        world.add_links(&mut rng, 4);
        let mut tiles = world.tiles(&mut rng);
        let mut mesh = world.builder().tiles(tiles.clone()).build().unwrap();
        tiles.extend(World::random(&mut rng, 20, 1).tiles(&mut rng));
        for _ in 0..40 {
            let count = rng.usize(1..5);
            let change = |_| match (tiles[rng.usize(..tiles.len())].clone(), rng.u8(..5)) {
                (tile, 0 | 1) => TileChange::Remove(tile.key()),
                (whole, 2) => TileChange::Insert(Arc::new(whole.retain(|_| rng.bool()))),
                (tile, _) => TileChange::Insert(tile),
            };
            mesh.change_tiles((0..count).map(change).collect::<Vec<_>>()).unwrap();
            let fresh = mesh.to_builder().tiles(mesh.tiles().cloned()).build_unindexed().unwrap();
            assert_eq!(
                (partition(&mesh), mesh.island_count()),
                (partition(&fresh), fresh.island_count()),
                "seed {seed}"
            );
            mesh.validate().unwrap();
            for _ in 0..4 {
                let (start, goal) = (world.random_point(&mut rng), world.random_point(&mut rng));
                let [got, right] = [&mesh, &fresh].map(|mesh| {
                    let options = PathOptions::default().method(Method::Shortest);
                    let path = search.find_path_with(mesh, start, goal, &Filter::default(), options).unwrap();
                    (path.status(), path.cost())
                });
                assert!(
                    got.0 == right.0 && (got.1 - right.1).abs() < 1e-3,
                    "seed {seed}: {got:?}, not {right:?}"
                );
            }
        }
    }
}

#[test]
fn a_handle_goes_stale_with_its_tile_and_a_snapshot_keeps_it() {
    let mut mesh = MeshBuilder::new(10.0).tiles([ridge_tile(0), ridge_tile(1)]).build().unwrap();
    let ([kept, lost], snapshot) = ([5.0, 15.0].map(|x| locate(&mesh, at(x, 0.0)).polygon), mesh.clone());
    mesh.change_tiles([TileChange::Remove(TileKey::new(1, 0)), TileChange::Insert(ridge_tile(5))]).unwrap();
    assert_eq!(mesh.polygon(lost).err(), Some(QueryError::StalePolygon));
    assert_eq!(mesh.neighbours(kept).unwrap().count(), 0);
    assert_eq!(snapshot.neighbours(kept).unwrap().collect::<Vec<_>>(), [lost]);
}

#[test]
fn only_a_tile_that_may_open_a_way_leaves_the_index_out_of_date() {
    let mut rng = Rng::with_seed(2);
    let world = World::random(&mut rng, 48, 1);
    let tiles = world.tiles(&mut rng);
    let mut mesh = world.builder().tiles(tiles.clone()).build().unwrap();
    let (whole, carved) = (tiles[7].clone(), Arc::new(tiles[7].retain(|index| index > 0)));
    let mut live = LiveMesh::new(mesh.clone());
    live.add_obstacle(Obstacle::cylinder(whole.polygon(0).centre(), 0.3, 1.0)).unwrap();
    live.commit();
    assert!(live.mesh().surface_area() < mesh.surface_area() && live.mesh().is_index_current());
    for (change, is_current) in [
        (TileChange::Remove(whole.key()), true),
        (TileChange::Insert(whole), true),
        (TileChange::Insert(carved), false),
    ] {
        mesh.change_tiles([change]).unwrap();
        assert_eq!(mesh.is_index_current(), is_current);
    }
    mesh.set_index(mesh.clone().build_index());
    assert!(mesh.is_index_current());
}

#[test]
fn only_a_switch_that_changes_something_stops_a_search_in_progress() {
    let mut mesh = MeshBuilder::new(10.0).tiles([ridge_tile(0), ridge_tile(1)]).build().unwrap();
    let mut search = Search::new();
    search.begin(&mesh, at(1.0, 0.0), at(19.0, 0.0), &Filter::default(), PathOptions::default()).unwrap();
    mesh.set_area_enabled(AreaId::GROUND, true).unwrap();
    mesh.set_link_enabled(5, false).unwrap_err();
    assert_eq!(search.resume(&mesh, 0).err(), None);
    mesh.set_area_cost(AreaId::GROUND, 2.0).unwrap();
    assert_eq!(search.resume(&mesh, 0).err(), Some(QueryError::MeshChanged));
}
