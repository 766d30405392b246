//! The triangles to bake, from files or from code, and the recipe for baking them.
//!
//! Whatever a level's own axes, it is kept with +Y up, in f32 relative to an f64 origin.
//!
//! ```text
//!   load    ──> obj, gltf, stl, ply ──> geometry, face, placement
//!   tracker ──> resolve, blocks
//!   resolve ──> survey ──> lints ──> empty ──> recipe ──> names ──> pattern
//!                                   collider ──┘
//! ```

mod blocks;
mod collider;
mod empty;
mod face;
mod geometry;
#[cfg(not(navbake_light))]
mod gltf;
mod lints;
mod load;
mod names;
mod obj;
mod pattern;
mod placement;
#[cfg(not(navbake_light))]
mod ply;
mod recipe;
mod resolve;
mod stl;
mod survey;
mod tracker;

use std::path::PathBuf;

use glam::{DVec3, Vec3};
use indexmap::IndexSet;
use navquery::{Unit, Up};

use blocks::Block;
pub(crate) use blocks::Stamp;
pub(crate) use collider::{Collider, Hit, Stop};
pub use empty::EmptyCause;
pub(crate) use empty::diagnose_empty;
pub(crate) use geometry::Part;
use geometry::{Geometry, Marker};
pub(crate) use lints::guess_frame;
pub(crate) use names::Names;
pub(crate) use recipe::{LinkLimits, Prism, Recipe, Volume, tidy, values};
pub(crate) use survey::better_origin;
pub(crate) use tracker::Tracker;

use crate::files::{FileError, printable};

/// Why geometry could not be added to a level.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// A level file is unreadable, malformed or past a limit.
    #[error(transparent)]
    File(#[from] FileError),
    /// The settings name no level file.
    #[error("no level was given: name a file, or list it under `levels` in the settings")]
    NoFiles,
    /// A mesh given from code is malformed or past a limit.
    #[error("mesh \"{}\": {problem}", printable(object))]
    #[non_exhaustive]
    BadMesh {
        /// The name that it was given.
        object: String,
        /// What is wrong with it.
        problem: String,
    },
}

/// Triangles with their material and object names. A floor is counter-clockwise seen from above.
#[derive(Clone, Debug)]
pub struct Level {
    up: Up,
    unit: Unit,
    origin: DVec3,
    /// False if metres were only assumed, so that a level that looks otherwise deserves a hint.
    unit_is_stated: bool,
    is_flipped: bool,
    geometry: Geometry,
    files: Vec<PathBuf>,
}

impl Default for Level {
    /// An empty level in metres, with +Y up.
    fn default() -> Self {
        Self::new(Up::Y, Unit::Metre)
    }
}

impl Level {
    /// An empty level.
    pub fn new(up: Up, unit: Unit) -> Self {
        Self::with_origin(up, unit, DVec3::ZERO)
    }

    /// An empty level whose f32 coordinates count from `origin`.
    pub fn with_origin(up: Up, unit: Unit, origin: DVec3) -> Self {
        Self {
            up,
            unit,
            origin,
            unit_is_stated: true,
            is_flipped: false,
            geometry: Geometry::default(),
            files: Vec::new(),
        }
    }

    /// Adds triangles, in the level's axes and relative to its origin. Either name may be empty.
    pub fn add_mesh(
        &mut self,
        object: &str,
        material: &str,
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
    ) -> Result<(), LevelError> {
        let refuse = |problem| LevelError::BadMesh { object: object.to_owned(), problem };
        let part = Part { material: material.into(), object: object.into(), ..Part::default() };
        let vertices = vertices.iter().map(|&vertex| self.up.to_y_up(vertex));
        self.geometry.add_part(&part, vertices, triangles.iter().copied()).map_err(refuse)?;
        self.geometry.stamp_new_triangles();
        Ok(())
    }

    /// Gives a point a name that settings can use, as an empty glTF node does. It is relative to the origin.
    pub fn add_marker(&mut self, name: &str, point: Vec3) {
        self.geometry.markers.push(Marker { name: name.into(), at: self.up.to_y_up(point) });
        self.geometry.marker_stamp = Stamp::fresh();
    }

    /// Removes every triangle of the object or group with this name, or else the marker, and gives the box that
    /// was filled.
    pub fn remove_object(&mut self, name: &str) -> Option<[Vec3; 2]> {
        let doomed: Vec<bool> = self.parts().iter().map(|part| part.names().any(|own| own == name)).collect();
        let marker = self.geometry.markers.extract_if(.., |marker| *marker.name == *name).last();
        if marker.is_some() {
            self.geometry.marker_stamp = Stamp::fresh();
        }
        let Some(bounds) = self.bounds_of(|part| doomed[part]) else {
            return marker.map(|marker| [self.up.from_y_up(marker.at); 2]);
        };
        self.geometry.remove_parts(&doomed);
        Some(bounds)
    }

    /// How many triangles there are, ignored ones included.
    pub fn triangle_count(&self) -> usize {
        self.geometry.triangles.len()
    }

    /// The corners of every triangle, in the level's axes and relative to its origin.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> {
        (0..self.triangle_count())
            .map(|triangle| self.corners(triangle).map(|corner| self.up.from_y_up(corner)))
    }

    /// The least and the greatest corner of the box round all triangles, relative to the origin.
    pub fn bounds(&self) -> Option<[Vec3; 2]> {
        self.bounds_of(|_| true)
    }

    /// Which way is up.
    pub fn up(&self) -> Up {
        self.up
    }

    /// The length of one unit.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The point from which the level's f32 coordinates count.
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// Every file that the level was read from, the buffers of a glTF file included.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Finite points with +Y up. Some may belong to no triangle.
    #[inline]
    pub(crate) fn vertices(&self) -> &[Vec3] {
        &self.geometry.vertices
    }

    #[inline]
    pub(crate) fn triangles(&self) -> &[[u32; 3]] {
        &self.geometry.triangles
    }

    /// For each triangle, its index into `parts`.
    #[inline]
    pub(crate) fn triangle_parts(&self) -> &[u32] {
        &self.geometry.triangle_parts
    }

    pub(crate) fn blocks(&self) -> &[Block] {
        &self.geometry.blocks
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.geometry.parts
    }

    #[inline]
    pub(crate) fn corners(&self, triangle: usize) -> [Vec3; 3] {
        let ([a, b, c], vertices) = (self.triangles()[triangle], self.vertices());
        [vertices[a as usize], vertices[b as usize], vertices[c as usize]]
    }

    pub(crate) fn part_of(&self, triangle: usize) -> &Part {
        &self.geometry.parts[self.geometry.triangle_parts[triangle] as usize]
    }

    pub(crate) fn marker_names(&self) -> impl Iterator<Item = &str> {
        self.geometry.markers.iter().map(|marker| &*marker.name)
    }

    /// A level of some of these triangles, which keep their parts.
    pub(crate) fn select(&self, triangles: &[u32]) -> Self {
        let parts = triangles.iter().map(|&triangle| self.triangle_parts()[triangle as usize]);
        self.copy(triangles, parts.collect(), self.parts().to_vec())
    }

    /// The same with the markers, and with only the parts that it uses.
    fn excerpt(&self, triangles: &[u32]) -> Self {
        let mut used = IndexSet::new();
        let number = |&triangle: &u32| used.insert_full(self.triangle_parts()[triangle as usize]).0 as u32;
        let numbers = triangles.iter().map(number).collect();
        let mut excerpt = self.copy(
            triangles,
            numbers,
            used.iter().map(|&part| self.parts()[part as usize].clone()).collect(),
        );
        excerpt.geometry.markers.clone_from(&self.geometry.markers);
        excerpt
    }

    fn copy(&self, triangles: &[u32], triangle_parts: Vec<u32>, parts: Vec<Part>) -> Self {
        let mut geometry = Geometry {
            vertices: triangles.iter().flat_map(|&triangle| self.corners(triangle as usize)).collect(),
            triangles: (0..triangles.len() as u32)
                .map(|first| [0, 1, 2].map(|corner| 3 * first + corner))
                .collect(),
            triangle_parts,
            parts,
            ..Geometry::default()
        };
        geometry.stamp_new_triangles();
        Self { geometry, files: Vec::new(), ..*self }
    }

    /// The OBJ file and line of the face that a triangle is part of.
    pub(crate) fn face_source(&self, triangle: usize) -> Option<String> {
        self.geometry.face_source(triangle)
    }

    /// From the coordinates of files and settings to the inner frame.
    pub(crate) fn to_inner(&self, point: DVec3) -> Vec3 {
        self.up.to_y_up((point - self.origin).as_vec3())
    }

    /// From the inner frame to the coordinates of files and settings.
    pub(crate) fn to_world(&self, point: Vec3) -> DVec3 {
        self.up.from_y_up(point).as_dvec3() + self.origin
    }

    /// So many metres in the level's unit.
    pub(crate) fn metres(&self, metres: f64) -> f64 {
        metres / self.unit.metres()
    }

    fn bounds_of(&self, has_part: impl Fn(usize) -> bool) -> Option<[Vec3; 2]> {
        (0..self.triangle_count())
            .filter(|&triangle| has_part(self.triangle_parts()[triangle] as usize))
            .flat_map(|triangle| self.corners(triangle))
            .map(|corner| [self.up.from_y_up(corner); 2])
            .reduce(|[min, max], [corner, _]| [min.min(corner), max.max(corner)])
    }
}

/// A point as the command line takes it, to two decimals.
pub(crate) fn spell_point(point: DVec3) -> String {
    point.to_array().map(|value| ((value * 100.0).round() / 100.0 + 0.0).to_string()).join(",")
}
