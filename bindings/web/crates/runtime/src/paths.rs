//! Paths. They go back as one array of numbers, since making objects from here would cost more than the search.

use glam::DVec3;
use navquery::{End, Method, NavMesh, Path, PathOptions, Status};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::Mesh;
use crate::values::{Point, Result, Scope, from_js};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    scope: Scope,
    shortest: bool,
    partial: bool,
    follow_ground: bool,
    margin: f32,
}

impl Options {
    fn read(options: JsValue) -> Result<Self> {
        Ok(from_js::<Option<Self>>(options)?.unwrap_or_default())
    }

    fn of_search(&self, mesh: &NavMesh) -> PathOptions {
        PathOptions::default()
            .method(if self.shortest { Method::Shortest } else { Method::Fast })
            .reach(self.scope.reach(mesh))
            .partial(self.partial)
            .follow_ground(self.follow_ground)
            .margin(self.margin)
    }
}

#[wasm_bindgen]
impl Mesh {
    /// The path from (x, y, z) to (to_x, to_y, to_z), packed.
    #[expect(clippy::too_many_arguments, reason = "bare numbers cross the boundary at no cost")]
    pub fn find_path(
        &mut self,
        x: f64,
        y: f64,
        z: f64,
        to_x: f64,
        to_y: f64,
        to_z: f64,
        options: JsValue,
    ) -> Result<Vec<f64>> {
        let (mesh, options) = (self.live.mesh(), Options::read(options)?);
        let (start, goal) = (Point::new(x, y, z).on(mesh), Point::new(to_x, to_y, to_z).on(mesh));
        let filter = options.scope.filter(mesh)?;
        Ok(pack(mesh, self.search.find_path_with(mesh, start, goal, &filter, options.of_search(mesh))?))
    }

    /// The path to the cheapest of some goals, packed, and then that goal's position or -1.
    pub fn find_cheapest(&mut self, start: JsValue, goals: JsValue, options: JsValue) -> Result<Vec<f64>> {
        let (mesh, options) = (self.live.mesh(), Options::read(options)?);
        let (start, filter) = (from_js::<Point>(start)?.on(mesh), options.scope.filter(mesh)?);
        let goals: Vec<_> = from_js::<Vec<Point>>(goals)?.iter().map(|goal| goal.on(mesh)).collect();
        let (goal, path) =
            self.search.find_cheapest(mesh, start, &goals, &filter, options.of_search(mesh))?;
        let mut packed = pack(mesh, path);
        packed.push(goal.map_or(-1.0, |goal| goal as f64));
        Ok(packed)
    }
}

/// The layout that `unpackPath` reads:
///
/// ```text
/// status, length, cost, points, links | x, y, z of each point | area of each leg | link, leg, reversed of each link
/// ```
fn pack(mesh: &NavMesh, path: &Path) -> Vec<f64> {
    let status = match path.status() {
        Status::Complete => 0.0,
        Status::Partial => 1.0,
        Status::OffMesh(End::Start) => 2.0,
        Status::OffMesh(End::Goal) => 3.0,
        _ => 4.0,
    };
    let (points, links) = (path.points(), path.links());
    let mut packed = Vec::with_capacity(4 + 4 * points.len() + 3 * links.len());
    packed.extend([
        status,
        path.length().into(),
        path.cost().into(),
        points.len() as f64,
        links.len() as f64,
    ]);
    packed.extend(points.iter().flat_map(|&point| DVec3::from(Point::of(mesh, point)).to_array()));
    packed.extend(path.areas().iter().map(|area| f64::from(area.0)));
    packed
        .extend(links.iter().flat_map(|taken| [taken.link as f64, taken.leg as f64, taken.reversed.into()]));
    packed
}
