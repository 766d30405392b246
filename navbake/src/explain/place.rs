//! Why a place has no mesh. The baker gives the verdict, and the source triangles the measure.

use glam::{DVec3, Vec3, Vec3Swizzles};
use navquery::{AreaId, NavMesh, Reach};

use super::measure::{apart, slope_degrees};
use super::{Explanation, Reason};
use crate::baker::{Inspection, Verdict, inspect};
use crate::level::{Collider, Hit, Level, Recipe, Stop};
use crate::{BakeError, Removal, Settings, SettingsError};

/// Says whether the floor at or under a point is on the mesh, and if not, what removed it.
pub fn why_at(level: &Level, settings: &Settings, point: DVec3) -> Result<Explanation, BakeError> {
    let recipe = settings.resolve(level)?;
    explain_place(&Collider::new(level, &recipe), settings, inner_point(level, point)?)
}

pub(super) fn inner_point(level: &Level, point: DVec3) -> Result<Vec3, SettingsError> {
    let inner = Some(level.to_inner(point))
        .filter(|inner| inner.abs().cmplt(Vec3::splat(navquery::MAX_COORDINATE)).all());
    inner
        .ok_or_else(|| SettingsError::invalid("the point", format!("{:?} is out of range", point.to_array())))
}

pub(super) fn explain_place(
    collider: &Collider,
    settings: &Settings,
    point: Vec3,
) -> Result<Explanation, BakeError> {
    let Some(floor) = floor_near(collider, point) else { return Ok(no_floor(collider, point)) };
    if collider.recipe.bounds.as_ref().is_some_and(|bounds| !bounds.holds(floor.point)) {
        let message = format!("{} lies outside `bounds`", collider.spell_place(floor.point));
        return Ok(collider.answer(Reason::OutOfBounds, floor.point, message));
    }
    let margin = collider.recipe.radius + 2.0 * collider.recipe.cell_size;
    let around = [floor.point.xz() - margin, floor.point.xz() + margin];
    let nearby = inspect(collider.level, settings, Some(around), true)?;
    if island_at(&nearby.unpruned, collider, floor.point).is_none() {
        return Ok(unfit(collider, floor).unwrap_or_else(|| crowded(collider, floor.point, &nearby)));
    }
    // Only the whole level shows whether an island is small, or inside something large.
    Ok(judge_island(collider, floor.point, &inspect(collider.level, settings, None, false)?))
}

/// People point at feet, at a body's middle, or a little into the ground.
fn floor_near(collider: &Collider, point: Vec3) -> Option<Hit> {
    let Recipe { height, .. } = *collider.recipe;
    let rise = collider.stride_height();
    // What shows through a crack is not the ground there.
    let underfoot = collider.floor(point, rise, rise).or_else(|| collider.across_crack(point, rise, rise));
    let lower = || collider.floor(point, 0.0, height).or_else(|| collider.across_crack(point, 0.0, height));
    underfoot.or_else(lower).or_else(|| collider.floor(point, height / 2.0, 0.0))
}

/// The floor that a point would have if nothing were ignored.
pub(super) fn ignored_floor(collider: &Collider, point: Vec3) -> Option<Hit> {
    let only_ignored = collider.recipe.part_areas.iter().map(|area| area.xor(Some(AreaId::GROUND))).collect();
    let (recipe, reach) =
        (Recipe { part_areas: only_ignored, ..collider.recipe.clone() }, collider.recipe.height);
    floor_near(&Collider::within(collider.level, &recipe, [point.xz() - reach, point.xz() + reach]), point)
}

/// The island under a floor, in a mesh of this level.
pub(super) fn island_at(mesh: &NavMesh, collider: &Collider, floor: Vec3) -> Option<u32> {
    let rise = collider.stride_height() + collider.recipe.height_tolerance;
    let reach = Reach::new(collider.recipe.cell_size / 16.0, rise, rise);
    mesh.island(mesh.snap(mesh.up().from_y_up(floor), reach).ok()??.polygon).ok()
}

fn no_floor(collider: &Collider, point: Vec3) -> Explanation {
    if let Some(answer) = buried(collider, point) {
        return answer;
    }
    let Recipe { height, cell_size, .. } = *collider.recipe;
    let (top, bottom, far) = (point + height / 2.0 * Vec3::Y, point - height * Vec3::Y, 1e6 * cell_size);
    let detail = if let Some(hit) = ignored_floor(collider, point) {
        format!(
            " but one that is left out, by [ignore] or as a volume{}",
            collider.spell_culprit("floor", hit)
        )
    } else if let Some(hit) = collider.cast(top, bottom, |_| true) {
        format!(
            ": the face there looks down, which `flip = true` or `two_sided = true` changes{}",
            collider.spell_culprit("face", hit)
        )
    } else if let Some(hit) = collider.floor(point, 0.0, far).or_else(|| collider.floor(point, far, 0.0)) {
        format!("; there is one at {}", collider.spell_place(hit.point))
    } else {
        ", nor above or below it".into()
    };
    collider.answer(
        Reason::NoGeometry,
        point,
        format!("there is no floor at {}{detail}", collider.spell_place(point)),
    )
}

fn buried(collider: &Collider, point: Vec3) -> Option<Explanation> {
    let culprit = collider.spell_culprit("solid", collider.solid_around(point)?);
    Some(collider.answer(
        Reason::InsideSolid,
        point,
        format!("{} is inside a solid{culprit}", collider.spell_place(point)),
    ))
}

/// What is wrong with this very floor, if anything.
fn unfit(collider: &Collider, floor: Hit) -> Option<Explanation> {
    let forbidden = || {
        let name = &collider.recipe.areas[collider.blocked_area(floor)?.index()].name;
        let message =
            format!("{} is in area {name:?}, which is not walkable", collider.spell_place(floor.point));
        Some(collider.answer(Reason::BlockedArea, floor.point, message))
    };
    let buried = || buried(collider, floor.point).filter(|_| collider.recipe.remove_inside_solids);
    too_steep(collider, floor).or_else(forbidden).or_else(buried).or_else(|| too_low(collider, floor))
}

pub(super) fn too_steep(collider: &Collider, floor: Hit) -> Option<Explanation> {
    let (recipe, place, area) =
        (collider.recipe, collider.spell_place(floor.point), collider.area(floor).index());
    let (slope, limit, culprit) =
        (slope_degrees(floor), recipe.slopes[area], collider.spell_culprit("ground", floor));
    let whose = if limit == recipe.slope_degrees {
        String::new()
    } else {
        format!(" in area {:?}", recipe.areas[area].name)
    };
    let message =
        format!("the slope at {place} is {slope:.1} degrees, the agent walks up to {limit}{whose}{culprit}");
    (!collider.is_level_enough(floor)).then(|| collider.answer(Reason::Slope, floor.point, message))
}

pub(super) fn too_low(collider: &Collider, floor: Hit) -> Option<Explanation> {
    let (ceiling, place) = (collider.low_ceiling(floor.point)?, collider.spell_place(floor.point));
    let [has, needs] =
        [ceiling.point.y - floor.point.y, collider.recipe.height].map(|length| collider.spell_length(length));
    let message = format!(
        "headroom at {place} is {has}, the agent needs {needs}{}",
        collider.spell_culprit("ceiling", ceiling)
    );
    Some(collider.answer(Reason::Headroom, floor.point, message))
}

/// The floor is sound, so something lies within the radius of it.
fn crowded(collider: &Collider, floor: Vec3, nearby: &Inspection) -> Explanation {
    let limit = collider.recipe.radius + collider.recipe.cell_size;
    let stop = collider.nearest_stop(floor, limit);
    let room = stop.map_or(limit, |stop| apart(stop.point(), floor));
    let (place, radius) = (collider.spell_place(floor), collider.spell_length(collider.recipe.radius));
    let rise = collider.stride_height() + limit;
    let blocked = nearby
        .samples
        .iter()
        .filter(|it| it.verdict == Verdict::BlockedArea && apart(it.point, floor) < room);
    let mut blocked = blocked.filter(|it| (it.point.y - floor.y).abs() < rise);
    if let Some(area) = blocked.find_map(|it| collider.blocked_area(floor_near(collider, it.point)?)) {
        let name = &collider.recipe.areas[area.index()].name;
        let message = format!(
            "{place} is within the agent's radius of {radius} of area {name:?}, which is not walkable"
        );
        return collider.answer(Reason::BlockedArea, floor, message);
    }
    let (what, needed, culprit) = match stop {
        Some(Stop::Wall(wall)) => {
            ("an obstacle", collider.recipe.radius, collider.spell_culprit("obstacle", wall))
        }
        Some(Stop::Ledge(_)) => ("a ledge", collider.recipe.footing.ledge_margin, String::new()),
        None => return too_close_to_anything(collider, floor),
    };
    let [has, needs] = [room, needed].map(|length| collider.spell_length(length));
    let message = match room < needed {
        true => format!("{place} is {has} from {what}, the agent needs {needs}{culprit}"),
        false if room < needed + collider.recipe.cell_size / 2.0 => {
            format!(
                "{place} is {has} from {what}, where the mesh keeps a little more than {needs} away{culprit}"
            )
        }
        false => return too_close_to_anything(collider, floor),
    };
    collider.answer(Reason::Radius, floor, message)
}

/// Rays can pass a thin post by, which the agent's whole body cannot.
fn too_close_to_anything(collider: &Collider, floor: Vec3) -> Explanation {
    let (place, recipe) = (collider.spell_place(floor), collider.recipe);
    match collider.touched_by_body(floor, floor, recipe.radius + recipe.cell_size / 2.0) {
        Some(triangle) => {
            let culprit = collider.spell_culprit("obstacle", Hit { point: floor, normal: Vec3::Y, triangle });
            let radius = collider.spell_length(recipe.radius);
            collider.answer(
                Reason::Radius,
                floor,
                format!("{place} is within about {radius} of an obstacle{culprit}"),
            )
        }
        None => collider.answer(
            Reason::Unknown,
            floor,
            format!("{place} has a floor and no mesh, and no cause was found"),
        ),
    }
}

fn judge_island(collider: &Collider, floor: Vec3, whole: &Inspection) -> Explanation {
    let (mesh, place, unit) = (&whole.unpruned, collider.spell_place(floor), collider.recipe.unit);
    let island = island_at(mesh, collider, floor);
    let (reason, message) = match island.and_then(|island| whole.removals[island as usize]) {
        None => (Reason::Walkable, format!("{place} is on the mesh")),
        Some(Removal::SmallIsland) => {
            let own = mesh.polygons().filter(|(id, _)| mesh.island(*id).ok() == island);
            let (area, least) = (
                own.map(|(_, polygon)| polygon.surface_area()).sum::<f64>(),
                collider.recipe.min_island_area,
            );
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
            let label = shell.and_then(|triangle| collider.level.part_of(triangle as usize).label());
            let solid = label.unwrap_or_else(|| "a solid".into());
            (
                Reason::InsideSolid,
                format!("{place} is inside {solid}; `remove_inside_solids = false` keeps it"),
            )
        }
    };
    collider.answer(reason, floor, message)
}
