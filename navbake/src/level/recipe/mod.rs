//! Settings resolved against a level: defaults filled in, values checked, all in f32 with +Y up.

mod areas;
mod mesh;
mod places;
mod ranges;
mod slices;
pub(crate) mod values;
mod volumes;

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use navquery::{Area, AreaId, Link, Unit, Up};

use super::{Level, Names, Part};
use crate::settings::{Settings, SettingsError, Warning};
use areas::Areas;
pub(crate) use ranges::tidy;
pub(crate) use slices::Prism;
pub(crate) use values::LinkLimits;
use values::{Footing, Values};

use crate::rings;

/// All that the baker needs to know besides the triangles.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub(crate) radius: f32,
    pub(crate) height: f32,
    pub(crate) climb: f32,
    pub(crate) slope_degrees: f32,
    pub(crate) footing: Footing,
    pub(crate) two_sided: bool,
    pub(crate) cell_size: f32,
    pub(crate) cell_height: f32,
    pub(crate) tile_cells: u32,
    pub(crate) height_tolerance: f32,
    pub(crate) min_island_area: f32,
    pub(crate) remove_inside_solids: bool,
    pub(crate) seeds: Vec<Vec3>,
    pub(crate) up: Up,
    pub(crate) unit: Unit,
    pub(crate) origin: DVec3,
    /// Ground comes first.
    pub(crate) areas: Vec<Area>,
    /// For each area.
    pub(crate) walkable: Vec<bool>,
    /// For each area, the steepest ground that is walked, in degrees.
    pub(crate) slopes: Vec<f32>,
    /// Only ground inside it gets mesh. Its ring is convex.
    pub(crate) bounds: Option<Prism>,
    /// For each part of the level. `None` is ignored geometry.
    pub(crate) part_areas: Vec<Option<AreaId>>,
    /// A later one beats an earlier one.
    pub(crate) volumes: Vec<Volume>,
    /// In the level's own axes, as the mesh takes them.
    pub(crate) links: Vec<Link>,
    pub(crate) auto_links: Option<LinkLimits>,
    /// The effective settings as TOML, with no paths.
    pub(crate) settings_text: String,
    pub(crate) warnings: Vec<Warning>,
}

/// An upright prism that gives the ground inside it an area.
#[derive(Clone, Debug)]
pub(crate) struct Volume {
    pub(crate) area: AreaId,
    /// A simple polygon in (x, z), wound either way.
    pub(crate) ring: Vec<Vec2>,
    pub(crate) bottom: f32,
    pub(crate) top: f32,
}

impl Volume {
    pub(crate) fn holds(&self, point: Vec3) -> bool {
        (self.bottom..=self.top).contains(&point.y) && rings::holds(&self.ring, point.xz())
    }
}

impl Recipe {
    /// The least height of a walkable face's unit normal.
    pub(crate) fn least_normal_y(&self) -> f32 {
        libm::cosf(self.slope_degrees.to_radians())
    }

    /// The steepest ground of any area that is walked, in degrees.
    pub(crate) fn steepest_degrees(&self) -> f32 {
        self.slopes.iter().copied().fold(0.0, f32::max)
    }

    /// Whether mesh inside solids is removed. Faces that may be wound either way cannot tell a solid from a room.
    pub(crate) fn finds_solids(&self) -> bool {
        self.remove_inside_solids && !self.two_sided
    }

    /// The area that a point of a face has, if the face's own is `bare`.
    pub(crate) fn area_at(&self, point: Vec3, bare: AreaId) -> AreaId {
        self.volumes.iter().rfind(|volume| volume.holds(point)).map_or(bare, |volume| volume.area)
    }

    /// This recipe with the numbers and switches of other settings, which have the same areas and places.
    pub(crate) fn with_numbers_of(&self, settings: &Settings, level: &Level) -> Result<Self, SettingsError> {
        let Self { seeds, part_areas, volumes, links, bounds, .. } = self.clone();
        let (bounds, numbers) =
            (bounds.filter(|_| settings.bounds.is_some()), settings.numbers(level, &Areas::new(settings)?)?);
        Ok(Self { seeds, part_areas, volumes, links, bounds, ..numbers })
    }

    /// The area of a triangle of the level, or `None` if it is ignored.
    #[inline]
    pub(crate) fn area_of(&self, level: &Level, triangle: usize) -> Option<AreaId> {
        self.part_areas[level.triangle_parts()[triangle] as usize]
    }
}

impl Settings {
    /// Checks these settings, and finds what they name in the level.
    pub(super) fn recipe(&self, level: &Level) -> Result<Recipe, SettingsError> {
        self.check_frame(level)?;
        let (settings, names) = (self.for_main_agent(), Names::new(level));
        let areas = Areas::new(&settings)?;
        let mut recipe = settings.numbers(level, &areas)?;
        (recipe.part_areas, recipe.warnings) = areas.of_parts(&settings.ignore, level.parts())?;
        recipe.seeds = places::seeds(&settings.mesh, &names, &mut recipe.warnings)?;
        recipe.bounds =
            settings.bounds.as_ref().map(|it| volumes::bounds(&mut recipe, it, &names)).transpose()?;
        volumes::add(&mut recipe, &settings.volumes, &areas, &names)?;
        recipe.links = places::links(&settings.links, &areas, &names, &mut recipe.warnings)?;
        Ok(recipe)
    }

    /// Each part's area, or `None` if it is ignored.
    pub(super) fn part_areas(&self, parts: &[Part]) -> Result<Vec<Option<AreaId>>, SettingsError> {
        Ok(Areas::new(self)?.of_parts(&self.ignore, parts)?.0)
    }

    /// What a mesh would record of these settings. Of the level, only its frame counts.
    pub(crate) fn effective_text(&self, level: &Level) -> Result<String, SettingsError> {
        let settings = self.for_main_agent();
        Ok(settings.numbers(level, &Areas::new(&settings)?)?.settings_text)
    }

    /// A recipe that lacks all that depends on the level's geometry and names.
    fn numbers(&self, level: &Level, areas: &Areas) -> Result<Recipe, SettingsError> {
        if !self.include.is_empty() {
            return Err(SettingsError::invalid(
                "include",
                "is followed only by `Settings::load` and `from_toml`",
            ));
        }
        let mut values = Values::new(self, level);
        let [radius, height, climb, slope_degrees] = values.agent()?;
        let (cell_size, cell_height, tile_cells) = values.voxels(radius, height)?;
        let (height_tolerance, min_island_area) = values.mesh(cell_height, radius, height)?;
        Ok(Recipe {
            radius,
            height,
            climb,
            slope_degrees,
            footing: values.footing(radius, climb)?,
            two_sided: self.two_sided,
            cell_size,
            cell_height,
            tile_cells,
            height_tolerance,
            min_island_area,
            remove_inside_solids: self.mesh.remove_inside_solids,
            seeds: Vec::new(),
            up: level.up,
            unit: level.unit,
            origin: level.origin,
            areas: areas.table(),
            walkable: areas.walkable(),
            slopes: areas.slopes(slope_degrees)?,
            bounds: None,
            part_areas: Vec::new(),
            volumes: Vec::new(),
            links: Vec::new(),
            auto_links: values.link_limits(areas, cell_size)?,
            settings_text: values.into_toml()?,
            warnings: Vec::new(),
        })
    }

    /// A level is converted as it is read, so settings can only agree with its frame.
    fn check_frame(&self, level: &Level) -> Result<(), SettingsError> {
        let differences = [
            ("up", self.up.is_some_and(|up| up != level.up)),
            ("unit", self.unit.is_some_and(|unit| unit != level.unit)),
            ("origin", self.origin.is_some_and(|origin| origin != level.origin)),
            ("flip", self.flip && !level.is_flipped),
        ];
        differences.into_iter().find(|(_, differs)| *differs).map_or(Ok(()), |(key, _)| {
            Err(SettingsError::invalid(
                key,
                "differs from the level's; read the level with `Level::from_settings`",
            ))
        })
    }
}
