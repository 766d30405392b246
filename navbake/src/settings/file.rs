//! Settings as TOML.

use std::fmt;
use std::path::Path;

use glam::DVec3;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{LevelFile, Settings, SettingsError, unknown_name};
use crate::files::{self, FileError};

impl Settings {
    /// Reads a settings file. The level files that it names are taken relative to it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SettingsError> {
        let path = path.as_ref();
        let mut settings = parse(&files::read_text(path)?, path)?;
        for level in &mut settings.levels {
            level.file = path.with_file_name("").join(&level.file);
        }
        Ok(settings)
    }

    /// Reads settings from the text of a settings file.
    pub fn from_toml(text: &str) -> Result<Self, SettingsError> {
        parse(text, Path::new("settings"))
    }
}

fn parse(text: &str, path: &Path) -> Result<Settings, SettingsError> {
    let settings: Settings = toml::from_str(text).map_err(|error| {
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
        FileError::malformed(path, line, problem)
    })?;
    // A profile's name becomes part of a file's.
    let is_plain =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c));
    if let Some((name, _)) = settings.profiles.iter().find(|(name, _)| !is_plain(name)) {
        let problem = format!("the profile name `{name}` must be letters, digits, spaces, `_` and `-`");
        return Err(FileError::malformed(path, None, problem).into());
    }
    Ok(settings)
}

/// Serde lists the keys that it expected, each in backticks after the one that it met.
fn reword_unknown_key(message: &str) -> Option<String> {
    let mut keys = message.strip_prefix("unknown field ")?.split('`').skip(1).step_by(2);
    let key = keys.next()?;
    let home = match key.trim_start_matches("agent_") {
        "radius" | "height" | "climb" | "slope" => "agent",
        "cell_size" | "cell_height" | "tile_cells" => "voxels",
        "height_tolerance" | "min_island_area" | "remove_inside_solids" | "seeds" => "mesh",
        _ => return Some(unknown_name("key", key, keys)),
    };
    Some(format!("unknown key `{key}`; did you mean `{}` under [{home}]?", key.trim_start_matches("agent_")))
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Exactly three numbers. Left to itself, TOML would drop a fourth, and so misread `[0, 0, 1,5]`.
#[derive(Deserialize)]
#[serde(try_from = "Vec<f64>")]
struct Point(DVec3);

impl TryFrom<Vec<f64>> for Point {
    type Error = String;

    fn try_from(numbers: Vec<f64>) -> Result<Self, String> {
        match numbers[..] {
            [x, y, z] if DVec3::new(x, y, z).is_finite() => Ok(Self(DVec3::new(x, y, z))),
            _ => Err(format!("a point is 3 finite numbers, but this is {numbers:?}")),
        }
    }
}

pub(super) fn point<'de, D: Deserializer<'de>, T: From<DVec3>>(from: D) -> Result<T, D::Error> {
    Ok(Point::deserialize(from)?.0.into())
}

pub(super) fn points<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<DVec3>, D::Error> {
    Ok(Vec::<Point>::deserialize(list)?.into_iter().map(|point| point.0).collect())
}

/// A list in which each file is a path or a table.
pub(super) fn level_files<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<LevelFile>, D::Error> {
    Ok(Vec::<PathOrTable>::deserialize(list)?.into_iter().map(|entry| entry.0).collect())
}

/// An untagged enum would do, but for hiding which key of the table was wrong.
struct PathOrTable(LevelFile);

impl<'de> Deserialize<'de> for PathOrTable {
    fn deserialize<D: Deserializer<'de>>(entry: D) -> Result<Self, D::Error> {
        entry.deserialize_any(PathOrTableVisitor).map(Self)
    }
}

struct PathOrTableVisitor;

impl<'de> Visitor<'de> for PathOrTableVisitor {
    type Value = LevelFile;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a path, or a table with a `file`")
    }

    fn visit_str<E: de::Error>(self, path: &str) -> Result<LevelFile, E> {
        Ok(LevelFile::new(path))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<LevelFile, A::Error> {
        LevelFile::deserialize(de::value::MapAccessDeserializer::new(table))
    }
}

/// An optional value that is written as its `Display` and read by its `FromStr`.
pub(super) mod spelled {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    pub(crate) fn serialize<S: Serializer>(value: &Option<impl Display>, to: S) -> Result<S::Ok, S::Error> {
        value.as_ref().map(ToString::to_string).serialize(to)
    }

    pub(crate) fn deserialize<'de, D, T>(from: D) -> Result<Option<T>, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr<Err: Display>,
    {
        Option::<String>::deserialize(from)?.map(|word| word.parse().map_err(de::Error::custom)).transpose()
    }
}

/// A table of named tables, kept in the order of the file.
pub(super) mod named {
    use indexmap::IndexMap;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(
        all: &[(String, impl Serialize)],
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_map(all.iter().map(|(name, value)| (name, value)))
    }

    pub(crate) fn deserialize<'de, D, T>(from: D) -> Result<Vec<(String, T)>, D::Error>
    where
        D: Deserializer<'de>,
        T: Deserialize<'de>,
    {
        Ok(IndexMap::<String, T>::deserialize(from)?.into_iter().collect())
    }
}
