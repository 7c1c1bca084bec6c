//! Takes one input's values and notices. It builds their series, and gives the observer each notice
//! and running result that is due.

use std::io;
use std::mem::discriminant;

use super::any_machine::AnyMachine;
use super::events::{Error, Notice, Observer};
use super::job::Job;
use super::reader::{Sink, Stage};
use super::series::{Series, SeriesBuilder, Values};
use crate::cli::table::Topic;

pub(super) struct Collector<'a> {
    pub job: &'a Job,
    pub observer: &'a mut dyn Observer,
    pub builder: SeriesBuilder,
    /// The inputs before this one.
    earlier: &'a Series,
    input: usize,
    /// The line of the last value taken.
    last_line: u64,
    /// Results up to this line were shown before a restart, and are not shown again.
    shown_line: u64,
    told: Vec<Notice>,
    output_error: Option<io::Error>,
}

impl<'a> Collector<'a> {
    pub fn new(
        job: &'a Job,
        input: usize,
        earlier: &'a Series,
        observer: &'a mut dyn Observer,
    ) -> Self {
        let builder = SeriesBuilder::new(job, input);
        Self {
            job,
            observer,
            builder,
            earlier,
            input,
            last_line: 0,
            shown_line: 0,
            told: Vec::new(),
            output_error: None,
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
            if self.applies(&notice) && !self.told.iter().any(is_told) {
                self.observer.notice(self.input, &notice);
                self.told.push(notice);
            }
        }
    }

    /// Whether the notice makes sense for this job.
    fn applies(&self, notice: &Notice) -> bool {
        let Notice::Table(remark) = notice else { return true };
        match remark.topic {
            Topic::NewestFirst => !self.job.reverse,
            Topic::AllPositive | Topic::Percentages => {
                matches!(self.job.machine, AnyMachine::Metoxes2(_))
            }
            _ => true,
        }
    }

    fn show(&mut self) {
        let shown = if self.earlier.machine.count() == 0 {
            self.observer.running(&self.builder.series)
        } else {
            let mut whole = self.earlier.clone();
            whole.append(&self.builder.series);
            self.observer.running(&whole)
        };
        self.output_error = shown.err();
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
                taken.rows.map_or(u64::MAX, |(batch, first)| batch.line(first + len - 1));
            if len as u64 == until_due
                && self.last_line > self.shown_line
                && self.output_error.is_none()
            {
                self.show();
            }
            (rest, until_due) = (later, every.get());
        }
    }

    fn restart(&mut self) {
        self.shown_line = self.shown_line.max(self.last_line);
        self.builder.restart();
    }
}

fn is_same_kind(one: &Notice, other: &Notice) -> bool {
    match (one, other) {
        (Notice::Table(one), Notice::Table(other)) => {
            discriminant(&one.topic) == discriminant(&other.topic)
        }
        _ => discriminant(one) == discriminant(other),
    }
}
