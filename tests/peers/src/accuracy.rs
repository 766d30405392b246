//! How true each baker's mesh is to scenes whose right answer follows from their geometry.

use anyhow::Result;
use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use navbake::Settings;
use navquery::{Method, NavMesh, Search};
use navtests::{Scene, levels};

use crate::paths;
use crate::recast::{Recast, Regions};
use crate::table::{Heading, Table, spread};
use crate::tiling::Tiling;

pub const HEADING: Heading = Heading {
    title: "Accuracy, for an agent 0.8 m wide",
    columns: &[
        "Baker",
        "Doors always open from",
        "Always shut to",
        "Least clearance",
        "Band lost",
        "Height error: mean",
        "99th percentile",
        "On a flat floor",
    ],
};

const RADIUS: f32 = 0.4;
/// The width of the walkable ground along walls in which losses are counted.
const BAND: f32 = 0.5;
/// How many angles and offsets each door and wall is tried at.
const PLACINGS: usize = 40;

enum Baker {
    Navbake,
    Recast(Recast),
}

impl Baker {
    fn surface(&mut self, scene: &Scene) -> Result<Vec<[Vec3; 3]>> {
        match self {
            Self::Navbake => {
                Ok(ours(scene)?.polygons().flat_map(|(_, polygon)| polygon.triangles()).collect())
            }
            Self::Recast(recast) => theirs(recast, scene)?.surface(),
        }
    }

    fn connects(&mut self, scene: &Scene, pair: [Vec3; 2]) -> Result<bool> {
        let answers = match self {
            Self::Navbake => paths::find(&ours(scene)?, &mut Search::new(), &[pair], Method::Fast)?,
            Self::Recast(recast) => theirs(recast, scene)?.find_paths(&[pair])?,
        };
        Ok(answers.lengths[0].is_some())
    }
}

fn ours(scene: &Scene) -> Result<NavMesh> {
    Ok(navbake::bake(&scene.level(), &Settings::default())?.mesh)
}

fn theirs<'a>(recast: &'a mut Recast, scene: &Scene) -> Result<&'a mut Recast> {
    recast.bake(&Tiling::new(&scene.triangles().collect::<Vec<_>>()), Regions::Watershed)?;
    Ok(recast)
}

pub fn measure(seed: u64, table: &mut Table) -> Result<()> {
    for (name, mut baker) in [("navbake", Baker::Navbake), ("Recast", Baker::Recast(Recast::start()?))] {
        let [open, shut] = doors(&mut baker, seed)?.map(|width| format!("{width:.2} m"));
        let [least, lost] = clearance(&mut baker, seed)?;
        let [mean, high, _] =
            height_errors(&mut baker, &levels::hills(seed, 100.0), levels::hill_height(seed))?;
        let floor = Scene::new().floor([0.0; 2], [20.0; 2], 1.234).cuboid([30.0, 0.0, 0.0], [30.2, 0.2, 0.2]);
        let [.., flat] = height_errors(&mut baker, &floor, |_, _| 1.234)?;
        let [least, mean, high, flat] =
            [least.into(), mean, high, flat].map(|metres| format!("{metres:.3} m"));
        table.add(&[&name, &open, &shut, &least, &format!("{:.1}%", 100.0 * lost), &mean, &high, &flat]);
    }
    Ok(())
}

/// A square floor at some angle and offset to the cells. One in five lies along the axes.
fn placed_floor(half: f64, random: &mut Rng) -> Scene {
    let degrees = if random.u8(..5) == 0 { 0.0 } else { 90.0 * random.f64() };
    let scene = Scene::new().place([random.f64(), 0.0, random.f64()], degrees);
    // Recast counts its cells from the level's corner, which this speck moves.
    scene.floor([-half; 2], [half; 2], 0.0).floor([-2.0 * half - random.f64(); 2], [-1.9 * half; 2], 0.0)
}

/// In steps of 5 cm: the width from which every door is open, and that up to which every one is shut.
fn doors(baker: &mut Baker, seed: u64) -> Result<[f64; 2]> {
    let (mut random, mut open_from, mut shut_to) = (Rng::with_seed(seed), 0.0, f64::INFINITY);
    for width in (12..=36).map(|steps| 0.05 * f64::from(steps)) {
        for _ in 0..PLACINGS {
            let scene = placed_floor(3.0, &mut random)
                .cuboid([-0.1, 0.0, -3.0], [0.1, 3.0, -width / 2.0])
                .cuboid([-0.1, 0.0, width / 2.0], [0.1, 3.0, 3.0]);
            if baker.connects(&scene, [-1.7, 1.7].map(|x| scene.world([x, 0.0, 0.0])))? {
                shut_to = shut_to.min(width - 0.05);
            } else {
                open_from = width + 0.05;
            }
        }
    }
    Ok([open_from, shut_to])
}

/// The least distance from the mesh to a wall, and the share of the band round walls that has no mesh.
fn clearance(baker: &mut Baker, seed: u64) -> Result<[f32; 2]> {
    let (mut random, mut least, mut lost, mut tried) = (Rng::with_seed(seed), f32::INFINITY, 0_u32, 0_u32);
    for _ in 0..PLACINGS {
        let half = vec2(0.5 + 5.5 * random.f32(), 0.1 + 0.25 * random.f32());
        let [x, z] = half.as_dvec2().to_array();
        let scene = placed_floor(9.0, &mut random).cuboid([-x, 0.0, -z], [x, 3.0, z]);
        let [middle, ahead] = [0.0, 1.0].map(|x| scene.world([x, 0.0, 0.0]).xz());
        let beside_wall = |at: Vec3| ((ahead - middle) * vec2(1.0, -1.0)).rotate(at.xz() - middle);
        let on_floor = baker.surface(&scene)?.into_iter().filter(|triangle| triangle[0].y < 1.0);
        let triangles: Vec<_> = on_floor.map(|triangle| triangle.map(beside_wall)).collect();

        let distance = |at: Vec2| (at.abs() - half).max(Vec2::ZERO).length();
        for (from, to) in triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
            least = (0..=2000_u16)
                .map(|step| distance(from.lerp(to, f32::from(step) / 2000.0)))
                .fold(least, f32::min);
        }
        let samples =
            (0..5000).map(|_| (2.0 * vec2(random.f32(), random.f32()) - 1.0) * (half + RADIUS + BAND));
        for at in samples.filter(|&at| (RADIUS..RADIUS + BAND).contains(&distance(at))) {
            tried += 1;
            lost += u32::from(!triangles.iter().any(|&triangle| holds(triangle, at)));
        }
    }
    Ok([least, lost as f32 / tried as f32])
}

fn holds([a, b, c]: [Vec2; 3], at: Vec2) -> bool {
    let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(at - from));
    sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0)
}

/// The spread of the distance between the mesh and the ground, over points that are even by area.
fn height_errors(baker: &mut Baker, scene: &Scene, ground: impl Fn(f64, f64) -> f64) -> Result<[f64; 3]> {
    let (mut random, mut errors) = (Rng::with_seed(0), Vec::new());
    for [a, b, c] in baker.surface(scene)? {
        let parallelogram = (b - a).xz().perp_dot((c - a).xz()).abs();
        for _ in 0..(4.0 * parallelogram + random.f32()) as u32 {
            let at = a.lerp(b.lerp(c, random.f32()), random.f32().sqrt()).as_dvec3();
            errors.push((at.y - ground(at.x, at.z)).abs());
        }
    }
    Ok(spread(&mut errors))
}
