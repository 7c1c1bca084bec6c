//! The sections on tables.

use std::fs;
use std::path::Path;

use dripfeed::Kernel;

use crate::inputs::{LARGE, TIMES, USUAL, folder, scale, shape_file};
use crate::markdown::{heading, row, seconds, times, times_ahead, times_within};
use crate::race::{Entrant, race};
use crate::shapes::{CHANGES, Class, JOB, PLAIN, SHAPES, Shape};
use crate::{Result, peers, svg};

/// Every shape, beside `wc -l` and another tool. Redraws the picture in the docs.
pub fn shapes() -> Result {
    // Many CPUs lack the fastest kernel, so the next one is timed too.
    let usable: Vec<&Kernel> = Kernel::ALL.iter().filter(|kernel| kernel.force().is_ok()).collect();
    let next_kernel = usable[usable.len().saturating_sub(2)].name();
    heading(&[
        "shape",
        "time",
        "time against `wc -l`",
        &format!("the same, {next_kernel} kernel"),
        "other tool",
        "its time against ours",
        "speed with two threads",
        "peak memory",
    ]);
    let [one_thread, two_threads] =
        [1, 2].map(|threads| Entrant::dripfeed("dripfeed", JOB, threads));
    let on_next_kernel = one_thread.clone().with_variable("DRIPFEED_KERNEL", next_kernel);
    let mut pairs = Vec::new();
    for shape in &SHAPES {
        let path = shape_file(shape, USUAL)?;
        let [one, next, wc, two] =
            race([&one_thread, &on_next_kernel, &Entrant::line_count(), &two_threads], &path)?;
        // The slow peer has a race of its own, which leaves time for many rounds of the first.
        let peer = peers::for_shape(shape.name, &path);
        let [ours, theirs] = race([&one_thread, &peer], &path)?;
        row(&[
            shape.name,
            &seconds(one),
            &times_within(one / wc, time_limit(shape)),
            // The limits are for the vector kernels.
            &if next_kernel == "portable" {
                times(next / wc)
            } else {
                times_within(next / wc, time_limit(shape))
            },
            &peer.name,
            &times_ahead(theirs / ours),
            &times(one / two),
            &one_thread.peak_memory(&path)?,
        ]);
        let (dripfeed, peer_name) = (one / wc, peer.name);
        pairs.push(svg::Pair {
            shape: shape.name,
            dripfeed,
            peer_name,
            peer: dripfeed * theirs / ours,
        });
    }
    // A trial's times mean nothing, so they stay out of the docs.
    let home = if scale()? == 1.0 { Path::new("docs").into() } else { folder() };
    Ok(fs::write(home.join("tables.svg"), svg::draw(&pairs))?)
}

/// As a multiple of the time of `wc -l`.
fn time_limit(shape: &Shape) -> f64 {
    match shape.class {
        // Rows of four bytes cost far more a byte than others.
        Class::Plain if shape.name != CHANGES.name => 3.5,
        _ => 8.0,
    }
}

/// The plain shape, with every tool on all the cores that it can use.
pub fn other_tools() -> Result {
    let path = shape_file(&PLAIN, LARGE)?;
    let cores = std::thread::available_parallelism()?.get();
    let entrants = [
        &Entrant::dripfeed("dripfeed", JOB, cores),
        &peers::polars("polars", PLAIN.name, &path),
        &peers::duckdb("DuckDB", PLAIN.name, &path),
    ];
    compare(entrants, &path)
}

/// pismo on a column of ISO 8601 times.
pub fn iso_times() -> Result {
    let path = shape_file(&TIMES, LARGE)?;
    let ours = Entrant::dripfeed("dripfeed", "pismo --column time", 1);
    compare([&ours, &peers::for_shape(TIMES.name, &path)], &path)
}

/// The first entrant is dripfeed.
fn compare<const N: usize>(entrants: [&Entrant; N], path: &Path) -> Result {
    let shortest = race(entrants, path)?;
    heading(&["program", "time", "time against dripfeed", "peak memory"]);
    for (index, (entrant, time)) in entrants.iter().zip(shortest).enumerate() {
        let ratio = if index == 0 { String::new() } else { times_ahead(time / shortest[0]) };
        row(&[&entrant.name, &seconds(time), &ratio, &entrant.peak_memory(path)?]);
    }
    Ok(())
}
