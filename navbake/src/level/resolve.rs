//! The first step of any bake: from settings and a level to a recipe that is safe to follow.

use super::{Level, Recipe, survey};
use crate::settings::{Settings, SettingsError};

impl Settings {
    /// Checks these settings, and that the level stays within the limits under them.
    pub(crate) fn resolve(&self, level: &Level) -> Result<Recipe, SettingsError> {
        let mut recipe = self.recipe(level)?;
        let warnings = survey::check(level, &recipe, self)?;
        recipe.warnings.extend(warnings);
        Ok(recipe)
    }
}
