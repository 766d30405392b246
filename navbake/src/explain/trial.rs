//! Rebakes part of a level with something changed, to see whether a route opens.

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::{AreaId, Filter, Link, NavMesh, PathOptions, Reach, Search};

use super::remedy::{self, Easing, Remedy};
use crate::baker::bake_window;
use crate::level::{Collider, Level, Recipe, tidy};
use crate::{BakeError, Settings, links};

/// A route that is blocked.
#[derive(Clone, Copy)]
pub(super) struct Blocked<'a> {
    pub(super) collider: &'a Collider<'a>,
    /// The user's own, for the agent in question.
    pub(super) settings: &'a Settings,
    /// The level under those settings.
    pub(super) mesh: &'a NavMesh,
    /// On that mesh, with +Y up.
    pub(super) ends: [Vec3; 2],
    /// For each island, whether the start reaches it, and whether it reaches the goal.
    pub(super) sides: [&'a [bool]; 2],
}

/// The part of the level in which a way is sought.
pub(super) struct Trial<'a> {
    pub(super) route: Blocked<'a>,
    /// Two (x, z) corners.
    pub(super) window: [Vec2; 2],
    /// The triangles that can affect the window, and the floors among those that are ignored.
    pub(super) triangles: Vec<u32>,
    ignored_floors: Vec<u32>,
    level: Level,
}

/// An open way, with +Y up.
pub(super) struct Way {
    /// They follow the ground.
    pub(super) points: Vec<Vec3>,
    /// The legs that are links, each by the point that it starts from.
    pub(super) links: Vec<usize>,
    /// The mesh that it is on.
    pub(super) mesh: NavMesh,
}

impl<'a> Trial<'a> {
    /// The window goes `margin` beyond the route's ends.
    pub(super) fn new(route: Blocked<'a>, margin: f32) -> Self {
        let (Collider { level, recipe, .. }, [from, to]) = (route.collider, route.ends.map(|end| end.xz()));
        // Whole tiles are baked, and each looks a little beyond its borders.
        let tile = recipe.cell_size * recipe.tile_cells as f32;
        let window =
            [((from.min(to) - margin) / tile).floor() * tile, ((from.max(to) + margin) / tile).ceil() * tile];
        let beyond = 8.0 * recipe.radius + 2.0 * recipe.height;
        let is_near = |&triangle: &u32| {
            let [a, b, c] = level.corners(triangle as usize).map(|corner| corner.xz());
            (a.min(b).min(c).cmple(window[1] + beyond) & a.max(b).max(c).cmpge(window[0] - beyond)).all()
        };
        let near = (0..level.triangle_count() as u32).filter(is_near);
        let (triangles, mut ignored_floors): (Vec<_>, Vec<_>) =
            near.partition(|&it| recipe.area_of(level, it as usize).is_some());
        ignored_floors.retain(|&triangle| {
            let [a, b, c] = level.corners(triangle as usize);
            (b - a).cross(c - a).normalize_or_zero().y >= recipe.least_normal_y()
        });
        Self { route, window, level: level.select(&triangles), triangles, ignored_floors }
    }

    /// The way with some settings eased, if there is one.
    pub(super) fn way(&self, easings: &[Easing]) -> Result<Option<Way>, BakeError> {
        let (Collider { level, recipe, .. }, mut settings) =
            (self.route.collider, self.route.settings.clone());
        // The default would follow the radius, and change the tiles.
        settings.voxels.cell_size.get_or_insert(tidy(recipe.cell_size.into()));
        easings.iter().for_each(|easing| easing.apply(&mut settings));
        // Turning automatic links on would renumber the areas.
        settings.auto_links.clone_from(&self.route.settings.auto_links);
        // Two easings may be at odds, as a wide `max_gap` is with a small radius.
        let Ok(mut eased) = recipe.with_numbers_of(&settings, level) else { return Ok(None) };
        let finds_links = |it: &Easing| it.remedy.is_by_links() || matches!(it.remedy, Remedy::Walkable(_));
        eased.auto_links = easings.iter().any(finds_links).then(|| {
            let mut limits = remedy::link_limits(recipe);
            easings.iter().for_each(|easing| easing.apply_to_limits(&mut limits, recipe));
            limits
        });
        if easings.iter().all(|easing| easing.remedy != Remedy::Ignored) {
            return self.way_in(&self.level, &eased);
        }
        eased.part_areas.iter_mut().for_each(|area| _ = area.get_or_insert(AreaId::GROUND));
        self.way_in(&level.select(&[&self.triangles[..], &self.ignored_floors].concat()), &eased)
    }

    /// The way with some triangles gone, which must be listed in order.
    pub(super) fn way_without(&self, gone: &[u32]) -> Result<Option<Way>, BakeError> {
        let (Collider { level, recipe, .. }, mut kept) = (self.route.collider, self.triangles.clone());
        kept.retain(|triangle| gone.binary_search(triangle).is_err());
        self.way_in(&level.select(&kept), recipe)
    }

    /// The links that the whole level has are known. More are sought only if the recipe has limits for them.
    fn way_in(&self, level: &Level, recipe: &Recipe) -> Result<Option<Way>, BakeError> {
        let ground = bake_window(level, recipe, self.window)?;
        let links = self.route.mesh.links().iter().cloned().chain(found_links(level, recipe, &ground));
        let mesh = ground.to_builder().links(links).tiles(ground.tiles().cloned()).build_unindexed()?;
        // The ends must stay on their own floors, which removing an object may take away.
        let rise = self.route.collider.stride_height() / 2.0 + recipe.height_tolerance;
        let options =
            PathOptions::default().follow_ground(true).reach(Reach::new(recipe.cell_size, rise, rise));
        let ([from, to], mut search) = (self.route.ends.map(|end| mesh.up().from_y_up(end)), Search::new());
        let path = search.find_path_with(&mesh, from, to, &Filter::default(), options).ok();
        let Some(path) = path.filter(|path| path.is_complete()) else { return Ok(None) };
        let points = path.points().iter().map(|&point| mesh.up().to_y_up(point)).collect();
        Ok(Some(Way { points, links: path.links().iter().map(|link| link.leg).collect(), mesh }))
    }
}

/// The automatic links of a mesh that still has its small islands, but for those that rest on one.
fn found_links(level: &Level, recipe: &Recipe, mesh: &NavMesh) -> Vec<Link> {
    let (mut links, sizes) = (links::find(level, recipe, mesh), island_areas(mesh));
    let size_at =
        |end| Some(sizes[mesh.island(mesh.snap(end, mesh.default_reach()).ok()??.polygon).ok()? as usize]);
    links.retain(|link| {
        [link.from, link.to].into_iter().all(|end| size_at(end) >= Some(recipe.min_island_area.into()))
    });
    links
}

pub(super) fn island_areas(mesh: &NavMesh) -> Vec<f64> {
    let mut areas = vec![0.0; mesh.island_count()];
    for tile in mesh.tiles() {
        tile.polygons()
            .zip(mesh.tile_islands(tile.key()))
            .for_each(|(it, island)| areas[island as usize] += it.surface_area());
    }
    areas
}
