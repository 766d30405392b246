//! The flat arrays that hold a level, and where in its files each vertex came from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec3;

use super::blocks::{self, Block, Stamp};
use crate::files::shown;

/// The most triangles in one level: twenty times a 2 km open world.
const MAX_TRIANGLES: usize = 100_000_000;
/// Enough for triangles that share no vertex.
const MAX_VERTICES: usize = 3 * MAX_TRIANGLES;

/// The names that a run of triangles shares. A name that the file does not give is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    pub(crate) material: Arc<str>,
    /// An OBJ object or a glTF node.
    pub(crate) object: Arc<str>,
    /// OBJ groups, or a glTF node's mesh and ancestors.
    pub(crate) groups: Arc<[Arc<str>]>,
    /// Tells apart glTF nodes, which may share a name. No two in a level have the same number.
    pub(crate) node: Option<u32>,
}

impl Part {
    /// For formats that name nothing: a group called as the file is, less its ending.
    pub(super) fn of_file(path: &Path) -> Self {
        Self {
            groups: [path.file_stem().unwrap_or_default().to_string_lossy().into()].into(),
            ..Self::default()
        }
    }

    /// The names that `objects` patterns are tried on, the most specific first.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.object).chain(&*self.groups).map(|name| &**name).filter(|name| !name.is_empty())
    }

    /// How a message refers to the part, if it has any name.
    pub(crate) fn label(&self) -> Option<String> {
        let material = || (!self.material.is_empty()).then(|| format!("material {:?}", self.material));
        self.names().next().map(|name| format!("object {name:?}")).or_else(material)
    }
}

/// A named point with no geometry: an empty glTF node, or an OBJ object that has no faces.
#[derive(Clone, Debug)]
pub(super) struct Marker {
    pub(super) name: Arc<str>,
    pub(super) at: Vec3,
}

/// The lines of an OBJ file that gave its vertices and triangles, both counted within the file.
#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    pub(super) of_vertices: Vec<u32>,
    pub(super) face_runs: Vec<FaceRun>,
}

/// Faces on consecutive lines that have the same number of corners.
#[derive(Clone, Copy, Debug)]
pub(super) struct FaceRun {
    pub(super) first_triangle: usize,
    pub(super) first_line: usize,
    pub(super) triangles_per_face: usize,
}

impl FaceRun {
    pub(super) fn line_of(self, triangle: usize) -> usize {
        self.first_line + (triangle - self.first_triangle) / self.triangles_per_face
    }
}

/// The vertices and triangles that one file gave.
#[derive(Clone, Debug)]
pub(super) struct Source {
    pub(super) path: PathBuf,
    pub(super) vertices: std::ops::Range<usize>,
    /// Empty once triangles have been removed, since they are then numbered anew.
    pub(super) triangles: std::ops::Range<usize>,
    pub(super) lines: Lines,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Geometry {
    pub(super) vertices: Vec<Vec3>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) triangle_parts: Vec<u32>,
    pub(super) parts: Vec<Part>,
    pub(super) blocks: Vec<Block>,
    pub(super) markers: Vec<Marker>,
    /// Changes whenever the markers do.
    pub(super) marker_stamp: Stamp,
    /// How many glTF nodes have been numbered.
    pub(super) node_count: u32,
    pub(super) sources: Vec<Source>,
}

impl Geometry {
    /// Refuses a growth that would pass the limits. Call it before taking the memory.
    pub(super) fn check_room(&self, vertices: usize, triangles: usize) -> Result<(), String> {
        let counts = [
            ("triangles", self.triangles.len().saturating_add(triangles), MAX_TRIANGLES),
            ("vertices", self.vertices.len().saturating_add(vertices), MAX_VERTICES),
        ];
        match counts.into_iter().find(|(_, count, limit)| count > limit) {
            Some((what, count, limit)) => Err(format!(
                "the level would have at least {count} {what}, and the limit is {limit}; \
                 export collision geometry alone"
            )),
            None => Ok(()),
        }
    }

    /// Adds a mesh whole, or not at all.
    pub(super) fn add_part(
        &mut self,
        part: &Part,
        vertices: impl ExactSizeIterator<Item = Vec3> + Clone,
        triangles: impl ExactSizeIterator<Item = [u32; 3]> + Clone,
    ) -> Result<(), String> {
        let count = vertices.len();
        self.check_room(count, triangles.len())?;
        if let Some(vertex) = vertices.clone().position(|vertex| !vertex.is_finite()) {
            return Err(format!("vertex {vertex} is not finite"));
        }
        if let Some(vertex) = triangles.clone().flatten().find(|&vertex| vertex as usize >= count) {
            return Err(format!("a triangle uses vertex {vertex}, but there are only {count}"));
        }
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.triangles.extend(triangles.map(|triangle| triangle.map(|vertex| first + vertex)));
        if self.parts.last() != Some(part) {
            self.parts.push(part.clone());
        }
        self.triangle_parts.resize(self.triangles.len(), self.parts.len() as u32 - 1);
        Ok(())
    }

    /// Call it once the triangles that have been added are final.
    pub(super) fn stamp_new_triangles(&mut self) {
        blocks::extend(&mut self.blocks, self.triangles.len() as u32);
    }

    /// Turns over every triangle from this one on.
    pub(super) fn reverse_from(&mut self, first: usize) {
        self.triangles[first..].iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }

    /// Drops the triangles of some parts, and the vertices that leaves unused at the end, so that
    /// a mesh replaced again and again takes no more room.
    pub(super) fn remove_parts(&mut self, doomed: &[bool]) {
        blocks::retain(&mut self.blocks, |triangle| !doomed[self.triangle_parts[triangle as usize] as usize]);
        let mut parts = self.triangle_parts.iter();
        self.triangles.retain(|_| parts.next().is_some_and(|&part| !doomed[part as usize]));
        self.triangle_parts.retain(|&part| !doomed[part as usize]);
        let used = self.triangles.as_flattened().iter().max().map_or(0, |&last| last as usize + 1);
        self.vertices.truncate(used);
        self.parts.truncate(self.triangle_parts.iter().max().map_or(0, |&last| last as usize + 1));
        for source in &mut self.sources {
            source.vertices.end = source.vertices.end.min(used);
            source.triangles = 0..0;
        }
    }

    /// The file that a vertex came from, with its line if the format has lines.
    pub(super) fn source_of(&self, vertex: usize) -> Option<String> {
        let source = self.sources.iter().find(|source| source.vertices.contains(&vertex))?;
        let line = source.lines.of_vertices.get(vertex - source.vertices.start);
        Some(shown(&source.path) + &line.map_or(String::new(), |line| format!(", line {line}")))
    }

    /// The OBJ file and line of the face that a triangle is part of.
    pub(super) fn face_source(&self, triangle: usize) -> Option<String> {
        let source = self.sources.iter().find(|source| source.triangles.contains(&triangle))?;
        let within = triangle - source.triangles.start;
        let run = source.lines.face_runs.iter().rfind(|run| run.first_triangle <= within)?;
        Some(format!("{}, line {}", shown(&source.path), run.line_of(within)))
    }
}

/// The point that stands for an object: the middle of the bottom of the box round it.
pub(super) fn foot([min, max]: [Vec3; 2]) -> Vec3 {
    min.midpoint(max).with_y(min.y)
}
