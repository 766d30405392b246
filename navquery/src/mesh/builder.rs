//! Assembles tiles, areas and links into a mesh.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec3;

use super::{
    AreaState, Description, NavMesh, Slot,
    checks::{LENGTH, check_link, is_length},
    links::Links,
    next_revision,
    seams::Extent,
};
use crate::{Area, Link, MeshError, Tile, Unit, Up, error::is_cost, parallel};

/// Makes a [`NavMesh`] from tiles. Lengths are in the level's unit.
#[derive(Clone, Debug)]
#[must_use]
pub struct MeshBuilder {
    pub(crate) description: Description,
    pub(crate) areas: Vec<Area>,
    links: Vec<Link>,
    pub(crate) tiles: Vec<Arc<Tile>>,
}

impl MeshBuilder {
    /// A mesh of square tiles with this side, in metres with +Y up, for an agent 1.8 high with no radius.
    pub fn new(tile_size: f32) -> Self {
        Self::with_tile_size(Some(tile_size))
    }

    /// A mesh of one tile, with key (0, 0), that may lie anywhere.
    pub fn untiled() -> Self {
        Self::with_tile_size(None)
    }

    fn with_tile_size(tile_size: Option<f32>) -> Self {
        let description = Description {
            tile_size,
            agent_radius: 0.0,
            agent_height: 1.8,
            agent_climb: 0.4,
            up: Up::default(),
            unit: Unit::default(),
            origin: DVec3::ZERO,
            settings_text: String::new(),
        };
        Self { description, areas: vec![Area::ground()], links: Vec::new(), tiles: Vec::new() }
    }

    /// Sets the radius by which obstacles are padded.
    pub fn agent_radius(mut self, radius: f32) -> Self {
        self.description.agent_radius = radius;
        self
    }

    /// Sets the agent's height. Edges within half of it of each other join at a seam.
    pub fn agent_height(mut self, height: f32) -> Self {
        self.description.agent_height = height;
        self
    }

    /// Sets the highest step that the agent takes.
    pub fn agent_climb(mut self, climb: f32) -> Self {
        self.description.agent_climb = climb;
        self
    }

    /// Sets the up axis of links and queries. Tiles are always Y-up.
    pub fn up(mut self, up: Up) -> Self {
        self.description.up = up;
        self
    }

    /// Sets the unit, which scales the default reach of queries. Give the agent's sizes in it too.
    pub fn unit(mut self, unit: Unit) -> Self {
        self.description.unit = unit;
        self
    }

    /// Sets the point of the level, in its own axes, that coordinates are relative to.
    pub fn origin(mut self, origin: DVec3) -> Self {
        self.description.origin = origin;
        self
    }

    /// Sets the text that [`NavMesh::settings_text`] gives.
    pub fn settings_text(mut self, text: impl Into<String>) -> Self {
        self.description.settings_text = text.into();
        self
    }

    /// Replaces the areas. The first is the ground.
    pub fn areas(mut self, areas: impl IntoIterator<Item = Area>) -> Self {
        self.areas = areas.into_iter().collect();
        self
    }

    /// Replaces the links.
    pub fn links(mut self, links: impl IntoIterator<Item = Link>) -> Self {
        self.links = links.into_iter().collect();
        self
    }

    /// Adds a tile. One with no polygons is left out.
    pub(crate) fn add_tile(&mut self, tile: Arc<Tile>) {
        if tile.polygon_count() > 0 {
            self.tiles.push(tile);
        }
    }

    /// Adds tiles, in any order. Those with no polygons are left out.
    pub fn tiles(mut self, tiles: impl IntoIterator<Item = Arc<Tile>>) -> Self {
        tiles.into_iter().for_each(|tile| self.add_tile(tile));
        self
    }

    /// Builds a mesh with no search index. Every query works, but long paths take more time.
    pub fn build_unindexed(mut self) -> Result<NavMesh, MeshError> {
        self.check()?;
        self.tiles.sort_by_key(|tile| tile.key());
        if let Some(pair) = self.tiles.windows(2).find(|pair| pair[0].key() == pair[1].key()) {
            return Err(MeshError::Tile { tile: pair[0].key(), problem: "was added twice" });
        }
        let tile_size = self.description.tile_size;
        let mut mesh = NavMesh {
            slots: Arc::new(parallel::map(&self.tiles, |tile| {
                Arc::new(Slot::new(tile.clone(), Extent::of_tile(tile.key(), tile_size)))
            })),
            slot_of: Arc::new(self.tiles.iter().map(|tile| tile.key()).zip(0..).collect::<BTreeMap<_, _>>()),
            polygon_count: self.tiles.iter().map(|tile| tile.polygon_count()).sum(),
            vacant_slots: Arc::default(),
            islands: Arc::default(),
            links: Links::new(self.links, &self.description),
            areas: Arc::new(self.areas.iter().map(AreaState::baked).collect()),
            area_uses: Arc::new(vec![0; self.areas.len()]),
            overview: None,
            attachment: None,
            touched: Default::default(),
            area_list: self.areas.into(),
            description: Arc::new(self.description),
            revision: next_revision(),
        };
        self.tiles.iter().try_for_each(|tile| mesh.check_fit(tile))?;
        self.tiles.iter().for_each(|tile| mesh.count_areas(tile, 1));
        let slots: Vec<u32> = (0..self.tiles.len() as u32).collect();
        for (slot, stitched) in (0..).zip(parallel::map(&slots, |&slot| mesh.stitch(slot))) {
            mesh.slot_mut(slot).stitched = stitched;
        }
        mesh.find_islands();
        mesh.rest_all_links();
        mesh.finish_change();
        Ok(mesh)
    }

    /// [`MeshBuilder::build_unindexed`] with these tiles in place of its own, each in the slot of its position.
    pub(crate) fn build_in_slots(mut self, tiles: &[Option<Arc<Tile>>]) -> Result<NavMesh, MeshError> {
        self.tiles.clear();
        let mut mesh = self.build_unindexed()?;
        mesh.slots = Arc::new(vec![Arc::default(); tiles.len()]);
        mesh.vacant_slots =
            Arc::new((0..tiles.len() as u32).rev().filter(|&it| tiles[it as usize].is_some()).collect());
        mesh.change_tiles(tiles.iter().flatten().cloned().map(super::TileChange::Insert))?;
        Ok(mesh)
    }

    fn check(&self) -> Result<(), MeshError> {
        const COST: &str = "above 0 and at most 1e18";
        let Description { tile_size, agent_radius, agent_height, agent_climb, origin, .. } = self.description;
        if let Some(size) = tile_size {
            MeshError::require(
                size > 0.0 && is_length(size),
                "the tile size",
                size,
                "above 0 and at most 1e12",
            )?;
        }
        MeshError::require(is_length(agent_radius), "the agent's radius", agent_radius, LENGTH)?;
        MeshError::require(is_length(agent_height), "the agent's height", agent_height, LENGTH)?;
        MeshError::require(is_length(agent_climb), "the agent's climb", agent_climb, LENGTH)?;
        MeshError::require(origin.is_finite(), "the origin", origin, "finite")?;

        let count = self.areas.len();
        MeshError::require((1..=1 << 16).contains(&count), "the number of areas", count, "from 1 to 65536")?;
        for Area { name, cost } in &self.areas {
            MeshError::require(is_cost(*cost), format_args!("the cost of area {name:?}"), cost, COST)?;
        }
        self.links.iter().try_for_each(|link| check_link(link, count))
    }
}

impl NavMesh {
    /// A builder with this mesh's settings, areas and links as they were baked, and no tiles.
    pub fn to_builder(&self) -> MeshBuilder {
        MeshBuilder {
            description: Description::clone(&self.description),
            areas: self.areas().to_vec(),
            links: self.links.baked.to_vec(),
            tiles: Vec::new(),
        }
    }
}
