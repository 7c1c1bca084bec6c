//! The library, through its public interface.

mod brute_force;
mod column;
mod column_model;
mod decimals;
mod exact_decimal;
mod fall_and_current;
mod grammar;
mod machines;
mod measured;
mod parser_kernels;
mod samples;
mod series;
mod states;
#[path = "../support/mod.rs"]
mod support;
#[cfg(all(feature = "cli", unix))]
mod table_cells;
#[cfg(all(feature = "cli", unix))]
mod table_corners;
mod table_detection;
#[cfg(all(feature = "cli", unix))]
mod table_reading;
#[cfg(all(feature = "cli", unix))]
mod table_spellings;
#[cfg(all(feature = "cli", unix))]
mod table_times;
#[cfg(all(feature = "cli", unix))]
mod table_transcript;
mod tables;
mod transcript;

/// Runs `test` with each kernel in force, the portable one first.
fn on_each_kernel(mut test: impl FnMut(dripfeed::Kernel)) {
    let kernels = support::kernels();
    let _turn = support::lock_kernel();
    for &kernel in kernels {
        kernel.force().unwrap();
        assert_eq!(dripfeed::Kernel::current(), kernel);
        test(kernel);
    }
}

/// An emulator is some hundred times slower.
fn fewer_if_emulated(cases: u32) -> u32 {
    if std::env::var_os("DRIPFEED_TEST_KERNEL").is_some() { cases / 8 } else { cases }
}

fn pushed<M: dripfeed::Machine>(values: &[i64]) -> M {
    let mut machine = M::default();
    values.iter().for_each(|&value| machine.push(value));
    machine
}
