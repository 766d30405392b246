//! STL, binary or text: loose triangles, wound counter-clockwise from outside. Their normals are passed over.
//!
//! Many binary files begin with `solid`, as text files do, so the two are told apart by their length. Text is
//! read in f64, and may hold several solids, each of which is an object.

use std::path::Path;

use glam::{DVec3, Vec3};

use super::face::{Triangulator, check_corners};
use super::geometry::{Geometry, Part};
use super::placement::Placement;
use crate::files::{FileError, coordinate, decode_text};

/// 80 bytes of any text, and the number of triangles.
const HEADER_BYTES: usize = 84;
/// A normal and three corners in f32, and two spare bytes.
const RECORD_BYTES: usize = 50;

/// Adds the file to `geometry`. Its triangles also go by the file's name.
pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    placement: &Placement,
    geometry: &mut Geometry,
) -> Result<(), FileError> {
    let malformed = |problem| FileError::malformed(path, None, problem);
    let (header, body) = bytes.split_at(HEADER_BYTES.min(bytes.len()));
    let count = header.get(80..).and_then(|count| count.try_into().ok()).map(u32::from_le_bytes);
    let records = count.and_then(|count| body.as_chunks::<RECORD_BYTES>().0.get(..count as usize));
    // Four letters of text, read as a count, claim more triangles than a level may have.
    if let Some(records) = records {
        return read_binary(records, &Part::of_file(path), placement, geometry).map_err(malformed);
    }
    let text = decode_text(bytes);
    if text.trim_end_matches('\0').contains('\0') {
        let (count, held) = (count.unwrap_or(0), body.len() / RECORD_BYTES);
        return Err(malformed(format!(
            "the binary STL file is cut off: it holds {held} of {count} triangles"
        )));
    }
    let mut solid = Solid { part: Part::of_file(path), ..Solid::default() };
    for (line, number) in text.trim_end_matches('\0').lines().zip(1..) {
        solid.take(line, placement, geometry).map_err(|it| FileError::malformed(path, Some(number), it))?;
    }
    match solid.state {
        State::Outside => Ok(()),
        _ => Err(malformed("the file is cut off: it has no `endsolid`".into())),
    }
}

fn read_binary(
    records: &[[u8; RECORD_BYTES]],
    part: &Part,
    placement: &Placement,
    geometry: &mut Geometry,
) -> Result<(), String> {
    let vertex = |index: usize| {
        let numbers = &records[index / 3].as_chunks().0[3 + index % 3 * 3..];
        placement.apply(DVec3::from([0, 1, 2].map(|axis| f32::from_le_bytes(numbers[axis]).into())))
    };
    let triangles = (0..records.len() as u32).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner));
    geometry.add_part(part, (0..3 * records.len()).map(vertex), triangles)
}

/// The solid that is being read from text.
#[derive(Default)]
struct Solid {
    part: Part,
    state: State,
    corners: Vec<Vec3>,
    triangulator: Triangulator,
}

#[derive(Default, PartialEq)]
enum State {
    #[default]
    Outside,
    Inside,
}

impl Solid {
    fn take(&mut self, line: &str, placement: &Placement, geometry: &mut Geometry) -> Result<(), String> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match keyword.to_ascii_lowercase().as_str() {
            "solid" => {
                self.state = State::Inside;
                if !rest.is_empty() {
                    self.part.object = rest.trim().into();
                }
            }
            "vertex" if self.state == State::Inside => {
                let numbers = rest.split_whitespace().map(coordinate).collect::<Result<Vec<_>, _>>()?;
                let position: [f64; 3] = numbers.try_into().map_err(|_| "a vertex needs 3 coordinates")?;
                self.corners.push(placement.apply(position.into()));
            }
            "endloop" => self.end_facet(geometry)?,
            "facet" | "endsolid" if !self.corners.is_empty() => {
                return Err("the facet before has no `endloop`".into());
            }
            "endsolid" => (self.state, self.part.object) = (State::Outside, Default::default()),
            "" | "facet" | "outer" | "endfacet" | "color" => {}
            _ if keyword.starts_with('#') => {}
            _ => return Err(format!("\"{keyword:.40}\" has no place here in an STL file")),
        }
        Ok(())
    }

    fn end_facet(&mut self, geometry: &mut Geometry) -> Result<(), String> {
        check_corners(self.corners.len())?;
        let (ring, mut triangles) = (Vec::from_iter(0..self.corners.len() as u32), Vec::new());
        self.triangulator.add(&self.corners, &ring, &mut triangles);
        geometry.add_part(&self.part, std::mem::take(&mut self.corners).into_iter(), triangles.into_iter())
    }
}
