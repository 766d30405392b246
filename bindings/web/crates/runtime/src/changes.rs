//! Obstacles, switches and links that come and go while a game runs.

use glam::Quat;
use navquery::live::{Obstacle, ObstacleId};
use navquery::{AreaId, Link, NavMesh};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::Mesh;
use crate::values::{Point, Result, area, from_js};

#[derive(Deserialize)]
struct NewObstacle {
    cylinder: Option<Cylinder>,
    r#box: Option<Cuboid>,
    prism: Option<Prism>,
    steppable: Option<bool>,
    paint: Option<String>,
}

#[derive(Deserialize)]
struct Cylinder {
    base: Point,
    radius: f32,
    height: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cuboid {
    centre: Point,
    half_extents: Point,
    rotation: Option<Rotation>,
}

#[derive(Deserialize)]
struct Rotation {
    x: f32,
    y: f32,
    z: f32,
    w: f32,
}

#[derive(Deserialize)]
struct Prism {
    base: Vec<Point>,
    height: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct NewLink {
    from: Point,
    to: Point,
    name: Option<String>,
    id: Option<u64>,
    one_way: Option<bool>,
    cost: Option<f32>,
    area: Option<String>,
    width: Option<f32>,
}

fn read_obstacle(mesh: &NavMesh, obstacle: JsValue) -> Result<Obstacle> {
    let NewObstacle { cylinder, r#box, prism, steppable, paint } = from_js(obstacle)?;
    let solid = match (cylinder, r#box, prism) {
        (Some(Cylinder { base, radius, height }), None, None) => {
            Obstacle::cylinder(base.on(mesh), radius, height)
        }
        (None, Some(Cuboid { centre, half_extents, rotation }), None) => {
            let rotation =
                rotation.map_or(Quat::IDENTITY, |Rotation { x, y, z, w }| Quat::from_xyzw(x, y, z, w));
            Obstacle::cuboid(centre.on(mesh), half_extents.direction(), rotation)
        }
        (None, None, Some(Prism { base, height })) => {
            Obstacle::prism(&base.iter().map(|corner| corner.on(mesh)).collect::<Vec<_>>(), height)
        }
        _ => return Err(JsError::new("an obstacle takes exactly one of `cylinder`, `box` and `prism`")),
    };
    Ok(match (paint, steppable) {
        (Some(name), _) => solid.painting(area(mesh, &name)?),
        (None, Some(true)) => solid.steppable(),
        (None, _) => solid,
    })
}

#[wasm_bindgen]
impl Mesh {
    /// Adds an obstacle, which waits for [`Mesh::commit`].
    pub fn add_obstacle(&mut self, obstacle: JsValue) -> Result<u64> {
        let obstacle = read_obstacle(self.live.mesh(), obstacle)?;
        Ok(self.live.add_obstacle(obstacle)?.to_bits())
    }

    /// Gives an obstacle a new place or shape.
    pub fn move_obstacle(&mut self, id: u64, obstacle: JsValue) -> Result<()> {
        let obstacle = read_obstacle(self.live.mesh(), obstacle)?;
        Ok(self.live.move_obstacle(ObstacleId::from_bits(id), obstacle)?)
    }

    /// Removes an obstacle.
    pub fn remove_obstacle(&mut self, id: u64) -> Result<()> {
        Ok(self.live.remove_obstacle(ObstacleId::from_bits(id))?)
    }

    /// Brings the mesh up to date with the obstacles.
    pub fn commit(&mut self) {
        self.live.commit();
    }

    /// A message for each tile that an obstacle could not be cut from.
    pub fn carve_errors(&self) -> Vec<String> {
        self.live.carve_errors().map(|error| error.to_string()).collect()
    }

    /// Changes an area's cost.
    pub fn set_area_cost(&mut self, name: &str, cost: f32) -> Result<()> {
        let area = area(self.live.mesh(), name)?;
        Ok(self.live.set_area_cost(area, cost)?)
    }

    /// Opens or shuts an area.
    pub fn set_area_enabled(&mut self, name: &str, enabled: bool) -> Result<()> {
        let area = area(self.live.mesh(), name)?;
        Ok(self.live.set_area_enabled(area, enabled)?)
    }

    /// Opens or shuts a link.
    pub fn set_link_enabled(&mut self, link: usize, enabled: bool) -> Result<()> {
        Ok(self.live.set_link_enabled(link, enabled)?)
    }

    /// Changes the cost of a link's whole crossing.
    pub fn set_link_cost(&mut self, link: usize, cost: Option<f32>) -> Result<()> {
        Ok(self.live.set_link_cost(link, cost)?)
    }

    /// Adds a link, and gives its position.
    pub fn add_link(&mut self, link: JsValue) -> Result<usize> {
        let (mesh, given) = (self.live.mesh(), from_js::<NewLink>(link)?);
        let mut link = Link::new(given.name.unwrap_or_default(), given.from.on(mesh), given.to.on(mesh));
        link.id = given.id.unwrap_or_default();
        link.one_way = given.one_way.unwrap_or_default();
        link.cost = given.cost;
        link.area = given.area.map_or(Ok(AreaId::GROUND), |name| area(mesh, &name))?;
        link.width = given.width.unwrap_or_default();
        Ok(self.live.add_link(link)?)
    }

    /// Removes a link. The others keep their positions.
    pub fn remove_link(&mut self, link: usize) -> Result<()> {
        Ok(self.live.remove_link(link)?)
    }
}
