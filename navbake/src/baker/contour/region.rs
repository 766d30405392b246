//! The region at work, as a flat drawing: its barriers, its borders, and the frame of cell edges round it.

use glam::{DVec2, IVec2};

use super::capsule::Capsule;
use crate::baker::barriers::{Barriers, Feature};
use crate::baker::ground::{Foothold, Ground, Paint};
use crate::baker::plan::{Interval, Line};
use crate::baker::voxel::{Heightfield, Mark, Regions, Span};
use crate::baker::window::Window;

/// Barriers are shaken by up to this many grains, so that no two are ever exactly in line or tangent, and the
/// tracer meets no ties. It is far less than `f32` can show, and far more than `f64` loses.
const SHAKE: f64 = 1.0 / 512.0;

#[derive(Clone, Copy)]
pub(in crate::baker) struct Region<'a> {
    pub ground: &'a Ground,
    pub paint: &'a Paint,
    pub field: &'a Heightfield,
    pub regions: &'a Regions,
    pub window: &'a Window,
}

/// One side of a cell of the region, beyond which the region does not go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FrameEdge {
    pub cell: IVec2,
    pub outward: IVec2,
}

impl Region<'_> {
    #[inline]
    pub(super) fn has(&self, cell: IVec2) -> bool {
        self.regions.has(cell, self.field)
    }

    /// The chart's ground at a place.
    pub(in crate::baker) fn foothold(&self, at: DVec2) -> Option<Foothold> {
        // On the frame, a place belongs to the cells on both sides, and the region's own has the last word.
        let near = [[0, 0], [1, 1], [-1, -1], [1, -1], [-1, 1]]
            .map(|way| IVec2::from(way).as_dvec2() * self.window.limits.grain);
        let own =
            near.into_iter().map(|offset| self.window.cell_at(at + offset)).find(|&cell| self.has(cell));
        own.and_then(|cell| self.foothold_in(at, cell, |span| self.regions.is_claimed(span)))
            .or_else(|| self.foothold_in(at, self.window.cell_at(at), |span| self.regions.is_charted(span)))
    }

    /// Whether there is ground all round a place, and it is the region's own. A sliver too thin to have barriers is none.
    pub(super) fn has_ground(&self, at: DVec2) -> bool {
        let corners = [[3.0, 0.0], [-1.5, 2.6], [-1.5, -2.6]]
            .map(|grains| at + DVec2::from(grains) * self.window.limits.grain);
        corners.into_iter().all(|corner| {
            self.foothold_in(corner, self.window.cell_at(at), |span| self.regions.is_claimed(span)).is_some()
        })
    }

    fn foothold_in(&self, at: DVec2, cell: IVec2, is_wanted: impl Fn(usize) -> bool) -> Option<Foothold> {
        let strip = self.field.strip_at(cell);
        let accept = |height: f64| self.field.nearest(strip, height as f32).is_some_and(&is_wanted);
        self.ground.foothold(
            at,
            self.regions.heights(strip, self.field)?,
            accept,
            self.paint,
            &self.window.limits,
        )
    }

    /// The ground's height at a vertex of the region's mesh.
    pub(in crate::baker) fn height(&self, at: DVec2) -> f32 {
        if let Some(span) = self.level_span(at) {
            return span.height;
        }
        // A vertex may lie a little too near a barrier, and then the nearest span must do.
        let roughly = || {
            let in_strip = |strip| Some(self.regions.heights(strip, self.field)?.middle());
            let first = self.field.spans[self.regions.chart[0] as usize].low;
            in_strip(self.field.strip_at(self.window.cell_at(at))).unwrap_or(first.into())
        };
        self.foothold(at).map_or_else(roughly, |foothold| foothold.height) as f32
    }

    /// The region's span at a place, if all the chart's ground there is at one height.
    #[inline]
    fn level_span(&self, at: DVec2) -> Option<&Span> {
        let strip = self.field.strip_at(self.window.cell_at(at));
        let heights = self.regions.heights(strip, self.field)?.widened(-f64::from(self.field.reach));
        let span =
            self.field.nearest(strip, heights.start as f32).filter(|&span| self.regions.is_claimed(span))?;
        (heights.length() < self.window.limits.grain).then(|| &self.field.spans[span])
    }

    /// Joins the marks of the chart's spans into whole barriers and borders again.
    pub(super) fn collect(
        &self,
        barriers: &Barriers,
        marks: &mut Vec<Mark>,
        capsules: &mut Vec<Capsule>,
        borders: &mut Vec<[DVec2; 2]>,
    ) {
        let limits = &self.window.limits;
        self.join_marks(marks);
        for same_line in marks.chunk_by_mut(|a, b| a.line == b.line) {
            same_line.sort_unstable_by(|a, b| {
                a.feature.cmp(&b.feature).then(a.along.start.total_cmp(&b.along.start))
            });
        }
        marks.dedup_by(|next, run| {
            let goes_on = (next.line, next.feature) == (run.line, run.feature)
                && next.along.start <= run.along.end + 4.0 * limits.grain;
            run.along = if goes_on { run.along.hull(next.along) } else { run.along };
            goes_on
        });
        capsules.clear();
        borders.clear();
        for &Mark { line: number, feature, along } in &*marks {
            let line = &barriers.lines[number as usize];
            // A scrap is where another barrier crosses this line, and that one is found on its own.
            if along.length() < (8.0 * limits.grain).min(line.length / 2.0) {
                continue;
            }
            if feature == Feature::Border {
                // Drawn a little too long, so that it surely crosses the next one.
                let along = along.widened(4.0 * limits.grain);
                borders.push([line.at(along.start), line.at(along.end)]);
            } else {
                let radius = if feature == Feature::Ledge { limits.ledge_margin } else { limits.radius };
                capsules.push(Capsule { axis: shaken(line, along, number, limits.grain), radius });
            }
        }
    }

    /// The parts of stretches that lie in the chart, in the order of their lines.
    fn join_marks(&self, joined: &mut Vec<Mark>) {
        let Heightfield { spans, marks, mark_numbers, .. } = self.field;
        // A set of bits puts the marks in order without sorting.
        let mut words = vec![0_u64; marks.len().div_ceil(64)];
        for span in
            self.regions.chart.iter().chain(&self.regions.contested).map(|&span| &spans[span as usize])
        {
            for place in span.marks.clone() {
                let mark = mark_numbers[place as usize];
                words[mark as usize / 64] |= 1 << (mark % 64);
            }
        }
        joined.clear();
        for (first, mut word) in (0..).step_by(64).zip(words) {
            while word != 0 {
                let mark = marks[first + word.trailing_zeros() as usize];
                match joined.last_mut() {
                    Some(run)
                        if (run.line, run.feature, run.along.end)
                            == (mark.line, mark.feature, mark.along.start) =>
                    {
                        run.along.end = mark.along.end;
                    }
                    _ => joined.push(mark),
                }
                word &= word - 1;
            }
        }
    }

    /// The straight run of the frame that an edge is part of: its first edge, its line, and the edge that follows it.
    pub(super) fn frame_run(&self, edge: FrameEdge) -> (FrameEdge, Line, FrameEdge) {
        let FrameEdge { outward, .. } = edge;
        let ahead = outward.perp();
        let is_edge = |cell: IVec2| self.has(cell) && !self.has(cell + outward);
        let end = |step: IVec2| {
            std::iter::successors(Some(edge.cell), |&cell| Some(cell + step).filter(|&it| is_edge(it))).last()
        };
        let [first, last] = [-ahead, ahead].map(|step| end(step).unwrap_or(edge.cell));
        let next = match self.has(last + ahead) {
            true => FrameEdge { cell: last + ahead + outward, outward: -ahead },
            false => FrameEdge { cell: last, outward: ahead },
        };
        let [from, to] = [self.cell_corner(first, outward - ahead), self.cell_corner(last, outward + ahead)];
        let line =
            Line { origin: from, direction: ahead.as_dvec2(), length: (to - from).abs().element_sum() };
        (FrameEdge { cell: first, outward }, line, next)
    }

    /// The tile's borders cut its outermost cells in half.
    pub(super) fn cell_corner(&self, cell: IVec2, towards: IVec2) -> DVec2 {
        ((cell.as_dvec2() + 0.5 * towards.as_dvec2()) * self.window.cell).clamp(DVec2::ZERO, self.window.size)
    }
}

/// A part of a line, moved by a hair that its number decides, so that every region moves it alike.
fn shaken(line: &Line, along: Interval, number: u32, grain: f64) -> Line {
    let noise = xxhash_rust::xxh3::xxh3_128(&number.to_le_bytes());
    let [shift, start, end] =
        [0, 40, 80].map(|bit| f64::from((noise >> bit) as i32) / f64::from(i32::MAX) * SHAKE * grain);
    let whole = Line::new(line.origin + line.right() * start, line.end() + line.right() * end);
    Line { origin: whole.at(along.start + shift), length: along.length(), ..whole }
}
