//! The best way to play that a search can find, as a policy that a designer can read.
//!
//! `moves` and `pursuit` make rivals out of a `plan`, from what `links` and `indicators` know about the game. `search` lets
//! them `race` in the `evaluator`, `finals` cuts the winner down, `confirm` measures it on luck of its own, and `settle` takes
//! it or not. For `--max-gain`, `course` does that for each of the `kinds` of player, and `guard` judges the answers.
//! A family's purchase or target is one of the `choices`, and `choosing` has the moves for the lines that name it.

mod choices;
mod choosing;
mod confirm;
mod course;
mod cycles;
mod doing;
mod evaluator;
mod finals;
mod goal;
mod guard;
mod indicators;
mod kinds;
mod links;
mod losses;
mod moves;
mod numbers;
mod outcome;
mod plan;
mod pursuit;
mod race;
mod search;
mod settle;
mod shares;
mod start;
mod uses;

pub use self::confirm::Contrast;
use self::course::Course;
pub use self::goal::Goal;
pub use self::guard::Lead;
pub use self::losses::GAIN_FOR_A_LOSS;
pub use self::outcome::{BestSoFar, Interruption, Optimization};
pub use self::settle::{Ending, PassedOver};
pub use self::start::LEAST_BUDGET;
pub use self::uses::{Subject, Use};
use super::Failure;
use crate::batch::Control;
use crate::model::MetricNames;
use crate::scenario::{Diagnostic, Origin, Scenario, find_metric};

/// The name of the policy in `optimized.toml`.
pub const NAME: &str = "optimized";

pub struct Request<'a> {
    pub metric: &'a str,
    pub maximize: bool,
    pub policies: &'a [String],
    pub budget: Option<u64>,
    /// Searches for each kind of player unless a policy is named, and takes plans that are worth the players they lose.
    pub seeks_exploits: bool,
}

/// Once the search has begun, cancelling it gives the best so far as the inner error.
pub fn optimize(
    scenario: &Scenario,
    request: &Request,
    control: &Control,
) -> Result<Result<Optimization, Interruption>, Failure> {
    let (game, origin) = (&scenario.game, Origin::argument("--metric", request.metric));
    let metric = find_metric(&MetricNames::of(game), request.metric, &origin)?;
    if !metric.has_interval() {
        let message =
            format!("`{}` has no interval, so a gain in it could not be told from luck", game.metric_name(metric));
        let help =
            "use a mean, a share, or a percentile of a time, a total or a measure, such as p1 or p99 for an extreme";
        return Err(Diagnostic::error(&origin, message).help(help).into());
    }
    let (goal, named) = (Goal::new(metric, request.maximize), start::named_player(game, request.policies)?);
    let goal = if request.seeks_exploits { goal.taking_risks() } else { goal };
    let tried = start::first_trial(game, goal, request.budget, control).map_err(|stop| Failure::of(stop, scenario))?;
    let mut course = Course::new(scenario, goal, tried, named, request.budget, control)?;
    match course.run(named.is_some()) {
        Ok(found) => Ok(Ok(found)),
        Err(Failure::Cancelled) => Ok(Err(course.interruption(goal))),
        Err(failure) => Err(failure),
    }
}
