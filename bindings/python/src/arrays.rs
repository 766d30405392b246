//! Points and triangles, to and from numpy's arrays.

use navbake::navquery::glam::{DVec3, Vec3};
use numpy::ndarray::Array2;
use numpy::{AllowTypeChange, IntoPyArray, PyArray2, PyArrayLikeDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::errors::value_error;

/// Anything that numpy can make an array of numbers from.
pub(crate) type Numbers<'py> = PyArrayLikeDyn<'py, f64, AllowTypeChange>;
pub(crate) type PointArray<'py> = Bound<'py, PyArray2<f64>>;

/// Copies the rows of an array with three columns. A flat array of three is one row.
fn rows(array: &Numbers, name: &str) -> PyResult<Vec<DVec3>> {
    let ([0] | [3] | [_, 3]) = array.shape() else {
        return Err(value_error(format_args!("`{name}` has the shape {:?}, and not [n, 3]", array.shape())));
    };
    let numbers: Vec<f64> = array.as_array().iter().copied().collect();
    Ok(numbers.chunks(3).map(DVec3::from_slice).collect())
}

pub(crate) fn points(array: &Numbers, name: &str, origin: DVec3) -> PyResult<Vec<Vec3>> {
    Ok(rows(array, name)?.into_iter().map(|point| (point - origin).as_vec3()).collect())
}

pub(crate) fn point(array: &Numbers, name: &str) -> PyResult<DVec3> {
    let [point] = rows(array, name)?[..] else {
        return Err(value_error(format_args!("`{name}` is not one point")));
    };
    Ok(point)
}

/// Each start with its goal. As in numpy, a single one goes with all of the others.
pub(crate) fn pairs(starts: &Numbers, goals: &Numbers, origin: DVec3) -> PyResult<Vec<(Vec3, Vec3)>> {
    let (starts, goals) = (points(starts, "starts", origin)?, points(goals, "goals", origin)?);
    let count = match (starts.len(), goals.len()) {
        (1, count) | (count, 1) => count,
        (one, other) if one == other => one,
        (one, other) => return Err(value_error(format_args!("there are {one} starts, but {other} goals"))),
    };
    Ok(starts.iter().copied().cycle().zip(goals.iter().copied().cycle()).take(count).collect())
}

/// They come as floats, since a cast to integers would quietly make -1 or 0.5 into some vertex.
pub(crate) fn triangles(array: &Numbers) -> PyResult<Vec<[u32; 3]>> {
    let triangle = |row: DVec3| {
        let whole = Some(row.as_uvec3()).filter(|whole| whole.as_dvec3() == row);
        whole
            .map(Into::into)
            .ok_or_else(|| value_error(format_args!("the triangle {row} is not three indices")))
    };
    rows(array, "triangles")?.into_iter().map(triangle).collect()
}

pub(crate) fn point_array(
    py: Python<'_>,
    points: impl Iterator<Item = Vec3>,
    origin: DVec3,
) -> PointArray<'_> {
    let rows: Vec<[f64; 3]> = points.map(|point| (point.as_dvec3() + origin).into()).collect();
    Array2::from(rows).into_pyarray(py)
}
