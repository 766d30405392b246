//! Levels put together from simple solids: metres, +Y up, faces counter-clockwise from outside.

use std::f64::consts::TAU;
use std::fmt::Write;

use glam::{DVec3, Vec3, dvec3};
use navbake::Level;

/// A level being built, with a current position, heading and material for what is added.
///
/// ```
/// let wall_on_a_floor = navtests::Scene::new().floor([0., 0.], [20., 10.], 0.).cuboid([9., 0., 2.], [10., 3., 8.]);
/// assert_eq!(wall_on_a_floor.triangles().count(), 14);
/// ```
#[derive(Clone, Default)]
pub struct Scene {
    vertices: Vec<DVec3>,
    faces: Vec<[u32; 3]>,
    /// Each material, and the first face that has it.
    materials: Vec<(String, usize)>,
    position: DVec3,
    heading: f64,
}

impl Scene {
    /// An empty scene.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts what follows at `position`, turned by `degrees` from +X towards +Z.
    pub fn place(self, position: [f64; 3], degrees: f64) -> Self {
        Self { position: position.into(), heading: degrees.to_radians(), ..self }
    }

    /// Gives what follows this material.
    pub fn material(mut self, name: &str) -> Self {
        self.materials.push((name.to_owned(), self.faces.len()));
        self
    }

    /// Where a point lands under the current placement.
    pub fn world(&self, point: [f64; 3]) -> Vec3 {
        self.placed(point).as_vec3()
    }

    fn placed(&self, [x, y, z]: [f64; 3]) -> DVec3 {
        let (sine, cosine) = libm::sincos(self.heading);
        self.position + dvec3(x * cosine - z * sine, y, x * sine + z * cosine)
    }

    /// Adds convex faces, which index `vertices` from 0.
    pub fn mesh<Face: AsRef<[u32]>>(mut self, vertices: &[[f64; 3]], faces: &[Face]) -> Self {
        let first = self.vertices.len() as u32;
        for &vertex in vertices {
            self.vertices.push(self.placed(vertex));
        }
        for face in faces.iter().map(AsRef::as_ref) {
            let fan = face[1..].windows(2).map(|edge| [face[0], edge[0], edge[1]]);
            self.faces.extend(fan.map(|corners| corners.map(|corner| first + corner)));
        }
        self
    }

    /// A level rectangle between two (x, z) corners, facing up.
    pub fn floor(self, min: [f64; 2], max: [f64; 2], y: f64) -> Self {
        self.ramp(min, max, [y, y])
    }

    /// A rectangle facing up, whose height goes from `y0` to `y1` along x.
    pub fn ramp(self, [x0, z0]: [f64; 2], [x1, z1]: [f64; 2], [y0, y1]: [f64; 2]) -> Self {
        self.mesh(&[[x0, y0, z0], [x0, y0, z1], [x1, y1, z1], [x1, y1, z0]], &[[0, 1, 2, 3]])
    }

    /// A closed solid over a convex ring of (x, z), counter-clockwise from above.
    pub fn prism(self, ring: &[[f64; 2]], heights: [f64; 2]) -> Self {
        let count = ring.len() as u32;
        let vertices: Vec<_> =
            heights.iter().flat_map(|&y| ring.iter().map(move |&[x, z]| [x, y, z])).collect();
        let sides = (0..count).map(|i| vec![i, (i + 1) % count, count + (i + 1) % count, count + i]);
        let caps = [(count..2 * count).collect(), (0..count).rev().collect()];
        self.mesh(&vertices, &sides.chain(caps).collect::<Vec<_>>())
    }

    /// A closed box between two corners.
    pub fn cuboid(self, [x0, y0, z0]: [f64; 3], [x1, y1, z1]: [f64; 3]) -> Self {
        self.prism(&[[x0, z0], [x0, z1], [x1, z1], [x1, z0]], [y0, y1])
    }

    /// A closed, twelve-sided column round (x, z).
    pub fn column(self, [x, z]: [f64; 2], radius: f64, heights: [f64; 2]) -> Self {
        let turns = (0..12).map(|side| libm::sincos(-TAU * f64::from(side) / 12.0));
        let ring: Vec<_> = turns.map(|(sine, cosine)| [x + radius * cosine, z + radius * sine]).collect();
        self.prism(&ring, heights)
    }

    /// A square of ground from the origin, sampled every `step` from `height(x, z)`.
    pub fn terrain(self, size: f64, step: f64, height: impl Fn(f64, f64) -> f64) -> Self {
        let side = (size / step) as u32 + 1;
        let places = (0..side * side).map(|i| (f64::from(i % side) * step, f64::from(i / side) * step));
        let vertices: Vec<_> = places.map(|(x, z)| [x, height(x, z), z]).collect();
        let corners = (0..side * (side - 1)).filter(|corner| corner % side != side - 1);
        let faces: Vec<_> = corners.map(|c| [c, c + side, c + side + 1, c + 1]).collect();
        self.mesh(&vertices, &faces)
    }

    /// All that has been added so far, turned about the origin and then shifted.
    pub fn moved(self, shift: [f64; 3], degrees: f64) -> Self {
        let mover = Self::new().place(shift, degrees);
        Self {
            vertices: self.vertices.iter().map(|vertex| mover.placed(vertex.to_array())).collect(),
            ..self
        }
    }

    /// The same triangles in another order, without their materials.
    pub fn shuffled(mut self, seed: u64) -> Self {
        fastrand::Rng::with_seed(seed).shuffle(&mut self.faces);
        Self { materials: Vec::new(), ..self }
    }

    /// Every triangle's corners.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.faces.iter().map(|face| face.map(|corner| self.vertices[corner as usize].as_vec3()))
    }

    /// The scene as a level, without a trip through a file.
    pub fn level(&self) -> Level {
        let mut level = Level::default();
        for (material, faces) in self.runs() {
            let used = faces.as_flattened().iter().copied();
            let Some((first, last)) = used.clone().min().zip(used.max()) else { continue };
            let vertices: Vec<_> =
                self.vertices[first as usize..=last as usize].iter().map(|vertex| vertex.as_vec3()).collect();
            let triangles: Vec<_> = faces.iter().map(|face| face.map(|corner| corner - first)).collect();
            level.add_mesh("", material, &vertices, &triangles).unwrap();
        }
        level
    }

    /// The scene as the text of an OBJ file.
    pub fn obj(&self) -> String {
        let mut text = String::new();
        for vertex in &self.vertices {
            writeln!(text, "v {:.4} {:.4} {:.4}", vertex.x, vertex.y, vertex.z).unwrap();
        }
        for (material, faces) in self.runs() {
            if !material.is_empty() {
                writeln!(text, "usemtl {material}").unwrap();
            }
            for [a, b, c] in faces {
                writeln!(text, "f {} {} {}", a + 1, b + 1, c + 1).unwrap();
            }
        }
        text
    }

    /// Runs of faces that share a material. The first run's has no name.
    fn runs(&self) -> impl Iterator<Item = (&str, &[[u32; 3]])> {
        let starts = self.materials.iter().map(|(name, start)| (name.as_str(), *start));
        let ends = self.materials.iter().map(|&(_, start)| start).chain([self.faces.len()]);
        [("", 0)]
            .into_iter()
            .chain(starts)
            .zip(ends)
            .map(|((name, start), end)| (name, &self.faces[start..end]))
    }
}
