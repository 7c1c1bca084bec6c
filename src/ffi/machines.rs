//! What differs between the machines: the struct, the saved state's numbers, `init` and getters.

use core::mem::MaybeUninit;

use super::answer::dripfeed_answer;
use super::opaque::Opaque;
use super::status::{required, status};
use crate::{Fall, Machine, Metoxes2, Pismo, Prices, TolerantUspon, Uspon};

/// The largest climb: last value minus first, over consecutive, strictly rising values. On a tie
/// the earliest wins. With no climb, or no values, the answer is 0 and the span empty.
/// Equal values end a climb, so measured data wants dripfeed_tolerant_uspon.
#[repr(C)]
pub struct dripfeed_uspon {
    opaque: [u64; 10],
}

/// The largest climb of measured data: last value minus first, over consecutive values of which
/// none lies more than the tolerance below an earlier one. On a tie the climb that ends first wins,
/// and of those the shortest. With no climb, or no values, the answer is 0 and the span empty.
/// Merging machines of different tolerances fails with DRIPFEED_ERR_TOLERANCE_MISMATCH.
#[repr(C)]
pub struct dripfeed_tolerant_uspon {
    opaque: [u64; 12],
}

/// The largest fall, the mirror image of dripfeed_tolerant_uspon: first value minus last, over
/// consecutive values of which none lies more than the tolerance above an earlier one. Ties and
/// merging are as for the climb. With tolerance UINT64_MAX it is the maximum drawdown.
#[repr(C)]
pub struct dripfeed_fall {
    opaque: [u64; 12],
}

/// The best profit from daily price changes, selling on the last day: the largest suffix sum. On a
/// tie the shortest wins. With no profit, or no values, the answer is 0 and the span empty. Sums
/// are exact: the answer is DRIPFEED_ERR_ANSWER_OVERFLOW only while it is above UINT64_MAX.
#[repr(C)]
pub struct dripfeed_metoxes2 {
    opaque: [u64; 6],
}

/// metoxes2 on prices rather than changes: the last price minus the lowest. The span runs from the
/// last lowest price to the last price. With no profit the answer is 0 and the span empty.
#[repr(C)]
pub struct dripfeed_prices {
    opaque: [u64; 4],
}

/// The smallest difference of neighbours. On a tie the earliest pair wins. Below two values the
/// answer is DRIPFEED_ERR_TOO_FEW_VALUES.
#[repr(C)]
pub struct dripfeed_pismo {
    opaque: [u64; 5],
}

/// The sizes in bytes of saved states.
pub const DRIPFEED_USPON_STATE_SIZE: usize = 92;
pub const DRIPFEED_TOLERANT_USPON_STATE_SIZE: usize = 108;
pub const DRIPFEED_FALL_STATE_SIZE: usize = 108;
pub const DRIPFEED_METOXES2_STATE_SIZE: usize = 60;
pub const DRIPFEED_PRICES_STATE_SIZE: usize = 44;
pub const DRIPFEED_PISMO_STATE_SIZE: usize = 52;

/// The problems that dripfeed_state_header tells apart.
pub const DRIPFEED_USPON_PROBLEM: u32 = 1;
pub const DRIPFEED_TOLERANT_USPON_PROBLEM: u32 = 4;
pub const DRIPFEED_FALL_PROBLEM: u32 = 6;
pub const DRIPFEED_METOXES2_PROBLEM: u32 = 2;
pub const DRIPFEED_PRICES_PROBLEM: u32 = 5;
pub const DRIPFEED_PISMO_PROBLEM: u32 = 3;

/// Makes an empty machine.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_uspon_init(machine: Option<&mut MaybeUninit<dripfeed_uspon>>) -> i32 {
    init(machine, Uspon::new())
}

/// Makes an empty machine. All-zero bytes are one with tolerance 0.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_tolerant_uspon_init(
    machine: Option<&mut MaybeUninit<dripfeed_tolerant_uspon>>,
    tolerance: u64,
) -> i32 {
    init(machine, TolerantUspon::new(tolerance))
}

/// Makes an empty machine. All-zero bytes are one with tolerance 0.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_fall_init(
    machine: Option<&mut MaybeUninit<dripfeed_fall>>,
    tolerance: u64,
) -> i32 {
    init(machine, Fall::new(tolerance))
}

/// Makes an empty machine.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_metoxes2_init(
    machine: Option<&mut MaybeUninit<dripfeed_metoxes2>>,
) -> i32 {
    init(machine, Metoxes2::new())
}

/// Makes an empty machine.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_prices_init(machine: Option<&mut MaybeUninit<dripfeed_prices>>) -> i32 {
    init(machine, Prices::new())
}

/// Makes an empty machine.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_pismo_init(machine: Option<&mut MaybeUninit<dripfeed_pismo>>) -> i32 {
    init(machine, Pismo::new())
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

/// Sets *out to the climb that is still going on. Its foot is the last lowest value of the longest
/// suffix that is one climb. The value is the highest value since the foot, minus the foot, and the
/// span runs from the foot to the latest value. If the value is 0 the span is empty.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_tolerant_uspon_current(
    machine: Option<&dripfeed_tolerant_uspon>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    get(machine, out, TolerantUspon::current)
}

/// The same for a fall. The value is how deep the fall has been, not how far below the peak the
/// latest value lies.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_fall_current(
    machine: Option<&dripfeed_fall>,
    out: Option<&mut MaybeUninit<dripfeed_answer>>,
) -> i32 {
    get(machine, out, Fall::current)
}

/// Sets *out to the tolerance, which comes from init or from the last state loaded.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_tolerant_uspon_tolerance(
    machine: Option<&dripfeed_tolerant_uspon>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    get(machine, out, TolerantUspon::tolerance)
}

/// Sets *out to the tolerance, which comes from init or from the last state loaded.
#[unsafe(no_mangle)]
pub extern "C" fn dripfeed_fall_tolerance(
    machine: Option<&dripfeed_fall>,
    out: Option<&mut MaybeUninit<u64>>,
) -> i32 {
    get(machine, out, Fall::tolerance)
}

#[inline(always)]
fn get<C: Opaque, T: Into<Out>, Out>(
    machine: Option<&C>,
    out: Option<&mut MaybeUninit<Out>>,
    getter: impl FnOnce(&C::Inner) -> T,
) -> i32 {
    status(|| {
        required(out)?.write(getter(required(machine)?.inner()).into());
        Ok(())
    })
}

#[inline(always)]
fn init<C: Opaque>(place: Option<&mut MaybeUninit<C>>, empty: C::Inner) -> i32 {
    status(|| required(place).map(|place| *C::zero(place).inner_mut() = empty))
}

/// Ties a C struct to its machine, and exports the functions of `every_machine.rs` for it.
macro_rules! export {
    ($name:ident: $c:ident = $machine:ty, $state_size:ident, $problem:ident) => {
        // The fields fill the struct, so writing a machine leaves no padding for C to read.
        const _: () = assert!(size_of::<$c>() == size_of::<$machine>());
        const _: () = assert!($state_size == <$machine>::STATE_SIZE);
        const _: () = assert!($problem == <$machine>::PROBLEM as u32);

        // SAFETY: every machine holds only integers.
        unsafe impl Opaque for $c {
            type Inner = $machine;
        }

        #[path = "."]
        mod $name {
            use super::$c as dripfeed_P;

            macro_rules! symbol {
                ($function:ident) => {
                    concat!(stringify!($c), "_", stringify!($function))
                };
            }

            #[allow(clippy::duplicate_mod, non_snake_case)]
            #[path = "every_machine.rs"]
            mod functions;
        }
    };
}

export!(uspon: dripfeed_uspon = Uspon, DRIPFEED_USPON_STATE_SIZE, DRIPFEED_USPON_PROBLEM);
export!(tolerant_uspon: dripfeed_tolerant_uspon = TolerantUspon, DRIPFEED_TOLERANT_USPON_STATE_SIZE, DRIPFEED_TOLERANT_USPON_PROBLEM);
export!(fall: dripfeed_fall = Fall, DRIPFEED_FALL_STATE_SIZE, DRIPFEED_FALL_PROBLEM);
export!(metoxes2: dripfeed_metoxes2 = Metoxes2, DRIPFEED_METOXES2_STATE_SIZE, DRIPFEED_METOXES2_PROBLEM);
export!(prices: dripfeed_prices = Prices, DRIPFEED_PRICES_STATE_SIZE, DRIPFEED_PRICES_PROBLEM);
export!(pismo: dripfeed_pismo = Pismo, DRIPFEED_PISMO_STATE_SIZE, DRIPFEED_PISMO_PROBLEM);
