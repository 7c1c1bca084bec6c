//! A progress bar that appears only on a terminal, and only once a run has proved long.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A shorter run would only make the bar flicker.
const DELAY: Duration = Duration::from_secs(1);

/// Dropping it removes the bar.
pub struct ProgressDisplay {
    started: Instant,
    bar: Option<ProgressBar>,
}

impl ProgressDisplay {
    pub fn on_terminal() -> Option<Self> {
        io::stderr().is_terminal().then(|| Self { started: Instant::now(), bar: None })
    }

    pub fn show(&mut self, done: u64, total: Option<u64>) {
        if self.started.elapsed() >= DELAY {
            // Each input gets a bar of its own.
            self.bar.take_if(|bar| bar.length() != total);
            self.bar.get_or_insert_with(|| new_bar(total)).set_position(done);
        }
    }

    /// Hides the bar while `print` runs.
    pub fn suspend(&self, print: impl FnOnce()) {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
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
