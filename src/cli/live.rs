//! `sim live`.

use clap::ValueEnum;

use super::args::{Input, Live};
use super::console::Console;
use super::error::{Error, Exit};
use super::init;
use crate::live::{Example, Options, Server};

pub fn live(args: &Live, console: &Console) -> Result<Exit, Error> {
    let shared =
        Options { policies: args.playing.policy.clone(), folder: args.playing.out.clone(), ..Options::default() };
    let options = match &args.input {
        Some(input @ Input { set, playthroughs, seed, .. }) => Options {
            sheets: input.sheets(),
            overrides: set.clone(),
            playthroughs: playthroughs.clone(),
            seed: seed.clone(),
            ..shared
        },
        None => shared,
    };
    let scenario = args.input.as_ref().map(|input| input.scenario.as_path());
    scenario.map_or(Ok(()), |path| options.check(path))?;
    args.playing.start_threads()?;
    let server = Server::start(args.port.unwrap_or(0), scenario, options, examples())?;
    console.data(format!("{}\n", server.address).as_bytes())?;
    if !args.no_open && open::that_detached(&server.address).is_err() {
        console.complain("No browser could be started, so open that address in one yourself.");
    }
    console
        .say("The page is at that address, on this computer only. Ctrl-C ends it, and keeps any unsaved moves.\n")?;
    server.watch_until(&console.progress);
    Ok(Exit::Interrupted)
}

fn examples() -> Vec<Example> {
    let example = |name: &str, about: String, files: init::Files| Example {
        name: name.into(),
        about,
        write: Box::new(move || init::write_all(".".as_ref(), files, |_, _| Ok(()))),
    };
    let others = init::Example::value_variants().iter().filter_map(|it| {
        let value = it.to_possible_value()?;
        Some(example(value.get_name(), value.get_help()?.to_string(), it.files()))
    });
    let first = example("first", "A small economy to learn from".into(), &init::STARTERS[..1]);
    let expansion =
        example("expansion", "A whole game of raids, recruits and a grid to unlock".into(), &init::STARTERS[2..]);
    [first, expansion].into_iter().chain(others).collect()
}
