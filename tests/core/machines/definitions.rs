//! Each problem by brute force, straight from its statement.

use std::cmp::{Ordering, Reverse};

use dripfeed::{
    Answer, Fall, MachineError, Metoxes2, PercentFall, Pismo, Prices, TolerantUspon, Uspon,
};

use super::Tested;

type Outcome = Result<Answer, MachineError>;

/// Every range of two or more values, with its start: the first to end first, then the shortest.
fn ranges(values: &[i64]) -> impl Iterator<Item = (usize, &[i64])> {
    (2..=values.len())
        .flat_map(move |end| (0..end - 1).rev().map(move |start| (start, &values[start..end])))
}

fn answer(value: u64, start: usize, span: &[i64]) -> Answer {
    Answer { value, start: start as u64, len: span.len() as u64 }
}

/// What counts as one climb: times `sign`, every value exceeds each earlier one by `least` or more.
struct Climb {
    sign: i128,
    least: i128,
}

impl Climb {
    const STRICT: Self = Self { sign: 1, least: 1 };

    fn tolerant(sign: i128, tolerance: u64) -> Self {
        Self { sign, least: -i128::from(tolerance) }
    }

    fn rise(&self, from: i64, to: i64) -> i128 {
        self.sign * (i128::from(to) - i128::from(from))
    }

    fn is_one(&self, range: &[i64]) -> bool {
        (0..range.len()).all(|later| {
            range[..later].iter().all(|&earlier| self.rise(earlier, range[later]) >= self.least)
        })
    }

    fn largest(&self, values: &[i64]) -> Outcome {
        let climbs = ranges(values).filter_map(|(start, range)| {
            let size = self.rise(range[0], range[range.len() - 1]);
            (size > 0 && self.is_one(range)).then(|| answer(size as u64, start, range))
        });
        Ok(climbs.min_by_key(|climb| Reverse(climb.value)).unwrap_or_default())
    }

    /// In the longest suffix that is one climb, from its last lowest value.
    fn current(&self, values: &[i64]) -> Answer {
        let suffix = (0..).find(|&start| self.is_one(&values[start..])).unwrap()..values.len();
        let foot = suffix.rev().min_by_key(|&at| self.rise(0, values[at])).unwrap_or(0);
        let span = &values[foot..];
        match span.iter().map(|&value| self.rise(span[0], value)).max() {
            None | Some(0) => Answer::default(),
            Some(size) => answer(size as u64, foot, span),
        }
    }
}

impl Tested for Uspon {
    const SIZE: usize = 80;
    const NUMBER: u8 = 1;
    const GOLDEN_STATE: &[u8] = include_bytes!("../../data/states/uspon-v1.state");

    fn by_definition(&self, values: &[i64]) -> Outcome {
        Climb::STRICT.largest(values)
    }

    fn currents(&self, values: &[i64]) -> Option<[Answer; 2]> {
        Some([self.current(), Climb::STRICT.current(values)])
    }
}

impl Tested for TolerantUspon {
    const SIZE: usize = 96;
    const NUMBER: u8 = 4;
    const GOLDEN_STATE: &[u8] = include_bytes!("../../data/states/tolerant-uspon-v1.state");

    fn by_definition(&self, values: &[i64]) -> Outcome {
        Climb::tolerant(1, self.tolerance()).largest(values)
    }

    fn currents(&self, values: &[i64]) -> Option<[Answer; 2]> {
        Some([self.current(), Climb::tolerant(1, self.tolerance()).current(values)])
    }
}

impl Tested for Fall {
    const SIZE: usize = 96;
    const NUMBER: u8 = 6;
    const GOLDEN_STATE: &[u8] = include_bytes!("../../data/states/fall-v1.state");

    fn by_definition(&self, values: &[i64]) -> Outcome {
        Climb::tolerant(-1, self.tolerance()).largest(values)
    }

    fn currents(&self, values: &[i64]) -> Option<[Answer; 2]> {
        Some([self.current(), Climb::tolerant(-1, self.tolerance()).current(values)])
    }
}

impl Tested for PercentFall {
    const SIZE: usize = 80;
    const NUMBER: u8 = 7;
    const GOLDEN_STATE: &[u8] = include_bytes!("../../data/states/percent-fall-v1.state");
    const GOLDEN: &[i64] = &[7, 3, 1 << 62, 9, i64::MAX, i64::MAX, 40, 5, 1000];

    fn by_definition(&self, values: &[i64]) -> Outcome {
        if values.iter().any(|&value| value < 0) {
            return Err(MachineError::NegativeValue);
        }
        let falls = ranges(values).filter_map(|(start, range)| {
            let (from, to) = (i128::from(range[0]), i128::from(range[range.len() - 1]));
            (to < from).then_some((from - to, from, start, range))
        });
        let steepest = falls.min_by(|a, b| (b.0 * a.1).cmp(&(a.0 * b.1)));
        let Some((drop, from, start, range)) = steepest else { return Ok(Answer::default()) };
        let (floor, remainder) = (drop * 100_000_000 / from, drop * 100_000_000 % from);
        let value = match (2 * remainder).cmp(&from) {
            Ordering::Less => floor,
            Ordering::Equal => floor + floor % 2,
            Ordering::Greater => floor + 1,
        };
        Ok(answer(value as u64, start, range))
    }
}

impl Tested for Metoxes2 {
    const SIZE: usize = 48;
    const NUMBER: u8 = 2;
    const GOLDEN_STATE: &[u8] = include_bytes!("../../data/states/metoxes2-v1.state");

    fn by_definition(&self, changes: &[i64]) -> Outcome {
        // The profit of a purchase after which the price stays above what was paid.
        let profit = |bought: usize| {
            changes[bought..].iter().try_fold(0, |gain, &change| {
                Some(gain + i128::from(change)).filter(|&gain| gain > 0)
            })
        };
        match (0..changes.len()).filter_map(|bought| Some((profit(bought)?, bought))).max() {
            Some((profit, bought)) => Ok(answer(
                profit.try_into().or(Err(MachineError::AnswerOverflow))?,
                bought,
                &changes[bought..],
            )),
            None => Ok(Answer::default()),
        }
    }
}

impl Tested for Prices {
    const SIZE: usize = 32;
    const NUMBER: u8 = 5;
    const GOLDEN_STATE: &[u8] = include_bytes!("../../data/states/prices-v1.state");

    fn by_definition(&self, prices: &[i64]) -> Outcome {
        let last = prices.last().copied().unwrap_or_default();
        let trades = (0..prices.len())
            .filter(|&bought| prices[bought] < last)
            .map(|bought| answer(last.abs_diff(prices[bought]), bought, &prices[bought..]));
        Ok(trades.max_by_key(|trade| (trade.value, trade.start)).unwrap_or_default())
    }
}

impl Tested for Pismo {
    const SIZE: usize = 40;
    const NUMBER: u8 = 3;
    const GOLDEN_STATE: &[u8] = include_bytes!("../../data/states/pismo-v1.state");

    fn by_definition(&self, values: &[i64]) -> Outcome {
        let spread =
            |range: &[i64]| range.iter().max().unwrap().abs_diff(*range.iter().min().unwrap());
        let spreads = ranges(values).map(|(start, range)| answer(spread(range), start, range));
        spreads.min_by_key(|range| (range.value, range.len)).ok_or(MachineError::TooFewValues)
    }
}
