//! The settings that might open a route, and the least turn of each that does.

use glam::Vec3;

use super::trial::Trial;
use super::{Change, Reason};
use crate::level::{Recipe, tidy};
use crate::{BakeError, Settings};

/// Steeper ground than this is a wall to anyone.
pub(super) const STEEPEST: f64 = 80.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Knob {
    Radius,
    Height,
    Climb,
    Slope,
}

/// Settings under which a route is open.
pub(super) struct Opening {
    pub(super) reason: Reason,
    pub(super) way: Vec<Vec3>,
    /// The slope limit on that way.
    pub(super) steepest: f32,
    /// How many times smaller or larger the setting became.
    pub(super) effort: f64,
    pub(super) changes: Vec<Change>,
    /// "a radius of 0.25 m passes"
    pub(super) advice: String,
}

/// The smallest change of one setting that opens the route within the trial's window.
pub(super) fn least_opening(trial: &Trial) -> Result<Option<Opening>, BakeError> {
    let mut openings = Vec::new();
    for knob in [Knob::Radius, Knob::Height, Knob::Climb, Knob::Slope] {
        openings.extend(knob.opening(trial)?);
    }
    for (name, _) in trial.settings.areas.iter().filter(|(_, area)| !area.walkable) {
        let mut changed = trial.settings.clone();
        changed
            .areas
            .iter_mut()
            .filter(|(other, _)| other == name)
            .for_each(|(_, area)| area.walkable = true);
        openings.extend(trial.way(&changed)?.map(|way| Opening {
            reason: Reason::BlockedArea,
            way,
            steepest: trial.scenery.recipe.slope_degrees,
            effort: 1.0,
            changes: vec![Change::new(format!("areas.{}.walkable", toml::Value::from(name.as_str())), true)],
            advice: "the route opens with `walkable = true`".into(),
        }));
    }
    Ok(openings.into_iter().min_by(|a, b| a.effort.total_cmp(&b.effort)))
}

/// A way for a small, nimble agent that may walk anywhere, for a route that no one setting opens.
pub(super) fn any_way(trial: &Trial) -> Result<Option<Vec<Vec3>>, BakeError> {
    let Recipe { radius, height, climb, slope_degrees, .. } = *trial.scenery.recipe;
    let mut changed = with_cells_held(trial);
    changed.areas.iter_mut().for_each(|(_, area)| area.walkable = true);
    *Knob::Radius.of(&mut changed) = Some(f64::from(radius) / 4.0);
    *Knob::Height.of(&mut changed) = Some(f64::from(height) / 2.0);
    *Knob::Climb.of(&mut changed) = Some(f64::from(climb.max(height * 0.45)));
    *Knob::Slope.of(&mut changed) = Some(f64::from(slope_degrees).max(STEEPEST));
    trial.way(&changed)
}

/// The default cell size follows the radius, which would make trials of small radii slow.
fn with_cells_held(trial: &Trial) -> Settings {
    let mut settings = trial.settings.clone();
    settings.voxels.cell_size.get_or_insert(tidy(trial.scenery.recipe.cell_size.into()));
    settings
}

impl Knob {
    fn of(self, settings: &mut Settings) -> &mut Option<f64> {
        match self {
            Self::Radius => &mut settings.agent.radius,
            Self::Height => &mut settings.agent.height,
            Self::Climb => &mut settings.agent.climb,
            Self::Slope => &mut settings.agent.slope,
        }
    }

    /// The present value, and round ones from the nearest to the most lenient that makes sense.
    fn ladder(self, recipe: &Recipe) -> (f64, Vec<f64>) {
        let [radius, height, climb, slope] =
            [recipe.radius, recipe.height, recipe.climb, recipe.slope_degrees]
                .map(|value| tidy(value.into()));
        let (now, last, step) = match self {
            Self::Radius if radius == 0.0 => return (radius, Vec::new()),
            Self::Radius => (radius, radius / 8.0, -round_step(radius / 8.0)),
            Self::Height => (height, (height / 4.0).max(climb * 1.1), -round_step(height / 16.0)),
            Self::Climb => (climb, height * 0.9, round_step(height / 32.0)),
            Self::Slope => (slope, STEEPEST, 1.0),
        };
        let rungs = (now / step + 1e-6).floor() as i64 + 1..=(last / step + 1e-6).floor() as i64;
        (now, rungs.map(|rung| tidy(rung as f64 * step)).collect())
    }

    fn opening(self, trial: &Trial) -> Result<Option<Opening>, BakeError> {
        let (now, ladder) = self.ladder(trial.scenery.recipe);
        let way_at = |rung: usize| {
            let mut changed = with_cells_held(trial);
            *self.of(&mut changed) = Some(ladder[rung]);
            trial.way(&changed)
        };
        let Some(mut open) = ladder.len().checked_sub(1) else { return Ok(None) };
        let Some(mut way) = way_at(open)? else { return Ok(None) };
        let mut untried = 0;
        while untried < open {
            let middle = untried.midpoint(open);
            match way_at(middle)? {
                Some(found) => (open, way) = (middle, found),
                None => untried = middle + 1,
            }
        }
        self.advise(trial, now, ladder[open], way).map(Some)
    }

    fn advise(self, trial: &Trial, now: f64, value: f64, way: Vec<Vec3>) -> Result<Opening, BakeError> {
        let unit = trial.scenery.recipe.unit;
        let (reason, key, mut advice) = match self {
            Self::Radius => (Reason::Radius, "agent.radius", format!("a radius of {value} {unit} passes")),
            Self::Height => (Reason::Headroom, "agent.height", format!("a height of {value} {unit} passes")),
            Self::Climb => (Reason::Step, "agent.climb", format!("a climb of {value} {unit} passes")),
            Self::Slope => (Reason::Slope, "agent.slope", format!("a slope of {value} degrees passes")),
        };
        let mut changes = vec![Change::new(key, value)];
        if self == Self::Radius && trial.settings.voxels.cell_size.is_none() {
            // With the radius alone changed, the user would get smaller cells than were tried.
            let mut alone = trial.settings.clone();
            alone.agent.radius = Some(value);
            if value < now / 4.0 || trial.way(&alone)?.is_none() {
                let cell_size = tidy(trial.scenery.recipe.cell_size.into());
                advice += &format!(" with cells of {cell_size} {unit}");
                changes.push(Change::new("voxels.cell_size", cell_size));
            }
        }
        let steepest = if self == Self::Slope { value as f32 } else { trial.scenery.recipe.slope_degrees };
        Ok(Opening { reason, way, steepest, effort: (now / value).max(value / now), changes, advice })
    }
}

/// The greatest of 1, 2 and 5 times a power of ten that is no more than `most`.
pub(super) fn round_step(most: f64) -> f64 {
    let power = 10_f64.powf(most.log10().floor());
    [5.0, 2.0].into_iter().map(|digit| digit * power).find(|&step| step <= most * 1.000_001).unwrap_or(power)
}
