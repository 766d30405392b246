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

    /// Its place on the Z-order curve, in a tile of this size. Large boxes come after all small ones, which they
    /// would otherwise bloat.
    #[inline]
    pub(super) fn order(self, tile_size: f32) -> u64 {
        // 21 bits for each axis: 2,048 steps to a tile, and 512 tiles each way.
        let place = ((self.min + self.max) * (1024.0 / tile_size) + 1_048_576.0)
            .clamp(Vec3A::ZERO, Vec3A::splat(2_097_151.0))
            .as_uvec3();
        let extent = self.max - self.min;
        let is_large = extent.x.max(extent.z) > tile_size / 4.0;
        u64::from(is_large) << 63 | spread(place.y) << 2 | spread(place.z) << 1 | spread(place.x)
    }
}

/// Puts two zeros between every two bits.
#[inline]
fn spread(bits: u32) -> u64 {
    let steps = [
        (32, 0x001f_0000_0000_ffff),
        (16, 0x001f_0000_ff00_00ff),
        (8, 0x100f_00f0_0f00_f00f),
        (4, 0x10c3_0c30_c30c_30c3),
        (2, 0x1249_2492_4924_9249),
    ];
    steps.into_iter().fold(u64::from(bits), |bits, (shift, mask)| (bits | bits << shift) & mask)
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
            across: line.left().as_vec2(),
            offset: line.left().dot(line.origin) as f32,
            half_width: margin as f32,
        }
    }

    #[inline]
    pub(super) fn between(self, heights: Interval) -> Self {
        Self { bounds: self.bounds.between(heights), ..self }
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
    fn touched(&self, probe: &Probe) -> u32 {
        let ([x0, y0, z0], [x1, y1, z1], Bounds { min, max }) = (self.min, self.max, probe.bounds);
        let overlaps = |low: Vec4, high: Vec4, from: f32, to: f32| {
            low.cmple(Vec4::splat(to)) & high.cmpge(Vec4::splat(from))
        };
        let (across, slant) = (probe.across, probe.across.abs());
        let apart = ((x0 + x1) * across.x + (z0 + z1) * across.y - 2.0 * probe.offset).abs();
        let in_band = apart.cmple((x1 - x0) * slant.x + (z1 - z0) * slant.y + 2.0 * probe.half_width);
        (overlaps(x0, x1, min.x, max.x)
            & overlaps(y0, y1, min.y, max.y)
            & overlaps(z0, z1, min.z, max.z)
            & in_band)
            .bitmask()
    }
}

#[derive(Default)]
pub(super) struct BoxTree {
    nodes: Vec<Node>,
}

impl BoxTree {
    /// Holds the items with these numbers, and forgets any earlier ones.
    pub(super) fn fill(
        &mut self,
        items: impl Iterator<Item = u32>,
        tile_size: f32,
        bounds: impl Fn(u32) -> Bounds,
    ) {
        let mut sorted: Vec<_> = items.map(|item| (bounds(item).order(tile_size), item)).collect();
        sorted.sort_unstable();
        self.nodes.clear();
        if !sorted.is_empty() {
            self.add_node(&sorted, &bounds);
        }
    }

    fn add_node(&mut self, items: &[(u64, u32)], bounds: &impl Fn(u32) -> Bounds) -> (u32, Bounds) {
        let (number, mut node, mut whole) = (self.nodes.len(), Node::EMPTY, Bounds::EMPTY);
        self.nodes.push(Node::EMPTY);
        for (lane, group) in quarters(items).into_iter().enumerate() {
            let (child, own) = match group {
                [] => continue,
                &[(_, item)] => (item | ITEM, bounds(item)),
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

    /// The same, until a visit breaks off.
    #[inline]
    pub(super) fn try_visit(
        &self,
        probe: Probe,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.nodes.first().map_or(ControlFlow::Continue(()), |root| self.descend(root, &probe, &mut visit))
    }

    fn descend(
        &self,
        node: &Node,
        probe: &Probe,
        visit: &mut impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut touched = node.touched(probe);
        while touched != 0 {
            match node.children[touched.trailing_zeros() as usize % 4] {
                child if child & ITEM != 0 => visit((child & !ITEM) as usize)?,
                child => self.descend(&self.nodes[child as usize], probe, visit)?,
            }
            touched &= touched - 1;
        }
        ControlFlow::Continue(())
    }
}

/// Cuts sorted items into up to four groups. The largest group is cut next, so that nodes are full.
fn quarters(items: &[(u64, u32)]) -> [&[(u64, u32)]; 4] {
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
        let differing = group[0].0 ^ group[group.len() - 1].0;
        let cut = match differing.checked_ilog2() {
            Some(bit) if group.len() > 8 => group.partition_point(|item| item.0 >> bit & 1 == 0),
            _ => group.len() / 2,
        };
        (groups[largest], groups[added]) = group.split_at(cut);
    }
    groups
}
