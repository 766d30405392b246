//! Reads a settings file, and lays it over those that it includes.

use std::path::{Path, PathBuf};
use std::{fs, io};

use toml::{Table, Value};

use super::{Settings, SettingsError, unknown_name};
use crate::files::{self, FileError, shown};

/// Far more than a studio, a game and a level need.
const MAX_INCLUDED: usize = 64;

type ReadText<'a> = &'a dyn Fn(&Path) -> Result<String, FileError>;

impl Settings {
    /// Reads a settings file and those that it includes. Each path is taken relative to the file that has it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SettingsError> {
        Self::load_with(path, |file| fs::read(file))
    }

    /// As [`Settings::load`], but the bytes of every file come from `read`: from memory or an archive.
    pub fn load_with<B: AsRef<[u8]>>(
        path: impl AsRef<Path>,
        read: impl Fn(&Path) -> io::Result<B>,
    ) -> Result<Self, SettingsError> {
        let read_text = |file: &Path| match read(file) {
            Ok(bytes) => Ok(files::decode_text(bytes.as_ref())),
            Err(cause) => Err(FileError::read(file, cause)),
        };
        Self::read(&read_text(path.as_ref())?, path.as_ref(), &read_text)
    }

    /// Reads settings from the text of a settings file. Its paths are relative to the current folder.
    pub fn from_toml(text: &str) -> Result<Self, SettingsError> {
        Self::read(text, Path::new("settings"), &|file| files::read_text(file))
    }

    /// The files that were read through `include`.
    pub fn included_files(&self) -> &[PathBuf] {
        &self.included
    }

    fn read(text: &str, path: &Path, read_text: ReadText) -> Result<Self, SettingsError> {
        let mut stack = Stack::default();
        let mut settings = stack.push(text, path, read_text)?;
        if !stack.included.is_empty() {
            settings =
                stack.table.try_into().map_err(|it| FileError::malformed(path, None, it.to_string()))?;
        }
        settings.check_profile_names().map_err(|problem| FileError::malformed(path, None, problem))?;
        Ok(Self { levels: stack.levels, included: stack.included, ..settings })
    }
}

/// Files laid one over another, each over those that it includes.
#[derive(Default)]
struct Stack {
    table: Table,
    /// Kept out of the table, since a path need not be text.
    levels: Vec<super::LevelFile>,
    included: Vec<PathBuf>,
    /// The true paths of the files begun, and whether each is finished.
    begun: Vec<(PathBuf, bool)>,
}

impl Stack {
    /// Gives what the file itself says. Each is checked alone first, since only then are its lines known.
    fn push(&mut self, text: &str, path: &Path, read_text: ReadText) -> Result<Settings, SettingsError> {
        let (mut own, number) = (parse(text, path)?, self.begun.len());
        let malformed = |problem: String| FileError::malformed(path, None, problem);
        let beside = |file: &Path| path.with_file_name("").join(file);
        self.begun.push((path.canonicalize().unwrap_or(path.into()), false));
        for file in std::mem::take(&mut own.include).iter().map(|file| beside(file)) {
            let text = read_text(&file).map_err(|error| malformed(format!("`include`: {error}")))?;
            let real = file.canonicalize().unwrap_or(file.clone());
            match self.begun.iter().find(|(known, _)| *known == real) {
                Some((_, true)) => continue,
                Some(_) => Err(malformed(format!("including {} goes round in a circle", shown(&file))))?,
                None if self.included.len() == MAX_INCLUDED => {
                    Err(malformed(format!("more than {MAX_INCLUDED} files are included")))?
                }
                None => self.included.push(file.clone()),
            }
            self.push(&text, &file, read_text)?;
        }
        self.begun[number].1 = true;
        for mut level in std::mem::take(&mut own.levels) {
            level.file = beside(&level.file);
            self.levels.push(level);
        }
        if !self.included.is_empty() {
            self.add_table(text).map_err(malformed)?;
        }
        Ok(own)
    }

    fn add_table(&mut self, text: &str) -> Result<(), String> {
        let mut own: Table = text.parse().map_err(|error: toml::de::Error| error.to_string())?;
        own.retain(|key, _| !matches!(key, "include" | "levels"));
        for key in ["up", "unit"] {
            if let (Some(ours), Some(theirs)) = (own.get(key), self.table.get(key))
                && ours != theirs
            {
                return Err(format!(
                    "its `{key}` is {ours}, but the included lengths and points are for {theirs}"
                ));
            }
        }
        lay_over(&mut self.table, own);
        Ok(())
    }
}

/// Tables merge key by key, and lists add up. A point is one value, and is replaced like any other.
fn lay_over(under: &mut Table, over: Table) {
    let is_point = |list: &[Value]| matches!(list.first(), Some(Value::Integer(_) | Value::Float(_)));
    for (key, value) in over {
        match (under.get_mut(&key), value) {
            (Some(Value::Table(under)), Value::Table(over)) => lay_over(under, over),
            (Some(Value::Array(under)), Value::Array(over)) if !is_point(&over) => under.extend(over),
            (_, value) => _ = under.insert(key, value),
        }
    }
}

fn parse(text: &str, path: &Path) -> Result<Settings, SettingsError> {
    toml::from_str(text).map_err(|error| {
        let line = error.span().map(|span| text.bytes().take(span.start).filter(|&b| b == b'\n').count() + 1);
        let mut problem = reword_unknown_key(error.message()).unwrap_or_else(|| error.message().to_owned());
        if let Some(source) = line.and_then(|line| text.lines().nth(line - 1)) {
            problem += &format!(" (in `{:.80}`)", source.trim());
            if error.message().ends_with("expected a sequence") {
                problem += if source.trim().starts_with('[') {
                    "; a list of tables takes double brackets, as in [[links]]"
                } else {
                    "; a list goes in brackets, as in [\"Water\"] or [[6, 0, 8]]"
                };
            }
            if source.contains(['\u{a0}', '“', '”', '‘', '’']) {
                problem += "; TOML takes only plain spaces and straight quotes";
            }
        }
        FileError::malformed(path, line, problem).into()
    })
}

/// Serde lists the keys that it expected, each in backticks after the one that it met.
fn reword_unknown_key(message: &str) -> Option<String> {
    let mut keys = message.strip_prefix("unknown field ")?.split('`').skip(1).step_by(2);
    let key = keys.next()?;
    let home = match key.trim_start_matches("agent_") {
        "radius" | "height" | "climb" | "slope" | "max_gap" | "min_tread" | "ledge_margin" => "agent",
        "cell_size" | "cell_height" | "tile_cells" => "voxels",
        "height_tolerance" | "min_island_area" | "remove_inside_solids" | "seeds" => "mesh",
        "drop_height" | "jump_distance" | "jump_rise" | "climb_height" | "min_detour" => "auto_links",
        _ => return Some(unknown_name("key", key, keys)),
    };
    // Only a profile has both of these.
    let in_profile = home != "agent" && message.contains("`radius`") && message.contains("`voxels`");
    let (own, within) = (key.trim_start_matches("agent_"), if in_profile { "profiles.NAME." } else { "" });
    Some(format!("unknown key `{key}`; did you mean `{own}` under [{within}{home}]?"))
}
