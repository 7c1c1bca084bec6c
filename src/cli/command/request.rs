//! What the user has asked for, and the names of its inputs and rows in messages.

use std::path::Path;

use super::args::{Document, ResultFlags};
use super::display::name_of;
use crate::cli::stream::{Job, Place};
use crate::cli::table;

pub enum Request {
    Run(Box<Run>),
    Document(Document),
}

pub struct Run {
    /// The subcommand as it was typed, such as `drawdown` or `fall`.
    pub command: String,
    /// `None` merges states.
    pub job: Option<Job>,
    pub files: Vec<&'static Path>,
    pub result: ResultFlags,
}

impl Run {
    pub fn command(&self) -> &str {
        &self.command
    }

    /// `None` is standard input.
    pub fn inputs(&self) -> Vec<Option<&Path>> {
        if self.files.is_empty() {
            vec![None]
        } else {
            self.files.iter().map(|path| named_file(path)).collect()
        }
    }

    /// `None` is standard output.
    pub fn output(&self) -> Option<&Path> {
        self.result.output.as_deref().or(self.result.save_state.as_deref()).and_then(named_file)
    }

    pub fn saves_state(&self) -> bool {
        self.result.save_state.is_some()
    }

    /// Whether a chart is to be written as SVG.
    pub fn wants_picture(&self) -> bool {
        self.output().is_some_and(|path| has_suffix(path, "svg"))
    }

    pub fn table(&self) -> Option<&table::Options> {
        self.job.as_ref()?.table()
    }

    pub fn decimals(&self) -> u32 {
        self.job.as_ref().map_or(0, Job::decimals)
    }

    /// Whether results are printed while the input is still being read.
    pub fn has_running_results(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.every.is_some())
    }

    pub fn has_several_inputs(&self) -> bool {
        self.files.len() > 1
    }

    pub fn path(&self, input: usize) -> &Path {
        self.files.get(input).copied().unwrap_or(Path::new("-"))
    }

    /// The row's line, and its file if there are several.
    pub fn row(&self, place: &Place) -> String {
        let file =
            self.has_several_inputs().then(|| format!(" of {}", self.name(Some(place.input))));
        format!("line {}{}", place.line, file.unwrap_or_default())
    }

    /// Of one input, or of all together. It is escaped.
    pub fn name(&self, input: Option<usize>) -> String {
        match input {
            None if self.job.is_none() => "the merged states".into(),
            None if self.has_several_inputs() => format!("the {} files", self.files.len()),
            _ => name_of(named_file(self.path(input.unwrap_or(0)))),
        }
    }
}

fn named_file(path: &Path) -> Option<&Path> {
    (path.as_os_str() != "-").then_some(path)
}

pub fn has_suffix(path: &Path, suffix: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(suffix))
}
