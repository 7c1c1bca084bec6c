//! Step one: takes text that starts at a row, and gives where its rows start and its cells end.

use core::ops::Range;

use super::offsets::{self, Offsets};
use super::operations::{self, Operations, Work};
use super::quotes::{QuoteMasks, Quotes};
use super::row_set::{self, MAX_ROWS, RowSet};
use super::syntax::Syntax;
use crate::chunks::{BLOCK, Bitmap, after};

/// Offsets are `u16`, so a longer row is never indexed.
const MAX_BYTES: usize = u16::MAX as usize;
/// The converter loads whole words from a cell's start, so the text's last bytes are left out.
pub(super) const LOOKAHEAD: usize = 32;
/// Rows of at least this many bytes seldom start more than twice in a block.
const LONG_ROW: usize = 40;

/// A batch of whole lines. Each line is a row, and offsets count from the start of the text.
pub struct Index {
    pub(super) syntax: Syntax,
    /// A bit for each byte of the text, set where a cell ends. Under [`Syntax::Spaces`] it is also set
    /// where one starts.
    pub(super) boundaries: Bitmap,
    /// One more entry closes the last row.
    pub(super) row_starts: Offsets,
    rows: usize,
    /// The rows that end within quotes. The next line may be a part of the same cell.
    pub unclosed: RowSet,
}

impl Index {
    #[inline(always)]
    pub fn new(syntax: Syntax) -> Self {
        Self {
            syntax,
            boundaries: [0; _],
            row_starts: [0; _],
            rows: 0,
            unclosed: RowSet::default(),
        }
    }

    /// Indexes as many rows as fit in a batch. The last hundred or so bytes are never among them.
    pub fn build(&mut self, text: &[u8]) {
        operations::run(Build { index: self, text });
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

    #[cfg(feature = "cli")]
    #[inline]
    pub fn row_starts(&self, rows: Range<usize>) -> &[u16] {
        self.row_starts.get(rows).unwrap_or_default()
    }

    /// The boundaries among the first [`BLOCK`] of `bytes`, as bits. There must be at least one byte.
    #[inline(always)]
    pub(super) fn window(&self, bytes: Range<usize>) -> u64 {
        let from = usize::from(bytes.start as u16);
        let pair = u128::from(self.boundaries[from / BLOCK + 1]) << BLOCK
            | u128::from(self.boundaries[from / BLOCK]);
        let beyond = BLOCK.saturating_sub(bytes.end.wrapping_sub(from)) % BLOCK;
        (pair >> (from % BLOCK)) as u64 & u64::MAX >> beyond
    }

    /// Calls `visit` with the offset of each boundary of the batch, in order.
    #[cfg(feature = "cli")]
    #[inline(always)]
    pub fn each_boundary(&self, mut visit: impl FnMut(usize)) {
        let end = self.row_start(self.rows());
        for (block, &bits) in self.boundaries[..end.div_ceil(BLOCK)].iter().enumerate() {
            for bit in row_set::set_bits(bits & row_set::low_bits(end - BLOCK * block)) {
                visit(BLOCK * block + bit);
            }
        }
    }

    /// The offset of each boundary within `bytes`.
    #[inline(always)]
    pub fn boundaries(&self, bytes: Range<usize>) -> impl Iterator<Item = usize> {
        let windows =
            (0..bytes.len().div_ceil(BLOCK)).map(move |window| bytes.start + BLOCK * window);
        windows.flat_map(move |at| {
            row_set::set_bits(self.window(at..bytes.end)).map(move |bit| at + bit)
        })
    }

    #[inline(always)]
    fn fill(&mut self, operations: impl Operations, text: &[u8], syntax: Syntax) {
        let indexed = text.get(..text.len().saturating_sub(LOOKAHEAD).min(MAX_BYTES));
        let (mut starts, mut carries) = (1, Carries::default());
        // The last batch shows whether rows are so long that few start in each block.
        let rows_are_long = self.row_start(self.rows()) >= LONG_ROW * self.rows();
        self.unclosed = RowSet::default();
        for (number, block) in indexed.unwrap_or_default().as_chunks().0.iter().enumerate() {
            let at = number * BLOCK;
            let masks = classify(operations, syntax, block, text, at, &mut carries);
            if masks.unclosed != 0 {
                self.note_unclosed(&masks, starts - 1);
            }
            self.boundaries[number % (MAX_BYTES / BLOCK + 1)] = masks.boundaries;
            starts =
                offsets::append(&mut self.row_starts, starts, masks.row_starts, at, rows_are_long);
            if starts > MAX_ROWS {
                break;
            }
        }
        self.rows = starts - 1;
    }

    /// The block starts within row `row`.
    #[inline(always)]
    fn note_unclosed(&mut self, masks: &Masks, row: usize) {
        for line_end in row_set::set_bits(masks.unclosed) {
            let started = masks.row_starts << (BLOCK - 1 - line_end);
            self.unclosed.insert(row + started.count_ones() as usize);
        }
    }
}

struct Build<'a> {
    index: &'a mut Index,
    text: &'a [u8],
}

impl Work for Build<'_> {
    #[inline(always)]
    fn run(&mut self, operations: impl Operations) {
        use Syntax::{Delimited, Pairs, Spaces};
        // Each arm is a loop of its own, compiled for its syntax.
        let Self { index, text } = self;
        match index.syntax {
            Delimited(byte) => index.fill(operations, text, Delimited(byte)),
            Spaces => index.fill(operations, text, Spaces),
            Pairs { .. } if cfg!(not(feature = "cli")) => {}
            Pairs { is_json: true } => index.fill(operations, text, Pairs { is_json: true }),
            Pairs { is_json: false } => index.fill(operations, text, Pairs { is_json: false }),
        }
    }
}

struct Masks {
    row_starts: u64,
    boundaries: u64,
    /// Line ends within quotes.
    unclosed: u64,
}

/// What the last byte of a block means for the first byte of the next.
#[derive(Default)]
struct Carries {
    cr: u64,
    line_end: u64,
    cell: u64,
    quotes: Quotes,
}

#[inline(always)]
fn classify(
    operations: impl Operations,
    syntax: Syntax,
    block: &[u8; BLOCK],
    text: &[u8],
    at: usize,
    carries: &mut Carries,
) -> Masks {
    let mut separators = match syntax {
        Syntax::Delimited(delimiter) => operations.find(block, [delimiter]),
        Syntax::Spaces => operations.find(block, *b" \t"),
        Syntax::Pairs { is_json: false } => operations.find(block, *b"=:'"),
        Syntax::Pairs { is_json: true } => operations.find(block, *b"=:'{}"),
    };
    let (mut line_ends, mut lf_of_crlf, mut unclosed) = (operations.find(block, *b"\n"), 0, 0);
    if operations.has(block, *b"\r\"") || carries.cr != 0 || carries.quotes.are_pending() {
        let (cr, quotes) = (operations.find(block, *b"\r"), operations.find(block, *b"\""));
        (line_ends, lf_of_crlf) = (line_ends | cr, line_ends & after(cr, &mut carries.cr));
        if quotes != 0 || carries.quotes.are_pending() {
            let masks = QuoteMasks { quotes, separators, line_ends };
            let inside;
            (inside, unclosed) = carries.quotes.resolve(operations, masks, syntax, block, text, at);
            separators &= !inside;
        }
    }
    let cells = !(separators | line_ends);
    Masks {
        row_starts: after(line_ends, &mut carries.line_end) & !lf_of_crlf,
        boundaries: match syntax {
            Syntax::Spaces => cells ^ after(cells, &mut carries.cell),
            _ => !cells & !lf_of_crlf,
        },
        unclosed,
    }
}
