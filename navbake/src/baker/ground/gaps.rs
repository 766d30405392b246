//! Closes the gaps that a foot spans, by adding faces across them. Nothing later needs to know of gaps.
//!
//! Each rim looks straight out for another that faces it, and the space between is floored at the lower one's
//! height. A second round does the same among the ends of these bridges, which closes the spots where gaps cross.
//!
//! ```text
//!                    ______
//!      ______......|          the bridge is level with the lower board,
//!                             and leaves an ordinary step
//! ```

use std::ops::Range;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use navquery::AreaId;

use super::face::{Face, Kind};
use crate::baker::boxes::{Bounds, BoxTree, Curve, Probe};
use crate::baker::limits::Limits;
use crate::baker::plan::{self, Interval, Line, Linear, Remainder};

/// Two rims face each other if the cosine of the notch between them is above this. A square corner stays sharp.
const FACING: f64 = 0.25;

/// What lies beyond a rim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::baker) enum Beyond {
    /// Nothing that shares the edge, or only a face that falls away.
    Air,
    /// A face that rises from the edge, or a floor of another sort.
    Face,
    /// More ground at the same height and of the same area, all along. The rim is then of no account.
    Same,
}

/// An edge at which a floor ends or changes, with that floor on its right.
#[derive(Clone, Copy, Debug)]
pub(in crate::baker) struct Rim {
    pub ends: [Vec3; 2],
    pub area: AreaId,
    pub beyond: Beyond,
}

impl Rim {
    /// Its `u`, `v` and height in a line's frame, from 0 at its start to 1 at its end.
    #[inline]
    pub(in crate::baker) fn seen_from(&self, line: &Line) -> [Linear; 3] {
        let [from, to] = self.ends;
        let [one, other] = [line.measure(from.xz().as_dvec2()), line.measure(to.xz().as_dvec2())];
        [
            Linear::between(one.x, other.x),
            Linear::between(one.y, other.y),
            Linear::between(from.y.into(), to.y.into()),
        ]
    }
}

/// Whether the cosine of the angle between a line and a rim, whose `u` and `v` these are, is above a positive limit.
#[inline]
pub(in crate::baker) fn is_aligned(u: f64, v: f64, limit: f64) -> bool {
    u > 0.0 && u * u > limit * limit * (u * u + v * v)
}

#[derive(Default)]
pub(in crate::baker) struct Rims {
    pub list: Vec<Rim>,
    /// The rims of the level's own faces.
    pub tree: BoxTree,
    /// The edges at which a bridge ends under a higher rim. They stop only an agent beneath it.
    pub eaves: Vec<[Vec3; 2]>,
    bridge_ends: BoxTree,
    shores: Vec<Shore>,
    open: Remainder,
}

/// The part of another rim that lies across a gap from the one at work.
#[derive(Clone, Copy)]
struct Shore {
    rim: usize,
    along: Interval,
    distance: Linear,
    height: Linear,
    /// Shores that are no lower come first, as the foot rests on the highest. Then the nearest does.
    rank: (f64, f64),
}

impl Rims {
    /// Adds the bridges to `faces`, and their ends to the rims.
    pub(super) fn close_gaps(&mut self, faces: &mut Vec<Face>, curve: Curve, limits: &Limits) {
        let given = self.list.len();
        self.eaves.clear();
        self.tree.fill(0..given as u32, curve, |rim| Bounds::of(self.list[rim as usize].ends));
        (0..given).for_each(|rim| self.bridge_from(rim, &(0..given), faces, limits));
        let ends = given..self.list.len();
        self.bridge_ends
            .fill(ends.clone().map(|rim| rim as u32), curve, |rim| Bounds::of(self.list[rim as usize].ends));
        ends.clone().for_each(|rim| self.bridge_from(rim, &ends, faces, limits));
    }

    fn bridge_from(&mut self, index: usize, round: &Range<usize>, faces: &mut Vec<Face>, limits: &Limits) {
        // Reversed, so that the gap is on the right.
        let rim @ Rim { ends: [to, from], .. } = self.list[index];
        if rim.beyond != Beyond::Air || from.xz() == to.xz() {
            return;
        }
        let line = Line::new(from.xz().as_dvec2(), to.xz().as_dvec2());
        let height = Linear::through(DVec2::new(0.0, from.y.into()), DVec2::new(line.length, to.y.into()));
        self.find_shores(&line, height, round.start > 0, limits);
        let (mut open, mut is_same) = (std::mem::take(&mut self.open), true);
        open.reset(line.whole());
        for at in 0..self.shores.len() {
            let shore = self.shores[at];
            let other = self.list[shore.rim];
            // Between parallel rims, both would build the same bridge.
            let is_built = round.contains(&shore.rim)
                && shore.rim < index
                && other.beyond != Beyond::Face
                && shore.distance.slope.abs() * limits.max_gap < limits.grain / 2.0;
            for part in open.parts_in(shore.along) {
                let rise = part.image(shore.height - height);
                let is_level = -limits.slack <= rise.start && rise.end <= limits.slack;
                is_same &= is_level && other.area == rim.area;
                if part.image(shore.distance).end > limits.grain && !(is_built && is_level) {
                    let is_lower = rise.middle() < -limits.slack;
                    let (height, area) =
                        if is_lower { (shore.height, other.area) } else { (height, rim.area) };
                    let [a, b, c, d] =
                        self.add_bridge(&line, part, shore.distance, height, area, faces, limits);
                    self.eaves.extend((!is_level).then_some(if is_lower { [a, b] } else { [c, d] }));
                }
            }
            open.remove(shore.along);
        }
        let open_length: f64 = open.parts().iter().map(|part| part.length()).sum();
        if is_same && open_length < plan::least(limits.grain, line.length / 2.0) {
            self.list[index].beyond = Beyond::Same;
        }
        self.open = open;
    }

    /// Floors the space from a part of a line out to `width`, and gives the corners, from the line's start round.
    #[expect(clippy::too_many_arguments, reason = "they are the bridge's measures")]
    fn add_bridge(
        &mut self,
        line: &Line,
        part: Interval,
        width: Linear,
        height: Linear,
        area: AreaId,
        faces: &mut Vec<Face>,
        limits: &Limits,
    ) -> [Vec3; 4] {
        let corner = |u: f64, v: f64| {
            let at = line.at(u) + line.right() * plan::most(v, 0.0);
            Vec3::new(at.x as f32, height.at(u) as f32, at.y as f32)
        };
        let [a, b] = [part.start, part.end].map(|u| corner(u, 0.0));
        let [c, d] = [part.end, part.start].map(|u| corner(u, width.at(u)));
        let is_level = (height.slope * line.length).abs() <= limits.grain / 4.0;
        let gradient = if is_level { Vec2::ZERO } else { (line.direction * height.slope).as_vec2() + 0.0 };
        let bridge = |corners| Face { corners, gradient, area, kind: Kind::Floor, open_edges: 0 };
        faces.extend([[a, b, c], [a, c, d]].map(bridge).into_iter().filter(|face| {
            let [a, b, c] = face.plan();
            plan::turn(a, b, c) > 0.0
        }));
        let is_wide = |[from, to]: &[Vec3; 2]| f64::from(from.distance(*to)) > limits.grain;
        self.list.extend([[b, c], [d, a]].into_iter().filter(is_wide).map(|ends| Rim {
            ends,
            area,
            beyond: Beyond::Air,
        }));
        [a, b, c, d]
    }

    /// The rims that face a line from its right, within a gap's width and a step's height, best first.
    fn find_shores(&mut self, line: &Line, height: Linear, with_bridge_ends: bool, limits: &Limits) {
        let Self { list, tree, bridge_ends, shores, .. } = self;
        let middle = Line { origin: line.origin + line.right() * (limits.max_gap / 2.0), ..*line };
        let probe = Probe::along(&middle, line.whole(), limits.max_gap / 2.0 + 2.0 * limits.grain)
            .between(line.whole().image(height).widened(limits.climb));
        shores.clear();
        let mut consider = |rim: usize| {
            let [u, v, y] = list[rim].seen_from(line);
            if !is_aligned(u.slope, v.slope, FACING) {
                return;
            }
            let share = (Interval::UNIT.where_between(v, -limits.grain, limits.max_gap))
                .where_between(u, 0.0, line.length)
                .where_between(y - height.of(u), -limits.climb, limits.climb);
            // What only touches a corner spans nothing.
            if share.length() * u.slope > plan::least(limits.grain, line.length / 2.0) {
                let share_at = Linear { base: -u.base / u.slope, slope: u.slope.recip() };
                let drop = plan::most((height.of(u) - y).at(share.middle()) - limits.slack, 0.0);
                let (distance, height) = (v.of(share_at), y.of(share_at));
                shores.push(Shore {
                    rim,
                    along: share.image(u),
                    distance,
                    height,
                    rank: (drop, v.at(share.middle())),
                });
            }
        };
        tree.visit(probe, &mut consider);
        if with_bridge_ends {
            bridge_ends.visit(probe, &mut consider);
        }
        shores.sort_by(|a, b| a.rank.0.total_cmp(&b.rank.0).then(a.rank.1.total_cmp(&b.rank.1)));
    }
}
