//! Signs that the rows are not the one series in time order that they are read as.

use super::sheet::SheetRow;
use crate::table::dates::{Moment, ORDERS, moment};
use crate::table::findings::{Remark, Topic};
use crate::table::number::is_number;
use crate::table::text::folded;

/// Dates are sought in this many columns at most.
const MAX_COLUMNS: usize = 32;

/// Judges the first column of dates that change.
pub fn order_of_dates(
    header: Option<&SheetRow>,
    data: &[&SheetRow],
    value_column: usize,
) -> Option<Remark> {
    for column in 0..data.first()?.width.cells.min(MAX_COLUMNS) {
        let heading = header.and_then(|row| row.headings().nth(column));
        let heading: String =
            heading.map(|cell| folded(cell.bytes).take(100).collect()).unwrap_or_default();
        let is_named_so = ["date", "time", "year"].iter().any(|word| heading.contains(word));
        let cells: Vec<(&SheetRow, &[u8])> = data
            .iter()
            .filter_map(|&row| Some((row, row.cell(column).filter(|cell| !cell.is_empty())?)))
            .collect();
        let read = |cell: &[u8], order| match is_number(cell, None) {
            true => numeric_moment(cell, is_named_so, column == 0 && value_column != 0),
            false => moment(cell, order),
        };
        let readings: Vec<Vec<Moment>> = ORDERS
            .iter()
            .filter_map(|&order| cells.iter().map(|(_, cell)| read(cell, order)).collect())
            .collect();
        // A column that never changes, such as the day of the export, says nothing.
        if readings.iter().all(|moments| moments.iter().all(|moment| *moment == moments[0])) {
            continue;
        }
        let steps_back =
            |moments: &Vec<Moment>| moments.windows(2).position(|pair| pair[1] < pair[0]);
        let back =
            readings.iter().map(steps_back).collect::<Option<Vec<usize>>>()?.into_iter().max()?;
        let descends = readings.iter().any(|moments| moments.is_sorted_by(|a, b| a >= b));
        let topic =
            if descends { Topic::NewestFirst { column } } else { Topic::DatesGoBack { column } };
        let (row, cell) = cells[back + 1];
        return Some(Remark::new(topic, row.line, cell));
    }
    None
}

/// 20240308 anywhere, a year or Unix time under a fitting heading, and a recent Unix time first in a row.
fn numeric_moment(cell: &[u8], is_named_so: bool, leads_row: bool) -> Option<Moment> {
    let text = str::from_utf8(cell).ok()?;
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let number: u64 = whole.parse().ok()?;
    let is_compact_date = (1900..2200).contains(&(number / 10_000))
        && (1..=12).contains(&(number / 100 % 100))
        && (1..=31).contains(&(number % 100));
    let is_year = (1000..2200).contains(&number);
    // In seconds, or in thousandths of the unit before.
    let is_recent = [1, 1_000, 1_000_000, 1_000_000_000]
        .iter()
        .any(|unit| (600_000_000..2_500_000_000).contains(&(number / unit)));
    let is_moment = (fraction.is_empty() && (is_compact_date || (is_named_so && is_year)))
        || (is_named_so && number >= 100_000_000)
        || (leads_row && is_recent);
    let nanoseconds = fraction
        .bytes()
        .chain(std::iter::repeat(b'0'))
        .take(9)
        .fold(0, |sum, digit| sum * 10 + u64::from(digit & 15));
    is_moment.then_some([number, nanoseconds, 0, 0, 0, 0])
}

/// Whether the row has a run of consecutive years, as a header would, with the column in it.
pub fn is_row_of_years(row: &SheetRow, column: usize) -> bool {
    let year = |index| {
        str::from_utf8(row.cell(index)?)
            .ok()?
            .parse::<u32>()
            .ok()
            .filter(|year| (1800..2200).contains(year))
    };
    let neighbours = [column.checked_sub(1), Some(column + 1)].into_iter().flatten();
    year(column)
        .is_some_and(|own| neighbours.filter_map(year).any(|other| other.abs_diff(own) == 1))
}
