//! Files, pipes and threads: one driver for lists and tables. A [`Job`] goes in, and a [`Series`]
//! comes out; an [`Observer`] hears of the rest. Nothing here knows of flags or has words to print.

mod any_machine;
mod buffer;
mod collector;
mod driver;
mod events;
mod input;
mod job;
mod list;
#[allow(unsafe_code)]
mod os;
mod outline;
mod output;
mod overlap;
mod reader;
mod regular_file;
mod review;
mod series;
mod solve;
mod states;
mod table;
mod threads;

pub use any_machine::AnyMachine;
pub use events::{Error, Failure, Notice, Observer, Packing};
pub use input::Input;
pub use job::{Format, Job, Limits, ListOptions};
pub use os::standard_output;
pub use outline::{Band, Outline};
pub use output::Destination;
pub use overlap::{harmed_input, replaces_input};
pub use series::{Place, Series};
pub use solve::{solve, solve_from};
pub use states::{Summary, merge};
