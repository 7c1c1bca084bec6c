use super::*;
use crate::Prices;

/// metoxes2 on prices rather than changes: the last price minus the lowest. The span runs from the
/// last lowest price to the last price. With no profit the answer is 0 and the span empty.
#[repr(C)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub struct dripfeed_prices {
    opaque: [u64; 4],
}

impl Opaque for dripfeed_prices {
    type Inner = Prices;
}

pub const DRIPFEED_PRICES_STATE_SIZE: usize = 44;
pub const DRIPFEED_PRICES_PROBLEM: u32 = 5;
const _: () = check::<dripfeed_prices>(DRIPFEED_PRICES_STATE_SIZE, DRIPFEED_PRICES_PROBLEM);

/// This machine's functions are described at dripfeed_uspon's.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_prices_init(machine: Option<&mut MaybeUninit<dripfeed_prices>>) -> i32 {
    init(machine, Prices::new())
}

#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_prices_push(machine: Option<&mut dripfeed_prices>, value: i64) -> i32 {
    push(machine, value)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_prices_push_slice(
    machine: Option<&mut dripfeed_prices>,
    values: *const i64,
    len: usize,
) -> i32 {
    push_slice(machine, values, len)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_prices_push_i16(
    machine: Option<&mut dripfeed_prices>,
    samples: *const i16,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_prices_push_u16(
    machine: Option<&mut dripfeed_prices>,
    samples: *const u16,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_prices_push_i32(
    machine: Option<&mut dripfeed_prices>,
    samples: *const i32,
    count: usize,
    stride: usize,
) -> i32 {
    push_samples(machine, samples, count, stride)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_prices_merge(
    machine: *mut dripfeed_prices,
    later: *const dripfeed_prices,
) -> i32 {
    merge(machine, later)
}

#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_prices_count(
    machine: Option<&dripfeed_prices>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    get(machine, out, Prices::count)
}

#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_prices_answer(
    machine: Option<&dripfeed_prices>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    answer(machine, out)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_prices_feed(
    machine: Option<&mut dripfeed_prices>,
    parser: Option<&mut dripfeed_parser>,
    bytes: *const c_void,
    len: usize,
    consumed: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    feed(machine, parser, bytes, len, consumed)
}

#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_prices_finish(
    machine: Option<&mut dripfeed_prices>,
    parser: Option<&mut dripfeed_parser>,
) -> i32 {
    finish(machine, parser)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_prices_save(
    machine: Option<&dripfeed_prices>,
    state: *mut c_void,
    capacity: usize,
) -> i32 {
    save(machine, state, capacity)
}

#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dripfeed_prices_load(
    machine: Option<&mut MaybeUninit<dripfeed_prices>>,
    state: *const c_void,
    len: usize,
) -> i32 {
    load(machine, state, len)
}
