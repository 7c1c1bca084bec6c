//! What a run's flags ask for: its job, and the names of its inputs and rows in messages.

use std::path::Path;

use super::args::Run;
use super::description::limits;
use super::display::{name_of, when, with_help};
use super::file_arguments::{MAX_FILES, named_file};
use crate::cli::stream::{self, AnyMachine, Format, Job, ListOptions, Place};
use crate::cli::table;

/// Whoever names such a file expects an image, and would get text.
const OTHER_IMAGES: &str = "avif bmp emf eps gif heic jpeg jpg pdf png svgz tif tiff webp";

impl Run {
    /// Finds the usage errors that clap cannot.
    pub fn check(&self) -> Result<(), String> {
        if self.inputs.len() > MAX_FILES {
            return Err(with_help(
                format!("a run takes at most {MAX_FILES} files"),
                "save a state for each group of them, and merge those: printf '%s\\0' FILES | xargs -0 dripfeed COMMAND OPTIONS --save-state - > states && dripfeed merge states",
            ));
        }
        if let Some((flag, owners)) = self.misplaced_flag() {
            return Err(format!("{} takes no {flag}, which is for {owners}", self.command));
        }
        if self.percent && self.tolerance.flatten().is_some() {
            return Err("--percent takes no --tolerance other than any".into());
        }
        let Some(output) = self.output() else { return Ok(()) };
        if let Some(suffix) = OTHER_IMAGES.split(' ').find(|suffix| self.draws_as(suffix)) {
            let cause = format!("a chart cannot be written as .{suffix}");
            let svg = name_of(Some(&output.with_extension("svg")));
            return Err(format!("{cause}; for a picture, write {svg}"));
        }
        // A merged state may replace one of its parts, which it contains; nothing else may.
        let may_replace = self.machine.is_none() && self.saves_state();
        if !may_replace && stream::replaces_input(output, &self.inputs) {
            return Err(format!("the result would replace the input, {}", name_of(Some(output))));
        }
        Ok(())
    }

    /// A flag that only other problems take, and those problems.
    fn misplaced_flag(&self) -> Option<(&str, &str)> {
        use AnyMachine::{Metoxes2, PercentFall, Pismo, Prices};
        let machine = self.machine?;
        if self.prices && !matches!(machine, Prices(_)) {
            Some(("--prices", "profit"))
        } else if self.percent && !matches!(machine, PercentFall(_)) {
            Some(("--percent", "drawdown"))
        } else if self.tolerance.is_some() && matches!(machine, Metoxes2(_) | Prices(_) | Pismo(_))
        {
            Some(("--tolerance", "climb and drawdown"))
        } else if self.strict && limits(&machine).is_none() {
            Some(("--strict", "the contest tasks: uspon, metoxes2 and pismo"))
        } else {
            None
        }
    }

    /// `None` merges states.
    pub fn job(&self) -> Option<Job> {
        let Self { no_count, commas, decimals, .. } = *self;
        let (machine, table) = (self.machine?, self.table.clone());
        let format = match table.column {
            None => Format::List(ListOptions { no_count, commas, decimals }),
            Some(column) => Format::Table(table::Options {
                column,
                label: table.label,
                filters: table.filters,
                lines: table.lines,
                delimiter: table.delimiter,
                mark: table.decimal_mark,
                decimals,
                missing: table.missing,
                skip_bad: table.skip_bad,
                allows_times: matches!(machine, AnyMachine::Pismo(_)),
            }),
        };
        Some(Job {
            tolerance: self.tolerance.flatten(),
            limits: limits(&machine).filter(|_| self.strict),
            reverse: table.reverse,
            as_is: table.as_is,
            saves_state: self.saves_state(),
            says_changes: self.command == "metoxes2",
            chart: self.chart,
            every: self.every,
            threads: self.threads,
            ..Job::new(machine, format)
        })
    }

    /// `None` is standard output.
    pub fn output(&self) -> Option<&Path> {
        self.result.output.as_deref().or(self.result.save_state.as_deref()).and_then(named_file)
    }

    pub fn saves_state(&self) -> bool {
        self.result.save_state.is_some()
    }

    /// Whether a chart goes to a file with this suffix.
    pub fn draws_as(&self, suffix: &str) -> bool {
        let own = self.output().and_then(Path::extension);
        self.chart && own.is_some_and(|own| own.eq_ignore_ascii_case(suffix))
    }

    /// The row's line, and its file if there are several.
    pub fn row(&self, place: &Place) -> String {
        let file = when(self.inputs.len() > 1, format!(" of {}", self.name(Some(place.input))));
        format!("line {}{file}", place.line)
    }

    /// Of one input, or of all together. It is escaped.
    pub fn name(&self, input: Option<usize>) -> String {
        match input {
            None if self.machine.is_none() => "the merged states".into(),
            None if self.inputs.len() > 1 => format!("the {} files", self.inputs.len()),
            _ => name_of(self.inputs[input.unwrap_or(0)]),
        }
    }
}
