//! Snapping, rays, sliding, walls and random points.

use fastrand::Rng;
use navquery::{
    AreaId, Filter, MeshBuilder, Neighbourhood, Reach,
    glam::{Vec2, Vec3, Vec3Swizzles, vec3},
};

use crate::{
    oracle::Oracle,
    searches::seeds,
    shapes::{at, floor, floors, import, locate, ridge_tile},
    world::World,
};

pub(crate) fn distance_to_segment(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)).distance(point)
}

#[test]
fn a_point_under_a_balcony_finds_the_ground() {
    let faces = [(floor([0.0, 0.0, 9.0, 9.0], 0.0), 0), (floor([0.0, 0.0, 4.0, 9.0], 2.5), 0)];
    let mesh = import(MeshBuilder::untiled(), &faces).unwrap();
    let snap = |reach| mesh.snap(vec3(2.0, 1.8, 2.0), reach).unwrap().map(|it| it.point);
    assert_eq!(snap(Reach::uniform(3.0)), Some(vec3(2.0, 2.5, 2.0)));
    assert_eq!(snap(Reach::new(1.0, 3.0, 0.2)), Some(at(2.0, 2.0)));
    assert_eq!(snap(Reach::new(f32::INFINITY, 1.0, 0.2)), None);
    assert!(mesh.snap(Vec3::ZERO, Reach::uniform(f32::NAN)).is_err());
}

#[test]
fn heights_come_from_the_detail() {
    let mesh = MeshBuilder::new(10.0).tiles([ridge_tile(-1)]).build().unwrap();
    for z in [0.0, 1.3, 5.0, 8.0, 10.0] {
        let height = mesh.height_at(vec3(-3.0, 9.0, z), 20.0, 0.0).unwrap().unwrap();
        assert!((height - (3.0 - 0.6 * (z - 5.0_f32).abs())).abs() < 1e-3);
    }
    assert_eq!(mesh.height_at(vec3(0.1, 9.0, 5.0), 20.0, 0.0), Ok(None));
}

#[test]
fn snapping_finds_the_nearest_point() {
    for (_, mut rng) in seeds(8) {
        let world = World::random(&mut rng, 24, 1);
        let (mesh, oracle) = (world.mesh(&mut rng), Oracle::new(&world));
        for _ in 0..50 {
            let point = Vec2::new(rng.f32(), rng.f32()) * 30.0 - 3.0;
            let to_walls = mesh.walls().map(|it| distance_to_segment(it.from.xz(), it.to.xz(), point));
            let is_inside = oracle.segment_cost(point.into(), point.into()).is_some();
            let right = if is_inside { 0.0 } else { to_walls.fold(f32::INFINITY, f32::min) };
            let got = mesh.snap(at(point.x, point.y), Reach::uniform(2.0)).unwrap();
            assert_eq!(got.is_some(), right <= 2.0);
            assert!(got.is_none_or(|it| (it.point.xz().distance(point) - right).abs() < 1e-4));
        }
    }
}

#[test]
fn a_ray_arrives_exactly_when_its_line_is_clear() {
    for (seed, mut rng) in seeds(30) {
        let world = World::random(&mut rng, 8, 1);
        let (mesh, oracle) = (world.mesh(&mut rng), Oracle::new(&world));
        let is_clear = |from: Vec3, to: Vec3| oracle.segment_cost(from.xz().into(), to.xz().into()).is_some();
        for _ in 0..100 {
            let [from, to] = [(); 2].map(|()| locate(&mesh, world.random_point(&mut rng)));
            let ray = mesh.raycast(from, to.point, &Filter::default()).unwrap();
            let context = format!("seed {seed}: {from:?} to {to:?}: {ray:?}");
            assert!(is_clear(from.point, ray.end.point), "{context}");
            assert!(
                distance_to_segment(from.point.xz(), to.point.xz() + 1e-6, ray.end.point.xz()) < 1e-4,
                "{context}"
            );
            // Only on square cells can a line lie exactly along a wall. An end that was rounded to just beside a
            // cell's side can put the line inside that wall by less than the oracle sees.
            let is_beside = |it: f32| it != it.round() && (it - it.round()).abs() < 1e-5;
            let is_sure = ![from, to].iter().flat_map(|end| end.point.to_array()).any(is_beside);
            if (mesh.tile_size().is_some() && is_sure) || !is_clear(from.point, to.point) {
                assert_eq!(ray.wall.is_none(), is_clear(from.point, to.point), "{context}");
            }
        }
    }
}

#[test]
fn a_move_slides_along_a_wall_and_stops_in_a_corner() {
    let mesh =
        floors(&[([0.0, 0.0, 5.0, 4.0], 0), ([5.0, 0.0, 9.0, 4.0], 0), ([9.0, 0.0, 12.0, 4.0], 1)], 1.0, &[]);
    let step =
        |to, filter: &Filter| mesh.move_along_surface(locate(&mesh, at(3.0, 3.0)), to, filter).unwrap().point;
    assert_eq!(step(at(7.0, 7.0), &Filter::default()), at(7.0, 4.0));
    assert_eq!(step(at(15.0, 9.0), &Filter::default()), at(12.0, 4.0));
    assert_eq!(step(at(15.0, 9.0), Filter::default().exclude(AreaId(1))), at(9.0, 4.0));
}

#[test]
fn a_move_ends_on_its_own_island_where_no_small_step_gets_nearer() {
    for (seed, mut rng) in seeds(20) {
        let world = World::random(&mut rng, 8, 1);
        let (mesh, oracle) = (world.mesh(&mut rng), Oracle::new(&world));
        let mut here = locate(&mesh, world.random_point(&mut rng));
        for _ in 0..100 {
            let target = here.point + at(rng.f32() - 0.5, rng.f32() - 0.5) * 3.0;
            let next = mesh.move_along_surface(here, target, &Filter::default()).unwrap();
            assert_eq!(mesh.island(next.polygon), mesh.island(here.polygon));
            let (end, target) = (next.point.xz().as_dvec2(), target.xz().as_dvec2());
            assert!(oracle.segment_cost(end, end).is_some());
            for nudge in (0..16).map(|turn| {
                end + navquery::glam::DVec2::from_angle(f64::from(turn) * std::f64::consts::FRAC_PI_8) * 1e-3
            }) {
                let gain = end.distance(target) - nudge.distance(target);
                assert!(
                    gain < 1e-4 || oracle.segment_cost(end, nudge).is_none(),
                    "seed {seed}: {here:?} to {target}"
                );
            }
            here = next;
        }
    }
}

#[test]
fn the_nearest_wall_and_the_polygons_around_match_brute_force() {
    let (mut around, filter) = (Neighbourhood::new(), Filter::default());
    for (_, mut rng) in seeds(10) {
        let world = World::random(&mut rng, 12, 1);
        let mesh = world.mesh(&mut rng);
        for _ in 0..20 {
            let centre = locate(&mesh, world.random_point(&mut rng));
            let gap = |from: Vec3, to: Vec3| distance_to_segment(from.xz(), to.xz(), centre.point.xz());
            let right = mesh.walls().map(|it| gap(it.from, it.to)).fold(f32::INFINITY, f32::min);
            let nearest = around.nearest_wall(&mesh, centre, f32::INFINITY, &filter).unwrap().unwrap();
            assert!((nearest.distance - right).abs() < 1e-4);

            let is_near = |corners: Vec<Vec3>| {
                (0..corners.len()).any(|at| gap(corners[at], corners[(at + 1) % corners.len()]) < 2.123)
            };
            let right: Vec<_> = mesh
                .polygons()
                .filter(|(id, it)| *id == centre.polygon || is_near(it.corners().collect()))
                .map(|it| it.0)
                .collect();
            let (mut in_circle, mut in_box) = (Vec::new(), Vec::new());
            mesh.polygons_in_circle(centre.point, Reach::uniform(2.123), |it| in_circle.push(it)).unwrap();
            mesh.polygons_in_box(centre.point - 1.5, centre.point + 1.5, |it| in_box.push(it)).unwrap();
            in_circle.sort();
            assert_eq!(in_circle, right);
            assert!(in_box.contains(&centre.polygon) && in_box.iter().all(|it| right.contains(it)));
            assert!(around.polygons(&mesh, centre, 2.123, &filter).unwrap().all(|it| right.contains(&it)));
        }
    }
}

#[test]
fn random_points_are_even_by_area() {
    let ground = [
        ([0.0, 0.0, 1.0, 10.0], 0),
        ([1.0, 0.0, 10.0, 10.0], 0),
        ([10.0, 0.0, 30.0, 10.0], 1),
        ([-3.0, 0.0, -0.1, 10.0], 1),
    ];
    let (mesh, mut rng, mut around) = (floors(&ground, 1.0, &[]), Rng::with_seed(5), Neighbourhood::new());
    let share = |points: &[Vec3], holds: fn(&&Vec3) -> bool| {
        points.iter().filter(holds).count() as f32 / points.len() as f32
    };

    let mut filter = Filter::default();
    filter.exclude(AreaId(1));
    let points: Vec<Vec3> =
        (0..8000).map(|_| mesh.random_point(&filter, || rng.f32()).unwrap().point).collect();
    assert_eq!(share(&points, |it| (0.0..=10.0).contains(&it.x)), 1.0);
    assert!(
        (share(&points, |it| it.x < 1.0) - 0.1).abs() < 0.015
            && (share(&points, |it| it.z < 3.0) - 0.3).abs() < 0.02
    );

    // Half a disc of radius 2, of which a strip 1 wide holds 60.9%.
    let centre = locate(&mesh, at(0.0, 5.0));
    let mut nearby =
        || around.random_point(&mesh, centre, 2.0, &Filter::default(), || rng.f32()).unwrap().point;
    let points: Vec<Vec3> = (0..8000).map(|_| nearby()).collect();
    assert_eq!(share(&points, |it| it.x >= 0.0 && it.distance(at(0.0, 5.0)) <= 2.0), 1.0);
    assert!((share(&points, |it| it.x < 1.0) - 0.609).abs() < 0.02);
}
