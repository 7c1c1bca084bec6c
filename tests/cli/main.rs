//! The command, run as a user runs it.

mod dialects;
mod files;
mod lists;
mod memory;
mod run;
mod states;
#[path = "../support/mod.rs"]
mod support;
mod table_layouts;
mod table_rows;
mod table_samples;
mod threads;
mod usage;
