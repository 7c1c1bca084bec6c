//! `--chart`: the series as a picture, with its axes and the answer's span. `figure` decides what
//! is shown, and `terminal` or `picture` draws it.

mod figure;
mod picture;
mod plot;
mod scale;
mod terminal;

use super::args::Run;
use crate::cli::stream::Series;

/// Adds the chart to the result in `words`, if the run has asked for one.
pub fn add(words: String, series: &Series, run: &Run) -> String {
    match figure::Figure::new(series, run) {
        None => words,
        Some(figure) if run.draws_as("svg") => picture::draw(&figure, &words, run),
        Some(figure) => words + &terminal::draw(&figure, run.output().is_none()),
    }
}
