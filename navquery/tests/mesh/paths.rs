//! Paths whose right answers follow from geometry.

use fastrand::Rng;
use navquery::{
    AreaId, End, Filter, Link, MeshBuilder, Method, NavMesh, Path, PathOptions, QueryError, Search, Status,
    Up,
    glam::{Vec3, vec3},
};

use crate::{
    shapes::{at, floor, floors, import, ridge_tile, tile},
    world::World,
};

const OTHER: AreaId = AreaId(1);

fn both(mesh: &NavMesh, ends: [Vec3; 2], filter: &Filter, options: PathOptions) -> [Path; 2] {
    [Method::Fast, Method::Shortest].map(|method| {
        Search::new().find_path_with(mesh, ends[0], ends[1], filter, options.method(method)).unwrap().clone()
    })
}

fn plain(mesh: &NavMesh, start: Vec3, goal: Vec3) -> [Path; 2] {
    both(mesh, [start, goal], &Filter::default(), PathOptions::default())
}

#[track_caller]
fn assert_near(got: f32, right: f32, share: f32) {
    assert!((got - right).abs() <= share * right, "got {got}, right is {right}");
}

#[test]
fn open_ground_is_crossed_in_one_leg_even_far_from_the_origin() {
    let mut rng = Rng::with_seed(1);
    for first in [0, 12_500] {
        let square =
            |x: i32, z: i32| tile(x, z, &[floor([x, z, x + 1, z + 1].map(|it| it as f32 * 8.0), 0.0)]);
        let tiles = (0..144).map(|index| square(first + index % 12, first + index / 12));
        let mesh = MeshBuilder::new(8.0).tiles(tiles).build().unwrap();
        for _ in 0..200 {
            let ends = [(); 2].map(|()| at(rng.f32(), rng.f32()) * 96.0 + at(8.0, 8.0) * first as f32);
            plain(&mesh, ends[0], ends[1]).iter().for_each(|path| assert_eq!(path.points(), ends));
        }
    }
}

#[test]
fn a_road_is_joined_at_the_critical_angle() {
    let strips =
        [([-5.0, -5.0, 105.0, 10.0], 0), ([-5.0, 10.0, 105.0, 12.0], 1), ([-5.0, 12.0, 105.0, 20.0], 0)];
    for path in plain(&floors(&strips, 0.25, &[]), at(0.0, 0.0), at(100.0, 0.0)) {
        assert_near(path.cost(), 25.0 + 20.0 * (1.0_f32 - 0.0625).sqrt(), 0.001);
        assert_eq!(path.areas(), [AreaId::GROUND, OTHER, AreaId::GROUND]);
    }
}

#[test]
fn a_path_bends_at_a_border_by_snells_law() {
    let mesh = floors(&[([-5.0, -5.0, 10.0, 25.0], 1), ([10.0, -5.0, 25.0, 25.0], 0)], 5.0, &[]);
    for path in plain(&mesh, at(0.0, 0.0), at(20.0, 20.0)) {
        let &[start, bend, goal] = path.points() else { panic!("{path:?}") };
        assert_near(5.0 * (bend - start).normalize().z, (goal - bend).normalize().z, 0.01);
    }
}

#[test]
fn filters_and_switches_price_and_shut_an_area() {
    let (ring, ends) = (
        [[0.0, 0.0, 10.0, 30.0], [20.0, 0.0, 30.0, 30.0], [10.0, 0.0, 20.0, 10.0]],
        [at(5.0, 15.0), at(25.0, 15.0)],
    );
    let mut mesh =
        floors(&[(ring[0], 0), (ring[1], 0), (ring[2], 0), ([10.0, 10.0, 20.0, 30.0], 1)], 10.0, &[]);
    let expect = |mesh: &NavMesh, filter: &Filter, cost| {
        both(mesh, ends, filter, PathOptions::default())
            .iter()
            .for_each(|path| assert_near(path.cost(), cost, 0.001));
    };
    let round = 10.0 + 200_f32.sqrt();
    expect(&mesh, &Filter::default(), round);
    expect(&mesh, Filter::default().set_cost(OTHER, 0.5).unwrap(), 15.0);
    expect(&mesh, Filter::default().set_cost(OTHER, 0.5).unwrap().exclude(OTHER), round);
    mesh.set_area_cost(OTHER, 1.0).unwrap();
    expect(&mesh, &Filter::default(), 20.0);
    mesh.set_area_enabled(OTHER, false).unwrap();
    expect(&mesh, &Filter::default(), round);
}

#[test]
fn a_teleporter_behind_the_start_is_taken_until_it_is_shut_or_made_dear() {
    let mut link = Link::new("teleporter", at(95.0, 5.0), at(5.0, 5.0));
    link.cost = Some(1.0);
    let mut mesh = floors(&[([0.0, 0.0, 100.0, 10.0], 0)], 1.0, &[link]);
    let costs = |mesh: &NavMesh| plain(mesh, at(10.0, 5.0), at(90.0, 5.0)).map(|path| path.cost());
    assert_eq!(costs(&mesh), [11.0; 2]);
    for path in plain(&mesh, at(10.0, 5.0), at(90.0, 5.0)) {
        assert!(matches!(path.links(), [it] if it.leg == 1 && it.reversed && it.landing == 1));
    }
    mesh.set_link_cost(0, Some(75.0)).unwrap();
    assert_eq!(costs(&mesh), [80.0; 2]);
    mesh.set_link_cost(0, Some(0.0)).unwrap();
    assert_eq!(costs(&mesh), [10.0; 2]);
    mesh.set_link_enabled(0, false).unwrap();
    assert_eq!(costs(&mesh), [80.0; 2]);
}

#[test]
fn another_island_is_unreachable_with_no_search() {
    let mut link = Link::new("drop", at(8.0, 5.0), at(22.0, 5.0));
    link.one_way = true;
    let mesh = floors(&[([0.0, 0.0, 10.0, 10.0], 0), ([20.0, 0.0, 30.0, 10.0], 0)], 1.0, &[link]);
    let mut search = Search::new();
    assert!(search.find_path(&mesh, at(2.0, 5.0), at(28.0, 5.0), &Filter::default()).unwrap().is_complete());
    let back = search.find_path(&mesh, at(28.0, 5.0), at(2.0, 5.0), &Filter::default()).unwrap();
    assert_eq!((back.status(), back.points().len()), (Status::Unreachable, 0));
    assert_eq!(search.expanded(), 0);
}

#[test]
fn a_partial_path_ends_at_the_nearest_reachable_point() {
    let ground = [([0.0, 0.0, 10.0, 10.0], 0), ([20.0, 0.0, 30.0, 10.0], 0), ([10.0, 0.0, 20.0, 10.0], 1)];
    let mut filter = Filter::default();
    filter.exclude(OTHER);
    for mesh in [floors(&ground[..2], 1.0, &[]), floors(&ground, 1.0, &[])] {
        for path in both(&mesh, [at(2.0, 2.0), at(25.0, 7.0)], &filter, PathOptions::default().partial(true))
        {
            assert_eq!((path.status(), path.points()), (Status::Partial, &[at(2.0, 2.0), at(10.0, 7.0)][..]));
        }
    }
}

#[test]
fn bad_ends_are_told_apart() {
    let (mesh, mut search) = (floors(&[([0.0, 0.0, 10.0, 10.0], 0)], 1.0, &[]), Search::new());
    let mut status = |start, goal| search.find_path(&mesh, start, goal, &Filter::default()).map(Path::status);
    assert_eq!(status(at(12.0, 0.0), at(1.0, 1.0)), Ok(Status::OffMesh(End::Start)));
    assert_eq!(status(at(1.0, 1.0), vec3(1.0, 1.5, 1.0)), Ok(Status::OffMesh(End::Goal)));
    assert_eq!(status(at(1.0, 1.0), at(f32::NAN, 1.0)), Err(QueryError::OutOfRange));
    assert_eq!(status(at(f32::INFINITY, 1.0), at(1.0, 1.0)), Err(QueryError::OutOfRange));
    for cost in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(Filter::default().set_cost(OTHER, cost).is_err());
    }
}

#[test]
fn a_search_in_slices_gives_the_same_path() {
    let mut rng = Rng::with_seed(3);
    let world = World::random(&mut rng, 24, 2);
    let (mesh, filter, mut search) = (world.mesh(&mut rng), Filter::default(), Search::new());
    assert_eq!(search.resume(&mesh, 1), Err(QueryError::NotBegun));
    let mut pauses = 0;
    for method in [Method::Fast, Method::Shortest].repeat(10) {
        let (start, goal) = (world.random_point(&mut rng), world.random_point(&mut rng));
        let options = PathOptions::default().method(method);
        let whole = search.find_path_with(&mesh, start, goal, &filter, options).unwrap().clone();
        search.begin(&mesh, start, goal, &filter, options).unwrap();
        let mut allowed = 0;
        while search.resume(&mesh, 5).unwrap().status() == Status::OutOfBudget {
            (allowed, pauses) = (allowed + 5, pauses + 1);
            assert_eq!(search.expanded(), allowed);
        }
        assert_eq!(search.resume(&mesh, 0).unwrap().cost(), whole.cost());
    }
    assert!(pauses > 100);
}

#[test]
fn a_search_in_slices_refuses_a_changed_mesh_but_finishes_on_its_snapshot() {
    let mut mesh = floors(&[([0.0, 0.0, 10.0, 10.0], 0)], 1.0, &[]);
    let (snapshot, mut search) = (mesh.clone(), Search::new());
    search.begin(&mesh, at(1.0, 1.0), at(9.0, 9.0), &Filter::default(), PathOptions::default()).unwrap();
    mesh.set_area_enabled(AreaId::GROUND, false).unwrap();
    assert_eq!(search.resume(&mesh, 100), Err(QueryError::MeshChanged));
    assert!(search.resume(&snapshot, 100).unwrap().is_complete());
}

#[test]
fn a_path_follows_the_ground_on_request() {
    let mesh = MeshBuilder::new(10.0).tiles([ridge_tile(0), ridge_tile(1)]).build().unwrap();
    let ends = [at(1.0, 0.0), at(17.0, 10.0)];
    assert_eq!(plain(&mesh, ends[0], ends[1])[0].points(), ends);
    for path in both(&mesh, ends, &Filter::default(), PathOptions::default().follow_ground(true)) {
        assert!(
            matches!(path.points(), [_, crest, _] if crest.distance(vec3(9.0, 3.0, 5.0)) < 1e-3),
            "{path:?}"
        );
    }
}

#[test]
fn a_z_up_mesh_answers_in_its_own_axes() {
    let square = [(0.0, 0.0), (9.0, 0.0), (9.0, 9.0), (0.0, 9.0)].map(|(x, y)| vec3(x, y, 4.0));
    let mesh = import(MeshBuilder::untiled().up(Up::Z), &[(square.into(), 0)]).unwrap();
    let [path, _] = plain(&mesh, vec3(1.0, 2.0, 4.5), vec3(7.0, 8.0, 3.5));
    assert_eq!(path.points(), [vec3(1.0, 2.0, 4.0), vec3(7.0, 8.0, 4.0)]);
    assert_eq!(mesh.height_at(vec3(1.0, 2.0, 9.0), 10.0, 0.0), Ok(Some(4.0)));
}

#[cfg(feature = "parallel")]
#[test]
fn a_batch_gives_the_paths_of_single_queries_in_order() {
    let mut rng = Rng::with_seed(4);
    let world = World::random(&mut rng, 24, 2);
    let mesh = world.mesh(&mut rng);
    let pairs: Vec<_> =
        (0..60).map(|_| (world.random_point(&mut rng), world.random_point(&mut rng))).collect();
    let single: Vec<_> = pairs
        .iter()
        .map(|&(a, b)| Search::new().find_path(&mesh, a, b, &Filter::default()).cloned())
        .collect();
    assert_eq!(mesh.find_paths(&pairs, &Filter::default(), PathOptions::default()), single);
}
