//! Why there is no way from one place to another.
//!
//! Every cause that is named has been put to the test: the level is rebaked round the route with settings eased,
//! or with one object gone, in a window that grows until a way opens. The spot where that way leaves the real mesh
//! is then measured. If nothing opens one, the answer says so.

use glam::{DVec3, Vec3, Vec3Swizzles};
use navquery::NavMesh;

use super::blockers::{Blocker, smallest_blocker};
use super::bottleneck::Bottleneck;
use super::divide::{closest_approach, measure_divide};
use super::opening::{Opening, openings};
use super::place::{explain_place, inner_point};
use super::remedy::Remedy;
use super::trial::{Blocked, Trial};
use super::{Change, Explanation, Reason};
use crate::level::{Collider, Level, tidy};
use crate::{BakeError, Settings, bake};

/// In cells. The first window goes this far beyond the route's ends, and each later one four times as far.
const FIRST_MARGIN: f32 = 32.0;

/// Says whether a route is open. If not, finds what blocks it, the settings that would open it, and an object
/// whose removal would.
///
/// This bakes the level once, and the part around the route some dozens of times.
pub fn why_route(
    level: &Level,
    settings: &Settings,
    from: DVec3,
    to: DVec3,
) -> Result<Explanation, BakeError> {
    let mut settings = settings.for_main_agent();
    let recipe = settings.resolve(level)?;
    let collider = Collider::new(level, &recipe);
    let ends = [inner_point(level, from)?, inner_point(level, to)?];
    let (mut mesh, mut unseeded) = (bake_if_any(level, &settings)?, None);
    for ((name, end), given) in ["start", "goal"].into_iter().zip(ends).zip([from, to]) {
        if mesh.as_ref().and_then(|mesh| rest(mesh, end)).is_some() {
            continue;
        }
        let answer = off_mesh(&collider, &settings, name, end)?;
        if recipe.seeds.is_empty() || answer.reason != Reason::SmallIsland {
            return Ok(answer);
        }
        // That no seed reaches an end may be only the result of what blocks the route.
        settings.mesh.seeds.push(given);
        (mesh, unseeded) = (bake_if_any(level, &settings)?, Some(answer));
    }
    let rests = mesh.as_ref().and_then(|mesh| Some((mesh, rest(mesh, ends[0])?, rest(mesh, ends[1])?)));
    let Some((mesh, (from, start), (to, goal))) = rests else {
        return unseeded.map_or_else(|| off_mesh(&collider, &settings, "start", ends[0]), Ok);
    };
    let reached = mesh.reachable_islands([start], true);
    if reached[goal as usize] {
        return Ok(
            unseeded.unwrap_or_else(|| collider.answer(Reason::Walkable, to, "the route is open".into()))
        );
    }
    let sides = [&reached[..], &mesh.reachable_islands([goal], false)];
    let answer =
        explain_blocked(Blocked { collider: &collider, settings: &settings, mesh, ends: [from, to], sides })?;
    Ok(match one_way(&collider, mesh, &reached, &mesh.reachable_islands([goal], true), from) {
        Some(back) if answer.changes.is_empty() && answer.object.is_none() => back,
        Some(back) => {
            Explanation { message: format!("{back}; {answer}"), reason: back.reason, at: back.at, ..answer }
        }
        None => answer,
    })
}

fn bake_if_any(level: &Level, settings: &Settings) -> Result<Option<NavMesh>, BakeError> {
    match bake(level, settings) {
        Err(BakeError::Empty(_)) => Ok(None),
        baked => Ok(Some(baked?.mesh)),
    }
}

/// Where a path would snap an end, and the island there.
fn rest(mesh: &NavMesh, point: Vec3) -> Option<(Vec3, u32)> {
    let location = mesh.snap(mesh.up().from_y_up(point), mesh.default_reach()).ok()??;
    Some((mesh.up().to_y_up(location.point), mesh.island(location.polygon).ok()?))
}

fn off_mesh(
    collider: &Collider,
    settings: &Settings,
    end: &str,
    point: Vec3,
) -> Result<Explanation, BakeError> {
    let mut answer = explain_place(collider, settings, point)?;
    if answer.reason == Reason::Walkable {
        answer.reason = Reason::NoGeometry;
        answer.message = format!("it is more than 1 m over the floor; {}", answer.message);
    }
    answer.message = format!("the {end} is off the mesh: {}", answer.message);
    Ok(answer)
}

/// The link, nearest to the start, by which the goal's side comes over to the start's.
fn one_way(
    collider: &Collider,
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
    let (name, [head, tail]) = (&link.name, [from, to].map(|end| collider.spell_place(end)));
    let message = format!("only the way back is open: link {name:?} goes one way, from {head} to {tail}");
    Some(collider.answer(Reason::OneWay, to, message))
}

/// The islands at a link's two ends, if both rest on the mesh.
fn link_islands(mesh: &NavMesh, link: usize) -> Option<[u32; 2]> {
    let [from, to] = mesh.link_ends(link).map(|end| mesh.island(end?.polygon).ok());
    Some([from?, to?])
}

fn explain_blocked(route: Blocked) -> Result<Explanation, BakeError> {
    let (mut margin, mut blocker) = (FIRST_MARGIN * route.collider.recipe.cell_size, None);
    let [one, other] =
        route.collider.level.bounds().unwrap_or_default().map(|it| route.mesh.up().to_y_up(it).xz());
    let mut found = loop {
        let trial = Trial::new(route, margin);
        blocker = smallest_blocker(&trial)?.or(blocker);
        let found = openings(&trial, blocker.is_some())?;
        let is_whole = (trial.window[0].cmple(one.min(other)) & trial.window[1].cmpge(one.max(other))).all();
        // Whatever shuts a side off lies along its edge, so a wider window would show nothing new.
        let is_settled =
            (blocker.is_some() || !found.is_empty()) && route.sides.iter().any(|it| holds(&trial, it));
        if is_whole || is_settled || found.iter().any(Opening::is_modest) {
            break found;
        }
        margin *= 4.0;
    };
    while let Some(best) = found.first()
        && !is_confirmed(route, best)?
    {
        found.remove(0);
    }
    Ok(match (found.first(), blocker) {
        (Some(best), blocker) if best.is_modest() || blocker.is_none() => {
            by_settings(route, best, &found[1..], blocker)
        }
        (best, Some(blocker)) => by_object(route, blocker, best),
        _ => by_nothing(route),
    })
}

/// Whether all of a side lies within a trial's window.
fn holds(trial: &Trial, side: &[bool]) -> bool {
    let (mesh, [low, high]) = (trial.route.mesh, trial.window);
    let polygons = mesh.tiles().flat_map(|tile| tile.polygons().zip(mesh.tile_islands(tile.key())));
    let mut corners =
        polygons.filter(|&(_, island)| side[island as usize]).flat_map(|(polygon, _)| polygon.corners());
    corners.all(|corner| (corner.xz().cmpgt(low) & corner.xz().cmplt(high)).all())
}

/// A window's ground is that of the whole level, but its islands are not, and links depend on those.
fn is_confirmed(route: Blocked, opening: &Opening) -> Result<bool, BakeError> {
    let has_keys = opening.easings.iter().all(|easing| easing.remedy != Remedy::Ignored);
    if !opening.is_by_links() || !has_keys {
        return Ok(true);
    }
    let mut settings = route.settings.clone();
    settings.voxels.cell_size.get_or_insert(tidy(route.collider.recipe.cell_size.into()));
    opening.easings.iter().for_each(|easing| easing.apply(&mut settings));
    let Some(mesh) = bake_if_any(route.collider.level, &settings)? else { return Ok(false) };
    let [start, goal] = route.ends.map(|end| rest(&mesh, end).map(|(_, island)| island));
    Ok(start.zip(goal).is_some_and(|(start, goal)| mesh.reachable_islands([start], true)[goal as usize]))
}

/// Every cause on the way that the least effort opens, and then what else would do.
fn by_settings(route: Blocked, best: &Opening, others: &[Opening], blocker: Option<Blocker>) -> Explanation {
    let bottleneck = Bottleneck::new(route, &best.way);
    let mut causes: Vec<_> = best.easings.iter().map(|&easing| bottleneck.cause(easing)).collect();
    // A lost stepping stone is what makes a jump necessary, so it comes first, and the rest in the order met.
    let order = |cause: &Explanation| {
        let at = route.collider.level.to_inner(cause.at);
        (cause.reason != Reason::SmallIsland, at.distance(route.ends[0]) as f64)
    };
    causes.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
    let mut clauses: Vec<_> = causes.iter().map(|cause| cause.message.clone()).collect();
    clauses.dedup();
    clauses.push(format!("{} passes", spell(route, best)));
    clauses.extend(
        others.iter().filter(|it| it.is_modest()).map(|other| format!("so does {}", spell(route, other))),
    );
    clauses.extend(blocker.as_ref().map(|blocker| format!("removing {} opens the way too", blocker.label)));
    let (message, object) = (clauses.join("; "), blocker.and_then(|blocker| blocker.name));
    Explanation { message, changes: changes(route, best), object, ..causes.swap_remove(0) }
}

fn by_object(route: Blocked, blocker: Blocker, far_fetched: Option<&Opening>) -> Explanation {
    let (collider, at) = (route.collider, Bottleneck::new(route, &blocker.way).middle());
    let mut message = format!(
        "the way is walled off at {} by {}, and removing that opens it",
        collider.spell_place(at),
        blocker.label
    );
    if let Some(opening) = far_fetched {
        message += &format!("; of the settings, it takes {}", spell(route, opening));
    }
    let changes = far_fetched.map(|opening| changes(route, opening)).unwrap_or_default();
    Explanation { changes, object: blocker.name, ..collider.answer(Reason::Gap, at, message) }
}

/// What can be measured where the sides come closest is a fact, but may not be the only cause.
fn by_nothing(route: Blocked) -> Explanation {
    const TRIED: &str = "no likely change of the settings opens the route, nor does removing one object";
    let (collider, [near, far]) = (route.collider, closest_approach(&route));
    match measure_divide(collider, near, far).map(|divide| divide.explanation) {
        Some(fact) => {
            Explanation { message: format!("{TRIED}; where its two sides come closest, {fact}"), ..fact }
        }
        None => {
            let message = format!(
                "the cause is not known: {TRIED}; its two sides come closest at {}",
                collider.spell_place(near)
            );
            collider.answer(Reason::Unknown, near, message)
        }
    }
}

/// "a radius of 0.3 m with a height of 1.6 m"
fn spell(route: Blocked, opening: &Opening) -> String {
    let parts =
        opening.easings.iter().rev().map(|easing| easing.spell(route.settings, route.collider.recipe));
    parts.collect::<Vec<_>>().join(" with ")
}

/// None if no keys alone would do.
fn changes(route: Blocked, opening: &Opening) -> Vec<Change> {
    let (settings, recipe) = (route.settings, route.collider.recipe);
    let changes: Option<Vec<_>> =
        opening.easings.iter().rev().map(|easing| easing.change(settings)).collect();
    let Some(mut changes) = changes else { return Vec::new() };
    if let Some(radius) = opening.easings.iter().find(|easing| easing.remedy == Remedy::Radius) {
        // Left to their default, the cells would shrink with the radius and slow the bake.
        if settings.voxels.cell_size.is_none() && radius.to < radius.from / 4.0 {
            changes.push(Change::new("voxels.cell_size", tidy(recipe.cell_size.into())));
        }
        if settings.agent.ledge_margin > Some(radius.to) {
            changes.push(Change::new("agent.ledge_margin", radius.to));
        }
    }
    changes
}
