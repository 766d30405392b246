//! Finds the least easing of the settings that opens a route.

use super::remedy::{self, Candidates, Easing, Remedy};
use super::trial::{Trial, Way};
use crate::BakeError;

/// An agent that must change by more than this many times is another agent, and no fair account of a route.
const MODEST_EFFORT: f64 = 3.0;

/// Easings that together open a route, and of which none can be left out.
pub(super) struct Opening {
    pub(super) easings: Vec<Easing>,
    pub(super) way: Way,
    effort: f64,
}

impl Opening {
    pub(super) fn is_modest(&self) -> bool {
        self.effort <= MODEST_EFFORT
    }

    pub(super) fn is_by_links(&self) -> bool {
        self.easings.iter().any(|easing| easing.remedy.is_by_links())
    }
}

/// The openings that were found, the least effort first. Each setting is tried alone before several are together.
///
/// A link gets past almost anything, so those are tried only if they are on, or if nothing else helps.
pub(super) fn openings(trial: &Trial, is_obstacle_known: bool) -> Result<Vec<Opening>, BakeError> {
    let (settings, recipe) = (trial.route.settings, trial.route.collider.recipe);
    let (mut on_foot, by_links) = (remedy::on_foot(settings, recipe), remedy::by_links(settings, recipe));
    let mut found = Vec::new();
    for list in &on_foot {
        found.extend(least(trial, std::slice::from_ref(list))?);
    }
    // At their furthest these would be at odds: a step must stay under the ceiling, and the radius does the rest.
    let half = f64::from(recipe.height) / 2.0;
    on_foot.iter_mut().for_each(|list| {
        list.retain(|easing| match easing.remedy {
            Remedy::Height => easing.to >= half,
            Remedy::Climb => easing.to <= 0.85 * half,
            remedy => !matches!(remedy, Remedy::LedgeMargin | Remedy::MinTread),
        })
    });
    on_foot.retain(|list| !list.is_empty());
    if !found.iter().any(Opening::is_modest) {
        found.extend(least(trial, &on_foot)?.filter(|opening| opening.easings.len() > 1));
    }
    let is_only_a_gap = |it: &Opening| !it.is_modest() && it.easings[0].remedy == Remedy::MaxGap;
    if settings.auto_links.is_some() || (found.iter().all(is_only_a_gap) && !is_obstacle_known) {
        found.extend(least(trial, &by_links)?);
    }
    if found.is_empty() && !is_obstacle_known {
        found.extend(least(trial, &[by_links, on_foot].concat())?);
    }
    found.sort_by(|a, b| a.effort.total_cmp(&b.effort));
    Ok(found)
}

/// Starts with the last candidate of every list, and then bisects each list in turn for the first that keeps the way open.
fn least(trial: &Trial, lists: &[Candidates]) -> Result<Option<Opening>, BakeError> {
    let easings = |picks: &[usize]| -> Vec<Easing> {
        lists.iter().zip(picks).filter_map(|(list, pick)| Some(list[pick.checked_sub(1)?])).collect()
    };
    // Picks count from 1, and 0 is the setting as it is.
    let mut picks: Vec<usize> = lists.iter().map(Vec::len).collect();
    let Some(mut way) = trial.way(&easings(&picks))? else { return Ok(None) };
    for index in 0..lists.len() {
        let (mut untried, mut open) = (0, picks[index]);
        while untried < open {
            // Most are not needed at all, so that is tried first.
            picks[index] = if untried == 0 { 0 } else { untried.midpoint(open) };
            let tried = easings(&picks);
            match if tried.is_empty() { None } else { trial.way(&tried)? } {
                Some(found) => (open, way) = (picks[index], found),
                None => untried = picks[index] + 1,
            }
        }
        picks[index] = open;
    }
    let easings = easings(&picks);
    let effort = easings.iter().map(|easing| easing.effort(trial.route.collider.recipe.height)).product();
    Ok((!easings.is_empty()).then_some(Opening { easings, way, effort }))
}
