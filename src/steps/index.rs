//! Step one: takes text that starts at a row, and lists where its rows start and its cells end.

use super::offsets::{self, ROOM};
use super::operations::{self, BLOCK, Operations, Step, after};
use super::quotes::{QuoteMasks, Quotes};
use super::row_set::{MAX_ROWS, RowSet};
use super::syntax::Syntax;

/// The most entries of `bounds`. A row with more is never indexed.
pub(super) const MAX_BOUNDS: usize = 8192;
/// Offsets are `u16`, so a longer row is never indexed.
const MAX_BYTES: usize = u16::MAX as usize;
/// The converter loads whole words from a cell's start, so the text's last bytes are left out.
pub(super) const LOOKAHEAD: usize = 32;
/// Rows are listed this many at a time, so that the loop's length seldom changes.
const ROWS_AT_ONCE: usize = 4;

/// A batch of whole lines. Each line is a row, and offsets count from the start of the text.
pub struct Index {
    pub(super) syntax: Syntax,
    /// Where each cell ends. Under [`Syntax::Spaces`], where each starts and then where it ends.
    pub(super) bounds: [u16; MAX_BOUNDS + ROOM],
    /// Where each row starts in the text, and in `bounds`. One more entry closes the last row.
    pub(super) row_starts: [u16; MAX_ROWS + ROOM],
    pub(super) first_bounds: [u16; MAX_ROWS + ROOM],
    pub(super) rows: usize,
    /// The rows that end within quotes. The next line may be a part of the same cell.
    pub unclosed: RowSet,
}

impl Index {
    #[inline(always)]
    pub fn new(syntax: Syntax) -> Self {
        Self {
            syntax,
            bounds: [0; _],
            row_starts: [0; _],
            first_bounds: [0; _],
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

    #[inline]
    #[cfg(feature = "cli")]
    pub fn row_starts(&self, rows: core::ops::Range<usize>) -> impl Iterator<Item = usize> {
        self.row_starts.get(rows).unwrap_or_default().iter().map(|&start| start.into())
    }

    /// The row's entries of `bounds`.
    #[inline]
    #[cfg(feature = "cli")]
    pub fn bounds_of(&self, row: usize) -> &[u16] {
        let first = |row: usize| self.first_bounds.get(row).map_or(0, |&first| first.into());
        self.bounds.get(first(row)..first(row + 1)).unwrap_or_default()
    }

    #[inline(always)]
    fn fill(&mut self, operations: impl Operations, text: &[u8], syntax: Syntax) {
        let indexed = text.get(..text.len().saturating_sub(LOOKAHEAD).min(MAX_BYTES));
        let (mut rows, mut bounds, mut carries) = (0, 0, Carries::default());
        self.unclosed = RowSet::default();
        for (number, block) in indexed.unwrap_or_default().as_chunks().0.iter().enumerate() {
            if rows >= MAX_ROWS || bounds > MAX_BOUNDS - BLOCK {
                break;
            }
            let at = number * BLOCK;
            let masks = classify(operations, syntax, block, text, at, &mut carries);
            if masks.unclosed != 0 {
                self.note_unclosed(&masks, rows);
            }
            self.list_rows(&masks, at as u16, rows, bounds as u16);
            rows += masks.row_starts.count_ones() as usize;
            let Some(room) = self.bounds[bounds..].first_chunk_mut() else { break };
            bounds += offsets::list(masks.bounds, at as u16, room);
        }
        self.rows = rows;
    }

    /// `rows` and `bounds` count those before the block, which starts at `at`.
    #[inline(always)]
    fn list_rows(&mut self, masks: &Masks, at: u16, mut rows: usize, bounds: u16) {
        let mut left = masks.row_starts;
        while rows < MAX_ROWS {
            for slot in rows + 1..=rows + ROWS_AT_ONCE {
                let earlier = masks.bounds & !left & left.wrapping_sub(1);
                self.row_starts[slot] = at.wrapping_add(left.trailing_zeros() as u16);
                self.first_bounds[slot] = bounds.wrapping_add(earlier.count_ones() as u16);
                left &= left.wrapping_sub(1);
            }
            if left == 0 {
                break;
            }
            rows += ROWS_AT_ONCE;
        }
    }

    #[inline(always)]
    fn note_unclosed(&mut self, masks: &Masks, rows: usize) {
        for line_end in super::row_set::set_bits(masks.unclosed) {
            let started = masks.row_starts << (BLOCK - 1 - line_end);
            self.unclosed.insert(rows + started.count_ones() as usize);
        }
    }
}

struct Build<'a> {
    index: &'a mut Index,
    text: &'a [u8],
}

impl Step for Build<'_> {
    #[inline(always)]
    fn run(&mut self, operations: impl Operations) {
        // Each arm is a loop of its own, compiled for its syntax.
        let Self { index, text } = self;
        match index.syntax {
            Syntax::Delimited(byte) => index.fill(operations, text, Syntax::Delimited(byte)),
            Syntax::Spaces => index.fill(operations, text, Syntax::Spaces),
            Syntax::Pairs { is_json } => index.fill(operations, text, Syntax::Pairs { is_json }),
        }
    }
}

struct Masks {
    row_starts: u64,
    bounds: u64,
    /// Line ends within quotes.
    unclosed: u64,
}

/// What the last byte of a block means for the first byte of the next.
#[derive(Default)]
struct Carries {
    cr: u64,
    line_end: u64,
    separator: u64,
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
    let (cr, lf) = (operations.find(block, b'\r'), operations.find(block, b'\n'));
    let (line_ends, lf_of_crlf) = (cr | lf, lf & after(cr, &mut carries.cr));
    // A quote after a separator surely opens a string, except among the brackets of pairs.
    let (mut separators, before_strings) = match syntax {
        Syntax::Pairs { is_json } => {
            let signs = operations.find_any(block, *b"=:");
            let separators = signs | operations.find(block, b'\'');
            match is_json {
                true => (
                    separators | operations.find_any(block, *b"{}"),
                    signs | operations.find_any(block, *b"{,"),
                ),
                false => (separators, signs),
            }
        }
        _ => {
            let separators = match syntax {
                Syntax::Delimited(delimiter) => operations.find(block, delimiter),
                _ => operations.find_any(block, *b" \t"),
            };
            (separators, separators | line_ends)
        }
    };
    let (openers, mut unclosed) = (after(before_strings, &mut carries.separator), 0);
    let quotes = operations.find(block, b'"');
    if quotes != 0 || carries.quotes.are_pending() {
        // The first byte has no carry here, so a quote there is always checked.
        let escaped = match syntax {
            Syntax::Pairs { .. } => operations.find(block, b'\\') << 1 | 1,
            _ => 0,
        };
        let openers = openers | (openers & operations.find(block, b' ')) << 1;
        let masks = QuoteMasks { quotes, openers, escaped, line_ends };
        let inside;
        (inside, unclosed) = carries.quotes.resolve(masks, syntax, text, at);
        separators &= !inside;
    }
    let cells = !(separators | line_ends);
    Masks {
        row_starts: after(line_ends, &mut carries.line_end) & !lf_of_crlf,
        bounds: match syntax {
            Syntax::Spaces => cells ^ after(cells, &mut carries.cell),
            _ => !cells & !lf_of_crlf,
        },
        unclosed,
    }
}
