//! Standard output and standard error, while a run goes on.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::cli::stream::{self, Notice, Observer, Series};

use super::progress::ProgressDisplay;
use super::report::Findings;
use super::request::Run;
use super::{notices, report};

pub fn say(line: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn print(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = stream::standard_output()?;
    stdout.write_all(bytes).and_then(|()| stdout.flush())
}

pub struct Console<'a> {
    run: &'a Run,
    stdout: BufWriter<Box<dyn Write + Send>>,
    progress: Option<ProgressDisplay>,
    /// The count and the text of the last running result.
    shown: (u64, Vec<u8>),
    /// A negative value has ended the running results.
    is_spoilt: bool,
    findings: Findings,
}

impl<'a> Console<'a> {
    pub fn new(run: &'a Run) -> io::Result<Self> {
        let has_progress = run.job.as_ref().is_some_and(|job| job.every.is_none());
        let progress =
            (has_progress && !run.result.quiet).then(ProgressDisplay::on_terminal).flatten();
        let stdout = BufWriter::with_capacity(1 << 16, Box::new(stream::standard_output()?) as _);
        let (shown, is_spoilt, findings) = Default::default();
        let console = Self { run, stdout, progress, shown, is_spoilt, findings };
        if run.job.is_some() && run.has_several_inputs() {
            let files = run.name(None);
            console.tell(&format!("note: {files} are read as one series, in the order given"));
        }
        if run.saves_state() && run.table().is_some_and(|options| options.label.is_some()) {
            console.tell("note: a saved state holds no labels, so --label is left out of it");
        }
        Ok(console)
    }

    /// Prints a note or a warning.
    fn tell(&self, line: &str) {
        if self.run.result.quiet && line.starts_with("note:") {
            return;
        }
        match &self.progress {
            Some(progress) => progress.suspend(|| say(line)),
            None => say(line),
        }
    }

    /// Gives the count and the text of the last running result, and what `--explain` needs.
    pub fn close(self) -> ((u64, Vec<u8>), Findings) {
        (self.shown, self.findings)
    }
}

impl Observer for Console<'_> {
    fn running(&mut self, series: &Series) -> io::Result<()> {
        if !self.is_spoilt
            && let Err(cause) = report::check_sign(series, self.run)
        {
            self.is_spoilt = true;
            self.stdout.flush()?;
            self.tell(&format!(
                "warning: {}: {}",
                self.run.name(None),
                cause.replace("\nhelp:", ";")
            ));
        }
        let (count, text) = &mut self.shown;
        *count = series.machine.count();
        text.clear();
        // Nothing is printed while there is no answer.
        report::write(text, series, self.run, false)
            .map_or(Ok(()), |()| self.stdout.write_all(text))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }

    fn notice(&mut self, input: usize, notice: &Notice) {
        self.progress.take_if(|_| *notice == Notice::Typing);
        self.findings.add(input, notice);
        if let Some(line) = notices::words(notice, &self.run.name(Some(input)), self.run) {
            self.tell(&line);
        }
    }

    fn progress(&mut self, done: u64, total: Option<u64>) {
        if let Some(progress) = &mut self.progress {
            progress.show(done, total);
        }
    }
}
