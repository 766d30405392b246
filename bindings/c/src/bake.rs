//! Bakes a whole level.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use navbake::navquery::live::LiveMesh;
use navbake::{Bake, Baker};
use navquery_c::error::{Failure, guard};
use navquery_c::pointer::{self, Growing, hand_over, required};
use navquery_c::{NqMesh, NqResult};

use crate::outcome::{Warnings, bake_failure};
use crate::{NbLevel, NbSettings, NbWarning};

/// Is told that `done` of `total` tiles are finished, and returns false to cancel. Calls come from the baker's
/// threads, but one at a time. It must not throw.
pub type NbProgress = Option<unsafe extern "C" fn(user: *mut c_void, done: usize, total: usize) -> bool>;

/// How a bake is done. None of this changes the mesh.
#[repr(C)]
#[derive(Debug)]
pub struct NbBakeOptions {
    /// The sizeof this struct.
    pub size: u32,
    /// How many threads work. 0 is one for each processor.
    pub threads: u32,
    /// A folder to keep tiles in, so that later bakes redo only what has changed; or NULL.
    pub cache: *const c_char,
    /// Or NULL.
    pub progress: NbProgress,
    /// What `progress` is given.
    pub user: *mut c_void,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NbBakeOptions {}

/// A mesh, and an account of how it was made.
#[derive(Debug)]
pub struct NbBake {
    bake: Bake,
    warnings: Warnings,
    bytes: OnceLock<Vec<u8>>,
}

/// The account of a bake.
#[repr(C)]
#[derive(Debug)]
pub struct NbBakeInfo {
    /// The sizeof this struct.
    pub size: u32,
    /// Warnings are numbered from 0.
    pub warning_count: u32,
    /// The tiles that geometry reaches.
    pub tiles: u32,
    /// Those of them that did not come from the cache.
    pub tiles_baked: u32,
    /// How long it took.
    pub seconds: f64,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NbBakeInfo {}

/// Passes progress on to the caller, in order.
struct Reporter {
    callback: NbProgress,
    user: *mut c_void,
    done: Mutex<usize>,
    is_cancelled: AtomicBool,
}

// SAFETY: `user` is only given to the callback, one call at a time, and the header says that any thread may do so.
unsafe impl Sync for Reporter {}

impl Reporter {
    fn count_tile(&self, total: usize) {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        if let Some(callback) = self.callback.filter(|_| !self.is_cancelled.load(Ordering::Relaxed)) {
            // SAFETY: the caller gave this function, and this pointer for it.
            self.is_cancelled.store(!unsafe { callback(self.user, *done, total) }, Ordering::Relaxed);
        }
    }
}

/// Runs `work` with so many threads, which end with it; or if that is 0, with the shared ones.
pub(crate) fn with_threads<T: Send>(threads: u32, work: impl FnOnce() -> T + Send) -> Result<T, Failure> {
    const MOST: u32 = 1024;
    match threads {
        0 => Ok(work()),
        1..=MOST => (rayon::ThreadPoolBuilder::new().num_threads(threads as usize))
            .build_scoped(rayon::ThreadBuilder::run, |pool| pool.install(work))
            .map_err(|error| NqResult::Io.because(format_args!("cannot start {threads} threads: {error}"))),
        _ => Err(NqResult::InvalidArgument
            .because(format_args!("`threads` is {threads}, and the limit is {MOST}"))),
    }
}

/// Bakes a level, and returns when that is done. `options` may be NULL. If nothing is walkable it gives
/// NQ_RESULT_EMPTY, and nq_last_error() says why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nb_bake(
    level: Option<&NbLevel>,
    settings: Option<&NbSettings>,
    options: *const NbBakeOptions,
    bake: Option<&mut MaybeUninit<*mut NbBake>>,
) -> NqResult {
    hand_over(bake, "bake", || {
        let (level, settings) = (&required(level, "level")?.0, &required(settings, "settings")?.0);
        // SAFETY: the caller gives a struct of its stated size, and zeros are the default options.
        let options = unsafe {
            if options.is_null() { std::mem::zeroed() } else { pointer::read(options, "options")? }
        };
        let NbBakeOptions { threads, cache, progress, user, .. } = options;
        let reporter = &Reporter { callback: progress, user, done: 0.into(), is_cancelled: false.into() };
        let mut baker = Baker::new(level)
            .progress(move |_, total| reporter.count_tile(total))
            .cancel(&reporter.is_cancelled);
        if !cache.is_null() {
            // SAFETY: the caller gives a C string.
            baker = baker.cache(unsafe { pointer::text(cache, "options->cache") }?);
        }
        let bake = with_threads(threads, || baker.bake(settings))?.map_err(bake_failure)?;
        Ok(NbBake { warnings: Warnings::of(&bake.report), bake, bytes: OnceLock::new() })
    })
}

/// Makes a mesh to query, which outlasts the bake. Give it to nq_mesh_free.
#[unsafe(no_mangle)]
pub extern "C" fn nb_bake_mesh(
    bake: Option<&NbBake>,
    mesh: Option<&mut MaybeUninit<*mut NqMesh>>,
) -> NqResult {
    hand_over(mesh, "mesh", || Ok(NqMesh(LiveMesh::new(required(bake, "bake")?.bake.mesh.clone()))))
}

/// Gives the content of a `.nav` file, which lasts until the bake is freed.
#[unsafe(no_mangle)]
pub extern "C" fn nb_bake_bytes(
    bake: Option<&NbBake>,
    bytes: Option<&mut MaybeUninit<*const u8>>,
    length: Option<&mut MaybeUninit<usize>>,
) -> NqResult {
    guard(|| {
        let (bake, bytes, length) =
            (required(bake, "bake")?, required(bytes, "bytes")?, required(length, "length")?);
        let file = bake.bytes.get_or_init(|| bake.bake.mesh.to_bytes());
        bytes.write(file.as_ptr());
        length.write(file.len());
        Ok(())
    })
}

/// Describes a bake.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nb_bake_info(bake: Option<&NbBake>, info: *mut NbBakeInfo) -> NqResult {
    guard(|| {
        let NbBake { bake: Bake { report, .. }, warnings, .. } = required(bake, "bake")?;
        let [warning_count, tiles, tiles_baked] =
            [warnings.count(), report.tiles, report.tiles_baked].map(|it| it as u32);
        let answer =
            NbBakeInfo { size: 0, warning_count, tiles, tiles_baked, seconds: report.duration.as_secs_f64() };
        // SAFETY: the caller gives a struct of its stated size.
        unsafe { pointer::write(info, "info", answer) }
    })
}

/// Gives the warning with this number, or NQ_RESULT_NOT_FOUND after the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nb_bake_warning(
    bake: Option<&NbBake>,
    index: usize,
    warning: *mut NbWarning,
) -> NqResult {
    // SAFETY: the caller gives a struct of its stated size.
    guard(|| unsafe { required(bake, "bake")?.warnings.write(index, warning) })
}

/// Frees a bake, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nb_bake_free(bake: Option<Box<NbBake>>) {
    drop(bake);
}
