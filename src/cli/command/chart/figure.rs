//! Takes a series, and gives what its chart shows, whichever way that is drawn. Places run from 0 at
//! the left or the bottom to 1 at the right or the top.

use super::scale::Scale;
use crate::cli::command::args::Run;
use crate::cli::command::description::describe;
use crate::cli::command::display::{escape, fixed_point, when};
use crate::cli::command::report::value_of;
use crate::cli::stream::{Outline, Series};

/// All of its text is escaped.
pub struct Figure<'a> {
    pub series: &'a Series,
    pub outline: &'a Outline,
    pub scale: Scale,
    /// One for each band of the outline.
    pub line: Vec<Stroke>,
    /// The names of the series' first and last value.
    pub ends: [String; 2],
    /// The span's ends, unless it is empty.
    pub marks: Option<[Mark; 2]>,
    /// Sentences that say how to read the chart. Some are empty.
    pub legend: [String; 3],
}

/// An upright piece of the line.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub x: f64,
    /// Of its bottom and its top.
    pub ys: [f64; 2],
}

pub struct Mark {
    pub x: f64,
    pub y: f64,
    name: String,
    value: String,
}

impl Mark {
    /// What stands beside it, in `width` columns or fewer. The name gives way to the value.
    pub fn note(&self, width: usize) -> String {
        let name = shorten(&self.name, width.saturating_sub(self.value.len() + 2));
        shorten(&format!("{name}: {}", self.value), width)
    }
}

impl<'a> Figure<'a> {
    /// `None` if the series has no outline, or no answer.
    pub fn new(series: &'a Series, run: &Run) -> Option<Self> {
        let (outline, span) = (series.outline.as_ref()?, series.machine.answer().ok()?);
        let scale = Scale::new(outline, run.percent)?;
        let (mut line, mut starts, mut start) = (Vec::new(), Vec::new(), 0);
        for band in outline.bands() {
            let x = scale.x(start as f64 + (band.len - 1) as f64 / 2.0);
            line.push(Stroke { x, ys: [scale.y(band.low), scale.y(band.high)] });
            starts.push(start);
            start += band.len;
        }
        // `point` counts the line's points, which for a running sum lie between the values.
        let mark = |position, point, gain: u64| {
            let (place, sum) = (series.kept(position)?, outline.total() - i128::from(gain));
            let (y, value) = match outline.is_running_sum() {
                true => (scale.y(sum), fixed_point(sum, series.decimals).to_string()),
                false => (scale.y(place.value.into()), value_of(place, series)),
            };
            let x = line[starts.partition_point(|&start| start <= point) - 1].x;
            Some(Mark { x, y, name: name(position, series, run), value })
        };
        let marks = span.len.checked_sub(1).and_then(|steps| {
            let (last, extra) = (span.start + steps, u64::from(outline.is_running_sum()));
            Some([mark(span.start, span.start, span.value)?, mark(last, last + extra, 0)?])
        });
        let legend = [
            when(marks.is_some(), format!("Shaded: the {}.", describe(&series.machine).span)),
            when(outline.is_running_sum(), "The line is the running sum."),
            when(run.percent, "The scale is logarithmic."),
        ];
        let ends = [0, series.machine.count() - 1].map(|end| name(end, series, run));
        Some(Self { series, outline, scale, line, ends, marks, legend })
    }

    pub fn number(&self, value: i128) -> String {
        fixed_point(value, self.series.decimals).to_string()
    }
}

/// `text` in `width` columns or fewer, but at least one.
pub fn shorten(text: &str, width: usize) -> String {
    ::console::truncate_str(text, width.max(1), "…").into()
}

/// A value by its label, or else by its line, or else by its position.
fn name(position: u64, series: &Series, run: &Run) -> String {
    match series.place(position) {
        None => format!("value {}", position + 1),
        Some(place) if place.label.text().is_empty() => run.row(place),
        Some(place) => escape(place.label.text()),
    }
}
