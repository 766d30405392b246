//! The settings that might open a route, and the values that are worth trying for each.

use super::Change;
use crate::level::values;
use crate::level::{LinkLimits, Recipe, tidy};
use crate::{Settings, links};

/// Steeper ground than this is a wall to anyone.
const STEEPEST: f64 = 80.0;

/// A setting that can be eased. An area goes by its place in the settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Remedy {
    Radius,
    Height,
    Climb,
    Slope,
    LedgeMargin,
    MaxGap,
    MinTread,
    AreaSlope(usize),
    Walkable(usize),
    TwoSided,
    /// The floors that are left out come back. No one key does that.
    Ignored,
    Bounds,
    IslandArea,
    JumpDistance,
    JumpRise,
    DropHeight,
    ClimbHeight,
}

/// A remedy, and how far it is taken. A switch goes from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Easing {
    pub(super) remedy: Remedy,
    pub(super) from: f64,
    pub(super) to: f64,
}

/// Ever further easings by one remedy.
pub(super) type Candidates = Vec<Easing>;

/// The remedies on foot. Of several that are tried together, the earlier ones are the first to be given up.
pub(super) fn on_foot(settings: &Settings, recipe: &Recipe) -> Vec<Candidates> {
    use Remedy::*;
    let areas = settings.areas.iter().enumerate().flat_map(|(index, (_, area))| {
        [area.slope.map(|_| AreaSlope(index)), (!area.walkable).then_some(Walkable(index))]
    });
    let switches = [
        (!recipe.two_sided).then_some(TwoSided),
        recipe.part_areas.contains(&None).then_some(Ignored),
        recipe.bounds.as_ref().map(|_| Bounds),
    ];
    let first = [LedgeMargin, MinTread, MaxGap, Climb, Slope].into_iter();
    candidates_of(first.chain(areas.chain(switches).flatten()).chain([Height, Radius]), settings, recipe)
}

/// The same for automatic links. A longer jump is given up before a stepping stone is.
pub(super) fn by_links(settings: &Settings, recipe: &Recipe) -> Vec<Candidates> {
    use Remedy::*;
    candidates_of([JumpDistance, JumpRise, ClimbHeight, DropHeight, IslandArea].into_iter(), settings, recipe)
}

fn candidates_of(
    remedies: impl Iterator<Item = Remedy>,
    settings: &Settings,
    recipe: &Recipe,
) -> Vec<Candidates> {
    remedies.map(|remedy| remedy.candidates(settings, recipe)).filter(|list| !list.is_empty()).collect()
}

/// The limits of automatic links. If those are off, these allow none until one is eased.
pub(super) fn link_limits(recipe: &Recipe) -> LinkLimits {
    let metre = recipe.unit.metres().recip() as f32;
    let (drop_area, jump_area) = Default::default();
    recipe.auto_links.unwrap_or(LinkLimits {
        drop_height: 0.0,
        jump_distance: 0.0,
        jump_rise: values::JUMP_RISE as f32 * metre,
        climb_height: 0.0,
        min_detour: 0.0,
        spacing: (values::LINK_SPACING as f32 * metre).max(recipe.cell_size),
        max_width: f32::INFINITY,
        drop_area,
        jump_area,
        climb_area: None,
    })
}

impl Remedy {
    pub(super) fn is_by_links(self) -> bool {
        matches!(
            self,
            Self::IslandArea | Self::JumpDistance | Self::JumpRise | Self::DropHeight | Self::ClimbHeight
        )
    }

    /// Round values, from the nearest to the furthest that anyone would want to hear of.
    fn candidates(self, settings: &Settings, recipe: &Recipe) -> Candidates {
        let (limits, [radius, height]) = (link_limits(recipe), [recipe.radius, recipe.height].map(f64::from));
        let (fine, coarse) = (round_step(height / 32.0), round_step(height / 16.0));
        let (narrow, longest) = (-round_step(radius / 8.0), 512.0 * f64::from(recipe.cell_size));
        let (now, last, step) = match self {
            Self::Radius => (recipe.radius, radius / 8.0, narrow),
            Self::LedgeMargin => (recipe.footing.ledge_margin, 0.0, narrow),
            Self::Height => (recipe.height, (height / 4.0).max(1.2 * f64::from(recipe.climb)), -coarse),
            Self::Climb => (recipe.climb, 0.8 * height, fine),
            Self::MinTread => (recipe.footing.min_tread, 0.0, -fine),
            Self::MaxGap => (recipe.footing.max_gap, 2.0 * radius, fine),
            Self::Slope => (recipe.slope_degrees, STEEPEST, 1.0),
            Self::AreaSlope(area) => (settings.areas[area].1.slope.unwrap_or(STEEPEST) as f32, STEEPEST, 1.0),
            Self::IslandArea => {
                (recipe.min_island_area, 0.0, -round_step(f64::from(recipe.min_island_area) / 20.0))
            }
            Self::JumpDistance => (limits.jump_distance, (4.0 * height).min(longest), coarse),
            Self::DropHeight => (limits.drop_height, 4.0 * height, coarse),
            Self::JumpRise => (limits.jump_rise, height, coarse),
            Self::ClimbHeight => (limits.climb_height, (2.0 * height).min(longest), coarse),
            Self::Walkable(_) | Self::TwoSided | Self::Ignored | Self::Bounds => (0.0, 1.0, 1.0),
        };
        let from = tidy(now.into());
        let multiples = (from / step + 1e-4).floor() as i64 + 1..=(last / step + 1e-4).floor() as i64;
        let easing = |multiple| Easing { remedy: self, from, to: tidy(multiple as f64 * step) + 0.0 };
        if step == 0.0 { Vec::new() } else { multiples.map(easing).collect() }
    }
}

impl Easing {
    /// Changes the settings as a user would. A limit of automatic links also turns those on.
    pub(super) fn apply(self, settings: &mut Settings) {
        let (agent, value) = (&mut settings.agent, Some(self.to));
        match self.remedy {
            Remedy::Radius => {
                (agent.radius, agent.ledge_margin) = (value, agent.ledge_margin.map(|it| it.min(self.to)))
            }
            Remedy::LedgeMargin => agent.ledge_margin = Some(self.to.min(agent.radius.unwrap_or(self.to))),
            Remedy::Height => agent.height = value,
            Remedy::Climb => agent.climb = value,
            Remedy::Slope => agent.slope = value,
            Remedy::MaxGap => agent.max_gap = value,
            Remedy::MinTread => agent.min_tread = value,
            Remedy::AreaSlope(area) => settings.areas[area].1.slope = value,
            Remedy::Walkable(area) => settings.areas[area].1.walkable = true,
            Remedy::TwoSided => settings.two_sided = true,
            Remedy::Ignored => {}
            Remedy::Bounds => settings.bounds = None,
            Remedy::IslandArea => settings.mesh.min_island_area = value,
            Remedy::JumpDistance => settings.auto_links.get_or_insert_default().jump_distance = value,
            Remedy::JumpRise => settings.auto_links.get_or_insert_default().jump_rise = value,
            Remedy::DropHeight => settings.auto_links.get_or_insert_default().drop_height = value,
            Remedy::ClimbHeight => settings.auto_links.get_or_insert_default().climb_height = value,
        }
    }

    /// Changes the limits of automatic links alone.
    pub(super) fn apply_to_limits(self, limits: &mut LinkLimits, recipe: &Recipe) {
        // Links allow a little over their limits, but a value that needs most of that would be advised for a longer gap.
        let value = self.to as f32 - 0.75 * links::slack(recipe);
        match self.remedy {
            Remedy::JumpDistance => limits.jump_distance = value,
            Remedy::JumpRise => limits.jump_rise = value,
            Remedy::DropHeight => limits.drop_height = value,
            Remedy::ClimbHeight => {
                (limits.climb_height, limits.climb_area) =
                    (value, Some(limits.climb_area.unwrap_or_default()))
            }
            _ => {}
        }
    }

    /// About how many times larger or smaller the setting becomes. `height` is the agent's.
    pub(super) fn effort(self, height: f32) -> f64 {
        let ratio = |a: f64, b: f64, least: f64| 1.0 + (a - b).abs() / a.min(b).max(least);
        let of_lengths = ratio(self.from, self.to, f64::from(height) / 32.0);
        match self.remedy {
            Remedy::Slope | Remedy::AreaSlope(_) => {
                ratio(libm::tan(self.from.to_radians()), libm::tan(self.to.to_radians()), 0.1)
            }
            // These are about the level, and make the agent no other.
            Remedy::Walkable(_)
            | Remedy::TwoSided
            | Remedy::Ignored
            | Remedy::Bounds
            | Remedy::IslandArea => 1.0,
            // It eases only a part of what the radius does, which is the one to name in a tie.
            Remedy::LedgeMargin => of_lengths + 1e-3,
            _ => of_lengths,
        }
    }

    /// The line for a settings file, if there is one.
    pub(super) fn change(self, settings: &Settings) -> Option<Change> {
        let of_area =
            |area: usize, key| format!("areas.{}.{key}", toml::Value::from(settings.areas[area].0.as_str()));
        let key = match self.remedy {
            Remedy::Radius => "agent.radius",
            Remedy::Height => "agent.height",
            Remedy::Climb => "agent.climb",
            Remedy::Slope => "agent.slope",
            Remedy::LedgeMargin => "agent.ledge_margin",
            Remedy::MaxGap => "agent.max_gap",
            Remedy::MinTread => "agent.min_tread",
            Remedy::AreaSlope(area) => &of_area(area, "slope"),
            Remedy::Walkable(area) => return Some(Change::new(of_area(area, "walkable"), true)),
            Remedy::TwoSided => return Some(Change::new("two_sided", true)),
            Remedy::Ignored | Remedy::Bounds => return None,
            Remedy::IslandArea => "mesh.min_island_area",
            Remedy::JumpDistance => "auto_links.jump_distance",
            Remedy::JumpRise => "auto_links.jump_rise",
            Remedy::DropHeight => "auto_links.drop_height",
            Remedy::ClimbHeight => "auto_links.climb_height",
        };
        Some(Change::new(key, self.to))
    }

    /// "a radius of 0.25 m"
    pub(super) fn spell(self, settings: &Settings, recipe: &Recipe) -> String {
        let (value, unit) = (self.to, recipe.unit);
        match self.remedy {
            Remedy::Radius => format!("a radius of {value} {unit}"),
            Remedy::Height => format!("a height of {value} {unit}"),
            Remedy::Climb => format!("a climb of {value} {unit}"),
            Remedy::Slope => format!("a slope of {value} degrees"),
            Remedy::Ignored => "a bake that keeps that floor".into(),
            Remedy::Bounds => "a bake without `bounds`".into(),
            _ => self.change(settings).map(|change| format!("`{change}`")).unwrap_or_default(),
        }
    }
}

/// The greatest of 1, 2 and 5 times a power of ten that is no more than `most`.
fn round_step(most: f64) -> f64 {
    let power = libm::exp10(libm::log10(most).floor());
    [5.0, 2.0].into_iter().map(|digit| digit * power).find(|&step| step <= most * 1.000_001).unwrap_or(power)
}
