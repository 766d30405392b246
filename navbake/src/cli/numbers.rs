//! Numbers and points, as people type and read them.
//!
//! A flag that takes a point sets `allow_hyphen_values`, so that `--from -5,0,3` needs no `=`.

use glam::{DVec3, Vec3};
use navquery::NavMesh;

/// Parses `x,y,z`.
pub(crate) fn point(text: &str) -> Result<DVec3, String> {
    list(text).map(DVec3::from_array)
}

/// Parses exactly `N` finite numbers between commas.
pub(crate) fn list<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let numbers: Vec<f64> = text.split(',').map(finite).collect::<Result<_, _>>()?;
    let count = numbers.len();
    numbers.try_into().map_err(|_| format!("expected {N} numbers between commas, found {count}"))
}

/// Parses a number that is neither NaN nor infinite.
pub(crate) fn finite(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("`{text}` is not a finite number"))
}

/// Parses a finite number that is 0 or more.
pub(crate) fn non_negative(text: &str) -> Result<f64, String> {
    Some(finite(text)?).filter(|&number| number >= 0.0).ok_or_else(|| format!("{text} is below 0"))
}

/// A number to three decimals at most.
pub(crate) fn show(number: impl Into<f64>) -> String {
    // Adding zero turns -0 into 0.
    ((number.into() * 1e3).round() / 1e3 + 0.0).to_string()
}

/// A point in the form that flags take.
pub(crate) fn show_point(point: DVec3) -> String {
    point.to_array().map(show).join(",")
}

/// From the coordinates that users type to those of the library, which count from the mesh's origin.
pub(crate) fn to_mesh(mesh: &NavMesh, point: DVec3) -> Vec3 {
    (point - mesh.origin()).as_vec3()
}

/// The inverse of [`to_mesh`].
pub(crate) fn to_level(mesh: &NavMesh, point: Vec3) -> DVec3 {
    DVec3::from_array(point.to_array().map(widen)) + mesh.origin()
}

/// The f64 with the same shortest digits, so that 0.1 does not print as 0.10000000149011612.
pub(crate) fn widen(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

/// A count and its noun: "1 tile", "2 tiles".
pub(crate) fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
