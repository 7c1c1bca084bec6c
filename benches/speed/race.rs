//! Times programs against each other.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::{Result, folder};

/// A program that reads the input file from standard input.
pub struct Entrant {
    pub name: String,
    pub words: Vec<String>,
    /// Whether its output is the answer, which all such entrants must agree on.
    pub answers: bool,
}

#[derive(Clone, Copy)]
pub struct Score {
    pub seconds: f64,
    pub peak_megabytes: f64,
}

impl Entrant {
    pub fn new(name: &str, program: impl AsRef<OsStr>, arguments: &[&str]) -> Self {
        let program = program.as_ref().to_string_lossy().into_owned();
        let words =
            [program].into_iter().chain(arguments.iter().map(|&word| word.into())).collect();
        Self { name: name.into(), words, answers: true }
    }

    pub fn line_count() -> Self {
        Self { answers: false, ..Self::new("wc -l", "wc", &["-l"]) }
    }

    fn run(&self, input: &Path) -> Result<(Score, String)> {
        let memory_file = folder().join("peak");
        let mut command = Command::new("time");
        command
            .args(["-f", "%M", "-o"])
            .arg(&memory_file)
            .args(&self.words)
            .stdin(File::open(input)?);
        let started = Instant::now();
        let output = command.output().map_err(|error| format!("cannot run GNU time: {error}"))?;
        let seconds = started.elapsed().as_secs_f64();
        if !output.status.success() {
            return Err(format!(
                "{} failed: {}",
                self.name,
                String::from_utf8_lossy(&output.stderr)
            )
            .into());
        }
        let peak_megabytes = fs::read_to_string(memory_file)?.trim().parse::<f64>()? * 1024.0 / 1e6;
        Ok((Score { seconds, peak_megabytes }, String::from_utf8(output.stdout)?))
    }
}

/// Each entrant's median time and highest peak. They take turns, so that a noisy spell hits all
/// alike.
pub fn race(entrants: &[Entrant], input: &Path, rounds: usize) -> Result<Vec<Score>> {
    // Brings the file into the page cache.
    Entrant::line_count().run(input)?;
    let mut runs = vec![Vec::new(); entrants.len()];
    let mut agreed = None;
    for _ in 0..rounds {
        for (entrant, runs) in entrants.iter().zip(&mut runs) {
            let (score, answer) = entrant.run(input)?;
            if entrant.answers && *agreed.get_or_insert_with(|| answer.clone()) != answer {
                return Err(
                    format!("{} answers {answer:?}, but others {agreed:?}", entrant.name).into()
                );
            }
            runs.push(score);
        }
    }
    let summary = |mut runs: Vec<Score>| {
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let peak_megabytes = runs.iter().map(|run| run.peak_megabytes).fold(0.0, f64::max);
        Score { peak_megabytes, ..runs[rounds / 2] }
    };
    Ok(runs.into_iter().map(summary).collect())
}
