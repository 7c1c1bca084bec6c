//! Three olympiad problems over a series of integers, each as a state machine that takes one
//! value at a time in constant memory. The crate is `no_std` and never allocates.
//!
//! | machine | answer |
//! |---|---|
//! | [`Uspon`] | the largest strict climb |
//! | [`TolerantUspon`] | the same for measured data, where small dips do not end a climb |
//! | [`Fall`] | the largest fall, or the maximum drawdown |
//! | [`PercentFall`] | the maximum drawdown in percent |
//! | [`Metoxes2`] | the best profit when you must sell on the last day |
//! | [`Prices`] | the same from prices rather than changes |
//! | [`Pismo`] | the smallest difference of neighbours |
//!
//! They all implement [`Machine`]. A [`Parser`] feeds them from text that arrives in pieces:
//!
//! ```
//! use dripfeed::{Answer, Machine, Parser, Uspon};
//!
//! let (mut parser, mut climb) = (Parser::counted(), Uspon::new());
//! for piece in ["5\n1 2 1", "0 4 6"] {
//!     parser.feed(piece.as_bytes(), &mut climb).result?;
//! }
//! parser.finish(&mut climb)?;
//! assert_eq!(climb.answer()?, Answer { value: 9, start: 0, len: 3 });
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! A [`ColumnReader`] does the same for one column of delimited text, such as CSV.
//!
//! [`Climb32`] and [`Fall32`] are the tolerant climb and the fall for small chips, without merging.
//!
//! # Features
//!
//! Libraries and firmware use `default-features = false`.
//!
//! - `cli` (default): the `dripfeed` command. Implies `std`.
//! - `std`: links the standard library. The interface is the same without it.
//! - `ffi`: exports the C functions of `dripfeed.h`.
//! - `defmt`: implements `defmt::Format` for answers and errors.

#![cfg_attr(not(feature = "std"), no_std)]

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(feature = "cli")]
#[doc(hidden)]
#[allow(missing_docs)]
pub mod cli;
mod column;
mod decimal;
#[cfg(feature = "ffi")]
#[allow(unsafe_code)]
mod ffi;
mod kernel;
mod list;
mod machine;

pub use column::ColumnReader;
pub use kernel::{Kernel, UnsupportedKernel};
pub use list::{ParseError, ParseErrorKind, Parser, Progress};
pub use machine::{
    Answer, Answer32, Climb32, Fall, Fall32, Machine, MachineError, Metoxes2, PercentFall, Pismo,
    Prices, Sample, StateError, StateHeader, TolerantUspon, Uspon,
};

/// 10¹⁸ is the largest power of ten in `i64`.
const MAX_DECIMALS: u32 = 18;
