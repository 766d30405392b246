//! Holds a level to the stated limits before any memory is spent on baking it.

use glam::{DVec3, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::{Level, Recipe, oddities, spell_point};
use crate::settings::{SettingsError, Warning};

/// About thirty times what a 2 km open world needs at the default cell size.
const MAX_COLUMNS: f64 = 4e9;
const MAX_TILES: f64 = 1e6;
/// From the lowest point to the highest, in cell heights.
const MAX_LAYERS: f64 = 4e6;

/// Sums are whole numbers, so that their order cannot matter.
#[derive(Clone, Copy)]
struct Survey {
    min: Vec3,
    max: Vec3,
    /// Cells under triangles, counted once for each triangle.
    columns: u64,
    /// The length of the triangles that outgrow a cell, in cells. Even a sliver makes tiles.
    length: u64,
    longest: f32,
}

impl Survey {
    const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN, columns: 0, length: 0, longest: 0.0 };

    fn of_level(level: &Level, recipe: &Recipe) -> Self {
        let cells_per_unit = recipe.cell_size.recip();
        let triangles = (0..level.triangle_count()).into_par_iter().with_min_len(1 << 14);
        let kept = triangles.filter(|&triangle| recipe.area_of(level, triangle).is_some());
        kept.map(|triangle| Self::of_triangle(level.corners(triangle), cells_per_unit))
            .reduce(|| Self::EMPTY, Self::join)
    }

    fn of_triangle([a, b, c]: [Vec3; 3], cells_per_unit: f32) -> Self {
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        let in_cells = |edge: Vec3| (edge.xz() * cells_per_unit).as_dvec2();
        let columns = in_cells(b - a).perp_dot(in_cells(c - a)).abs() / 2.0;
        let length = in_cells(max - min).max_element();
        Self { min, max, columns: columns as u64, length: length as u64, longest: (max - min).max_element() }
    }

    fn join(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            columns: self.columns.saturating_add(other.columns),
            length: self.length.saturating_add(other.length),
            longest: self.longest.max(other.longest),
        }
    }

    fn size(&self) -> DVec3 {
        self.max.as_dvec3() - self.min.as_dvec3()
    }

    /// The first limit passed: what it counts, how many are needed, the limit, and the flag that helps.
    fn excess(&self, recipe: &Recipe) -> Option<(&'static str, f64, f64, &'static str)> {
        let side = f64::from(recipe.tile_cells);
        let boxed = (self.size().xz() / (side * f64::from(recipe.cell_size)) + 1.0).element_product();
        let tiles = boxed.min(self.columns as f64 / (side * side) + self.length as f64 / side);
        let needs = [
            ("voxel columns", self.columns as f64 + self.length as f64, MAX_COLUMNS, "--cell-size"),
            ("tiles", tiles, MAX_TILES, "--cell-size or --tile-cells"),
            ("voxel layers", self.size().y / f64::from(recipe.cell_height), MAX_LAYERS, "--cell-height"),
        ];
        needs.into_iter().find(|(_, needed, limit, _)| needed > limit)
    }
}

/// Refuses a level past the limits, and warns of one that looks like a mistake.
pub(super) fn check(
    level: &Level,
    recipe: &Recipe,
    unit_is_stated: bool,
) -> Result<Vec<Warning>, SettingsError> {
    let survey = Survey::of_level(level, recipe);
    if survey.min.x > survey.max.x {
        return Ok(Vec::new());
    }
    let unit_hint = if unit_is_stated { None } else { oddities::small_unit(level, recipe) };
    let advise = |advice: String| match (oddities::stray_vertex(level, recipe), &unit_hint) {
        (Some(stray), _) => format!("{}; remove it, or {advice}", stray.message),
        (None, Some(hint)) => format!("{advice}. Also, {}", hint.message),
        (None, None) => advice,
    };
    if let Some((what, needed, limit, flag)) = survey.excess(recipe) {
        return Err(SettingsError::TooLarge { what, needed, limit, advice: advise(format!("raise {flag}")) });
    }
    let reach = survey.min.abs().max(survey.max.abs()).max_element();
    if !holds_quarter_cell(reach, recipe) {
        let centre = level.to_world(survey.min / 2.0 + survey.max / 2.0).round();
        let advice = match holds_quarter_cell(survey.size().max_element() as f32 / 2.0 + 1.0, recipe) {
            true => format!("bake with --origin {}", spell_point(centre)),
            false => "raise --cell-size, or bake the level in pieces".into(),
        };
        return Err(SettingsError::Imprecise { reach: reach.into(), advice: advise(advice) });
    }
    let has_needle = survey.longest > 10_000.0 * recipe.cell_size;
    Ok(has_needle
        .then(|| oddities::stray_vertex(level, recipe))
        .flatten()
        .into_iter()
        .chain(unit_hint)
        .collect())
}

fn holds_quarter_cell(coordinate: f32, recipe: &Recipe) -> bool {
    coordinate.next_up() - coordinate <= recipe.cell_size / 4.0
}
