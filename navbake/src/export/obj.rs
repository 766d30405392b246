//! The walkable surface as an OBJ file, for modelling tools and for `import`.

use std::collections::HashMap;
use std::fmt::Write;

use glam::{DVec3, Vec3};
use navquery::NavMesh;

/// The surface with its height detail, in the coordinates of the level's files.
///
/// Each area is a material. Triangles that share a corner share its vertex.
pub fn surface_obj(mesh: &NavMesh) -> String {
    let (mut vertices, mut faces) = (String::new(), String::new());
    let mut numbers = HashMap::new();
    let mut material = None;
    // Writing to a `String` cannot fail.
    for (_, polygon) in mesh.polygons() {
        if material.replace(polygon.area()) != Some(polygon.area()) {
            // A backslash would join the next line to this one.
            let name =
                mesh.areas()[polygon.area().index()].name.replace(|c: char| c.is_control() || c == '\\', "_");
            let _ = writeln!(faces, "usemtl {name}");
        }
        for triangle in polygon.triangles() {
            let [a, b, c] = triangle.map(|corner| {
                let next = numbers.len() + 1;
                *numbers.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                    vertices += &vertex_line(mesh.up().from_y_up(corner), mesh.origin());
                    next
                })
            });
            let _ = writeln!(faces, "f {a} {b} {c}");
        }
    }
    format!("# A navigation mesh: up {}, unit {}\n{vertices}{faces}", mesh.up(), mesh.unit())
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
