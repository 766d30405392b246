//! Keeps a mesh's links in step with its tiles, by finding or anchoring them again only near what has changed.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3Swizzles};
use navquery::live::LiveMesh;
use navquery::{Link, MeshError, NavMesh, TileChange, TileKey};

use super::rays::Rays;
use super::{anchors, plan};
use crate::level::Collider;
use crate::{Warning, links};

/// Links that go, and links that come.
#[derive(Default)]
pub(super) struct Exchange {
    pub removed: Vec<Link>,
    pub added: Vec<Link>,
}

impl Exchange {
    /// Adds what turns one list into another.
    pub(super) fn extend(&mut self, before: &[Link], after: &[Link]) {
        if before != after {
            self.removed.extend(only_in(before, after));
            self.added.extend(only_in(after, before));
        }
    }
}

/// Takes some links off a mesh, and puts others on it.
pub(super) fn exchange(live: &mut LiveMesh, removed: &[Link], added: &[Link]) -> Result<(), MeshError> {
    if !removed.is_empty() {
        let start = |link: &Link| link.from.x.to_bits();
        let starts: BTreeSet<_> = removed.iter().map(start).collect();
        let is_gone = |(_, link): &(usize, &Link)| starts.contains(&start(link)) && removed.contains(link);
        let gone: Vec<_> = live.mesh().links().iter().enumerate().filter(is_gone).map(|it| it.0).collect();
        // A link that was removed before keeps its place in the list, and cannot be removed again.
        gone.into_iter().for_each(|link| _ = live.remove_link(link));
    }
    added.iter().try_for_each(|link| live.add_link(link.clone()).map(drop))
}

/// Automatic links, by the tile that they start in.
pub(super) type ByTile = BTreeMap<TileKey, Vec<Link>>;

/// The automatic links.
#[derive(Clone, Debug)]
pub(super) struct Relinker {
    /// The mesh on which they were found.
    ground: NavMesh,
    pub found: ByTile,
}

impl Relinker {
    pub(super) fn new(ground: NavMesh, found: ByTile) -> Self {
        Self { ground, found }
    }

    pub(super) fn ground(&self) -> &NavMesh {
        &self.ground
    }

    /// Follows changes to the ground, and edits of the level. Adds the tiles whose links were found again.
    pub(super) fn update(
        &mut self,
        changes: BTreeMap<TileKey, TileChange>,
        edited: Option<[Vec2; 2]>,
        rays: Rays,
        relinked: &mut BTreeSet<TileKey>,
    ) -> Result<Exchange, MeshError> {
        let (tiling, reach, span) = (&rays.bins.tiling, links::reach(rays.recipe), links::span(rays.recipe));
        let mut stale: BTreeSet<_> = changes.keys().copied().collect();
        self.ground.change_tiles(changes.into_values())?;
        let rectangles: Vec<_> = stale.iter().map(|&key| tiling.bounds(key)).chain(edited).collect();
        for [low, high] in rectangles {
            stale.extend(rays.bins.keys_in([low - reach, high + reach]));
        }
        let near = |&key: &TileKey| {
            let [low, high] = tiling.bounds(key);
            tiling.overlapping(low - span, high + span)
        };
        let triangles = rays.bins.triangles_of(BTreeSet::from_iter(stale.iter().flat_map(near)));
        let collider = Collider::of(rays.level, rays.recipe, triangles);
        let mut found = links::find_in(&collider, &self.ground, &Vec::from_iter(stale.iter().copied()));
        let mut exchange = Exchange::default();
        for &key in &stale {
            let after = found.remove(&key).unwrap_or_default();
            exchange.extend(&self.found.remove(&key).unwrap_or_default(), &after);
            self.found.extend((!after.is_empty()).then_some((key, after)));
        }
        relinked.extend(stale);
        Ok(exchange)
    }
}

/// The links of the settings.
#[derive(Clone, Debug, Default)]
pub(super) struct Placed {
    given: Vec<Link>,
    /// Each of those with its ends on their own side of any wall.
    pub anchored: Vec<Link>,
    /// Where each is among the links of the mesh.
    pub positions: Vec<usize>,
}

impl Placed {
    /// Anchors the links that are new or have an end near a stale rectangle. The ends that come or go become stale too.
    pub(super) fn update(
        &mut self,
        live: &mut LiveMesh,
        stale: &mut Vec<[Vec2; 2]>,
        rays: Rays,
        warnings: &mut Vec<Warning>,
    ) -> Result<(), MeshError> {
        let (given, reach) = (&rays.recipe.links, anchors::reach(rays));
        let round = |link: &Link| {
            let ends = [link.from, link.to].map(|end| rays.recipe.up.to_y_up(end).xz());
            ends.map(|end| [end - reach, end + reach])
        };
        let mut kept = self.take_for(given, |old, position| {
            stale.extend(round(old));
            live.remove_link(position).expect("it was added");
        });
        let is_stale =
            |link: &Link| round(link).iter().any(|&end| stale.iter().any(|&it| plan::overlap(it, end)));
        let due: Vec<_> = (0..given.len()).filter(|&at| kept[at].is_none() || is_stale(&given[at])).collect();
        if !due.is_empty() {
            let ends = due.iter().flat_map(|&at| round(&given[at]));
            let keys: BTreeSet<_> =
                ends.flat_map(|[low, high]| rays.bins.tiling.overlapping(low, high)).collect();
            let tiles = keys.into_iter().filter_map(|key| live.mesh().tile(key).cloned());
            let near = rays
                .builder()
                .links(due.iter().map(|&at| given[at].clone()))
                .tiles(tiles)
                .build_unindexed()?;
            for (at, link) in due.into_iter().zip(anchors::anchor(&near, rays, warnings)) {
                if kept[at].as_ref().is_none_or(|(old, _)| *old != link) {
                    kept[at]
                        .iter()
                        .for_each(|&(_, position)| live.remove_link(position).expect("it was added"));
                    stale.extend(round(&given[at]));
                    kept[at] = Some((link.clone(), live.add_link(link)?));
                }
            }
        }
        (self.anchored, self.positions) = kept.into_iter().flatten().unzip();
        Ok(())
    }

    /// For each of the links that are given now, what was anchored for it before. The rest are `dropped`.
    fn take_for(
        &mut self,
        given: &[Link],
        mut dropped: impl FnMut(&Link, usize),
    ) -> Vec<Option<(Link, usize)>> {
        let old = std::mem::take(&mut self.anchored).into_iter().zip(std::mem::take(&mut self.positions));
        if self.given == given {
            return old.map(Some).collect();
        }
        let (before, mut known) =
            (std::mem::replace(&mut self.given, given.into()), BTreeMap::<_, Vec<_>>::new());
        before
            .iter()
            .zip(old)
            .for_each(|(link, placed)| known.entry(identity(link)).or_default().push(placed));
        let kept = given.iter().map(|link| known.get_mut(&identity(link))?.pop()).collect();
        known.values().flatten().for_each(|(link, position)| dropped(link, *position));
        kept
    }
}

/// A value by which links can be sorted, and which only equal ones share.
fn identity(link: &Link) -> impl Ord + use<'_> {
    let numbers = [link.from.extend(link.width), link.to.extend(link.cost.unwrap_or(-1.0))];
    (numbers.map(|four| four.to_array().map(f32::to_bits)), &link.name, link.id, link.area, link.one_way)
}

/// Those of `links` that are not among `others`.
fn only_in(links: &[Link], others: &[Link]) -> Vec<Link> {
    let known: BTreeSet<_> = others.iter().map(identity).collect();
    links.iter().filter(|link| !known.contains(&identity(link))).cloned().collect()
}
