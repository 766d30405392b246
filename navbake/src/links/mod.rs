//! Drops, jumps, climbs and vaults, found in the level.
//!
//! Points along the mesh's boundary are tried against the source triangles, closely enough that the agent's body
//! covers the space between them. Finds that save little walking are dropped, neighbours are merged into wide
//! links, and what is left is thinned to the spacing. Each tile's links depend only on what lies near it, so tiles
//! are done in parallel, and a rebake need not do them all.

mod climb;
mod edges;
mod finder;
mod hazards;
mod jump;
mod merge;
mod walks;

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use navquery::{Link, NavMesh, Reach, TileKey};
use rayon::prelude::*;

use crate::level::{Collider, Level, LinkLimits, Recipe, Stop};
pub(crate) use finder::slack;
use finder::{Finder, Kind, Trajectory};
use hazards::Hazards;
use jump::Takeoff;
use merge::WideLink;
use walks::Walks;

/// From one point there may be a drop, a jump, and a climb or a vault.
const WAYS: usize = 3;
/// A share of the agent's height at which a wall stops any drop or jump.
const CHEST: f32 = 0.6;
/// A face whose unit normal rises less than this, about 6 degrees, is surely a wall.
const UPRIGHT: f32 = 0.1;

/// One-way links from the edges of `mesh`, in an order that depends on the mesh alone.
pub(crate) fn find(level: &Level, recipe: &Recipe, mesh: &NavMesh) -> Vec<Link> {
    if limits(recipe).is_none() {
        return Vec::new();
    }
    let [one, other] = mesh.bounds().unwrap_or_default().map(|corner| mesh.up().to_y_up(corner).xz());
    let collider =
        Collider::within(level, recipe, [one.min(other) - span(recipe), one.max(other) + span(recipe)]);
    find_in(&collider, mesh, &Vec::from_iter(mesh.tiles().map(|tile| tile.key())))
        .into_values()
        .flatten()
        .collect()
}

/// The links that start in each of some tiles. The collider must hold all that is within a `span` of those.
pub(crate) fn find_in(collider: &Collider, mesh: &NavMesh, keys: &[TileKey]) -> BTreeMap<TileKey, Vec<Link>> {
    let Some(limits) = limits(collider.recipe) else { return BTreeMap::new() };
    let finder = Finder { collider, hazards: Hazards::new(collider), mesh, limits };
    let links_of = |walks: &mut Walks, &key: &TileKey| {
        let walls = mesh.tile_walls(key).map(|wall| [wall.from, wall.to].map(|end| mesh.up().to_y_up(end)));
        (key, finder.links_from(&Vec::from_iter(walls), walks))
    };
    keys.par_iter().map_init(Walks::default, links_of).collect()
}

/// `None` if they allow no link.
fn limits(recipe: &Recipe) -> Option<LinkLimits> {
    recipe.auto_links.filter(|it| it.drop_height + it.jump_distance + it.climb_height > 0.0)
}

/// How far from a tile a change to the level or the mesh can change the tile's links.
pub(crate) fn reach(recipe: &Recipe) -> f32 {
    recipe.auto_links.map_or(0.0, |limits| {
        let longest = span(recipe) + limits.drop_height.max(limits.climb_height).max(limits.jump_rise);
        span(recipe) + limits.spacing.max(limits.min_detour * longest)
    })
}

/// Whether a link of a mesh is such as `find` gives.
pub(crate) fn is_automatic(link: &Link, mesh: &NavMesh) -> bool {
    let names = (link.name.as_str(), mesh.areas()[link.area.index()].name.as_str());
    let is_named_so = matches!(names, ("drop", "drop") | ("jump", "jump") | ("climb" | "vault", "climb"));
    is_named_so && link.one_way && link.id == 0 && link.cost.is_none()
}

/// The furthest from its start that the body on a link can touch anything, seen from above.
pub(crate) fn span(recipe: &Recipe) -> f32 {
    let longest = recipe.auto_links.map_or(0.0, |limits| limits.jump_distance.max(limits.climb_height));
    // A link starts and lands off the real edges, and a drop may take three strides out.
    longest + 6.0 * (recipe.radius + recipe.cell_size) + recipe.radius
}

impl Finder<'_> {
    fn links_from(&self, walls: &[[Vec3; 2]], walks: &mut Walks) -> Vec<Link> {
        let (recipe, mut links) = (self.collider.recipe, Vec::new());
        let step = recipe.radius.max(recipe.cell_size).min(self.limits.spacing / 2.0);
        let edges = edges::straight(walls, recipe.cell_size / 8.0);
        let rows = edges.iter().map(|edge| (Vec::from_iter(edge.points(step)), edge.outward()));
        for (points, outward) in
            rows.chain(edges::corners(walls).into_iter().map(|(at, way)| (vec![at], way)))
        {
            let mut tries: Vec<_> =
                points.iter().map(|&point| self.trajectories_from(point, outward)).collect();
            for trajectory in tries.as_flattened_mut() {
                trajectory.take_if(|trajectory| {
                    walks.is_within(self.mesh, trajectory.ends, self.limits.min_detour * trajectory.length())
                });
            }
            for way in 0..WAYS {
                links.extend(self.merge(tries.iter().map(|trajectories| trajectories[way]), outward));
            }
        }
        self.thin(links, walks).iter().filter_map(|wide| self.link(wide)).collect()
    }

    /// What can be done from a point on the mesh's boundary.
    fn trajectories_from(&self, point: Vec3, outward: Vec3) -> [Option<Trajectory>; WAYS] {
        let Recipe { radius, cell_size, height, .. } = *self.collider.recipe;
        // Most edges stand at a wall, and one ray shows that.
        let chest = point + CHEST * height * Vec3::Y;
        let wall = self
            .collider
            .cast(chest, chest + outward * (radius + cell_size), |normal| normal.y.abs() < UPRIGHT);
        let may_climb = self.may_climb(point, outward);
        // A long edge of the mesh is a straight line, however the ground under it rolls.
        let start =
            || self.on_mesh(point - outward * cell_size / 16.0, Reach::new(cell_size / 4.0, height, height));
        let Some(start) = (wall.is_none() || may_climb).then(start).flatten() else { return [None; WAYS] };
        let climb = may_climb.then(|| self.climb(start, outward)).flatten();
        match wall.is_none().then(|| self.collider.walk(start, outward, radius + 2.0 * cell_size)).flatten() {
            Some(Stop::Ledge(ledge)) => {
                let takeoff = Takeoff { start, ledge, outward };
                [self.drop(&takeoff), self.jump(&takeoff), climb]
            }
            _ => [None, None, climb],
        }
    }

    fn link(&self, wide: &WideLink) -> Option<Link> {
        let (recipe, Trajectory { kind, ends }) = (self.collider.recipe, wide.middle);
        let (name, area) = match kind {
            Kind::Drop => ("drop", self.limits.drop_area),
            Kind::Jump => ("jump", self.limits.jump_area),
            Kind::Climb => ("climb", self.limits.climb_area?),
            Kind::Vault => ("vault", self.limits.climb_area?),
        };
        let mut link = Link::new(name, recipe.up.from_y_up(ends[0]), recipe.up.from_y_up(ends[1]));
        (link.one_way, link.area, link.width) = (true, area, wide.width);
        recipe.walkable[area.index()].then_some(link)
    }
}
