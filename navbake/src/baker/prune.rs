//! Decides which islands stay: not the tiny ones, those inside solids, or those that no seed reaches.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use navquery::{Link, MeshError, NavMesh, Polygon, Reach, Tile};
use rayon::prelude::*;

use super::solids::Solids;
use super::tile::BakedTile;
use super::{Removal, plan};

#[derive(Clone, Debug)]
pub(super) struct Island {
    pub area: f64,
    /// The middle of its largest polygon.
    pub at: Vec3,
    /// The height of its lowest corner.
    pub lowest: f32,
    pub removal: Option<Removal>,
    /// A triangle of the solid that it is in.
    pub shell: Option<u32>,
    /// A link or a seed is on it, so it is wanted whatever its size and place.
    is_wanted: bool,
    /// It goes on into a tile that is not there, so its size and its ways in are unknown.
    is_unfinished: bool,
    largest_polygon: f64,
}

/// The islands of a mesh that has had nothing removed.
pub(super) struct Islands<'a> {
    mesh: &'a NavMesh,
    pub list: Vec<Island>,
}

impl<'a> Islands<'a> {
    pub(super) fn new(mesh: &'a NavMesh) -> Self {
        let empty = Island {
            area: 0.0,
            at: Vec3::ZERO,
            lowest: f32::INFINITY,
            removal: None,
            shell: None,
            is_wanted: false,
            is_unfinished: false,
            largest_polygon: f64::NEG_INFINITY,
        };
        let mut list = vec![empty; mesh.island_count()];
        for (island, polygon) in polygons(mesh) {
            let (island, area) = (&mut list[island as usize], polygon.surface_area());
            island.area += area;
            island.lowest = polygon.corners().fold(island.lowest, |lowest, corner| lowest.min(corner.y));
            if area > island.largest_polygon {
                (island.largest_polygon, island.at) = (area, polygon.centre());
            }
        }
        let mut islands = Self { mesh, list };
        for end in (0..mesh.links().len()).flat_map(|link| mesh.link_ends(link)).flatten() {
            islands.want(mesh.island(end.polygon).ok());
        }
        islands
    }

    /// The mesh with more links.
    pub(super) fn linked(&self, more: &[Link]) -> Result<Cow<'a, NavMesh>, MeshError> {
        if more.is_empty() {
            return Ok(Cow::Borrowed(self.mesh));
        }
        let links = [self.mesh.links(), more].concat();
        self.mesh
            .to_builder()
            .links(links)
            .tiles(self.mesh.tiles().cloned())
            .build_unindexed()
            .map(Cow::Owned)
    }

    /// The island near a point in the level's axes.
    pub(super) fn near(&self, point: Vec3, reach: Reach) -> Option<u32> {
        self.mesh.island(self.mesh.snap(point, reach).ok()??.polygon).ok()
    }

    pub(super) fn want(&mut self, island: Option<u32>) {
        if let Some(island) = island {
            self.list[island as usize].is_wanted = true;
        }
    }

    pub(super) fn mark_unfinished(&mut self, island: u32) {
        self.list[island as usize].is_unfinished = true;
    }

    pub(super) fn remove_small(&mut self, least_area: f64) {
        for island in &mut self.list {
            if island.area < least_area && !island.is_wanted && !island.is_unfinished {
                island.removal = Some(Removal::SmallIsland);
            }
        }
    }

    /// An island is inside a solid if all of it is under the back of a face, and rays sideways agree.
    pub(super) fn remove_inside(&mut self, solids: &Solids) {
        let undecided =
            (0..).zip(&self.list).filter(|(_, island)| !island.is_wanted && island.removal.is_none());
        // One point clears most islands.
        let (suspects, points): (Vec<u32>, Vec<Vec3>) =
            undecided.map(|(index, island)| (index, solids.eye(island.at))).unzip();
        let mut centres = BTreeMap::<u32, Vec<Vec3>>::new();
        centres.extend(
            suspects
                .into_iter()
                .zip(solids.are_buried(&points))
                .filter(|it| it.1)
                .map(|it| (it.0, Vec::new())),
        );
        for (island, polygon) in polygons(self.mesh) {
            if let Some(centres) = centres.get_mut(&island) {
                centres.push(solids.eye(polygon.centre()));
            }
        }
        let shell = |(island, centres): (u32, Vec<Vec3>)| {
            let [low, high] = plan::bounds(centres.iter().map(|centre| centre.xz()));
            let shell = solids.shell_round(solids.eye(self.list[island as usize].at), low.distance(high))?;
            (!solids.are_buried(&centres).contains(&false)).then_some((island, shell))
        };
        for (island, shell) in centres.into_par_iter().filter_map(shell).collect::<Vec<_>>() {
            let island = &mut self.list[island as usize];
            (island.removal, island.shell) = (Some(Removal::InsideSolid), Some(shell));
        }
    }

    /// The islands that a link joins.
    pub(super) fn ends_of(&self, link: &Link) -> Option<[u32; 2]> {
        let reach = Reach::uniform(self.mesh.default_reach().across.max(2.5 * self.mesh.agent_radius()));
        Some([self.near(link.from, reach)?, self.near(link.to, reach)?])
    }

    /// `linked` has the same tiles, and so the same islands, and every link.
    pub(super) fn remove_unreached(&mut self, seeds: &[u32], linked: &NavMesh) {
        let unfinished =
            (0..).zip(&self.list).filter(|(_, island)| island.is_unfinished).map(|(index, _)| index);
        let is_reached = linked.reachable_islands(seeds.iter().copied().chain(unfinished), true);
        for (island, _) in self.list.iter_mut().zip(is_reached).filter(|(_, is_reached)| !is_reached) {
            island.removal.get_or_insert(Removal::Unreachable);
        }
    }

    pub(super) fn stays(&self, island: u32) -> bool {
        self.list[island as usize].removal.is_none()
    }

    /// Each tile without the polygons of removed islands.
    pub(super) fn pruned(&self, tiles: &[BakedTile]) -> Vec<Arc<Tile>> {
        let prune = |BakedTile { tile, .. }: &BakedTile| {
            let stays: Vec<_> = self.mesh.tile_islands(tile.key()).map(|island| self.stays(island)).collect();
            if stays.contains(&false) {
                Arc::new(tile.retain(|polygon| stays[polygon]))
            } else {
                tile.clone()
            }
        };
        tiles.par_iter().map(prune).collect()
    }
}

/// Every polygon, with its island.
fn polygons(mesh: &NavMesh) -> impl Iterator<Item = (u32, Polygon<'_>)> {
    mesh.tiles().flat_map(|tile| mesh.tile_islands(tile.key()).zip(tile.polygons()))
}
