//! Times programs against each other.

use std::array;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::Result;
use crate::inputs::{folder, scale};

/// A race goes on until it has had this many rounds and has lasted this long.
const MIN_ROUNDS: usize = 5;
const MIN_DURATION: Duration = Duration::from_secs(4);

/// A program that gets the input file as standard input.
#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    words: Vec<String>,
    variables: Vec<(&'static str, &'static str)>,
    output: Output,
}

/// What an entrant prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    /// The answer on the first line. All answers in a race must agree.
    Answer,
    /// The answer, then a line with the seconds to count instead of the whole program's.
    AnswerAndSeconds,
    Ignored,
}

impl Entrant {
    pub fn new(name: &str, program: impl AsRef<OsStr>, arguments: &[&str]) -> Self {
        let program = program.as_ref().to_string_lossy();
        let words = [&*program].iter().chain(arguments).map(|&word| word.into()).collect();
        Self { name: name.into(), words, variables: Vec::new(), output: Output::Answer }
    }

    /// The command, with `arguments` separated by spaces.
    pub fn dripfeed(name: &str, arguments: &str, threads: usize) -> Self {
        let arguments = format!("{arguments} --threads {threads}");
        Self::new(name, env!("CARGO_BIN_EXE_dripfeed"), &Vec::from_iter(arguments.split(' ')))
    }

    pub fn line_count() -> Self {
        Self::new("`wc -l`", "wc", &["-l"]).printing(Output::Ignored)
    }

    pub fn printing(self, output: Output) -> Self {
        Self { output, ..self }
    }

    pub fn with_variable(mut self, name: &'static str, value: &'static str) -> Self {
        self.variables.push((name, value));
        self
    }

    /// Runs it once more, under GNU time. Timed runs do without, since that adds a process.
    pub fn peak_memory(&self, input: &Path) -> Result<String> {
        let report = folder().join("peak");
        self.run(
            Command::new("time").args(["-f", "%M", "-o"]).arg(&report).args(&self.words),
            input,
        )?;
        let kibibytes: f64 = fs::read_to_string(report)?.trim().parse()?;
        Ok(format!("{:.1} MB", kibibytes * 1024.0 / 1e6))
    }

    /// Gives the seconds of one run, and its answer.
    fn time(&self, input: &Path) -> Result<(f64, Option<String>)> {
        let started = Instant::now();
        let text = self.run(Command::new(&self.words[0]).args(&self.words[1..]), input)?;
        let seconds = started.elapsed().as_secs_f64();
        let line = |index| text.lines().nth(index).ok_or(format!("{} printed {text:?}", self.name));
        Ok(match self.output {
            Output::Answer => (seconds, Some(line(0)?.into())),
            Output::AnswerAndSeconds => (line(1)?.parse()?, Some(line(0)?.into())),
            Output::Ignored => (seconds, None),
        })
    }

    fn run(&self, command: &mut Command, input: &Path) -> Result<String> {
        let output = command.envs(self.variables.clone()).stdin(File::open(input)?).output();
        let output = output.map_err(|error| format!("cannot run {command:?}: {error}"))?;
        if !output.status.success() {
            let message = String::from_utf8_lossy(&output.stderr);
            return Err(format!("{command:?} failed on {}: {message}", input.display()).into());
        }
        Ok(String::from_utf8(output.stdout)?)
    }
}

/// Each entrant's shortest time, in seconds.
///
/// Other work on the host only ever adds time, so the shortest run is the least disturbed one. A
/// median would instead compare one entrant's slow spell with another's fast one. The entrants take
/// turns, so that all get the same chances of a quiet moment.
pub fn race<const N: usize>(entrants: [&Entrant; N], input: &Path) -> Result<[f64; N]> {
    let rounds = rounds(entrants, input)?;
    Ok(array::from_fn(|entrant| shortest(&rounds, entrant)))
}

/// The first entrant's shortest time, and the median of its time over the second's in the same round.
///
/// This is for two jobs of one program. They suffer alike from a busy host, whereas a single quiet
/// moment could make either one's shortest time far shorter than the other's.
pub fn compare(entrants: [&Entrant; 2], input: &Path) -> Result<[f64; 2]> {
    let rounds = rounds(entrants, input)?;
    let mut ratios = Vec::from_iter(rounds.iter().map(|[first, second]| first / second));
    ratios.sort_by(f64::total_cmp);
    Ok([shortest(&rounds, 0), ratios[ratios.len() / 2]])
}

fn shortest<const N: usize>(rounds: &[[f64; N]], entrant: usize) -> f64 {
    rounds.iter().map(|times| times[entrant]).fold(f64::INFINITY, f64::min)
}

/// The entrants' seconds in each round.
fn rounds<const N: usize>(entrants: [&Entrant; N], input: &Path) -> Result<Vec<[f64; N]>> {
    // Brings the file into the page cache.
    Entrant::line_count().time(input)?;
    let (started, mut rounds, mut first_answer) = (Instant::now(), Vec::new(), None);
    while rounds.len() < MIN_ROUNDS || started.elapsed() < MIN_DURATION.mul_f64(scale()?) {
        let mut times = [0.0; N];
        for (entrant, time) in entrants.iter().zip(&mut times) {
            let (seconds, answer) = entrant.time(input)?;
            *time = seconds;
            let Some(answer) = answer else { continue };
            let expected = first_answer.get_or_insert_with(|| answer.clone());
            if !agree(&answer, expected) {
                let (name, input) = (&entrant.name, input.display());
                return Err(format!("{name} answers {answer} for {input}, not {expected}").into());
            }
        }
        rounds.push(times);
    }
    Ok(rounds)
}

/// Integers must be equal. Otherwise the sixth decimal may differ, because dripfeed rounds each
/// value to six decimals and the other tools use floats.
fn agree(one: &str, other: &str) -> bool {
    if let (Ok(one), Ok(other)) = (one.parse::<u64>(), other.parse::<u64>()) {
        return one == other;
    }
    let difference = |(one, other): (f64, f64)| (one - other).abs();
    one.parse().ok().zip(other.parse().ok()).is_some_and(|pair| difference(pair) < 1.5e-6)
}
