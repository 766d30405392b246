//! The lines along which the ground may end or change. They are far fewer than the cells.

use glam::{DVec2, Vec3, Vec3Swizzles};

use crate::baker::boxes::{Bounds, Probe};
use crate::baker::ground::{Beyond, Face, Ground, Kind, Paint};
use crate::baker::limits::Limits;
use crate::baker::plan::{self, Interval, Line};
use crate::rings;

/// Why a line is worth a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Something stands on it that stops whoever it reaches.
    Obstacle,
    /// The ground may differ between its two sides.
    Divide,
    /// A floor ends on it, which is both.
    Rim,
}

/// An upright triangle or a segment, and the line that it stands on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub ends: [DVec2; 2],
    pub shape: [Vec3; 3],
    pub role: Role,
}

impl Source {
    fn new(from: DVec2, to: DVec2, shape: [Vec3; 3], role: Role) -> Self {
        let is_in_order = (from.x, from.y) <= (to.x, to.y);
        Self { ends: if is_in_order { [from, to] } else { [to, from] }, shape, role }
    }

    fn edge([from, to]: [Vec3; 2], role: Role) -> Self {
        Self::new(from.xz().as_dvec2(), to.xz().as_dvec2(), [from, to, to], role)
    }

    fn upright(face: &Face) -> Self {
        let [a, b, c] = face.plan();
        let longer = |one: [DVec2; 2], other: [DVec2; 2]| {
            if other[0].distance_squared(other[1]) > one[0].distance_squared(one[1]) { other } else { one }
        };
        let [from, to] = longer(longer([a, b], [b, c]), [c, a]);
        Self::new(from, to, face.corners, Role::Obstacle)
    }

    /// A part of a line, at the heights that a function gives.
    fn level_line(line: &Line, part: Interval, height: impl Fn(DVec2) -> f64, role: Role) -> Self {
        let ends = [line.at(part.start), line.at(part.end)];
        let [from, to] = ends.map(|at| Vec3::new(at.x as f32, height(at) as f32, at.y as f32));
        Self::new(ends[0], ends[1], [from, to, to], role)
    }

    #[inline]
    pub(super) fn bottom(&self) -> f32 {
        plan::least(plan::least(self.shape[0].y, self.shape[1].y), self.shape[2].y)
    }

    pub(super) fn heights(&self) -> Interval {
        Bounds::of(self.shape).heights()
    }
}

pub(super) fn gather(ground: &Ground, paint: &Paint, limits: &Limits, sources: &mut Vec<Source>) {
    sources.clear();
    sources.extend(
        ground
            .rims
            .list
            .iter()
            .filter(|rim| rim.beyond != Beyond::Same)
            .map(|rim| Source::edge(rim.ends, Role::Rim)),
    );
    sources.extend(ground.rims.eaves.iter().map(|&ends| Source::edge(ends, Role::Obstacle)));
    sources.extend(ground.faces.iter().filter(|face| face.kind == Kind::Upright).map(Source::upright));
    for cover in ground.cover_list.iter().map(|&face| &ground.faces[face as usize]) {
        sources.extend(cover.open_edges().map(|ends| Source::edge(ends, Role::Obstacle)));
        add_eaves(cover, ground, limits, sources);
    }
    let floors = || ground.faces.iter().filter(|face| face.bears());
    let heights = floors().fold(Interval::EMPTY, |all, face| all.hull(face.bounds().heights()));
    let first_area = floors().map(|face| face.area).min();
    for floor in floors() {
        if floor.bounds().heights().end - limits.headroom >= heights.start {
            add_crossings(floor, limits.headroom, |_| true, ground, limits, sources);
        }
        if Some(floor.area) > first_area {
            add_crossings(floor, -limits.slack, |other| other.area < floor.area, ground, limits, sources);
        }
    }
    add_volumes(ground, paint, limits, sources);
}

/// The lines at which a sloping face enters the agent's body, at the knees and at the head.
fn add_eaves(cover: &Face, ground: &Ground, limits: &Limits, sources: &mut Vec<Source>) {
    let bounds = cover.bounds();
    ground.floors.visit(Probe::new(bounds.between(limits.floors_under(bounds.heights()))), |floor| {
        let floor = &ground.faces[floor];
        let (body, inside) = (limits.body(), limits.body().widened(-2.0 * limits.slack));
        for (level, height) in [(body.start, inside.start), (body.end, inside.end)] {
            let Some((line, part)) = crossing(cover, floor, level, limits) else { continue };
            sources.push(Source::level_line(&line, part, |at| floor.height(at) + height, Role::Obstacle));
        }
    });
}

/// The lines at which one floor passes `level` above the others that `matters` takes.
fn add_crossings(
    upper: &Face,
    level: f64,
    matters: impl Fn(&Face) -> bool,
    ground: &Ground,
    limits: &Limits,
    sources: &mut Vec<Source>,
) {
    let (bounds, heights) = (upper.bounds(), upper.bounds().heights());
    ground.floors.visit(
        Probe::new(bounds.between(Interval::new(heights.start - level, heights.end - level))),
        |lower| {
            let lower = &ground.faces[lower];
            if matters(lower)
                && let Some((line, part)) = crossing(upper, lower, level, limits)
            {
                sources.push(Source::level_line(&line, part, |at| lower.height(at), Role::Divide));
            }
        },
    );
}

/// The sides of volumes, and the lines at which floors pass through their tops and bottoms.
fn add_volumes(ground: &Ground, paint: &Paint, limits: &Limits, sources: &mut Vec<Source>) {
    for prism in &paint.prisms {
        let [bottom, top] = [prism.heights.start, prism.heights.end];
        for [from, to] in rings::edges(&prism.ring) {
            let shape = [(from, bottom), (to, top), (to, top)].map(|(at, y)| Vec3::new(at.x, y as f32, at.y));
            sources.push(Source::new(from.as_dvec2(), to.as_dvec2(), shape, Role::Divide));
        }
        for level in [bottom, top] {
            ground.floors.visit(
                Probe::new(prism.bounds.between(Interval::new(level, level).widened(limits.slack))),
                |floor| {
                    let floor = &ground.faces[floor];
                    let line = zero_line(floor, floor.plan().map(|corner| floor.height(corner) - level));
                    sources.extend(
                        line.map(|line| Source::level_line(&line, line.whole(), |_| level, Role::Divide)),
                    );
                },
            );
        }
    }
}

/// Where `upper` is exactly `level` above `lower`.
fn crossing(upper: &Face, lower: &Face, level: f64, limits: &Limits) -> Option<(Line, Interval)> {
    let [a, b, c] = upper.plan();
    let excess = |at: DVec2, corner: usize| {
        let height = if upper.is_sheer() { upper.corners[corner].y.into() } else { upper.height(at) };
        height - lower.height(at) - level
    };
    let line = zero_line(upper, [excess(a, 0), excess(b, 1), excess(c, 2)])?;
    let part = lower.clip(&line, limits.grain);
    (!part.is_empty()).then_some((line, part))
}

/// Where a value that has these sizes at a face's corners is zero.
fn zero_line(face: &Face, values: [f64; 3]) -> Option<Line> {
    let corners = face.plan();
    let mut zeros = [(0, 1), (1, 2), (2, 0)]
        .into_iter()
        .filter(|&(from, to)| (values[from] > 0.0) != (values[to] > 0.0))
        .map(|(from, to)| corners[from].lerp(corners[to], values[from] / (values[from] - values[to])));
    Some(Line::new(zeros.next()?, zeros.next()?))
}
