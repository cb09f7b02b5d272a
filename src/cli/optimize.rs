//! `sim optimize`.

use clap::Args;

use super::args::{Input, NeverChecks, Playing, Summary, budget};
use super::console::Console;
use super::error::{Error, Exit};
use super::interrupt::{self, CONTROL};
use super::output::Plan;
use super::studies::{finish, interrupted, prepare};
use crate::report::text::{optimize as text, unconfirmed_play};
use crate::report::{csv, html, shell_path, terminal, workbook};
use crate::scenario::number_in;
use crate::study::checks::Verdict;
use crate::study::optimize::{self, Ending, NAME, Request};

const FILES: [&str; 3] = ["optimized.toml", text::FILE, "optimize.html"];

#[derive(Args)]
#[command(mut_arg("policy", |policy| policy.help("The policy to start from [default: the best written one]")))]
#[command(mut_arg("playthroughs", |most| most.help("The most playthroughs behind each reported figure, in place of run.playthroughs")))]
pub struct Optimize {
    #[command(flatten)]
    input: Input,
    /// What to make as low as possible, such as full_unlock.hours.p50
    #[arg(long)]
    metric: String,
    /// Make it as high as possible instead
    #[arg(long, alias = "maximise")]
    maximize: bool,
    /// The playthroughs to use in all [default: up to 1,000,000, and fewer for a long game]
    #[arg(long, value_name = "N", value_parser = budget, allow_hyphen_values = true)]
    budget: Option<u64>,
    /// Exit with 1 if some kind of player can surely beat its written policies by more than this, such as 20%
    #[arg(long, value_name = "SHARE", value_parser = gain, allow_hyphen_values = true)]
    max_gain: Option<f64>,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    summary: Summary,
    #[command(flatten)]
    _checks: NeverChecks,
}

/// A bare `20` is refused: as 2,000% it would never fail.
fn gain(text: &str) -> Result<f64, &'static str> {
    number_in(text)
        .filter(|&share| share >= 0.0 && (share <= 1.0 || text.contains(['%', '％'])))
        .ok_or("expected a share of 0 or more, such as 20% or 0.2")
}

pub fn optimize(args: &Optimize, console: Console) -> Result<Exit, Error> {
    let (scenario, _) = args.input.load_and_warn(console)?;
    let plan = Plan::new("optimize", args.playing.folder(&args.input), scenario.files());
    let mut output = prepare(plan, &FILES, &args.summary, console)?;
    args.playing.start_threads()?;

    interrupt::leave_time_for_a_summary();
    let request = Request {
        metric: &args.metric,
        maximize: args.maximize,
        policies: &args.playing.policy,
        budget: args.budget,
        seeks_exploits: args.max_gain.is_some(),
    };
    let (game, found) = (&scenario.game, console.with_progress(|| optimize::optimize(&scenario, &request, &CONTROL))?);
    let found = found.map_err(|so_far| interrupted(&unconfirmed_play::interrupted(game, &so_far), console))?;
    let base = output.path_back_to(&scenario);
    let answer = scenario.policy_toml(&text::heading(game, &found), &base, NAME, found.start, &found.tactics);
    output.text(FILES[0], &answer)?;
    output.write(FILES[1], |out| csv::optimize::optimize(game, &found).write(args.playing.csv_style, out))?;
    output.text(FILES[2], &html::optimize(game, &found, args.max_gain))?;
    let path = shell_path(&output.path(FILES[0]));
    let document = [text::opening(game, &found, args.max_gain), text::results(game, &found)].concat();
    args.summary.write_workbook(&mut output, &args.input, &scenario, || {
        workbook::studies::optimize(document.clone(), game, &found)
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
