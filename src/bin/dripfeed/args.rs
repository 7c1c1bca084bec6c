//! The command line. Help, completions and the man page all come from this definition.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
use dripfeed::Kernel;

use crate::table::{Column, Delimiter, Mark};

const EXAMPLES: &str = "\
Examples:
  echo 5  1 2 1 4 6 | dripfeed uspon
  echo -5 3 | dripfeed metoxes2 --no-count --explain
  dripfeed pismo numbers.txt --json
  dripfeed metoxes2 prices.csv --column close --prices

Exit status: 0 answered, 1 bad input or I/O, 2 bad usage.
DRIPFEED_KERNEL=portable|avx2|avx512|neon forces a kernel.";

/// Answer three olympiad problems over a series of any length, in constant memory
#[derive(Parser)]
#[command(name = "dripfeed", after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// The largest strict climb: last value minus first
    #[command(alias = "upson", mut_arg("prices", |arg| arg.hide(true)))]
    #[command(after_help = "Example, which prints 5:\n  echo 5  1 2 1 4 6 | dripfeed uspon")]
    Uspon(Solve),
    /// The best profit from daily price changes, selling on the last day
    #[command(after_help = "Example, which prints 3:\n  echo 2  -5 3 | dripfeed metoxes2")]
    Metoxes2(Solve),
    /// The smallest difference of neighbours
    #[command(mut_arg("prices", |arg| arg.hide(true)))]
    #[command(after_help = "Example, which prints 2:\n  echo 3  9 1 3 | dripfeed pismo")]
    Pismo(Solve),
    /// Join saved states, in the order given, and answer for the whole series
    #[command(after_help = "Example:\n  dripfeed merge monday.state tuesday.state")]
    Merge(Merge),
    /// Print the man page or a shell's completions
    Generate { document: Document },
}

#[derive(Args)]
pub struct Solve {
    /// A count N and then N integers, unless an option says otherwise [default: standard input]
    pub file: Option<PathBuf>,

    /// The values are prices, not changes (metoxes2 only)
    #[arg(long, conflicts_with_all = ["strict", "save_state"])]
    pub prices: bool,

    /// Also print the running result after every N values
    #[arg(long, value_name = "N", conflicts_with_all = ["output", "save_state", "reverse"])]
    pub every: Option<NonZeroU64>,

    #[command(flatten, next_help_heading = "Result")]
    pub result: ResultOptions,

    #[command(flatten, next_help_heading = "Lists of integers")]
    pub list: ListOptions,

    #[command(flatten, next_help_heading = "Tables")]
    pub table: TableOptions,
}

#[derive(Args)]
pub struct Merge {
    /// Files of one or more states from --save-state [default: standard input]
    #[arg(value_name = "STATE_FILE")]
    pub files: Vec<PathBuf>,

    #[command(flatten)]
    pub result: ResultOptions,
}

#[derive(Args)]
pub struct ResultOptions {
    /// Write the result to FILE, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// After the answer, say where it lies
    #[arg(long, conflicts_with = "json")]
    pub explain: bool,

    /// Print the answer, the count and the span as one line of JSON
    #[arg(long)]
    pub json: bool,

    /// Write the state, for `dripfeed merge`, instead of the answer (-: standard output)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "explain", "json"])]
    pub save_state: Option<PathBuf>,
}

#[derive(Args)]
pub struct ListOptions {
    /// The list has no leading count
    #[arg(long)]
    pub no_count: bool,

    /// With --no-count: read 1,5 as two values
    #[arg(long, requires = "no_count")]
    pub commas: bool,

    /// Also enforce the contest's limits on the count and the values
    #[arg(long)]
    pub strict: bool,

    /// Use up to N threads on a large file [default: the cores available]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

#[derive(Args)]
pub struct TableOptions {
    /// Read one column of a table, by its heading or its number from 1
    #[arg(long, value_name = "NAME|N", conflicts_with_all = ["strict", "commas", "save_state"])]
    pub column: Option<Column>,

    /// What parts the cells: one character, tab, space or none [default: detected]
    #[arg(long, value_name = "CHAR", requires = "column")]
    pub delimiter: Option<Delimiter>,

    /// What marks the decimals: a point or a comma [default: detected]
    #[arg(long, value_name = ".|,", requires = "column", hide_possible_values = true)]
    pub decimal_mark: Option<Mark>,

    /// Keep K decimals, 0 to 18, and round the rest half to even
    #[arg(long, value_name = "K", requires = "column", default_value_t = 6)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=18))]
    pub decimals: u32,

    /// Skip and count bad rows instead of stopping at the first
    #[arg(long, requires = "column")]
    pub skip_bad: bool,

    /// Read a newest-first table as oldest-first
    #[arg(long, requires = "column")]
    pub reverse: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Document {
    Man,
    Bash,
    Zsh,
    Fish,
}

impl Document {
    pub fn render(self) -> io::Result<Vec<u8>> {
        let mut command = Cli::command().version(env!("CARGO_PKG_VERSION"));
        let shell = match self {
            Self::Man => return crate::manual::render(command),
            Self::Bash => Shell::Bash,
            Self::Zsh => Shell::Zsh,
            Self::Fish => Shell::Fish,
        };
        let mut text = Vec::new();
        clap_complete::generate(shell, &mut command, "dripfeed", &mut text);
        Ok(text)
    }
}

pub fn parse() -> Result<Command, clap::Error> {
    force_kernel().map_err(|cause| usage(format!("DRIPFEED_KERNEL: {cause}")))?;
    let version = format!("{} ({} kernel)", env!("CARGO_PKG_VERSION"), Kernel::current());
    let matches = Cli::command().version(&*version.leak()).try_get_matches()?;
    let command = Cli::from_arg_matches(&matches)?.command;
    match &command {
        Command::Uspon(args) | Command::Pismo(args) if args.prices => {
            return Err(usage("--prices is for metoxes2 only".into()));
        }
        Command::Uspon(args) | Command::Metoxes2(args) | Command::Pismo(args) => {
            protect_input(args.file.as_deref(), args.result.output.as_deref())?;
            protect_input(args.file.as_deref(), args.result.save_state.as_deref())?;
        }
        // A merged state may replace one of its parts, which it contains; an answer may not.
        Command::Merge(args) => {
            for file in &args.files {
                protect_input(Some(file), args.result.output.as_deref())?;
            }
        }
        Command::Generate { .. } => {}
    }
    Ok(command)
}

/// The file that an argument names, or `None` for standard input or output.
pub fn named_file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| path.as_os_str() != "-")
}

fn protect_input(input: Option<&Path>, output: Option<&Path>) -> Result<(), clap::Error> {
    let resolve = |path| fs::canonicalize(named_file(path)?).ok().filter(|path| path.is_file());
    match resolve(output) {
        Some(output) if Some(&output) == resolve(input).as_ref() => {
            Err(usage(format!("the result would replace the input, {}", output.display())))
        }
        _ => Ok(()),
    }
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

fn usage(message: String) -> clap::Error {
    clap::Error::raw(ErrorKind::InvalidValue, message)
}
