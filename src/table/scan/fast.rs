//! The fast path: takes text that starts at a row, runs the steps on a batch of rows, and sorts them
//! into values, missing values, rows that `--where` drops, and rows that need the rules.
//!
//! When in doubt it leaves a row to the rules, so it cannot change a result.

use super::known_gaps::{Column, KnownGaps};
use super::select::select;
use crate::steps::{Cells, Converted, Converter, Index, RowSet, Spelling, Syntax};
use crate::table::options::{Delimiter, Mark};
use crate::table::plan::{Field, Filter, Numbers, Plan};
use crate::table::row::unquoted;
use crate::table::times;

pub struct FastPath<'a> {
    plan: &'a Plan,
    pub index: Index,
    cells: Cells,
    converter: Converter,
    pub converted: Converted,
    gaps: KnownGaps,
}

/// What the rules have met so far. The first of each kind must go to them, to be noted.
#[derive(Clone, Copy, PartialEq)]
pub struct Met {
    pub mark: Option<Mark>,
    pub gap: bool,
    pub rounding: bool,
    pub other_width: bool,
}

/// A row that is in none of these sets needs the rules.
pub struct Sorted {
    pub values: RowSet,
    pub gaps: RowSet,
    pub dropped: RowSet,
}

impl<'a> FastPath<'a> {
    /// `None` if the index cannot split this table's rows.
    pub fn new(plan: &'a Plan) -> Option<Box<Self>> {
        let syntax = match (&plan.value, plan.delimiter) {
            (Field::Named(path), _) => path.syntax,
            (_, Delimiter::Spaces) => Syntax::Spaces,
            (_, Delimiter::None) => Syntax::Delimited(b'\n'),
            (_, Delimiter::Char('\0' | '#' | '0'..='9' | '\u{80}'..)) => return None,
            (_, Delimiter::Char(symbol)) => Syntax::Delimited(symbol as u8),
        };
        let is_one_cell = |filter: &Filter| !matches!(filter.field, Field::Cells { len: 2.., .. });
        plan.filters.iter().all(is_one_cell).then(|| {
            Box::new(Self {
                plan,
                index: Index::new(syntax),
                cells: Cells::new(),
                // A named value has already lost its quotes.
                converter: Converter::new(plan.value.index().is_some()),
                converted: Converted::new(),
                gaps: KnownGaps::default(),
            })
        })
    }

    pub fn sort(&mut self, text: &[u8], met: Met) -> Sorted {
        let Self { plan, index, cells, converter, converted, gaps } = self;
        let spelling = spelling(plan, met.mark);
        index.build(text);
        let mut selected = select(plan, text, index, met.other_width, cells);
        if plan.numbers.are_times {
            convert_times(plan, text, cells, converted, &mut selected.odd);
        } else {
            converter.convert(text, cells, &spelling, converted);
        }
        let readable = RowSet::below(index.rows()) & !index.unclosed & !selected.odd;
        let column = Column { text, cells, spelling: &spelling, converted };
        let (numbers, gaps) = gaps.split(plan, met.mark, column, readable);

        let kept = !selected.unwanted & !selected.other_width;
        let only_if =
            |is_wanted: bool, rows: RowSet| if is_wanted { rows } else { RowSet::default() };
        Sorted {
            values: numbers & kept & !only_if(!met.rounding, converted.rounded),
            gaps: only_if(met.gap, gaps & kept),
            dropped: (numbers | gaps) & selected.unwanted,
        }
    }
}

/// What the converter does for numbers. A cell that is not a time fails, and may be a missing value.
/// One that looks like a time, but is bad or named by `--missing`, is added to `odd`.
fn convert_times(plan: &Plan, text: &[u8], cells: &Cells, out: &mut Converted, odd: &mut RowSet) {
    let Numbers { decimals, gaps, .. } = &plan.numbers;
    let is_named_missing =
        |time: &[u8]| gaps.texts.iter().any(|own| own.trim().as_bytes().eq_ignore_ascii_case(time));
    (out.failed, out.rounded) = (RowSet::default(), RowSet::default());
    for row in 0..cells.len() {
        let cell = unquoted(&text[cells.range(row)]);
        let time = if plan.splits_times() { times::with_following_words(text, cell) } else { cell };
        match times::to_fixed(time, *decimals) {
            Some(Ok(fixed)) if !is_named_missing(time) => {
                out.values[row] = fixed.value;
                if fixed.is_rounded {
                    out.rounded.insert(row);
                }
            }
            _ if times::is_iso(cell) => odd.insert(row),
            _ => out.failed.insert(row),
        }
    }
}

/// The spellings that the converter takes on. The rules know a few more, such as `5-`.
fn spelling(plan: &Plan, mark: Option<Mark>) -> Spelling<'_> {
    // Each mark leaves itself out, so the comma stands first and the point last.
    const SEPARATORS: [&[u8]; 7] =
        [b",", b" ", b"'", "’".as_bytes(), "\u{A0}".as_bytes(), "\u{202F}".as_bytes(), b"."];
    let numbers = &plan.numbers;
    Spelling {
        decimals: numbers.decimals,
        mark: mark.map(|mark| mark.symbol() as u8),
        group_separators: match mark {
            _ if plan.value.index().is_none() && !numbers.is_mark_given => &[],
            Some(Mark::Point) => &SEPARATORS[..6],
            Some(Mark::Comma) => &SEPARATORS[1..],
            None => &SEPARATORS[1..6],
        },
        symbol: &numbers.symbol,
        unit: &numbers.unit,
        is_extended: true,
    }
}
