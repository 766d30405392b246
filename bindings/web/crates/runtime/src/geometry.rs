//! A mesh as flat arrays to draw.

use wasm_bindgen::prelude::*;

use crate::Mesh;

/// Points are three numbers each, in the level's axes and relative to the origin.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Geometry {
    /// Three points for each triangle of the surface.
    pub triangles: Vec<f32>,
    /// For each triangle.
    pub areas: Vec<u16>,
    /// For each triangle.
    pub islands: Vec<u32>,
    /// For each triangle, its polygon's position among all.
    pub polygons: Vec<u32>,
    /// For each triangle, the x and z of its tile's key.
    pub tiles: Vec<i32>,
    /// Two points for each edge of each polygon.
    pub edges: Vec<f32>,
    /// Two points for each edge that has no polygon on its far side.
    pub walls: Vec<f32>,
}

#[wasm_bindgen]
impl Mesh {
    /// The mesh as it is now, with its obstacles cut out.
    pub fn geometry(&self) -> Geometry {
        let (mesh, mut geometry) = (self.live.mesh(), Geometry::default());
        let in_level = |point| mesh.up().from_y_up(point).to_array();
        let polygons = mesh.tiles().flat_map(|tile| {
            let islands = mesh.tile_islands(tile.key());
            tile.polygons().zip(islands).map(|(polygon, island)| (tile.key(), polygon, island))
        });
        for (number, (key, polygon, island)) in (0..).zip(polygons) {
            for triangle in polygon.triangles() {
                geometry.triangles.extend(triangle.map(in_level).as_flattened());
                geometry.areas.push(polygon.area().0);
                geometry.islands.push(island);
                geometry.polygons.push(number);
                geometry.tiles.extend([key.x, key.z]);
            }
            for (from, to) in polygon.corners().zip(polygon.corners().cycle().skip(1)) {
                geometry.edges.extend([from, to].map(in_level).as_flattened());
            }
        }
        geometry
            .walls
            .extend(mesh.walls().flat_map(|wall| [wall.from, wall.to]).flat_map(|end| end.to_array()));
        geometry
    }
}
