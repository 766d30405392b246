//! Wavefront OBJ, read on all threads.
//!
//! Blocks of the file are cleaned as they arrive, so its text is never held whole. Once all are in, each knows
//! how many vertices came before it, and tobj reads each. Material libraries are never opened, since only the
//! names matter.

mod block;
mod lines;
mod model;

use std::io::Read;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use encoding_rs_io::DecodeReaderBytesBuilder;
use glam::Vec3;
use indexmap::IndexSet;
use rayon::prelude::*;

use super::geometry::{FaceRun, Geometry, Lines, Marker, Part, foot};
use super::placement::Placement;
use crate::files::FileError;
use block::{Block, Counts, Fault, Naming};
use model::{Cleaned, Model};

/// Adds the file to `geometry`.
pub(super) fn read(
    path: &Path,
    file: impl Read + Send,
    placement: &Placement,
    geometry: &mut Geometry,
) -> Result<Lines, FileError> {
    let locate = |fault: Fault| FileError::malformed(path, Some(fault.line), fault.problem);
    let file = clean(path, file, placement, geometry)?;
    let models: Vec<_> = file.blocks.par_iter().map(|(before, block)| file.model(*before, block)).collect();
    let models = models.into_iter().collect::<Result<Vec<Model>, _>>().map_err(locate)?;
    file.check_unused().map_err(locate)?;
    let (vertices, triangles) =
        (models.iter().map(|model| model.vertices.len()).sum(), file.counts.triangles);
    geometry.check_room(vertices, triangles).map_err(|problem| FileError::malformed(path, None, problem))?;
    geometry.markers.extend(markers(&file).map_err(locate)?);
    name_parts(&file, geometry);
    let face_runs = face_runs(&file);
    drop(file);

    let mut of_vertices = Vec::with_capacity(vertices);
    geometry.vertices.reserve_exact(vertices);
    geometry.triangles.reserve_exact(triangles);
    for model in models {
        let first = geometry.vertices.len() as u32;
        geometry.triangles.extend(model.triangles.iter().map(|corners| corners.map(|corner| first + corner)));
        geometry.vertices.extend(model.vertices);
        of_vertices.extend(model.vertex_lines);
    }
    Ok(Lines { of_vertices, face_runs })
}

/// Stops early at a fault, or once the level is past its limits.
fn clean<'a>(
    path: &Path,
    file: impl Read + Send,
    placement: &'a Placement,
    level: &Geometry,
) -> Result<Cleaned<'a>, FileError> {
    let reader = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(file);
    let (vertices, triangles, failed) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicBool::new(false));
    let room = || level.check_room(vertices.load(Relaxed), triangles.load(Relaxed));
    let clean = |bytes: Vec<u8>| {
        let block = Block::clean(&encoding_rs::UTF_8.decode_without_bom_handling(&bytes).0);
        match &block {
            Ok(block) => {
                vertices.fetch_add(block.counts.vertices, Relaxed);
                triangles.fetch_add(block.counts.triangles, Relaxed);
            }
            Err(_) => failed.store(true, Relaxed),
        }
        block
    };
    let stream = lines::Blocks::new(reader).take_while(|_| !failed.load(Relaxed) && room().is_ok());
    let mut blocks: Vec<_> =
        stream.enumerate().par_bridge().map(|(n, bytes)| (n, bytes.map(clean))).collect();
    blocks.sort_unstable_by_key(|(order, _)| *order);
    room().map_err(|problem| FileError::malformed(path, None, problem))?;

    let mut file = Cleaned { blocks: Vec::new(), counts: Counts::default(), placement, is_read: Vec::new() };
    for (_, block) in blocks {
        let before = file.counts;
        let block = block.map_err(|cause| FileError::read(path, cause))?;
        let block =
            block.map_err(|it| FileError::malformed(path, Some(before.lines + it.line), it.problem))?;
        file.counts = before + block.counts;
        file.blocks.push((before, block));
    }
    file.is_read.resize_with(file.counts.vertices, AtomicBool::default);
    Ok(file)
}

/// Every naming statement, with how much of the file comes before it.
fn namings<'a>(file: &'a Cleaned) -> impl Iterator<Item = (Counts, &'a Naming)> {
    file.blocks
        .iter()
        .flat_map(|(before, block)| block.namings.iter().map(|(at, naming)| (*before + *at, naming)))
}

/// Gives each of the file's triangles the names that are in force where it stands.
fn name_parts(file: &Cleaned, geometry: &mut Geometry) {
    let (mut current, mut distinct) = (Part::default(), IndexSet::new());
    let first = geometry.triangle_parts.len();
    geometry.triangle_parts.reserve_exact(file.counts.triangles);
    for (at, naming) in namings(file).map(|(at, naming)| (at, Some(naming))).chain([(file.counts, None)]) {
        if first + at.triangles > geometry.triangle_parts.len() {
            let part = geometry.parts.len() + distinct.insert_full(current.clone()).0;
            geometry.triangle_parts.resize(first + at.triangles, part as u32);
        }
        match naming {
            Some(Naming::Material(name)) => current.material = name.clone(),
            Some(Naming::Object(name)) => {
                (current.object, current.groups) = (name.clone(), Default::default())
            }
            Some(Naming::Groups(names)) => current.groups.clone_from(names),
            None => {}
        }
    }
    geometry.parts.extend(distinct);
}

/// OBJ has no empty nodes, so an object with vertices and no faces serves as one.
fn markers(file: &Cleaned) -> Result<Vec<Marker>, Fault> {
    let objects = || {
        namings(file).filter_map(
            |(at, naming)| if let Naming::Object(name) = naming { Some((at, name)) } else { None },
        )
    };
    let ends = objects().skip(1).map(|(at, _)| at).chain([file.counts]);
    let mut markers = Vec::new();
    for ((start, name), end) in objects().zip(ends) {
        if start.triangles == end.triangles && start.vertices < end.vertices {
            let bounds = (start.vertices..end.vertices)
                .try_fold([Vec3::MAX, Vec3::MIN], |[min, max], vertex| {
                    file.point(vertex).map(|point| [min.min(point), max.max(point)])
                });
            markers.push(Marker { name: name.clone(), at: foot(bounds?) });
        }
    }
    Ok(markers)
}

fn face_runs(file: &Cleaned) -> Vec<FaceRun> {
    let (mut runs, mut triangle) = (Vec::<FaceRun>::new(), 0);
    for (before, block) in &file.blocks {
        for face in &block.faces {
            let (line, count) = (before.lines + face.line as usize, face.corner_count as usize - 2);
            if !runs
                .last()
                .is_some_and(|run| run.triangles_per_face == count && run.line_of(triangle) == line)
            {
                runs.push(FaceRun { first_triangle: triangle, first_line: line, triangles_per_face: count });
            }
            triangle += count;
        }
    }
    runs
}
