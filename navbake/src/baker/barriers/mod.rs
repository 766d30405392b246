//! Finds exactly where the ground ends, steps, or changes its area.
//!
//! Any such place lies on one of the lines that `sources` lists. The level is cut open on both sides of each,
//! and the two sides are compared. The barriers that result need not join up: the agent's radius seals them.

mod section;
mod sources;

use glam::{DVec2, Vec3Swizzles};
use xxhash_rust::xxh3::xxh3_64;

use super::boxes::{Keyed, Probe};
use super::ground::{self, Beyond, Ground, Kind, Paint};
use super::limits::Limits;
use super::plan::{self, Interval, Line, Linear, Remainder};
use super::window::Window;
use section::{Cut, SIDES, Section, Sheet};
use sources::{Role, Source};

/// Comparing cuts takes time by their square, so a line that meets more floors than this is taken in halves.
const MOST_CUTS: usize = 48;
/// The cosine above which two steps follow each other, and are not the two sides of a corner.
const IN_SEQUENCE: f64 = 0.25;

/// What the ground does along a part of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feature {
    /// It ends at something that the agent must keep its radius from.
    Wall,
    /// It ends at a drop. Only an agent with a smaller margin for those tells them from walls.
    Ledge,
    /// It changes its area.
    Border,
    /// It goes on at another height.
    Step,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub line: u32,
    pub feature: Feature,
    pub along: Interval,
    /// The ground's height, and how far above and below that it may lie within half a cell.
    pub height: Linear,
    pub spread: f64,
}

#[derive(Default)]
pub(super) struct Barriers {
    pub lines: Vec<Line>,
    pub stretches: Vec<Stretch>,
    sources: Vec<Source>,
    section: Section,
}

impl Barriers {
    pub(super) fn find(&mut self, ground: &Ground, paint: &Paint, window: &Window) {
        let Self { lines, stretches, sources, section } = self;
        lines.clear();
        stretches.clear();
        sources::gather(ground, paint, &window.limits, sources);
        let mut survey = Survey {
            ground,
            paint,
            window,
            section,
            stretches,
            line: 0,
            shapes: Vec::new(),
            open: Remainder::default(),
        };
        // A wall's two triangles and the edges at its top and foot stand on one line, which is then cut once.
        for group in in_groups(sources, &window.limits).chunk_by(|a, b| a.key() == b.key()) {
            let [from, to] = sources[group[0].item() as usize].ends;
            let mut line = Line::new(from, to);
            line.length = plan::most(line.length, window.limits.grain);
            let found_before = survey.stretches.len();
            survey.line = lines.len() as u32;
            survey.examine(&line, group.iter().map(|member| &sources[member.item() as usize]));
            if survey.stretches.len() > found_before {
                lines.push(line);
            }
        }
    }
}

/// The sources in order, each under the number of its group: those on one line and within about a storey.
fn in_groups(sources: &[Source], limits: &Limits) -> Vec<Keyed> {
    let place = |source: &Source| source.ends.map(|end| end.as_vec2().to_array().map(f32::to_bits));
    let hash = |source: &Source| xxh3_64(bytemuck::cast_slice(&place(source))) as u32;
    let mut order: Vec<_> =
        sources.iter().zip(0..).map(|(source, index)| Keyed::new(hash(source), index)).collect();
    order.sort_unstable();
    let (source, mut group) = (|it: &Keyed| &sources[it.item() as usize], 0);
    for same_hash in order.chunk_by_mut(|a, b| a.key() == b.key()) {
        same_hash.sort_by(|a, b| source(a).bottom().total_cmp(&source(b).bottom()));
        let mut first = source(&same_hash[0]);
        for member in same_hash {
            let own = source(member);
            if place(own) != place(first) || f64::from(own.bottom() - first.bottom()) > 2.0 * limits.headroom
            {
                (first, group) = (own, group + 1);
            }
            *member = Keyed::new(group, member.item());
        }
        group += 1;
    }
    order
}

/// The work on one line.
struct Survey<'a> {
    ground: &'a Ground,
    paint: &'a Paint,
    window: &'a Window,
    section: &'a mut Section,
    stretches: &'a mut Vec<Stretch>,
    line: u32,
    /// The obstacles that stand on the line, in `(u, height)`.
    shapes: Vec<[DVec2; 3]>,
    open: Remainder,
}

impl Survey<'_> {
    fn examine<'s>(&mut self, line: &Line, sources: impl Iterator<Item = &'s Source>) {
        let (limits, along) = (&self.window.limits, line.within(self.window.surroundings()));
        let (mut heights, mut divide) = (Interval::EMPTY, Interval::EMPTY);
        self.shapes.clear();
        for source in sources {
            if source.role != Role::Divide {
                let in_section =
                    |corner: glam::Vec3| line.measure(corner.xz().as_dvec2()).with_y(corner.y.into());
                self.shapes.push(source.shape.map(in_section));
                heights = heights.hull(limits.floors_under(source.heights()));
            }
            if source.role != Role::Obstacle {
                divide = divide.hull(source.heights().widened(limits.climb));
            }
        }
        if !along.is_empty() {
            self.examine_part(Sheet { line, along, heights }, divide);
        }
    }

    /// Obstacles matter to the ground at the sheet's heights, and the two sides are compared at those of `divide`.
    fn examine_part(&mut self, sheet: Sheet, divide: Interval) {
        let limits = &self.window.limits;
        let whole = Sheet { heights: sheet.heights.hull(divide.widened(limits.climb)), ..sheet };
        let count = self.section.cut_floors(whole, self.ground, limits);
        let is_tall = whole.heights.length() > plan::most(4.0 * limits.headroom, sheet.along.length());
        if count > MOST_CUTS && is_tall {
            let middle = whole.heights.middle();
            for half in [Interval::new(f64::MIN, middle), Interval::new(middle, f64::MAX)] {
                let or_none = |it: Interval| if it.is_empty() { Interval::EMPTY } else { it };
                self.examine_part(
                    Sheet { heights: or_none(sheet.heights.common(half)), ..sheet },
                    or_none(divide.common(half)),
                );
            }
        } else if count > MOST_CUTS && sheet.along.length() > limits.scale / 4.0 {
            let Interval { start, end } = sheet.along;
            for along in
                [Interval::new(start, sheet.along.middle()), Interval::new(sheet.along.middle(), end)]
            {
                self.examine_part(Sheet { along, ..sheet }, divide);
            }
        } else if count > 0 {
            // A wall does no harm where a cover leaves no ground anyway, so only comparing the sides needs those.
            if !divide.is_empty() {
                self.section.cut_covers(whole, self.ground, limits);
            }
            self.section.find_ground(whole, self.ground, self.paint, limits);
            for side in 0..2 {
                for index in 0..self.section.sides[side].ground.len() {
                    let cut = self.section.sides[side].ground[index];
                    self.meet_obstacles(&cut, side);
                    let along = cut.along.where_between(cut.height, divide.start, divide.end);
                    if !along.is_empty() {
                        self.compare(&Cut { along, ..cut }, side, sheet.line);
                    }
                }
            }
        }
    }

    fn meet_obstacles(&mut self, cut: &Cut, side: usize) {
        // Where one floor passes under a wall, the other side has said it all.
        let is_repeat = |other: &Cut| {
            other.face == cut.face
                && other.along.widened(self.window.limits.grain).common(cut.along) == cut.along
        };
        if side == 1 && self.section.sides[0].ground.iter().any(is_repeat) {
            return;
        }
        for index in 0..self.shapes.len() {
            self.add(
                Feature::Wall,
                section::obstructed(self.shapes[index], cut, &self.window.limits),
                cut,
                0.0,
            );
        }
    }

    /// Finds out what lies across the line from some ground.
    fn compare(&mut self, cut: &Cut, side: usize, line: &Line) {
        let limits = &self.window.limits;
        let mut open = std::mem::take(&mut self.open);
        open.reset(cut.along);
        for index in 0..self.section.sides[1 - side].ground.len() {
            let other = self.section.sides[1 - side].ground[index];
            let shared = cut.along.common(other.along);
            if shared.is_empty() {
                continue;
            }
            let joined = shared.where_between(other.height - cut.height, -limits.climb, limits.climb);
            // The two sides' cuts end a little apart where an edge crosses the line.
            if joined.length() > plan::least(4.0 * limits.grain, line.length / 2.0) && other.face != cut.face
            {
                self.cross(&Cut { along: joined, ..*cut }, &other, 1 - side, line);
            }
            if cut.area < other.area {
                self.add(Feature::Border, joined, cut, 0.0);
            }
            open.remove(joined);
        }
        if limits.ledge_margin < limits.radius {
            self.find_ledges(cut, side, &mut open);
        } else {
            open.parts().iter().for_each(|&part| self.add(Feature::Wall, part, cut, 0.0));
        }
        self.open = open;
    }

    /// Sorts the parts at which the ground ends into those with something beyond them, and those with only air.
    fn find_ledges(&mut self, cut: &Cut, side: usize, open: &mut Remainder) {
        let (limits, far) = (&self.window.limits, &self.section.sides[1 - side]);
        let beside = |other: &Cut| {
            other.along.where_between(other.height - cut.height, -limits.climb, limits.headroom)
        };
        for filled in far.floors.iter().chain(&far.covers).map(beside).collect::<Vec<_>>() {
            open.parts_in(filled).for_each(|part| self.add(Feature::Wall, part, cut, 0.0));
            open.remove(filled);
        }
        open.parts().iter().for_each(|&part| self.add(Feature::Ledge, part, cut, 0.0));
    }

    /// Notes a step up from `low` to `high`, and bars it where the next one follows too soon for a foot.
    ///
    /// ```text
    ///            ______
    ///           |          each riser is under the climb, but the tread is
    ///          _|          too short to stand on, so they count as one
    ///   ______|
    /// ```
    fn cross(&mut self, low: &Cut, high: &Cut, side: usize, line: &Line) {
        let (ground, limits, face) = (self.ground, &self.window.limits, &self.ground.faces[high.face]);
        let top = if face.kind == Kind::Bevel {
            face.bounds().heights().end
        } else {
            low.along.image(high.height).end
        };
        let rise = match face.kind {
            Kind::Bevel => top - low.along.image(low.height).start,
            _ => low.along.image(high.height - low.height).end,
        };
        if rise <= limits.slack {
            return;
        }
        let rise = plan::least(rise, limits.climb);
        self.add(
            Feature::Step,
            low.along,
            &Cut { height: Linear { base: low.height.base + rise / 2.0, ..low.height }, ..*low },
            rise / 2.0,
        );

        let (way, depth) = (SIDES[side].signum(), limits.min_tread);
        if face.kind == Kind::Bevel {
            let up_the_bevel =
                Line { origin: line.at(low.along.middle()), direction: line.right() * way, length: depth };
            let end = face.clip(&up_the_bevel, limits.grain).end;
            if end > 0.0
                && face.height_near(up_the_bevel.at(end)) - low.height.at(low.along.middle()) > limits.climb
            {
                self.add(Feature::Wall, low.along, low, 0.0);
            }
        }
        let tread = Interval::spanning(way * limits.grain, way * depth);
        let heights = Interval::new(low.along.image(low.height).start + limits.climb, top + limits.climb);
        ground.rims.tree.visit(Probe::along(line, low.along, depth).between(heights), |rim| {
            let [u, v, y] = ground.rims.list[rim].seen_from(line);
            let share = (Interval::UNIT.where_between(v, tread.start, tread.end)).where_between(
                y - low.height.of(u),
                limits.climb,
                limits.climb + rise,
            );
            if !share.is_empty()
                && ground::is_aligned(way * u.slope, v.slope, IN_SEQUENCE)
                && ground.rims.list[rim].beyond != Beyond::Same
            {
                self.add(Feature::Wall, share.image(u).common(low.along), low, 0.0);
            }
        });
    }

    #[inline]
    fn add(&mut self, feature: Feature, along: Interval, cut: &Cut, spread: f64) {
        if along.length() < self.window.limits.grain / 8.0 {
            return;
        }
        if let Some(last) = self.stretches.last_mut()
            && (last.line, last.feature, last.height) == (self.line, feature, cut.height)
            && last.along.common(along).length() >= 0.0
        {
            last.along = last.along.hull(along);
            return;
        }
        let face = &self.ground.faces[cut.face];
        let slope = f64::from(face.gradient.length()) * self.window.cell.x / 2.0;
        let spread = spread + plan::least(slope, face.bounds().heights().length());
        self.stretches.push(Stretch { line: self.line, feature, along, height: cut.height, spread });
    }
}
