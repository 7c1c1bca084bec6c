//! Takes a table's values with their rows, and gives the doubts that they raise. The evidence of
//! consecutive pieces adds up to exactly that of the whole.

use super::any_machine::AnyMachine;
use super::job::Job;
use super::timeline::{DENSE_LEN, Timeline};
use super::values::ValueRows;
use crate::cli::table::{Concern, Doubt, Layout, SAMPLE_ROWS, Seen};
use crate::kernel::steps::with_cpu_features;

/// A summary (`Min`, `Max`, `Median`...) is short. More rows that start with text are data.
const MAX_SUMMARY: u64 = 16;

#[derive(Clone, Default)]
pub(super) struct Evidence {
    /// The first of each kind, from detection and from the rules.
    doubts: Vec<Doubt>,
    timeline: Option<Timeline>,
    /// The values are times, so they must run one way.
    pub are_times: bool,
    /// `--lines` has said where the data ends.
    has_range: bool,
    count: u64,
    pub first_values: Vec<i64>,
    pub first_line: u64,
    /// The latest value, and its line.
    last: (i64, u64),
    /// It wraps around.
    sum: i64,
    /// Its highest bit is the highest that any value needs, with its sign.
    pub bits: u64,
    /// Every value so far is positive, and the job reads them as changes.
    pub may_be_prices: bool,
    /// The lines of the first time that lies after the one above it, and of the first that lies before.
    first_steps: [Option<u64>; 2],
    /// The latest rows, if they start with text unlike the others.
    text_rows: Seen,
}

impl Evidence {
    /// `offset` is where in the input the layout's text starts.
    pub fn new(job: &Job, layout: &Layout, offset: u64) -> Self {
        let is_newest_first = layout.is_newest_first.unwrap_or(job.reverse);
        let against = if is_newest_first { Concern::NewestFirst } else { Concern::OldestFirst };
        let against = (is_newest_first != job.reverse).then(|| Doubt::new(against, 0, b""));
        let dense_end = offset + layout.sample_len() as u64 + DENSE_LEN;
        Self {
            doubts: layout.doubts.iter().cloned().chain(against).collect(),
            timeline: layout.clock().map(|clock| Timeline::new(clock, is_newest_first, dense_end)),
            are_times: layout.reads_times(),
            may_be_prices: matches!(job.machine, AnyMachine::Metoxes2(_)),
            has_range: job.table().is_some_and(|options| options.lines.is_some()),
            ..Self::default()
        }
    }

    /// For a later piece of the same table.
    pub fn emptied(&self) -> Self {
        let timeline = self.timeline.as_ref().map(Timeline::emptied);
        Self {
            timeline,
            are_times: self.are_times,
            may_be_prices: self.may_be_prices,
            ..Self::default()
        }
    }

    pub fn follow(&mut self, values: &[i64], rows: ValueRows) {
        let Some(&last) = values.last() else { return };
        let (batch, indices) = (rows.batch, rows.indices(values.len()));
        let last_line = batch.line(indices.end - 1);
        batch
            .doubts
            .iter()
            .filter(|it| it.seen.line <= last_line)
            .for_each(|it| self.raise(it.clone()));
        if let Some(timeline) = &mut self.timeline {
            timeline.follow(rows, indices.clone());
        }
        if self.are_times {
            self.step_to(values[0], || batch.line(rows.first));
            for (index, &[from, to]) in (rows.first + 1..).zip(values.array_windows()) {
                self.add_step(from, to, || batch.line(index));
            }
        }
        let text_rows = indices.rev().take(MAX_SUMMARY as usize + 1);
        let (count, first) = text_rows
            .take_while(|&index| batch.is_unlike_data(index))
            .fold((0, None), |(count, _), index| (count + 1, Some(index)));
        let seen = first.map(|index| Seen::at(batch.line(index), batch.row(index).text));
        self.add_text_rows(Seen { count, ..seen.unwrap_or_default() }, values.len() as u64);

        with_cpu_features(
            #[inline(always)]
            || {
                let add = |(sum, bits): (i64, u64), &value: &i64| {
                    (sum.wrapping_add(value), bits | (value ^ value << 1) as u64)
                };
                (self.sum, self.bits) = values.iter().fold((self.sum, self.bits), add);
                self.may_be_prices =
                    self.may_be_prices && values.iter().fold(true, |all, &value| all & (value > 0));
            },
        );
        self.add_values(values, values.len() as u64, || batch.line(rows.first), (last, last_line));
    }

    /// Adds the evidence of the next piece, whose line 1 is really line `lines_before + 1`.
    pub fn append(&mut self, later: Self, lines_before: u64) {
        let Some(&first) = later.first_values.first() else { return };
        later.doubts.into_iter().for_each(|doubt| self.raise(doubt.moved(lines_before)));
        if let (Some(timeline), Some(later)) = (&mut self.timeline, later.timeline) {
            timeline.append(later, lines_before);
        }
        let first_line = || lines_before + later.first_line;
        self.step_to(first, first_line);
        for (own, later) in self.first_steps.iter_mut().zip(later.first_steps) {
            *own = own.or(later.map(|line| lines_before + line));
        }
        self.add_text_rows(
            Seen { line: lines_before + later.text_rows.line, ..later.text_rows },
            later.count,
        );
        self.sum = self.sum.wrapping_add(later.sum);
        self.bits |= later.bits;
        self.may_be_prices &= later.may_be_prices;
        self.add_values(
            &later.first_values,
            later.count,
            first_line,
            (later.last.0, lines_before + later.last.1),
        );
    }

    /// About the values so far: those from detection and the rules, then dates, then the last rows.
    pub fn doubts(&self) -> Vec<Doubt> {
        let mut doubts = self.doubts.clone();
        let has_series =
            doubts.iter().any(|it| matches!(it.concern, Concern::SeveralSeries { .. }));
        doubts.extend(self.timeline.clone().and_then(Timeline::doubt).filter(|_| !has_series));
        if let ([Some(rise), Some(fall)], true) = (self.first_steps, self.are_times) {
            doubts.push(Doubt::new(Concern::TimesTurn, rise.max(fall), b""));
        }
        let ((last, line), text_rows) = (self.last, self.text_rows.count);
        if self.count == 1 {
            doubts.push(Doubt::new(Concern::OneValue, line, b""));
        } else if !self.has_range && self.count > 3 && last != 0 && self.sum == last.wrapping_mul(2)
        {
            doubts.push(Doubt::new(Concern::LastIsSum, line, b""));
        }
        if !self.has_range && (1..=MAX_SUMMARY).contains(&text_rows) && text_rows < self.count {
            doubts.retain(|doubt| doubt.concern != Concern::LastIsSum);
            doubts.push(Doubt { concern: Concern::TextRowsAtEnd, seen: self.text_rows.clone() });
        }
        doubts
    }

    fn raise(&mut self, doubt: Doubt) {
        if !self.doubts.iter().any(|known| known.is_same_kind(&doubt)) {
            self.doubts.push(doubt);
        }
    }

    /// From the latest value to the next.
    fn step_to(&mut self, value: i64, line: impl FnOnce() -> u64) {
        if self.count > 0 {
            self.add_step(self.last.0, value, line);
        }
    }

    fn add_step(&mut self, from: i64, to: i64, line: impl FnOnce() -> u64) {
        if from != to {
            self.first_steps[usize::from(to < from)].get_or_insert_with(line);
        }
    }

    /// `rows` are the last of the next `len` values.
    fn add_text_rows(&mut self, rows: Seen, len: u64) {
        match self.text_rows.count {
            1.. if rows.count == len => self.text_rows.count += len,
            _ => self.text_rows = rows,
        }
    }

    /// Counts `count` more values, which start with `first_values`.
    fn add_values(
        &mut self,
        first_values: &[i64],
        count: u64,
        first_line: impl FnOnce() -> u64,
        last: (i64, u64),
    ) {
        if self.count == 0 {
            self.first_line = first_line();
        }
        self.first_values.extend(first_values.iter().take(SAMPLE_ROWS - self.first_values.len()));
        (self.count, self.last) = (self.count + count, last);
    }
}
