//! The `positional` command: it parses, calls the library, and prints.

mod commands;
mod flags;
mod signals;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use commands::Cli;
use terminal::Terminal;

fn main() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    let terminal = Terminal::new(json);
    let ending = command.run(&terminal).unwrap_or_else(|error| terminal.complain(&error));
    signals::pass_on();
    terminal.exit_status(ending).into()
}
