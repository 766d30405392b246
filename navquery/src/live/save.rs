//! A live mesh as bytes: `docs/format.md` has the layout.
//!
//! It holds the tiles as they were baked and the obstacles, and loading cuts them again. That gives the same
//! polygons, since the order of changes leaves no trace.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    LiveMesh, Obstacle, ObstacleId,
    obstacle::Effect,
    world::{Earlier, Placed},
};
use crate::{
    AreaId, FormatError, Link, NavMesh, QueryError, Tile, TileKey,
    format::{
        Reader, Writer,
        saved::{Frame, Saved, saved_as, saved_enums, saved_structs},
    },
    mesh::Numbering,
};

const FRAME: Frame = Frame { magic: *b"\x89NAVW\r\n\x1a", version: 1, name: "live mesh" };

/// What the game has done to the mesh's areas and links.
struct Switches {
    /// Each area's cost, and whether it is on.
    areas: Vec<(f32, bool)>,
    links: Vec<LinkSwitches>,
    links_with_own_cost: Vec<u32>,
}

struct LinkSwitches {
    /// `None` for one that is where it was baked.
    placed: Option<Link>,
    cost: Option<f32>,
    enabled: bool,
    is_paused: bool,
    is_removed: bool,
}

struct Obstacles {
    current: BTreeMap<ObstacleId, Obstacle>,
    made: u64,
    pending: BTreeMap<TileKey, BTreeMap<ObstacleId, Option<Obstacle>>>,
    last_cut: TileKey,
}

saved_as!(ObstacleId => u64, |it| it.to_bits(), ObstacleId::from_bits);

saved_structs! {
    Switches { areas, links, links_with_own_cost }
    LinkSwitches { placed, cost, enabled, is_paused, is_removed }
    Obstacles { current, made, pending, last_cut }
    Obstacle { points, radius, height, effect }
    Numbering { generations, used_slots, vacant_slots, used_islands, vacant_islands }
}

saved_enums! {
    Effect { 0 = Blocks, 1 = BlocksAboveClimb, 2 = Paints(area) }
}

impl LiveMesh {
    /// All of it as bytes: its tiles, obstacles, switches, links and search index, and any changes that wait for a
    /// commit. To roll back within one run of a game, a clone is far cheaper.
    pub fn to_bytes(&self) -> Vec<u8> {
        FRAME.wrap(|out| {
            let bare = self.mesh.to_builder().build_unindexed().expect("these settings have made a mesh");
            out.block(&bare.to_bytes());
            Switches::of(&self.mesh).save(out);
            out.count(self.whole.len());
            self.whole.values().for_each(|tile| out.block(&tile.to_bytes()));
            self.save_obstacles(out);
            self.mesh.numbering().save(out);
            out.block(&self.mesh.index_state(&self.whole));
        })
    }

    /// Reads and checks what [`LiveMesh::to_bytes`] wrote. It answers and changes as the saved one would have, and
    /// handles to its obstacles and polygons are still good.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let input = &mut FRAME.open(bytes)?;
        let mut mesh = NavMesh::from_bytes(input.block()?)?.to_builder().build_unindexed()?;
        Switches::load(input)?.apply(&mut mesh)?;
        let whole = load_tiles(input, &mesh)?;
        let mut live = Self::with_tiles(mesh, whole);
        let (obstacles, numbering) = (Obstacles::load(input)?, Numbering::load(input)?);
        if !numbering.is_sound() {
            return Err(FormatError::Malformed("a slot or an island is missing, or listed twice"));
        }
        live.restore(obstacles, &numbering)
            .map_err(|_| FormatError::Malformed("an obstacle is out of range"))?;
        // The index of another release may not fit this one's search.
        if live.mesh.restore_index_state(input.block()?, &live.whole).is_err() {
            live.mesh.set_index(live.mesh.build_index());
        }
        Ok(live)
    }

    fn save_obstacles(&self, out: &mut Writer) {
        let shapes = |earlier: &Earlier| {
            earlier.iter().map(|(&id, placed)| (id, placed.as_ref().map(|it| it.obstacle.clone()))).collect()
        };
        let obstacles = Obstacles {
            current: self.obstacles().map(|(id, obstacle)| (id, obstacle.clone())).collect(),
            made: self.obstacles_made,
            pending: self.pending.iter().map(|(&key, earlier)| (key, shapes(earlier))).collect(),
            last_cut: self.last_cut,
        };
        obstacles.save(out);
    }

    /// Cuts each tile with the obstacles that it was last cut with.
    fn restore(&mut self, saved: Obstacles, numbering: &Numbering) -> Result<(), QueryError> {
        if saved.made == u64::MAX || saved.current.keys().any(|id| id.to_bits() > saved.made) {
            return Err(QueryError::UnknownObstacle);
        }
        for (id, obstacle) in saved.current {
            self.place(Placed::new(id, obstacle, &self.mesh)?);
        }
        self.pending.clear();
        for (key, earlier) in saved.pending {
            let place = |(id, obstacle): (ObstacleId, Option<Obstacle>)| {
                Ok((id, obstacle.map(|it| Placed::new(id, it, &self.mesh)).transpose()?))
            };
            self.pending.insert(key, earlier.into_iter().map(place).collect::<Result<_, QueryError>>()?);
        }
        (self.obstacles_made, self.last_cut) = (saved.made, saved.last_cut);
        let swaps = self.whole.clone().keys().map(|&key| self.cut(key, None)).collect();
        self.mesh.fill_as_numbered(swaps, numbering);
        Ok(())
    }
}

fn load_tiles(input: &mut Reader<'_>, mesh: &NavMesh) -> Result<BTreeMap<TileKey, Arc<Tile>>, FormatError> {
    let mut tiles = BTreeMap::new();
    for _ in 0..input.count(1)? {
        let tile = Tile::from_bytes(input.block()?)?;
        if tile.polygon_count() > 0 {
            mesh.check_fit(&tile)?;
            tiles.insert(tile.key(), Arc::new(tile));
        }
    }
    Ok(tiles)
}

impl Switches {
    const MISFIT: FormatError =
        FormatError::Malformed("a switch is out of range, or for what the mesh lacks");

    fn of(mesh: &NavMesh) -> Self {
        let links = mesh.links().iter().zip(mesh.links.states.iter()).map(|(link, state)| LinkSwitches {
            placed: (!state.is_baked).then(|| link.clone()),
            cost: state.cost,
            enabled: state.enabled,
            is_paused: state.is_paused,
            is_removed: state.is_removed,
        });
        Self {
            areas: mesh.areas.iter().map(|area| (area.cost, area.enabled)).collect(),
            links: links.collect(),
            links_with_own_cost: mesh.links.with_own_cost.to_vec(),
        }
    }

    fn apply(self, mesh: &mut NavMesh) -> Result<(), FormatError> {
        for (area, (cost, enabled)) in (0..=u16::MAX).map(AreaId).zip(self.areas) {
            mesh.set_area_cost(area, cost).and(mesh.set_area_enabled(area, enabled)).or(Err(Self::MISFIT))?;
        }
        // Setting a cost lists any link as having its own, so the saved list is put back last.
        let with_own_cost = Arc::new(self.links_with_own_cost);
        for (index, mut link) in self.links.into_iter().enumerate() {
            if let Some(placed) = link.placed.take() {
                _ = mesh.remove_link(index);
                mesh.place_link(index, placed)?;
            }
            link.apply(mesh, index).or(Err(Self::MISFIT))?;
        }
        let is_sound = with_own_cost.is_sorted()
            && with_own_cost.last().is_none_or(|&it| (it as usize) < mesh.links().len());
        mesh.links.with_own_cost = with_own_cost;
        is_sound.then_some(()).ok_or(Self::MISFIT)
    }
}

impl LinkSwitches {
    fn apply(&self, mesh: &mut NavMesh, index: usize) -> Result<(), QueryError> {
        mesh.set_link_cost(index, self.cost)?;
        mesh.set_link_enabled(index, self.enabled)?;
        mesh.link_state_mut(index)?.is_paused = self.is_paused;
        if self.is_removed { mesh.remove_link(index) } else { Ok(()) }
    }
}
