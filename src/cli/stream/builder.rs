//! Takes the values of one input, or of one piece of it, and gives their series and the evidence
//! about them.

use super::any_machine::AnyMachine;
use super::events::Error;
use super::evidence::Evidence;
use super::job::Job;
use super::outline::Outline;
use super::series::{Place, Series};
use super::value_rows::ValueRows;
use crate::cli::table::Layout;

pub struct SeriesBuilder {
    pub input: usize,
    pub series: Series,
    pub evidence: Evidence,
    /// Kept apart from `series`, because `reverse` merges that from many pieces.
    pub outline: Option<Outline>,
    empty: AnyMachine,
    reverse: bool,
}

impl SeriesBuilder {
    /// For a table, `layout` also says where in the input its text starts.
    pub fn new(job: &Job, input: usize, layout: Option<(&Layout, u64)>) -> Result<Self, Error> {
        let evidence = layout.map(|(layout, offset)| Evidence::new(job, layout, offset));
        let (evidence, layout) = (evidence.unwrap_or_default(), layout.map(|it| it.0));
        let decimals = layout.map_or(job.decimals(), |layout| layout.plan.numbers.decimals);
        let has_values = layout.is_some_and(|layout| layout.source.first_value.is_some());
        let empty = match job.machine_at(decimals) {
            // The tolerance may yet suit the decimals that the first values call for.
            Err(_) if job.chooses_decimals() && !has_values => job.machine,
            machine => machine.map_err(|tolerance| Error::Tolerance { tolerance, decimals })?,
        };
        let reverse = job.reverses(layout.is_some_and(|it| it.is_newest_first == Some(true)));
        let outline = job.chart.then(|| Outline::new(job.reads_changes(), reverse));
        Ok(Self { input, series: Series::new(empty, decimals), evidence, outline, empty, reverse })
    }

    /// For a later piece of the same input. A chart has no pieces.
    pub fn emptied(&self) -> Self {
        let series = Series::new(self.empty, self.series.decimals);
        Self { series, evidence: self.evidence.emptied(), outline: None, ..*self }
    }

    pub fn take(&mut self, values: &[i64], rows: Option<ValueRows>) {
        let input = self.input;
        let place = move |index: usize| {
            let (value, line) = (values[index], rows.map_or(0, |rows| rows.line(index)));
            let row = rows.map(|rows| rows.batch.describe(rows.first + index));
            let (cell, label, stamp, is_subtotal) = row.unwrap_or_default();
            Place { input, line, value, cell, label, stamp, is_subtotal }
        };
        if let Some(outline) = &mut self.outline {
            outline.push(values, |index| place(index).label.text());
        }
        if let Some(rows) = rows {
            self.evidence.follow(values, rows);
        }
        if self.reverse {
            let reversed = Vec::from_iter(values.iter().rev().copied());
            let mut piece = Series::new(self.empty, self.series.decimals);
            piece.push(&reversed, |index| place(values.len() - 1 - index));
            self.add_series(piece);
        } else if rows.is_some() || self.outline.is_some() {
            self.series.push(values, place);
        } else {
            self.series.machine.push_slice(values);
        }
    }

    /// Adds the next piece of the input, whose line 1 is really line `lines_before + 1`.
    pub fn append(&mut self, mut piece: Self, lines_before: u64) {
        piece.series.move_down(lines_before);
        self.add_series(piece.series);
        self.evidence.append(piece.evidence, lines_before);
    }

    fn add_series(&mut self, mut piece: Series) {
        if self.reverse {
            std::mem::swap(&mut self.series, &mut piece);
        }
        self.series.append(&piece);
    }
}
