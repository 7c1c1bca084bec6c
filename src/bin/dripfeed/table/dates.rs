//! Notices a table that runs from newest to oldest.

use super::number::is_number;
use super::row::{Row, decode};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/// Where the year, the month and the day stand in 2024-03-08, 03/08/2024 and 08.03.2024.
const ORDERS: [[usize; 3]; 3] = [[0, 1, 2], [2, 0, 1], [2, 1, 0]];
/// Dates are sought in this many columns at most.
const MAX_COLUMNS: usize = 32;

/// Year, month, day, hour, minute, second: later dates compare greater.
type Moment = [u64; 6];

/// The first column of dates, if they descend in some reading and ascend in none.
pub fn descending_column(header: Option<&Row>, data: &[&Row]) -> Option<usize> {
    for column in 0..data.first()?.width().min(MAX_COLUMNS) {
        let heading = header
            .and_then(|row| row.headings().nth(column))
            .map(|cell| decode(cell).to_lowercase());
        let is_named_so = heading
            .is_some_and(|name| ["date", "time", "year"].iter().any(|word| name.contains(word)));
        let cells =
            data.iter().filter_map(|row| row.cells().nth(column)).filter(|cell| !cell.is_empty());
        let readings: Vec<Vec<Moment>> = ORDERS
            .iter()
            .filter_map(|&order| {
                cells.clone().map(|cell| moment(cell, order, is_named_so)).collect()
            })
            .collect();
        // A column that never changes, such as the day of the export, says nothing.
        if readings.iter().any(|moments| moments.first() != moments.last()) {
            let descends = readings.iter().any(|moments| moments.is_sorted_by(|a, b| a >= b));
            return (descends && !readings.iter().any(|moments| moments.is_sorted()))
                .then_some(column);
        }
    }
    None
}

struct Part {
    value: u64,
    /// 0 for a month's name.
    digits: usize,
}

fn moment(cell: &[u8], [year, month, day]: [usize; 3], is_named_so: bool) -> Option<Moment> {
    let text = decode(cell).to_lowercase();
    if is_number(cell, None) {
        let number: u64 = text.parse().ok()?;
        let is_compact_date = (1900..2200).contains(&(number / 10_000))
            && (1..=12).contains(&(number / 100 % 100))
            && (1..=31).contains(&(number % 100));
        let is_year_or_epoch = (1000..2200).contains(&number) || number >= 100_000_000;
        return (is_compact_date || (is_named_so && is_year_or_epoch))
            .then_some([number, 0, 0, 0, 0, 0]);
    }
    let mut parts = parts(&text);
    if let [first, second] = &parts[..]
        && (first.digits == 4 || second.digits == 4)
    {
        // A month and a year.
        parts.insert(day, Part { value: 1, digits: 1 });
    }
    let (year, month, day, year_leads) =
        (parts.get(year)?, parts.get(month)?, parts.get(day)?, year == 0);
    let is_date = (year.digits == 4 || (year.digits == 2 && !year_leads))
        && (1..=12).contains(&month.value)
        && (1..=31).contains(&day.value)
        && day.digits > 0;
    let is_time_alone = text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(':');
    let [mut hour, minute, second] = [3, 4, 5].map(|at| parts.get(at).map_or(0, |part| part.value));
    if text.ends_with("am") || text.ends_with("pm") {
        hour = hour % 12 + if text.ends_with("pm") { 12 } else { 0 };
    }
    (is_date && !is_time_alone).then_some([
        year.value,
        month.value,
        day.value,
        hour,
        minute,
        second,
    ])
}

/// The numbers and month names in `text`. Other words, such as weekdays, are passed over.
fn parts(text: &str) -> Vec<Part> {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    let part = |run: &[u8]| match MONTHS.iter().position(|month| run.starts_with(month.as_bytes()))
    {
        Some(month) => Some(Part { value: month as u64 + 1, digits: 0 }),
        None => Some(Part { value: str::from_utf8(run).ok()?.parse().ok()?, digits: run.len() }),
    };
    text.as_bytes().chunk_by(|a, b| kind(a) == kind(b)).filter_map(part).take(6).collect()
}
