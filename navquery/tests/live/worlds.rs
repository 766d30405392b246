//! Meshes for the tests, drawn directly.

use std::{collections::BTreeMap, sync::Arc};

use fastrand::Rng;
use navquery::{
    AreaId, MeshBuilder, NavMesh, Reach, Tile, TileBuilder, TileKey,
    glam::{Quat, Vec2, Vec3, vec2, vec3},
    live::{LiveMesh, Obstacle},
};

pub(crate) const RADIUS: f32 = 0.4;
pub(crate) const HEIGHT: f32 = 1.8;
pub(crate) const TILE: f32 = 8.0;

pub(crate) fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

pub(crate) fn builder(tile_size: f32) -> MeshBuilder {
    MeshBuilder::new(tile_size).agent_radius(RADIUS).agent_height(HEIGHT).agent_climb(0.4)
}

/// A tile of `cells` by `cells` squares, each with a detail point at its centre. `area` leaves holes.
pub(crate) fn chequered_tile(
    key: TileKey,
    cells: u32,
    height: impl Fn(Vec2) -> f32,
    mut area: impl FnMut(Vec2) -> Option<AreaId>,
) -> Arc<Tile> {
    let mut tile = TileBuilder::new(key);
    let at = |cell: Vec2| {
        let flat = (vec2(key.x as f32, key.z as f32) + cell / cells as f32) * TILE;
        vec3(flat.x, height(flat), flat.y)
    };
    let mut vertices = BTreeMap::new();
    for (x, z) in (0..cells).flat_map(|x| (0..cells).map(move |z| (x, z))) {
        let centre = at(vec2(x as f32, z as f32) + 0.5);
        let Some(area) = area(vec2(centre.x, centre.z)) else { continue };
        let corners = [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)].map(|(x, z)| {
            *vertices.entry((x, z)).or_insert_with(|| tile.add_vertex(at(vec2(x as f32, z as f32))))
        });
        tile.add_polygon(&corners, area);
        tile.add_detail(&[centre], &[[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]]);
    }
    Arc::new(tile.build().unwrap())
}

/// The keys of a square of tiles whose least key is (`first`, `first`).
pub(crate) fn keys(first: i32, count: i32) -> impl Iterator<Item = TileKey> + Clone {
    (first..first + count).flat_map(move |x| (first..first + count).map(move |z| TileKey::new(x, z)))
}

/// Open ground, `count` tiles square, from the origin.
pub(crate) fn ground(count: i32, cells: u32, height: impl Fn(Vec2) -> f32) -> NavMesh {
    let tiles = keys(0, count).map(|key| chequered_tile(key, cells, &height, |_| Some(AreaId::GROUND)));
    builder(TILE).tiles(tiles).build().unwrap()
}

pub(crate) fn hill_height(at: Vec2) -> f32 {
    0.6 * (at.x * 0.5).sin() + 0.5 * (at.y * 0.4).cos()
}

/// Level rectangles, each given by its least and greatest (x, z) and its height, in one tile.
pub(crate) fn floors(rectangles: &[([f32; 4], f32)]) -> MeshBuilder {
    let mut tile = TileBuilder::new(TileKey::default());
    for &([x0, z0, x1, z1], y) in rectangles {
        let corners = [(x0, z0), (x0, z1), (x1, z1), (x1, z0)].map(|(x, z)| tile.add_vertex(vec3(x, y, z)));
        tile.add_polygon(&corners, AreaId::GROUND);
    }
    builder(64.0).tiles([Arc::new(tile.build().unwrap())])
}

/// An upright box, 2 m tall, between two corners seen from above.
pub(crate) fn block([x0, z0, x1, z1]: [f32; 4]) -> Obstacle {
    let (min, max) = (vec3(x0, 0.0, z0), vec3(x1, 2.0, z1));
    Obstacle::cuboid((min + max) / 2.0, (max - min) / 2.0, Quat::IDENTITY)
}

pub(crate) fn with_obstacles(mesh: NavMesh, obstacles: impl IntoIterator<Item = Obstacle>) -> LiveMesh {
    let mut live = LiveMesh::new(mesh);
    for obstacle in obstacles {
        live.add_obstacle(obstacle).unwrap();
    }
    live.commit();
    live
}

/// Whether there is mesh straight under or over the point, within 0.3 m.
pub(crate) fn is_on(mesh: &NavMesh, point: Vec3) -> bool {
    mesh.snap(point, Reach::new(0.0, 0.3, 0.3)).unwrap().is_some()
}

/// How many seeds a property test tries. `SEED_FACTOR=20` gives twenty times as many.
pub(crate) fn seeds(usual: u64) -> u64 {
    usual * std::env::var("SEED_FACTOR").map_or(1, |factor| factor.parse::<u64>().unwrap())
}
