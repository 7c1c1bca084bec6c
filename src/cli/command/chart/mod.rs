//! `--chart`: the series as a picture, with its axes and the answer's span. `figure` decides what
//! is shown, and `terminal` or `picture` draws it.

mod figure;
mod picture;
mod plot;
mod scale;
mod terminal;

use std::path::Path;

use crate::cli::command::request::Run;
use crate::cli::stream::Series;
use figure::Figure;

/// Whoever names such a file expects an image, and would get text.
const OTHER_IMAGES: [&str; 14] = [
    "avif", "bmp", "emf", "eps", "gif", "heic", "jpeg", "jpg", "pdf", "png", "svgz", "tif", "tiff",
    "webp",
];

/// Adds the chart to the result in `words`, if the run has asked for one.
pub fn add(words: Vec<u8>, series: &Series, run: &Run) -> Vec<u8> {
    match Figure::new(series, run) {
        None => words,
        Some(figure) if run.output().is_some_and(|path| has_suffix(path, "svg")) => {
            picture::draw(&figure, &String::from_utf8_lossy(&words)).into()
        }
        Some(figure) => [words, terminal::draw(&figure, run.output().is_none()).into()].concat(),
    }
}

/// Refuses a file whose name promises an image that cannot be drawn.
pub fn check_name(path: &Path) -> Result<(), String> {
    let Some(suffix) = OTHER_IMAGES.iter().find(|suffix| has_suffix(path, suffix)) else {
        return Ok(());
    };
    let svg = path.with_extension("svg");
    Err(format!("a chart cannot be written as .{suffix}; for a picture, write {}", svg.display()))
}

fn has_suffix(path: &Path, suffix: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(suffix))
}
