//! Keeps a few long tokens from slowing a whole stretch down: the lanes are sized for the usual
//! token, and the longer ones are read again, one by one.

use crate::kernel::chunks::{BLOCK, after};

/// Lanes have up to this many 8-byte words.
const MAX_WORDS: usize = 3;

/// How many words to convert for each token, and whether any token is longer than that.
#[inline(always)]
pub(super) fn words_per_token(tokens: &[u64]) -> (usize, bool) {
    let (mut any_over_8, mut any_over_16) = (0, 0);
    each_window(tokens, |[over_8, over_16, _]| {
        (any_over_8, any_over_16) = (any_over_8 | over_8, any_over_16 | over_16)
    });
    // Counting costs more, and most stretches need none: their tokens are all of a kind.
    let starts_long = || tokens.iter().take(3).all(|&mask| long_runs(mask)[0] != 0);
    if any_over_8 == 0 || (any_over_16 == 0 && starts_long()) {
        return (1 + usize::from(any_over_8 != 0), false);
    }
    // For each number of words: in how many places a token is longer. One may count twice.
    let mut longer = [0_u64; MAX_WORDS];
    each_window(tokens, |runs| {
        longer.iter_mut().zip(runs).for_each(|(count, runs)| *count += u64::from(runs != 0))
    });
    let few = tokens.len() as u64 / 4;
    match longer {
        [over_8, _, _] if over_8 <= few => (1, over_8 > 0),
        [_, over_16, _] if over_16 <= few => (2, over_16 > 0),
        [_, _, over_24] => (MAX_WORDS, over_24 > 0),
    }
}

/// Where runs of set bits start that are longer than one, two and three words.
#[inline(always)]
fn long_runs(mask: u64) -> [u64; MAX_WORDS] {
    let run_2 = mask & mask >> 1;
    let run_4 = run_2 & run_2 >> 2;
    let run_8 = run_4 & run_4 >> 4;
    let run_9 = run_8 & run_8 >> 1;
    let run_17 = run_9 & run_9 >> 8;
    [run_9, run_17, run_17 & run_17 >> 8]
}

/// Gives the long runs of each block, and of each pair of halves across a block's edge.
#[inline(always)]
fn each_window(tokens: &[u64], mut note: impl FnMut([u64; MAX_WORDS])) {
    note(long_runs(tokens.first().copied().unwrap_or(0)));
    for (&earlier, &later) in tokens.iter().zip(tokens.get(1..).unwrap_or_default()) {
        note(long_runs(later));
        note(long_runs(earlier >> 32 | later << 32));
    }
}

/// Writes the value of each token of `text` that is longer than `words` words to its place in
/// `out`. `None` if one is outside `i64`.
#[inline(always)]
pub(super) fn mend(text: &[u8], tokens: &[u64], words: usize, out: &mut [i64]) -> Option<()> {
    let (mut count, mut carry, mut earlier) = (0, 0, 0);
    for (index, &token) in tokens.iter().enumerate() {
        let ends = after(token, &mut carry) & !token;
        // A bit stays where a run of the length so far ends.
        let pair = u128::from(token) << BLOCK | u128::from(core::mem::replace(&mut earlier, token));
        let run_9 = [1, 2, 4, 1].into_iter().fold(pair, |runs, shift| runs & runs << shift);
        let runs = (1..words).fold(run_9, |runs, _| runs & runs << 8);
        let mut long_ends = ends & (runs >> (BLOCK - 1)) as u64;
        while long_ends != 0 {
            let end = long_ends.trailing_zeros() as usize;
            let place = count + (ends & !(u64::MAX << end)).count_ones() as usize;
            *out.get_mut(place)? = last_value(text.get(..index * BLOCK + end)?)?;
            long_ends &= long_ends - 1;
        }
        count += ends.count_ones() as usize;
    }
    Some(())
}

/// `text` ends with a valid token.
#[inline(never)]
fn last_value(text: &[u8]) -> Option<i64> {
    let (before, digits) = text.split_at_checked(
        text.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |at| at + 1),
    )?;
    let size = digits
        .iter()
        .try_fold(0_u64, |size, digit| size.checked_mul(10)?.checked_add(u64::from(digit & 15)))?;
    if before.last() == Some(&b'-') {
        0_i64.checked_sub_unsigned(size)
    } else {
        size.try_into().ok()
    }
}
