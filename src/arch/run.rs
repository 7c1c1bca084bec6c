//! The innermost loops for tables: rows that start with a digit or a word, and whose value fits one pattern.
//! Each is a function of its own of few calls, so that its variables stay in registers.

use super::Simd;
use super::decimal::Pattern;
use super::grid::after_line_end;

/// A cell has `STOPS` stops.
#[derive(Clone, Copy)]
pub(super) struct Run<'a, const STOPS: usize> {
    /// From where `stops` and `ends` count. Both begin with the row at `start`.
    pub text: &'a [u8],
    pub start: usize,
    pub stops: &'a [u16],
    pub ends: &'a [u16],
    pub cells: usize,
}

impl<const STOPS: usize> Run<'_, STOPS> {
    /// Says how many rows it took. `first` is the place of the first, and `sum` that of the values so far.
    #[inline(always)]
    #[allow(clippy::too_many_arguments, reason = "it is one step of its caller's loop")]
    pub fn take<const N: usize, S: Simd<N>>(
        self,
        simd: S,
        column: usize,
        pattern: &Pattern,
        sum: &mut i64,
        first: (u64, usize),
        values: &mut [i64],
        places: &mut [(u64, usize)],
        is_plain: impl Fn(&[u8]) -> bool + Copy,
    ) -> usize {
        let lead = usize::from(column == 0 && self.cells > 1);
        let lead_start = self.cell_start(self.stops, self.start, lead);
        let is_wordy = self.starts_with(lead_start, u8::is_ascii_alphabetic)
            && self.is_plain_word(self.stops, lead_start, lead, is_plain);
        // Trying one row first keeps a table of other rows from being read twice.
        if !is_wordy && !self.starts_with(lead_start, u8::is_ascii_digit) {
            return 0;
        }
        let len = match column {
            0 => self.values::<true>(0, pattern, values),
            _ => self.values::<false>(column, pattern, values),
        };
        pattern.convert(simd, &mut values[..len]);
        match is_wordy {
            true => self.leads(lead, sum, first, &values[..len], places, is_plain),
            false => self.leads(lead, sum, first, &values[..len], places, |_| false),
        }
    }

    #[inline(always)]
    fn cell_start(self, own: &[u16], row_start: usize, index: usize) -> usize {
        let stop = |at: usize| own.get(at).map_or(usize::MAX / 2, |&stop| stop.into());
        match index {
            _ if STOPS == 2 => stop(2 * index),
            0 => row_start,
            _ => stop(index - 1) + 1,
        }
    }

    #[inline(always)]
    fn starts_with(self, at: usize, test: impl Fn(&u8) -> bool) -> bool {
        matches!(self.text.get(at..), Some([b'"', first, ..] | [first, ..]) if test(first))
    }

    #[inline(always)]
    fn is_plain_word(
        self,
        own: &[u16],
        start: usize,
        index: usize,
        is_plain: impl Fn(&[u8]) -> bool,
    ) -> bool {
        let cell =
            own.get(STOPS * index + STOPS - 1).and_then(|&end| self.text.get(start..end.into()));
        cell.is_some_and(is_plain)
    }

    /// Takes rows while they have the usual count of cells, and a value that fits. Writes its digits.
    #[inline(never)]
    fn values<const IS_FIRST: bool>(
        self,
        column: usize,
        pattern: &Pattern,
        values: &mut [i64],
    ) -> usize {
        let Self { text, mut start, mut stops, ends, cells } = self;
        let own_len = STOPS * cells;
        if column >= cells || cells > u16::MAX.into() {
            return 0;
        }
        for (len, (&end, slot)) in ends.iter().zip(&mut *values).enumerate() {
            let Some((own, rest @ [next, ..])) = stops.split_at_checked(own_len) else {
                return len;
            };
            let is_usual = if STOPS == 1 {
                own[own_len - 1] == end
            } else {
                own[own_len - 1] <= end && *next > end
            };
            let (from, to) = (
                self.cell_start(own, start, if IS_FIRST { 0 } else { column.max(1) }),
                usize::from(own[STOPS * column + STOPS - 1]),
            );
            let quotes = usize::from(text.get(from) == Some(&b'"'));
            match pattern.digits(text, from + quotes, to.wrapping_sub(quotes)) {
                Some(value) if is_usual => *slot = value,
                _ => return len,
            }
            stops = rest;
            if IS_FIRST {
                start = after_line_end(text, end.into());
            }
        }
        ends.len().min(values.len())
    }

    /// Takes rows while cell `lead` starts with a digit or is a plain word, and the value is not the sum so far.
    #[inline(never)]
    fn leads(
        self,
        lead: usize,
        sum: &mut i64,
        first: (u64, usize),
        values: &[i64],
        places: &mut [(u64, usize)],
        is_plain: impl Fn(&[u8]) -> bool + Copy,
    ) -> usize {
        let (mut start, mut total, mut len) = (self.start, *sum, 0);
        let (first_line, base) = (first.0, first.1 - self.start);
        for ((&value, &end), place) in values.iter().zip(self.ends).zip(places) {
            let own = self.stops.get(len * STOPS * self.cells..).unwrap_or_default();
            let at = self.cell_start(own, start, lead);
            let is_word = || {
                self.starts_with(at, u8::is_ascii_alphabetic)
                    && self.is_plain_word(own, at, lead, is_plain)
            };
            if !(self.starts_with(at, u8::is_ascii_digit) || is_word()) || value == total {
                break;
            }
            *place = (first_line + len as u64, base + start);
            (total, len, start) =
                (total.wrapping_add(value), len + 1, after_line_end(self.text, end.into()));
        }
        *sum = total;
        len
    }
}
