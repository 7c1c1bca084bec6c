//! Takes a cell, and says whether it stands for a missing value.

use super::number::{self, Number};
use super::options::Mark;
use super::text::as_text;
use crate::column::missing::is_missing;

/// The texts given to `--missing`, and the values of those that are numbers.
#[derive(Clone, Debug)]
pub struct Gaps {
    pub texts: Vec<String>,
    pub numbers: Vec<Number>,
}

impl Gaps {
    pub fn new(texts: &[String], mark: Option<Mark>) -> Self {
        let number = |text: &String| {
            let mark = mark.unwrap_or(if text.contains(',') { Mark::Comma } else { Mark::Point });
            number::parse(text.as_bytes(), mark)
                .or_else(|| number::parse(text.as_bytes(), mark.other()))
        };
        Self { texts: texts.to_vec(), numbers: texts.iter().filter_map(number).collect() }
    }

    /// Whether the cell is empty, dashes or stars, a usual word such as `NA`, or one of `texts`.
    pub fn has_text(&self, cell: &[u8]) -> bool {
        if self.texts.is_empty() && cell.iter().any(u8::is_ascii_digit) {
            return false;
        }
        let text = as_text(cell);
        let text = text.trim();
        is_missing(text.as_bytes())
            || self.texts.iter().any(|own| text.eq_ignore_ascii_case(own.trim()))
    }

    /// Whether the cell marks a missing value, by its text or by its value with either mark.
    pub fn may_have(&self, cell: &[u8]) -> bool {
        let has_number =
            |mark| number::parse(cell, mark).is_some_and(|number| self.numbers.contains(&number));
        self.has_text(cell)
            || (!self.numbers.is_empty() && [Mark::Point, Mark::Comma].into_iter().any(has_number))
    }
}
