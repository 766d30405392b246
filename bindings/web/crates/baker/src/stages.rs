//! What each stage of a bake made, as flat arrays to draw.

use glam::{DVec3, Vec3};
use navbake::stages::{self, Stage};
use runtime::{Point, Result, from_js};
use wasm_bindgen::prelude::*;

use crate::level::Level;
use crate::settings::Settings;

/// Points are three numbers each, in the level's axes and relative to the origin.
#[wasm_bindgen(getter_with_clone)]
pub struct StageGroup {
    /// The name of the stage that made these.
    pub stage: String,
    /// What they are.
    pub label: String,
    /// Three points for each triangle.
    pub triangles: Vec<f32>,
    /// Two points for each line.
    pub lines: Vec<f32>,
}

#[wasm_bindgen]
impl Level {
    /// Bakes, and gives what some stages made, within two corners if there are any.
    pub fn stages(
        &self,
        settings: &Settings,
        names: Vec<String>,
        region: JsValue,
    ) -> Result<Vec<StageGroup>> {
        let wanted = names.iter().map(|name| named(name)).collect::<Result<Vec<_>>>()?;
        let relative = |corner| self.relative(DVec3::from(corner));
        let region = from_js::<Option<[Point; 2]>>(region)?.map(|corners| corners.map(relative));
        let flat = |points: &[Vec3]| points.iter().flat_map(Vec3::to_array).collect();
        let groups =
            stages::record(&self.0, &settings.values, &wanted, region)?.into_iter().map(|group| StageGroup {
                stage: group.stage.name().into(),
                triangles: flat(group.triangles.as_flattened()),
                lines: flat(group.lines.as_flattened()),
                label: group.label,
            });
        Ok(groups.collect())
    }
}

fn named(name: &str) -> Result<Stage> {
    let stage = Stage::ALL.iter().copied().find(|stage| stage.name() == name);
    stage.ok_or_else(|| JsError::new(&format!("a bake has no stage `{name}`")))
}
