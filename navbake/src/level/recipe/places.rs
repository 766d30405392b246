//! Brings the volumes, links and seeds of the settings into the level's frame.

use std::f64::consts::TAU;

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use navquery::{Link, MAX_COST};

use super::values::positive;
use super::{Areas, Volume};
use crate::level::Level;
use crate::settings::{LinkSettings, SettingsError, Shape, VolumeSettings};

const MAX_PRISM_CORNERS: usize = 4096;

pub(super) fn points(key: &str, points: &[DVec3], level: &Level) -> Result<Vec<Vec3>, SettingsError> {
    points.iter().map(|&at| point(key, at, level)).collect()
}

fn point(key: &str, at: DVec3, level: &Level) -> Result<Vec3, SettingsError> {
    let inner = Some(level.to_inner(at)).filter(|inner| inner.is_finite());
    inner.ok_or_else(|| SettingsError::invalid(key, format!("{:?} is not a finite point", at.to_array())))
}

pub(super) fn links(
    links: &[LinkSettings],
    areas: &Areas,
    level: &Level,
) -> Result<Vec<Link>, SettingsError> {
    let resolve = |(number, given): (usize, &LinkSettings)| {
        let name = if given.name.is_empty() { format!("link {number}") } else { given.name.clone() };
        let key = format!("links, {name:?}");
        let end = |at| point(&key, at, level).map(|inner| level.up.from_y_up(inner));
        let mut link = Link::new(name, end(given.from)?, end(given.to)?);
        link.id = given.id;
        link.one_way = given.one_way;
        link.area = areas.id(&key, given.area.as_deref().unwrap_or("ground"))?;
        link.cost = given.cost.map(|cost| cost as f32);
        match link.cost {
            Some(cost) if !(0.0..=MAX_COST).contains(&cost) => Err(SettingsError::invalid(
                key,
                format!("the cost must be from 0 to {MAX_COST:e}, but is {cost:?}"),
            )),
            _ => Ok(link),
        }
    };
    (1..).zip(links).map(resolve).collect()
}

pub(super) fn volumes(
    volumes: &[VolumeSettings],
    areas: &Areas,
    level: &Level,
    cell_size: f32,
) -> Result<Vec<Volume>, SettingsError> {
    let resolve = |(number, volume): (usize, &VolumeSettings)| {
        let key = format!("volume {number}");
        let (ring, bottom, top) = prism(&key, &volume.shape, level, cell_size)?;
        Ok(Volume { area: areas.id(&key, &volume.area)?, ring, bottom, top })
    };
    (1..).zip(volumes).map(resolve).collect()
}

/// Any shape as a ring, a bottom and a top.
fn prism(
    key: &str,
    shape: &Shape,
    level: &Level,
    cell_size: f32,
) -> Result<(Vec<Vec2>, f32, f32), SettingsError> {
    let length = |name: &str, value: f64| positive(&format!("{key}, {name}"), value);
    match *shape {
        Shape::Box { min, max } => {
            let (a, b) = (point(key, min, level)?, point(key, max, level)?);
            if min.cmpgt(max).any() || a.x == b.x || a.z == b.z {
                return Err(SettingsError::invalid(
                    key,
                    "the box's `min` must be below its `max` on every axis",
                ));
            }
            Ok((vec![a.xz(), Vec2::new(a.x, b.z), b.xz(), Vec2::new(b.x, a.z)], a.y, b.y))
        }
        Shape::Cylinder { base, radius, height } => {
            let base = point(key, base, level)?;
            Ok((
                circle(base.xz(), length("radius", radius)?, cell_size),
                base.y,
                base.y + length("height", height)?,
            ))
        }
        Shape::Prism { ref base, height } => {
            let corners = points(key, base, level)?;
            let heights = || corners.iter().map(|corner| corner.y);
            let (bottom, top) = (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
            let ring = simple_ring(&corners).map_err(|problem| SettingsError::invalid(key, problem))?;
            Ok((ring, bottom, top + length("height", height)?))
        }
    }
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

fn simple_ring(corners: &[Vec3]) -> Result<Vec<Vec2>, String> {
    let mut ring: Vec<Vec2> = corners.iter().map(|corner| corner.xz()).collect();
    ring.dedup();
    if ring.first() == ring.last() {
        ring.pop();
    }
    if !(3..=MAX_PRISM_CORNERS).contains(&ring.len()) {
        let count = ring.len();
        return Err(format!(
            "seen from above, a prism needs 3 to {MAX_PRISM_CORNERS} corners, but has {count}"
        ));
    }
    let edge = |index: usize| [ring[index], ring[(index + 1) % ring.len()]];
    let straddles =
        |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    let cross = |one, other| straddles(edge(one), edge(other)) && straddles(edge(other), edge(one));
    if (0..ring.len()).any(|one| (0..one).any(|other| cross(one, other))) {
        return Err("the prism's base crosses itself; list its corners in order".into());
    }
    if ring.iter().all(|&corner| (ring[1] - ring[0]).perp_dot(corner - ring[0]) == 0.0) {
        return Err("seen from above, the prism's corners lie on one line".into());
    }
    Ok(ring)
}
