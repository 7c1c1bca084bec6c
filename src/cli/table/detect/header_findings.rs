//! Takes a sheet and its value column, and gives the notes and doubts about its header and the rows above it.

use super::columns::ValueColumn;
use super::header::Header;
use super::order::names_time;
use super::sheet::{Sheet, SheetRow};
use crate::cli::table::doubts::{Concern, Doubt};
use crate::cli::table::findings::{HeaderQuirk, Remark, Seen, Source, Topic};
use crate::cli::table::options::Delimiter;
use crate::cli::table::text::Likeness;

/// About the rows above the data, and about what is unusual in the header.
pub fn remarks(
    sheet: &Sheet,
    ValueColumn { header, body, .. }: &ValueColumn,
    source: &Source,
) -> impl Iterator<Item = Remark> + use<> {
    let header_at = header.as_ref().map(|header| header.at);
    let skipped =
        (0..body.start).filter(|&at| Some(at) != header_at && sheet.range_start.is_none());
    let preamble = skipped.clone().next_back().map(|last| Remark {
        topic: Topic::Preamble {
            is_above_header: Some(last) < header_at,
            has_numbers: body.skips_numbers,
        },
        seen: Seen { count: skipped.count() as u64, ..Seen::row(&sheet.rows[last]) },
    });
    let header_if = |test: &dyn Fn(&Header) -> bool| header_at.filter(|_| header.iter().any(test));
    let quirks = [
        (
            HeaderQuirk::NumberAsHeading,
            header_if(&|_| sheet.sample.options.column.name().is_none()),
        ),
        (HeaderQuirk::WithoutUnit, header_if(&|it| it.heading.likeness == Likeness::WithoutUnit)),
        (HeaderQuirk::RowNames, header_if(&|it| it.alignment.unwrap_or_default().has_row_names)),
        (HeaderQuirk::LabelledData, body.starts_labelled.then_some(body.start)),
    ];
    let quirks = quirks.map(|(quirk, at)| {
        Some(Remark {
            seen: Seen::row(&sheet.rows[at?]),
            topic: Topic::Header(quirk, source.clone().into()),
        })
    });
    preamble.into_iter().chain(quirks.into_iter().flatten())
}

/// Doubts a header that may be prose, is read as data, or does not line up with the rows.
pub fn doubt(sheet: &Sheet, columns: &ValueColumn, data: &[&SheetRow]) -> Option<Doubt> {
    let (first, rest) = data.split_first()?;
    let Some(header) = &columns.header else {
        let is_header = is_row_of_years(first, columns.index) || numbers_columns(first, rest);
        return (is_header && !columns.body.starts_labelled && sheet.range_start.is_none())
            .then(|| Doubt::new(Concern::NumbersAsHeader, first.line, first.text));
    };
    let row = &sheet.rows[header.at];
    // `#YY MM` above `#yr mo` is a header and its units, as weather buoys write them.
    let is_text = |other: &SheetRow| {
        other.text.iter().any(u8::is_ascii_alphabetic)
            && (row.is_surely_comment() || other.width.cells != row.width.cells)
    };
    let between = &sheet.rows[header.at + 1..columns.body.start];
    let may_be_prose = sheet.delimiter == Delimiter::Spaces && row.starts_with_hash();
    let concern = if may_be_prose && between.iter().any(is_text) {
        Concern::Prose(columns.index)
    } else {
        let typical = sheet.typical_below(header.at).filter(|_| header.alignment.is_none())?;
        let other = shifted_column(sheet, row, typical, columns.index, data)?;
        Concern::Shifted { row: Box::new(Seen::row(typical)), columns: [columns.index, other] }
    };
    Some(Doubt::new(concern, row.line, row.text))
}

/// For a header of another width than the rows: the column that the heading means if the two line up
/// at their ends. `None` if that reading makes no sense.
fn shifted_column(
    sheet: &Sheet,
    header: &SheetRow,
    row: &SheetRow,
    column: usize,
    data: &[&SheetRow],
) -> Option<usize> {
    let headings = header.headings().width().filled;
    let is_value = |at: usize| sheet.has_value(row, at);
    let starts_alike = row.is_keyed && header.headings().next().is_some_and(names_time);
    let is_possible = match sheet.delimiter {
        // A heading may be several words, or a cell may.
        Delimiter::Spaces if headings > row.width.cells => column > 1 || !starts_alike,
        Delimiter::Spaces => {
            is_value(headings - 1) || (1..column).any(|at| !is_value(at - 1) && !is_value(at))
        }
        _ => !starts_alike && data.iter().all(|row| row.width.cells < headings),
    };
    let other = (column + row.width.cells).checked_sub(headings)?;
    // Between the two, any value could be the one that is meant.
    let candidates =
        (column.min(other)..=column.max(other)).filter(|&at| at != column && is_value(at));
    candidates.min_by_key(|at| at.abs_diff(other)).filter(|_| is_possible && column > 0)
}

fn integer(cell: Option<&[u8]>) -> Option<usize> {
    str::from_utf8(cell?).ok()?.parse().ok()
}

/// Whether the column and a neighbour hold consecutive years.
fn is_row_of_years(row: &SheetRow, column: usize) -> bool {
    let year = |index| integer(row.cell(index)).filter(|year| (1800..2200).contains(year));
    let neighbours = [column.checked_sub(1), Some(column + 1)].into_iter().flatten();
    year(column)
        .is_some_and(|own| neighbours.filter_map(year).any(|other| other.abs_diff(own) == 1))
}

/// Whether the row is `0,1,2`, as pandas names columns, rather than the start of a count of rows.
fn numbers_columns(row: &SheetRow, below: &[&SheetRow]) -> bool {
    row.width.cells > 1
        && row.cells().enumerate().all(|(index, cell)| integer(Some(cell)) == Some(index))
        && below.first().is_some_and(|next| integer(next.cell(0)) != Some(1))
}
