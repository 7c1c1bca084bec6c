//! Words the result: plain, explained or as JSON, running or final.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use dripfeed::Machine;

use crate::args::{ResultOptions, named_file};
use crate::message::{no_values, with_help};
use crate::problem::Problem;
use crate::series::{Outcome, Series};
use crate::table::LineFinder;
use crate::{output, progress};

pub struct Report<'a> {
    pub problem: Problem,
    /// The input's name.
    pub name: String,
    /// How many of the answer's digits are decimals.
    pub decimals: u32,
    /// Set for a table in a regular file.
    pub line_finder: Option<LineFinder>,
    options: &'a ResultOptions,
    /// The count of the last result printed.
    printed_at: Option<u64>,
}

impl<'a> Report<'a> {
    pub fn new(problem: Problem, name: String, options: &'a ResultOptions) -> Self {
        Self { problem, name, decimals: 0, line_finder: None, options, printed_at: None }
    }

    /// Prints the running result if one is due and there is an answer.
    pub fn running<M: Machine>(&mut self, series: &Series<M>) -> Result<()> {
        match series.is_due().then(|| series.outcome()) {
            Some(Ok(outcome)) => self.print(&outcome, series.prices),
            _ => Ok(()),
        }
    }

    /// Writes the final result, once the whole input has been checked.
    pub fn finish<M: Machine>(&mut self, series: &Series<M>) -> Result<()> {
        progress::finish();
        if let Some(path) = self.options.save_state.as_deref() {
            if named_file(Some(path)).is_none() && io::stdout().is_terminal() {
                return Err(with_help(
                    "a saved state is binary, and standard output is a terminal",
                    "redirect it, or give --save-state a file",
                ));
            }
            return output::write(Some(path), series.machine.save().as_ref());
        }
        if series.count() == 0 {
            return Err(no_values().context(self.name.clone()));
        }
        self.print(&series.outcome().context(self.name.clone())?, series.prices)
    }

    fn print(&mut self, outcome: &Outcome, prices: bool) -> Result<()> {
        if self.printed_at.replace(outcome.count) == Some(outcome.count) {
            return Ok(());
        }
        let answer = fixed_point(outcome.value, self.decimals);
        let text = if self.options.json {
            self.json(&answer, outcome)?
        } else if self.options.explain {
            format!("{answer}\n{}", self.explanation(outcome, prices)?)
        } else {
            answer
        };
        output::write(self.options.output.as_deref(), (text + "\n").as_bytes())
    }

    fn lines(&mut self, outcome: &Outcome) -> Result<Option<[u64; 2]>> {
        let finder_and_span = self.line_finder.as_mut().zip(outcome.span);
        finder_and_span
            .map(|(finder, span)| finder.lines(span, outcome.count))
            .transpose()
            .context(self.name.clone())
    }

    /// Holds no user's text, so nothing needs escaping.
    fn json(&mut self, answer: &str, outcome: &Outcome) -> Result<String> {
        let fields = |pair: Option<[u64; 2]>, suffix| {
            let [from, to] =
                pair.map_or(["null", "null"].map(String::from), |pair| pair.map(|n| n.to_string()));
            format!(r#","from{suffix}":{from},"to{suffix}":{to}"#)
        };
        let mut places = fields(outcome.span, "");
        if self.line_finder.is_some() {
            places += &fields(self.lines(outcome)?, "_line");
        }
        let (problem, count) = (self.problem.name(), outcome.count);
        Ok(format!(r#"{{"problem":"{problem}","answer":{answer},"count":{count}{places}}}"#))
    }

    fn explanation(&mut self, outcome: &Outcome, prices: bool) -> Result<String> {
        let Some(span) = outcome.span else {
            return Ok(match self.problem {
                Problem::Metoxes2 => "No purchase makes a profit, so do not buy.",
                _ => "No value is above the one before it, so there is no climb.",
            }
            .into());
        };
        let ([from, to], count) = (span, outcome.count);
        let sentence = match self.problem {
            Problem::Uspon => {
                format!("The largest climb runs from value {from} to value {to} of {count}")
            }
            Problem::Pismo => {
                format!("The closest neighbours are values {from} and {to} of {count}")
            }
            Problem::Metoxes2 if prices => {
                format!("Buy on day {from}, at the lowest price, and sell on day {to}")
            }
            Problem::Metoxes2 if from == 1 => {
                format!("Buy before day 1 and sell at the end of day {to}")
            }
            Problem::Metoxes2 => {
                format!("Buy at the end of day {} and sell at the end of day {to}", from - 1)
            }
        };
        Ok(match self.lines(outcome)? {
            Some([from, to]) => format!("{sentence} (lines {from} to {to})."),
            None => sentence + ".",
        })
    }
}

/// `value / 10^decimals`, without trailing zeros.
fn fixed_point(value: u64, decimals: u32) -> String {
    let (unit, width) = (10_u64.pow(decimals), decimals as usize);
    match (value / unit, value % unit) {
        (whole, 0) => whole.to_string(),
        (whole, fraction) => format!("{whole}.{fraction:0width$}").trim_end_matches('0').into(),
    }
}
