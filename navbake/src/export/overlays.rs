//! The debug view's optional layers, which show how a mesh is divided and how it changed.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use navquery::{NavMesh, Polygon};
use serde_json::json;

use super::debug_view::{DebugView, LIFT};
use super::palette;
use super::shape::{self, Shape};
use crate::rings;
use crate::verify::Difference;

impl DebugView {
    /// Adds the layer `islands`: a node for each part of the mesh that only links can leave.
    pub fn add_islands(&mut self, mesh: &NavMesh) {
        for (id, polygons) in islands(mesh) {
            let size: f64 = polygons.iter().map(|polygon| polygon.surface_area()).sum();
            let extras = json!({ "id": id, "polygons": polygons.len(), "surface_area": size });
            let shape = Shape::surface(polygons).lifted(1.5 * LIFT * self.metre);
            self.draw("islands", &format!("island {id}"), &shape, palette::series(id as usize), extras);
        }
    }

    /// Adds the layer `tiles`: a box round each tile.
    pub fn add_tiles(&mut self, mesh: &NavMesh) {
        for tile in mesh.tiles() {
            let key = tile.key();
            let mut bounds = rings::bounds(tile.vertices().iter().copied());
            if let Some(side) = mesh.tile_size() {
                for (corner, step) in bounds.iter_mut().zip([0.0, 1.0]) {
                    let plan = (Vec2::new(key.x as f32, key.z as f32) + step) * side;
                    *corner = Vec3::new(plan.x, corner.y, plan.y);
                }
            }
            let size: f64 = tile.polygons().map(Polygon::surface_area).sum();
            let extras =
                json!({ "x": key.x, "z": key.z, "polygons": tile.polygon_count(), "surface_area": size });
            let shape = Shape::lines(shape::box_edges(bounds)).lifted(3.0 * LIFT * self.metre);
            self.draw("tiles", &format!("tile {key}"), &shape, palette::TILE, extras);
        }
    }

    /// Adds the layers `gained`, `lost` and `relabelled`, with a node for each place and link that changed.
    pub fn add_difference(&mut self, difference: &Difference) {
        for (index, change) in difference.changes.iter().enumerate() {
            let colour = palette::change(change.kind);
            let shape = Shape::triangles(change.triangles.iter().copied()).lifted(4.0 * LIFT * self.metre);
            let extras = json!({ "surface_area": change.area, "at": change.at.to_array() });
            self.draw(&change.kind.to_string(), &format!("change {index}"), &shape, colour, extras);
        }
        for link in &difference.link_changes {
            let ends = [link.from, link.to].map(|end| self.up.to_y_up((end - self.origin).as_vec3()));
            let shape =
                Shape::triangles(self.link_shape(ends, link.width, true)).lifted(4.0 * LIFT * self.metre);
            let extras = json!({ "from": link.from.to_array(), "to": link.to.to_array() });
            self.draw(&link.kind.to_string(), &link.name, &shape, palette::change(link.kind), extras);
        }
    }
}

pub(super) fn islands(mesh: &NavMesh) -> BTreeMap<u32, Vec<Polygon<'_>>> {
    let mut islands = BTreeMap::<u32, Vec<Polygon>>::new();
    for tile in mesh.tiles() {
        for (polygon, island) in tile.polygons().zip(mesh.tile_islands(tile.key())) {
            islands.entry(island).or_default().push(polygon);
        }
    }
    islands
}
