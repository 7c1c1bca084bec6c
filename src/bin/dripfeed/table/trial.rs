//! Measures how a sample reads with one delimiter. `delimiter` compares the results.

use super::header::{commonest_width, row_named};
use super::number::is_number;
use super::row::Row;
use super::rows::sample_rows;
use super::{Column, Delimiter, Mark};

/// How the sample looks with one delimiter.
pub struct Trial {
    pub delimiter: Delimiter,
    /// Rows with a number, in one of several cells unless there is no delimiter.
    pub data_rows: usize,
    /// Whether those are most of the rows that have a digit, or it parts the named header.
    pub fits: bool,
    /// Their commonest width.
    pub width: usize,
    /// The digits in their numbers. A wrong delimiter leaves digits in cells that are not numbers.
    pub digits: usize,
    pub numbers: usize,
    /// Data rows whose commas could all be inside numbers, and those that also have a point.
    pub comma_in_number_rows: usize,
    pub comma_and_point_rows: usize,
    pub digit_rows: usize,
    pub has_name: bool,
    pub has_column: bool,
    pub header: Option<HeaderShape>,
    /// The line and the start of a data row, for messages.
    pub example: (u64, Vec<u8>),
}

pub struct HeaderShape {
    pub width: usize,
    /// It has ", ", as a title has, and the data does not.
    pub reads_as_prose: bool,
}

impl Trial {
    pub fn new(sample: &[u8], delimiter: Delimiter, column: &Column, mark: Option<Mark>) -> Self {
        let rows = sample_rows(sample, delimiter);
        let numbers = |row| numbers_in(row, mark);
        let is_data = |row| numbers(row).next().is_some() && is_parted(row, delimiter);
        let named = match column {
            Column::Name(name) => row_named(&rows, name),
            Column::Index(_) => None,
        };
        let below_header = rows.iter().skip(named.map_or(0, |at| at + 1));
        let digit_rows: Vec<&Row> = below_header
            .filter(|row| !row.is_surely_comment() && row.text.iter().any(u8::is_ascii_digit))
            .collect();
        let data: Vec<&Row> = digit_rows.iter().copied().filter(|row| is_data(row)).collect();
        let width = commonest_width(data.iter().copied());
        let example = data.iter().find(|row| row.width() == width);

        // A long preamble does not count against a delimiter that parts the rows after it.
        let preamble = if data.len() > 2 {
            digit_rows.iter().take_while(|row| !is_data(row)).count()
        } else {
            0
        };
        // Any row with a number ends the titles, even if it lacks the delimiter.
        let first_number = rows.iter().position(|row| {
            numbers(row).next().is_some() && row.width() <= width && !row.is_surely_comment()
        });
        let header = named.or_else(|| first_number?.checked_sub(1)).map(|at| &rows[at]);
        let parts_named_header =
            delimiter != Delimiter::None && named.is_some_and(|at| rows[at].headings().count() > 1);
        let has_spaced_comma = |row: &Row| row.text.windows(2).any(|pair| pair == b", ");
        let comma_in_number = data.iter().filter(|row| commas_lie_in_numbers(&row.text, mark));
        Self {
            delimiter,
            data_rows: data.len(),
            fits: parts_named_header || 2 * data.len() > digit_rows.len() - preamble,
            width,
            digits: data
                .iter()
                .flat_map(|row| numbers(row).flatten())
                .filter(|byte| byte.is_ascii_digit())
                .count(),
            numbers: data.iter().flat_map(|row| numbers(row)).count(),
            comma_in_number_rows: comma_in_number.clone().count(),
            comma_and_point_rows: comma_in_number.filter(|row| row.text.contains(&b'.')).count(),
            digit_rows: digit_rows.len(),
            has_name: named.is_some(),
            has_column: named.is_some() || matches!(*column, Column::Index(index) if index < width),
            header: header.map(|header| HeaderShape {
                width: header.headings().count(),
                reads_as_prose: has_spaced_comma(header)
                    && !example.is_some_and(|row| has_spaced_comma(row)),
            }),
            example: example.map_or((0, Vec::new()), |row| {
                (row.line, row.text.iter().copied().take(100).collect())
            }),
        }
    }
}

/// A delimiter found only between pairs of quotes belongs to some cell's text.
fn is_parted(row: &Row, delimiter: Delimiter) -> bool {
    let stretches = row.text.split(|&byte| byte == b'"');
    match delimiter {
        Delimiter::None => true,
        Delimiter::Char(symbol) if stretches.clone().count() % 2 == 1 => {
            stretches.step_by(2).any(|outside| outside.contains(&(symbol as u8)))
        }
        _ => row.width() > 1,
    }
}

fn numbers_in<'a>(row: &'a Row, mark: Option<Mark>) -> impl Iterator<Item = &'a [u8]> {
    row.cells().filter(move |cell| is_plausible_number(cell, mark))
}

/// `5,` is a number, but far more often a number and a delimiter.
fn is_plausible_number(cell: &[u8], mark: Option<Mark>) -> bool {
    !cell.ends_with(b",") && is_number(cell, mark)
}

fn commas_lie_in_numbers(text: &[u8], mark: Option<Mark>) -> bool {
    let mut words = text.split(u8::is_ascii_whitespace).filter(|word| word.contains(&b','));
    is_plausible_number(text.trim_ascii(), mark)
        || words.all(|word| is_plausible_number(word, mark))
}
