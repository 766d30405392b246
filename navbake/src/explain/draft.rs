//! A first settings file for a level, with its names listed and its frame guessed.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use glam::DVec3;
use navquery::{Unit, Up};

use crate::export::Format;
use crate::level::values;
use crate::level::{Level, LevelError, Part, better_origin, guess_frame};
use crate::settings::{LevelFile, Settings};

/// More names than this would bury the settings.
const MOST_NAMES: usize = 50;

/// The text of a commented settings file for these level files, to be saved in `folder`.
pub fn draft_settings(files: &[PathBuf], folder: &Path) -> Result<String, LevelError> {
    let mut settings = Settings { levels: files.iter().map(LevelFile::new).collect(), ..Settings::default() };
    let mut level = Level::from_settings(&settings)?;
    // Far out, faces are too coarsely rounded to show which way they look.
    settings.origin = origin_for(&level);
    if settings.origin.is_some() {
        level = Level::from_settings(&settings)?;
    }
    let (mut up, unit) = guess_frame(&level);
    if files.iter().all(|file| is_gltf(file)) {
        up = Up::Y;
    }
    // glTF should be in metres, so one that is not must say so itself.
    let states_unit = files.len() == 1 && is_gltf(&files[0]) && unit != Unit::Metre;
    let entry = |file: &PathBuf| match quoted(&relative(file, folder)) {
        path if states_unit => format!("{{ file = {path}, unit = \"{unit}\" }}"),
        path => path,
    };
    if settings.origin.is_some() && (up, unit) != (Up::Y, Unit::Metre) {
        (settings.up, settings.unit, settings.origin) = (Some(up), Some(unit), None);
        settings.levels[0].unit = states_unit.then_some(unit);
        settings.origin = origin_for(&Level::from_settings(&settings)?);
    }
    let origin = settings.origin.map_or(String::new(), |at| {
        format!(
            "origin = {:?}  # the level lies far out, and keeps its precision by counting from here\n",
            at.to_array()
        )
    });
    let length = |metres: f64| (metres / unit.metres() * 1000.0).round() / 1000.0;
    let ahead = if up == Up::Y { "[0, 0, 4]" } else { "[0, 4, 0]" };
    Ok(format!(
        include_str!("draft.txt"),
        levels = files.iter().map(entry).collect::<Vec<_>>().join(", "),
        up = up,
        unit = unit,
        origin = origin,
        radius = length(values::RADIUS),
        height = length(values::HEIGHT),
        climb = length(values::CLIMB),
        cell_size = length(values::RADIUS / 2.0),
        cell_height = length(values::RADIUS / 4.0),
        island = (length(1.0).powi(2) * 2.0).round(),
        drop_height = length(values::DROP_HEIGHT),
        jump_distance = length(values::JUMP_DISTANCE),
        large_radius = length(1.2),
        ahead = ahead,
        climb_height = length(1.5),
        markers = markers(&level),
        materials = list(&level, |part| Some(&*part.material).filter(|name| !name.is_empty())),
        objects = list(&level, |part| part.names().next()),
    ))
}

/// An origin, if the level needs one for cells of the default size.
fn origin_for(level: &Level) -> Option<DVec3> {
    let [one, other] = level.bounds()?.map(|corner| level.up().to_y_up(corner));
    better_origin(level, [one.min(other), one.max(other)], level.metres(0.2) as f32)
}

fn is_gltf(file: &Path) -> bool {
    matches!(Format::of(file), Some(Format::Gltf | Format::Glb))
}

/// The shortest path that leads from the folder to the file. Either may be spelled with `..` or symbolic links.
fn relative(file: &Path, folder: &Path) -> String {
    let spellings = |path: &Path| [std::path::absolute(path), path.canonicalize()].into_iter().flatten();
    let folder = Path::new(".").join(folder);
    let paths =
        spellings(file).flat_map(|to| spellings(&folder).filter_map(move |it| pathdiff::diff_paths(&to, it)));
    // A folder that is yet to be made has no links in it.
    let arrives = |path: &PathBuf| {
        !folder.exists() || folder.join(path).canonicalize().ok() == file.canonicalize().ok()
    };
    let shortest = paths.filter(arrives).min_by_key(|path| path.components().count());
    let path = shortest.or_else(|| spellings(file).next()).unwrap_or(file.into());
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A TOML string that stays on one line, so that it is safe in a comment too.
fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            _ if character.is_control() => _ = write!(quoted, "\\u{:04X}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// Comment lines with the commonest names, and how many triangles have each.
fn list(level: &Level, name_of: impl Fn(&Part) -> Option<&str>) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    for run in level.triangle_parts().chunk_by(|a, b| a == b) {
        if let Some(name) = name_of(&level.parts()[run[0] as usize]) {
            *counts.entry(name).or_default() += run.len();
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let shown = counts.iter().take(MOST_NAMES);
    let mut lines: Vec<_> = shown.map(|(name, count)| format!("# {count:>9}  {}", quoted(name))).collect();
    lines.extend(ending(counts.len()));
    lines.join("\n")
}

/// Comment lines with the first names of empty nodes.
fn markers(level: &Level) -> String {
    let names: BTreeSet<_> = level.marker_names().collect();
    let mut lines: Vec<_> =
        names.iter().take(MOST_NAMES).map(|name| format!("#   {}", quoted(name))).collect();
    lines.extend(ending(names.len()));
    lines.join("\n")
}

/// The last line of a list of so many names, if it needs one.
fn ending(count: usize) -> Option<String> {
    match count {
        0 => Some("#   (none)".into()),
        1..=MOST_NAMES => None,
        all => Some(format!("#   and {} more", all - MOST_NAMES)),
    }
}
