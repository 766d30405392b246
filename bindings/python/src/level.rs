//! What goes into a bake.

use std::path::PathBuf;

use navbake::settings::LevelFile;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use crate::arrays::{self, Numbers};
use crate::errors::{level_error, settings_error};
use crate::threads::in_parallel;

/// Everything that decides a bake, from the text of a settings file.
#[pyclass(frozen, module = "navbake")]
pub(crate) struct Settings(navbake::Settings);

#[pymethods]
impl Settings {
    #[new]
    #[pyo3(signature = (toml = ""))]
    fn new(toml: &str) -> PyResult<Self> {
        navbake::Settings::from_toml(toml).map(Self).map_err(settings_error)
    }

    /// Reads a settings file. Its paths are relative to it.
    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        navbake::Settings::load(path).map(Self).map_err(settings_error)
    }

    /// The settings of the agent with this name.
    fn for_profile(&self, name: &str) -> PyResult<Self> {
        self.0.for_profile(name).map(Self).map_err(settings_error)
    }
}

pub(crate) fn or_default(settings: Option<&Settings>) -> navbake::Settings {
    settings.map(|settings| settings.0.clone()).unwrap_or_default()
}

/// Named triangles. It takes the settings' up axis, unit and origin, and starts with the files that they list.
#[pyclass(module = "navbake")]
pub(crate) struct Level(pub(crate) navbake::Level);

impl Level {
    fn read(py: Python, settings: &navbake::Settings) -> PyResult<Self> {
        in_parallel(py, || navbake::Level::from_settings(settings))?.map(Self).map_err(level_error)
    }
}

#[pymethods]
impl Level {
    #[new]
    #[pyo3(signature = (settings = None))]
    fn new(py: Python, settings: Option<&Settings>) -> PyResult<Self> {
        let settings = or_default(settings);
        if !settings.levels.is_empty() {
            return Self::read(py, &settings);
        }
        let (up, unit) = (settings.up.unwrap_or_default(), settings.unit.unwrap_or_default());
        Ok(Self(navbake::Level::with_origin(up, unit, settings.origin.unwrap_or_default())))
    }

    /// Reads an OBJ, glTF, STL or PLY file, in place of any that the settings list.
    #[staticmethod]
    #[pyo3(signature = (path, settings = None))]
    fn load(py: Python, path: PathBuf, settings: Option<&Settings>) -> PyResult<Self> {
        let mut settings = or_default(settings);
        settings.levels = vec![LevelFile::new(path)];
        Self::read(py, &settings)
    }

    /// Copies in triangles, anticlockwise from the side that is walked on. Settings match against the two names.
    #[pyo3(signature = (vertices, triangles, *, name = "", material = ""))]
    fn add_mesh(
        &mut self,
        vertices: Numbers,
        triangles: Numbers,
        name: &str,
        material: &str,
    ) -> PyResult<()> {
        let vertices = arrays::points(&vertices, "vertices", self.0.origin())?;
        self.0.add_mesh(name, material, &vertices, &arrays::triangles(&triangles)?).map_err(level_error)
    }

    /// Gives a point a name that settings can use for a seed or for the end of a link.
    fn add_marker(&mut self, name: &str, point: Numbers) -> PyResult<()> {
        self.0.add_marker(name, (arrays::point(&point, "point")? - self.0.origin()).as_vec3());
        Ok(())
    }

    /// Removes the object or the marker with this name.
    fn remove(&mut self, name: &str) -> PyResult<()> {
        self.0.remove_object(name).map(drop).ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }

    #[getter]
    fn triangle_count(&self) -> usize {
        self.0.triangle_count()
    }
}
