//! Holds a model to real players. `docs/statistics.md` has the method.
//!
//! `data` turns a sheet into columns, and each column into a few *statistics*, such as the share of those still waiting who
//! get there on day 3. `lab` reads the same statistics off playthroughs that are watched just as the players were. `luck`
//! knows how far they stray in a playtest of that size, which is the yardstick for `agreement` and for `search`.

mod advice;
mod agreement;
mod answer;
mod curve;
mod data;
mod forecast;
mod lab;
mod luck;
mod search;

use std::path::PathBuf;

pub use self::answer::*;
use self::data::Data;
use self::lab::Lab;
use super::Failure;
use super::knob::Knob;
use crate::batch::Control;
use crate::model::limits;
use crate::scenario::{Diagnostic, Origin, Problems, Scenario};
use crate::words::{counted, whole};

/// Of the budget, for judging the scenario as it stands, and with the fitted values.
const SHARES_TO_JUDGE: [f64; 2] = [0.06, 0.1];
const SHARE_TO_ADVISE: f64 = 0.06;
/// For each knob and each policy in the data.
const LEAST_BUDGET: u64 = 3_000;

/// What to fit, written as for `sim fit`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FitRequest {
    /// A sheet of players or of a dashboard's figures. `FILE#NAME` picks a sheet of a workbook.
    pub data: PathBuf,
    /// Stands in for the file, which then need not exist.
    pub contents: Option<Vec<u8>>,
    /// Each is `HEADING=NAME`.
    pub columns: Vec<String>,
    /// Each is `PATH=FROM..TO` or `PATH=FROM..TO:STEP`. With none, the scenario is only judged.
    pub knobs: Vec<String>,
    /// The kind of player that the data is of, or those to keep if it has a `policy` column.
    pub policies: Vec<String>,
    /// In playthroughs. The forecasts come on top.
    pub budget: Option<u64>,
}

impl FitRequest {
    /// With no knobs.
    pub fn of(data: impl Into<PathBuf>) -> Self {
        Self { data: data.into(), ..Self::default() }
    }
}

pub fn fit(scenario: &Scenario, request: &FitRequest, control: &Control) -> Result<Fit, Failure> {
    let knobs = knobs(scenario, &request.knobs)?;
    control.enter("reading the data".into());
    let data = Data::read(scenario, request)?;
    let budget = budget(request.budget, &data, knobs.len())?;
    let mut lab = Lab::new(scenario, &data, &knobs, budget, control);

    control.enter("judging the scenario as it stands".into());
    let current: Vec<f64> = knobs.iter().map(|knob| knob.current).collect();
    let [share_before, share_after] = if knobs.is_empty() { [1.0, 0.0] } else { SHARES_TO_JUDGE };
    let mut fit = Fit {
        data: data.name.clone(),
        players: data.players() as u64,
        unused: data.unused.clone(),
        cautions: data.cautions.clone(),
        before: agreement::judge(&mut lab, &current, share_before)?,
        after: None,
        knobs: Vec::new(),
        forecasts: Vec::new(),
        playthroughs: 0,
    };
    if !knobs.is_empty() {
        let mut found = search::search(&mut lab, share_after + SHARE_TO_ADVISE)?;
        control.enter("judging the fitted values".into());
        let values: Vec<f64> = found.knobs.iter().map(|knob| knob.value).collect();
        let after = agreement::judge(&mut lab, &values, share_after)?;
        if after.fits {
            control.enter("looking for what else to record".into());
            advice::advise(&mut lab, &mut found, SHARE_TO_ADVISE)?;
        }
        control.enter("working out what follows".into());
        fit.forecasts = forecast::forecast(&mut lab, &values, &found.plausible, &request.policies)?;
        fit.cautions.extend(too_few_figures(&data, &found.knobs).filter(|_| after.fits));
        (fit.after, fit.knobs) = (Some(after), found.knobs);
    }
    Ok(Fit { playthroughs: lab.played(), ..fit })
}

fn knobs(scenario: &Scenario, arguments: &[String]) -> Result<Vec<Knob>, Problems> {
    let (knobs, mut problems) = (Knob::parse_all(scenario, arguments)?, Problems::default());
    for knob in knobs.iter().filter(|knob| knob.span.steps() < 1.0) {
        let error = Diagnostic::error(&knob.origin, format!("`{}` is allowed only one value", knob.key));
        problems.add(error.help("give it a range, or fix it with --set"));
    }
    if let Some(extra) = knobs.get(limits::FIT_KNOBS) {
        let message = format!("there are more knobs than the limit of {}", limits::FIT_KNOBS);
        problems.add(Diagnostic::error(&extra.origin, message).help("`sim sensitivity` shows which matter most"));
    }
    problems.or(knobs)
}

/// The model has to be known more exactly than the players are, so the usual budget grows with their number.
fn budget(given: Option<u64>, data: &Data, knobs: usize) -> Result<u64, Diagnostic> {
    let (players, knobs) = (data.players() as u64, knobs as u64);
    let least = LEAST_BUDGET * knobs * data.cohorts.len() as u64;
    let usual = match knobs {
        0 => players.saturating_mul(30).clamp(20_000, 1_000_000),
        _ => players.saturating_mul(200).clamp(30_000 + 15_000 * knobs, 1_500_000),
    };
    match given {
        Some(given) if given < least => {
            let message = format!("a budget of {} is too small for {}", whole(given), counted(knobs, "knob"));
            Err(Diagnostic::error(&Origin::Default, message).help(format!("give --budget {least} or more")))
        }
        _ => Ok(given.unwrap_or(usual.max(least))),
    }
}

fn too_few_figures(data: &Data, knobs: &[FittedKnob]) -> Option<String> {
    let moved = knobs.iter().filter(|knob| knob.verdict != KnobVerdict::CannotTell).count();
    (moved >= data.figures()).then(|| {
        let (moved, figures) = (counted(moved, "knob"), counted(data.figures(), "figure"));
        format!("With {moved} and only {figures}, a wrong model could fit too. Record more to put it to the test.")
    })
}
