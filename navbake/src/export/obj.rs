//! The walkable surface as an OBJ file, for modelling tools and for `import`.

use std::collections::HashMap;
use std::fmt::Write;

use glam::{DVec3, Vec3};
use navquery::{NavMesh, Polygon};

use super::provenance::obj_heading;

/// A comment that begins a tile, with its key.
pub(crate) const TILE: &str = "#tile";
/// A comment that begins a polygon, with the number of its faces and then its corners.
pub(crate) const POLYGON: &str = "#polygon";

/// The surface with its height detail, in the coordinates of the level's files.
///
/// Each area is a material. Triangles that share a corner share its vertex. Comments say which of them make up
/// each polygon and each tile, so that [`import`](crate::import()) gives the same mesh back.
pub fn surface_obj(mesh: &NavMesh) -> String {
    obj(mesh, |polygon| polygon.triangles().map(Vec::from).collect())
}

/// As [`surface_obj`], but with one convex face for each polygon, and so with no height detail.
pub fn polygons_obj(mesh: &NavMesh) -> String {
    obj(mesh, |polygon| vec![polygon.corners().collect()])
}

fn obj(mesh: &NavMesh, faces_of: impl Fn(Polygon) -> Vec<Vec<Vec3>>) -> String {
    let (mut vertices, mut faces) = (String::new(), String::new());
    let mut numbers = HashMap::new();
    let mut statement = |keyword: &str, corners: Vec<Vec3>| {
        let mut line = keyword.to_owned();
        for corner in corners {
            let next = numbers.len() + 1;
            let number = numbers.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                vertices += &vertex_line(mesh.up().from_y_up(corner), mesh.origin());
                next
            });
            let _ = write!(line, " {number}");
        }
        line + "\n"
    };
    let mut material = None;
    // Writing to a `String` cannot fail.
    for tile in mesh.tiles() {
        let _ = writeln!(faces, "{TILE} {} {}", tile.key().x, tile.key().z);
        for polygon in tile.polygons() {
            if material.replace(polygon.area()) != Some(polygon.area()) {
                // A backslash would join the next line to this one.
                let name = mesh.areas()[polygon.area().index()]
                    .name
                    .replace(|c: char| c.is_control() || c == '\\', "_");
                let _ = writeln!(faces, "usemtl {name}");
            }
            let own = faces_of(polygon);
            faces += &statement(&format!("{POLYGON} {}", own.len()), polygon.corners().collect());
            own.into_iter().for_each(|face| faces += &statement("f", face));
        }
    }
    [obj_heading(mesh), vertices, faces].concat()
}

/// With no origin, f32's shortest digits are exact. Adding zero turns -0 into 0.
fn vertex_line(point: Vec3, origin: DVec3) -> String {
    if origin == DVec3::ZERO {
        let Vec3 { x, y, z } = point + 0.0;
        return format!("v {x} {y} {z}\n");
    }
    let DVec3 { x, y, z } = point.as_dvec3() + origin;
    format!("v {x} {y} {z}\n")
}
