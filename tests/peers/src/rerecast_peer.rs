//! The `rerecast` crate, through the same stages and settings as `recast_peer.cpp`.

use std::time::Instant;

use anyhow::Result;
use glam::UVec3;
use rerecast::{Aabb3d, AreaType, BuildContoursFlags, DetailNavmesh, HeightfieldBuilder, TriMesh};

use crate::bakes::Baked;
use crate::tiling::{
    BORDER_CELLS, CELL_HEIGHT, CELL_SIZE, CLIMB_CELLS, HEIGHT_CELLS, RADIUS_CELLS, Tile, Tiling,
};

/// rerecast does not join its tiles, so its time has no such stage.
pub fn bake(tiling: &Tiling) -> Baked {
    let start = Instant::now();
    let counts: Vec<_> = tiling.tiles.iter().map(bake_tile).collect();
    Baked {
        seconds: tiling.seconds + start.elapsed().as_secs_f64(),
        polygons: counts.iter().flatten().sum(),
        bytes: None,
        failed_tiles: counts.iter().filter(|count| count.is_err()).count(),
    }
}

/// Gives the tile's polygon count.
fn bake_tile(tile: &Tile) -> Result<usize> {
    let mut triangles = TriMesh {
        vertices: tile.triangles.as_flattened().iter().map(|&corner| corner.into()).collect(),
        indices: (0..tile.triangles.len() as u32).map(|index| UVec3::new(0, 1, 2) + 3 * index).collect(),
        area_types: vec![AreaType::NOT_WALKABLE; tile.triangles.len()],
    };
    triangles.mark_walkable_triangles(45_f32.to_radians());
    let aabb = Aabb3d { min: tile.bounds[0], max: tile.bounds[1] };
    let mut solid = HeightfieldBuilder { aabb, cell_size: CELL_SIZE, cell_height: CELL_HEIGHT }.build()?;
    solid.populate_from_trimesh(triangles, HEIGHT_CELLS, CLIMB_CELLS)?;
    let mut open = solid.into_compact(HEIGHT_CELLS, CLIMB_CELLS)?;
    open.erode_walkable_area(RADIUS_CELLS);
    open.build_distance_field();
    open.build_regions(BORDER_CELLS, 64, 400)?;
    let polygons = open.build_contours(1.3, 60, BuildContoursFlags::default()).into_polygon_mesh(6)?;
    std::hint::black_box(DetailNavmesh::new(&polygons, &open, 6.0 * CELL_SIZE, CELL_HEIGHT)?);
    Ok(polygons.polygon_count())
}
