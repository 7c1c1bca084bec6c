//! Step one: takes text that starts at a row, and gives where its rows start and its cells end.

use super::bitmap::Bitmap;
use super::offsets::{self, Offsets};
use super::operations::{Operations, on_kernel};
use super::quotes::{QuoteMasks, Quotes};
use super::row_set::{self, MAX_ROWS, RowSet};
use super::syntax::Syntax;
use crate::kernel::chunks::{BLOCK, after};

/// Offsets are `u16`, so a longer row is never indexed.
const MAX_BYTES: usize = u16::MAX as usize;
/// The converter loads whole words from a cell's start, so the text's last bytes are left out.
pub(super) const LOOKAHEAD: usize = 32;

/// A batch of whole rows. Offsets count from the start of the text.
pub struct Index<Strings = Bitmap, Lines = Offsets> {
    pub(super) syntax: Syntax,
    /// Lets a quoted cell of [`Syntax::Delimited`] hold line ends. Without it each line is a row and starts
    /// outside quotes, so a stray quote affects its own line alone.
    pub spans_lines: bool,
    /// A bit for each byte of the text, set where a cell ends. Under [`Syntax::Spaces`] it is also set
    /// where one starts. [`Syntax::Pairs`] have no cells: it marks line ends, `'` and JSON's braces.
    pub boundaries: Bitmap,
    /// Under [`Syntax::Pairs`], the bytes within quotes.
    pub strings: Strings,
    /// One more entry closes the last row.
    pub(super) row_starts: Offsets,
    /// How many lines lie above each row.
    row_lines: Lines,
    rows: usize,
    /// The length of every row's line end: 1 for LF or CR, 2 for CRLF. `None` if the lengths differ, or
    /// if a row may have several cells or lines.
    pub(super) line_end_len: Option<u16>,
    /// The rows that may end elsewhere: they end within quotes, or under `spans_lines` have text after a
    /// closing quote.
    pub badly_quoted: RowSet,
}

/// An index without what only the command needs, which spares a library's stack.
pub type BareIndex = Index<(), ()>;

impl BareIndex {
    #[inline(always)]
    pub fn bare(syntax: Syntax) -> Self {
        Self::with(syntax, (), ())
    }

    /// As [`Index::build`], but not for [`Syntax::Pairs`]. Under `doubts_quotes`, each row with a quote
    /// counts as badly quoted.
    pub fn build_bare(&mut self, text: &[u8], doubts_quotes: bool) {
        let doubted = if doubts_quotes { u64::MAX } else { 0 };
        let note =
            |_: &mut Self, masks: &mut Masks, _, _| masks.bad_quotes |= masks.quotes & doubted;
        on_kernel!(|operations| match self.syntax {
            Syntax::Delimited(byte) =>
                self.fill(operations, text, Syntax::Delimited(byte), false, note),
            _ => self.fill(operations, text, Syntax::Spaces, false, note),
        });
    }
}

impl Index {
    #[inline(always)]
    pub fn new(syntax: Syntax) -> Self {
        Self::with(syntax, Bitmap::new(), [0; _])
    }

    /// Indexes as many rows as fit in a batch. The last hundred or so bytes are never among them.
    pub fn build(&mut self, text: &[u8]) {
        use Syntax::{Delimited, Pairs, Spaces};
        // Each arm is a loop of its own, compiled for its syntax.
        on_kernel!(|operations| match self.syntax {
            Delimited(byte) if self.spans_lines =>
                self.fill_all(operations, text, Delimited(byte), true),
            Syntax::LINES => self.fill_all(operations, text, Syntax::LINES, false),
            Delimited(byte) => self.fill_all(operations, text, Delimited(byte), false),
            Spaces => self.fill_all(operations, text, Spaces, false),
            Pairs { is_json: true } =>
                self.fill_all(operations, text, Pairs { is_json: true }, false),
            Pairs { is_json: false } =>
                self.fill_all(operations, text, Pairs { is_json: false }, false),
        });
    }

    /// Where a row lies in the indexed `text`, without its line end.
    #[inline(always)]
    pub fn row(&self, text: &[u8], row: usize) -> core::ops::Range<usize> {
        let next = self.row_start(row + 1);
        self.row_start(row)..next - 1 - usize::from(text[..next].ends_with(b"\r\n"))
    }

    /// [`Self::row_start`] of each row, and where the batch ends.
    #[inline]
    pub fn row_starts(&self) -> &[u16] {
        &self.row_starts[..=self.rows()]
    }

    /// How many lines lie above each row, and above the batch's end.
    #[inline]
    pub fn row_lines(&self) -> &[u16] {
        static ONE_EACH: [u16; MAX_ROWS + 1] = {
            let (mut lines, mut row) = ([0; _], 0);
            while row <= MAX_ROWS {
                (lines[row], row) = (row as u16, row + 1);
            }
            lines
        };
        let has_own = self.spans_lines && matches!(self.syntax, Syntax::Delimited(_));
        if has_own { &self.row_lines[..=self.rows()] } else { &ONE_EACH[..=self.rows()] }
    }

    /// [`Self::fill`], and the fields that a [`BareIndex`] does without.
    #[inline(always)]
    fn fill_all(
        &mut self,
        operations: impl Operations,
        text: &[u8],
        syntax: Syntax,
        spans_lines: bool,
    ) {
        let (mut after_crlf, mut after_other_end, mut lines) = (0, 0, 0);
        self.fill(
            operations,
            text,
            syntax,
            spans_lines,
            #[inline(always)]
            |index, masks, at, first_row| {
                after_crlf |= masks.after_crlf;
                after_other_end |= masks.row_starts & !masks.after_crlf;
                if let Syntax::Pairs { .. } = syntax {
                    index.strings.set_block(at, masks.strings);
                } else if spans_lines {
                    for (row, bit) in (first_row..).zip(row_set::set_bits(masks.row_starts)) {
                        index.row_lines[row] = lines + count_through(masks.line_starts, bit);
                    }
                    lines += masks.line_starts.count_ones() as u16;
                }
            },
        );
        self.line_end_len = match (after_crlf, after_other_end) {
            _ if syntax != Syntax::LINES || spans_lines => None,
            (0, _) => Some(1),
            (_, 0) => Some(2),
            _ => None,
        };
    }
}

impl<Strings, Lines> Index<Strings, Lines> {
    #[inline(always)]
    fn with(syntax: Syntax, strings: Strings, row_lines: Lines) -> Self {
        Self {
            syntax,
            spans_lines: false,
            boundaries: Bitmap::new(),
            strings,
            row_starts: [0; _],
            row_lines,
            rows: 0,
            line_end_len: None,
            badly_quoted: RowSet::default(),
        }
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.rows.min(MAX_ROWS)
    }

    /// Where a row starts. `row_start(rows())` is where the batch ends.
    #[inline]
    pub fn row_start(&self, row: usize) -> usize {
        self.row_starts.get(row).map_or(0, |&start| start.into())
    }

    /// `note` is given each block's masks, its offset, and the number of the first row that starts in it.
    #[inline(always)]
    fn fill(
        &mut self,
        operations: impl Operations,
        text: &[u8],
        syntax: Syntax,
        spans_lines: bool,
        mut note: impl FnMut(&mut Self, &mut Masks, usize, usize),
    ) {
        let indexed = text.get(..text.len().saturating_sub(LOOKAHEAD).min(MAX_BYTES));
        let (mut starts, mut carries) = (1, Carries { cell_end: 1, ..Carries::default() });
        // The last batch shows how many rows to expect in a block, with a quarter to spare.
        let expected = (BLOCK * self.rows() * 5 / 4).div_ceil(self.row_start(self.rows()).max(1));
        self.badly_quoted = RowSet::default();
        for (number, block) in indexed.unwrap_or_default().as_chunks().0.iter().enumerate() {
            let at = number * BLOCK;
            let mut masks =
                classify(operations, syntax, spans_lines, block, text, at, &mut carries);
            note(self, &mut masks, at, starts);
            for bit in row_set::set_bits(masks.bad_quotes) {
                self.badly_quoted
                    .insert(starts - 1 + usize::from(count_through(masks.row_starts, bit)));
            }
            self.boundaries.set_block(at, masks.boundaries);
            let list = &mut self.row_starts;
            starts = offsets::append(operations, list, starts, masks.row_starts, at, expected);
            if starts > MAX_ROWS {
                break;
            }
        }
        self.rows = starts - 1;
    }
}

/// How many bits are set up to and including `bit`.
#[inline(always)]
fn count_through(mask: u64, bit: usize) -> u16 {
    (mask << (BLOCK - 1 - bit)).count_ones() as u16
}

struct Masks {
    row_starts: u64,
    line_starts: u64,
    /// The bytes that follow a CRLF.
    after_crlf: u64,
    boundaries: u64,
    strings: u64,
    /// Not in JSON.
    quotes: u64,
    bad_quotes: u64,
}

/// What the last byte of a block means for the first byte of the next.
#[derive(Default)]
struct Carries {
    cr: u64,
    crlf: u64,
    line_end: u64,
    row_end: u64,
    cell: u64,
    cell_end: u64,
    quotes: Quotes,
}

#[inline(always)]
fn classify(
    operations: impl Operations,
    syntax: Syntax,
    spans_lines: bool,
    block: &[u8; BLOCK],
    text: &[u8],
    at: usize,
    carries: &mut Carries,
) -> Masks {
    let delimiters = match syntax {
        Syntax::Delimited(delimiter) => operations.find(block, [delimiter]),
        Syntax::Spaces => operations.find(block, *b" \t"),
        Syntax::Pairs { is_json: false } => operations.find(block, *b"'"),
        Syntax::Pairs { is_json: true } => operations.find(block, *b"'{}"),
    };
    let (mut line_ends, mut lf_of_crlf) = (operations.find(block, *b"\n"), 0);
    let (mut quotes, mut backslashes, mut strings, mut bad_quotes) = (0, 0, 0, 0);
    // One test rules out the bytes that most blocks lack. In JSON, quotes are not among those.
    let is_json = syntax == Syntax::Pairs { is_json: true };
    if operations.has(block, [b'\r', if is_json { b'\\' } else { b'"' }]) || carries.cr != 0 {
        let cr = operations.find(block, *b"\r");
        (line_ends, lf_of_crlf) = (line_ends | cr, line_ends & after(cr, &mut carries.cr));
        match is_json {
            true => backslashes = operations.find(block, *b"\\"),
            false => quotes = operations.find(block, *b"\""),
        }
    }
    if is_json || quotes != 0 || carries.quotes.are_pending() {
        let quotes = if is_json { operations.find(block, *b"\"") } else { quotes };
        let cell_starts = (delimiters | line_ends) << 1 | carries.cell_end;
        let masks =
            QuoteMasks { quotes, delimiters, line_ends, cell_starts, backslashes, spans_lines };
        (strings, bad_quotes) = carries.quotes.resolve(operations, masks, syntax, block, text, at);
    }
    carries.cell_end = (delimiters | line_ends) >> (BLOCK - 1);
    let row_ends = if spans_lines { line_ends & !strings } else { line_ends };
    let cells = !(delimiters & !strings | row_ends);
    Masks {
        row_starts: after(row_ends, &mut carries.row_end) & !lf_of_crlf,
        line_starts: after(line_ends, &mut carries.line_end) & !lf_of_crlf,
        after_crlf: after(lf_of_crlf, &mut carries.crlf),
        boundaries: match syntax {
            Syntax::Spaces => cells ^ after(cells, &mut carries.cell),
            _ => !cells & !lf_of_crlf,
        },
        strings,
        quotes,
        bad_quotes,
    }
}
