//! One channel of a buffer of interleaved samples.
//!
//! It holds a pointer rather than a slice: in a buffer from C, what lies between the samples may be
//! uninitialised, or in a converter's hands.

use core::marker::PhantomData;
use core::num::NonZeroUsize;

use super::Sample;

/// Invariant: `start + at * stride` may be read during `'a`, for each `at` below `len`.
#[derive(Clone, Copy)]
pub(crate) struct Strided<'a, S> {
    start: *const S,
    len: usize,
    stride: usize,
    buffer: PhantomData<&'a S>,
}

impl<'a, S: Sample> Strided<'a, S> {
    /// `buffer[0]`, `buffer[stride]` and so on.
    pub fn new(buffer: &'a [S], stride: NonZeroUsize) -> Self {
        // SAFETY: that many samples lie within the slice.
        unsafe {
            Self::from_raw(buffer.as_ptr(), buffer.len().div_ceil(stride.get()), stride.get())
        }
    }

    /// # Safety
    ///
    /// `len` samples lie at `start`, `stride` elements apart, and nothing changes them during `'a`.
    pub unsafe fn from_raw(start: *const S, len: usize, stride: usize) -> Self {
        Self { start, len, stride, buffer: PhantomData }
    }

    pub fn len(self) -> usize {
        self.len
    }

    /// `None` if anything lies between the samples.
    #[cfg(folds)]
    pub fn as_slice(self) -> Option<&'a [S]> {
        // SAFETY: with a stride of 1, the invariant covers each element of the slice.
        (self.stride == 1).then(|| unsafe { core::slice::from_raw_parts(self.start, self.len) })
    }

    /// The sample at `at`, or 0 past the end. In a loop up to `len` the check costs nothing.
    #[inline(always)]
    pub fn get(self, at: usize) -> S {
        if at >= self.len {
            return S::default();
        }
        // SAFETY: `at` is below `len`.
        unsafe { self.start.add(at * self.stride).read() }
    }

    /// The same as [`get`](Self::get), widened.
    #[inline(always)]
    pub fn value(self, at: usize) -> i32 {
        self.get(at).into()
    }

    #[inline(always)]
    pub fn last(self) -> i32 {
        self.value(self.len.wrapping_sub(1))
    }

    /// Splits off the first sample, widened.
    #[inline(always)]
    pub fn pop_front(&mut self) -> Option<i32> {
        (self.len > 0).then(|| self.take(1).value(0))
    }

    /// Splits off the first `most` samples, or all if there are fewer.
    #[inline(always)]
    pub fn take(&mut self, most: usize) -> Self {
        let front = Self { len: self.len.min(most), ..*self };
        // With no sample left this may point outside the buffer, but is then never read.
        self.start = self.start.wrapping_add(front.len.wrapping_mul(self.stride));
        self.len -= front.len;
        front
    }
}
