//! Checks on the list as a whole: its count, and signs that it is not what the flags say.

use anyhow::Result;

use crate::input::is_line_end;
use crate::message::{plural, warning, with_help};
use crate::problem::Problem;

/// The shape of a list is judged by this many lines, if they come within `SAMPLE_LEN` bytes.
const SAMPLE_LINES: usize = 8;
const SAMPLE_LEN: usize = 16 * 1024;

/// What the start of the input looks like.
pub struct Opening {
    pub first_value: Option<i64>,
    no_count: bool,
    sample: Vec<u8>,
    shape_is_judged: bool,
}

impl Opening {
    pub fn new(no_count: bool) -> Self {
        Self { first_value: None, no_count, sample: Vec::new(), shape_is_judged: false }
    }

    pub fn is_complete(&self) -> bool {
        self.first_value.is_some() && self.shape_is_judged
    }

    pub fn see(&mut self, bytes: &[u8], name: &str) {
        if self.shape_is_judged {
            return;
        }
        self.sample.extend(bytes.iter().take(SAMPLE_LEN - self.sample.len()));
        // The last line may go on in bytes that we have not seen.
        let whole_lines = self.sample.iter().rposition(|&byte| is_line_end(byte)).unwrap_or(0);
        if self.sample.len() == SAMPLE_LEN
            || widths(&self.sample[..whole_lines]).len() == SAMPLE_LINES
        {
            self.sample.truncate(whole_lines);
            self.judge_shape(name);
        }
    }

    fn judge_shape(&mut self, name: &str) {
        let widths = widths(&self.sample);
        let is_table =
            widths.len() > 1 && widths.iter().all(|&width| width == widths[0] && width > 1);
        self.shape_is_judged = true;
        if is_table && self.no_count {
            warning(format_args!(
                "{name}: the first lines hold {} values each, all read as one list; if this is a table, pick a column with --column",
                widths[0]
            ));
        }
    }

    /// Runs when all `count` values have been read. `strict` names the task whose limits apply.
    pub fn check(
        &mut self,
        declared: Option<u64>,
        count: u64,
        strict: Option<Problem>,
        name: &str,
    ) -> Result<()> {
        if !self.shape_is_judged {
            self.judge_shape(name);
        }
        if let Some(declared) = declared.filter(|&declared| declared != count) {
            return Err(with_help(
                format!(
                    "the count says {declared}, but it is followed by {}",
                    plural(count, "value")
                ),
                "either the file was cut short or altered, or it has no count and needs --no-count (or --column, if it is a table)",
            ));
        }
        if let Some(limits) =
            strict.map(Problem::count_limits).filter(|limits| !limits.contains(&count))
        {
            return Err(with_help(
                format!(
                    "the count, {count}, is outside the task's limits, {} to {}",
                    limits.start(),
                    limits.end()
                ),
                "without --strict, any count is fine",
            ));
        }
        if self.no_count
            && self.first_value.is_some_and(|first| u64::try_from(first) == Ok(count - 1))
        {
            warning(format_args!(
                "{name}: the first value, {}, equals the number of values after it; if it is a count, drop --no-count",
                count - 1
            ));
        }
        Ok(())
    }
}

/// The number of values on each of the first lines that have any.
fn widths(text: &[u8]) -> Vec<usize> {
    let values = |line: &[u8]| {
        line.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
    };
    text.split(|&byte| is_line_end(byte))
        .map(values)
        .filter(|&width| width > 0)
        .take(SAMPLE_LINES)
        .collect()
}
