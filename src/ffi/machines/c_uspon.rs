use super::*;
use crate::Uspon;

/// The largest climb: last value minus first, over consecutive, strictly rising values. On a tie
/// the earliest wins. With no climb, or no values, the answer is 0 and the span empty.
/// Equal values end a climb, so measured data wants dripfeed_tolerant_uspon.
#[repr(C)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct dripfeed_uspon {
    opaque: [u64; 10],
}

impl Opaque for dripfeed_uspon {
    type Inner = Uspon;
}

/// For each machine: the size in bytes of its saved state, and the number by which
/// dripfeed_state_header tells that state from others.
pub const DRIPFEED_USPON_STATE_SIZE: usize = 92;
pub const DRIPFEED_USPON_PROBLEM: u32 = 1;
const _: () = check::<dripfeed_uspon>(DRIPFEED_USPON_STATE_SIZE, DRIPFEED_USPON_PROBLEM);

/// Makes an empty machine. Every machine has this function and those down to _load, which are
/// described here only.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_uspon_init(machine: Option<&mut MaybeUninit<dripfeed_uspon>>) -> i32 {
    init(machine, Uspon::new())
}

/// Takes the next value, in constant time. Every int64_t is fine.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_uspon_push(machine: Option<&mut dripfeed_uspon>, value: i64) -> i32 {
    push(machine, value)
}

/// The same as pushing each of the `len` values, only faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_uspon_push_slice(
    machine: Option<&mut dripfeed_uspon>,
    values: *const i64,
    len: usize,
) -> i32 {
    push_slice(machine, values, len)
}

/// Pushes samples[0], samples[stride] and so on, `count` in all. See "Samples" above.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_uspon_push_i16(
    machine: Option<&mut dripfeed_uspon>,
    samples: *const i16,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

/// The same for uint16_t.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_uspon_push_u16(
    machine: Option<&mut dripfeed_uspon>,
    samples: *const u16,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

/// The same for int32_t.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_uspon_push_i32(
    machine: Option<&mut dripfeed_uspon>,
    samples: *const i32,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

/// The same as pushing everything that `later` saw; `later` may be `machine` itself.
/// Fails, changing nothing, with DRIPFEED_ERR_COUNT_OVERFLOW or as the struct's comment says.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_uspon_merge(
    machine: *mut dripfeed_uspon,
    later: *const dripfeed_uspon,
) -> i32 {
    merge(machine, later)
}

/// Sets *out to the number of values seen.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_uspon_count(
    machine: Option<&dripfeed_uspon>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    get(machine, out, Uspon::count)
}

/// Sets *out to the answer so far, as the struct's comment describes it.
#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_uspon_answer(
    machine: Option<&dripfeed_uspon>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    answer(machine, out)
}

/// Parses bytes and pushes every complete value, until the bytes end or a token is bad.
/// Sets *consumed even on a parse error; the machine then holds exactly the values before it.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_uspon_feed(
    machine: Option<&mut dripfeed_uspon>,
    parser: Option<&mut dripfeed_parser>,
    bytes: *const c_void,
    len: usize,
    consumed: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    feed(machine, parser, bytes, len, consumed)
}

/// Ends the fed input: pushes a last value that had no separator after it, then checks the count.
#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_uspon_finish(
    machine: Option<&mut dripfeed_uspon>,
    parser: Option<&mut dripfeed_parser>,
) -> i32 {
    finish(machine, parser)
}

/// Writes the machine's _STATE_SIZE bytes to `state`.
/// A smaller capacity is DRIPFEED_ERR_BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_uspon_save(
    machine: Option<&dripfeed_uspon>,
    state: *mut c_void,
    capacity: usize,
) -> i32 {
    save(machine, state, capacity)
}

/// Makes the machine that was saved as exactly these `len` bytes. It replaces all that init set,
/// any tolerance too. In a padded record, dripfeed_state_header finds the `len` to pass.
/// Fails, changing nothing, with DRIPFEED_ERR_NOT_A_STATE or a DRIPFEED_ERR_STATE_ status.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_uspon_load(
    machine: Option<&mut MaybeUninit<dripfeed_uspon>>,
    state: *const c_void,
    len: usize,
) -> i32 {
    load(machine, state, len)
}

/// Sets *out to the climb that is still going on, from its foot to the latest value. If the latest
/// value did not rise, the value is 0 and the span empty.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_uspon_current(
    machine: Option<&dripfeed_uspon>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    get(machine, out, Uspon::current)
}
