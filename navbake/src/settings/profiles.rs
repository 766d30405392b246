//! Other agents in the same level. A profile may have its own body, cells, pruning, automatic links and area
//! costs, and a link, a volume or a route may be for some profiles only.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::forms::{self, Form};
use super::mesh::MeshTable;
use super::{Agent, AreaSettings, AutoLinks, Settings, SettingsError, Shape, Voxels, unknown_name};

/// What a `profiles` list calls the agent of `[agent]`.
const MAIN: &str = "default";

impl Settings {
    /// The settings of the named profile: these, with its own keys in place of theirs, and without the links,
    /// volumes and routes that are for others.
    pub fn for_profile(&self, name: &str) -> Result<Self, SettingsError> {
        let Some((_, own)) = self.profiles.iter().find(|(known, _)| known == name) else {
            let known = self.profiles.iter().map(|(known, _)| known.as_str());
            return Err(SettingsError::invalid("profiles", unknown_name("profile", name, known)));
        };
        let Overrides { voxels, mesh, auto_links, areas } = own.overrides.clone();
        let mut settings = self.narrowed_to(name);
        settings.agent = own.over(&self.agent);
        settings.voxels = voxels.over(&self.voxels);
        settings.mesh = settings.mesh.with(mesh);
        settings.auto_links = match auto_links {
            None => settings.auto_links,
            // Their areas stay, so that both meshes number the others alike.
            Some(Form::Short(false)) => settings.auto_links.map(|_| AutoLinks::NONE),
            Some(Form::Short(true)) => Some(settings.auto_links.unwrap_or_default()),
            Some(Form::Long(own)) => Some(own.over(&settings.auto_links.unwrap_or_default())),
        };
        for (area, own) in areas {
            settings.override_area(name, area, own)?;
        }
        Ok(settings)
    }

    /// These settings without what is only for profiles.
    pub(crate) fn for_main_agent(&self) -> Self {
        self.narrowed_to(MAIN)
    }

    fn narrowed_to(&self, profile: &str) -> Self {
        let mut settings = Self { profiles: Vec::new(), ..self.clone() };
        let applies =
            |list: &mut Vec<String>| list.is_empty() || std::mem::take(list).iter().any(|it| it == profile);
        settings.routes.retain_mut(|route| applies(&mut route.profiles));
        let (mut number, mut skipped) = (0, 0);
        settings.links.retain_mut(|link| {
            number += 1;
            if skipped > 0 && link.name.is_empty() && link.from_name.is_none() && link.to_name.is_none() {
                link.name = format!("link {number}");
            }
            let is_kept = applies(&mut link.profiles);
            skipped += usize::from(!is_kept);
            is_kept
        });
        let mut skipped = 0;
        settings.volumes.retain_mut(|volume| {
            let is_kept = applies(&mut volume.profiles);
            if let (false, Shape::Objects { patterns }) = (is_kept, &volume.shape) {
                // Another agent's volume is no wall to this one.
                settings.ignore.objects.extend_from_slice(patterns);
            }
            skipped += usize::from(!is_kept);
            volume.skipped_before += skipped;
            is_kept
        });
        settings
    }

    fn override_area(&mut self, profile: &str, name: String, own: AreaTable) -> Result<(), SettingsError> {
        let known = || self.areas.iter().map(|(known, _)| known.as_str());
        let index = match known().position(|known| known == name) {
            Some(index) => index,
            None if ["ground", "drop", "jump", "climb"].contains(&name.as_str()) => {
                self.areas.push((name, AreaSettings::default()));
                self.areas.len() - 1
            }
            None => {
                let problem = unknown_name("area", &name, known());
                return Err(SettingsError::invalid(format!("profiles.{profile}.areas"), problem));
            }
        };
        let area = &mut self.areas[index].1;
        (area.cost, area.walkable) = (own.cost.unwrap_or(area.cost), own.walkable.unwrap_or(area.walkable));
        area.slope = own.slope.or(area.slope);
        Ok(())
    }

    /// A profile's name becomes part of a file's, and a mistyped one in a list would switch something off unseen.
    pub(super) fn check_profile_names(&self) -> Result<(), String> {
        let names = || self.profiles.iter().map(|(name, _)| name.as_str()).chain([MAIN]);
        let is_plain =
            |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c));
        if let Some(name) = names().find(|name| !is_plain(name)) {
            return Err(format!("the profile name `{name}` must be letters, digits, spaces, `_` and `-`"));
        }
        let lists = self.links.iter().map(|link| &link.profiles);
        let lists = lists.chain(self.volumes.iter().map(|volume| &volume.profiles));
        let mut listed = lists.chain(self.routes.iter().map(|route| &route.profiles)).flatten();
        let unknown = listed.find(|name| !names().any(|known| known == *name));
        unknown.map_or(Ok(()), |name| Err(unknown_name("profile", name, names())))
    }
}

impl Agent {
    fn over(&self, main: &Self) -> Self {
        let inherited_margin = main.ledge_margin.map(|margin| margin.min(self.radius.unwrap_or(margin)));
        Self {
            radius: self.radius.or(main.radius),
            height: self.height.or(main.height),
            climb: self.climb.or(main.climb),
            slope: self.slope.or(main.slope),
            max_gap: self.max_gap.or(main.max_gap),
            min_tread: self.min_tread.or(main.min_tread),
            ledge_margin: self.ledge_margin.or(inherited_margin),
            overrides: Overrides::default(),
        }
    }
}

impl Voxels {
    fn over(&self, main: &Self) -> Self {
        Self {
            cell_size: self.cell_size.or(main.cell_size),
            cell_height: self.cell_height.or(main.cell_height),
            tile_cells: self.tile_cells.or(main.tile_cells),
        }
    }
}

impl AutoLinks {
    fn over(&self, main: &Self) -> Self {
        Self {
            drop_height: self.drop_height.or(main.drop_height),
            jump_distance: self.jump_distance.or(main.jump_distance),
            jump_rise: self.jump_rise.or(main.jump_rise),
            climb_height: self.climb_height.or(main.climb_height),
            min_detour: self.min_detour.or(main.min_detour),
            spacing: self.spacing.or(main.spacing),
            max_width: self.max_width.or(main.max_width),
        }
    }
}

/// What a profile changes besides the body.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Overrides {
    voxels: Voxels,
    mesh: MeshTable,
    auto_links: Option<Form<bool, AutoLinks>>,
    areas: Vec<(String, AreaTable)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct AreaTable {
    cost: Option<f64>,
    walkable: Option<bool>,
    slope: Option<f64>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ProfileTable {
    radius: Option<f64>,
    height: Option<f64>,
    climb: Option<f64>,
    slope: Option<f64>,
    max_gap: Option<f64>,
    min_tread: Option<f64>,
    ledge_margin: Option<f64>,
    #[serde(skip_serializing_if = "forms::is_default")]
    voxels: Voxels,
    #[serde(skip_serializing_if = "forms::is_default")]
    mesh: MeshTable,
    #[serde(skip_serializing_if = "Option::is_none")]
    auto_links: Option<Form<bool, AutoLinks>>,
    #[serde(with = "forms::named", skip_serializing_if = "Vec::is_empty")]
    areas: Vec<(String, AreaTable)>,
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(String, Agent)>, D::Error> {
    let agent = |table: ProfileTable| {
        let ProfileTable { radius, height, climb, slope, max_gap, min_tread, ledge_margin, .. } = table;
        let ProfileTable { voxels, mesh, auto_links, areas, .. } = table;
        let overrides = Overrides { voxels, mesh, auto_links, areas };
        Agent { radius, height, climb, slope, max_gap, min_tread, ledge_margin, overrides }
    };
    Ok(forms::named::deserialize(from)?.into_iter().map(|(name, table)| (name, agent(table))).collect())
}

pub(super) fn serialize<S: Serializer>(profiles: &[(String, Agent)], to: S) -> Result<S::Ok, S::Error> {
    let table = |agent: Agent| {
        let Agent { radius, height, climb, slope, max_gap, min_tread, ledge_margin, overrides } = agent;
        let Overrides { voxels, mesh, auto_links, areas } = overrides;
        ProfileTable {
            radius,
            height,
            climb,
            slope,
            max_gap,
            min_tread,
            ledge_margin,
            voxels,
            mesh,
            auto_links,
            areas,
        }
    };
    to.collect_map(profiles.iter().map(|(name, agent)| (name, table(agent.clone()))))
}
