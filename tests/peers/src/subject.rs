//! A level, and its meshes by navbake and by Recast.

use std::time::Instant;

use anyhow::{Context, Result};
use fastrand::Rng;
use glam::{DVec3, Vec3};
use navbake::{Level, Settings};
use navquery::{Filter, NavMesh};
use navtests::levels;

use crate::recast::{Recast, Regions};
use crate::tiling::Tiling;

pub struct Subject {
    pub name: String,
    pub level: Level,
    pub tiling: Tiling,
    pub mesh: NavMesh,
    /// Holds Recast's default mesh, once [`Subject::detour`] has been called.
    detour: Option<Recast>,
}

impl Subject {
    pub fn load(name: &str, seed: u64) -> Result<Self> {
        let generated = match name {
            "field" => Some(levels::field(seed, 120.0)),
            "hills" => Some(levels::hills(seed, 100.0)),
            "town" => Some(levels::town(seed, 500.0)),
            "world" => Some(levels::town(seed, 2000.0)),
            _ => None,
        };
        let (level, triangles) = match generated {
            Some(scene) => (scene.level(), scene.triangles().collect()),
            None => (Level::load(name)?, read_obj(name)?),
        };
        let mesh = navbake::bake(&level, &Settings::default())?.mesh;
        let name = name.rsplit('/').next().unwrap_or(name).to_owned();
        Ok(Self { name, level, tiling: Tiling::new(&triangles), mesh, detour: None })
    }

    pub fn detour(&mut self) -> Result<&mut Recast> {
        let recast = match self.detour.take() {
            Some(recast) => recast,
            None => {
                let mut recast = Recast::start()?;
                recast.bake(&self.tiling, Regions::Watershed)?;
                recast
            }
        };
        Ok(self.detour.insert(recast))
    }
}

/// A point on the mesh, even by area.
pub fn random_point(mesh: &NavMesh, random: &mut Rng) -> Vec3 {
    mesh.random_point(&Filter::default(), || random.f32()).expect("a baked mesh is not empty").point
}

/// What `work` gives, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

/// The run that took least time, out of five, or of as many as fit in two seconds.
pub fn best<T>(mut run: impl FnMut() -> Result<T>, seconds: impl Fn(&T) -> f64) -> Result<T> {
    let (start, mut best) = (Instant::now(), run()?);
    for _ in (1..5).take_while(|_| start.elapsed().as_secs() < 2) {
        best = std::cmp::min_by(best, run()?, |a, b| seconds(a).total_cmp(&seconds(b)));
    }
    Ok(best)
}

fn read_obj(path: &str) -> Result<Vec<[Vec3; 3]>> {
    let options = tobj::LoadOptions {
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
        ..Default::default()
    };
    let (models, _) = tobj::load_obj(path, &options).with_context(|| format!("cannot read {path}"))?;
    let triangles = models.iter().flat_map(|model| {
        let corner = |index: u32| DVec3::from_slice(&model.mesh.positions[3 * index as usize..]).as_vec3();
        model.mesh.indices.as_chunks::<3>().0.iter().map(move |triangle| triangle.map(corner))
    });
    Ok(triangles.collect())
}
