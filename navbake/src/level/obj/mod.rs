//! Wavefront OBJ, read as a stream on all threads.
//!
//! Blocks of the file are parsed as they arrive, so its text is never held whole. Once all are in,
//! each block learns how many vertices came before it, and writes its triangles in place.
//! Material libraries are never opened, since only the names matter.

mod block;
mod lines;

use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use encoding_rs_io::DecodeReaderBytesBuilder;
use glam::Vec3;
use indexmap::IndexSet;
use rayon::iter::repeat_n;
use rayon::prelude::*;

use super::face::Triangulator;
use super::geometry::{Geometry, Part};
use super::load::Placement;
use crate::files::FileError;
use block::{Block, Fault, Naming};

/// Adds the file to `geometry`. Gives the vertex and line that begin each run of vertex lines.
pub(super) fn read(
    path: &Path,
    placement: &Placement,
    geometry: &mut Geometry,
) -> Result<Vec<(usize, usize)>, FileError> {
    let blocks = parse_blocks(path, placement, geometry)?;
    let line_runs = blocks.iter().flat_map(|(start, block)| {
        block
            .line_runs
            .iter()
            .map(|&(vertex, line)| (start.vertex + vertex as usize, start.line + line as usize))
    });
    let line_runs = line_runs.collect();
    let first_vertex = geometry.vertices.len();
    let vertices = grow(&mut geometry.vertices, Vec3::ZERO, blocks.iter().map(|(_, b)| b.vertices.len()));
    vertices.into_par_iter().zip(&blocks).for_each(|(to, (_, block))| to.copy_from_slice(&block.vertices));

    let counts = || blocks.iter().map(|(_, block)| block.triangle_count());
    let part_runs = name_parts(blocks.iter().map(|(_, block)| block), &mut geometry.parts);
    grow(&mut geometry.triangle_parts, 0, counts()).into_par_iter().zip(part_runs).for_each(
        |(parts, runs)| {
            runs.into_iter().for_each(|(triangles, part)| parts[triangles].fill(part));
        },
    );

    let triangles = grow(&mut geometry.triangles, [0; 3], counts());
    let fault = triangles.into_par_iter().zip(blocks).find_map_first(|(triangles, (start, block))| {
        let filled = triangulate(&block, start, &geometry.vertices, first_vertex, triangles);
        filled.err().map(|fault| start.locate(path, fault))
    });
    fault.map_or(Ok(line_runs), Err)
}

/// The line of the face that gives the file's triangle with this number.
pub(super) fn line_of_triangle(path: &Path, triangle: usize) -> Option<usize> {
    let blocks = parse_blocks(path, &Placement::IDENTITY, &Geometry::default()).ok()?;
    let faces = blocks.iter().flat_map(|(start, block)| block.faces.iter().map(move |face| (start, face)));
    faces
        .flat_map(|(start, face)| (2..face.corner_count).map(|_| start.line + face.line as usize))
        .nth(triangle)
}

/// How many lines and vertices of the file come before a block.
#[derive(Clone, Copy, Default)]
struct Start {
    line: usize,
    vertex: usize,
}

impl Start {
    fn locate(self, path: &Path, fault: Fault) -> FileError {
        FileError::malformed(path, Some(self.line + fault.line as usize), fault.problem)
    }
}

fn parse_blocks(
    path: &Path,
    placement: &Placement,
    level: &Geometry,
) -> Result<Vec<(Start, Block)>, FileError> {
    let file = File::open(path).map_err(|cause| FileError::read(path, cause))?;
    let reader = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(file);
    let (vertices, triangles, failed) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicBool::new(false));
    let room = || level.check_room(vertices.load(Relaxed), triangles.load(Relaxed));
    let parse = |bytes: Vec<u8>| {
        let parsed = Block::parse(&encoding_rs::UTF_8.decode_without_bom_handling(&bytes).0, placement);
        match &parsed {
            Ok(block) => {
                vertices.fetch_add(block.vertices.len(), Relaxed);
                triangles.fetch_add(block.triangle_count(), Relaxed);
            }
            Err(_) => failed.store(true, Relaxed),
        }
        parsed
    };
    let stream = lines::Blocks::new(reader).take_while(|_| !failed.load(Relaxed) && room().is_ok());
    let mut parsed: Vec<_> =
        stream.enumerate().par_bridge().map(|(n, bytes)| (n, bytes.map(parse))).collect();
    parsed.sort_unstable_by_key(|(order, _)| *order);
    room().map_err(|problem| FileError::malformed(path, None, problem))?;

    let mut next = Start::default();
    let blocks = parsed.into_iter().map(|(_, block)| {
        let start = next;
        let block =
            block.map_err(|cause| FileError::read(path, cause))?.map_err(|f| start.locate(path, f))?;
        next = Start { line: start.line + block.lines as usize, vertex: start.vertex + block.vertices.len() };
        Ok((start, block))
    });
    blocks.collect()
}

/// Lengthens an array, and hands out the new room in pieces of the given lengths.
fn grow<T: Clone + Send>(
    array: &mut Vec<T>,
    filler: T,
    lengths: impl Iterator<Item = usize> + Clone,
) -> Vec<&mut [T]> {
    let before = array.len();
    array.par_extend(repeat_n(filler, lengths.clone().sum()));
    let mut room = &mut array[before..];
    lengths.filter_map(|length| room.split_off_mut(..length)).collect()
}

/// Carries the names in force from block to block. Gives each block's runs of triangles with their part.
fn name_parts<'a>(
    blocks: impl Iterator<Item = &'a Block>,
    parts: &mut Vec<Part>,
) -> Vec<Vec<(std::ops::Range<usize>, u32)>> {
    let (mut current, mut distinct) = (Part::default(), IndexSet::new());
    let runs = blocks.map(|block| {
        let (mut runs, mut begin) = (Vec::new(), 0);
        let namings = block.namings.iter().map(|(at, naming)| (*at, Some(naming)));
        for (end, naming) in namings.chain([(block.triangle_count(), None)]) {
            if begin < end {
                runs.push((begin..end, (parts.len() + distinct.insert_full(current.clone()).0) as u32));
            }
            begin = end;
            match naming {
                Some(Naming::Material(name)) => current.material = name.clone(),
                Some(Naming::Object(name)) => {
                    (current.object, current.groups) = (name.clone(), Default::default())
                }
                Some(Naming::Groups(names)) => current.groups.clone_from(names),
                None => {}
            }
        }
        runs
    });
    let runs = runs.collect();
    parts.extend(distinct);
    runs
}

/// The file's own vertices are those from `first_vertex` on.
fn triangulate(
    block: &Block,
    start: Start,
    vertices: &[Vec3],
    first_vertex: usize,
    mut triangles: &mut [[u32; 3]],
) -> Result<(), Fault> {
    let (mut indices, mut corners) = (block.corners.iter(), Vec::new());
    let mut triangulator = Triangulator::default();
    for face in &block.faces {
        corners.clear();
        for &index in indices.by_ref().take(face.corner_count as usize) {
            let before = start.vertex + face.vertices_before as usize;
            let vertex = resolve(index, before, vertices.len() - first_vertex);
            corners
                .push((first_vertex + vertex.map_err(|problem| Fault { line: face.line, problem })?) as u32);
        }
        let (own, rest) = triangles.split_at_mut(corners.len() - 2);
        triangulator.fill(vertices, &corners, own);
        triangles = rest;
    }
    Ok(())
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
