//! Reading the text files that people type, and writing outputs so that none is ever half done.

mod pairs;
mod replace;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

pub use pairs::{Trip, read_pairs, read_trips};
pub use replace::write_atomically;
pub(crate) use replace::{Durability, is_draft, replace};

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The operating system refused to read the file.
    #[error("cannot read {}: {cause}", shown(path))]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the operating system said.
        cause: io::Error,
    },
    /// The operating system refused to write the file.
    #[error("cannot write {}: {cause}", shown(path))]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// What the operating system said.
        cause: io::Error,
    },
    /// The file's content is not what its format allows.
    #[error("{}{}: {}", shown(path), line.map_or(String::new(), |n| format!(", line {n}")), printable(problem))]
    #[non_exhaustive]
    Malformed {
        /// The file.
        path: PathBuf,
        /// The line, counted from 1, where the format has lines.
        line: Option<usize>,
        /// What is wrong there.
        problem: String,
    },
}

impl FileError {
    pub(crate) fn read(path: &Path, cause: io::Error) -> Self {
        Self::Read { path: path.to_owned(), cause }
    }

    pub(crate) fn write(path: &Path, cause: io::Error) -> Self {
        Self::Write { path: path.to_owned(), cause }
    }

    pub(crate) fn malformed(path: &Path, line: Option<usize>, problem: impl Into<String>) -> Self {
        Self::Malformed { path: path.to_owned(), line, problem: problem.into() }
    }
}

/// Reads UTF-8, or UTF-16 with a byte order mark. Every kind of line end becomes `\n`.
pub(crate) fn read_text(path: impl AsRef<Path>) -> Result<String, FileError> {
    let path = path.as_ref();
    let bytes = fs::read(path).map_err(|cause| FileError::read(path, cause))?;
    Ok(decode_text(&bytes))
}

/// As `read_text`, for bytes that are at hand.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// A line up to its `#` comment. C's `1.#QNAN` and `-1.#INF` are failed numbers, and begin none.
pub(crate) fn without_comment(line: &str) -> &str {
    let bytes = line.as_bytes();
    let Some(mark) = bytes.iter().position(|&byte| byte == b'#') else { return line };
    let is_in_number =
        line[..mark].ends_with('.') && bytes.get(mark + 1).is_some_and(u8::is_ascii_alphanumeric);
    if is_in_number { line } else { &line[..mark] }
}

/// Parses a number that f32 can hold, or says why it is none.
pub(crate) fn coordinate(word: &str) -> Result<f64, String> {
    match word.parse::<f64>() {
        Ok(number) if (number as f32).is_finite() => Ok(number),
        Ok(_) => Err(format!("\"{word:.40}\" is not a finite coordinate")),
        Err(_) if word.replace(',', ".").parse::<f64>().is_ok() => {
            Err(format!("\"{word:.40}\" is not a number; the decimal mark is a point, not a comma"))
        }
        Err(_) => Err(format!("\"{word:.40}\" is not a number")),
    }
}

/// Text from a user's file, with its control characters escaped so that a terminal only shows it.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.into() }).collect()
}

/// A path as messages show it.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
