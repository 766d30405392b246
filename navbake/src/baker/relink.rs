//! Keeps a mesh's automatic links in step with its tiles, by finding them again only near what has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};
use navquery::{Link, NavMesh, Tile, TileKey};

use super::plan;
use super::window::Tiling;
use crate::level::Recipe;
use crate::{Level, links};

#[derive(Clone, Debug, Default)]
pub(super) struct Relinker {
    /// The tiles on which the links were found.
    ground: BTreeMap<TileKey, Arc<Tile>>,
    /// By the tile that they start in.
    found: BTreeMap<TileKey, Vec<Link>>,
}

impl Relinker {
    /// Starts from a baked mesh, in which the automatic links come last.
    pub(super) fn resume(mesh: &NavMesh) -> Self {
        let automatic = mesh.links().iter().rev().take_while(|link| links::is_automatic(link, mesh)).count();
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for link in &mesh.links()[mesh.links().len() - automatic..] {
            let start =
                (mesh.up().to_y_up(link.from).xz() / mesh.tile_size().unwrap_or(f32::INFINITY)).floor();
            found.entry(TileKey::new(start.x as i32, start.y as i32)).or_default().push(link.clone());
        }
        Self { ground: mesh.tiles().map(|tile| (tile.key(), tile.clone())).collect(), found }
    }

    /// Every automatic link of `mesh`, whose level has been edited between two (x, z) corners.
    pub(super) fn find(
        &mut self,
        level: &Level,
        recipe: &Recipe,
        mesh: &NavMesh,
        edited: [Vec2; 2],
    ) -> Vec<Link> {
        let (tiling, reach) = (Tiling::new(recipe), links::reach(recipe));
        let ground: BTreeMap<_, _> = mesh.tiles().map(|tile| (tile.key(), tile.clone())).collect();
        let is_same =
            |key| ground.get(key).zip(self.ground.get(key)).is_some_and(|(a, b)| Arc::ptr_eq(a, b) || a == b);
        let changed: BTreeSet<_> =
            ground.keys().chain(self.ground.keys()).filter(|key| !is_same(key)).collect();
        let changes: Vec<_> = changed.into_iter().map(|&key| tiling.bounds(key)).chain([edited]).collect();
        let is_stale = |key: TileKey| {
            let [low, high] = tiling.bounds(key);
            changes.iter().any(|&change| plan::overlap(change, [low - reach, high + reach]))
        };
        let stale: BTreeSet<_> = ground.keys().copied().filter(|&key| is_stale(key)).collect();
        self.found.retain(|key, _| ground.contains_key(key) && !stale.contains(key));
        self.found.extend(links::find_in(level, recipe, mesh, |key| stale.contains(&key)));
        self.ground = ground;
        self.found.values().flatten().filter(|link| !recipe.links.contains(link)).cloned().collect()
    }
}

/// A value by which links can be sorted, and which only equal ones share.
fn identity(link: &Link) -> impl Ord + use<'_> {
    let numbers = [link.from.extend(link.width), link.to.extend(link.cost.unwrap_or(-1.0))];
    (numbers.map(|four| four.to_array().map(f32::to_bits)), &link.name, link.id, link.area, link.one_way)
}

/// Those of `links` that are not among `others`.
pub(super) fn only_in(links: &[Link], others: &[Link]) -> Vec<Link> {
    let known: BTreeSet<_> = others.iter().map(identity).collect();
    links.iter().filter(|link| !known.contains(&identity(link))).cloned().collect()
}

/// The positions in `links` of those that are among `others`.
pub(super) fn positions(links: &[Link], others: &[Link]) -> Vec<usize> {
    let known: BTreeSet<_> = others.iter().map(identity).collect();
    (0..links.len()).filter(|&index| known.contains(&identity(&links[index]))).collect()
}
