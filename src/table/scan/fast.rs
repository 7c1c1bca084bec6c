//! Hands ordinary rows to the vector kernel. Whatever it declines is left to the plain scanner.

use std::sync::Arc;

use super::tally::Kind;
use super::{Batch, Scanner};
use crate::Kernel;
use crate::arch::{self, Decimals, Grid, RowOutput, RowShape, Survey, TakeRows};
use crate::table::number::starts_as_number;
use crate::table::options::Delimiter;
use crate::table::plan::{Field, Plan};
use crate::table::row::{Position, Row, Rows};
use crate::table::totals;

/// More values of `--missing` than this leave every row to the plain scanner.
const MAX_GAPS: usize = 16;

pub struct Fast {
    plan: Arc<Plan>,
    shape: RowShape,
    grid: Grid,
    /// The values of `--missing`, and whether each of them is among these.
    gaps: heapless::Vec<i64, MAX_GAPS>,
    gaps_are_exact: bool,
}

impl Fast {
    /// `None` if the kernel cannot read this kind of table.
    pub fn new(plan: &Arc<Plan>) -> Option<Self> {
        let delimiter = match plan.delimiter {
            Delimiter::Char(symbol) => {
                Some(u8::try_from(symbol).ok().filter(|byte| (1..128).contains(byte))?)
            }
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
            && plan.numbers.unit.is_none();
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
        Some(Self { plan: plan.clone(), shape, grid: Grid::new(), gaps, gaps_are_exact })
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
        let plan = &*self.plan;
        rows.rest();
        let Position { at, line, .. } = rows.position;
        if scanner.follows_sum || rows.jumps.last().is_some_and(|last| line <= last.from) {
            return false;
        }
        if !self.grid.seek(rows.text, at) {
            arch::run(Survey {
                text: rows.text,
                start: at,
                delimiter: self.shape.delimiter,
                grid: &mut self.grid,
            });
        }
        let is_plain_lead = |text: &[u8], lead: &[u8]| {
            let row =
                Row { text, start: 0, line: 0, delimiter: plan.delimiter, has_stray_quote: false };
            let lead = if lead.is_empty() && self.shape.cells > 1 {
                totals::lead(&row, self.shape.column)
            } else {
                lead
            };
            !plan.header.has_numbers
                && text.first() != Some(&0)
                && !row.starts_with_hash()
                && !totals::is_label(lead)
        };
        let could_be_header = |cells: usize, cell: &[u8], starts_with_digit: bool| {
            cells == plan.header.cells
                && (!starts_as_number(cell) || (plan.header.has_numbers && !starts_with_digit))
        };
        let first = batch.len;
        let Some(taken) = arch::run(TakeRows {
            text: rows.text,
            grid: &mut self.grid,
            shape: self.shape,
            decimals: Decimals {
                mark: scanner.mark.map(|mark| mark.symbol() as u8),
                kept: plan.numbers.decimals,
                may_round: self.gaps_are_exact && scanner.tally.has(Kind::Rounded),
            },
            gaps: &self.gaps,
            sum: scanner.tally.sum,
            most_rows: plan
                .lines
                .and_then(|lines| lines.last)
                .map_or(u64::MAX, |last| last.saturating_add(1).saturating_sub(line)),
            is_plain_lead,
            could_be_header,
            is_wanted: |cell: &[u8]| {
                plan.filter.as_ref().is_none_or(|filter| filter.is_spelt(cell))
            },
            out: RowOutput {
                first_line: line,
                values: &mut batch.values[first..room],
                lines: &mut batch.lines[first..room],
                starts: &mut batch.starts[first..room],
            },
        }) else {
            return false;
        };
        batch.len += taken.values;
        if taken.values > 0 {
            scanner.tally.add_values(&batch.values[first..batch.len], batch.lines[batch.len - 1]);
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
                let options = Options {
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
