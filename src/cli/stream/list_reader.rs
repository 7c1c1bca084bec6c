//! Takes the bytes of a list, and gives its values, read by the core's parser. It also warns if a
//! list without a count looks like a table, or seems to start with a count after all.

use super::buffer::Buffer;
use super::collector::Stage;
use super::driver::{FormatReader, START_LEN, Sink};
use super::events::{Error, Notice};
use super::job::{Limits, ListOptions};
use crate::list::is_separator;
use crate::{ParseErrorKind, Parser};

/// Whether a list looks like a table is judged by enough of its first lines to rule out chance.
const JUDGED_LINES: usize = 8;

pub struct ListReader {
    options: ListOptions,
    parser: Parser,
    first_value: Option<i64>,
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
        Self { options, parser, first_value: None }
    }

    /// Warns if the first value equals the number of values after it.
    fn leading_count(&self) -> Option<Notice> {
        let (first, others) = (self.first_value?, self.parser.counts().1.checked_sub(1)?);
        let unit = 10_i128.pow(self.options.decimals.unwrap_or(0));
        let is_count = i128::from(first) == i128::from(others) * unit;
        is_count.then_some(Notice::ListStartsWithCount(others))
    }
}

impl FormatReader for ListReader {
    fn read(&mut self, buffer: &mut Buffer, is_end: bool, sink: Sink) -> Result<bool, Error> {
        let mut take = |values: &[i64]| {
            self.first_value = self.first_value.or(values.first().copied());
            sink(values, None);
        };
        self.parser.feed_with(buffer.bytes(), &mut take).map_err(Error::Token)?;
        buffer.discard(0..buffer.bytes().len());
        if !is_end {
            return Ok(false);
        }
        let mut last = None;
        let result = self.parser.finish_parse(&mut last);
        take(last.as_slice());
        let Err(error) = result else { return Ok(true) };
        let (declared, found) = self.parser.counts();
        match error.kind() {
            ParseErrorKind::MissingCount => Ok(true),
            ParseErrorKind::CountMismatch => Err(Error::Count { declared, found }),
            _ => Err(Error::Token(error)),
        }
    }

    fn notices(&self, stage: Stage, start: &[u8]) -> Vec<Notice> {
        let (no_count, is_finished) = (self.options.no_count, stage == Stage::Finished);
        let notices = [
            table_shape(start, is_finished).filter(|_| no_count),
            self.parser.has_rounded().then_some(Notice::ListRounded),
            self.leading_count().filter(|_| no_count && is_finished),
        ];
        notices.into_iter().flatten().filter(|_| stage != Stage::Failed).collect()
    }

    /// The first value must be read in order, for [`Self::leading_count`].
    fn fork(&self) -> Option<Self> {
        self.first_value.and(self.parser.fork()).map(|parser| Self { parser, ..*self })
    }

    fn piece_start(&self, bytes: &[u8]) -> Option<usize> {
        self.parser.piece_start(bytes)
    }

    fn join(&mut self, later: &Self) -> Option<u64> {
        self.parser.join(&later.parser).then_some(0)
    }
}

/// Warns if the first lines all have the same number of values, and more than one.
fn table_shape(start: &[u8], is_finished: bool) -> Option<Notice> {
    let mut lines = start.split(|byte| b"\r\n".contains(byte));
    // The last line may be incomplete.
    lines.next_back();
    let width = |line: &[u8]| {
        let tokens = line.split(|&byte| is_separator(byte));
        tokens.filter(|token| token.iter().any(u8::is_ascii_digit)).count()
    };
    let widths = Vec::from_iter(lines.map(width).filter(|&width| width > 0).take(JUDGED_LINES));
    let is_judged = is_finished || start.len() == START_LEN || widths.len() == JUDGED_LINES;
    let is_table = widths.len() > 1 && widths.iter().all(|&width| width == widths[0] && width > 1);
    (is_judged && is_table).then(|| Notice::ListLooksLikeTable { width: widths[0] })
}
