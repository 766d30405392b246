//! Lints: signs that a level is not what its author thinks: a stray vertex, or the wrong unit, axis or winding.

use glam::Vec3;
use navquery::{Unit, Up};

use super::empty::{area_facing, other_up};
use super::{Level, Recipe, spell_point};
use crate::settings::Warning;

/// A stray lies this many times farther from the middle of the level than most vertices do.
const STRAY_RATIO: f32 = 30.0;
/// Ground of at least so many faces, with hardly a wall, is terrain.
const TERRAIN_FACES: usize = 200;
/// Between the 30 m of survey data in metres and the half metre of fine game terrain in centimetres.
const TERRAIN_SPACING: f32 = 45.0;

/// The farthest vertex, if it is the tip of a needle or a corner of a speck far from all else.
pub(super) fn stray_vertex(level: &Level, recipe: &Recipe) -> Option<Warning> {
    let kept = || (0..level.triangle_count()).filter(|&triangle| recipe.area_of(level, triangle).is_some());
    let mut used: Vec<u32> =
        kept().step_by(stride(level)).flat_map(|triangle| level.triangles()[triangle]).collect();
    used.sort_unstable();
    used.dedup();
    let sample = || used.iter().map(|&vertex| level.vertices()[vertex as usize]);
    let centre = Vec3::from([0, 1, 2].map(|axis| median(sample().map(|point| point[axis])).unwrap_or(0.0)));
    let distance = |point: Vec3| (point - centre).abs().max_element();
    let usual = median(sample().map(distance))?;

    let corners =
        kept().flat_map(|triangle| level.triangles()[triangle].map(|vertex| (triangle, vertex as usize)));
    let out = |&(_, vertex): &(usize, usize)| distance(level.vertices()[vertex]);
    let (triangle, vertex) = corners.max_by(|a, b| out(a).total_cmp(&out(b)))?;
    let tip = level.vertices()[vertex];
    // The corner of a vast ground plane is far out too, but so are the other corners of its triangle.
    let is_far = |corner: &&Vec3| distance(**corner) > STRAY_RATIO * usual;
    let is_alone = level.corners(triangle).iter().filter(is_far).count() == 1;
    let is_tiny =
        level.corners(triangle).iter().all(|corner| corner.distance(tip) < distance(tip) / STRAY_RATIO);
    if distance(tip) <= STRAY_RATIO * usual || !(is_alone || is_tiny) {
        return None;
    }
    let at = level.to_world(tip);
    let names = [level.geometry.source_of(vertex), level.part_of(triangle).label()];
    let names = names.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let place = if names.is_empty() { names } else { format!(" ({names})") };
    let message = format!("the vertex at {}{place} lies far from the rest of the level", spell_point(at));
    Some(Warning::new("stray_vertex", message).at(at))
}

/// A hint, if the level's walls or floors are the size that they would be in centimetres. `up` is an axis.
pub(super) fn small_unit(level: &Level, recipe: &Recipe, up: usize) -> Option<Warning> {
    let sample = (0..level.triangle_count()).step_by(stride(level));
    let sample = sample.filter(|&triangle| recipe.area_of(level, triangle).is_some());
    let unit = match likely_unit(sample.map(|triangle| level.corners(triangle)), up)? {
        Unit::Millimetre => "millimetres; if so, bake with `unit = \"mm\"`",
        _ => "centimetres or inches; if so, bake with `unit = \"cm\"` or `unit = \"in\"`",
    };
    Some(Warning::new("unit", format!("the level looks like {unit} (`unit = \"m\"` silences this)")))
}

/// A hint, if far more of the level faces along the other axis, or down, than up. `size` is that of its box.
pub(super) fn misplaced_floors(
    level: &Level,
    recipe: &Recipe,
    size: Vec3,
    up_is_stated: bool,
) -> Option<Warning> {
    let (likely, other) = other_up(level);
    let judge = |stride: usize| {
        let kept =
            (0..level.triangle_count()).step_by(stride).filter(|&it| recipe.area_of(level, it).is_some());
        let [up, down, along] =
            [Vec3::Y, Vec3::NEG_Y, other].map(|axis| area_facing(level, kept.clone(), axis, 0.7));
        let (facing, flatness) = (along / up, f64::from(size.y / size.z));
        // Rooms have nearly as much wall as floor, so they show their axis more by their shape.
        let looks_like_rooms = !up_is_stated && facing > 1.0 && facing * flatness > 12.0;
        if flatness > 2.0 && (facing > 4.0 || looks_like_rooms) {
            return Some(Warning::new(
                "up_axis",
                format!("most faces look along +{likely}; if that is up, bake with `up = \"{likely}\"`"),
            ));
        }
        (down > 8.0 * up)
            .then(|| Warning::new("reversed_faces", "most floors face down; `flip = true` reverses them"))
    };
    // A sample is quick, but may miss the two triangles of a vast ground.
    judge(stride(level)).and_then(|_| judge(1))
}

/// The up axis and unit that suit a level which was read as metres with +Y up.
pub(crate) fn guess_frame(level: &Level) -> (Up, Unit) {
    // Floors outweigh the walls that face any one way, and a level is wider than it is high.
    let size = level.bounds().map_or(Vec3::ZERO, |[min, max]| max - min);
    let score = |axis: Vec3, breadth: f32| {
        area_facing(level, 0..level.triangle_count(), axis, 0.7) * f64::from(breadth)
    };
    let (up, axis) = if score(Vec3::Z, size.y) > score(Vec3::Y, size.z) { (Up::Z, 2) } else { (Up::Y, 1) };
    let sample = (0..level.triangle_count()).step_by(stride(level)).map(|triangle| level.corners(triangle));
    (up, likely_unit(sample, axis).unwrap_or(Unit::Metre))
}

/// Centimetres or millimetres, if the triangles would be absurd in metres. `up` is an axis.
fn likely_unit(triangles: impl Iterator<Item = [Vec3; 3]>, up: usize) -> Option<Unit> {
    let (mut wall_heights, mut floor_widths) = (Vec::new(), Vec::new());
    for [a, b, c] in triangles {
        let size = a.max(b).max(c) - a.min(b).min(c);
        match (b - a).cross(c - a).try_normalize() {
            Some(normal) if normal[up].abs() < 0.05 => wall_heights.push(size[up]),
            Some(_) => floor_widths.push(size.max_element()),
            None => {}
        }
    }
    // The taller walls are about a storey high, whatever the detail on the props.
    let wall_count = wall_heights.len();
    let storey = quantile(wall_heights, 0.95);
    let is_terrain = floor_widths.len() >= TERRAIN_FACES && floor_widths.len() > 20 * wall_count;
    match (storey, quantile(floor_widths, 0.5)) {
        (Some(1500.0..), _) => Some(Unit::Millimetre),
        (Some(80.0..), Some(5.0..) | None) | (None, Some(400.0..)) => Some(Unit::Centimetre),
        (_, Some(TERRAIN_SPACING..)) if is_terrain => Some(Unit::Centimetre),
        _ => None,
    }
}

/// Every so many triangles make a sample of about a thousand. It is odd, since quads come in pairs.
fn stride(level: &Level) -> usize {
    (level.triangle_count() / 1024) | 1
}

fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    quantile(values.collect(), 0.5)
}

fn quantile(mut values: Vec<f32>, share: f32) -> Option<f32> {
    let rank = (values.len().checked_sub(1)? as f32 * share).round() as usize;
    Some(*values.select_nth_unstable_by(rank, f32::total_cmp).1)
}
