//! Parses one block of an OBJ file without knowing what came before it.
//!
//! tobj reads the coordinates, from vertex lines cleaned of all that it would trip on. Faces may
//! use vertices of any other block, so their indices are only noted here and resolved later.

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::lines::Statements;
use crate::files::coordinate;
use crate::level::load::Placement;

/// Ear clipping takes quadratic time at worst.
const MAX_FACE_CORNERS: usize = 100_000;

/// What is wrong, and on which line of the block.
pub(super) struct Fault {
    pub(super) line: u32,
    pub(super) problem: String,
}

pub(super) struct Face {
    pub(super) line: u32,
    pub(super) corner_count: u32,
    /// How many of the block's vertices precede it. Negative indices count back from there.
    pub(super) vertices_before: u32,
}

/// A statement that names the faces after it.
pub(super) enum Naming {
    Material(Arc<str>),
    Object(Arc<str>),
    Groups(Arc<[Arc<str>]>),
}

#[derive(Default)]
pub(super) struct Block {
    pub(super) lines: u32,
    pub(super) vertices: Vec<Vec3>,
    /// The vertex and line that begin each run of vertices on consecutive lines.
    pub(super) line_runs: Vec<(u32, u32)>,
    pub(super) faces: Vec<Face>,
    /// The faces' indices, as the file has them.
    pub(super) corners: Vec<i32>,
    /// Each with the number of the block's triangles before it.
    pub(super) namings: Vec<(usize, Naming)>,
}

impl Block {
    pub(super) fn parse(text: &str, placement: &Placement) -> Result<Self, Fault> {
        // Text pasted from a web page has no-break spaces.
        let text = if text.is_ascii() { Cow::from(text) } else { text.replace('\u{a0}', " ").into() };
        let mut block = Self::default();
        let mut vertices = VertexLines::default();
        let mut statements = Statements::new(&text);
        let parsed = statements.try_for_each(|(line, statement)| {
            block.take(line, &statement, &mut vertices).map_err(|problem| Fault { line, problem })
        });
        // A bad vertex lies before whatever stopped the loop, so it is reported first.
        block.vertices = vertices.parse(placement)?;
        parsed?;
        block.lines = statements.lines;
        block.line_runs = vertices.runs();
        block.faces.shrink_to_fit();
        block.corners.shrink_to_fit();
        Ok(block)
    }

    pub(super) fn triangle_count(&self) -> usize {
        self.corners.len() - 2 * self.faces.len()
    }

    fn take(&mut self, line: u32, statement: &str, vertices: &mut VertexLines) -> Result<(), String> {
        let (keyword, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
        let naming = match keyword {
            "v" | "V" => return vertices.push(line, rest),
            "f" | "F" | "fo" => return self.take_face(line, rest, vertices.lines.len() as u32),
            "usemtl" => Naming::Material(name(rest).into()),
            "o" => Naming::Object(name(rest).into()),
            "g" => Naming::Groups(groups(name(rest))),
            "surf" => return Err("free-form surfaces cannot be read; export them as polygons".into()),
            _ if keyword.len() > 1 && keyword.contains('\0') && !keyword.trim_matches('\0').is_empty() => {
                return Err("this is binary data, or UTF-16 with no byte order mark; save it as UTF-8".into());
            }
            _ => return Ok(()),
        };
        self.namings.push((self.triangle_count(), naming));
        Ok(())
    }

    fn take_face(&mut self, line: u32, indices: &str, vertices_before: u32) -> Result<(), String> {
        let first = self.corners.len();
        for word in words(indices) {
            let index = before(b'/', word).parse();
            self.corners.push(index.map_err(|_| format!("\"{word:.40}\" is not a vertex index"))?);
        }
        match self.corners.len() - first {
            count @ ..3 => Err(format!("a face needs at least 3 corners, but this has {count}")),
            count @ ..=MAX_FACE_CORNERS => {
                self.faces.push(Face { line, corner_count: count as u32, vertices_before });
                Ok(())
            }
            count => Err(format!("the face has {count} corners, and the limit is {MAX_FACE_CORNERS}")),
        }
    }
}

/// A block's vertices, as a small OBJ file of their own.
#[derive(Default)]
struct VertexLines {
    text: String,
    lines: Vec<u32>,
}

impl VertexLines {
    /// Keeps the position, and drops any weight or colour.
    fn push(&mut self, line: u32, numbers: &str) -> Result<(), String> {
        let mut words = words(numbers);
        let (Some(x), Some(y), Some(z)) = (words.next(), words.next(), words.next()) else {
            return Err("a vertex needs 3 coordinates, with spaces between them".into());
        };
        self.text.extend(["v ", x, " ", y, " ", z, "\n"]);
        self.lines.push(line);
        Ok(())
    }

    fn parse(&mut self, placement: &Placement) -> Result<Vec<Vec3>, Fault> {
        if self.lines.is_empty() {
            return Ok(Vec::new());
        }
        // tobj hands back only the vertices that a face uses, in the order of use.
        self.text.push('f');
        (1..=self.lines.len()).for_each(|index| _ = write!(self.text, " {index}"));
        let no_materials = |_: &_| Err(tobj::LoadError::OpenFileFailed);
        let models = tobj::load_obj_buf(&mut self.text.as_bytes(), &Default::default(), no_materials);
        let positions = models.iter().flat_map(|(models, _)| models).map(|model| &model.mesh.positions);
        let mut vertices = Vec::with_capacity(self.lines.len());
        vertices.extend(
            positions.flat_map(|all| all.chunks(3)).map(|xyz| placement.apply(DVec3::from_slice(xyz))),
        );
        if vertices.len() == self.lines.len() && vertices.iter().all(|vertex| vertex.is_finite()) {
            return Ok(vertices);
        }
        Err(self.first_fault(vertices.iter().position(|vertex| !vertex.is_finite()).unwrap_or(0)))
    }

    /// tobj names no line, and takes `nan`. If every number is sound, `overflowed` is to blame.
    fn first_fault(&self, overflowed: usize) -> Fault {
        let fault = self.text.lines().zip(&self.lines).find_map(|(text, &line)| {
            let problem = text.split_whitespace().skip(1).find_map(|word| coordinate(word).err())?;
            Some(Fault { line, problem })
        });
        let problem = "the vertex is too far from the origin for f32".into();
        fault.unwrap_or(Fault { line: self.lines[overflowed], problem })
    }

    fn runs(&self) -> Vec<(u32, u32)> {
        let begins_run = |&vertex: &usize| vertex == 0 || self.lines[vertex] != self.lines[vertex - 1] + 1;
        (0..self.lines.len()).filter(begins_run).map(|vertex| (vertex as u32, self.lines[vertex])).collect()
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    before(b'#', text).split_ascii_whitespace()
}

/// Words are too short for `str::find` to pay off.
fn before(mark: u8, text: &str) -> &str {
    &text[..text.bytes().position(|byte| byte == mark).unwrap_or(text.len())]
}

/// A name without its trailing comment. `Material #25` and `wall#2` are whole names.
fn name(text: &str) -> &str {
    let begins_comment = |&at: &usize| {
        (at == 0 || text[..at].ends_with(char::is_whitespace))
            && !text[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    let end = text.match_indices('#').map(|(at, _)| at).find(begins_comment);
    text[..end.unwrap_or(text.len())].trim().trim_matches('"')
}

/// The format puts several groups on one line, while many exporters put one name with spaces.
fn groups(line: &str) -> Arc<[Arc<str>]> {
    std::iter::once(line).chain(line.split_whitespace().filter(|&word| word != line)).map(Arc::from).collect()
}
