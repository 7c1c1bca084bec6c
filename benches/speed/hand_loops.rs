//! The section that races the machines against the C loops of `benches/hand_loops.c`.

#![allow(
    unsafe_code,
    reason = "the C loops are loaded, so that they can take turns with each kernel"
)]

use std::hint::black_box;
use std::num::NonZero;

use dripfeed::{
    Answer, Fall, Kernel, Machine, Metoxes2, PercentFall, Pismo, Prices, TolerantUspon, Uspon,
};
use libloading::Library;

use crate::markdown::{heading, row, times_at_least};
use crate::series::{self, Series};
use crate::{Result, c_programs, inputs};

const VALUES: f64 = 1e6;
/// A race has several rounds in each pass over all races, so that one bad moment does not decide it.
const PASSES: usize = 20;
const ROUNDS: usize = 2;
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

const PERCENT: Question = ("percent", 0, |_, way, arrays| ours(PercentFall::new(), way, arrays));

/// A question on a series, with the shortest times so far.
struct Race {
    question: Question,
    series: &'static Series,
    by_hand: Loop,
    /// Our side for single pushes, which must be calls from C too.
    by_library: Option<Loop>,
    hand_time: f64,
    /// One for each kernel.
    times: Vec<f64>,
}

/// `Answer` in C.
#[repr(C)]
struct Words([u64; 3]);

type Loop = unsafe extern "C" fn(*const (), usize, u64) -> Words;

pub fn race_all() -> Result {
    // Aligned, a loop's time does not depend on what precedes it. `-Bsymbolic` makes calls direct.
    let options =
        ["-falign-functions=64", "-falign-loops=32", "-shared", "-fPIC", "-Wl,-Bsymbolic"];
    let library = c_programs::library()?;
    let path = c_programs::compile("benches/hand_loops.c", &[&options[..], &[&library]].concat())?;
    // SAFETY: the library has no initialisers.
    let loops = unsafe { Library::new(path) }?;
    let usable = Kernel::ALL.iter().rev().copied().filter(|kernel| kernel.force().is_ok());
    let kernels: Vec<Kernel> = usable.collect();
    heading(&["way in", "kernel", "worst race", "which is", "worst at tolerance `any`", "median"]);
    for (way, name, suffix) in WAYS {
        // A single push uses no kernel.
        let kernels = if way == Way::Single { &kernels[..1] } else { &kernels[..] };
        let races = run(&loops, (way, suffix), &QUESTIONS, &series::ALL, kernels)?;
        for (index, kernel) in kernels.iter().enumerate() {
            let (kernel, limits) = match (way, kernel) {
                (Way::Single, _) => ("any", [0.7, 0.7, 0.85]),
                (_, Kernel::Portable) => (kernel.name(), [0.7, 0.9, 1.0]),
                _ => (kernel.name(), [1.0, 2.0, 3.0]),
            };
            let ranked = ranked(&races, index);
            let any = ranked.iter().find(|(_, race)| race.question.1 == ANY).ok_or("no race")?;
            let [worst, any, median] = [(&ranked[0], 0), (any, 1), (&ranked[ranked.len() / 2], 2)]
                .map(|((speed, _), limit)| times_at_least(*speed, limits[limit]));
            row(&[name, kernel, &worst, &ranked[0].1.description(), &any, &median]);
        }
    }

    heading(&["kernel", "worst race in percent", "which is", "median"]);
    let races = run(&loops, (Way::Slice, "i64"), &[PERCENT], &series::PRICES, &kernels)?;
    for (index, kernel) in kernels.iter().enumerate() {
        let ranked = ranked(&races, index);
        let [worst, median] = [0, ranked.len() / 2].map(|at| times_at_least(ranked[at].0, 1.0));
        row(&[kernel.name(), &worst, ranked[0].1.series.name, &median]);
    }
    // The other sections speak of the fastest kernel.
    Ok(kernels[0].force()?)
}

/// Races each question on each series.
fn run(
    loops: &Library,
    (way, suffix): (Way, &str),
    questions: &[Question],
    all_series: &'static [Series],
    kernels: &[Kernel],
) -> Result<Vec<Race>> {
    let mut races = Vec::new();
    for series in all_series {
        // There the C loop's sum would overflow, so it has no answer to race for.
        let is_too_wide = series.is_wide && matches!(way, Way::Slice | Way::Single);
        for &question in questions.iter().filter(|(rule, ..)| *rule != "metoxes2" || !is_too_wide) {
            let find = |suffix| {
                // SAFETY: each such name is a function of that type.
                unsafe { loops.get(format!("{}_{suffix}", question.0).as_bytes()) }.map(|it| *it)
            };
            races.push(Race {
                question,
                series,
                by_hand: find(suffix)?,
                by_library: (way == Way::Single).then(|| find("library")).transpose()?,
                hand_time: f64::INFINITY,
                times: vec![f64::INFINITY; kernels.len()],
            });
        }
    }
    let count = (VALUES * inputs::scale()?.min(1.0)) as usize;
    for _ in 0..PASSES {
        for races in races.chunk_by_mut(|one, other| one.series.name == other.series.name) {
            let arrays = Arrays::new(races[0].series, count);
            for race in races {
                (0..ROUNDS).try_for_each(|_| race.round(way, &arrays, kernels))?;
            }
        }
    }
    Ok(races)
}

/// The races from worst to best, each with the C loop's time over that of a kernel.
fn ranked(races: &[Race], kernel: usize) -> Vec<(f64, &Race)> {
    let mut ranked =
        Vec::from_iter(races.iter().map(|race| (race.hand_time / race.times[kernel], race)));
    ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
    ranked
}

impl Race {
    fn description(&self) -> String {
        let ((rule, tolerance, _), series) = (self.question, self.series.name);
        match rule {
            "climb" | "fall" => format!("{rule} with tolerance {tolerance}, on {series}"),
            _ => format!("{rule}, on {series}"),
        }
    }

    fn round(&mut self, way: Way, arrays: &Arrays, kernels: &[Kernel]) -> Result {
        let (_, tolerance, ours) = self.question;
        let array = match way {
            Way::Slice | Way::Single => arrays.i64.as_ptr().cast(),
            Way::I32 => arrays.i32.as_ptr().cast(),
            Way::I16 => arrays.i16.as_ptr().cast(),
            Way::U16 => arrays.u16.as_ptr().cast(),
        };
        let call = |function: Loop| {
            // SAFETY: the array has the loop's type, and all arrays have one length.
            let Words([value, start, len]) =
                unsafe { function(array, arrays.i64.len(), tolerance) };
            Answer { value, start, len }
        };
        let theirs @ Answer { value, start, len } =
            timed(&mut self.hand_time, || call(self.by_hand));
        for (index, kernel) in kernels.iter().enumerate() {
            kernel.force()?;
            let answer = timed(&mut self.times[index], || {
                self.by_library.map(call).or_else(|| ours(tolerance, way, arrays))
            });
            // The loops do not bother to clear an empty span.
            let agrees = |own: Answer| {
                own.value == value && (own.len == 0 || (own.start, own.len) == (start, len))
            };
            if !answer.is_some_and(agrees) {
                let race = self.description();
                return Err(format!("{race}: {kernel} answers {answer:?}, not {theirs:?}").into());
            }
        }
        Ok(())
    }
}

fn timed<T>(shortest: &mut f64, run: impl FnOnce() -> T) -> T {
    let started = thread_seconds();
    let result = black_box(run());
    *shortest = shortest.min(thread_seconds() - started);
    result
}

/// A run is about as long as a time slice, so a wall clock would punish the slower side twice.
fn thread_seconds() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a `timespec`.
    assert_eq!(unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &raw mut time) }, 0);
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}

fn ours<M: Machine>(mut machine: M, way: Way, arrays: &Arrays) -> Option<Answer> {
    let stride = NonZero::<usize>::MIN;
    match way {
        Way::Slice => machine.push_slice(&arrays.i64),
        Way::I32 => machine.push_samples(&arrays.i32, stride),
        Way::I16 => machine.push_samples(&arrays.i16, stride),
        Way::U16 => machine.push_samples(&arrays.u16, stride),
        Way::Single => unreachable!("single pushes come from C"),
    }
    machine.answer().ok()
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
