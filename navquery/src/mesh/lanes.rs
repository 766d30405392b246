//! Where links rest on the mesh.
//!
//! A wide link rests as a row of *lanes*, each with two ends of its own. Lane 0 is the middle, and the only
//! lane of a link with no width. A path is found by way of a lane, and then slides sideways to its best place.
//!
//! ```text
//!   from  ●───●───●───●───●      lanes 3, 1, 0, 2, 4
//!         ┊   ┊   ┊   ┊   ┊
//!   to    ●───●───●───●───●
//! ```

use std::{cmp::Ordering, ops::Range, sync::Arc};

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Description, NavMesh, PolygonRef, Spot};
use crate::{Link, Reach, plan};

/// Lanes lie this many metres apart at most, which is how far an end reaches, so none of the width is missed...
const SPACING: f32 = 1.0;
/// ...unless that would make more than this many on each side.
const MOST_ON_A_SIDE: f32 = 32.0;

/// One end of one lane of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LinkEnd {
    pub(crate) link: u32,
    pub(crate) lane: u8,
    /// Whether it is the `to` end, so that to leave from it is to take the link in reverse.
    pub(crate) is_to: bool,
}

impl LinkEnd {
    pub(crate) fn opposite(self) -> Self {
        Self { is_to: !self.is_to, ..self }
    }
}

/// A link end as the slot that it rests on lists it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RestedEnd {
    pub(crate) end: LinkEnd,
    pub(crate) spot: Spot,
    /// See [`NavMesh::just_inside`].
    pub(crate) inside: DVec2,
}

impl RestedEnd {
    /// A slot's ends are sorted by polygon, and then by x, so that those near a point are found quickly.
    fn compare(&self, end: LinkEnd, spot: Spot) -> Ordering {
        let by_polygon = self.spot.polygon.index.cmp(&spot.polygon.index);
        by_polygon.then(self.spot.point.x.total_cmp(&spot.point.x)).then(self.end.cmp(&end))
    }
}

/// How a link's lanes are laid out, in the Y-up frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    middle: [Vec3; 2],
    /// From the middle to one edge.
    half: Vec2,
    on_a_side: u8,
}

impl Span {
    pub(super) fn new(link: &Link, description: &Description) -> Self {
        let middle @ [from, to] = [link.from, link.to].map(|end| description.up.to_y_up(end));
        let half = (to - from).xz().normalize_or_zero().perp() * (link.width / 2.0);
        let on_a_side = (half.length() / (SPACING * description.unit.per_metre())).ceil().min(MOST_ON_A_SIDE);
        Self { middle, half, on_a_side: on_a_side as u8 }
    }

    pub(super) fn ends(self, link: u32) -> impl Iterator<Item = LinkEnd> {
        (0..=2 * self.on_a_side)
            .flat_map(move |lane| [false, true].map(|is_to| LinkEnd { link, lane, is_to }))
    }

    /// How far across a lane lies, from -1 to 1.
    fn share(self, lane: u8) -> f32 {
        let side = if lane.is_multiple_of(2) { 1.0 } else { -1.0 };
        side * f32::from(lane.div_ceil(2)) / f32::from(self.on_a_side.max(1))
    }

    /// The points at both edges of the link that are straight across from this one.
    pub(crate) fn edges_beside(self, point: Vec2) -> [Vec2; 2] {
        let middle = point - (point - self.middle[0].xz()).project_onto(self.half);
        if middle.is_finite() { [middle - self.half, middle + self.half] } else { [point; 2] }
    }

    /// Where an end was asked to be.
    pub(super) fn point(self, end: LinkEnd) -> Vec3 {
        self.middle[usize::from(end.is_to)] + plan::lift(self.half * self.share(end.lane), 0.0)
    }
}

impl NavMesh {
    pub(crate) fn span(&self, link: u32) -> Span {
        Span::new(&self.links()[link as usize], &self.description)
    }

    /// The lanes of a link that rest at both ends, each with its `from` and `to`.
    pub(crate) fn lanes(&self, link: u32) -> impl Iterator<Item = (u8, [Spot; 2])> {
        let is_wide = self.links()[link as usize].width > 0.0;
        let sides =
            is_wide.then(|| self.links.side_lanes.range((link, 1)..=(link, u8::MAX))).into_iter().flatten();
        let all = [(0, self.links.states[link as usize].ends)]
            .into_iter()
            .chain(sides.map(|(key, &ends)| (key.1, ends)));
        all.filter_map(|(lane, [from, to])| Some((lane, [from?, to?])))
    }

    /// Where a link end rests.
    #[inline]
    pub(crate) fn link_spot(&self, LinkEnd { link, lane, is_to }: LinkEnd) -> Option<Spot> {
        let ends = match lane {
            0 => &self.links.states.get(link as usize)?.ends,
            _ => self.links.side_lanes.get(&(link, lane))?,
        };
        ends[usize::from(is_to)]
    }

    /// The link ends that rest on a slot. Their far ends may not be on the mesh.
    #[inline]
    pub(crate) fn link_ends_in(&self, slot: u32) -> &[RestedEnd] {
        &self.slots[slot as usize].link_ends
    }

    /// The positions in [`NavMesh::link_ends_in`] of those that rest on a polygon.
    #[inline]
    pub(crate) fn link_positions_on(&self, polygon: PolygonRef) -> Range<usize> {
        let ends = self.link_ends_in(polygon.slot);
        let first = ends.partition_point(|it| it.spot.polygon.index < polygon.index);
        match ends.get(first) {
            Some(it) if it.spot.polygon == polygon => {
                first..first + ends[first..].partition_point(|it| it.spot.polygon == polygon)
            }
            _ => first..first,
        }
    }

    /// The position of a link end in [`NavMesh::link_ends_in`].
    pub(crate) fn link_position(&self, end: LinkEnd) -> Option<usize> {
        let spot = self.link_spot(end)?;
        self.link_ends_in(spot.polygon.slot).binary_search_by(|it| it.compare(end, spot)).ok()
    }

    /// Whether a point may serve as this end of some lane of the link.
    pub(crate) fn is_within_reach(&self, end: LinkEnd, point: Vec3) -> bool {
        let (span, reach) = (self.span(end.link), self.link_reach());
        let middle = span.middle[usize::from(end.is_to)];
        let nearest = plan::nearest_on_segment(middle.xz() - span.half, middle.xz() + span.half, point.xz());
        nearest.distance(point.xz()) <= reach.across && (point.y - middle.y).abs() <= reach.above
    }

    pub(super) fn link_reach(&self) -> Reach {
        Reach::uniform(self.unit().per_metre().max(2.5 * self.agent_radius()))
    }

    /// Takes a link end off the mesh, and puts it down again where it belongs, unless its link is removed.
    pub(super) fn rest(&mut self, end: LinkEnd) {
        // A slot whose tile was replaced has already forgotten its ends.
        if let (Some(spot), Some(position)) = (self.link_spot(end), self.link_position(end)) {
            self.slot_mut(spot.polygon.slot).link_ends.remove(position);
            self.touched.slots.push(spot.polygon.slot);
        }
        let new = match self.links.states[end.link as usize].is_removed {
            true => None,
            false => self.footing(self.span(end.link).point(end), self.link_reach(), |_| true),
        };
        let ends = match end.lane {
            0 => &mut Arc::make_mut(&mut self.links.states)[end.link as usize].ends,
            lane => Arc::make_mut(&mut self.links.side_lanes).entry((end.link, lane)).or_default(),
        };
        ends[usize::from(end.is_to)] = new;
        self.touched.links.push(end.link);
        if let Some(spot) = new {
            let rested =
                RestedEnd { end, spot, inside: self.just_inside(spot.polygon, spot.point.xz().as_dvec2()) };
            let listed = &mut self.slot_mut(spot.polygon.slot).link_ends;
            listed.insert(listed.partition_point(|it| it.compare(end, spot).is_lt()), rested);
            self.touched.slots.push(spot.polygon.slot);
        }
    }
}
