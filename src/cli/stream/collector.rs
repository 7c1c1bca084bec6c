//! Takes one input's values and notices. It builds their series, and gives the observer each notice
//! and running result that is due.

use std::io;
use std::mem::discriminant;

use super::builder::SeriesBuilder;
use super::events::{Error, Notice, Observer};
use super::job::Job;
use super::review::{Finding, Review};
use super::value_rows::ValueRows;
use crate::cli::table::{Concern, Layout};

/// How far the reading of an input has got, which decides what notices it has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Running,
    Finished,
    /// It ended in an error, so only the notices about its first lines hold.
    Failed,
}

pub struct Collector<'a> {
    pub job: &'a Job,
    pub observer: &'a mut dyn Observer,
    pub builder: SeriesBuilder,
    pub told: Vec<Notice>,
    /// Of the inputs before this one.
    pub review: &'a Review<'a>,
    /// The line of the last value taken.
    last_line: u64,
    /// Results up to this line were shown before a restart, and are not shown again.
    shown_line: u64,
    output_error: Option<io::Error>,
}

impl<'a> Collector<'a> {
    pub fn new(
        input: usize,
        review: &'a Review<'a>,
        observer: &'a mut dyn Observer,
    ) -> Result<Self, Error> {
        let (job, builder) = (review.job, SeriesBuilder::new(review.job, input, None)?);
        let (told, last_line, shown_line, output_error) = Default::default();
        Ok(Self { job, observer, builder, told, review, last_line, shown_line, output_error })
    }

    /// Forgets this input's values, because they will all come again by this layout. Its text starts
    /// at `offset` in the input.
    pub fn restart(&mut self, layout: &Layout, offset: u64) -> Result<(), Error> {
        self.shown_line = self.shown_line.max(self.last_line);
        self.builder = SeriesBuilder::new(self.job, self.builder.input, Some((layout, offset)))?;
        Ok(())
    }

    pub fn take(&mut self, values: &[i64], rows: Option<ValueRows>) {
        let Some(every) = self.job.every else { return self.builder.take(values, rows) };
        let mut done = 0;
        while done < values.len() {
            let count = self.review.whole.machine.count() + self.builder.series.machine.count();
            let until_due = every.get() - count % every;
            let len = until_due.min((values.len() - done) as u64) as usize;
            let rest = rows.map(|rows| ValueRows { first: rows.first + done, ..rows });
            self.builder.take(&values[done..][..len], rest);
            done += len;
            self.last_line = rows.map_or(u64::MAX, |rows| rows.line(done - 1));
            self.report(len as u64 == until_due && self.last_line > self.shown_line);
        }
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
                self.observer.notice(self.builder.input, &notice);
                self.told.push(notice);
            }
        }
    }

    /// Tells of the doubts so far, and if it `is_due`, gives the running result unless it rests on one.
    fn report(&mut self, is_due: bool) {
        let (mut review, mut findings, mut series) = (None, Vec::new(), &self.builder.series);
        // A list has no rows to doubt, and its series is worth no copy for each value.
        if self.job.table().is_some() || self.review.whole.machine.count() > 0 {
            let review = review.insert(self.review.clone());
            findings = review.add(&self.builder);
            // The first value is always the only one so far.
            findings.retain(|finding| finding.doubt.concern != Concern::OneValue);
            findings.extend(review.finish().into_iter().filter(Finding::is_refusal));
            series = &review.whole;
        }
        if is_due && !findings.iter().any(Finding::is_refusal) && self.output_error.is_none() {
            self.output_error = self.observer.running(series).err();
        }
        self.tell(findings.into_iter().map(|it| Notice::Doubt(it.into())), Stage::Running);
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
