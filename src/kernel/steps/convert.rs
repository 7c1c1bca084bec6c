//! Step three: takes cells and the spelling of their column, and gives their values.
//!
//! Small passes first strip each cell down to a plain decimal. A vector kernel then converts several
//! of those at a time, and the portable kernel one after another.

use core::ops::Range;

use super::operations::{Operations, on_kernel};
use super::row_set::{MAX_ROWS, RowSet, low_bits, set_bits};
use super::select::{CHUNK, Cells};
use super::spelling::Spelling;
use super::{plain_number, strip};
use crate::kernel::chunks::Decimals;
use crate::kernel::digits::POWERS;

pub struct Converter {
    /// For each row. The value of a row in `failed` means nothing.
    pub values: [i64; MAX_ROWS],
    pub failed: RowSet,
    pub rounded: RowSet,
    needs: Needs,
    /// The cells after the passes, and what those have stripped off.
    bare: Cells,
    exponents: [i16; MAX_ROWS],
    thousands: [u32; MAX_ROWS],
}

/// The passes that the cells so far have needed. The others are skipped, which affects speed alone.
#[derive(Clone, Copy, PartialEq)]
struct Needs {
    wrapping: Wrapping,
    symbol: bool,
    exponent: bool,
    groups: bool,
}

/// What stands around a number. The pass for each kind also strips the earlier kinds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wrapping {
    None,
    Quotes,
    Padding,
}

impl Converter {
    /// As a constant it is cleared in place. Built field by field, it would take its stack twice.
    pub const EMPTY: Self = Self {
        values: [0; _],
        failed: RowSet([0; _]),
        rounded: RowSet([0; _]),
        needs: Needs::NONE,
        bare: Cells::new(),
        exponents: [0; _],
        thousands: [0; _],
    };

    /// `text` must go on for 32 bytes after the last cell.
    pub fn convert(&mut self, text: &[u8], cells: &Cells, spelling: &Spelling) {
        self.needs.symbol |= spelling.symbol.is_some();
        self.needs.add(text, cells.range(0), spelling);
        loop {
            let needs = self.needs;
            on_kernel!(|operations| self.run(operations, text, cells, spelling));
            // A few cells that failed are enough to show a pass that many need.
            for row in self.failed.iter(0..cells.len()).take(cells.len() / 128 + 4) {
                self.needs.add(text, cells.range(row), spelling);
            }
            if needs == self.needs {
                return;
            }
        }
    }

    #[inline(always)]
    fn run(
        &mut self,
        operations: impl Operations,
        text: &[u8],
        cells: &Cells,
        spelling: &Spelling,
    ) {
        let strips = self.needs != Needs::NONE || spelling.unit[0].is_some();
        let negative = strips.then(
            #[inline(always)]
            || self.strip(text, cells, spelling),
        );
        let Self { values, failed, rounded, needs, bare, exponents, .. } = self;
        let len = cells.len();
        let cells = if strips { &*bare } else { cells };
        // A digit is never taken for the mark, so it stands for "no mark".
        let mark = spelling.mark.unwrap_or(b'0');
        // Only a corrupt C struct asks for more than `MAX_DECIMALS`.
        let decimals = spelling.decimals.min(crate::MAX_DECIMALS) as i16;

        (*failed, *rounded) = Default::default();
        for chunk in (0..cells.len().div_ceil(CHUNK)).map(|chunk| chunk % (MAX_ROWS / CHUNK)) {
            let (values, [starts, ends]) =
                (&mut values.as_chunks_mut().0[chunk], cells.chunk(chunk));
            let exponents = &exponents.as_chunks::<CHUNK>().0[chunk];
            let len = cells.len() - CHUNK * chunk;
            let plain = Decimals {
                text,
                starts,
                ends,
                len,
                mark,
                decimals,
                exponents: needs.exponent.then_some(exponents),
            };
            let (converted, mut were_rounded) = operations.convert(&plain, values);
            let (rows, mut unread) = (low_bits(len), 0);
            for at in set_bits(rows & !converted).map(|at| at % CHUNK) {
                match plain_number::read(
                    text,
                    starts[at].into()..ends[at].into(),
                    mark,
                    decimals.wrapping_add(exponents[at]).into(),
                ) {
                    Some((value, false)) => values[at] = value,
                    Some((value, true)) => {
                        (values[at], were_rounded) = (value, were_rounded | 1 << at)
                    }
                    None => unread |= 1 << at,
                }
            }
            (failed.0[chunk], rounded.0[chunk]) = (unread, were_rounded & rows);
        }
        if let Some(negative) = negative {
            self.restore(len, negative, spelling.decimals);
        }
    }

    /// Runs the passes, and returns the rows that have lost a minus sign.
    #[inline(always)]
    fn strip(&mut self, text: &[u8], cells: &Cells, spelling: &Spelling) -> RowSet {
        let Self { needs, bare, exponents, thousands, .. } = self;
        let mut negative = RowSet::default();
        match needs.wrapping {
            Wrapping::None => bare.fill(cells.len(), |row| cells.range(row)),
            Wrapping::Quotes => bare.fill(cells.len(), |row| strip::quotes(text, cells.range(row))),
            Wrapping::Padding => bare.fill(
                cells.len(),
                #[inline(always)]
                |row| strip::unwrapped(text, cells.range(row)),
            ),
        };
        if spelling.unit[0].is_some() {
            bare.narrow(
                #[inline(always)]
                |_, cell| strip::unit(text, cell, &spelling.unit),
            );
        }
        // Groups are stripped from a number without its sign.
        if needs.symbol || needs.groups {
            bare.narrow(
                #[inline(always)]
                |row, cell| {
                    let (cell, is_negative) = strip::affixes(text, cell, spelling);
                    negative.insert_if(is_negative, row);
                    cell
                },
            );
        }
        if needs.groups {
            bare.narrow(
                #[inline(always)]
                |row, cell| {
                    let (rest, value) =
                        strip::groups(text, cell.clone(), spelling.group_separators);
                    thousands[row] = value.try_into().unwrap_or(0);
                    if thousands[row] == 0 { cell } else { rest }
                },
            );
        }
        if needs.exponent {
            bare.narrow(
                #[inline(always)]
                |row, cell| {
                    // An exponent would apply to the groups too, so such a cell is left to fail.
                    let (rest, exponent) =
                        if thousands[row] == 0 { strip::exponent(text, cell) } else { (cell, 0) };
                    exponents[row] = exponent;
                    rest
                },
            );
        }
        negative
    }

    /// Puts back the groups and the signs that the passes have stripped off.
    #[inline(always)]
    fn restore(&mut self, len: usize, negative: RowSet, decimals: u32) {
        // With 16 decimals or more, no number with groups fits.
        let unit = POWERS[decimals.min(16) as usize + 3];
        for row in 0..if self.needs.groups { len.min(MAX_ROWS) } else { 0 } {
            let whole = unit.checked_mul(self.thousands[row].into());
            match whole.and_then(|whole| self.values[row].checked_add_unsigned(whole)) {
                Some(value) => self.values[row] = value,
                None => self.failed.insert(row),
            }
        }
        for row in negative.iter(0..len).map(|row| row % MAX_ROWS) {
            self.values[row] = self.values[row].wrapping_neg();
        }
    }
}

impl Needs {
    const NONE: Self =
        Self { wrapping: Wrapping::None, symbol: false, exponent: false, groups: false };

    /// Adds what this cell needs.
    #[inline(never)]
    fn add(&mut self, text: &[u8], cell: Range<usize>, spelling: &Spelling) {
        let bare = strip::unwrapped(text, cell.clone());
        if spelling.may_be_wrapped && bare != cell {
            let is_padded = bare != strip::quotes(text, cell);
            self.wrapping =
                self.wrapping.max(if is_padded { Wrapping::Padding } else { Wrapping::Quotes });
        }
        let bare = strip::unit(text, bare, &spelling.unit);
        let (number, _) = strip::affixes(text, bare, spelling);
        self.exponent |=
            spelling.allows_exponent && strip::exponent(text, number.clone()).0 != number;
        self.groups |= strip::groups(text, number, spelling.group_separators).1 > 0;
    }
}
