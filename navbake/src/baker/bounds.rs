//! Cuts the mesh at the bounds of a bake.
//!
//! All that lies outside is painted with an area of its own, whose polygons are dropped at the very end. So the cut is
//! as exact as any border between areas, and needs no margin.

use glam::Vec2;
use navquery::AreaId;

use crate::level::{Prism, Recipe, Volume};
use crate::rings;

/// The area of the ground that is outside. It follows the real ones.
pub(super) fn outside(recipe: &Recipe) -> AreaId {
    AreaId(recipe.areas.len() as u16)
}

/// Volumes that together hold whatever lies between two (x, z) corners and outside the bounds.
pub(super) fn volumes_outside(recipe: &Recipe, [low, high]: [Vec2; 2]) -> Vec<Volume> {
    let Some(Prism { ring, bottom, top }) = &recipe.bounds else { return Vec::new() };
    let [low, high] = [low - (high - low) / 4.0, high + (high - low) / 4.0];
    let square = [low, Vec2::new(low.x, high.y), high, Vec2::new(high.x, low.y)];
    let volume = |ring: Vec<Vec2>, bottom, top| Volume { area: outside(recipe), ring, bottom, top };
    // Ground at the very height of the bottom or the top is inside, even once the baker has widened these.
    let (clear, far) = (recipe.height / 100.0, navquery::MAX_COORDINATE);
    let mut volumes =
        vec![volume(square.into(), -far, bottom - clear), volume(square.into(), top + clear, far)];
    let winding = rings::doubled_area(ring).signum();
    for [from, to] in rings::edges(ring) {
        let corners = square.map(|corner| corner.extend(0.0));
        let beyond =
            rings::clip(&corners, |corner| -winding * (to - from).perp_dot(corner.truncate() - from));
        volumes.extend(
            (beyond.len() >= 3).then(|| volume(beyond.iter().map(|it| it.truncate()).collect(), -far, far)),
        );
    }
    volumes
}
