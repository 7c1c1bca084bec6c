//! The library, through its public interface.

mod brute_force;
mod climb32;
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
mod transcript;

use support::{fewer_if_emulated, on_each_kernel};

fn pushed<M: dripfeed::Machine>(values: &[i64]) -> M {
    let mut machine = M::default();
    values.iter().for_each(|&value| machine.push(value));
    machine
}
