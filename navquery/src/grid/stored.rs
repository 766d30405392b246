//! Grids and volumes as bytes. `docs/grids.md` is the specification.
//!
//! Nothing is compressed, so the bytes that are present bound what a reader allocates.

use glam::{DVec3, IVec2, IVec3};

use super::{Cell, CellMap, Grid, GridError, Placement, Volume};
use crate::format::{Reader, Writer, check_version, without_checksum};
use crate::{FormatError, Up};

const VERSION: u32 = 1;

const DIAGONALS: u32 = 1;
const PLACED: u32 = 2;
const Z_UP: u32 = 4;
const WEIGHTS: u32 = 8;
pub(super) const HEIGHTS: u32 = 16;
const VOLUME_FLAGS: u32 = DIAGONALS;
const GRID_FLAGS: u32 = VOLUME_FLAGS | WEIGHTS | HEIGHTS;

impl<C: Cell> CellMap<C> {
    const MAGIC: [u8; 8] = if C::AXES == 2 { *b"\x89NAVG\r\n\x1a" } else { *b"\x89NAVV\r\n\x1a" };

    /// Whether bytes begin as a stored map of this kind does.
    pub fn is_stored_in(bytes: &[u8]) -> bool {
        bytes.starts_with(&Self::MAGIC)
    }

    /// The map, with its weights and its place in the level, but not the searches' tables.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (lattice, shape) = (&self.lattice, self.lattice.shape);
        let indices = || shape.positions().map(|position| shape.index(position));
        let weighted = shape.flat && indices().any(|index| lattice.weight(index) != 1.0);
        let flags =
            [(DIAGONALS, self.has_diagonals()), (WEIGHTS, weighted), (HEIGHTS, !self.heights.is_empty())];
        let flags = flags.iter().map(|&(flag, set)| flag * u32::from(set)).sum();
        let mut file = Header { flags, size: self.size(), placement: self.placement }.write(Self::MAGIC);
        shape
            .eights()
            .for_each(|(start, cells)| file.put([lattice.bits().window(shape.index(start)) as u8 & cells]));
        if weighted {
            indices().for_each(|index| file.put(lattice.weight(index).to_le_bytes()));
        }
        if !self.heights.is_empty() {
            indices().for_each(|index| file.put(self.heights[index as usize].to_le_bytes()));
        }
        file.put(crc32fast::hash(&file.0).to_le_bytes());
        file.0
    }

    /// Reads as far as the open cells. Returns the flags and the remaining bytes too.
    fn read_cells(bytes: &[u8], known_flags: u32) -> Result<(Self, u32, Reader<'_>), GridError> {
        let kind = if C::AXES == 2 { "grid" } else { "volume" };
        let (Header { flags, size, placement }, mut file) =
            Header::read(bytes, Self::MAGIC, kind, known_flags)?;
        let shape = Self::shape(size)?;
        let open =
            file.bytes((shape.size.x as usize).div_ceil(8) * (shape.size.y * shape.size.z) as usize)?;

        let mut map = Self::closed(size)?;
        shape
            .eights()
            .zip(open)
            .for_each(|((start, cells), open)| map.lattice.open_eight(start, cells & open));
        map.set_diagonals(flags & DIAGONALS != 0);
        placement.map(|placement| map.set_placement(placement)).transpose()?;
        Ok((map, flags, file))
    }
}

impl Grid {
    /// Reads and checks what [`to_bytes`](CellMap::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, GridError> {
        let (mut grid, flags, mut file) = Self::read_cells(bytes, GRID_FLAGS)?;
        if flags & WEIGHTS != 0 {
            grid.read_numbers(&mut file, Self::set_weight)?;
        }
        if flags & HEIGHTS != 0 {
            grid.read_numbers(&mut file, Self::set_height)?;
        }
        check_finished(&file).map(|()| grid)
    }

    fn read_numbers(
        &mut self,
        file: &mut Reader,
        set: impl Fn(&mut Self, IVec2, f32) -> Result<(), GridError>,
    ) -> Result<(), GridError> {
        let mut numbers = Reader(file.bytes(self.size().element_product() as usize * size_of::<f32>())?);
        self.lattice.shape.positions().try_for_each(|position| set(self, position.truncate(), numbers.f32()?))
    }
}

impl Volume {
    /// Reads and checks what [`to_bytes`](CellMap::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, GridError> {
        let (volume, _, file) = Self::read_cells(bytes, VOLUME_FLAGS)?;
        check_finished(&file).map(|()| volume)
    }
}

/// How every stored map begins.
pub(super) struct Header<C> {
    /// The flags for the placement need not be set to write it.
    pub(super) flags: u32,
    pub(super) size: C,
    pub(super) placement: Option<Placement>,
}

impl<C: Cell> Header<C> {
    pub(super) fn write(&self, magic: [u8; 8]) -> Writer {
        let placed = self.placement.map_or(0, |it| if it.up == Up::Z { PLACED | Z_UP } else { PLACED });
        let mut file = Writer::default();
        file.put(magic);
        file.put(VERSION.to_le_bytes());
        file.put((self.flags | placed).to_le_bytes());
        self.size.widen().to_array()[..C::AXES].iter().for_each(|side| file.put(side.to_le_bytes()));
        if let Some(placement) = &self.placement {
            write_placement(&mut file, placement);
        }
        file
    }

    /// Checks the whole file's checksum, and returns what follows the header too.
    pub(super) fn read<'a>(
        bytes: &'a [u8],
        magic: [u8; 8],
        kind: &'static str,
        known_flags: u32,
    ) -> Result<(Self, Reader<'a>), GridError> {
        let version = Reader(bytes.strip_prefix(&magic).ok_or(GridError::NotStored { kind })?).u32()?;
        check_version(version, VERSION)?;
        let mut file = Reader(without_checksum(bytes, "its contents")?);
        file.bytes(magic.len() + size_of_val(&VERSION))?;
        let flags = file.u32()?;
        if flags & !(known_flags | PLACED | Z_UP) != 0 {
            return Err(FormatError::Malformed("an unknown flag is set").into());
        }
        let mut size = IVec3::ZERO;
        for axis in 0..C::AXES {
            size[axis] = file.u32()?.cast_signed();
        }
        let placement = (flags & PLACED != 0).then(|| read_placement(&mut file, flags)).transpose()?;
        Ok((Self { flags, size: C::narrow(size), placement }, file))
    }
}

fn write_placement(file: &mut Writer, placement: &Placement) {
    file.point(placement.corner);
    file.put(placement.cell_size.to_le_bytes());
    file.put(placement.snap_distance.to_le_bytes());
    placement.origin.to_array().iter().for_each(|coordinate| file.put(coordinate.to_le_bytes()));
}

fn read_placement(file: &mut Reader, flags: u32) -> Result<Placement, FormatError> {
    let (corner, cell_size, snap_distance) = (file.point()?, file.f32()?, file.f32()?);
    let origin = DVec3::from_array([file.take()?, file.take()?, file.take()?].map(f64::from_le_bytes));
    Ok(Placement {
        corner,
        cell_size,
        snap_distance,
        origin,
        up: if flags & Z_UP == 0 { Up::Y } else { Up::Z },
    })
}

pub(super) fn check_finished(file: &Reader) -> Result<(), GridError> {
    if file.0.is_empty() { Ok(()) } else { Err(FormatError::Malformed("bytes follow the last cell").into()) }
}
