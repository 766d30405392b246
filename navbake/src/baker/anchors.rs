//! Keeps each end of a link on its own side of a wall.
//!
//! The runtime rests an end on the nearest mesh, and knows nothing of walls. So where the nearest mesh is behind
//! one, as for a ladder in a recess, the end is moved to the nearest mesh that can be seen from it.

use glam::{Vec3, Vec3Swizzles};
use navquery::{Link, NavMesh, Polygon, Reach};

use super::rays::Rays;
use crate::Warning;
use crate::level::spell_point;

/// How far from an end of a link the runtime seeks mesh.
pub(super) fn end_reach(mesh: &NavMesh) -> f32 {
    mesh.default_reach().across.max(2.5 * mesh.agent_radius())
}

/// How far from an end, once that has been moved as far as it may be, the mesh can matter to it.
pub(super) fn reach(rays: Rays) -> f32 {
    3.0 * (rays.level.metres(1.0) as f32).max(2.5 * rays.recipe.radius)
}

/// A mesh's links with their ends moved. Each that is walled in adds a warning.
pub(super) fn anchor(mesh: &NavMesh, rays: Rays, warnings: &mut Vec<Warning>) -> Vec<Link> {
    let (mut links, up) = (mesh.links().to_vec(), mesh.up());
    for (index, link) in links.iter_mut().enumerate() {
        let mut ends = [link.from, link.to];
        for (end, rest) in mesh.link_ends(index).into_iter().enumerate() {
            let given = up.to_y_up(ends[end]);
            if rest.is_none_or(|rest| is_in_sight(given, up.to_y_up(rest.point), rays)) {
                continue;
            }
            match nearest_in_sight(given, mesh, rays) {
                Some(point) => ends[end] = up.from_y_up(point),
                None => {
                    // Links are known by their place in the list, so this one stays, and leads nowhere.
                    ends[end] = ends[1 - end];
                    let at = rays.level.to_world(given);
                    let message = format!(
                        "link \"{}\" finds mesh only behind a wall at its `{}` end, {}",
                        link.name,
                        ["from", "to"][end],
                        spell_point(at)
                    );
                    warnings.push(Warning::new("link_off_mesh", message).named(&link.name).at(at));
                }
            }
        }
        [link.from, link.to] = ends;
    }
    links
}

fn nearest_in_sight(end: Vec3, mesh: &NavMesh, rays: Rays) -> Option<Vec3> {
    // Twice the reach of an end, as the mesh on its own side is farther off than the designer thought.
    let reach = end_reach(mesh);
    let mut places = Vec::new();
    let found =
        mesh.polygons_in_circle(mesh.up().from_y_up(end), Reach::new(2.0 * reach, reach, reach), |id| {
            places.extend(mesh.polygon(id).into_iter().flat_map(|polygon| places_on(polygon, end)));
        });
    found.ok()?;
    places.retain(|place| place.xz().distance(end.xz()) <= 2.0 * reach && (place.y - end.y).abs() <= reach);
    places.sort_by(|a, b| a.distance_squared(end).total_cmp(&b.distance_squared(end)));
    places.into_iter().find(|&place| is_in_sight(end, place, rays))
}

/// The point of each of a polygon's edges that is nearest to `target`.
fn places_on(polygon: Polygon<'_>, target: Vec3) -> impl Iterator<Item = Vec3> {
    let corners = polygon.corners().map(|corner| corner.xz());
    corners.clone().zip(corners.cycle().skip(1)).map(move |(from, to)| {
        let at =
            from.lerp(to, ((target.xz() - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0));
        Vec3::new(at.x, polygon.height_at(at), at.y)
    })
}

/// Knee, waist and head, as shares of the height. They are not round, so that no ray runs along a modelled edge.
const SIGHT_HEIGHTS: [f32; 3] = [0.31, 0.61, 0.91];

/// A wall stands in the way from knee to head. A railing, which links often cross, does not.
fn is_in_sight(end: Vec3, rest: Vec3, rays: Rays) -> bool {
    let (height, way) = (rays.recipe.height, (rest - end).with_y(0.0));
    // An end that lies in a wall's surface, or inside the wall, may leave it.
    let skin = rays.recipe.height / 1000.0;
    let is_clear = |share: f32| {
        let from = end.with_y(rest.y + share * height);
        let hits = rays.cast(from, way.normalize(), way.length());
        let is_embedded = || rays.cast(from, -way.normalize(), height).first().is_some_and(|hit| hit.is_back);
        match hits.iter().filter(|hit| hit.distance > skin).collect::<Vec<_>>()[..] {
            [] => true,
            [first, ..] => {
                first.is_back && hits.iter().all(|hit| hit.distance < first.distance + skin) && is_embedded()
            }
        }
    };
    way.length() <= skin || SIGHT_HEIGHTS.into_iter().any(is_clear)
}
