//! The whole mesh as a coarse picture of its areas, seen from above.

use glam::{I64Vec2, UVec2, Vec2, Vec3Swizzles};

use crate::{AreaId, NavMesh, Polygon, plan::Rectangle};

/// The most cells along each side, which make 2 MB.
const MOST_CELLS: f32 = 1024.0;

/// A cell in which floors of several areas lie over each other, and one with no ground.
const MIXED: u16 = u16::MAX;
const EMPTY: u16 = u16::MAX - 1;

pub(crate) struct AreaMap {
    origin: Vec2,
    cells_per_unit: f32,
    size: UVec2,
    /// The area at the centre of each cell, row by row along x.
    cells: Vec<u16>,
}

impl AreaMap {
    /// Cells are from half of `spacing` to the whole of it wide. `None` if the mesh is too large for that.
    pub(crate) fn new(mesh: &NavMesh, spacing: f32) -> Option<Self> {
        let tiles = mesh.filled_slots().map(|slot| mesh.stitched(slot).tile.bounds().footprint());
        let bounds = tiles.fold(Rectangle::EMPTY, Rectangle::union);
        let cell = (bounds.size().max_element() / MOST_CELLS).max(spacing / 2.0);
        if cell > spacing {
            return None;
        }
        let size = (bounds.size() / cell).as_uvec2() + 1;
        let cells = vec![EMPTY; size.element_product() as usize];
        let mut map = Self { origin: bounds.min, cells_per_unit: cell.recip(), size, cells };
        mesh.polygons().for_each(|(_, polygon)| map.paint(polygon));
        map.fill_gaps();
        Some(map)
    }

    fn paint(&mut self, polygon: Polygon<'_>) {
        let (origin, scale, area) = (self.origin, self.cells_per_unit, polygon.area().0);
        let edges = polygon.edges().map(|(from, to)| [from, to].map(|it| (it.xz() - origin) * scale));
        let bounds = Rectangle::of(edges.clone().map(|[from, _]| from));
        let centres = |low: f32, high: f32, count: u32| (low + 0.5) as u32..((high + 0.5) as u32).min(count);
        for row in centres(bounds.min.y, bounds.max.y, self.size.y) {
            let z = row as f32 + 0.5;
            let cuts = edges.clone().filter(|[from, to]| (from.y < z) != (to.y < z));
            let span = Rectangle::of(cuts.map(|[from, to]| from.lerp(to, (z - from.y) / (to.y - from.y))));
            for column in centres(span.min.x.min(MOST_CELLS), span.max.x, self.size.x) {
                let cell = &mut self.cells[(row * self.size.x + column) as usize];
                *cell = if *cell == EMPTY || *cell == area { area } else { MIXED };
            }
        }
    }

    /// Gives each cell with no ground the area before it, so that walls look neither cheap nor dear.
    fn fill_gaps(&mut self) {
        for row in self.cells.chunks_mut(self.size.x as usize) {
            let mut last = row.iter().copied().find(|&it| it != EMPTY).unwrap_or(MIXED);
            for cell in row {
                last = if *cell == EMPTY { last } else { *cell };
                *cell = last;
            }
        }
    }

    /// The areas at evenly spaced points, or at the nearest of the map. Where there are several, it is none of the mesh's.
    #[inline]
    pub(crate) fn areas_along(&self, first: Vec2, stride: Vec2) -> impl Iterator<Item = AreaId> {
        /// Places are in fixed point, which spares a conversion for each.
        const ONE: i64 = 1 << 16;
        let fixed = |offset: Vec2| (offset * (self.cells_per_unit * ONE as f32)).as_ivec2().as_i64vec2();
        let (first, stride, size) = (fixed(first - self.origin), fixed(stride), self.size.as_i64vec2());
        (0..).map(move |count: i64| {
            let cell = ((first + stride * count) >> ONE.ilog2()).min(size - 1).max(I64Vec2::ZERO);
            AreaId(self.cells[(cell.y * size.x + cell.x) as usize])
        })
    }
}
