//! The margin from walls, and links with width.

use navquery::{
    Filter, Link, Method, NavMesh, Path, PathOptions, Search,
    glam::{Vec2, Vec3Swizzles},
    live::{LiveMesh, Obstacle},
};

use crate::{
    oracle::Oracle,
    searches::seeds,
    shapes::{at, floors},
    surface::distance_to_segment,
    world::World,
};

fn distance_to(path: &Path, point: Vec2) -> f32 {
    let legs = path.points().array_windows();
    legs.map(|[from, to]| distance_to_segment(from.xz(), to.xz(), point)).fold(f32::INFINITY, f32::min)
}

#[test]
fn a_margin_is_kept_round_a_corner_and_gives_way_in_a_door() {
    let hall = [[0.0, 0.0, 6.0, 20.0], [6.0, 0.0, 14.0, 6.0], [14.0, 1.0, 15.0, 1.6], [15.0, 0.0, 22.0, 8.0]];
    let (mesh, mut search) = (floors(&hall.map(|it| (it, 0)), 1.0, &[]), Search::new());
    for margin in [0.5, 1.0, 2.5] {
        let options = PathOptions::default().margin(margin);
        let path =
            search.find_path_with(&mesh, at(3.0, 17.0), at(19.0, 5.0), &Filter::default(), options).unwrap();
        let from_corner = distance_to(path, Vec2::new(6.0, 6.0));
        assert!((0.96 * margin..=1.001 * margin).contains(&from_corner), "{margin}: {path:?}");
        assert!(
            distance_to(path, Vec2::new(14.5, 1.3)) < 0.02 && path.margin() == margin && !path.is_exact(),
            "{path:?}"
        );
    }
    let negative = PathOptions::default().margin(-1.0);
    assert!(
        search.find_path_with(&mesh, at(3.0, 17.0), at(19.0, 5.0), &Filter::default(), negative).is_err()
    );
}

#[test]
fn a_margin_shuts_no_way_and_keeps_off_every_corner_that_has_room() {
    // No way through these worlds is narrower than 0.4.
    const MARGIN: f32 = 0.15;
    let (mut search, mut counts) = (Search::new(), [0; 2]);
    // In this world a goal lies half a millimetre behind a corner.
    for (seed, mut rng) in seeds(30).chain([(142, fastrand::Rng::with_seed(142))]) {
        let mut world = World::random(&mut rng, 12, 1 + seed as u16 % 3 / 2);
        world.add_links(&mut rng, seed as usize % 2);
        let (mesh, oracle, filter) = (world.mesh(&mut rng), Oracle::new(&world), Filter::default());
        for margin in [MARGIN, 0.6, 3.0].repeat(7) {
            let [start, goal] = [(); 2].map(|()| world.random_point(&mut rng));
            let plain = search.find_path(&mesh, start, goal, &filter).unwrap().clone();
            let path = search
                .find_path_with(&mesh, start, goal, &filter, PathOptions::default().margin(margin))
                .unwrap();
            let context = format!("seed {seed}, {margin}: {:?} from {:?}", path.points(), plain.points());
            assert_eq!(
                (path.status(), path.points().last()),
                (plain.status(), plain.points().last()),
                "{context}"
            );
            assert!(oracle.path_cost(path).is_some(), "off the ground: {context}");
            counts = [counts[0] + usize::from(path.is_complete() && path.margin() < margin), counts[1] + 1];
            if margin == MARGIN && path.is_complete() && path.links().is_empty() {
                let is_far = |it: &Vec2| it.distance(start.xz()).min(it.distance(goal.xz())) > 3.0 * MARGIN;
                let corners = plain.points().iter().map(|it| it.xz()).filter(is_far);
                let mut on_walls = corners.filter(|&it| mesh.walls().any(|wall| wall.from.xz() == it));
                assert!(
                    world.area_costs.len() > 1 || on_walls.all(|it| distance_to(path, it) > 0.9 * MARGIN),
                    "{context}"
                );
            }
        }
    }
    assert!(50 * counts[0] <= counts[1], "{counts:?} paths lost some of their margin");
}

/// Two floors of four rectangles each, 2 apart, and a link 10 wide that takes 3 to cross.
fn chasm() -> NavMesh {
    let mut link = Link::new("leap", at(-1.5, 0.0), at(1.5, 0.0));
    link.width = 10.0;
    let strips = |x: f32| [-8.0, -4.0, 0.0, 4.0].map(|z| ([x, z, x + 7.0, z + 4.0], 0));
    floors(&[strips(-8.0), strips(1.0)].concat(), 1.0, &[link])
}

#[test]
fn a_wide_link_is_crossed_wherever_the_path_meets_it() {
    let (mesh, mut search) = (NavMesh::from_bytes(&chasm().to_bytes()).unwrap(), Search::new());
    for (seed, mut rng) in seeds(100) {
        let [start, goal] =
            [-1.0, 1.0].map(|side| at(side * (2.0 + 5.0 * rng.f32()), 15.0 * rng.f32() - 7.5));
        let by_way_of = |z: f32| start.distance(at(-1.5, z)) + 3.0 + at(1.5, z).distance(goal);
        let best = (-500..=500).map(|it| by_way_of(it as f32 / 100.0)).fold(f32::INFINITY, f32::min);
        let ([start, goal], method) =
            [([start, goal], Method::Fast), ([goal, start], Method::Shortest)][seed as usize % 2];
        let path = search
            .find_path_with(&mesh, start, goal, &Filter::default(), PathOptions::default().method(method))
            .unwrap();
        assert!(
            (path.cost() - best).abs() < 2e-3 && (path.length() - best).abs() < 2e-3,
            "{best} is right: {path:?}"
        );
        let steps =
            path.polygons().array_windows().zip(1..).filter(|&(_, step)| step != path.links()[0].landing);
        assert!(
            steps.into_iter().all(|(&[a, b], _)| mesh.neighbours(a).unwrap().any(|it| it == b)),
            "{path:?}"
        );
    }
}

#[test]
fn an_obstacle_on_the_middle_of_a_wide_link_leaves_its_sides_open() {
    let mut live = LiveMesh::new(chasm());
    live.add_obstacle(Obstacle::cylinder(at(1.5, 0.0), 2.5, 1.0)).unwrap();
    live.commit();
    let path = Search::new()
        .find_path(live.mesh(), at(-6.0, 0.0), at(6.0, 0.0), &Filter::default())
        .unwrap()
        .clone();
    assert!(path.is_complete() && path.points()[path.links()[0].leg].z.abs() > 1.4, "{path:?}");
}
