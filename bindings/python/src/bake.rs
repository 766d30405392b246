//! Bakes on other threads, while the caller's thread reports progress and listens for Ctrl-C.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use navbake::Baker;
use pyo3::prelude::*;

use crate::errors::{bake_error, warn};
use crate::level::{Level, Settings, or_default};
use crate::mesh::Mesh;
use crate::threads::pool;

/// The longest that Ctrl-C goes unnoticed.
const PATIENCE: Duration = Duration::from_millis(50);

/// Bakes a mesh, and issues a BakeWarning for anything doubtful.
///
/// `cache` is a folder for tiles, so that later bakes redo only what has changed. `progress(done, total)` is called
/// on this thread for each tile, and cancels the bake by raising an exception.
#[pyfunction]
#[pyo3(signature = (level, settings = None, *, cache = None, progress = None))]
pub(crate) fn bake(
    py: Python,
    level: &Level,
    settings: Option<&Settings>,
    cache: Option<PathBuf>,
    progress: Option<Bound<PyAny>>,
) -> PyResult<Mesh> {
    let (settings, pool, cancelled) = (or_default(settings), pool(py)?, AtomicBool::new(false));
    let (sender, tiles) = mpsc::channel();
    let mut baker = Baker::new(&level.0).cancel(&cancelled).progress(move |_, total| _ = sender.send(total));
    if let Some(folder) = cache {
        baker = baker.cache(folder);
    }
    let bake = thread::scope(|scope| {
        let job = scope.spawn(move || pool.install(|| baker.bake(&settings)));
        let watched = watch(py, tiles, progress);
        cancelled.store(true, Ordering::Relaxed);
        let bake = py.detach(|| job.join()).unwrap_or_else(|cause| panic::resume_unwind(cause));
        watched.and(bake.map_err(bake_error))
    })?;
    bake.report.warnings.iter().try_for_each(|warning| warn(py, warning))?;
    Ok(Mesh(bake.mesh))
}

/// Returns when the baker is gone, or Python raises an exception. Each message is a finished tile, out of so many.
fn watch(py: Python, mut tiles: Receiver<usize>, progress: Option<Bound<PyAny>>) -> PyResult<()> {
    let mut done = 0;
    loop {
        // A shared reference to a receiver could not leave the GIL behind.
        let waiting = &mut tiles;
        match (py.detach(move || waiting.recv_timeout(PATIENCE)), &progress) {
            (Err(RecvTimeoutError::Disconnected), _) => return Ok(()),
            (Ok(total), Some(progress)) => {
                done += 1;
                progress.call1((done, total))?;
            }
            _ => {}
        }
        py.check_signals()?;
    }
}
