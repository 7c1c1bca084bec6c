//! The benchmark's input files, generated from fixed seeds and kept between runs.

use std::env;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use fastrand::Rng;

use crate::Result;
use crate::shapes::{self, Bar, Shape};

/// In megabytes. Most inputs have the usual size.
pub const USUAL: u64 = 100;
pub const LARGE: u64 = 400;

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed")
}

/// What sizes and durations are multiplied by. A small one gives a quick trial.
pub fn scale() -> Result<f64> {
    let Some(text) = env::var_os("DRIPFEED_BENCH_SCALE") else { return Ok(1.0) };
    let scale = text.to_string_lossy().parse().ok().filter(|&scale| scale > 0.0);
    Ok(scale.ok_or("DRIPFEED_BENCH_SCALE takes a number above 0, such as 0.01")?)
}

/// A count and then that many integers.
#[derive(Clone, Copy)]
pub struct List {
    pub name: &'static str,
    /// In millions, chosen to make about the usual size.
    count: u64,
    separator: &'static str,
    /// The value at an index, given the one before it.
    next: fn(&mut Rng, i64, i64) -> i64,
}

const fn list(name: &'static str, count: u64, next: fn(&mut Rng, i64, i64) -> i64) -> List {
    List { name, count, separator: " ", next }
}

pub const HEIGHTS: List = list("uniform 1..1000", 25, |rng, _, _| rng.i64(1..=1000));
pub const CHANGES: List = list("uniform ±1000", 23, |rng, _, _| rng.i64(-1000..=1000));
/// Alternating parity keeps pismo's answer above 0, at which its fold would have nothing to do.
pub const WIDE: List =
    list("uniform ±10⁹", 10, |rng, index, _| rng.i64(-499_999_999..500_000_000) * 2 + index % 2);
pub const WALK: List = list("random walk", 14, |rng, _, last| {
    last + rng.i64(1..=100) * if rng.bool() { 1 } else { -1 }
});
/// Each batch holds a new largest fall, so the fold must find its place.
pub const FALLING: List = list("noisy fall", 11, |rng, _, last| last + rng.i64(-12..=10));
pub const CRLF: List = List { name: "CRLF lines ±1000", count: 19, separator: "\r\n", ..CHANGES };
/// Each batch holds a new best climb, so uspon's fold must find its place.
pub const RECORD_CLIMBS: List = list("ever larger climbs", 20, |_, index, _| index % 2 * index);
/// Each batch holds a new closest pair, so pismo's fold must find its place.
pub const RECORD_GAPS: List =
    list("ever closer pairs", 20, |_, index, _| index % 2 * (80_000_000 - index));
pub const SPIKES: List =
    list(
        "one `i64::MAX` in 400",
        25,
        |rng, index, _| {
            if index % 400 == 7 { i64::MAX } else { rng.i64(1..=1000) }
        },
    );

/// A list of prices, with no count.
pub const PRICES: Shape = shapes::plain("prices", "", |bar| format!("{}\n", bar.close));

pub const DECIMAL_COMMAS: Shape = shapes::plain("decimal commas", "time;close;volume\n", |bar| {
    format!("{};{};{}\n", bar.time, bar.close.with_decimal_comma(), bar.volume)
});

/// One of the 16 shapes, of the usual size.
pub fn named_shape_file(name: &str) -> Result<PathBuf> {
    shape_file(
        shapes::SHAPES.iter().find(|shape| shape.name == name).ok_or("no such shape")?,
        USUAL,
    )
}

/// About one row a second. Every month ends after 28 days, which keeps the calendar simple.
pub const TIMES: Shape = shapes::other("times", "time,close\n", |bar| {
    let Bar { index, close, random, .. } = bar;
    let (days, hour, minute, second) =
        (index / 86_400, index / 3600 % 24, index / 60 % 60, index % 60);
    let date = format!("{}-{:02}-{:02}", 2026 + days / 28 / 12, 1 + days / 28 % 12, 1 + days % 28);
    format!("{date}T{hour:02}:{minute:02}:{second:02}.{:03}Z,{close}\n", random % 900)
});

pub fn list_file(list: &List) -> Result<PathBuf> {
    let count = millions(list.count)?;
    cached(&format!("{} x {count}", list.name), |out| {
        let (mut rng, mut value) = (Rng::with_seed(1), 0);
        write!(out, "{count}{}", list.separator)?;
        (0..count as i64).try_for_each(|index| {
            value = (list.next)(&mut rng, index, value);
            write!(out, "{value}{}", list.separator)
        })
    })
}

pub fn shape_file(shape: &Shape, megabytes: u64) -> Result<PathBuf> {
    let mut left = millions(megabytes)?;
    cached(&format!("{}-{left}", shape.name), |out| {
        out.write_all(shape.header.as_bytes())?;
        for row in Bar::series().map(|bar| (shape.row)(&bar)) {
            let Some(rest) = left.checked_sub(row.len() as u64) else { break };
            out.write_all(row.as_bytes())?;
            left = rest;
        }
        Ok(())
    })
}

fn millions(count: u64) -> Result<u64> {
    Ok((count as f64 * 1e6 * scale()?) as u64)
}

fn cached(
    name: &str,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<PathBuf> {
    let (path, partial) = (folder().join(name), folder().join("partial"));
    if !path.exists() {
        let mut out = BufWriter::with_capacity(1 << 20, File::create(&partial)?);
        write(&mut out)?;
        // Writing back later would compete with the measurements.
        out.into_inner()?.sync_all()?;
        fs::rename(partial, &path)?;
    }
    Ok(path)
}
