//! The agents of a settings file, each of which has a mesh of its own.

use std::path::{Path, PathBuf};

use anyhow::Result;
use navbake::Settings;

/// The main agent, whose name is `None`, or a profile.
pub(crate) struct Profile {
    pub(crate) name: Option<String>,
    pub(crate) settings: Settings,
}

impl Profile {
    pub(crate) fn new(settings: &Settings, name: Option<&String>) -> Result<Self> {
        let settings = name.map_or_else(|| Ok(settings.clone()), |name| settings.for_profile(name))?;
        Ok(Self { name: name.cloned(), settings })
    }

    /// The main agent comes first.
    pub(crate) fn all(settings: &Settings) -> Result<Vec<Self>> {
        let names = settings.profiles.iter().map(|(name, _)| Some(name));
        [None].into_iter().chain(names).map(|name| Self::new(settings, name)).collect()
    }

    /// `town.nav` for the main mesh, and `town.ogre.nav` for a profile.
    pub(crate) fn file(&self, path: &Path) -> PathBuf {
        match (&self.name, path.extension()) {
            (None, _) => path.to_owned(),
            (Some(name), None) => path.with_extension(name),
            (Some(name), Some(extension)) => path.with_extension(name).with_added_extension(extension),
        }
    }

    /// What goes before a line about this agent.
    pub(crate) fn label(&self) -> String {
        self.name.as_ref().map_or(String::new(), |name| format!("profile {name}: "))
    }
}
