//! Reads a table: first a sample, then every row by the plan that the sample gave.

use super::buffer::Buffer;
use super::events::{Error, Notice};
use super::reader::{Reader, Sink, Stage};
use super::series::Values;
use crate::table::{
    Cause, Fault, Flaw, MAX_CLOSING, MAX_ROW, Options, Remark, Sampler, Scanner, Step, row_start,
};

pub(super) struct TableReader {
    /// Until the layout is final.
    sampler: Option<Box<Sampler>>,
    /// Until then, these two are provisional.
    scanner: Option<Scanner>,
    layout_remarks: Vec<Remark>,
}

impl TableReader {
    pub fn new(options: &Options) -> Self {
        Self {
            sampler: Some(Box::new(Sampler::new(options.clone()))),
            scanner: None,
            layout_remarks: Vec::new(),
        }
    }

    fn start(
        &mut self,
        layout: Result<crate::table::Layout, Fault>,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        (self.scanner, self.layout_remarks) = (None, Vec::new());
        sink.restart();
        let layout = layout?;
        (self.scanner, self.layout_remarks) = (Some(Scanner::new(&layout)), layout.remarks);
        Ok(())
    }

    fn scan(&mut self, text: &[u8], is_end: bool, sink: &mut dyn Sink) -> Result<usize, Fault> {
        let Some(scanner) = &mut self.scanner else { return Ok(0) };
        scanner.scan(text, is_end, &mut |batch| {
            sink.take(Values { values: batch.values(), rows: Some((batch, 0)) })
        })
    }
}

impl Reader for TableReader {
    const TAIL: u64 = MAX_CLOSING as u64;
    const MAX_UNREAD: usize = MAX_ROW;

    fn read(
        &mut self,
        buffer: &mut Buffer,
        is_end: bool,
        sink: &mut dyn Sink,
    ) -> Result<(), Error> {
        while let Some(sampler) = &mut self.sampler {
            let layout = match sampler.advance(buffer.bytes(), is_end) {
                Ok(Step::NeedsMore) => return Ok(()),
                Ok(Step::Discard(range)) => {
                    buffer.discard(range);
                    continue;
                }
                Ok(Step::Done(layout)) => Ok(layout),
                Err(fault) => Err(fault),
            };
            self.sampler = None;
            self.start(layout, sink)?;
        }
        let done = self.scan(buffer.bytes(), is_end, sink)?;
        buffer.discard(0..done);
        Ok(())
    }

    fn pause(&mut self, buffer: &Buffer, sink: &mut dyn Sink) -> Result<Option<Fault>, Error> {
        let Some((layout, len)) =
            self.sampler.as_ref().and_then(|sampler| sampler.provisional(buffer.bytes()))
        else {
            return Ok(None);
        };
        let is_anchored = layout.as_ref().is_ok_and(|layout| layout.is_anchored);
        match self.start(layout, sink).and_then(|()| self.scan(&buffer.bytes()[..len], false, sink))
        {
            Err(fault) if is_anchored && is_lasting(&fault.cause) => Err(fault.into()),
            outcome => Ok(outcome.err()),
        }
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
        if stage == Stage::Finished {
            remarks.extend(scanner.tally().closing_remarks());
        }
        remarks.into_iter().map(Notice::Table).collect()
    }

    fn fork(&self) -> Option<Self> {
        let scanner = self.scanner.as_ref().filter(|_| self.sampler.is_none())?.fork()?;
        Some(Self { sampler: None, scanner: Some(scanner), layout_remarks: Vec::new() })
    }

    fn piece_start(&self, bytes: &[u8]) -> Option<usize> {
        row_start(bytes)
    }

    fn join(&mut self, later: &Self) -> Option<u64> {
        self.scanner.as_mut()?.join(later.scanner.as_ref()?)
    }
}

/// Later rows can change the table's width and settle its mark, but not mend a cell.
fn is_lasting(cause: &Cause) -> bool {
    match cause {
        Cause::BadRow { flaw, .. } => !matches!(flaw, Flaw::TooWide { .. }),
        _ => matches!(cause, Cause::TooLarge | Cause::HeaderReordered),
    }
}
