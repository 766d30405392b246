//! The triangles to bake.

use glam::{DVec3, Vec3};
use runtime::{Point, Result, from_js, to_js};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::files::Files;
use crate::settings::Settings;

/// A level.
#[wasm_bindgen]
pub struct Level(pub(crate) navbake::Level);

#[derive(Serialize)]
struct Frame {
    up: String,
    unit: String,
    origin: Point,
}

#[wasm_bindgen]
impl Level {
    /// A level with nothing in it.
    pub fn empty(up: &str, unit: &str, origin: JsValue) -> Result<Level> {
        Ok(Self(navbake::Level::with_origin(up.parse()?, unit.parse()?, from_js::<Point>(origin)?.into())))
    }

    /// Reads the files that the settings list.
    pub fn load(settings: &Settings, files: &Files) -> Result<Level> {
        Ok(Self(navbake::Level::from_settings_with(&settings.values, |path| files.read(path))?))
    }

    /// Adds triangles, three numbers to a vertex and three indices to a triangle.
    pub fn add_mesh(
        &mut self,
        object: &str,
        material: &str,
        positions: &[f64],
        indices: &[u32],
    ) -> Result<()> {
        let ((positions, []), (triangles, [])) = (positions.as_chunks(), indices.as_chunks()) else {
            let counts = format!("{} positions and {} indices", positions.len(), indices.len());
            return Err(JsError::new(&format!("mesh {object:?} has {counts}, but both must come in threes")));
        };
        let vertices: Vec<Vec3> = positions.iter().map(|&point| self.relative(point.into())).collect();
        Ok(self.0.add_mesh(object, material, &vertices, triangles)?)
    }

    /// Gives a point a name that settings can use.
    pub fn add_marker(&mut self, name: &str, point: JsValue) -> Result<()> {
        let point = self.relative(from_js::<Point>(point)?.into());
        self.0.add_marker(name, point);
        Ok(())
    }

    /// Removes an object or a marker, and says whether there was one.
    pub fn remove_object(&mut self, name: &str) -> bool {
        self.0.remove_object(name).is_some()
    }

    /// Its axes, unit and origin.
    pub fn frame(&self) -> Result<JsValue> {
        to_js(Frame {
            up: self.0.up().to_string(),
            unit: self.0.unit().to_string(),
            origin: self.0.origin().into(),
        })
    }

    /// How many triangles it has.
    pub fn triangle_count(&self) -> usize {
        self.0.triangle_count()
    }

    /// Nine numbers for each triangle, relative to the origin.
    pub fn triangles(&self) -> Vec<f32> {
        self.0.faces().flatten().flat_map(|corner| corner.to_array()).collect()
    }
}

impl Level {
    pub(crate) fn relative(&self, point: DVec3) -> Vec3 {
        (point - self.0.origin()).as_vec3()
    }
}
