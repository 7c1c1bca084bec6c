//! Takes the sampled rows, and gives the columns that date them. A row's date then serves to warn
//! of rows that are out of order.

use super::dates::{self, DateOrder, Moment, ORDERS, is_half_of_day, is_time};
use super::number::is_number;
use super::row::Row;
use super::text::{Excerpt, contains_word};
use super::times;

/// Dates stand near the start of a row, and each column that is tried costs time.
const MAX_DATE_COLUMN: usize = 32;

/// Where a row's date stands, and how it is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The columns of the date, of a time next to it, and of that time's AM or PM.
    columns: [Option<u8>; 3],
    /// Which of `ORDERS` fit the sample best.
    fits: [bool; 3],
    /// The heading mentions a date, time or year, so more kinds of number may be one.
    has_time_heading: bool,
    /// It is the first column, and not the wanted one.
    starts_row: bool,
}

/// A row's date and time. It is kept as text, since few are ever compared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub text: Excerpt,
    clock: Clock,
}

impl Clock {
    /// The first column in which most rows have a date, preferring one whose dates change.
    pub(super) fn find(header: Option<&Row>, rows: &[&Row], value_column: usize) -> Option<Self> {
        let last = rows.last()?;
        let clocks = last.cells().take(MAX_DATE_COLUMN).enumerate().filter_map(|(column, date)| {
            let has = |at: &usize, test: fn(&[u8]) -> bool| last.cell(*at).is_some_and(test);
            let beside = [Some(column + 1), column.checked_sub(1)].into_iter().flatten();
            let time = beside.filter(|_| !date.contains(&b':')).find(|at| has(at, is_time));
            let half = time.map(|at| at + 1).filter(|at| has(at, is_half_of_day));
            let heading = header.and_then(|row| row.headings().nth(column)).unwrap_or_default();
            let mut clock = Self {
                columns: [Some(column), time, half].map(|at| at.map(|at| at as u8)),
                fits: [false; 3],
                has_time_heading: [b"date", b"time", b"year"]
                    .iter()
                    .any(|it| contains_word(heading, *it)),
                starts_row: column == 0 && value_column != 0,
            };
            let stamps: Vec<Stamp> = rows.iter().map(|row| clock.stamp(row)).collect();
            let counts =
                ORDERS.map(|order| stamps.iter().filter_map(|it| it.moment(order)).count());
            let filled = stamps.iter().filter(|stamp| !stamp.text.bytes().is_empty()).count();
            // Plain numbers can look like dates by chance, so all but one of them must.
            let allowed_misses = if is_number(date, None) { 1 } else { filled };
            let most = counts.into_iter().max().filter(|&most| 2 * most > filled)?;
            clock.fits = counts.map(|count| count == most);
            (most + allowed_misses >= filled)
                .then(|| (clock, stamps.iter().all(|it| *it == stamps[0])))
        });
        clocks.min_by_key(|&(_, is_constant)| is_constant).map(|(clock, _)| clock)
    }

    /// The orders of year, month and day in which these dates can be read.
    pub(super) fn orders(self) -> impl Iterator<Item = DateOrder> {
        ORDERS.into_iter().zip(self.fits).filter_map(|(order, fits)| fits.then_some(order))
    }

    pub(super) fn stamp(self, row: &Row) -> Stamp {
        let mut cells = self.columns.into_iter().flatten().filter_map(|at| row.cell(at.into()));
        let mut text = Excerpt::of(cells.next().unwrap_or_default());
        for cell in cells {
            text.push(b" ");
            text.push(cell);
        }
        Stamp { text, clock: self }
    }
}

impl Stamp {
    /// Whether it is the earlier one, however the day and the month are read.
    pub fn is_before(&self, other: &Self) -> bool {
        let orders =
            self.clock.orders().filter(|order| other.clock.orders().any(|it| it == *order));
        let verdicts = orders.filter_map(|order| Some(self.moment(order)? < other.moment(order)?));
        verdicts.min().unwrap_or(false)
    }

    /// The place in time of a written date, a year or a Unix time.
    pub(super) fn moment(&self, order: DateOrder) -> Option<Moment> {
        let text = str::from_utf8(self.text.bytes()).ok()?;
        let (first, time) = text.split_once(' ').unwrap_or((text, ""));
        let (whole, fraction) = first.split_once(['.', ',']).unwrap_or((first, ""));
        let is_numeric =
            is_number(first.as_bytes(), None) && (time.is_empty() || is_time(time.as_bytes()));
        if !is_numeric {
            // Local times go back when summer time ends, but their offsets make up for it.
            let in_utc = times::in_utc(text.as_bytes()).filter(|_| order == ORDERS[0]);
            return in_utc.or_else(|| dates::moment(text.as_bytes(), order));
        }
        let number: u64 = whole.parse().ok()?;
        // A date such as 20240308.
        if fraction.is_empty() && (19_000_000..22_000_000).contains(&number) {
            let (year, month, day) = (number / 10_000, number / 100 % 100, number % 100);
            return dates::moment(format!("{year}-{month}-{day} {time}").as_bytes(), ORDERS[0]);
        }
        let is_year = fraction.is_empty() && (1000..2200).contains(&number);
        // A Unix time from 1989 to 2049, in seconds down to nanoseconds.
        let is_recent = [1, 1_000, 1_000_000, 1_000_000_000]
            .iter()
            .any(|unit| (600_000_000..2_500_000_000).contains(&(number / unit)));
        let is_moment = (self.clock.has_time_heading && (is_year || number >= 100_000_000))
            || (self.clock.starts_row && is_recent);
        let nanoseconds = format!("{fraction:0<9.9}").parse().ok()?;
        is_moment.then_some([number, nanoseconds, 0, 0, 0, 0])
    }
}
