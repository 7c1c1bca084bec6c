//! Takes one input's values and notices. It builds their series, and gives the observer each notice
//! and running result that is due.

use std::io;
use std::mem::discriminant;

use super::builder::SeriesBuilder;
use super::events::{Error, Notice, Observer};
use super::job::Job;
use super::reader::{Sink, Stage};
use super::review::{Finding, Review, Verdict};
use super::series::Series;
use super::values::Values;
use crate::cli::table::{Concern, Layout};

pub(super) struct Collector<'a> {
    pub job: &'a Job,
    pub observer: &'a mut dyn Observer,
    pub builder: SeriesBuilder,
    /// The inputs before this one.
    earlier: &'a Series,
    review: &'a Review<'a>,
    input: usize,
    /// The line of the last value taken.
    last_line: u64,
    /// Results up to this line were shown before a restart, and are not shown again.
    shown_line: u64,
    pub told: Vec<Notice>,
    output_error: Option<io::Error>,
}

impl<'a> Collector<'a> {
    pub fn new(
        job: &'a Job,
        input: usize,
        earlier: &'a Series,
        review: &'a Review<'a>,
        observer: &'a mut dyn Observer,
    ) -> Result<Self, Error> {
        let builder = SeriesBuilder::new(job, input, None)?;
        Ok(Self {
            job,
            observer,
            builder,
            earlier,
            review,
            input,
            last_line: 0,
            shown_line: 0,
            told: Vec::new(),
            output_error: None,
        })
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.output_error.take().map_or_else(|| self.observer.flush(), Err).map_err(Error::Output)
    }

    /// Passes notices on, but none twice. While the run goes on, it passes one of each kind.
    pub fn tell(&mut self, notices: impl IntoIterator<Item = Notice>, stage: Stage) {
        for notice in notices {
            let is_told = |told: &Notice| {
                if stage == Stage::Running { is_same_kind(told, &notice) } else { *told == notice }
            };
            if !self.told.iter().any(is_told) {
                self.observer.notice(self.input, &notice);
                self.told.push(notice);
            }
        }
    }

    /// Tells of the doubts so far, and if it `is_due`, gives the running result unless it rests on one.
    fn report(&mut self, is_due: bool) {
        let SeriesBuilder { series, evidence, .. } = &self.builder;
        // A list has no rows to doubt, and its series is worth no copy for each value.
        if self.job.table().is_none() && self.earlier.machine.count() == 0 {
            if is_due && self.output_error.is_none() {
                self.output_error = self.observer.running(series).err();
            }
            return;
        }
        let (mut review, mut whole) = (self.review.clone(), self.earlier.clone());
        let mut findings = review.add(self.input, self.earlier, series, evidence);
        // The first value is always the only one so far.
        findings.retain(|finding| finding.doubt.concern != Concern::OneValue);
        whole.append(series);
        whole.are_times = evidence.are_times;
        let is_refusal = |finding: &Finding| finding.verdict == Verdict::Refusal;
        findings.extend(review.finish(&whole).into_iter().filter(is_refusal));
        if is_due && !findings.iter().any(is_refusal) && self.output_error.is_none() {
            self.output_error = self.observer.running(&whole).err();
        }
        self.tell(
            findings.into_iter().map(|finding| Notice::Doubt(finding.into())),
            Stage::Running,
        );
    }
}

impl Sink for Collector<'_> {
    fn take(&mut self, mut rest: Values) {
        let Some(every) = self.job.every else { return self.builder.take(rest) };
        let mut until_due = every.get()
            - (self.earlier.machine.count() + self.builder.series.machine.count()) % every;
        while !rest.values.is_empty() {
            let len = until_due.min(rest.values.len() as u64) as usize;
            let (taken, later) = rest.split_at(len);
            self.builder.take(taken);
            self.last_line =
                taken.rows.map_or(u64::MAX, |rows| rows.batch.line(rows.first + len - 1));
            self.report(len as u64 == until_due && self.last_line > self.shown_line);
            (rest, until_due) = (later, every.get());
        }
    }

    fn restart(&mut self, layout: &Layout, offset: u64) -> Result<(), Error> {
        self.shown_line = self.shown_line.max(self.last_line);
        self.builder = SeriesBuilder::new(self.job, self.input, Some((layout, offset)))?;
        Ok(())
    }
}

fn is_same_kind(one: &Notice, other: &Notice) -> bool {
    match (one, other) {
        (Notice::Table(one), Notice::Table(other)) => {
            discriminant(&one.topic) == discriminant(&other.topic)
        }
        (Notice::Doubt(one), Notice::Doubt(other)) => one.doubt.is_same_kind(&other.doubt),
        _ => discriminant(one) == discriminant(other),
    }
}
