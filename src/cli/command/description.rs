//! Takes a machine, and gives its names, its limits and the words for its answer.

use crate::cli::stream::{AnyMachine, Limits};

pub struct Description {
    /// The name in JSON.
    pub problem: &'static str,
    /// The subcommand and flags that ask for the machine, apart from its tolerance.
    pub command: &'static str,
    pub tolerance: Option<u64>,
    /// Those of its contest task, for `--strict`.
    pub limits: Option<Limits>,
    /// Whether the answer is in millionths of a percent, and not in the values' units.
    pub is_percent: bool,
    /// What the chart calls the span.
    pub span: &'static str,
    /// What `--explain` says before the span's first value, and between that and its last.
    pub sentence: [&'static str; 2],
    /// What `--explain` says if the span is empty.
    pub no_span: &'static str,
}

const USPON: Description = Description {
    problem: "uspon",
    command: "uspon",
    tolerance: None,
    limits: Some(Limits { count: 1..=1_000, values: 1..=1_000 }),
    is_percent: false,
    span: "largest climb",
    sentence: ["The largest climb runs from ", " to "],
    no_span: "No value is above the one before it, so there is no climb.",
};

const FALL: Description = Description {
    problem: "fall",
    command: "fall",
    tolerance: None,
    limits: None,
    is_percent: false,
    span: "largest fall",
    sentence: ["The largest fall runs from ", " to "],
    no_span: "No value is below the one before it, so there is no fall.",
};

const PERCENT_FALL: Description = Description {
    problem: "percent_fall",
    command: "fall --percent",
    is_percent: true,
    sentence: ["The largest fall in percent runs from ", " to "],
    ..FALL
};

const METOXES2: Description = Description {
    problem: "metoxes2",
    command: "metoxes2",
    tolerance: None,
    limits: Some(Limits { count: 2..=1_000_000, values: -1_000..=1_000 }),
    is_percent: false,
    span: "best trade",
    sentence: ["Buy just before the change at ", " and sell after the one at "],
    no_span: "No purchase makes a profit, so do not buy.",
};

const PRICES: Description = Description {
    command: "metoxes2 --prices",
    limits: None,
    sentence: ["Buy at ", ", the lowest price, and sell at "],
    ..METOXES2
};

const PISMO: Description = Description {
    problem: "pismo",
    command: "pismo",
    tolerance: None,
    limits: Some(Limits { count: 2..=100_000, values: -999_999_999..=999_999_999 }),
    is_percent: false,
    span: "closest pair",
    sentence: ["The closest neighbours are ", " and "],
    no_span: "There is no pair of values.",
};

pub fn describe(machine: &AnyMachine) -> Description {
    match machine {
        AnyMachine::Uspon(_) => USPON,
        AnyMachine::TolerantUspon(climb) => {
            Description { tolerance: Some(climb.tolerance()), limits: None, ..USPON }
        }
        AnyMachine::Fall(fall) => Description { tolerance: Some(fall.tolerance()), ..FALL },
        AnyMachine::PercentFall(_) => PERCENT_FALL,
        AnyMachine::Metoxes2(_) => METOXES2,
        AnyMachine::Prices(_) => PRICES,
        AnyMachine::Pismo(_) => PISMO,
    }
}
