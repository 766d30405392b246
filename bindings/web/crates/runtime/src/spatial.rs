//! Questions about the surface. Each gives `undefined` if its starting point has no mesh within reach.

use glam::Vec3;
use navquery::{Filter, Location, NavMesh};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::Mesh;
use crate::values::{Point, Result, Scope, area_name, from_js, to_js};

#[derive(Serialize)]
struct Place<'a> {
    point: Point,
    area: &'a str,
    island: u32,
}

#[derive(Serialize)]
struct Ray {
    end: Point,
    wall: Option<[Point; 2]>,
}

#[derive(Serialize)]
struct NearestWall {
    distance: f32,
    point: Point,
    wall: [Point; 2],
}

#[wasm_bindgen]
impl Mesh {
    /// The nearest point of the mesh, with its area and island.
    pub fn snap(&self, point: JsValue, scope: JsValue) -> Result<JsValue> {
        let mesh = self.live.mesh();
        from_surface(mesh, point, scope, |at, _| {
            let area = area_name(mesh, mesh.polygon(at.polygon)?.area());
            Ok(Place { point: Point::of(mesh, at.point), area, island: mesh.island(at.polygon)? })
        })
    }

    /// The height of the nearest ground straight under or over a point.
    pub fn height_at(&self, point: JsValue, scope: JsValue) -> Result<Option<f64>> {
        let mesh = self.live.mesh();
        let (point, reach) = (from_js::<Point>(point)?.on(mesh), Scope::read(scope)?.reach(mesh));
        let base = mesh.origin().dot(mesh.up().from_y_up(Vec3::Y).as_dvec3());
        Ok(mesh.height_at(point, reach.below, reach.above)?.map(|height| base + f64::from(height)))
    }

    /// How far a straight line along the surface gets.
    pub fn raycast(&self, from: JsValue, to: JsValue, scope: JsValue) -> Result<JsValue> {
        let (mesh, to) = (self.live.mesh(), from_js::<Point>(to)?);
        from_surface(mesh, from, scope, |from, filter| {
            let ray = mesh.raycast(from, to.on(mesh), filter)?;
            let wall = ray.wall.map(|wall| [wall.from, wall.to].map(|end| Point::of(mesh, end)));
            Ok(Ray { end: Point::of(mesh, ray.end.point), wall })
        })
    }

    /// Where a step ends that slides along walls.
    pub fn move_along_surface(&self, from: JsValue, to: JsValue, scope: JsValue) -> Result<JsValue> {
        let (mesh, to) = (self.live.mesh(), from_js::<Point>(to)?);
        from_surface(mesh, from, scope, |from, filter| {
            Ok(Point::of(mesh, mesh.move_along_surface(from, to.on(mesh), filter)?.point))
        })
    }

    /// The nearest wall within a radius.
    pub fn nearest_wall(&mut self, centre: JsValue, radius: f32, scope: JsValue) -> Result<JsValue> {
        let mesh = self.live.mesh();
        from_surface(mesh, centre, scope, |centre, filter| {
            Ok(self.neighbourhood.nearest_wall(mesh, centre, radius, filter)?.map(|nearest| NearestWall {
                distance: nearest.distance,
                point: Point::of(mesh, nearest.point),
                wall: [nearest.wall.from, nearest.wall.to].map(|end| Point::of(mesh, end)),
            }))
        })
    }

    /// A point anywhere on the mesh.
    pub fn random_point(&self, seed: f64, scope: JsValue) -> Result<JsValue> {
        let mesh = self.live.mesh();
        let found = mesh.random_point(&Scope::read(scope)?.filter(mesh)?, random_numbers(seed));
        to_js(found.map(|found| Point::of(mesh, found.point)))
    }

    /// A point that can be walked to without leaving a circle.
    pub fn random_point_near(
        &mut self,
        centre: JsValue,
        radius: f32,
        seed: f64,
        scope: JsValue,
    ) -> Result<JsValue> {
        let mesh = self.live.mesh();
        from_surface(mesh, centre, scope, |centre, filter| {
            let found =
                self.neighbourhood.random_point(mesh, centre, radius, filter, random_numbers(seed))?;
            Ok(Point::of(mesh, found.point))
        })
    }
}

/// Snaps a point, and asks a question from there.
fn from_surface<T: Serialize>(
    mesh: &NavMesh,
    point: JsValue,
    scope: JsValue,
    ask: impl FnOnce(Location, &Filter) -> Result<T>,
) -> Result<JsValue> {
    let (point, scope) = (from_js::<Point>(point)?.on(mesh), Scope::read(scope)?);
    let filter = scope.filter(mesh)?;
    to_js(mesh.snap_with(point, scope.reach(mesh), &filter)?.map(|at| ask(at, &filter)).transpose()?)
}

fn random_numbers(seed: f64) -> impl FnMut() -> f32 {
    let mut random = fastrand::Rng::with_seed(seed.to_bits());
    move || random.f32()
}
