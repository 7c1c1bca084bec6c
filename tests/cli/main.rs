//! The command, run as a user runs it.

mod chart;
mod column_reader;
mod dialect;
mod dialects;
mod fall;
mod files;
mod labels;
mod lists;
mod live;
mod memory;
mod one_answer;
mod options;
mod percent;
mod picture;
mod run;
mod states;
#[path = "../support/mod.rs"]
mod support;
mod table_cases;
mod table_doubts;
mod table_headers;
mod table_hints;
mod table_layouts;
mod table_options;
mod table_pauses;
mod table_rows;
mod table_samples;
mod threads;
mod times;
mod usage;
