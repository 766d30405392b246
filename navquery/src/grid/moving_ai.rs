//! The text formats of the Moving AI benchmarks: `.map` from Sturtevant, "Benchmarks for Grid-Based
//! Pathfinding" (2012), and `.3dmap` from Brewer and Sturtevant, "Benchmarks for Pathfinding in 3D Voxel
//! Space" (2018).
//!
//! The whole text is checked before the map is allocated, so a header cannot claim memory by itself.

use glam::{IVec2, IVec3};

use super::map::spell;
use super::{Grid, GridError, Volume};

const OPEN: &str = ".GS";
const CLOSED: &str = "@OTW";

/// A `.3dmap` lists only closed voxels, so its length does not bound its size. It may have this many voxels
/// for nothing, and [`VOXELS_PER_LINE`] more for each that it lists.
const FREE_VOXELS: u64 = 1 << 26;
const VOXELS_PER_LINE: u64 = 1 << 16;
/// Islands take memory for every row, however short, so a row counts as this long at least.
const SHORTEST_ROW: i32 = 256;

/// A line that is not blank, without the space around it.
#[derive(Clone, Copy)]
struct TextLine<'a> {
    number: usize,
    text: &'a str,
}

impl TextLine<'_> {
    fn error(self, problem: impl ToString) -> GridError {
        GridError::Text { line: self.number, problem: problem.to_string() }
    }

    fn expected(self, what: &str) -> GridError {
        let beginning: String = self.text.chars().take(40).collect();
        self.error(format!("expected {what}, found {beginning:?}"))
    }
}

fn lines(text: &str) -> impl Iterator<Item = TextLine<'_>> + Clone {
    let text = text.trim_start_matches('\u{feff}');
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let numbered = (1..).zip(text.split(line_end));
    numbered.map(|(number, text)| TextLine { number, text: text.trim() }).filter(|line| !line.text.is_empty())
}

impl Grid {
    /// Reads the text of a Moving AI `.map` file. `.`, `G` and `S` are open; `@`, `O`, `T` and `W` are closed.
    pub fn from_moving_ai(text: &str) -> Result<Self, GridError> {
        let mut rows = lines(text);
        let (size, mut last) = read_grid_header(&mut rows)?;
        Self::shape(size).map_err(|error| last.error(error))?;
        let mut row_count = 0;
        for row in rows.clone() {
            (last, row_count) = (row, row_count + 1);
            if row_count > size.y {
                return Err(row.error(format!("the height is {}, but this is row {row_count}", size.y)));
            }
            check_row(row, size.x as usize)?;
        }
        if row_count < size.y {
            return Err(
                last.error(format!("the height is {}, but the map ends after {row_count} rows", size.y))
            );
        }
        let mut symbols = rows.flat_map(|row| row.text.chars());
        Self::from_fn(size, |_| symbols.next().is_some_and(|symbol| OPEN.contains(symbol)))
    }
}

/// Reads up to the `map` line, and returns the size and that line.
fn read_grid_header<'a>(
    lines: &mut impl Iterator<Item = TextLine<'a>>,
) -> Result<(IVec2, TextLine<'a>), GridError> {
    let (mut width, mut height, mut last) = (None, None, TextLine { number: 1, text: "" });
    for line in lines {
        last = line;
        let (key, value) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
        let count = || value.trim().parse().map_err(|_| line.expected("a whole number of cells"));
        match (key.to_ascii_lowercase().as_str(), width, height) {
            ("type", ..) if value.trim().eq_ignore_ascii_case("octile") => {}
            ("width", None, _) => width = Some(count()?),
            ("height", _, None) => height = Some(count()?),
            ("map", Some(width), Some(height)) if value.is_empty() => {
                return Ok((IVec2::new(width, height), line));
            }
            _ => {
                return Err(
                    line.expected("`type octile`, `height N` and `width N` once each, and then `map`")
                );
            }
        }
    }
    Err(last.error("the file ends before its `map` line"))
}

fn check_row(row: TextLine, width: usize) -> Result<(), GridError> {
    let is_known = |symbol| OPEN.contains(symbol) || CLOSED.contains(symbol);
    if let Some((column, symbol)) = (1..).zip(row.text.chars()).find(|&(_, symbol)| !is_known(symbol)) {
        return Err(
            row.error(format!("cell {column} is {symbol:?}; open cells are {OPEN} and closed ones {CLOSED}"))
        );
    }
    if row.text.len() != width {
        return Err(row.error(format!("the width is {width}, but this row has {} cells", row.text.len())));
    }
    Ok(())
}

impl Volume {
    /// Reads the text of a Moving AI `.3dmap` file: `voxel X Y Z`, and then a closed voxel on each line.
    pub fn from_moving_ai(text: &str) -> Result<Self, GridError> {
        let mut lines = lines(text);
        let header = lines.next().unwrap_or(TextLine { number: 1, text: "" });
        let size = header.text.to_ascii_lowercase().strip_prefix("voxel").and_then(three_numbers);
        let size = size.ok_or_else(|| header.expected("`voxel` and three sizes"))?;
        let shape = Self::shape(size).map_err(|error| header.error(error))?;
        let read_voxel = |line: TextLine| match three_numbers(line.text) {
            Some(voxel) if shape.contains(voxel) => Ok(voxel),
            Some(voxel) => {
                Err(line.error(GridError::Outside { cell: spell(voxel, ","), size: spell(size, " by ") }))
            }
            None => Err(line.expected("a voxel's three whole coordinates")),
        };
        let closed = lines.map(read_voxel).collect::<Result<Vec<IVec3>, _>>()?;

        let (counted, listed) =
            (size.with_x(size.x.max(SHORTEST_ROW)).as_u64vec3().element_product(), closed.len());
        let allowed = FREE_VOXELS + VOXELS_PER_LINE * listed as u64;
        if counted > allowed {
            let limit = format!("a file that lists {listed} voxels may have {allowed}");
            return Err(header.error(format!("this size counts as {counted} voxels, but {limit}")));
        }
        let mut volume = Self::new(size)?;
        closed.into_iter().try_for_each(|voxel| volume.set_open(voxel, false))?;
        Ok(volume)
    }
}

fn three_numbers(text: &str) -> Option<IVec3> {
    let mut words = text.split_whitespace();
    let mut number = || words.next()?.parse().ok();
    let numbers = IVec3::new(number()?, number()?, number()?);
    words.next().is_none().then_some(numbers)
}
