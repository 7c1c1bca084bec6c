//! Takes a machine, and gives its names, its limits and the words for its answer.

use super::display::fixed_point;
use crate::cli::stream::{AnyMachine, Limits};

pub struct Description {
    /// The name in JSON.
    pub problem: &'static str,
    /// What the chart calls the span.
    pub span: &'static str,
    /// What `--explain` says before the span's first value, and between that and its last.
    pub sentence: [&'static str; 2],
    /// What `--explain` says if the span is empty.
    pub no_span: &'static str,
}

pub fn describe(machine: &AnyMachine) -> Description {
    let fall = |problem, before| Description {
        problem,
        span: "largest fall",
        sentence: [before, " to "],
        no_span: "No value is below the one before it, so there is no fall.",
    };
    let trade = |before, between| Description {
        problem: "metoxes2",
        span: "best trade",
        sentence: [before, between],
        no_span: "No purchase makes a profit, so do not buy.",
    };
    match machine {
        AnyMachine::Uspon(_) | AnyMachine::TolerantUspon(_) => Description {
            problem: "uspon",
            span: "largest climb",
            sentence: ["The largest climb runs from ", " to "],
            no_span: "No value is above the one before it, so there is no climb.",
        },
        AnyMachine::Fall(_) => fall("fall", "The largest fall runs from "),
        AnyMachine::PercentFall(_) => {
            fall("percent_fall", "The largest fall in percent runs from ")
        }
        AnyMachine::Metoxes2(_) => {
            trade("Buy just before the change at ", " and sell after the one at ")
        }
        AnyMachine::Prices(_) => trade("Buy at ", ", the lowest price, and sell at "),
        AnyMachine::Pismo(_) => Description {
            problem: "pismo",
            span: "closest pair",
            sentence: ["The closest neighbours are ", " and "],
            no_span: "There is no pair of values.",
        },
    }
}

/// The subcommand and flags that ask for the machine, whose values keep `decimals`.
pub fn command(machine: &AnyMachine, decimals: u32) -> String {
    let tolerant = |name, tolerance| match tolerance {
        u64::MAX => format!("{name} --tolerance any"),
        _ => format!("{name} --tolerance {}", fixed_point(tolerance, decimals)),
    };
    match machine {
        AnyMachine::TolerantUspon(climb) => tolerant("uspon", climb.tolerance()),
        AnyMachine::Fall(fall) => tolerant("fall", fall.tolerance()),
        AnyMachine::PercentFall(_) => "fall --percent".into(),
        AnyMachine::Prices(_) => "metoxes2 --prices".into(),
        _ => describe(machine).problem.into(),
    }
}

/// Those of its contest task, for `--strict`.
pub fn limits(machine: &AnyMachine) -> Option<Limits> {
    let (count, values) = match machine {
        AnyMachine::Uspon(_) => (1..=1_000, 1..=1_000),
        AnyMachine::Metoxes2(_) => (2..=1_000_000, -1_000..=1_000),
        AnyMachine::Pismo(_) => (2..=100_000, -999_999_999..=999_999_999),
        _ => return None,
    };
    Some(Limits { count, values })
}
