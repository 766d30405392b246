//! The index saves work, changes no answer, and outlives changes to the mesh.

use std::sync::Arc;

use fastrand::Rng;
use navquery::{
    AreaId, Filter, Method, NavMesh, PathOptions, Search, TileChange,
    glam::Vec3,
    live::{LiveMesh, Obstacle},
};

use crate::{
    searches::{BOUND, seeds},
    shapes::at,
    world::World,
};

/// The same tiles and links with no index, where every sweep is live and estimates are straight lines.
fn plain(mesh: &NavMesh) -> NavMesh {
    let builder = mesh.to_builder().links(mesh.links().to_vec());
    builder.tiles(mesh.tiles().cloned()).build_unindexed().unwrap()
}

/// Holds both searches on `mesh` to the exact one on `right`, and gives the work of the exact one on each.
#[track_caller]
fn compare(mesh: &NavMesh, right: &NavMesh, filter: &Filter, rng: &mut Rng, context: &str) -> [usize; 2] {
    let (mut search, mut work) = (Search::new(), [0; 2]);
    for _ in 0..30 {
        let [start, goal] = [(); 2].map(|()| right.random_point(filter, || rng.f32()).unwrap().point);
        let mut cost = |mesh, method| {
            let path = search
                .find_path_with(mesh, start, goal, filter, PathOptions::default().method(method))
                .unwrap();
            assert!(path.is_exact() || method == Method::Fast || !path.is_complete(), "{context}: {path:?}");
            (if path.is_complete() { path.cost() } else { 1e9 }, search.expanded())
        };
        let (best, exact, fast) =
            (cost(right, Method::Shortest), cost(mesh, Method::Shortest), cost(mesh, Method::Fast));
        let context = format!("{context}, {start} to {goal}: {exact:?} and {fast:?}, not {best:?}");
        assert!((exact.0 - best.0).abs() <= 1e-3 + 1e-5 * best.0, "{context}");
        assert!(
            fast.0 >= best.0 * 0.9999 && f64::from(fast.0 / best.0.max(1e-3)) <= 1.0 + BOUND,
            "{context}"
        );
        work = [work[0] + exact.1, work[1] + best.1];
    }
    work
}

fn tiled_world(rng: &mut Rng, side: usize, links: usize) -> (World, NavMesh) {
    let mut world = World::random(rng, side, 1);
    world.add_links(rng, links);
    let mesh = world.builder().tiles(world.tiles(rng)).build().unwrap();
    (world, mesh)
}

#[test]
fn the_index_saves_most_of_the_work_and_changes_no_cost() {
    let mut work = [0; 2];
    for (seed, mut rng) in seeds(8) {
        let mut world = World::random(&mut rng, 48, 1);
        world.add_links(&mut rng, seed as usize % 4);
        let mesh = NavMesh::from_bytes(&world.mesh(&mut rng).to_bytes()).unwrap();
        let [with, without] =
            compare(&mesh, &plain(&mesh), &Filter::default(), &mut rng, &format!("seed {seed}"));
        work = [work[0] + with, work[1] + without];
    }
    assert!(10 * work[0] < work[1], "{work:?}");
}

#[test]
fn obstacles_change_no_answer() {
    for (seed, mut rng) in seeds(10) {
        let (world, mesh) = tiled_world(&mut rng, 32, seed as usize % 3);
        let mut live = LiveMesh::new(mesh);
        for _ in 0..3 {
            for _ in 0..3 {
                live.add_obstacle(Obstacle::cylinder(world.random_point(&mut rng), 0.2 + rng.f32(), 1.0))
                    .unwrap();
            }
            live.commit();
            let mut right = live.mesh().clone();
            right.set_index(Default::default());
            compare(live.mesh(), &right, &Filter::default(), &mut rng, &format!("seed {seed}"));
        }
    }
}

#[test]
fn shutting_an_area_of_the_same_cost_changes_no_answer() {
    for (seed, mut rng) in seeds(10) {
        let mut world = World::random(&mut rng, 24, 3);
        world.area_costs = vec![1.0, 1.0, [1.0, 4.0][seed as usize % 2]];
        world.add_links(&mut rng, 2);
        let (mesh, mut filter) = (world.mesh(&mut rng), Filter::default());
        filter.exclude(AreaId(2));
        compare(&mesh, &plain(&mesh), &filter, &mut rng, &format!("seed {seed}"));
        filter.set_cost(AreaId(2), 1.0).unwrap().include(AreaId(2)).exclude(AreaId(1));
        compare(&mesh, &plain(&mesh), &filter, &mut rng, &format!("seed {seed}, with other costs"));
    }
}

#[test]
fn a_link_that_gets_cheaper_is_not_missed() {
    for (seed, mut rng) in seeds(8) {
        let (_, mut mesh) = tiled_world(&mut rng, 32, 4);
        let mut right = plain(&mesh);
        for link in 0..4 {
            let cost = [None, Some(0.0), Some(9.0)][rng.usize(..3)];
            [&mut mesh, &mut right].into_iter().for_each(|mesh| mesh.set_link_cost(link, cost).unwrap());
            compare(&mesh, &right, &Filter::default(), &mut rng, &format!("seed {seed}"));
        }
    }
}

#[test]
fn new_tiles_change_no_answer_before_or_after_mending() {
    // In this world a mended index must lead past a tile that has changed again.
    for (seed, mut rng) in seeds(8).chain([(39, Rng::with_seed(39))]) {
        let (_, mut mesh) = tiled_world(&mut rng, 32, seed as usize % 3);
        let others = World::random(&mut rng, 32, 1).tiles(&mut rng);
        for round in 0..4 {
            let [new, gone] = [(); 2].map(|()| rng.choice(&others).unwrap().clone());
            mesh.change_tiles([TileChange::Remove(gone.key()), TileChange::Insert(new)]).unwrap();
            let (right, context) = (plain(&mesh), format!("seed {seed}, round {round}"));
            compare(&mesh, &right, &Filter::default(), &mut rng, &context);
            mesh.set_index(mesh.build_index());
            assert!(mesh.is_index_current());
            compare(&mesh, &right, &Filter::default(), &mut rng, &format!("{context}, mended"));
        }
    }
}

#[test]
fn a_change_costs_searches_that_keep_away_from_it_nothing() {
    let mut rng = Rng::with_seed(2);
    let (_, mesh) = tiled_world(&mut rng, 64, 0);
    let corner = mesh.tiles().next().unwrap().clone();
    let (mut live, mut rebaked) = (LiveMesh::new(mesh.clone()), mesh.clone());
    live.add_obstacle(Obstacle::cylinder(corner.polygon(0).centre(), 0.5, 1.0)).unwrap();
    live.commit();
    rebaked.change_tiles([TileChange::Insert(Arc::new(corner.retain(|_| true)))]).unwrap();
    assert!(!rebaked.is_index_current());

    let points: Vec<Vec3> = (0..40).map(|_| at(24.0 + 39.0 * rng.f32(), 24.0 + 39.0 * rng.f32())).collect();
    let [before, carved, changed] = [&mesh, live.mesh(), &rebaked].map(|mesh| {
        let mut search = Search::new();
        let work = |&[start, goal]: &[Vec3; 2]| {
            search.find_path(mesh, start, goal, &Filter::default()).unwrap();
            search.expanded()
        };
        points.array_windows().map(work).sum::<usize>()
    });
    assert!(
        before > 100 && carved == before && changed <= before + before / 10,
        "{before} {carved} {changed}"
    );
}
