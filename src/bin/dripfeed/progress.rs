//! A progress bar that appears only on a terminal, and only once a run has proved long.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);

struct Progress {
    started: Instant,
    total: Option<u64>,
    done: u64,
    bar: Option<ProgressBar>,
}

static PROGRESS: Mutex<Option<Progress>> = Mutex::new(None);

fn lock() -> MutexGuard<'static, Option<Progress>> {
    PROGRESS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn enable() {
    if io::stderr().is_terminal() {
        *lock() = Some(Progress { started: Instant::now(), total: None, done: 0, bar: None });
    }
}

pub fn set_total(bytes: u64) {
    if let Some(progress) = lock().as_mut() {
        progress.total = Some(bytes);
    }
}

pub fn advance(bytes: usize) {
    let mut progress = lock();
    let Some(Progress { started, total, done, bar }) = progress.as_mut() else { return };
    *done += bytes as u64;
    if started.elapsed() >= PATIENCE {
        bar.get_or_insert_with(|| new_bar(*total)).set_position(*done);
    }
}

/// Removes the bar for good.
pub fn finish() {
    if let Some(bar) = lock().take().and_then(|progress| progress.bar) {
        bar.finish_and_clear();
    }
}

/// Hides the bar while `print` runs.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    match lock().as_ref().and_then(|progress| progress.bar.as_ref()) {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn new_bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {bytes} of {total_bytes}"),
        None => (ProgressBar::no_length(), "{spinner} {bytes} read"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    bar.with_style(style)
}
