//! Takes the rows of data, and gives how the column's numbers are spelt: their unit, their currency
//! or percent sign, and their decimal mark.

use encoding_rs::WINDOWS_1252;

use super::MAX_COLUMNS;
use super::sheet::SheetRow;
use crate::cli::table::findings::{Remark, Topic};
use crate::cli::table::gaps::Gaps;
use crate::cli::table::number::{
    MarkEvidence, evidence, is_number, split_unit, symbol, without_unit,
};
use crate::cli::table::options::{Mark, Options};
use crate::cli::table::plan::{Field, Numbers};
use crate::cli::table::text::decode;
use crate::cli::table::times;

pub fn detect(
    data: &[&SheetRow],
    field: &Field,
    options: &Options,
    remarks: &mut Vec<Remark>,
) -> Numbers {
    let gaps = Gaps::new(&options.missing, options.mark);
    let cells = data.iter().filter_map(|row| Some((row.line, field.find(row).ok()??)));
    let mut cells: Vec<(u64, &[u8])> = cells.filter(|(_, cell)| !gaps.may_have(cell)).collect();

    let unit = shared_unit(&cells);
    if let Some(unit) = unit {
        remarks.push(Remark::new(Topic::Unit, cells[0].0, decode(unit).trim().as_bytes()));
        cells.iter_mut().for_each(|(_, cell)| *cell = without_unit(cell));
    }
    if let Some((line, cell)) = cells.iter().find(|(_, cell)| cell.contains(&b'%')) {
        remarks.push(Remark::new(Topic::Percentages, *line, cell));
    }

    let mut mark = options.mark;
    if matches!(field, Field::Named(_)) {
        mark = mark.or(Some(Mark::Point));
    }
    mark = mark.or_else(|| shown_by(cells.iter().map(|&(_, cell)| cell))).or_else(|| {
        let mark = shown_by_other_columns(data)?;
        let grouped =
            cells.iter().find(|(_, cell)| evidence(cell) == MarkEvidence::Either(mark.other()));
        remarks
            .extend(grouped.map(|&(line, cell)| Remark::new(Topic::Thousands(mark), line, cell)));
        Some(mark)
    });
    let has_numbers = cells.iter().any(|(_, cell)| is_number(cell, None));
    let are_times = !has_numbers && cells.iter().any(|(_, cell)| times::is_iso(cell));
    Numbers {
        mark,
        is_mark_given: options.mark.is_some(),
        comma_may_delimit: false,
        unit: unit.unwrap_or_default().into(),
        symbol: commonest_symbol(&cells).unwrap_or_default(),
        decimals: options.decimals.unwrap_or(Options::DEFAULT_DECIMALS),
        gaps: Gaps::new(&options.missing, mark),
        are_present: has_numbers || are_times,
        are_times,
    }
}

/// The unit, if every number has the same one.
fn shared_unit<'a>(cells: &[(u64, &'a [u8])]) -> Option<&'a [u8]> {
    let mut units = cells.iter().filter_map(|(_, cell)| split_unit(cell)).map(|(_, unit)| unit);
    let first = units.next()?;
    (units.all(|unit| unit == first) && !cells.iter().any(|(_, cell)| is_number(cell, None)))
        .then_some(first)
}

/// The commonest currency or percent sign, in the cells' own encoding. On a tie it is the first.
fn commonest_symbol(cells: &[(u64, &[u8])]) -> Option<Vec<u8>> {
    let all: Vec<_> = cells.iter().filter_map(|&(_, cell)| Some((symbol(cell)?, cell))).collect();
    let count = |own: &String| all.iter().filter(|(other, _)| other == own).count();
    let (symbol, cell) = all.iter().rev().max_by_key(|(own, _)| count(own))?;
    let is_utf8 = str::from_utf8(cell).is_ok();
    Some(if is_utf8 { symbol.as_bytes().into() } else { WINDOWS_1252.encode(symbol).0.into() })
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
    shown.first().copied().filter(|first| shown.iter().all(|mark| mark == first))
}
