//! Turns the command line into a job, and its outcome into words.

mod args;
mod chart;
mod console;
mod description;
mod display;
mod doubt_words;
mod errors;
mod file_arguments;
mod manual;
mod notices;
mod report;
mod request;
mod table_errors;
mod tolerance;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use crate::Kernel;
use crate::cli::stream::{self, Content, Destination, Error, Failure};
use args::{Request, Run};
use console::Console;
use display::{escape, name_of, with_help};

/// Why the command ends early.
enum Stop {
    Usage(String),
    Error(String),
    /// Whoever read standard output has gone, as `head` does.
    ClosedPipe,
}

pub fn main() -> ExitCode {
    let (status, words) = match run() {
        Ok(()) | Err(Stop::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Stop::Error(words)) => (1, words),
        Err(Stop::Usage(words)) => (2, words),
    };
    console::say(format_args!("error: {words}"));
    status.into()
}

fn run() -> Result<(), Stop> {
    force_kernel().map_err(|cause| Stop::Usage(format!("DRIPFEED_KERNEL: {cause}")))?;
    let printed = match args::parse() {
        Ok(Request::Run(run)) => return answer(&run),
        Ok(Request::Document(document)) => manual::render(&document).and_then(console::print),
        Err(help) if !help.use_stderr() => help.print(),
        Err(usage) => usage.exit(),
    };
    printed.map_err(stdout_error)
}

fn force_kernel() -> Result<(), String> {
    let name = std::env::var_os("DRIPFEED_KERNEL").unwrap_or_default().into_encoded_bytes();
    match Kernel::ALL.iter().find(|kernel| name == kernel.name().as_bytes()) {
        Some(kernel) => kernel.force().map_err(|error| error.to_string()),
        None if name.is_empty() => Ok(()),
        None => Err(format!("\"{}\" is not portable, avx2, avx512 or neon", escape(name))),
    }
}

fn answer(run: &Run) -> Result<(), Stop> {
    run.check().map_err(Stop::Usage)?;
    let destination = destination(run)?;
    let mut console = Console::new(run).map_err(stdout_error)?;
    let outcome = match run.job() {
        Some(job) => stream::solve(&job, &run.inputs, &mut console),
        None => stream::merge(&run.inputs, &mut console),
    };
    let series = outcome.map_err(|Failure { input, error }| match error {
        Error::Output(error) => stdout_error(error),
        Error::Tolerance { .. } => Stop::Usage(errors::words(&error, run)),
        error => Stop::Error(format!("{}: {}", run.name(input), errors::words(&error, run))),
    })?;

    let no_answer = |cause| Stop::Error(format!("{}: {cause}", run.name(None)));
    let bytes = if run.saves_state() {
        drop(console);
        // Such a state would spoil every history that it is merged into.
        report::check_sign(&series, run).map_err(no_answer)?;
        stream::save(&series)
    } else {
        chart::add(console.final_result(&series).map_err(no_answer)?, &series, run).into()
    };
    match destination {
        Some(destination) => destination.write(&bytes).map_err(|error| file_error(error, run)),
        None => console::print(bytes).map_err(stdout_error),
    }
}

/// `None` is standard output. Refuses one that would harm an input, as `--every 1 log >> log` would.
fn destination(run: &Run) -> Result<Option<Destination>, Stop> {
    let content = if run.saves_state() { Content::State } else { Content::Result };
    let destination = run.output().map(|path| Destination::new(path, content));
    let destination = destination.transpose().map_err(|error| file_error(error, run))?;
    let is_live = run.every.is_some();
    let harm = if is_live { "results would be read back from" } else { "result would overwrite" };
    if let Some(input) = stream::harmed_input(destination.as_ref(), &run.inputs, is_live) {
        let name = run.name(Some(input));
        return Err(Stop::Usage(format!("the {harm} the input, {name}; write to another file")));
    }
    if run.saves_state() && destination.is_none() && io::stdout().is_terminal() {
        let cause = "a saved state is binary, and standard output is a terminal";
        return Err(Stop::Error(with_help(cause, "redirect it, or give --save-state a file")));
    }
    Ok(destination)
}

fn file_error(error: io::Error, run: &Run) -> Stop {
    let help = match error.kind() {
        io::ErrorKind::AlreadyExists => "name another file to write, or delete this one first",
        _ => "",
    };
    Stop::Error(with_help(format!("cannot write {}: {error}", name_of(run.output())), help))
}

fn stdout_error(error: io::Error) -> Stop {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Stop::ClosedPipe,
        _ => Stop::Error(format!("cannot write to standard output: {error}")),
    }
}
