//! Passes values to a machine as `--prices`, `--reverse` and `--every` ask.

use std::num::NonZeroU64;

use dripfeed::{Machine, MachineError};

use crate::args::Solve;

#[derive(Default)]
pub struct Series<M> {
    pub machine: M,
    pub prices: bool,
    reverse: bool,
    every: Option<NonZeroU64>,
    last_price: Option<i64>,
}

/// The change to the price at this index of a batch does not fit in `i64`.
pub struct ChangeOverflow(pub usize);

pub struct Outcome {
    pub value: u64,
    pub count: u64,
    /// The first and the last value of the span, counted from 1.
    pub span: Option<[u64; 2]>,
}

impl<M: Machine> Series<M> {
    pub fn new(args: &Solve) -> Self {
        Self {
            prices: args.prices,
            reverse: args.table.reverse,
            every: args.every,
            ..Self::default()
        }
    }

    pub fn of(machine: M) -> Self {
        Self { machine, ..Self::default() }
    }

    /// Whether values may go straight into the machine, without [`Self::take`].
    pub fn is_plain(&self) -> bool {
        !self.prices && !self.reverse && self.every.is_none()
    }

    pub fn count(&self) -> u64 {
        self.machine.count() + u64::from(self.last_price.is_some())
    }

    /// How many values, up to `most`, may come before a running result is due.
    pub fn room(&self, most: usize) -> usize {
        let until_due = self.every.map_or(u64::MAX, |every| every.get() - self.count() % every);
        until_due.min(most as u64) as usize
    }

    pub fn is_due(&self) -> bool {
        self.every.is_some_and(|every| self.count() > 0 && self.count() % every == 0)
    }

    /// Takes the next values in the order of the input, using them as scratch space.
    pub fn take(&mut self, mut values: &mut [i64]) -> Result<(), ChangeOverflow> {
        if self.prices {
            values = self.changes(values)?;
        }
        if self.reverse {
            values.reverse();
            let mut older = M::default();
            older.push_slice(values);
            older.merge(&self.machine).expect("no input is 2⁶⁴ values long");
            self.machine = older;
        } else {
            self.machine.push_slice(values);
        }
        Ok(())
    }

    fn changes<'a>(&mut self, prices: &'a mut [i64]) -> Result<&'a mut [i64], ChangeOverflow> {
        let Some(&first) = prices.first() else { return Ok(prices) };
        let skipped = usize::from(self.last_price.is_none());
        let mut last = self.last_price.unwrap_or(first);
        for (index, slot) in prices.iter_mut().enumerate() {
            let (older, newer) = if self.reverse { (*slot, last) } else { (last, *slot) };
            last = *slot;
            *slot = newer.checked_sub(older).ok_or(ChangeOverflow(index))?;
        }
        self.last_price = Some(last);
        Ok(&mut prices[skipped..])
    }

    pub fn outcome(&self) -> Result<Outcome, MachineError> {
        let answer = self.machine.answer()?;
        // A span of changes lies between prices, so it touches one price more.
        let last = answer.start + answer.len + u64::from(self.prices);
        let span = (answer.len > 0).then_some([answer.start + 1, last]);
        Ok(Outcome { value: answer.value, count: self.count(), span })
    }
}
