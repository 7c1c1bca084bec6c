//! One man page for the command and its subcommands.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

pub fn render(command: Command) -> io::Result<Vec<u8>> {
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
        writeln!(page, ".TP\n.B {}\n{about}", subcommand.get_name())?;
    }
    // The three problems share their options, and metoxes2 shows them all.
    for (name, title) in [("metoxes2", "USPON, METOXES2 AND PISMO"), ("merge", "MERGE")] {
        let mut options = Vec::new();
        if let Some(subcommand) = command.find_subcommand(name) {
            Man::new(subcommand.clone()).render_options_section(&mut options)?;
        }
        let options = String::from_utf8_lossy(&options).replace(".SH ", ".SS ");
        write!(page, ".SH \"{title}\"\n{options}")?;
    }
    let examples = command.get_after_help().unwrap_or_default().to_string();
    writeln!(page, ".SH NOTES\n.nf\n{}\n.fi", examples.replace('-', "\\-"))?;
    Ok(page)
}
