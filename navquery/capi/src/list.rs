//! Fills an array of the caller's with as many answers as fit, and counts them all, as `snprintf` does.

use std::mem::MaybeUninit;

use crate::error::{Failure, NqResult, guard};
use crate::pointer::required;

pub(crate) struct List<'a, T> {
    room: &'a mut [MaybeUninit<T>],
    count: &'a mut usize,
}

impl<T> List<'_, T> {
    pub(crate) fn push(&mut self, item: impl Into<T>) {
        if let Some(place) = self.room.get_mut(*self.count) {
            place.write(item.into());
        }
        *self.count += 1;
    }

    pub(crate) fn extend(&mut self, items: impl IntoIterator<Item: Into<T>>) -> Result<(), Failure> {
        items.into_iter().for_each(|item| self.push(item));
        Ok(())
    }
}

/// Runs the body of an exported function that gives a list.
///
/// # Safety
/// Unless it is NULL, `start` points to room for `capacity` values.
pub(crate) unsafe fn fill<T>(
    start: *mut T,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    body: impl FnOnce(&mut List<'_, T>) -> Result<(), Failure>,
) -> NqResult {
    guard(|| {
        let count = required(count, "count")?.write(0);
        let room = match (capacity, start.is_null()) {
            (0, _) => &mut [],
            (_, true) => {
                return Err(NqResult::InvalidArgument.because("the array is NULL, but `capacity` is not 0"));
            }
            // SAFETY: it is not NULL, and the caller vouches for the rest.
            (_, false) => unsafe { std::slice::from_raw_parts_mut(start.cast(), capacity) },
        };
        body(&mut List { room, count })
    })
}
