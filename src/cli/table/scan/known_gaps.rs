//! Takes a batch's converted cells, and tells the numbers from the missing values. It asks the rules
//! about each distinct text once, and remembers the answer.

use std::ops::{BitOr, Range};

use super::reading::{self, Reading};
use crate::cli::table::cells::unquoted;
use crate::cli::table::number::{parse, split_unit};
use crate::cli::table::options::{Delimiter, Mark};
use crate::cli::table::plan::{Numbers, Plan};
use crate::cli::table::row::is_comment_like;
use crate::cli::table::{named, totals};
use crate::kernel::digits::word_at;
use crate::kernel::steps::{Cells, Converter, RowSet, low_bits};

/// A column seldom marks its missing values in more ways than this.
const REMEMBERED: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Number,
    Gap,
    NeedsRules,
}

pub struct KnownGaps {
    /// The values of `--missing`, rounded as a cell would be. A cell with one of them may be missing.
    like_missing: Vec<i64>,
    /// For texts of up to 15 bytes, under this decimal mark.
    verdicts: heapless::Vec<([u64; 2], Verdict), REMEMBERED>,
    mark: Option<Mark>,
}

impl KnownGaps {
    pub fn new(plan: &Plan) -> Self {
        let Numbers { gaps, decimals, .. } = &plan.numbers;
        let with_units = gaps.texts.iter().filter_map(|text| split_unit(text.trim().as_bytes()));
        let with_units = with_units
            .flat_map(|(number, _)| [Mark::Point, Mark::Comma].map(|mark| parse(number, mark)));
        let numbers = gaps.numbers.iter().copied().chain(with_units.flatten());
        let like_missing =
            numbers.filter_map(|number| Some(number.to_fixed(*decimals).ok()?.value)).collect();
        Self { like_missing, verdicts: heapless::Vec::new(), mark: None }
    }

    /// Which of `rows` hold numbers, and which missing values.
    pub fn split(
        &mut self,
        plan: &Plan,
        mark: Option<Mark>,
        text: &[u8],
        cells: &Cells,
        converted: &Converter,
        rows: RowSet,
    ) -> (RowSet, RowSet) {
        if std::mem::replace(&mut self.mark, mark) != mark {
            self.verdicts.clear();
        }
        let rows_with =
            |missing: &i64| RowSet::of(&converted.values[..cells.len()], |value| value == missing);
        let doubtful =
            rows & self.like_missing.iter().map(rows_with).fold(converted.failed, BitOr::bitor);
        let (mut numbers, mut gaps) = (rows & !doubtful, RowSet::default());
        doubtful.iter(0..cells.len()).for_each(|row| {
            match self.verdict(plan, text, cells.range(row)) {
                Verdict::Gap => gaps.insert(row),
                Verdict::Number if !converted.failed.contains(row) => numbers.insert(row),
                _ => {}
            }
        });
        (numbers, gaps)
    }

    #[inline]
    fn verdict(&mut self, plan: &Plan, text: &[u8], mut cell: Range<usize>) -> Verdict {
        let ask = |cell: Range<usize>| ask_rules(plan, self.mark, text[cell].trim_ascii());
        let word = |at: usize, end: usize| {
            word_at(text, at).unwrap_or_default() & low_bits(8 * end.saturating_sub(at))
        };
        let mut high = 0;
        if cell.len() >= 8 {
            cell.start = cell.end - text[cell.clone()].trim_ascii_start().len();
            cell.end = cell.start + text[cell.clone()].trim_ascii_end().len();
            if cell.len() >= 16 {
                return ask(cell);
            }
            high = word(cell.start + 8, cell.end);
        }
        // The two words of the text, with its length in the byte that is left.
        let key = [word(cell.start, cell.end), high | (cell.len() as u64) << 56];
        if let Some(&(_, verdict)) = self.verdicts.iter().find(|(known, _)| *known == key) {
            return verdict;
        }
        let verdict = ask(cell);
        if self.verdicts.push((key, verdict)).is_err() {
            self.verdicts.clear();
        }
        verdict
    }
}

fn ask_rules(plan: &Plan, mark: Option<Mark>, cell: &[u8]) -> Verdict {
    // Only `--missing` makes a gap of a cell with a digit. Reading it here too would double its cost.
    if plan.numbers.gaps.texts.is_empty() && cell.iter().any(u8::is_ascii_digit) {
        return Verdict::NeedsRules;
    }
    let column = plan.value.index();
    let bare = if column.is_some() { unquoted(cell) } else { cell };
    // A row's first cell can make it blank, a comment or a total.
    let is_odd = match column {
        Some(0) => is_comment_like(cell) || (bare.is_empty() && plan.shape.usual.cells == 1),
        // Empty cells before it may be mere padding.
        Some(_) => {
            is_comment_like(cell)
                && matches!(plan.delimiter, Delimiter::Char(symbol) if symbol.is_ascii_whitespace())
        }
        None => named::is_unclear(cell),
    };
    let mut shown_mark = mark;
    match reading::read(bare, &plan.numbers, &mut shown_mark) {
        _ if is_odd || shown_mark != mark || totals::is_label(bare) => Verdict::NeedsRules,
        Ok(Reading::Gap) => Verdict::Gap,
        Ok(Reading::Value(_)) => Verdict::Number,
        _ => Verdict::NeedsRules,
    }
}
