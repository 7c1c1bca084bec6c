//! Draws a chart as SVG.

use ::console::measure_text_width;
use svg::Document;
use svg::node::element::{Circle, Group, Line, Polygon, Rectangle, Text, Title};

use super::figure::{Figure, shorten};
use super::scale::round_steps;
use crate::cli::command::display::escape;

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

/// The picture brings its own paper, so that it reads the same on a light and a dark page.
const PAPER: &str = "#ffffff";
const INK: &str = "#1f2933";
const FAINT_INK: &str = "#52606d";
const GRID: &str = "#e1e5ea";
const SERIES: &str = "#1f5fa8";
const SPAN: &str = "#b3400e";

/// The area within the axes.
struct Frame<'a> {
    figure: &'a Figure<'a>,
    left: f64,
}

/// The first line of `words` is the answer. Any others stand below the chart.
pub fn draw(figure: &Figure, words: &str) -> String {
    let (answer, explanation) = words.split_once('\n').unwrap_or((words, ""));
    let of_column = figure.column.as_ref().map(|name| format!(" in {}", shorten(name, TICK_LEN)));
    let unit = if figure.description.is_percent { "%" } else { "" };
    let title =
        format!("The {}{}: {answer}{unit}", figure.description.span, of_column.unwrap_or_default());

    let ticks = figure.scale.ticks();
    let widest = ticks.iter().map(|&tick| width_of(&figure.number(tick))).fold(0.0, f64::max);
    let frame = Frame { figure, left: (MARGIN + widest + 8.0).round() };

    let (mut footer, mut y) = (Group::new(), BOTTOM + MARGIN);
    for line in explanation.lines() {
        for part in wrap(line, ((RIGHT - MARGIN) / CHARACTER_WIDTH) as usize) {
            y += LINE_HEIGHT;
            footer = footer.add(text(&part, MARGIN, y + 6.0));
        }
    }
    let height = y + MARGIN;
    let document = Document::new()
        .set("viewBox", (0, 0, WIDTH, height))
        .set("width", WIDTH)
        .set("height", height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("font-size", 13)
        .set("fill", FAINT_INK)
        .add(Title::new(&title))
        .add(rectangle([0.0, WIDTH], [0.0, height], PAPER).set("rx", 6))
        .add(text(&title, MARGIN, 34.0).set("font-size", 20).set("fill", INK))
        .add(text(&figure.legend().join(" "), MARGIN, 55.0))
        .add(frame.vertical_axis(&ticks))
        .add(frame.horizontal_axis())
        .add(frame.series())
        .add(frame.span())
        .add(footer);
    format!("{document}\n")
}

impl Frame<'_> {
    fn x(&self, position: f64) -> f64 {
        let last = (self.figure.scale.whole.len - 1).max(1) as f64;
        tenths(self.left + (RIGHT - self.left) * position / last)
    }

    fn y(&self, value: i128) -> f64 {
        tenths(BOTTOM - PADDING - (BOTTOM - TOP - 2.0 * PADDING) * self.figure.scale.height(value))
    }

    fn vertical_axis(&self, ticks: &[i128]) -> Group {
        let axis = Group::new().set("text-anchor", "end");
        ticks.iter().fold(axis, |axis, &tick| {
            let y = self.y(tick);
            let number = text(&self.figure.number(tick), self.left - 8.0, y + 4.5);
            axis.add(line([self.left - 4.0, RIGHT], [y, y], GRID)).add(number)
        })
    }

    fn horizontal_axis(&self) -> Group {
        let mut axis = Group::new().add(line([self.left, RIGHT], [BOTTOM; 2], FAINT_INK));
        let mut free_from = 0.0;
        for (position, name) in self.horizontal_ticks() {
            let x = self.x(position as f64);
            let (label, [start, end]) = centred(&name, x, BOTTOM + 20.0, 0.0);
            if start >= free_from {
                axis = axis.add(line([x, x], [BOTTOM, BOTTOM + 5.0], FAINT_INK)).add(label);
                free_from = end + CHARACTER_WIDTH;
            }
        }
        axis
    }

    /// Points of the line with their labels, or without labels the numbers of values.
    fn horizontal_ticks(&self) -> Vec<(u64, String)> {
        let outline = self.figure.outline;
        // A running sum starts with a point that has no value.
        let first = u64::from(outline.is_running_sum());
        let count = self.figure.scale.whole.len - first;
        let near = (0..=6).filter_map(|step| outline.signposts.near((count - 1) * step / 6));
        let labelled: Vec<_> = near
            .filter(|(_, label)| !label.is_empty())
            .map(|(at, label)| (first + at, shorten(&escape(label.as_bytes()), TICK_LEN)))
            .collect();
        let numbered = |number| (first + number as u64 - 1, format!("value {number}"));
        if labelled.is_empty() {
            return round_steps(1, count.into(), 8).into_iter().map(numbered).collect();
        }
        labelled
    }

    /// An outline along the bands' highs, and back along their lows.
    fn series(&self) -> Polygon {
        let (mut highs, mut lows, mut start) = (Vec::new(), Vec::new(), 0);
        for band in self.figure.outline.bands() {
            let x = self.x(start as f64 + (band.len - 1) as f64 / 2.0);
            highs.push(format!("{x},{}", self.y(band.high)));
            lows.push(format!("{x},{}", self.y(band.low)));
            start += band.len;
        }
        highs.extend(lows.into_iter().rev());
        let polygon = Polygon::new().set("points", highs.join(" ")).set("fill", SERIES);
        polygon.set("stroke", SERIES).set("stroke-width", 1.3).set("stroke-linejoin", "round")
    }

    fn span(&self) -> Group {
        let Some(marks @ [from, to]) = &self.figure.marks else { return Group::new() };
        let xs = marks.each_ref().map(|mark| self.x(mark.position as f64));
        let shade = rectangle(xs, [TOP, BOTTOM], SPAN).set("fill-opacity", 0.12);
        let mut span = Group::new().set("fill", SPAN).add(shade);
        // The higher mark has its note above it and the other below, so that they never meet.
        let offsets = if from.value > to.value { [-10.0, 20.0] } else { [20.0, -10.0] };
        for ((mark, x), offset) in marks.iter().zip(xs).zip(offsets) {
            let y = self.y(mark.value);
            let (note, _) = centred(&mark.note(NOTE_LEN), x, y + offset, self.left);
            // A wider copy in the paper's colour keeps the note readable where it crosses the line.
            let halo = note.clone().set("stroke", PAPER).set("stroke-width", 4);
            let dot = Circle::new().set("cx", x).set("cy", y).set("r", 4);
            span = span.add(halo.set("stroke-linejoin", "round")).add(note).add(dot);
        }
        span
    }
}

fn text(words: &str, x: f64, y: f64) -> Text {
    Text::new(words).set("x", tenths(x)).set("y", tenths(y))
}

/// Text whose middle is as near to `x` as `left` and the right edge allow, and where it starts and ends.
fn centred(words: &str, x: f64, y: f64, left: f64) -> (Text, [f64; 2]) {
    let half = width_of(words) / 2.0;
    let x = x.min(WIDTH - 4.0 - half).max(left + 4.0 + half);
    (text(words, x, y).set("text-anchor", "middle"), [x - half, x + half])
}

fn line([x1, x2]: [f64; 2], [y1, y2]: [f64; 2], colour: &str) -> Line {
    Line::new().set("x1", x1).set("x2", x2).set("y1", y1).set("y2", y2).set("stroke", colour)
}

fn rectangle([left, right]: [f64; 2], [top, bottom]: [f64; 2], colour: &str) -> Rectangle {
    let corner = Rectangle::new().set("x", left).set("y", top).set("fill", colour);
    corner.set("width", tenths(right - left)).set("height", bottom - top)
}

/// Breaks `line` at spaces, into parts of about `len` columns or fewer.
fn wrap(line: &str, len: usize) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for word in line.split_inclusive(' ') {
        match parts.last_mut() {
            Some(part) if measure_text_width(part) + measure_text_width(word) <= len => {
                *part += word
            }
            _ => parts.push(shorten(word, len)),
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
