//! Draws a line in Braille characters, each of which is a grid of two dots by four.

use super::figure::Stroke;

pub const ROWS: usize = 10;
const DOTS_ACROSS: usize = 2;
const DOTS_DOWN: usize = 4;
const TOP_DOT: f64 = (ROWS * DOTS_DOWN - 1) as f64;
/// The Braille block's bit for each dot of a character, left then right, from the bottom up.
const DOT_BITS: [[u32; DOTS_DOWN]; DOTS_ACROSS] = [[0x40, 4, 2, 1], [0x80, 0x20, 0x10, 8]];
const EMPTY_BRAILLE: u32 = 0x2800;
pub const SHADE: char = '░';

/// The lowest and the highest dot that is set in each column of dots. Rows count from the bottom.
pub struct Plot(Vec<[usize; 2]>);

impl Plot {
    pub fn new(line: &[Stroke], columns: usize) -> Self {
        let mut plot = Self(vec![[usize::MAX, 0]; columns * DOTS_ACROSS]);
        // The line is continued level to both edges.
        let mut left = Stroke { x: 0.0, ..line[0] };
        for &right in line.iter().chain([&Stroke { x: 1.0, ..line[line.len() - 1] }]) {
            plot.draw(left, right);
            left = right;
        }
        // Neighbours that do not touch stretch until they meet halfway, so the line is unbroken.
        let drawn = plot.0.clone();
        for (at, &[[left_low, left_high], [low, high]]) in drawn.array_windows().enumerate() {
            plot.cover(at, [(left_low + high) / 2 + 1, (left_high + low) / 2]);
            plot.cover(at + 1, [(low + left_high) / 2 + 1, (high + left_low) / 2]);
        }
        plot
    }

    /// Draws `right`, and a straight line in any columns of dots between `left` and it.
    fn draw(&mut self, left: Stroke, right: Stroke) {
        let [start, end] = [left.x, right.x].map(|x| self.dot_column(x));
        for at in end.min(start + 1)..=end {
            let share = (end - at) as f64 / (end - start).max(1) as f64;
            let ys = [0, 1].map(|side| right.ys[side] + share * (left.ys[side] - right.ys[side]));
            self.cover(at, ys.map(|y| (y * TOP_DOT).round() as usize));
        }
    }

    fn cover(&mut self, at: usize, [low, high]: [usize; 2]) {
        self.0[at] = [self.0[at][0].min(low), self.0[at][1].max(high)];
    }

    fn dot_column(&self, x: f64) -> usize {
        (x * (self.0.len() - 1) as f64).round() as usize
    }

    pub fn column(&self, x: f64) -> usize {
        self.dot_column(x) / DOTS_ACROSS
    }

    pub fn cell(&self, row: usize, column: usize, is_shaded: bool) -> char {
        let strokes = &self.0[column * DOTS_ACROSS..];
        let mut dots = 0;
        for (&[low, high], bits) in strokes.iter().zip(DOT_BITS) {
            for (dot, bit) in (row * DOTS_DOWN..).zip(bits) {
                dots |= if (low..=high).contains(&dot) { bit } else { 0 };
            }
        }
        match dots {
            0 if is_shaded && row * DOTS_DOWN < strokes[0][0] => SHADE,
            0 => ' ',
            _ => char::from_u32(EMPTY_BRAILLE + dots).expect("every set of dots is a character"),
        }
    }
}
