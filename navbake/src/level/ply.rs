//! PLY, as text or binary in either byte order. Of all that a scan holds, only positions and faces are kept.

use std::path::Path;

use glam::{DVec3, Vec3};
use ply_rs_bw::parser::{ParseError, Parser, Reader};
use ply_rs_bw::ply::{
    ElementDef, Encoding, Header, Property, PropertyAccess, PropertyAccessResult, PropertyType,
};

use super::face::{Triangulator, check_corners};
use super::geometry::{Geometry, Part};
use super::placement::Placement;
use crate::files::{FileError, coordinate, decode_text};

const AXES: [&str; 3] = ["x", "y", "z"];
/// The format's own description spells the list both ways.
const CORNER_LISTS: [&str; 2] = ["vertex_indices", "vertex_index"];
const HEADER_END: &str = "end_header";

/// Adds the file to `geometry`, under the file's name.
pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    placement: &Placement,
    geometry: &mut Geometry,
) -> Result<(), FileError> {
    let malformed = |line, problem| FileError::malformed(path, line, problem);
    let binary = binary_body(bytes);
    let text = decode_text(&bytes[..bytes.len() - binary.map_or(0, <[u8]>::len)]).replace('\u{a0}', " ");
    let lines =
        text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let mut body = Body { lines, binary: binary.unwrap_or_default(), line: None };
    let header = body.header().map_err(|problem| malformed(body.line, problem))?;
    let [vertex_count, face_count] = counts(&header).map_err(|problem| malformed(None, problem))?;
    geometry.check_room(vertex_count, face_count).map_err(|problem| malformed(None, problem))?;

    let mut scan = Scan { vertex_count, ..Scan::default() };
    for element in header.elements.values().filter(|element| !element.properties.is_empty()) {
        for index in 0..element.count {
            let taken =
                body.row(header.encoding, element).and_then(|row| scan.take(&element.name, row, placement));
            taken.map_err(|it| {
                malformed(body.line, format!("{} {index} of {}: {it}", element.name, element.count))
            })?;
        }
    }
    if let Some((_, line)) = body.lines.next() {
        return Err(malformed(
            Some(line),
            "the file goes on past the elements that its header counts".into(),
        ));
    }
    let triangles = scan.triangles();
    let added = geometry.add_part(&Part::of_file(path), scan.vertices.into_iter(), triangles.into_iter());
    added.map_err(|problem| malformed(None, problem))
}

/// What follows the header, if that says that the file is binary.
fn binary_body(bytes: &[u8]) -> Option<&[u8]> {
    let (mut length, mut is_binary) = (0, false);
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        length += line.len();
        is_binary |=
            line.strip_prefix(b"format").is_some_and(|rest| rest.trim_ascii().starts_with(b"binary"));
        if line.trim_ascii() == HEADER_END.as_bytes() {
            return is_binary.then(|| &bytes[length..]);
        }
    }
    None
}

/// How many vertices and faces there are, once it is sure that they have the properties needed.
fn counts(header: &Header) -> Result<[usize; 2], String> {
    let has = |element: &ElementDef, name: &str, is_list: bool| {
        element
            .properties
            .get(name)
            .is_some_and(|it| matches!(it.data_type, PropertyType::List(..)) == is_list)
    };
    let vertices = header.elements.get("vertex").filter(|it| AXES.iter().all(|axis| has(it, axis, false)));
    let vertices = vertices.ok_or("it has no vertices with `x`, `y` and `z`")?;
    let faces = header.elements.get("face").filter(|faces| faces.count > 0);
    match faces {
        Some(faces) if CORNER_LISTS.iter().any(|list| has(faces, list, true)) => {
            Ok([vertices.count, faces.count])
        }
        Some(_) => Err("its faces have no list of `vertex_indices`".into()),
        None if header.elements.contains_key("tristrips") => {
            Err("it holds strips; export it with faces".into())
        }
        None => Err("it is a cloud of points with no faces; make a mesh of it first".into()),
    }
}

/// The rest of the file, and the line that was last read.
struct Body<'a, Lines> {
    lines: Lines,
    binary: &'a [u8],
    line: Option<usize>,
}

impl<'a, Lines: Iterator<Item = (&'a str, usize)>> Body<'a, Lines> {
    fn header(&mut self) -> Result<Header, String> {
        let (parser, mut text) = (Parser::<Row>::new(), String::new());
        for (line, number) in self.lines.by_ref() {
            self.line = Some(number);
            parser
                .read_header_line(line)
                .map_err(|_| format!("\"{line:.60}\" is no line of a PLY header"))?;
            text.extend([line, "\n"]);
            if line == HEADER_END {
                break;
            }
        }
        self.line = None;
        parser
            .read_header(&mut Reader::new(text.as_bytes()))
            .map_err(|it| format!("this is not PLY: {}", brief(&it)))
    }

    fn row(&mut self, encoding: Encoding, element: &ElementDef) -> Result<Row, String> {
        let row = match encoding {
            Encoding::BinaryBigEndian => Parser::new().read_big_endian_element(&mut self.binary, element),
            Encoding::BinaryLittleEndian => {
                Parser::new().read_little_endian_element(&mut self.binary, element)
            }
            Encoding::Ascii => {
                let (line, number) = self.lines.next().ok_or("the file is cut off")?;
                self.line = Some(number);
                return Row::of_text(line, element);
            }
        };
        row.map_err(|error| match error.kind() {
            std::io::ErrorKind::UnexpectedEof => "the file is cut off".into(),
            _ => brief(&error),
        })
    }
}

fn brief(error: &ParseError) -> String {
    error.to_string().lines().next().unwrap_or_default().to_owned()
}

/// What matters of one element.
#[derive(Default)]
struct Row {
    position: DVec3,
    corners: Vec<i64>,
}

impl Row {
    /// Words that do not matter are only counted, since scans have `nan` for normals. Positions keep all their digits.
    fn of_text(line: &str, element: &ElementDef) -> Result<Self, String> {
        let (mut row, mut words) =
            (Self::default(), line.split_whitespace().take_while(|it| !it.starts_with('#')));
        let mut next = || words.next().ok_or("the line has fewer numbers than the header lists");
        let whole =
            |word: &str| word.parse::<i64>().map_err(|_| format!("\"{word:.40}\" is not a whole number"));
        for (name, property) in &element.properties {
            let word = next()?;
            if let PropertyType::List(..) = property.data_type {
                for _ in 0..whole(word)? {
                    let item = next()?;
                    row.corners
                        .extend(CORNER_LISTS.contains(&name.as_str()).then(|| whole(item)).transpose()?);
                }
            } else if let Some(axis) = AXES.iter().position(|axis| axis == name) {
                row.position[axis] = coordinate(word)?;
            }
        }
        next().map_or(Ok(row), |_| Err("the line has more numbers than the header lists".into()))
    }
}

impl PropertyAccess for Row {
    fn new() -> Self {
        Self::default()
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        fn widen<T: Into<i64>>(list: Vec<T>) -> Vec<i64> {
            list.into_iter().map(T::into).collect()
        }
        if let Some(axis) = AXES.iter().position(|&axis| axis == name) {
            self.position[axis] = match property {
                Property::Double(number) => number,
                Property::Int(number) => number.into(),
                Property::UInt(number) => number.into(),
                narrow => narrow.to_f32_lossy().unwrap_or(f32::NAN).into(),
            };
        } else if CORNER_LISTS.contains(&name) {
            self.corners = match property {
                Property::ListChar(list) => widen(list),
                Property::ListUChar(list) => widen(list),
                Property::ListShort(list) => widen(list),
                Property::ListUShort(list) => widen(list),
                Property::ListInt(list) => widen(list),
                Property::ListUInt(list) => widen(list),
                _ => return PropertyAccessResult::UnsupportedType,
            };
        }
        PropertyAccessResult::Set
    }
}

/// Faces are kept whole until the end, since they may come before their vertices.
#[derive(Default)]
struct Scan {
    vertex_count: usize,
    vertices: Vec<Vec3>,
    corners: Vec<u32>,
    corner_counts: Vec<u32>,
}

impl Scan {
    fn take(&mut self, element: &str, row: Row, placement: &Placement) -> Result<(), String> {
        if element == "vertex" {
            self.vertices.push(placement.apply(row.position));
        } else if element == "face" {
            check_corners(row.corners.len())?;
            if let Some(vertex) = row.corners.iter().find(|it| !(0..self.vertex_count as i64).contains(it)) {
                return Err(format!("it uses vertex {vertex}, but there are only {}", self.vertex_count));
            }
            self.corners.extend(row.corners.iter().map(|&vertex| vertex as u32));
            self.corner_counts.push(row.corners.len() as u32);
        }
        Ok(())
    }

    fn triangles(&self) -> Vec<[u32; 3]> {
        let (mut triangulator, mut triangles, mut rest) =
            (Triangulator::default(), Vec::new(), &self.corners[..]);
        for corners in self.corner_counts.iter().map_while(|&count| rest.split_off(..count as usize)) {
            triangulator.add(&self.vertices, corners, &mut triangles);
        }
        triangles
    }
}
