//! Drops, jumps, climbs and vaults, found in the level.
//!
//! Points along the mesh's boundary are tried against the source triangles, closely enough that the agent's body
//! covers the space between them. Finds that save little walking are dropped, neighbours are merged into wide
//! links, and what is left is thinned to the spacing. Each tile's links depend only on what lies near it, so tiles
//! are done in parallel, and a rebake need not do them all.

mod climb;
mod edges;
mod hazards;
mod leap;
mod merge;
mod walks;

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::{Link, NavMesh, TileKey};
use rayon::prelude::*;

use crate::level::{Collider, Level, LinkLimits, Recipe};
use hazards::Hazards;
use leap::{Finder, Kind, Leap};
use merge::Band;
use walks::Walks;

/// One-way links from the edges of `mesh`, in an order that depends on the mesh alone.
pub(crate) fn find(level: &Level, recipe: &Recipe, mesh: &NavMesh) -> Vec<Link> {
    find_in(level, recipe, mesh, |_| true).into_values().flatten().collect()
}

/// The links that start in each of some tiles.
pub(crate) fn find_in(
    level: &Level,
    recipe: &Recipe,
    mesh: &NavMesh,
    is_wanted: impl Fn(TileKey) -> bool,
) -> BTreeMap<TileKey, Vec<Link>> {
    let Some(limits) =
        recipe.auto_links.filter(|it| it.drop_height + it.jump_distance + it.climb_height > 0.0)
    else {
        return BTreeMap::new();
    };
    let mut walls = BTreeMap::<TileKey, Vec<[Vec3; 2]>>::new();
    for wall in mesh.walls() {
        if let Some(key) = mesh.tile_of(wall.polygon).ok().filter(|&key| is_wanted(key)) {
            walls.entry(key).or_default().push([wall.from, wall.to].map(|end| mesh.up().to_y_up(end)));
        }
    }
    let corners = walls.values().flatten().flatten().map(|corner| corner.xz());
    let [low, high] = corners.fold([Vec2::MAX, Vec2::MIN], |[low, high], it| [low.min(it), high.max(it)]);
    let span = span(recipe, &limits) + recipe.radius;
    let collider = Collider::within(level, recipe, [low - span, high + span]);
    let finder = Finder { collider: &collider, hazards: Hazards::new(&collider), mesh, limits };
    walls
        .par_iter()
        .map_init(Walks::default, |walks, (&key, walls)| (key, finder.links_from(walls, walks)))
        .collect()
}

/// How far from a tile a change to the level or the mesh can change the tile's links.
pub(crate) fn reach(recipe: &Recipe) -> f32 {
    recipe.auto_links.map_or(0.0, |limits| {
        let longest =
            span(recipe, &limits) + limits.drop_height.max(limits.climb_height).max(limits.jump_rise);
        span(recipe, &limits) + limits.spacing.max(limits.min_detour * longest)
    })
}

/// Whether a link of a mesh is such as `find` gives.
pub(crate) fn is_automatic(link: &Link, mesh: &NavMesh) -> bool {
    let names = (link.name.as_str(), mesh.areas()[link.area.index()].name.as_str());
    let is_named_so = matches!(names, ("drop", "drop") | ("jump", "jump") | ("climb" | "vault", "climb"));
    is_named_so && link.one_way && link.id == 0 && link.cost.is_none()
}

/// The furthest that a link goes, seen from above.
fn span(recipe: &Recipe, limits: &LinkLimits) -> f32 {
    limits.jump_distance.max(limits.climb_height) + 6.0 * (recipe.radius + recipe.cell_size)
}

impl Finder<'_> {
    fn links_from(&self, walls: &[[Vec3; 2]], walks: &mut Walks) -> Vec<Link> {
        let (recipe, mut bands) = (self.collider.recipe, Vec::new());
        let step = recipe.radius.max(recipe.cell_size).min(self.limits.spacing / 2.0);
        let edges = edges::straight(walls, recipe.cell_size / 8.0);
        let rows = edges.iter().map(|edge| (Vec::from_iter(edge.points(step)), edge.outward()));
        for (points, outward) in
            rows.chain(edges::corners(walls).into_iter().map(|(at, way)| (vec![at], way)))
        {
            let mut tries: Vec<_> = points.iter().map(|&point| self.leaps_from(point, outward)).collect();
            for leap in tries.as_flattened_mut() {
                leap.take_if(|leap| {
                    walks.is_within(self.mesh, leap.ends, self.limits.min_detour * leap.length())
                });
            }
            for way in 0..leap::WAYS {
                bands.extend(self.merge(tries.iter().map(|leaps| leaps[way]), outward));
            }
        }
        self.thin(bands, walks).iter().filter_map(|band| self.link(band)).collect()
    }

    fn link(&self, band: &Band) -> Option<Link> {
        let (recipe, Leap { kind, ends }) = (self.collider.recipe, band.middle);
        let (name, area) = match kind {
            Kind::Drop => ("drop", self.limits.drop_area),
            Kind::Jump => ("jump", self.limits.jump_area),
            Kind::Climb => ("climb", self.limits.climb_area?),
            Kind::Vault => ("vault", self.limits.climb_area?),
        };
        let mut link = Link::new(name, recipe.up.from_y_up(ends[0]), recipe.up.from_y_up(ends[1]));
        (link.one_way, link.area, link.width) = (true, area, band.width);
        recipe.walkable[area.index()].then_some(link)
    }
}
