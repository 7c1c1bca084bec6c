//! Takes a cell, and says whether it is a date or a time, well enough to put rows in order.

use jiff::civil::{Date, date};

const MONTHS: &str =
    "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
/// Time zones, and the letters in `T10:00Z`, `1st`, `2024Q1`, `2024-W05` and `2024M02`.
const OTHER_WORDS: &str =
    "t z am pm utc gmt cet cest est edt cst cdt mst mdt pst pdt st nd rd th q w m";
/// Room for a weekday, a month in full, nanoseconds and a zone.
const MAX_DATE_LEN: usize = 48;

pub const SECOND: i128 = 1_000_000_000;
const DAY: i128 = 24 * 60 * 60 * SECOND;

/// The ways to read a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As in 2024-03-08, 03/08/2024 and 08.03.2024. The day may be left out, as in `Mar-26`.
    YearFirst,
    MonthFirst,
    DayFirst,
    /// As in `Mar 8`, or a time of day alone.
    NoYear,
    /// A Unix time, or 20240308.
    Number,
    /// The year of a date that no other form reads, such as `2024` or `2023/24`.
    YearAlone,
}

#[derive(Clone, Copy)]
pub struct Moment {
    nanoseconds: i128,
    /// How soon the same text comes again, as a year of two digits does after a century.
    period: Option<i128>,
}

impl Moment {
    pub fn at(nanoseconds: i128) -> Self {
        Self { nanoseconds, period: None }
    }

    /// The nanoseconds from here to `later`, by the shorter way round a period. Without a year,
    /// that is a guess unless it is under four weeks.
    pub fn until(self, later: Self) -> Option<i128> {
        let step = later.nanoseconds - self.nanoseconds;
        let Some(period) = self.period else { return Some(step) };
        let step = (step + period / 2).rem_euclid(period) - period / 2;
        (period > 366 * DAY || step.abs() < 28 * DAY).then_some(step)
    }
}

/// Which of `names` the word is, whole or cut to three letters or more.
fn position_in(names: &str, word: &[u8]) -> Option<usize> {
    let starts = |name: &str| {
        name.as_bytes().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    (word.len() >= 3).then(|| names.split(' ').position(starts))?
}

pub fn is_month(word: &[u8]) -> bool {
    position_in(MONTHS, word).is_some()
}

pub fn is_month_or_weekday(word: &[u8]) -> bool {
    is_month(word) || position_in(WEEKDAYS, word).is_some()
}

/// `AM` or `PM`.
pub fn is_half_of_day(word: &[u8]) -> bool {
    ["am", "pm", "a.m.", "p.m."].iter().any(|half| word.eq_ignore_ascii_case(half.as_bytes()))
}

pub fn is_date_or_time(cell: &[u8]) -> bool {
    is_date(cell) || is_time(cell)
}

/// `10:59`, with any seconds, fraction or zone.
pub fn is_time(cell: &[u8]) -> bool {
    let hours = cell.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (1..=3).contains(&hours)
        && matches!(cell[hours..], [b':', b'0'..=b'5', b'0'..=b'9', ..])
        && has_only_date_words(cell)
}

/// A cell that is a number, such as 20240308, does not count.
pub fn is_date(cell: &[u8]) -> bool {
    let count = |test: fn(&[u8]) -> bool| runs(cell).filter(|run| test(run)).count();
    let is_quarter_or_week = || {
        count(|run| run.len() == 4 && run[0].is_ascii_digit()) > 0
            && count(|run| matches!(run, b"Q" | b"W")) > 0
    };
    let is_numeric = || {
        (count(|run| matches!(run, b"-" | b"/")) > 0 || count(|run| run == b".") > 1)
            && [Form::YearFirst, Form::MonthFirst, Form::DayFirst]
                .iter()
                .any(|&form| moment(cell, form).is_some())
    };
    has_only_date_words(cell)
        && count(|run| run[0].is_ascii_digit()) > 0
        && (count(is_month) > 0 || is_quarter_or_week() || is_numeric())
}

fn has_only_date_words(cell: &[u8]) -> bool {
    let is_known = |run: &[u8]| match run[0] {
        b'0'..=b'9' => true,
        byte if byte.is_ascii_alphabetic() => {
            is_month_or_weekday(run)
                || OTHER_WORDS.split(' ').any(|word| run.eq_ignore_ascii_case(word.as_bytes()))
        }
        _ => matches!(
            run,
            [b'-' | b'/' | b'.' | b':' | b'+' | b'_' | b' ' | b'[' | b']']
                | b", "
                | b". "
                | b" +"
                | b" -"
        ),
    };
    cell.len() <= MAX_DATE_LEN && runs(cell).all(is_known)
}

/// Runs of digits, of letters, and of anything else.
fn runs(cell: &[u8]) -> impl Iterator<Item = &[u8]> {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    cell.chunk_by(move |a, b| kind(a) == kind(b))
}

#[derive(Clone, Copy)]
struct DatePart {
    value: i16,
    /// 0 for a month's name.
    digits: usize,
}

/// Reads a date that is no plain number, with any time in it.
pub fn moment(cell: &[u8], form: Form) -> Option<Moment> {
    let (parts, time) = parts_and_time(cell.get(..MAX_DATE_LEN).unwrap_or(cell));
    let [first, leap_year] = [(1, 2), (2000, 4)].map(|(value, digits)| DatePart { value, digits });
    let is_month_of = |month: DatePart, year: DatePart| {
        has_only_date_words(cell) && (year.digits == 4 || (month.digits == 0 && time.is_none()))
    };
    let (year, month, day) = match (form, &parts[..]) {
        (Form::YearAlone, _) => {
            (*parts.iter().find(|part| (1000..2200).contains(&part.value))?, first, first)
        }
        (Form::NoYear, []) => return Some(Moment { nanoseconds: time?, period: Some(DAY) }),
        (Form::NoYear, &[month, day] | &[day, month]) if month.digits == 0 => {
            (leap_year, month, day)
        }
        (Form::YearFirst, &[year, month]) | (Form::MonthFirst, &[month, year])
            if is_month_of(month, year) =>
        {
            (year, month, first)
        }
        // Version numbers and addresses have short parts too, so a short year asks for more.
        (Form::YearFirst, &[year, month, day, ..]) if year.digits == 4 || day.digits == 2 => {
            (year, month, day)
        }
        (Form::MonthFirst, &[month, day, year, ..]) | (Form::DayFirst, &[day, month, year, ..]) => {
            (year, month, day)
        }
        _ => return None,
    };
    let (year, period) = match year.digits {
        4 => (year.value, (form == Form::NoYear).then_some(366 * DAY)),
        2 if parts.len() <= 3 => (2000 + year.value, Some(36_525 * DAY)),
        _ => return None,
    };
    let day = Some(day.value).filter(|_| day.digits > 0)?;
    let day = Date::new(year, month.value.try_into().ok()?, day.try_into().ok()?).ok()?;
    let midnight = day.duration_since(date(1970, 1, 1)).as_nanos();
    Some(Moment { nanoseconds: midnight + time.unwrap_or(0), period })
}

/// The date's numbers and month names, and the time of day to the second. Other words, such as
/// weekdays, are passed over.
fn parts_and_time(cell: &[u8]) -> (Vec<DatePart>, Option<i128>) {
    let (mut parts, mut time, mut before) = (Vec::new(), Vec::new(), &b""[..]);
    let mut runs = runs(cell).peekable();
    while let Some(run) = runs.next() {
        let is_hour =
            run.len() <= 2 && before != b"." && runs.peek().is_some_and(|next| next == b":");
        match str::from_utf8(run).ok().and_then(|run| run.parse().ok()) {
            Some(value) if is_hour || (before == b":" && !time.is_empty()) => {
                time.push(i128::from(value))
            }
            // A year may follow the time, as C's `ctime` writes it.
            Some(value) if time.is_empty() || (before == b" " && run.len() == 4) => {
                parts.push(DatePart { value, digits: run.len() })
            }
            None if is_half_of_day(run) && !time.is_empty() => {
                time[0] = time[0] % 12 + if run.eq_ignore_ascii_case(b"pm") { 12 } else { 0 }
            }
            _ => parts.extend(
                run.get(..3)
                    .and_then(|start| position_in(MONTHS, start))
                    .map(|month| DatePart { value: month as i16 + 1, digits: 0 }),
            ),
        }
        before = run;
    }
    let seconds: i128 = time.iter().zip([3600, 60, 1]).map(|(count, unit)| count * unit).sum();
    (parts, (!time.is_empty()).then_some(seconds * SECOND))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_and_times_are_told_from_text() {
        let dates =
            "2024-03-08|08.03.24|Tue, Jan 2, 2024|5 May|2024-01-01T10:00:02Z|2024-02|2024Q1";
        for cell in dates.split('|') {
            assert!(is_date(cell.as_bytes()), "{cell}");
        }
        for cell in "May|2024|2024.5|1.2.3|10.1.20.5|Run 1 2 2024|1,2,2024|10:59|".split('|') {
            assert!(!is_date(cell.as_bytes()), "{cell}");
        }
        assert!(is_time(b"10:59") && is_time(b"1:05:07.5 PM"));
        assert!(!is_time(b"1:7") && !is_time(b"10:59 ok"));
    }
}
