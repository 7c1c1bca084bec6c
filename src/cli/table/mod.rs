//! Takes the bytes of a table, and gives one column as fixed-point integers. `docs/tables.md` has
//! the rules. Nothing here does I/O or prints.
//!
//! A [`Sampler`] collects the first lines, `detect` turns them into a [`Layout`], and a [`Scanner`]
//! applies its plan to any piece of the bytes. Some words have a fixed meaning:
//!
//! - The *header* is the row that names the columns, and a *heading* is one of its cells.
//! - The *body* is the rows of data. The *preamble* lies above it, and *closing rows* below it.
//! - A *gap* is a missing value, such as `NA`, and the *mark* is the decimal point or comma.
//! - A *key* is a number, date or time that starts a row. Such a row is *keyed*.
//! - A *quantity* is a number with or without a unit, and a *symbol* a currency or percent sign.
//! - A *fault* ends the run, a *flaw* makes one row bad, and a *remark* is a note.
//! - A *doubt* is a sign that the reading may be wrong.

mod cells;
mod clock;
mod dates;
mod detect;
mod doubts;
mod field;
mod findings;
mod gaps;
mod header_rows;
mod named;
mod number;
mod options;
mod plan;
mod row;
mod rows;
mod sampler;
mod scan;
mod shape;
mod text;
mod times;
mod totals;

pub use clock::{Clock, Readings, SLACK, Stamp};
pub use dates::SECOND;
pub use detect::{MAX_NAMES, SAMPLE_ROWS};
pub use doubts::{Concern, Doubt};
pub use findings::{Cause, Clues, Fault, Flaw, HeaderQuirk, Names, Remark, Seen, Source, Topic};
pub use number::Precision;
pub use options::{Column, Delimiter, Lines, Mark, Options, Where};
pub use plan::Layout;
pub use rows::{MAX_ROW, row_start};
pub use sampler::{MAX_SAMPLE_LINES, Sampler, Sampling};
pub use scan::{Batch, MAX_CLOSING, Scanner, Tally};
pub use text::{Excerpt, Label};
