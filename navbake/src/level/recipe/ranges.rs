//! Holds a number to its range, with a message that names the setting.

use std::ops::RangeInclusive;

use crate::settings::SettingsError;

/// The least and the greatest length, chosen so that areas and volumes are ordinary f32 values.
pub(super) const TINY: f64 = 1e-6;
pub(super) const HUGE: f64 = 1e9;

/// The number that one would type for this f32: 0.1, not 0.10000000149.
pub(crate) fn tidy(value: f64) -> f64 {
    (value as f32).to_string().parse().unwrap_or(value)
}

pub(super) fn within(key: &str, value: f64, range: RangeInclusive<f64>) -> Result<f32, SettingsError> {
    let (least, most) = range.into_inner();
    let rule = match value {
        _ if (least..=most).contains(&value) => return Ok(value as f32),
        _ if !value.is_finite() => "a finite number".into(),
        _ if most < HUGE => format!("from {least} to {most}"),
        _ if value > most => format!("at most {most:e}"),
        ..=0.0 if least == TINY => "above 0".into(),
        _ => format!("at least {least}"),
    };
    Err(SettingsError::invalid(key, format!("must be {rule}, but is {value:?}")))
}

/// Checks a length or a cost that must be above 0.
pub(super) fn positive(key: &str, value: f64) -> Result<f32, SettingsError> {
    match value as f32 {
        narrow if narrow > 0.0 && narrow.is_finite() => Ok(narrow),
        _ => Err(SettingsError::invalid(key, format!("must be a finite number above 0, but is {value:?}"))),
    }
}
