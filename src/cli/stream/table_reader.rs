//! Takes the bytes of a table, and gives its values: it collects a sample, and then reads every row
//! by the plan that the sample gave.
//!
//! A live input may pause before the sample is complete. Running results then come from a
//! provisional layout, and all values are read again once the layout is final.

use super::buffer::Buffer;
use super::events::{Error, Notice};
use super::reader::{FormatReader, Sink, Stage};
use super::values::{ValueRows, Values};
use crate::cli::table::{
    Fault, Layout, MAX_CLOSING, MAX_ROW, Options, Remark, SAMPLE_ROWS, Sampler, Sampling, Scanner,
    Source, Topic, row_start,
};

/// Detection looks at this many values, so each of them may change the layout, as by showing the
/// decimal mark.
const VALUES_IN_SAMPLE: u64 = SAMPLE_ROWS as u64;

#[derive(Default)]
pub(super) struct TableReader {
    /// `None` once the layout is final. Until then, the other fields are provisional.
    sampler: Option<Box<Sampler>>,
    scanner: Option<Scanner>,
    source: Option<Source>,
    layout_remarks: Vec<Remark>,
    preview: Preview,
}

/// How far a live input has been read by a provisional layout.
#[derive(Default)]
struct Preview {
    /// The sample's length and its count of patterns when that layout was detected.
    detected_len: usize,
    patterns: usize,
    /// The sample's length at the last pause, and how much of it the scanner is done with.
    seen_len: usize,
    scanned_len: usize,
    fault: Option<Fault>,
}

impl TableReader {
    pub fn new(options: Options) -> Self {
        Self { sampler: Some(Box::new(Sampler::new(options))), ..Self::default() }
    }

    /// Starts over from the first row, with a new layout. Its text starts at `offset` in the input.
    fn start(
        &mut self,
        layout: Result<Layout, Fault>,
        offset: u64,
        sink: &mut dyn Sink,
    ) -> Result<(), Error> {
        *self = Self { sampler: self.sampler.take(), ..Self::default() };
        let layout = layout?;
        sink.restart(&layout, offset)?;
        self.scanner = Some(Scanner::new(&layout));
        (self.source, self.layout_remarks) = (Some(layout.source), layout.remarks);
        Ok(())
    }

    fn scan(
        &mut self,
        text: &[u8],
        offset: u64,
        is_end: bool,
        sink: &mut dyn Sink,
    ) -> Result<usize, Fault> {
        let Some(scanner) = &mut self.scanner else { return Ok(0) };
        scanner.scan(text, is_end, &mut |batch| {
            sink.take(Values {
                values: batch.values(),
                rows: Some(ValueRows { batch, first: 0, offset }),
            })
        })
    }

    /// Whether the sample's new lines could change the provisional layout. Detection costs as much
    /// as all the lines so far, so a wait among lines that are all alike must not repeat it.
    fn needs_detection(&self, sample: &[u8], patterns: usize) -> bool {
        let preview = &self.preview;
        let may_change_layout = |mut scanner: Scanner| {
            let before = scanner.tally().value_count();
            let Some(unread) = sample.get(preview.scanned_len..) else { return true };
            scanner.scan(unread, false, &mut |_| ()).is_err()
                || (before < VALUES_IN_SAMPLE && scanner.tally().value_count() > before)
        };
        patterns != preview.patterns
            || sample.len() > preview.detected_len + preview.detected_len / 2
            || (preview.fault.is_none() && self.scanner.clone().is_none_or(may_change_layout))
    }
}

impl FormatReader for TableReader {
    const UNFORKED_END: u64 = MAX_CLOSING as u64;
    const MAX_UNREAD: usize = MAX_ROW;
    const HAS_TEXT: bool = true;

    fn read(
        &mut self,
        buffer: &mut Buffer,
        is_end: bool,
        sink: &mut dyn Sink,
    ) -> Result<(), Error> {
        while let Some(sampler) = &mut self.sampler {
            let layout = match sampler.advance(buffer.bytes(), is_end) {
                Ok(Sampling::NeedsMore) => return Ok(()),
                Ok(Sampling::Discard(range)) => {
                    buffer.discard(range);
                    continue;
                }
                Ok(Sampling::Done(layout)) => Ok(*layout),
                Err(fault) => Err(fault),
            };
            self.sampler = None;
            self.start(layout, buffer.offset(), sink)?;
        }
        let done = self.scan(buffer.bytes(), buffer.offset(), is_end, sink)?;
        buffer.discard(0..done);
        Ok(())
    }

    fn pause(&mut self, buffer: &Buffer, sink: &mut dyn Sink) -> Option<Fault> {
        let sampler = self.sampler.as_ref()?;
        let (sample, patterns) = (&buffer.bytes()[..sampler.sample_len()], sampler.pattern_count());
        if sample.len() == self.preview.seen_len {
            return self.preview.fault.clone();
        }
        if self.needs_detection(sample, patterns) {
            // A tolerance that does not suit these rows' decimals gives no results, and no fault yet.
            let fault = match self.start(sampler.provisional(sample), buffer.offset(), sink) {
                Err(Error::Table(fault)) => Some(*fault),
                _ => None,
            };
            self.preview =
                Preview { detected_len: sample.len(), patterns, fault, ..Preview::default() };
        }
        self.preview.seen_len = sample.len();
        if self.preview.fault.is_none() {
            let scanned = self.preview.scanned_len;
            match self.scan(&sample[scanned..], buffer.offset() + scanned as u64, false, sink) {
                Ok(len) => self.preview.scanned_len += len,
                Err(fault) => self.preview.fault = Some(fault),
            }
        }
        self.preview.fault.clone()
    }

    fn is_done(&self) -> bool {
        self.sampler.is_none() && self.scanner.as_ref().is_some_and(Scanner::is_done)
    }

    fn notices(&self, stage: Stage) -> Vec<Notice> {
        let Some(scanner) = &self.scanner else { return Vec::new() };
        let mut remarks = Vec::new();
        // Until there is a value, all rows would pass for preamble.
        if stage != Stage::Running || scanner.tally().has_values() {
            remarks.extend_from_slice(&self.layout_remarks);
        }
        if stage > Stage::Failed {
            remarks.extend(scanner.remarks());
        }
        let has_values = scanner.tally().has_values();
        remarks.retain(|remark| !has_values || !matches!(remark.topic, Topic::NoMatch(_)));
        let source = self.source.clone().filter(|_| stage == Stage::Finished);
        let source = source.map(|source| Notice::Read(Box::new(source)));
        remarks.into_iter().map(Notice::Table).chain(source).collect()
    }

    fn fork(&self) -> Option<Self> {
        let scanner = self.scanner.as_ref().filter(|_| self.sampler.is_none())?.fork()?;
        Some(Self { scanner: Some(scanner), ..Self::default() })
    }

    fn free_buffers(&mut self) {
        self.scanner.iter_mut().for_each(Scanner::free_buffers);
    }

    fn piece_start(&self, bytes: &[u8]) -> Option<usize> {
        row_start(bytes)
    }

    fn join(&mut self, later: &Self) -> Option<u64> {
        self.scanner.as_mut()?.join(later.scanner.as_ref()?)
    }
}
