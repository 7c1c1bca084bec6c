//! Takes an indexed batch, and gives each row's wanted cell, by number or by name, and the rows that
//! `--where` does not want.

use crate::cli::table::cells::unquoted;
use crate::cli::table::field::{Field, Filter};
use crate::cli::table::named::Path;
use crate::cli::table::options::Delimiter;
use crate::cli::table::plan::Plan;
use crate::cli::table::row::{Row, is_comment_like};
use crate::kernel::steps::{Bitmap, Cells, Index, RowSet};

/// Returns the rows of an unusual width that need the rules. `is_noted` says that the note about those
/// has been given, so that one whose cell is surely in its place is nothing new.
pub fn by_number(
    plan: &Plan,
    text: &[u8],
    index: &Index,
    is_noted: bool,
    cells: &mut Cells,
) -> RowSet {
    let (shape, width, column) = (&plan.shape, plan.shape.usual.cells, plan.column());
    let widest = if plan.delimiter == Delimiter::Spaces { usize::MAX } else { shape.most };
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
    if !is_noted || plan.skip_bad || unusual == RowSet::EMPTY {
        return unusual;
    }
    let may_be_cut = index.select(column, column + 2..=widest, cells);
    unusual.filter(|row| {
        may_be_cut.contains(row)
            || !shape.holds_place(index.cells(row).map(|cell| unquoted(&text[cell])))
    })
}

/// Returns the rows that need the rules, and whether a word may follow any value. A row that lacks the name gets an empty cell.
pub fn by_name(
    path: &Path,
    text: &[u8],
    index: &Index,
    places: &mut Bitmap,
    cells: &mut Cells,
) -> (RowSet, bool) {
    let (mut odd, has_words) = path.find_in_lines(text, index, places, cells);
    let starts = &index.row_starts()[..index.rows()];
    if starts.iter().fold(u8::MAX, |lowest, &start| lowest.min(text[usize::from(start)])) > b'#' {
        return (odd, has_words);
    }
    for (row, &start) in starts.iter().enumerate() {
        // A line that starts with a quote may be the first of a row of several lines.
        let is_odd = |line: &[u8]| {
            is_comment_like(line) || matches!(line.trim_ascii_start(), [] | [b'"', ..])
        };
        if text[usize::from(start)] <= b'#' && is_odd(&text[index.row(text, row)]) {
            odd.insert(row);
        }
    }
    (odd, has_words)
}

/// Returns the rows that fail the filter, and those that need the rules. It overwrites `cells`.
pub fn unwanted(
    filter: &Filter,
    text: &[u8],
    index: &Index,
    places: &mut Bitmap,
    cells: &mut Cells,
) -> (RowSet, RowSet) {
    let mut odd = RowSet::EMPTY;
    match &filter.field {
        Field::Named(path) => (odd, _) = by_name(path, text, index, places, cells),
        Field::Cells { index: column, .. } => _ = index.select(*column, 0..=usize::MAX, cells),
        Field::Words { .. } => {}
    }
    let batch = &text[..index.row_start(index.rows())];
    let has_escapes = filter.field.index().is_none() && memchr::memchr(b'\\', batch).is_some();
    let mut unwanted = RowSet::EMPTY;
    for row in 0..index.rows() {
        let cell = &text[cells.range(row)];
        let passes = match filter.field {
            Field::Cells { .. } => filter.matches(unquoted(cell)),
            Field::Named(_) if !(has_escapes && cell.contains(&b'\\')) => filter.matches(cell),
            _ => filter.keeps(&Row::of(&text[index.row(text, row)], Delimiter::None)),
        };
        unwanted.insert_if(!passes, row);
    }
    (unwanted, odd)
}
