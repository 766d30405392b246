//! Turns errors and panics into a code for the caller and a message for its thread.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use navquery::crowd::CrowdError;
use navquery::{FormatError, MeshError, QueryError};

/// How a call came out. A goal that cannot be reached is an answer, not an error.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NqResult {
    /// It did what was asked.
    Ok = 0,
    /// A pointer is NULL, a `size` is wrong, or a value is out of range.
    InvalidArgument = 1,
    /// The file could not be read.
    Io = 2,
    /// The bytes are not a mesh or a save, or are damaged.
    Format = 3,
    /// The file or the struct needs a later version of the library.
    Unsupported = 4,
    /// There is no such area, link, obstacle or agent.
    NotFound = 5,
    /// There is no mesh within reach of the point.
    OffMesh = 6,
    /// No search has been begun, or the mesh has changed since a search, a field or a polygon's id was made.
    Stale = 7,
    /// A fault in the library. Free any handle that the call could change.
    Internal = 8,
    /// A bake found nothing walkable.
    Empty = 100,
    /// A bake was cancelled.
    Cancelled = 101,
}

#[derive(Debug)]
pub struct Failure {
    pub(crate) code: NqResult,
    message: String,
}

impl NqResult {
    #[doc(hidden)]
    pub fn because(self, message: impl ToString) -> Failure {
        Failure { code: self, message: message.to_string() }
    }
}

impl From<QueryError> for Failure {
    fn from(error: QueryError) -> Self {
        let code = match error {
            QueryError::UnknownArea(_) | QueryError::UnknownLink(_) | QueryError::UnknownObstacle => {
                NqResult::NotFound
            }
            QueryError::StalePolygon | QueryError::MeshChanged | QueryError::NotBegun => NqResult::Stale,
            _ => NqResult::InvalidArgument,
        };
        code.because(error)
    }
}

impl From<CrowdError> for Failure {
    fn from(error: CrowdError) -> Self {
        match error {
            CrowdError::Query(error) => error.into(),
            CrowdError::UnknownAgent => NqResult::NotFound.because(error),
            CrowdError::OffMesh => NqResult::OffMesh.because(error),
            _ => NqResult::InvalidArgument.because(error),
        }
    }
}

impl From<FormatError> for Failure {
    fn from(error: FormatError) -> Self {
        let code = match error {
            FormatError::Newer { .. } | FormatError::UnknownSection { .. } => NqResult::Unsupported,
            FormatError::Io(_) => NqResult::Io,
            _ => NqResult::Format,
        };
        code.because(error)
    }
}

impl From<MeshError> for Failure {
    fn from(error: MeshError) -> Self {
        NqResult::InvalidArgument.because(error)
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function, so that no panic unwinds into the caller.
pub fn guard(body: impl FnOnce() -> Result<(), Failure>) -> NqResult {
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return NqResult::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            NqResult::Internal.because(format_args!("a fault in navquery: {text}"))
        }
    };
    let message = CString::new(failure.message.replace('\0', "\\0")).unwrap_or_default();
    // A thread that is ending has nowhere to keep the message, and gets only the code.
    let _ = LAST_ERROR.try_with(|last| last.replace(message));
    failure.code
}

/// Why this thread's last failed call failed, in UTF-8. It is never NULL, and lasts until the thread's next
/// failure or its end.
#[unsafe(no_mangle)]
pub extern "C" fn nq_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_error() -> String {
        LAST_ERROR.with_borrow(|last| last.to_string_lossy().into_owned())
    }

    #[test]
    fn a_panic_becomes_a_code_and_a_message() {
        assert_eq!(guard(|| panic!("tile {}", std::hint::black_box(7))), NqResult::Internal);
        assert_eq!(last_error(), "a fault in navquery: tile 7");
    }

    #[test]
    fn each_thread_keeps_its_own_message() {
        guard(|| Err(NqResult::Io.because("mine")));
        std::thread::spawn(|| guard(|| Err(NqResult::Io.because("another's")))).join().unwrap();
        assert_eq!(last_error(), "mine");
    }
}
