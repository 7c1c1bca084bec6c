//! Takes the rows of data, and gives how the column's numbers are spelt: their unit, their currency
//! or percent sign, and their decimal mark.

use encoding_rs::WINDOWS_1252;

use super::MAX_COLUMNS;
use super::sheet::SheetRow;
use crate::table::findings::{Remark, Topic};
use crate::table::number::{Evidence, evidence, is_number, split_unit, symbol};
use crate::table::options::{Mark, Options};
use crate::table::plan::{Field, Gaps, Numbers};
use crate::table::text::decode;
use crate::table::times;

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
        cells
            .iter_mut()
            .for_each(|(_, cell)| *cell = split_unit(cell).map_or(*cell, |(number, _)| number));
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
            cells.iter().find(|(_, cell)| evidence(cell) == Evidence::Either(mark.other()));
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
        decimals: options.decimals,
        gaps: Gaps::new(&options.missing, mark),
        are_present: has_numbers || are_times,
        are_times,
    }
}

fn shared_unit<'a>(cells: &[(u64, &'a [u8])]) -> Option<&'a [u8]> {
    let mut units = cells.iter().filter_map(|(_, cell)| split_unit(cell)).map(|(_, unit)| unit);
    let first = units.next()?;
    (units.all(|unit| unit == first) && !cells.iter().any(|(_, cell)| is_number(cell, None)))
        .then_some(first)
}

/// As the cells spell it. Of two equally common ones it is the first.
fn commonest_symbol(cells: &[(u64, &[u8])]) -> Option<Vec<u8>> {
    let all: Vec<_> = cells.iter().filter_map(|&(_, cell)| Some((symbol(cell)?, cell))).collect();
    let count = |own: &String| all.iter().filter(|(other, _)| other == own).count();
    let (symbol, cell) = all.iter().rev().max_by_key(|(own, _)| count(own))?;
    let is_utf8 = str::from_utf8(cell).is_ok();
    Some(if is_utf8 { symbol.as_bytes().into() } else { WINDOWS_1252.encode(symbol).0.into() })
}

fn shown_by<'a>(mut cells: impl Iterator<Item = &'a [u8]>) -> Option<Mark> {
    cells.find_map(|cell| match evidence(cell) {
        Evidence::Shows(mark) => Some(mark),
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

#[cfg(test)]
mod tests {
    use super::super::sheet::{SampleText, Sheet};
    use super::*;
    use crate::table::options::{Column, Delimiter};

    fn spelling(text: &str) -> (Option<Mark>, Option<String>) {
        let sample = SampleText::whole(text);
        let sheet = Sheet::new(&sample, Delimiter::Char(';'));
        let data: Vec<&SheetRow> = sheet.rows.iter().collect();
        let numbers =
            detect(&data, &Field::cell(1), &Options::new(Column::Index(1)), &mut Vec::new());
        (numbers.mark, String::from_utf8(numbers.unit).ok().filter(|unit| !unit.is_empty()))
    }

    #[test]
    fn the_column_shows_the_mark_before_other_columns_do() {
        assert_eq!(spelling("0.5;7,870\n1;7,9\n").0, Some(Mark::Comma));
        assert_eq!(spelling("0.5;7,870\n1;7,900\n").0, Some(Mark::Point));
        assert_eq!(spelling("01.02;7,870\n").0, None);
    }

    #[test]
    fn a_unit_counts_only_if_all_cells_share_it() {
        assert_eq!(spelling("1;2,5 km\n2;NA\n3;4km\n"), (Some(Mark::Comma), Some("km".into())));
        assert_eq!(spelling("1;2 km\n2;4 m\n").1, None);
        assert_eq!(spelling("1;2 km\n2;4\n").1, None);
    }
}
