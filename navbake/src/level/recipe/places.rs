//! Brings the links and seeds of the settings into the level's frame.

use glam::{DVec3, Vec3};
use navquery::{Link, MAX_COST};

use super::Areas;
use crate::level::Names;
use crate::settings::{LinkSettings, MeshSettings, SettingsError, Warning};

pub(super) fn seeds(
    mesh: &MeshSettings,
    names: &Names,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Vec3>, SettingsError> {
    const KEY: &str = "mesh.seeds";
    let mut seeds = mesh.seeds.iter().map(|&at| names.one(KEY, (at, None))).collect::<Result<Vec<_>, _>>()?;
    for pattern in &mesh.seed_names {
        let found = names.all(KEY, (DVec3::ZERO, Some(pattern)))?;
        warnings.extend(found.is_empty().then(|| names.unmatched(KEY, pattern)));
        seeds.extend(found.iter().map(|found| found.at));
    }
    Ok(seeds)
}

pub(super) fn links(
    settings: &[LinkSettings],
    areas: &Areas,
    names: &Names,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Link>, SettingsError> {
    let mut links = Vec::new();
    for (number, given) in (1..).zip(settings) {
        let name = if given.name.is_empty() { format!("link {number}") } else { given.name.clone() };
        let key = format!("links, {name:?}");
        let amount = |what: &str, value: f64| match value as f32 {
            narrow @ 0.0..=MAX_COST => Ok(narrow),
            _ => Err(SettingsError::invalid(
                &key,
                format!("the {what} must be from 0 to {MAX_COST:e}, but is {value:?}"),
            )),
        };
        let (cost, width) =
            (given.cost.map(|cost| amount("cost", cost)).transpose()?, amount("width", given.width)?);
        let area = areas.id(&key, given.area.as_deref().unwrap_or("ground"))?;
        let ends = [(given.from, given.from_name.as_deref()), (given.to, given.to_name.as_deref())];
        for pair in names.pairs(&key, ends, warnings)? {
            let [from, to] = pair.0.each_ref().map(|end| end.at);
            let up = names.level.up;
            let mut link = Link::new(
                pair.name(&given.name).unwrap_or(name.clone()),
                up.from_y_up(from),
                up.from_y_up(to),
            );
            (link.id, link.one_way, link.area, link.cost, link.width) =
                (given.id, given.one_way, area, cost, width);
            if width > 0.0 && from.with_y(0.0) == to.with_y(0.0) {
                let message = format!(
                    "link {:?} goes straight up, so its width has no direction and no effect",
                    link.name
                );
                warnings.push(Warning::new("unused_setting", message).named(&link.name));
            }
            links.push(link);
        }
    }
    Ok(links)
}
