//! Detour's structures as they lie in a file, in the machine's byte order and with 32-bit references.
//!
//! A set is a [`SetHeader`], and then each tile's reference, size and data.

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, pod_read_unaligned};

const SET_MAGIC: u32 = u32::from_be_bytes(*b"MSET");
const SET_VERSION: u32 = 1;
const TILE_MAGIC: u32 = u32::from_be_bytes(*b"DNAV");
const TILE_VERSION: u32 = 7;
const CACHE_MAGIC: u32 = u32::from_be_bytes(*b"TSET");

/// The size of a `dtLink`. A file only leaves room for these, and Detour fills them in as it loads.
const LINK_BYTES: usize = 12;

pub(super) const MOST_CORNERS: usize = 6;
pub(super) const AREAS: u16 = 64;
/// What a reference has for a tile and a polygon together. The other ten bits are its salt.
pub(super) const REFERENCE_BITS: u32 = 22;
/// Marks an edge that leads to another tile. The low bits are its place in [`SIDES`].
pub(super) const BORDER: u16 = 0x8000;
/// The step to the next tile, in x and z, for each of Detour's numbers for a side.
pub(super) const SIDES: [[i32; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
/// The side of a connection that lands in its own tile.
pub(super) const INSIDE: u8 = 0xff;
/// Marks, beside its area, a polygon that stands for an off-mesh connection.
pub(super) const OFF_MESH: u8 = 1 << 6;
pub(super) const TWO_WAY: u8 = 1;
/// Detour joins two tiles' edges if they lie within this of each other, and overlap by twice this. In any unit.
pub(super) const SEAM_SLACK: f32 = 0.01;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SetHeader {
    magic: u32,
    version: u32,
    tile_count: u32,
    origin: [f32; 3],
    tile_size: [f32; 2],
    max_tiles: u32,
    max_polygons: u32,
}

/// `dtMeshHeader`
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct TileHeader {
    magic: u32,
    version: u32,
    key: [i32; 2],
    layer: i32,
    user_id: u32,
    polygons: u32,
    vertices: u32,
    links: u32,
    details: u32,
    detail_vertices: u32,
    detail_triangles: u32,
    boxes: u32,
    connections: u32,
    first_connection: u32,
    agent: Agent,
    bounds: [[f32; 3]; 2],
    box_scale: f32,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Agent {
    pub(super) height: f32,
    pub(super) radius: f32,
    pub(super) climb: f32,
}

/// `dtPoly`
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Polygon {
    pub(super) first_link: u32,
    pub(super) vertices: [u16; MOST_CORNERS],
    /// For each edge: 0 at a wall, a polygon's index plus 1, or a [`BORDER`].
    pub(super) neighbours: [u16; MOST_CORNERS],
    pub(super) flags: u16,
    pub(super) corner_count: u8,
    pub(super) area_and_type: u8,
}

/// `dtPolyDetail`: where a polygon's heights lie in its tile's arrays.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Detail {
    pub(super) first_vertex: u32,
    pub(super) first_triangle: u32,
    pub(super) vertex_count: u8,
    pub(super) triangle_count: u8,
    pub(super) padding: u16,
}

/// `dtBVNode`
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct BoxNode {
    pub(super) bounds: [[u16; 3]; 2],
    /// A leaf's polygon, or minus the number of nodes in a branch.
    pub(super) index: i32,
}

/// `dtOffMeshConnection`
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Connection {
    pub(super) ends: [[f32; 3]; 2],
    pub(super) radius: f32,
    pub(super) polygon: u16,
    pub(super) flags: u8,
    pub(super) side: u8,
    pub(super) user_id: u32,
}

#[derive(Default)]
pub(super) struct TileData {
    pub(super) key: [i32; 2],
    pub(super) agent: Agent,
    pub(super) bounds: [[f32; 3]; 2],
    pub(super) box_scale: f32,
    /// How many links to leave room for.
    pub(super) links: usize,
    pub(super) vertices: Vec<[f32; 3]>,
    /// Those of the ground, and then one for each connection.
    pub(super) polygons: Vec<Polygon>,
    pub(super) details: Vec<Detail>,
    pub(super) detail_vertices: Vec<[f32; 3]>,
    /// Three points, counting the polygon's corners first; then two bits for each edge, 1 if it is on the outline.
    pub(super) detail_triangles: Vec<[u8; 4]>,
    pub(super) boxes: Vec<BoxNode>,
    pub(super) connections: Vec<Connection>,
}

/// The bits that it takes to number so many things.
pub(super) fn bits_for(count: usize) -> u32 {
    count.next_power_of_two().ilog2()
}

pub(super) fn write_set(origin: [f32; 3], tile_size: f32, tiles: &[TileData]) -> Vec<u8> {
    let tile_bits = bits_for(tiles.len());
    let polygon_bits = (REFERENCE_BITS - tile_bits).min(u16::BITS);
    let header = SetHeader {
        magic: SET_MAGIC,
        version: SET_VERSION,
        tile_count: tiles.len() as u32,
        origin,
        tile_size: [tile_size; 2],
        max_tiles: 1 << tile_bits,
        max_polygons: 1 << polygon_bits,
    };
    let mut bytes = bytes_of(&header).to_vec();
    for (number, tile) in (0_u32..).zip(tiles) {
        // With a salt of 1, no reference is zero.
        let (reference, data) = ((1 << tile_bits | number) << polygon_bits, tile.to_bytes());
        bytes.extend(bytes_of(&[reference, data.len() as u32]));
        bytes.extend(data);
    }
    bytes
}

/// Checks the sizes of a set's arrays, but nothing in them.
pub(super) fn read_set(bytes: &[u8]) -> Result<Vec<TileData>, String> {
    let mut file = Reader(bytes);
    match Reader(bytes).one() {
        Ok(SET_MAGIC) => {}
        Ok(CACHE_MAGIC) => return Err("this is a tile cache, which holds no polygons; save its mesh".into()),
        Ok(TILE_MAGIC) => {
            return Err("this is one Detour tile, not a set; save the mesh that holds it".into());
        }
        Ok(magic) if magic.swap_bytes() == SET_MAGIC => return Err("the set has the other byte order".into()),
        _ => return Err("this is no Detour set file".into()),
    }
    let header: SetHeader = file.one().map_err(|problem| format!("the set {problem}"))?;
    if header.version != SET_VERSION {
        return Err(format!("the set has version {}, and only {SET_VERSION} can be read", header.version));
    }
    if matches!(Reader(file.0).one::<[u32; 5]>(), Ok([.., TILE_MAGIC])) {
        return Err("the set has 64-bit references; save it from a build without DT_POLYREF64".into());
    }
    let mut read_tile = || {
        let [_reference, size]: [u32; 2] = file.one()?;
        TileData::read(Reader(file.bytes(size, 1)?))
    };
    (0..header.tile_count)
        .map(|number| read_tile().map_err(|problem| format!("tile {number} {problem}")))
        .collect()
}

impl TileData {
    fn to_bytes(&self) -> Vec<u8> {
        let header = TileHeader {
            magic: TILE_MAGIC,
            version: TILE_VERSION,
            key: self.key,
            layer: 0,
            user_id: 0,
            polygons: self.polygons.len() as u32,
            vertices: self.vertices.len() as u32,
            links: self.links as u32,
            details: self.details.len() as u32,
            detail_vertices: self.detail_vertices.len() as u32,
            detail_triangles: self.detail_triangles.len() as u32,
            boxes: self.boxes.len() as u32,
            connections: self.connections.len() as u32,
            first_connection: (self.polygons.len() - self.connections.len()) as u32,
            agent: self.agent,
            bounds: self.bounds,
            box_scale: self.box_scale,
        };
        [
            bytes_of(&header),
            cast_slice(&self.vertices),
            cast_slice(&self.polygons),
            &vec![0; self.links * LINK_BYTES],
            cast_slice(&self.details),
            cast_slice(&self.detail_vertices),
            cast_slice(&self.detail_triangles),
            cast_slice(&self.boxes),
            cast_slice(&self.connections),
        ]
        .concat()
    }

    fn read(mut file: Reader) -> Result<Self, String> {
        let header: TileHeader = file.one()?;
        if header.magic != TILE_MAGIC {
            return Err("is no Detour tile".into());
        } else if header.version != TILE_VERSION {
            return Err(format!("has version {}, and only {TILE_VERSION} can be read", header.version));
        }
        // The fields are read in the order in which they are written here.
        Ok(Self {
            vertices: file.many(header.vertices)?,
            polygons: file.many(header.polygons)?,
            links: file.bytes(header.links, LINK_BYTES)?.len() / LINK_BYTES,
            details: file.many(header.details)?,
            detail_vertices: file.many(header.detail_vertices)?,
            detail_triangles: file.many(header.detail_triangles)?,
            boxes: file.many(header.boxes)?,
            connections: file.many(header.connections)?,
            key: header.key,
            agent: header.agent,
            bounds: header.bounds,
            box_scale: header.box_scale,
        })
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: u32, size: usize) -> Result<&'a [u8], String> {
        self.0.split_off(..(count as usize).saturating_mul(size)).ok_or_else(|| "is cut off".into())
    }

    fn one<T: Pod>(&mut self) -> Result<T, String> {
        self.bytes(1, size_of::<T>()).map(pod_read_unaligned)
    }

    fn many<T: Pod>(&mut self, count: u32) -> Result<Vec<T>, String> {
        Ok(self.bytes(count, size_of::<T>())?.chunks(size_of::<T>()).map(pod_read_unaligned).collect())
    }
}
