//! Takes a table's rows, and finds where their dates go back or another series begins.
//!
//! Reading every date would cost more than reading the values. So it looks at all of the first rows,
//! then at one row every 16 KB, and at the last. Those are chosen by their offset in the input,
//! so they are the same however the input is cut into reads and pieces.

use std::ops::Range;
use std::sync::Arc;

use super::values::ValueRows;
use crate::cli::table::{Clock, Concern, Doubt, MAX_NAMES, Readings, SECOND, SLACK, Stamp};

/// Every row is looked at for this many bytes below the first rows.
pub const DENSE_LEN: u64 = 32 * 1024;
/// Further down, a row is looked at if its bytes cover a multiple of this offset. It is prime, so
/// that it does not keep step with rows of one length.
const STRIDE: u64 = 16_381;
/// A row's date and name must lie within this many bytes.
const MAX_COPY: usize = 4096;

/// A row that is looked at.
#[derive(Clone)]
struct Probe {
    line: u64,
    row: Vec<u8>,
    stamp: Stamp,
}

#[derive(Clone)]
pub(super) struct Timeline {
    clock: Arc<Clock>,
    is_newest_first: bool,
    /// The offset up to which every row is looked at.
    dense_end: u64,
    first: Option<Probe>,
    last: Option<Probe>,
    /// The latest row of all, which counts only if it stays the last, and its line.
    latest: Option<(u64, Vec<u8>)>,
    /// Each step that was the first to go back by some reading, with the readings broken up to there.
    steps_back: Vec<(Readings, Doubt)>,
    several_series: Option<Doubt>,
}

impl Timeline {
    pub fn new(clock: Arc<Clock>, is_newest_first: bool, dense_end: u64) -> Self {
        let (first, last, latest) = (None, None, None);
        Self {
            clock,
            is_newest_first,
            dense_end,
            first,
            last,
            latest,
            steps_back: Vec::new(),
            several_series: None,
        }
    }

    pub fn emptied(&self) -> Self {
        Self::new(self.clock.clone(), self.is_newest_first, self.dense_end)
    }

    /// `indices` must not be empty.
    pub fn follow(&mut self, ValueRows { batch, offset, .. }: ValueRows, indices: Range<usize>) {
        let start_of = |index| offset + batch.offset(index) as u64;
        let (mut next, last) = (indices.start, indices.end - 1);
        while next <= last && start_of(next) < self.dense_end {
            self.look_at(batch.line(next), batch.row(next).text);
            next += 1;
        }
        let last_row = batch.row(last).text;
        let (from, to) = (start_of(next.min(last)), start_of(last) + last_row.len() as u64);
        for at in (from.next_multiple_of(STRIDE)..to).step_by(STRIDE as usize) {
            if let Some(index) =
                batch.value_at((at - offset) as usize).filter(|&index| index >= next)
                && let row = batch.row(index).text
                && at < start_of(index) + row.len() as u64
            {
                self.look_at(batch.line(index), row);
                next = index + 1;
            }
        }
        self.latest = Some((batch.line(last), last_row[..last_row.len().min(MAX_COPY)].into()));
    }

    /// Adds the timeline of the next piece, whose line 1 is really line `lines_before + 1`.
    pub fn append(&mut self, later: Self, lines_before: u64) {
        let moved = |probe: Probe| Probe { line: lines_before + probe.line, ..probe };
        if let Some(first) = later.first {
            self.step_to(moved(first));
        }
        for (readings, doubt) in later.steps_back {
            self.add_step_back(readings, doubt.moved(lines_before));
        }
        if let Some(doubt) = later.several_series {
            self.add_series(doubt.moved(lines_before));
        }
        self.last = later.last.map(moved).or(self.last.take());
        self.latest =
            later.latest.map(|(line, row)| (lines_before + line, row)).or(self.latest.take());
    }

    /// About the rows so far.
    pub fn doubt(mut self) -> Option<Doubt> {
        let (line, row) = self.latest.take()?;
        self.look_at(line, &row);
        let readings = self.last?.stamp.readings;
        let out_of_order = self.steps_back.pop().filter(|&(broken, _)| broken == readings);
        self.several_series.or(out_of_order.map(|(_, doubt)| doubt))
    }

    fn look_at(&mut self, line: u64, row: &[u8]) {
        let row = &row[..row.len().min(MAX_COPY)];
        self.step_to(Probe { line, row: row.into(), stamp: self.clock.stamp(row) });
    }

    fn step_to(&mut self, probe: Probe) {
        let Some(above) = self.last.take() else {
            return (self.first, self.last) = (Some(probe.clone()), Some(probe));
        };
        let (earlier, later) =
            if self.is_newest_first { (&probe, &above) } else { (&above, &probe) };
        // Even a small step back begins another series if a name changes with it.
        let broken = earlier.stamp.broken_by(&later.stamp, SECOND);
        if broken != 0 {
            let doubt = |concern| Doubt::new(concern, probe.line, probe.stamp.text().bytes());
            let broken_by_far = earlier.stamp.broken_by(&later.stamp, SLACK);
            self.add_step_back(broken_by_far, doubt(Concern::OutOfOrder(above.stamp.text())));
            if broken == probe.stamp.readings
                && let Some((column, names)) = self.clock.changed_name([&above.row, &probe.row])
            {
                self.add_series(doubt(Concern::SeveralSeries { column, names }));
            }
        }
        self.last = Some(probe);
    }

    fn add_step_back(&mut self, readings: Readings, doubt: Doubt) {
        let broken = self.steps_back.last().map_or(0, |&(broken, _)| broken);
        self.steps_back.extend((readings & !broken != 0).then_some((broken | readings, doubt)));
    }

    /// The first doubt stays, and gains the names of later ones.
    fn add_series(&mut self, later: Doubt) {
        let first = self.several_series.get_or_insert_with(|| later.clone());
        if let (Concern::SeveralSeries { names, .. }, Concern::SeveralSeries { names: more, .. }) =
            (&mut first.concern, later.concern)
        {
            for name in more {
                names.extend((names.len() < MAX_NAMES && !names.contains(&name)).then_some(name));
            }
        }
    }
}
