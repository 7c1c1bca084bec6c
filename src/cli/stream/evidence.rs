//! Takes a table's values with their rows, and gives the doubts that they raise. The evidence of
//! consecutive pieces adds up to exactly that of the whole.

use super::job::Job;
use super::timeline::Timeline;
use super::value_rows::ValueRows;
use crate::cli::table::{Concern, Doubt, Layout, SAMPLE_ROWS, Seen};
use crate::kernel::choice::vectorised;

/// A summary (`Min`, `Max`, `Median`...) is short. More rows that start with text are data.
const MAX_SUMMARY: u64 = 16;

#[derive(Default)]
pub struct Evidence {
    /// The first of each kind, from detection and from the rules.
    doubts: Vec<Doubt>,
    timeline: Option<Timeline>,
    /// The values are times, so they must run one way.
    pub are_times: bool,
    count: u64,
    pub first_values: Vec<i64>,
    pub first_line: u64,
    /// The latest value, and its line.
    last: (i64, u64),
    /// It wraps around.
    sum: i64,
    /// Its leading zeros are the bits that every value has to spare.
    pub bits: u64,
    /// Every value so far is positive, and the job reads them as changes.
    pub may_be_prices: bool,
    /// The lines of the first time that lies after the one above it, and of the first that lies before.
    first_steps: [Option<u64>; 2],
    /// The latest rows, if they start with text or a blank, unlike the others.
    text_rows: Seen,
}

impl Evidence {
    /// `offset` is where in the input the layout's text starts.
    pub fn new(job: &Job, layout: &Layout, offset: u64) -> Self {
        let is_newest_first = layout.is_newest_first.unwrap_or(job.reverse);
        let against = if is_newest_first { Concern::NewestFirst } else { Concern::OldestFirst };
        let against = (is_newest_first != job.reverse).then(|| Doubt::new(against, 0, b""));
        let sample_end = offset + layout.end.at as u64;
        Self {
            doubts: layout.doubts.iter().cloned().chain(against).collect(),
            timeline: layout
                .plan
                .clock
                .clone()
                .map(|clock| Timeline::new(clock, is_newest_first, sample_end)),
            are_times: layout.plan.numbers.are_times || layout.plan.numbers.are_unix_times,
            may_be_prices: job.reads_changes(),
            ..Self::default()
        }
    }

    /// For a later piece of the same table.
    pub fn emptied(&self) -> Self {
        let Self { are_times, may_be_prices, .. } = *self;
        let timeline = self.timeline.as_ref().map(Timeline::emptied);
        Self { timeline, are_times, may_be_prices, ..Self::default() }
    }

    /// Takes the values as one more piece.
    pub fn follow(&mut self, values: &[i64], rows: ValueRows) {
        let Some(last) = values.len().checked_sub(1) else { return };
        if let Some(timeline) = &mut self.timeline {
            timeline.follow(rows, last);
        }
        let (sum, bits, may_be_prices) = vectorised(
            #[inline(always)]
            || {
                let add = |(sum, bits): (i64, u64), &value: &i64| {
                    (sum.wrapping_add(value), bits | (value ^ value << 1) as u64)
                };
                let (sum, bits) = values.iter().fold((0, 0), add);
                (
                    sum,
                    bits,
                    self.may_be_prices && values.iter().fold(true, |all, &it| all & (it > 0)),
                )
            },
        );
        let first_steps = [i64::lt, i64::gt].map(|is_step| {
            let mut pairs = self.are_times.then_some(values)?.array_windows();
            Some(rows.line(1 + pairs.position(|[from, to]| is_step(from, to))?))
        });
        let last_rows = (0..=last).rev().take(MAX_SUMMARY as usize + 1);
        let text_rows = last_rows.take_while(|index| rows.batch.is_unlike_data(rows.first + index));
        let text_rows = text_rows.last().map(|first| Seen {
            count: (values.len() - first) as u64,
            ..Seen::at(rows.line(first), rows.text(first))
        });
        let doubts = rows.batch.doubts.iter().filter(|doubt| doubt.seen.line <= rows.line(last));
        let wanted = (SAMPLE_ROWS - self.first_values.len()).max(1);
        let piece = Self {
            doubts: doubts.cloned().collect(),
            count: values.len() as u64,
            first_values: values[..values.len().min(wanted)].into(),
            first_line: rows.line(0),
            last: (values[last], rows.line(last)),
            sum,
            bits,
            may_be_prices,
            first_steps,
            text_rows: text_rows.unwrap_or_default(),
            ..Self::default()
        };
        self.append(piece, 0);
    }

    /// Adds the evidence of the next piece, whose line 1 is really line `lines_before + 1`.
    pub fn append(&mut self, later: Self, lines_before: u64) {
        let Some(&first) = later.first_values.first() else { return };
        for doubt in later.doubts {
            if !self.doubts.iter().any(|known| known.is_same_kind(&doubt)) {
                self.doubts.push(doubt.moved(lines_before));
            }
        }
        if let (Some(timeline), Some(later)) = (&mut self.timeline, later.timeline) {
            timeline.append(later, lines_before);
        }
        let first_line = lines_before + later.first_line;
        if self.count == 0 {
            self.first_line = first_line;
        } else if self.are_times && first != self.last.0 {
            self.first_steps[usize::from(first < self.last.0)].get_or_insert(first_line);
        }
        for (own, later) in self.first_steps.iter_mut().zip(later.first_steps) {
            *own = own.or(later.map(|line| lines_before + line));
        }
        if self.text_rows.count > 0 && later.text_rows.count == later.count {
            self.text_rows.count += later.count;
        } else {
            self.text_rows = Seen { line: lines_before + later.text_rows.line, ..later.text_rows };
        }
        self.count += later.count;
        self.first_values.extend(later.first_values);
        self.first_values.truncate(SAMPLE_ROWS);
        self.last = (later.last.0, lines_before + later.last.1);
        self.sum = self.sum.wrapping_add(later.sum);
        self.bits |= later.bits;
        self.may_be_prices &= later.may_be_prices;
    }

    /// About the values so far: those from detection and the rules, then dates, then the last rows.
    pub fn doubts(&self, job: &Job) -> Vec<Doubt> {
        let mut doubts = self.doubts.clone();
        if !doubts.iter().any(|doubt| matches!(doubt.concern, Concern::SeveralSeries { .. })) {
            doubts.extend(self.timeline.clone().and_then(Timeline::doubt));
        }
        if let [Some(rise), Some(fall)] = self.first_steps {
            doubts.push(Doubt::new(Concern::TimesTurn, rise.max(fall), b""));
        }
        let ((last, line), text_rows) = (self.last, self.text_rows.count);
        if self.count == 1 {
            doubts.push(Doubt::new(Concern::OneValue, line, b""));
        } else if job.table().is_some_and(|options| options.lines.is_some()) {
            // The user has said where the data ends.
        } else if (1..=MAX_SUMMARY).contains(&text_rows) && text_rows < self.count {
            doubts.push(Doubt { concern: Concern::TextRowsAtEnd, seen: self.text_rows.clone() });
        } else if self.count > 3 && last != 0 && self.sum == last.wrapping_mul(2) {
            doubts.push(Doubt::new(Concern::LastIsSum, line, b""));
        }
        doubts
    }
}
