//! Something that the user should know about a bake that still went through.

use std::fmt;

use glam::DVec3;
use serde::Serialize;

/// Something doubtful in the level or the settings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// The kind of warning, for programs: `unmatched_pattern`, say.
    pub code: &'static str,
    /// The warning, for people.
    pub message: String,
    /// The link, object or pattern concerned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The place concerned, in the coordinates of the level's files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<DVec3>,
}

impl Warning {
    pub(crate) fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), name: None, at: None }
    }

    pub(crate) fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub(crate) fn at(self, at: DVec3) -> Self {
        Self { at: Some(at), ..self }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&crate::files::printable(&self.message))
    }
}
