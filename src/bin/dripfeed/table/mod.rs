//! Reads one column of a table as fixed-point integers. `docs/tables.md` has the rules.

mod dates;
mod delimiter;
mod header;
mod layout;
mod line_finder;
mod marks;
mod number;
mod options;
mod quotes;
mod remarks;
mod row;
mod rows;
mod totals;
mod trial;
mod values;

use anyhow::{Context, Result};
use dripfeed::Machine;

use crate::args::Solve;
use crate::input::Input;
use crate::message::with_help;
use crate::problem::Problem;
use crate::report::Report;
use crate::series::{ChangeOverflow, Series};
pub use line_finder::LineFinder;
pub use options::{Column, Delimiter, Mark};
use remarks::Remarks;
use rows::Rows;
use values::Values;

const BATCH: usize = 256;

pub fn solve<M: Machine>(
    input: Input,
    column: &Column,
    args: &Solve,
    report: &mut Report,
) -> Result<()> {
    let Input { name, file, reader, .. } = input;
    let mut rows = Rows::new(reader);
    let is_live = file.is_none() && args.every.is_some();
    let layout = layout::detect(&mut rows, column, args, is_live, &name).context(name.clone())?;
    report.decimals = layout.decimals;
    report.line_finder = file.map(|file| LineFinder::new(file, layout.clone(), args));

    let mut values = Values::new(rows, layout, Remarks::about(&name));
    let mut series = Series::<M>::new(args);
    while take_batch(&mut values, &mut series).with_context(|| name.clone())? {
        report.running(&series)?;
    }
    values.finish(report.problem == Problem::Metoxes2 && !args.prices);
    report.finish(&series)
}

/// Says whether there may be more.
fn take_batch<M: Machine>(values: &mut Values, series: &mut Series<M>) -> Result<bool> {
    let (mut batch, mut lines) = ([0; BATCH], [0; BATCH]);
    let (mut len, room) = (0, series.room(BATCH));
    while len < room
        && let Some(value) = values.next()?
    {
        (batch[len], lines[len]) = (value.fixed, value.line);
        len += 1;
    }
    series.take(&mut batch[..len]).map_err(|ChangeOverflow(index)| {
        with_help(
            format!("line {}: the change from the price before is too large to keep", lines[index]),
            "a lower --decimals leaves more room",
        )
    })?;
    Ok(len == room)
}
