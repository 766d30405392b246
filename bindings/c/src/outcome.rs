//! Hands the caller what a call came to: an error or warnings.

use std::ffi::{CString, c_char};

use navbake::files::FileError;
use navbake::{BakeError, LevelError, Report, SettingsError};
use navquery_c::NqResult;
use navquery_c::error::Failure;
use navquery_c::pointer::{self, Growing};

fn file_failure(error: FileError) -> Failure {
    match error {
        FileError::Malformed { .. } => NqResult::Format.because(error),
        _ => NqResult::Io.because(error),
    }
}

pub(crate) fn settings_failure(error: SettingsError) -> Failure {
    match error {
        SettingsError::File(error) => file_failure(error),
        _ => NqResult::InvalidArgument.because(error),
    }
}

pub(crate) fn level_failure(error: LevelError) -> Failure {
    match error {
        LevelError::File(error) => file_failure(error),
        _ => NqResult::InvalidArgument.because(error),
    }
}

pub(crate) fn bake_failure(error: BakeError) -> Failure {
    match error {
        BakeError::Settings(error) => settings_failure(error),
        BakeError::Cache(error) => file_failure(error),
        BakeError::Empty(_) => NqResult::Empty.because(error),
        BakeError::Cancelled => NqResult::Cancelled.because(error),
        _ => NqResult::InvalidArgument.because(error),
    }
}

/// Something doubtful in the level or the settings. Its text lasts until the bake or the rebake is freed.
#[repr(C)]
#[derive(Debug)]
pub struct NbWarning {
    /// The sizeof this struct.
    pub size: u32,
    /// 1 if `at` is set, or else 0.
    pub has_place: u32,
    /// The place concerned, with no origin subtracted.
    pub at: [f64; 3],
    /// The kind of warning, for programs: "unmatched_pattern", say.
    pub code: *const c_char,
    /// The warning, for people.
    pub message: *const c_char,
}

// SAFETY: laid out as the trait asks.
unsafe impl Growing for NbWarning {}

/// A report's warnings, with their text as C strings.
#[derive(Debug)]
pub(crate) struct Warnings(Vec<(Option<[f64; 3]>, [CString; 2])>);

impl Warnings {
    pub(crate) fn of(report: &Report) -> Self {
        let c_text = |text: String| CString::new(text).expect("a warning escapes its control characters");
        let each = report.warnings.iter();
        Self(
            each.map(|it| (it.at.map(Into::into), [it.code.to_owned(), it.to_string()].map(c_text)))
                .collect(),
        )
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// # Safety
    /// Unless it is NULL, `warning` points to a struct of its stated size.
    pub(crate) unsafe fn write(&self, index: usize, warning: *mut NbWarning) -> Result<(), Failure> {
        let missing =
            || NqResult::NotFound.because(format_args!("there is no warning {index} of {}", self.count()));
        let (at, [code, message]) = self.0.get(index).ok_or_else(missing)?;
        let (has_place, at) = (at.is_some().into(), at.unwrap_or_default());
        let answer = NbWarning { size: 0, has_place, at, code: code.as_ptr(), message: message.as_ptr() };
        // SAFETY: the caller vouches for it.
        unsafe { pointer::write(warning, "warning", answer) }
    }
}
