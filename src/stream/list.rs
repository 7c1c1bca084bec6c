//! Reads a list with the core's parser, and looks for signs that it is not what the flags say.

use super::buffer::Buffer;
use super::events::{Error, Notice};
use super::job::{Limits, ListOptions};
use super::reader::{Reader, Sink, Stage};
use super::series::Values;
use crate::parse::is_separator;
use crate::{ParseErrorKind, Parser};

/// The shape of a list is judged by this many lines, if they come within `OPENING_LEN` bytes.
const OPENING_LINES: usize = 8;
const OPENING_LEN: usize = 16 * 1024;

pub(super) struct ListReader {
    parser: Parser,
    /// Only a list with no count has one, and no fork.
    opening: Option<Opening>,
}

#[derive(Default)]
struct Opening {
    bytes: Vec<u8>,
    first_value: Option<i64>,
    /// What a count of 1 would be read as.
    unit: i64,
}

impl ListReader {
    pub fn new(options: ListOptions, limits: Option<Limits>) -> Self {
        let mut parser = if options.no_count { Parser::uncounted() } else { Parser::counted() };
        if options.commas {
            parser = parser.with_commas();
        }
        if let Some(limits) = limits {
            parser = parser.with_range(limits.values);
        }
        if let Some(decimals) = options.decimals {
            parser = parser.with_decimals(decimals).expect("a job has 18 decimals at most");
        }
        let unit = 10_i64.pow(options.decimals.unwrap_or(0));
        Self { parser, opening: options.no_count.then(|| Opening { unit, ..Opening::default() }) }
    }
}

impl Reader for ListReader {
    const TAIL: u64 = 0;
    const MAX_UNREAD: usize = 0;

    fn read(
        &mut self,
        buffer: &mut Buffer,
        is_end: bool,
        sink: &mut dyn Sink,
    ) -> Result<(), Error> {
        if let Some(Opening { bytes, .. }) = &mut self.opening {
            bytes.extend(buffer.bytes().iter().take(OPENING_LEN - bytes.len()));
        }
        let mut take = |values: &[i64]| {
            if let Some(Opening { first_value: first @ None, .. }) = &mut self.opening {
                *first = values.first().copied();
            }
            sink.take(Values { values, rows: None });
        };
        self.parser.feed_with(buffer.bytes(), &mut take).map_err(Error::Token)?;
        buffer.clear();
        if !is_end {
            return Ok(());
        }
        let mut last = None;
        let result = self.parser.finish_parse(&mut last);
        take(last.as_slice());
        let (declared, found) = self.parser.counts();
        result.or_else(|error| match error.kind() {
            ParseErrorKind::MissingCount => Ok(()),
            ParseErrorKind::CountMismatch => Err(Error::Count { declared, found }),
            _ => Err(Error::Token(error)),
        })
    }

    fn notices(&self, stage: Stage) -> Vec<Notice> {
        let mut notices = Vec::new();
        if stage > Stage::Failed {
            notices.extend(self.opening.as_ref().and_then(|opening| opening.shape(stage)));
            notices.extend(self.parser.has_rounded().then_some(Notice::ListRounded));
        }
        if let (Stage::Finished, Some(Opening { first_value: Some(first), unit, .. })) =
            (stage, &self.opening)
        {
            let others = self.parser.counts().1 - 1;
            let is_count = i128::from(*first) == i128::from(others) * i128::from(*unit);
            notices.extend(is_count.then_some(Notice::ListStartsWithCount(others)));
        }
        notices
    }

    fn fork(&self) -> Option<Self> {
        let is_seen =
            |opening: &Opening| opening.first_value.is_some() && opening.bytes.len() == OPENING_LEN;
        let parser = self.parser.fork().filter(|_| self.opening.as_ref().is_none_or(is_seen))?;
        Some(Self { parser, opening: None })
    }

    fn piece_start(&self, bytes: &[u8]) -> Option<usize> {
        self.parser.piece_start(bytes)
    }

    fn join(&mut self, later: &Self) -> Option<u64> {
        self.parser.join(&later.parser).then_some(0)
    }
}

impl Opening {
    fn shape(&self, stage: Stage) -> Option<Notice> {
        let is_full = self.bytes.len() == OPENING_LEN;
        let mut lines = self.bytes.split(|byte| b"\r\n".contains(byte));
        if is_full || stage < Stage::Finished {
            // It may go on in bytes that we have not seen.
            lines.next_back();
        }
        let width = |line: &[u8]| {
            line.split(|&byte| is_separator(byte))
                .filter(|token| token.iter().any(u8::is_ascii_digit))
                .count()
        };
        let widths: Vec<usize> =
            lines.map(width).filter(|&width| width > 0).take(OPENING_LINES).collect();
        let is_judged = is_full || stage == Stage::Finished || widths.len() == OPENING_LINES;
        let is_table =
            widths.len() > 1 && widths.iter().all(|&width| width == widths[0] && width > 1);
        (is_judged && is_table).then(|| Notice::ListLooksLikeTable { width: widths[0] })
    }
}
