//! Obstacles, held to plain geometry.

use std::sync::Arc;

use fastrand::Rng;
use navquery::{
    Area, AreaId, MeshBuilder, NavMesh, QueryError, Reach, TileBuilder, TileKey, Up,
    glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3},
    live::{LiveMesh, Obstacle},
};

use crate::worlds::*;

/// A box with round sides, seen from above, that is too tall to step over or under.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    centre: Vec2,
    half: Vec2,
    turn: f32,
    radius: f32,
}

impl Shape {
    /// Half of them lie on whole and half metres, so that their padding meets vertices and edges exactly.
    pub(crate) fn random(rng: &mut Rng, low: f32, high: f32) -> Self {
        let aligned = rng.bool();
        let mut pick = |low, high| match between(rng, low, high) {
            value if aligned => (value * 2.0).round() / 2.0,
            value => value,
        };
        let (centre, half) =
            (vec2(pick(low, high), pick(low, high)), vec2(pick(0.5, 3.0), pick(0.5, 1.0)) - RADIUS);
        match rng.bool() {
            true => Self { centre, half: Vec2::ZERO, turn: 0.0, radius: half.x },
            false => {
                Self { centre, half, turn: if aligned { 0.0 } else { between(rng, 0.0, 7.0) }, radius: 0.0 }
            }
        }
    }

    pub(crate) fn obstacle(self) -> Obstacle {
        let at = |y| vec3(self.centre.x, y, self.centre.y);
        match self.radius > 0.0 {
            true => Obstacle::cylinder(at(-5.0), self.radius, 10.0),
            false => Obstacle::cuboid(
                at(0.0),
                vec3(self.half.x, 5.0, self.half.y),
                Quat::from_rotation_y(self.turn),
            ),
        }
    }

    fn distance(self, point: Vec2) -> f32 {
        let local = Vec2::from_angle(self.turn).rotate(point - self.centre);
        (local.abs() - self.half).max(Vec2::ZERO).length() - self.radius
    }
}

fn ground_height(mesh: &NavMesh, at: Vec2) -> Option<f32> {
    mesh.height_at(vec3(at.x, 0.0, at.y), 9.0, 9.0).unwrap()
}

#[test]
fn random_obstacles_take_their_padded_shape_and_keep_the_heights() {
    for seed in 0..seeds(150) {
        let mut rng = Rng::with_seed(seed);
        let first = [0, -1, 60, 1000][seed as usize % 4];
        let cells = rng.u32(1..=4);
        let tiles =
            keys(first, 2).map(|key| chequered_tile(key, cells, hill_height, |_| Some(AreaId::GROUND)));
        let whole = builder(TILE).tiles(tiles).build_unindexed().unwrap();
        let (low, high) = (first as f32 * TILE, (first + 2) as f32 * TILE);
        let mut shapes: Vec<Shape> = (0..rng.usize(1..[20, 80][usize::from(seed % 3 == 0)]))
            .map(|_| Shape::random(&mut rng, low, high))
            .collect();
        shapes.push(shapes[0]);
        let live = with_obstacles(whole.clone(), shapes.iter().map(|shape| shape.obstacle()));
        live.mesh().validate().unwrap_or_else(|defect| panic!("seed {seed}: {defect}"));
        assert_eq!(live.carve_errors().next(), None, "seed {seed}");
        let merged = NavMesh::from_bytes(&live.mesh().to_bytes()).unwrap();
        merged.validate().unwrap_or_else(|defect| panic!("seed {seed}, as stored: {defect}"));
        assert_eq!(merged.island_count(), live.mesh().island_count(), "seed {seed}");
        for (id, polygon) in live.mesh().polygons() {
            let key = live.mesh().tile_of(id).unwrap();
            assert_eq!(live.mesh().polygon_id(key, id.index()), Some(id));
            let size = live.mesh().tile(key).unwrap().polygon(id.index()).surface_area();
            assert!((size - polygon.surface_area()).abs() < 1e-6, "seed {seed}");
        }

        let clearance = |at| shapes.iter().map(|shape| shape.distance(at)).fold(f32::MAX, f32::min);
        let most = RADIUS * 1.1 + 0.02 + high * 2e-6;
        for _ in 0..300 {
            let at = vec2(between(&mut rng, low, high), between(&mut rng, low, high));
            match ground_height(live.mesh(), at) {
                None => assert!(clearance(at) < most, "seed {seed}: {at} was lost"),
                Some(height) => {
                    assert!(clearance(at) >= RADIUS, "seed {seed}: {at} is too near");
                    assert!(
                        (height - ground_height(&whole, at).unwrap()).abs() < 0.005,
                        "seed {seed}: {at} moved"
                    );
                }
            }
        }
        for wall in live.mesh().walls() {
            let middle = wall.from.midpoint(wall.to).xz();
            let on_rim = middle.min_element() == low || middle.max_element() == high;
            assert!(on_rim || clearance(middle) < most, "seed {seed}: a false wall at {middle}");
        }
    }
}

#[test]
fn random_paint_takes_its_own_shape_and_leaves_the_ground_whole() {
    for seed in 0..seeds(60) {
        let (mut rng, first) = (Rng::with_seed(seed), [0, 1000][seed as usize % 2]);
        let tiles = keys(first, 2).map(|key| chequered_tile(key, 3, hill_height, |_| Some(AreaId::GROUND)));
        let areas = ["ground", "fire", "ice"].map(|name| Area::new(name, 1.0));
        let whole = builder(TILE).areas(areas).tiles(tiles).build_unindexed().unwrap();
        let (low, high) = (first as f32 * TILE, (first + 2) as f32 * TILE);
        let coats = Vec::from_iter(
            (0..rng.usize(1..30)).map(|_| (Shape::random(&mut rng, low, high), AreaId(rng.u16(1..3)))),
        );
        let live =
            with_obstacles(whole.clone(), coats.iter().map(|(shape, area)| shape.obstacle().painting(*area)));
        let mesh = live.mesh();
        mesh.validate().unwrap_or_else(|defect| panic!("seed {seed}: {defect}"));
        assert!(mesh.island_count() == 1 && (mesh.surface_area() - 256.0).abs() < 1e-6, "seed {seed}");
        for _ in 0..300 {
            let at = vec2(between(&mut rng, low, high), between(&mut rng, low, high));
            let ground = mesh.snap(vec3(at.x, 0.0, at.y), Reach::new(0.0, 9.0, 9.0)).unwrap().unwrap();
            // Round shapes are drawn with straight sides.
            let top = coats.iter().rev().find(|(shape, _)| shape.distance(at) < 0.08);
            if top.is_none_or(|(shape, _)| shape.distance(at) <= 0.0) {
                assert_eq!(
                    mesh.polygon(ground.polygon).unwrap().area(),
                    top.map_or(AreaId::GROUND, |it| it.1),
                    "seed {seed}: {at}"
                );
            }
        }
    }
}

#[test]
fn a_low_obstacle_is_stepped_over_only_if_the_game_says_so() {
    for (height, is_steppable, is_open) in [(0.4, true, true), (0.4, false, false), (0.45, true, false)] {
        let log = Obstacle::cylinder(vec3(4.0, 0.0, 4.0), 1.0, height);
        let live = with_obstacles(ground(1, 1, |_| 0.0), [if is_steppable { log.steppable() } else { log }]);
        assert_eq!(is_on(live.mesh(), vec3(4.0, 0.0, 4.0)), is_open, "{height} m");
    }
}

/// Every polygon that a move replaces has to be cut, stitched and walked round again.
#[test]
fn a_move_replaces_as_few_polygons_in_a_crowded_or_huge_tile() {
    for (cells, others) in [(1, 300), (1, 1500), (40, 0), (160, 0)] {
        let (side, mut rng) = (5.0 * (others.max(100) as f32).sqrt(), Rng::with_seed(1));
        let corner =
            |at: u32| vec3((at / (cells + 1)) as f32, 0.0, (at % (cells + 1)) as f32) * side / cells as f32;
        let corners = Vec::from_iter((0..(cells + 1) * (cells + 1)).map(corner));
        let first = |cell: u32| cell + cell / cells;
        let faces = (0..cells * cells)
            .map(|cell| ([0, 1, cells + 2, cells + 1].map(|it| first(cell) + it), AreaId::GROUND));
        let mesh = MeshBuilder::untiled()
            .agent_radius(RADIUS)
            .import(&corners, faces)
            .unwrap()
            .build_unindexed()
            .unwrap();
        let mut barrel = || Obstacle::cylinder(vec3(rng.f32(), 0.0, rng.f32()) * side, 0.4, 1.0);
        let mut live = with_obstacles(mesh.clone(), Vec::from_iter((0..others).map(|_| barrel())));
        let id = live.add_obstacle(barrel()).unwrap();
        for round in 0..5 {
            let before = Vec::from_iter(live.mesh().polygons().map(|(id, _)| id));
            live.move_obstacle(id, barrel()).unwrap();
            live.commit();
            let stale = before.into_iter().filter(|&id| live.mesh().polygon(id).is_err()).count();
            assert!(
                round == 0 || stale < 600,
                "{stale} polygons were replaced among {others} on {cells} cells"
            );
        }
        live.mesh().validate().unwrap();
        live.remove_obstacle(id).unwrap();
        live.commit();
        assert_eq!(live.mesh().tiles().eq(mesh.tiles()), others == 0);
    }
}

#[test]
fn a_cut_that_fails_is_reported_and_still_blocks() {
    let mut tile = TileBuilder::new(TileKey::default());
    let dart =
        [(0.0, 0.0), (0.0, 8.0), (3.0, 3.0), (8.0, 0.0)].map(|(x, z)| tile.add_vertex(vec3(x, 0.0, z)));
    tile.add_polygon(&dart, AreaId::GROUND);
    let mut live = LiveMesh::new(builder(TILE).tiles([Arc::new(tile.build().unwrap())]).build().unwrap());
    let id = live.add_obstacle(block([1.0, 1.0, 2.0, 2.0])).unwrap();
    live.commit();
    assert_eq!(
        Vec::from_iter(live.carve_errors().map(|it| (it.obstacle, it.tile))),
        [(id, TileKey::default())]
    );
    assert!(!is_on(live.mesh(), vec3(1.5, 0.0, 1.5)));
    live.remove_obstacle(id).unwrap();
    live.commit();
    assert_eq!(live.carve_errors().next(), None);
}

#[test]
fn removing_an_obstacle_brings_back_the_very_same_tiles() {
    let whole = ground(2, 2, hill_height);
    let mut live = LiveMesh::new(whole.clone());
    let id = live.add_obstacle(block([7.0, 7.0, 9.0, 9.0])).unwrap();
    live.commit();
    live.move_obstacle(id, block([2.0, 7.0, 3.0, 9.0])).unwrap();
    live.commit();
    assert!(ground_height(live.mesh(), vec2(8.0, 8.0)).is_some());
    assert!(ground_height(live.mesh(), vec2(2.5, 8.0)).is_none());

    live.remove_obstacle(id).unwrap();
    live.commit();
    assert!(whole.tiles().all(|tile| Arc::ptr_eq(tile, live.mesh().tile(tile.key()).unwrap())));
    assert_eq!(live.remove_obstacle(id), Err(navquery::QueryError::UnknownObstacle));
    assert_eq!(live.move_obstacle(id, block([0.0; 4])), Err(navquery::QueryError::UnknownObstacle));
}

#[test]
fn an_obstacle_blocks_only_the_floors_whose_headroom_it_enters() {
    let storeys = floors(&[([0.0, 0.0, 9.0, 9.0], 0.0), ([0.0, 0.0, 9.0, 9.0], 3.0)]).build().unwrap();
    let cases = [
        (0.0, 1.0, [false, true]),
        (0.0, 3.0, [false, true]),
        (1.7, 0.1, [false, true]),
        (1.8, 1.0, [true, true]),
        (3.0, 1.0, [true, false]),
        (1.0, 2.1, [false, false]),
    ];
    for (base, height, open) in cases {
        let live = with_obstacles(storeys.clone(), [Obstacle::cylinder(vec3(4.0, base, 4.0), 1.0, height)]);
        assert_eq!([0.0, 3.0].map(|y| is_on(live.mesh(), vec3(4.0, y, 4.0))), open, "{base} + {height}");
    }
}

#[test]
fn a_beam_over_a_ramp_blocks_only_where_it_is_in_the_way() {
    for cells in [1, 4] {
        // Between 3 m and 3.5 m up, it meets agents whose feet are from 1.2 m to 3.5 m up.
        let beam = Obstacle::cuboid(vec3(8.0, 3.25, 4.0), vec3(7.0, 0.25, 0.5), Quat::IDENTITY);
        let live = with_obstacles(ground(2, cells, |at| at.x / 2.0), [beam]);
        live.mesh().validate().unwrap();
        for (x, open) in [(1.0, true), (2.3, true), (2.5, false), (6.9, false), (7.1, true), (12.0, true)] {
            assert_eq!(is_on(live.mesh(), vec3(x, x / 2.0, 4.0)), open, "at {x}");
        }
        assert_eq!(live.mesh().island_count(), 1);
    }
}

#[test]
fn a_prism_takes_the_hull_of_its_base_in_the_levels_own_axes() {
    let mesh = floors(&[([0.0, 0.0, 9.0, 9.0], 0.0)]).up(Up::Z).build().unwrap();
    let base = [vec3(2.0, -2.0, 0.0), vec3(3.0, -3.0, 0.0), vec3(7.0, -2.0, 0.0), vec3(2.0, -7.0, 0.0)];
    let live = with_obstacles(mesh, [Obstacle::prism(&base, 1.0)]);
    assert!(!is_on(live.mesh(), vec3(4.7, -4.7, 0.0)));
    assert!(is_on(live.mesh(), vec3(4.9, -4.9, 0.0)));
}

#[test]
fn a_fence_with_no_thickness_parts_the_islands() {
    let fence = Obstacle::prism(&[vec3(-1.0, 0.0, 3.0), vec3(17.0, 0.0, 12.0)], 1.0);
    let points =
        builder(TILE).agent_radius(0.0).tiles(ground(2, 1, |_| 0.0).tiles().cloned()).build().unwrap();
    assert_eq!(with_obstacles(points, [fence]).mesh().island_count(), 2);
}

#[test]
fn a_budget_spreads_a_huge_obstacle_over_several_commits() {
    let mut live = LiveMesh::new(ground(3, 1, |_| 0.0));
    let id = live.add_obstacle(Obstacle::cylinder(Vec3::ZERO, 1e9, 1.0)).unwrap();
    assert_eq!((live.commit_some(4), live.mesh().tile_count()), (5, 5));
    assert_eq!((live.commit_some(9), live.mesh().tile_count()), (0, 0));
    live.remove_obstacle(id).unwrap();
    live.commit();
    assert_eq!(live.mesh().tile_count(), 9);
}

#[test]
fn obstacles_that_are_no_shape_are_refused() {
    let mut live = LiveMesh::new(ground(1, 1, |_| 0.0));
    for obstacle in [
        Obstacle::cylinder(Vec3::NAN, 1.0, 1.0),
        Obstacle::cylinder(Vec3::ZERO, -1.0, 1.0),
        Obstacle::cylinder(Vec3::ZERO, 1.0, f32::INFINITY),
        Obstacle::cuboid(Vec3::ZERO, Vec3::ONE, Quat::from_array([0.0; 4])),
        Obstacle::prism(&[], 1.0),
    ] {
        assert_eq!(live.add_obstacle(obstacle), Err(QueryError::OutOfRange));
    }
    assert_eq!(
        live.add_obstacle(block([0.0; 4]).painting(AreaId(1))),
        Err(QueryError::UnknownArea(AreaId(1)))
    );
}
