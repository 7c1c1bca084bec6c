//! Takes a row, and gives its date, by which rows are put in order.

use super::dates::{self, Form, Moment, SECOND};
use super::field::Field;
use super::options::Delimiter;
use super::row::Row;
use super::text::Excerpt;
use super::times;

/// Clocks go back by this much when summer time ends, and logs jitter by less.
pub const SLACK: i128 = 60 * 60 * SECOND;
/// A table seldom has more columns of dates, and each costs time.
pub const MAX_DATES: usize = 3;
pub const FORMS: [Form; 6] = [
    Form::YearFirst,
    Form::MonthFirst,
    Form::DayFirst,
    Form::NoYear,
    Form::Number,
    Form::YearAlone,
];

/// A set of readings, each one of a row's dates in one of `FORMS`. Rows are in order as long as
/// they are by any one reading.
pub type Readings = u32;

pub fn reading(date: usize, form: Form) -> Readings {
    1 << (date * FORMS.len() + form as usize)
}

/// Where a table's rows have their dates, and the names of their series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    pub(super) delimiter: Delimiter,
    /// For each date its field, and those of any time and AM or PM beside it.
    pub(super) dates: Vec<Vec<Field>>,
    pub(super) readings: Readings,
    /// The fields whose text could name a series, each with its own name for `--where`.
    pub(super) names: Vec<(Excerpt, Field)>,
}

/// A row's dates. They are kept as text, since few are ever compared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    dates: heapless::Vec<Excerpt, MAX_DATES>,
    pub readings: Readings,
}

impl Clock {
    pub fn stamp(&self, row: &[u8]) -> Stamp {
        let row = Row::of(row, self.delimiter);
        let dates = self.dates.iter().map(|fields| date_in(&row, fields)).collect();
        Stamp { dates, readings: self.readings }
    }

    /// The first of `names` in which the rows differ, and its text in each.
    pub fn changed_name(&self, rows: [&[u8]; 2]) -> Option<(Excerpt, Vec<Excerpt>)> {
        self.names.iter().find_map(|(name, field)| {
            let texts = rows.map(|row| field.excerpt(&Row::of(row, self.delimiter)));
            let are_filled = texts.iter().all(|text| !text.bytes().is_empty());
            (are_filled && texts[0] != texts[1]).then(|| (name.clone(), texts.into()))
        })
    }
}

pub fn date_in(row: &Row, fields: &[Field]) -> Excerpt {
    let mut date = Excerpt::default();
    for (place, cell) in fields.iter().filter_map(|field| field.find(row).ok()?).enumerate() {
        date.push(if place > 0 { b" " } else { b"" });
        date.push(cell);
    }
    date
}

impl Stamp {
    pub fn text(&self) -> Excerpt {
        self.dates.first().cloned().unwrap_or_default()
    }

    /// The readings by which `later` lies more than `slack` before this one. A form also counts as
    /// broken if it cannot read dates that another can.
    pub fn broken_by(&self, later: &Self, slack: i128) -> Readings {
        let (shared, mut broken) = (self.readings & later.readings, 0);
        for (date, (from, to)) in self.dates.iter().zip(&later.dates).enumerate() {
            let (from, to, mut unread, mut is_read) = (from.bytes(), to.bytes(), 0, false);
            for form in FORMS.into_iter().filter(|&form| shared & reading(date, form) != 0) {
                let sorts = matches!(form, Form::YearFirst | Form::Number)
                    && from.len() == to.len()
                    && sorts_as_text(to);
                match if sorts && from <= to { Some(0) } else { step(from, to, form) } {
                    None => unread |= reading(date, form),
                    Some(step) if step < -slack => {
                        (broken, is_read) = (broken | reading(date, form), true)
                    }
                    Some(_) => is_read = true,
                }
            }
            broken |= if is_read { unread } else { 0 };
        }
        broken
    }

    /// Whether `later` lies more than `slack` before this one, however the two are read.
    pub fn is_after(&self, later: &Self, slack: i128) -> bool {
        let shared = self.readings & later.readings;
        shared != 0 && self.broken_by(later, slack) == shared
    }
}

/// Whether a date with its year first has no word or offset. Comparing such dates as text spares most
/// rows the parsing.
fn sorts_as_text(date: &[u8]) -> bool {
    let is_plain = |(at, byte): (usize, &u8)| {
        matches!((at, byte), (_, b'.'..=b':' | b' ' | b'T' | b'Z') | (..10, b'-'))
    };
    date.iter().enumerate().all(is_plain)
}

fn step(from: &[u8], to: &[u8], form: Form) -> Option<i128> {
    moment(from, form)?.until(moment(to, form)?)
}

pub fn moment(date: &[u8], form: Form) -> Option<Moment> {
    let text = str::from_utf8(date).ok()?;
    let (first, time) = text.split_once(' ').unwrap_or((text, ""));
    let (whole, fraction) = first.split_once(['.', ',']).unwrap_or((first, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = is_digits(whole)
        && is_digits(fraction)
        && (time.is_empty() || dates::is_time(time.as_bytes()));
    match form {
        Form::YearAlone => dates::moment(date, form),
        _ if is_number != (form == Form::Number) => None,
        // Local times go back when summer time ends, but their offsets make up for it.
        Form::YearFirst => times::parse(date)
            .map(|time| Moment::at(time.in_utc()))
            .or_else(|| dates::moment(date, form)),
        Form::Number => match (whole.len(), fraction) {
            (8, "") if matches!(&whole[..2], "19" | "20") => {
                let date = format!("{}-{}-{} {time}", &whole[..4], &whole[4..6], &whole[6..]);
                dates::moment(date.as_bytes(), Form::YearFirst)
            }
            _ => unix_time(whole.parse().ok()?, format!("{fraction:0<9.9}").parse().ok()?),
        },
        _ => dates::moment(date, form),
    }
}

/// One from 1989 to 2049, in seconds down to nanoseconds. `billionths` is its fraction.
fn unix_time(whole: u64, billionths: u32) -> Option<Moment> {
    let is_recent = |unit: &u64| (600_000_000..2_500_000_000).contains(&(whole / unit));
    let per_second = [1, 1_000, 1_000_000, 1_000_000_000].into_iter().find(is_recent)?;
    Some(Moment::at((i128::from(whole) * SECOND + i128::from(billionths)) / i128::from(per_second)))
}
