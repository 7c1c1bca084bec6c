//! The fast path from text to values, in three steps that know no rule about tables.
//!
//! | step | takes | gives |
//! |---|---|---|
//! | [`Index::build`] | text that starts at a row | where its rows and cells end |
//! | [`Index::select`] | a column | that column's [`Cells`], and the rows of an unusual width |
//! | or `Index::search` | a name | the places where it may stand |
//! | [`Converter::convert`] | cells and their [`Spelling`] | values, and the cells that it could not read |
//!
//! A step never reports an error. It names the rows that it is not sure of in a [`RowSet`], and the
//! caller reads those with its own plain definition. Nothing here allocates or can panic: an index such
//! as `row % MAX_ROWS` is always in range, and the `%` only lets the compiler see that.

mod bitmap;
mod convert;
mod index;
mod offsets;
mod operations;
mod plain_number;
mod quotes;
mod row_set;
#[cfg(feature = "cli")]
mod search;
mod select;
mod spelling;
mod strip;
mod syntax;
mod tokens;

#[cfg(feature = "cli")]
pub(crate) use bitmap::Bitmap;
pub(crate) use convert::Converter;
pub(crate) use index::Index;
#[cfg(feature = "cli")]
pub(crate) use operations::with_cpu_features;
pub(crate) use row_set::RowSet;
#[cfg(feature = "cli")]
pub(crate) use row_set::{MAX_ROWS, low_bits};
#[cfg(feature = "cli")]
pub(crate) use search::{CASE_BIT, MAX_DISTANCE};
pub(crate) use select::Cells;
#[cfg(feature = "cli")]
pub(crate) use spelling::Affix;
pub(crate) use spelling::Spelling;
pub(crate) use syntax::Syntax;
pub(crate) use tokens::split_list;
