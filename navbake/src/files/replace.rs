//! Replaces a file by writing a draft beside it and renaming that, so that readers see the old or the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::FileError;

const DRAFT_PREFIX: &str = ".tmp";
const DRAFT_LETTERS: usize = 6;
/// As many as Linux follows before it calls them a loop.
const MAX_SYMBOLIC_LINKS: usize = 40;
/// How long to wait before each try at a file that Windows has locked. Virus scanners hold new files for a moment.
const PAUSES_MS: [u64; 6] = [0, 10, 30, 100, 300, 600];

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
    let mut draft = draft_beside(&target)?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(earlier) = earlier {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    if durability == Durability::Power {
        draft.as_file().sync_all()?;
    }
    // Unlike `persist`, `fs::rename` takes long paths on Windows, and on NTFS replaces a file that is being read.
    let mut draft = draft.into_temp_path();
    match fs::rename(&draft, &target) {
        Err(cause)
            if cfg!(windows) && (cause.kind() == io::ErrorKind::PermissionDenied || target.exists()) =>
        {
            replace_locked(&draft, &target)?
        }
        renamed => renamed?,
    }
    draft.disable_cleanup(true);
    Ok(())
}

fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    // `File::create_new` gives the usual permissions, where a temporary file's would be private.
    (tempfile::Builder::new().prefix(DRAFT_PREFIX).rand_bytes(DRAFT_LETTERS))
        .make_in(target.parent().unwrap_or(target), |draft| File::create_new(draft))
}

/// Windows renames nothing over a read-only file nor, on some file systems, over an open one. Such a file can still
/// be moved aside first, which leaves the name empty for an instant, but never shows half a file.
fn replace_locked(draft: &Path, target: &Path) -> io::Result<()> {
    let mut outcome = Ok(());
    for pause in PAUSES_MS {
        thread::sleep(Duration::from_millis(pause));
        outcome = fs::rename(draft, target).or_else(|_| swap_in(draft, target));
        if outcome.is_ok() {
            break;
        }
    }
    outcome
        .map_err(|cause| io::Error::new(cause.kind(), format!("{cause}; close any program that has it open")))
}

/// The earlier file is deleted only once another has its name.
fn swap_in(draft: &Path, target: &Path) -> io::Result<()> {
    let mut aside = draft_beside(target)?.into_temp_path();
    fs::rename(target, &aside)?;
    let placed = fs::rename(draft, target);
    aside.disable_cleanup(placed.is_err() && !target.exists() && fs::rename(&aside, target).is_err());
    placed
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
