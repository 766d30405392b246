//! A mesh with its obstacles, and the scratch space of its queries.

use navquery::live::LiveMesh;
use navquery::{NavMesh, Neighbourhood, Search};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::values::{Point, Result, area_name, to_js};

/// A mesh that can be searched and changed.
#[wasm_bindgen]
pub struct Mesh {
    /// As it was baked or loaded, which is how it is saved.
    baked: NavMesh,
    pub(crate) live: LiveMesh,
    pub(crate) search: Search,
    pub(crate) neighbourhood: Neighbourhood,
}

impl From<NavMesh> for Mesh {
    fn from(baked: NavMesh) -> Self {
        let live = LiveMesh::new(baked.clone());
        Self { baked, live, search: Search::new(), neighbourhood: Neighbourhood::new() }
    }
}

/// What never changes about a mesh.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Facts<'a> {
    up: String,
    unit: String,
    origin: Point,
    agent: Body,
    tile_size: Option<f32>,
    areas: Vec<Area<'a>>,
    settings_text: &'a str,
}

#[derive(Serialize)]
struct Body {
    radius: f32,
    height: f32,
    climb: f32,
}

#[derive(Serialize)]
struct Area<'a> {
    name: &'a str,
    cost: f32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Counts {
    polygons: u32,
    tiles: u32,
    islands: u32,
    surface_area: f64,
    bounds: Option<[Point; 2]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Link<'a> {
    name: &'a str,
    id: u64,
    from: Point,
    to: Point,
    one_way: bool,
    cost: Option<f32>,
    area: &'a str,
    width: f32,
    enabled: bool,
    attached: bool,
}

#[wasm_bindgen]
impl Mesh {
    /// Reads a `.nav` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Mesh> {
        Ok(NavMesh::from_bytes(bytes)?.into())
    }

    /// The `.nav` file, without the changes made since.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.baked.to_bytes()
    }

    /// Its frame, agent and areas.
    pub fn facts(&self) -> Result<JsValue> {
        let mesh = &self.baked;
        to_js(Facts {
            up: mesh.up().to_string(),
            unit: mesh.unit().to_string(),
            origin: mesh.origin().into(),
            agent: Body {
                radius: mesh.agent_radius(),
                height: mesh.agent_height(),
                climb: mesh.agent_climb(),
            },
            tile_size: mesh.tile_size(),
            areas: mesh.areas().iter().map(|area| Area { name: &area.name, cost: area.cost }).collect(),
            settings_text: mesh.settings_text(),
        })
    }

    /// How much there is of it now.
    pub fn counts(&self) -> Result<JsValue> {
        let mesh = self.live.mesh();
        to_js(Counts {
            polygons: mesh.polygon_count() as u32,
            tiles: mesh.tile_count() as u32,
            islands: mesh.island_count() as u32,
            surface_area: mesh.surface_area(),
            bounds: mesh.bounds().map(|corners| corners.map(|corner| Point::of(mesh, corner))),
        })
    }

    /// Its links as they are now.
    pub fn links(&self) -> Result<JsValue> {
        let mesh = self.live.mesh();
        let links = mesh.links().iter().enumerate().map(|(index, link)| Link {
            name: &link.name,
            id: link.id,
            from: Point::of(mesh, link.from),
            to: Point::of(mesh, link.to),
            one_way: link.one_way,
            cost: link.cost,
            area: area_name(mesh, link.area),
            width: link.width,
            enabled: mesh.is_link_enabled(index),
            attached: mesh.link_ends(index).iter().all(Option::is_some),
        });
        to_js(links.collect::<Vec<_>>())
    }
}
