//! Numbers the areas, and matches their patterns against the names in a level.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use navquery::{Area, AreaId, MAX_COST};
use unicode_normalization::UnicodeNormalization;

use super::values::positive;
use crate::level::Part;
use crate::settings::{AreaSettings, Ignore, Settings, SettingsError, Warning, unknown_name};

const MAX_AREAS: usize = 1024;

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
            let mut materials = Patterns::new(format!("{key}.materials"), materials)?;
            let mut objects = Patterns::new(format!("{key}.objects"), objects)?;
            for (part, area) in parts.iter().zip(&mut part_areas) {
                // Every name is tried, so that every pattern that matches one counts as used.
                if part
                    .names()
                    .fold(materials.matches(&part.material), |any, name| objects.matches(name) | any)
                {
                    *area = outcome;
                }
            }
            warnings.extend(materials.unmatched(parts.iter().map(|part| &*part.material)));
            warnings.extend(objects.unmatched(parts.iter().flat_map(Part::names)));
        }
        Ok((part_areas, warnings))
    }
}

/// The globs under one key, and which of them have matched.
struct Patterns<'a> {
    key: String,
    texts: &'a [String],
    globs: GlobSet,
    used: Vec<bool>,
}

impl<'a> Patterns<'a> {
    fn new(key: String, texts: &'a [String]) -> Result<Self, SettingsError> {
        let refuse = |error: globset::Error| SettingsError::invalid(&key, error.to_string());
        let mut globs = GlobSetBuilder::new();
        for text in texts {
            globs.add(GlobBuilder::new(&composed(text)).backslash_escape(true).build().map_err(refuse)?);
        }
        Ok(Self { globs: globs.build().map_err(refuse)?, key, texts, used: vec![false; texts.len()] })
    }

    /// A name such as `Wall[2]` matches itself, though it would not as a glob.
    fn matches(&mut self, name: &str) -> bool {
        if self.texts.is_empty() {
            return false;
        }
        let mut hits = self.globs.matches(composed(name));
        hits.extend(self.texts.iter().position(|text| text == name));
        hits.iter().for_each(|&hit| self.used[hit] = true);
        !hits.is_empty()
    }

    fn unmatched<'n>(&self, names: impl Iterator<Item = &'n str>) -> Vec<Warning> {
        let names: Vec<&str> = names.collect();
        let unused = self.texts.iter().zip(&self.used).filter(|(_, used)| !**used);
        let warn = |(text, _): (&String, _)| {
            let nearest = crate::settings::nearest(text.trim_matches('*'), &names);
            let hint = nearest.map_or(String::new(), |name| format!("; the nearest name is {name:?}"));
            let message = format!("{}: {text:?} matches nothing in the level{hint}", self.key);
            Warning::new("unmatched_pattern", message).named(text)
        };
        unused.map(warn).collect()
    }
}

/// An accented letter may be stored as one character or as two, and looks the same.
fn composed(text: &str) -> String {
    text.nfc().collect()
}
