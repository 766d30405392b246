//! Cuts a face into triangles: a fan if it is convex, ear clipping if a fan would spill over.

use glam::{DVec3, Vec3};

/// Scratch space for triangulating faces.
#[derive(Default)]
pub(super) struct Triangulator {
    points: Vec<DVec3>,
    ears: Vec<u32>,
    clipper: earcut::Earcut<f64>,
}

impl Triangulator {
    /// Fills `triangles`, of which there are two fewer than `corners`, keeping the face's winding.
    pub(super) fn fill(&mut self, vertices: &[Vec3], corners: &[u32], triangles: &mut [[u32; 3]]) {
        if corners.len() > 3
            && let Some(normal) = self.normal_if_concave(vertices, corners)
        {
            return self.clip_ears(normal, corners, triangles);
        }
        for (triangle, edge) in triangles.iter_mut().zip(corners[1..].windows(2)) {
            *triangle = [corners[0], edge[0], edge[1]];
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
