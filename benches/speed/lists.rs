//! The sections on lists.

use dripfeed::Kernel;

use crate::inputs::{
    CHANGES, CRLF, FALLING, HEIGHTS, PRICES, RECORD_CLIMBS, RECORD_GAPS, SPIKES, USUAL, WALK, WIDE,
    list_file, shape_file,
};
use crate::markdown::{heading, row, seconds, times};
use crate::race::{Entrant, Output, race};
use crate::{Result, c_programs};

/// Lists of integers, beside a tuned scalar program.
pub fn integers() -> Result {
    let baseline = c_programs::compile("benches/baseline.c", &[])?;
    heading(&[
        "problem",
        "input",
        "time",
        "time against `wc -l`",
        "speed against the baseline",
        "the same, portable kernel",
        "speed with two threads",
    ]);
    for (job, list) in [
        ("drawdown", WALK),
        ("drawdown", FALLING),
        ("uspon", HEIGHTS),
        ("metoxes2", CHANGES),
        ("pismo", WIDE),
        ("uspon", WALK),
        ("metoxes2", CRLF),
        ("uspon", RECORD_CLIMBS),
        ("pismo", RECORD_GAPS),
        ("uspon", SPIKES),
        ("uspon --tolerance 500", WALK),
    ] {
        // The baseline has no options, so for a job with any it answers another question.
        let (problem, output) = job
            .split_once(' ')
            .map_or((job, Output::Answer), |(first, _)| (first, Output::Ignored));
        let entrants = [
            &Entrant::dripfeed("one thread", job, 1),
            &Entrant::dripfeed("two threads", job, 2),
            &Entrant::dripfeed("portable", job, 1)
                .with_variable("DRIPFEED_KERNEL", Kernel::Portable.name()),
            &Entrant::new("the baseline", &baseline, &[problem, "/dev/stdin"]).printing(output),
            &Entrant::line_count(),
        ];
        let [one, two, portable, baseline, wc] = race(entrants, &list_file(&list)?)?;
        let [a, b, c, d] = [one / wc, baseline / one, baseline / portable, one / two].map(times);
        row(&[job, list.name, &seconds(one), &a, &b, &c, &d]);
    }
    Ok(())
}

/// A list of prices with two decimals, read exactly and rounded.
pub fn decimals() -> Result {
    let path = shape_file(&PRICES, USUAL)?;
    heading(&["option", "values", "time", "time against `wc -l`"]);
    for (option, values) in [("--decimals 2", "exact"), ("--decimals 1", "rounded")] {
        let ours = Entrant::dripfeed("dripfeed", &format!("drawdown --no-count {option}"), 1);
        let [time, wc] = race([&ours, &Entrant::line_count()], &path)?;
        row(&[&format!("`{option}`"), values, &seconds(time), &times(time / wc)]);
    }
    Ok(())
}
