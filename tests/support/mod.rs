//! What the test crates share.

#![allow(dead_code, reason = "each test crate uses a part")]

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use dripfeed::Kernel;
use proptest::test_runner::{Config, RngSeed};

/// Problem, values, answer, and the span's ends counted from 1.
pub type Example = (&'static str, &'static [i64], u64, Option<(u64, u64)>);

pub const EXAMPLES: [Example; 13] = [
    ("uspon", &[1, 2, 1, 4, 6], 5, Some((3, 5))),
    ("uspon", &[12, 20, 1, 3, 4, 4, 11, 1], 8, Some((1, 2))),
    ("uspon", &[10, 8, 8, 6, 4, 3], 0, None),
    ("uspon", &[12, 3, 5, 7, 10, 6, 1, 11], 10, Some((7, 8))),
    ("metoxes2", &[-1, 3, -4, 5, -1, 4, 0, -2], 6, Some((4, 8))),
    ("metoxes2", &[5, -6, 7, -8, 14, 12, -11, 9, -5, 4], 23, Some((5, 10))),
    ("metoxes2", &[1, 2, 1, 2, -10], 0, None),
    ("metoxes2", &[-5, 3], 3, Some((2, 2))),
    ("metoxes2", &[2, -2, 3], 3, Some((3, 3))),
    ("pismo", &[1, 3], 2, Some((1, 2))),
    ("pismo", &[1, 1, 1], 0, Some((1, 2))),
    ("pismo", &[1, 2, 1, 2, 1], 1, Some((1, 2))),
    ("pismo", &[1, 1, 5], 0, Some((1, 2))),
];

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The kernel is global, so tests that force one take turns.
pub fn lock_kernel() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The kernels that this CPU has, portable first. The rest are named once, past the test harness's
/// capture, so that nobody takes them for tested.
pub fn kernels() -> &'static [Kernel] {
    static KERNELS: OnceLock<Vec<Kernel>> = OnceLock::new();
    KERNELS.get_or_init(|| {
        let _turn = lock_kernel();
        let (mut here, lacking): (Vec<_>, Vec<_>) =
            Kernel::ALL.iter().partition(|kernel| kernel.force().is_ok());
        // Under an emulator, this names the one vector kernel to test, which must be there.
        if let Ok(required) = std::env::var("DRIPFEED_TEST_KERNEL") {
            here.retain(|kernel: &Kernel| ["portable", &required].contains(&kernel.name()));
            assert_eq!(here.len(), 2, "no {required} kernel");
        }
        let notice = format!(
            "\nkernels tested: {here:?}; not tested, as this CPU lacks them: {lacking:?}\n"
        );
        io::stderr().write_all(notice.as_bytes()).unwrap();
        here
    })
}

/// Runs `test` with each kernel in force, the portable one first.
pub fn on_each_kernel(mut test: impl FnMut(Kernel)) {
    let kernels = kernels();
    let _turn = lock_kernel();
    for &kernel in kernels {
        kernel.force().unwrap();
        assert_eq!(Kernel::current(), kernel);
        test(kernel);
    }
}

/// An emulator is some hundred times slower.
pub fn fewer_if_emulated(cases: u32) -> u32 {
    if std::env::var_os("DRIPFEED_TEST_KERNEL").is_some() { cases / 8 } else { cases }
}
