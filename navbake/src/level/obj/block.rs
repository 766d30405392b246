//! Cleans one block of an OBJ file without knowing what came before it.
//!
//! What is left is only what tobj reads without tripping: vertices of three numbers, and faces of plain indices.

use std::borrow::Cow;
use std::sync::Arc;

use super::lines::Statements;
use crate::files::without_comment;
use crate::level::face::check_corners;

/// What is wrong, and on which line.
pub(super) struct Fault {
    pub(super) line: usize,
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

/// How much of a file, or of a block, comes before some place in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub(super) lines: usize,
    pub(super) vertices: usize,
    pub(super) triangles: usize,
}

impl std::ops::Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            lines: self.lines + other.lines,
            vertices: self.vertices + other.vertices,
            triangles: self.triangles + other.triangles,
        }
    }
}

#[derive(Default)]
pub(super) struct Block {
    pub(super) counts: Counts,
    /// A line `v X Y Z` for each vertex.
    vertex_text: String,
    /// For each vertex, where its text ends, and its line in the block.
    vertices: Vec<(u32, u32)>,
    pub(super) faces: Vec<Face>,
    /// The faces' indices, as the file has them.
    pub(super) corners: Vec<i32>,
    pub(super) namings: Vec<(Counts, Naming)>,
}

impl Block {
    pub(super) fn clean(text: &str) -> Result<Self, Fault> {
        // Text pasted from a web page has no-break spaces.
        let text = if text.is_ascii() { Cow::from(text) } else { text.replace('\u{a0}', " ").into() };
        let (mut block, mut statements) = (Self::default(), Statements::new(&text));
        statements.try_for_each(|(line, statement)| {
            block.take(line, &statement).map_err(|problem| Fault { line: line as usize, problem })
        })?;
        block.counts.lines = statements.lines as usize;
        block.vertex_text.shrink_to_fit();
        block.vertices.shrink_to_fit();
        block.faces.shrink_to_fit();
        block.corners.shrink_to_fit();
        Ok(block)
    }

    /// A vertex's statement with its line end, and the line that it came from.
    pub(super) fn vertex(&self, vertex: usize) -> (&str, usize) {
        let start = vertex.checked_sub(1).map_or(0, |before| self.vertices[before].0);
        let (end, line) = self.vertices[vertex];
        (&self.vertex_text[start as usize..end as usize], line as usize)
    }

    fn take(&mut self, line: u32, statement: &str) -> Result<(), String> {
        let (keyword, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
        let naming = match keyword {
            "v" | "V" => return self.take_vertex(line, without_comment(rest)),
            "f" | "F" | "fo" => return self.take_face(line, without_comment(rest)),
            "usemtl" => Naming::Material(name(rest).into()),
            "o" => Naming::Object(name(rest).into()),
            "g" => Naming::Groups(groups(name(rest))),
            "surf" => return Err("free-form surfaces cannot be read; export them as polygons".into()),
            _ if keyword.len() > 1 && keyword.contains('\0') && !keyword.trim_matches('\0').is_empty() => {
                return Err("this is binary data, or UTF-16 with no byte order mark; save it as UTF-8".into());
            }
            _ => return Ok(()),
        };
        self.namings.push((self.counts, naming));
        Ok(())
    }

    /// Keeps the position, and drops any weight or colour.
    fn take_vertex(&mut self, line: u32, numbers: &str) -> Result<(), String> {
        let mut words = numbers.split_whitespace();
        let (Some(x), Some(y), Some(z)) = (words.next(), words.next(), words.next()) else {
            return Err("a vertex needs 3 coordinates, with spaces between them".into());
        };
        self.vertex_text.extend(["v ", x, " ", y, " ", z, "\n"]);
        self.vertices.push((self.vertex_text.len() as u32, line));
        self.counts.vertices += 1;
        Ok(())
    }

    /// Keeps the indices of positions, and drops those of texture coordinates and normals.
    fn take_face(&mut self, line: u32, indices: &str) -> Result<(), String> {
        let first = self.corners.len();
        for word in indices.split_ascii_whitespace() {
            // Words are too short for `str::find` to pay off.
            let index = word[..word.bytes().position(|byte| byte == b'/').unwrap_or(word.len())].parse();
            self.corners.push(index.map_err(|_| format!("\"{word:.40}\" is not a vertex index"))?);
        }
        let count = self.corners.len() - first;
        check_corners(count)?;
        self.faces.push(Face {
            line,
            corner_count: count as u32,
            vertices_before: self.counts.vertices as u32,
        });
        self.counts.triangles += count - 2;
        Ok(())
    }
}

/// A name without its trailing comment. Exporters write names as they are, such as `Color #ff00aa` and
/// `wall#2`, so only a `#` that stands alone begins one.
fn name(text: &str) -> &str {
    let stands_alone = |&at: &usize| {
        text[..at].chars().next_back().is_none_or(char::is_whitespace)
            && text[at..].trim_start_matches('#').chars().next().is_none_or(char::is_whitespace)
    };
    let end = text.match_indices('#').map(|(at, _)| at).find(stands_alone);
    text[..end.unwrap_or(text.len())].trim().trim_matches('"')
}

/// The format puts several groups on one line, while many exporters put one name with spaces.
fn groups(line: &str) -> Arc<[Arc<str>]> {
    std::iter::once(line).chain(line.split_whitespace().filter(|&word| word != line)).map(Arc::from).collect()
}
