//! Takes values with their rows, and gives a series: a machine, and the few rows that its answer
//! may have to name.

use super::any_machine::AnyMachine;
use super::job::Job;
use super::outline::Outline;
use crate::cli::table::{BATCH, Batch, Label, Stamp};

/// Where a value came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub input: usize,
    pub line: u64,
    pub value: i64,
    pub label: Label,
    /// The row's date, if the table has dates.
    pub stamp: Option<Stamp>,
}

/// The series' first and last row, and the machine's four landmarks.
const KEPT_PLACES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub machine: AnyMachine,
    /// How many of a value's digits are decimals.
    pub decimals: u32,
    /// Only if the job asks for a chart.
    pub outline: Option<Outline>,
    /// The kept rows, each with its position in the series. A list has none.
    places: heapless::Vec<(u64, Place), KEPT_PLACES>,
}

impl Series {
    pub fn new(machine: AnyMachine, decimals: u32) -> Self {
        Self { machine, decimals, outline: None, places: heapless::Vec::new() }
    }

    /// The first and the last row of the span.
    pub fn ends(&self) -> Option<[&Place; 2]> {
        let answer = self.machine.answer().ok().filter(|answer| answer.len > 0)?;
        Some([self.place(answer.start)?, self.place(answer.start + answer.len - 1)?])
    }

    /// The row of the value at `position`. It is kept for the ends of the series and of the span.
    pub fn place(&self, position: u64) -> Option<&Place> {
        self.places.iter().find(|(own, _)| *own == position).map(|(_, place)| place)
    }

    /// Keeps the places that still matter. `new` gives those from position `first_new` on.
    fn update_places(&mut self, first_new: u64, new: impl Fn(u64) -> Option<Place>) {
        let Some(last) = self.machine.count().checked_sub(1) else { return };
        let [a, b, c, d] = self.machine.landmarks();
        let wanted: [u64; KEPT_PLACES] = [0, last, a, b, c, d];
        self.places.retain(|(position, _)| wanted.contains(position));
        for position in wanted {
            if position >= first_new && self.place(position).is_none() {
                self.places.extend(new(position - first_new).map(|place| (position, place)));
            }
        }
    }

    /// `place` says where the value at an index came from.
    fn push(&mut self, values: &[i64], place: Option<impl Fn(usize) -> Place>) {
        let first_new = self.machine.count();
        self.machine.push_slice(values);
        if let Some(place) = place {
            self.update_places(first_new, |index| Some(place(index as usize)));
        }
    }

    pub(super) fn append(&mut self, later: &Self) {
        let first_new = self.machine.count();
        let merged = self.machine.merge(&later.machine);
        assert_eq!(merged, Some(Ok(())), "a run has one kind of machine, and under 2⁶⁴ values");
        self.update_places(first_new, |position| later.place(position).cloned());
        match (&mut self.outline, &later.outline) {
            (Some(outline), Some(later)) => outline.append(later),
            (own @ None, later) => own.clone_from(later),
            (Some(_), None) => {}
        }
    }
}

/// Some of the values that a reader has found, in the order of the input.
#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    pub values: &'a [i64],
    /// For a table: their batch, and where in it they start.
    pub rows: Option<(&'a Batch<'a>, usize)>,
}

impl Values<'_> {
    pub fn split_at(self, len: usize) -> (Self, Self) {
        let (earlier, later) = self.values.split_at(len);
        (
            Self { values: earlier, ..self },
            Self { values: later, rows: self.rows.map(|(batch, first)| (batch, first + len)) },
        )
    }
}

/// Builds the series of one input, or of one piece of it.
#[derive(Clone)]
pub(super) struct SeriesBuilder {
    pub series: Series,
    /// Kept apart from `series` until the input ends, because `reverse` merges that from many pieces.
    outline: Option<Outline>,
    empty: AnyMachine,
    input: usize,
    reverse: bool,
}

impl SeriesBuilder {
    pub fn new(job: &Job, input: usize) -> Self {
        let (empty, reverse) = (job.machine, job.reverse);
        let is_running_sum = matches!(empty, AnyMachine::Metoxes2(_));
        let outline = job.chart.then(|| Outline::new(is_running_sum, reverse));
        Self { series: Series::new(empty, job.decimals()), outline, empty, input, reverse }
    }

    pub fn emptied(&self) -> Self {
        let outline = self.outline.as_ref().map(Outline::emptied);
        Self { series: Series::new(self.empty, self.series.decimals), outline, ..*self }
    }

    pub fn finish(self) -> Series {
        Series { outline: self.outline.map(Outline::in_series_order), ..self.series }
    }

    pub fn take(&mut self, Values { values, rows }: Values) {
        if let Some(outline) = &mut self.outline {
            outline.push(values);
        }
        let input = self.input;
        let place = rows.map(|(batch, first)| {
            move |index: usize| Place {
                input,
                line: batch.line(first + index),
                value: values[index],
                label: batch.label(first + index),
                stamp: batch.stamp(first + index),
            }
        });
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
        self.add(piece, 0);
    }

    /// Adds the next piece of the input, whose line 1 is really line `lines_before + 1`.
    pub fn add(&mut self, mut piece: Series, lines_before: u64) {
        piece.places.iter_mut().for_each(|(_, place)| place.line += lines_before);
        if self.reverse {
            std::mem::swap(&mut self.series, &mut piece);
        }
        self.series.append(&piece);
    }
}
