//! `pipseed-cli`: results go to standard output, and messages to standard error.

mod perft;
mod replay;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Ayò and dominoes in a terminal.
#[derive(Parser)]
#[command(name = "pipseed-cli", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Count the move sequences of a given length in an Ayo rule set
    #[command(after_help = "Example: pipseed-cli perft oware-abapa 6")]
    Perft(perft::Args),
    /// Play each record in a file, and print its last state as a line of JSON
    #[command(after_help = "Example: echo '[Variant \"Jerin\"] A' | pipseed-cli replay -")]
    Replay(replay::Args),
}

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    BadInput(String),
    #[error("cannot write the result: {0}")]
    Output(#[from] io::Error),
}

pub fn run() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Perft(args) => perft::run(&args),
        Command::Replay(args) => replay::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has all they want, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            tell(format_args!("error: {failure}"));
            ExitCode::FAILURE
        }
    }
}

/// Like `eprintln!`, but a closed standard error is no reason to panic.
fn tell(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}
