//! The parts of `export` and `import` that deal with other engines' files.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::slice;

use anyhow::{Context, Result, bail, ensure};
use navbake::engines::{Export, export_detour, export_godot, import_detour};
use navbake::export::Format;
use navbake::{Import, Settings};
use navquery::NavMesh;

use crate::{console, storage};

/// Also lists the areas, since a set has only their numbers.
pub(crate) fn save_set(mesh: &NavMesh, output: &Path) -> Result<()> {
    let set = export_detour(mesh)?;
    save(output, &set, &set.bytes[..4], "a Detour set")?;
    for (number, area) in mesh.areas().iter().enumerate().take(64) {
        console::print(format_args!("area {number}: {}, cost {}", console::one_line(&area.name), area.cost))?;
    }
    Ok(())
}

pub(crate) fn save_scene(mesh: &NavMesh, output: &Path) -> Result<()> {
    // The second line is a comment of ours, which Godot drops when someone saves the scene.
    let scene = export_godot(mesh);
    let heading: Vec<&[u8]> = scene.bytes.split_inclusive(|&byte| byte == b'\n').take(2).collect();
    save(output, &scene, heading.concat().trim_ascii_end(), "a scene as navbake wrote it")
}

/// Replaces only a file that begins with `heading`: a glTF buffer ends in .bin too, and a scene may be someone's work.
fn save(output: &Path, export: &Export, heading: &[u8], kind: &str) -> Result<()> {
    if !storage::is_forced() && fs::metadata(output).is_ok_and(|file| file.is_file() && file.len() > 0) {
        let mut start = Vec::new();
        (File::open(output).and_then(|file| file.take(2 * heading.len() as u64).read_to_end(&mut start)))
            .with_context(|| format!("cannot read {}", output.display()))?;
        // Version control may have changed the line ends.
        start.retain(|&byte| byte != b'\r');
        ensure!(
            start.starts_with(heading),
            "{} is not {kind}; choose another name, or replace it with --force",
            output.display()
        );
    }
    export.warnings.iter().for_each(console::warn);
    storage::save(output, &export.bytes)
}

/// The mesh in the set that the settings give as their level, or `None` if they give none.
pub(crate) fn load_set(settings: &Settings, output: &Path) -> Result<Option<Import>> {
    let mut files = settings.levels.iter().map(|level| &level.file);
    let Some(set) = files.find(|file| Format::of(file) == Some(Format::Detour)) else { return Ok(None) };
    if settings.levels.len() > 1 {
        bail!("{} is a Detour set, which is imported alone", set.display());
    }
    storage::check_output(output, slice::from_ref(set))?;
    let bytes = fs::read(set).with_context(|| format!("cannot read {}", set.display()))?;
    import_detour(&bytes, settings).map(Some).with_context(|| set.display().to_string())
}
