//! Draws a line in Braille characters, each of which is a grid of two dots by four.

use std::ops::RangeInclusive;

use super::scale::Scale;
use crate::cli::stream::Band;

pub const ROWS: usize = 10;
const DOTS_ACROSS: usize = 2;
const DOTS_DOWN: usize = 4;
const TOP_DOT: f64 = (ROWS * DOTS_DOWN - 1) as f64;
/// The Braille block's bit for each dot of a character, left then right, from the bottom up.
const DOT_BITS: [[u32; DOTS_DOWN]; DOTS_ACROSS] = [[0x40, 4, 2, 1], [0x80, 0x20, 0x10, 8]];
const EMPTY_BRAILLE: u32 = 0x2800;

/// The lowest and highest point of a column, in dots above the bottom.
type Heights = [f64; 2];

/// Rows count from the bottom, and columns are characters unless they are called dot columns.
pub struct Plot {
    /// The dots that are set in each dot column.
    strokes: Vec<RangeInclusive<usize>>,
    /// For each band, the position of its first point, and its dot column.
    places: Vec<(u64, usize)>,
}

/// What a character of the plot shows.
pub enum Cell {
    Above,
    Line(char),
    Below,
}

impl Plot {
    pub fn new(bands: impl Iterator<Item = Band>, scale: Scale, columns: usize) -> Self {
        let height = |value| TOP_DOT * scale.height(value);
        let mut heights: Vec<Option<Heights>> = vec![None; columns * DOTS_ACROSS];
        let dots_a_point = (heights.len() - 1) as f64 / (scale.whole.len - 1).max(1) as f64;
        let (mut places, mut start) = (Vec::new(), 0);
        for band in bands {
            let middle = start as f64 + (band.len - 1) as f64 / 2.0;
            let dot_column = (middle * dots_a_point).round() as usize;
            let [low, high] = [band.low, band.high].map(height);
            let [lowest, highest] = heights[dot_column].get_or_insert([low, high]);
            (*lowest, *highest) = (lowest.min(low), highest.max(high));
            places.push((start, dot_column));
            start += band.len;
        }
        Self { strokes: connect(&interpolate(&heights)), places }
    }

    /// The column that shows the point at `position`.
    pub fn column_of(&self, position: u64) -> usize {
        let band = self.places.partition_point(|&(start, _)| start <= position) - 1;
        self.places[band].1 / DOTS_ACROSS
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell {
        let strokes = &self.strokes[column * DOTS_ACROSS..][..DOTS_ACROSS];
        let mut dots = 0;
        for (stroke, bits) in strokes.iter().zip(DOT_BITS) {
            for (dot, bit) in (row * DOTS_DOWN..).zip(bits) {
                dots |= if stroke.contains(&dot) { bit } else { 0 };
            }
        }
        match char::from_u32(EMPTY_BRAILLE + dots).expect("every set of dots is a character") {
            line if dots != 0 => Cell::Line(line),
            _ if row * DOTS_DOWN < *strokes[0].start() => Cell::Below,
            _ => Cell::Above,
        }
    }
}

/// Fills the dot columns that have no point with a straight line. The ends are continued level.
fn interpolate(heights: &[Option<Heights>]) -> Vec<Heights> {
    let known: Vec<(usize, Heights)> =
        heights.iter().enumerate().filter_map(|(x, heights)| Some((x, (*heights)?))).collect();
    let at = |x: usize| {
        let next = known.partition_point(|&(known_x, _)| known_x <= x);
        let (left_x, left) = known[next.saturating_sub(1)];
        let (right_x, right) = known[next.min(known.len() - 1)];
        let share = x.saturating_sub(left_x) as f64 / (right_x - left_x).max(1) as f64;
        [0, 1].map(|end| left[end] + share * (right[end] - left[end]))
    };
    (0..heights.len()).map(at).collect()
}

/// Stretches neighbours that do not touch until they meet halfway, so that the line is unbroken.
fn connect(heights: &[Heights]) -> Vec<RangeInclusive<usize>> {
    let dots: Vec<[usize; 2]> =
        heights.iter().map(|heights| heights.map(|height| height.round() as usize)).collect();
    let stroke = |x: usize| {
        let [low, high] = dots[x];
        let neighbours = &dots[x.saturating_sub(1)..dots.len().min(x + 2)];
        let bottom = neighbours.iter().map(|&[_, top]| (low + top) / 2 + 1).fold(low, usize::min);
        let top = neighbours.iter().map(|&[bottom, _]| (high + bottom) / 2).fold(high, usize::max);
        bottom..=top
    };
    (0..dots.len()).map(stroke).collect()
}
