//! The `dripfeed` command. Each layer uses only those listed after it.
//!
//! - `command` turns the command line into a job, and the outcome into words.
//! - `stream` moves files and pipes through a reader into a machine.
//! - `table` finds one column in a table of unknown layout.
//!
//! They are public for the binary and the tests alone, and may change in any release.

mod command;
pub mod stream;
pub mod table;

pub use command::main;
