//! Takes values with their rows, and gives a series: a machine, and the few rows that its answer
//! may have to name.

use super::any_machine::AnyMachine;
use super::outline::Outline;
use crate::cli::table::{Excerpt, Label, Stamp};

/// Where a value came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub input: usize,
    /// 0 for a list's value.
    pub line: u64,
    pub value: i64,
    /// The value as it is written.
    pub cell: Excerpt,
    pub label: Label,
    pub stamp: Stamp,
    pub is_subtotal: bool,
}

/// The series' first and last row, and the machine's four landmarks.
const KEPT_PLACES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub machine: AnyMachine,
    /// How many of a value's digits are decimals.
    pub decimals: u32,
    /// The values are times, as Unix seconds or a fraction of those.
    pub are_times: bool,
    /// Only if the job asks for a chart.
    pub outline: Option<Outline>,
    /// The kept rows, each with its position in the series. A list has them only for a chart.
    places: heapless::Vec<(u64, Place), KEPT_PLACES>,
}

impl Series {
    pub fn new(machine: AnyMachine, decimals: u32) -> Self {
        Self { machine, decimals, are_times: false, outline: None, places: heapless::Vec::new() }
    }

    /// The first and the last row of the span.
    pub fn ends(&self) -> Option<[&Place; 2]> {
        let answer = self.machine.answer().ok().filter(|answer| answer.len > 0)?;
        Some([self.place(answer.start)?, self.place(answer.start + answer.len - 1)?])
    }

    /// The row of the value at `position`. It is kept for the ends of the series and of the span.
    pub fn place(&self, position: u64) -> Option<&Place> {
        self.kept(position).filter(|place| place.line > 0)
    }

    /// Like [`Self::place`], but it also knows a list's values if there is an outline.
    pub fn kept(&self, position: u64) -> Option<&Place> {
        self.places.iter().find(|(own, _)| *own == position).map(|(_, place)| place)
    }

    pub fn first(&self) -> Option<&Place> {
        self.place(0)
    }

    pub fn last(&self) -> Option<&Place> {
        self.place(self.machine.count().checked_sub(1)?)
    }

    /// For the series of a piece whose line 1 is really line `lines_before + 1`.
    pub(super) fn move_down(&mut self, lines_before: u64) {
        self.places.iter_mut().for_each(|(_, place)| place.line += lines_before);
    }

    /// Keeps the places that still matter. `new` gives those from position `first_new` on.
    fn update_places(&mut self, first_new: u64, new: impl Fn(u64) -> Option<Place>) {
        let Some(last) = self.machine.count().checked_sub(1) else { return };
        let [a, b, c, d] = self.machine.landmarks();
        let wanted: [u64; KEPT_PLACES] = [0, last, a, b, c, d];
        self.places.retain(|(position, _)| wanted.contains(position));
        for position in wanted {
            if position >= first_new && self.kept(position).is_none() {
                self.places.extend(new(position - first_new).map(|place| (position, place)));
            }
        }
        self.places.sort_unstable_by_key(|&(position, _)| position);
    }

    /// `place` says where the value at an index came from.
    pub(super) fn push(&mut self, values: &[i64], place: impl Fn(usize) -> Place) {
        let first_new = self.machine.count();
        self.machine.push_slice(values);
        self.update_places(first_new, |index| Some(place(index as usize)));
    }

    pub(super) fn append(&mut self, later: &Self) {
        // Until a table has values, its decimals are not settled.
        if later.machine.count() == 0 {
            return;
        } else if self.machine.count() == 0 {
            return self.clone_from(later);
        }
        let first_new = self.machine.count();
        let merged = self.machine.merge(&later.machine);
        assert_eq!(merged, Some(Ok(())), "a run has one kind of machine, and under 2⁶⁴ values");
        self.update_places(first_new, |position| later.kept(position).cloned());
    }
}
