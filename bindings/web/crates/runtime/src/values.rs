//! The plain values that JavaScript gives and takes.

use glam::{DVec3, Vec3};
use navquery::{AreaId, Filter, NavMesh, Reach};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

/// A failure is thrown as an `Error` with the library's own message.
pub type Result<T = ()> = std::result::Result<T, JsError>;

/// Reads a JavaScript value.
pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    // Its errors are JavaScript's already, and would say "Error" twice.
    let bare =
        |error: serde_wasm_bindgen::Error| JsError::new(error.to_string().trim_start_matches("Error: "));
    serde_wasm_bindgen::from_value(value).map_err(bare)
}

/// Makes a JavaScript value. `None` becomes `undefined`, and a 64-bit number a `bigint`.
pub fn to_js(value: impl Serialize) -> Result<JsValue> {
    Ok(value.serialize(&Serializer::new().serialize_large_number_types_as_bigints(true))?)
}

/// A point in the coordinates of the level's files, or a direction.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Point {
    x: f64,
    y: f64,
    z: f64,
}

impl From<DVec3> for Point {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Point> for DVec3 {
    fn from(Point { x, y, z }: Point) -> Self {
        Self { x, y, z }
    }
}

impl Point {
    pub(crate) fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// From the mesh's own coordinates.
    pub(crate) fn of(mesh: &NavMesh, point: Vec3) -> Self {
        (point.as_dvec3() + mesh.origin()).into()
    }

    /// To the mesh's own coordinates.
    pub(crate) fn on(self, mesh: &NavMesh) -> Vec3 {
        (DVec3::from(self) - mesh.origin()).as_vec3()
    }

    pub(crate) fn direction(self) -> Vec3 {
        DVec3::from(self).as_vec3()
    }
}

/// The options that all queries share.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Scope {
    costs: Vec<(String, f32)>,
    exclude: Vec<String>,
    reach: Option<[f32; 3]>,
}

impl Scope {
    pub(crate) fn read(scope: JsValue) -> Result<Self> {
        Ok(from_js::<Option<Self>>(scope)?.unwrap_or_default())
    }

    pub(crate) fn filter(&self, mesh: &NavMesh) -> Result<Filter> {
        let mut filter = Filter::default();
        for (name, cost) in &self.costs {
            filter.set_cost(area(mesh, name)?, *cost)?;
        }
        for name in &self.exclude {
            filter.exclude(area(mesh, name)?);
        }
        Ok(filter)
    }

    pub(crate) fn reach(&self, mesh: &NavMesh) -> Reach {
        self.reach.map_or(mesh.default_reach(), |[across, below, above]| Reach::new(across, below, above))
    }
}

pub(crate) fn area(mesh: &NavMesh, name: &str) -> Result<AreaId> {
    mesh.area_named(name).ok_or_else(|| {
        let known: Vec<&str> = mesh.areas().iter().map(|area| area.name.as_str()).collect();
        JsError::new(&format!("the mesh has no area `{name}`; it has `{}`", known.join("`, `")))
    })
}

pub(crate) fn area_name(mesh: &NavMesh, area: AreaId) -> &str {
    &mesh.areas()[area.index()].name
}
