//! A seeded random walk of share prices, from which every generated table takes its numbers.

use std::fmt;

use fastrand::Rng;

/// An amount of money that is not negative. It prints with two decimals.
#[derive(Clone, Copy)]
pub struct Cents(pub u64);

impl Cents {
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }

    pub fn with_decimal_comma(self) -> String {
        format!("{},{:02}", self.0 / 100, self.0 % 100)
    }

    /// Adds 1,000 first, so that every amount has a thousands separator.
    pub fn grouped(self) -> String {
        format!("{},{:03}.{:02}", self.0 / 100_000 + 1, self.0 / 100 % 1000, self.0 % 100)
    }
}

impl fmt::Display for Cents {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{}.{:02}", self.0 / 100, self.0 % 100))
    }
}

/// One second of trading.
pub struct Bar {
    /// Counts from 0.
    pub index: u64,
    /// Unix seconds.
    pub time: u64,
    pub open: Cents,
    pub high: Cents,
    pub low: Cents,
    pub close: Cents,
    pub volume: u64,
    /// Random bits, for a shape's own choices.
    pub random: u64,
}

impl Bar {
    /// An endless series, the same on every call.
    pub fn series() -> impl Iterator<Item = Self> {
        let (mut rng, mut close) = (Rng::with_seed(1), 500_000_u64);
        (0..).map(move |index| {
            let open = close;
            close = (open + rng.u64(..=180)).abs_diff(90);
            Self {
                index,
                time: 1_500_000_000 + index,
                open: Cents(open),
                high: Cents(close + rng.u64(..100)),
                low: Cents(close.abs_diff(rng.u64(..100))),
                close: Cents(close),
                volume: rng.u64(1..1_000_000),
                random: rng.u64(..),
            }
        })
    }

    /// One of `choices`, at random.
    pub fn pick<T: Copy>(&self, choices: &[T]) -> T {
        choices[(self.random % choices.len() as u64) as usize]
    }

    /// A random integer from -1000 to 1000.
    pub fn change(&self) -> i64 {
        (self.random % 2001) as i64 - 1000
    }
}
