//! Draws a chart as SVG. It brings its own paper, to read the same on a light and a dark page.

use ::console::measure_text_width;
use svg::Document;
use svg::node::element::{Circle, Group, Line, Polygon, Rectangle, Text, Title};

use super::figure::{Figure, Stroke, shorten};
use super::scale::round_steps;
use crate::cli::command::args::Run;
use crate::cli::command::description::describe;
use crate::cli::command::display::{escape, joined, when};

// Lengths are in pixels, from the top left corner.
const WIDTH: f64 = 900.0;
const MARGIN: f64 = 24.0;
const RIGHT: f64 = WIDTH - MARGIN;
const TOP: f64 = 70.0;
const BOTTOM: f64 = 400.0;
/// Room for a mark's note above the highest value and below the lowest.
const PADDING: f64 = 28.0;
const LINE_HEIGHT: f64 = 18.0;
/// The viewer chooses the font, so this is a generous guess.
const CHARACTER_WIDTH: f64 = 7.6;
/// The most characters in a mark's note, and in a tick's label.
const NOTE_LEN: usize = 60;
const TICK_LEN: usize = 32;

const PAPER: &str = "#ffffff";
const INK: &str = "#1f2933";
const FAINT_INK: &str = "#52606d";
const GRID: &str = "#e1e5ea";
const SERIES: &str = "#1f5fa8";
const SPAN: &str = "#b3400e";

/// The first line of `words` is the answer. Any others stand below the chart.
pub fn draw(figure: &Figure, words: &str, run: &Run) -> String {
    let (answer, explanation) = words.split_once('\n').unwrap_or((words, ""));
    let column = run.table.column.as_ref().and_then(|column| column.name());
    let subject = column.map(|name| format!(" in {}", shorten(&escape(name), TICK_LEN)));
    let subject = describe(&figure.series.machine).span.to_owned() + &subject.unwrap_or_default();
    let title = format!("The {subject}: {answer}{}", when(run.percent, '%'));

    let (mut footer, mut height) = (Group::new(), BOTTOM + 2.0 * MARGIN);
    for part in explanation.lines().flat_map(wrap) {
        footer = footer.add(text(&part, MARGIN, height));
        height += LINE_HEIGHT;
    }
    let (vertical_axis, left) = vertical_axis(figure);
    let document = Document::new()
        .set("viewBox", (0, 0, WIDTH, height))
        .set("width", WIDTH)
        .set("height", height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("font-size", 13)
        .set("fill", FAINT_INK)
        .set("stroke-linejoin", "round")
        .add(Title::new(&title))
        .add(rectangle([0.0, WIDTH], [0.0, height]).set("fill", PAPER).set("rx", 6))
        .add(text(&title, MARGIN, 34.0).set("font-size", 20).set("fill", INK))
        .add(text(&joined(&figure.legend, " "), MARGIN, 55.0))
        .add(vertical_axis.set("text-anchor", "end"))
        .add(horizontal_axis(figure, left).set("text-anchor", "middle"))
        .add(series(figure, left).set("fill", SERIES).set("stroke", SERIES))
        .add(span(figure, left).set("text-anchor", "middle").set("fill", SPAN))
        .add(footer);
    format!("{document}\n")
}

/// `left` is the vertical axis.
fn x(share: f64, left: f64) -> f64 {
    tenths(left + (RIGHT - left) * share)
}

fn y(share: f64) -> f64 {
    tenths(BOTTOM - PADDING - (BOTTOM - TOP - 2.0 * PADDING) * share)
}

/// Also gives its distance from the left edge, which its widest number decides.
fn vertical_axis(figure: &Figure) -> (Group, f64) {
    let (ticks, mut axis) = (figure.scale.ticks(), Group::new());
    let widest = ticks.iter().map(|&tick| width_of(&figure.number(tick))).fold(0.0, f64::max);
    let left = (MARGIN + widest + 8.0).round();
    for tick in ticks {
        let y = y(figure.scale.y(tick));
        let number = text(&figure.number(tick), left - 8.0, y + 4.5);
        axis = axis.add(line([left - 4.0, RIGHT], [y; 2], GRID)).add(number);
    }
    (axis, left)
}

/// Its ticks have labels, or without those the numbers of values.
fn horizontal_axis(figure: &Figure, left: f64) -> Group {
    let count = figure.series.machine.count();
    let near = (0..=6).filter_map(|step| figure.outline.label_near((count - 1) * step / 6));
    let labelled = near.filter(|(_, label)| !label.is_empty());
    let mut ticks = Vec::from_iter(labelled.map(|(at, it)| (*at, shorten(&escape(it), TICK_LEN))));
    if ticks.is_empty() {
        let numbers = round_steps(1, count.into(), 8).into_iter();
        ticks.extend(numbers.map(|number| (number as u64 - 1, format!("value {number}"))));
    }
    let mut axis = Group::new().add(line([left, RIGHT], [BOTTOM; 2], FAINT_INK));
    let mut free_from = 0.0;
    for (position, name) in ticks {
        // A running sum starts with a point that has no value.
        let point = position + u64::from(figure.outline.is_running_sum());
        let x = x(figure.scale.x(point as f64), left);
        let (middle, half) = (centre(&name, x, 0.0), width_of(&name) / 2.0);
        if middle - half >= free_from {
            let label = text(&name, middle, BOTTOM + 20.0);
            axis = axis.add(line([x; 2], [BOTTOM, BOTTOM + 5.0], FAINT_INK)).add(label);
            free_from = middle + half + CHARACTER_WIDTH;
        }
    }
    axis
}

/// An outline along the strokes' tops, and back along their bottoms.
fn series(figure: &Figure, left: f64) -> Polygon {
    let point = |it: &Stroke, side: usize| format!("{},{}", x(it.x, left), y(it.ys[side]));
    let tops = figure.line.iter().map(|stroke| point(stroke, 1));
    let bottoms = figure.line.iter().rev().map(|stroke| point(stroke, 0));
    Polygon::new().set("points", joined(tops.chain(bottoms), " ")).set("stroke-width", 1.3)
}

fn span(figure: &Figure, left: f64) -> Group {
    let Some([from, to]) = &figure.marks else { return Group::new() };
    let shade = rectangle([x(from.x, left), x(to.x, left)], [TOP, BOTTOM]);
    let mut span = Group::new().add(shade.set("fill-opacity", 0.12));
    // The higher mark has its note above it and the other below, so that they never meet.
    let offsets = if from.y > to.y { [-10.0, 20.0] } else { [20.0, -10.0] };
    for (mark, offset) in [from, to].into_iter().zip(offsets) {
        let (x, y, note) = (x(mark.x, left), y(mark.y), mark.note(NOTE_LEN));
        let note = text(&note, centre(&note, x, left), y + offset);
        // A wider copy in the paper's colour keeps the note readable where it crosses the line.
        let halo = note.clone().set("stroke", PAPER).set("stroke-width", 4);
        span = span.add(halo).add(note).add(Circle::new().set("cx", x).set("cy", y).set("r", 4));
    }
    span
}

fn text(words: &str, x: f64, y: f64) -> Text {
    Text::new(words).set("x", tenths(x)).set("y", tenths(y))
}

fn line([x1, x2]: [f64; 2], [y1, y2]: [f64; 2], colour: &str) -> Line {
    Line::new().set("x1", x1).set("x2", x2).set("y1", y1).set("y2", y2).set("stroke", colour)
}

fn rectangle([left, right]: [f64; 2], [top, bottom]: [f64; 2]) -> Rectangle {
    let corner = Rectangle::new().set("x", left).set("y", top);
    corner.set("width", tenths(right - left)).set("height", bottom - top)
}

/// The middle of `words`, as near to `x` as `left` and the right edge allow.
fn centre(words: &str, x: f64, left: f64) -> f64 {
    let room = width_of(words) / 2.0 + 4.0;
    x.min(WIDTH - room).max(left + room)
}

/// Breaks `line` at spaces, into parts that fit between the margins.
fn wrap(line: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for word in line.split_inclusive(' ') {
        match parts.last_mut() {
            Some(part) if width_of(part) + width_of(word) <= RIGHT - MARGIN => *part += word,
            _ => parts.push(shorten(word, ((RIGHT - MARGIN) / CHARACTER_WIDTH) as usize)),
        }
    }
    parts
}

fn width_of(words: &str) -> f64 {
    measure_text_width(words) as f64 * CHARACTER_WIDTH
}

/// More digits would only make the file larger.
fn tenths(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}
