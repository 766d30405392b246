//! Trees as bytes. `docs/grids.md` is the specification. Each cube takes a byte, which bounds what a reader allocates.

use super::{CellTree, Change};
use crate::FormatError;
use crate::format::Reader;
use crate::grid::stored::{HEIGHTS, Header, check_finished};
use crate::grid::{Cell, GridError};

const CLOSED: u8 = 0;
const OPEN: u8 = 1;
const DIVIDED: u8 = 2;

impl<C: Cell> CellTree<C> {
    const MAGIC: [u8; 8] = if C::AXES == 2 { *b"\x89NAVQ\r\n\x1a" } else { *b"\x89NAVO\r\n\x1a" };

    /// The tree and its place in the level. The same cells give the same bytes, however they came about.
    pub fn to_bytes(&self) -> Vec<u8> {
        let flags = if self.heights.is_empty() { 0 } else { HEIGHTS };
        let mut file = Header { flags, size: self.size(), placement: self.placement }.write(Self::MAGIC);
        self.cubes.for_each(0, &mut |_, open| {
            file.put([open.map_or(DIVIDED, |open| if open { OPEN } else { CLOSED })])
        });
        if flags == HEIGHTS {
            self.shape
                .positions()
                .for_each(|cell| file.put(self.heights[self.shape.index(cell) as usize].to_le_bytes()));
        }
        file.put(crc32fast::hash(&file.0).to_le_bytes());
        file.0
    }

    /// Reads and checks what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, GridError> {
        let (kind, known_flags) = if C::AXES == 2 { ("quadtree", HEIGHTS) } else { ("octree", 0) };
        let (header, mut file) = Header::read(bytes, Self::MAGIC, kind, known_flags)?;
        let mut tree = Self::new(header.size)?;
        header.placement.map(|placement| tree.set_placement(placement)).transpose()?;
        tree.cubes.change(0, &mut |block, _| match file.take()? {
            [leaf @ (CLOSED | OPEN)] => Ok(Change::Fill { open: leaf == OPEN }),
            [DIVIDED] if block.low != block.high => Ok(Change::Divide),
            _ => {
                Err(FormatError::Malformed("a cube is of no known kind, or a single cell is divided").into())
            }
        })?;
        if header.flags & HEIGHTS != 0 {
            tree.read_heights(&mut file)?;
        }
        check_finished(&file).map(|()| tree)
    }

    fn read_heights(&mut self, file: &mut Reader) -> Result<(), GridError> {
        let mut numbers = Reader(file.bytes(self.shape.size.element_product() as usize * size_of::<f32>())?);
        self.heights = vec![0.0; self.shape.index_count()];
        self.shape.positions().try_for_each(|cell| {
            let height = numbers.f32()?;
            self.heights[self.shape.index(cell) as usize] = height;
            GridError::check(height.is_finite(), "a cell's height", "finite", height)
        })
    }
}
