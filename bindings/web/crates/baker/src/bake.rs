//! Bakes, and the questions that are answered by baking.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use navbake::explain::{self, Change, Explanation, Reason};
use navbake::{BakeError, Baker, SettingsError};
use runtime::{Mesh, Point, Result, from_js, to_js};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::level::Level;
use crate::settings::Settings;

#[wasm_bindgen]
extern "C" {
    /// Follows a bake from JavaScript.
    #[wasm_bindgen(
        typescript_type = "{ progress(done: number, total: number): boolean; finish(report: unknown): void }"
    )]
    pub type Observer;

    /// Gives false to cancel. It must not throw, which would leave Rust's frames undropped.
    #[wasm_bindgen(method)]
    fn progress(this: &Observer, done: usize, total: usize) -> bool;

    #[wasm_bindgen(method)]
    fn finish(this: &Observer, report: JsValue);
}

#[derive(Serialize)]
struct Report<'a> {
    triangles: u32,
    tiles: u32,
    milliseconds: f64,
    stages: Vec<Stage>,
    removed: Vec<RemovedIsland>,
    warnings: Vec<Warning<'a>>,
}

#[derive(Serialize)]
struct Stage {
    name: &'static str,
    milliseconds: f64,
}

#[derive(Serialize)]
struct RemovedIsland {
    reason: String,
    area: f64,
    at: Point,
}

#[derive(Serialize)]
struct Warning<'a> {
    code: &'a str,
    message: &'a str,
    name: Option<&'a str>,
    at: Option<Point>,
}

#[derive(Serialize)]
struct Answer {
    reason: Reason,
    at: Point,
    message: String,
    changes: Vec<Change>,
    object: Option<String>,
}

#[wasm_bindgen]
impl Level {
    /// Bakes a mesh. Its report goes to the observer.
    pub fn bake(&self, settings: &Settings, observer: &Observer) -> Result<Mesh> {
        let is_cancelled = AtomicBool::new(false);
        let progress =
            |done, total| _ = is_cancelled.fetch_or(!observer.progress(done, total), Ordering::Relaxed);
        let bake = Baker::new(&self.0).progress(progress).cancel(&is_cancelled).bake(&settings.values);
        let bake = bake.map_err(|error| self.blame(settings, &error))?;
        observer.finish(describe(&bake.report)?);
        Ok(bake.mesh.into())
    }

    /// Why a place is on the mesh, or not.
    pub fn why_at(&self, settings: &Settings, point: JsValue) -> Result<JsValue> {
        answer(explain::why_at(&self.0, &settings.values, from_js::<Point>(point)?.into())?)
    }

    /// Why a route is open, or not.
    pub fn why_route(&self, settings: &Settings, from: JsValue, to: JsValue) -> Result<JsValue> {
        let (from, to) = (from_js::<Point>(from)?.into(), from_js::<Point>(to)?.into());
        answer(explain::why_route(&self.0, &settings.values, from, to)?)
    }
}

impl Level {
    /// Names the file that is at fault, as the program does.
    fn blame(&self, settings: &Settings, error: &BakeError) -> JsError {
        let culprit = match error {
            BakeError::Settings(SettingsError::Invalid { .. }) => Some(&settings.path),
            BakeError::Settings(_) | BakeError::Empty(_) => self.0.files().first(),
            _ => None,
        };
        JsError::new(
            &culprit.map_or_else(|| error.to_string(), |file| format!("{}: {error}", file.display())),
        )
    }
}

fn describe(report: &navbake::Report) -> Result<JsValue> {
    let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
    let stages = report.stages.iter().map(|&(name, time)| Stage { name, milliseconds: milliseconds(time) });
    let removed = report.removed.iter().map(|island| RemovedIsland {
        reason: island.reason.to_string(),
        area: island.area,
        at: island.at.into(),
    });
    let warnings = report.warnings.iter().map(|warning| Warning {
        code: warning.code,
        message: &warning.message,
        name: warning.name.as_deref(),
        at: warning.at.map(Point::from),
    });
    to_js(Report {
        triangles: report.triangles as u32,
        tiles: report.tiles as u32,
        milliseconds: milliseconds(report.duration),
        stages: stages.collect(),
        removed: removed.collect(),
        warnings: warnings.collect(),
    })
}

fn answer(Explanation { reason, at, message, changes, object, .. }: Explanation) -> Result<JsValue> {
    to_js(Answer { reason, at: at.into(), message, changes, object })
}
