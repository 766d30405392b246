//! The triangles of all a tile's regions, joined into one mesh that may pass over itself.
//!
//! Triangle `t` has the half-edges `3t`, `3t + 1` and `3t + 2`, with its inside to their right. The vertices that
//! only a cut between regions or a needless border put there are taken out again, so that cells leave no trace.

use foldhash::HashMap;
use glam::DVec2;
use navquery::AreaId;

use super::delaunay::{is_in_circle, next, previous};
use crate::baker::plan::{self, Line};
use crate::baker::window::Window;

/// Stands for the twin of an edge of the mesh, and for the origins of a triangle that is gone.
pub(super) const NONE: usize = usize::MAX;
/// A vertex within this many grains of the line between its neighbours adds nothing to a wall or a border.
const IN_LINE: f64 = 4.0;

#[derive(Clone, Copy)]
pub(in crate::baker) struct Vertex {
    pub at: DVec2,
    pub height: f32,
    is_spare: bool,
}

#[derive(Default)]
pub(in crate::baker) struct Triangles {
    pub vertices: Vec<Vertex>,
    /// The vertex that each half-edge starts from.
    pub(super) origins: Vec<usize>,
    pub(super) twins: Vec<usize>,
    pub(super) areas: Vec<AreaId>,
    /// The spare vertices by position, since two regions both bring those on a cut.
    shared: HashMap<[u64; 2], Vec<usize>>,
}

impl Triangles {
    pub(in crate::baker) fn clear(&mut self) {
        self.vertices.clear();
        self.origins.clear();
        self.areas.clear();
        self.shared.clear();
    }

    pub(super) fn add_vertex(&mut self, at: DVec2, height: f32, is_spare: bool, window: &Window) -> usize {
        if is_spare {
            let above_each_other = self.shared.entry(at.to_array().map(f64::to_bits)).or_default();
            if let Some(&known) =
                above_each_other.iter().find(|&&it| on_one_storey(self.vertices[it].height, height, window))
            {
                return known;
            }
            above_each_other.push(self.vertices.len());
        }
        self.vertices.push(Vertex { at, height, is_spare });
        self.vertices.len() - 1
    }

    pub(super) fn add(&mut self, corners: [usize; 3], area: AreaId) {
        self.origins.extend(corners);
        self.areas.push(area);
    }

    /// Pairs the half-edges, and then drops the vertices that are not needed.
    pub(in crate::baker) fn join(&mut self, window: &Window) {
        self.pair_all();
        if !self.shared.is_empty() {
            while self.mend_cuts(window) {
                self.pair_all();
            }
            let is_at_spare = |&edge: &usize| self.vertices[self.origins[edge]].is_spare;
            self.settle((0..self.origins.len()).filter(is_at_spare).collect());
            while self.drop_spares(window) {}
        }
    }

    /// Where only one side of a cut has a vertex, gives it to the other too. Tells whether there was any such place.
    fn mend_cuts(&mut self, window: &Window) -> bool {
        let ends = |edge: usize| [edge, next(edge)].map(|edge| self.origins[edge]);
        let line_of = |edge: usize| {
            let [from, to] = ends(edge).map(|vertex| self.vertices[vertex]);
            let axis = (0..2).find(|&axis| from.at[axis] == to.at[axis] && from.is_spare && to.is_spare)?;
            Some((axis, from.at[axis].to_bits(), edge))
        };
        let mut loose: Vec<_> =
            (0..self.origins.len()).filter(|&edge| self.twins[edge] == NONE).filter_map(line_of).collect();
        loose.sort_unstable();
        let mut splits = Vec::new();
        for in_line in loose.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            splits.extend(in_line.iter().filter_map(|&(_, _, edge)| {
                let [from, to] = ends(edge).map(|vertex| self.vertices[vertex]);
                let is_on = |&Vertex { at, height, .. }: &Vertex| {
                    (at - from.at).dot(to.at - at) > 0.0
                        && on_one_storey(height, from.height.midpoint(to.height), window)
                };
                Some((
                    edge,
                    in_line
                        .iter()
                        .flat_map(|other| ends(other.2))
                        .find(|&vertex| is_on(&self.vertices[vertex]))?,
                ))
            }));
        }
        splits.sort_unstable();
        splits.dedup_by_key(|(edge, _)| *edge / 3);
        for &(edge, vertex) in &splits {
            let to = std::mem::replace(&mut self.origins[next(edge)], vertex);
            self.add([vertex, to, self.origins[previous(edge)]], self.areas[edge / 3]);
        }
        !splits.is_empty()
    }

    fn pair_all(&mut self) {
        // For each vertex, a linked list of the half-edges that end at it and have no twin yet.
        let (mut latest, mut earlier) = (vec![NONE; self.vertices.len()], vec![NONE; self.origins.len()]);
        self.twins.clear();
        self.twins.resize(self.origins.len(), NONE);
        for edge in 0..self.origins.len() {
            let (from, to) = (self.origins[edge], self.origins[next(edge)]);
            let mut other = latest[from];
            while other != NONE && (self.origins[other] != to || self.twins[other] != NONE) {
                other = earlier[other];
            }
            if other == NONE {
                earlier[edge] = std::mem::replace(&mut latest[to], edge);
            } else {
                self.pair(edge, other);
            }
        }
    }

    fn pair(&mut self, one: usize, other: usize) {
        for (edge, twin) in [(one, other), (other, one)] {
            if edge != NONE {
                self.twins[edge] = twin;
            }
        }
    }

    #[inline]
    pub(super) fn place(&self, edge: usize) -> DVec2 {
        self.vertices[self.origins[edge]].at
    }

    /// Whether an edge is a wall, a seam or a border, and must stay.
    #[inline]
    pub(super) fn is_fixed(&self, edge: usize) -> bool {
        self.twins[edge] == NONE || self.areas[edge / 3] != self.areas[self.twins[edge] / 3]
    }

    /// One pass over the vertices. Tells whether any went.
    fn drop_spares(&mut self, window: &Window) -> bool {
        let (mut is_tried, mut fan, mut any) = (vec![false; self.vertices.len()], Vec::new(), false);
        for edge in 0..self.origins.len() {
            let vertex = self.origins[edge];
            if vertex != NONE
                && self.vertices[vertex].is_spare
                && !std::mem::replace(&mut is_tried[vertex], true)
            {
                self.find_fan(edge, &mut fan);
                if let Some(target) =
                    self.targets(&fan, window).into_iter().find(|&it| self.can_collapse(&fan, it))
                {
                    self.collapse(&fan, target);
                    any = true;
                }
            }
        }
        any
    }

    /// The half-edges that leave the same vertex, clockwise from a wall if there is one.
    fn find_fan(&self, edge: usize, fan: &mut Vec<usize>) {
        let mut first = edge;
        while self.twins[first] != NONE && next(self.twins[first]) != edge {
            first = next(self.twins[first]);
        }
        let onward = |&edge: &usize| Some(self.twins[previous(edge)]).filter(|&it| it != NONE && it != first);
        fan.clear();
        fan.extend(std::iter::successors(Some(first), onward));
    }

    /// The neighbours that a vertex could be moved onto without changing any wall, seam or border.
    fn targets(&self, fan: &[usize], window: &Window) -> Vec<usize> {
        let last = previous(fan[fan.len() - 1]);
        let mut fixed: Vec<_> =
            fan.iter().filter(|&&edge| self.is_fixed(edge)).map(|&edge| self.origins[next(edge)]).collect();
        fixed.extend((self.twins[last] == NONE).then_some(self.origins[last]));
        let (at, reach) = (self.place(fan[0]), IN_LINE * window.limits.grain);
        let seams = |at: DVec2| at.cmpeq(DVec2::ZERO).bitmask() | at.cmpeq(window.size).bitmask() << 2;
        let place = |vertex: usize| self.vertices[vertex].at;
        match fixed[..] {
            [] => fan.iter().map(|&edge| self.origins[next(edge)]).collect(),
            [one, other]
                if seams(at) & !(seams(place(one)) & seams(place(other))) == 0
                    && Line::new(place(one), place(other)).distance_squared(at) <= reach * reach =>
            {
                fixed
            }
            // Where borders meet, rounding leaves edges too short to matter.
            _ if self.twins[last] != NONE => {
                fixed.into_iter().filter(|&it| place(it).distance(at) <= reach).collect()
            }
            _ => Vec::new(),
        }
    }

    fn can_collapse(&self, fan: &[usize], target: usize) -> bool {
        let far_sides = fan.iter().map(|&edge| [self.origins[next(edge)], self.origins[previous(edge)]]);
        let faces_up = |[a, b]: [usize; 2]| {
            plan::turn(self.vertices[target].at, self.vertices[a].at, self.vertices[b].at) > 0.0
        };
        far_sides.filter(|side| !side.contains(&target)).all(faces_up)
    }

    /// Moves the fan's vertex onto a neighbour. The triangles between the two go.
    fn collapse(&mut self, fan: &[usize], target: usize) {
        for &edge in fan {
            let sides = match [self.origins[next(edge)], self.origins[previous(edge)]] {
                [to, _] if to == target => [next(edge), previous(edge)],
                [_, from] if from == target => [edge, next(edge)],
                _ => {
                    self.origins[edge] = target;
                    continue;
                }
            };
            self.pair(self.twins[sides[0]], self.twins[sides[1]]);
            self.origins[edge / 3 * 3..][..3].fill(NONE);
        }
        self.settle(fan.iter().flat_map(|&edge| [edge, next(edge), previous(edge)]).collect());
    }

    /// Flips edges until the triangles round them are Delaunay again (Lawson, 1977).
    fn settle(&mut self, mut unsettled: Vec<usize>) {
        while let Some(edge) = unsettled.pop() {
            if self.origins[edge] == NONE || self.is_fixed(edge) {
                continue;
            }
            let twin = self.twins[edge];
            let [a, b, c, d] = [edge, twin, previous(edge), previous(twin)].map(|edge| self.place(edge));
            if is_in_circle([a, b, c], d) && plan::turn(c, a, d) > 0.0 && plan::turn(d, b, c) > 0.0 {
                (self.origins[edge], self.origins[twin]) =
                    (self.origins[previous(twin)], self.origins[previous(edge)]);
                let [beyond_edge, beyond_twin] =
                    [previous(edge), previous(twin)].map(|side| self.twins[side]);
                self.pair(edge, beyond_twin);
                self.pair(twin, beyond_edge);
                self.pair(previous(edge), previous(twin));
                unsettled.extend([edge, twin, next(edge), next(twin)]);
            }
        }
    }
}

fn on_one_storey(one: f32, other: f32, window: &Window) -> bool {
    f64::from((one - other).abs()) < window.limits.headroom / 2.0
}
