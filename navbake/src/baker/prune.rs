//! Decides which islands stay: not the tiny ones, those inside solids, or those that no seed reaches.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::{Link, MeshError, NavMesh, Polygon, Reach, Tile};
use rayon::prelude::*;

use super::rays::Rays;
use super::solids::Solids;
use super::tile::BakedTile;
use super::{Removal, RemovedIsland, anchors, plan};
use crate::Level;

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
    /// What the rays passed over that found it to be in a solid, or not.
    pub sight: Option<[Vec2; 2]>,
    /// A link or a seed is on it, so it is wanted whatever its size and place.
    is_wanted: bool,
    /// It goes on into a tile that is not there, so its size is unknown.
    is_unfinished: bool,
    largest_polygon: f64,
}

impl Island {
    pub(super) fn removed(&self, level: &Level) -> Option<RemovedIsland> {
        Some(RemovedIsland { reason: self.removal?, area: self.area, at: level.to_world(self.at) })
    }
}

/// The islands of a mesh that has had nothing removed.
pub(super) struct Islands<'a> {
    pub mesh: &'a NavMesh,
    /// Each with the place of its island in `list`.
    polygons: Vec<(u32, Polygon<'a>)>,
    pub list: Vec<Island>,
}

impl<'a> Islands<'a> {
    pub(super) fn new(mesh: &'a NavMesh) -> Self {
        let polygons = mesh.tiles().flat_map(|tile| mesh.tile_islands(tile.key()).zip(tile.polygons()));
        let mut islands = Self::of(mesh, polygons.collect(), mesh.island_count());
        for end in (0..mesh.links().len()).flat_map(|link| mesh.link_ends(link)).flatten() {
            islands.want(mesh.island(end.polygon).ok());
        }
        islands
    }

    /// Only some of a mesh's islands, with numbers of their own. They can be tested for size and for solids.
    pub(super) fn of(mesh: &'a NavMesh, polygons: Vec<(u32, Polygon<'a>)>, count: usize) -> Self {
        let empty = Island {
            area: 0.0,
            at: Vec3::ZERO,
            lowest: f32::INFINITY,
            removal: None,
            shell: None,
            sight: None,
            is_wanted: false,
            is_unfinished: false,
            largest_polygon: f64::NEG_INFINITY,
        };
        let mut list = vec![empty; count];
        for &(island, polygon) in &polygons {
            let (island, area) = (&mut list[island as usize], polygon.surface_area());
            island.area += area;
            island.lowest = polygon.corners().fold(island.lowest, |lowest, corner| lowest.min(corner.y));
            if area > island.largest_polygon {
                (island.largest_polygon, island.at) = (area, polygon.centre());
            }
        }
        Self { mesh, polygons, list }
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
    fn near(&self, point: Vec3, reach: Reach) -> Option<u32> {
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

    pub(super) fn remove_small_and_inside(&mut self, rays: Rays) {
        self.remove_small(rays.recipe.min_island_area.into());
        if rays.recipe.finds_solids() {
            self.remove_inside(&Solids(rays));
        }
    }

    fn remove_small(&mut self, least_area: f64) {
        for island in &mut self.list {
            if island.area < least_area && !island.is_wanted && !island.is_unfinished {
                island.removal = Some(Removal::SmallIsland);
            }
        }
    }

    /// An island is inside a solid if all of it is under the back of a face, and rays sideways agree.
    fn remove_inside(&mut self, solids: &Solids) {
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
        for &(island, polygon) in &self.polygons {
            if let Some(centres) = centres.get_mut(&island) {
                centres.push(solids.eye(polygon.centre()));
            }
        }
        let shell = |(island, centres): (u32, Vec<Vec3>)| {
            let [low, high] = plan::bounds(centres.iter().map(|centre| centre.xz()));
            let (shell, sight) =
                solids.shell_round(solids.eye(self.list[island as usize].at), low.distance(high));
            (island, shell.filter(|_| !solids.are_buried(&centres).contains(&false)), sight)
        };
        for (island, shell, sight) in centres.into_par_iter().map(shell).collect::<Vec<_>>() {
            let island = &mut self.list[island as usize];
            (island.removal, island.shell, island.sight) =
                (shell.map(|_| Removal::InsideSolid), shell, Some(sight));
        }
    }

    /// The islands that a link joins.
    pub(super) fn ends_of(&self, link: &Link) -> Option<[u32; 2]> {
        let reach = Reach::uniform(anchors::end_reach(self.mesh));
        Some([self.near(link.from, reach)?, self.near(link.to, reach)?])
    }

    /// `linked` has the same tiles, and so the same islands, and every link.
    pub(super) fn remove_unreached(&mut self, seeds: &[u32], linked: &NavMesh) {
        let is_reached = linked.reachable_islands(seeds.iter().copied(), true);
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
