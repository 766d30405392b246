//! Measures what stops the real agent on a way that an eased one takes.
//!
//! A measure is given only if it lies between the present setting and the eased one, so the numbers always agree.

use glam::Vec3;

use super::divide::{closest_approach, measure_divide};
use super::measure::{apart, slope_degrees, width};
use super::place::{ignored_floor, island_at, too_low, too_steep};
use super::remedy::{Easing, Remedy};
use super::trial::{Blocked, Way, island_areas};
use super::{Explanation, Reason};
use crate::level::{Hit, Stop};

/// The stretches of a way that lead from one island of the real mesh to another.
pub(super) struct Bottleneck<'a> {
    route: Blocked<'a>,
    way: &'a Way,
    /// Points of the way, half a cell apart, each with the floor there.
    stretches: Vec<Vec<(Vec3, Option<Hit>)>>,
}

impl<'a> Bottleneck<'a> {
    pub(super) fn new(route: Blocked<'a>, way: &'a Way) -> Self {
        let (collider, recipe) = (route.collider, route.collider.recipe);
        let (mut stretches, mut stretch, mut last_island) = (Vec::new(), Vec::new(), None);
        for (leg, &[from, to]) in way.points.array_windows().enumerate() {
            if way.links.contains(&leg) {
                stretches.extend(Some(std::mem::take(&mut stretch)).filter(|stretch| stretch.len() > 1));
                last_island = island_at(route.mesh, collider, to);
                continue;
            }
            let count = (apart(from, to) / (recipe.cell_size / 2.0)).ceil().max(1.0);
            for point in (0..=count as u32).map(|step| from.lerp(to, step as f32 / count)) {
                // The mesh smooths a step into a ramp, so the true floor may be well over or under it.
                let floor = collider.floor(point, collider.stride_height(), recipe.height);
                let floor = floor.or_else(|| collider.floor(point, recipe.height, 0.0));
                let island = island_at(route.mesh, collider, floor.map_or(point, |floor| floor.point));
                stretch.push((point, floor));
                if island.is_some() {
                    let done = std::mem::replace(&mut stretch, vec![(point, floor)]);
                    stretches.extend(
                        (std::mem::replace(&mut last_island, island) != island && done.len() > 1)
                            .then_some(done),
                    );
                }
            }
        }
        Self { route, way, stretches }
    }

    /// The middle of the first stretch that leaves the start's side.
    pub(super) fn middle(&self) -> Vec3 {
        let is_beyond = |&(point, _): &(Vec3, Option<Hit>)| {
            island_at(self.route.mesh, self.route.collider, point)
                .is_none_or(|it| !self.route.sides[0][it as usize])
        };
        let first = self.stretches.iter().find(|stretch| stretch.last().is_some_and(is_beyond));
        first.map_or_else(|| closest_approach(&self.route)[0], |stretch| stretch[stretch.len() / 2].0)
    }

    /// What makes an easing necessary.
    pub(super) fn cause(&self, easing: Easing) -> Explanation {
        let (reason, vague, measured) = match easing.remedy {
            Remedy::Radius | Remedy::LedgeMargin => (Reason::Radius, "a tight spot", self.narrowest(easing)),
            Remedy::Height => (Reason::Headroom, "a low ceiling", self.lowest_ceiling(easing)),
            Remedy::Climb | Remedy::MinTread => (Reason::Step, "a step", self.highest_step(easing)),
            Remedy::Slope | Remedy::AreaSlope(_) => (Reason::Slope, "steep ground", self.steepest(easing)),
            Remedy::Walkable(area) => {
                (Reason::BlockedArea, "an area that is not walkable", Some(self.forbidden(area)))
            }
            Remedy::TwoSided => (Reason::NoGeometry, "a floor that looks down", self.looking_down()),
            Remedy::Ignored => (Reason::NoGeometry, "a floor that is left out", self.left_out()),
            Remedy::Bounds => (Reason::OutOfBounds, "the edge of the bounds", None),
            Remedy::IslandArea => {
                (Reason::SmallIsland, "an island that is too small", self.smallest_island(easing))
            }
            Remedy::MaxGap => (Reason::Gap, "a gap in the floor", self.crack(easing)),
            Remedy::JumpDistance => (Reason::Gap, "a gap in the floor", self.furthest_link(easing, apart)),
            Remedy::DropHeight => {
                (Reason::Step, "a drop", self.furthest_link(easing, |from, to| from.y - to.y))
            }
            Remedy::JumpRise | Remedy::ClimbHeight => {
                (Reason::Step, "a ledge or a wall", self.furthest_link(easing, |from, to| to.y - from.y))
            }
        };
        measured.unwrap_or_else(|| {
            let (collider, at) = (self.route.collider, self.middle());
            collider.answer(reason, at, format!("{vague} shuts the way near {}", collider.spell_place(at)))
        })
    }

    fn samples(&self) -> impl Iterator<Item = (Vec3, Option<Hit>)> {
        self.stretches.iter().flatten().copied()
    }

    fn floors(&self) -> impl Iterator<Item = Hit> {
        self.samples().filter_map(|(_, floor)| floor)
    }

    /// Whether a measure lies between the present setting and the eased one, give or take rounding.
    fn agrees(&self, measure: f32, easing: Easing) -> bool {
        let (Easing { from, to, .. }, slack) =
            (easing, f64::from(self.route.collider.recipe.height) / 1000.0);
        (from.min(to) - slack..=from.max(to) + slack).contains(&measure.into())
    }

    fn narrowest(&self, easing: Easing) -> Option<Explanation> {
        let (collider, needed) = (self.route.collider, 2.0 * easing.from as f32);
        let floors = self.floors().step_by(self.floors().count() / 200 + 1);
        let narrows = floors.filter_map(|floor| {
            Some((collider.narrows(floor.point, needed, self.way.mesh.agent_height())?, floor))
        });
        let widths = narrows.map(|(sides, floor)| (width(&sides), (sides, floor)));
        let (sides, floor) =
            middle_of_least(widths.filter(|(width, _)| self.agrees(width / 2.0, easing)), needed / 200.0)?;
        let at = sides[0].point().midpoint(sides[1].point()).with_y(floor.point.y);
        let kind = if matches!(sides, [Stop::Wall(_), Stop::Wall(_)]) { "gap" } else { "ground" };
        let (place, [has, needs]) =
            (collider.spell_place(at), [width(&sides), needed].map(|it| collider.spell_length(it)));
        let more = if has == needs { "more than " } else { "" };
        let message = format!("the {kind} at {place} is {has} wide, the agent needs {more}{needs}");
        Some(collider.answer(Reason::Radius, at, message))
    }

    fn lowest_ceiling(&self, easing: Easing) -> Option<Explanation> {
        let collider = self.route.collider;
        let headrooms =
            self.floors().filter_map(|it| Some((collider.low_ceiling(it.point)?.point.y - it.point.y, it)));
        let agreeing = headrooms.filter(|&(headroom, _)| self.agrees(headroom, easing));
        too_low(collider, middle_of_least(agreeing, collider.recipe.height / 1000.0)?)
    }

    fn steepest(&self, easing: Easing) -> Option<Explanation> {
        let collider = self.route.collider;
        let steep = self
            .floors()
            .filter(|&it| !collider.is_level_enough(it) && f64::from(slope_degrees(it)) <= easing.to + 0.05);
        too_steep(collider, middle_of_least(steep.map(|floor| (-slope_degrees(floor), floor)), 0.1)?)
    }

    /// One riser, or else those that follow too closely for a foot to rest between.
    fn highest_step(&self, easing: Easing) -> Option<Explanation> {
        let (collider, recipe) = (self.route.collider, self.route.collider.recipe);
        let rise = |[one, other]: &[Hit; 2]| (other.point.y - one.point.y).abs();
        let agrees = |pair: &[Hit; 2]| {
            rise(pair) > recipe.climb
                && (easing.remedy == Remedy::MinTread || self.agrees(rise(pair), easing))
        };
        let highest = |samples: usize| {
            let pairs =
                self.stretches.iter().flat_map(|stretch| stretch.iter().zip(stretch.iter().skip(samples)));
            let pairs = pairs
                .filter_map(|(one, other)| Some([one.1?, other.1?]))
                .filter(|it| rise(it) > recipe.climb);
            let pairs = pairs.map(|pair| if samples == 1 { collider.riser(pair) } else { pair });
            pairs.filter(agrees).max_by(|a, b| rise(a).total_cmp(&rise(b)))
        };
        let tread = (2.0 * recipe.footing.min_tread / recipe.cell_size).ceil() as usize + 1;
        let (pair, what) = highest(1)
            .map(|it| (it, ""))
            .or_else(|| Some((highest(tread)?, ", with too shallow a tread to rest on")))?;
        let top = if pair[0].point.y > pair[1].point.y { pair[0] } else { pair[1] };
        let [has, climbs] = [rise(&pair), recipe.climb].map(|length| collider.spell_length(length));
        let at = pair[0].point.midpoint(pair[1].point).with_y(pair[0].point.y);
        let (place, culprit) = (collider.spell_place(at), collider.spell_culprit("step", top));
        let message = format!("the step at {place} is {has} high{what}, the agent climbs {climbs}{culprit}");
        Some(collider.answer(Reason::Step, at, message))
    }

    fn forbidden(&self, area: usize) -> Explanation {
        let (collider, name, at) = (self.route.collider, &self.route.settings.areas[area].0, self.middle());
        let inside =
            self.floors().filter(|&floor| collider.recipe.areas[collider.area(floor).index()].name == *name);
        let at = middle_of_least(inside.map(|floor| (0.0, floor.point)), 0.0).unwrap_or(at);
        let message =
            format!("area {name:?}, which is not walkable, shuts the way at {}", collider.spell_place(at));
        collider.answer(Reason::BlockedArea, at, message)
    }

    fn looking_down(&self) -> Option<Explanation> {
        let (collider, rise) = (self.route.collider, self.route.collider.stride_height() * Vec3::Y);
        let faces =
            self.samples().filter_map(|(point, _)| collider.cast(point + rise, point - rise, |_| true));
        let face = middle_of_least(faces.filter(|face| face.normal.y < 0.0).map(|face| (0.0, face)), 0.0)?;
        let (place, culprit) = (collider.spell_place(face.point), collider.spell_culprit("floor", face));
        let message = format!("the floor at {place} looks down, so its faces need turning{culprit}");
        Some(collider.answer(Reason::NoGeometry, face.point, message))
    }

    fn left_out(&self) -> Option<Explanation> {
        let collider = self.route.collider;
        let floor = ignored_floor(collider, self.middle())?;
        let (place, culprit) = (collider.spell_place(floor.point), collider.spell_culprit("floor", floor));
        let message = format!("the floor at {place} is left out, by [ignore] or as a volume{culprit}");
        Some(collider.answer(Reason::NoGeometry, floor.point, message))
    }

    fn smallest_island(&self, easing: Easing) -> Option<Explanation> {
        let (collider, areas) = (self.route.collider, island_areas(&self.way.mesh));
        let landings = self.way.links.iter().map(|&leg| self.way.points[leg + 1]);
        let sized =
            landings.filter_map(|at| Some((areas[island_at(&self.way.mesh, collider, at)? as usize], at)));
        let (area, at) = sized.filter(|(area, _)| *area < easing.from).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let (place, unit, least) = (collider.spell_place(at), collider.recipe.unit, easing.from);
        let culprit = collider
            .floor(at, collider.knee_height(), collider.knee_height())
            .map(|it| collider.spell_culprit("floor", it));
        let culprit = culprit.unwrap_or_default();
        let message =
            format!("the island at {place} has {area:.2} {unit}², and `min_island_area` is {least}{culprit}");
        Some(collider.answer(Reason::SmallIsland, at, message))
    }

    fn crack(&self, easing: Easing) -> Option<Explanation> {
        let [near, far] = closest_approach(&self.route);
        let divide = measure_divide(self.route.collider, near, far)?;
        self.agrees(divide.span, easing).then_some(divide.explanation)
    }

    /// The link of the way that goes furthest by some measure.
    fn furthest_link(&self, easing: Easing, measure: impl Fn(Vec3, Vec3) -> f32) -> Option<Explanation> {
        let legs = self.way.links.iter().map(|&leg| (self.way.points[leg], self.way.points[leg + 1]));
        let divides = legs.filter_map(|(from, to)| {
            let divide = measure_divide(self.route.collider, from, to)?;
            Some((
                if easing.remedy == Remedy::JumpDistance { divide.span } else { measure(from, to) },
                divide,
            ))
        });
        let agreeing = divides.filter(|&(measure, _)| measure > 0.0 && self.agrees(measure, easing));
        agreeing.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, divide)| divide.explanation)
    }
}

/// The middle one of those that are within `slack` of the least.
fn middle_of_least<T>(measured: impl Iterator<Item = (f32, T)>, slack: f32) -> Option<T> {
    let mut measured: Vec<_> = measured.collect();
    let least = measured.iter().map(|(value, _)| *value).reduce(f32::min)?;
    measured.retain(|(value, _)| *value <= least + slack);
    let middle = measured.len() / 2;
    measured.into_iter().nth(middle).map(|(_, item)| item)
}
