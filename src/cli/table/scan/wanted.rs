//! Takes an indexed batch, and gives each row's wanted cell, by number or by name, and the rows that
//! `--where` does not want.

use crate::cli::table::cells::unquoted;
use crate::cli::table::named::Path;
use crate::cli::table::options::Delimiter;
use crate::cli::table::plan::{Field, Filter, Plan};
use crate::cli::table::row::is_comment_like;
use crate::kernel::steps::{Bitmap, Cells, Index, RowSet};

/// Returns the rows of an unusual width. `has_warned` says that the warning about those has been
/// given, so that more of them are nothing new.
pub fn by_number(
    plan: &Plan,
    text: &[u8],
    index: &Index,
    column: usize,
    has_warned: bool,
    cells: &mut Cells,
) -> RowSet {
    let (shape, width) = (&plan.shape, plan.shape.usual.cells);
    let widest = if plan.delimiter == Delimiter::Spaces { usize::MAX } else { shape.most };
    if has_warned && !plan.skip_bad && width <= widest {
        return index.select(column, 0..=widest, cells);
    }
    let mut unusual = index.select(column, width..=width, cells);
    // Cells beyond the known ones must be empty, so the row must end with as many delimiters.
    let extra = width.saturating_sub(shape.known.min(widest));
    for row in 0..if extra > 0 { index.rows() } else { 0 } {
        let is_delimiter = |&byte: &u8| plan.delimiter == Delimiter::Char(byte.into());
        let line = &text[index.row(text, row)];
        if !line.len().checked_sub(extra).is_some_and(|at| line[at..].iter().all(is_delimiter)) {
            unusual.insert(row);
        }
    }
    unusual
}

/// Returns the rows that need the rules. A row that lacks the name gets an empty cell.
pub fn by_name(
    path: &Path,
    text: &[u8],
    index: &Index,
    places: &mut Bitmap,
    cells: &mut Cells,
) -> RowSet {
    let mut odd = path.find_in_lines(text, index, places, cells);
    for (row, &start) in index.row_starts()[..index.rows()].iter().enumerate() {
        // A line that starts with a quote may be the first of a row of several lines.
        let is_odd = |line: &[u8]| {
            is_comment_like(line) || matches!(line.trim_ascii_start(), [] | [b'"', ..])
        };
        if text[usize::from(start)] <= b'#' && is_odd(&text[index.row(text, row)]) {
            odd.insert(row);
        }
    }
    odd
}

/// Returns the rows that fail the filter, and those that need the rules. It overwrites `cells`.
pub fn unwanted(
    filter: &Filter,
    text: &[u8],
    index: &Index,
    places: &mut Bitmap,
    cells: &mut Cells,
) -> (RowSet, RowSet) {
    let mut odd = RowSet::default();
    match &filter.field {
        Field::Named(path) => odd = by_name(path, text, index, places, cells),
        Field::Cells { index: column, .. } => _ = index.select(*column, 0..=usize::MAX, cells),
    }
    let (mut unwanted, is_named) = (RowSet::default(), filter.field.index().is_none());
    for row in 0..index.rows() {
        let cell = &text[cells.range(row)];
        unwanted.insert_if(!filter.matches(if is_named { cell } else { unquoted(cell) }), row);
    }
    (unwanted, odd)
}
