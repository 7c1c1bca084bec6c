//! Draws a chart as text.

use std::ops::Range;

use ::console::{Style, Term, measure_text_width};

use super::figure::{Figure, Mark, shorten};
use super::plot::{Plot, ROWS, SHADE};
use crate::cli::command::display::{joined, when};

/// The width when the output is not a terminal.
const DEFAULT_WIDTH: usize = 80;
/// The axis and two characters of plot.
const MIN_WIDTH: usize = 3;

const PLAIN: Style = Style::new();
const FRAME: Style = Style::new().dim();
const SPAN: Style = Style::new().cyan().bold();
const SHADED: Style = Style::new().cyan().dim();

pub fn draw(figure: &Figure, is_for_stdout: bool) -> String {
    let terminal = is_for_stdout.then(Term::stdout).filter(Term::is_term);
    let size = terminal.as_ref().and_then(Term::size_checked);
    let width = size.map_or(DEFAULT_WIDTH, |(_, columns)| columns.into()).max(MIN_WIDTH);
    // This obeys `NO_COLOR` and `TERM=dumb`.
    ::console::set_colors_enabled(terminal.is_some_and(|it| it.features().colors_supported()));
    joined(lines(figure, width).iter().map(|line| line.trim_end()), "\n") + "\n"
}

/// Some are empty, and are to be left out.
fn lines(figure: &Figure, width: usize) -> Vec<String> {
    let [low, high] = [figure.scale.whole.low, figure.scale.whole.high].map(|it| figure.number(it));
    let ticks = if low == high { [(ROWS / 2, &low); 2] } else { [(0, &low), (ROWS - 1, &high)] };
    // Numbers that would crowd out the plot go above and below it instead.
    let margin = low.len().max(high.len()) + 1;
    let indent = if margin <= width / 2 { margin } else { 0 };
    let columns = width - indent - 1;

    let plot = Plot::new(&figure.line, columns);
    let marks = figure.marks.as_ref();
    let span = marks.map_or(0..0, |[from, to]| plot.column(from.x)..plot.column(to.x) + 1);
    let mut lines = vec![when(indent == 0, &high)];
    for row in (0..ROWS).rev() {
        let tick = ticks.iter().find(|tick| tick.0 == row);
        let number = tick.map_or(String::new(), |tick| when(indent > 0, format!("{} ", tick.1)));
        let axis = FRAME.apply_to(if tick.is_some() { '┤' } else { '│' });
        let cell = |column| match plot.cell(row, column, span.contains(&column)) {
            SHADE => SHADED.apply_to(SHADE),
            dots if dots != ' ' && span.contains(&column) => SPAN.apply_to(dots),
            other => PLAIN.apply_to(other),
        };
        lines.push(format!("{number:>indent$}{axis}{}", joined((0..columns).map(cell), "")));
    }
    lines.push(when(indent == 0, &low));
    let arrows = match span.len() {
        len @ 0..=2 => "▲".repeat(len),
        len => format!("▲{}▲", "━".repeat(len - 2)),
    };
    let [before, after] =
        [span.start, columns - span.end].map(|len| FRAME.apply_to("─".repeat(len)));
    lines.push(format!(
        "{:indent$}{}{before}{}{after}",
        "",
        FRAME.apply_to('└'),
        SPAN.apply_to(arrows)
    ));
    if let Some(marks) = marks {
        let notes = notes(marks, indent + 1 + span.start..indent + 1 + span.end, width);
        lines.push(SPAN.apply_to(side_by_side(notes, width)).to_string());
    }
    lines.push(side_by_side(
        [(indent + 1, figure.ends[0].clone()), (width, figure.ends[1].clone())],
        width,
    ));
    let legend = match joined(&figure.legend, " ") {
        line if (1..=columns).contains(&line.len()) => format!("{:indent$} {line}", ""),
        _ => joined(figure.legend.iter().map(|sentence| shorten(sentence, width)), "\n"),
    };
    lines.push(when(!legend.is_empty(), FRAME.apply_to(&legend)));
    lines
}

/// The marks' names and values, each tied to its mark by a corner, and the columns where they start.
/// They point away from the span, unless only the other side has room.
fn notes([from, to]: &[Mark; 2], span: Range<usize>, width: usize) -> [(usize, String); 2] {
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
    let [first, last] = [place(from, span.start, true), place(to, span.end - 1, false)];
    // The note that would hide the other's mark goes lower.
    let hides_mark = first.0 + measure_text_width(&first.1) >= span.end && span.len() > 1;
    if hides_mark { [last, first] } else { [first, last] }
}

/// Two texts that start at these columns, or as near as fits. If they meet, each gets a line.
fn side_by_side(texts: [(usize, String); 2], width: usize) -> String {
    let [(start, first), (next, second)] = texts.map(|(start, text)| {
        let text = shorten(&text, width);
        (start.min(width - measure_text_width(&text)), text)
    });
    match next.saturating_sub(start + measure_text_width(&first)) {
        0 => format!("{:start$}{first}\n{:next$}{second}", "", ""),
        gap => format!("{:start$}{first}{:gap$}{second}", "", ""),
    }
}
