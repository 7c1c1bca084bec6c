//! `cargo bench [-- SECTION...]`: times whole programs on large files, and prints Markdown tables.
//! `docs/benchmarks.md` has the method and the figures.

mod c_programs;
mod chart;
mod hand_loops;
mod inputs;
mod lists;
mod markdown;
mod peers;
mod questions;
mod race;
mod series;
#[path = "../shapes/mod.rs"]
mod shapes;
mod svg;
mod tables;

use std::process::ExitCode;
use std::{env, fs};

use dripfeed::Kernel;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Section = (&'static str, fn() -> Result);

const SECTIONS: [Section; 9] = [
    ("machines", hand_loops::race_all),
    ("tables", tables::shapes),
    ("cores", tables::other_tools),
    ("times", tables::iso_times),
    ("chart", chart::cost),
    ("lists", lists::integers),
    ("decimals", lists::decimals),
    ("drawdown", questions::drawdown),
    ("c", c_programs::examples),
];

fn main() -> Result<ExitCode> {
    let names = SECTIONS.map(|(name, _)| name);
    let wanted: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if let Some(unknown) = wanted.iter().find(|word| !names.contains(&word.as_str())) {
        return Err(format!("{unknown} is not one of: {}", names.join(" ")).into());
    }
    fs::create_dir_all(inputs::folder())?;
    println!("Kernel: {}. Scale: {}.", Kernel::current(), inputs::scale()?);
    let mut status = ExitCode::SUCCESS;
    for (name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}");
            // One missing tool should not cost the other sections.
            if let Err(error) = section() {
                eprintln!("error in {name}: {error}");
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
