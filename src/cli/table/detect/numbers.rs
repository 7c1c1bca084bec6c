//! Takes the rows of data, and gives how the column's numbers are spelt: their unit, their currency
//! or percent sign, their decimal mark, and how many decimals to keep.

use itertools::Itertools;

use super::order::names_time;
use super::sheet::SheetRow;
use crate::cli::table::clock;
use crate::cli::table::dates::Form;
use crate::cli::table::doubts::{Concern, Doubt};
use crate::cli::table::field::Field;
use crate::cli::table::findings::{Remark, Source, Topic};
use crate::cli::table::gaps::Gaps;
use crate::cli::table::named::NextWord;
use crate::cli::table::number::{
    MarkEvidence, Precision, evidence, is_number, parse, split_unit, symbol, without_unit,
};
use crate::cli::table::options::{Delimiter, Mark, Options};
use crate::cli::table::plan::Numbers;
use crate::cli::table::text::{as_text, text_after};
use crate::cli::table::times;
use crate::kernel::steps::Syntax;

/// Other columns are searched for a decimal mark only this far, so that a very wide table costs no time.
const MAX_COLUMNS: usize = 256;

/// The wanted cell, and its row.
type Cell<'a> = (&'a SheetRow<'a>, &'a [u8]);

/// `cells` are those of `data` that are not missing.
pub fn detect(
    data: &[&SheetRow],
    mut cells: Vec<Cell>,
    field: &Field,
    source: &Source,
    options: &Options,
) -> (Numbers, Vec<Remark>, Vec<Doubt>) {
    let (mut remarks, mut doubts) = (Vec::new(), Vec::new());
    let rests = cells.iter().map(|(row, cell)| text_after(row.text, cell));
    let next_word = NextWord::of(rests, field.index().is_some());

    let mut unit = shared_unit(&cells);
    let spaced_unit = next_word.as_ref().filter(|word| word.is_unit() && field.index().is_none());
    if let Some(unit) = unit.or(spaced_unit.map(|word| &word.text[..])) {
        remarks.push(Remark::new(Topic::Unit, cells[0].0.line, as_text(unit).trim().as_bytes()));
        cells.iter_mut().for_each(|(_, cell)| *cell = without_unit(cell));
    }
    let is_percent = |(row, cell): &&Cell| {
        cell.contains(&b'%')
            || (spaced_unit.is_some() && text_after(row.text, cell).starts_with(b" %"))
    };
    if let Some((row, cell)) = cells.iter().find(is_percent) {
        doubts.push(Doubt::new(Concern::Percentages, row.line, cell));
    }

    let mark = options.mark.or(matches!(field, Field::Named(_)).then_some(Mark::Point));
    let mark = mark.or_else(|| shown_by(cells.iter().map(|&(_, cell)| cell))).or_else(|| {
        let mark = shown_by_other_columns(data)?;
        let grouped =
            cells.iter().find(|(_, cell)| evidence(cell) == MarkEvidence::Either(mark.other()));
        remarks
            .extend(grouped.map(|(row, cell)| Remark::new(Topic::Thousands(mark), row.line, cell)));
        Some(mark)
    });
    let has_numbers = cells.iter().any(|(_, cell)| is_number(cell, None));
    let are_times = !has_numbers && cells.iter().any(|(_, cell)| times::is_iso(cell));
    if are_times {
        unit = zone(&cells, field);
    }
    let may_be_times = options.allows_times && !cells.is_empty();
    doubts.extend(may_be_times.then(|| doubt_of_dates(&cells, are_times)).flatten());
    let is_unix_time =
        |(_, cell): &Cell| cell.len() > 8 && clock::moment(cell, Form::Number).is_some();
    let has_time_heading = source.heading.as_ref().is_some_and(|it| names_time(it.bytes()));
    let is_json =
        matches!(field, Field::Named(path) if path.syntax == Syntax::Pairs { is_json: true });
    let numbers = Numbers {
        next_word: next_word.filter(|_| !are_times && !is_json),
        are_unix_times: may_be_times && has_time_heading && cells.iter().all(is_unix_time),
        mark,
        is_mark_given: options.mark.is_some(),
        comma_may_delimit: false,
        unit: unit.unwrap_or_default().into(),
        symbol: commonest_symbol(&cells).unwrap_or_default(),
        decimals: options.decimals.unwrap_or_else(|| suited_decimals(&cells, mark)),
        gaps: Gaps::new(&options.missing, mark),
        are_present: has_numbers || are_times,
        are_times,
    };
    (numbers, remarks, doubts)
}

/// More decimals for values that differ only far down, and fewer for those that are too large.
fn suited_decimals(cells: &[Cell], mark: Option<Mark>) -> u32 {
    const USUAL: u32 = Options::DEFAULT_DECIMALS;
    let precisions = || cells.iter().map(|(_, cell)| Precision::of(cell, mark));
    let needed = precisions().map(|it| it.needed).max().unwrap_or(0);
    let most = precisions().filter_map(|it| it.most).min().unwrap_or(USUAL);
    // With 15 decimals, a value fits only if 12 leave room for one 1,000 times as large.
    let numbers = cells.iter().filter_map(|(_, cell)| parse(cell, mark.unwrap_or(Mark::Point)));
    let values = numbers.filter_map(|number| Some(i128::from(number.to_fixed(15).ok()?.value)));
    let (low, high) = values.minmax().into_option().unwrap_or_default();
    match most {
        ..USUAL => needed.min(most),
        _ if needed <= USUAL || most < 15 || high - low > 10_i128.pow(14) => USUAL,
        _ if high.max(-low) < 10_i128.pow(8) => 18,
        _ => 12,
    }
}

/// The zone of the first time. A word after a time names one only if such a word follows them all.
fn zone<'a>(cells: &[Cell<'a>], field: &Field) -> Option<&'a [u8]> {
    let zone = |&(row, cell): &Cell<'a>, has_zone| {
        let is_split = row.delimiter == Delimiter::Spaces || field.index().is_none();
        let time =
            if is_split { times::with_following_words(row.text, cell, has_zone) } else { cell };
        Some(times::parse(time)?.zone)
    };
    let has_zone = cells.iter().filter_map(|cell| zone(cell, true)).all(|zone| !zone.is_empty());
    cells.iter().find_map(|cell| zone(cell, has_zone))
}

/// Finds dates whose differences are not those of the times that they stand for.
fn doubt_of_dates(cells: &[Cell], are_times: bool) -> Option<Doubt> {
    let lacks_its_time = |&(row, date): &Cell| {
        let rest = text_after(row.text, date);
        let next = rest.iter().take(16).position(u8::is_ascii_digit).map(|at| &rest[at..]);
        let is_joined = row.delimiter != Delimiter::Char('\t')
            && times::with_following_words(row.text, date, false) != date;
        !date.contains(&b':')
            && !is_joined
            && matches!(next, Some([_, b':', ..] | [_, _, b':', ..]))
    };
    let is_date = |(_, cell): &Cell| {
        matches!(cell.len(), 8 | 12 | 14)
            && is_number(cell, None)
            && clock::moment(&cell[..8], Form::Number).is_some()
    };
    let concern = match are_times {
        true => cells.iter().all(lacks_its_time).then_some(Concern::DateBesideTime),
        false => cells.iter().all(is_date).then_some(Concern::DatesAsNumbers),
    };
    Some(Doubt::new(concern?, cells[0].0.line, cells[0].1))
}

/// The unit, if every number has the same one.
fn shared_unit<'a>(cells: &[Cell<'a>]) -> Option<&'a [u8]> {
    let unit = cells.iter().filter_map(|(_, cell)| Some(split_unit(cell)?.1)).all_equal_value();
    unit.ok().filter(|_| !cells.iter().any(|(_, cell)| is_number(cell, None)))
}

/// The commonest currency or percent sign. On a tie it is the first.
fn commonest_symbol(cells: &[Cell]) -> Option<Vec<u8>> {
    let all = cells.iter().filter_map(|(_, cell)| symbol(cell));
    let counts = all.clone().counts();
    Some(all.rev().max_by_key(|own| counts[own])?.into())
}

fn shown_by<'a>(mut cells: impl Iterator<Item = &'a [u8]>) -> Option<Mark> {
    cells.find_map(|cell| match evidence(cell) {
        MarkEvidence::Shows(mark) => Some(mark),
        _ => None,
    })
}

/// The mark, if all columns that show one agree.
fn shown_by_other_columns(data: &[&SheetRow]) -> Option<Mark> {
    let mut rows: Vec<_> = data.iter().map(|row| row.cells()).collect();
    let mut shown = Vec::new();
    for _ in 0..data.first()?.width.cells.min(MAX_COLUMNS) {
        let column: Vec<&[u8]> = rows.iter_mut().filter_map(Iterator::next).collect();
        // A column with cells like 01.02 holds dates or times, not decimals.
        if !column.iter().any(|cell| matches!(cell, [b'0', b'0'..=b'9', ..])) {
            shown.extend(shown_by(column.into_iter()));
        }
    }
    shown.into_iter().all_equal_value().ok()
}
