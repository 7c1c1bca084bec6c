//! Takes a batch's converted cells, and tells the numbers from the missing values. It asks the rules
//! about each spelling once, and remembers the answer.

use super::cell::{self, Reading};
use crate::steps::{Cells, Converted, RowSet, Spelling};
use crate::table::options::Mark;
use crate::table::plan::Plan;
use crate::table::row::{is_comment_like, unquoted};
use crate::table::{named, totals};

/// A column seldom marks its missing values in more ways than this.
const REMEMBERED: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Number,
    Gap,
    NeedsRules,
}

#[derive(Default)]
pub struct KnownGaps {
    /// Each text is up to 15 bytes and their count. The verdicts hold for this decimal mark.
    verdicts: heapless::HistoryBuf<(u128, Verdict), REMEMBERED>,
    mark: Option<Mark>,
}

pub struct Column<'a> {
    pub text: &'a [u8],
    pub cells: &'a Cells,
    pub spelling: &'a Spelling<'a>,
    pub converted: &'a Converted,
}

impl KnownGaps {
    /// Which of `rows` hold numbers, and which missing values.
    pub fn split(
        &mut self,
        plan: &Plan,
        mark: Option<Mark>,
        column: Column,
        rows: RowSet,
    ) -> (RowSet, RowSet) {
        let Column { text, cells, converted, .. } = column;
        if mark != self.mark {
            *self = Self { mark, ..Self::default() };
        }
        let doubtful = rows & (converted.failed | like_missing(plan, &column));
        let (mut numbers, mut gaps) = (rows & !doubtful, RowSet::default());
        for row in doubtful.iter(0..cells.len()) {
            match self.verdict(plan, text[cells.range(row)].trim_ascii()) {
                Verdict::Gap => gaps.insert(row),
                Verdict::Number if !converted.failed.contains(row) => numbers.insert(row),
                _ => {}
            }
        }
        (numbers, gaps)
    }

    #[inline]
    fn verdict(&mut self, plan: &Plan, cell: &[u8]) -> Verdict {
        if cell.len() >= size_of::<u128>() {
            return ask_rules(plan, self.mark, cell);
        }
        let key = cell.iter().fold(1, |key, &byte| key << 8 | u128::from(byte));
        if let Some(&(_, verdict)) = self.verdicts.iter().find(|(known, _)| *known == key) {
            return verdict;
        }
        let verdict = ask_rules(plan, self.mark, cell);
        self.verdicts.write((key, verdict));
        verdict
    }
}

/// The rows whose value is that of a `--missing` option, at least after rounding.
fn like_missing(plan: &Plan, Column { spelling, converted, cells, .. }: &Column) -> RowSet {
    let (gaps, mut rows) = (&plan.numbers.gaps, RowSet::default());
    let numbers = gaps
        .numbers
        .iter()
        .filter_map(|number| Some(number.to_fixed(spelling.decimals).ok()?.value));
    let with_units = gaps.texts.iter().filter(|_| !spelling.unit.is_empty()).filter_map(|text| {
        let padded = format!("{}\0\0\0\0\0\0\0\0", text.trim());
        Some(spelling.read(padded.as_bytes(), 0..text.trim().len())?.value)
    });
    for missing in numbers.chain(with_units) {
        rows = rows | RowSet::of(&converted.values[..cells.len()], |&value| value == missing);
    }
    rows
}

fn ask_rules(plan: &Plan, mark: Option<Mark>, cell: &[u8]) -> Verdict {
    let column = plan.value.index();
    let bare = if column.is_some() { unquoted(cell) } else { cell };
    // A row's first cell can make it blank, a comment or a total.
    let is_odd = match column {
        Some(0) => is_comment_like(cell) || (bare.is_empty() && plan.shape.usual.cells == 1),
        Some(_) => false,
        None => named::is_unclear(cell),
    };
    let mut shown_mark = mark;
    match cell::read(bare, &plan.numbers, &mut shown_mark) {
        _ if is_odd || shown_mark != mark || totals::is_label(bare) => Verdict::NeedsRules,
        Ok(Reading::Gap) => Verdict::Gap,
        Ok(Reading::Value(_)) => Verdict::Number,
        _ => Verdict::NeedsRules,
    }
}
