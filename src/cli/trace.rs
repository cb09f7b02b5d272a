//! `sim trace`.

use super::args;
use super::console::Console;
use super::error::{Error, Exit};
use super::output::Plan;
use crate::api::Simulation;
use crate::model::PolicyId;
use crate::report::text::trace as story;
use crate::report::{csv, terminal};
use crate::scenario::{Diagnostic, Origin};

const FILE: &str = "trace.csv";

pub fn trace(args: &args::Trace, console: &Console) -> Result<Exit, Error> {
    let (simulation, _) = args.input.load_and_warn(console)?;
    let scenario = simulation.scenario();
    let (game, style) = (&scenario.game, args.playing.csv_style);
    let policy = one_policy(&simulation, &args.playing.policy)?;
    let mut output =
        Plan::new("trace", args.playing.folder(&args.input), scenario.files()).files([FILE]).prepare(console)?;
    args.playing.start_threads()?;
    let tracer = simulation.tracer(policy);
    let picked = args.pick.as_ref().map(|metric| console.with_progress(|progress| tracer.pick(metric, progress)));
    let (picked, why) = picked.transpose()?.unzip();
    let index = picked.or(args.playthrough).unwrap_or(0);

    let mut opening = story::opening(game, policy, index, why);
    if !console.quiet {
        opening.extend(story::outline(game, &tracer.outline(index), FILE));
    }
    let mut printed = console.say(&terminal::render(&opening));
    let mut end = None;
    output.write(FILE, |out| {
        let mut rows = csv::trace::Rows::new(game, policy, index);
        let mut written = style.write(out, rows.header(), std::iter::empty());
        end = Some(tracer.follow(index, |passage, after| {
            if printed.is_ok() && !console.quiet {
                printed = console.say(&story::passage(game, policy, passage, after));
            }
            if let (Ok(()), Some(row)) = (&written, rows.read(passage, after)) {
                written = style.write_row(out, &row);
            }
        }));
        written
    })?;
    printed?;
    let end = end.transpose()?;
    let scenes = if game.calendar.is_some() { "day, session and " } else { "" };
    let (file, raid) = (output.path(FILE), &game.words.raid);
    let closing = format!("Playthrough {index} is in {}, a row for each {scenes}{raid}.", file.display());
    output.commit()?;
    let ending = end.map(|end| terminal::render(&story::ending(&end))).unwrap_or_default();
    console.say(&format!("\n{ending}\n{}\n", terminal::wrap(&closing, "", "")))?;
    Ok(Exit::Done)
}

fn one_policy(simulation: &Simulation, names: &[String]) -> Result<PolicyId, Error> {
    match simulation.choose_policies(names)?[..] {
        [only] => Ok(only),
        _ => {
            let error = Diagnostic::error(&Origin::Default, "a trace follows one policy: name it with --policy");
            Err(error.suggest("", simulation.policies()).into())
        }
    }
}
