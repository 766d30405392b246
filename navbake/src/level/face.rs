//! Cuts a face into triangles: a fan if it is convex, ear clipping if a fan would spill over.

use glam::{DVec3, Vec3};

/// Ear clipping takes quadratic time at worst.
const MAX_CORNERS: usize = 100_000;

/// Refuses a face that has too few corners, or too many.
pub(super) fn check_corners(count: usize) -> Result<(), String> {
    match count {
        ..3 => Err(format!("a face needs at least 3 corners, but this has {count}")),
        3..=MAX_CORNERS => Ok(()),
        _ => Err(format!("the face has {count} corners, and the limit is {MAX_CORNERS}")),
    }
}

/// Scratch space for triangulating faces.
#[derive(Default)]
pub(super) struct Triangulator {
    points: Vec<DVec3>,
    ears: Vec<u32>,
    clipper: earcut::Earcut<f64>,
}

impl Triangulator {
    /// Adds two triangles fewer than the face has corners, wound as it is.
    pub(super) fn add(&mut self, vertices: &[Vec3], corners: &[u32], triangles: &mut Vec<[u32; 3]>) {
        let first = triangles.len();
        triangles.extend(corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]));
        if corners.len() > 3
            && let Some(normal) = self.normal_if_concave(vertices, corners)
        {
            self.clip_ears(normal, corners, &mut triangles[first..]);
        }
    }

    fn normal_if_concave(&mut self, vertices: &[Vec3], corners: &[u32]) -> Option<DVec3> {
        let point = |corner: u32| vertices[corner as usize].as_dvec3();
        self.points.clear();
        self.points.extend(corners.iter().map(|&corner| point(corner) - point(corners[0])));
        let fan = || self.points[1..].windows(2).map(|edge| edge[0].cross(edge[1]));
        let normal: DVec3 = fan().sum();
        fan().any(|blade| blade.dot(normal) < 0.0).then_some(normal)
    }

    fn clip_ears(&mut self, normal: DVec3, corners: &[u32], triangles: &mut [[u32; 3]]) {
        let axis = normal.abs().max_position();
        let flat = self.points.iter().map(|point| [point[(axis + 1) % 3], point[(axis + 2) % 3]]);
        self.clipper.earcut(flat, &[], &mut self.ears);
        // Repeated and collinear corners give fewer ears. What is left over has no area.
        triangles.fill([corners[0]; 3]);
        for (triangle, ear) in triangles.iter_mut().zip(self.ears.as_chunks::<3>().0) {
            let [a, b, c] = ear.map(|corner| self.points[corner as usize]);
            *triangle = ear.map(|corner| corners[corner as usize]);
            if (b - a).cross(c - a)[axis] * normal[axis] < 0.0 {
                triangle.swap(1, 2);
            }
        }
    }
}
