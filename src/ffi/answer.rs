//! An answer, as C sees it.

use crate::Answer;

/// An answer and its span: the `len` consecutive values, from position `start`, that produce it.
/// Positions count from 0. An empty span has start = len = 0.
#[repr(C)]
pub struct dripfeed_answer {
    value: u64,
    start: u64,
    len: u64,
}

impl From<Answer> for dripfeed_answer {
    fn from(Answer { value, start, len }: Answer) -> Self {
        Self { value, start, len }
    }
}
