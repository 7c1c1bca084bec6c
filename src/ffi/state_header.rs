//! Tells saved states apart.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use super::arrays::slice;
use super::status::{self, required, status};
use crate::StateHeader;

/// How many bytes dripfeed_state_header needs.
pub const DRIPFEED_STATE_HEADER_SIZE: usize = 8;
const _: () = assert!(DRIPFEED_STATE_HEADER_SIZE == StateHeader::SIZE);

/// Reads the first bytes of a saved state, as in a padded flash page. Sets *problem to a _PROBLEM
/// number, or to one that no machine here loads, and *size to the length of the whole state.
/// Only a load checks that they are true, so compare *size with your buffer first.
/// Fails with DRIPFEED_ERR_NOT_A_STATE, DRIPFEED_ERR_STATE_TRUNCATED or DRIPFEED_ERR_STATE_DAMAGED.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_state_header(
    state: *const c_void,
    len: usize,
    problem: Option<&mut MaybeUninit<u32>>,
    size: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    status(|| {
        let (problem, size) = (required(problem)?, required(size)?);
        // SAFETY: the header asks for `len` bytes that overlap nothing.
        let bytes = unsafe { slice(state.cast(), len.min(StateHeader::SIZE)) }?;
        let header = StateHeader::read(bytes).map_err(status::of_state)?;
        problem.write(header.problem.into());
        size.write(header.len);
        Ok(())
    })
}
