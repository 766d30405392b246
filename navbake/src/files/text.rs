//! What every text format shares: decoding, comments and numbers.

use std::fs;
use std::path::Path;

use super::FileError;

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
