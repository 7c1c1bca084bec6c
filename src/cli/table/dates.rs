//! Takes a cell, and says whether it is a date or a time, well enough to put rows in order.

const MONTHS: &str =
    "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
/// Time zones, and the letters in `T10:00Z`, `1st`, `2024Q1` and `2024-W05`.
const OTHER_WORDS: &str =
    "t z am pm utc gmt cet cest est edt cst cdt mst mdt pst pdt st nd rd th q w";
/// Room for a weekday, a month in full, nanoseconds and a zone.
const MAX_DATE_LEN: usize = 48;

/// Where among a date's parts the year, the month and the day stand.
pub type DateOrder = [usize; 3];
/// As in 2024-03-08, 03/08/2024 and 08.03.2024.
pub const ORDERS: [DateOrder; 3] = [[0, 1, 2], [2, 0, 1], [2, 1, 0]];

/// Year, month, day, hour, minute, second: later dates compare greater.
pub type Moment = [u64; 6];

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
    word.eq_ignore_ascii_case(b"am") || word.eq_ignore_ascii_case(b"pm")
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
            && ORDERS.iter().any(|&order| moment(cell, order).is_some())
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
            [b'-' | b'/' | b'.' | b':' | b'+' | b'_' | b' '] | b", " | b". " | b" +" | b" -"
        ),
    };
    cell.len() <= MAX_DATE_LEN && runs(cell).all(is_known)
}

/// Runs of digits, of letters, and of anything else.
fn runs(cell: &[u8]) -> impl Iterator<Item = &[u8]> {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    cell.chunk_by(move |a, b| kind(a) == kind(b))
}

struct DatePart {
    value: u64,
    /// 0 for a month's name.
    digits: usize,
}

/// Reads a date, with any time after it, whose parts stand in the given order.
pub fn moment(cell: &[u8], [year, month, day]: DateOrder) -> Option<Moment> {
    let mut parts = parts(cell.get(..MAX_DATE_LEN).unwrap_or(cell));
    if let [first, second] = &parts[..]
        && (first.digits == 4 || second.digits == 4)
    {
        // A month and a year.
        parts.insert(day, DatePart { value: 1, digits: 1 });
    }
    let (year, month, day, year_leads) =
        (parts.get(year)?, parts.get(month)?, parts.get(day)?, year == 0);
    let is_date = (year.digits == 4 || (year.digits == 2 && !year_leads))
        && (1..=12).contains(&month.value)
        && (1..=31).contains(&day.value)
        && day.digits > 0;
    let is_time_alone = cell.iter().find(|byte| !byte.is_ascii_digit()) == Some(&b':');
    let [mut hour, minute, second] = [3, 4, 5].map(|at| parts.get(at).map_or(0, |part| part.value));
    if let Some(half) = runs(cell).find(|run| is_half_of_day(run)) {
        hour = hour % 12 + if half[0].eq_ignore_ascii_case(&b'p') { 12 } else { 0 };
    }
    let moment = [year.value, month.value, day.value, hour, minute, second];
    (is_date && !is_time_alone).then_some(moment)
}

/// The numbers and month names in `cell`. Other words, such as weekdays, are passed over.
fn parts(cell: &[u8]) -> Vec<DatePart> {
    let part = |run: &[u8]| match str::from_utf8(run).ok()?.parse() {
        Ok(value) => Some(DatePart { value, digits: run.len() }),
        Err(_) => {
            Some(DatePart { value: position_in(MONTHS, run.get(..3)?)? as u64 + 1, digits: 0 })
        }
    };
    runs(cell).filter_map(part).take(6).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_and_times_are_told_from_text() {
        for cell in [
            "2024-03-08",
            "08.03.24",
            "Tue, Jan 2, 2024",
            "5 May",
            "2024-01-01T10:00:02Z",
            "2024-02",
            "2024Q1",
        ] {
            assert!(is_date(cell.as_bytes()), "{cell}");
        }
        for cell in ["May", "2024", "2024.5", "1.2.3", "Run 1 2 2024", "1,2,2024", "10:59", ""] {
            assert!(!is_date(cell.as_bytes()), "{cell}");
        }
        assert!(
            is_time(b"10:59")
                && is_time(b"1:05:07.5 PM")
                && !is_time(b"1:7")
                && !is_time(b"10:59 ok")
        );
    }
}
