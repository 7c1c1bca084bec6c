//! The three problems' names and contest limits.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Problem {
    Uspon,
    Metoxes2,
    Pismo,
}

impl Problem {
    pub fn name(self) -> &'static str {
        match self {
            Self::Uspon => "uspon",
            Self::Metoxes2 => "metoxes2",
            Self::Pismo => "pismo",
        }
    }

    pub fn count_limits(self) -> RangeInclusive<u64> {
        match self {
            Self::Uspon => 1..=1_000,
            Self::Metoxes2 => 2..=1_000_000,
            Self::Pismo => 2..=100_000,
        }
    }

    pub fn value_limits(self) -> RangeInclusive<i64> {
        match self {
            Self::Uspon => 1..=1_000,
            Self::Metoxes2 => -1_000..=1_000,
            Self::Pismo => -999_999_999..=999_999_999,
        }
    }
}
