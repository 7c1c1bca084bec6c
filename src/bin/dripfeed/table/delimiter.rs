//! Works out what parts the cells, by trying each delimiter on the sample.
//!
//! A tab, semicolon or bar that parts most rows is taken as it is. Commas and spaces also occur
//! inside numbers (`12,5`, `1 234`), so where both readings work the header or the column asked
//! for must decide, and failing that the user.

use anyhow::{Context, Result};

use super::trial::Trial;
use super::{Column, Delimiter, Mark};
use crate::message::{quote, with_help};

const COMMA: Delimiter = Delimiter::Char(',');

/// The delimiter, and a note if a mere title could have misled us.
type Choice = (Delimiter, Option<String>);

pub fn detect(sample: &[u8], column: &Column, mark: Option<Mark>) -> Result<Choice> {
    let trial = |delimiter| Trial::new(sample, delimiter, column, mark);
    let [tab, semicolon, bar, comma] =
        ['\t', ';', '|', ','].map(|symbol| trial(Delimiter::Char(symbol)));
    let (spaces, none) = (trial(Delimiter::Spaces), trial(Delimiter::None));
    let name_is_found =
        [&tab, &semicolon, &bar, &comma, &spaces, &none].iter().any(|trial| trial.has_name);
    let is_viable = |trial: &Trial| trial.has_name || !name_is_found;

    // Of equals the last wins, so the comma comes first.
    let symbols = [&comma, &bar, &semicolon, &tab].into_iter().filter(|trial| is_viable(trial));
    let best = symbols.clone().filter(|trial| trial.fits).max_by_key(|trial| trial.digits);
    if let Some(best) = best.filter(|best| best.delimiter != COMMA) {
        return Ok((best.delimiter, None));
    }
    if matches!(column, Column::Name(_)) && !name_is_found {
        // All that is left to do is to list the names there are.
        let fallback = if spaces.fits { Delimiter::Spaces } else { Delimiter::None };
        return Ok((best.map_or(fallback, |best| best.delimiter), None));
    }
    let commas_are_in_numbers =
        comma.data_rows > 0 && 2 * comma.comma_in_number_rows >= comma.data_rows;
    let unparted = if is_viable(&spaces) != is_viable(&none) {
        Ok((if is_viable(&none) { Delimiter::None } else { Delimiter::Spaces }, None))
    } else {
        spaces_or_none(&spaces, &none)
    };
    let other = if matches!(unparted, Ok((Delimiter::Spaces, _))) { &spaces } else { &none };
    if commas_are_in_numbers && is_viable(&comma) && is_viable(other) {
        return match comma_or(&comma, other, &spaces, mark)? {
            (COMMA, note) => Ok((COMMA, note)),
            (_, note) => unparted.map(|(delimiter, other_note)| (delimiter, note.or(other_note))),
        };
    }
    // Even a poor fit is better than a reading that lacks the column.
    let only_one_with_column = || {
        symbols
            .filter(|trial| trial.has_column && !other.has_column)
            .max_by_key(|trial| trial.digits)
    };
    best.or_else(only_one_with_column).map_or(unparted, |trial| Ok((trial.delimiter, None)))
}

/// Decides between a comma that parts cells and one inside the numbers of `other`.
fn comma_or(comma: &Trial, other: &Trial, spaces: &Trial, mark: Option<Mark>) -> Result<Choice> {
    let header = comma.header.as_ref();
    let header_has_commas = header.is_some_and(|header| header.width > 1);
    let header_parts = header.is_some_and(|header| {
        comma.has_name || (header.width >= comma.width && !header.reads_as_prose)
    });
    if header_has_commas && header_parts {
        return Ok((COMMA, None));
    }
    if mark == Some(Mark::Comma) && other.has_column {
        return Ok((other.delimiter, None));
    }
    let header_is_one_word = spaces.header.as_ref().is_some_and(|header| header.width == 1);
    if header.is_some() && !header_has_commas && (other.has_column || header_is_one_word) {
        return Ok(chosen_by_header(other, &comma.example, "its commas are part of its numbers"));
    }
    if comma.has_column && !other.has_column {
        return Ok((COMMA, None));
    }
    let is_thousands =
        comma.comma_and_point_rows == comma.data_rows && comma.data_rows < comma.digit_rows;
    let spaces_part_numbers = other.width > 1
        && other.numbers == other.width * other.data_rows
        && other.digits > comma.digits;
    if is_thousands || spaces_part_numbers {
        return Ok((other.delimiter, None));
    }
    Err(unclear_comma(&comma.example.1)).context(format!("line {}", comma.example.0))
}

pub fn unclear_comma(text: &[u8]) -> anyhow::Error {
    with_help(
        format!("the comma in {} could part two cells or belong to a number", quote(text)),
        "use --delimiter , if it parts cells; otherwise --delimiter none or --delimiter space",
    )
}

/// Decides between spaces that part cells and spaces inside a lone number.
fn spaces_or_none(spaces: &Trial, none: &Trial) -> Result<Choice> {
    if none.data_rows < spaces.data_rows || (spaces.fits && !none.fits) {
        return Ok((Delimiter::Spaces, None));
    }
    // No row has two numbers: any space is next to a sign or a unit.
    if spaces.numbers == spaces.data_rows {
        return Ok((Delimiter::None, None));
    }
    match spaces.header.as_ref().map(|header| header.width) {
        Some(1) => Ok(chosen_by_header(none, &spaces.example, "its spaces are part of its number")),
        _ if !none.has_column => Ok((Delimiter::Spaces, None)),
        _ if spaces.data_rows < none.data_rows => Ok((Delimiter::None, None)),
        Some(width) if width == spaces.width => {
            Ok(chosen_by_header(spaces, &spaces.example, "its spaces part cells"))
        }
        _ => Err(with_help(
            format!(
                "line {}: the space in {} could part two cells or group thousands",
                spaces.example.0,
                quote(&spaces.example.1)
            ),
            "use --delimiter space if it parts cells; otherwise --delimiter none",
        )),
    }
}

/// A named header is surely one. Any other row above the data might be a title, hence a note.
fn chosen_by_header(trial: &Trial, (line, text): &(u64, Vec<u8>), reading: &str) -> Choice {
    let note = format!(
        "line {line} is {}; going by the row above the data, {reading}; --delimiter overrides that",
        quote(text)
    );
    (trial.delimiter, (!trial.has_name).then_some(note))
}
