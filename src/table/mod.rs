//! Reads one column of a table as fixed-point integers. `docs/tables.md` has the rules.
//!
//! A [`Sampler`] says how much of the opening to look at, `detect` turns that into a [`Plan`], and a
//! [`Scanner`] applies the plan to any piece of the bytes. Nothing here does I/O or prints.

mod clock;
mod dates;
mod detect;
mod findings;
mod header_rows;
mod named;
mod number;
mod options;
mod plan;
mod row;
mod sampler;
mod scan;
mod text;
mod times;
mod totals;

pub use clock::Stamp;
pub use detect::{Layout, MAX_SAMPLE_LINES};
pub use findings::{Cause, Clues, Doubt, Fault, Flaw, Names, Remark, Seen, Source, Topic};
pub use number::Precision;
pub use options::{Column, Delimiter, Lines, Mark, Options, Where};
pub use plan::Plan;
pub use row::{MAX_ROW, row_start};
pub use sampler::{Sampler, Sampling};
pub use scan::{BATCH, Batch, MAX_CLOSING, Scanner, Tail, Tally};
pub use text::{Excerpt, Label};
