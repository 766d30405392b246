//! Where the two sides of a blocked route come closest, and what lies between them there.

use glam::Vec3;
use navquery::{NavMesh, Reach};
use rstar::RTree;

use super::measure::apart;
use super::trial::Blocked;
use super::{Explanation, Reason};
use crate::level::{Collider, Recipe, Stop};

/// The boundary of one side is sampled at no more points than this.
const MOST_POINTS: f32 = 200_000.0;

/// A gap, or a difference in height.
pub(super) struct Divide {
    pub(super) explanation: Explanation,
    /// The gap's width, or 0.
    pub(super) span: f32,
}

/// What lies between two points of a mesh, unless it is a wall or has no simple measure.
pub(super) fn measure_divide(collider: &Collider, near: Vec3, far: Vec3) -> Option<Divide> {
    let Recipe { cell_size, climb, height, .. } = *collider.recipe;
    let (way, limit) =
        ((far - near).with_y(0.0).normalize_or(Vec3::X), apart(near, far).min(1024.0 * cell_size));
    let rise = far.y - near.y;
    let (explanation, span) = match [collider.walk(near, way, limit), collider.walk(far, -way, limit)] {
        [Some(Stop::Ledge(one)), Some(Stop::Ledge(other))] if (other - one).dot(way) > cell_size / 4.0 => {
            (gap(collider, one, other), apart(one, other))
        }
        [Some(Stop::Ledge(ledge)), _] if -rise > climb => (step(collider, ledge, far.y), 0.0),
        [_, Some(Stop::Ledge(ledge))] if rise > climb => (step(collider, ledge, near.y), 0.0),
        _ if rise.abs() > height.max(limit) => {
            let (place, apart) = (collider.spell_place(near), collider.spell_length(rise.abs()));
            (collider.answer(Reason::Step, near, format!("the floors at {place} are {apart} apart")), 0.0)
        }
        _ => return None,
    };
    Some(Divide { explanation, span })
}

fn gap(collider: &Collider, one: Vec3, other: Vec3) -> Explanation {
    let (at, rise) = (one.midpoint(other), other.y - one.y);
    let [width, height] = [apart(one, other), rise.abs()].map(|length| collider.spell_length(length));
    let mut message = format!("the floor has a gap of {width} at {}", collider.spell_place(at));
    if rise.abs() > collider.recipe.climb {
        message += &format!(", and its far side is {height} {}", if rise > 0.0 { "higher" } else { "lower" });
    }
    collider.answer(Reason::Gap, at, message)
}

fn step(collider: &Collider, ledge: Vec3, foot: f32) -> Explanation {
    let [height, climb] = [ledge.y - foot, collider.recipe.climb].map(|length| collider.spell_length(length));
    let message =
        format!("the step at {} is {height} high, the agent climbs {climb}", collider.spell_place(ledge));
    collider.answer(Reason::Step, ledge, message)
}

/// A point of each side. Of pairs that are about as close, the one least out of the route's way.
pub(super) fn closest_approach(route: &Blocked) -> [Vec3; 2] {
    let ([near_side, far_side], [near_edge, far_edge]) =
        (route.sides, route.sides.map(|side| boundary(route, side)));
    let tree = RTree::bulk_load(far_edge.iter().map(|(point, _)| point.to_array()).collect());
    let facing =
        near_edge.iter().filter_map(|&(near, _)| Some([near, (*tree.nearest_neighbor(near.into())?).into()]));
    // A floor that runs on under a ledge has no edge there.
    let down = near_edge
        .iter()
        .filter_map(|&(near, beyond)| Some([near, ground_under(route.mesh, beyond, far_side)?]));
    let up = far_edge
        .iter()
        .filter_map(|&(far, beyond)| Some([ground_under(route.mesh, beyond, near_side)?, far]));
    let [start, goal] = route.ends;
    let cost =
        |[near, far]: &[Vec3; 2]| near.distance(*far) + (start.distance(*near) + far.distance(goal)) / 100.0;
    facing.chain(down).chain(up).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(route.ends)
}

/// Points along the walls of some islands, each with the point a body's width beyond it.
pub(super) fn boundary(route: &Blocked, side: &[bool]) -> Vec<(Vec3, Vec3)> {
    let (mesh, recipe) = (route.mesh, route.collider.recipe);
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
