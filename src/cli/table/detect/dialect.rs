//! Takes the sample, and gives the delimiter under which most of each row reads as numbers or dates.
//!
//! Commas and spaces also occur inside numbers (`12,5`, `1 234`). Where both readings work, the
//! header or the column asked for must decide, and failing that the user.

use super::sheet::{SampleText, Sheet};
use super::trial::{NameFound, Trial};
use crate::cli::table::findings::{Cause, Fault, Remark, Topic};
use crate::cli::table::options::{Delimiter, Mark, Options};
use crate::cli::table::row::Row;

const COMMA: Delimiter = Delimiter::Char(',');
/// The delimiters to try: none, spaces, and then the single characters. Of two characters that fit
/// equally well the later wins, since it is rarer in text.
const CANDIDATES: [Delimiter; 6] = [
    Delimiter::None,
    Delimiter::Spaces,
    COMMA,
    Delimiter::Char('|'),
    Delimiter::Char(';'),
    Delimiter::Char('\t'),
];

/// The delimiter, and a note if a mere title could have misled us.
pub type Choice = (Delimiter, Option<Remark>);

pub fn choose(sample: &SampleText, options: &Options) -> Result<Choice, Fault> {
    if let Some(given) = options.delimiter.or(sample.declared_delimiter()) {
        return Ok((given, None));
    }
    let mut trials = CANDIDATES.map(|delimiter| Trial::new(sample, delimiter, options));
    if sample.times_are_numbers && starts_fractions(sample, &trials[2])? {
        // The comma is no candidate, so a second trial of spaces takes its place.
        trials[2] = Trial::new(sample, Delimiter::Spaces, options);
    }
    let [none, spaces, comma, ..] = &trials;
    // A delimiter is viable if it finds as much of the name and of `--where` as any other. One that
    // lacks the name still wins if the rows fit it better, so that no heading is split to find it.
    let found = |trial: &Trial| (trial.name_found, trial.has_match);
    let most_found = trials.iter().map(found).max();
    let is_viable = |trial: &Trial| Some(found(trial)) == most_found;
    let fits_best = |trial: &Trial| {
        let mut named = trials.iter().filter(|trial| is_viable(trial));
        trial.name_found == NameFound::Nowhere
            && !trial.has_commas_in_numbers()
            && named.all(|it| it.name_found > NameFound::Nowhere && trial.fits_better_than(it))
    };
    if let Some(trial) = trials[2..].iter().rfind(|trial| fits_best(trial)) {
        return Ok((trial.delimiter, None));
    }
    let characters = trials[2..].iter().filter(|trial| is_viable(trial));
    let best = characters
        .clone()
        .filter(|trial| trial.fits || trial.splits_alike())
        .max_by_key(|trial| trial.merit());
    let best = best.filter(|best| !(is_viable(spaces) && spaces.spaces_beat(best)));
    if let Some(best) = best
        && let Some(rival) = characters.clone().find(|other| best.is_rivalled_by(other))
    {
        return Err(unclear(best, Cause::TwoDelimiters([best.delimiter, rival.delimiter])));
    }
    if let Some(best) = best.filter(|best| best.delimiter != COMMA) {
        return Ok((best.delimiter, None));
    }

    // What is left is the comma against spaces or no delimiter, where a number may hold either.
    let plain = match (is_viable(spaces), is_viable(none)) {
        (true, false) => Ok((Delimiter::Spaces, None)),
        (false, true) => Ok((Delimiter::None, None)),
        // The words of a time are joined again, so splitting them loses nothing.
        _ if sample.times_are_numbers => Ok((Delimiter::Spaces, None)),
        _ => spaces_or_none(spaces, none),
    };
    let other = if matches!(plain, Ok((Delimiter::Spaces, _))) { spaces } else { none };
    // Even a poor fit is better than a reading that lacks the column.
    let poor_fit =
        characters.filter(|trial| trial.split_rows > 0 || trial.name_found > NameFound::Nowhere);
    let poor_fit = poor_fit.filter(|trial| {
        !is_viable(other) || (!other.has_column && (trial.has_column || other.data_rows == 0))
    });
    let best =
        best.or(poor_fit.max_by_key(|trial| (trial.has_column, trial.digits, trial.split_rows)));

    if options.column.name().is_some()
        && most_found.is_some_and(|(name_found, _)| name_found == NameFound::Nowhere)
    {
        // All that is left to do is to list the names there are.
        return Ok((best.unwrap_or(if spaces.fits { spaces } else { none }).delimiter, None));
    }
    if comma.has_commas_in_numbers()
        && is_viable(comma)
        && is_viable(other)
        && other.data_rows > 0
        && (comma.fits || other.width == 1 || !other.has_column)
    {
        return match comma_or(comma, other, spaces, options.mark)? {
            (COMMA, note) => Ok((COMMA, note)),
            (_, note) => plain.map(|(delimiter, other_note)| (delimiter, note.or(other_note))),
        };
    }
    best.map_or(plain, |trial| Ok((trial.delimiter, None)))
}

/// Whether the comma after each time starts its fraction, as in `18:01:47,978 INFO`. If the cell that
/// it would start has only those digits, and no header names it, either reading fits.
fn starts_fractions(sample: &SampleText, comma: &Trial) -> Result<bool, Fault> {
    let sheet = Sheet::new(sample, COMMA);
    let after_time = |row: &Row| {
        let is_seconds =
            |bytes: &[u8; 7]| matches!(bytes, [b':', _, _, b':', b'0'..=b'9', b'0'..=b'9', _]);
        let rest = &row.text[row.text.array_windows().position(is_seconds)? + 6..];
        let digits = rest.iter().skip(1).take_while(|byte| byte.is_ascii_digit()).count();
        Some((
            if rest[0] == b',' { digits } else { 0 },
            matches!(rest.get(digits + 1), None | Some(b',')),
        ))
    };
    let (digits, end_cells): (Vec<usize>, Vec<bool>) =
        sheet.rows.iter().filter_map(|row| after_time(row)).unzip();
    let are_fractions = [3, 6, 9].iter().any(|len| digits.iter().all(|own| own == len));
    let is_headed = comma.header_agrees()
        && comma.header.as_ref().is_some_and(|it| after_time(&it.row).is_none());
    match end_cells.iter().all(|&ends| ends) {
        _ if digits.is_empty() || !are_fractions || is_headed => Ok(false),
        true if comma.has_column => Err(unclear(comma, Cause::UnclearComma)),
        _ => Ok(true),
    }
}

/// Decides between a comma that separates columns and one inside the numbers of `other`.
fn comma_or(
    comma: &Trial,
    other: &Trial,
    spaces: &Trial,
    mark: Option<Mark>,
) -> Result<Choice, Fault> {
    let header = comma.header.as_ref();
    let header_has_commas = header.is_some_and(|header| header.width > 1);
    let header_is_split = header.is_some_and(|header| {
        comma.name_found > NameFound::Nowhere
            || (header.width >= comma.width && !header.reads_as_prose)
    });
    if header_has_commas && header_is_split {
        return Ok((COMMA, None));
    }
    if mark == Some(Mark::Comma) && other.has_column {
        return Ok((other.delimiter, None));
    }
    let header_is_one_word = spaces.header.as_ref().is_some_and(|header| header.width == 1);
    if header.is_some() && !header_has_commas && (other.has_column || header_is_one_word) {
        return Ok(chosen_by_header(other, comma, Topic::CommaInNumber));
    }
    if comma.has_column && !other.has_column {
        return Ok((COMMA, None));
    }
    let is_thousands =
        comma.comma_and_point_rows == comma.data_rows && comma.data_rows < comma.digit_rows;
    let spaces_separate_numbers = other.width > 1
        && other.numbers == other.width * other.data_rows
        && other.digits > comma.digits;
    if is_thousands || spaces_separate_numbers {
        return Ok((other.delimiter, None));
    }
    Err(unclear(comma, Cause::UnclearComma))
}

/// Decides between spaces that separate columns and spaces inside a lone number.
fn spaces_or_none(spaces: &Trial, none: &Trial) -> Result<Choice, Fault> {
    let header_width = spaces.header.as_ref().map(|header| header.width);
    // In `5 ok` the word is a unit only below a header of one word.
    let word_is_cell = none.is_one_unit
        && spaces.reads_every_digit
        && spaces.numbers == spaces.data_rows
        && header_width != Some(1);
    if none.data_rows < spaces.data_rows || (spaces.fits && (!none.fits || word_is_cell)) {
        return Ok((Delimiter::Spaces, None));
    }
    // No row has two numbers: any space is next to a sign or a unit.
    if spaces.numbers == spaces.data_rows {
        return Ok((Delimiter::None, None));
    }
    match header_width {
        Some(1) => Ok(chosen_by_header(none, spaces, Topic::SpaceInNumber)),
        _ if !none.has_column => Ok((Delimiter::Spaces, None)),
        _ if spaces.data_rows < none.data_rows => Ok((Delimiter::None, None)),
        Some(width) if width == spaces.width => {
            Ok(chosen_by_header(spaces, spaces, Topic::SpaceSeparates))
        }
        _ => Err(unclear(spaces, Cause::UnclearSpace)),
    }
}

/// Adds a note, unless the header was found by name: any other row above the data may be a title.
fn chosen_by_header(chosen: &Trial, shown: &Trial, topic: Topic) -> Choice {
    (
        chosen.delimiter,
        (chosen.name_found == NameFound::Nowhere)
            .then(|| Remark { topic, seen: shown.example.clone() }),
    )
}

fn unclear(shown: &Trial, cause: Cause) -> Fault {
    Fault { line: shown.example.line, text: shown.example.text.clone(), cause }
}
