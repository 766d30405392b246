//! Why settings were refused, and what the user may have meant.

use crate::files::{FileError, printable};

/// Why settings cannot be read, or cannot bake a level.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// The settings file is unreadable or malformed.
    #[error(transparent)]
    File(#[from] FileError),
    /// A value is outside what its key allows.
    #[error("{}: {}", printable(key), printable(problem))]
    #[non_exhaustive]
    Invalid {
        /// The key as the settings file spells it: `agent.radius`, say.
        key: String,
        /// What is wrong with its value.
        problem: String,
    },
    /// At these settings the level passes a stated limit.
    #[error("the level needs {needed:.3e} {what}, and the limit is {limit:.3e}: {}", printable(advice))]
    #[non_exhaustive]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// About how many the bake would need.
        needed: f64,
        /// The most allowed.
        limit: f64,
        /// What to change.
        advice: String,
    },
    /// The level lies so far from the origin that f32 cannot hold a quarter of a cell.
    #[error("{reach:.0} from the origin, f32 no longer holds a quarter of a cell: {}", printable(advice))]
    #[non_exhaustive]
    Imprecise {
        /// The largest coordinate, with the origin subtracted.
        reach: f64,
        /// What to change.
        advice: String,
    },
}

impl SettingsError {
    pub(crate) fn invalid(key: impl Into<String>, problem: impl Into<String>) -> Self {
        Self::Invalid { key: key.into(), problem: problem.into() }
    }
}

/// Says that `name` is no known `kind`, with the nearest that is, or else all of them.
pub(crate) fn unknown_name<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(name, &known) {
        Some(nearest) => format!("unknown {kind} `{name}`; did you mean `{nearest}`?"),
        None if known.is_empty() => format!("unknown {kind} `{name}`; there are none"),
        None => format!("unknown {kind} `{name}`; the known ones are `{}`", known.join("`, `")),
    }
}

/// The known name most like `name`, if any is like it at all.
pub(crate) fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = name.to_lowercase();
    let scored = known.iter().map(|&other| (strsim::jaro_winkler(&name, &other.to_lowercase()), other));
    scored.filter(|(likeness, _)| *likeness > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
}
