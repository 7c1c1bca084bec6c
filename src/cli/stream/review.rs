//! The one place that decides what comes of a doubt: a reading, a note, a warning or a refusal, by
//! whether it can have changed the answer. It also raises the doubts that only the whole series shows.

use super::any_machine::AnyMachine;
use super::builder::SeriesBuilder;
use super::job::Job;
use super::series::{Place, Series};
use crate::cli::table::{Concern, Doubt, Precision, SLACK};

/// The ends of 16-bit ranges, and what a DS18B20 thermometer gives when it is not connected.
const CODES: [i64; 5] = [32_767, -32_767, -32_768, 65_535, -127];
/// Further doubts about the ends of tables are taken to matter, so that many files need no memory.
const MAX_ABOUT_ENDS: usize = 100;
/// A saved state must keep four digits of the values.
const LEAST_SAVED: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The input is read rightly, or the doubt cannot have changed the answer.
    Note,
    /// It may have, but the user has said how to read.
    Warning,
    Refusal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The input that it is about, and the line of that input's first value.
    pub input: usize,
    pub first_line: u64,
    pub verdict: Verdict,
    pub doubt: Doubt,
}

impl Finding {
    pub(super) fn is_refusal(&self) -> bool {
        self.verdict == Verdict::Refusal
    }
}

#[derive(Clone)]
pub(super) struct Review<'a> {
    pub job: &'a Job,
    /// The series of the inputs so far.
    pub whole: Series,
    /// The doubts about a table's first or last rows, which matter only if the answer rests on them.
    about_ends: Vec<Finding>,
    /// Some table's rows are not in time order, which explains any other dates that go back.
    is_out_of_order: bool,
    /// The lowest and highest of the tables' first values, apart from codes.
    usual: Option<[i64; 2]>,
    may_be_prices: bool,
    /// The first value that was rounded.
    rounded: Option<Finding>,
    is_rounded_to_zero: bool,
    /// As in `Evidence`, for all tables.
    bits: u64,
}

impl<'a> Review<'a> {
    pub fn new(job: &'a Job, empty: Series) -> Self {
        Self {
            job,
            whole: empty,
            about_ends: Vec::new(),
            is_out_of_order: false,
            usual: None,
            may_be_prices: true,
            rounded: None,
            is_rounded_to_zero: false,
            bits: 0,
        }
    }

    /// Appends one input's series, and gives the findings about it that need no more of the series.
    pub fn add(&mut self, builder: &SeriesBuilder) -> Vec<Finding> {
        let SeriesBuilder { input, ref series, ref evidence, .. } = *builder;
        let values = evidence.first_values.iter().copied();
        let values = values
            .filter(|&value| !self.is_code(value, series.decimals))
            .chain(self.usual.into_iter().flatten());
        self.usual = values.clone().min().zip(values.max()).map(Into::into);
        self.may_be_prices &= evidence.may_be_prices || series.machine.count() == 0;
        self.bits |= evidence.bits;

        let mut findings = Vec::new();
        for mut doubt in evidence.doubts(self.job) {
            if let Concern::Rounded(precision) = &mut doubt.concern {
                *precision = self.fitting(*precision, series.decimals);
            }
            let finding = Finding { first_line: evidence.first_line, ..self.judge(input, doubt) };
            match (&finding.doubt.concern, self.job.machine) {
                (Concern::NumbersAsHeader | Concern::TextRowsAtEnd | Concern::LastIsSum, _)
                    if self.about_ends.len() < MAX_ABOUT_ENDS =>
                {
                    self.about_ends.push(finding);
                    continue;
                }
                (
                    Concern::NewestFirst | Concern::OldestFirst | Concern::DatesDisagree,
                    AnyMachine::Pismo(_),
                ) => {
                    self.is_out_of_order = true;
                    continue;
                }
                (Concern::RoundedToZero, _) => {
                    self.is_rounded_to_zero = true;
                    continue;
                }
                (Concern::DatesDisagree, _) if self.job.reverse => continue,
                (Concern::Percentages, _) if !self.job.reads_changes() => continue,
                (Concern::OneValue, _) if self.job.saves_state => continue,
                (Concern::Rounded(_), _) => _ = self.rounded.get_or_insert_with(|| finding.clone()),
                (
                    Concern::NewestFirst
                    | Concern::OldestFirst
                    | Concern::SeveralSeries { .. }
                    | Concern::OutOfOrder(_),
                    _,
                ) => self.is_out_of_order |= finding.verdict != Verdict::Note,
                _ => {}
            }
            findings.push(finding);
        }
        findings.extend(self.disorder(series, evidence.are_times));
        self.whole.append(series);
        self.whole.are_times = evidence.are_times;
        findings
    }

    /// A list has no rows to doubt, but its values may have been rounded.
    pub fn add_rounded_list(&mut self, input: usize) {
        let doubt = Doubt::new(Concern::Rounded(Precision::default()), 0, b"");
        self.rounded = self.rounded.take().or(Some(self.judge(input, doubt)));
    }

    /// Gives the findings that depend on the answer.
    pub fn finish(&self) -> Vec<Finding> {
        let (whole, ends) = (&self.whole, self.whole.ends());
        let mut findings = Vec::from_iter(ends.and_then(|ends| self.goes_back(ends, SLACK)));
        for finding in &self.about_ends {
            let can_matter = self.job.saves_state || self.rests_on(whole, finding);
            let verdict = if can_matter { finding.verdict } else { Verdict::Note };
            findings.push(Finding { verdict, ..finding.clone() });
        }
        findings.extend(ends.into_iter().flatten().find_map(|end| {
            let concern = match end.is_subtotal {
                true => Concern::Subtotal,
                false => self.is_lone_code(end.value, whole.decimals).then_some(Concern::Code)?,
            };
            Some(self.judge(end.input, Doubt::new(concern, end.line, end.cell.bytes())))
        }));
        if let Some(last) = whole.last().filter(|_| self.may_be_prices) {
            findings.push(self.judge(last.input, Doubt::new(Concern::AllPositive, 0, b"")));
        }
        findings.extend(self.rounding(whole));
        findings
    }

    /// The verdict on a doubt that can have changed the answer.
    fn judge(&self, input: usize, doubt: Doubt) -> Finding {
        let job = self.job;
        let are_decimals_given = job.table().is_none_or(|options| options.decimals.is_some());
        let verdict = match doubt.concern {
            Concern::OneValue => Verdict::Note,
            Concern::NewestFirst if job.reverses(true) => Verdict::Note,
            Concern::Rounded(_) if !are_decimals_given => Verdict::Note,
            Concern::Rounded(_) | Concern::OldestFirst => Verdict::Warning,
            Concern::WithinRounding(_) if are_decimals_given => Verdict::Warning,
            Concern::AllPositive | Concern::Percentages if job.says_changes => Verdict::Warning,
            _ if job.as_is => Verdict::Warning,
            _ => Verdict::Refusal,
        };
        Finding { input, first_line: 0, verdict, doubt }
    }

    /// Finds where the dates of an input's `series` go back, within it or from the earlier inputs, and
    /// where its values turn if they are times.
    fn disorder(&mut self, series: &Series, are_times: bool) -> Option<Finding> {
        let (first, last) = series.first().zip(series.last())?;
        let earlier = self.whole.first().zip(self.whole.last());
        let step_back = self.goes_back([first, last], SLACK).or_else(|| {
            // A clock that is set back does not put a whole file before all earlier ones.
            let (earliest, latest) = earlier?;
            self.goes_back([latest, first], SLACK).or(self.goes_back([earliest, last], 0))
        });
        self.is_out_of_order |= step_back.is_some();
        step_back.or_else(|| {
            let (earliest, latest) = earlier.filter(|_| are_times)?;
            let times = [earliest, latest, first, last].map(|place| place.value);
            let turns = !times.is_sorted() && !times.iter().rev().is_sorted();
            turns.then(|| self.judge(first.input, Doubt::new(Concern::TimesTurn, first.line, b"")))
        })
    }

    /// Whether the dates of two rows, in the order of the series, go back by more than `slack`.
    fn goes_back(&self, [earlier, later]: [&Place; 2], slack: i128) -> Option<Finding> {
        if self.is_out_of_order || !earlier.stamp.is_after(&later.stamp, slack) {
            return None;
        }
        let concern = match earlier.input == later.input {
            true => Concern::OutOfOrder(earlier.stamp.text()),
            false => Concern::FilesOutOfOrder(earlier.input, earlier.stamp.text()),
        };
        Some(self.judge(later.input, Doubt::new(concern, later.line, later.stamp.text().bytes())))
    }

    /// Whether the answer could change without a table's first or last rows.
    fn rests_on(&self, whole: &Series, Finding { input, doubt, .. }: &Finding) -> bool {
        let is_doubted = |place: &Place| {
            let is_header = doubt.concern == Concern::NumbersAsHeader;
            place.input == *input
                && if is_header {
                    place.line == doubt.seen.line
                } else {
                    place.line >= doubt.seen.line
                }
        };
        // A span that runs through several tables may hold the rows at either end of each.
        let is_in_span = |[from, to]: [&Place; 2]| {
            let crosses = from.input < to.input && (from.input..=to.input).contains(input);
            crosses || is_doubted(from) || is_doubted(to)
        };
        let sells_last =
            matches!(self.job.machine, AnyMachine::Metoxes2(_) | AnyMachine::Prices(_));
        whole.ends().is_some_and(is_in_span) || (sells_last && whole.last().is_some_and(is_doubted))
    }

    /// One of `CODES`, a price of 0, or nines: from -99 down, or with a fraction from 999.9 up.
    /// 999 and 9999 are no codes, since counters reach them.
    fn is_code(&self, value: i64, decimals: u32) -> bool {
        let (unit, digits) = (10_i64.pow(decimals), || value.unsigned_abs().to_string());
        let is_nines = (value / unit <= -99 || (value / unit >= 999 && value % unit != 0))
            && (value / unit % 10).abs() == 9
            && digits().trim_end_matches('0').bytes().all(|digit| digit == b'9');
        is_nines
            || (value % unit == 0 && CODES.contains(&(value / unit)))
            || (value == 0
                && matches!(self.job.machine, AnyMachine::Prices(_) | AnyMachine::PercentFall(_)))
    }

    /// Whether the value is a code, and the first rows hold no others near it.
    fn is_lone_code(&self, value: i64, decimals: u32) -> bool {
        let is_near = |[low, high]: [i64; 2]| {
            let reach = (low.abs_diff(high) / 4).max(value.unsigned_abs() / 5);
            value.abs_diff(value.clamp(low, high)) <= reach
        };
        self.is_code(value, decimals) && !self.usual.is_some_and(is_near)
    }

    /// Rounding moves each value by up to half a unit of the last decimal. So it moves a difference by
    /// up to one, and a sum of changes by up to half of one for each.
    fn rounding(&self, whole: &Series) -> Option<Finding> {
        let Finding { input, doubt, verdict, .. } = self.rounded.as_ref()?;
        let Concern::Rounded(precision) = doubt.concern else { return None };
        let (precision, is_automatic) =
            (self.fitting(precision, whole.decimals), *verdict == Verdict::Note);
        let finding = |concern| self.judge(*input, Doubt { concern, seen: doubt.seen.clone() });
        if self.job.saves_state {
            let largest = self.usual?.map(i64::unsigned_abs).into_iter().max()?;
            let is_lost = largest < LEAST_SAVED && (largest > 0 || self.is_rounded_to_zero);
            return (is_automatic && is_lost).then(|| finding(Concern::TooFewDigits(precision)));
        }
        let (answer, ends) = (whole.machine.answer().ok()?, whole.ends());
        let is_within = match ends {
            _ if self.job.reads_changes() => answer.value <= answer.len / 2,
            Some([from, to]) => from.value.abs_diff(to.value) <= 1,
            None => answer.value <= 1,
        };
        let is_hidden =
            self.is_rounded_to_zero || ends.is_some_and(|[from, to]| from.cell != to.cell);
        (is_within && (is_hidden || !is_automatic))
            .then(|| finding(Concern::WithinRounding(precision)))
    }

    /// Caps `most` so that every value so far still fits. It is `None` if that gains no decimals.
    fn fitting(&self, Precision { needed, most }: Precision, decimals: u32) -> Precision {
        let more = (1_u64 << self.bits.leading_zeros().min(63)).ilog10();
        Precision {
            needed,
            most: most.map(|most| most.min(decimals + more)).filter(|&most| most > decimals),
        }
    }
}
