//! `cargo bench [-- SECTION...]`: whole programs on large files, as Markdown tables.
//! `docs/benchmarks.md` has the method and the figures.

mod chart;
mod inputs;
mod race;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use dripfeed::Kernel;

use inputs::*;
use race::{Entrant, Score, race};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Section = (&'static str, fn() -> Result);

const ROUNDS: usize = 5;
const SECTIONS: [Section; 5] = [
    ("lists", lists),
    ("c", c_example),
    ("scaling", scaling),
    ("others", others),
    ("tables", tables),
];

fn main() -> Result {
    let wanted: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if let Some(unknown) = wanted.iter().find(|word| SECTIONS.iter().all(|(name, _)| name != word))
    {
        return Err(format!("{unknown} is not one of {:?}", SECTIONS.map(|(name, _)| name)).into());
    }
    fs::create_dir_all(folder())?;
    for (name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            section()?;
        }
    }
    Ok(())
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed")
}

fn dripfeed(name: &str, kernel: Kernel, arguments: &[&str]) -> Entrant {
    let setting = format!("DRIPFEED_KERNEL={kernel}");
    Entrant::new(name, "env", &[&[&setting, env!("CARGO_BIN_EXE_dripfeed")], arguments].concat())
}

/// Two unrelated runs at once show how much the machine lets a second core add.
fn two_processes(arguments: &[&str]) -> Entrant {
    let script = r#"exec 3<&0; "$@" <&3 > /dev/null & "$@" && wait $!"#;
    let command =
        [&[env!("CARGO_BIN_EXE_dripfeed")], arguments, &["/dev/stdin", "--threads", "1"]].concat();
    Entrant::new("two processes", "sh", &[&["-c", script, "sh"], &command[..]].concat())
}

fn run(command: &mut Command) -> Result {
    if command.status()?.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}

fn compile(source: &str, flags: &[&Path]) -> Result<PathBuf> {
    let program = folder().join(source.replace(['/', '.'], "-"));
    run(Command::new("cc").args(["-O2", "-Iinclude", source, "-o"]).arg(&program).args(flags))?;
    Ok(program)
}

fn print_heading(cells: &[&str]) {
    println!("| {} |\n{}|", cells.join(" | "), "|---".repeat(cells.len()));
}

fn lists() -> Result {
    let fastest = Kernel::current();
    let (kernels, lacking): (Vec<Kernel>, Vec<Kernel>) =
        Kernel::ALL.iter().partition(|kernel| kernel.force().is_ok());
    println!("Not measured, as this CPU lacks them: {lacking:?}\n");
    let names: Vec<&str> = kernels.iter().map(|kernel| kernel.name()).collect();
    print_heading(
        &[
            &["problem", "input", "baseline"],
            &names[..],
            &["2 threads against 1", "2 processes against 1", "2 threads, time against `wc -l`"],
        ]
        .concat(),
    );

    let baseline = compile("benches/baseline.c", &[])?;
    let problems = ["uspon", "metoxes2", "pismo"];
    let uniform = problems.into_iter().zip([HEIGHTS, CHANGES, WIDE]);
    let shaped =
        [WALK, RAMP, CRLF].into_iter().flat_map(|list| problems.map(|problem| (problem, list)));
    let special = [
        ("uspon", RECORD_CLIMBS),
        ("pismo", RECORD_GAPS),
        ("uspon", SPIKES),
        ("uspon --tolerance 500", WALK),
        ("uspon --every 100", HEIGHTS),
    ];
    for (problem, list) in uniform.chain(shaped).chain(special) {
        let words: Vec<&str> = problem.split(' ').collect();
        let on_threads = |threads| [&words[..], &["--threads", threads]].concat();
        // The baseline has no options, so with any it answers another question.
        let answers = words.len() == 1;
        let mut entrants = vec![
            Entrant { answers, ..Entrant::new("baseline", &baseline, &[words[0], "/dev/stdin"]) },
            Entrant::line_count(),
            two_processes(&words),
            dripfeed("two threads", fastest, &on_threads("2")),
        ];
        entrants.extend(
            kernels.iter().map(|&kernel| dripfeed(kernel.name(), kernel, &on_threads("1"))),
        );
        let seconds: Vec<f64> =
            race(&entrants, &list.path()?, ROUNDS)?.iter().map(|score| score.seconds).collect();
        let [baseline, wc, both, two_threads, .., one_thread] = seconds[..] else { unreachable!() };
        let speedups: String =
            seconds[4..].iter().map(|seconds| format!(" {:.2}× |", baseline / seconds)).collect();
        println!(
            "| {problem} | {} | {baseline:.2} s |{speedups} {:.2}× | {:.2}× | {:.2}× |",
            list.name,
            one_thread / two_threads,
            2.0 * one_thread / both,
            two_threads / wc
        );
    }
    Ok(())
}

fn c_example() -> Result {
    let build = folder().join("c");
    run(Command::new("make").args(["-s", "static"]).env("BUILD_DIR", &build))?;
    let example = compile("examples/stream.c", &[&build.join("libdripfeed.a")])?;
    let command =
        dripfeed("dripfeed, one thread", Kernel::current(), &["metoxes2", "--threads", "1"]);
    compare(&[command, Entrant::new("examples/stream.c", example, &[])], &CHANGES.path()?, ROUNDS)
        .map(drop)
}

fn scaling() -> Result {
    print_heading(&["values", "time", "peak memory"]);
    for count in [10_000_000, 100_000_000, 1_000_000_000] {
        let command = dripfeed("dripfeed", Kernel::current(), &["metoxes2", "--threads", "1"]);
        let score = race(&[command], &List { count, ..CHANGES }.path()?, ROUNDS)?[0];
        println!("| {count} | {:.3} s | {:.1} MB |", score.seconds, score.peak_megabytes);
    }
    Ok(())
}

fn others() -> Result {
    let awk = "NR > 1 { best += $1; if (best < 0) best = 0 } END { printf \"%d\\n\", best }";
    let input = LINES.path()?;
    let entrants = [
        dripfeed("dripfeed, one thread", Kernel::current(), &["metoxes2", "--threads", "1"]),
        dripfeed("dripfeed, all cores", Kernel::current(), &["metoxes2"]),
        Entrant::new("`scanf` loop", compile("benches/scanf.c", &[])?, &[]),
        Entrant::new("mawk", "mawk", &[awk]),
        Entrant::new(
            "polars, all cores",
            "python3",
            &["benches/with_polars.py", &input.to_string_lossy()],
        ),
    ];
    compare(&entrants, &input, 3).map(drop)
}

fn tables() -> Result {
    let job = ["metoxes2", "--column", "close", "--prices"];
    let with = |name, kernel, more: &[&str]| dripfeed(name, kernel, &[&job, more].concat());
    let one_thread = || with("dripfeed, one thread", Kernel::current(), &["--threads", "1"]);
    let two_threads = || with("dripfeed, two threads", Kernel::current(), &["--threads", "2"]);
    print_heading(&[
        "table",
        "one thread",
        "time against `wc -l`",
        "speed against the portable kernel",
        "time with `--json --label`",
        "2 threads against 1",
        "2 processes against 1",
    ]);
    for table in &TABLES {
        let labelled =
            with("labelled", Kernel::current(), &["--threads", "1", "--json", "--label", "time"]);
        let portable = with("portable", Kernel::Portable, &["--threads", "1"]);
        let entrants = [
            one_thread(),
            Entrant::line_count(),
            portable,
            Entrant { answers: false, ..labelled },
            two_threads(),
            two_processes(&job),
        ];
        let seconds: Vec<f64> =
            race(&entrants, &table.path()?, ROUNDS)?.iter().map(|score| score.seconds).collect();
        let [one, wc, portable, labelled, two, both] = seconds[..] else { unreachable!() };
        let ratios = [one / wc, portable / one, labelled / one, one / two, 2.0 * one / both]
            .map(|ratio| format!("{ratio:.2}×"));
        println!("| {} | {one:.3} s | {} |", table.name, ratios.join(" | "));
    }

    println!();
    let awk =
        "NR == 2 || (NR > 2 && $5 < low) { low = $5 + 0 } { last = $5 } END { print last - low }";
    let input = TABLES[0].path()?;
    let python = |name, tool| {
        Entrant::new(name, "python3", &["benches/tables_with.py", tool, &input.to_string_lossy()])
    };
    let entrants = [
        one_thread(),
        two_threads(),
        Entrant::line_count(),
        python("polars, all cores", "polars"),
        python("DuckDB, all cores", "duckdb"),
        Entrant::new("mawk", "mawk", &["-F,", awk]),
    ];
    let scores = compare(&entrants, &input, 3)?;
    let bars: Vec<_> = entrants
        .iter()
        .zip(scores)
        .map(|(entrant, score)| (&*entrant.name, score.seconds))
        .collect();
    Ok(fs::write(
        "docs/tables.svg",
        chart::svg("The best profit from a CSV file of 8 million rows", &bars),
    )?)
}

fn compare(entrants: &[Entrant], input: &Path, rounds: usize) -> Result<Vec<Score>> {
    let scores = race(entrants, input, rounds)?;
    print_heading(&["program", "time", "against the first", "peak memory"]);
    for (entrant, score) in entrants.iter().zip(&scores) {
        let ratio = score.seconds / scores[0].seconds;
        println!(
            "| {} | {:.3} s | {ratio:.2}× | {:.1} MB |",
            entrant.name, score.seconds, score.peak_megabytes
        );
    }
    Ok(scores)
}
