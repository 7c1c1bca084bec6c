//! The command line. Help, completions and the man page all come from this definition.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ContextValue};
use clap::{Args, CommandFactory, FromArgMatches, Parser};

use super::{display, file_arguments, tolerance};
use crate::cli::stream::{AnyMachine, MAX_DECIMALS};
use crate::cli::table::{Column, Delimiter, Lines, Mark, Where};
use crate::{Fall, Kernel, Metoxes2, PercentFall, Pismo, Prices, TolerantUspon, Uspon};

const EXAMPLES: &str = "\
Examples:
  The largest hill of a ride, ignoring dips of up to 5:
    dripfeed climb track.csv --column altitude --tolerance 5 --explain
  The best trade, buying on any day and selling on any later one:
    dripfeed climb prices.csv --column close --label date --explain
  The worst drawdown in percent, with a chart:
    dripfeed drawdown prices.csv --column close --percent --label date --chart
  The closest two consecutive events:
    dripfeed closest events.csv --column time --json
  A plain list of integers:
    echo 1 2 1 4 6 | dripfeed climb --no-count

`dripfeed COMMAND --help` lists a command's options.
Exit status: 0 for an answer, 1 for bad input or an I/O error, 2 for bad usage.
DRIPFEED_KERNEL=portable|avx2|avx512|neon overrides the choice of CPU instructions.";

/// Find the largest climb or fall, the best trade or the closest pair in a series of any length
#[derive(Parser)]
#[command(name = "dripfeed", bin_name = "dripfeed", after_help = EXAMPLES, max_term_width = 100)]
pub enum Cli {
    /// Find the largest climb, from a low to a later high. That is also the best trade
    #[command(mut_arg("strict", |arg| arg.hide(true)))]
    #[command(after_help = "Example, which prints 7:\n  echo 1 5 4 8 | dripfeed climb --no-count")]
    Climb(Run),
    /// Find the largest fall. By default that is the maximum drawdown, from a peak to a later low
    #[command(visible_alias = "drawdown")]
    #[command(mut_arg("percent", |arg| arg.hide(false)), mut_arg("strict", |arg| arg.hide(true)))]
    #[command(after_help = "Example, which prints 5:\n  echo 10 12 7 9 | dripfeed fall --no-count")]
    Fall(Run),
    /// Find the best profit if you must sell on the last day, from price changes or --prices
    #[command(visible_alias = "profit", mut_arg("tolerance", |arg| arg.hide(true)))]
    #[command(mut_arg("prices", |arg| arg.hide(false)))]
    #[command(after_help = "Example, which prints 3:\n  echo -5 3 | dripfeed profit --no-count")]
    Metoxes2(Run),
    /// Find the smallest difference between two consecutive values or times
    #[command(visible_alias = "closest", mut_arg("tolerance", |arg| arg.hide(true)))]
    #[command(after_help = "Example, which prints 2:\n  echo 9 1 3 | dripfeed closest --no-count")]
    Pismo(Run),
    /// Find the largest climb by the contest's rule, where any flat or dip ends it
    #[command(alias = "upson")]
    #[command(mut_arg("tolerance", |arg| arg.help("Let a climb continue through equal values and dips of up to D, as `climb` does")))]
    #[command(after_help = "Example, which prints 4:\n  echo 1 5 4 8 | dripfeed uspon --no-count")]
    Uspon(Run),
    /// Combine files from --save-state, in the order given, and answer for the whole series
    #[command(after_help = "Example:\n  dripfeed merge monday.state tuesday.state")]
    Merge {
        /// Files written by --save-state [default: standard input]
        #[arg(id = "files", value_name = "STATE_FILE")]
        _files: Vec<PathBuf>,

        #[command(flatten)]
        result: ResultFlags,
    },
    /// Print the man page, or completions for a shell
    Generate {
        /// What to print
        #[arg(value_parser = ["man", "bash", "zsh", "fish"])]
        document: String,
    },
}

#[derive(Args, Default)]
pub struct Run {
    /// The subcommand as it was typed, such as `drawdown` or `fall`.
    #[arg(skip)]
    pub command: String,

    /// The empty machine that the subcommand and its flags choose. `None` merges states.
    #[arg(skip)]
    pub machine: Option<AnyMachine>,

    /// The files, which clap only documents. `None` is standard input.
    #[arg(skip)]
    pub inputs: Vec<Option<&'static Path>>,

    /// A table (see --column), or a list of integers that starts with their count (see --no-count). Several files are read as one series [default: standard input]
    #[arg(id = "files", value_name = "FILE")]
    _files: Vec<PathBuf>,

    /// Read the values as prices rather than price changes (profit only)
    #[arg(long, conflicts_with = "strict", hide = true)]
    pub prices: bool,

    /// Find the largest fall in percent of its peak, as for share prices (drawdown only)
    #[arg(long, hide = true)]
    pub percent: bool,

    /// End a climb when the values dip by more than D, in their own units, or a fall when they rebound by more. With `any`, nothing ends it [default: any]
    #[arg(long, value_name = "D|any", conflicts_with = "strict", allow_hyphen_values = true)]
    #[arg(value_parser = tolerance::parse)]
    pub tolerance: Option<tolerance::OrAny>,

    /// Round the values to K decimal places, from 0 to 18 [default: 6 for a table; a list must hold integers]
    #[arg(long, value_name = "K", conflicts_with = "strict")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DECIMALS)))]
    pub decimals: Option<u32>,

    /// Also print the result so far after every N values, for live input
    #[arg(long, value_name = "N", conflicts_with_all = ["output", "save_state", "reverse"])]
    pub every: Option<NonZeroU64>,

    /// Use up to N threads on a large file [default: the number of cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// Draw the series below the answer, and mark where the answer lies. With -o NAME.svg, draw it as a picture
    #[arg(long, conflicts_with_all = ["json", "every", "save_state"], help_heading = "Output")]
    pub chart: bool,

    #[command(flatten, next_help_heading = "Output")]
    pub result: ResultFlags,

    /// Read the first number as a value, not as the count of values
    #[arg(long, help_heading = "Lists")]
    pub no_count: bool,

    /// With --no-count, let commas separate values, so that 1,5 is two
    #[arg(long, requires = "no_count", help_heading = "Lists")]
    pub commas: bool,

    /// Reject a count or a value outside the limits of the original olympiad task
    #[arg(long, help_heading = "Lists")]
    pub strict: bool,

    #[command(flatten, next_help_heading = "Tables")]
    pub table: TableFlags,
}

#[derive(Args, Default)]
pub struct ResultFlags {
    /// Write the result to FILE. If the run fails, FILE is left as it was
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// After the answer, say where it lies and, for a table, what was read
    #[arg(long, conflicts_with = "json")]
    pub explain: bool,

    /// Print the answer, where it lies and the number of values as one line of JSON
    #[arg(long)]
    pub json: bool,

    /// Instead of the answer, write a small summary for `dripfeed merge` to FILE (- for standard output)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "explain", "json"])]
    pub save_state: Option<PathBuf>,

    /// Hide notes and the progress bar, but not warnings or errors
    #[arg(short, long)]
    pub quiet: bool,
}

#[derive(Args, Clone, Default)]
pub struct TableFlags {
    /// Read this column of a table, by its name in the header or its number from 1. NAME may also be a JSON key, or the name in name=value logs
    #[arg(long, value_name = "NAME|N", conflicts_with_all = ["strict", "commas"])]
    pub column: Option<Column>,

    /// Describe where the answer starts and ends with this column, usually the date
    #[arg(long, value_name = "NAME|N", requires = "column")]
    pub label: Option<Column>,

    /// Read only the rows that have TEXT in this column; may be repeated, and all must hold
    #[arg(long = "where", value_name = "NAME|N=TEXT", requires = "column")]
    pub filters: Vec<Where>,

    /// Read data only from lines A to B, or from A to the end. The header may be above A
    #[arg(long, value_name = "A-[B]", requires = "column")]
    pub lines: Option<Lines>,

    /// Treat this text or number as a missing value, like an empty cell or NA; may be repeated
    #[arg(long, value_name = "TEXT", requires = "column", allow_hyphen_values = true)]
    pub missing: Vec<String>,

    /// The character between columns, or the word tab, space or none [default: detected]
    #[arg(long, value_name = "CHAR", requires = "column")]
    pub delimiter: Option<Delimiter>,

    /// The decimal separator, a point or a comma [default: detected]
    #[arg(long, value_name = ".|,", requires = "column")]
    pub decimal_mark: Option<Mark>,

    /// Skip and count the rows that cannot be read, instead of stopping at the first
    #[arg(long, requires = "column")]
    pub skip_bad: bool,

    /// Read the rows from last to first, for a table that has the newest first
    #[arg(long, requires = "column")]
    pub reverse: bool,

    /// Take the rows as they stand, in the file's order, and only warn of what looks wrong
    #[arg(long, requires = "column")]
    pub as_is: bool,
}

pub enum Request {
    Run(Box<Run>),
    Document(String),
}

pub fn parse() -> Result<Request, clap::Error> {
    let version = format!("{} ({} kernel)", env!("CARGO_PKG_VERSION"), Kernel::current());
    let mut cli = Cli::command().version(&*version.leak());
    let (words, inputs) = file_arguments::split(&cli);
    let command = words.get(1).map(|word| word.display().to_string()).unwrap_or_default();
    // clap's own usage line has a subcommand's first name, whichever was typed.
    if let Some(aliased) = cli.find_subcommand_mut(&command).filter(|it| it.get_name() != command) {
        *aliased =
            aliased.clone().override_usage(format!("dripfeed {command} [OPTIONS] [FILE]..."));
    }
    let matches = cli.try_get_matches_from(words).map_err(escape_arguments)?;
    let climb = AnyMachine::TolerantUspon(TolerantUspon::new(u64::MAX));
    let (machine, run) = match Cli::from_arg_matches(&matches)? {
        Cli::Generate { document } => return Ok(Request::Document(document)),
        Cli::Merge { result, .. } => (None, Run { result, ..Run::default() }),
        Cli::Climb(run) => (Some(climb), run),
        Cli::Uspon(run) if run.tolerance.is_some() => (Some(climb), run),
        Cli::Uspon(run) => (Some(AnyMachine::Uspon(Uspon::new())), run),
        Cli::Fall(run) if run.percent => (Some(AnyMachine::PercentFall(PercentFall::new())), run),
        Cli::Fall(run) => (Some(AnyMachine::Fall(Fall::new(u64::MAX))), run),
        Cli::Metoxes2(run) if run.prices => (Some(AnyMachine::Prices(Prices::new())), run),
        Cli::Metoxes2(run) => (Some(AnyMachine::Metoxes2(Metoxes2::new())), run),
        Cli::Pismo(run) => (Some(AnyMachine::Pismo(Pismo::new())), run),
    };
    Ok(Request::Run(Box::new(Run { command, machine, inputs, ..run })))
}

/// Escapes the arguments that clap's error quotes. Once the error has been formatted, a newline in
/// an argument cannot be told from clap's own.
fn escape_arguments(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidSubcommand, ContextKind::InvalidArg, ContextKind::InvalidValue]
    {
        if let Some(ContextValue::String(text)) = error.get(kind)
            && display::escape(text) != *text
        {
            error.insert(kind, ContextValue::String(display::escape(text)));
            // A tip would quote it again.
            error.remove(ContextKind::Suggested);
        }
    }
    error
}
