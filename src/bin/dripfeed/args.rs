//! The command line. Help, completions and the man page all come from this definition.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use dripfeed::table::{Column, Delimiter, Lines, Mark, Where};

const EXAMPLES: &str = "\
Examples:
  echo 5  1 2 1 4 6 | dripfeed uspon
  echo -5 3 | dripfeed metoxes2 --no-count --explain
  dripfeed pismo numbers.txt --json
  dripfeed metoxes2 prices.csv --column close --prices --label date --explain
  dripfeed uspon track.csv --column altitude --tolerance 5
  dripfeed drawdown prices.csv --column close --label date --explain

Exit status: 0 answered, 1 bad input or I/O, 2 bad usage.
DRIPFEED_KERNEL=portable|avx2|avx512|neon forces a kernel.";

/// Answer three olympiad problems over a series of any length, in constant memory
#[derive(Parser)]
#[command(name = "dripfeed", after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// The largest climb: last value minus first
    #[command(visible_alias = "climb", alias = "upson", mut_arg("prices", |arg| arg.hide(true)))]
    #[command(after_help = "Example, which prints 5:\n  echo 5  1 2 1 4 6 | dripfeed uspon")]
    Uspon(Solve),
    /// The largest fall: first value minus last. By default, the maximum drawdown
    #[command(visible_alias = "drawdown")]
    #[command(mut_arg("prices", |arg| arg.hide(true)), mut_arg("strict", |arg| arg.hide(true)))]
    #[command(mut_arg("tolerance", |arg| arg.help("End a fall at a rebound of more than D [default: any]")))]
    #[command(after_help = "Example, which prints 5:\n  echo 4  10 12 7 9 | dripfeed fall")]
    Fall(Solve),
    /// The best profit from daily price changes, selling on the last day
    #[command(visible_alias = "profit", mut_arg("tolerance", |arg| arg.hide(true)))]
    #[command(after_help = "Example, which prints 3:\n  echo 2  -5 3 | dripfeed metoxes2")]
    Metoxes2(Solve),
    /// The smallest difference of neighbours
    #[command(visible_alias = "closest")]
    #[command(mut_arg("prices", |arg| arg.hide(true)), mut_arg("tolerance", |arg| arg.hide(true)))]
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
    /// A count N and then N integers, unless an option says otherwise. Several files are one series [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The values are prices, not changes (metoxes2 only)
    #[arg(long, conflicts_with = "strict")]
    pub prices: bool,

    /// Let a climb go on through flats, and through dips of up to D (uspon; mirrored for fall)
    #[arg(long, value_name = "D|any", conflicts_with = "strict", allow_hyphen_values = true)]
    pub tolerance: Option<String>,

    /// Keep K decimals, 0 to 18, and round the rest half to even [default: 6 in a table; a list holds integers]
    #[arg(long, value_name = "K", conflicts_with = "strict")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=18))]
    pub decimals: Option<u32>,

    /// Also print the running result after every N values
    #[arg(long, value_name = "N", conflicts_with_all = ["output", "save_state", "reverse"])]
    pub every: Option<NonZeroU64>,

    /// Use up to N threads on a large file [default: the cores available]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// After the answer, draw the series and mark the answer's span
    #[arg(long, conflicts_with_all = ["json", "every", "save_state"], help_heading = "Output")]
    pub chart: bool,

    #[command(flatten, next_help_heading = "Output")]
    pub result: ResultOptions,

    #[command(flatten, next_help_heading = "Lists")]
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

    /// Print no notes and no progress bar; warnings and errors stay
    #[arg(short, long)]
    pub quiet: bool,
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
}

#[derive(Args)]
pub struct TableOptions {
    /// Read one column of a table, by its heading or its number from 1
    #[arg(long, value_name = "NAME|N", conflicts_with_all = ["strict", "commas"])]
    pub column: Option<Column>,

    /// Name the span's ends by their cell in this column, usually a date
    #[arg(long, value_name = "NAME|N", requires = "column")]
    pub label: Option<Column>,

    /// Read only the rows that have TEXT in this column
    #[arg(long = "where", value_name = "NAME|N=TEXT", requires = "column")]
    pub filter: Option<Where>,

    /// The data is just these lines; a header may stand above them
    #[arg(long, value_name = "A-[B]", requires = "column")]
    pub lines: Option<Lines>,

    /// This text or number marks a gap too; may be repeated
    #[arg(long, value_name = "TEXT", requires = "column", allow_hyphen_values = true)]
    pub missing: Vec<String>,

    /// What parts the cells: one character, tab, space or none [default: detected]
    #[arg(long, value_name = "CHAR", requires = "column")]
    pub delimiter: Option<Delimiter>,

    /// What marks the decimals: a point or a comma [default: detected]
    #[arg(long, value_name = ".|,", requires = "column")]
    pub decimal_mark: Option<Mark>,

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
