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
/// Each batch holds a new best climb, so uspon's fold must find its place.
pub const RECORD_CLIMBS: List =
    list("ever larger climbs", 80_000_000, |_, index, _| index % 2 * index);
/// Each batch holds a new closest pair, so pismo's fold must find its place.
pub const RECORD_GAPS: List =
    list("ever closer pairs", 80_000_000, |_, index, _| index % 2 * (80_000_000 - index));

pub const SPIKES: List = list("one `i64::MAX` in 400", 100_000_000, |rng, index, _| {
    if index % 400 == 7 { i64::MAX } else { rng.i64(1..=1000) }
});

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

/// A table of prices, of 300 to 400 MB, with a column `close`.
pub struct Table {
    pub name: &'static str,
    header: &'static str,
    rows: u64,
    /// From the row's number, its open, high, low and close, and its volume.
    row: fn(u64, [String; 4], u32) -> String,
}

const WIDE_HEADER: &str = "time,open,high,low,close,volume";
const EPOCH: u64 = 1_600_000_000;

pub const TABLES: [Table; 4] = [
    Table {
        name: "plain",
        header: WIDE_HEADER,
        rows: 8_000_000,
        row: |at, prices, volume| format!("{},{},{volume}", EPOCH + at, prices.join(",")),
    },
    Table {
        name: "quoted, CRLF",
        header: WIDE_HEADER,
        rows: 6_000_000,
        row: |at, prices, volume| {
            format!("\"{}\",\"{}\",\"{volume}\"\r", EPOCH + at, prices.join("\",\""))
        },
    },
    Table {
        name: "two columns",
        header: "time,close",
        rows: 20_000_000,
        row: |at, [.., close], _| format!("{at},{close}"),
    },
    Table {
        name: "aligned with spaces",
        header: "time open close volume",
        rows: 8_000_000,
        row: |at, [open, .., close], volume| format!("{at:10} {open:>10} {close:>10} {volume:8}"),
    },
];

impl Table {
    pub fn path(&self) -> io::Result<PathBuf> {
        cached(&format!("{} x {}.csv", self.name, self.rows), |out, rng| {
            writeln!(out, "{}", self.header)?;
            let mut close = 500_000_u32;
            for at in 0..self.rows {
                let open = close;
                close = open.saturating_add_signed(rng.i32(-50..=50)).max(100);
                let prices = [open, close + rng.u32(..100), close - rng.u32(..100), close];
                let prices = prices.map(|cents| format!("{}.{:02}", cents / 100, cents % 100));
                writeln!(out, "{}", (self.row)(at, prices, rng.u32(1..1_000_000)))?;
            }
            Ok(())
        })
    }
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
