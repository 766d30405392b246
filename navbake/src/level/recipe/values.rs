//! The defaults and the ranges of the numeric settings.

use std::ops::RangeInclusive;

use glam::DVec3;
use navquery::AreaId;

use super::areas::Areas;
use super::ranges::{HUGE, TINY, tidy, within};
use crate::level::Level;
use crate::settings::{Settings, SettingsError};

/// The default agent, a person, in metres.
pub(crate) const RADIUS: f64 = 0.4;
pub(crate) const HEIGHT: f64 = 1.8;
pub(crate) const CLIMB: f64 = 0.4;
/// What that person dares, and the distance between automatic links.
pub(crate) const DROP_HEIGHT: f64 = 2.5;
pub(crate) const JUMP_DISTANCE: f64 = 2.0;
pub(crate) const JUMP_RISE: f64 = 0.4;
pub(crate) const LINK_SPACING: f64 = 2.0;

const TILE_CELLS: RangeInclusive<u32> = 8..=1024;
/// A tile reads this many cells beyond each of its sides.
const MAX_RADIUS_IN_CELLS: f64 = 128.0;

/// What the agent's feet need of the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    pub(crate) max_gap: f32,
    pub(crate) min_tread: f32,
    pub(crate) ledge_margin: f32,
}

/// The limits and areas of automatic links.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LinkLimits {
    pub(crate) drop_height: f32,
    pub(crate) jump_distance: f32,
    pub(crate) jump_rise: f32,
    pub(crate) climb_height: f32,
    pub(crate) min_detour: f32,
    pub(crate) spacing: f32,
    pub(crate) max_width: f32,
    pub(crate) drop_area: AreaId,
    pub(crate) jump_area: AreaId,
    /// There is none unless something is climbed.
    pub(crate) climb_area: Option<AreaId>,
}

/// A copy of the settings, in which each value is filled in as it is read.
pub(super) struct Values {
    settings: Settings,
    metre: f64,
}

impl Values {
    pub(super) fn new(settings: &Settings, level: &Level) -> Self {
        let (up, unit) = (Some(level.up), Some(level.unit));
        let origin = Some(level.origin).filter(|&origin| origin != DVec3::ZERO);
        // A mesh records only what decides it, given the level as it was read.
        let (levels, profiles, routes) = Default::default();
        let settings =
            Settings { up, unit, origin, levels, flip: false, profiles, routes, ..settings.clone() };
        Self { settings, metre: level.metres(1.0) }
    }

    /// The radius, height, climb and slope.
    pub(super) fn agent(&mut self) -> Result<[f32; 4], SettingsError> {
        let agent = &mut self.settings.agent;
        Ok([
            fill("agent.radius", &mut agent.radius, RADIUS * self.metre, 0.0..=HUGE)?,
            fill("agent.height", &mut agent.height, HEIGHT * self.metre, TINY..=HUGE)?,
            fill("agent.climb", &mut agent.climb, CLIMB * self.metre, 0.0..=HUGE)?,
            fill("agent.slope", &mut agent.slope, 45.0, 0.0..=89.0)?,
        ])
    }

    pub(super) fn footing(&mut self, radius: f32, climb: f32) -> Result<Footing, SettingsError> {
        let (agent, radius, climb) = (&mut self.settings.agent, f64::from(radius), f64::from(climb));
        let diameter = tidy((2.0 * radius).max(self.metre));
        Ok(Footing {
            max_gap: fill("agent.max_gap", &mut agent.max_gap, radius / 2.0, 0.0..=diameter)?,
            min_tread: fill("agent.min_tread", &mut agent.min_tread, climb / 2.0, 0.0..=HUGE)?,
            ledge_margin: fill("agent.ledge_margin", &mut agent.ledge_margin, radius, 0.0..=tidy(radius))?,
        })
    }

    /// The cell size, cell height and cells along a tile.
    pub(super) fn voxels(&mut self, radius: f32, height: f32) -> Result<(f32, f32, u32), SettingsError> {
        let voxels = &mut self.settings.voxels;
        let usual = if radius > 0.0 { f64::from(radius) / 2.0 } else { 0.1 * self.metre };
        let size = fill("voxels.cell_size", &mut voxels.cell_size, usual, TINY..=HUGE)?;
        let least = f64::from(radius) / MAX_RADIUS_IN_CELLS;
        if f64::from(size) < least {
            let problem = format!(
                "is {size}, but a radius of {radius} needs at least {}; raise `voxels.cell_size`",
                tidy(least)
            );
            return Err(SettingsError::invalid("voxels.cell_size", problem));
        }
        let usual = f64::from(size.min(height)) / 2.0;
        let cell_height = fill("voxels.cell_height", &mut voxels.cell_height, usual, TINY..=HUGE)?;
        let tile_cells = *voxels.tile_cells.get_or_insert(128);
        within(
            "voxels.tile_cells",
            tile_cells.into(),
            (*TILE_CELLS.start()).into()..=(*TILE_CELLS.end()).into(),
        )?;
        Ok((size, cell_height, tile_cells))
    }

    /// The height tolerance and the least area of an island.
    pub(super) fn mesh(
        &mut self,
        cell_height: f32,
        radius: f32,
        height: f32,
    ) -> Result<(f32, f32), SettingsError> {
        // A metre is to the default agent as `size` is to this one, so that a mouse keeps its table top.
        let size = f64::from(if radius > 0.0 { radius / RADIUS as f32 } else { height / HEIGHT as f32 })
            .min(self.metre);
        let (mesh, island) = (&mut self.settings.mesh, 2.0 * size * size);
        Ok((
            fill("mesh.height_tolerance", &mut mesh.height_tolerance, cell_height.into(), TINY..=HUGE)?,
            fill("mesh.min_island_area", &mut mesh.min_island_area, island, 0.0..=HUGE * HUGE)?,
        ))
    }

    pub(super) fn link_limits(
        &mut self,
        areas: &Areas,
        cell_size: f32,
    ) -> Result<Option<LinkLimits>, SettingsError> {
        let Some(auto) = &mut self.settings.auto_links else { return Ok(None) };
        let (metre, cell) = (self.metre, f64::from(cell_size));
        // Landings are sought cell by cell.
        let reach = 0.0..=tidy(1024.0 * cell);
        let climb_height = fill("auto_links.climb_height", &mut auto.climb_height, 0.0, reach.clone())?;
        let max_width = auto.max_width.map(|width| within("auto_links.max_width", width, 0.0..=HUGE));
        Ok(Some(LinkLimits {
            climb_height,
            min_detour: fill("auto_links.min_detour", &mut auto.min_detour, 2.0, 0.0..=100.0)?,
            max_width: max_width.transpose()?.unwrap_or(f32::INFINITY),
            drop_height: fill(
                "auto_links.drop_height",
                &mut auto.drop_height,
                DROP_HEIGHT * metre,
                0.0..=HUGE,
            )?,
            jump_distance: fill(
                "auto_links.jump_distance",
                &mut auto.jump_distance,
                JUMP_DISTANCE * metre,
                reach,
            )?,
            jump_rise: fill("auto_links.jump_rise", &mut auto.jump_rise, JUMP_RISE * metre, 0.0..=HUGE)?,
            spacing: fill(
                "auto_links.spacing",
                &mut auto.spacing,
                cell.max(LINK_SPACING * metre),
                tidy(cell)..=HUGE,
            )?,
            drop_area: areas.id("auto_links", "drop")?,
            jump_area: areas.id("auto_links", "jump")?,
            climb_area: (climb_height > 0.0).then(|| areas.id("auto_links", "climb")).transpose()?,
        }))
    }

    pub(super) fn into_toml(self) -> Result<String, SettingsError> {
        toml::to_string(&self.settings).map_err(|error| SettingsError::invalid("settings", error.to_string()))
    }
}

fn fill(
    key: &str,
    value: &mut Option<f64>,
    usual: f64,
    range: RangeInclusive<f64>,
) -> Result<f32, SettingsError> {
    within(key, *value.get_or_insert(tidy(usual)), range)
}
