//! Takes a table's first bytes, and gives its layout once enough of them have come. How many that
//! is depends on the bytes alone, never on how they arrive.

use std::ops::Range;

use super::cells::unquoted;
use super::detect::{Extent, MAX_SAMPLE_LINES, SAMPLE_ROWS, SampleText, detect};
use super::findings::{Cause, Fault};
use super::layout::Layout;
use super::number::is_quantity;
use super::options::{Delimiter, Lines, Options};
use super::row::Row;
use super::rows::{Jump, Position, Rows};
use super::scan::Scanner;
use super::text::{TextHash, as_text, contains_word};
use crate::list::BYTE_ORDER_MARK;

/// The sample is held in memory, and this leaves room for one row of the greatest length.
const MAX_SAMPLE_LEN: usize = 1 << 20;
/// Above the range of `--lines`, this many of the first and of the last possible headers are kept:
/// the header is near the top of the file or near the range.
const KEPT_ABOVE: usize = 16;
/// Each new pattern of line (see `has_new_pattern`) may cost a detection, so their number is bounded.
const MAX_PATTERNS: usize = 64;
/// With more patterns than this, the lines are too mixed to trust a layout before the sample is full.
const FEW_PATTERNS: usize = 8;
/// Detection is not worth running again for fewer new lines than this.
const MIN_GROWTH: usize = 4;

/// What the caller must do next.
pub enum Sampling {
    NeedsMore,
    /// Take these bytes out of the text, then go on.
    Discard(Range<usize>),
    /// The layout's positions refer to the text as it stands.
    Done(Box<Layout>),
}

/// The caller keeps the text, and passes all of it each time.
pub struct Sampler {
    options: Options,
    /// Where the sample starts and ends. Under `--lines`, both move down until the range begins.
    start: Position,
    end: Position,
    /// How many of its lines are neither blank nor comments, and at how many to try detection next.
    lines: usize,
    wanted_lines: usize,
    /// How many of its lines are not blank.
    filled_lines: usize,
    /// The different patterns that its lines have.
    patterns: Vec<TextHash>,
    /// The lines above `--lines` that could be a header, with their numbers.
    above: Vec<(u64, Vec<u8>)>,
    /// Finds the rows that `--where` drops. It is set once the sample is full and still has too few
    /// rows that pass, and from then on those rows are discarded to make room.
    sieve: Option<Scanner>,
    /// How many of `lines` came before the sieve was set.
    unsieved_lines: usize,
    dropped: u64,
    jumps: Vec<Jump>,
    is_at_first_byte: bool,
}

impl Sampler {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            start: Position::START,
            end: Position::START,
            lines: 0,
            wanted_lines: SAMPLE_ROWS,
            filled_lines: 0,
            patterns: Vec::new(),
            above: Vec::new(),
            sieve: None,
            unsieved_lines: 0,
            dropped: 0,
            jumps: Vec::new(),
            is_at_first_byte: true,
        }
    }

    /// Takes in the lines of `text` that are new. `is_end` says that no more will come.
    pub fn advance(&mut self, text: &[u8], is_end: bool) -> Result<Sampling, Fault> {
        if self.is_at_first_byte {
            if !is_end && text.len() < BYTE_ORDER_MARK.len() && BYTE_ORDER_MARK.starts_with(text) {
                return Ok(Sampling::NeedsMore);
            }
            self.is_at_first_byte = false;
            if text.starts_with(BYTE_ORDER_MARK) {
                return Ok(Sampling::Discard(0..BYTE_ORDER_MARK.len()));
            }
        }
        if let Some(first) =
            self.options.lines.map(|lines| lines.first).filter(|&first| self.start.line < first)
        {
            match self.pass_lines_above(first, text, is_end)? {
                0 if !is_end => return Ok(Sampling::NeedsMore),
                0 => {}
                len => return Ok(Sampling::Discard(0..len)),
            }
        }
        if let Some(lines) = self.options.lines.filter(|lines| self.end.line == lines.first)
            && let Some(row) = Rows::new(text, is_end, self.start).next_line(Delimiter::None)?
            && self.is_header(&row)
        {
            self.options.lines = Some(Lines { first: lines.first + 1, ..lines });
            return self.advance(text, is_end);
        }
        loop {
            let mut rows = Rows::new(text, is_end, self.end);
            if let Some(useless) = self.pass_useless(&mut rows)? {
                return Ok(Sampling::Discard(useless));
            }
            let is_past_range =
                self.options.lines.is_some_and(|lines| lines.end_before(rows.position.line));
            let row = match &self.sieve {
                _ if is_past_range => None,
                Some(sieve) => rows.next(sieve.plan.delimiter)?,
                None => rows.next_line(Delimiter::None)?,
            };
            let extent = match row {
                None if is_end || is_past_range => Extent::WholeInput,
                None => return Ok(Sampling::NeedsMore),
                Some(row) => self.add(&row, rows.position),
            };
            if let Some(row) = row
                && self.has_new_pattern(&row)
                && let Some(layout) = self.ending_at_bad_row(text, &row)
            {
                return Ok(Sampling::Done(Box::new(layout)));
            }
            if (extent != Extent::Growing || self.lines >= self.wanted_lines)
                && let Some(layout) = self.try_layout(text, extent)?
            {
                return Ok(Sampling::Done(Box::new(layout)));
            }
        }
    }

    /// How much of the text the sample's whole lines take.
    pub fn sample_len(&self) -> usize {
        if self.filled_lines > 0 { self.end.at } else { 0 }
    }

    /// How many patterns of line the sample has. The layout seldom changes unless this does.
    pub fn pattern_count(&self) -> usize {
        self.patterns.len()
    }

    /// The layout of the lines so far, which later lines may change.
    pub fn provisional(&self, text: &[u8]) -> Result<Layout, Fault> {
        self.detect(text, Extent::Growing)
    }

    /// A line's pattern is its order of words, numbers and punctuation: `12,ok` gives `0,a`.
    fn has_new_pattern(&mut self, row: &Row) -> bool {
        let class = |&byte: &u8| match byte {
            b'0'..=b'9' | b'.' | b'-' => b'0',
            b' ' | b'\t' => b'_',
            _ if byte.is_ascii_punctuation() => byte,
            _ => b'a',
        };
        let runs = row.text.chunk_by(|one, other| class(one) == class(other));
        let pattern = TextHash::of(&Vec::from_iter(runs.map(|run| class(&run[0]))));
        let is_new = self.patterns.len() < MAX_PATTERNS && !self.patterns.contains(&pattern);
        self.patterns.extend(is_new.then_some(pattern));
        is_new
    }

    /// Settles the layout now if `row` is plainly a row of data with a word for its value. A live
    /// run then stops there at once, and a file gives the very same error.
    fn ending_at_bad_row(&self, text: &[u8], row: &Row) -> Option<Layout> {
        let may_be_data = row.text.trim_ascii_start().first().is_some_and(u8::is_ascii_digit)
            && row.text.iter().any(u8::is_ascii_alphabetic);
        if !may_be_data || self.options.skip_bad || self.patterns.len() > FEW_PATTERNS {
            return None;
        }
        let layout = self.provisional(text).ok()?;
        let fault = Scanner::new(&layout).scan(&text[..self.end.at], false, &mut |_| ()).err()?;
        let Cause::BadRow(_, clues) = fault.cause else { return None };
        (fault.line == row.line && clues.may_be_gap && clues.lines_above.is_some())
            .then_some(layout)
    }

    /// Whether the first line of `--lines` is the header itself: it has the column's name, and no number.
    fn is_header(&self, row: &Row) -> bool {
        let mut words = row.text.split(|byte| b",;|\t =:".contains(byte));
        let has_name = |name: &str| contains_word(row.text, name.trim().as_bytes());
        self.options.column.name().is_some_and(has_name)
            && !words.any(|word| is_quantity(unquoted(word)))
    }

    /// Passes the lines above `--lines`, keeping possible headers. Gives how many bytes that is.
    fn pass_lines_above(&mut self, first: u64, text: &[u8], is_end: bool) -> Result<usize, Fault> {
        let mut rows = Rows::new(text, is_end, self.start);
        let names: Vec<String> =
            self.options.names().map(|name| name.trim().to_lowercase()).collect();
        while rows.position.line < first
            && let Some(row) = rows.next_line(Delimiter::None)?
        {
            let has_name = |name: &String| match name.is_ascii() {
                true => contains_word(row.text, name.as_bytes()),
                false => as_text(row.text).to_lowercase().contains(name),
            };
            let is_wordy =
                !row.text.iter().any(u8::is_ascii_digit) && !row.text.trim_ascii().is_empty();
            if row.line == 1 || is_wordy || names.iter().any(has_name) {
                self.above.push((row.line, row.text.to_vec()));
                let size = |above: &[(u64, Vec<u8>)]| {
                    above.iter().map(|(_, text)| text.len()).sum::<usize>()
                };
                while self.above.len() > 2 * KEPT_ABOVE
                    || (self.above.len() > 1 && size(&self.above) > MAX_SAMPLE_LEN)
                {
                    self.above.remove(self.above.len() / 2);
                }
            }
        }
        self.start = Position { at: 0, ..rows.position };
        self.end = self.start;
        Ok(rows.position.at)
    }

    /// Passes NUL padding and the rows that the sieve drops, and gives their bytes to discard.
    fn pass_useless(&mut self, rows: &mut Rows) -> Result<Option<Range<usize>>, Fault> {
        rows.end_line();
        let from = rows.position;
        rows.rest();
        if let Some(sieve) = &self.sieve {
            self.dropped += sieve.pass_dropped(rows)?;
        }
        match self.jumps.last_mut() {
            _ if rows.position.line == from.line => {}
            Some(jump) if jump.to == from.line => jump.to = rows.position.line,
            _ => self.jumps.push(Jump { from: from.line, to: rows.position.line }),
        }
        self.end = Position { at: from.at, ..rows.position };
        Ok((rows.position.at > from.at).then_some(from.at..rows.position.at))
    }

    /// Takes a row into the sample, and says whether that is now full.
    fn add(&mut self, row: &Row, next: Position) -> Extent {
        self.end = next;
        if !row.text.trim_ascii().is_empty() {
            self.filled_lines += 1;
            self.lines += usize::from(!row.is_surely_comment());
        }
        // The sieve starts on a full sample, and gets as much room again.
        let shares = 1 + usize::from(self.sieve.is_some());
        let is_full = self.filled_lines >= shares * MAX_SAMPLE_LINES
            || row.start + row.text.len() >= shares * MAX_SAMPLE_LEN;
        if is_full { Extent::Cut } else { Extent::Growing }
    }

    /// Runs detection. If a larger sample could say more, it sets when to try again and gives `None`.
    fn try_layout(&mut self, text: &[u8], extent: Extent) -> Result<Option<Layout>, Fault> {
        let lacking = match self.detect(text, extent) {
            Ok(layout) if extent == Extent::WholeInput || layout.data_rows >= SAMPLE_ROWS => {
                return Ok(Some(layout));
            }
            Ok(layout) if extent == Extent::Growing => SAMPLE_ROWS - layout.data_rows,
            Ok(layout) if !self.options.filters.is_empty() && self.sieve.is_none() => {
                (self.end, self.sieve) = (layout.end, Some(Scanner::new(&layout)));
                self.unsieved_lines = self.lines;
                self.wanted_lines = self.lines + SAMPLE_ROWS - layout.data_rows;
                return Ok(None);
            }
            Ok(layout) => return Ok(Some(layout)),
            Err(_) if extent == Extent::Growing => SAMPLE_ROWS,
            Err(fault) => return Err(fault),
        };
        // Growing by a share of the sample keeps the attempts' total cost linear. With a sieve, each
        // attempt also reads the full sample before it, so there must be fewer.
        let lines = self.lines - self.unsieved_lines;
        let growth = match self.sieve {
            Some(_) if lines >= 2 * SAMPLE_ROWS => 5 * lines,
            _ if lines > 2 * SAMPLE_ROWS => lines / 2,
            _ => MIN_GROWTH,
        };
        self.wanted_lines = self.lines + lacking.max(growth);
        Ok(None)
    }

    fn detect(&self, text: &[u8], extent: Extent) -> Result<Layout, Fault> {
        let above = self.options.lines.map(|_| &self.above[..]);
        let text = &text[..self.end.at];
        let sample = SampleText {
            text,
            start: self.start,
            jumps: &self.jumps,
            above,
            extent,
            times_are_numbers: false,
        };
        let mut layout = detect(&sample, &self.options)?;
        layout.dropped += self.dropped;
        Ok(layout)
    }
}
