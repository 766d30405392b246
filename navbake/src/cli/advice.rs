//! The library's advice names settings. Here those that have a flag become that flag.

use navbake::{LevelError, SettingsError, Warning};

/// Numbers, which the library names by their dotted keys.
const NUMBERS: [(&str, &str); 7] = [
    ("agent.radius", "--agent-radius"),
    ("agent.height", "--agent-height"),
    ("agent.climb", "--agent-climb"),
    ("agent.slope", "--agent-slope"),
    ("voxels.cell_size", "--cell-size"),
    ("voxels.cell_height", "--cell-height"),
    ("voxels.tile_cells", "--tile-cells"),
];

/// Turns "try `up = "z"`" into "try --up z".
pub(crate) fn with_flags(message: &str) -> String {
    let (mut spelled, mut rest) = (String::new(), message);
    while let Some((before, after)) = rest.split_once('`') {
        spelled += before;
        let setting = after.split_once('`').and_then(|(setting, after)| Some((flag(setting)?, after)));
        let (text, after) = setting.unwrap_or_else(|| ("`".into(), after));
        spelled += &text;
        rest = after;
    }
    spelled + rest
}

/// The key that changes a setting for one profile alone, if there is such a key.
pub(crate) fn in_profile(key: &str, profile: &str) -> String {
    // A space is all that a profile's name can have and a bare key cannot.
    let profile = if profile.contains(' ') { format!("'{profile}'") } else { profile.into() };
    match key.split_once('.') {
        Some(("agent", rest)) => format!("profiles.{profile}.{rest}"),
        Some(("voxels" | "mesh" | "auto_links" | "areas", _)) => format!("profiles.{profile}.{key}"),
        _ => key.into(),
    }
}

/// Turns each `key = value` of a message into that for a profile.
pub(crate) fn for_profile(message: &str, profile: &str) -> String {
    let respell =
        |(index, part): (usize, &str)| if index % 2 == 1 { in_profile(part, profile) } else { part.into() };
    message.split('`').enumerate().map(respell).collect::<Vec<_>>().join("`")
}

pub(crate) fn reword(warnings: &mut [Warning]) {
    warnings.iter_mut().for_each(|warning| warning.message = with_flags(&warning.message));
}

/// An error about a file's text quotes that text, and so stays as it is.
pub(crate) fn of_error(error: &(dyn std::error::Error + 'static)) -> String {
    let is_quoting = error.is::<LevelError>() || matches!(error.downcast_ref(), Some(SettingsError::File(_)));
    if is_quoting { error.to_string() } else { with_flags(&error.to_string()) }
}

fn flag(setting: &str) -> Option<String> {
    match setting.split_once(" = ") {
        Some((key @ ("flip" | "two_sided"), "true")) => Some(format!("--{}", key.replace('_', "-"))),
        Some((key @ ("up" | "unit" | "origin"), value)) => {
            Some(format!("--{key} {}", value.replace(['"', '[', ']', ' '], "")))
        }
        Some(_) => None,
        None => NUMBERS.iter().find(|(key, _)| *key == setting).map(|(_, flag)| (*flag).into()),
    }
}
