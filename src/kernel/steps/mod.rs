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

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the libraries use only some of the steps")
)]

mod bitmap;
mod convert;
mod index;
mod offsets;
mod operations;
mod plain_number;
mod quotes;
mod row_set;
mod search;
mod select;
mod spelling;
mod strip;
mod syntax;
mod tokens;

pub(crate) use bitmap::Bitmap;
pub(crate) use convert::Converter;
pub(crate) use index::{BareIndex, Index};
pub(crate) use row_set::{MAX_ROWS, RowSet};
pub(crate) use search::{CASE_BIT, MAX_DISTANCE};
pub(crate) use select::Cells;
pub(crate) use spelling::{Affix, Spelling};
pub(crate) use strip::unwrapped;
pub(crate) use syntax::Syntax;
pub(crate) use tokens::split_list;
