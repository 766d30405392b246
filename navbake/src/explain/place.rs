//! Why a place has no mesh. The baker gives the verdict, and the source triangles the measure.

use glam::{DVec3, Vec3, Vec3Swizzles};
use navquery::{AreaId, NavMesh, Reach};

use super::measure::{apart, slope_degrees};
use super::{Explanation, Reason};
use crate::baker::{Inspection, Verdict, inspect};
use crate::level::{Hit, Level, Recipe, Scenery, Stop};
use crate::{BakeError, Removal, Settings, SettingsError};

/// Says whether the floor at or under a point is on the mesh, and if not, what removed it.
pub fn why_at(level: &Level, settings: &Settings, point: DVec3) -> Result<Explanation, BakeError> {
    let recipe = settings.resolve(level)?;
    explain_place(&Scenery::new(level, &recipe), settings, inner_point(level, point)?)
}

pub(super) fn inner_point(level: &Level, point: DVec3) -> Result<Vec3, SettingsError> {
    let inner = Some(level.to_inner(point))
        .filter(|inner| inner.abs().cmplt(Vec3::splat(navquery::MAX_COORDINATE)).all());
    inner
        .ok_or_else(|| SettingsError::invalid("the point", format!("{:?} is out of range", point.to_array())))
}

pub(super) fn explain_place(
    scenery: &Scenery,
    settings: &Settings,
    point: Vec3,
) -> Result<Explanation, BakeError> {
    let Some(floor) = floor_near(scenery, point) else { return Ok(no_floor(scenery, point)) };
    if scenery.recipe.bounds.as_ref().is_some_and(|bounds| !bounds.holds(floor.point)) {
        let message = format!("{} lies outside `bounds`", scenery.spell_place(floor.point));
        return Ok(scenery.answer(Reason::OutOfBounds, floor.point, message));
    }
    let margin = scenery.recipe.radius + 2.0 * scenery.recipe.cell_size;
    let around = [floor.point.xz() - margin, floor.point.xz() + margin];
    let nearby = inspect(scenery.level, settings, Some(around), true)?;
    if island_at(&nearby.unpruned, scenery, floor.point).is_none() {
        return Ok(unfit(scenery, floor).unwrap_or_else(|| crowded(scenery, floor.point, &nearby)));
    }
    // Only the whole level shows whether an island is small, or inside something large.
    Ok(judge_island(scenery, floor.point, &inspect(scenery.level, settings, None, false)?))
}

/// People point at feet, at a body's middle, or a little into the ground.
fn floor_near(scenery: &Scenery, point: Vec3) -> Option<Hit> {
    let Recipe { height, .. } = *scenery.recipe;
    let rise = scenery.stride_height();
    // What shows through a crack is not the ground there.
    let underfoot = scenery.floor(point, rise, rise).or_else(|| scenery.across_crack(point, rise, rise));
    let lower = || scenery.floor(point, 0.0, height).or_else(|| scenery.across_crack(point, 0.0, height));
    underfoot.or_else(lower).or_else(|| scenery.floor(point, height / 2.0, 0.0))
}

/// The floor that a point would have if nothing were ignored.
pub(super) fn ignored_floor(scenery: &Scenery, point: Vec3) -> Option<Hit> {
    let only_ignored = scenery.recipe.part_areas.iter().map(|area| area.xor(Some(AreaId::GROUND))).collect();
    let (recipe, reach) =
        (Recipe { part_areas: only_ignored, ..scenery.recipe.clone() }, scenery.recipe.height);
    floor_near(&Scenery::within(scenery.level, &recipe, [point.xz() - reach, point.xz() + reach]), point)
}

/// The island under a floor, in a mesh of this level.
pub(super) fn island_at(mesh: &NavMesh, scenery: &Scenery, floor: Vec3) -> Option<u32> {
    let rise = scenery.stride_height() + scenery.recipe.height_tolerance;
    let reach = Reach::new(scenery.recipe.cell_size / 16.0, rise, rise);
    mesh.island(mesh.snap(mesh.up().from_y_up(floor), reach).ok()??.polygon).ok()
}

fn no_floor(scenery: &Scenery, point: Vec3) -> Explanation {
    if let Some(answer) = buried(scenery, point) {
        return answer;
    }
    let Recipe { height, cell_size, .. } = *scenery.recipe;
    let (top, bottom, far) = (point + height / 2.0 * Vec3::Y, point - height * Vec3::Y, 1e6 * cell_size);
    let detail = if let Some(hit) = ignored_floor(scenery, point) {
        format!(
            " but one that is left out, by [ignore] or as a volume{}",
            scenery.spell_culprit("floor", hit)
        )
    } else if let Some(hit) = scenery.cast(top, bottom, |_| true) {
        format!(
            ": the face there looks down, which --flip or --two-sided changes{}",
            scenery.spell_culprit("face", hit)
        )
    } else if let Some(hit) = scenery.floor(point, 0.0, far).or_else(|| scenery.floor(point, far, 0.0)) {
        format!("; there is one at {}", scenery.spell_place(hit.point))
    } else {
        ", nor above or below it".into()
    };
    scenery.answer(
        Reason::NoGeometry,
        point,
        format!("there is no floor at {}{detail}", scenery.spell_place(point)),
    )
}

fn buried(scenery: &Scenery, point: Vec3) -> Option<Explanation> {
    let culprit = scenery.spell_culprit("solid", scenery.solid_around(point)?);
    Some(scenery.answer(
        Reason::InsideSolid,
        point,
        format!("{} is inside a solid{culprit}", scenery.spell_place(point)),
    ))
}

/// What is wrong with this very floor, if anything.
fn unfit(scenery: &Scenery, floor: Hit) -> Option<Explanation> {
    let forbidden = || {
        let name = &scenery.recipe.areas[scenery.blocked_area(floor)?.index()].name;
        let message =
            format!("{} is in area {name:?}, which is not walkable", scenery.spell_place(floor.point));
        Some(scenery.answer(Reason::BlockedArea, floor.point, message))
    };
    let buried = || buried(scenery, floor.point).filter(|_| scenery.recipe.remove_inside_solids);
    too_steep(scenery, floor).or_else(forbidden).or_else(buried).or_else(|| too_low(scenery, floor))
}

pub(super) fn too_steep(scenery: &Scenery, floor: Hit) -> Option<Explanation> {
    let (recipe, place, area) =
        (scenery.recipe, scenery.spell_place(floor.point), scenery.area(floor).index());
    let (slope, limit, culprit) =
        (slope_degrees(floor), recipe.slopes[area], scenery.spell_culprit("ground", floor));
    let whose = if limit == recipe.slope_degrees {
        String::new()
    } else {
        format!(" in area {:?}", recipe.areas[area].name)
    };
    let message =
        format!("the slope at {place} is {slope:.1} degrees, the agent walks up to {limit}{whose}{culprit}");
    (!scenery.is_level_enough(floor)).then(|| scenery.answer(Reason::Slope, floor.point, message))
}

pub(super) fn too_low(scenery: &Scenery, floor: Hit) -> Option<Explanation> {
    let (ceiling, place) = (scenery.low_ceiling(floor.point)?, scenery.spell_place(floor.point));
    let [has, needs] =
        [ceiling.point.y - floor.point.y, scenery.recipe.height].map(|length| scenery.spell_length(length));
    let message = format!(
        "headroom at {place} is {has}, the agent needs {needs}{}",
        scenery.spell_culprit("ceiling", ceiling)
    );
    Some(scenery.answer(Reason::Headroom, floor.point, message))
}

/// The floor is sound, so something lies within the radius of it.
fn crowded(scenery: &Scenery, floor: Vec3, nearby: &Inspection) -> Explanation {
    let limit = scenery.recipe.radius + scenery.recipe.cell_size;
    let stop = scenery.nearest_stop(floor, limit);
    let room = stop.map_or(limit, |stop| apart(stop.point(), floor));
    let (place, radius) = (scenery.spell_place(floor), scenery.spell_length(scenery.recipe.radius));
    let rise = scenery.stride_height() + limit;
    let blocked = nearby
        .samples
        .iter()
        .filter(|it| it.verdict == Verdict::BlockedArea && apart(it.point, floor) < room);
    let mut blocked = blocked.filter(|it| (it.point.y - floor.y).abs() < rise);
    if let Some(area) = blocked.find_map(|it| scenery.blocked_area(floor_near(scenery, it.point)?)) {
        let name = &scenery.recipe.areas[area.index()].name;
        let message = format!(
            "{place} is within the agent's radius of {radius} of area {name:?}, which is not walkable"
        );
        return scenery.answer(Reason::BlockedArea, floor, message);
    }
    let (what, needed, culprit) = match stop {
        Some(Stop::Wall(wall)) => {
            ("an obstacle", scenery.recipe.radius, scenery.spell_culprit("obstacle", wall))
        }
        Some(Stop::Ledge(_)) => ("a ledge", scenery.recipe.footing.ledge_margin, String::new()),
        None => return too_close_to_anything(scenery, floor),
    };
    let [has, needs] = [room, needed].map(|length| scenery.spell_length(length));
    let message = match room < needed {
        true => format!("{place} is {has} from {what}, the agent needs {needs}{culprit}"),
        false if room < needed + scenery.recipe.cell_size / 2.0 => {
            format!(
                "{place} is {has} from {what}, where the mesh keeps a little more than {needs} away{culprit}"
            )
        }
        false => return too_close_to_anything(scenery, floor),
    };
    scenery.answer(Reason::Radius, floor, message)
}

/// Rays can pass a thin post by, which the agent's whole body cannot.
fn too_close_to_anything(scenery: &Scenery, floor: Vec3) -> Explanation {
    let (place, recipe) = (scenery.spell_place(floor), scenery.recipe);
    match scenery.touched_by_body(floor, floor, recipe.radius + recipe.cell_size / 2.0) {
        Some(triangle) => {
            let culprit = scenery.spell_culprit("obstacle", Hit { point: floor, normal: Vec3::Y, triangle });
            let radius = scenery.spell_length(recipe.radius);
            scenery.answer(
                Reason::Radius,
                floor,
                format!("{place} is within about {radius} of an obstacle{culprit}"),
            )
        }
        None => scenery.answer(
            Reason::Unknown,
            floor,
            format!("{place} has a floor and no mesh, and no cause was found"),
        ),
    }
}

fn judge_island(scenery: &Scenery, floor: Vec3, whole: &Inspection) -> Explanation {
    let (mesh, place, unit) = (&whole.unpruned, scenery.spell_place(floor), scenery.recipe.unit);
    let island = island_at(mesh, scenery, floor);
    let (reason, message) = match island.and_then(|island| whole.removals[island as usize]) {
        None => (Reason::Walkable, format!("{place} is on the mesh")),
        Some(Removal::SmallIsland) => {
            let own = mesh.polygons().filter(|(id, _)| mesh.island(*id).ok() == island);
            let (area, least) =
                (own.map(|(_, polygon)| polygon.surface_area()).sum::<f64>(), scenery.recipe.min_island_area);
            (
                Reason::SmallIsland,
                format!("{place} is on an island of {area:.2} {unit}², and `min_island_area` is {least}"),
            )
        }
        Some(Removal::Unreachable) => {
            (Reason::SmallIsland, format!("{place} is on an island that no seed reaches"))
        }
        Some(Removal::InsideSolid) => {
            let shell = island.and_then(|island| whole.shells[island as usize]);
            let label = shell.and_then(|triangle| scenery.level.part_of(triangle as usize).label());
            let solid = label.unwrap_or_else(|| "a solid".into());
            (
                Reason::InsideSolid,
                format!("{place} is inside {solid}; `remove_inside_solids = false` keeps it"),
            )
        }
    };
    scenery.answer(reason, floor, message)
}
