//! Numbers the areas, and matches their patterns against the names in a level.

use indexmap::IndexSet;
use navquery::{Area, AreaId, MAX_COST};

use super::ranges::{positive, within};
use crate::level::Part;
use crate::level::names::unmatched;
use crate::level::pattern::PatternSet;
use crate::settings::{AreaSettings, Ignore, Settings, SettingsError, Warning, unknown_name};

const MAX_AREAS: usize = 1024;
/// Finding the nearest name reads every name, so only so many patterns of a list get that hint.
const MOST_HINTS: usize = 20;

/// Every area of a bake. An area's number is its place in `all`.
pub(super) struct Areas<'a> {
    declared: &'a [(String, AreaSettings)],
    all: Vec<(&'a str, AreaSettings)>,
}

impl<'a> Areas<'a> {
    pub(super) fn new(settings: &'a Settings) -> Result<Self, SettingsError> {
        let declared = settings.areas.as_slice();
        if declared.len() > MAX_AREAS {
            let problem = format!("there are {}, and the limit is {MAX_AREAS}", declared.len());
            return Err(SettingsError::invalid("areas", problem));
        }
        let built_in: &[&str] =
            if settings.auto_links.is_some() { &["ground", "drop", "jump"] } else { &["ground"] };
        let mut all: Vec<_> = built_in.iter().map(|&name| (name, AreaSettings::default())).collect();
        for (name, area) in declared {
            let key = format!("areas.{name}.cost");
            if positive(&key, area.cost)? > MAX_COST {
                return Err(SettingsError::invalid(
                    key,
                    format!("must be at most {MAX_COST:e}, but is {:e}", area.cost),
                ));
            }
            match all.iter_mut().find(|(known, _)| known == name) {
                Some((_, earlier)) => *earlier = area.clone(),
                None => all.push((name, area.clone())),
            }
        }
        // It comes last, so that a level which begins to use it keeps the numbers of its other areas.
        let climbs = settings.auto_links.as_ref().is_some_and(|links| links.climb_height > Some(0.0));
        if climbs && all.iter().all(|(name, _)| *name != "climb") {
            all.push(("climb", AreaSettings::default()));
        }
        Ok(Self { declared, all })
    }

    /// `key` is the setting that names the area.
    pub(super) fn id(&self, key: &str, name: &str) -> Result<AreaId, SettingsError> {
        let names = || self.all.iter().map(|(known, _)| *known);
        let index = names().position(|known| known == name);
        index
            .map(|index| AreaId(index as u16))
            .ok_or_else(|| SettingsError::invalid(key, unknown_name("area", name, names())))
    }

    pub(super) fn table(&self) -> Vec<Area> {
        self.all.iter().map(|(name, area)| Area::new(*name, area.cost as f32)).collect()
    }

    pub(super) fn walkable(&self) -> Vec<bool> {
        self.all.iter().map(|(_, area)| area.walkable).collect()
    }

    /// `usual` is the agent's own limit.
    pub(super) fn slopes(&self, usual: f32) -> Result<Vec<f32>, SettingsError> {
        let slope = |(name, area): &(&str, AreaSettings)| {
            area.slope.map_or(Ok(usual), |slope| within(&format!("areas.{name}.slope"), slope, 0.0..=89.0))
        };
        self.all.iter().map(slope).collect()
    }

    /// Each part's area, or `None` if it is ignored, and a warning for each pattern that matches nothing.
    pub(super) fn of_parts(
        &self,
        ignore: &Ignore,
        parts: &[Part],
    ) -> Result<(Vec<Option<AreaId>>, Vec<Warning>), SettingsError> {
        let mut rules = Vec::new();
        for (name, area) in self.declared {
            rules.push((
                format!("areas.{name}"),
                &area.materials,
                &area.objects,
                Some(self.id("areas", name)?),
            ));
        }
        rules.push(("ignore".into(), &ignore.materials, &ignore.objects, None));

        let (mut part_areas, mut warnings) = (vec![Some(AreaId::GROUND); parts.len()], Vec::new());
        for (key, materials, objects, outcome) in rules {
            for part in matching_parts(&key, materials, objects, parts, &mut warnings)? {
                part_areas[part] = outcome;
            }
        }
        Ok((part_areas, warnings))
    }
}

/// The parts that the patterns under a key match. Each pattern that matches none adds a warning.
pub(super) fn matching_parts(
    key: &str,
    materials: &[String],
    objects: &[String],
    parts: &[Part],
    warnings: &mut Vec<Warning>,
) -> Result<Vec<usize>, SettingsError> {
    let mut materials = Patterns::new(format!("{key}.materials"), materials)?;
    let mut objects = Patterns::new(format!("{key}.objects"), objects)?;
    // Every name is tried, so that every pattern that matches one counts as used.
    let mut matches = |part: &Part| {
        part.names().fold(materials.matches(&part.material), |any, name| objects.matches(name) | any)
    };
    let matching = (0..parts.len()).filter(|&part| matches(&parts[part])).collect();
    warnings.extend(materials.unmatched(parts.iter().map(|part| &*part.material)));
    warnings.extend(objects.unmatched(parts.iter().flat_map(Part::names)));
    Ok(matching)
}

/// The patterns under one key, and which of them have matched.
struct Patterns<'a> {
    key: String,
    texts: &'a [String],
    set: PatternSet,
    used: Vec<bool>,
}

impl<'a> Patterns<'a> {
    fn new(key: String, texts: &'a [String]) -> Result<Self, SettingsError> {
        let set = PatternSet::new(texts).map_err(|problem| SettingsError::invalid(&key, problem))?;
        Ok(Self { key, texts, set, used: vec![false; texts.len()] })
    }

    fn matches(&mut self, name: &str) -> bool {
        let mut any = false;
        if !self.texts.is_empty() {
            self.set.for_each_match(name, |pattern| (any, self.used[pattern]) = (true, true));
        }
        any
    }

    fn unmatched<'n>(&self, names: impl Iterator<Item = &'n str>) -> Vec<Warning> {
        let unused: Vec<_> = self.texts.iter().zip(&self.used).filter(|(_, used)| !**used).collect();
        let names: IndexSet<&str> = if unused.is_empty() { IndexSet::new() } else { names.collect() };
        let names = Vec::from_iter(names);
        let warn = |(number, (text, _)): (usize, (&String, _))| {
            unmatched(&self.key, text, if number < MOST_HINTS { &names } else { &[] })
        };
        unused.into_iter().enumerate().map(warn).collect()
    }
}
