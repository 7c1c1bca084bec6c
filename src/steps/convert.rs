//! Step three: takes cells and the spelling of their column, and gives their values.
//!
//! A vector kernel converts plain decimals several at a time. What it leaves goes through
//! [`Spelling::read`], one cell at a time, as everything does on the portable kernel.

use core::ops::Range;

use super::number::Spelling;
use super::operations::{self, Operations, Step};
use super::row_set::{MAX_ROWS, RowSet, low_bits, set_bits};
use super::select::Cells;
use crate::digits::ONES;

pub struct Converted {
    /// For each row. The value of a row in `failed` means nothing.
    pub values: [i64; MAX_ROWS],
    pub failed: RowSet,
    pub rounded: RowSet,
}

impl Converted {
    #[inline(always)]
    pub fn new() -> Self {
        Self { values: [0; _], failed: RowSet::default(), rounded: RowSet::default() }
    }
}

/// Remembers what the cells so far have needed, so that it neither tries what is bound to fail nor
/// does what is needless. That affects its speed alone.
pub struct Converter {
    /// Quotes and padding may surround a number.
    may_trim: bool,
    trims_first: bool,
    uses_vectors: bool,
}

impl Converter {
    pub fn new(may_trim: bool) -> Self {
        Self { may_trim, trims_first: false, uses_vectors: true }
    }

    pub fn convert(
        &mut self,
        text: &[u8],
        cells: &Cells,
        spelling: &Spelling,
        out: &mut Converted,
    ) {
        operations::run(Convert { converter: self, text, cells, spelling, out });
    }
}

struct Convert<'a> {
    converter: &'a mut Converter,
    text: &'a [u8],
    cells: &'a Cells,
    spelling: &'a Spelling<'a>,
    out: &'a mut Converted,
}

impl Step for Convert<'_> {
    #[inline(always)]
    fn run(&mut self, operations: impl Operations) {
        let Self { converter, text, cells, spelling, out } = self;
        (out.failed, out.rounded) = (RowSet::default(), RowSet::default());
        // A chunk has as many cells as a word of a `RowSet` has bits.
        let chunks = cells.starts.as_chunks::<64>().0.iter().zip(cells.ends.as_chunks::<64>().0);
        let results = out.failed.0.iter_mut().zip(&mut out.rounded.0);
        let chunks = chunks.zip(out.values.as_chunks_mut().0).zip(results);
        for (chunk, (((starts, ends), values), (failed, rounded))) in chunks.enumerate() {
            let len @ 1.. = cells.len().saturating_sub(64 * chunk).min(64) else { break };
            let (mut starts, mut ends, mut left) = (*starts, *ends, low_bits(len));
            for bounds in [&mut starts, &mut ends] {
                bounds[len..].fill(0);
            }
            let must_trim = converter.may_trim && !converter.trims_first;
            if converter.trims_first {
                for (start, end) in starts.iter_mut().zip(&mut ends).take(len) {
                    let bare = trim(text, usize::from(*start)..usize::from(*end));
                    (*start, *end) = (bare.start as u16, bare.end as u16);
                }
            }
            if converter.uses_vectors && spelling.unit.is_empty() {
                let Spelling { mark, decimals, .. } = **spelling;
                left &=
                    operations.plain_decimals(text, [&starts, &ends], len, mark, decimals, values);
            }
            let mut trimmed = 0;
            for at in set_bits(left).map(|at| at % 64) {
                let cell = starts[at].into()..ends[at].into();
                let bare = if must_trim { trim(text, cell.clone()) } else { cell.clone() };
                trimmed += u32::from(bare != cell);
                match spelling.read(text, bare) {
                    Some(read) => {
                        values[at] = read.value;
                        *rounded |= u64::from(read.is_rounded) << at;
                    }
                    None => *failed |= 1 << at,
                }
            }
            if trimmed > FEW {
                converter.trims_first = true;
            } else if left & !*failed == u64::MAX {
                converter.uses_vectors = false;
            }
        }
    }
}

/// Reading this many cells of a chunk one at a time costs about as much as trimming all of them.
const FEW: u32 = 6;

/// The cell without the padding and the quotes around it.
#[inline(always)]
fn trim(text: &[u8], cell: Range<usize>) -> Range<usize> {
    let cell = without_padding(text, cell);
    match text.get(cell.clone()) {
        Some([b'"', .., b'"']) => without_padding(text, cell.start + 1..cell.end - 1),
        _ => cell,
    }
}

#[inline(always)]
fn without_padding(text: &[u8], cell: Range<usize>) -> Range<usize> {
    let Range { mut start, mut end } = cell;
    let is_padding = |at: usize| matches!(text.get(at), Some(b' ' | b'\t'));
    while is_padding(start) && start < end {
        // Numbers are often aligned to the right, so spaces go a word at a time.
        let word = text.get(start..).and_then(<[u8]>::first_chunk).copied().unwrap_or_default();
        let spaces = (u64::from_le_bytes(word) ^ (ONES * u64::from(b' '))).trailing_zeros() / 8;
        start = end.min(start + spaces.max(1) as usize);
    }
    while is_padding(end.wrapping_sub(1)) && start < end {
        end -= 1;
    }
    start..end
}
