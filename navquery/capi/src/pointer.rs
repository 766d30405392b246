//! Reads and writes through the caller's pointers.
//!
//! Structs grow as those of Linux's system calls do (`copy_struct_from_user`): each starts with its size,
//! fields are only ever appended, and a new field's zero means what its absence meant.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::error::{Failure, NqResult, guard};

/// A larger `size` is taken for one that was never set.
const LARGEST_SIZE: usize = 1024;

/// A struct that later versions may extend.
///
/// # Safety
/// It is `repr(C)`, starts with `size: u32`, and has no padding at its end, where a later field could hide.
/// If [`read`] is used on it, any bytes are a valid value.
pub unsafe trait Growing: Sized {
    /// Its size in the first release that had it. Whoever adds a field must state the old size here.
    const FIRST_SIZE: usize = size_of::<Self>();
}

/// Refuses NULL.
pub fn required<T>(pointer: Option<T>, name: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| NqResult::InvalidArgument.because(format_args!("`{name}` is NULL")))
}

/// # Safety
/// Unless it is NULL, `start` points to `count` values that outlast the slice.
pub unsafe fn array<'a, T>(start: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    required((!start.is_null()).then_some(()), name)?;
    // SAFETY: it is not NULL, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts(start, count) })
}

/// # Safety
/// Unless it is NULL, `start` points to text that ends in a zero byte and outlasts the result.
pub unsafe fn text<'a>(start: *const c_char, name: &str) -> Result<&'a str, Failure> {
    required((!start.is_null()).then_some(()), name)?;
    // SAFETY: it is not NULL, and the caller vouches for the rest.
    let text = unsafe { CStr::from_ptr(start) }.to_str();
    text.map_err(|_| NqResult::InvalidArgument.because(format_args!("`{name}` is not UTF-8")))
}

/// # Safety
/// Unless it is NULL, `theirs` points to a struct whose `size` has been set.
unsafe fn stated_size<T: Growing>(theirs: *const T, name: &str) -> Result<usize, Failure> {
    // SAFETY: every version of the struct starts with its size.
    let size = *required(unsafe { theirs.cast::<u32>().as_ref() }, name)? as usize;
    if (T::FIRST_SIZE..=LARGEST_SIZE).contains(&size) && size.is_multiple_of(align_of::<T>()) {
        return Ok(size);
    }
    let problem = format_args!("`{name}->size` is {size}, but must be the struct's sizeof");
    Err(NqResult::InvalidArgument.because(problem))
}

/// Reads the caller's version of a struct. Fields that it lacks are zero, and those that ours lacks must be.
///
/// # Safety
/// Unless it is NULL, `theirs` points to as many bytes as its `size` says.
pub unsafe fn read<T: Growing>(theirs: *const T, name: &str) -> Result<T, Failure> {
    let mut ours = MaybeUninit::<T>::zeroed();
    // SAFETY: both structs hold `shared` bytes, theirs holds `size`, and any bytes are a valid `T`.
    unsafe {
        let (size, theirs) = (stated_size(theirs, name)?, theirs.cast::<u8>());
        let shared = size.min(size_of::<T>());
        if array(theirs.add(shared), size - shared, name)?.iter().any(|&byte| byte != 0) {
            let problem = format_args!("`{name}` sets a field that this version of the library lacks");
            return Err(NqResult::Unsupported.because(problem));
        }
        theirs.copy_to_nonoverlapping(ours.as_mut_ptr().cast(), shared);
        Ok(ours.assume_init())
    }
}

/// Fills the caller's version of a struct, apart from its `size`. Fields that ours lacks become zero.
///
/// # Safety
/// Unless it is NULL, `theirs` points to as many writable bytes as its `size` says.
pub unsafe fn write<T: Growing>(theirs: *mut T, name: &str, ours: T) -> Result<(), Failure> {
    // SAFETY: both structs hold `shared` bytes, and theirs holds `size`, which is at least the size field's.
    unsafe {
        let (size, theirs) = (stated_size(theirs, name)?, theirs.cast::<u8>());
        let shared = size.min(size_of::<T>());
        theirs.copy_from_nonoverlapping((&raw const ours).cast(), shared);
        theirs.add(shared).write_bytes(0, size - shared);
        theirs.cast::<u32>().write(size as u32);
    }
    Ok(())
}

/// Runs the body of an exported function that makes a handle, and gives the caller that, or NULL.
pub fn hand_over<T>(
    handle: Option<&mut MaybeUninit<*mut T>>,
    name: &str,
    make: impl FnOnce() -> Result<T, Failure>,
) -> NqResult {
    guard(|| {
        let handle = required(handle, name)?.write(std::ptr::null_mut());
        *handle = Box::into_raw(Box::new(make()?));
        Ok(())
    })
}

/// Refuses flags beyond those in `known`.
pub(crate) fn known_flags(flags: u32, known: u32) -> Result<(), Failure> {
    match flags & !known {
        0 => Ok(()),
        unknown => Err(NqResult::Unsupported.because(format_args!("flags {unknown:#x} are unknown"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Pair = [u32; 3];

    // SAFETY: an array of numbers, whose first stands for the size.
    unsafe impl Growing for Pair {
        const FIRST_SIZE: usize = 8;
    }

    fn read_from(theirs: &[u32]) -> Result<Pair, NqResult> {
        // SAFETY: no test states a size that is valid but beyond its array.
        unsafe { read(theirs.as_ptr().cast(), "pair") }.map_err(|failure| failure.code)
    }

    fn written_to<const N: usize>(mut theirs: [u32; N]) -> [u32; N] {
        // SAFETY: as above.
        unsafe { write::<Pair>(theirs.as_mut_ptr().cast(), "pair", [0, 1, 2]) }.unwrap();
        theirs
    }

    #[test]
    fn an_older_caller_is_neither_read_nor_written_past_its_size() {
        assert_eq!(read_from(&[8, 5, 99]), Ok([8, 5, 0]));
        assert_eq!(written_to([8, 99, 99]), [8, 1, 99]);
    }

    #[test]
    fn a_newer_caller_is_served_unless_it_uses_a_newer_field() {
        assert_eq!(read_from(&[16, 5, 6, 0]), Ok([16, 5, 6]));
        assert_eq!(read_from(&[16, 5, 6, 7]), Err(NqResult::Unsupported));
        assert_eq!(written_to([16, 99, 99, 99]), [16, 1, 2, 0]);
    }

    #[test]
    fn a_size_that_was_never_set_is_refused() {
        for size in [0, 4, 7, 0xcccc_cccc] {
            assert_eq!(read_from(&[size, 0, 0]), Err(NqResult::InvalidArgument));
        }
    }
}
