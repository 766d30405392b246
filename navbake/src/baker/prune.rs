//! Decides which islands stay: not the tiny ones, those inside solids, or those that no seed reaches.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::{Link, NavMesh, Reach, Tile};
use rayon::prelude::*;

use super::solids::Solids;
use super::tile::BakedTile;
use super::{Removal, plan};

#[derive(Clone, Debug)]
pub(super) struct Island {
    pub area: f64,
    /// The middle of its largest polygon.
    pub at: Vec3,
    pub removal: Option<Removal>,
    /// A triangle of the solid that it is in.
    pub shell: Option<u32>,
    /// A link or a seed is on it, so it is wanted whatever its size and place.
    is_wanted: bool,
    /// It goes on into a tile that is not there, so its size and its ways in are unknown.
    is_unfinished: bool,
    is_buried: bool,
    largest_polygon: f64,
    bounds: [Vec2; 2],
}

/// The islands of a mesh that has had nothing removed.
pub(super) struct Islands<'a> {
    mesh: &'a NavMesh,
    pub list: Vec<Island>,
}

impl<'a> Islands<'a> {
    pub(super) fn new(mesh: &'a NavMesh, tiles: &[BakedTile]) -> Self {
        let empty = Island {
            area: 0.0,
            at: Vec3::ZERO,
            removal: None,
            shell: None,
            is_wanted: false,
            is_unfinished: false,
            is_buried: true,
            largest_polygon: f64::NEG_INFINITY,
            bounds: plan::bounds([]),
        };
        let mut list = vec![empty; mesh.island_count()];
        for BakedTile { tile, buried, .. } in tiles {
            for ((polygon, &buried), island) in tile.polygons().zip(buried).zip(mesh.tile_islands(tile.key()))
            {
                let (island, area) = (&mut list[island as usize], polygon.surface_area());
                island.area += area;
                island.is_buried &= buried;
                if area > island.largest_polygon {
                    (island.largest_polygon, island.at) = (area, polygon.centre());
                }
                if island.is_buried {
                    let [low, high] = plan::bounds(polygon.corners().map(|corner| corner.xz()));
                    island.bounds = [island.bounds[0].min(low), island.bounds[1].max(high)];
                }
            }
        }
        let mut islands = Self { mesh, list };
        for end in (0..mesh.links().len()).flat_map(|link| mesh.link_ends(link)).flatten() {
            islands.want(mesh.island(end.polygon).ok());
        }
        islands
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

    pub(super) fn remove_inside(&mut self, solids: &Solids) {
        let suspects =
            self.list.par_iter_mut().filter(|it| it.is_buried && !it.is_wanted && it.removal.is_none());
        suspects.for_each(|island| {
            island.shell = solids.shell_round(island.at, island.bounds[0].distance(island.bounds[1]));
            island.removal = island.shell.map(|_| Removal::InsideSolid);
        });
    }

    /// The islands that a link joins.
    pub(super) fn ends_of(&self, link: &Link) -> Option<[u32; 2]> {
        let reach = Reach::uniform(self.mesh.default_reach().across.max(2.5 * self.mesh.agent_radius()));
        Some([self.near(link.from, reach)?, self.near(link.to, reach)?])
    }

    pub(super) fn remove_unreached(&mut self, seeds: &[u32], links: &[Link]) {
        let mut ways = vec![Vec::new(); self.list.len()];
        for link in links {
            if let Some([from, to]) = self.ends_of(link) {
                ways[from as usize].push(to);
                ways[to as usize].extend((!link.one_way).then_some(from));
            }
        }
        let unfinished =
            (0..).zip(&self.list).filter(|(_, island)| island.is_unfinished).map(|(index, _)| index);
        let mut pending: Vec<u32> = seeds.iter().copied().chain(unfinished).collect();
        let mut is_reached = vec![false; self.list.len()];
        while let Some(island) = pending.pop() {
            is_reached[island as usize] = true;
            pending.append(&mut ways[island as usize]);
        }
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
