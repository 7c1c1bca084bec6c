use super::*;
use crate::Metoxes2;

/// The best profit from daily price changes, selling on the last day: the largest suffix sum. On a
/// tie the shortest wins. With no profit, or no values, the answer is 0 and the span empty. Sums
/// are exact: the answer is DRIPFEED_ERR_ANSWER_OVERFLOW only while it is above UINT64_MAX.
#[repr(C)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct dripfeed_metoxes2 {
    opaque: [u64; 6],
}

impl Opaque for dripfeed_metoxes2 {
    type Inner = Metoxes2;
}

pub const DRIPFEED_METOXES2_STATE_SIZE: usize = 60;
pub const DRIPFEED_METOXES2_PROBLEM: u32 = 2;
const _: () = check::<dripfeed_metoxes2>(DRIPFEED_METOXES2_STATE_SIZE, DRIPFEED_METOXES2_PROBLEM);

/// This machine's functions are described at dripfeed_uspon's.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_metoxes2_init(
    machine: Option<&mut MaybeUninit<dripfeed_metoxes2>>,
) -> i32 {
    init(machine, Metoxes2::new())
}

#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_metoxes2_push(
    machine: Option<&mut dripfeed_metoxes2>,
    value: i64,
) -> i32 {
    push(machine, value)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_metoxes2_push_slice(
    machine: Option<&mut dripfeed_metoxes2>,
    values: *const i64,
    len: usize,
) -> i32 {
    push_slice(machine, values, len)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_metoxes2_push_i16(
    machine: Option<&mut dripfeed_metoxes2>,
    samples: *const i16,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_metoxes2_push_u16(
    machine: Option<&mut dripfeed_metoxes2>,
    samples: *const u16,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_metoxes2_push_i32(
    machine: Option<&mut dripfeed_metoxes2>,
    samples: *const i32,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_metoxes2_merge(
    machine: *mut dripfeed_metoxes2,
    later: *const dripfeed_metoxes2,
) -> i32 {
    merge(machine, later)
}

#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_metoxes2_count(
    machine: Option<&dripfeed_metoxes2>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    get(machine, out, Metoxes2::count)
}

#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_metoxes2_answer(
    machine: Option<&dripfeed_metoxes2>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    answer(machine, out)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_metoxes2_feed(
    machine: Option<&mut dripfeed_metoxes2>,
    parser: Option<&mut dripfeed_parser>,
    bytes: *const c_void,
    len: usize,
    consumed: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    feed(machine, parser, bytes, len, consumed)
}

#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_metoxes2_finish(
    machine: Option<&mut dripfeed_metoxes2>,
    parser: Option<&mut dripfeed_parser>,
) -> i32 {
    finish(machine, parser)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_metoxes2_save(
    machine: Option<&dripfeed_metoxes2>,
    state: *mut c_void,
    capacity: usize,
) -> i32 {
    save(machine, state, capacity)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_metoxes2_load(
    machine: Option<&mut MaybeUninit<dripfeed_metoxes2>>,
    state: *const c_void,
    len: usize,
) -> i32 {
    load(machine, state, len)
}
