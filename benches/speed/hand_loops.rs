//! The section that races the machines against the C loops of `benches/hand_loops.c`.

#![allow(
    unsafe_code,
    reason = "the C loops are loaded, so that they can take turns with each kernel"
)]

use std::hint::black_box;
use std::num::NonZero;
use std::time::Instant;

use dripfeed::{Answer, Fall, Kernel, Machine, Metoxes2, Pismo, Prices, TolerantUspon, Uspon};
use libloading::Library;

use crate::markdown::{heading, row, times_at_least};
use crate::series::{self, Series};
use crate::{Result, c_programs, inputs};

const VALUES: f64 = 1e6;
const ROUNDS: usize = 7;
const ANY: u64 = u64::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Slice,
    I32,
    I16,
    U16,
    Single,
}

/// Each way in, with its name and the suffix of its C loops.
const WAYS: [(Way, &str, &str); 5] = [
    (Way::Slice, "`push_slice`", "i64"),
    (Way::I32, "`push_i32`", "i32"),
    (Way::I16, "`push_i16`", "i16"),
    (Way::U16, "`push_u16`", "u16"),
    (Way::Single, "`push`", "push"),
];

/// One series, in each type.
struct Arrays {
    i64: Vec<i64>,
    i32: Vec<i32>,
    i16: Vec<i16>,
    u16: Vec<u16>,
}

/// The C loops' prefix, the tolerance, and our side.
type Question = (&'static str, u64, fn(u64, Way, &Arrays) -> Option<Answer>);

const fn climb(name: &'static str, tolerance: u64) -> Question {
    (name, tolerance, |tolerance, way, arrays| ours(TolerantUspon::new(tolerance), way, arrays))
}

const fn fall(name: &'static str, tolerance: u64) -> Question {
    (name, tolerance, |tolerance, way, arrays| ours(Fall::new(tolerance), way, arrays))
}

const QUESTIONS: [Question; 10] = [
    ("uspon", 0, |_, way, arrays| ours(Uspon::new(), way, arrays)),
    climb("climb", 0),
    climb("climb", 20),
    climb("climb", 2000),
    climb("trade", ANY),
    fall("fall", 5),
    fall("drawdown", ANY),
    ("metoxes2", 0, |_, way, arrays| ours(Metoxes2::new(), way, arrays)),
    ("prices", 0, |_, way, arrays| ours(Prices::new(), way, arrays)),
    ("pismo", 0, |_, way, arrays| ours(Pismo::new(), way, arrays)),
];

/// One race's result.
struct Race {
    /// The C loop's time over ours.
    speed: f64,
    tolerance: u64,
    description: String,
}

pub fn race_all() -> Result {
    let path = c_programs::compile("benches/hand_loops.c", &["-shared", "-fPIC"])?;
    // SAFETY: the library has no initialisers.
    let loops = unsafe { Library::new(path) }?;
    let usable = Kernel::ALL.iter().rev().copied().filter(|kernel| kernel.force().is_ok());
    let (kernels, count): (Vec<_>, _) = (usable.collect(), (VALUES * inputs::scale()?) as usize);
    heading(&[
        "way in",
        "kernel",
        "worst race",
        "which is",
        "drawdown and best trade, worst",
        "median",
    ]);
    for (way, name, suffix) in WAYS {
        // A single push uses no kernel.
        let kernels = if way == Way::Single { &[Kernel::Portable] } else { &kernels[..] };
        let mut races: Vec<Vec<Race>> = kernels.iter().map(|_| Vec::new()).collect();
        for series in &series::ALL {
            let arrays = Arrays::new(series, count);
            for question @ (rule, tolerance, _) in QUESTIONS {
                // The C loop's sum would overflow, so there is no answer to race for.
                if rule == "metoxes2" && series.is_wide && matches!(way, Way::Slice | Way::Single) {
                    continue;
                }
                // SAFETY: each such name is a function of that type.
                let by_hand = *unsafe { loops.get(format!("{rule}_{suffix}").as_bytes()) }?;
                let with = if matches!(rule, "climb" | "fall") {
                    format!(" {tolerance}")
                } else {
                    "".into()
                };
                let description = format!("{rule}{with}, on {}", series.name);
                let speeds = race(by_hand, question, way, &arrays, kernels)
                    .map_err(|error| format!("{name}, {description}: {error}"))?;
                for (races, speed) in races.iter_mut().zip(speeds) {
                    races.push(Race { speed, tolerance, description: description.clone() });
                }
            }
        }
        kernels.iter().zip(races).for_each(|(&kernel, races)| report(way, name, kernel, races));
    }
    // The other sections report the fastest.
    Ok(kernels[0].force()?)
}

fn report(way: Way, name: &str, kernel: Kernel, mut races: Vec<Race>) {
    races.sort_by(|one, other| one.speed.total_cmp(&other.speed));
    if std::env::var_os("DRIPFEED_BENCH_EVERY_RACE").is_some() {
        races
            .iter()
            .for_each(|race| eprintln!("{:6.2} {name} {kernel} {}", race.speed, race.description));
    }
    let (kernel, limits) = match (way, kernel) {
        (Way::Single, _) => ("any", [0.7, 0.7, 0.85]),
        (_, Kernel::Portable) => (kernel.name(), [0.7, 0.9, 1.0]),
        _ => (kernel.name(), [1.0, 2.0, 3.0]),
    };
    let drawdown = races.iter().find(|race| race.tolerance == ANY).expect("two questions have it");
    let [worst, drawdown, median] = [(&races[0], 0), (drawdown, 1), (&races[races.len() / 2], 2)]
        .map(|(race, limit)| times_at_least(race.speed, limits[limit]));
    row(&[name, kernel, &worst, &races[0].description, &drawdown, &median]);
}

/// `Answer` in C.
#[repr(C)]
struct Words([u64; 3]);

type Loop = unsafe extern "C" fn(*const (), usize, u64) -> Words;

/// The loop's shortest time over that of each kernel.
fn race(
    by_hand: Loop,
    (_, tolerance, ours): Question,
    way: Way,
    arrays: &Arrays,
    kernels: &[Kernel],
) -> Result<Vec<f64>> {
    let array = match way {
        Way::Slice | Way::Single => arrays.i64.as_ptr().cast(),
        Way::I32 => arrays.i32.as_ptr().cast(),
        Way::I16 => arrays.i16.as_ptr().cast(),
        Way::U16 => arrays.u16.as_ptr().cast(),
    };
    let (mut hand_time, mut times) = (f64::INFINITY, vec![f64::INFINITY; kernels.len()]);
    for _ in 0..ROUNDS {
        // SAFETY: the array has the loop's type, and all arrays have one length.
        let run = || unsafe { by_hand(array, arrays.i64.len(), tolerance) };
        let Words([value, start, len]) = timed(&mut hand_time, run);
        for (kernel, time) in kernels.iter().zip(&mut times) {
            kernel.force()?;
            let answer = timed(time, || ours(tolerance, way, arrays)).ok_or("no answer")?;
            // The loops do not bother to clear an empty span.
            if answer.value != value
                || (answer.len > 0 && (answer.start, answer.len) != (start, len))
            {
                return Err(
                    format!("{kernel} answers {answer:?}, not {:?}", (value, start, len)).into()
                );
            }
        }
    }
    Ok(times.iter().map(|time| hand_time / time).collect())
}

fn timed<T>(shortest: &mut f64, run: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = black_box(run());
    *shortest = shortest.min(started.elapsed().as_secs_f64());
    result
}

fn ours<M: Machine>(mut machine: M, way: Way, arrays: &Arrays) -> Option<Answer> {
    let stride = NonZero::<usize>::MIN;
    match way {
        Way::Slice => machine.push_slice(&arrays.i64),
        Way::I32 => machine.push_samples(&arrays.i32, stride),
        Way::I16 => machine.push_samples(&arrays.i16, stride),
        Way::U16 => machine.push_samples(&arrays.u16, stride),
        Way::Single => arrays.i64.iter().for_each(|&value| push_apart(&mut machine, value)),
    }
    machine.answer().ok()
}

/// A call for each value, as from C.
#[inline(never)]
fn push_apart(machine: &mut impl Machine, value: i64) {
    machine.push(value);
}

impl Arrays {
    /// A sample wraps, which turns a trend into a saw.
    fn new(series: &Series, count: usize) -> Self {
        let i64 = series.values(count);
        let bits =
            |bits| i64.iter().map(move |value| value >> if series.is_wide { 64 - bits } else { 0 });
        let i32 = bits(32).map(|value| value as i32).collect();
        let i16 = bits(16).map(|value| value as i16).collect();
        let u16 = bits(16).map(|value| value as u16 ^ 0x8000).collect();
        Self { i64, i32, i16, u16 }
    }
}
