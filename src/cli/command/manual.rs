//! The shells' completions, and one man page for the command and its subcommands.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Cli;
use super::display::joined;

/// `document` is `man`, or the name of a shell.
pub fn render(document: &str) -> io::Result<Vec<u8>> {
    let (mut command, mut text) = (Cli::command().version(env!("CARGO_PKG_VERSION")), Vec::new());
    let Ok(shell) = document.parse::<Shell>() else { return man_page(command) };
    clap_complete::generate(shell, &mut command, "dripfeed", &mut text);
    Ok(text)
}

fn man_page(command: Command) -> io::Result<Vec<u8>> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let man = Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;

    writeln!(page, ".SH COMMANDS")?;
    for subcommand in command.get_subcommands() {
        let about = subcommand.get_about().unwrap_or_default();
        let names = [subcommand.get_name()].into_iter().chain(subcommand.get_visible_aliases());
        writeln!(page, ".TP\n.B {}\n{about}", joined(names, ", "))?;
    }
    // The problems share their options, though each hides those that are not its own.
    for (name, title) in [("fall", "CLIMB, FALL, METOXES2, PISMO AND USPON"), ("merge", "MERGE")] {
        let subcommand = command.find_subcommand(name).expect("it is a subcommand").clone();
        let mut options = Vec::new();
        Man::new(subcommand.mut_args(|arg| arg.hide(false)))
            .render_options_section(&mut options)?;
        let options = String::from_utf8_lossy(&options).replace(".SH ", ".SS ");
        write!(page, ".SH \"{title}\"\n{options}")?;
    }
    let examples = command.get_after_help().unwrap_or_default().to_string();
    writeln!(page, ".SH NOTES\n.nf\n{}\n.fi", examples.replace('-', "\\-"))?;
    Ok(page)
}
