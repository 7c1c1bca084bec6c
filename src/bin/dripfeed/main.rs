//! The `dripfeed` command. Bytes flow one way: `input`, then `list` or `table`, then `series`,
//! `report` and `output`.

mod args;
mod input;
mod list;
mod manual;
mod merge;
mod message;
mod output;
mod problem;
mod progress;
mod regular_file;
mod report;
mod series;
mod table;

use std::process::ExitCode;

use anyhow::Result;
use dripfeed::{Machine, Metoxes2, Pismo, Uspon};

use args::{Command, Solve};
use input::Input;
use problem::Problem;
use report::Report;

fn main() -> ExitCode {
    let outcome = match args::parse() {
        Ok(command) => run(command),
        Err(help) if !help.use_stderr() => help.print().map_err(output::stdout_error),
        Err(usage) => {
            message::usage_error(&usage.to_string());
            return ExitCode::from(2);
        }
    };
    progress::finish();
    match outcome {
        Err(error) if !error.is::<output::ClosedPipe>() => {
            message::error(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Uspon(args) => solve::<Uspon>(Problem::Uspon, &args),
        Command::Metoxes2(args) => solve::<Metoxes2>(Problem::Metoxes2, &args),
        Command::Pismo(args) => solve::<Pismo>(Problem::Pismo, &args),
        Command::Merge(args) => merge::run(&args),
        Command::Generate { document } => output::write(None, &document.render()?),
    }
}

fn solve<M: Machine>(problem: Problem, args: &Solve) -> Result<()> {
    if args.every.is_none() {
        progress::enable();
    }
    let input = Input::open(args.file.as_deref())?;
    let mut report = Report::new(problem, input.name.clone(), &args.result);
    match &args.table.column {
        Some(column) => table::solve::<M>(input, column, args, &mut report),
        None => list::solve::<M>(input, args, &mut report),
    }
}
