//! Takes the finished series, and warns of what makes its answer doubtful. It looks only at the
//! rows that a series keeps: the ends of the span and of each input.

use super::any_machine::AnyMachine;
use super::events::{Notice, Observer};
use super::job::Job;
use super::series::{Place, Series};
use crate::cli::table::Topic;

/// The ends of 16-bit ranges, and what a DS18B20 thermometer gives when it is not connected.
const GAP_CODES: [i64; 4] = [32_767, -32_768, 65_535, -127];

pub(super) struct Review<'a> {
    job: &'a Job,
    is_rounded: bool,
    /// Some input has already had a warning about the order of its first rows.
    is_order_told: bool,
    /// The first two rows found whose dates run against the series.
    backwards: Option<[Place; 2]>,
}

impl<'a> Review<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self { job, is_rounded: false, is_order_told: false, backwards: None }
    }

    /// `input` is the series that follows `earlier`, and `notices` are about it.
    pub fn add(&mut self, earlier: &Series, input: &Series, notices: &[Notice]) {
        for notice in notices {
            match notice {
                Notice::ListRounded => self.is_rounded = true,
                Notice::Table(remark) => match remark.topic {
                    Topic::Rounded(_) => self.is_rounded = true,
                    Topic::DatesGoBack => self.is_order_told = true,
                    Topic::NewestFirst => self.is_order_told |= !self.job.reverse,
                    _ => {}
                },
                _ => {}
            }
        }
        self.check_order(input.place(0), last_place(input));
        self.check_order(last_place(earlier), input.place(0));
    }

    pub fn finish(mut self, whole: &Series, observer: &mut dyn Observer) {
        let ends = whole.ends();
        self.check_order(ends.map(|[first, _]| first), ends.map(|[_, last]| last));
        if let Some(end) = ends.into_iter().flatten().find(|end| self.is_gap_code(end.value)) {
            observer.notice(end.input, &Notice::GapCode(Box::new(end.clone())));
        }
        if let Some(rows) = self.backwards.filter(|_| !self.is_order_told) {
            observer.notice(rows[1].input, &Notice::Backwards(Box::new(rows)));
        }
        if self.is_rounded && is_within_rounding(&whole.machine) {
            observer.notice(0, &Notice::WithinRounding);
        }
    }

    fn check_order(&mut self, earlier: Option<&Place>, later: Option<&Place>) {
        if let (None, Some(earlier), Some(later)) = (&self.backwards, earlier, later)
            && let (Some(earlier_date), Some(later_date)) = (&earlier.stamp, &later.stamp)
            && later_date.is_before(earlier_date)
        {
            self.backwards = Some([earlier.clone(), later.clone()]);
        }
    }

    /// One of `GAP_CODES`, a price of 0, or -99, -999.9 and the like.
    fn is_gap_code(&self, value: i64) -> bool {
        let unit = 10_i64.pow(self.job.decimals());
        let digits = value.unsigned_abs().to_string();
        let nines = digits.trim_end_matches('0');
        let is_nines = value / unit <= -99
            && value / unit % 10 == -9
            && nines.bytes().all(|digit| digit == b'9');
        is_nines
            || (value % unit == 0 && GAP_CODES.contains(&(value / unit)))
            || (value == 0 && matches!(self.job.machine, AnyMachine::Prices(_)))
    }
}

fn last_place(series: &Series) -> Option<&Place> {
    series.place(series.machine.count().checked_sub(1)?)
}

/// Rounding moves each value by up to half a unit of the last decimal. So it moves a difference by
/// up to one, and a sum of changes by up to half of one for each.
fn is_within_rounding(machine: &AnyMachine) -> bool {
    machine.answer().is_ok_and(|answer| {
        let values = if matches!(machine, AnyMachine::Metoxes2(_)) { answer.len } else { 2 };
        answer.value <= values / 2
    })
}
