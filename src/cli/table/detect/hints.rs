//! Takes a finished layout, and gives the notes and warnings about it: what was skipped, what is
//! doubtful about the header, and signs that the rows are not one series in time order.

use std::collections::{BTreeMap, BTreeSet};

use super::MAX_COLUMNS;
use super::columns::ValueColumn;
use super::sheet::{Sheet, SheetRow};
use crate::cli::table::clock::Clock;
use crate::cli::table::dates::Moment;
use crate::cli::table::findings::{Doubt, Remark, Seen, Source, Topic};
use crate::cli::table::number::{is_key, is_quantity};
use crate::cli::table::options::Delimiter;
use crate::cli::table::text::{Excerpt, Likeness, decode};

/// The rows above the data, other than the header.
pub fn preamble(sheet: &Sheet, ValueColumn { header, body, .. }: &ValueColumn) -> Option<Remark> {
    let header_at = header.as_ref().map(|header| header.at);
    let skipped =
        (0..body.start).filter(|&at| Some(at) != header_at && sheet.range_start.is_none());
    let last = skipped.clone().next_back()?;
    let topic = Topic::Preamble {
        is_above_header: Some(last) < header_at,
        has_numbers: body.skips_numbers,
    };
    let seen = Seen::row(&sheet.rows[last]);
    Some(Remark { topic, seen: Seen { count: skipped.count() as u64, ..seen } })
}

/// `is_by_number` says that `--column` was given a number.
pub fn header_doubts(
    sheet: &Sheet,
    columns: &ValueColumn,
    data: &[&SheetRow],
    is_by_number: bool,
    source: &Source,
) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut add = |applies: bool, doubt, row: &SheetRow| {
        let topic = Topic::Header(doubt, Box::new(source.clone()));
        remarks.extend(applies.then(|| Remark::new(topic, row.line, row.text)));
    };
    if let Some(header) = &columns.header {
        let row = &sheet.rows[header.at];
        add(is_by_number, Doubt::NumberAsHeading, row);
        add(header.heading.likeness == Likeness::WithoutUnit, Doubt::WithoutUnit, row);
        add(header.alignment.is_some_and(|it| it.has_row_names), Doubt::RowNames, row);
        // `#YY MM` above `#yr mo` is a header and its units, as weather buoys write them.
        let is_text = |other: &SheetRow| {
            other.text.iter().any(u8::is_ascii_alphabetic)
                && (row.is_surely_comment() || other.width.cells != row.width.cells)
        };
        let between = &sheet.rows[header.at + 1..columns.body.start];
        add(row.starts_with_hash() && between.iter().any(is_text), Doubt::Prose, row);
        if let Some(typical) = sheet.typical_below(header.at) {
            let doubt = Doubt::Misaligned(Box::new(Seen::row(typical)));
            add(header.alignment.is_none() && sheet.delimiter == Delimiter::Spaces, doubt, row);
        }
    }
    if let (None, [first, rest @ ..]) = (sheet.range_start, data) {
        let is_header = columns.header.is_none()
            && (is_row_of_years(first, columns.index) || numbers_columns(first, rest));
        add(columns.body.starts_labelled, Doubt::LabelledData, first);
        add(is_header && !columns.body.starts_labelled, Doubt::NumbersAsHeader, first);
    }
    remarks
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

/// Warns of dates that go back, and of several series in one table.
pub fn order(
    header: Option<&SheetRow>,
    data: &[&SheetRow],
    value_column: usize,
    clock: Option<Clock>,
) -> Vec<Remark> {
    let series = several_series(header, data, value_column, clock);
    let dates = clock.and_then(|clock| dates_going_back(data, clock));
    let is_explained = |dates: &Remark| series.is_some() && dates.topic != Topic::NewestFirst;
    dates.filter(|dates| !is_explained(dates)).into_iter().chain(series).collect()
}

/// Dates such as 01/02/2024 can be read in more than one way. They must go back in each.
fn dates_going_back(data: &[&SheetRow], clock: Clock) -> Option<Remark> {
    let (mut latest, mut descends) = (0, false);
    for order in clock.orders() {
        let moment = |(at, row): (usize, &&SheetRow)| Some((at, clock.stamp(row).moment(order)?));
        let moments: Vec<(usize, Moment)> = data.iter().enumerate().filter_map(moment).collect();
        latest = latest.max(moments.windows(2).find(|pair| pair[1].1 < pair[0].1)?[1].0);
        descends |= moments.is_sorted_by(|earlier, later| earlier.1 >= later.1);
    }
    let topic = if descends { Topic::NewestFirst } else { Topic::DatesGoBack };
    Some(Remark::new(topic, data[latest].line, clock.stamp(data[latest]).text.bytes()))
}

/// Finds series that take turns, as in `9:00,ACME,5` and `9:00,BOLT,7`: the times repeat, and a
/// column of text tells the rows of each time apart with the same few names.
fn several_series(
    header: Option<&SheetRow>,
    data: &[&SheetRow],
    value_column: usize,
    clock: Option<Clock>,
) -> Option<Remark> {
    let first = data.first()?;
    let cell = |row: &SheetRow, column| Excerpt::decoded(row.cell(column).unwrap_or_default());
    let columns = (0..first.width.cells.min(MAX_COLUMNS)).filter(|&column| column != value_column);
    let key = columns.clone().find(|&column| first.cell(column).is_some_and(is_key))?;
    let time = |row: &&SheetRow| clock.map_or_else(|| cell(row, key), |it| it.stamp(row).text);
    let times: Vec<Excerpt> = data.iter().map(time).collect();
    let mut counts = BTreeMap::<_, usize>::new();
    times.iter().for_each(|time| *counts.entry(time.bytes()).or_default() += 1);
    // On average, a time must have one and a half rows or more.
    let most_at_once =
        counts.values().copied().max().filter(|_| 3 * counts.len() <= 2 * data.len())?;
    let takes_turns = |&column: &usize| {
        let names = data.iter().map(|row| row.cell(column));
        let pairs: BTreeSet<_> = times.iter().map(Excerpt::bytes).zip(names.clone()).collect();
        let names = names.collect::<BTreeSet<_>>().len();
        // A series may lack some times, so there may be a third more names than any one time has.
        pairs.len() == data.len() && names < data.len() && 3 * names <= 4 * most_at_once
    };
    let is_text = |cell: &[u8]| !cell.is_empty() && !is_key(cell) && !is_quantity(cell);
    let column = columns.filter(|&at| first.cell(at).is_some_and(is_text)).find(takes_turns)?;
    let header = header.filter(|header| header.headings().count() == first.width.cells);
    let heading = header.and_then(|header| header.headings().nth(column));
    let heading = heading.filter(|heading| is_text(heading) && !heading.contains(&b'='));
    let name = heading.map_or((column + 1).to_string(), |heading| decode(heading).into());
    let seen = Seen { count: 1, line: first.line, text: cell(first, column) };
    Some(Remark { topic: Topic::SeveralSeries { column: name }, seen })
}
