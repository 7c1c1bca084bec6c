//! Takes a job and its inputs, and gives their series: the inputs in order count as one.

use std::path::Path;

use super::collector::Collector;
use super::driver::Driver;
use super::events::{Error, Failure, Notice, Observer};
use super::input::Input;
use super::job::{Format, Job};
use super::list_reader::ListReader;
use super::reader::{FormatReader, Stage};
use super::review::Review;
use super::series::Series;
use super::table_reader::TableReader;
use super::threads;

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
    let machine = job.machine_at(job.decimals()).map_err(|error| Failure { input: None, error })?;
    let job = &Job { machine, ..job.clone() };
    let mut whole = Series::new(machine, job.decimals());
    let mut review = Review::new(job);
    for number in 0..inputs {
        let series = open(number, observer).and_then(|input| {
            let collector = Collector::new(job, number, &whole, observer);
            match &job.format {
                Format::List(options) => drive(Driver::new(
                    ListReader::new(*options, job.limits.clone()),
                    input,
                    collector,
                )?),
                Format::Table(options) => {
                    drive(Driver::new(TableReader::new(options), input, collector)?)
                }
            }
        });
        let (series, told) = series.map_err(|error| Failure { input: Some(number), error })?;
        if inputs > 1 && series.machine.count() == 0 {
            observer.notice(number, &Notice::NoValues);
        }
        review.add(&whole, &series, &told);
        whole.append(&series);
    }
    let count = whole.machine.count();
    if let Some(limits) = job.limits.clone().filter(|limits| !limits.count.contains(&count)) {
        return Err(Failure { input: None, error: Error::CountBeyondLimits(count, limits) });
    }
    review.finish(&whole, observer);
    Ok(whole)
}

/// Gives the input's series, and its closing notices.
fn drive<R: FormatReader>(mut driver: Driver<R>) -> Result<(Series, Vec<Notice>), Error> {
    let outcome = read_all(&mut driver);
    let flushed = driver.collector.flush();
    let stage = if outcome.is_ok() { Stage::Finished } else { Stage::Failed };
    let notices = driver.reader.notices(stage);
    if !matches!(outcome, Err(Error::Output(_))) {
        driver.collector.tell(notices.clone(), stage);
    }
    outcome.and(flushed).map(|()| (driver.collector.builder.finish(), notices))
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
