//! Takes an indexed batch, and gives each row's wanted cell, by number or by name, and the rows that
//! are not ordinary for a reason other than that cell.

use crate::steps::{Cells, Index, RowSet};
use crate::table::named::{self, Path};
use crate::table::options::Delimiter;
use crate::table::plan::{Field, Plan};
use crate::table::row::{self, is_comment_like};
use crate::table::totals;

#[derive(Default)]
pub struct Selected {
    /// They may be blank, comments, totals or the header again.
    pub odd: RowSet,
    /// Their cells may have shifted.
    pub other_width: RowSet,
    /// They do not pass `--where`.
    pub unwanted: RowSet,
}

/// `has_warned` says that the warning about rows of another width has been given.
pub fn select(
    plan: &Plan,
    text: &[u8],
    index: &Index,
    has_warned: bool,
    cells: &mut Cells,
) -> Selected {
    let mut selected = Selected::default();
    match &plan.value {
        Field::Cells { index: column, .. } => {
            selected.other_width = by_number(plan, index, *column, has_warned, cells);
            // A row of one cell is judged by that cell alone.
            if plan.shape.usual.cells > 1 || has_warned || plan.header.has_numbers {
                selected.odd = odd_rows(plan, text, index, *column);
            }
        }
        Field::Named(path) => by_name(path, text, index, cells, &mut selected.odd),
    }
    for filter in &plan.filters {
        for row in 0..index.rows() {
            let cell = match &filter.field {
                Field::Named(path) => named_value(path, text, index, row).map(|value| &text[value]),
                Field::Cells { index: column, .. } => {
                    Some(row::unquoted(&text[index.cell(row, *column).unwrap_or_default()]))
                }
            };
            match cell {
                Some(cell) if filter.is_spelt(cell) => {}
                Some(_) => selected.unwanted.insert(row),
                None => selected.odd.insert(row),
            }
        }
    }
    selected
}

/// Returns the rows of an unusual width.
fn by_number(
    plan: &Plan,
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
    // Cells beyond the known ones must be empty, as they are after a trailing delimiter.
    let filled = shape.known.min(widest);
    for row in (0..index.rows()).filter(|_| filled < width) {
        let extra = index.cell(row, filled).zip(index.cell(row, width - 1));
        if extra.is_none_or(|(first, last)| last.end - first.start >= width - filled) {
            unusual.insert(row);
        }
    }
    unusual
}

fn odd_rows(plan: &Plan, text: &[u8], index: &Index, column: usize) -> RowSet {
    let mut odd = RowSet::default();
    for row in 0..index.rows() {
        let is_data = (column > 0 && starts_with_digit(text, index.row_start(row)))
            || starts_as_data(plan, text, index, row, column);
        if !is_data {
            odd.insert(row);
        }
    }
    odd
}

#[inline(always)]
fn starts_with_digit(text: &[u8], at: usize) -> bool {
    matches!(text[at..], [b'0'..=b'9', _, ..] | [b'"', b'0'..=b'9', ..])
}

/// Judges a row by its first filled cell other than the wanted one.
#[inline(always)]
fn starts_as_data(plan: &Plan, text: &[u8], index: &Index, row: usize, column: usize) -> bool {
    let mut place = usize::from(column == 0);
    while let Some(cell) = index.cell(row, place) {
        if starts_with_digit(text, cell.start) && place <= usize::from(column == 0) {
            return true;
        }
        if is_filled(&text[cell.clone()]) {
            let line = &text[index.row_start(row)..];
            return !(plan.header.has_numbers
                || is_comment_like(line)
                || totals::is_label(&text[cell]));
        }
        place += 1 + usize::from(place + 1 == column);
    }
    !plan.header.has_numbers && index.cell(row, column).is_some_and(|cell| is_filled(&text[cell]))
}

#[inline(always)]
fn is_filled(cell: &[u8]) -> bool {
    cell.iter().any(|&byte| byte != b'"' && !byte.is_ascii_whitespace())
}

fn by_name(path: &Path, text: &[u8], index: &Index, cells: &mut Cells, odd: &mut RowSet) {
    cells.fill(index, |row| {
        let line = &text[index.row_start(row)..index.row_start(row + 1)];
        // A line that starts with a quote may be the first of a row of several lines.
        let is_odd = is_comment_like(line) || matches!(line.trim_ascii_start(), [] | [b'"', ..]);
        let is_clear = |value: &std::ops::Range<usize>| {
            starts_with_digit(text, value.start) || !named::is_unclear(&text[value.clone()])
        };
        let value = named_value(path, text, index, row).filter(|value| !is_odd && is_clear(value));
        value.unwrap_or_else(|| {
            odd.insert(row);
            0..0
        })
    });
}

/// Where in `text` the value lies: nowhere if the row lacks the name, and `None` if it has it twice.
#[inline(always)]
fn named_value(
    path: &Path,
    text: &[u8],
    index: &Index,
    row: usize,
) -> Option<std::ops::Range<usize>> {
    let (start, (&end, separators)) = (index.row_start(row), index.bounds_of(row).split_last()?);
    let separators = separators.iter().map(|&at| usize::from(at) - start);
    let value = path.locate(&text[start..end.into()], separators).ok()?.unwrap_or_default();
    Some(start + value.start..start + value.end)
}
