//! Turns each volume of the settings into upright prisms, and sees that it has ground to act on.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::areas::matching_parts;
use super::ranges::positive;
use super::slices::{self, Prism};
use super::{Areas, Recipe, Volume};
use crate::level::placement::turn_in_plan;
use crate::level::{Level, Names, spell_point};
use crate::rings::{self, simple_ring};
use crate::settings::{SettingsError, Shape, VolumeSettings, Warning};

/// A typed volume or one modelled object, which may take several prisms.
struct Solid {
    /// How messages refer to it.
    key: String,
    prisms: Vec<Prism>,
}

/// Fills in the recipe's volumes, and takes the objects that are volumes out of its geometry.
pub(super) fn add(
    recipe: &mut Recipe,
    volumes: &[VolumeSettings],
    areas: &Areas,
    names: &Names,
) -> Result<(), SettingsError> {
    let mut all = Vec::new();
    for (number, volume) in (1..).zip(volumes) {
        let key = format!("volume {}", number + volume.skipped_before);
        let solids = solids(recipe, &key, &volume.shape, names)?;
        let area = areas.id(&key, &volume.area)?;
        let prisms = solids.iter().flat_map(|solid| solid.prisms.iter().cloned());
        recipe.volumes.extend(prisms.map(|Prism { ring, bottom, top }| Volume { area, ring, bottom, top }));
        all.extend(solids);
    }
    let idle = untouched(&all, recipe, names.level);
    recipe.warnings.extend(idle.into_iter().map(|solid| solid.warn_of_no_ground(names.level)));
    Ok(())
}

/// The one convex prism that limits a bake.
pub(super) fn bounds(recipe: &mut Recipe, shape: &Shape, names: &Names) -> Result<Prism, SettingsError> {
    const KEY: &str = "bounds";
    let mut prisms: Vec<_> =
        solids(recipe, KEY, shape, names)?.into_iter().flat_map(|solid| solid.prisms).collect();
    let is_convex = |ring: &[Vec2]| {
        let turns = rings::edges(ring).zip(rings::edges(ring).cycle().skip(1));
        let winding = rings::doubled_area(ring);
        turns.into_iter().all(|([a, b], [_, c])| (b - a).perp_dot(c - b) * winding >= 0.0)
    };
    match prisms.pop() {
        Some(only) if prisms.is_empty() && is_convex(&only.ring) => Ok(only),
        Some(_) => {
            Err(SettingsError::invalid(KEY, "must be one convex object with upright sides, such as a box"))
        }
        None => {
            let unmatched = recipe.warnings.pop().map(|warning| warning.message).unwrap_or_default();
            Err(SettingsError::invalid(KEY, unmatched.trim_start_matches("bounds.objects: ")))
        }
    }
}

fn solids(recipe: &mut Recipe, key: &str, shape: &Shape, names: &Names) -> Result<Vec<Solid>, SettingsError> {
    let length = |name: &str, value: f64| positive(&format!("{key}, {name}"), value);
    let prism = match shape {
        Shape::Objects { patterns } => return modelled(recipe, key, patterns, names.level),
        Shape::Box { min, max, turn, names: corners } => cuboid(key, [*min, *max], corners, *turn, names)?,
        Shape::Cylinder { base, radius, height, name } => {
            let base = names.one(key, (*base, name.as_deref()))?;
            let ring = circle(base.xz(), length("radius", *radius)?, recipe.cell_size);
            // A name is put on the floor, give or take a little.
            let sunk = if name.is_some() { recipe.climb } else { 0.0 };
            Prism { ring, bottom: base.y - sunk, top: base.y + length("height", *height)? }
        }
        Shape::Prism { base, height, names: corners } => {
            let corner = |(index, &at)| names.one(key, (at, corners.get(index).and_then(Option::as_deref)));
            let base = base.iter().enumerate().map(corner).collect::<Result<Vec<Vec3>, _>>()?;
            let heights = || base.iter().map(|corner| corner.y);
            let (bottom, top) = (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
            let ring = simple_ring(base.iter().map(|corner| corner.xz()).collect());
            let ring = ring.map_err(|problem| SettingsError::invalid(key, problem))?;
            let sunk = if corners.iter().any(Option::is_some) { recipe.climb } else { 0.0 };
            Prism { ring, bottom: bottom - sunk, top: top + length("height", *height)? }
        }
    };
    Ok(vec![Solid { key: key.into(), prisms: vec![prism] }])
}

fn cuboid(
    key: &str,
    [min, max]: [DVec3; 2],
    corners: &[Option<String>; 2],
    turn: f64,
    names: &Names,
) -> Result<Prism, SettingsError> {
    let (a, b) =
        (names.one(key, (min, corners[0].as_deref()))?, names.one(key, (max, corners[1].as_deref()))?);
    // Named corners may be any two that are opposite.
    if (*corners == [None, None] && min.cmpgt(max).any()) || a.x == b.x || a.z == b.z {
        return Err(SettingsError::invalid(key, "the box's `min` must be below its `max` on every axis"));
    }
    let mut ring = vec![a.xz(), Vec2::new(a.x, b.z), b.xz(), Vec2::new(b.x, a.z)];
    if turn != 0.0 {
        let turn = turn_in_plan(turn)
            .ok_or_else(|| SettingsError::invalid(key, "the box's `turn` must be finite"))?;
        let middle = a.midpoint(b).as_dvec3();
        let turned = |corner: Vec2| middle + turn * (corner.extend(0.0).xzy().as_dvec3() - middle);
        ring.iter_mut().for_each(|corner| *corner = turned(*corner).xz().as_vec2());
    }
    Ok(Prism { ring, bottom: a.y.min(b.y), top: a.y.max(b.y) })
}

/// A polygon that strays at most an eighth of a cell from the circle.
fn circle(centre: Vec2, radius: f32, cell_size: f32) -> Vec<Vec2> {
    let sides = (TAU * f64::from(radius / cell_size).sqrt()).ceil().clamp(12.0, 256.0);
    let corner = |side: u32| {
        let (sin, cos) = libm::sincos(TAU * f64::from(side) / sides);
        centre + radius * Vec2::new(cos as f32, sin as f32)
    };
    (0..sides as u32).map(corner).collect()
}

/// Each glTF node, or OBJ object, that the patterns match.
fn modelled(
    recipe: &mut Recipe,
    key: &str,
    patterns: &[String],
    level: &Level,
) -> Result<Vec<Solid>, SettingsError> {
    let mut object_of = vec![None; level.parts().len()];
    for index in matching_parts(key, &[], patterns, level.parts(), &mut recipe.warnings)? {
        let part = &level.parts()[index];
        (recipe.part_areas[index], object_of[index]) = (None, Some((part.names().next(), part.node)));
    }
    let mut objects = BTreeMap::<_, Vec<_>>::new();
    for (triangle, &part) in level.triangle_parts().iter().enumerate() {
        if let Some(object) = object_of[part as usize] {
            objects.entry(object).or_default().push(level.corners(triangle));
        }
    }
    let solid = |((name, _), triangles): ((Option<&str>, _), Vec<_>)| {
        let key = format!("{key}, object {:?}", name.unwrap_or_default());
        let prisms = slices::prisms(&triangles, recipe.cell_height, level.metres(1.0) as f32);
        Ok(Solid { prisms: prisms.map_err(|problem| SettingsError::invalid(&key, problem))?, key })
    };
    objects.into_iter().map(solid).collect()
}

/// The solids that no face of the level enters, upright ones aside.
fn untouched<'a>(solids: &'a [Solid], recipe: &Recipe, level: &Level) -> Vec<&'a Solid> {
    let prisms =
        solids.iter().enumerate().flat_map(|(index, solid)| solid.prisms.iter().map(move |it| (index, it)));
    let leaf = |(index, prism): (usize, &'a Prism)| {
        let [min, max] = prism.bounds();
        GeomWithData::new(Rectangle::from_corners(min.to_array(), max.to_array()), (index, prism))
    };
    let tree = RTree::bulk_load(prisms.map(leaf).collect());
    let (mut is_touched, mut left) = (vec![false; solids.len()], solids.len());
    for triangle in (0..level.triangle_count()).filter(|&triangle| recipe.area_of(level, triangle).is_some())
    {
        if left == 0 {
            break;
        }
        let [a, b, c] = level.corners(triangle);
        let bounds = AABB::from_corners(a.min(b).min(c).to_array(), a.max(b).max(c).to_array());
        for &GeomWithData { data: (index, prism), .. } in tree.locate_in_envelope_intersecting(bounds) {
            if !is_touched[index] && (b - a).cross(c - a).y != 0.0 && prism.meets([a, b, c]) {
                (is_touched[index], left) = (true, left - 1);
            }
        }
    }
    solids.iter().zip(is_touched).filter(|(_, is_touched)| !is_touched).map(|(solid, _)| solid).collect()
}

impl Solid {
    fn warn_of_no_ground(&self, level: &Level) -> Warning {
        let corners = self.prisms.iter().flat_map(Prism::bounds);
        let [min, max] = corners.fold([Vec3::MAX, Vec3::MIN], |[min, max], it| [min.min(it), max.max(it)]);
        let at = level.to_world(min.midpoint(max));
        let message = format!(
            "{}, round {}, touches no ground; it must reach down to the floor",
            self.key,
            spell_point(at)
        );
        Warning::new("empty_volume", message).named(&self.key).at(at)
    }
}

impl Prism {
    pub(crate) fn holds(&self, point: Vec3) -> bool {
        (self.bottom..=self.top).contains(&point.y) && rings::holds(&self.ring, point.xz())
    }

    pub(crate) fn bounds(&self) -> [Vec3; 2] {
        let [min, max] =
            self.ring.iter().fold([Vec2::MAX, Vec2::MIN], |[min, max], &it| [min.min(it), max.max(it)]);
        [Vec3::new(min.x, self.bottom, min.y), Vec3::new(max.x, self.top, max.y)]
    }

    fn meets(&self, triangle: [Vec3; 3]) -> bool {
        let above = rings::clip(&triangle, |point| point.y - self.bottom);
        let piece = rings::clip(&above, |point| self.top - point.y);
        rings::overlap(&self.ring, &Vec::from_iter(piece.iter().map(|corner| corner.xz())))
    }
}
