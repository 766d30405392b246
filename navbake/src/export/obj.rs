//! The walkable surface as an OBJ file, for modelling tools and for `import`.

use std::collections::HashMap;
use std::fmt::Write;

use glam::{DVec3, Vec3};
use navquery::{NavMesh, Polygon};

use super::provenance::obj_heading;

/// The surface with its height detail, in the coordinates of the level's files.
///
/// Each area is a material. Triangles that share a corner share its vertex.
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
    let mut material = None;
    // Writing to a `String` cannot fail.
    for (_, polygon) in mesh.polygons() {
        if material.replace(polygon.area()) != Some(polygon.area()) {
            // A backslash would join the next line to this one.
            let name =
                mesh.areas()[polygon.area().index()].name.replace(|c: char| c.is_control() || c == '\\', "_");
            let _ = writeln!(faces, "usemtl {name}");
        }
        for face in faces_of(polygon) {
            faces.push('f');
            for corner in face {
                let next = numbers.len() + 1;
                let number = numbers.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                    vertices += &vertex_line(mesh.up().from_y_up(corner), mesh.origin());
                    next
                });
                let _ = write!(faces, " {number}");
            }
            faces.push('\n');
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
