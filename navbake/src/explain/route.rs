//! Why there is no way from one place to another.
//!
//! The level is rebaked around the route with one setting at a time made more lenient, in a window
//! that grows until a way opens. The spot where that way leaves the real mesh is then measured.

use glam::{DVec3, Vec3, Vec3Swizzles};
use navquery::NavMesh;

use super::crossing::Crossing;
use super::divide::explain_divide;
use super::knob::{STEEPEST, any_way, least_opening};
use super::place::{explain_place, inner_point};
use super::reach::{link_islands, spread};
use super::trial::Trial;
use super::{Change, Explanation, Reason};
use crate::level::{Level, Recipe, Scenery, tidy};
use crate::{BakeError, Settings, bake};

/// Says whether a route is open. If not, finds the spot that blocks it and a setting that would open it.
///
/// This bakes the level once, and the part around the route several times.
pub fn why_route(
    level: &Level,
    settings: &Settings,
    from: DVec3,
    to: DVec3,
) -> Result<Explanation, BakeError> {
    let recipe = settings.resolve(level)?;
    let scenery = Scenery::new(level, &recipe);
    let [from, to] = [inner_point(level, from)?, inner_point(level, to)?];
    let mesh = match bake(level, settings) {
        Err(BakeError::Empty(_)) => return off_mesh(&scenery, settings, "start", from),
        baked => baked?.mesh,
    };
    let Some((from, start)) = rest(&mesh, from) else { return off_mesh(&scenery, settings, "start", from) };
    let Some((to, goal)) = rest(&mesh, to) else { return off_mesh(&scenery, settings, "goal", to) };
    let reached = spread(&mesh, start, true);
    if reached[goal as usize] {
        return Ok(scenery.answer(Reason::Walkable, to, "the route is open".into()));
    }
    if let Some(answer) = one_way(&scenery, &mesh, &reached, &spread(&mesh, goal, true), from) {
        return Ok(answer);
    }
    let trial =
        Trial { scenery: &scenery, settings, mesh: &mesh, ends: [from, to], margin: 64.0 * recipe.cell_size };
    blocked(trial, &reached, &spread(&mesh, goal, false))
}

/// Where a path would snap an end, and the island there.
fn rest(mesh: &NavMesh, point: Vec3) -> Option<(Vec3, u32)> {
    let location = mesh.snap(mesh.up().from_y_up(point), mesh.default_reach()).ok()??;
    Some((mesh.up().to_y_up(location.point), mesh.island(location.polygon).ok()?))
}

fn off_mesh(
    scenery: &Scenery,
    settings: &Settings,
    end: &str,
    point: Vec3,
) -> Result<Explanation, BakeError> {
    let mut answer = explain_place(scenery, settings, point)?;
    if answer.reason == Reason::Walkable {
        answer.reason = Reason::NoGeometry;
        answer.message = format!("it is more than 1 m over the floor; {}", answer.message);
    }
    answer.message = format!("the {end} is off the mesh: {}", answer.message);
    Ok(answer)
}

/// The link, nearest to the start, by which the goal's side comes over to the start's.
fn one_way(
    scenery: &Scenery,
    mesh: &NavMesh,
    from_start: &[bool],
    from_goal: &[bool],
    start: Vec3,
) -> Option<Explanation> {
    let (_, own) = rest(mesh, start)?;
    let crosses = |[from, to]: [u32; 2]| {
        from_goal[from as usize] && !from_start[from as usize] && from_start[to as usize]
    };
    let links = mesh.links().iter().enumerate().filter(|_| from_goal[own as usize]);
    let links = links.filter(|(index, _)| link_islands(mesh, *index).is_some_and(crosses));
    let ends = links.map(|(_, link)| (link, mesh.up().to_y_up(link.from), mesh.up().to_y_up(link.to)));
    let (link, from, to) = ends.min_by(|a, b| a.2.distance(start).total_cmp(&b.2.distance(start)))?;
    let (name, [head, tail]) = (&link.name, [from, to].map(|end| scenery.spell_place(end)));
    let message = format!("only the way back is open: link {name:?} goes one way, from {head} to {tail}");
    Some(scenery.answer(Reason::OneWay, to, message))
}

/// `near_side` are the islands that the start reaches, and `far_side` those that reach the goal.
fn blocked(mut trial: Trial, near_side: &[bool], far_side: &[bool]) -> Result<Explanation, BakeError> {
    let (scenery, up) = (trial.scenery, trial.mesh.up());
    let [low, high] = scenery.level.bounds().unwrap_or_default().map(|corner| up.to_y_up(corner).xz());
    loop {
        if let Some(answer) = with_finer_cells(&trial, near_side)? {
            return Ok(answer);
        }
        if let Some(opening) = least_opening(&trial)? {
            let crossing = Crossing::new(&trial, &opening.way, near_side);
            let mut answer = crossing
                .measure(opening.reason, opening.steepest)
                .unwrap_or_else(|| crossing.unmeasured(opening.reason));
            answer.message += &format!("; {}", opening.advice);
            return Ok(Explanation { changes: opening.changes, ..answer });
        }
        let [min, max] = trial.window();
        if min.cmple(low.min(high)).all() && max.cmpge(low.max(high)).all() {
            break;
        }
        trial.margin *= 4.0;
    }
    let causes = [Reason::BlockedArea, Reason::Headroom, Reason::Slope, Reason::Step, Reason::Radius];
    let crossing = any_way(&trial)?.map(|way| Crossing::new(&trial, &way, near_side));
    match crossing
        .and_then(|crossing| causes.into_iter().find_map(|cause| crossing.measure(cause, STEEPEST as f32)))
    {
        Some(first) => {
            Ok(Explanation { message: first.message + "; more than one setting blocks the route", ..first })
        }
        None => explain_divide(&trial, near_side, far_side),
    }
}

/// The agent may fit as it is, where a door has little to spare or a cell spans several stairs.
fn with_finer_cells(trial: &Trial, near_side: &[bool]) -> Result<Option<Explanation>, BakeError> {
    let Recipe { cell_size, radius, unit, .. } = *trial.scenery.recipe;
    if cell_size < radius / 8.0 {
        return Ok(None);
    }
    let (mut changed, finer) = (trial.settings.clone(), tidy(f64::from(cell_size) / 2.0));
    changed.voxels.cell_size = Some(finer);
    Ok(trial.way(&changed)?.map(|way| {
        let mut answer = Crossing::new(trial, &way, near_side).too_coarse();
        answer.message += &format!("; cells of {finer} {unit} pass");
        Explanation { changes: vec![Change::new("voxels.cell_size", finer)], ..answer }
    }))
}
