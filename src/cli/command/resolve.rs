//! Resolves the command line into plain values, before any work starts.

use std::env;
use std::path::{Path, PathBuf};

use crate::cli::stream::{self, AnyMachine, Format, Job, ListOptions};
use crate::cli::table;
use crate::{Fall, Kernel, Metoxes2, PercentFall, Pismo, Prices, TolerantUspon, Uspon};
use clap::error::{ContextValue, ErrorKind};
use clap::{CommandFactory, FromArgMatches};

use super::args::{Cli, Command, Merge, Solve};
use super::description::describe;
use super::display::{escape, with_help};
use super::file_arguments::{self, MAX_FILES};
use super::request::{Request, Run, has_suffix};
use super::tolerance;

/// Whoever names such a file expects an image, and would get text.
const OTHER_IMAGES: [&str; 14] = [
    "avif", "bmp", "emf", "eps", "gif", "heic", "jpeg", "jpg", "pdf", "png", "svgz", "tif", "tiff",
    "webp",
];

pub fn parse() -> Result<Request, clap::Error> {
    force_kernel().map_err(|cause| usage(format!("DRIPFEED_KERNEL: {cause}")))?;
    let version = format!("{} ({} kernel)", env!("CARGO_PKG_VERSION"), Kernel::current());
    let cli = Cli::command().version(&*version.leak());
    let (arguments, held_files) = file_arguments::shorten(&cli).ok_or_else(too_many_files)?;
    // clap reports a subcommand's first name only. No option can stand before the one typed.
    let command = arguments.get(1).map(|word| word.display().to_string()).unwrap_or_default();
    let cli = cli.mut_subcommands(|subcommand| called(subcommand, &command));
    let matches = cli.try_get_matches_from(arguments).map_err(escape_arguments)?;
    let solving = |machine, args| solving(&command, machine, args).map_err(usage);
    let mut run = match Cli::from_arg_matches(&matches)?.command {
        Command::Generate { document } => return Ok(Request::Document(document)),
        Command::Merge(Merge { files, result }) => {
            Run { command, job: None, files: kept(files), result }
        }
        Command::Climb(args) => {
            solving(AnyMachine::TolerantUspon(TolerantUspon::new(u64::MAX)), args)?
        }
        Command::Fall(args) => solving(AnyMachine::Fall(Fall::new(u64::MAX)), args)?,
        Command::Metoxes2(args) => solving(AnyMachine::Metoxes2(Metoxes2::new()), args)?,
        Command::Pismo(args) => solving(AnyMachine::Pismo(Pismo::new()), args)?,
        Command::Uspon(args) => solving(AnyMachine::Uspon(Uspon::new()), args)?,
    };
    run.files = held_files.restore(run.files).ok_or_else(too_many_files)?;
    if let Some(job) = run.job.as_ref().filter(|job| !job.chooses_decimals()) {
        let decimals = job.decimals();
        job.machine_at(decimals).map_err(|it| usage(tolerance::unfit(it, decimals)))?;
    }
    if let Some(output) = run.output().filter(|_| run.job.as_ref().is_some_and(|job| job.chart)) {
        check_chart_name(output).map_err(usage)?;
    }
    // A merged state may replace one of its parts, which it contains; nothing else may.
    if let Some(output) = run.output().filter(|_| run.job.is_some() || !run.saves_state())
        && stream::replaces_input(output, &run.inputs())
    {
        return Err(usage(format!("the result would replace the input, {}", output.display())));
    }
    Ok(Request::Run(Box::new(run)))
}

/// Keeps the few files that clap has seen for as long as the other arguments.
fn kept(files: Vec<PathBuf>) -> Vec<&'static Path> {
    files.into_iter().map(|file| &*file.leak()).collect()
}

fn too_many_files() -> clap::Error {
    let cause = format!("a run takes at most {MAX_FILES} files");
    let help = "save a state for each group of them, and merge those: printf '%s\\0' FILES | xargs -0 dripfeed COMMAND OPTIONS --save-state - > states && dripfeed merge states";
    clap::Error::raw(ErrorKind::TooManyValues, with_help(cause, help))
}

/// Refuses a file whose name promises an image that cannot be drawn.
fn check_chart_name(path: &Path) -> Result<(), String> {
    let Some(suffix) = OTHER_IMAGES.iter().find(|suffix| has_suffix(path, suffix)) else {
        return Ok(());
    };
    let svg = path.with_extension("svg");
    Err(format!("a chart cannot be written as .{suffix}; for a picture, write {}", svg.display()))
}

/// Makes the usage line say `name`, if that is an alias of the subcommand.
fn called(subcommand: clap::Command, name: &str) -> clap::Command {
    if subcommand.get_all_aliases().any(|alias| alias == name) {
        return subcommand.override_usage(format!("dripfeed {name} [OPTIONS] [FILE]..."));
    }
    subcommand
}

/// `machine` is the one that `command` uses when no flag chooses another.
fn solving(command: &str, machine: AnyMachine, args: Solve) -> Result<Run, String> {
    let Solve { decimals, list, table, result, .. } = args;
    let format = match table.column {
        None => {
            Format::List(ListOptions { no_count: list.no_count, commas: list.commas, decimals })
        }
        Some(column) => Format::Table(table::Options {
            label: table.label,
            filters: table.filters,
            lines: table.lines,
            delimiter: table.delimiter,
            mark: table.decimal_mark,
            decimals,
            missing: table.missing,
            skip_bad: table.skip_bad,
            allows_times: matches!(machine, AnyMachine::Pismo(_)),
            ..table::Options::new(column)
        }),
    };
    let mut job = Job {
        reverse: table.reverse,
        as_is: table.as_is,
        saves_state: result.save_state.is_some(),
        says_changes: command == "metoxes2",
        chart: args.chart,
        every: args.every,
        threads: args.threads,
        ..Job::new(machine, format)
    };
    let refuse = |flag, owners| Err(format!("{command} takes no {flag}, which is for {owners}"));
    if args.prices {
        let AnyMachine::Metoxes2(_) = machine else { return refuse("--prices", "profit") };
        job.machine = AnyMachine::Prices(Prices::new());
    }
    if let Some(text) = args.tolerance {
        job.machine = match machine {
            AnyMachine::Uspon(_) => AnyMachine::TolerantUspon(TolerantUspon::new(u64::MAX)),
            AnyMachine::TolerantUspon(_) | AnyMachine::Fall(_) => machine,
            _ => return refuse("--tolerance", "climb and drawdown"),
        };
        job.tolerance = tolerance::parse(&text)?;
    }
    if args.percent {
        let AnyMachine::Fall(_) = machine else { return refuse("--percent", "drawdown") };
        if job.tolerance.is_some() {
            return Err("--percent takes no --tolerance other than any".into());
        }
        job.machine = AnyMachine::PercentFall(PercentFall::new());
    }
    job.limits = describe(&job.machine).limits.filter(|_| list.strict);
    if list.strict && job.limits.is_none() {
        return refuse("--strict", "the contest tasks: uspon, metoxes2 and pismo");
    }
    Ok(Run { command: command.into(), job: Some(job), files: kept(args.files), result })
}

fn force_kernel() -> Result<(), String> {
    let Some(name) = env::var_os("DRIPFEED_KERNEL").filter(|name| !name.is_empty()) else {
        return Ok(());
    };
    match Kernel::ALL.iter().find(|kernel| name == kernel.name()) {
        Some(kernel) => kernel.force().map_err(|error| error.to_string()),
        None => Err(format!("\"{}\" is not portable, avx2, avx512 or neon", name.display())),
    }
}

/// A usage error of one line. `message` may quote the user's text as it is.
pub fn usage(message: String) -> clap::Error {
    clap::Error::raw(ErrorKind::InvalidValue, escape(message.as_bytes()))
}

/// Escapes the arguments that clap's error quotes. Once the error has been formatted, a newline in
/// an argument cannot be told from clap's own.
fn escape_arguments(mut error: clap::Error) -> clap::Error {
    let escaped = |value: &ContextValue| match value {
        ContextValue::String(text) => Some(ContextValue::String(escape(text.as_bytes()))),
        ContextValue::StyledStrs(tips) => Some(ContextValue::StyledStrs(
            tips.iter().map(|tip| escape(tip.to_string().as_bytes()).into()).collect(),
        )),
        _ => None,
    };
    let context: Vec<_> =
        error.context().filter_map(|(kind, value)| Some((kind, escaped(value)?))).collect();
    for (kind, value) in context {
        error.insert(kind, value);
    }
    error
}
