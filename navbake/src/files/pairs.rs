//! Lists of starts and goals, as people type them or spreadsheets save them.

use std::path::Path;

use glam::DVec3;

use super::{FileError, coordinate, read_text, without_comment};

/// Reads a start and a goal from each line: six numbers between spaces, commas or semicolons.
///
/// Blank lines, `#` comments, brackets, quotes and a first line of column names are passed over.
#[doc(hidden)]
pub fn read_pairs(path: impl AsRef<Path>) -> Result<Vec<[DVec3; 2]>, FileError> {
    read_rows(path.as_ref(), pair)
}

/// One agent's start and goal, and its radius and speed if they were given.
#[doc(hidden)]
pub type Trip = ([DVec3; 2], Option<[f64; 2]>);

/// [`read_pairs`], where a line may go on with a radius and a speed.
#[doc(hidden)]
pub fn read_trips(path: impl AsRef<Path>) -> Result<Vec<Trip>, FileError> {
    read_rows(path.as_ref(), trip)
}

fn read_rows<T>(path: &Path, parse: fn(&str) -> Result<T, String>) -> Result<Vec<T>, FileError> {
    let text = read_text(path)?;
    let mut rows = text.lines().zip(1..).filter(|(row, _)| !words(row).is_empty()).peekable();
    let is_name = |word: &&str| word.parse::<f64>().is_err() && !word.starts_with('#');
    if let Some((row, line)) =
        rows.next_if(|(row, _)| words(row).len() >= 6 && words(row).iter().all(is_name))
    {
        let names = words(row);
        let axes: String = names[..6]
            .iter()
            .filter_map(|name| name.to_lowercase().chars().rfind(|c| "xyz".contains(*c)))
            .collect();
        let is_speed_first = names.get(6).is_some_and(|name| name.to_lowercase().contains("speed"));
        if (axes.len() == 6 && axes != "xyzxyz") || is_speed_first {
            return Err(FileError::malformed(
                path,
                Some(line),
                "the columns must be x, y, z of the start, then of the goal, then any radius and speed",
            ));
        }
    }
    rows.map(|(row, line)| parse(row).map_err(|problem| FileError::malformed(path, Some(line), problem)))
        .collect()
}

fn words(line: &str) -> Vec<&str> {
    // A spreadsheet's failed cell is no comment: its row must not vanish.
    let is_failed_cell =
        ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"].iter().any(|it| line.contains(it));
    let content = if is_failed_cell { line } else { without_comment(line) };
    content.split(|c: char| c.is_whitespace() || ",;()[]\"".contains(c)).filter(|w| !w.is_empty()).collect()
}

fn numbers(row: &str) -> Result<Vec<f64>, String> {
    words(row).into_iter().map(coordinate).collect()
}

fn trip(row: &str) -> Result<Trip, String> {
    // Two decimal commas also make eight numbers of six, but they leave only six between the other separators.
    let fields = without_comment(row).split(|c: char| c.is_whitespace() || ";\"".contains(c));
    let has_decimal_commas = fields.filter(|field| field.contains(|c: char| c.is_ascii_digit())).count() == 6;
    match numbers(row)?[..] {
        [x, y, z, to_x, to_y, to_z, radius, speed] if !has_decimal_commas => {
            Ok(([DVec3::new(x, y, z), DVec3::new(to_x, to_y, to_z)], Some([radius, speed])))
        }
        _ => Ok((
            pair(row).map_err(|problem| problem + "; a radius and a speed may follow, but only both")?,
            None,
        )),
    }
}

fn pair(row: &str) -> Result<[DVec3; 2], String> {
    let numbers = numbers(row)?;
    if numbers.len() != 6 {
        let hint = if numbers.len() > 6 { "; the decimal mark is a point, not a comma" } else { "" };
        return Err(format!("a start and a goal take 6 numbers, but there are {}{hint}", numbers.len()));
    }
    Ok([DVec3::from_slice(&numbers[..3]), DVec3::from_slice(&numbers[3..])])
}
