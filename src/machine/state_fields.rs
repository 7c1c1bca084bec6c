//! Each machine's fields in saved order, and what must hold between them. The order is part of
//! the format. The checks also rule out overflow in any later `push` or `merge`.

use super::state::Fields;
use super::tolerant_uspon::Head;
use super::{Answer, Fall, Metoxes2, Pismo, Prices, TolerantUspon, Uspon};

impl Fields<10> for Uspon {
    fn to_words(&self) -> [u64; 10] {
        [
            self.count,
            self.first as u64,
            self.head_top as u64,
            self.head_len,
            self.foot as u64,
            self.foot_at,
            self.last as u64,
            self.best.value,
            self.best.start,
            self.best.len,
        ]
    }

    fn from_words(
        [count, first, head_top, head_len, foot, foot_at, last, value, start, len]: [u64; 10],
    ) -> Self {
        let (first, head_top, foot, last) =
            (first as i64, head_top as i64, foot as i64, last as i64);
        Self {
            count,
            first,
            head_top,
            head_len,
            foot,
            foot_at,
            last,
            best: Answer { value, start, len },
        }
    }

    fn is_consistent(&self) -> bool {
        let Self { count, first, head_top, head_len, foot, foot_at, last, best } = *self;
        if count == 0 {
            return all_zero(&self.to_words());
        }
        let runs_agree = if foot_at == 0 {
            (head_len, head_top, foot) == (count, last, first)
                && best.value == last.wrapping_sub(first) as u64
                && (count == 1 || best.len == count)
        } else {
            head_len <= foot_at && foot_at < count
        };
        runs_agree
            && climb_fits(&best, count)
            && best.value >= best.len.saturating_sub(1)
            && is_run(first, head_top, head_len, best.value)
            && is_run(foot, last, count - foot_at, best.value)
    }
}

fn climb_fits(climb: &Answer, count: u64) -> bool {
    if climb.value == 0 {
        return climb.start == 0 && climb.len == 0;
    }
    (2..=count).contains(&climb.len) && climb.start <= count - climb.len
}

/// Whether `len` integers can rise strictly from `foot` to `top`, by `most` or less.
///
/// It is inlined on AVR, where some arguments would go on the stack: LLVM misplaces those on the Mega.
#[cfg_attr(not(target_arch = "avr"), inline(never))]
#[cfg_attr(target_arch = "avr", inline(always))]
fn is_run(foot: i64, top: i64, len: u64, most: u64) -> bool {
    let rise = top.wrapping_sub(foot) as u64;
    top >= foot && len > 0 && (len == 1) == (rise == 0) && (len - 1..=most).contains(&rise)
}

impl Fields<6> for Metoxes2 {
    fn to_words(&self) -> [u64; 6] {
        let Self { count, total, best, len } = *self;
        [count, total as u64, (total >> 64) as u64, best as u64, (best >> 64) as u64, len]
    }

    fn from_words([count, total_low, total_high, best_low, best_high, len]: [u64; 6]) -> Self {
        let wide = |low, high| i128::from(high) << 64 | i128::from(low);
        Self { count, total: wide(total_low, total_high), best: wide(best_low, best_high), len }
    }

    fn is_consistent(&self) -> bool {
        let Self { count, total, best, len } = *self;
        // What `values` values of magnitude 2⁶³ add up to.
        let reach = |values: u64| i128::from(values) << 63;
        len <= count
            && (best == 0) == (len == 0)
            && (0..=reach(len) - i128::from(len)).contains(&best)
            // The values before the suffix gain nothing, or they would be part of it.
            && (best - reach(count - len)..=best).contains(&total)
    }
}

impl Fields<5> for Pismo {
    fn to_words(&self) -> [u64; 5] {
        [self.count, self.first as u64, self.last as u64, self.gap, self.gap_at]
    }

    fn from_words([count, first, last, gap, gap_at]: [u64; 5]) -> Self {
        Self { count, first: first as i64, last: last as i64, gap, gap_at }
    }

    fn is_consistent(&self) -> bool {
        let Self { count, first, last, gap, gap_at } = *self;
        match count {
            0 => all_zero(&self.to_words()),
            1 => first == last && gap == 0 && gap_at == 0,
            2 => gap == first.abs_diff(last) && gap_at == 0,
            _ => gap_at < count - 1,
        }
    }
}

// Inlined, so that firmware with a climb or a fall alone pays for no shared calls and copies.
impl Fields<12> for TolerantUspon {
    #[inline(always)]
    fn to_words(&self) -> [u64; 12] {
        let Self { tolerance, count, foot, foot_at, top, head, best } = *self;
        [
            count,
            tolerance,
            foot as u64,
            foot_at,
            top as u64,
            head.low as u64,
            head.top as u64,
            head.top_at,
            head.has_ended,
            best.value,
            best.start,
            best.len,
        ]
    }

    #[inline(always)]
    fn from_words(words: [u64; 12]) -> Self {
        let [count, tolerance, foot, foot_at, top, .., value, start, len] = words;
        let [.., low, head_top, top_at, has_ended, _, _, _] = words;
        let head = Head { low: low as i64, top: head_top as i64, top_at, has_ended };
        let best = Answer { value, start, len };
        Self { tolerance, count, foot: foot as i64, foot_at, top: top as i64, head, best }
    }

    #[inline(always)]
    fn is_consistent(&self) -> bool {
        let Self { tolerance, count, foot, foot_at, top, head, best } = *self;
        if count == 0 {
            return all_zero(&self.to_words()[2..]);
        }
        let head_agrees = match head.has_ended {
            0 => head.low == foot && top <= head.top,
            1 => head.low <= head.top.saturating_sub_unsigned(tolerance) && count > 1,
            _ => false,
        };
        head_agrees
            && foot_at < count
            && head.top_at < count
            && foot <= top
            && top.abs_diff(foot) <= best.value
            && climb_fits(&best, count)
    }
}

impl Fields<12> for Fall {
    fn to_words(&self) -> [u64; 12] {
        self.mirrored.to_words()
    }

    fn from_words(words: [u64; 12]) -> Self {
        Self { mirrored: TolerantUspon::from_words(words) }
    }

    fn is_consistent(&self) -> bool {
        self.mirrored.is_consistent()
    }
}

impl Fields<4> for Prices {
    fn to_words(&self) -> [u64; 4] {
        [self.count, self.low as u64, self.low_at, self.last as u64]
    }

    fn from_words([count, low, low_at, last]: [u64; 4]) -> Self {
        Self { count, low: low as i64, low_at, last: last as i64 }
    }

    fn is_consistent(&self) -> bool {
        let Self { count, low, low_at, last } = *self;
        if count == 0 {
            return all_zero(&self.to_words());
        }
        low_at < count && low <= last && (low == last) == (low_at == count - 1)
    }
}

#[inline(never)]
fn all_zero(words: &[u64]) -> bool {
    words.iter().all(|&word| word == 0)
}
