//! Small meshes drawn by hand.

use std::sync::Arc;

use navquery::{Area, AreaId, Link, Location, MeshBuilder, NavMesh, Tile, TileBuilder, TileKey, glam::Vec3};

/// The corners of a level rectangle from (x0, z0) to (x1, z1), facing up.
pub(crate) fn floor([x0, z0, x1, z1]: [f32; 4], y: f32) -> Vec<Vec3> {
    [(x0, z0), (x0, z1), (x1, z1), (x1, z0)].map(|(x, z)| Vec3::new(x, y, z)).into()
}

/// Imports faces that share no vertex numbers.
pub(crate) fn import(
    builder: MeshBuilder,
    faces: &[(Vec<Vec3>, u16)],
) -> Result<NavMesh, navquery::ImportError> {
    let mut vertices = Vec::new();
    let mut number = |(corners, area): &(Vec<Vec3>, u16)| {
        vertices.extend(corners);
        (((vertices.len() - corners.len()) as u32..vertices.len() as u32).collect::<Vec<_>>(), AreaId(*area))
    };
    let faces: Vec<_> = faces.iter().map(&mut number).collect();
    Ok(builder.import(&vertices, faces)?.build()?)
}

/// Rectangles at height 0, each of the ground or of one other area with this cost.
pub(crate) fn floors(rectangles: &[([f32; 4], u16)], cost: f32, links: &[Link]) -> NavMesh {
    let builder =
        MeshBuilder::untiled().areas([Area::ground(), Area::new("other", cost)]).links(links.to_vec());
    import(builder, &rectangles.iter().map(|&(it, area)| (floor(it, 0.0), area)).collect::<Vec<_>>()).unwrap()
}

/// A tile of ground whose polygons share no vertices.
pub(crate) fn tile(x: i32, z: i32, polygons: &[Vec<Vec3>]) -> Arc<Tile> {
    let mut builder = TileBuilder::new(TileKey::new(x, z));
    for polygon in polygons {
        let corners: Vec<u32> = polygon.iter().map(|&corner| builder.add_vertex(corner)).collect();
        builder.add_polygon(&corners, AreaId::GROUND);
    }
    Arc::new(builder.build().unwrap())
}

/// A tile 10 wide, of one polygon whose detail is a ridge 3 high along x, at z = 5.
pub(crate) fn ridge_tile(x: i32) -> Arc<Tile> {
    let (mut builder, left) = (TileBuilder::new(TileKey::new(x, 0)), 10.0 * x as f32);
    let corners: Vec<u32> =
        floor([left, 0.0, left + 10.0, 10.0], 0.0).into_iter().map(|it| builder.add_vertex(it)).collect();
    builder.add_polygon(&corners, AreaId::GROUND);
    let crest = [Vec3::new(left, 3.0, 5.0), Vec3::new(left + 10.0, 3.0, 5.0)];
    builder.add_detail(&crest, &[[0, 4, 5], [0, 5, 3], [4, 1, 2], [4, 2, 5]]);
    Arc::new(builder.build().unwrap())
}

pub(crate) fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

pub(crate) fn locate(mesh: &NavMesh, point: Vec3) -> Location {
    mesh.snap(point, mesh.default_reach()).unwrap().unwrap()
}
