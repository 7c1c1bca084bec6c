//! Takes a [`Job`] and its inputs, which are files or pipes, and gives a [`Series`]. Notes, progress
//! and running results go to an [`Observer`]. Nothing here knows of flags or prints words.
//!
//! For each input, `driver` moves bytes through a format's reader (`list_reader` or `table_reader`), which gives
//! values to the `collector`. For a large file, `threads` *forks* the reader for later *pieces*, and
//! *joins* their results in order. Beside the series grows the `evidence` about its rows, and
//! `review` decides what comes of each doubt.

mod any_machine;
mod buffer;
mod builder;
mod collector;
mod decoder;
mod driver;
mod events;
mod evidence;
mod input;
mod job;
mod list_reader;
#[allow(unsafe_code)]
#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(windows, path = "os/windows.rs")]
mod os;
mod outline;
mod output;
mod overlap;
mod review;
mod series;
mod solve;
mod states;
mod table_reader;
mod threads;
mod timeline;
mod value_rows;

pub use any_machine::AnyMachine;
pub use events::{Error, Failure, Notice, Observer, Packing};
pub use input::Input;
pub use job::{Format, Job, Limits, ListOptions, MAX_DECIMALS, Tolerance};
pub use os::standard_output;
pub use outline::{Band, Outline};
pub use output::{Content, Destination};
pub use overlap::{harmed_input, replaces_input};
pub use review::{Finding, Verdict};
pub use series::{Place, Series};
pub use solve::{solve, solve_from};
pub use states::{merge, save};
