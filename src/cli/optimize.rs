//! `sim optimize`.

use super::args::Optimize;
use super::console::Console;
use super::error::{Error, Exit};
use super::interrupt;
use super::output::Plan;
use super::studies::{finish, interrupted, prepare};
use crate::api::OptimizeRequest;
use crate::report::text::{optimize as text, unconfirmed_play};
use crate::report::workbook::Book;
use crate::report::{csv, html, pages, shell_path, terminal};
use crate::study::checks::Verdict;
use crate::study::optimize::{Ending, NAME};

const FILES: [&str; 3] = ["optimized.toml", text::FILE, "optimize.html"];

pub fn optimize(args: &Optimize, console: &Console) -> Result<Exit, Error> {
    let (simulation, _) = args.input.load_and_warn(console)?;
    let scenario = simulation.scenario();
    let plan = Plan::new("optimize", args.playing.folder(&args.input), scenario.files());
    let mut output = prepare(plan, &FILES, &args.summary, console)?;
    args.playing.start_threads()?;

    interrupt::leave_time_for_a_summary();
    let request = OptimizeRequest {
        metric: &simulation.metric_or_headline(args.metric.as_deref()),
        maximize: args.maximize,
        policies: &args.playing.policy,
        budget: args.budget,
        seeks_exploits: args.max_gain.is_some(),
    };
    let (game, found) =
        (&scenario.game, console.with_progress(|progress| simulation.optimize_in_full(&request, progress))?);
    let found = found.map_err(|so_far| interrupted(&unconfirmed_play::interrupted(game, &so_far), console))?;
    let base = output.path_back_to(scenario);
    let answer = scenario.policy_toml(&text::heading(game, &found), &base, NAME, found.start, &found.tactics);
    output.text(FILES[0], &answer)?;
    output.write(FILES[1], |out| csv::optimize::optimize(game, &found).write(args.playing.csv_style, out))?;
    output.text(FILES[2], &html::render(&pages::optimize::page(game, &found, args.max_gain)))?;
    let path = shell_path(&output.path(FILES[0]));
    let document = [text::opening(game, &found, args.max_gain), text::results(game, &found)].concat();
    args.summary.write_workbook(&mut output, &args.input, scenario, || {
        Book::new(document.clone())
            .with_charts(pages::optimize::charts(game, &found))
            .with_table(FILES[1], csv::optimize::optimize(game, &found))
    })?;
    finish(output, &FILES, &args.summary, &document, console)?;
    if found.ending == Ending::Better {
        let command = terminal::command(&format!("sim trace --scenario {path} --policy {NAME} --playthrough 0"));
        console.say(&format!("To watch it play:\n{command}\n"))?;
    }
    let exit = match args.max_gain.map(|most| found.verdict(most)) {
        Some(Verdict::Fail) => Exit::Failed,
        Some(Verdict::Unsure) => Exit::Unsure,
        _ => return Ok(Exit::Done),
    };
    if console.quiet {
        console.complain(&terminal::render(&document));
    }
    Ok(exit)
}
