//! Traces each region's outline: marching squares, on a surface with many floors.
//!
//! Every step out of a region is an *exit*, and gives one point: where the step meets the agent's radius, the
//! border of another area, or the tile's border. Consecutive exits lie on one square of four samples, so a raw
//! outline never crosses itself. Where normals show a corner between two exits, its tip is added, as in dual
//! contouring (Ju and others, 2002).

use glam::Vec2;

use super::regions::{Region, Regions};
use crate::baker::plan::{self, Plane, Segment};
use crate::baker::surface::{Direction, Erosion, Paint, Surface};
use crate::baker::voxel::Columns;
use crate::baker::window::Window;

/// What lies beyond a stretch of outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beyond {
    Wall,
    Seam,
    Region(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    /// Three outlines meet here, or two borders of the tile.
    Junction,
    /// A corner's tip. It may lie outside its square, so the outline is certain to be sound only without it.
    Tip,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub at: Vec2,
    pub floor: Plane,
    pub role: Role,
    /// Of the edge that starts here. The region is on its left.
    pub beyond: Beyond,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Exit {
    foothold: u32,
    direction: Direction,
}

/// An exit, placed.
#[derive(Clone, Copy)]
struct Crossing {
    exit: Exit,
    point: Point,
    /// The barrier that a wall keeps its distance from.
    barrier: Option<Segment>,
}

pub(in crate::baker) struct Tracer<'a> {
    pub surface: &'a Surface,
    pub erosion: &'a Erosion,
    pub regions: &'a Regions,
    pub columns: &'a Columns,
    pub paint: &'a Paint<'a>,
    pub window: &'a Window,
}

impl Tracer<'_> {
    /// Calls `each` with every ring of a region. `traced` has a bit for each foothold's exits.
    pub(super) fn trace(&self, region: &Region, traced: &mut [u8], mut each: impl FnMut(&mut Vec<Point>)) {
        let mut ring = Vec::new();
        for &(foothold, direction) in self.regions.rim(region) {
            let start = Exit { foothold, direction };
            if traced[foothold as usize] & direction.bit() != 0 || !self.leaves_region(start) {
                continue;
            }
            ring.clear();
            let mut from = self.cross(start);
            loop {
                traced[from.exit.foothold as usize] |= from.exit.direction.bit();
                let to = self.cross(self.next_exit(from.exit));
                self.add_edge(&from, &to, &mut ring);
                if to.exit == start {
                    break;
                }
                from = to;
            }
            each(&mut ring);
        }
    }

    fn ahead(&self, exit: Exit) -> u32 {
        self.surface.step(exit.foothold, exit.direction)
    }

    fn leaves_region(&self, exit: Exit) -> bool {
        self.regions.of(self.ahead(exit)) != self.regions.of(exit.foothold)
    }

    /// Takes the step, and faces along the next side of the square that is being walked round.
    fn round_corner(&self, exit: Exit) -> Exit {
        Exit { foothold: self.ahead(exit), direction: exit.direction.right() }
    }

    fn next_exit(&self, exit: Exit) -> Exit {
        let mut next = Exit { direction: exit.direction.left(), ..exit };
        while !self.leaves_region(next) {
            next = self.round_corner(next);
        }
        next
    }

    #[inline]
    fn cross(&self, exit: Exit) -> Crossing {
        let foothold = self.surface.foothold(exit.foothold);
        let (first, last) = (self.window.first, self.window.last);
        let on_border = [foothold.x == last, foothold.z == last, foothold.x == first, foothold.z == first];
        let mut point = Point {
            at: foothold.at(),
            floor: foothold.plane(self.columns),
            role: Role::Plain,
            beyond: Beyond::Seam,
        };
        let mut barrier = None;
        if on_border[exit.direction as usize] {
            if on_border.iter().filter(|&&on| on).count() == 2 {
                point.role = Role::Junction;
            }
        } else if let Some(region) = self.regions.of(self.ahead(exit)) {
            point = self.border_point(exit, region);
        } else {
            let stop = self.erosion.stop(self.surface, exit.foothold, exit.direction);
            point.at += exit.direction.vector() * self.off_the_samples(stop.travel);
            point.beyond = Beyond::Wall;
            barrier = self.erosion.barrier_behind(stop);
        }
        Crossing { exit, point, barrier }
    }

    fn off_the_samples(&self, travel: f32) -> f32 {
        travel.clamp(self.window.margin, 1.0 - self.window.margin)
    }

    /// Where a step passes from one region to another. Both regions get the same bits.
    fn border_point(&self, exit: Exit, region: u32) -> Point {
        let ends = [exit.foothold, self.ahead(exit)];
        let [from, to] = [ends[0].min(ends[1]), ends[0].max(ends[1])].map(|end| self.surface.foothold(end));
        let (mut low, mut high) = (0.0f32, 1.0);
        while from.area != to.area && high - low > 0.002 {
            let middle = low.midpoint(high);
            let at = from.at().lerp(to.at(), middle);
            let area = self.paint.area_at(at, from.height.midpoint(to.height), self.columns, self.window);
            *(if area == Some(from.area) { &mut low } else { &mut high }) = middle;
        }
        let at = from.at() + (to.at() - from.at()) * self.off_the_samples(low.midpoint(high));
        let [here, there] = [from, to].map(|end| end.plane(self.columns));
        let floor = Plane {
            gradient: here.gradient.midpoint(there.gradient),
            offset: here.offset.midpoint(there.offset),
        };
        Point { at, floor, role: Role::Plain, beyond: Beyond::Region(region) }
    }

    fn add_edge(&self, from: &Crossing, to: &Crossing, ring: &mut Vec<Point>) {
        match (from.point.beyond, to.point.beyond) {
            // A seam is straight: only its ends and the tile's corners count.
            (Beyond::Seam, _) if from.point.role == Role::Plain || from.point.at == to.point.at => {}
            (Beyond::Seam, _) | (_, Beyond::Seam) => ring.push(Point { beyond: Beyond::Seam, ..from.point }),
            (Beyond::Wall, Beyond::Wall) => {
                ring.push(from.point);
                ring.extend(self.tip(from, to));
            }
            _ => {
                ring.push(from.point);
                ring.extend(
                    self.junction(to.exit).map(|junction| Point { beyond: to.point.beyond, ..junction }),
                );
            }
        }
    }

    fn tip(&self, from: &Crossing, to: &Crossing) -> Option<Point> {
        let (start, end, barriers) = (from.point.at, to.point.at, [from.barrier?, to.barrier?]);
        let (arriving, leaving) = (start - barriers[0].nearest(start), end - barriers[1].nearest(end));
        let (is_recess, alignment) = (arriving.perp_dot(leaving) > 0.0, arriving.dot(leaving));
        let is_straight =
            alignment * alignment.abs() > 0.9 * arriving.length_squared() * leaving.length_squared();
        if is_straight || !(is_recess || self.window.is_slim()) {
            return None;
        }
        let at = plan::crossing(start, arriving.perp(), end, leaving.perp())?;
        // A slim agent's tip could be past a barrier and yet clear of it, so both must be walls that come there.
        let radius = self.window.radius;
        let is_held = |barrier: &Segment| {
            barrier.length > 0.75 && barrier.distance_squared(at) < (radius * 1.42 + 0.2).powi(2)
        };
        let (first, last) = (f32::from(self.window.first), f32::from(self.window.last));
        let is_sound = at.distance_squared(start).max(at.distance_squared(end)) < 2.5
            && ((at - start).perp_dot(end - at) > 0.0) == is_recess
            && (radius > 1.0 || barriers.iter().all(is_held))
            && at.min_element() > first
            && at.max_element() < last
            && [from, to].iter().all(|end| self.erosion.is_point_clear(self.surface, end.exit.foothold, at));
        is_sound.then_some(Point { at, role: Role::Tip, ..from.point })
    }

    /// The point where the outlines in one square meet, unless they are just the two sides of one border.
    /// Every region in the square gets the same bits.
    fn junction(&self, exit: Exit) -> Option<Point> {
        let corners = self.corners_round(exit);
        let is_walled = |exit: &Exit| self.regions.of(self.ahead(*exit)).is_none();
        let borders = corners.iter().filter(|exit| !is_walled(exit) && self.leaves_region(**exit));
        let wall = corners.last().filter(|last| is_walled(last));
        if wall.is_none() && borders.clone().count() == 2 {
            return None;
        }
        let points: Vec<_> = borders.map(|&border| self.cross(border)).collect();
        let mean = |keep: &dyn Fn(&&Crossing) -> bool| {
            let kept = points.iter().filter(keep);
            kept.clone().map(|crossing| crossing.point.at).sum::<Vec2>() / kept.count() as f32
        };
        let at = if let Some(&wall) = wall {
            let other_wall = Exit { direction: corners[0].direction.right(), ..corners[0] };
            let [from, to] = [other_wall, wall].map(|exit| self.cross(exit).point.at);
            Segment::new(from.lerp(to, 0.2), from.lerp(to, 0.8)).nearest(mean(&|_| true))
        } else {
            let runs_along_x = |crossing: &&Crossing| crossing.exit.direction.vector().y == 0.0;
            Vec2::new(mean(&runs_along_x).x, mean(&|crossing| !runs_along_x(crossing)).y)
        };
        Some(Point { at, role: Role::Junction, ..points[0].point })
    }

    /// The steps round a square, in an order that does not depend on which of them is given: from wall to
    /// wall, or else from the lowest foothold.
    fn corners_round(&self, exit: Exit) -> Vec<Exit> {
        let mut corners = vec![exit];
        loop {
            let last = corners[corners.len() - 1];
            if self.regions.of(self.ahead(last)).is_none() {
                break;
            }
            let next = self.round_corner(last);
            if next == exit {
                let lowest = (0..corners.len()).min_by_key(|&index| corners[index].foothold).unwrap_or(0);
                corners.rotate_left(lowest);
                return corners;
            }
            corners.push(next);
        }
        loop {
            let back = Exit { direction: corners[0].direction.right(), ..corners[0] };
            if self.regions.of(self.ahead(back)).is_none() {
                return corners;
            }
            corners.insert(0, Exit { foothold: self.ahead(back), direction: back.direction.opposite() });
        }
    }
}
