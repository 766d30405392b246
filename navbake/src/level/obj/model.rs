//! Has tobj read the faces of one cleaned block, with the vertices that they use.
//!
//! A face may use a vertex of any block. So each block is first made a small OBJ file that stands alone: the
//! statements of those vertices, and its faces with their indices counted among them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foldhash::fast::FixedState;
use glam::{DVec3, Vec3};
use indexmap::IndexSet;

use super::block::{Block, Counts, Fault};
use crate::files::coordinate;
use crate::level::face::Triangulator;
use crate::level::placement::Placement;

/// A whole cleaned file.
pub(super) struct Cleaned<'a> {
    /// Each with what comes before it.
    pub(super) blocks: Vec<(Counts, Block)>,
    pub(super) counts: Counts,
    pub(super) placement: &'a Placement,
    /// For each vertex, whether tobj has been given it.
    pub(super) is_read: Vec<AtomicBool>,
}

/// What one block gives.
#[derive(Default)]
pub(super) struct Model {
    pub(super) vertices: Vec<Vec3>,
    pub(super) vertex_lines: Vec<u32>,
    pub(super) triangles: Vec<[u32; 3]>,
}

/// The file's numbers, from 0, of the vertices that a block uses, in the order of first use.
type Used = IndexSet<u32, FixedState>;

impl Cleaned<'_> {
    pub(super) fn model(&self, before: Counts, block: &Block) -> Result<Model, Fault> {
        if block.faces.is_empty() {
            return Ok(Model::default());
        }
        let (faces, used) = self.renumbered_faces(before, block)?;
        let (mut text, mut vertex_lines) = (String::new(), Vec::with_capacity(used.len()));
        for &vertex in &used {
            let (statement, line) = self.vertex(vertex as usize);
            text += statement;
            self.is_read[vertex as usize].store(true, Relaxed);
            vertex_lines.push(line as u32);
        }
        text += &faces;
        let no_materials = |_: &_| Err(tobj::LoadError::OpenFileFailed);
        let read = tobj::load_obj_buf(&mut text.as_bytes(), &tobj::LoadOptions::default(), no_materials);
        let mesh =
            read.ok().and_then(|(mut models, _)| models.pop()).map(|model| model.mesh).unwrap_or_default();
        // tobj also lists its vertices in the order of first use.
        let positions = mesh.positions.chunks(3).map(DVec3::from_slice);
        let vertices: Vec<_> = positions.map(|position| self.placement.apply(position)).collect();
        if vertices.len() != used.len() || !vertices.iter().all(|vertex| vertex.is_finite()) {
            return Err(self.first_bad_vertex(used, before));
        }
        Ok(Model { triangles: triangulate(&mesh, &vertices), vertices, vertex_lines })
    }

    /// A vertex that no face uses is dropped, but a garbled one still means that the file is damaged.
    pub(super) fn check_unused(&self) -> Result<(), Fault> {
        let mut unused = (0..self.counts.vertices).filter(|&vertex| !self.is_read[vertex].load(Relaxed));
        unused.try_for_each(|vertex| self.point(vertex).map(drop))
    }

    /// Reads one vertex apart from any face.
    pub(super) fn point(&self, vertex: usize) -> Result<Vec3, Fault> {
        let (statement, line) = self.vertex(vertex);
        let numbers: Result<Vec<_>, _> = statement.split_whitespace().skip(1).map(coordinate).collect();
        let numbers = numbers.map_err(|problem| Fault { line, problem })?;
        let point = Some(self.placement.apply(DVec3::from_slice(&numbers))).filter(|point| point.is_finite());
        point.ok_or_else(|| Fault { line, problem: "the vertex is too far from the origin for f32".into() })
    }

    fn vertex(&self, vertex: usize) -> (&str, usize) {
        let (before, block) = &self.blocks[self.blocks.partition_point(|(it, _)| it.vertices <= vertex) - 1];
        let (statement, line) = block.vertex(vertex - before.vertices);
        (statement, before.lines + line)
    }

    fn renumbered_faces(&self, before: Counts, block: &Block) -> Result<(String, Used), Fault> {
        let (mut text, mut digits) = (String::with_capacity(7 * block.corners.len()), itoa::Buffer::new());
        let mut used = Used::with_capacity_and_hasher(block.faces.len(), FixedState::default());
        let mut indices = block.corners.iter();
        for face in &block.faces {
            text.push('f');
            for &index in indices.by_ref().take(face.corner_count as usize) {
                let vertex =
                    resolve(index, before.vertices + face.vertices_before as usize, self.counts.vertices)
                        .map_err(|problem| Fault { line: before.lines + face.line as usize, problem })?;
                text.extend([" ", digits.format(used.insert_full(vertex as u32).0 + 1)]);
            }
            text.push('\n');
        }
        Ok((text, used))
    }

    /// tobj names no line, and takes `nan`.
    fn first_bad_vertex(&self, mut used: Used, before: Counts) -> Fault {
        used.sort_unstable();
        let fault = used.iter().find_map(|&vertex| self.point(vertex as usize).err());
        fault.unwrap_or(Fault {
            line: before.lines + 1,
            problem: "the faces from here on cannot be read".into(),
        })
    }
}

/// tobj's own triangles are fans, which spill over the outline of a concave face.
fn triangulate(mesh: &tobj::Mesh, vertices: &[Vec3]) -> Vec<[u32; 3]> {
    if mesh.face_arities.is_empty() {
        return mesh.indices.as_chunks().0.to_vec();
    }
    let (mut triangulator, mut rest) = (Triangulator::default(), &mesh.indices[..]);
    let mut triangles = Vec::with_capacity(rest.len() - 2 * mesh.face_arities.len());
    for corners in mesh.face_arities.iter().map_while(|&count| rest.split_off(..count as usize)) {
        triangulator.add(vertices, corners, &mut triangles);
    }
    triangles
}

/// Positive indices count from the file's first vertex, negative ones back from the face.
fn resolve(index: i32, before: usize, total: usize) -> Result<usize, String> {
    match index {
        0 => Err("the face uses vertex 0, but vertices count from 1".into()),
        1.. if index as usize <= total => Ok(index as usize - 1),
        1.. => Err(format!("the face uses vertex {index}, but the file has only {total}")),
        _ => before
            .checked_add_signed(index as isize)
            .ok_or_else(|| format!("the face uses vertex {index}, but only {before} come before it")),
    }
}
