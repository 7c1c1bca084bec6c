//! Draws a chart as text.

use std::ops::Range;

use ::console::{Style, Term, measure_text_width};

use super::figure::{Figure, Mark, shorten};
use super::plot::{Cell, Plot, ROWS};

/// The width when the output is not a terminal.
const DEFAULT_WIDTH: usize = 80;
/// The axis and two characters of plot.
const MIN_WIDTH: usize = 3;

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

pub fn draw(figure: &Figure, is_for_stdout: bool) -> String {
    let terminal = is_for_stdout.then(Term::stdout).filter(Term::is_term);
    let size = terminal.as_ref().and_then(Term::size_checked);
    let width = size.map_or(DEFAULT_WIDTH, |(_, columns)| columns.into()).max(MIN_WIDTH);
    // This obeys `NO_COLOR` and `TERM=dumb`.
    let has_colour = terminal.is_some_and(|terminal| terminal.features().colors_supported());
    lay_out(figure, width).iter().map(|line| paint(line, has_colour)).collect()
}

fn lay_out(figure: &Figure, width: usize) -> Vec<Line> {
    let [low, high] =
        [figure.scale.whole.low, figure.scale.whole.high].map(|end| figure.number(end));
    let ticks =
        if low == high { vec![(ROWS / 2, &low)] } else { vec![(0, &low), (ROWS - 1, &high)] };
    // Numbers that would crowd out the plot go above and below it instead.
    let margin = Some(low.len().max(high.len()) + 1).filter(|&margin| margin <= width / 2);
    let indent = margin.unwrap_or(0);
    let columns = width - indent - 1;

    let plot = Plot::new(figure.outline.bands(), figure.scale, columns);
    let span = figure
        .marks
        .as_ref()
        .map_or(0..0, |[from, to]| plot.column_of(from.position)..plot.column_of(to.position) + 1);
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
    if let Some(marks) = &figure.marks {
        lines.extend(notes(marks, indent + 1 + span.start..indent + 1 + span.end, width));
    }
    let [first, last] = figure.ends.each_ref().map(|name| shorten(name, width));
    lines.extend(side_by_side([(indent + 1, first), (width, last)], Ink::Plain, width));
    let mut legend = figure.legend();
    if (1..=columns).contains(&legend.join(" ").len()) {
        legend = vec![format!("{:indent$} {}", "", legend.join(" "))];
    }
    lines.extend(legend.iter().map(|line| vec![(Ink::Frame, shorten(line, width))]));
    lines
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

/// The marks' names and values, each tied to its mark by a corner. They point away from the span,
/// unless only the other side has room.
fn notes([from, to]: &[Mark; 2], span: Range<usize>, width: usize) -> Vec<Line> {
    let place = |mark: &Mark, column: usize, prefers_left: bool| {
        let [left, right] = [column, width - column - 1].map(|room| room.saturating_sub(1));
        let len = measure_text_width(&mark.note(left.max(right)));
        let goes_left = if prefers_left { len <= left } else { len > right };
        if goes_left {
            (column.saturating_sub(len + 1), format!("{} ┘", mark.note(left)))
        } else {
            (column, format!("└ {}", mark.note(right)))
        }
    };
    let mut notes = [place(from, span.start, true), place(to, span.end - 1, false)];
    // The note that would hide the other's mark goes lower.
    if notes[0].0 + measure_text_width(&notes[0].1) >= span.end && span.len() > 1 {
        notes.reverse();
    }
    side_by_side(notes.map(|(start, note)| (start, shorten(&note, width))), Ink::Span, width)
}

/// Two texts that start at these columns, or as near as fits. If they meet, each gets a line.
fn side_by_side(texts: [(usize, String); 2], ink: Ink, width: usize) -> Vec<Line> {
    let (mut lines, mut end) = (Vec::<Line>::new(), width);
    for (start, text) in texts {
        let len = measure_text_width(&text);
        let start = start.min(width - len);
        match lines.last_mut() {
            Some(line) if start > end => line.push((ink, " ".repeat(start - end) + &text)),
            _ => lines.push(vec![(ink, " ".repeat(start) + &text)]),
        }
        end = start + len;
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
