//! One file of a level, and where it goes.

use std::path::PathBuf;

use glam::DVec3;
use navquery::{Unit, Up};
use serde::{Deserialize, Deserializer, Serialize};

use super::forms::{self, Form, Place, Point};

/// One OBJ, glTF, GLB, STL or PLY file of a level. It is scaled, turned and then moved, all in the level's axes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "LevelTable", into = "LevelTable")]
#[non_exhaustive]
pub struct LevelFile {
    /// Where the file is.
    pub file: PathBuf,
    /// The file's own up axis. The default is +Y for glTF, and else the level's.
    pub up: Option<Up>,
    /// The file's own unit. The default is a metre for glTF, and else the level's.
    pub unit: Option<Unit>,
    /// Stretches the file's geometry along each axis. A negative factor mirrors it, and floors still face up.
    pub scale: DVec3,
    /// Turns it about its own zero, in degrees anticlockwise as seen from above.
    pub turn: f64,
    /// Moves it, in the level's unit.
    pub translate: DVec3,
    /// In place of `translate`, the name of something in an earlier file to move its zero to.
    pub translate_name: Option<String>,
}

impl LevelFile {
    /// A file that stays where it is.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        LevelTable { file: file.into(), up: None, unit: None, scale: None, turn: 0.0, translate: None }.into()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelTable {
    file: PathBuf,
    #[serde(default, with = "forms::spelled")]
    up: Option<Up>,
    #[serde(default, with = "forms::spelled")]
    unit: Option<Unit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<Form<f64, Point>>,
    #[serde(default, skip_serializing_if = "forms::is_default")]
    turn: f64,
    translate: Option<Place>,
}

impl From<LevelTable> for LevelFile {
    fn from(LevelTable { file, up, unit, scale, turn, translate }: LevelTable) -> Self {
        let scale = match scale.unwrap_or(Form::Short(1.0)) {
            Form::Short(factor) => DVec3::splat(factor),
            Form::Long(Point(factors)) => factors,
        };
        let (translate, translate_name) = translate.map(Place::split).unwrap_or_default();
        Self { file, up, unit, scale, turn, translate, translate_name }
    }
}

impl From<LevelFile> for LevelTable {
    fn from(LevelFile { file, up, unit, scale, turn, translate, translate_name }: LevelFile) -> Self {
        let scale = (scale != DVec3::ONE).then_some(Form::Long(Point(scale)));
        Self { file, up, unit, scale, turn, translate: Some(Place::new(translate, translate_name)) }
    }
}

/// A list in which each file is a path or a table.
pub(super) fn list<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<LevelFile>, D::Error> {
    let file = |entry: Form<PathBuf, LevelFile>| match entry {
        Form::Short(path) => LevelFile::new(path),
        Form::Long(file) => file,
    };
    Ok(Vec::deserialize(list)?.into_iter().map(file).collect())
}
