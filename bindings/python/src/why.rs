//! Says what removed a place from the mesh, or what blocks a route.

use std::collections::BTreeMap;

use navbake::explain;
use pyo3::prelude::*;

use crate::arrays::{Numbers, point};
use crate::errors::bake_error;
use crate::level::{Level, Settings, or_default};
use crate::threads::in_parallel;

/// Why a place or a route is as it is.
#[pyclass(frozen, get_all, module = "navbake")]
pub(crate) struct Explanation {
    /// The cause, for programs: "walkable" if nothing is wrong.
    reason: String,
    /// Where the cause lies.
    at: (f64, f64, f64),
    /// The cause and its measure, for people.
    message: String,
    /// Keys of the settings, with values as TOML, that together get past the cause.
    changes: BTreeMap<String, String>,
    /// The smallest object whose removal opens the route.
    object: Option<String>,
}

impl From<explain::Explanation> for Explanation {
    fn from(answer: explain::Explanation) -> Self {
        Self {
            reason: serde_json::json!(answer.reason).as_str().unwrap_or_default().to_owned(),
            at: answer.at.into(),
            message: answer.message,
            changes: answer.changes.into_iter().map(|change| (change.key, change.value)).collect(),
            object: answer.object,
        }
    }
}

#[pymethods]
impl Explanation {
    fn __str__(&self) -> &str {
        &self.message
    }

    fn __repr__(&self) -> String {
        format!("<Explanation {}: {}>", self.reason, self.message)
    }
}

/// Says why a place has no mesh.
#[pyfunction]
#[pyo3(signature = (level, at, settings = None))]
pub(crate) fn why_at(
    py: Python,
    level: &Level,
    at: Numbers,
    settings: Option<&Settings>,
) -> PyResult<Explanation> {
    let (settings, at) = (or_default(settings), point(&at, "at")?);
    in_parallel(py, || explain::why_at(&level.0, &settings, at))?.map(Into::into).map_err(bake_error)
}

/// Says what blocks the way from one place to another.
#[pyfunction]
#[pyo3(signature = (level, start, goal, settings = None))]
pub(crate) fn why_route(
    py: Python,
    level: &Level,
    start: Numbers,
    goal: Numbers,
    settings: Option<&Settings>,
) -> PyResult<Explanation> {
    let (settings, start, goal) = (or_default(settings), point(&start, "start")?, point(&goal, "goal")?);
    in_parallel(py, || explain::why_route(&level.0, &settings, start, goal))?
        .map(Into::into)
        .map_err(bake_error)
}
