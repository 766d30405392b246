//! The tiles that Recast and rerecast bake. Both leave it to the caller to sort triangles into them.

use std::time::Instant;

use glam::{IVec2, Vec3, Vec3Swizzles};

// navbake's default agent and voxels. `recast_peer.cpp` has the same.
pub const CELL_SIZE: f32 = 0.2;
pub const CELL_HEIGHT: f32 = 0.1;
pub const RADIUS_CELLS: u16 = 2;
pub const HEIGHT_CELLS: u16 = 18;
pub const CLIMB_CELLS: u16 = 4;
pub const BORDER_CELLS: u16 = RADIUS_CELLS + 3;
const SIDE: f32 = 128.0 * CELL_SIZE;
const BORDER: f32 = BORDER_CELLS as f32 * CELL_SIZE;

pub struct Tiling {
    pub corner: Vec3,
    pub tiles: Vec<Tile>,
    /// The time to sort the triangles, which is part of a bake.
    pub seconds: f64,
}

pub struct Tile {
    pub place: IVec2,
    pub bounds: [Vec3; 2],
    pub triangles: Vec<[Vec3; 3]>,
}

impl Tiling {
    pub fn new(triangles: &[[Vec3; 3]]) -> Self {
        let start = Instant::now();
        let [low, high] = bounds(triangles.as_flattened());
        let counts = ((high - low).xz() / SIDE).ceil().as_ivec2().max(IVec2::ONE);
        let empty_tile = |index| {
            let place = IVec2::new(index % counts.x, index / counts.x);
            let min = low.xz() + place.as_vec2() * SIDE - BORDER;
            let max = min + SIDE + 2.0 * BORDER;
            let top = high.y + f32::from(HEIGHT_CELLS) * CELL_HEIGHT;
            Tile { place, bounds: [min.extend(low.y).xzy(), max.extend(top).xzy()], triangles: Vec::new() }
        };
        let mut tiles: Vec<_> = (0..counts.element_product()).map(empty_tile).collect();
        let place = |point: Vec3| ((point - low).xz() / SIDE).as_ivec2().clamp(IVec2::ZERO, counts - 1);
        for triangle in triangles {
            let [min, max] = bounds(triangle);
            let (first, last) = (place(min - BORDER), place(max + BORDER));
            for z in first.y..=last.y {
                for x in first.x..=last.x {
                    tiles[(z * counts.x + x) as usize].triangles.push(*triangle);
                }
            }
        }
        tiles.retain(|tile| !tile.triangles.is_empty());
        Self { corner: low, tiles, seconds: start.elapsed().as_secs_f64() }
    }
}

fn bounds(points: &[Vec3]) -> [Vec3; 2] {
    points.iter().fold([Vec3::MAX, Vec3::MIN], |[min, max], &point| [min.min(point), max.max(point)])
}
