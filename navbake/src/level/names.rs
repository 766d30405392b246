//! The points that a level's names stand for, so that settings follow the scene when it is edited.
//!
//! An empty node stands for its own position, and an object for the middle of the bottom of its box.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, Vec3};

use super::geometry::foot;
use super::pattern::{Pattern, composed};
use super::{Level, spell_point};
use crate::settings::{SettingsError, Warning, nearest};

/// A level's named points, with +Y up. They are gathered only once a name is asked for.
pub(crate) struct Names<'a> {
    pub(super) level: &'a Level,
    points: OnceCell<BTreeMap<String, Vec<Vec3>>>,
}

/// A point that a setting gives or names.
#[derive(Clone)]
pub(crate) struct Found {
    pub(crate) at: Vec3,
    name: Option<String>,
    /// What each `*` of the pattern stood for.
    stars: Vec<String>,
}

/// The two ends of a link or a route.
pub(crate) struct Pair(pub(crate) [Found; 2]);

/// A setting's point, and the name or pattern that takes its place.
type Given<'a> = (DVec3, Option<&'a str>);

impl<'a> Names<'a> {
    pub(crate) fn new(level: &'a Level) -> Self {
        Self { level, points: OnceCell::new() }
    }

    /// The one point that is given. `key` is the setting, for messages.
    pub(super) fn one(&self, key: &str, given: Given) -> Result<Vec3, SettingsError> {
        let found = self.all(key, given)?;
        match &found[..] {
            [only] => Ok(only.at),
            [] => Err(self.missing(key, given.1.unwrap_or_default())),
            _ => Err(self.ambiguous(key, given.1.unwrap_or_default(), &found)),
        }
    }

    /// Every point that is given, in an order that the files' own does not change. A pattern may give none, but a
    /// plain name that is missing is an error.
    pub(super) fn all(&self, key: &str, (point, name): Given) -> Result<Vec<Found>, SettingsError> {
        let mut found = Vec::new();
        let mut add = |name: &str, points: &[Vec3], stars: Vec<String>| {
            found.extend(points.iter().map(|&at| Found {
                at,
                name: Some(name.into()),
                stars: stars.clone(),
            }));
        };
        match name {
            None => found.push(Found { at: self.level.to_inner(point), name: None, stars: Vec::new() }),
            Some(name) if let Some(points) = self.points().get(&composed(name)) => {
                add(name, points, Vec::new())
            }
            Some(name) if !name.contains(['*', '?', '[', '{']) => return Err(self.missing(key, name)),
            Some(text) => {
                let pattern = Pattern::new(text).map_err(|problem| SettingsError::invalid(key, problem))?;
                for (name, points) in self.points() {
                    pattern.stars(name).into_iter().for_each(|stars| add(name, points, stars));
                }
            }
        }
        if found.iter().any(|found| !found.at.is_finite()) {
            let what = name.map_or(format!("{:?}", point.to_array()), |name| format!("{name:?}"));
            return Err(SettingsError::invalid(key, format!("{what} is not a finite point")));
        }
        Ok(found)
    }

    /// Two patterns pair the names in which their stars stand for the same text. One pattern pairs each of its
    /// names with the other end. A name that is left over, or a pattern with none, adds a warning.
    pub(crate) fn pairs(
        &self,
        key: &str,
        ends: [Given; 2],
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<Pair>, SettingsError> {
        let sides = [self.all(key, ends[0])?, self.all(key, ends[1])?];
        let patterns = ends.map(|(_, name)| name.unwrap_or_default());
        if let Some(empty) = sides.iter().position(Vec::is_empty) {
            warnings.push(self.unmatched(key, patterns[empty]));
            return Ok(Vec::new());
        }
        if sides.iter().all(|side| !side[0].stars.is_empty()) {
            return self.pair_by_stars(key, patterns, &sides, warnings);
        }
        let is_plain =
            |side: &[Found]| side[0].stars.is_empty() && side.iter().all(|it| it.name == side[0].name);
        let are_both_many = sides.iter().all(|side| side.len() > 1);
        if let Some(end) = sides.iter().position(|side| side.len() > 1 && (is_plain(side) || are_both_many)) {
            return Err(self.ambiguous(key, patterns[end], &sides[end]));
        }
        Ok(sides[0]
            .iter()
            .flat_map(|from| sides[1].iter().map(|to| Pair([from.clone(), to.clone()])))
            .collect())
    }

    fn pair_by_stars(
        &self,
        key: &str,
        patterns: [&str; 2],
        sides: &[Vec<Found>; 2],
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<Pair>, SettingsError> {
        let mut by_stars = BTreeMap::<&[String], [Vec<Found>; 2]>::new();
        for (end, side) in sides.iter().enumerate() {
            side.iter().for_each(|found| by_stars.entry(&found.stars).or_default()[end].push(found.clone()));
        }
        let (mut pairs, mut lonely) = (Vec::new(), Vec::new());
        for [from, to] in by_stars.into_values() {
            match (&from[..], &to[..]) {
                ([from], [to]) => pairs.push(Pair([from.clone(), to.clone()])),
                ([one, ..], []) => lonely.push((one.clone(), patterns[1])),
                ([], [one, ..]) => lonely.push((one.clone(), patterns[0])),
                _ => {
                    let many = if from.len() > 1 { &from } else { &to };
                    return Err(self.ambiguous(key, many[0].name.as_deref().unwrap_or_default(), many));
                }
            }
        }
        // `Door_*` also matches the `Door_1_exit` that `Door_*_exit` has paired.
        let paired: BTreeSet<_> = pairs.iter().flat_map(|pair| &pair.0).map(|end| &end.name).collect();
        for (one, other) in lonely.iter().filter(|(one, _)| !paired.contains(&one.name)) {
            let name = one.name.as_deref().unwrap_or_default();
            let message = format!("{key}: {name:?} has no partner named {:?}", fill_stars(other, &one.stars));
            warnings.push(Warning::new("unpaired_name", message).named(name).at(self.level.to_world(one.at)));
        }
        Ok(pairs)
    }

    pub(super) fn unmatched(&self, key: &str, pattern: &str) -> Warning {
        unmatched(key, pattern, &Vec::from_iter(self.points().keys().map(String::as_str)))
    }

    fn missing(&self, key: &str, name: &str) -> SettingsError {
        let looks_like_point = name.split(',').filter(|word| word.trim().parse::<f64>().is_ok()).count() == 3;
        let hint = match looks_like_point {
            true => format!("; a point goes in brackets, as [{name}]"),
            false => hint(name, &Vec::from_iter(self.points().keys().map(String::as_str))),
        };
        SettingsError::invalid(key, format!("the level has no object or empty node named {name:?}{hint}"))
    }

    fn ambiguous(&self, key: &str, name: &str, found: &[Found]) -> SettingsError {
        let [one, other] = [0, 1].map(|index| spell_point(self.level.to_world(found[index].at)));
        let count = found.len();
        SettingsError::invalid(
            key,
            format!("{name:?} must be one place, but is {count}, such as {one} and {other}"),
        )
    }

    fn points(&self) -> &BTreeMap<String, Vec<Vec3>> {
        self.points.get_or_init(|| {
            let mut points = BTreeMap::<_, Vec<_>>::new();
            let markers = self.level.geometry.markers.iter().map(|marker| (&*marker.name, marker.at));
            for (name, at) in markers.chain(objects(self.level)) {
                points.entry(composed(name)).or_default().push(at);
            }
            for same in points.values_mut() {
                same.sort_by(|a, b| {
                    a.to_array().partial_cmp(&b.to_array()).unwrap_or(std::cmp::Ordering::Equal)
                });
                same.dedup();
            }
            points
        })
    }
}

impl Pair {
    /// The given name with its stars filled in, or else the names of the ends, if they have any.
    pub(crate) fn name(&self, given: &str) -> Option<String> {
        let [from, to] = &self.0;
        match (&from.name, &to.name) {
            _ if !given.is_empty() => {
                Some(fill_stars(given, if from.stars.is_empty() { &to.stars } else { &from.stars }))
            }
            (Some(from), Some(to)) => Some(format!("{from} to {to}")),
            (Some(from), None) => Some(format!("from {from}")),
            (None, to) => to.as_ref().map(|to| format!("to {to}")),
        }
    }
}

fn fill_stars(pattern: &str, stars: &[String]) -> String {
    let mut stars = stars.iter();
    pattern
        .chars()
        .map(|it| (it == '*').then(|| stars.next().cloned()).flatten().unwrap_or(it.into()))
        .collect()
}

/// Each glTF node that has a mesh, and each OBJ object and group. A node's ancestors have places of their own.
fn objects(level: &Level) -> impl Iterator<Item = (&str, Vec3)> {
    let join = |[min, max]: [Vec3; 2], [low, high]: [Vec3; 2]| [min.min(low), max.max(high)];
    let mut of_parts = vec![None; level.parts().len()];
    for (triangle, &part) in level.triangle_parts().iter().enumerate() {
        let ([a, b, c], bounds) = (level.corners(triangle), &mut of_parts[part as usize]);
        *bounds = Some(join(bounds.unwrap_or([a; 2]), [a.min(b).min(c), a.max(b).max(c)]));
    }
    let mut of_objects = BTreeMap::new();
    for (part, bounds) in level.parts().iter().zip(of_parts) {
        let Some(bounds) = bounds else { continue };
        for name in part.names().take(if part.node.is_some() { 1 } else { usize::MAX }) {
            of_objects.entry((name, part.node)).and_modify(|all| *all = join(*all, bounds)).or_insert(bounds);
        }
    }
    of_objects.into_iter().map(|((name, _), bounds)| (name, foot(bounds)))
}

/// The warning for a pattern that matches none of `names`.
pub(super) fn unmatched(key: &str, pattern: &str, names: &[&str]) -> Warning {
    let message = format!("{key}: {pattern:?} matches nothing in the level{}", hint(pattern, names));
    Warning::new("unmatched_pattern", message).named(pattern)
}

fn hint(pattern: &str, names: &[&str]) -> String {
    if !pattern.is_ascii() && names.iter().any(|name| name.contains(char::REPLACEMENT_CHARACTER)) {
        return "; some of its names are not in UTF-8, so save it as that".into();
    }
    nearest(pattern.trim_matches('*'), names)
        .map_or(String::new(), |name| format!("; the nearest name is {name:?}"))
}
