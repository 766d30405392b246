//! Holds a level to the stated limits before any memory is spent on baking it.

use glam::{DVec3, Vec3, Vec3A, Vec3Swizzles};
use rayon::prelude::*;

use super::{Level, Prism, Recipe, lints, spell_point};
use crate::settings::{Settings, SettingsError, Warning};

/// About thirty times what a 2 km open world needs at the default cell size.
const MAX_COLUMNS: f64 = 4e9;
const MAX_TILES: f64 = 1e6;
/// From the lowest point to the highest, in cell heights.
const MAX_LAYERS: f64 = 4e6;

/// A level that looks like centimetres would bake for minutes before its warning was seen.
const MAX_COLUMNS_IN_DOUBT: f64 = 3e8;
/// Rounding below this share of a cell, which is 2 mm at the default size, leaves straight walls straight.
const FINE_ENOUGH: f32 = 0.01;
const BATCH: usize = 1 << 14;

#[derive(Clone, Copy)]
struct Survey {
    min: Vec3A,
    max: Vec3A,
    /// The area under the triangles, counted once for each.
    area: f64,
    /// The same, with those that face down counted against it, and the volume between them and height 0.
    net_area: f64,
    volume: f64,
    /// The sum of their lengths, seen from above. Even a sliver makes tiles.
    length: f64,
    /// The largest extent of a triangle along each axis.
    longest: Vec3A,
}

impl Survey {
    const EMPTY: Self = Self {
        min: Vec3A::MAX,
        max: Vec3A::MIN,
        area: 0.0,
        net_area: 0.0,
        volume: 0.0,
        length: 0.0,
        longest: Vec3A::ZERO,
    };

    /// Batches are fixed and joined in order, so that the thread count cannot change a sum.
    fn of_level(level: &Level, recipe: &Recipe) -> Self {
        let count = level.triangle_count();
        let batch = |first: usize| Self::of(level, recipe, first..count.min(first + BATCH));
        let batches: Vec<_> = (0..count).into_par_iter().step_by(BATCH).map(batch).collect();
        batches.into_iter().fold(Self::EMPTY, Self::join)
    }

    fn of(level: &Level, recipe: &Recipe, triangles: impl Iterator<Item = usize>) -> Self {
        let kept = triangles.filter(|&triangle| recipe.area_of(level, triangle).is_some());
        let faces = kept.map(|triangle| level.corners(triangle));
        match recipe.bounds.as_ref().map(Prism::bounds) {
            None => faces.map(Self::of_triangle).fold(Self::EMPTY, Self::join),
            Some(bounds) => faces.filter_map(|face| Self::within(face, bounds)).fold(Self::EMPTY, Self::join),
        }
    }

    /// The largest coordinate.
    fn reach(&self) -> f32 {
        self.min.abs().max(self.max.abs()).max_element()
    }

    /// Roughly the part of a triangle that lies in a box.
    fn within(face @ [a, b, c]: [Vec3; 3], [min, max]: [Vec3; 2]) -> Option<Self> {
        let reaches = a.min(b).min(c).cmple(max) & a.max(b).max(c).cmpge(min);
        reaches.all().then(|| Self::of_triangle(face.map(|corner| corner.clamp(min, max))))
    }

    #[inline]
    fn of_triangle([a, b, c]: [Vec3; 3]) -> Self {
        let (a, b, c) = (Vec3A::from(a), Vec3A::from(b), Vec3A::from(c));
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        let (longest, corner) = (max - min, a.xz().as_dvec2());
        let net_area = (c.xz().as_dvec2() - corner).perp_dot(b.xz().as_dvec2() - corner) / 2.0;
        let volume = net_area * f64::from((a + b + c).y * (1.0 / 3.0));
        Self {
            min,
            max,
            area: net_area.abs(),
            net_area,
            volume,
            length: longest.xz().max_element().into(),
            longest,
        }
    }

    #[inline]
    fn join(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            area: self.area + other.area,
            net_area: self.net_area + other.net_area,
            volume: self.volume + other.volume,
            length: self.length + other.length,
            longest: self.longest.max(other.longest),
        }
    }

    fn size(&self) -> DVec3 {
        self.max.as_dvec3() - self.min.as_dvec3()
    }

    /// A hint, if the level is closed shells that face inward and are far too low to be rooms.
    fn inside_out(&self, recipe: &Recipe) -> Option<Warning> {
        let middle = f64::from(self.min.y.midpoint(self.max.y));
        let thickness = (self.volume - self.net_area * middle) / (self.area / 2.0);
        let is_closed = self.net_area.abs() < 1e-3 * self.area;
        (is_closed && (0.01..0.5).contains(&(-thickness / f64::from(recipe.height)))).then(|| {
            Warning::new("reversed_faces", "the level's solids are inside out; `flip = true` reverses them")
        })
    }

    /// The first limit passed: what it counts, how many are needed, the limit, and the setting that helps.
    fn excess(&self, recipe: &Recipe, most_columns: f64) -> Option<(&'static str, f64, f64, &'static str)> {
        let cell = f64::from(recipe.cell_size);
        let tile = cell * f64::from(recipe.tile_cells);
        let squares = |side: f64| self.area / (side * side) + self.length / side;
        let tiles = squares(tile).min((self.size().xz() / tile + 1.0).element_product());
        let needs = [
            ("voxel columns", squares(cell), most_columns, "`voxels.cell_size`"),
            ("tiles", tiles, MAX_TILES, "`voxels.cell_size` or `voxels.tile_cells`"),
            (
                "cell heights from bottom to top",
                self.size().y / f64::from(recipe.cell_height),
                MAX_LAYERS,
                "`voxels.cell_height`",
            ),
        ];
        needs.into_iter().find(|(_, needed, limit, _)| needed > limit)
    }
}

/// Whether some triangles would pass as a level by themselves.
pub(super) fn is_within_limits(level: &Level, recipe: &Recipe, triangles: impl Iterator<Item = u32>) -> bool {
    let survey = Survey::of(level, recipe, triangles.map(|triangle| triangle as usize));
    survey.min.x > survey.max.x
        || (survey.excess(recipe, MAX_COLUMNS).is_none() && holds_quarter_cell(survey.reach(), recipe))
}

/// Refuses a level past the limits, and warns of one that looks like a mistake.
pub(super) fn check(
    level: &Level,
    recipe: &Recipe,
    settings: &Settings,
) -> Result<Vec<Warning>, SettingsError> {
    let survey = Survey::of_level(level, recipe);
    if survey.min.x > survey.max.x {
        return Ok(Vec::new());
    }
    let unit_is_stated = settings.unit.is_some() || level.unit_is_stated;
    let facing = lints::misplaced_floors(level, recipe, survey.size().as_vec3(), settings.up.is_some());
    let up = if facing.as_ref().is_some_and(|hint| hint.code == "up_axis") { 2 } else { 1 };
    let unit_hint = if unit_is_stated { None } else { lints::small_unit(level, recipe, up) };
    let advise = |advice: String| match (lints::stray_vertex(level, recipe), &unit_hint) {
        (Some(stray), _) => format!("{}; remove it, or {advice}", stray.message),
        (None, Some(hint)) => format!("{}; or else {advice}", hint.message),
        (None, None) => advice,
    };
    let most_columns = if unit_hint.is_some() { MAX_COLUMNS_IN_DOUBT } else { MAX_COLUMNS };
    if let Some((what, needed, limit, key)) = survey.excess(recipe, most_columns) {
        return Err(SettingsError::TooLarge { what, needed, limit, advice: advise(format!("raise {key}")) });
    }
    let reach = survey.reach();
    if !holds_quarter_cell(reach, recipe) {
        let centre = middle(level, [survey.min, survey.max].map(Vec3::from));
        let advice = match holds_quarter_cell(survey.size().max_element() as f32 / 2.0 + 1.0, recipe) {
            true => format!("bake with {}", spell_origin(centre)),
            false => "raise `voxels.cell_size`, or bake the level in pieces".into(),
        };
        return Err(SettingsError::Imprecise { reach: reach.into(), advice: advise(advice) });
    }
    let has_needle = survey.longest.max_element() > 10_000.0 * recipe.cell_size;
    let stray = has_needle.then(|| lints::stray_vertex(level, recipe)).flatten();
    let facing = facing.or_else(|| survey.inside_out(recipe));
    let far = better_origin(level, [survey.min, survey.max].map(Vec3::from), recipe.cell_size).map(|origin| {
        let (unit, step, origin) = (level.unit, spacing(reach), spell_origin(origin));
        let message = format!(
            "{reach:.0} {unit} from the origin, coordinates are rounded to {step:.3} {unit}, which makes edges \
             ragged; bake with {origin}"
        );
        Warning::new("far_from_origin", message)
    });
    Ok([stray, unit_hint, facing, far].into_iter().flatten().collect())
}

/// An origin for a level in this box, if its present one costs precision that the new one would win back.
pub(crate) fn better_origin(level: &Level, [min, max]: [Vec3; 2], cell_size: f32) -> Option<DVec3> {
    let now = spacing(min.abs().max(max.abs()).max_element());
    let then = spacing((max / 2.0 - min / 2.0).max_element());
    (now > FINE_ENOUGH * cell_size && now >= 4.0 * then).then(|| middle(level, [min, max]))
}

fn spell_origin(origin: DVec3) -> String {
    format!("`origin = [{}]`", spell_point(origin).replace(',', ", "))
}

fn middle(level: &Level, [min, max]: [Vec3; 2]) -> DVec3 {
    level.to_world(min / 2.0 + max / 2.0).round()
}

/// The distance between neighbouring f32 values at this coordinate.
fn spacing(coordinate: f32) -> f32 {
    coordinate.next_up() - coordinate
}

fn holds_quarter_cell(coordinate: f32, recipe: &Recipe) -> bool {
    spacing(coordinate) <= recipe.cell_size / 4.0
}
