//! A run: playing it, and its results by name.

use std::fmt;

use super::{Error, Progress, Simulation};
use crate::batch::{Stop, play_in_order};
use crate::metrics::Results;
use crate::model::{Metric, MetricNames, PolicyId};
use crate::play::{Engine, State};
#[cfg(feature = "cli")]
use crate::report::RunReport;
use crate::scenario::{Diagnostic, Origin, find_metric};
use crate::stats::Estimate;
use crate::study::checks::{Judgement, Verdict};
#[cfg(feature = "cli")]
use crate::study::funnel::funnels;
use crate::study::money::{money_flows, variables_in_prices};
use crate::study::queues::queue_use;
use crate::study::stocks::{StockBands, stock_bands};
use crate::study::{Run, look};

impl Simulation {
    /// Plays every policy, on the current rayon pool.
    pub fn run(&self) -> Result<Findings<'_>, Error> {
        self.run_with(&Progress::default())
    }

    /// The same, for another thread to follow or cancel.
    pub fn run_with(&self, progress: &Progress) -> Result<Findings<'_>, Error> {
        self.sample(self.scenario().game.run.playthroughs, progress)
    }

    /// A quick look, which [`Findings::refine`] sharpens: the first `playthroughs` of the run. It plays at least one, and no
    /// more than `run.playthroughs`.
    pub fn sample(&self, playthroughs: u64, progress: &Progress) -> Result<Findings<'_>, Error> {
        self.play(&self.every_policy(), playthroughs.min(self.scenario().game.run.playthroughs).max(1), progress)
    }

    /// Plays the first `playthroughs` of each of these policies.
    pub(crate) fn play(
        &self,
        policies: &[PolicyId],
        playthroughs: u64,
        progress: &Progress,
    ) -> Result<Findings<'_>, Error> {
        let engine = self.engine();
        progress.plan(policies.len() as u64 * playthroughs);
        let run = Run::play_first(&engine, policies, playthroughs, &progress.0).map_err(|stop| self.explain(stop))?;
        Ok(Findings { simulation: self, names: MetricNames::of(engine.game), engine, run })
    }

    /// One step of a run that sharpens, paired with a baseline if there is one. Its verdicts are those of this sample alone.
    pub(crate) fn look<'a>(
        &'a self,
        request: &look::Request<'a>,
        progress: &Progress,
    ) -> Result<(Findings<'a>, Option<look::Before<'a>>), Error> {
        let engine = self.engine();
        let (run, before) = look::look(&engine, request, &progress.0).map_err(|stop| self.explain(stop))?;
        Ok((Findings { simulation: self, names: MetricNames::of(engine.game), engine, run }, before))
    }
}

/// What a run measured.
pub struct Findings<'a> {
    simulation: &'a Simulation,
    engine: Engine<'a>,
    names: MetricNames,
    run: Run,
}

impl fmt::Debug for Findings<'_> {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        to.debug_struct("Findings").field("run", &self.run).finish_non_exhaustive()
    }
}

impl Findings<'_> {
    /// How many playthroughs of each policy these rest on.
    pub fn playthroughs(&self) -> u64 {
        self.run.results.first().map_or(0, |(_, results)| results.playthroughs())
    }

    /// Plays on until each policy has had `playthroughs`. It stops at `run.playthroughs`, where the findings are exactly those
    /// of [`Simulation::run`]. After an error they are as they were.
    pub fn refine(&mut self, playthroughs: u64, progress: &Progress) -> Result<(), Error> {
        let wanted = playthroughs.min(self.engine.game.run.playthroughs);
        if wanted > self.playthroughs() {
            progress.plan(self.run.results.len() as u64 * (wanted - self.playthroughs()));
            self.run =
                self.run.played_on(&self.engine, wanted, &progress.0).map_err(|stop| self.simulation.explain(stop))?;
        }
        Ok(())
    }

    fn find(&self, policy: &str, metric: &str) -> Result<(&Results, Metric), Error> {
        let policy = self.simulation.choose_policies(&[policy.into()])?[0];
        let not_played = || Diagnostic::error(&Origin::Default, "this run left that policy out");
        let (_, results) = self.run.results.iter().find(|(played, _)| *played == policy).ok_or_else(not_played)?;
        Ok((results, find_metric(&self.names, metric, &Origin::Default)?))
    }

    /// One metric, such as `full_unlock.hours.p50`, with its 95% interval. Fails on an unknown policy or metric.
    pub fn metric(&self, policy: &str, metric: &str) -> Result<Estimate, Error> {
        self.find(policy, metric).map(|(results, metric)| results.estimate(metric))
    }

    /// All the values behind a metric's statistics. Name it without one, as in `full_unlock.hours`.
    pub fn distribution(&self, policy: &str, name: &str) -> Result<Distribution, Error> {
        let (results, Metric::Stat(series, _)) = self.find(policy, &format!("{name}.mean"))? else {
            return Err(Diagnostic::error(&Origin::Default, format!("`{name}` has no distribution")).into());
        };
        let values = results.distribution(series);
        let missed = series
            .needs()
            .filter(|_| !series.is_among_reached())
            .map_or(0, |_| results.playthroughs() - values.count());
        Ok(Distribution { counts: values.counts().collect(), missed })
    }

    /// Judges the scenario's checks, playing more where a verdict is still open.
    pub fn checks(&self) -> Result<Vec<CheckResult>, Error> {
        self.checks_with(&Progress::default())
    }

    /// The same, for another thread to follow or cancel.
    pub fn checks_with(&self, progress: &Progress) -> Result<Vec<CheckResult>, Error> {
        let game = self.engine.game;
        let results = self.judgements(progress)?.into_iter().map(|judgement| CheckResult {
            check: game.checks[judgement.check].name.clone(),
            policy: game.policies[judgement.policy].name.clone(),
            verdict: judgement.verdict,
            estimate: judgement.estimate,
            playthroughs: judgement.playthroughs,
            reason: judgement.reason,
        });
        Ok(results.collect())
    }

    fn judgements(&self, progress: &Progress) -> Result<Vec<Judgement>, Error> {
        self.run.judge(&self.engine, &progress.0).map_err(|stop| self.simulation.explain(stop))
    }

    /// Judges the checks and keeps the verdicts for the report. Gives the worst of them.
    pub(crate) fn judge(&mut self, progress: &Progress) -> Result<Option<Verdict>, Error> {
        self.run.judgements = self.judgements(progress)?;
        Ok(Verdict::overall(&self.run.judgements))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn report(&self) -> RunReport<'_> {
        RunReport::new(self.simulation.scenario(), &self.run)
    }

    /// Replays a sample of each policy, and keeps for the report what its queues did and how its variables were spent.
    pub(crate) fn watch_samples(&mut self, progress: &Progress) -> Result<(), Error> {
        let (engine, explain) = (&self.engine, |stop| self.simulation.explain(stop));
        let money = variables_in_prices(engine.game);
        for (policy, results) in &self.run.results {
            if !engine.game.queues.is_empty() {
                self.run.queues.insert(*policy, queue_use(engine, results, &progress.0).map_err(explain)?);
            }
            if !money.is_empty() {
                self.run.money.insert(*policy, money_flows(engine, results, &money, &progress.0).map_err(explain)?);
            }
        }
        Ok(())
    }

    /// Replays a sample of each policy that the report shows, and keeps the chains of milestones that it finds.
    #[cfg(feature = "cli")]
    pub(crate) fn find_funnels(&mut self, progress: &Progress) -> Result<(), Error> {
        let shown: Vec<&Results> = self.report().abridged().policies().map(|policy| policy.results).collect();
        self.run.funnels = funnels(&self.engine, &shown, &progress.0).map_err(|stop| self.simulation.explain(stop))?;
        Ok(())
    }

    /// Watches the samples and finds the funnels, and gives the stocks over time of each policy that the report shows.
    #[cfg(feature = "cli")]
    pub(crate) fn replay_for_a_page(&mut self, progress: &Progress) -> Result<Vec<StockBands>, Error> {
        self.watch_samples(progress)?;
        self.find_funnels(progress)?;
        let shown = self.report().abridged();
        let bands = shown.policies().map(|it| stock_bands(&self.engine, it.results, shown.lead_clock(), &progress.0));
        bands.collect::<Result<_, _>>().map_err(|stop| self.simulation.explain(stop))
    }

    /// Plays the whole run again, and hands `take` what `describe` makes of each playthrough, in order, for as long as it
    /// returns true. That keeps the tallies free of any order and the memory bounded. The caller plans these playthroughs.
    pub(crate) fn replay<T: Send>(
        &self,
        progress: &Progress,
        describe: impl Fn(PolicyId, u64, &State) -> T + Sync,
        mut take: impl FnMut(T) -> bool,
    ) -> Result<(), Error> {
        let mut wants_more = true;
        for policy in self.run.policies() {
            let pass_on = |described| {
                wants_more = take(described);
                Ok::<_, Stop>(wants_more)
            };
            play_in_order(
                &self.engine,
                policy,
                self.playthroughs(),
                &progress.0,
                |index, end| describe(policy, index, end),
                pass_on,
            )
            .map_err(|stop| self.simulation.explain(stop))?;
            if !wants_more {
                break;
            }
        }
        Ok(())
    }
}

/// One check's verdict on one policy: a row of `checks.csv`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckResult {
    /// The check's name.
    pub check: String,
    /// The policy's name.
    pub policy: String,
    /// Whether it passed.
    pub verdict: Verdict,
    /// The metric, or its ratio under `relative_to`, with the check's own interval.
    pub estimate: Estimate,
    /// How many playthroughs the verdict took.
    pub playthroughs: u64,
    /// Why, in words.
    pub reason: String,
}

/// The values that something took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Distribution {
    /// Each value, from the least, and how often it was seen. Past 65,536 different ones, each stands for a bin from there up.
    pub counts: Vec<(f64, u64)>,
    /// The playthroughs that have no value, since they never reached the milestone or were never measured.
    pub missed: u64,
}
