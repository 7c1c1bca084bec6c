//! Finds where the rows and cells of a stretch of a table end, 64 bytes at a time.

use super::scan::after;
use super::{BLOCK, Job, Simd};

const MAX_STOPS: usize = 4096;
const MAX_ROWS: usize = 1024;
/// A survey stops here if it has found a row, so that the text is still in the cache when it is read.
const USUAL_BLOCKS: usize = 256;
/// Places are counted in `u16`.
const MAX_BLOCKS: usize = u16::MAX as usize / BLOCK;

/// Rows of one line each, whose quotes all stand at the edges of cells, and a cursor into them.
pub(crate) struct Grid {
    /// Where in the text the places below count from.
    pub(super) base: usize,
    /// Where each cell ends. Where spaces delimit, also where each starts. `u16::MAX` closes them.
    pub(super) stops: [u16; MAX_STOPS + BLOCK + 1],
    pub(super) stop_count: usize,
    /// Where each row's line end starts.
    pub(super) ends: [u16; MAX_ROWS + BLOCK],
    pub(super) row_count: usize,
    /// The next row, its first stop, and where it starts.
    pub(super) row: usize,
    pub(super) stop: usize,
    pub(super) start: usize,
}

impl Grid {
    pub fn new() -> Self {
        let (stops, ends) = ([0; _], [0; _]);
        Self { base: 0, stops, stop_count: 0, ends, row_count: 0, row: 0, stop: 0, start: 0 }
    }

    /// In the text.
    pub fn row_start(&self) -> usize {
        self.base + self.start
    }

    pub fn is_used_up(&self) -> bool {
        self.row >= self.row_count
    }

    /// Moves on to the row that starts at `at`, and says whether there is one.
    #[inline]
    pub fn seek(&mut self, text: &[u8], at: usize) -> bool {
        while !self.is_used_up() && self.row_start() < at {
            let end = self.ends[self.row];
            self.stop += self.stops[self.stop..].iter().take_while(|&&stop| stop <= end).count();
            (self.row, self.start) = (self.row + 1, after_line_end(&text[self.base..], end.into()));
        }
        !self.is_used_up() && self.row_start() == at
    }
}

#[inline(always)]
pub(super) fn after_line_end(text: &[u8], end: usize) -> usize {
    end + 1 + usize::from(text.get(end..end + 2) == Some(b"\r\n"))
}

/// Fills `grid` from `start`, where a row starts. It stops before a row with unusual quotes.
pub(crate) struct Survey<'a> {
    pub text: &'a [u8],
    pub start: usize,
    /// `None` for runs of spaces and tabs.
    pub delimiter: Option<u8>,
    pub grid: &'a mut Grid,
}

impl Job for Survey<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const N: usize, S: Simd<N>>(self, simd: S) {
        let Self { text, start, delimiter, grid } = self;
        // Leaving the last byte out means that the byte after each CR is known.
        let blocks =
            text.get(start..text.len().saturating_sub(1)).unwrap_or_default().as_chunks().0;
        let (mut stops, mut ends) = (List::<4>::default(), List::<2>::default());
        let mut quotes = Quotes::new();
        let (mut cr_carry, mut cell_carry, mut parts_carry) = (0, 0, 1);
        for (index, block) in blocks.iter().take(MAX_BLOCKS).enumerate() {
            let (cr, lf) = (simd.find(block, b'\r'), simd.find(block, b'\n'));
            let between = match delimiter {
                Some(byte) => simd.find(block, byte),
                None => simd.find(block, b' ') | simd.find(block, b'\t'),
            };
            let (mut parts, mut faults) = (between | cr | lf, 0);
            let quote = simd.find(block, b'"');
            if quote != 0 || quotes.is_pending() {
                (parts, faults) = quotes.check(quote, parts, cr | lf, parts_carry);
            }
            parts_carry = parts >> (BLOCK - 1);
            let second_half = lf & after(cr, &mut cr_carry);
            let cell_stops = match delimiter {
                Some(_) => parts & !second_half,
                None => !parts ^ after(!parts, &mut cell_carry),
            };
            let sound = faults.wrapping_sub(1) & !faults;
            stops.append(&mut grid.stops, index * BLOCK, cell_stops & sound);
            ends.append(&mut grid.ends, index * BLOCK, (cr | lf) & !second_half & sound);
            let is_full = stops.len > MAX_STOPS
                || ends.len > MAX_ROWS
                || (index >= USUAL_BLOCKS && ends.len > 0);
            if faults != 0 || is_full {
                break;
            }
        }
        grid.stops[stops.len] = u16::MAX;
        (grid.stop_count, grid.row_count) = (stops.len, ends.len);
        (grid.base, grid.row, grid.stop, grid.start) = (start, 0, 0, 0);
    }
}

/// What one block's quotes pass on to the next.
struct Quotes {
    /// All ones within a quoted cell.
    inside: u64,
    closing_carry: u64,
}

impl Quotes {
    #[inline(always)]
    fn new() -> Self {
        Self { inside: 0, closing_carry: 0 }
    }

    #[inline(always)]
    fn is_pending(&self) -> bool {
        self.inside | self.closing_carry != 0
    }

    /// Returns the bytes of `parts` that lie outside quotes, and those that make a row unusual.
    #[inline(always)]
    fn check(&mut self, quote: u64, parts: u64, line_ends: u64, parts_carry: u64) -> (u64, u64) {
        let parity =
            [1, 2, 4, 8, 16, 32].into_iter().fold(quote, |bits, shift| bits ^ bits << shift);
        let inside = parity ^ self.inside;
        self.inside = (inside.cast_signed() >> (BLOCK - 1)).cast_unsigned();
        let (parts, after_closing) =
            (parts & !inside, after(quote & !inside, &mut self.closing_carry));
        let may_open = parts << 1 | parts_carry | after_closing;
        (
            parts,
            (line_ends & inside)
                | (quote & inside & !may_open)
                | (after_closing & !(parts | quote)),
        )
    }
}

/// Lists the set bits of block after block, `STEP` at a time.
#[derive(Default)]
struct List<const STEP: usize> {
    len: usize,
    /// The most in any block so far. It seldom changes, so the loop's length is predictable.
    most: usize,
}

impl<const STEP: usize> List<STEP> {
    #[inline(always)]
    fn append(&mut self, places: &mut [u16], offset: usize, mut bits: u64) {
        let count = bits.count_ones() as usize;
        self.most = self.most.max(count);
        let room = &mut places[self.len..self.len + BLOCK];
        for group in room.as_chunks_mut::<STEP>().0.iter_mut().take(self.most.div_ceil(STEP)) {
            for place in group {
                *place = (offset as u16).wrapping_add(bits.trailing_zeros() as u16);
                bits &= bits.wrapping_sub(1);
            }
        }
        self.len += count;
    }
}
