//! The vector algorithms, each written once over the operations of [`Simd`](super::arch::Simd).

mod climb_lanes;
mod climbs;
mod integers;
mod plain_decimals;
mod segments;
mod short_rows;
mod sums;
mod token_lengths;
mod token_scan;
mod uniform_decimals;

pub(crate) use climbs::climbs;
pub(crate) use plain_decimals::plain_decimals;
pub(crate) use short_rows::select_in_short_rows;
pub(crate) use sums::sums;
pub(crate) use token_scan::Scan;
