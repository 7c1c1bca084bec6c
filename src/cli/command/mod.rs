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
mod progress;
mod report;
mod request;
mod resolve;
mod table_errors;
mod tolerance;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use crate::cli::stream::{self, Content, Destination, Error, Failure, SavedMachine, Series};

use console::Console;
use request::{Request, Run};

/// Why the command ends early.
enum Stop {
    Usage(clap::Error),
    Error(String),
    /// Whoever read standard output has gone, as `head` does.
    ClosedPipe,
}

pub fn main() -> ExitCode {
    match run() {
        Ok(()) | Err(Stop::ClosedPipe) => ExitCode::SUCCESS,
        Err(Stop::Error(words)) => {
            console::say(format_args!("error: {words}"));
            ExitCode::FAILURE
        }
        Err(Stop::Usage(usage)) => {
            // The usage line repeats the program's name as it was given.
            usage
                .to_string()
                .trim_end()
                .split('\n')
                .for_each(|line| console::say(display::escape(line.as_bytes())));
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<(), Stop> {
    match resolve::parse() {
        Ok(Request::Run(run)) => answer(&run),
        Ok(Request::Document(document)) => {
            manual::render(document).and_then(|text| console::print(&text)).map_err(stdout_error)
        }
        Err(help) if !help.use_stderr() => help.print().map_err(stdout_error),
        Err(usage) => Err(Stop::Usage(usage)),
    }
}

fn answer(run: &Run) -> Result<(), Stop> {
    let file_error = |error| file_error(error, run);
    let content = if run.saves_state() { Content::State } else { Content::Result };
    let destination = run.output().map(|path| Destination::new(path, content));
    let destination = destination.transpose().map_err(file_error)?;
    protect_inputs(run, destination.as_ref())?;
    if run.saves_state() && destination.is_none() && io::stdout().is_terminal() {
        return Err(Stop::Error(errors::STATE_ON_TERMINAL.into()));
    }
    let mut console = Console::new(run).map_err(stdout_error)?;
    let outcome = match &run.job {
        Some(job) => stream::solve(job, &run.inputs(), &mut console),
        None => stream::merge(&run.inputs(), &mut console)
            .map(|merged| Series::new(merged.machine, merged.decimals)),
    };
    let (last_shown, findings) = console.close();
    let series = outcome.map_err(|Failure { input, error }| match error {
        Error::Output(error) => stdout_error(error),
        Error::Tolerance { .. } => Stop::Usage(resolve::usage(errors::words(&error, run))),
        error => Stop::Error(format!("{}: {}", run.name(input), errors::words(&error, run))),
    })?;

    let no_answer = |cause| Stop::Error(format!("{}: {cause}", run.name(None)));
    let mut bytes = Vec::new();
    if run.saves_state() {
        // Such a state would spoil every history that it is merged into.
        report::check_sign(&series, run).map_err(no_answer)?;
        bytes = SavedMachine { machine: series.machine, decimals: series.decimals }.save();
    } else {
        report::write(&mut bytes, &series, run, findings.is_within_rounding).map_err(no_answer)?;
        // The last running result may already be the final one.
        if destination.is_none() && last_shown == (series.machine.count(), bytes.clone()) {
            bytes.clear();
        }
        if run.result.explain {
            bytes.extend(report::sources(&findings, run).bytes());
        }
        bytes = chart::add(bytes, &series, run);
    }
    match destination {
        Some(destination) => destination.write(&bytes).map_err(file_error),
        None => console::print(&bytes).map_err(stdout_error),
    }
}

/// Refuses a redirection that would harm an input, such as `--every 1 log >> log`.
fn protect_inputs(run: &Run, destination: Option<&Destination>) -> Result<(), Stop> {
    let is_live = run.has_running_results();
    let Some(input) = stream::harmed_input(destination, &run.inputs(), is_live) else {
        return Ok(());
    };
    let harm = if is_live { "results would be read back from" } else { "result would overwrite" };
    let name = run.name(Some(input));
    Err(Stop::Usage(resolve::usage(format!("the {harm} the input, {name}; write to another file"))))
}

fn file_error(error: io::Error, run: &Run) -> Stop {
    let cause = format!("cannot write {}: {error}", display::name_of(run.output()));
    Stop::Error(match error.kind() {
        io::ErrorKind::AlreadyExists => {
            display::with_help(cause, "name another file to write, or delete this one first")
        }
        _ => cause,
    })
}

fn stdout_error(error: io::Error) -> Stop {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Stop::ClosedPipe,
        _ => Stop::Error(format!("cannot write to standard output: {error}")),
    }
}
