//! The command's table reader, without files or words.

#![cfg(unix)]

mod cells;
mod corners;
mod detection;
mod kernels;
mod reading;
mod spellings;
#[path = "../support/mod.rs"]
mod support;
mod times;
mod transcript;
