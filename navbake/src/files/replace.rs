//! Replaces a file by writing a draft beside it and renaming that, so that readers see the old or the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::FileError;

const DRAFT_PREFIX: &str = ".tmp";
const DRAFT_LETTERS: usize = 6;
/// As many as Linux follows before it calls them a loop.
const MAX_SYMBOLIC_LINKS: usize = 40;

/// What a replaced file must survive.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Durability {
    /// The end of the process. That is enough for a file with a checksum, which can be made again.
    Process,
    /// A power cut too: the content is on the disk before the name is.
    Power,
}

/// Replaces a file in one step: a failed or killed run, or a power cut, leaves the earlier content whole.
#[doc(hidden)]
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    let path = path.as_ref();
    replace(path, bytes.as_ref(), Durability::Power).map_err(|cause| FileError::write(path, cause))
}

pub(crate) fn replace(path: &Path, bytes: &[u8], durability: Durability) -> io::Result<()> {
    let earlier = fs::metadata(path).ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        // Renaming would replace the pipe or the device itself.
        return fs::write(path, bytes);
    }
    let target = follow_links(path)?;
    let folder = target.parent().unwrap_or(&target);
    // `File::create_new` gives the usual permissions, where a temporary file's would be private.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .rand_bytes(DRAFT_LETTERS)
        .make_in(folder, |draft| File::create_new(draft))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(earlier) = earlier {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    if durability == Durability::Power {
        draft.as_file().sync_all()?;
    }
    draft.persist(&target)?;
    Ok(())
}

/// Whether a file is named like a draft, which a killed process leaves behind.
pub(crate) fn is_draft(path: &Path) -> bool {
    let letters = path.file_name().and_then(|name| name.to_str()?.strip_prefix(DRAFT_PREFIX));
    letters.is_some_and(|it| it.len() == DRAFT_LETTERS && it.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

/// Where symbolic links lead. Unlike `fs::canonicalize`, it needs no file to be there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_SYMBOLIC_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.set_file_name(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}
