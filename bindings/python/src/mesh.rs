//! A mesh, its file and its queries.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use navbake::navquery::glam::Vec3;
use navbake::navquery::{Filter, Method, NavMesh, PathOptions, QueryError, Reach, Search};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyType};
use rayon::prelude::*;

use crate::arrays::{self, Numbers, PointArray, point_array};
use crate::errors::{file_error, value_error};
use crate::paths::{Path, Paths};
use crate::threads::in_parallel;

/// The cost of areas by name, for one query. An infinite cost keeps the query out.
type Costs = Option<BTreeMap<String, f32>>;
type Triangles<'py> = (Bound<'py, PyArray3<f64>>, Bound<'py, PyArray1<u16>>);

thread_local! {
    static SEARCH: RefCell<Search> = RefCell::new(Search::new());
}

/// A navigation mesh, from the bytes of a .nav file. It never changes, so threads may share it.
#[pyclass(frozen, module = "navbake")]
pub(crate) struct Mesh(pub(crate) NavMesh);

impl Mesh {
    fn filter(&self, costs: Costs) -> PyResult<Filter> {
        let mut filter = Filter::default();
        for (name, cost) in costs.unwrap_or_default() {
            let area = self.0.area_named(&name).ok_or_else(|| {
                let known: Vec<_> = self.0.areas().iter().map(|area| &area.name).collect();
                value_error(format_args!("the mesh has no area {name:?}, only {known:?}"))
            })?;
            if cost == f32::INFINITY {
                filter.exclude(area);
            } else {
                filter.set_cost(area, cost).map_err(value_error)?;
            }
        }
        Ok(filter)
    }

    fn reach(&self, reach: Option<f32>) -> Reach {
        reach.map_or(self.0.default_reach(), Reach::uniform)
    }

    fn options(&self, shortest: bool, partial: bool, margin: f32, reach: Option<f32>) -> PathOptions {
        let method = if shortest { Method::Shortest } else { Method::Fast };
        PathOptions::default().method(method).partial(partial).margin(margin).reach(self.reach(reach))
    }
}

/// All the answers of a batch, or its first error with the row that caused it.
fn checked<T>(answers: Vec<Result<T, QueryError>>) -> PyResult<Vec<T>> {
    let numbered = answers.into_iter().enumerate();
    numbered
        .map(|(row, answer)| answer.map_err(|error| value_error(format_args!("row {row}: {error}"))))
        .collect()
}

#[pymethods]
#[expect(clippy::too_many_arguments, reason = "they are keywords")]
impl Mesh {
    #[new]
    fn new(py: Python, data: &[u8]) -> PyResult<Self> {
        in_parallel(py, || NavMesh::from_bytes(data))?.map(Self).map_err(value_error)
    }

    /// Reads a .nav file.
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        // Python's own errors name the file.
        let data = (&path).into_pyobject(py)?.call_method0("read_bytes")?;
        let data: &[u8] = data.extract()?;
        let mesh = in_parallel(py, || NavMesh::from_bytes(data))?;
        mesh.map(Self).map_err(|error| value_error(format_args!("{}: {error}", path.display())))
    }

    /// Writes a .nav file. An earlier one is replaced in one step.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        in_parallel(py, || navbake::files::write_atomically(path, self.0.to_bytes()))?.map_err(file_error)
    }

    fn __bytes__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &in_parallel(py, || self.0.to_bytes())?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyBytes>,))> {
        Ok((py.get_type::<Self>(), (self.__bytes__(py)?,)))
    }

    fn __repr__(&self) -> String {
        format!("<Mesh of {} polygons>", self.0.polygon_count())
    }

    /// The name and the cost of each area, in the order of their numbers.
    #[getter]
    fn areas<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        pyo3::types::IntoPyDict::into_py_dict(self.0.areas().iter().map(|area| (&area.name, area.cost)), py)
    }

    /// Its size, seen from above.
    #[getter]
    fn surface_area(&self) -> f64 {
        self.0.surface_area()
    }

    /// The corners of the surface's triangles, with the shape (n, 3, 3), and the number of each one's area.
    fn triangles<'py>(&self, py: Python<'py>) -> PyResult<Triangles<'py>> {
        let each =
            self.0.polygons().flat_map(|(_, it)| it.triangles().map(move |corners| (corners, it.area().0)));
        let (corners, areas): (Vec<_>, Vec<_>) = each.unzip();
        let corners = corners.into_iter().flatten().map(|corner| self.0.up().from_y_up(corner));
        let corners = point_array(py, corners, self.0.origin()).reshape([areas.len(), 3, 3])?;
        Ok((corners, PyArray1::from_vec(py, areas)))
    }

    /// Finds a path.
    ///
    /// `shortest` asks for the exact search, and `partial` for a path towards a goal that is out of reach. `margin`
    /// keeps further from walls. `reach` is how far the ends may be from the mesh: 1 m by default. `costs` overrides
    /// the costs of areas by name, and an infinite one keeps the path out.
    #[pyo3(signature = (start, goal, *, shortest = false, partial = false, margin = 0.0, reach = None, costs = None))]
    fn find_path(
        &self,
        py: Python,
        start: Numbers,
        goal: Numbers,
        shortest: bool,
        partial: bool,
        margin: f32,
        reach: Option<f32>,
        costs: Costs,
    ) -> PyResult<Path> {
        let ends = [arrays::point(&start, "start")?, arrays::point(&goal, "goal")?];
        let [start, goal] = ends.map(|end| (end - self.0.origin()).as_vec3());
        let (filter, options) = (self.filter(costs)?, self.options(shortest, partial, margin, reach));
        let find =
            |search: &mut Search| search.find_path_with(&self.0, start, goal, &filter, options).cloned();
        let path = py.detach(|| SEARCH.with_borrow_mut(find)).map_err(value_error)?;
        Ok(Path::new(py, &self.0, &path))
    }

    /// As find_path, for each start and goal, on all processors. Either may be one point for all.
    #[pyo3(signature = (starts, goals, *, shortest = false, partial = false, margin = 0.0, reach = None, costs = None))]
    fn find_paths(
        &self,
        py: Python,
        starts: Numbers,
        goals: Numbers,
        shortest: bool,
        partial: bool,
        margin: f32,
        reach: Option<f32>,
        costs: Costs,
    ) -> PyResult<Paths> {
        let pairs = arrays::pairs(&starts, &goals, self.0.origin())?;
        let (filter, options) = (self.filter(costs)?, self.options(shortest, partial, margin, reach));
        let paths = checked(in_parallel(py, || self.0.find_paths(&pairs, &filter, options))?)?;
        Ok(Paths::new(py, &self.0, paths))
    }

    /// The nearest point of the mesh to each of these, or NaN where there is none within reach.
    #[pyo3(signature = (points, *, reach = None, costs = None))]
    fn snap<'py>(
        &self,
        py: Python<'py>,
        points: Numbers,
        reach: Option<f32>,
        costs: Costs,
    ) -> PyResult<PointArray<'py>> {
        let (points, filter) = (arrays::points(&points, "points", self.0.origin())?, self.filter(costs)?);
        let snap = |&point: &Vec3| self.0.snap_with(point, self.reach(reach), &filter);
        let places = checked(in_parallel(py, || points.par_iter().map(snap).collect())?)?;
        Ok(point_array(
            py,
            places.iter().map(|place| place.map_or(Vec3::NAN, |it| it.point)),
            self.0.origin(),
        ))
    }

    /// Walks straight from each start towards its goal. Gives where each walk ends, and whether it arrives.
    ///
    /// It ends at NaN if its start is off the mesh.
    #[pyo3(signature = (starts, goals, *, reach = None, costs = None))]
    fn raycast<'py>(
        &self,
        py: Python<'py>,
        starts: Numbers,
        goals: Numbers,
        reach: Option<f32>,
        costs: Costs,
    ) -> PyResult<(PointArray<'py>, Bound<'py, PyArray1<bool>>)> {
        let (pairs, filter) = (arrays::pairs(&starts, &goals, self.0.origin())?, self.filter(costs)?);
        let cast =
            |&(start, goal): &(Vec3, Vec3)| match self.0.snap_with(start, self.reach(reach), &filter)? {
                Some(start) => {
                    self.0.raycast(start, goal, &filter).map(|ray| (ray.end.point, ray.wall.is_none()))
                }
                None => Ok((Vec3::NAN, false)),
            };
        let rays = checked(in_parallel(py, || pairs.par_iter().map(cast).collect())?)?;
        let ends = point_array(py, rays.iter().map(|ray| ray.0), self.0.origin());
        Ok((ends, PyArray1::from_iter(py, rays.iter().map(|ray| ray.1))))
    }

    /// Points spread evenly over the mesh, or NaN if all of it is kept out.
    #[pyo3(signature = (count, *, seed = None, costs = None))]
    fn random_points<'py>(
        &self,
        py: Python<'py>,
        count: u32,
        seed: Option<u64>,
        costs: Costs,
    ) -> PyResult<PointArray<'py>> {
        let (mut rng, filter) =
            (seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed), self.filter(costs)?);
        let draw = |_| self.0.random_point(&filter, || rng.f32()).map_or(Vec3::NAN, |place| place.point);
        let points: Vec<Vec3> = py.detach(|| (0..count).map(draw).collect());
        Ok(point_array(py, points.into_iter(), self.0.origin()))
    }
}
