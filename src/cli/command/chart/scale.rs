//! The axes: where a point is drawn, and which values get a tick.

use crate::cli::stream::{Band, Outline};

/// A logarithmic axis has no place for 0, so it keeps this share of its height for it.
const ZERO_MARGIN: f64 = 0.15;

pub struct Scale {
    /// Of all the line's points.
    pub whole: Band,
    /// Where the logarithmic part starts, if there is one. Only 0 lies below it.
    log_start: Option<i128>,
}

impl Scale {
    /// `None` if the line has no points.
    pub fn new(outline: &Outline, is_logarithmic: bool) -> Option<Self> {
        let whole = outline.bands().reduce(Band::union)?;
        let drawn = outline.bands().flat_map(|band| [band.low, band.high]);
        let log_start = drawn.filter(|&value| value > 0).min();
        Some(Self { whole, log_start: log_start.filter(|&it| is_logarithmic && it < whole.high) })
    }

    /// From 0 at the line's first point to 1 at its last.
    pub fn x(&self, point: f64) -> f64 {
        point / (self.whole.len - 1).max(1) as f64
    }

    /// From 0 at the bottom to 1 at the top.
    pub fn y(&self, value: i128) -> f64 {
        let Band { low, high, .. } = self.whole;
        let Some(start) = self.log_start else {
            return if low == high { 0.5 } else { (value - low) as f64 / (high - low) as f64 };
        };
        // Subtracting first keeps huge values apart that differ by little.
        let log = |value: i128| ((value - start) as f64 / start as f64).ln_1p();
        let margin = if low < start { ZERO_MARGIN } else { 0.0 };
        if value < start { 0.0 } else { margin + (1.0 - margin) * log(value) / log(high) }
    }

    /// A few round values, from the bottom up.
    pub fn ticks(&self) -> Vec<i128> {
        let Band { low, high, .. } = self.whole;
        let Some(start) = self.log_start else { return round_steps(low, high, 10) };
        let round: Vec<_> =
            round_numbers().skip_while(|&it| it < start).take_while(|&it| it <= high).collect();
        let ticks = match round.len() {
            ..4 => round_steps(start, high, 8),
            4..12 => round,
            // Every third one is a step of ten.
            len => round.into_iter().step_by(3 * len.div_ceil(30)).collect(),
        };
        (low < start).then_some(0).into_iter().chain(ticks).collect()
    }
}

/// The multiples of a round number from `low` to `high`, at most `steps` steps in all.
pub fn round_steps(low: i128, high: i128, steps: i128) -> Vec<i128> {
    let step = round_numbers().find(|step| step * steps >= high - low).expect("they never end");
    (-(-low).div_euclid(step)..=high.div_euclid(step)).map(|count| count * step).collect()
}

/// 1, 2, 5, 10, 20, 50 and so on.
fn round_numbers() -> impl Iterator<Item = i128> {
    (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)))
}
