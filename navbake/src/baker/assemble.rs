//! Makes one mesh of the tiles: joins them, prunes islands, adds automatic links, and says what went amiss.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use navquery::{Link, NavMesh, Tile};

use super::bins::Bins;
use super::prune::Islands;
use super::rays::Rays;
use super::report::{Stage, Stopwatch};
use super::tile::BakedTile;
use super::{BakeError, Report, anchors};
use crate::level::{Recipe, spell_point};
use crate::{Level, Warning, links};

pub(super) struct Assembly<'a> {
    pub level: &'a Level,
    pub recipe: &'a Recipe,
    pub bins: &'a Bins,
}

/// What is left after pruning.
pub(super) struct Pruned {
    pub tiles: Vec<Arc<Tile>>,
    pub links: Vec<Link>,
}

impl Assembly<'_> {
    pub(super) fn assemble(
        &self,
        tiles: Vec<BakedTile>,
        report: &mut Report,
        stopwatch: &mut Stopwatch,
    ) -> Result<NavMesh, BakeError> {
        let (recipe, whole) = self.join_anchored(&tiles, report)?;
        let pruned = Assembly { recipe: &recipe, ..*self }.prune(
            &mut Islands::new(&whole),
            &tiles,
            |mesh| links::find(self.level, &recipe, mesh),
            report,
            stopwatch,
        )?;
        drop((whole, tiles));
        let mut mesh = self.rays().builder().links(pruned.links).tiles(pruned.tiles).build_unindexed()?;
        report.warnings.extend(recipe.loose_links(&mesh));
        stopwatch.lap(Stage::Assemble);
        mesh.set_index(mesh.build_index());
        stopwatch.lap(Stage::Index);
        Ok(mesh)
    }

    fn rays(&self) -> Rays<'_> {
        Rays { level: self.level, recipe: self.recipe, bins: self.bins }
    }

    /// As `join`, with any link that would pass through a wall moved. Also gives the recipe that has those links.
    pub(super) fn join_anchored(
        &self,
        tiles: &[BakedTile],
        report: &mut Report,
    ) -> Result<(Cow<'_, Recipe>, NavMesh), BakeError> {
        let whole = self.join(tiles)?;
        let links = anchors::anchor(&whole, self.rays(), &mut report.warnings);
        if links == self.recipe.links {
            return Ok((Cow::Borrowed(self.recipe), whole));
        }
        let recipe = Recipe { links, ..self.recipe.clone() };
        let whole = Assembly { recipe: &recipe, ..*self }.join(tiles)?;
        Ok((Cow::Owned(recipe), whole))
    }

    /// The tiles as they were baked, joined so that their islands show.
    pub(super) fn join(&self, tiles: &[BakedTile]) -> Result<NavMesh, BakeError> {
        Ok(self
            .rays()
            .builder()
            .links(self.recipe.links.clone())
            .tiles(tiles.iter().map(|baked| baked.tile.clone()))
            .build_unindexed()?)
    }

    /// `find_links` gives the automatic links of a mesh. It is called only if the recipe asks for them.
    pub(super) fn prune(
        &self,
        islands: &mut Islands,
        tiles: &[BakedTile],
        find_links: impl FnOnce(&NavMesh) -> Vec<Link>,
        report: &mut Report,
        stopwatch: &mut Stopwatch,
    ) -> Result<Pruned, BakeError> {
        let recipe = self.recipe;
        let seeds = self.sow(islands, report);
        islands.remove_small_and_inside(self.rays());
        stopwatch.lap(Stage::Prune);

        let mut automatic = Vec::new();
        if recipe.auto_links.is_some() {
            automatic = find_links(&self.rays().builder().tiles(islands.pruned(tiles)).build_unindexed()?);
            stopwatch.lap(Stage::Links);
        }
        if !recipe.seeds.is_empty() {
            let linked = islands.linked(&automatic)?;
            islands.remove_unreached(&seeds, &linked);
            automatic.retain(|link| {
                islands.ends_of(link).is_some_and(|ends| ends.map(|end| islands.stays(end)) == [true; 2])
            });
        }
        self.account_for(islands, tiles, report);
        let pruned =
            Pruned { tiles: islands.pruned(tiles), links: [recipe.links.clone(), automatic].concat() };
        stopwatch.lap(Stage::Prune);
        Ok(pruned)
    }

    /// The islands of the seeds.
    fn sow(&self, islands: &mut Islands, report: &mut Report) -> Vec<u32> {
        let (mesh, seeds) = (islands.mesh, &self.recipe.seeds);
        report.warnings.extend(seeds.iter().filter_map(|&seed| seed_warning(mesh, seed, self.level)));
        let seeded: Vec<_> = seeds.iter().filter_map(|&seed| seeded_island(mesh, seed)).collect();
        seeded.iter().for_each(|&island| islands.want(Some(island)));
        seeded
    }

    fn account_for(&self, islands: &Islands, tiles: &[BakedTile], report: &mut Report) {
        report.removed.extend(islands.list.iter().filter_map(|island| island.removed(self.level)));
        report.warnings.extend(self.swallower(islands));
        report.warnings.extend(tile_warnings(tiles, self.level));
    }

    /// Warns of an object with more mesh inside it than is left below its top.
    fn swallower(&self, islands: &Islands) -> Option<Warning> {
        let part_of = |triangle: usize| self.level.triangle_parts()[triangle];
        let mut swallowed = BTreeMap::<u32, f64>::new();
        for island in &islands.list {
            if let Some(shell) = island.shell {
                *swallowed.entry(part_of(shell as usize)).or_default() += island.area;
            }
        }
        let (part, area) = swallowed.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let left_below = |top: f32| -> f64 {
            let left = islands.list.iter().filter(|island| island.removal.is_none() && island.lowest < top);
            left.map(|island| island.area).sum()
        };
        let inside =
            islands.list.iter().find(|island| island.shell.is_some_and(|it| part_of(it as usize) == part))?;
        let wall_top =
            self.level.corners(inside.shell? as usize).into_iter().fold(inside.at.y, |top, it| top.max(it.y));
        if area <= left_below(wall_top - self.recipe.climb) {
            return None;
        }
        let (part, at) = (&self.level.parts()[part as usize], self.level.to_world(inside.at));
        let message = format!(
            "most of the level lies inside {}, and was removed; if that is a sky box, list it under [ignore], \
             or set `remove_inside_solids = false`",
            part.label().unwrap_or_else(|| format!("a solid round {}", spell_point(at)))
        );
        let warning = Warning::new("swallowed_level", message).at(at);
        Some(
            part.names()
                .chain([&*part.material])
                .find(|name| !name.is_empty())
                .into_iter()
                .fold(warning, Warning::named),
        )
    }
}

/// The island that a seed is on. The seed has +Y up.
pub(super) fn seeded_island(mesh: &NavMesh, seed: Vec3) -> Option<u32> {
    mesh.island(mesh.snap(mesh.up().from_y_up(seed), mesh.default_reach()).ok()??.polygon).ok()
}

pub(super) fn seed_warning(mesh: &NavMesh, seed: Vec3, level: &Level) -> Option<Warning> {
    let at = level.to_world(seed);
    let message = || format!("the seed at {} has no mesh within 1 m", spell_point(at));
    seeded_island(mesh, seed).is_none().then(|| Warning::new("seed_off_mesh", message()).at(at))
}

pub(super) fn tile_warnings(tiles: &[BakedTile], level: &Level) -> impl Iterator<Item = Warning> {
    let reversed = tiles.iter().find_map(|tile| tile.reversed).map(|point| {
        let at = level.to_world(point);
        let message = format!(
            "the floor goes on at {} as a face that looks down; if the level's faces are wound both ways, \
             bake with `two_sided = true`",
            spell_point(at)
        );
        Warning::new("mixed_winding", message).at(at)
    });
    reversed.into_iter().chain(tiles.iter().flat_map(|tile| &tile.lost).map(|&point| {
        let at = level.to_world(point);
        let message =
            format!("the floor at {} could not be made into polygons and is missing", spell_point(at));
        Warning::new("lost_region", message).at(at)
    }))
}
