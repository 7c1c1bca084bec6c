//! Takes the sample, and gives the delimiter under which most of each row reads as numbers or dates.
//!
//! Commas and spaces also occur inside numbers (`12,5`, `1 234`). Where both readings work, the
//! header or the column asked for must decide, and failing that the user.

use itertools::Itertools;

use super::sheet::{Sample, Sheet};
use super::trial::Trial;
use crate::cli::table::findings::{Cause, Fault, Remark, Seen, Topic};
use crate::cli::table::options::{Delimiter, Mark};
use crate::cli::table::row::Row;

const COMMA: Delimiter = Delimiter::Char(',');
/// Of two characters that fit equally well the later wins, since it is rarer in text.
const CHARACTERS: [char; 4] = [',', '|', ';', '\t'];

/// The delimiter, and a note if a mere title could have misled us.
type Choice = Result<(Delimiter, Option<Remark>), Fault>;

pub fn choose(sample: Sample) -> Choice {
    if let Some(given) = sample.options.delimiter {
        return Ok((given, None));
    }
    let [none, spaces] = &[Delimiter::None, Delimiter::Spaces].map(|it| Trial::new(sample, it));
    let mut characters = CHARACTERS.map(|symbol| Trial::new(sample, Delimiter::Char(symbol)));
    if sample.times_are_numbers && starts_fractions(sample, &characters[0])? {
        // The comma is no candidate, so a second trial of spaces takes its place.
        characters[0] = Trial::new(sample, Delimiter::Spaces);
    }
    // A delimiter is viable if it finds as much of the name and of `--where` as any other. One that
    // lacks the name still wins if the rows fit it better, so that no heading is split to find it.
    let viable = characters.iter().chain([none, spaces]).max_set_by_key(|trial| trial.finds);
    let is_viable = |trial: &Trial| trial.finds == viable[0].finds;
    let fits_best = |trial: &&Trial| viable.iter().all(|named| fits_better(trial, named));
    if let Some(trial) = characters.iter().rfind(fits_best) {
        return chosen(trial);
    }
    let (comma, characters) = (&characters[0], characters.iter().filter(|it| is_viable(it)));
    // A character that splits every row alike beats spaces. Commas also stand in sentences, so those
    // must give a value.
    let value = |trial: &Trial| trial.wanted_cell.filter(|it| sample.is_value(it)).map(Vec::from);
    let fitting = characters.clone().filter(|it| {
        it.fits || value(it).is_some() || (it.wanted_cell.is_some() && it.delimiter != COMMA)
    });
    let mut fitting = fitting.max_set_by_key(|trial| merit(trial));
    let best = fitting.pop().filter(|best| !(is_viable(spaces) && spaces_beat(spaces, best)));
    if let Some(best) = best {
        // The comma of `1,5;a` is a decimal mark.
        let own = value(best).filter(|own| !own.contains(&b','));
        let differs = |it: &&Trial| own.is_some() && value(it).is_some() && value(it) != own;
        if let Some(rival) = fitting.into_iter().find(differs) {
            return Err(unclear(best, Cause::TwoDelimiters([best.delimiter, rival.delimiter])));
        }
        if best.delimiter != COMMA {
            return chosen(best);
        }
    }

    // What is left is the comma against spaces or no delimiter, where a number may hold either.
    let plain = match (is_viable(spaces), is_viable(none)) {
        (true, false) => chosen(spaces),
        (false, true) => chosen(none),
        // The words of a time are joined again, so splitting them loses nothing.
        _ if sample.times_are_numbers => chosen(spaces),
        _ => spaces_or_none(spaces, none),
    };
    let other = if matches!(plain, Ok((Delimiter::Spaces, _))) { spaces } else { none };
    // Even a poor fit is better than a reading that lacks the column.
    let poor_fits = characters.filter(|it| it.split_rows > 0 || it.has_name()).filter(|it| {
        !is_viable(other) || (!other.has_column() && (it.has_column() || other.data.is_empty()))
    });
    let rank = |it: &&Trial| (it.has_column(), it.digits_read().0, it.split_rows);
    let best = best.or_else(|| poor_fits.max_by_key(rank));

    if sample.options.column.name().is_some() && !viable[0].has_name() {
        // All that is left to do is to list the names there are.
        return chosen(best.unwrap_or(if spaces.fits { spaces } else { none }));
    }
    let is_unclear = has_commas_in_numbers(comma)
        && (is_viable(comma) && is_viable(other) && !other.data.is_empty())
        && (comma.fits || other.width == 1 || !other.has_column());
    match is_unclear {
        true => comma_or(comma, other, plain, spaces, sample.options.mark),
        false => best.map_or(plain, chosen),
    }
}

/// Of two characters, the one with the greater merit fits better.
fn merit(trial: &Trial) -> (bool, bool, usize) {
    let (digits, reads_every_digit) = trial.digits_read();
    (reads_every_digit, trial.header_agrees(), digits)
}

/// Whether a delimiter that lacks the name suits the rows better than one that finds it, and splits
/// the very row in which that one does into as many cells as they have.
fn fits_better(trial: &Trial, named: &Trial) -> bool {
    let header = named.header.filter(|_| named.has_name() && !trial.has_name());
    let header = header.map(|header| Row { delimiter: trial.delimiter, ..*header });
    header.is_some_and(|header| header.headings().count() == trial.width)
        && (trial.fits && trial.width > 1 && !has_commas_in_numbers(trial))
        && (!named.header_agrees() || trial.numbers() > named.numbers())
}

/// Titles have spaces between words and numbers too, so it takes a header that only spaces split
/// correctly.
fn spaces_beat(spaces: &Trial, character: &Trial) -> bool {
    let (reads_every_digit, header_agrees, digits) = merit(character);
    (spaces.fits && spaces.header_agrees() && spaces.header.is_some_and(|it| !it.has_number))
        && !matches!(character.delimiter, Delimiter::Char(',' | '\t'))
        && !(header_agrees || reads_every_digit)
        && spaces.digits_read().0 > digits
}

fn has_commas_in_numbers(trial: &Trial) -> bool {
    (trial.delimiter == COMMA && !trial.data.is_empty())
        && 2 * trial.with_commas_in_numbers().count() >= trial.data.len()
}

/// Whether the comma after each time starts its fraction, as in `18:01:47,978 INFO`. If the cell that
/// it would start has only those digits, and no header names it, either reading fits.
fn starts_fractions(sample: Sample, comma: &Trial) -> Result<bool, Fault> {
    let sheet = Sheet::new(sample, COMMA);
    let rests = sheet.rows.iter().filter_map(|row| after_seconds(row)).collect_vec();
    let is_fraction = |rest: &[u8], len: usize| {
        rest[0] == b',' && rest[1..].iter().take_while(|it| it.is_ascii_digit()).count() == len
    };
    let len = [3, 6, 9].into_iter().find(|&len| rests.iter().all(|rest| is_fraction(rest, len)));
    let is_headed =
        comma.header_agrees() && comma.header.is_some_and(|it| after_seconds(&it).is_none());
    let Some(len) = len.filter(|_| !rests.is_empty() && !is_headed) else { return Ok(false) };
    let is_cell = rests.iter().all(|rest| matches!(rest.get(len + 1), None | Some(b',')));
    if is_cell && comma.has_column() { Err(unclear(comma, Cause::UnclearComma)) } else { Ok(true) }
}

/// What follows the row's first time with seconds, if anything does.
fn after_seconds<'a>(row: &Row<'a>) -> Option<&'a [u8]> {
    let is_time =
        |bytes: &[u8; 7]| matches!(bytes, [b':', _, _, b':', b'0'..=b'9', b'0'..=b'9', _]);
    Some(&row.text[row.text.array_windows().position(is_time)? + 6..])
}

/// Decides between a comma that separates columns and one inside the numbers of `other`. `plain` is
/// the choice of that one.
fn comma_or(
    comma: &Trial,
    other: &Trial,
    plain: Choice,
    spaces: &Trial,
    mark: Option<Mark>,
) -> Choice {
    let rows = comma.data.len();
    let is_thousands = rows < comma.digit_rows
        && comma.with_commas_in_numbers().filter(|row| row.text.contains(&b'.')).count() == rows;
    let spaces_separate_numbers = other.width > 1
        && other.numbers() == other.width * other.data.len()
        && other.digits_read().0 > comma.digits_read().0;
    match comma.header_width() {
        Some(2..) if comma.has_name() => chosen(comma),
        Some(width @ 2..) if width >= comma.width && !comma.is_header_prose() => chosen(comma),
        _ if mark == Some(Mark::Comma) && other.has_column() => plain,
        Some(..2) if other.has_column() || spaces.header_width() == Some(1) => {
            plain.and_then(|_| chosen_by_header(other, comma, Topic::CommaInNumber))
        }
        _ if comma.has_column() && !other.has_column() => chosen(comma),
        _ if is_thousands || spaces_separate_numbers => plain,
        _ => Err(unclear(comma, Cause::UnclearComma)),
    }
}

/// Decides between spaces that separate columns and spaces inside a lone number.
fn spaces_or_none(spaces: &Trial, none: &Trial) -> Choice {
    let (header_width, rows) = (spaces.header_width(), spaces.data.len());
    // If no row has two numbers, any space is next to a sign or a word.
    let has_lone_numbers = spaces.numbers() == rows;
    // In `5 ok` the word is a unit only below a header of one word.
    let word_is_cell =
        none.allows_units && has_lone_numbers && spaces.digits_read().1 && header_width != Some(1);
    match header_width {
        _ if none.data.len() < rows || (spaces.fits && (!none.fits || word_is_cell)) => {
            chosen(spaces)
        }
        _ if has_lone_numbers => chosen(none),
        Some(1) => chosen_by_header(none, spaces, Topic::SpaceInNumber),
        _ if !none.has_column() => chosen(spaces),
        _ if none.data.len() > rows => chosen(none),
        Some(width) if width == spaces.width => {
            chosen_by_header(spaces, spaces, Topic::SpaceSeparates)
        }
        _ => Err(unclear(spaces, Cause::UnclearSpace)),
    }
}

fn chosen(trial: &Trial) -> Choice {
    Ok((trial.delimiter, None))
}

/// Adds a note, unless the header was found by name: any other row above the data may be a title.
fn chosen_by_header(trial: &Trial, shown: &Trial, topic: Topic) -> Choice {
    Ok((trial.delimiter, (!trial.has_name()).then(|| Remark { topic, seen: shown.example() })))
}

fn unclear(shown: &Trial, cause: Cause) -> Fault {
    let Seen { line, text, .. } = shown.example();
    Fault { line, text, cause }
}
