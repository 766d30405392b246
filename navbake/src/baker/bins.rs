//! Which triangles can affect which tile.
//!
//! Triangles that follow each other in a file tend to lie together, so a bin is a few runs of their numbers.
//! They count from the start of their block, so that an edit elsewhere leaves them as they are. Only tiles with
//! something in them exist.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use foldhash::HashMap;
use glam::{Vec2, Vec3Swizzles};
use navquery::TileKey;
use rayon::prelude::*;

use super::plan;
use super::window::Tiling;
use crate::Level;
use crate::level::{Recipe, Stamp};
use crate::rings;

type Runs = Vec<Range<u32>>;

#[derive(Clone, Debug)]
pub(super) struct Bins {
    pub tiling: Tiling,
    /// For each part of the level as it first was.
    is_ignored: Vec<bool>,
    bins: BTreeMap<TileKey, Vec<(Stamp, Runs)>>,
    /// For each block, its first triangle and the tiles that it reaches.
    blocks: HashMap<Stamp, (u32, Vec<TileKey>)>,
}

impl Bins {
    pub(super) fn new(level: &Level, recipe: &Recipe) -> Self {
        let (tiling, is_ignored) = (Tiling::new(recipe), ignored_parts(recipe));
        let mut bins = Self { tiling, is_ignored, bins: BTreeMap::new(), blocks: HashMap::default() };
        bins.update(level, recipe);
        bins
    }

    /// Follows edits of the level, under the same settings, and reads only the blocks that are new.
    pub(super) fn update(&mut self, level: &Level, recipe: &Recipe) {
        if self.tiling != Tiling::new(recipe) {
            return *self = Self::new(level, recipe);
        }
        let (mut old, mut fresh) = (std::mem::take(&mut self.blocks), Vec::new());
        self.blocks.reserve(level.blocks().len());
        for block in level.blocks() {
            match old.remove(&block.stamp) {
                Some((_, keys)) => _ = self.blocks.insert(block.stamp, (block.triangles.start, keys)),
                None => fresh.push(block),
            }
        }
        for (stamp, key) in
            old.into_iter().flat_map(|(stamp, (_, keys))| keys.into_iter().map(move |key| (stamp, key)))
        {
            let mut bin = self.bins.remove(&key).unwrap_or_default();
            bin.retain(|(own, _)| *own != stamp);
            self.bins.extend((!bin.is_empty()).then_some((key, bin)));
        }
        let is_kept = |&triangle: &u32| recipe.area_of(level, triangle as usize).is_some();
        let binned =
            fresh.par_iter().map(|block| bin(block.triangles.clone().filter(is_kept), level, &self.tiling));
        for (block, bins) in fresh.iter().zip(binned.collect::<Vec<_>>()) {
            let first = block.triangles.start;
            self.blocks.insert(block.stamp, (first, bins.keys().copied().collect()));
            for (key, mut runs) in bins {
                runs.iter_mut().for_each(|run| *run = run.start - first..run.end - first);
                self.bins.entry(key).or_default().push((block.stamp, runs));
            }
        }
    }

    /// The bins of another tiling. Each is filled from the few of these that overlap it.
    pub(super) fn retiled(&self, level: &Level, recipe: &Recipe) -> Cow<'_, Self> {
        let (tiling, is_ignored) = (Tiling::new(recipe), ignored_parts(recipe));
        if is_ignored != self.is_ignored || (tiling != self.tiling && self.tiling.is_bounded()) {
            return Cow::Owned(Self::new(level, recipe));
        }
        if tiling == self.tiling {
            return Cow::Borrowed(self);
        }
        let reached = |key| {
            let [low, high] = self.tiling.bounds(key);
            tiling.overlapping(low - tiling.reach(), high + tiling.reach())
        };
        let keys: BTreeSet<_> = self.keys().flat_map(reached).collect();
        let fill = |key: TileKey| {
            let mut runs = Runs::new();
            for triangle in self.within(tiling.surroundings(key)) {
                if touches(&footprint(level, triangle), key, &tiling) {
                    append(&mut runs, triangle..triangle + 1);
                }
            }
            (!runs.is_empty()).then(|| (key, vec![(Stamp::default(), runs)]))
        };
        // These are never updated, so the whole level is one block.
        let blocks = HashMap::from_iter([(Stamp::default(), (0, Vec::new()))]);
        Cow::Owned(Self { tiling, is_ignored, blocks, bins: keys.into_par_iter().filter_map(fill).collect() })
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = TileKey> {
        self.bins.keys().copied()
    }

    /// The keys of the tiles that a rectangle overlaps.
    pub(super) fn keys_in(&self, rectangle: [Vec2; 2]) -> impl Iterator<Item = TileKey> {
        self.tiling.keys_in(&self.bins, rectangle)
    }

    pub(super) fn triangles(&self, key: TileKey) -> impl Iterator<Item = u32> {
        self.runs(key).flatten()
    }

    pub(super) fn runs(&self, key: TileKey) -> impl Iterator<Item = Range<u32>> {
        self.bins.get(&key).into_iter().flatten().flat_map(|(stamp, runs)| {
            let first = self.blocks[stamp].0;
            runs.iter().map(move |run| first + run.start..first + run.end)
        })
    }

    /// The triangles of every tile that a rectangle overlaps, in order and once each.
    pub(super) fn within(&self, [low, high]: [Vec2; 2]) -> Vec<u32> {
        self.triangles_of(self.tiling.overlapping(low, high))
    }

    /// The same for any tiles.
    pub(super) fn triangles_of(&self, keys: impl IntoIterator<Item = TileKey>) -> Vec<u32> {
        let mut triangles = Vec::new();
        keys.into_iter().flat_map(|key| self.runs(key)).for_each(|run| triangles.extend(run));
        triangles.sort();
        triangles.dedup();
        triangles
    }
}

fn bin(triangles: impl Iterator<Item = u32>, level: &Level, tiling: &Tiling) -> BTreeMap<TileKey, Runs> {
    let mut bins = BTreeMap::<TileKey, Runs>::new();
    let mut triangles = triangles.peekable();
    while let Some(triangle) = triangles.next() {
        let (corners, mut run) = (footprint(level, triangle), triangle..triangle + 1);
        let [first, last] = span(&corners, tiling);
        if first != last {
            touched(&corners, tiling).for_each(|key| append(bins.entry(key).or_default(), run.clone()));
            continue;
        }
        // Those that follow are likely to lie well inside the same tile, which is quicker to test.
        let [low, high] = tiling.bounds(first);
        let (low, high) = (low + 1.1 * tiling.reach(), high - 1.1 * tiling.reach());
        let is_inside = |next: u32| {
            let [min, max] = plan::bounds(footprint(level, next));
            (low.cmplt(min) & max.cmplt(high)).all()
        };
        while triangles.next_if(|&next| next == run.end && is_inside(next)).is_some() {
            run.end += 1;
        }
        append(bins.entry(first).or_default(), run);
    }
    bins
}

fn ignored_parts(recipe: &Recipe) -> Vec<bool> {
    recipe.part_areas.iter().map(Option::is_none).collect()
}

fn append(runs: &mut Runs, run: Range<u32>) {
    match runs.last_mut() {
        Some(last) if last.end == run.start => last.end = run.end,
        _ => runs.push(run),
    }
}

#[inline]
fn footprint(level: &Level, triangle: u32) -> [Vec2; 3] {
    let [a, b, c] = level.corners(triangle as usize);
    [a.xz(), b.xz(), c.xz()]
}

#[inline]
fn span(corners: &[Vec2; 3], tiling: &Tiling) -> [TileKey; 2] {
    let [low, high] = plan::bounds(*corners);
    tiling.span(low - tiling.reach(), high + tiling.reach())
}

fn touches(corners: &[Vec2; 3], key: TileKey, tiling: &Tiling) -> bool {
    let [first, last] = span(corners, tiling);
    (first.x..=last.x).contains(&key.x) && rows_in(corners, key.x, [first, last], tiling).contains(&key.z)
}

fn touched(corners: &[Vec2; 3], tiling: &Tiling) -> impl Iterator<Item = TileKey> {
    let [first, last] = span(corners, tiling);
    (first.x..=last.x)
        .flat_map(move |x| rows_in(corners, x, [first, last], tiling).map(move |z| TileKey { x, z }))
}

/// The tiles with one `x` that a triangle reaches. A long slanted wall reaches few of those in its box.
fn rows_in(corners: &[Vec2; 3], x: i32, [first, last]: [TileKey; 2], tiling: &Tiling) -> Range<i32> {
    if last.x - first.x < 2 {
        return first.z..last.z + 1;
    }
    let [left, right] = tiling.surroundings(TileKey { x, z: 0 }).map(|corner| corner.x);
    let in_strip =
        rings::edges(corners).filter(|[from, to]| from.x.min(to.x) <= right && from.x.max(to.x) >= left);
    let [low, high] = plan::bounds(in_strip.flat_map(|[from, to]| {
        [from, to].map(|end| match end.x.clamp(left, right) {
            held if held == end.x => end,
            held => from + (to - from) * ((held - from.x) / (to.x - from.x)),
        })
    }));
    if low.y > high.y {
        return 0..0;
    }
    let [first, last] = tiling.span(low - tiling.reach(), high + tiling.reach());
    first.z..last.z + 1
}
