//! Runs a job: its inputs, in order, are one series.

use std::path::Path;

use super::collector::Collector;
use super::driver::Driver;
use super::events::{Error, Failure, Notice, Observer};
use super::input::Input;
use super::job::{Format, Job};
use super::list::ListReader;
use super::reader::{Reader, Stage};
use super::series::Series;
use super::table::TableReader;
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

pub fn solve_from(
    job: &Job,
    inputs: usize,
    mut open: impl FnMut(usize, &mut dyn Observer) -> Result<Input, Error>,
    observer: &mut dyn Observer,
) -> Result<Series, Failure> {
    let mut whole = Series::new(job.machine);
    for number in 0..inputs {
        let series = open(number, observer).and_then(|input| {
            let collector = Collector::new(job, number, &whole, observer);
            match &job.format {
                Format::List(options) => {
                    drive(Driver::new(ListReader::new(*options, job.limits()), input, collector)?)
                }
                Format::Table(options) => {
                    drive(Driver::new(TableReader::new(options), input, collector)?)
                }
            }
        });
        let series = series.map_err(|error| Failure { input: Some(number), error })?;
        if inputs > 1 && series.machine.count() == 0 {
            observer.notice(number, &Notice::NoValues);
        }
        whole.append(&series);
    }
    let count = whole.machine.count();
    if let Some(limits) = job.limits().filter(|limits| !limits.count.contains(&count)) {
        return Err(Failure { input: None, error: Error::CountBeyondLimits(count, limits) });
    }
    let coded_end =
        whole.ends().into_iter().flatten().find(|end| is_gap_code(end.value, job.decimals()));
    if let Some(end) = coded_end {
        observer.notice(end.input, &Notice::GapCode(Box::new(end.clone())));
    }
    Ok(whole)
}

fn drive<R: Reader>(mut driver: Driver<R>) -> Result<Series, Error> {
    let outcome = read_all(&mut driver);
    let flushed = driver.collector.flush();
    let stage = if outcome.is_ok() { Stage::Finished } else { Stage::Failed };
    if !matches!(outcome, Err(Error::Output(_))) {
        driver.collector.tell(driver.reader.notices(stage), stage);
    }
    outcome.and(flushed).map(|()| driver.collector.part.finish())
}

fn read_all<R: Reader>(driver: &mut Driver<R>) -> Result<(), Error> {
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

/// −99, −999.9 and the like, and the −127 of a DS18B20 that is not connected.
fn is_gap_code(value: i64, decimals: u32) -> bool {
    let unit = 10_i64.pow(decimals);
    let is_nines = |digits: i64| digits.to_string().bytes().all(|digit| digit == b'9');
    let Some(size) = value.checked_neg().filter(|size| size / unit >= 99) else { return false };
    let fraction = format!("{:0width$}", size % unit, width = decimals as usize);
    let fraction = fraction.trim_end_matches('0');
    (size / unit == 127 && fraction.is_empty())
        || (is_nines(size / unit) && fraction.bytes().all(|digit| digit == b'9'))
}
