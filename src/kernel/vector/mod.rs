//! The vector algorithms, each written once over the operations of [`Simd`](super::arch::Simd).

mod fold;
mod integers;
mod long_tokens;
mod plain_decimals;
mod short_rows;
mod token_scan;
mod uniform_decimals;

pub(crate) use fold::{
    BATCH_STEP, CONTEXT, Climbs, ClosestPair, HasCloserPair, Lowest, MAX_BATCH, Suffix,
};
pub(crate) use plain_decimals::plain_decimals;
pub(crate) use short_rows::select_in_short_rows;
pub(crate) use token_scan::Scan;
