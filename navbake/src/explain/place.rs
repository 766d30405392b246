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
    scenery.floor(point, scenery.stride_height(), height).or_else(|| scenery.floor(point, height / 2.0, 0.0))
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
    let with_ignored = Recipe {
        part_areas: vec![Some(AreaId::GROUND); scenery.level.parts().len()],
        ..scenery.recipe.clone()
    };
    let (top, bottom, far) = (point + height / 2.0 * Vec3::Y, point - height * Vec3::Y, 1e6 * cell_size);
    let detail = if let Some(hit) = floor_near(&Scenery::new(scenery.level, &with_ignored), point) {
        format!(" but one that [ignore] leaves out{}", scenery.spell_culprit("floor", hit))
    } else if let Some(hit) = scenery.cast(top, bottom, |_| true) {
        format!(": the face there looks down, which --flip reverses{}", scenery.spell_culprit("face", hit))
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
pub(super) fn unfit(scenery: &Scenery, floor: Hit) -> Option<Explanation> {
    let (recipe, place) = (scenery.recipe, scenery.spell_place(floor.point));
    let (reason, message) = if floor.normal.y < recipe.least_normal_y() {
        let (slope, limit, culprit) =
            (slope_degrees(floor), recipe.slope_degrees, scenery.spell_culprit("ground", floor));
        (
            Reason::Slope,
            format!("the slope at {place} is {slope:.1} degrees, the agent walks up to {limit}{culprit}"),
        )
    } else if let Some(area) = scenery.blocked_area(floor) {
        let name = &recipe.areas[area.index()].name;
        (Reason::BlockedArea, format!("{place} is in area {name:?}, which is not walkable"))
    } else if let Some(answer) = buried(scenery, floor.point).filter(|_| recipe.remove_inside_solids) {
        return Some(answer);
    } else {
        let ceiling = scenery.low_ceiling(floor.point)?;
        let [has, needs] =
            [ceiling.point.y - floor.point.y, recipe.height].map(|length| scenery.spell_length(length));
        let culprit = scenery.spell_culprit("ceiling", ceiling);
        (Reason::Headroom, format!("headroom at {place} is {has}, the agent needs {needs}{culprit}"))
    };
    Some(scenery.answer(reason, floor.point, message))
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
    let room = scenery.spell_length(room);
    let message = match stop {
        Some(Stop::Wall(wall)) => {
            format!(
                "{place} is {room} from an obstacle, the agent needs {radius}{}",
                scenery.spell_culprit("obstacle", wall)
            )
        }
        Some(Stop::Ledge(_)) => format!("{place} is {room} from a ledge, the agent needs {radius}"),
        None => format!("{place} is within the agent's radius of {radius} of something thin"),
    };
    scenery.answer(Reason::Radius, floor, message)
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
