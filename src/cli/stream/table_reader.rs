//! Takes the bytes of a table, and gives its values: it collects a sample, and then reads every row
//! by the layout that the sample gave.
//!
//! A live input may pause before the sample is complete. Running results then come from a
//! provisional layout, and all values are read again once the layout is final.

use std::sync::Arc;
use std::time::Duration;

use super::buffer::Buffer;
use super::collector::Stage;
use super::driver::{Driver, FormatReader, Sink};
use super::events::{Error, Notice};
use super::value_rows::ValueRows;
use crate::cli::table::{Fault, Layout, Options, Sampler, Sampling, Scanner, Topic, row_start};

pub struct TableReader {
    layout: Arc<Layout>,
    scanner: Scanner,
}

impl TableReader {
    /// Reads until the layout is final. The first rows are left in the driver's buffer.
    pub fn detect(driver: &mut Driver, options: &Options) -> Result<Self, Error> {
        let (job, earlier) = (driver.collector.job, &driver.collector.review.whole);
        // The first table with values settles the decimals.
        let is_settled = !job.chooses_decimals() || earlier.machine.count() > 0;
        let decimals = is_settled.then_some(earlier.decimals);
        let mut sampler = Sampler::new(Options { decimals, ..options.clone() });
        let mut preview = Preview::default();
        loop {
            match sampler.advance(driver.buffer.bytes(), driver.has_ended)? {
                Sampling::Done(layout) => return Self::start(*layout, driver),
                Sampling::Discard(range) => driver.buffer.discard(range),
                Sampling::NeedsMore => {
                    if job.every.is_some() && driver.input.would_wait(Duration::ZERO) {
                        preview.update(&sampler, driver);
                    }
                    driver.fill(u64::MAX, |start| preview.notices(start))?;
                }
            }
        }
    }

    /// Starts over from the first row, which is the first in the driver's buffer.
    fn start(layout: Layout, driver: &mut Driver) -> Result<Self, Error> {
        driver.collector.restart(&layout, driver.buffer.offset())?;
        Ok(Self { scanner: Scanner::new(&layout), layout: layout.into() })
    }

    /// `text` starts at `offset` in the input. Returns how much of it the scanner is done with.
    fn scan(&mut self, text: &[u8], offset: u64, is_end: bool, sink: Sink) -> Result<usize, Fault> {
        self.scanner.scan(text, is_end, &mut |batch| {
            sink(&batch.values, Some(ValueRows { batch, first: 0, offset }))
        })
    }
}

impl FormatReader for TableReader {
    fn read(&mut self, buffer: &mut Buffer, is_end: bool, sink: Sink) -> Result<bool, Error> {
        let done = self.scan(buffer.bytes(), buffer.offset(), is_end, sink)?;
        buffer.discard(0..done);
        Ok(self.scanner.is_done())
    }

    fn notices(&self, stage: Stage, _: &[u8]) -> Vec<Notice> {
        let (mut remarks, has_values) = (Vec::new(), self.scanner.tally.values > 0);
        // Until there is a value, all rows would pass for preamble.
        if stage != Stage::Running || has_values {
            remarks.extend_from_slice(&self.layout.remarks);
        }
        if stage != Stage::Failed {
            remarks.extend_from_slice(&self.scanner.tally.remarks);
        }
        remarks.retain(|remark| !has_values || !matches!(remark.topic, Topic::NoMatch(_)));
        let source = (stage == Stage::Finished).then(|| self.layout.source.clone().into());
        remarks.into_iter().map(Notice::Table).chain(source.map(Notice::Read)).collect()
    }

    fn fork(&self) -> Option<Self> {
        Some(Self { layout: self.layout.clone(), scanner: self.scanner.fork()? })
    }

    fn free_buffers(&mut self) {
        self.scanner.free_buffers();
    }

    fn piece_start(&self, bytes: &[u8]) -> Option<usize> {
        row_start(bytes)
    }

    fn join(&mut self, later: &Self) -> Option<u64> {
        self.scanner.join(&later.scanner)
    }
}

/// What a provisional layout makes of a live input.
#[derive(Default)]
struct Preview {
    /// The sample's length and its count of patterns when that layout was detected.
    detected_len: usize,
    patterns: usize,
    reader: Option<TableReader>,
    /// How much of the sample the reader is done with.
    scanned_len: usize,
    /// It does not end the run: later rows may resolve it.
    fault: Option<Fault>,
}

impl Preview {
    /// Detects the layout anew and gives the collector all values again. That costs as much as all
    /// the lines so far, so it is left out during a wait among lines that are all alike.
    fn update(&mut self, sampler: &Sampler, driver: &mut Driver) {
        let (len, patterns) = sampler.size();
        let is_alike = patterns == self.patterns && len <= self.detected_len / 2 * 3;
        if len == 0 || (is_alike && self.passes_over(&driver.buffer.bytes()[..len])) {
            return;
        }
        *self = Self { detected_len: len, patterns, ..Self::default() };
        let layout = sampler.provisional(&driver.buffer.bytes()[..len]);
        let scanned = layout.and_then(|layout| {
            // A tolerance that does not suit these rows' decimals gives no results, and no fault yet.
            let Ok(reader) = TableReader::start(layout, driver) else { return Ok(0) };
            let (sample, offset) = (&driver.buffer.bytes()[..len], driver.buffer.offset());
            let sink: Sink = &mut |values, rows| driver.collector.take(values, rows);
            self.reader.insert(reader).scan(sample, offset, false, sink)
        });
        match scanned {
            Ok(len) => self.scanned_len = len,
            Err(fault) => self.fault = Some(fault),
        }
    }

    /// Reads the sample's new lines, and says whether they bring neither a value nor a first fault.
    fn passes_over(&mut self, sample: &[u8]) -> bool {
        let (None, Some(reader), Some(new)) =
            (&self.fault, &mut self.reader, sample.get(self.scanned_len..))
        else {
            return self.fault.is_some();
        };
        let mut count = 0;
        let scanned = reader.scan(new, 0, false, &mut |values, _| count += values.len());
        self.scanned_len += scanned.as_ref().unwrap_or(&0);
        scanned.is_ok() && count == 0
    }

    fn notices(&self, start: &[u8]) -> Vec<Notice> {
        let notices = self.reader.iter().flat_map(|reader| reader.notices(Stage::Running, start));
        notices.chain(self.fault.clone().map(Notice::Waiting)).collect()
    }
}
