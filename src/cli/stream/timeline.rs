//! Takes a table's rows, and finds where their dates go back or another series begins.
//!
//! Reading every date would cost more than reading the values. So it looks at all of the first rows,
//! then at one row every 16 KB, and at the last. Those are chosen by their offset in the input,
//! so they are the same however the input is cut into reads and pieces.

use std::sync::Arc;

use super::value_rows::ValueRows;
use crate::cli::table::{Clock, Concern, Doubt, MAX_NAMES, Readings, SECOND, SLACK, Stamp};

/// Every row is looked at for this many bytes below the first rows.
const DENSE_LEN: u64 = 32 * 1024;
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
pub struct Timeline {
    clock: Arc<Clock>,
    is_newest_first: bool,
    /// The offset at which the first rows end.
    sample_end: u64,
    /// The first and the last of the rows that were looked at.
    ends: Option<[Probe; 2]>,
    /// The latest row of all and its line. It is looked at only if it stays the last.
    latest: Option<(u64, Vec<u8>)>,
    /// For each way to read the dates, its first step back, with the ways broken up to there. It is
    /// a doubt only once every way has one.
    steps_back: Vec<(Readings, Doubt)>,
    several_series: Option<Doubt>,
}

impl Timeline {
    pub fn new(clock: Arc<Clock>, is_newest_first: bool, sample_end: u64) -> Self {
        let (ends, latest, steps_back, several_series) = Default::default();
        Self { clock, is_newest_first, sample_end, ends, latest, steps_back, several_series }
    }

    pub fn emptied(&self) -> Self {
        Self::new(self.clock.clone(), self.is_newest_first, self.sample_end)
    }

    /// Takes the rows up to index `last`.
    pub fn follow(&mut self, rows: ValueRows, last: usize) {
        let ValueRows { batch, first, offset } = rows;
        let start_of = |index| offset + batch.position(first + index).at as u64;
        let mut index = 0;
        while index <= last {
            let mut wanted = start_of(index);
            if wanted >= self.sample_end + DENSE_LEN {
                wanted = wanted.next_multiple_of(STRIDE);
                let found = batch.value_at((wanted - offset) as usize);
                index = found.map_or(last, |found| last.min(found - first));
            }
            if wanted < start_of(index) + rows.text(index).len() as u64 {
                self.step_to(self.probe(copy(rows, index)));
            }
            index += 1;
        }
        self.latest = Some(copy(rows, last));
    }

    /// Adds the timeline of the next piece, whose line 1 is really line `lines_before + 1`.
    pub fn append(&mut self, later: Self, lines_before: u64) {
        let moved = |probe: Probe| Probe { line: lines_before + probe.line, ..probe };
        if let Some([first, last]) = later.ends {
            self.step_to(moved(first));
            self.ends = self.ends.take().map(|[first, _]| [first, moved(last)]);
        }
        for (readings, doubt) in later.steps_back {
            self.add_step_back(readings, doubt.moved(lines_before));
        }
        if let Some(doubt) = later.several_series {
            self.add_series(doubt.moved(lines_before));
        }
        self.latest =
            later.latest.map(|(line, row)| (lines_before + line, row)).or(self.latest.take());
    }

    /// About the rows so far.
    pub fn doubt(mut self) -> Option<Doubt> {
        let latest = self.probe(self.latest.clone()?);
        let readings = latest.stamp.readings;
        self.step_to(latest);
        let out_of_order = self.steps_back.pop().filter(|&(broken, _)| broken == readings);
        self.several_series.or(out_of_order.map(|(_, doubt)| doubt))
    }

    fn probe(&self, (line, row): (u64, Vec<u8>)) -> Probe {
        Probe { line, stamp: self.clock.stamp(&row), row }
    }

    fn step_to(&mut self, probe: Probe) {
        let Some([first, above]) = self.ends.take() else {
            return self.ends = Some([probe.clone(), probe]);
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
        self.ends = Some([first, probe]);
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

/// A row's line and its first bytes.
fn copy(rows: ValueRows, index: usize) -> (u64, Vec<u8>) {
    let row = rows.text(index);
    (rows.line(index), row[..row.len().min(MAX_COPY)].into())
}
