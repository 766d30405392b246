//! Reads maps of every kind, and Moving AI's scenario files.

use std::path::Path;

use glam::IVec3;
use navquery::grid::{Cell, CellMap, Grid, GridError, Volume};

use crate::files::{FileError, read_text};

/// A map that was read from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum MapFile {
    /// A baked grid, or a `.map`.
    Grid(Grid),
    /// A baked volume, or a `.3dmap`.
    Volume(Volume),
}

/// Reads a baked grid or volume, or a Moving AI `.map` or `.3dmap`. The contents say which, not the name.
pub fn read_map(path: impl AsRef<Path>) -> Result<MapFile, FileError> {
    let path = path.as_ref();
    let bytes = std::fs::read(path).map_err(|cause| FileError::read(path, cause))?;
    let map = if Grid::is_stored_in(&bytes) {
        Grid::from_bytes(&bytes).map(MapFile::Grid)
    } else if Volume::is_stored_in(&bytes) {
        Volume::from_bytes(&bytes).map(MapFile::Volume)
    } else if bytes.starts_with(b"\x89NAV") {
        return Err(FileError::malformed(
            path,
            None,
            "this is a navmesh, and no grid or flight volume; bake the level as one of those",
        ));
    } else {
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        match text.split_whitespace().next() {
            Some(word) if word.eq_ignore_ascii_case("voxel") => {
                Volume::from_moving_ai(&text).map(MapFile::Volume)
            }
            _ => Grid::from_moving_ai(&text).map(MapFile::Grid),
        }
    };
    map.map_err(|error| match error {
        GridError::Text { line, problem, .. } => FileError::malformed(path, Some(line), problem),
        other => FileError::malformed(path, None, other.to_string()),
    })
}

/// Reads the start and goal of each query in a Moving AI `.scen` or `.3dscen` file, and checks that they
/// are in `map`. A line with only the two cells' coordinates is a query too.
pub fn read_scenarios<C: Cell>(path: impl AsRef<Path>, map: &CellMap<C>) -> Result<Vec<[C; 2]>, FileError> {
    let (path, text) = (path.as_ref(), read_text(&path)?);
    let lines = (1..).zip(text.lines().map(str::trim));
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).peekable();
    let versioned = lines.next_if(|(_, line)| line.to_ascii_lowercase().starts_with("version")).is_some();
    // A volume's file names its map once, after the version.
    lines.next_if(|(_, line)| {
        versioned && C::AXES == 3 && line.split_whitespace().take(3).any(|word| word.parse::<f64>().is_err())
    });
    let read = |(number, line)| {
        read_query(line, map).map_err(|problem| FileError::malformed(path, Some(number), problem))
    };
    let queries: Vec<[C; 2]> = lines.map(read).collect::<Result<_, _>>()?;
    if queries.is_empty() {
        Err(FileError::malformed(path, None, "there are no queries in it"))
    } else {
        Ok(queries)
    }
}

fn read_query<C: Cell>(line: &str, map: &CellMap<C>) -> Result<[C; 2], String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let coordinates = match (C::AXES, words.len()) {
        (2, 4) | (3, 6..=8) => &words[..2 * C::AXES],
        // The map's name may hold spaces, so count back from the path's length at the end.
        (2, count @ 9..) => &words[count - 5..count - 1],
        (2, count) => {
            return Err(format!("expected 4 or 9 fields with spaces or tabs between them, found {count}"));
        }
        (_, count) => {
            return Err(format!("expected 6 or 8 fields with spaces or tabs between them, found {count}"));
        }
    };
    let (mut cells, size) = ([IVec3::ZERO; 2], map.size().widen());
    for (at, word) in coordinates.iter().enumerate() {
        let (axis, inside) = (at % C::AXES, 0..size[at % C::AXES]);
        cells[at / C::AXES][axis] =
            word.parse().ok().filter(|value| inside.contains(value)).ok_or_else(|| {
                format!(
                    "{} is `{word}`, but on this map it is a whole number from 0 to {}",
                    ["x", "y", "z"][axis],
                    inside.end - 1
                )
            })?;
    }
    Ok(cells.map(C::narrow))
}
