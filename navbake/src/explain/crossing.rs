//! Measures the spot at which a more lenient agent gets through.

use glam::Vec3;

use super::measure::{apart, slope_degrees, width};
use super::place::{island_at, unfit};
use super::trial::Trial;
use super::{Explanation, Reason};
use crate::level::{Hit, Scenery, Stop};

/// The floors along the first stretch of a way that leads out of the start's reach.
pub(super) struct Crossing<'a> {
    scenery: &'a Scenery<'a>,
    floors: Vec<Hit>,
    start: Vec3,
}

impl<'a> Crossing<'a> {
    pub(super) fn new(trial: &Trial<'a>, way: &[Vec3], near_side: &[bool]) -> Self {
        let scenery = trial.scenery;
        let (step, height) = (scenery.recipe.cell_size / 2.0, scenery.recipe.height);
        let points = way.windows(2).flat_map(|leg| {
            let count = (apart(leg[0], leg[1]) / step).ceil().max(1.0);
            (1..=count as u32).map(move |n| leg[0].lerp(leg[1], n as f32 / count))
        });
        let mut floors = Vec::new();
        for point in points {
            // The mesh smooths a step into a ramp, so the true floor may be well over or under it.
            let floor = scenery
                .floor(point, scenery.stride_height(), height)
                .or_else(|| scenery.floor(point, height, 0.0));
            let Some(floor) = floor else { continue };
            let is_near =
                island_at(trial.mesh, scenery, floor.point).map(|island| near_side[island as usize]);
            if is_near == Some(true) {
                floors.clear();
            }
            floors.push(floor);
            if is_near == Some(false) {
                break;
            }
        }
        Self { scenery, floors, start: trial.ends[0] }
    }

    /// The worst spot of this kind, if any is past the agent's limit. A face over `steepest` degrees
    /// is so short that the lenient agent took it as a step.
    pub(super) fn measure(&self, reason: Reason, steepest: f32) -> Option<Explanation> {
        let (scenery, floors) = (self.scenery, self.floors.iter().copied());
        let headroom =
            |floor: Hit| scenery.low_ceiling(floor.point).map(|ceiling| ceiling.point.y - floor.point.y);
        let worst = match reason {
            Reason::Radius => return self.narrowest(),
            Reason::Step => return self.highest_step(),
            Reason::Slope => {
                let walked = floors.filter(|&floor| slope_degrees(floor) <= steepest);
                self.least(walked.map(|floor| (floor.normal.y, floor)), 0.001)
            }
            Reason::Headroom => {
                self.least(floors.filter_map(|floor| Some((headroom(floor)?, floor))), self.slack())
            }
            _ => {
                self.least(floors.filter_map(|floor| scenery.blocked_area(floor).map(|_| (0.0, floor))), 0.0)
            }
        };
        unfit(scenery, worst?).filter(|answer| answer.reason == reason)
    }

    /// The middle one of those that are within `slack` of the least.
    fn least<T>(&self, measured: impl Iterator<Item = (f32, T)>, slack: f32) -> Option<T> {
        let mut measured: Vec<_> = measured.collect();
        let least = measured.iter().map(|(value, _)| *value).reduce(f32::min)?;
        measured.retain(|(value, _)| *value <= least + slack);
        let middle = measured.len() / 2;
        measured.into_iter().nth(middle).map(|(_, item)| item)
    }

    fn slack(&self) -> f32 {
        self.scenery.recipe.cell_size / 100.0
    }

    fn narrowest(&self) -> Option<Explanation> {
        let scenery = self.scenery;
        let needed = 2.0 * scenery.recipe.radius;
        let limit = needed + 2.0 * scenery.recipe.cell_size;
        let floors = self.floors.iter().step_by(self.floors.len() / 200 + 1);
        let widths = floors.filter_map(|floor| {
            scenery.narrows(floor.point, limit).map(|sides| (width(&sides), (sides, floor)))
        });
        let (sides, floor) = self.least(widths.filter(|(width, _)| *width <= limit), self.slack())?;
        let at = sides[0].point().midpoint(sides[1].point()).with_y(floor.point.y);
        let kind = if matches!(sides, [Stop::Wall(_), Stop::Wall(_)]) { "gap" } else { "ground" };
        let (place, [has, needs]) =
            (scenery.spell_place(at), [width(&sides), needed].map(|it| scenery.spell_length(it)));
        let but = if width(&sides) > needed { ", too little to spare for cells of this size" } else { "" };
        Some(scenery.answer(
            Reason::Radius,
            at,
            format!("the {kind} at {place} is {has} wide, the agent needs {needs}{but}"),
        ))
    }

    fn highest_step(&self) -> Option<Explanation> {
        let (scenery, rise) = (self.scenery, |pair: &[Hit]| (pair[1].point.y - pair[0].point.y).abs());
        let pair = self.floors.windows(2).max_by(|a, b| rise(a).total_cmp(&rise(b)))?;
        let top = if pair[0].point.y > pair[1].point.y { pair[0] } else { pair[1] };
        let [has, climbs] = [rise(pair), scenery.recipe.climb].map(|length| scenery.spell_length(length));
        let at = pair[0].point.midpoint(pair[1].point).with_y(pair[0].point.y);
        let (place, culprit) = (scenery.spell_place(at), scenery.spell_culprit("step", top));
        let message = format!("the step at {place} is {has} high, the agent climbs {climbs}{culprit}");
        (rise(pair) > scenery.recipe.climb).then(|| scenery.answer(Reason::Step, at, message))
    }

    /// The agent fits, and yet the cells lose the way: in a tight spot, or else on steps.
    pub(super) fn too_coarse(&self) -> Explanation {
        self.narrowest().unwrap_or_else(|| {
            let (scenery, at) = (self.scenery, self.middle());
            let (place, cells) = (scenery.spell_place(at), scenery.spell_length(scenery.recipe.cell_size));
            scenery.answer(
                Reason::Step,
                at,
                format!("cells of {cells} are too coarse for the steps at {place}"),
            )
        })
    }

    fn middle(&self) -> Vec3 {
        self.floors.get(self.floors.len() / 2).map_or(self.start, |floor| floor.point)
    }

    /// The cause lies beside the way and not on it, within the radius.
    pub(super) fn unmeasured(&self, reason: Reason) -> Explanation {
        let at = self.middle();
        let cause = match reason {
            Reason::Headroom => "a low ceiling",
            Reason::Slope => "steep ground",
            Reason::Step => "a step",
            Reason::BlockedArea => "an area that is not walkable",
            _ => "an obstacle",
        };
        self.scenery.answer(
            reason,
            at,
            format!("{cause} leaves too little room at {}", self.scenery.spell_place(at)),
        )
    }
}
