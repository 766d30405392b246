//! The tree itself: a cube that is not all open or all closed is cut into eight, and so on down to cells.
//!
//! Cubes are clipped to the map, so its edge makes no small leaves, and a quadtree is an octree one cell thick.
//! Nothing else is stored. Neighbours are found by climbing and descending, as in Samet, "Neighbor Finding in
//! Images Represented by Octrees" (1989), so an edit has nothing to mend but its own cubes.

use glam::{BVec3, I64Vec3, IVec3, U16Vec3, Vec3A};

use crate::grid::GridError;

/// What a cube holds, if not the number of a branch.
const OPEN: u32 = u32::MAX;
const CLOSED: u32 = u32::MAX - 1;
/// Beyond the map. It has no say in whether its siblings merge.
const OUTSIDE: u32 = u32::MAX - 2;

/// Keeps the numbers of cubes within 32 bits, and a tree under 3 GB.
const MOST_BRANCHES: usize = 1 << 26;

/// Where each cube of a branch is, in units of its side.
const PLACES: [Vec3A; 8] = {
    let (mut places, mut place) = ([Vec3A::ZERO; 8], 0);
    while place < 8 {
        places[place] = Vec3A::new((place & 1) as f32, (place >> 1 & 1) as f32, (place >> 2) as f32);
        place += 1;
    }
    places
};

/// A box of cells, from the first to the last.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub(super) low: IVec3,
    pub(super) high: IVec3,
}

/// What to do with a cube.
pub(super) enum Change {
    Keep,
    Fill {
        open: bool,
    },
    /// Ask about each of its parts. Never for a single cell.
    Divide,
}

/// Eight cubes. A cube's number is eight times its branch's plus its place, which has a bit for each axis.
#[derive(Clone)]
struct Branch {
    cubes: [u32; 8],
    parent: u32,
    corner: U16Vec3,
    /// Its cubes are 2 to this power cells wide.
    level: u8,
}

impl Branch {
    #[inline]
    fn corner_of(&self, place: u32) -> IVec3 {
        self.corner.as_ivec3() + ((IVec3::splat(place as i32) >> IVec3::new(0, 1, 2) & 1) << self.level)
    }

    #[inline]
    fn place_of(&self, cell: IVec3) -> u32 {
        (cell >> self.level & 1_i32).dot(IVec3::new(1, 2, 4)) as u32
    }

    #[inline]
    fn contains(&self, cell: IVec3) -> bool {
        (cell ^ self.corner.as_ivec3()).as_uvec3().max_element() >> self.level <= 1
    }
}

#[derive(Clone)]
pub(super) struct Cubes {
    /// The first is the root, which never merges.
    branches: Vec<Branch>,
    vacant: Vec<u32>,
    last_cell: IVec3,
}

impl Cubes {
    pub(super) fn open(size: IVec3) -> Self {
        let mut cubes = Self { branches: Vec::new(), vacant: Vec::new(), last_cell: size - 1 };
        let level = cubes.last_cell.max_element().max(1).ilog2() as u8;
        cubes.branches.push(cubes.branch(0, IVec3::ZERO, level, OPEN));
        cubes
    }

    /// One more than the highest number of a cube.
    pub(super) fn count(&self) -> usize {
        8 * self.branches.len()
    }

    pub(super) fn byte_count(&self) -> usize {
        size_of_val(&self.branches[..])
    }

    #[inline]
    pub(super) fn block(&self, cube: u32) -> Block {
        let branch = &self.branches[cube as usize / 8];
        let low = branch.corner_of(cube % 8);
        Block { low, high: (low + (1 << branch.level) - 1).min(self.last_cell) }
    }

    #[inline]
    pub(super) fn is_open(&self, cube: u32) -> bool {
        self.content(cube) == OPEN
    }

    /// The leaf that holds a cell of the map.
    pub(super) fn leaf_at(&self, cell: IVec3) -> u32 {
        self.cube_at(0, cell, 0)
    }

    /// A cube's lowest and highest corner, not clipped to the map. A cell reaches from its coordinates to 1 more.
    #[inline]
    pub(super) fn extent(&self, cube: u32) -> [Vec3A; 2] {
        let branch = &self.branches[cube as usize / 8];
        let side = (1 << branch.level) as f32;
        let low = branch.corner.as_vec3a() + PLACES[cube as usize % 8] * side;
        [low, low + side]
    }

    /// Gives the open leaves that lie against one face of a leaf: the higher along an axis, or the lower.
    #[inline(always)]
    pub(super) fn for_each_beyond(&self, leaf: u32, axis: usize, higher: bool, mut give: impl FnMut(u32)) {
        let (bit, branch) = (1 << axis, &self.branches[leaf as usize / 8]);
        let mut cube = leaf ^ bit;
        if (leaf & bit != 0) == higher {
            let mut cell = branch.corner_of(leaf % 8);
            cell[axis] += if higher { 1 << branch.level } else { -1 };
            if !(0..=self.last_cell[axis]).contains(&cell[axis]) {
                return;
            }
            cube = self.cube_at(branch.parent, cell, branch.level);
        }
        match self.content(cube) {
            OPEN => give(cube),
            CLOSED | OUTSIDE => {}
            inner => self.for_each_on_face(inner, bit, if higher { 0 } else { bit }, &mut give),
        }
    }

    /// Whether the line between the centres of two cells of the map touches no closed leaf, even at a corner.
    pub(super) fn is_clear(&self, a: IVec3, b: IVec3) -> bool {
        self.is_clear_in(&self.branches[0], a, b)
    }

    /// Gives every cube in the map, each before its parts, with whether it is open if it is a leaf.
    pub(super) fn for_each(&self, branch: u32, give: &mut impl FnMut(u32, Option<bool>)) {
        for cube in 8 * branch..8 * branch + 8 {
            match self.content(cube) {
                OUTSIDE => {}
                leaf @ (OPEN | CLOSED) => give(cube, Some(leaf == OPEN)),
                inner => {
                    give(cube, None);
                    self.for_each(inner, give);
                }
            }
        }
    }

    /// Changes the cubes of a branch in the order of [`for_each`](Self::for_each), and merges what becomes
    /// alike. `decide` is given the same as that gives.
    pub(super) fn change(
        &mut self,
        branch: u32,
        decide: &mut impl FnMut(Block, Option<bool>) -> Result<Change, GridError>,
    ) -> Result<(), GridError> {
        for cube in 8 * branch..8 * branch + 8 {
            let content = self.content(cube);
            if content == OUTSIDE {
                continue;
            }
            match decide(self.block(cube), (content >= CLOSED).then_some(content == OPEN))? {
                Change::Keep => {}
                Change::Fill { open } => self.fill(cube, if open { OPEN } else { CLOSED }),
                Change::Divide => {
                    let inner = if content < OUTSIDE { content } else { self.divide(cube)? };
                    self.change(inner, decide)?;
                    let parts @ [first, ..] = self.branches[inner as usize].cubes;
                    if first >= CLOSED && parts.iter().all(|&part| part == first || part == OUTSIDE) {
                        self.fill(cube, first);
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn content(&self, cube: u32) -> u32 {
        self.branches[cube as usize / 8].cubes[cube as usize % 8]
    }

    fn branch(&self, parent: u32, corner: IVec3, level: u8, content: u32) -> Branch {
        let mut branch = Branch { cubes: [OUTSIDE; 8], parent, corner: corner.as_u16vec3(), level };
        for place in 0..8 {
            if branch.corner_of(place).cmple(self.last_cell).all() {
                branch.cubes[place as usize] = content;
            }
        }
        branch
    }

    fn divide(&mut self, leaf: u32) -> Result<u32, GridError> {
        let level = self.branches[leaf as usize / 8].level - 1;
        let branch = self.branch(leaf / 8, self.block(leaf).low, level, self.content(leaf));
        let number = self.vacant.pop().map_or(self.branches.len(), |number| number as usize);
        GridError::check(number < MOST_BRANCHES, "a tree's count of branches", "below 2^26", number as u32)?;
        match self.branches.get_mut(number) {
            Some(vacant) => *vacant = branch,
            None => self.branches.push(branch),
        }
        self.branches[leaf as usize / 8].cubes[leaf as usize % 8] = number as u32;
        Ok(number as u32)
    }

    /// Makes a cube a leaf, and frees the branches that were in it.
    fn fill(&mut self, cube: u32, content: u32) {
        let old = std::mem::replace(&mut self.branches[cube as usize / 8].cubes[cube as usize % 8], content);
        if old < OUTSIDE {
            (8 * old..8 * old + 8).for_each(|part| self.fill(part, content));
            self.vacant.push(old);
        }
    }

    /// The cube of a level that holds a cell, or the leaf if that is larger, starting from a branch near it.
    #[inline]
    fn cube_at(&self, mut number: u32, cell: IVec3, level: u8) -> u32 {
        while !self.branches[number as usize].contains(cell) {
            number = self.branches[number as usize].parent;
        }
        loop {
            let branch = &self.branches[number as usize];
            let place = branch.place_of(cell);
            match branch.cubes[place as usize] {
                inner @ ..OUTSIDE if branch.level > level => number = inner,
                _ => return 8 * number + place,
            }
        }
    }

    /// Gives the open leaves within a branch whose places have `side` for their `bit`.
    fn for_each_on_face(&self, branch: u32, bit: u32, side: u32, give: &mut impl FnMut(u32)) {
        for cube in (8 * branch..8 * branch + 8).filter(|cube| cube & bit == side) {
            match self.content(cube) {
                OPEN => give(cube),
                CLOSED | OUTSIDE => {}
                inner => self.for_each_on_face(inner, bit, side, give),
            }
        }
    }

    /// A line misses a cube only if an axis parts them, or a plane along both the line and an axis.
    fn is_clear_in(&self, branch: &Branch, a: IVec3, b: IVec3) -> bool {
        let (side, along) = (1 << branch.level, (b - a).as_i64vec3());
        let middle = branch.corner.as_ivec3() + side;
        let (in_low_half, in_high_half) = (a.min(b).cmplt(middle), a.max(b).cmpge(middle));
        let [low, high] = [in_low_half, in_high_half].map(BVec3::bitmask);
        let size = along.abs();
        let reach = I64Vec3::new(size.y + size.z, size.x + size.z, size.x + size.y) * i64::from(side);
        (0..8).all(|place| {
            let content = branch.cubes[place as usize];
            if content == OPEN || content == OUTSIDE || (place & high | !place & low) != 7 {
                return true;
            }
            let twice_to_centre = 2 * (branch.corner_of(place) - a) + side - 1;
            twice_to_centre.as_i64vec3().cross(along).abs().cmpgt(reach).any()
                || (content != CLOSED && self.is_clear_in(&self.branches[content as usize], a, b))
        })
    }
}
