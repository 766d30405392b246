//! Keeps a recipe in step with a level that is edited, by reading only the blocks that have changed.
//!
//! Seeds, links and volumes may name things anywhere. When one of those changes, they are all found again in an
//! excerpt of the level that holds nothing else.

use foldhash::HashMap;

use super::blocks::{Block, Stamp};
use super::pattern::PatternSet;
use super::{Level, Part, Recipe, survey};
use crate::settings::{Settings, SettingsError};

#[derive(Clone, Debug)]
pub(crate) struct Tracker {
    /// Its warnings are those of the whole level at first, and later only those that an edit has caused.
    pub(crate) recipe: Recipe,
    /// The settings that decide a part's area, and no others.
    area_rules: Settings,
    /// Matches whatever the settings take a place or a shape from.
    names: PatternSet,
    /// For each block, its triangles that have such a name, counted from its first.
    named: HashMap<Stamp, Vec<u32>>,
    markers: Stamp,
}

impl Tracker {
    pub(crate) fn new(settings: &Settings, level: &Level) -> Result<Self, SettingsError> {
        let (recipe, own) = (settings.resolve(level)?, settings.for_main_agent());
        let names = PatternSet::new(&own.names()).map_err(|it| SettingsError::invalid("settings", it))?;
        let (area_rules, markers) = (own.area_rules(), level.geometry.marker_stamp);
        let mut tracker = Self { recipe, area_rules, names, named: HashMap::default(), markers };
        tracker.named = level.blocks().iter().map(|it| (it.stamp, tracker.named_in(it, level))).collect();
        Ok(tracker)
    }

    /// `None` if anything is amiss, and only a look at the whole level can say what.
    pub(crate) fn follow(mut self, settings: &Settings, level: &Level) -> Option<Self> {
        if (level.up, level.unit, level.origin) != (self.recipe.up, self.recipe.unit, self.recipe.origin) {
            return None;
        }
        self.recipe.warnings.clear();
        self.recipe.part_areas.resize(level.parts().len(), None);
        let (mut old, mut fresh) = (std::mem::take(&mut self.named), Vec::new());
        self.named.reserve(level.blocks().len());
        for block in level.blocks() {
            let named = old.remove(&block.stamp).unwrap_or_else(|| {
                fresh.push(block);
                self.named_in(block, level)
            });
            self.named.insert(block.stamp, named);
        }
        fresh.iter().try_for_each(|block| self.find_areas(block, level))?;
        let mut changed = old.values().chain(fresh.iter().map(|block| &self.named[&block.stamp]));
        if changed.any(|named| !named.is_empty()) || self.markers != level.geometry.marker_stamp {
            self.find_places(settings, level)?;
        }
        let added = fresh.iter().flat_map(|block| block.triangles.clone());
        survey::is_within_limits(level, &self.recipe, added).then_some(self)
    }

    fn named_in(&self, block: &Block, level: &Level) -> Vec<u32> {
        let (mut named, mut first) = (Vec::new(), 0);
        for run in parts_of(block, level).chunk_by(|a, b| a == b) {
            let (mut is_named, end) = (false, first + run.len() as u32);
            let part = &level.parts()[run[0] as usize];
            part.names().for_each(|name| self.names.for_each_match(name, |_| is_named = true));
            named.extend((first..end).filter(|_| is_named));
            first = end;
        }
        named
    }

    fn find_areas(&mut self, block: &Block, level: &Level) -> Option<()> {
        let mut numbers = parts_of(block, level).to_vec();
        numbers.dedup();
        let parts: Vec<Part> = numbers.iter().map(|&part| level.parts()[part as usize].clone()).collect();
        for (part, area) in numbers.into_iter().zip(self.area_rules.part_areas(&parts).ok()?) {
            self.recipe.part_areas[part as usize] = area;
        }
        Some(())
    }

    fn find_places(&mut self, settings: &Settings, level: &Level) -> Option<()> {
        let named = |block: &Block| {
            let first = block.triangles.start;
            self.named[&block.stamp].iter().map(move |triangle| first + triangle)
        };
        let excerpt = level.excerpt(&Vec::from_iter(level.blocks().iter().flat_map(named)));
        let mut recipe = settings.recipe(&excerpt).ok()?;
        // An excerpt lacks the ground, and the parts that areas match.
        recipe.warnings.retain(|warning| !matches!(warning.code, "empty_volume" | "unmatched_pattern"));
        recipe.part_areas = std::mem::take(&mut self.recipe.part_areas);
        (self.recipe, self.markers) = (recipe, level.geometry.marker_stamp);
        Some(())
    }
}

fn parts_of<'a>(block: &Block, level: &'a Level) -> &'a [u32] {
    &level.triangle_parts()[block.triangles.start as usize..block.triangles.end as usize]
}
