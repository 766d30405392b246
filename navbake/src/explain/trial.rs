//! Rebakes part of a level under other settings, to see whether a route opens.

use glam::{Vec2, Vec3, Vec3Swizzles};
use navquery::{Filter, NavMesh, PathOptions, Search};

use crate::baker::inspect;
use crate::level::Scenery;
use crate::{BakeError, Settings, SettingsError, links};

/// A route between two points of a mesh, and the part of the level in which a way is sought.
pub(super) struct Trial<'a> {
    pub(super) scenery: &'a Scenery<'a>,
    pub(super) settings: &'a Settings,
    /// The level under the user's own settings.
    pub(super) mesh: &'a NavMesh,
    /// With +Y up.
    pub(super) ends: [Vec3; 2],
    /// How far beyond the ends the rebakes go.
    pub(super) margin: f32,
}

impl Trial<'_> {
    pub(super) fn window(&self) -> [Vec2; 2] {
        let [from, to] = self.ends.map(|end| end.xz());
        [from.min(to) - self.margin, from.max(to) + self.margin]
    }

    /// The way along the ground under `changed` settings, with +Y up, if there is one.
    pub(super) fn way(&self, changed: &Settings) -> Result<Option<Vec<Vec3>>, BakeError> {
        let level = self.scenery.level;
        // Pruning cannot cut a route, and the links that the level already has are known.
        let mut lean = changed.clone();
        (lean.mesh.remove_inside_solids, lean.mesh.seeds, lean.mesh.seed_names) = Default::default();
        lean.auto_links = lean.auto_links.map(|_| crate::settings::AutoLinks::NONE);
        let local = match inspect(level, &lean, Some(self.window()), false) {
            Err(BakeError::Settings(SettingsError::TooLarge { .. } | SettingsError::Imprecise { .. })) => {
                return Ok(None);
            }
            inspection => inspection?.unpruned,
        };
        let mut links = self.mesh.links().to_vec();
        if changed.auto_links != self.settings.auto_links {
            links.extend(links::find(level, &changed.resolve(level)?, &local));
        }
        let mesh = local.to_builder().links(links).tiles(local.tiles().cloned()).build_unindexed()?;
        let [from, to] = self.ends.map(|end| mesh.up().from_y_up(end));
        let (mut search, options) = (Search::new(), PathOptions::default().follow_ground(true));
        let path = search.find_path_with(&mesh, from, to, &Filter::default(), options).ok();
        let path = path.filter(|path| path.is_complete());
        Ok(path.map(|path| path.points().iter().map(|&point| mesh.up().to_y_up(point)).collect()))
    }
}
