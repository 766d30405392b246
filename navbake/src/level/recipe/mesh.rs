//! What a recipe puts into a mesh, baked or imported, besides its tiles.

use navquery::{MeshBuilder, NavMesh};

use super::Recipe;
use crate::Warning;
use crate::level::spell_point;

impl Recipe {
    /// Gives a mesh its agent, axes, areas and links.
    pub(crate) fn describe(&self, builder: MeshBuilder) -> MeshBuilder {
        self.describe_ground(builder).links(self.links.clone())
    }

    /// The same without the links.
    pub(crate) fn describe_ground(&self, builder: MeshBuilder) -> MeshBuilder {
        builder
            .agent_radius(self.radius)
            .agent_height(self.height)
            .agent_climb(self.climb)
            .up(self.up)
            .unit(self.unit)
            .origin(self.origin)
            .settings_text(&self.settings_text)
            .areas(self.areas.clone())
    }

    /// A warning for each end of a link that rests on nothing.
    pub(crate) fn loose_links(&self, mesh: &NavMesh) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for (index, link) in self.links.iter().enumerate() {
            let ends = [("from", link.from), ("to", link.to)].into_iter().zip(mesh.link_ends(index));
            for ((end, point), _) in ends.filter(|(_, rest)| rest.is_none()) {
                let at = point.as_dvec3() + mesh.origin();
                let message =
                    format!("link \"{}\" finds no mesh at its `{end}` end, {}", link.name, spell_point(at));
                warnings.push(Warning::new("link_off_mesh", message).named(&link.name).at(at));
            }
        }
        warnings
    }
}
