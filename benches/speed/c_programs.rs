//! Builds C programs, and times the library's examples against the command.

use std::path::PathBuf;
use std::process::Command;

use crate::Result;
use crate::inputs::{
    CHANGES, DECIMAL_COMMAS, USUAL, folder, list_file, named_shape_file, shape_file,
};
use crate::markdown::{heading, row, seconds, times_within};
use crate::race::{Entrant, race};
use crate::shapes::JOB;

/// How many times as long as the command a C program may take.
const TIME_LIMIT: f64 = 1.5;
const COLUMN: &str = "examples/column.c";

pub fn examples() -> Result {
    let library = library()?;
    heading(&["program", "input", "time", "time against the command", "peak memory"]);
    for (source, arguments, job, input, path) in [
        ("examples/stream.c", &[][..], "metoxes2", CHANGES.name, list_file(&CHANGES)?),
        (COLUMN, &["5"], JOB, "plain", named_shape_file("plain")?),
        (COLUMN, &["3", "-a"], JOB, "spaces", named_shape_file("spaces")?),
        (COLUMN, &["2", "-m"], JOB, "gaps", named_shape_file("gaps")?),
        (COLUMN, &["2", "-a"], JOB, "savetxt", named_shape_file("savetxt")?),
        (COLUMN, &["2", "-c"], JOB, DECIMAL_COMMAS.name, shape_file(&DECIMAL_COMMAS, USUAL)?),
    ] {
        let example = Entrant::new(source, compile(source, &[&library])?, arguments);
        let [command, time] = race([&Entrant::dripfeed("dripfeed", job, 1), &example], &path)?;
        let ratio = times_within(time / command, TIME_LIMIT);
        row(&[&format!("`{source}`"), input, &seconds(time), &ratio, &example.peak_memory(&path)?]);
    }
    Ok(())
}

/// Builds the C library, and gives its path.
pub fn library() -> Result<String> {
    let build = folder().join("c");
    run(Command::new("make").args(["-s", "static"]).env("BUILD_DIR", &build))?;
    Ok(build.join("libdripfeed.a").to_string_lossy().into())
}

pub fn compile(source: &str, options: &[&str]) -> Result<PathBuf> {
    let program = folder().join(source.replace(['/', '.'], "-"));
    run(Command::new("cc").args(["-O2", "-Iinclude", source, "-o"]).arg(&program).args(options))?;
    Ok(program)
}

fn run(command: &mut Command) -> Result {
    if command.status()?.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}
