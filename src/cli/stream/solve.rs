//! Takes a job and its inputs, and gives their series: the inputs in order count as one.

use std::path::Path;

use super::builder::SeriesBuilder;
use super::collector::Collector;
use super::driver::Driver;
use super::events::{Error, Failure, Notice, Observer};
use super::input::Input;
use super::job::{Format, Job};
use super::list_reader::ListReader;
use super::reader::{FormatReader, Stage};
use super::review::{Finding, Review, Verdict};
use super::series::Series;
use super::table_reader::TableReader;
use super::threads;
use crate::cli::table::Options;

/// `None` among the paths is standard input.
pub fn solve(
    job: &Job,
    paths: &[Option<&Path>],
    observer: &mut dyn Observer,
) -> Result<Series, Failure> {
    let open = |input: usize, observer: &mut dyn Observer| {
        Input::open(paths[input], || observer.notice(input, &Notice::Typing))
    };
    solve_from(job, paths.len(), open, observer)
}

/// Like [`solve`], but `open` supplies each of the `inputs`.
pub fn solve_from(
    job: &Job,
    inputs: usize,
    mut open: impl FnMut(usize, &mut dyn Observer) -> Result<Input, Error>,
    observer: &mut dyn Observer,
) -> Result<Series, Failure> {
    let first = SeriesBuilder::new(job, 0, None).map_err(|error| Failure { input: None, error })?;
    let (mut whole, mut review) = (first.series, Review::new(job));
    for number in 0..inputs {
        let outcome = open(number, observer).and_then(|input| {
            let collector = Collector::new(job, number, &whole, &review, observer)?;
            match &job.format {
                Format::List(options) => drive(Driver::new(
                    ListReader::new(*options, job.limits.clone()),
                    input,
                    collector,
                )?),
                Format::Table(options) => {
                    // The first table with values settles the decimals.
                    let is_settled = !job.chooses_decimals() || whole.machine.count() > 0;
                    let decimals = is_settled.then_some(whole.decimals);
                    drive(Driver::new(
                        TableReader::new(Options { decimals, ..options.clone() }),
                        input,
                        collector,
                    )?)
                }
            }
        });
        let (builder, told) = outcome.map_err(|error| Failure { input: Some(number), error })?;
        if inputs > 1 && builder.series.machine.count() == 0 {
            observer.notice(number, &Notice::NoValues);
        }
        if told.contains(&Notice::ListRounded) {
            review.add_rounded_list(number);
        }
        deliver(review.add(number, &whole, &builder.series, &builder.evidence), &told, observer)?;
        whole.append(&builder.finish());
    }
    let count = whole.machine.count();
    if let Some(limits) = job.limits.clone().filter(|limits| !limits.count.contains(&count)) {
        return Err(Failure { input: None, error: Error::CountBeyondLimits(count, limits) });
    }
    deliver(review.finish(&whole), &[], observer)?;
    Ok(whole)
}

/// Fails with the first refusal, or else tells of the findings that are not yet `told`.
fn deliver(
    findings: Vec<Finding>,
    told: &[Notice],
    observer: &mut dyn Observer,
) -> Result<(), Failure> {
    if let Some(refusal) = findings.iter().find(|finding| finding.verdict == Verdict::Refusal) {
        let error = Error::Refused(refusal.clone().into());
        return Err(Failure { input: Some(refusal.input), error });
    }
    for finding in findings {
        let (input, notice) = (finding.input, Notice::Doubt(finding.into()));
        if !told.contains(&notice) {
            observer.notice(input, &notice);
        }
    }
    Ok(())
}

/// Gives what the input's values have built, and the notices that were told of it.
fn drive<R: FormatReader>(mut driver: Driver<R>) -> Result<(SeriesBuilder, Vec<Notice>), Error> {
    let mut outcome = read_all(&mut driver);
    if driver.collector.builder.series.machine.count() == 0 {
        outcome = identify(&mut driver, outcome);
    }
    let flushed = driver.collector.flush();
    let stage = if outcome.is_ok() { Stage::Finished } else { Stage::Failed };
    let notices = driver.reader.notices(stage);
    if !matches!(outcome, Err(Error::Output(_))) {
        driver.collector.tell(notices, stage);
    }
    outcome.and(flushed).map(|()| (driver.collector.builder, driver.collector.told))
}

/// For an input that gave no values: if its first line shows what it is, fails with that instead.
fn identify<R: FormatReader>(
    driver: &mut Driver<R>,
    outcome: Result<(), Error>,
) -> Result<(), Error> {
    if !matches!(outcome, Ok(()) | Err(Error::Token(_) | Error::Table(_))) {
        return outcome;
    }
    let line = driver.first_line();
    match outcome {
        _ if line.starts_with(b"<?xml") || line.starts_with(b"<gpx") => Err(Error::Xml),
        Err(Error::Token(error)) if error.line() == 1 => Err(Error::FirstLine(error, line)),
        outcome => outcome,
    }
}

fn read_all<R: FormatReader>(driver: &mut Driver<R>) -> Result<(), Error> {
    while !driver.has_ended && driver.reader.fork().is_none() {
        driver.step(u64::MAX)?;
    }
    if !driver.has_ended {
        threads::read_ahead(driver)?;
    }
    while !driver.has_ended {
        driver.step(u64::MAX)?;
    }
    Ok(())
}
