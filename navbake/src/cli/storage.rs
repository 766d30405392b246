//! The files that commands read and write.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use navbake::export::{DebugView, Format, Provenance};
use navbake::settings::LevelFile;
use navbake::{Level, LevelError, Settings};
use navquery::NavMesh;

/// Held while an output is being replaced.
static WRITING: Mutex<()> = Mutex::new(());

/// Whether `--force` was given, which every command takes.
static FORCED: AtomicBool = AtomicBool::new(false);

/// The endings of files that hold somebody's modelling.
const MODELS: [&str; 7] = ["obj", "gltf", "glb", "stl", "ply", "fbx", "blend"];

pub(crate) fn set_forced(forced: bool) {
    FORCED.store(forced, Relaxed);
}

pub(crate) fn is_forced() -> bool {
    FORCED.load(Relaxed)
}

/// Makes Ctrl-C wait for a write in progress, so that it leaves no temporary file behind.
pub(crate) fn finish_writing_on_interrupt() {
    // Without the handler Ctrl-C still ends the program, and earlier outputs are still whole.
    let _ = ctrlc::set_handler(|| uninterrupted(|| std::process::exit(130)));
}

/// Runs `write` to its end, even if Ctrl-C is pressed meanwhile.
fn uninterrupted<T>(write: impl FnOnce() -> T) -> T {
    let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
    write()
}

/// Replaces a file atomically.
pub(crate) fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    spare_model(path)?;
    Ok(uninterrupted(|| navbake::files::write_atomically(path, bytes))?)
}

pub(crate) fn save_view(path: &Path, view: &DebugView) -> Result<()> {
    spare_model(path)?;
    Ok(uninterrupted(|| view.save(path))?)
}

/// Refuses to replace a model that this program did not write, under its own name or through a link.
fn spare_model(path: &Path) -> Result<()> {
    let Ok(target) = fs::canonicalize(path) else { return Ok(()) };
    let is_model = |name: &Path| {
        name.extension().is_some_and(|it| MODELS.iter().any(|model| it.eq_ignore_ascii_case(model)))
    };
    let has_content = fs::metadata(&target).is_ok_and(|file| file.is_file() && file.len() > 0);
    let is_foreign = |name: &Path| is_model(name) && Provenance::of(name).is_none();
    ensure!(
        is_forced() || !has_content || !(is_foreign(path) || is_foreign(&target)),
        "{} is a model that navbake did not write; choose another name, or replace it with --force",
        path.display()
    );
    Ok(())
}

/// Reads a file of starts and goals.
pub(crate) fn load_pairs(path: &Path) -> Result<Vec<[glam::DVec3; 2]>> {
    let pairs = navbake::files::read_pairs(path)?;
    if pairs.is_empty() {
        crate::console::warn(format_args!("{} holds no pairs", path.display()));
    }
    Ok(pairs)
}

/// Parses the name of a debug view, so that a wrong one is refused before any work is done.
pub(crate) fn view_path(text: &str) -> Result<PathBuf, &'static str> {
    match Format::of(text) {
        Some(Format::Glb | Format::Gltf) => Ok(text.into()),
        _ => Err("a debug view must end in .glb or .gltf"),
    }
}

pub(crate) fn load_mesh(path: &Path) -> Result<NavMesh> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    NavMesh::from_bytes(&bytes).with_context(|| path.display().to_string())
}

/// Reads the level of a mesh, in the mesh's frame: these files, or else those of the settings.
pub(crate) fn load_level_of(
    mesh: &NavMesh,
    files: &[PathBuf],
    settings: &Settings,
) -> Result<Level, LevelError> {
    let mut settings = settings.clone();
    if !files.is_empty() {
        settings.levels = files.iter().map(LevelFile::new).collect();
    }
    (settings.up, settings.unit, settings.origin) = (Some(mesh.up()), Some(mesh.unit()), Some(mesh.origin()));
    Level::from_settings(&settings)
}

/// Refuses, before any work is done, an output that is an input or a model, or has no folder to go in.
pub(crate) fn check_output(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    if let Ok(existing) = fs::canonicalize(output) {
        let is_input =
            inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == existing));
        ensure!(!is_input, "{} is an input, and would be overwritten", output.display());
    }
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "cannot write {}: there is no folder {}", output.display(), folder.display());
    spare_model(output)
}

/// Checks each of several outputs, and that none would overwrite another.
pub(crate) fn check_outputs<'a>(
    outputs: impl Iterator<Item = &'a PathBuf>,
    inputs: &[PathBuf],
) -> Result<()> {
    let mut seen = BTreeSet::new();
    for output in outputs {
        check_output(output, inputs)?;
        ensure!(seen.insert(std::path::absolute(output)?), "{} is given as two outputs", output.display());
    }
    Ok(())
}
