//! Turns errors into Python's exceptions.

use navbake::files::FileError;
use navbake::{LevelError, SettingsError, Warning};
use pyo3::exceptions::{PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    navbake,
    BakeError,
    PyRuntimeError,
    "A bake gave no mesh, as when nothing is walkable."
);
pyo3::create_exception!(
    navbake,
    BakeWarning,
    PyUserWarning,
    "Something doubtful in the level or the settings."
);

pub(crate) fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The kind of an I/O error chooses the subclass of `OSError`.
pub(crate) fn file_error(error: FileError) -> PyErr {
    match &error {
        FileError::Read { cause, .. } | FileError::Write { cause, .. } => {
            std::io::Error::new(cause.kind(), error.to_string()).into()
        }
        _ => value_error(error),
    }
}

pub(crate) fn settings_error(error: SettingsError) -> PyErr {
    if let SettingsError::File(error) = error { file_error(error) } else { value_error(error) }
}

pub(crate) fn level_error(error: LevelError) -> PyErr {
    if let LevelError::File(error) = error { file_error(error) } else { value_error(error) }
}

pub(crate) fn bake_error(error: navbake::BakeError) -> PyErr {
    match error {
        navbake::BakeError::Settings(error) => settings_error(error),
        navbake::BakeError::Cache(error) => file_error(error),
        _ => BakeError::new_err(error.to_string()),
    }
}

/// It fails if the program has turned warnings into errors.
pub(crate) fn warn(py: Python, warning: &Warning) -> PyResult<()> {
    let raised = BakeWarning::new_err(warning.to_string()).into_value(py).into_bound(py);
    raised.setattr("code", warning.code)?;
    raised.setattr("name", &warning.name)?;
    raised.setattr("at", warning.at.map(<(f64, f64, f64)>::from))?;
    py.import("warnings")?.call_method1("warn", (raised,)).map(drop)
}
