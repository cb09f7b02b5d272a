//! Arguments, progress, files and exit codes.

mod args;
mod console;
mod error;
mod fit;
mod init;
mod inspect;
mod interrupt;
mod live;
mod load;
mod optimize;
mod output;
mod progress;
mod run;
mod studies;
mod summary;
mod trace;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Cli, Command};
use self::console::Console;
use self::error::{Error, Exit};

/// Runs the `sim` command with this process's arguments. It takes over Ctrl-C and rayon's global pool.
pub fn main() -> ExitCode {
    let cli = Cli::try_parse_from(args::with_a_dropped_scenario(std::env::args_os().collect()))
        .unwrap_or_else(|error| args::with_a_pointer_to_scenario(error).exit());
    let console = Console { quiet: cli.quiet, progress: Default::default() };
    if let Some((columns, _)) = terminal_size::terminal_size_of(std::io::stdout()) {
        crate::screen::fit_to(columns.0);
    }
    interrupt::watch(&console.progress);
    let exit = dispatch(cli, &console).unwrap_or_else(|error| {
        console.complain(&error.render());
        if error.is_cancelled() { Exit::Interrupted } else { Exit::BadInput }
    });
    ExitCode::from(exit as u8)
}

fn dispatch(cli: Cli, console: &Console) -> Result<Exit, Error> {
    match cli.command {
        None => cli.input.as_ref().map_or_else(|| Err(args::no_scenario()), |input| run::run(input, &cli.run, console)),
        Some(Command::Init { dir, example }) => init::init(&dir, example, console),
        Some(Command::Live(args)) => live::live(&args, console),
        Some(Command::Validate { input, strict }) => inspect::validate(&input, strict, console),
        Some(Command::Values { input, csv_style, output }) => {
            inspect::values(&input, csv_style, output.as_deref(), console)
        }
        Some(Command::Grid { input, keys }) => inspect::grid(&input, keys, console),
        Some(Command::Trace(args)) => trace::trace(&args, console),
        Some(Command::Compare(args)) => studies::compare(&args, console),
        Some(Command::Sweep(args)) => studies::sweep(&args, console),
        Some(Command::Sensitivity(args)) => studies::sensitivity(&args, console),
        Some(Command::Tune(args)) => studies::tune(&args, console),
        Some(Command::Optimize(args)) => optimize::optimize(&args, console),
        Some(Command::Fit(args)) => fit::fit(&args, console),
        Some(Command::Schema { output }) => inspect::schema(output.as_deref(), console),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "sim", &mut script);
            console.data(&script)
        }
    }
}
