//! Reading the text files that people type, and writing outputs so that none is ever half done.

mod pairs;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use pairs::read_pairs;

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

    pub(crate) fn malformed(path: &Path, line: Option<usize>, problem: impl Into<String>) -> Self {
        Self::Malformed { path: path.to_owned(), line, problem: problem.into() }
    }
}

/// Reads UTF-8, or UTF-16 with a byte order mark. Every kind of line end becomes `\n`.
pub(crate) fn read_text(path: impl AsRef<Path>) -> Result<String, FileError> {
    let path = path.as_ref();
    let bytes = fs::read(path).map_err(|cause| FileError::read(path, cause))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Replaces a file in one step: a failed or killed run leaves the earlier content whole.
#[doc(hidden)]
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    let path = path.as_ref();
    replace(path, bytes.as_ref()).map_err(|cause| FileError::Write { path: path.to_owned(), cause })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let earlier = fs::metadata(path).ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        // Renaming would replace the pipe or the device itself.
        return fs::write(path, bytes);
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    // `File::create_new` gives the usual permissions, where a temporary file's would be private.
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(earlier) = earlier {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    draft.persist(&target)?;
    Ok(())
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
