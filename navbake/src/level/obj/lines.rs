//! Cuts an OBJ stream into blocks that parse apart, and a block into statements.

use std::borrow::Cow;
use std::io::{self, Read};

const BLOCK_BYTES: u64 = 1 << 19;
/// Far beyond any face, but it keeps a file that is no text from being held whole.
const MAX_STATEMENT_BYTES: usize = 16 << 20;

/// Blocks of about `BLOCK_BYTES` that each end where a statement does.
pub(super) struct Blocks<R> {
    reader: R,
    rest: Vec<u8>,
    done: bool,
}

impl<R: Read> Blocks<R> {
    pub(super) fn new(reader: R) -> Self {
        Self { reader, rest: Vec::new(), done: false }
    }

    fn read_block(&mut self) -> io::Result<Vec<u8>> {
        let mut block = std::mem::take(&mut self.rest);
        while block.len() <= MAX_STATEMENT_BYTES {
            block.reserve(BLOCK_BYTES as usize);
            if (&mut self.reader).take(BLOCK_BYTES).read_to_end(&mut block)? == 0 {
                self.done = true;
                return Ok(block);
            }
            if let Some(end) = (1..block.len()).rfind(|&end| ends_statement(&block, end)) {
                self.rest = block.split_off(end);
                return Ok(block);
            }
        }
        Err(io::Error::new(io::ErrorKind::InvalidData, "a line is longer than the limit of 16 MiB"))
    }
}

impl<R: Read> Iterator for Blocks<R> {
    type Item = io::Result<Vec<u8>>;

    fn next(&mut self) -> Option<Self::Item> {
        let block = (!self.done).then(|| self.read_block())?;
        self.done |= block.is_err();
        Some(block)
    }
}

fn ends_statement(block: &[u8], end: usize) -> bool {
    let line = match (&block[..end], block[end]) {
        ([.., b'\r'], b'\n') => return false,
        ([line @ .., b'\r', b'\n'] | [line @ .., b'\n' | b'\r'], _) => line,
        _ => return false,
    };
    line.iter().rfind(|byte| !matches!(byte, b' ' | b'\t')) != Some(&b'\\')
}

/// A block's statements, each with the number of its first line. Continued lines are joined.
pub(super) struct Statements<'a> {
    rest: &'a str,
    /// How many lines have been read.
    pub(super) lines: u32,
}

impl<'a> Statements<'a> {
    pub(super) fn new(block: &'a str) -> Self {
        Self { rest: block, lines: 0 }
    }

    fn line(&mut self) -> &'a str {
        let end = self.rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        self.lines += 1;
        // Files joined end to end have byte order marks in the middle.
        line.trim_start_matches('\u{feff}').trim_ascii()
    }
}

impl<'a> Iterator for Statements<'a> {
    type Item = (u32, Cow<'a, str>);

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let mut line = self.line();
        let (number, mut statement) = (self.lines, Cow::Borrowed(line));
        while is_continued(line, &statement) {
            line = self.line();
            let joined = statement.to_mut();
            joined.pop();
            joined.extend([" ", line]);
        }
        Some((number, statement))
    }
}

/// A backslash that ends a word continues only a statement of numbers. In a name or a comment it is the end of
/// a Windows folder, or the second byte of a Shift-JIS, Big5 or GBK character.
fn is_continued(line: &str, statement: &str) -> bool {
    let Some(before) = line.strip_suffix('\\').filter(|before| !before.contains('#')) else { return false };
    let keyword = statement.split([' ', '\t', '\\']).next();
    before.is_empty()
        || before.ends_with([' ', '\t'])
        || matches!(keyword, Some("v" | "V" | "f" | "F" | "fo"))
}
