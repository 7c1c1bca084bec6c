//! The benchmark's inputs, generated from a fixed seed and kept between runs.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use fastrand::Rng;

use crate::folder;

#[derive(Clone, Copy)]
pub struct List {
    pub name: &'static str,
    /// Chosen to make about 400 MB.
    pub count: i64,
    pub separator: &'static str,
    /// The value at an index, given the one before it.
    pub next: fn(&mut Rng, i64, i64) -> i64,
}

const fn list(name: &'static str, count: i64, next: fn(&mut Rng, i64, i64) -> i64) -> List {
    List { name, count, separator: " ", next }
}

pub const HEIGHTS: List = list("uniform 1..1000", 100_000_000, |rng, _, _| rng.i64(1..=1000));
pub const CHANGES: List = list("uniform ±1000", 100_000_000, |rng, _, _| rng.i64(-1000..=1000));
/// Alternating parity keeps pismo's answer above 0, at which its fold would have nothing to do.
pub const WIDE: List = list("uniform ±10⁹", 40_000_000, |rng, index, _| {
    rng.i64(-499_999_999..500_000_000) * 2 + index % 2
});
pub const WALK: List = list("random walk", 55_000_000, |rng, _, last| {
    last + rng.i64(1..=100) * if rng.bool() { 1 } else { -1 }
});
pub const RAMP: List = list("ramp", 45_000_000, |_, index, _| index);
pub const CRLF: List =
    List { name: "CRLF lines ±1000", count: 75_000_000, separator: "\r\n", ..CHANGES };
pub const LINES: List = List { name: "LF lines ±1000", separator: "\n", ..CHANGES };
/// Each batch holds a new best climb, so uspon's shortcut never applies.
pub const RECORD_CLIMBS: List =
    list("ever larger climbs", 80_000_000, |_, index, _| index % 2 * index);
/// Each batch holds a new closest pair, so pismo's shortcut never applies.
pub const RECORD_GAPS: List =
    list("ever closer pairs", 80_000_000, |_, index, _| index % 2 * (80_000_000 - index));

impl List {
    pub fn path(&self) -> io::Result<PathBuf> {
        cached(&format!("{} x {}.txt", self.name, self.count), |out, rng| {
            write!(out, "{}{}", self.count, self.separator)?;
            let mut value = 0;
            for index in 0..self.count {
                value = (self.next)(rng, index, value);
                write!(out, "{value}{}", self.separator)?;
            }
            Ok(())
        })
    }
}

/// A share price export of about 400 MB.
pub fn price_table() -> io::Result<PathBuf> {
    cached("prices.csv", |out, rng| {
        writeln!(out, "Date,Open,High,Low,Close,Volume")?;
        let mut cents = 50_000_i64;
        for day in 0..8_300_000 {
            write!(
                out,
                "{}-{:02}-{:02}",
                1000 + day / 336 % 9000,
                day / 28 % 12 + 1,
                day % 28 + 1
            )?;
            cents = (cents + rng.i64(-9..=9)).max(100);
            for price in [cents - 3, cents + 20, cents - 20, cents] {
                write!(out, ",{}.{:02}", price / 100, price % 100)?;
            }
            writeln!(out, ",{}", rng.u32(100_000..90_000_000))?;
        }
        Ok(())
    })
}

fn cached(
    name: &str,
    write: impl Fn(&mut BufWriter<File>, &mut Rng) -> io::Result<()>,
) -> io::Result<PathBuf> {
    let (path, partial) = (folder().join(name), folder().join("partial"));
    if !path.exists() {
        let mut out = BufWriter::with_capacity(1 << 20, File::create(&partial)?);
        write(&mut out, &mut Rng::with_seed(1))?;
        // Writing back later would compete with the measurements.
        out.into_inner()?.sync_all()?;
        fs::rename(partial, &path)?;
    }
    Ok(path)
}
