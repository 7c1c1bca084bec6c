//! Finds where the rows and cells of a stretch of a table end, 64 bytes at a time.

use super::decimal::Pattern;
use super::masks::after;
use super::{BLOCK, Job, Simd};

/// A survey takes this many blocks, so that they are still in the cache when their rows are read.
const ROUND: usize = 96;
/// It takes more only to find the end of a long row. Places are counted in `u16`.
const MAX_ROUNDS: usize = u16::MAX as usize / (ROUND * BLOCK);
/// For as many places as a round can have.
const ROOM: usize = ROUND * BLOCK;

/// Rows of one line each, whose quotes all stand at the edges of cells, and a cursor into them.
pub(crate) struct Grid {
    /// Where in the text the places below count from.
    pub(super) base: usize,
    /// Where each cell ends. Where spaces delimit, also where each starts. `u16::MAX` closes them.
    pub(super) stops: [u16; 2 * ROOM + 2 * BLOCK],
    pub(super) stop_count: usize,
    /// Where each row's line end starts.
    pub(super) ends: [u16; ROOM + 2 * BLOCK],
    pub(super) row_count: usize,
    /// The next row, its first stop, and where it starts.
    pub(super) row: usize,
    pub(super) stop: usize,
    pub(super) start: usize,
    /// Of the last short number read.
    pub(super) pattern: Pattern,
}

impl Grid {
    pub fn new() -> Self {
        let (stops, ends) = ([0; _], [0; _]);
        Self {
            base: 0,
            stops,
            stop_count: 0,
            ends,
            row_count: 0,
            row: 0,
            stop: 0,
            start: 0,
            pattern: Pattern::NONE,
        }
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
        match self.delimiter {
            Some(byte) => self.survey::<N, S, false>(simd, byte),
            None => self.survey::<N, S, true>(simd, b' '),
        }
    }
}

impl Survey<'_> {
    #[inline(always)]
    fn survey<const N: usize, S: Simd<N>, const SPACES: bool>(self, simd: S, delimiter: u8) {
        let Self { text, start, grid, .. } = self;
        // Leaving the last byte out means that the byte after each CR is known.
        let blocks =
            text.get(start..text.len().saturating_sub(1)).unwrap_or_default().as_chunks().0;
        let (mut stop_masks, mut end_masks) = ([0; ROUND], [0; ROUND]);
        let (mut quotes, mut carries) = (Quotes::new(), (0, 0, 1));
        (grid.base, grid.row, grid.stop, grid.start) = (start, 0, 0, 0);
        (grid.stop_count, grid.row_count) = (0, 0);
        // Three small loops a round keep their variables in registers, as one would not.
        for (round, blocks) in blocks.chunks(ROUND).take(MAX_ROUNDS).enumerate() {
            let (mut len, mut faults) = (0, 0);
            for ((block, stops), ends) in blocks.iter().zip(&mut stop_masks).zip(&mut end_masks) {
                let (cr_carry, cell_carry, parts_carry) = &mut carries;
                let (cr, lf, quote) =
                    (simd.find(block, b'\r'), simd.find(block, b'\n'), simd.find(block, b'"'));
                let mut parts = cr
                    | lf
                    | simd.find(block, delimiter)
                    | if SPACES { simd.find(block, b'\t') } else { 0 };
                if quote != 0 || quotes.is_pending() {
                    (parts, faults) = quotes.check(quote, parts, cr | lf, *parts_carry);
                }
                *parts_carry = parts >> (BLOCK - 1);
                let second_half = lf & after(cr, cr_carry);
                *stops =
                    if SPACES { !parts ^ after(!parts, cell_carry) } else { parts & !second_half };
                (*ends, len) = ((cr | lf) & !second_half, len + 1);
                if faults != 0 {
                    *ends &= (faults - 1) & !faults;
                    break;
                }
            }
            let offset = round * ROUND * BLOCK;
            list(&stop_masks[..len], offset, &mut grid.stops, &mut grid.stop_count);
            list(&end_masks[..len], offset, &mut grid.ends, &mut grid.row_count);
            if faults != 0 || grid.stop_count > ROOM || grid.row_count > 0 {
                break;
            }
        }
        grid.stops[grid.stop_count] = u16::MAX;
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

/// For each byte, the places of its set bits.
static PLACES: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < table.len() {
        let (mut bits, mut at) = (byte, 0);
        while bits != 0 {
            table[byte][at] = bits.trailing_zeros() as u16;
            (bits, at) = (bits & (bits - 1), at + 1);
        }
        byte += 1;
    }
    table
};

/// Appends the places of the set bits. Each mask costs the same, since a loop that ends at the last
/// bit would be mispredicted.
#[inline(always)]
fn list(masks: &[u64], offset: usize, places: &mut [u16], len: &mut usize) {
    match masks.iter().map(|mask| mask.count_ones()).max().unwrap_or(0) {
        0..=2 => list_with(masks, offset, places, len, list_few::<2>),
        3..=5 => list_with(masks, offset, places, len, list_few::<5>),
        _ => list_with(masks, offset, places, len, list_many),
    }
}

type Room = [u16; BLOCK + 8];

#[inline(always)]
fn list_with(
    masks: &[u64],
    offset: usize,
    places: &mut [u16],
    len: &mut usize,
    list_one: impl Fn(u64, u16, &mut Room),
) {
    let mut end = *len;
    for (index, &mask) in masks.iter().enumerate() {
        list_one(
            mask,
            (offset + index * BLOCK) as u16,
            places[end..].first_chunk_mut().expect("a round has room"),
        );
        end += mask.count_ones() as usize;
    }
    *len = end;
}

#[inline(always)]
fn list_few<const MOST: usize>(mut mask: u64, offset: u16, room: &mut Room) {
    for place in &mut room[..MOST] {
        *place = offset.wrapping_add(mask.trailing_zeros() as u16);
        mask &= mask.wrapping_sub(1);
    }
}

#[inline(always)]
fn list_many(mask: u64, offset: u16, room: &mut Room) {
    let (mut len, mut offsets) = (0, [offset; 8]);
    for byte in mask.to_le_bytes() {
        let places = &PLACES[usize::from(byte)];
        let sums: [u16; 8] = core::array::from_fn(|at| places[at].wrapping_add(offsets[at]));
        room[len..len + 8].copy_from_slice(&sums);
        (len, offsets) =
            (len + byte.count_ones() as usize, offsets.map(|offset| offset.wrapping_add(8)));
    }
}
