//! A first settings file for a level, with its names listed and its frame guessed.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use navquery::{Unit, Up};

use crate::level::{Level, LevelError, Part, guess_frame};
use crate::settings::{LevelFile, Settings};

/// More names than this would bury the settings.
const MOST_NAMES: usize = 50;

/// The text of a commented settings file for these level files, to be saved in `folder`.
pub fn draft_settings(files: &[PathBuf], folder: &Path) -> Result<String, LevelError> {
    let levels = files.iter().map(LevelFile::new).collect();
    let level = Level::from_settings(&Settings { levels, ..Settings::default() })?;
    let (mut up, unit) = guess_frame(&level);
    if files.iter().all(|file| is_gltf(file)) {
        up = Up::Y;
    }
    let entry = |file: &PathBuf| match quoted(&relative(file, folder)) {
        // glTF should be in metres, so one that is not must say so itself.
        path if is_gltf(file) && files.len() == 1 && unit != Unit::Metre => {
            format!("{{ file = {path}, unit = \"{unit}\" }}")
        }
        path => path,
    };
    let length = |metres: f64| (metres / unit.metres() * 1000.0).round() / 1000.0;
    let ahead = if up == Up::Y { "[0, 0, 4]" } else { "[0, 4, 0]" };
    Ok(format!(
        include_str!("draft.txt"),
        levels = files.iter().map(entry).collect::<Vec<_>>().join(", "),
        up = up,
        unit = unit,
        radius = length(0.4),
        height = length(1.8),
        climb = length(0.4),
        cell_size = length(0.2),
        cell_height = length(0.1),
        island = (length(1.0).powi(2) * 2.0).round(),
        drop_height = length(2.5),
        jump_distance = length(2.0),
        large_radius = length(1.2),
        ahead = ahead,
        materials = list(&level, |part| Some(&*part.material).filter(|name| !name.is_empty())),
        objects = list(&level, |part| part.names().next()),
    ))
}

fn is_gltf(file: &Path) -> bool {
    !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj"))
}

fn relative(file: &Path, folder: &Path) -> String {
    let [file, folder] =
        [file, &folder.join(".")].map(|path| std::path::absolute(path).unwrap_or(path.into()));
    let path = pathdiff::diff_paths(&file, folder).unwrap_or(file);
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
    match counts.len() {
        0 => lines.push("#   (none)".into()),
        1..=MOST_NAMES => {}
        all => lines.push(format!("#   and {} more", all - MOST_NAMES)),
    }
    lines.join("\n")
}
