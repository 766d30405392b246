//! Lists of starts and goals, as people type them or spreadsheets save them.

use std::path::Path;

use glam::DVec3;

use super::{FileError, coordinate, read_text, without_comment};

/// Reads a start and a goal from each line: six numbers between spaces, commas or semicolons.
///
/// Blank lines, `#` comments, brackets, quotes and a first line of column names are passed over.
#[doc(hidden)]
pub fn read_pairs(path: impl AsRef<Path>) -> Result<Vec<[DVec3; 2]>, FileError> {
    let path = path.as_ref();
    let text = read_text(path)?;
    let mut rows = text.lines().map(words).zip(1..).filter(|(words, _)| !words.is_empty()).peekable();
    let is_name = |word: &&str| word.parse::<f64>().is_err() && !word.starts_with('#');
    if let Some((names, line)) = rows.next_if(|(words, _)| words.len() >= 6 && words.iter().all(is_name)) {
        let axes: String = names
            .iter()
            .filter_map(|name| name.to_lowercase().chars().rfind(|c| "xyz".contains(*c)))
            .collect();
        if axes.len() == 6 && axes != "xyzxyz" {
            return Err(FileError::malformed(
                path,
                Some(line),
                "the columns must be x, y, z of the start, then of the goal",
            ));
        }
    }
    rows.map(|(words, line)| pair(&words).map_err(|problem| FileError::malformed(path, Some(line), problem)))
        .collect()
}

fn words(line: &str) -> Vec<&str> {
    // A spreadsheet's failed cell is no comment: its row must not vanish.
    let is_failed_cell =
        ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"].iter().any(|it| line.contains(it));
    let content = if is_failed_cell { line } else { without_comment(line) };
    content.split(|c: char| c.is_whitespace() || ",;()[]\"".contains(c)).filter(|w| !w.is_empty()).collect()
}

fn pair(words: &[&str]) -> Result<[DVec3; 2], String> {
    let numbers = words.iter().map(|word| coordinate(word)).collect::<Result<Vec<_>, _>>()?;
    if numbers.len() != 6 {
        let hint = if numbers.len() > 6 { "; the decimal mark is a point, not a comma" } else { "" };
        return Err(format!("a start and a goal take 6 numbers, but there are {}{hint}", numbers.len()));
    }
    Ok([DVec3::from_slice(&numbers[..3]), DVec3::from_slice(&numbers[3..])])
}
