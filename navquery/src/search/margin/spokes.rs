//! Grows spokes from the walls near a line, and puts their tips in the order in which the line passes them.

use glam::Vec2;

use super::{Leg, hair};
use crate::{
    NavMesh,
    marks::EdgeMarks,
    mesh::{EdgeRef, PolygonRef},
    plan::{nearest_on_segment, side},
    search::{
        corridor::Corridor,
        costs::Costs,
        funnel::{LEFT, RIGHT},
    },
    tile::NONE,
};

/// Spokes round a corner are at most 30° apart, so a chord between two tips loses 3% of the margin.
const LEAST_COSINE: f32 = 0.866;

/// In margins. The line moves by up to one, a spoke that then matters grows from up to two away, and what
/// cuts it short may lie one further.
const SPOKES_WITHIN: f32 = 2.0;
const WALLS_WITHIN: f32 = 3.0;

/// A point that the new line must keep on one hand, or with no hand must pass through.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tip {
    pub(super) point: Vec2,
    pub(super) hand: Option<usize>,
    /// Whether it stands for an end or a turn of the old line.
    pub(super) is_at_turn: bool,
    /// From 0 to 1 along its leg, and then up to 3 round the turn that follows.
    progress: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Spokes {
    pub(super) tips: Vec<Tip>,
    /// Those near one leg.
    walls: Vec<EdgeRef>,
    polygons: Vec<PolygonRef>,
    seen: EdgeMarks,
}

/// The direction from a wall into the mesh.
fn normal(start: Vec2, end: Vec2) -> Vec2 {
    -(end - start).normalize_or_zero().perp()
}

fn distance_between([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> f32 {
    let crosses = side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0;
    let gaps = [(a, b, c), (a, b, d), (c, d, a), (c, d, b)]
        .map(|(from, to, it)| nearest_on_segment(from, to, it).distance(it));
    if crosses { 0.0 } else { gaps.into_iter().fold(f32::INFINITY, f32::min) }
}

/// The radius of the largest circle that touches `base`, has its centre along `direction`, and holds no part of a wall.
fn room(base: Vec2, direction: Vec2, [start, end]: [Vec2; 2], hair: f32) -> f32 {
    let by_point = |point: Vec2| match direction.dot(point - base) {
        ahead if ahead > hair => point.distance_squared(base) / (2.0 * ahead),
        _ => f32::INFINITY,
    };
    let facing = normal(start, end);
    let (gap, closing) = (facing.dot(base - start), 1.0 - facing.dot(direction));
    let radius = gap.max(0.0) / closing;
    let touch = (base + (direction - facing) * radius - start).dot(end - start);
    // A wall that ends at the base and turns away from the spoke touches the circle there, and nowhere else.
    let is_ahead = direction.dot(start - base).max(direction.dot(end - base)) > hair;
    let by_side =
        gap > -hair && closing > 1e-6 && is_ahead && (0.0..=start.distance_squared(end)).contains(&touch);
    by_point(start).min(by_point(end)).min(if by_side { radius } else { f32::INFINITY })
}

impl Spokes {
    pub(super) fn grow(
        &mut self,
        mesh: &NavMesh,
        costs: &Costs,
        corridor: &Corridor,
        legs: &[Leg],
        margin: f32,
    ) {
        let ends = [legs[0].from, legs[legs.len() - 1].to];
        let fixed = |point| Tip { point, hand: None, is_at_turn: true, progress: 0.0 };
        self.tips.clear();
        self.tips.push(fixed(ends[0]));
        for (at, leg) in legs.iter().enumerate() {
            self.find_walls(mesh, costs, corridor, leg, WALLS_WITHIN * margin);
            let (first, next) = (self.tips.len(), legs.get(at + 1));
            let grower = Grower { mesh, costs, walls: &self.walls, leg, next, ends, margin };
            self.walls.iter().for_each(|&wall| grower.grow_from(wall, &mut self.tips));
            self.tips[first..].sort_unstable_by(|a, b| a.progress.total_cmp(&b.progress));
            // A crossing between costs stays where it is, unless that is too near a wall.
            if next.is_some() && leg.hand.is_none() && grower.clearance(leg.to) >= margin {
                let turn = first + self.tips[first..].partition_point(|it| it.progress < 1.0);
                self.tips.insert(turn, fixed(leg.to));
            }
        }
        self.tips.push(fixed(ends[1]));
    }

    /// Gathers the walls that can be walked to within `reach` of a leg.
    fn find_walls(&mut self, mesh: &NavMesh, costs: &Costs, corridor: &Corridor, leg: &Leg, reach: f32) {
        self.seen.reset(mesh);
        self.polygons.clear();
        self.walls.clear();
        self.polygons.extend(corridor.steps[leg.steps.clone()].iter().map(|step| step.polygon));
        while let Some(polygon) = self.polygons.pop() {
            let mark = self.seen.base(mesh, polygon.slot) + polygon.index as usize;
            if self.seen.marks.get(mark) != NONE {
                continue;
            }
            self.seen.marks.set(mark, 0);
            for (at, edge) in mesh.edge_refs(polygon) {
                if distance_between([edge.start, edge.end], [leg.from, leg.to]) <= reach {
                    match costs.filter.beyond(mesh, edge) {
                        Some(neighbour) => self.polygons.push(neighbour),
                        None => self.walls.push(at),
                    }
                }
            }
        }
    }
}

/// Grows the spokes beside one leg.
struct Grower<'a> {
    mesh: &'a NavMesh,
    costs: &'a Costs,
    walls: &'a [EdgeRef],
    leg: &'a Leg,
    next: Option<&'a Leg>,
    /// Where the line begins and ends.
    ends: [Vec2; 2],
    margin: f32,
}

impl Grower<'_> {
    fn segments(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.walls.iter().map(|&wall| self.mesh.edge(wall)).map(|edge| [edge.start, edge.end])
    }

    fn clearance(&self, point: Vec2) -> f32 {
        self.segments()
            .map(|[a, b]| nearest_on_segment(a, b, point).distance(point))
            .fold(f32::INFINITY, f32::min)
    }

    /// Grows the spokes at the start of a wall: a fan of them, if it is a corner. No line leans on any other vertex.
    fn grow_from(&self, wall: EdgeRef, tips: &mut Vec<Tip>) {
        let (mesh, edge) = (self.mesh, self.mesh.edge(wall));
        let base = edge.start;
        if nearest_on_segment(self.leg.from, self.leg.to, base).distance(base) > SPOKES_WITHIN * self.margin {
            return;
        }
        let is_wall =
            |entry: &Option<EdgeRef>| entry.is_none_or(|it| !self.costs.filter.allows(mesh, it.polygon));
        let Some((before, _)) = mesh.fan(wall, true).find(|(_, entry)| is_wall(entry)) else { return };
        let before = mesh.edge(before).start;
        let (turn, normals) = (side(before, base, edge.end), [normal(before, base), normal(base, edge.end)]);
        if turn < 0.0 || (turn == 0.0 && normals[0].dot(normals[1]) < 0.0) {
            let outward =
                (normals[0] + normals[1] + normals[0].perp() - normals[1].perp()).normalize_or_zero();
            self.add(base, normals[0], outward, tips);
            self.add_between(base, [normals[0], outward], outward, tips);
            self.add_between(base, [outward, normals[1]], outward, tips);
        }
    }

    /// Adds spokes after the first direction, up to and with the second.
    fn add_between(&self, base: Vec2, [from, to]: [Vec2; 2], outward: Vec2, tips: &mut Vec<Tip>) {
        match (from + to)
            .try_normalize()
            .filter(|_| from.dot(to) < LEAST_COSINE && from.is_normalized() && to.is_normalized())
        {
            Some(middle) => [[from, middle], [middle, to]]
                .into_iter()
                .for_each(|it| self.add_between(base, it, outward, tips)),
            None => self.add(base, to, outward, tips),
        }
    }

    /// `outward` points straight out of the corner at `base`.
    fn add(&self, base: Vec2, direction: Vec2, outward: Vec2, tips: &mut Vec<Tip>) {
        let Leg { from, to, hand: turn, .. } = *self.leg;
        let (along, hair) = ((to - from).normalize_or_zero(), hair(self.margin, base));
        let is_at_turn = base == to && turn.is_some();
        let leftward = |direction: Vec2| direction.perp_dot(along);
        let offset = Some(leftward(base - from)).filter(|it| it.abs() > hair).unwrap_or(-leftward(outward));
        let hand = turn.filter(|_| is_at_turn).unwrap_or(if offset < 0.0 { RIGHT } else { LEFT });

        // Near an end of the line, the margin grows with the way from there.
        let most = self.ends.into_iter().map(|end| end.distance(base)).fold(self.margin, f32::min);
        let length = self.segments().map(|wall| room(base, direction, wall, hair)).fold(most, f32::min);
        if length <= hair {
            return;
        }
        let point = base + direction * length;
        let share = (point - from).dot(along) / from.distance(to);
        let faces_line = (leftward(direction) > 0.0) == (hand == RIGHT);
        let progress = match self.next {
            _ if (0.0..=1.0).contains(&share) && faces_line => share,
            Some(next) if share > 1.0 && (point - to).dot(next.to - to) < 0.0 => {
                if !is_at_turn && direction.dot(to - base) <= 0.0 {
                    return;
                }
                let across = if side(from, to, next.to) < 0.0 { -along.perp() } else { along.perp() };
                2.0 - across.dot((point - to).normalize_or_zero())
            }
            _ => return,
        };
        tips.push(Tip { point, hand: Some(hand), is_at_turn, progress });
    }
}
