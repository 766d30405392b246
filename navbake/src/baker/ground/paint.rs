//! The areas that volumes give to the ground inside them.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use navquery::AreaId;

use crate::baker::boxes::Bounds;
use crate::baker::plan::{self, Interval, Line};
use crate::baker::window::Window;
use crate::level::Volume;
use crate::rings;

/// A volume in the tile's frame.
#[derive(Debug)]
pub(in crate::baker) struct Prism {
    pub area: AreaId,
    pub ring: Vec<Vec2>,
    pub heights: Interval,
    pub bounds: Bounds,
}

impl Prism {
    pub(in crate::baker) fn new(volume: &Volume, window: &Window) -> Self {
        let local = |corner: &Vec2| window.to_local(Vec3::new(corner.x, 0.0, corner.y)).xz();
        let ring: Vec<_> = volume.ring.iter().map(local).collect();
        let heights = Interval::new(volume.bottom.into(), volume.top.into()).widened(window.limits.slack);
        let [low, high] = plan::bounds(ring.iter().copied());
        let bounds = Bounds::flat(low.as_dvec2(), high.as_dvec2(), 0.0).between(heights);
        Self { area: volume.area, ring, heights, bounds }
    }

    pub(super) fn contains(&self, at: DVec2, height: f64) -> bool {
        self.heights.contains(height) && rings::holds(&self.ring, at.as_vec2())
    }

    /// The parts inside it, seen from above, of the endless line at `v` beside another.
    pub(in crate::baker) fn parts_inside(&self, line: &Line, v: f64) -> Vec<Interval> {
        let crossing = |[from, to]: [Vec2; 2]| {
            let (from, to) = (line.measure(from.as_dvec2()), line.measure(to.as_dvec2()));
            ((from.y > v) != (to.y > v)).then(|| from.x + (to.x - from.x) * (v - from.y) / (to.y - from.y))
        };
        let mut crossings: Vec<f64> = rings::edges(&self.ring).filter_map(crossing).collect();
        crossings.sort_by(f64::total_cmp);
        crossings.as_chunks().0.iter().map(|&[start, end]| Interval::new(start, end)).collect()
    }
}

#[derive(Debug, Default)]
pub(in crate::baker) struct Paint {
    /// A later one beats an earlier one.
    pub prisms: Vec<Prism>,
    /// For each area.
    pub walkable: Vec<bool>,
}

impl Paint {
    /// The area at a place on a face whose own area is `bare`.
    pub(in crate::baker) fn area(&self, at: DVec2, height: f64, bare: AreaId) -> AreaId {
        self.prisms.iter().rfind(|prism| prism.contains(at, height)).map_or(bare, |prism| prism.area)
    }

    #[inline]
    pub(in crate::baker) fn is_walkable(&self, area: AreaId) -> bool {
        self.walkable[area.index()]
    }
}
