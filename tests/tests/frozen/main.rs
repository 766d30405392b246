//! Files that a release wrote, which are never written again, and results that are pinned to the bit.

mod authored;
mod indexed;
mod interfaces;
mod pinned;
mod saves;
mod stored;

use navbake::Settings;

fn yard_settings() -> Settings {
    Settings::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/files/v1.toml")).unwrap()
}
