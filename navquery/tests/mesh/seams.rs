//! Every walk over the surface: along turned walls, through vertices and across seams.

use std::sync::Arc;

use fastrand::Rng;
use navquery::{
    AreaId, Filter, MeshBuilder, Method, NavMesh, PathOptions, Search, TileBuilder, TileKey,
    glam::{Vec2, Vec3, Vec3Swizzles},
};

use crate::{searches::seeds, shapes::locate};

const TILE: f32 = 4.0;
const TILES: i32 = 6;

/// A row of tiles, cut off along z by a turned wall. The ground rises and falls along x, at tile borders and in
/// the middle of each tile. At each border the two tiles disagree about the wall by up to `jog`.
struct Terrace {
    first_tile: i32,
    wall: [f32; 2],
    heights: Vec<f32>,
}

impl Terrace {
    fn random(rng: &mut Rng) -> Self {
        let heights = (0..=2 * TILES).map(|_| rng.f32()).collect();
        Self {
            first_tile: [0, -3, 40][rng.usize(..3)],
            wall: [(); 2].map(|()| 0.3 + 2.0 * rng.f32()),
            heights,
        }
    }

    /// The point of the wall at this distance along the row.
    fn on_wall(&self, x: f32) -> Vec3 {
        let z = self.wall[0] + (self.wall[1] - self.wall[0]) * x / (TILE * TILES as f32);
        Vec3::new(self.first_tile as f32 * TILE + x, self.height(x), z)
    }

    fn height(&self, x: f32) -> f32 {
        let (halves, last) = (2.0 * x / TILE, self.heights.len() - 2);
        let at = (halves as usize).min(last);
        self.heights[at] + (self.heights[at + 1] - self.heights[at]) * (halves - at as f32)
    }

    fn mesh(&self, rng: &mut Rng, jog: f32) -> NavMesh {
        let tile = |index: i32| {
            let mut builder = TileBuilder::new(TileKey::new(self.first_tile + index, 0));
            let [a, d] =
                [0.0, 1.0].map(|it| self.on_wall((index as f32 + it) * TILE) + Vec3::Z * jog * rng.f32());
            let crest = a.midpoint(d).with_y(self.height((index as f32 + 0.5) * TILE));
            let corners = [a, a.with_z(TILE), d.with_z(TILE), d].map(|it| builder.add_vertex(it));
            builder.add_polygon(&corners, AreaId::GROUND);
            builder.add_detail(&[crest, crest.with_z(TILE)], &[[0, 1, 5], [0, 5, 4], [4, 5, 2], [4, 2, 3]]);
            Arc::new(builder.build().unwrap())
        };
        MeshBuilder::new(TILE).tiles((0..TILES).map(tile)).build().unwrap()
    }
}

#[test]
fn a_move_into_a_turned_wall_slides_past_every_seam() {
    for (seed, mut rng) in seeds(40) {
        let terrace = Terrace::random(&mut rng);
        let mesh = terrace.mesh(&mut rng, [0.0, 1e-5, 0.02][seed as usize % 3]);
        let [from, to] =
            if rng.bool() { [1.0, 23.0] } else { [23.0, 1.0] }.map(|x| terrace.on_wall(x).with_y(0.5));
        let (along, stride) = ((to - from).normalize(), [0.004, 0.02, 0.1][rng.usize(..3)]);
        let into = Vec3::new(along.z, 0.0, -along.x) * along.x.signum() * [0.003, 0.02, 0.1][rng.usize(..3)];
        let mut here = locate(&mesh, from);
        // A jog tilts the wall a little, which a hard push turns into up to an eighth of the stride.
        for _ in 0..(1.2 * from.distance(to) / stride) as usize {
            here = mesh
                .move_along_surface(here, here.point + along * stride + into, &Filter::default())
                .unwrap();
        }
        assert!((here.point - to).dot(along) > 0.0, "seed {seed}: stuck at {}", here.point);
    }
}

#[test]
fn a_path_along_a_turned_wall_follows_the_ground_and_has_no_empty_leg() {
    let mut search = Search::new();
    for (seed, mut rng) in seeds(60) {
        let terrace = Terrace::random(&mut rng);
        let mesh = terrace.mesh(&mut rng, [0.0, 1e-5, 0.02][seed as usize % 3]);
        for method in [Method::Fast, Method::Shortest].repeat(4) {
            // Ends are often on a vertex, and else a hair to either side of the wall.
            let mut end = || terrace.on_wall([4.0 * rng.u8(..7) as f32, 24.0 * rng.f32()][rng.usize(..2)]);
            let options = PathOptions::default().method(method).follow_ground(true);
            let path = search.find_path_with(&mesh, end(), end(), &Filter::default(), options).unwrap();
            assert!(
                path.is_complete() && (path.is_exact() || method == Method::Fast),
                "seed {seed}: {path:?}"
            );
            for &[from, to] in path.points().array_windows() {
                let error = |point: Vec3| (point.y - terrace.height(point.x - terrace.on_wall(0.0).x)).abs();
                assert!(
                    (0..=20).all(|it| error(from.lerp(to, it as f32 / 20.0)) < 0.01),
                    "seed {seed}: {path:?}"
                );
                assert!(from.xz().distance(to.xz()) > 5e-5, "seed {seed}: {path:?}");
            }
        }
    }
}

#[test]
fn a_ray_just_inside_a_turned_wall_or_through_a_vertex_arrives() {
    for (seed, mut rng) in seeds(40) {
        let terrace = Terrace::random(&mut rng);
        let mesh = terrace.mesh(&mut rng, 0.0);
        let [from, to] = [(); 2].map(|()| terrace.on_wall(24.0 * rng.f32()) + Vec3::Z * 1e-4);
        let [far, vertex] = [8.0, 20.0].map(|x| terrace.on_wall(x).with_z(TILE));
        for (from, to) in [(from, to), (far, vertex), (vertex, far), (vertex, from)] {
            let ray = mesh.raycast(locate(&mesh, from), to, &Filter::default()).unwrap();
            assert!(ray.wall.is_none() && ray.end.point.abs_diff_eq(to, 0.6), "seed {seed}: {ray:?}");
            assert_eq!(ray.end.point.xz(), Vec2::new(to.x, to.z));
        }
    }
}
