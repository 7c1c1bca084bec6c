//! Takes a table's first bytes, and gives its layout once enough of them have come. How many that
//! is depends on the bytes alone, never on how they arrive.

use std::ops::Range;

use super::cells::unquoted;
use super::detect::{SAMPLE_ROWS, Sample, detect};
use super::findings::{Cause, Fault};
use super::gaps::Gaps;
use super::number::is_quantity;
use super::options::{Delimiter, Lines, Options};
use super::plan::Layout;
use super::row::Row;
use super::rows::{Jump, Position, Rows};
use super::scan::Scanner;
use super::text::{TextHash, as_text, contains_word};
use crate::list::BYTE_ORDER_MARK;

/// The header and the first data must lie within this many lines that are not blank, and this many
/// bytes. The limits bound the memory and the time that detection takes.
pub const MAX_SAMPLE_LINES: usize = 4096;
const MAX_SAMPLE_LEN: usize = 1 << 20;
/// So many possible headers are kept from above `--lines`. They are the first and the last, since
/// the header is near the top of the file or near the range.
const MAX_ABOVE: usize = 32;
/// With more patterns of line than this, no layout is trusted before the sample is complete.
const FEW_PATTERNS: usize = 8;
/// Each new pattern may cost a detection, so their number is bounded.
const MAX_PATTERNS: usize = 64;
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

/// The caller keeps the text, and passes all of it each time. The sample is the start of that text.
#[derive(Default)]
pub struct Sampler {
    options: Options,
    end: Position,
    /// How many of its lines are not blank.
    filled_lines: usize,
    /// How many of those are no comments, and at how many to try detection next.
    lines: usize,
    wanted_lines: usize,
    /// The different patterns that its lines have. The layout seldom changes unless they do.
    patterns: Vec<TextHash>,
    /// Where rows have been discarded.
    jumps: Vec<Jump>,
    /// The lines above `--lines` that could be a header, with their numbers.
    above: Vec<(u64, Vec<u8>)>,
    /// If too few rows of a full sample pass `--where`, the sample may grow as much again. This scanner
    /// then finds the rows to leave out of it, and `dropped` counts them.
    sieve: Option<Scanner>,
    dropped: u64,
}

impl Sampler {
    pub fn new(options: Options) -> Self {
        Self { options, wanted_lines: SAMPLE_ROWS, ..Self::default() }
    }

    /// Takes in the lines of `text` that are new. `is_end` says that no more will come.
    pub fn advance(&mut self, text: &[u8], is_end: bool) -> Result<Sampling, Fault> {
        if self.end == Position::START && text.starts_with(BYTE_ORDER_MARK) {
            return Ok(Sampling::Discard(0..BYTE_ORDER_MARK.len()));
        }
        loop {
            let mut rows = Rows::new(text, is_end, self.end);
            // The LF of a CRLF may come late. It stays in the text if its row did.
            if self.jumps.last().is_none_or(|jump| jump.to != self.end.line) {
                rows.end_line();
            }
            let from = rows.position;
            let (to, row) = self.next_to_keep(&mut rows)?;
            let layout = match row {
                _ if to.at > from.at => return Ok(self.discard(from, to)),
                Some(row) => self.add(text, &row, rows.position)?,
                None if !is_end && to.line <= self.options.last_line() => {
                    return Ok(Sampling::NeedsMore);
                }
                None => Some(self.detect(text, true, false)?),
            };
            if let Some(layout) = layout {
                return Ok(Sampling::Done(Box::new(layout)));
            }
        }
    }

    /// How much of the text the sample's whole lines take, and how many patterns they have.
    pub fn size(&self) -> (usize, usize) {
        (if self.filled_lines > 0 { self.end.at } else { 0 }, self.patterns.len())
    }

    /// The layout of the lines so far, which later lines may change.
    pub fn provisional(&self, text: &[u8]) -> Result<Layout, Fault> {
        self.detect(text, false, false)
    }

    /// Passes NUL padding and the rows that are no part of the sample. Gives where those end, and
    /// the next row.
    fn next_to_keep<'a>(
        &mut self,
        rows: &mut Rows<'a>,
    ) -> Result<(Position, Option<Row<'a>>), Fault> {
        if let Some(sieve) = &self.sieve {
            self.dropped += sieve.pass_dropped(rows)?;
        }
        loop {
            rows.rest();
            let start = rows.position;
            let row = match &self.sieve {
                _ if start.line > self.options.last_line() => None,
                Some(sieve) => rows.next(sieve.plan.delimiter)?,
                None => rows.next_line(Delimiter::None)?,
            };
            if !row.is_some_and(|row| self.sets_aside(&row)) {
                return Ok((start, row));
            }
        }
    }

    /// Whether the row declares the delimiter or lies above the data. If so, what it says is noted.
    fn sets_aside(&mut self, row: &Row) -> bool {
        if let Some(delimiter) = declared_delimiter(row) {
            self.options.delimiter.get_or_insert(delimiter);
            return true;
        }
        match self.options.lines {
            Some(lines) if row.line < lines.first => {}
            Some(lines) if row.line == lines.first && self.is_header(row) => {
                self.options.lines = Some(Lines { first: row.line + 1, ..lines })
            }
            _ => return false,
        }
        let is_wordy =
            !row.text.iter().any(u8::is_ascii_digit) && !row.text.trim_ascii().is_empty();
        if row.line == 1 || is_wordy || self.options.names().any(|name| has_name(row, name)) {
            self.above.push((row.line, row.text.to_vec()));
            while self.above.len() > MAX_ABOVE
                || self.above.iter().map(|(_, text)| text.len()).sum::<usize>() > MAX_SAMPLE_LEN
            {
                self.above.remove(self.above.len() / 2);
            }
        }
        true
    }

    /// Whether the first line of `--lines` is the header itself: it has the column's name, and no number.
    fn is_header(&self, row: &Row) -> bool {
        let mut words = row.text.split(|byte| b",;|\t =:".contains(byte));
        self.options.column.name().is_some_and(|name| has_name(row, name))
            && !words.any(|word| is_quantity(unquoted(word)))
    }

    fn discard(&mut self, from: Position, to: Position) -> Sampling {
        match self.jumps.last_mut() {
            _ if to.line == from.line => {}
            Some(jump) if jump.to == from.line => jump.to = to.line,
            _ => self.jumps.push(Jump { from: from.line, to: to.line }),
        }
        self.end = Position { at: from.at, ..to };
        Sampling::Discard(from.at..to.at)
    }

    /// Takes a row into the sample, and gives the layout if that is now final.
    fn add(&mut self, text: &[u8], row: &Row, next: Position) -> Result<Option<Layout>, Fault> {
        self.end = next;
        if !row.text.trim_ascii().is_empty() {
            self.filled_lines += 1;
            self.lines += usize::from(!row.is_surely_comment());
        }
        let pattern = pattern(row);
        if self.patterns.len() < MAX_PATTERNS && !self.patterns.contains(&pattern) {
            self.patterns.push(pattern);
            if let Some(layout) = self.ending_at_bad_row(text, row) {
                return Ok(Some(layout));
            }
        }
        let shares = 1 + usize::from(self.sieve.is_some());
        let is_full = self.filled_lines >= shares * MAX_SAMPLE_LINES
            || row.start + row.text.len() >= shares * MAX_SAMPLE_LEN;
        if !is_full && self.lines < self.wanted_lines {
            return Ok(None);
        }
        let data_rows = match self.detect(text, false, is_full) {
            Ok(layout) if layout.data_rows >= SAMPLE_ROWS => return Ok(Some(layout)),
            layout if !is_full => layout.map_or(0, |layout| layout.data_rows),
            Ok(layout) if self.sieve.is_none() && !self.options.filters.is_empty() => {
                (self.end, self.sieve, self.lines) = (layout.end, Some(Scanner::new(&layout)), 0);
                layout.data_rows
            }
            layout => return layout.map(Some),
        };
        // Growing by a share of the sample keeps the attempts' total cost linear.
        let growth = if self.lines > 2 * SAMPLE_ROWS { self.lines / 2 } else { MIN_GROWTH };
        self.wanted_lines = self.lines + growth.max(SAMPLE_ROWS - data_rows);
        Ok(None)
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

    fn detect(&self, text: &[u8], is_end: bool, is_cut: bool) -> Result<Layout, Fault> {
        let Self { options, above, jumps, .. } = self;
        let rows = &Rows { jumps, ..Rows::new(&text[..self.end.at], is_end, Position::START) };
        let gaps = &Gaps::new(&options.missing, options.mark);
        let layout =
            detect(Sample { options, gaps, rows, above, is_cut, times_are_numbers: false })?;
        Ok(Layout { dropped: layout.dropped + self.dropped, ..layout })
    }
}

/// What a first line `sep=X`, as Excel writes it, declares.
fn declared_delimiter(row: &Row) -> Option<Delimiter> {
    let line = (row.line == 1).then(|| as_text(row.text).trim_matches('"'))?;
    line.strip_prefix("sep=").or(line.strip_prefix("SEP="))?.parse().ok()
}

fn has_name(row: &Row, name: &str) -> bool {
    match name.trim() {
        name if name.is_ascii() => contains_word(row.text, name.as_bytes()),
        name => as_text(row.text).to_lowercase().contains(&name.to_lowercase()),
    }
}

/// A line's order of words, numbers and punctuation: `12,ok` gives `0,a`.
fn pattern(row: &Row) -> TextHash {
    let class = |&byte: &u8| match byte {
        b'0'..=b'9' | b'.' | b'-' => b'0',
        b' ' | b'\t' => b'_',
        _ if byte.is_ascii_punctuation() => byte,
        _ => b'a',
    };
    let runs = row.text.chunk_by(|one, other| class(one) == class(other));
    TextHash::of(&Vec::from_iter(runs.map(|run| class(&run[0]))))
}
