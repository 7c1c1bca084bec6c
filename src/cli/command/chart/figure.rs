//! Takes a series, and gives what its chart shows, whichever way that is drawn.

use super::scale::Scale;
use crate::cli::command::description::{Description, describe};
use crate::cli::command::display::{escape, fixed_point};
use crate::cli::command::report::value_of;
use crate::cli::command::request::Run;
use crate::cli::stream::{Outline, Place, Series};

/// All of its text is escaped.
pub struct Figure<'a> {
    pub outline: &'a Outline,
    pub scale: Scale,
    pub decimals: u32,
    pub description: Description,
    /// The column's name, if it was chosen by one.
    pub column: Option<String>,
    /// The names of the series' first and last value.
    pub ends: [String; 2],
    /// The span's ends, unless it is empty.
    pub marks: Option<[Mark; 2]>,
}

pub struct Mark {
    /// Among the points of the line.
    pub position: u64,
    pub value: i128,
    pub name: String,
    /// The value in words.
    pub text: String,
}

impl Mark {
    /// What stands beside it, in `width` columns or fewer. The name gives way to the value.
    pub fn note(&self, width: usize) -> String {
        let value = format!(": {}", self.text);
        shorten(&(shorten(&self.name, width.saturating_sub(value.len())) + &value), width)
    }
}

impl<'a> Figure<'a> {
    /// `None` if the series has no outline, or no answer.
    pub fn new(series: &'a Series, run: &Run) -> Option<Self> {
        let (outline, span) = (series.outline.as_ref()?, series.machine.answer().ok()?);
        let description = describe(&series.machine);
        let name = |position| name(series.place(position), position, run);
        let mark = |position| {
            let place = series.kept(position)?;
            let (value, text) = (place.value.into(), value_of(place, series));
            Some(Mark { position, value, name: name(position), text })
        };
        let marks = || {
            let mut marks = [mark(span.start)?, mark(span.start + span.len.checked_sub(1)?)?];
            if outline.is_running_sum() {
                // The line has a point before the span's first change as well as after its last.
                marks[1].position += 1;
                for (mark, gain) in marks.iter_mut().zip([span.value, 0]) {
                    mark.value = outline.total() - i128::from(gain);
                    mark.text = fixed_point(mark.value, series.decimals).to_string();
                }
            }
            Some(marks)
        };
        let column = run.table().and_then(|options| options.column.name());
        Some(Self {
            outline,
            scale: Scale::new(outline, description.is_percent)?,
            decimals: series.decimals,
            description,
            column: column.map(|column| escape(column.as_bytes())),
            ends: [0, series.machine.count() - 1].map(name),
            marks: marks(),
        })
    }

    pub fn number(&self, value: i128) -> String {
        fixed_point(value, self.decimals).to_string()
    }

    /// Sentences that say how to read the chart.
    pub fn legend(&self) -> Vec<String> {
        let sentences = [
            self.marks.is_some().then(|| format!("Shaded: the {}.", self.description.span)),
            self.outline.is_running_sum().then(|| "The line is the running sum.".into()),
            self.description.is_percent.then(|| "The scale is logarithmic.".into()),
        ];
        sentences.into_iter().flatten().collect()
    }
}

/// `text` in `width` columns or fewer, but at least one.
pub fn shorten(text: &str, width: usize) -> String {
    ::console::truncate_str(text, width.max(1), "…").into()
}

/// A value by its label, or else by its line, or else by its position.
fn name(place: Option<&Place>, position: u64, run: &Run) -> String {
    let Some(place) = place else { return format!("value {}", position + 1) };
    match escape(place.label.text().as_bytes()) {
        label if !label.is_empty() => label,
        _ => run.row(place),
    }
}
