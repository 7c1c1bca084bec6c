//! The fast path: takes text that starts at a row, runs the steps on a batch of rows, and divides them
//! into values, missing values, rows that `--where` drops, empty lines, and rows that need the rules.
//!
//! When in doubt it leaves a row to the rules, so it cannot change a result.

use super::first_cell::OrdinaryCells;
use super::rules::Noted;
use super::{closing, conversion, wanted};
use crate::cli::table::field::{Field, Filter};
use crate::cli::table::options::{Delimiter, Mark};
use crate::cli::table::plan::Plan;
use crate::cli::table::rows::Position;
use crate::cli::table::totals;
use crate::kernel::steps::{Bitmap, Cells, Converter, Index, RowSet, Syntax};

/// The steps' buffers.
pub struct FastPath {
    index: Index,
    places: Bitmap,
    cells: Cells,
    converter: Converter,
    ordinary_cells: OrdinaryCells,
}

/// The `len` rows of a batch. One that is in none of the sets is an empty line.
pub struct Triage<'a> {
    pub index: &'a Index,
    pub first: Position,
    pub len: usize,
    /// For each row. Only those of `values` mean anything.
    pub numbers: &'a [i64],
    pub values: RowSet,
    pub gaps: RowSet,
    pub dropped: RowSet,
    /// These need the rules.
    pub odd: RowSet,
}

impl Triage<'_> {
    #[inline]
    pub fn position(&self, row: usize) -> Position {
        self.first.moved(self.index.row_starts()[row], self.index.row_lines()[row])
    }
}

/// How the index must split this table's lines. `None` if every row needs the rules.
pub fn syntax(plan: &Plan) -> Option<Syntax> {
    let has_several_cells = |filter: &Filter| matches!(filter.field, Field::Cells { len: 2.., .. });
    // The rules take a value such as `R$5 total` for the label of a total.
    let may_be_label = !plan.numbers.symbol.is_empty() && totals::is_label(&plan.numbers.unit);
    match (&plan.value, plan.delimiter) {
        _ if may_be_label || plan.filters.iter().any(has_several_cells) => None,
        (Field::Named(path), _) => Some(path.syntax),
        (_, Delimiter::Spaces) => Some(Syntax::Spaces),
        (_, Delimiter::None) => Some(Syntax::LINES),
        (_, Delimiter::Char('\0' | '#' | '0'..='9' | '\u{80}'..)) => None,
        (_, Delimiter::Char(symbol)) => Some(Syntax::Delimited(symbol as u8)),
    }
}

impl FastPath {
    pub fn new(syntax: Syntax) -> Box<Self> {
        let (index, places, cells) = (Index::new(syntax), Bitmap::new(), Cells::new());
        let (converter, ordinary_cells) = (Converter::EMPTY, OrdinaryCells::new());
        Box::new(Self { index, places, cells, converter, ordinary_cells })
    }

    /// `text` starts at `first`. The result holds until the decimal mark or `noted` changes.
    pub fn triage(
        &mut self,
        plan: &Plan,
        (text, first): (&[u8], Position),
        (mark, noted): (Option<Mark>, Noted),
    ) -> Triage<'_> {
        const NONE: RowSet = RowSet::EMPTY;
        let Self { index, places, cells, converter, ordinary_cells } = self;
        index.spans_lines = noted.line_break;
        index.build(text);
        let (mut odd, mut unwanted, mut other_width) = (index.badly_quoted, NONE, NONE);
        for filter in &plan.filters {
            let (fail, need_rules) = wanted::unwanted(filter, text, index, places, cells);
            (unwanted, odd) = (unwanted | fail, odd | need_rules);
        }
        let (mut unclear, mut has_words) = (NONE, true);
        match &plan.value {
            Field::Named(path) => {
                (unclear, has_words) = wanted::by_name(path, text, index, places, cells)
            }
            _ => other_width = wanted::by_number(plan, text, index, noted.other_width, cells),
        }
        conversion::convert(plan, mark, text, cells, converter);
        let (failed, numbers) = (converter.failed, &converter.values[..index.rows()]);
        let empty = failed.filter(|row| b"\r\n".contains(&text[index.row_start(row)]));
        // A row of one cell has no other cell to judge.
        let has_other_cells = plan.shape.usual.cells > 1 || noted.other_width;
        if !plan.is_named() && (has_other_cells || plan.header.has_numbers) {
            odd = odd | ordinary_cells.odd_rows(plan, text, index, failed & !empty, places);
        }
        let readable = RowSet::below(index.rows()) & !(odd | unclear | empty);

        // A dropped row need not have a valid number: any digit in front shows that it is no header.
        let starts_with_digit =
            |row| text[cells.range(row)].first().is_some_and(u8::is_ascii_digit);
        let failed = readable & failed & !(unwanted & failed).filter(starts_with_digit);
        let [may_be_codes, codes] = conversion::codes(plan, converter, index.rows());
        let gaps = failed.filter(|row| conversion::is_gap(plan, text, &text[cells.range(row)]));
        // A row that is too short has an empty cell, and may be the header of another table.
        let gaps = (gaps | readable & codes) & !other_width;
        let dropped = (readable & !failed | gaps) & unwanted;
        let gaps = if noted.gap { gaps & !unwanted } else { NONE };

        let mut values = readable & !(failed | may_be_codes | unwanted | other_width);
        if !noted.rounding {
            values = values & !converter.rounded;
        } else if !noted.rounding_to_zero && converter.rounded != NONE {
            values = values & !(converter.rounded & RowSet::of(numbers, |&value| value == 0));
        }
        if let Some(word) = plan.numbers.next_word.as_ref().filter(|_| !noted.other_word)
            && (has_words || word.is_unit())
        {
            values = values.filter(|row| word.other_in(&text[cells.range(row).end..]).is_none());
        }
        let odd = !(values | gaps | dropped | empty);
        let odd = odd | closing::suspects(plan, text, index, odd, [values, gaps]);
        let is_in_range = |&above: &u16| first.line + u64::from(above) <= plan.last_line;
        let len = index.row_lines()[..index.rows()].partition_point(is_in_range);
        Triage { index, first, len, numbers, values: values & !odd, gaps, dropped, odd }
    }
}
