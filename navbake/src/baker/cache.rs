//! Keeps baked tiles on disk, under a hash of everything that went into them.
//!
//! An entry is written beside its place and renamed into it, so processes can share a cache and a killed one
//! leaves no half entry. It starts with a checksum, and whatever fails to read is simply baked again.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use navquery::Tile;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::BakeError;
use super::report::{Stage, Stopwatch};
use super::tile::{BakedTile, Job};
use crate::Warning;
use crate::files::{self, Durability, FileError};

/// Part of every key. Raise the number with any change to what a job bakes into, or to an entry's layout.
const BAKER_VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+3");
const EXTENSION: &str = "tile";
/// A draft lives for milliseconds. An hour also allows for the clocks of machines that share a cache.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

pub(super) struct Cache {
    directory: PathBuf,
    /// Why an entry could not be written. The bake goes on without it.
    failure: Mutex<Option<io::Error>>,
}

impl Cache {
    pub(super) fn new(directory: PathBuf) -> Self {
        Self { directory, failure: Mutex::default() }
    }

    /// An error if any entry could not be written since the last call.
    pub(super) fn check_written(&self) -> Result<(), FileError> {
        let failure = self.failure.lock().unwrap_or_else(PoisonError::into_inner).take();
        failure.map_or(Ok(()), |cause| Err(FileError::write(&self.directory, cause)))
    }

    /// The same as a warning, for a bake that has its mesh anyway.
    pub(super) fn warning(&self) -> Option<Warning> {
        let error = self.check_written().err()?;
        Some(Warning::new("cache_not_written", format!("the cache was not brought up to date: {error}")))
    }

    fn write(&self, path: &Path, bytes: &[u8]) {
        let written = fs::create_dir_all(&self.directory)
            .and_then(|()| files::replace(path, bytes, Durability::Process));
        // Another bake may have written the same entry, and on Windows have it locked.
        if let Err(cause) = written
            && read(path).is_none()
        {
            *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(cause);
        }
    }

    pub(super) fn get_or_make(
        &self,
        job: &Job,
        stopwatch: &mut Stopwatch,
        make: impl FnOnce(&mut Stopwatch) -> Result<BakedTile, BakeError>,
    ) -> Result<BakedTile, BakeError> {
        let path = self.directory.join(format!("{:032x}.{EXTENSION}", key(job)));
        let found = read(&path).filter(|found| found.tile.key() == job.window.key);
        stopwatch.lap(Stage::Cache);
        if let Some(tile) = found {
            return Ok(tile);
        }
        let tile = make(stopwatch)?;
        // A tile that earns a warning is baked, and warned about, every time.
        if tile.lost.is_empty() && tile.reversed.is_none() {
            self.write(&path, &encode(&tile.tile));
        }
        stopwatch.lap(Stage::Cache);
        Ok(tile)
    }
}

fn key(job: &Job) -> u128 {
    let mut hasher = Xxh3::new();
    hasher.update(BAKER_VERSION.as_bytes());
    job.hash(&mut hasher);
    hasher.digest128()
}

/// A checksum, then the tile.
fn encode(tile: &Tile) -> Vec<u8> {
    let body = tile.to_bytes();
    [&xxh3_64(&body).to_le_bytes()[..], &body].concat()
}

fn read(path: &Path) -> Option<BakedTile> {
    let (mut file, mut bytes) = (File::open(path).ok()?, Vec::new());
    file.read_to_end(&mut bytes).ok()?;
    // Tells `trim_cache` that the entry is in use. Only its owner may, so other users leave the time of access.
    // Windows wants a handle that can write.
    let touch = |file: File| file.set_modified(SystemTime::now());
    let _ = touch(file).or_else(|_| File::options().write(true).open(path).and_then(touch));
    let (checksum, body) = bytes.split_first_chunk()?;
    let tile = (u64::from_le_bytes(*checksum) == xxh3_64(body)).then(|| Tile::from_bytes(body).ok())??;
    Some(BakedTile::plain(Arc::new(tile)))
}

/// Deletes the entries that were used longest ago until a cache holds at most `max_bytes`, and the temporary files
/// that killed bakes left in it. Gives the bytes freed.
///
/// It touches no other files, and is safe while bakes use the cache. An entry that this user may not delete is
/// passed over, and is an error only if the cache stays too large for it.
pub fn trim_cache(directory: impl AsRef<Path>, max_bytes: u64) -> Result<u64, FileError> {
    let directory = directory.as_ref();
    let listing = fs::read_dir(directory).map_err(|cause| FileError::read(directory, cause))?;
    let (mut entries, mut freed) = (Vec::new(), 0);
    for path in listing.filter_map(|entry| Some(entry.ok()?.path())) {
        let Some((used, length)) = last_use_and_length(&path) else { continue };
        if is_entry(&path) {
            entries.push((used, length, path));
        } else if files::is_draft(&path) && used.elapsed().is_ok_and(|age| age > ABANDONED_AFTER) {
            freed += fs::remove_file(&path).map_or(0, |()| length);
        }
    }
    entries.sort();
    let (mut held, mut refusal) = (entries.iter().map(|entry| entry.1).sum::<u64>(), None);
    for (_, length, path) in entries {
        if held <= max_bytes {
            break;
        }
        match fs::remove_file(&path) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                refusal = Some(FileError::write(&path, cause))
            }
            _ => (held, freed) = (held - length, freed + length),
        }
    }
    refusal.filter(|_| held > max_bytes).map_or(Ok(freed), Err)
}

fn last_use_and_length(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok().max(metadata.accessed().ok())?, metadata.len()))
}

fn is_entry(path: &Path) -> bool {
    let is_key = |stem: &str| stem.len() == 32 && stem.bytes().all(|digit| digit.is_ascii_hexdigit());
    path.extension().is_some_and(|extension| extension == EXTENSION)
        && path.file_stem().and_then(|stem| stem.to_str()).is_some_and(is_key)
}
