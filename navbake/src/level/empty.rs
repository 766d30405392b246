//! Says why nothing in a level was walkable, from the way that its faces point.

use glam::{DVec3, Vec3};
use navquery::{Unit, Up};

use super::{Level, Recipe};

/// The likeliest reason for an empty mesh. Its `Display` says what to change.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EmptyCause {
    /// There is no face with any area.
    #[error("the level has no triangles")]
    NoTriangles,
    /// The `[ignore]` patterns match everything.
    #[error("[ignore] leaves no triangles")]
    AllIgnored,
    /// The floors face along the other axis.
    #[error(
        "the floors seem to face along +{likely}; try `up = \"{likely}\"`{}",
        if *reversed { " with `flip = true`" } else { "" }
    )]
    #[non_exhaustive]
    WrongUp {
        /// The axis that seems to be up.
        likely: Up,
        /// Whether they face the wrong way along it as well.
        reversed: bool,
    },
    /// The floors face down.
    #[error("the floors face down; try `flip = true`, or without it if it was given")]
    ReversedFaces,
    /// No face is level enough.
    #[error("every face is steeper than the slope limit of {slope} degrees; raise `agent.slope`")]
    #[non_exhaustive]
    TooSteep {
        /// The limit, in degrees.
        slope: f32,
    },
    /// Every floor is in an area that is not walkable.
    #[error("every floor is in an area with `walkable = false`")]
    Blocked,
    /// The bounds hold no floor, or too little.
    #[error("no ground with room for the agent lies within `bounds`, which must reach down to the floor")]
    OutOfBounds,
    /// There are floors, but the agent fits on none.
    #[error(
        "a radius of {radius} {unit} and a height of {height} {unit} leave no island of {min_island_area} {unit}²{}; \
         lower `agent.radius`, `agent.height` or `mesh.min_island_area`, or check the unit",
        if *seeded { " that the seeds reach" } else { "" }
    )]
    #[non_exhaustive]
    NoRoom {
        /// The agent's radius.
        radius: f32,
        /// The agent's height.
        height: f32,
        /// The least area of an island.
        min_island_area: f32,
        /// The level's unit.
        unit: Unit,
        /// Whether seeds also limited what was kept.
        seeded: bool,
    },
}

pub(crate) fn diagnose_empty(level: &Level, recipe: &Recipe) -> EmptyCause {
    let kept = || {
        (0..level.triangle_count()).filter_map(|triangle| Some((triangle, recipe.area_of(level, triangle)?)))
    };
    let facing =
        |axis: Vec3| area_facing(level, kept().map(|(triangle, _)| triangle), axis, recipe.least_normal_y());
    if kept().all(|(triangle, _)| doubled_normal(level, triangle) == DVec3::ZERO) {
        return if kept().count() < level.triangle_count() {
            EmptyCause::AllIgnored
        } else {
            EmptyCause::NoTriangles
        };
    }
    if recipe.bounds.is_some() {
        return EmptyCause::OutOfBounds;
    }
    let (likely, other) = other_up(level);
    let [up, down] = [Vec3::Y, -Vec3::Y].map(facing);
    // A steep ramp leans along the other axis too, so only faces square to it count.
    let [other_up, other_down] =
        [other, -other].map(|axis| area_facing(level, kept().map(|(triangle, _)| triangle), axis, 0.95));
    let walkable = kept().filter(|(_, area)| recipe.walkable[area.index()]).map(|(triangle, _)| triangle);

    if other_up.max(other_down) > 2.0 * up.max(down) {
        EmptyCause::WrongUp { likely, reversed: other_down > 2.0 * other_up }
    } else if down > 2.0 * up {
        EmptyCause::ReversedFaces
    } else if up == 0.0 {
        EmptyCause::TooSteep { slope: recipe.slope_degrees }
    } else if area_facing(level, walkable, Vec3::Y, recipe.least_normal_y()) == 0.0 {
        EmptyCause::Blocked
    } else {
        let Recipe { radius, height, min_island_area, unit, .. } = *recipe;
        EmptyCause::NoRoom { radius, height, min_island_area, unit, seeded: !recipe.seeds.is_empty() }
    }
}

/// The axis that the level does not take for up, and its direction in the inner frame.
pub(super) fn other_up(level: &Level) -> (Up, Vec3) {
    let other = if level.up == Up::Y { Up::Z } else { Up::Y };
    (other, level.up.to_y_up(other.from_y_up(Vec3::Y)))
}

/// The area of the triangles whose unit normal goes at least `least` along `axis`.
pub(super) fn area_facing(
    level: &Level,
    triangles: impl Iterator<Item = usize>,
    axis: Vec3,
    least: f32,
) -> f64 {
    let normals = triangles.map(|triangle| doubled_normal(level, triangle));
    let facing = normals.filter(|normal| normal.dot(axis.as_dvec3()) >= f64::from(least) * normal.length());
    facing.map(|normal| normal.length() / 2.0).sum()
}

fn doubled_normal(level: &Level, triangle: usize) -> DVec3 {
    let [a, b, c] = level.corners(triangle).map(|corner| corner.as_dvec3());
    (b - a).cross(c - a)
}
