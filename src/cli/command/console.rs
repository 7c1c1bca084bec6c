//! Standard output and standard error while a run goes on: notes, running results and progress.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::args::Run;
use super::display::{on_one_line, plural, when};
use super::{notices, report};
use crate::cli::stream::{self, Notice, Observer, Series, Verdict};
use crate::cli::table::Concern;

/// `--explain` lists no more tables than this, so that memory does not grow with their number.
const MAX_SOURCES: usize = 100;
/// A shorter run would only make the progress bar flicker.
const BAR_DELAY: Duration = Duration::from_secs(1);

pub fn say(line: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn print(bytes: Vec<u8>) -> io::Result<()> {
    let mut stdout = stream::standard_output()?;
    stdout.write_all(&bytes).and_then(|()| stdout.flush())
}

/// Dropping it removes the progress bar.
pub struct Console<'a> {
    run: &'a Run,
    stdout: BufWriter<Box<dyn Write + Send>>,
    /// When the progress bar is to appear, if ever.
    bar_due: Option<Instant>,
    bar: Option<ProgressBar>,
    heard: Heard,
}

/// What the run has reported so far.
#[derive(Default)]
struct Heard {
    /// The count and the text of the last running result.
    shown: (u64, String),
    /// A negative value has ended the running results.
    is_spoilt: bool,
    is_within_rounding: bool,
    tables: usize,
    /// For `--explain`: a line for each of the first tables that says what was read.
    sources: String,
}

impl<'a> Console<'a> {
    pub fn new(run: &'a Run) -> io::Result<Self> {
        let has_bar = run.every.is_none() && !run.result.quiet && io::stderr().is_terminal();
        let bar_due = has_bar.then(|| Instant::now() + BAR_DELAY);
        let stdout = BufWriter::with_capacity(1 << 16, Box::new(stream::standard_output()?) as _);
        let console = Self { run, stdout, bar_due, bar: None, heard: Heard::default() };
        if run.machine.is_some() && run.inputs.len() > 1 {
            let files = run.name(None);
            console.tell(&format!("note: {files} are read as one series, in the order given"));
        }
        if run.saves_state() && run.table.label.is_some() {
            console.tell("note: a saved state holds no labels, so --label is left out of it");
        }
        Ok(console)
    }

    /// Prints a note or a warning.
    fn tell(&self, line: &str) {
        match &self.bar {
            _ if self.run.result.quiet && line.starts_with("note:") => {}
            Some(bar) => bar.suspend(|| say(line)),
            None => say(line),
        }
    }

    /// What is left to print for the whole series. Fails with the reason why there is no answer.
    pub fn final_result(self, series: &Series) -> Result<String, String> {
        let Heard { shown, is_within_rounding, tables, sources, .. } = self.heard;
        let mut text = String::new();
        report::write(&mut text, series, self.run, is_within_rounding)?;
        // The last running result may already be the final one.
        if shown.0 == series.machine.count() && shown.1 == text {
            text.clear();
        }
        let unlisted = tables.saturating_sub(MAX_SOURCES);
        let rest = when(unlisted > 0, format!("Read {}.\n", plural(unlisted, "more file")));
        Ok(text + &sources + &rest)
    }
}

impl Observer for Console<'_> {
    fn running(&mut self, series: &Series) -> io::Result<()> {
        if !self.heard.is_spoilt
            && let Err(words) = report::check_sign(series, self.run)
        {
            self.heard.is_spoilt = true;
            self.stdout.flush()?;
            self.tell(&format!("warning: {}: {}", self.run.name(None), on_one_line(&words)));
        }
        let (count, text) = &mut self.heard.shown;
        *count = series.machine.count();
        text.clear();
        // The text stays empty while there is no answer.
        let _ = report::write(text, series, self.run, false);
        self.stdout.write_all(text.as_bytes())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }

    fn notice(&mut self, input: usize, notice: &Notice) {
        let (name, heard) = (self.run.name(Some(input)), &mut self.heard);
        match notice {
            Notice::Typing => (self.bar_due, self.bar) = (None, None),
            Notice::Doubt(it) if it.verdict == Verdict::Warning => {
                heard.is_within_rounding |= matches!(it.doubt.concern, Concern::WithinRounding(_))
            }
            Notice::Read(source) if self.run.result.explain => {
                heard.tables += 1;
                if heard.tables <= MAX_SOURCES {
                    let file = when(self.run.inputs.len() > 1, format!("{name}, "));
                    heard.sources += &format!("Read {file}{}.\n", notices::source(source));
                }
            }
            _ => {}
        }
        if let Some(line) = notices::words(notice, &name, self.run) {
            self.tell(&line);
        }
    }

    fn progress(&mut self, done: u64, total: Option<u64>) {
        if self.bar_due.is_some_and(|due| due <= Instant::now()) {
            // Each input gets a bar of its own.
            self.bar.take_if(|bar| bar.length() != total);
            self.bar.get_or_insert_with(|| new_bar(total)).set_position(done);
        }
    }
}

fn new_bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {bytes} of {total_bytes}"),
        None => (ProgressBar::no_length(), "{spinner} {bytes} read"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
