//! What a fit found, as plain data.

use crate::model::{Metric, Series};
use crate::stats::Estimate;
use crate::study::checks::Verdict;
use crate::words::in_full;

/// How a model compares with real players, and which values would explain them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fit {
    /// The name of the data's file.
    pub data: String,
    /// How many players it stands for. Of a dashboard, each policy's largest `n` counts.
    pub players: u64,
    /// The heading of each column, or the metric of each row, that was not used, and why.
    pub unused: Vec<(String, String)>,
    /// What may make the answer wrong, in sentences.
    pub cautions: Vec<String>,
    /// Of the scenario as it stands.
    pub before: Agreement,
    /// Of the scenario with the fitted values. `None` without knobs.
    pub after: Option<Agreement>,
    /// In the order in which they were given.
    pub knobs: Vec<FittedKnob>,
    /// What the headline has beyond the checks, and then the checks. Empty without knobs.
    pub forecasts: Vec<Forecast>,
    /// All that were played, those of the forecasts included.
    pub playthroughs: u64,
}

impl Fit {
    /// With the fitted values, if there are knobs.
    pub fn agreement(&self) -> &Agreement {
        self.after.as_ref().unwrap_or(&self.before)
    }

    /// Each value that changed, as `PATH=VALUE`, for [`Simulation::with`](crate::Simulation::with).
    pub fn changes(&self) -> Vec<String> {
        let changed = self.knobs.iter().filter(|knob| knob.value != knob.was);
        changed.map(|knob| format!("{}={}", knob.key, in_full(knob.value))).collect()
    }
}

/// Whether the players and one model differ by more than luck explains.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Agreement {
    /// False for a misfit.
    pub fits: bool,
    /// At most this share of playtests would be as far off, if the model were true. It is never below 1 in 500.
    pub luck: f64,
    /// In the data's order, policy by policy.
    pub columns: Vec<ColumnFit>,
}

impl Agreement {
    /// From the one that fits worst.
    pub fn worst_first(&self) -> Vec<&ColumnFit> {
        let mut columns = Vec::from_iter(&self.columns);
        columns.sort_by(|a, b| b.distance.total_cmp(&a.distance));
        columns
    }
}

/// One column of players, or one figure of a dashboard, beside the model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ColumnFit {
    /// The policy's name.
    pub policy: String,
    /// Such as `full_unlock.hours`, or a figure's metric.
    pub name: String,
    /// The players behind it.
    pub n: u64,
    /// The values at which the column fits worst. `None` for a figure.
    pub stretch: Option<Stretch>,
    /// The share of the players who are in that stretch, or the figure.
    pub players: f64,
    /// The same in the model. `None` if it does not exist there.
    pub model: Option<f64>,
    /// How far apart the two are, in multiples of what luck usually does.
    pub distance: f64,
    /// Whether that alone makes a misfit.
    pub is_off: bool,
    /// Empty for a figure.
    pub curve: Vec<CurvePoint>,
    pub(crate) subject: Subject,
    /// Whether its curve is what it would be had every player been watched to the end.
    pub(crate) allows_for_the_watch: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Values(Series),
    Figure(Metric),
}

/// A range of a column's values, with its ends. With neither end, it is every player who has a value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stretch {
    /// The least.
    pub from: Option<f64>,
    /// The greatest.
    pub to: Option<f64>,
}

/// The share who are at or below a value.
///
/// For a milestone on the clock of the watch, that is the share who would be, had all been watched for that long. For
/// any other column it is as of the end of each watch, among the players and in the model alike.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CurvePoint {
    /// The value.
    pub at: f64,
    /// `None` if nobody was watched for that long.
    pub players: Option<f64>,
    /// The same of the model.
    pub model: Option<f64>,
    /// Where 19 in 20 playtests of this size would lie, if the model were true.
    pub by_luck: Option<(f64, f64)>,
}

/// What the data says of one number.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FittedKnob {
    /// Its key path.
    pub key: String,
    /// The least and the greatest value that it was allowed.
    pub allowed: [f64; 2],
    /// Its value in the scenario.
    pub was: f64,
    /// The value that fits best. Where many fit alike, it is the nearest to `was`.
    pub value: f64,
    /// The lower end of its 95% range.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// How well the data tells it.
    pub verdict: KnobVerdict,
    /// The knobs that it trades off with.
    pub partners: Vec<String>,
    /// About how many such players would cut its range to a third. `None` if it is pinned, or no number was seen to help.
    pub players_needed: Option<u64>,
    /// A column that would do so with fewer.
    pub to_record: Option<Recording>,
}

/// How well the data tells a knob.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KnobVerdict {
    /// Both lower and higher values are ruled out.
    Pinned,
    /// Only lower values are.
    AtLeast,
    /// Only higher values are.
    AtMost,
    /// Other knobs can make up for a change in it.
    TradesOff,
    /// Every allowed value fits.
    CannotTell,
}

impl KnobVerdict {
    /// The word that reports use: `pinned`, `at_least`, `at_most`, `trades_off` or `cannot_tell`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pinned => "pinned",
            Self::AtLeast => "at_least",
            Self::AtMost => "at_most",
            Self::TradesOff => "trades_off",
            Self::CannotTell => "cannot_tell",
        }
    }
}

/// Something to measure in the next playtest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recording {
    /// Its heading, such as `total.looted.gold`.
    pub column: String,
    /// About how many players it needs.
    pub players: u64,
    /// Whether they have to be watched to the end of the game.
    pub needs_a_longer_watch: bool,
}

/// One metric under the fitted values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// The policy's name.
    pub policy: String,
    /// The metric's name.
    pub metric: String,
    /// Its value in the scenario as it stands.
    pub was: Option<f64>,
    /// Its range includes the doubt about the knobs. For a check with `relative_to`, it is the ratio.
    pub estimate: Estimate,
    /// For a check, its name and its verdict, which is `Unsure` if it hangs on that doubt.
    pub check: Option<(String, Verdict)>,
    pub(crate) of: Metric,
}
