//! Takes the values of one input, or of one piece of it, and gives their series and the evidence
//! about them.

use super::any_machine::AnyMachine;
use super::events::Error;
use super::evidence::Evidence;
use super::job::Job;
use super::outline::Outline;
use super::review::reverses;
use super::series::{Place, Series};
use super::values::Values;
use crate::cli::table::{BATCH, Layout};

pub(super) struct SeriesBuilder {
    pub series: Series,
    pub evidence: Evidence,
    /// Kept apart from `series` until the input ends, because `reverse` merges that from many pieces.
    outline: Option<Outline>,
    empty: AnyMachine,
    input: usize,
    reverse: bool,
}

impl SeriesBuilder {
    /// For a table, `layout` also says where in the input its text starts.
    pub fn new(job: &Job, input: usize, layout: Option<(&Layout, u64)>) -> Result<Self, Error> {
        let decimals = layout.map_or(job.decimals(), |(layout, _)| layout.decimals());
        let empty = match job.machine_at(decimals) {
            // The tolerance may yet suit the decimals that the first values call for.
            Err(_)
                if job.chooses_decimals()
                    && layout.is_none_or(|it| it.0.source.first_value.is_none()) =>
            {
                job.machine
            }
            machine => machine.map_err(|tolerance| Error::Tolerance { tolerance, decimals })?,
        };
        let reverse = reverses(job, layout.is_some_and(|it| it.0.is_newest_first == Some(true)));
        let is_running_sum = matches!(empty, AnyMachine::Metoxes2(_));
        Ok(Self {
            series: Series::new(empty, decimals),
            evidence: layout
                .map(|(layout, offset)| Evidence::new(job, layout, offset))
                .unwrap_or_default(),
            outline: job.chart.then(|| Outline::new(is_running_sum, reverse)),
            empty,
            input,
            reverse,
        })
    }

    /// For a later piece of the same input. A chart has no pieces.
    pub fn emptied(&self) -> Self {
        let series = Series::new(self.empty, self.series.decimals);
        Self { series, evidence: self.evidence.emptied(), outline: None, ..*self }
    }

    pub fn finish(mut self) -> Series {
        self.series.outline = self.outline.map(Outline::in_series_order);
        self.series.are_times = self.evidence.are_times;
        self.series
    }

    pub fn take(&mut self, Values { values, rows }: Values) {
        if let Some(outline) = &mut self.outline {
            outline.push(values);
            if let Some(rows) = rows {
                let label = |index| rows.batch.texts(rows.first + index).1.text();
                outline.signposts.push(values.len(), label);
            }
        }
        if let Some(rows) = rows {
            self.evidence.follow(values, rows);
        }
        let input = self.input;
        let place = move |index: usize| {
            let value = values[index];
            let Some(rows) = rows else { return Place { input, value, ..Place::default() } };
            let (cell, label, stamp) = rows.batch.texts(rows.first + index);
            Place { input, line: rows.batch.line(rows.first + index), value, cell, label, stamp }
        };
        let place = (rows.is_some() || self.outline.is_some()).then_some(place);
        if !self.reverse {
            return self.series.push(values, place);
        }
        let mut reversed = [0; BATCH];
        reversed.iter_mut().zip(values.iter().rev()).for_each(|(slot, &value)| *slot = value);
        let mut piece = Series::new(self.empty, self.series.decimals);
        piece.push(
            &reversed[..values.len()],
            place.map(|place| move |index: usize| place(values.len() - 1 - index)),
        );
        self.add_series(piece);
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
