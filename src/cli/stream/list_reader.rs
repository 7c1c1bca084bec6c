//! Takes the bytes of a list, and gives its values, read by the core's parser. It also warns if a
//! list without a count looks like a table, or seems to start with a count after all.

use super::buffer::Buffer;
use super::events::{Error, Notice};
use super::job::{Limits, ListOptions};
use super::reader::{FormatReader, Sink, Stage};
use super::values::Values;
use crate::list::is_separator;
use crate::{ParseErrorKind, Parser};

/// Whether a list looks like a table is judged by its first lines: enough of them to rule out chance,
/// within few enough bytes to keep a copy.
const JUDGED_LINES: usize = 8;
const JUDGED_LEN: usize = 16 * 1024;

pub(super) struct ListReader {
    parser: Parser,
    /// `None` for a list with a count, and in a fork.
    first_lines: Option<FirstLines>,
}

#[derive(Default)]
struct FirstLines {
    bytes: Vec<u8>,
    first_value: Option<i64>,
    /// The value 1, scaled by the decimals.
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
        Self {
            parser,
            first_lines: options.no_count.then(|| FirstLines { unit, ..FirstLines::default() }),
        }
    }
}

impl FormatReader for ListReader {
    const UNFORKED_END: u64 = 0;
    const MAX_UNREAD: usize = 0;
    const HAS_TEXT: bool = false;

    fn read(
        &mut self,
        buffer: &mut Buffer,
        is_end: bool,
        sink: &mut dyn Sink,
    ) -> Result<(), Error> {
        if let Some(FirstLines { bytes, .. }) = &mut self.first_lines {
            bytes.extend(buffer.bytes().iter().take(JUDGED_LEN - bytes.len()));
        }
        let mut take = |values: &[i64]| {
            if let Some(FirstLines { first_value: first @ None, .. }) = &mut self.first_lines {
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
            notices
                .extend(self.first_lines.as_ref().and_then(|first_lines| first_lines.shape(stage)));
            notices.extend(self.parser.has_rounded().then_some(Notice::ListRounded));
        }
        if let (Stage::Finished, Some(FirstLines { first_value: Some(first), unit, .. })) =
            (stage, &self.first_lines)
        {
            let others = self.parser.counts().1 - 1;
            let is_count = i128::from(*first) == i128::from(others) * i128::from(*unit);
            notices.extend(is_count.then_some(Notice::ListStartsWithCount(others)));
        }
        notices
    }

    fn fork(&self) -> Option<Self> {
        let is_seen = |first_lines: &FirstLines| {
            first_lines.first_value.is_some() && first_lines.bytes.len() == JUDGED_LEN
        };
        let parser =
            self.parser.fork().filter(|_| self.first_lines.as_ref().is_none_or(is_seen))?;
        Some(Self { parser, first_lines: None })
    }

    fn piece_start(&self, bytes: &[u8]) -> Option<usize> {
        self.parser.piece_start(bytes)
    }

    fn join(&mut self, later: &Self) -> Option<u64> {
        self.parser.join(&later.parser).then_some(0)
    }
}

impl FirstLines {
    /// Warns if the first lines all have the same number of values, and more than one.
    fn shape(&self, stage: Stage) -> Option<Notice> {
        let is_full = self.bytes.len() == JUDGED_LEN;
        let mut lines = self.bytes.split(|byte| b"\r\n".contains(byte));
        if is_full || stage < Stage::Finished {
            // The last line may be incomplete.
            lines.next_back();
        }
        let width = |line: &[u8]| {
            line.split(|&byte| is_separator(byte))
                .filter(|token| token.iter().any(u8::is_ascii_digit))
                .count()
        };
        let widths: Vec<usize> =
            lines.map(width).filter(|&width| width > 0).take(JUDGED_LINES).collect();
        let is_judged = is_full || stage == Stage::Finished || widths.len() == JUDGED_LINES;
        let is_table =
            widths.len() > 1 && widths.iter().all(|&width| width == widths[0] && width > 1);
        (is_judged && is_table).then(|| Notice::ListLooksLikeTable { width: widths[0] })
    }
}
