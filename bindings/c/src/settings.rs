//! Reads settings.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use navbake::Settings;
use navquery_c::NqResult;
use navquery_c::pointer::{hand_over, required, text};

use crate::outcome::settings_failure;

/// Everything that decides a bake. docs/settings.md lists the keys.
#[derive(Debug)]
pub struct NbSettings(pub(crate) Settings);

/// Reads the text of a settings file; "" gives the defaults. Its paths are relative to the current folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nb_settings_from_toml(
    toml: *const c_char,
    settings: Option<&mut MaybeUninit<*mut NbSettings>>,
) -> NqResult {
    hand_over(settings, "settings", || {
        // SAFETY: the caller gives a C string.
        Settings::from_toml(unsafe { text(toml, "toml") }?).map(NbSettings).map_err(settings_failure)
    })
}

/// Reads the settings file at a UTF-8 path. Its paths are relative to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nb_settings_load(
    path: *const c_char,
    settings: Option<&mut MaybeUninit<*mut NbSettings>>,
) -> NqResult {
    hand_over(settings, "settings", || {
        // SAFETY: the caller gives a C string.
        Settings::load(unsafe { text(path, "path") }?).map(NbSettings).map_err(settings_failure)
    })
}

/// Makes the settings of the profile with this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nb_settings_for_profile(
    settings: Option<&NbSettings>,
    name: *const c_char,
    profile: Option<&mut MaybeUninit<*mut NbSettings>>,
) -> NqResult {
    hand_over(profile, "profile", || {
        // SAFETY: the caller gives a C string.
        let name = unsafe { text(name, "name") }?;
        required(settings, "settings")?.0.for_profile(name).map(NbSettings).map_err(settings_failure)
    })
}

/// Frees settings, unless they are NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nb_settings_free(settings: Option<Box<NbSettings>>) {
    drop(settings);
}
