//! Finds the smallest object whose removal opens a route.
//!
//! Only an object that borders both the start's side and the goal's can, so few need be tried. Faces that have no
//! name count as one object where they share corners.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec3, Vec3Swizzles};

use super::divide::boundary;
use super::trial::{Trial, Way};
use crate::BakeError;
use crate::disjoint_sets::DisjointSets;
use crate::level::{Level, spell_point};

/// Each costs a rebake, and the large ones that are left are seldom what anybody would move.
const MOST_TRIED: usize = 16;

pub(super) struct Blocker {
    pub(super) name: Option<String>,
    /// How a message refers to it.
    pub(super) label: String,
    /// Where the way goes once it is gone.
    pub(super) way: Way,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Object<'a> {
    Named(&'a str, Option<u32>),
    /// By the number of one of its corners.
    Nameless(u32),
}

pub(super) fn smallest_blocker(trial: &Trial) -> Result<Option<Blocker>, BakeError> {
    let level = trial.route.collider.level;
    let objects = objects(level, &trial.triangles);
    let [near, far] = trial.route.sides.map(|side| bordering(trial, side, &objects));
    let mut suspects: BTreeMap<_, _> = near.intersection(&far).map(|&object| (object, Vec::new())).collect();
    for (object, &triangle) in objects.iter().zip(&trial.triangles) {
        suspects.entry(*object).and_modify(|triangles| triangles.push(triangle));
    }
    let bounds = |triangles: &[u32]| {
        let corners = triangles.iter().flat_map(|&triangle| level.corners(triangle as usize));
        corners.fold([Vec3::MAX, Vec3::MIN], |[min, max], corner| [min.min(corner), max.max(corner)])
    };
    let mut suspects: Vec<_> =
        suspects.into_iter().map(|(object, all)| (bounds(&all), object, all)).collect();
    suspects.sort_by(|a, b| a.0[0].distance(a.0[1]).total_cmp(&b.0[0].distance(b.0[1])));
    for ([min, max], object, triangles) in suspects.into_iter().take(MOST_TRIED) {
        let Some(way) = trial.way_without(&triangles)? else { continue };
        let (name, label) = match object {
            Object::Named(name, _) => (Some(name.to_owned()), format!("object {name:?}")),
            Object::Nameless(_) => {
                let of = level
                    .part_of(triangles[0] as usize)
                    .label()
                    .map_or(String::new(), |it| format!(" of {it}"));
                (
                    None,
                    format!(
                        "the nameless object{of} round {}",
                        spell_point(level.to_world(min.midpoint(max)))
                    ),
                )
            }
        };
        return Ok(Some(Blocker { name, label, way }));
    }
    Ok(None)
}

/// The objects, within the window, that stand close enough to a side to be what ends it.
fn bordering<'a>(trial: &Trial, side: &[bool], objects: &[Object<'a>]) -> BTreeSet<Object<'a>> {
    let (collider, mut found) = (trial.route.collider, BTreeSet::new());
    let (reach, [low, high]) = (collider.recipe.radius + 2.0 * collider.recipe.cell_size, trial.window);
    let body = [
        Vec3::new(-reach, collider.knee_height() / 2.0, -reach),
        Vec3::new(reach, collider.recipe.height, reach),
    ];
    for (point, _) in
        boundary(&trial.route, side).into_iter().filter(|(it, _)| it.xz().clamp(low, high) == it.xz())
    {
        collider.for_each_near(body.map(|corner| point + corner), |triangle| {
            found.extend(trial.triangles.binary_search(&(triangle as u32)).ok().map(|index| objects[index]));
        });
    }
    found
}

/// The object of each triangle.
fn objects<'a>(level: &'a Level, triangles: &[u32]) -> Vec<Object<'a>> {
    let (mut numbers, mut sets) = (BTreeMap::new(), DisjointSets::default());
    let mut object = |&triangle: &u32| {
        let part = level.part_of(triangle as usize);
        if let Some(name) = part.names().next() {
            return Object::Named(name, part.node);
        }
        let corners = level.corners(triangle as usize).map(|corner| {
            *numbers
                .entry((&part.material, corner.to_array().map(f32::to_bits)))
                .or_insert_with(|| sets.add())
        });
        corners.iter().for_each(|&corner| sets.join(corner, corners[0]));
        Object::Nameless(corners[0])
    };
    let mut objects: Vec<_> = triangles.iter().map(&mut object).collect();
    for object in &mut objects {
        if let Object::Nameless(corner) = object {
            *corner = sets.root(*corner);
        }
    }
    objects
}
