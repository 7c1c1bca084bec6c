//! The library, through its public interface.

mod climb32;
mod column;
mod column_model;
mod decimals;
mod exact_decimal;
mod folds;
mod grammar;
mod machines;
mod parser_kernels;
mod series;
#[path = "../support/mod.rs"]
mod support;
mod transcript;

use support::{fewer_if_emulated, on_each_kernel};
