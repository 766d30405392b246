//! Whether a mesh was baked with the settings that it is checked against.

use navquery::NavMesh;
use toml::{Table, Value};

use crate::{Level, Settings, SettingsError, Warning};

/// More would bury the point.
const MOST_LISTED: usize = 4;

/// A warning that names the keys in which these settings differ from those that the mesh records.
///
/// Defaults are filled in on both sides first. Settings that hold nothing but routes differ from no mesh.
pub fn other_settings(mesh: &NavMesh, settings: &Settings) -> Result<Option<Warning>, SettingsError> {
    let only_routes = Settings { routes: settings.routes.clone(), ..Settings::default() };
    if mesh.settings_text().is_empty() || (*settings == only_routes && !settings.routes.is_empty()) {
        return Ok(None);
    }
    let effective = |settings: &Settings| {
        let (up, unit) = (settings.up.unwrap_or(mesh.up()), settings.unit.unwrap_or(mesh.unit()));
        let text = settings.effective_text(&Level::with_origin(
            up,
            unit,
            settings.origin.unwrap_or(mesh.origin()),
        ))?;
        text.parse::<Table>().map_err(|error| SettingsError::invalid("settings", error.to_string()))
    };
    // A game's own mesh may record any text, and a later release's may have keys that this one lacks.
    let recorded = toml::from_str(mesh.settings_text()).ok().and_then(|settings| effective(&settings).ok());
    let mut found = Vec::new();
    match recorded {
        Some(recorded) => differences("", &recorded, &effective(settings)?, &mut found),
        None => found.push("its own cannot be read by this release".into()),
    }
    let more = found.len().saturating_sub(MOST_LISTED);
    found.truncate(MOST_LISTED);
    found.extend((more > 0).then(|| format!("and {more} more")));
    let message = format!("the mesh was baked with other settings: {}", found.join("; "));
    Ok((!found.is_empty()).then(|| Warning::new("other_settings", message)))
}

fn differences(prefix: &str, baked: &Table, given: &Table, found: &mut Vec<String>) {
    for key in baked.keys().chain(given.keys().filter(|key| !baked.contains_key(*key))) {
        let is_short = |value: &Value| !value.is_array() && !value.is_table();
        match (baked.get(key), given.get(key)) {
            (Some(Value::Table(baked)), Some(Value::Table(given))) => {
                differences(&format!("{prefix}{key}."), baked, given, found)
            }
            (baked, given) if baked == given => {}
            (Some(baked), Some(given)) if is_short(baked) => {
                found.push(format!("`{prefix}{key}` was {baked}, not {given}"))
            }
            _ => found.push(format!("`{prefix}{key}` differs")),
        }
    }
}
