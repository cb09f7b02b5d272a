//! `sim trace`.

use super::args;
use super::console::Console;
use super::error::{Error, Exit};
use super::output::Plan;
use crate::api::Simulation;
use crate::model::PolicyId;
use crate::report::text::trace as story;
use crate::report::{csv, html, pages, terminal};
use crate::scenario::{Diagnostic, Origin};
use crate::study::trace::{Focus, Schedule, Sieve};

const FILE: &str = "trace.csv";
const PAGE: &str = "trace.html";

pub fn trace(args: &args::Trace, console: &Console) -> Result<Exit, Error> {
    let (simulation, _) = args.input.load_and_warn(console)?;
    let scenario = simulation.scenario();
    let (game, style) = (&scenario.game, args.playing.csv_style);
    let policy = one_policy(&simulation, &args.playing.policy)?;
    let focus = Focus::new(game, args.days.as_deref(), args.raids.as_deref(), &args.only)?;
    let mut output = Plan::new("trace", args.playing.folder(&args.input), scenario.files())
        .files([FILE])
        .file_if(game.can_have_jobs, PAGE)
        .prepare(console)?;
    args.playing.start_threads()?;
    let tracer = simulation.tracer(policy);
    let picked = args.pick.as_ref().map(|metric| console.with_progress(|progress| tracer.pick(metric, progress)));
    let (picked, why) = picked.transpose()?.unzip();
    let index = picked.or(args.playthrough).unwrap_or(0);

    let opening = story::opening(game, policy, index, why, &focus);
    let outline = if console.quiet || !focus.is_everything() {
        Vec::new()
    } else {
        story::outline(game, &tracer.outline(index), FILE)
    };
    let mut printed = console.say(&terminal::render(&[opening.clone(), outline].concat()));
    let (mut end, mut schedule, mut sieve) = (None, Schedule::default(), Sieve::new(&focus));
    output.write(FILE, |out| {
        let mut rows = csv::trace::Rows::new(game, policy, index);
        let mut written = style.write(out, rows.header(), std::iter::empty());
        end = Some(tracer.follow(index, |passage, after| {
            let excerpt = sieve.sift(game, passage);
            schedule.read(game, &focus.names, sieve.timing, passage, after);
            if let Some(excerpt) = excerpt.filter(|_| printed.is_ok() && !console.quiet) {
                printed = console.say(&story::passage(game, policy, &excerpt, after));
            }
            if let (Ok(()), Some(row)) = (&written, rows.read(passage, after).filter(|_| sieve.has_told_of_the_row)) {
                written = style.write_row(out, &row);
            }
        }));
        written
    })?;
    printed?;
    let ending = end.transpose()?.map(|end| story::ending(&end)).unwrap_or_default();
    let ending = [Vec::from_iter((!sieve.has_told_anything).then(story::nothing_in_focus)), ending].concat();
    let rows = match (game.can_have_jobs, &game.calendar) {
        (true, _) => "scene".into(),
        (false, Some(_)) => format!("day, session and {}", game.words.raid),
        (false, None) => game.words.raid.clone(),
    };
    let that = if focus.is_everything() { "Playthrough" } else { "That part of playthrough" };
    let mut closing = format!("{that} {index} is in {}, a row for each {rows}.", output.path(FILE).display());
    if game.can_have_jobs {
        output
            .text(PAGE, &html::render(&pages::trace::page(game, &focus, opening, &schedule, ending.clone(), FILE)))?;
        closing += &format!(" Open {PAGE} beside it for a chart of the jobs.");
    }
    output.commit()?;
    let ending = terminal::render(&ending);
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
