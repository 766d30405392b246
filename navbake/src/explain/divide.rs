//! Explains a route that no agent could walk, by where its two sides come closest.

use glam::Vec3;
use navquery::{NavMesh, Reach};
use rstar::RTree;

use super::knob::round_step;
use super::measure::apart;
use super::trial::Trial;
use super::{Change, Explanation, Reason};
use crate::level::{Recipe, Scenery, Stop, tidy};
use crate::{BakeError, Settings};

/// The boundary of one side is sampled at no more points than this.
const MOST_POINTS: f32 = 200_000.0;

/// `near_side` are the islands that the start reaches, and `far_side` those that reach the goal.
pub(super) fn explain_divide(
    trial: &Trial,
    near_side: &[bool],
    far_side: &[bool],
) -> Result<Explanation, BakeError> {
    let [near, far] = closest_approach(trial, near_side, far_side);
    let (mut answer, span) = measure_divide(trial.scenery, near, far);
    if let Some(span) = span {
        let across = Trial { ends: [near, far], margin: 32.0 * trial.scenery.recipe.cell_size, ..*trial };
        answer.changes = leap_that_crosses(&across, span, far.y - near.y)?;
    }
    let changes: Vec<_> = answer.changes.iter().map(|change| format!("`{change}`")).collect();
    if !changes.is_empty() {
        answer.message += &format!("; {} crosses it", changes.join(" with "));
    }
    Ok(answer)
}

/// What lies between two points of the mesh, and its width if a leap might cross it.
fn measure_divide(scenery: &Scenery, near: Vec3, far: Vec3) -> (Explanation, Option<f32>) {
    let Recipe { cell_size, climb, height, .. } = *scenery.recipe;
    let (way, limit) =
        ((far - near).with_y(0.0).normalize_or(Vec3::X), apart(near, far).min(1024.0 * cell_size));
    let rise = far.y - near.y;
    match [scenery.walk(near, way, limit), scenery.walk(far, -way, limit)] {
        [Some(Stop::Ledge(one)), Some(Stop::Ledge(other))] if (other - one).dot(way) > cell_size => {
            (gap(scenery, one, other), Some(apart(one, other)))
        }
        [Some(Stop::Ledge(brink)), _] if -rise > climb => (step(scenery, brink, far.y), Some(0.0)),
        [_, Some(Stop::Ledge(brink))] if rise > climb => (step(scenery, brink, near.y), None),
        _ if rise.abs() > height.max(limit) => {
            let (place, apart) = (scenery.spell_place(near), scenery.spell_length(rise.abs()));
            let message =
                format!("the two sides come closest at {place}, on floors {apart} apart that no stairs join");
            (scenery.answer(Reason::Step, near, message), None)
        }
        [Some(Stop::Wall(wall)), _] | [_, Some(Stop::Wall(wall))] => {
            let at = wall.point.with_y(near.y);
            let (place, culprit) = (scenery.spell_place(at), scenery.spell_culprit("wall", wall));
            let message = format!("the two sides come closest at {place}, where a wall parts them{culprit}");
            (scenery.answer(Reason::Gap, at, message), None)
        }
        _ => (gap(scenery, near, far), None),
    }
}

fn gap(scenery: &Scenery, one: Vec3, other: Vec3) -> Explanation {
    let (at, rise) = (one.midpoint(other), other.y - one.y);
    let [width, height] = [apart(one, other), rise.abs()].map(|length| scenery.spell_length(length));
    let mut message = format!("the floor has a gap of {width} at {}", scenery.spell_place(at));
    if rise.abs() > scenery.recipe.climb {
        message += &format!(", and its far side is {height} {}", if rise > 0.0 { "higher" } else { "lower" });
    }
    scenery.answer(Reason::Gap, at, message)
}

fn step(scenery: &Scenery, brink: Vec3, foot: f32) -> Explanation {
    let [height, climb] = [brink.y - foot, scenery.recipe.climb].map(|length| scenery.spell_length(length));
    let message =
        format!("the step at {} is {height} high, the agent climbs {climb}", scenery.spell_place(brink));
    scenery.answer(Reason::Step, brink, message)
}

/// The limits of automatic links that a rebake shows to join the trial's ends, or none.
fn leap_that_crosses(trial: &Trial, span: f32, rise: f32) -> Result<Vec<Change>, BakeError> {
    let recipe = trial.scenery.recipe;
    // Nobody wants advice to jump several times an agent's height.
    if span.max(rise.abs()) > (4.0 * recipe.height).min(512.0 * recipe.cell_size) {
        return Ok(Vec::new());
    }
    let step = round_step(f64::from(recipe.height) / 16.0);
    let usual = Settings {
        auto_links: Some(trial.settings.auto_links.clone().unwrap_or_default()),
        ..trial.settings.clone()
    };
    let Some(now) = usual.resolve(trial.scenery.level).ok().and_then(|recipe| recipe.auto_links) else {
        return Ok(Vec::new());
    };
    let (mut limits, mut changes) = (usual.auto_links.clone().unwrap_or_default(), Vec::new());
    for (key, limit, now, needed) in [
        ("jump_distance", &mut limits.jump_distance, now.jump_distance, span),
        ("drop_height", &mut limits.drop_height, now.drop_height, -rise),
        ("jump_rise", &mut limits.jump_rise, now.jump_rise, rise),
    ] {
        // With automatic links off, some key has to be given to turn them on.
        if needed > now || (needed > 0.0 && changes.is_empty() && trial.settings.auto_links.is_none()) {
            let value = *limit.insert(tidy((f64::from(needed) / step - 0.05).ceil() * step));
            changes.push(Change::new(format!("auto_links.{key}"), value));
        }
    }
    let is_open = trial.way(&Settings { auto_links: Some(limits), ..usual })?.is_some();
    Ok(if is_open { changes } else { Vec::new() })
}

/// A point of each side. Of pairs that are about as close, the one least out of the route's way.
fn closest_approach(trial: &Trial, near_side: &[bool], far_side: &[bool]) -> [Vec3; 2] {
    let [near_edge, far_edge] = [near_side, far_side].map(|side| boundary(trial, side));
    let tree = RTree::bulk_load(far_edge.iter().map(|(point, _)| point.to_array()).collect());
    let facing =
        near_edge.iter().filter_map(|&(near, _)| Some([near, (*tree.nearest_neighbor(near.into())?).into()]));
    // A floor that runs on under a ledge has no edge there.
    let down = near_edge
        .iter()
        .filter_map(|&(near, beyond)| Some([near, ground_under(trial.mesh, beyond, far_side)?]));
    let up = far_edge
        .iter()
        .filter_map(|&(far, beyond)| Some([ground_under(trial.mesh, beyond, near_side)?, far]));
    let [start, goal] = trial.ends;
    let cost =
        |[near, far]: &[Vec3; 2]| near.distance(*far) + (start.distance(*near) + far.distance(goal)) / 100.0;
    facing.chain(down).chain(up).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(trial.ends)
}

/// Points along the walls of some islands, each with the point a body's width beyond it.
fn boundary(trial: &Trial, side: &[bool]) -> Vec<(Vec3, Vec3)> {
    let (mesh, recipe) = (trial.mesh, trial.scenery.recipe);
    let own = mesh.walls().filter(|wall| mesh.island(wall.polygon).is_ok_and(|island| side[island as usize]));
    let walls: Vec<_> = own.map(|wall| [wall.from, wall.to].map(|end| mesh.up().to_y_up(end))).collect();
    let spacing =
        recipe.cell_size.max(walls.iter().map(|&[from, to]| apart(from, to)).sum::<f32>() / MOST_POINTS);
    let along = |[from, to]: [Vec3; 2]| {
        let beyond =
            (to - from).cross(Vec3::Y).normalize_or_zero() * (2.0 * recipe.radius + recipe.cell_size);
        let count = (apart(from, to) / spacing).ceil();
        (0..count as u32)
            .map(move |n| from.lerp(to, (n as f32 + 0.5) / count))
            .map(move |point| (point, point + beyond))
    };
    walls.into_iter().flat_map(along).collect()
}

fn ground_under(mesh: &NavMesh, point: Vec3, side: &[bool]) -> Option<Vec3> {
    let ground = mesh.snap(mesh.up().from_y_up(point), Reach::new(0.0, f32::INFINITY, 0.0)).ok()??;
    side[mesh.island(ground.polygon).ok()? as usize].then(|| mesh.up().to_y_up(ground.point))
}
