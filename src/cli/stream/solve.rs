//! Takes a job and its inputs, and gives their series: the inputs in order count as one.

use std::io::{BufReader, Read};
use std::path::Path;

use super::builder::SeriesBuilder;
use super::collector::{Collector, Stage};
use super::driver::{Driver, FormatReader, START_LEN};
use super::events::{Error, Failure, Notice, Observer};
use super::input::{Input, open_file};
use super::job::{Format, Job};
use super::list_reader::ListReader;
use super::review::{Finding, Review};
use super::series::Series;
use super::table_reader::TableReader;
use super::threads;
use crate::list::BYTE_ORDER_MARK;

/// `None` among the paths is standard input.
pub fn solve(
    job: &Job,
    paths: &[Option<&Path>],
    observer: &mut dyn Observer,
) -> Result<Series, Failure> {
    let open = |input: usize, observer: &mut dyn Observer| {
        Input::new(open_file(paths[input], || observer.notice(input, &Notice::Typing))?)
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
    let empty = SeriesBuilder::new(job, 0, None).map_err(|error| Failure { input: None, error })?;
    let (mut review, mut outline) = (Review::new(job, empty.series), empty.outline);
    for number in 0..inputs {
        let Collector { builder, told, .. } = open(number, observer)
            .and_then(|input| read(input, Collector::new(number, &review, observer)?))
            .map_err(|error| Failure { input: Some(number), error })?;
        if inputs > 1 && builder.series.machine.count() == 0 {
            observer.notice(number, &Notice::NoValues);
        }
        if told.contains(&Notice::ListRounded) {
            review.add_rounded_list(number);
        }
        deliver(review.add(&builder), &told, observer)?;
        if let (Some(outline), Some(later)) = (&mut outline, builder.outline) {
            outline.append(later);
        }
    }
    let count = review.whole.machine.count();
    if let Some(limits) = job.limits.clone().filter(|limits| !limits.count.contains(&count)) {
        return Err(Failure { input: None, error: Error::CountBeyondLimits(count, limits) });
    }
    deliver(review.finish(), &[], observer)?;
    review.whole.outline = outline;
    Ok(review.whole)
}

/// Fails with the first refusal, or else tells of the findings that are not yet `told`.
fn deliver(
    findings: Vec<Finding>,
    told: &[Notice],
    observer: &mut dyn Observer,
) -> Result<(), Failure> {
    if let Some(refusal) = findings.iter().find(|finding| finding.is_refusal()) {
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

/// Gives the collector back with all of the input's values.
fn read(input: Input, collector: Collector) -> Result<Collector, Error> {
    let job = collector.job;
    let mut driver = Driver::new(input, collector)?;
    match &job.format {
        Format::List(options) => drive(&mut driver, ListReader::new(*options, job.limits.clone())),
        Format::Table(options) => match TableReader::detect(&mut driver, options) {
            Ok(reader) => drive(&mut driver, reader),
            Err(error) => identify(&mut driver, Err(error)),
        },
    }?;
    Ok(driver.collector)
}

fn drive(driver: &mut Driver, mut reader: impl FormatReader) -> Result<(), Error> {
    let outcome = read_all(driver, &mut reader);
    let outcome = identify(driver, outcome);
    let flushed = driver.collector.flush();
    if !matches!(outcome, Err(Error::Output(_))) {
        let stage = if outcome.is_ok() { Stage::Finished } else { Stage::Failed };
        driver.collector.tell(reader.notices(stage, &driver.start), stage);
    }
    outcome.and(flushed)
}

fn read_all(driver: &mut Driver, reader: &mut impl FormatReader) -> Result<(), Error> {
    driver.feed(reader)?;
    while !driver.has_ended && (driver.start.len() < START_LEN || reader.fork().is_none()) {
        driver.step(reader, u64::MAX)?;
    }
    threads::read_ahead(driver, reader)?;
    while !driver.has_ended {
        driver.step(reader, u64::MAX)?;
    }
    Ok(())
}

/// If the input gave no values, and its first line shows what it is, fails with that instead.
fn identify(driver: &mut Driver, outcome: Result<(), Error>) -> Result<(), Error> {
    let is_readable = matches!(outcome, Ok(()) | Err(Error::Token(_) | Error::Table(_)));
    if !is_readable || driver.collector.builder.series.machine.count() > 0 {
        return outcome;
    }
    // This reads on if need be, so the line does not depend on where reads ended.
    let rest = BufReader::new(&mut driver.input.text).bytes().map_while(Result::ok);
    let bytes = driver.start.iter().copied().chain(rest).take(START_LEN);
    let line = Vec::from_iter(bytes.take_while(|byte| !b"\r\n".contains(byte)));
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line);
    match outcome {
        _ if line.starts_with(b"<?xml") || line.starts_with(b"<gpx") => Err(Error::Xml),
        Err(Error::Token(error)) if error.line() == 1 => Err(Error::FirstLine(error, line.into())),
        outcome => outcome,
    }
}
