//! The answers to searches.

use navbake::navquery::{self, NavMesh};
use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::arrays::point_array;

/// A way across a mesh.
#[pyclass(frozen, get_all, module = "navbake")]
pub(crate) struct Path {
    /// "complete", "partial", "unreachable" or "off_mesh".
    status: String,
    /// The ends and the corners. There are none if there is no way.
    points: Py<PyArray2<f64>>,
    length: f32,
    cost: f32,
    /// The name of each link that it takes, with the number of the point where that begins.
    links: Vec<(String, usize)>,
}

impl Path {
    pub(crate) fn new(py: Python, mesh: &NavMesh, path: &navquery::Path) -> Self {
        Self {
            status: path.status().to_string(),
            points: point_array(py, path.points().iter().copied(), mesh.origin()).unbind(),
            length: path.length(),
            cost: path.cost(),
            links: path
                .links()
                .iter()
                .map(|taken| (mesh.links()[taken.link].name.clone(), taken.leg))
                .collect(),
        }
    }
}

#[pymethods]
impl Path {
    fn __repr__(&self) -> String {
        format!("<Path {}, length {}, cost {}>", self.status, self.length, self.cost)
    }
}

/// Many paths, as arrays with an entry for each. Indexing gives one as a Path.
#[pyclass(frozen, sequence, module = "navbake")]
pub(crate) struct Paths {
    /// Whether it reaches its goal.
    #[pyo3(get)]
    complete: Py<PyArray1<bool>>,
    /// Infinite where there is no way.
    #[pyo3(get)]
    lengths: Py<PyArray1<f64>>,
    /// Infinite where there is no way.
    #[pyo3(get)]
    costs: Py<PyArray1<f64>>,
    /// Those of path `i` are `points[offsets[i]:offsets[i + 1]]`.
    #[pyo3(get)]
    points: Py<PyArray2<f64>>,
    #[pyo3(get)]
    offsets: Py<PyArray1<isize>>,
    paths: Vec<navquery::Path>,
    mesh: NavMesh,
}

impl Paths {
    pub(crate) fn new(py: Python, mesh: &NavMesh, paths: Vec<navquery::Path>) -> Self {
        let measures = |measure: fn(&navquery::Path) -> f32| {
            let each =
                |path: &navquery::Path| if path.points().is_empty() { f32::INFINITY } else { measure(path) };
            PyArray1::from_iter(py, paths.iter().map(each).map(f64::from)).unbind()
        };
        let ends = paths.iter().scan(0, |end, path| {
            *end += path.points().len() as isize;
            Some(*end)
        });
        Self {
            complete: PyArray1::from_iter(py, paths.iter().map(|path| path.is_complete())).unbind(),
            lengths: measures(navquery::Path::length),
            costs: measures(navquery::Path::cost),
            points: point_array(py, paths.iter().flat_map(|path| path.points()).copied(), mesh.origin())
                .unbind(),
            offsets: PyArray1::from_iter(py, [0].into_iter().chain(ends)).unbind(),
            paths,
            mesh: mesh.clone(),
        }
    }
}

#[pymethods]
impl Paths {
    fn __len__(&self) -> usize {
        self.paths.len()
    }

    fn __getitem__(&self, py: Python, index: isize) -> PyResult<Path> {
        let from = if index < 0 { self.paths.len() } else { 0 };
        let path = from.checked_add_signed(index).and_then(|index| self.paths.get(index));
        path.map(|path| Path::new(py, &self.mesh, path)).ok_or_else(|| PyIndexError::new_err("no such path"))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyIterator>> {
        pyo3::types::PyList::new(py, self.paths.iter().map(|path| Path::new(py, &self.mesh, path)))?
            .try_iter()
    }
}
