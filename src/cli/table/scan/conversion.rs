//! Takes a batch's wanted cells, and gives their numbers or times, and which are missing values.

use crate::cli::table::cells::unquoted;
use crate::cli::table::number::{Number, parse, without_unit};
use crate::cli::table::options::Mark;
use crate::cli::table::plan::{Numbers, Plan};
use crate::cli::table::row::is_comment_like;
use crate::cli::table::{named, times, totals};
use crate::column::missing::is_missing;
use crate::kernel::steps::{Affix, Cells, Converter, RowSet, Spelling};

pub fn convert(plan: &Plan, mark: Option<Mark>, text: &[u8], cells: &Cells, out: &mut Converter) {
    let Numbers { decimals, gaps, unit: zone, are_times, .. } = &plan.numbers;
    if !are_times {
        return out.convert(text, cells, &spelling(plan, mark));
    }
    (out.failed, out.rounded) = Default::default();
    for row in 0..cells.len() {
        let cell = bare(plan, text, &text[cells.range(row)]);
        let time = times::parse(cell).filter(|time| time.has_zone(zone) && !gaps.has_text(cell));
        match time.and_then(|time| time.to_fixed(*decimals)) {
            Some(fixed) => {
                out.values[row] = fixed.value;
                out.rounded.insert_if(fixed.is_rounded, row);
            }
            None => out.failed.insert(row),
        }
    }
}

/// The spellings that the converter takes on. The rules know a few more, such as `(5)`.
fn spelling(plan: &Plan, mark: Option<Mark>) -> Spelling<'static> {
    // The decimal mark cannot separate groups. With the comma first and the point last, a slice can
    // leave out either.
    const SEPARATORS: [Affix; 7] = {
        const fn of(text: &str) -> Affix {
            Affix::new(text.as_bytes()).expect("it is not empty")
        }
        [of(","), of(" "), of("'"), of("’"), of("\u{A0}"), of("\u{202F}"), of(".")]
    };
    let numbers = &plan.numbers;
    let (unit_start, unit_end) = numbers.unit.split_at(numbers.unit.len().min(Affix::MAX_LEN));
    Spelling {
        decimals: numbers.decimals,
        mark: mark.map(|mark| mark.symbol() as u8),
        group_separators: match mark {
            _ if plan.is_named() && !numbers.is_mark_given => &[],
            Some(Mark::Point) => &SEPARATORS[..6],
            Some(Mark::Comma) => &SEPARATORS[1..],
            None => &SEPARATORS[1..6],
        },
        symbol: Affix::new(&numbers.symbol),
        unit: [unit_start, unit_end].map(Affix::new),
        // A named value has already lost its quotes, and a space within it is for the rules to judge.
        may_be_wrapped: !plan.is_named(),
        allows_exponent: true,
    }
}

/// Of the first `len` rows, those whose number may be one of `--missing`, and those where it surely is.
pub fn codes(plan: &Plan, converted: &Converter, len: usize) -> [RowSet; 2] {
    let (Numbers { decimals, gaps, are_times, .. }, mut rows) = (&plan.numbers, [RowSet::EMPTY; 2]);
    let texts = gaps.texts.iter().map(|text| without_unit(text.trim().as_bytes()));
    let readings = texts.flat_map(|text| [Mark::Point, Mark::Comma].map(|mark| parse(text, mark)));
    let mut numbers: Vec<Number> = readings.flatten().filter(|_| !are_times).collect();
    numbers.dedup();
    for number in numbers {
        let Ok(code) = number.to_fixed(*decimals) else { continue };
        let alike =
            RowSet::of(&converted.values[..len], |&it| it == code.value) & !converted.failed;
        rows[0] = rows[0] | alike;
        // The rules tell 0 from -0.
        if gaps.numbers.contains(&number) && !code.is_rounded && code.value != 0 {
            rows[1] = rows[1] | alike & !converted.rounded;
        }
    }
    rows
}

/// Whether the rules would take the cell, which lies in `text`, for a missing value and nothing more.
#[inline]
pub fn is_gap(plan: &Plan, text: &[u8], cell: &[u8]) -> bool {
    match bare(plan, text, cell) {
        // In a table of one column, the row may be blank.
        [] => plan.shape.usual.cells != 1,
        cell if plan.numbers.gaps.texts.is_empty() => is_missing(cell),
        cell => {
            let is_odd = || is_comment_like(cell) || totals::is_label(cell);
            plan.numbers.gaps.has_text(cell) && !is_odd() && !named::is_unclear(cell)
        }
    }
}

/// The cell as the rules see it.
#[inline(always)]
fn bare<'a>(plan: &Plan, text: &'a [u8], cell: &'a [u8]) -> &'a [u8] {
    plan.whole_value(text, if plan.is_named() { cell } else { unquoted(cell) })
}
