//! Bytes that the library has made for the caller.

/// Bytes that the library owns, such as a save.
#[derive(Debug)]
pub struct NqBuffer(pub(crate) Vec<u8>);

/// A buffer's bytes, which last until it is freed. NULL gives NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_buffer_bytes(buffer: Option<&NqBuffer>) -> *const u8 {
    buffer.map_or(std::ptr::null(), |buffer| buffer.0.as_ptr())
}

/// How many bytes a buffer has. NULL gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn nq_buffer_length(buffer: Option<&NqBuffer>) -> usize {
    buffer.map_or(0, |buffer| buffer.0.len())
}

/// Frees a buffer, unless it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nq_buffer_free(buffer: Option<Box<NqBuffer>>) {
    drop(buffer);
}
