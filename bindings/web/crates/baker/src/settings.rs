//! Settings as the text of a file, which is what a user keeps.

use std::io;
use std::path::{Path, PathBuf};

use runtime::{Result, from_js};
use wasm_bindgen::prelude::*;

use crate::edit;
use crate::files::Files;

/// A settings file that has been read. It includes no other.
#[wasm_bindgen]
pub struct Settings {
    pub(crate) path: PathBuf,
    text: String,
    pub(crate) values: navbake::Settings,
}

#[wasm_bindgen]
impl Settings {
    /// Reads the text of a file.
    pub fn parse(path: &str, text: String) -> Result<Settings> {
        Self::read(path.as_ref(), text)
    }

    /// Reads one of some files, and merges into it those that it includes.
    pub fn load(path: &str, files: &Files) -> Result<Settings> {
        let (values, path) = (navbake::Settings::load_with(path, |path| files.read(path))?, Path::new(path));
        // Keep the user's own text, with its comments, where that says the same.
        let text =
            str::from_utf8(files.read(path)?).map(|text| text.trim_start_matches('\u{feff}').to_owned());
        match text.ok().and_then(|text| Self::read(path, text).ok()) {
            Some(own) if own.values == values => Ok(own),
            _ => Self::written(path, &values),
        }
    }

    /// Reads an object that has the keys of a file.
    pub fn from_table(table: JsValue) -> Result<Settings> {
        Self::parse("settings", toml::to_string(&from_js::<toml::Table>(table)?)?)
    }

    /// The file's text.
    pub fn text(&self) -> String {
        self.text.clone()
    }

    /// The file's values, in their long forms.
    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string(&toml::Table::try_from(&self.values)?)?)
    }

    /// The settings of one profile.
    pub fn for_profile(&self, name: &str) -> Result<Settings> {
        Self::written(&self.path, &self.values.for_profile(name)?)
    }

    /// A copy with new values, each a dotted key and its TOML. They are checked together.
    pub fn with_lines(&self, lines: JsValue) -> Result<Settings> {
        let mut document = self.text.parse()?;
        for (key, value) in from_js::<Vec<(String, String)>>(lines)? {
            edit::set(&mut document, &key, value.parse()?)?;
        }
        Self::read(&self.path, document.to_string())
    }

    /// A copy with a new value for a dotted key, or without the key if the value is `undefined`.
    pub fn with_value(&self, key: &str, value: JsValue) -> Result<Settings> {
        let mut document = self.text.parse()?;
        match from_js::<Option<toml::Value>>(value)? {
            Some(value) => edit::set(&mut document, key, value.to_string().parse()?)?,
            None => edit::remove(&mut document, key)?,
        }
        Self::read(&self.path, document.to_string())
    }

    /// A copy with one more table in a list, such as `links`.
    pub fn with_entry(&self, list: &str, entry: JsValue) -> Result<Settings> {
        let mut document = self.text.parse()?;
        edit::push(&mut document, list, from_js::<toml::Value>(entry)?.to_string().parse()?)?;
        Self::read(&self.path, document.to_string())
    }

    /// A copy without one table of a list.
    pub fn without_entry(&self, list: &str, index: usize) -> Result<Settings> {
        let mut document = self.text.parse()?;
        edit::remove_at(&mut document, list, index)?;
        Self::read(&self.path, document.to_string())
    }
}

impl Settings {
    fn read(path: &Path, text: String) -> Result<Self> {
        // The library takes any line ending, and the editor only TOML's own.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let alone = || io::Error::new(io::ErrorKind::NotFound, "it is not among the files given");
        let values =
            navbake::Settings::load_with(path, |file| (file == path).then_some(&text).ok_or_else(alone))?;
        Ok(Self { path: path.to_owned(), text, values })
    }

    /// The paths in `values` already lead from where `path` does, so the new file loses its folder.
    fn written(path: &Path, values: &navbake::Settings) -> Result<Self> {
        Self::read(path.file_name().unwrap_or_default().as_ref(), toml::to_string(values)?)
    }
}
