//! Hands ordinary rows to the vector kernel. Whatever it declines is left to the plain scanner.

use std::sync::Arc;

use super::tally::Kind;
use super::{Batch, Scanner};
use crate::Kernel;
use crate::arch::{self, Decimals, Grid, Judge, RowShape, Survey, TakeRows};
use crate::table::number::starts_as_number;
use crate::table::options::Delimiter;
use crate::table::plan::{Field, Plan};
use crate::table::row::{Position, Row, Rows};
use crate::table::totals;

/// More values of `--missing` than this leave every row to the plain scanner.
const MAX_GAPS: usize = 16;

pub struct Fast {
    rules: Rules,
    grid: Grid,
}

struct Rules {
    plan: Arc<Plan>,
    shape: RowShape,
    /// The values of `--missing`, and whether each of them is among these.
    gaps: heapless::Vec<i64, MAX_GAPS>,
    gaps_are_exact: bool,
}

impl Judge for Rules {
    #[inline(never)]
    fn is_plain(&self, text: &[u8], lead: &[u8]) -> bool {
        let row =
            Row { text, start: 0, line: 0, delimiter: self.plan.delimiter, has_stray_quote: false };
        let lead = if lead.is_empty() && self.shape.cells > 1 {
            totals::lead(&row, self.shape.column)
        } else {
            lead
        };
        let is_data = lead.first().is_some_and(u8::is_ascii_digit)
            || !(self.plan.header.has_numbers || totals::is_label(lead));
        is_data && text.first() != Some(&0) && !row.starts_with_hash()
    }

    #[inline(always)]
    fn is_plain_word(&self, lead: &[u8]) -> bool {
        !self.plan.header.has_numbers && !totals::is_label(lead)
    }

    #[inline(always)]
    fn is_wanted(&self, cell: &[u8]) -> bool {
        self.plan.filter.as_ref().is_none_or(|filter| filter.is_spelt(cell))
    }

    #[inline(always)]
    fn could_be_header(&self, cells: usize, value: &[u8], starts_with_digit: bool) -> bool {
        let header = &self.plan.header;
        !header.prints.is_empty()
            && cells == header.cells
            && (!starts_as_number(value) || (header.has_numbers && !starts_with_digit))
    }

    #[inline(always)]
    fn is_gap(&self, value: i64) -> bool {
        !self.gaps.is_empty() && self.gaps.contains(&value)
    }
}

impl Fast {
    /// `None` if the kernel cannot read this kind of table.
    pub fn new(plan: &Arc<Plan>) -> Option<Self> {
        let delimiter = match plan.delimiter {
            Delimiter::Char(symbol) => Some(
                u8::try_from(symbol)
                    .ok()
                    .filter(|byte| (1..128).contains(byte) && !byte.is_ascii_digit())?,
            ),
            Delimiter::None => Some(b'\n'),
            Delimiter::Spaces => None,
        };
        let filter = match plan.filter.as_ref().map(|filter| &filter.field) {
            None => None,
            Some(&Field::Cells { index, len: 1 }) => Some(index),
            Some(_) => return None,
        };
        let (column, cells) = (plan.value.index()?, plan.shape.usual.cells);
        let most_filled = if delimiter.is_some() {
            plan.shape.known.min(plan.shape.most)
        } else {
            plan.shape.known
        };
        let shape =
            RowShape { delimiter, cells, most_filled: most_filled.min(cells), column, filter };
        let is_readable = column < shape.most_filled
            && (delimiter.is_some() || shape.most_filled == cells)
            && plan.numbers.unit.is_none()
 // A lone number could be the header again.
 && (cells > 1 || !plan.header.has_numbers);
        if !is_readable || Kernel::current() == Kernel::Portable {
            return None;
        }
        let (mut gaps, mut gaps_are_exact) = (heapless::Vec::new(), true);
        for number in &plan.numbers.gaps.numbers {
            match number.to_fixed(plan.numbers.decimals) {
                Ok(fixed) if fixed.is_rounded => gaps_are_exact = false,
                Ok(fixed) => gaps.push(fixed.value).ok()?,
                Err(_) => {}
            }
        }
        Some(Self {
            rules: Rules { plan: plan.clone(), shape, gaps, gaps_are_exact },
            grid: Grid::new(),
        })
    }

    /// Fills `batch` up to `room` values. Says whether it is worth calling again at once.
    #[inline]
    pub fn take_rows(
        &mut self,
        scanner: &mut Scanner,
        rows: &mut Rows,
        batch: &mut Batch,
        room: usize,
    ) -> bool {
        let Rules { plan, shape, gaps, gaps_are_exact } = &self.rules;
        rows.rest();
        let Position { at, line, .. } = rows.position;
        if scanner.follows_sum || rows.jumps.last().is_some_and(|last| line <= last.from) {
            return false;
        }
        if !self.grid.seek(rows.text, at) {
            arch::run(Survey {
                text: rows.text,
                start: at,
                delimiter: shape.delimiter,
                grid: &mut self.grid,
            });
        }
        let first = batch.len;
        let last_line = plan.lines.and_then(|lines| lines.last).unwrap_or(u64::MAX);
        let Some(taken) = arch::run(TakeRows {
            text: rows.text,
            grid: &mut self.grid,
            shape: *shape,
            decimals: Decimals {
                mark: scanner.mark.map(|mark| mark.symbol() as u8),
                kept: plan.numbers.decimals,
                may_round: *gaps_are_exact && scanner.tally.has(Kind::Rounded),
            },
            judge: &self.rules,
            has_gaps: !gaps.is_empty(),
            sum: scanner.tally.sum,
            first_line: line,
            most_rows: last_line.saturating_sub(line - 1),
            values: &mut batch.values[first..room],
            places: &mut batch.places[first..room],
        }) else {
            return false;
        };
        batch.len += taken.values;
        if taken.values > 0 {
            scanner.tally.add_values(&batch.values[first..batch.len], batch.line(batch.len - 1));
            scanner.follows_plain_value = true;
        }
        scanner.tally.dropped += (taken.rows - taken.values) as u64;
        if taken.rows > 0 {
            rows.position = Position {
                at: self.grid.row_start(),
                line: line + taken.rows as u64,
                after_cr: false,
            };
        }
        taken.rows > 0 && (batch.len == room || self.grid.is_used_up())
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::table::scan::BATCH;
    use crate::table::{Options, Sampler, Step};

    /// The other tests would also pass if the kernel declined everything.
    #[test]
    fn ordinary_rows_stay_on_the_fast_path() {
        let long = format!("{},5,x\n", "y".repeat(300));
        let rows = [
            "1,2.5,3\n",
            "\"1\",\"-2.5\",\"a,\"\"b\"\r\n",
            "x;2,5;3\r",
            "  1   2.5\t3 \n",
            "1, 0.12345678901234567, 3,\n",
            &long,
        ];
        let _turn = crate::kernel::lock_for_test();
        for kernel in Kernel::ALL[1..].iter().filter(|kernel| kernel.force().is_ok()) {
            for (row, filter) in rows.into_iter().flat_map(|row| [(row, None), (row, Some("3=z"))])
            {
                let text = row.repeat(200).into_bytes();
                let delimiter = row.starts_with(' ').then_some(Delimiter::Spaces);
                let options = Options {
                    delimiter,
                    filter: filter.map(|text| text.parse().unwrap()),
                    ..Options::new("2".parse().unwrap())
                };
                let Ok(Step::Done(layout)) = Sampler::new(options).advance(&text, true) else {
                    panic!("{row}")
                };
                let mut scanner = Scanner::new(&layout);
                let done = scanner.scan(&text[..3 * row.len()], true, &mut |_| ()).unwrap();
                let mut rows = Rows::new(&text, false, Position { at: done, ..Position::START });
                let (mut fast, mut batch) =
                    (Fast::new(&layout.plan).unwrap(), Batch::new(&layout.plan, &text));
                while fast.take_rows(&mut scanner, &mut rows, &mut batch, BATCH) {}
                assert!(
                    text.len() - rows.position.at <= 64 + row.len(),
                    "{kernel}: {row:?} {filter:?}"
                );
            }
        }
    }
}
