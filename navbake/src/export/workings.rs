//! The debug view's layers of what the baker saw and threw away. Each bakes the level again.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::json;

use super::debug_view::{DebugView, LIFT};
use super::overlays::islands;
use super::shape::Shape;
use super::{ExportError, palette};
use crate::baker::{BakeError, Inspection, Verdict, inspect};
use crate::rings;
use crate::{Level, Settings};

/// The most cells, seen from above, that a layer of voxels may cover: about 300 MB of glTF.
pub(super) const MOST_CELLS: f32 = 2048.0 * 2048.0;

/// Two corners of a box in the level's axes, of which only the plan counts. `None` is the whole level.
type Region = Option<[Vec3; 2]>;

impl DebugView {
    /// Adds the layer `voxels`: a square at the true height of each walkable cell.
    ///
    /// `region` is two opposite corners, and keeps the layer small on a large level.
    pub fn add_voxels(
        &mut self,
        level: &Level,
        settings: &Settings,
        region: Region,
    ) -> Result<(), ExportError> {
        self.add_cells("voxels", level, settings, region, |verdict| verdict == Verdict::Walkable)
    }

    /// Adds the layer `rejected`: ground that is not walkable, in a node and colour for each reason.
    pub fn add_rejected(
        &mut self,
        level: &Level,
        settings: &Settings,
        region: Region,
    ) -> Result<(), ExportError> {
        self.add_cells("rejected", level, settings, region, |verdict| verdict != Verdict::Walkable)
    }

    /// Adds the layer `removed islands`: walkable ground that was left out of the mesh, and why.
    pub fn add_removed_islands(&mut self, level: &Level, settings: &Settings) -> Result<(), ExportError> {
        let Inspection { unpruned, removals, .. } = inspect(level, settings, None, false)?;
        for (id, polygons) in islands(&unpruned) {
            let Some(reason) = removals[id as usize] else { continue };
            let size: f64 = polygons.iter().map(|polygon| polygon.surface_area()).sum();
            let extras = json!({ "id": id, "reason": reason.to_string(), "surface_area": size });
            let shape = Shape::surface(polygons).lifted(LIFT * self.metre);
            self.draw("removed islands", &format!("{reason} {id}"), &shape, palette::FAULT, extras);
        }
        Ok(())
    }

    fn add_cells(
        &mut self,
        layer: &str,
        level: &Level,
        settings: &Settings,
        region: Region,
        is_wanted: impl Fn(Verdict) -> bool,
    ) -> Result<(), ExportError> {
        let Some(corners) = region.or_else(|| level.bounds()) else { return Ok(()) };
        let [min, max] =
            rings::bounds(corners.map(|corner| self.up.to_y_up(corner))).map(|corner| corner.xz());
        let recipe = settings.resolve(level).map_err(BakeError::from)?;
        let cells = ((max - min) / recipe.cell_size).element_product();
        if cells > MOST_CELLS {
            return Err(ExportError::TooManyCells { cells });
        }
        let is_inside = |point: Vec2| point.clamp(min, max) == point;
        let mut by_verdict = BTreeMap::<_, Vec<_>>::new();
        let Inspection { cell_size, samples, .. } = inspect(level, settings, Some([min, max]), true)?;
        for sample in samples {
            if is_wanted(sample.verdict) && is_inside(sample.point.xz()) {
                by_verdict.entry(sample.verdict).or_default().push(sample.point);
            }
        }
        for (verdict, centres) in by_verdict {
            let (name, colour) = look(verdict);
            let extras = json!({ "reason": name, "cells": centres.len(), "cell_size": cell_size });
            let shape = Shape::squares(&centres, 0.85 * cell_size).lifted(1.75 * LIFT * self.metre);
            self.draw(layer, name, &shape, colour, extras);
        }
        Ok(())
    }
}

/// The names are those that `why` gives.
fn look(verdict: Verdict) -> (&'static str, palette::Colour) {
    match verdict {
        Verdict::Walkable => ("walkable", palette::CELL),
        Verdict::Slope => ("slope", palette::FAULT),
        Verdict::Headroom => ("headroom", palette::GAIN),
        Verdict::Radius => ("radius", palette::PATH),
        Verdict::BlockedArea => ("blocked_area", palette::LINK),
    }
}
