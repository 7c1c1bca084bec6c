//! Takes the rows of data and their header, and gives their shape.

use itertools::Itertools;

use super::alignment::Alignment;
use super::header::Header;
use super::sheet::{SAMPLE_ROWS, Sheet, SheetRow, are_mostly_keyed, commonest};
use crate::cli::table::cells::Width;
use crate::cli::table::findings::{Cause, Fault, Seen};
use crate::cli::table::number::{is_key, is_number, is_quantity};
use crate::cli::table::options::Delimiter;
use crate::cli::table::shape::{ANY, Shape, TEXT, kind};
use crate::cli::table::totals;

/// The body starts at row `start`. Fails if most of its rows are wider than the header.
pub fn shape(
    sheet: &Sheet,
    (column, start, named): (usize, usize, Option<&Header>),
    data: &[&SheetRow],
) -> Result<Shape, Fault> {
    let skip_bad = sheet.sample.options.skip_bad;
    let above = sheet.rows[..start].last().filter(|row| !row.is_surely_comment());
    let header = named.map(|header| &sheet.rows[header.at]).or(above);
    let headings = match named.and_then(|header| header.alignment).unwrap_or_default() {
        joined if joined != Alignment::default() && !data.is_empty() => {
            usual_width(data, Width::default())
        }
        _ => header.map(|row| row.headings().width()).unwrap_or_default(),
    };
    // Rows that will be found bad must not set the usual width.
    let is_keyed = data.iter().take_while(|row| row.is_keyed).count() > 2;
    let is_sound = |row: &&SheetRow| {
        let fills_unnamed = (named.is_some() && headings.filled < headings.cells)
            && (row.width.cells > headings.cells && row.width.filled > headings.filled);
        !(fills_unnamed || (skip_bad && is_keyed && row.starts_with_text()))
    };
    let stand_in = sheet.rows.get(start).filter(|_| data.is_empty() && named.is_none());
    let rows = data.iter().copied().filter(is_sound).chain(stand_in).collect_vec();
    let usual = usual_width(&rows, headings);
    let most = headings.cells.max(if named.is_some() { 0 } else { usual.cells }).max(column + 1);
    let some_fit = skip_bad && data.iter().any(|row| row.width.filled <= most);
    if (usual.filled > most && sheet.delimiter != Delimiter::Spaces && !some_fit)
        && let Some((header, row)) =
            header.zip(data.iter().find(|it| it.width.filled == usual.filled))
    {
        let cause = Cause::MisalignedHeader { row: Seen::row(row).into(), likely_column: None };
        return Err(Fault::new(header.line, header.text, cause));
    }
    let keys = |row: &&SheetRow| row.cells().filter(|it| is_key(it) || is_quantity(it)).count();
    Ok(Shape {
        usual,
        known: usual.filled.max(headings.filled),
        most,
        header_cells: headings.cells,
        keys: rows.iter().map(keys).min().unwrap_or(0),
        has_words_of_sums: rows.first().is_some_and(|row| totals::has_label_of_sum(row)),
        numbers_follow: numbers_end(&rows) > column + 1,
        is_keyed: are_mostly_keyed(&rows),
        kinds: usual_kinds(&rows, usual.filled, column),
    })
}

/// How many cells a row needs to reach the last column that mostly holds numbers.
/// There are `SAMPLE_ROWS` rows at most.
pub fn numbers_end(rows: &[&SheetRow]) -> usize {
    const { assert!(SAMPLE_ROWS <= u8::MAX as usize) };
    let mut counts = vec![0_u8; rows.iter().map(|row| row.width.filled).max().unwrap_or(0)];
    for row in rows {
        counts
            .iter_mut()
            .zip(row.cells())
            .for_each(|(count, it)| *count += u8::from(is_number(it, None)));
    }
    counts.iter().rposition(|&count| 2 * usize::from(count) > rows.len()).map_or(0, |last| last + 1)
}

/// The commonest width. The header's, `headings`, breaks a tie and stands in if there are no rows.
fn usual_width(rows: &[&SheetRow], headings: Width) -> Width {
    let filled = commonest(rows.iter().map(|row| row.width.filled), headings.filled);
    let cells = commonest(rows.iter().map(|row| row.width.cells), headings.cells);
    if rows.is_empty() { headings } else { Width { cells, filled } }
}

/// The kinds of cell in the rows of this `width`, up to the end of the wanted cell's run of numbers.
/// A row that lacks one of those may have lost it before the wanted cell.
fn usual_kinds(rows: &[&SheetRow], width: usize, column: usize) -> Vec<u8> {
    // Nothing shifts the first cell.
    if rows.is_empty() || width <= column || (column == 0 && width > 1) {
        return Vec::new();
    }
    let mut kinds = vec![0; width];
    for row in rows.iter().filter(|row| row.width.filled == width) {
        kinds.iter_mut().zip(row.cells()).for_each(|(kinds, cell)| *kinds |= kind(cell));
    }
    // A number can also come between: the `66` of `Route 66`, or the `200` of `1 200`.
    let may_gain = rows[0].delimiter == Delimiter::Spaces
        && (column == 0 || kinds[..column].iter().any(|kinds| kinds & TEXT != 0));
    kinds.push(if may_gain { TEXT } else { ANY });
    let numbers = kinds[column + 1..].iter().take_while(|&&kinds| kinds & TEXT == 0).count();
    kinds.truncate(column + 1 + numbers + usize::from(may_gain));
    kinds[column] = ANY;
    kinds
}
