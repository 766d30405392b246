//! Random flat worlds of four-sided cells, simple enough for brute force.

use std::sync::Arc;

use fastrand::Rng;
use navquery::{
    Area, AreaId, Link, MeshBuilder, NavMesh, Tile, TileBuilder, TileKey,
    glam::{Vec2, Vec3},
};

pub(crate) const CELLS_PER_TILE: usize = 4;

pub(crate) struct World {
    pub(crate) side: usize,
    /// The corners of the cells, row by row.
    points: Vec<Vec2>,
    /// Each cell's area, or `None` where it is blocked.
    cells: Vec<Option<u16>>,
    is_square: bool,
    pub(crate) area_costs: Vec<f32>,
    pub(crate) links: Vec<Link>,
}

pub(crate) fn on_ground(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

impl World {
    /// Half of all worlds have square cells, where corners fall in line with each other and with paths.
    pub(crate) fn random(rng: &mut Rng, side: usize, area_count: u16) -> Self {
        let is_square = rng.bool();
        let jitter = |rng: &mut Rng| if is_square { 0.0 } else { 0.4 * rng.f32() - 0.2 };
        let corner =
            |at| Vec2::new((at % (side + 1)) as f32 + jitter(rng), (at / (side + 1)) as f32 + jitter(rng));
        let points = (0..(side + 1) * (side + 1)).map(corner).collect();
        let mut cells = vec![Some(0); side * side];
        for _ in 0..side * usize::from(area_count - 1) / 2 {
            let (x, z, area) = (rng.usize(..side), rng.usize(..side), rng.u16(..area_count));
            let width = rng.usize(1..6);
            for row in z..(z + rng.usize(1..6)).min(side) {
                cells[row * side..][x..(x + width).min(side)].fill(Some(area));
            }
        }
        let blocked = 0.25 * rng.f32();
        cells.iter_mut().filter(|_| rng.f32() < blocked).for_each(|cell| *cell = None);
        let area_costs =
            (0..area_count).map(|area| if area == 0 { 1.0 } else { 0.2 * 50_f32.powf(rng.f32()) }).collect();
        let mut world = Self { side, points, cells, is_square, area_costs, links: Vec::new() };
        world.open_pinches();
        world
    }

    /// Two cells that touch only at a corner are not joined, which the oracle could not tell.
    fn open_pinches(&mut self) {
        let side = self.side;
        let blocks = (0..side * (side - 1))
            .filter(|at| at % side < side - 1)
            .map(|at| [at, at + 1, at + side + 1, at + side]);
        let is_pinch = |[a, b, c, d]: [bool; 4]| a == c && b == d && a != b;
        while let Some(block) = blocks.clone().find(|it| is_pinch(it.map(|at| self.cells[at].is_some()))) {
            block.into_iter().for_each(|at| _ = self.cells[at].get_or_insert(0));
        }
    }

    /// Adds links of every sort: one-way, free, cheap, dear, and at the default cost.
    pub(crate) fn add_links(&mut self, rng: &mut Rng, count: usize) {
        for index in 0..count {
            let mut link = Link::new(format!("link {index}"), self.random_point(rng), self.random_point(rng));
            link.one_way = rng.bool();
            link.cost = [None, Some(0.0), Some(3.0 * rng.f32()), Some(20.0 * rng.f32())][rng.usize(..4)];
            link.area = AreaId(rng.u16(..self.area_costs.len() as u16));
            self.links.push(link);
        }
    }

    fn corner_numbers(&self, cell: usize) -> [usize; 4] {
        let first = cell + cell / self.side;
        [first, first + self.side + 1, first + self.side + 2, first + 1]
    }

    /// The corners and area of each open cell.
    pub(crate) fn open_cells(&self) -> impl Iterator<Item = ([Vec2; 4], u16)> {
        (0..self.cells.len())
            .filter_map(|at| Some((self.corner_numbers(at).map(|it| self.points[it]), self.cells[at]?)))
    }

    /// A point of an open cell, which is often exactly on a corner or an edge.
    pub(crate) fn random_point(&self, rng: &mut Rng) -> Vec3 {
        let ([a, b, c, d], _) = rng.choice(self.open_cells().collect::<Vec<_>>()).unwrap();
        let mut share = || [0.0, 0.5, 1.0, rng.f32(), rng.f32()][rng.usize(..5)];
        let (along, across) = (share(), share());
        on_ground(a.lerp(b, along).lerp(d.lerp(c, along), across))
    }

    pub(crate) fn builder(&self) -> MeshBuilder {
        let areas = self
            .area_costs
            .iter()
            .enumerate()
            .map(|(index, &area_cost)| Area::new(format!("area {index}"), area_cost));
        MeshBuilder::new(CELLS_PER_TILE as f32).areas(areas).links(self.links.clone())
    }

    /// Square cells become tiles of rectangles, and others are imported as triangles and quadrilaterals.
    pub(crate) fn mesh(&self, rng: &mut Rng) -> NavMesh {
        if self.is_square {
            return self.builder().tiles(self.tiles(rng)).build().unwrap();
        }
        let mut faces = Vec::new();
        for (cell, area) in
            self.cells.iter().enumerate().filter_map(|(cell, area)| Some((cell, AreaId((*area)?))))
        {
            let [a, b, c, d] = self.corner_numbers(cell).map(|it| it as u32);
            let parts = if rng.bool() { vec![vec![a, b, c, d]] } else { vec![vec![a, b, c], vec![a, c, d]] };
            faces.extend(parts.into_iter().map(|part| (part, area)));
        }
        let vertices: Vec<Vec3> = self.points.iter().copied().map(on_ground).collect();
        self.builder().import(&vertices, faces).unwrap().build().unwrap()
    }

    /// The world's tiles, as if its cells were square.
    pub(crate) fn tiles(&self, rng: &mut Rng) -> Vec<Arc<Tile>> {
        let count = self.side / CELLS_PER_TILE;
        (0..count * count).map(|at| Arc::new(self.tile(rng, at % count, at / count))).collect()
    }

    /// Covers a tile with random rectangles. Their edges on its border are whole, so that seams do not match.
    fn tile(&self, rng: &mut Rng, tile_x: usize, tile_z: usize) -> Tile {
        const N: usize = CELLS_PER_TILE;
        let mut builder = TileBuilder::new(TileKey::new(tile_x as i32, tile_z as i32));
        for at in 0..(N + 1) * (N + 1) {
            builder.add_vertex(Vec3::new(
                (tile_x * N + at % (N + 1)) as f32,
                0.0,
                (tile_z * N + at / (N + 1)) as f32,
            ));
        }
        let mut left: [[Option<u16>; N]; N] = std::array::from_fn(|z| {
            std::array::from_fn(|x| self.cells[(tile_z * N + z) * self.side + tile_x * N + x])
        });
        for (x0, z0) in (0..N * N).map(|at| (at % N, at / N)) {
            let Some(area) = left[z0][x0] else { continue };
            let x1 =
                x0 + left[z0][x0..].iter().take(rng.usize(1..=N)).take_while(|&&it| it == Some(area)).count();
            let fits = |row: &&[Option<u16>; N]| row[x0..x1].iter().all(|&it| it == Some(area));
            let z1 = z0 + left[z0..].iter().take(rng.usize(1..=N)).take_while(fits).count();
            left[z0..z1].iter_mut().for_each(|row| row[x0..x1].fill(None));
            let ring = (z0..z1).map(|z| (x0, z)).chain((x0..x1).map(|x| (x, z1)));
            let ring =
                ring.chain((z0 + 1..=z1).rev().map(|z| (x1, z))).chain((x0 + 1..=x1).rev().map(|x| (x, z0)));
            let is_needed = |&(x, z): &(usize, usize)| {
                (x % N != 0 && z % N != 0) || ((x == x0 || x == x1) && (z == z0 || z == z1))
            };
            let corners: Vec<u32> = ring.filter(is_needed).map(|(x, z)| (z * (N + 1) + x) as u32).collect();
            builder.add_polygon(&corners, AreaId(area));
        }
        builder.build().unwrap()
    }
}
