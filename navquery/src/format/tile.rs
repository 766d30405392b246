//! One tile as bytes, with a version and a checksum of its own so that it can be kept alone.

use super::{
    FormatError, VERSION,
    bytes::{Reader, Writer},
    container::{check_version, without_checksum},
};
use crate::{AreaId, Polygon, Tile, TileBuilder, tile::Lattice};

impl Tile {
    /// The tile as it is kept in a `.nav` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer::default();
        out.count(VERSION as usize);
        out.key(self.key());
        out.count(self.vertices().len());
        self.vertices().iter().for_each(|&vertex| out.point(vertex));
        out.count(self.polygon_count());
        for polygon in self.polygons() {
            out.count(polygon.area().index());
            out.count(polygon.vertex_indices().len());
            out.indices(polygon.vertex_indices(), self.vertices().len());
            write_detail(&mut out, polygon);
        }
        out.put(crc32fast::hash(&out.0).to_le_bytes());
        out.0
    }

    /// Reads and checks what [`Tile::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut input = Reader(without_checksum(bytes, "a tile")?);
        check_version(input.number()?, VERSION)?;
        let mut builder = TileBuilder::new(input.key()?);
        let vertex_count = input.count(12)?;
        builder.shape.vertices.reserve_exact(vertex_count);
        for _ in 0..vertex_count {
            builder.add_vertex(input.point()?);
        }
        let (polygon_count, mut indices) = (input.count(6)?, Vec::new());
        builder.shape.records.reserve_exact(polygon_count);
        for _ in 0..polygon_count {
            let area = u16::try_from(input.number()?)
                .map_err(|_| FormatError::Malformed("an area is over 65535"))?;
            let corner_count = input.count(1)?;
            input.indices(corner_count, vertex_count, &mut indices)?;
            builder.add_polygon(&indices, AreaId(area));
            read_detail(&mut input, &mut builder, &mut indices)?;
        }
        Ok(builder.build()?)
    }
}

fn write_detail(out: &mut Writer, polygon: Polygon<'_>) {
    let (points, triangles, lattice) =
        (polygon.detail_points(), polygon.detail_triangles(), polygon.record.lattice);
    out.count(triangles.len());
    let Some(anchor) = polygon.corners().next().filter(|_| !triangles.is_empty()) else { return };
    out.count(points.len());
    out.put(lattice.0.to_le_bytes());
    for steps in points.iter().flat_map(|&point| lattice.encode(anchor, point)) {
        out.put(steps.to_le_bytes());
    }
    out.indices(triangles.as_flattened(), polygon.corners().len() + points.len());
}

/// `indices` holds the polygon's corners, and is then reused.
fn read_detail(
    input: &mut Reader<'_>,
    builder: &mut TileBuilder,
    indices: &mut Vec<u32>,
) -> Result<(), FormatError> {
    let triangle_count = input.count(3)?;
    if triangle_count == 0 {
        return Ok(());
    }
    let point_count = input.count(6)?;
    let lattice = Lattice(i8::from_le_bytes(input.take()?));
    let points = input.bytes(6 * point_count)?.as_chunks::<2>().0.as_chunks::<3>().0;
    input.indices(3 * triangle_count, indices.len() + point_count, indices)?;
    // The builder refuses a polygon that has no first corner.
    let anchor = builder.anchor().unwrap_or_default();
    let points = points.iter().map(|steps| lattice.decode(anchor, steps.map(i16::from_le_bytes)));
    builder.add_rounded_detail(lattice, points, indices.as_chunks().0);
    Ok(())
}
