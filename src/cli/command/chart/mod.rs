//! `--chart`: the series as a picture, with its axes and the answer's span.

mod plot;

use std::ops::Range;

use crate::cli::stream::{Band, Outline, Place, Series};
use ::console::{Style, Term, measure_text_width, truncate_str};

use crate::cli::command::description::describe;
use crate::cli::command::display::{escape, fixed_point};
use crate::cli::command::request::Run;
use plot::{Cell, Plot, ROWS};

/// The width when the output is not a terminal.
const DEFAULT_WIDTH: usize = 80;
/// The axis and two characters of plot.
const MIN_WIDTH: usize = 3;
/// The fewest spaces on each side of the key, which keep it from reading as part of a label.
const KEY_MARGIN: usize = 2;

/// What a piece of the chart is, which decides its colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ink {
    Plain,
    Frame,
    Span,
    Shade,
}

/// Pieces of text, from left to right.
type Line = Vec<(Ink, String)>;

/// Empty unless the run has asked for a chart.
pub fn draw(series: &Series, run: &Run) -> String {
    let Some(outline) = &series.outline else { return String::new() };
    let terminal = run.output().is_none().then(Term::stdout).filter(Term::is_term);
    let size = terminal.as_ref().and_then(Term::size_checked);
    let width = size.map_or(DEFAULT_WIDTH, |(_, columns)| columns.into()).max(MIN_WIDTH);
    // This obeys `NO_COLOR` and `TERM=dumb`.
    let has_colour = terminal.is_some_and(|terminal| terminal.features().colors_supported());
    lay_out(series, outline, run, width).iter().map(|line| paint(line, has_colour)).collect()
}

fn lay_out(series: &Series, outline: &Outline, run: &Run, width: usize) -> Vec<Line> {
    let Some(whole) = outline.bands().reduce(Band::union) else { return Vec::new() };
    let [low, high] =
        [whole.low, whole.high].map(|end| fixed_point(end, series.decimals).to_string());
    let ticks =
        if low == high { vec![(ROWS / 2, &low)] } else { vec![(0, &low), (ROWS - 1, &high)] };
    // Numbers that would crowd out the plot go above and below it instead.
    let margin = Some(low.len().max(high.len()) + 1).filter(|&margin| margin <= width / 2);
    let indent = margin.unwrap_or(0);
    let columns = width - indent - 1;

    let plot = Plot::new(outline.bands(), whole, columns);
    let span = span_columns(series, outline, &plot);
    let mut lines: Vec<Line> = Vec::new();
    for row in (0..ROWS).rev() {
        let tick = ticks.iter().find(|(tick_row, _)| *tick_row == row);
        let number = tick.filter(|_| margin.is_some()).map(|(_, number)| format!("{number} "));
        let mut line = vec![
            (Ink::Plain, format!("{:>indent$}", number.unwrap_or_default())),
            (Ink::Frame, if tick.is_some() { "┤" } else { "│" }.into()),
        ];
        line.extend(
            (0..columns).map(|column| cell(plot.cell(row, column), span.contains(&column))),
        );
        lines.push(line);
    }
    if margin.is_none() {
        lines.insert(0, vec![(Ink::Plain, high)]);
        lines.push(vec![(Ink::Plain, low)]);
    }
    lines.push(vec![
        (Ink::Frame, format!("{:indent$}└{}", "", "─".repeat(span.start))),
        (Ink::Span, span_mark(span.len())),
        (Ink::Frame, "─".repeat(columns - span.end)),
    ]);
    lines.extend(captions(end_names(series, run), key(series, outline, &span), indent + 1, width));
    lines
}

fn span_columns(series: &Series, outline: &Outline, plot: &Plot) -> Range<usize> {
    let Some(span) = series.machine.answer().ok().filter(|span| span.len > 0) else { return 0..0 };
    // A running sum has a point before the span's first change as well as after its last.
    let last = span.start + span.len - u64::from(!outline.is_running_sum());
    plot.column_of(span.start)..plot.column_of(last) + 1
}

fn cell(cell: Cell, is_in_span: bool) -> (Ink, String) {
    match (cell, is_in_span) {
        (Cell::Line(dots), true) => (Ink::Span, dots.into()),
        (Cell::Line(dots), false) => (Ink::Plain, dots.into()),
        (Cell::Below, true) => (Ink::Shade, "░".into()),
        _ => (Ink::Plain, " ".into()),
    }
}

/// The span's stretch of the horizontal axis.
fn span_mark(columns: usize) -> String {
    match columns {
        0..=2 => "▲".repeat(columns),
        _ => format!("▲{}▲", "━".repeat(columns - 2)),
    }
}

/// Says what the marks, and the line, stand for.
fn key(series: &Series, outline: &Outline, span: &Range<usize>) -> String {
    let span_name = describe(&series.machine).span;
    let span = (!span.is_empty()).then(|| format!("▲ {span_name}"));
    let line = outline.is_running_sum().then(|| "running sum".into());
    line.into_iter().chain(span).collect::<Vec<_>>().join(", ")
}

/// The series' first and last value, by label, or else by line, or else by position.
fn end_names(series: &Series, run: &Run) -> [String; 2] {
    let row_name = |place: &Place| match escape(place.label.text().as_bytes()) {
        label if !label.is_empty() => label,
        _ if run.has_several_inputs() => {
            format!("line {} of {}", place.line, run.name(Some(place.input)))
        }
        _ => format!("line {}", place.line),
    };
    [1, series.machine.count()]
        .map(|number| series.place(number - 1).map_or(format!("value {number}"), row_name))
}

/// The ends' names below the ends of the axis, and the key between them. What does not fit there
/// gets a line of its own.
fn captions([first, last]: [String; 2], key: String, indent: usize, width: usize) -> Vec<Line> {
    let spaces = |count| (Ink::Plain, " ".repeat(count));
    let [first, last, key] =
        [first, last, key].map(|text| truncate_str(&text, width, "…").into_owned());
    let [first_width, last_width, key_width] =
        [&first, &last, &key].map(|text| measure_text_width(text));
    let (first, last) = ((Ink::Plain, first), (Ink::Plain, last));
    let gap = (width - indent).saturating_sub(first_width + last_width);
    if gap >= key_width + 2 * KEY_MARGIN {
        let before = (gap - key_width) / 2;
        let after = gap - key_width - before;
        return vec![vec![
            spaces(indent),
            first,
            spaces(before),
            (Ink::Span, key),
            spaces(after),
            last,
        ]];
    }
    let mut lines = match gap {
        0 => vec![vec![first], vec![spaces(width - last_width), last]],
        _ => vec![vec![spaces(indent), first, spaces(gap), last]],
    };
    if key_width > 0 {
        lines.push(vec![spaces(indent.min(width - key_width)), (Ink::Span, key)]);
    }
    lines
}

fn paint(line: &Line, has_colour: bool) -> String {
    let mut text = String::new();
    for pieces in line.chunk_by(|left, right| left.0 == right.0) {
        let style = match pieces[0].0 {
            Ink::Plain => Style::new(),
            Ink::Frame => Style::new().dim(),
            Ink::Span => Style::new().cyan().bold(),
            Ink::Shade => Style::new().cyan().dim(),
        };
        let joined: String = pieces.iter().map(|(_, piece)| piece.as_str()).collect();
        text += &style.force_styling(has_colour).apply_to(joined).to_string();
    }
    format!("{}\n", text.trim_end())
}
