//! A bounding volume hierarchy, for finding the faces, edges or capsules near a place.
//!
//! Boxes are sorted along a Z-order curve and split where their codes first differ (Lauterbach and others,
//! "Fast BVH construction on GPUs", 2009). A node has four children, which one vector instruction tests at once.

use std::ops::ControlFlow;

use glam::{DVec2, Vec2, Vec3, Vec3A, Vec4};

use super::plan::{Interval, Line};

/// Marks a child that is an item, not a node.
const ITEM: u32 = 1 << 31;

#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Bounds {
    pub(super) const EMPTY: Self = Self { min: Vec3A::MAX, max: Vec3A::MIN };

    #[inline]
    pub(super) fn of<const N: usize>(points: [Vec3; N]) -> Self {
        points.into_iter().map(Vec3A::from).fold(Self::EMPTY, |all, at| all.join(Self { min: at, max: at }))
    }

    /// The box round a segment seen from above, and `margin` further.
    #[inline]
    pub(super) fn flat(from: DVec2, to: DVec2, margin: f64) -> Self {
        let lift = |at: DVec2| Vec3A::new(at.x as f32, 0.0, at.y as f32);
        Self { min: lift(from.min(to) - margin), max: lift(from.max(to) + margin) }
    }

    #[inline]
    pub(super) fn between(self, heights: Interval) -> Self {
        Self { min: self.min.with_y(heights.start as f32), max: self.max.with_y(heights.end as f32) }
    }

    #[inline]
    pub(super) fn heights(self) -> Interval {
        Interval::new(self.min.y.into(), self.max.y.into())
    }

    #[inline]
    pub(super) fn join(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its place on the Z-order curve. Large boxes come after all small ones, which they
    /// would otherwise bloat, and go by their height first, as nothing else tells them apart.
    #[inline]
    pub(super) fn order(self, Curve { scale, tile_size }: Curve) -> u32 {
        let place = (self.min + self.max) * scale + Vec3A::new(128.0, 0.0, 128.0);
        let place = place.clamp(Vec3A::new(0.0, -1e6, 0.0), Vec3A::new(511.0, 1e6, 511.0));
        // In the sum, the whole part lies in the lowest bits.
        let [x, y, z] = (place + 12_582_912.0).to_array().map(f32::to_bits);
        let (plan, extent) = (SPREAD[z as usize % 512] << 1 | SPREAD[x as usize % 512], self.max - self.min);
        match extent.x.max(extent.z) > tile_size / 4.0 {
            true => 1 << 31 | (y & 0x1fff) << 18 | (plan >> 10),
            false => (y >> 9 & 0xf) << 27 | SPREAD[y as usize % 512] << 2 | plan,
        }
    }
}

/// How the Z-order curve lies in a tile: 256 steps across it, in 9 bits with its surroundings, and 13 bits of heights.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    /// Steps to a unit of the sum of a box's two corners.
    scale: Vec3A,
    tile_size: f32,
}

impl Curve {
    /// For boxes that lie within this height of each other. In a tower its steps are taller than they are wide, as
    /// storeys that shared a step would share the tree's nodes too.
    pub(super) fn new(tile_size: f64, tallness: f64) -> Self {
        let across = 128.0 / tile_size as f32;
        Self {
            scale: Vec3A::splat(across).with_y(across.min(4000.0 / tallness as f32)),
            tile_size: tile_size as f32,
        }
    }

    pub(super) fn flat(tile_size: f64) -> Self {
        Self::new(tile_size, 0.0)
    }
}

/// Each number of nine bits, with two zeros between every two of them.
const SPREAD: [u32; 512] = {
    let (mut table, mut number) = ([0; 512], 1);
    while number < 512 {
        table[number] = table[number >> 1] << 3 | number as u32 & 1;
        number += 1;
    }
    table
};

/// An item's number under a key, in one word, which sorts quickly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Keyed(u64);

impl Keyed {
    #[inline]
    pub(super) fn new(key: u32, item: u32) -> Self {
        Self(u64::from(key) << 32 | u64::from(item))
    }

    #[inline]
    pub(super) fn key(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub(super) fn item(self) -> u32 {
        self.0 as u32
    }
}

/// What a search looks for: a box and, within it, a band on both sides of a line.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    bounds: Bounds,
    across: Vec2,
    offset: f32,
    half_width: f32,
}

impl Probe {
    #[inline]
    pub(super) fn new(bounds: Bounds) -> Self {
        Self { bounds, across: Vec2::ZERO, offset: 0.0, half_width: 0.0 }
    }

    /// All within `margin` of a part of a line, at height 0.
    #[inline]
    pub(super) fn along(line: &Line, part: Interval, margin: f64) -> Self {
        Self {
            bounds: Bounds::flat(line.at(part.start), line.at(part.end), margin),
            across: line.right().as_vec2(),
            offset: line.right().dot(line.origin) as f32,
            half_width: margin as f32,
        }
    }

    #[inline]
    pub(super) fn between(self, heights: Interval) -> Self {
        Self { bounds: self.bounds.between(heights), ..self }
    }
}

/// A probe with each number in all four lanes.
struct Lanes {
    min: [Vec4; 3],
    max: [Vec4; 3],
    /// The box is so much larger than the band that the band is worth testing.
    is_slanted: bool,
    across: [Vec4; 2],
    /// The least and the most that a point of the band measures across.
    band: [Vec4; 2],
}

impl Lanes {
    #[inline]
    fn new(Probe { bounds: Bounds { min, max }, across, offset, half_width }: Probe) -> Self {
        Self {
            min: [Vec4::splat(min.x), Vec4::splat(min.y), Vec4::splat(min.z)],
            max: [Vec4::splat(max.x), Vec4::splat(max.y), Vec4::splat(max.z)],
            is_slanted: (across.x * across.y).abs() > 0.01,
            across: [Vec4::splat(across.x), Vec4::splat(across.y)],
            band: [Vec4::splat(offset - half_width), Vec4::splat(offset + half_width)],
        }
    }
}

#[derive(Clone)]
struct Node {
    /// For each axis, the four children's limits.
    min: [Vec4; 3],
    max: [Vec4; 3],
    children: [u32; 4],
}

impl Node {
    const EMPTY: Self = Self { min: [Vec4::MAX; 3], max: [Vec4::MIN; 3], children: [0; 4] };

    /// A bit for each child that the probe touches.
    #[inline]
    fn touched(&self, probe: &Lanes) -> u32 {
        let overlaps =
            |axis: usize| self.min[axis].cmple(probe.max[axis]) & probe.min[axis].cmple(self.max[axis]);
        let mut touched = overlaps(0) & overlaps(1) & overlaps(2);
        if probe.is_slanted {
            let (x0, x1) = (self.min[0] * probe.across[0], self.max[0] * probe.across[0]);
            let (z0, z1) = (self.min[2] * probe.across[1], self.max[2] * probe.across[1]);
            touched &=
                (x0.min(x1) + z0.min(z1)).cmple(probe.band[1]) & probe.band[0].cmple(x0.max(x1) + z0.max(z1));
        }
        touched.bitmask()
    }
}

#[derive(Default)]
pub(super) struct BoxTree {
    nodes: Vec<Node>,
    bounds: Option<Bounds>,
}

impl BoxTree {
    /// Holds the items with these numbers, and forgets any earlier ones.
    pub(super) fn fill(
        &mut self,
        items: impl Iterator<Item = u32>,
        curve: Curve,
        bounds: impl Fn(u32) -> Bounds,
    ) {
        let mut sorted: Vec<_> = items.map(|item| Keyed::new(bounds(item).order(curve), item)).collect();
        sorted.sort_unstable();
        self.nodes.clear();
        self.bounds = (!sorted.is_empty()).then(|| self.add_node(&sorted, &bounds).1);
    }

    /// The box round all items.
    pub(super) fn bounds(&self) -> Bounds {
        self.bounds.unwrap_or(Bounds::EMPTY)
    }

    fn add_node(&mut self, items: &[Keyed], bounds: &impl Fn(u32) -> Bounds) -> (u32, Bounds) {
        let (number, mut node, mut whole) = (self.nodes.len(), Node::EMPTY, Bounds::EMPTY);
        self.nodes.push(Node::EMPTY);
        for (lane, group) in quarters(items).into_iter().enumerate() {
            let (child, own) = match group {
                [] => continue,
                &[only] => (only.item() | ITEM, bounds(only.item())),
                _ => self.add_node(group, bounds),
            };
            for axis in 0..3 {
                (node.min[axis][lane], node.max[axis][lane]) = (own.min[axis], own.max[axis]);
            }
            (node.children[lane], whole) = (child, whole.join(own));
        }
        self.nodes[number] = node;
        (number as u32, whole)
    }

    /// Visits each item whose box the probe touches.
    #[inline]
    pub(super) fn visit(&self, probe: Probe, mut visit: impl FnMut(usize)) {
        let _ = self.try_visit(probe, |item| {
            visit(item);
            ControlFlow::Continue(())
        });
    }

    /// Whether any of those passes a test. The search ends with the first.
    #[inline]
    pub(super) fn any(&self, probe: Probe, mut test: impl FnMut(usize) -> bool) -> bool {
        self.try_visit(
            probe,
            |item| if test(item) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) },
        )
        .is_break()
    }

    /// Visits them until a visit breaks off.
    #[inline]
    pub(super) fn try_visit(
        &self,
        probe: Probe,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.nodes.is_empty() {
            ControlFlow::Continue(())
        } else {
            self.descend(0, &Lanes::new(probe), &mut visit)
        }
    }

    fn descend(
        &self,
        node: u32,
        probe: &Lanes,
        visit: &mut impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut node = &self.nodes[node as usize];
        let mut touched = node.touched(probe);
        while touched != 0 {
            let child = node.children[touched.trailing_zeros() as usize % 4];
            touched &= touched - 1;
            if child & ITEM != 0 {
                visit((child & !ITEM) as usize)?;
            } else if touched != 0 {
                self.descend(child, probe, visit)?;
            } else {
                node = &self.nodes[child as usize];
                touched = node.touched(probe);
            }
        }
        ControlFlow::Continue(())
    }
}

/// Cuts sorted items into up to four groups. The largest group is cut next, so that nodes are full.
fn quarters(items: &[Keyed]) -> [&[Keyed]; 4] {
    if items.len() <= 4 {
        return std::array::from_fn(|lane| items.get(lane..lane + 1).unwrap_or_default());
    }
    let mut groups = [items, &[], &[], &[]];
    for added in 1..4 {
        let largest =
            (1..added).fold(0, |best, at| if groups[at].len() > groups[best].len() { at } else { best });
        let group = groups[largest];
        if group.len() <= 4 {
            break;
        }
        let differing = group[0].key() ^ group[group.len() - 1].key();
        let cut = match differing.checked_ilog2() {
            Some(bit) if group.len() > 8 => group.partition_point(|item| item.key() >> bit & 1 == 0),
            _ => group.len() / 2,
        };
        (groups[largest], groups[added]) = group.split_at(cut);
    }
    groups
}
