//! `--chart`: the series as a picture, with its axes and the answer's span. `figure` decides what
//! is shown, and `terminal` or `picture` draws it.

mod figure;
mod picture;
mod plot;
mod scale;
mod terminal;

use crate::cli::command::request::Run;
use crate::cli::stream::Series;
use figure::Figure;

/// Adds the chart to the result in `words`, if the run has asked for one.
pub fn add(words: Vec<u8>, series: &Series, run: &Run) -> Vec<u8> {
    match Figure::new(series, run) {
        None => words,
        Some(figure) if run.wants_picture() => {
            picture::draw(&figure, &String::from_utf8_lossy(&words)).into()
        }
        Some(figure) => [words, terminal::draw(&figure, run.output().is_none()).into()].concat(),
    }
}
