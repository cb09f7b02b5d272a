//! Plays candidates. All share the search's seed, so their differences are not luck.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::{Budget, Cut, Halt};
use super::cost::shortfall_cost;
use super::slack::{Bound, later_run_margin};
use crate::batch::{Control, FarLuck, tally};
use crate::metrics::Results;
use crate::model::{Counter, Game, Metric, PolicyId, Series, Stat};
use crate::play::Engine;
use crate::scenario::{Scenario, Variants};
use crate::stats::Estimate;
use crate::study::checks::{Judgement, Verdict, unjudged};
use crate::study::knob::{Knob, changes, distance};

/// Standard errors of a polishing sample that a candidate keeps from each bound, so that its confirmation is short.
const SEARCH_Z: f64 = 3.0;
/// Once a candidate lies inside its bounds, one part in this many of the budget is kept for confirming it.
const KEPT_TO_CONFIRM: u64 = 4;

/// A slack this little below zero lies on the bound.
const ROUNDING: f64 = 1e-12;

/// A candidate that was played.
#[derive(Clone, Debug)]
pub struct Probe {
    pub values: Vec<f64>,
    /// For each policy.
    playthroughs: u64,
    /// For each bound, the number that is checked.
    pub measured: Vec<Option<f64>>,
    /// For each bound, with the margin that the search wants.
    pub slacks: Vec<f64>,
    /// For each bound, whether the sample lies outside it, margin aside.
    pub broken: Vec<bool>,
    /// Lower is better: shortfalls count first, then distance.
    pub cost: f64,
    pub raids_each: f64,
    /// Whether the sample has seen too little of some mean that is checked.
    pub is_in_doubt: bool,
}

impl Probe {
    pub fn is_inside(&self) -> bool {
        !self.broken.contains(&true)
    }
}

pub struct Prober<'a> {
    pub scenario: &'a Scenario,
    variants: Variants<'a>,
    pub knobs: &'a [Knob],
    pub bounds: Vec<Bound<'a>>,
    pub policies: &'a [PolicyId],
    /// Those that some bound needs, which may be fewer or more than the chosen ones.
    played: BTreeSet<PolicyId>,
    /// Of the scenario as it stands, which is near enough to size the samples by.
    far_luck: BTreeMap<PolicyId, FarLuck>,
    pub control: &'a Control,
    pub budget: Budget,
    /// The best so far: the cheapest candidate on the latest size of sample, or the one that is being confirmed.
    pub leader: Option<Probe>,
    pub last_confirmation: Option<(Vec<f64>, Vec<Judgement>)>,
    playthroughs: u64,
    caution: f64,
    /// `None` for a candidate that is not a valid scenario, or that breaks a rule when it is played.
    known: FxHashMap<Vec<u64>, Option<Probe>>,
    seen: FxHashSet<Vec<u64>>,
    /// For each bound, whether any candidate lay outside it.
    pub ever_broken: Vec<bool>,
}

impl<'a> Prober<'a> {
    pub fn new(
        scenario: &'a Scenario,
        knobs: &'a [Knob],
        policies: &'a [PolicyId],
        control: &'a Control,
        budget: Budget,
    ) -> Self {
        let judged = unjudged(&scenario.game.checks, policies)
            .into_iter()
            .filter(|judgement| judgement.verdict != Verdict::Skipped);
        let bounds: Vec<Bound> = judged
            .flat_map(|judgement| {
                let (check, place, policy) =
                    (&scenario.game.checks[judgement.check], judgement.check, judgement.policy);
                let bound = move |(limit, is_max): (Option<f64>, bool)| {
                    Some(Bound { check, place, policy, limit: limit?, is_max, bias: 0.0 })
                };
                [
                    (
                        check.min.filter(|&min| min > 0.0 || check.metric.can_be_negative() || check.max.is_none()),
                        false,
                    ),
                    (check.max, true),
                ]
                .into_iter()
                .filter_map(bound)
            })
            .collect();
        let (known, seen) = Default::default();
        let mut far_luck = BTreeMap::new();
        for &Bound { policy, .. } in &bounds {
            let find = || FarLuck::find(&scenario.game, policy, scenario.game.run.seed, control).unwrap_or_default();
            far_luck.entry(policy).or_insert_with(find);
        }
        Self {
            far_luck,
            scenario,
            variants: Variants::of(scenario),
            knobs,
            ever_broken: vec![false; bounds.len()],
            played: bounds.iter().flat_map(|bound| [Some(bound.policy), bound.check.relative_to]).flatten().collect(),
            bounds,
            policies,
            control,
            budget,
            leader: None,
            last_confirmation: None,
            playthroughs: 1,
            caution: 0.0,
            known,
            seen,
        }
    }

    /// Candidates get `playthroughs` each, and keep the margin that suits a sample of `polish`.
    pub fn resize(&mut self, playthroughs: u64, polish: u64) {
        self.caution = later_run_margin(self.scenario).1 + SEARCH_Z / (polish as f64).sqrt();
        self.playthroughs = playthroughs;
        self.known.clear();
    }

    /// Trusts a confirmation of these values over the search's own sample, where that was smaller. Candidates share their
    /// luck, so it misleads about their neighbours by nearly as much.
    pub fn correct_by(&mut self, values: &[f64], judgements: &[Judgement]) -> Result<(), Halt> {
        let Some(probe) = self.probe(values.into())? else { return Ok(()) };
        for (bound, measured) in self.bounds.iter_mut().zip(probe.measured) {
            let is_its_own = |it: &&Judgement| (it.check, it.policy) == (bound.place, bound.policy);
            let larger = judgements.iter().find(is_its_own).filter(|it| it.playthroughs > self.playthroughs);
            let is_smooth = matches!(bound.check.metric, Metric::Stat(_, Stat::Mean)) && !bound.is_brittle();
            let bias = measured
                .zip(larger.and_then(|it| it.estimate.value))
                .filter(|_| is_smooth)
                .map_or(0.0, |(own, truer)| own - truer);
            if std::mem::replace(&mut bound.bias, bias) != bias {
                self.known.clear();
            }
        }
        Ok(())
    }

    pub fn playthroughs(&self) -> u64 {
        self.playthroughs
    }

    /// That a later run may play.
    pub fn most_playthroughs(&self) -> u64 {
        self.scenario.game.run.max_playthroughs
    }

    pub fn policies_played(&self) -> u64 {
        self.played.len().max(1) as u64
    }

    pub fn confirmation_of(&self, probe: &Probe) -> Option<&[Judgement]> {
        self.last_confirmation.as_ref().filter(|(values, _)| *values == probe.values).map(|(_, judged)| &judged[..])
    }

    /// How the search's own sample looks: outside a bound, too near one, or inside. That proves nothing.
    pub fn judgements_of(&self, probe: &Probe) -> Vec<Judgement> {
        let mut judgements = unjudged(&self.scenario.game.checks, self.policies);
        for judgement in judgements.iter_mut().filter(|it| it.verdict != Verdict::Skipped) {
            (judgement.verdict, judgement.playthroughs) = (Verdict::Pass, probe.playthroughs);
            let own = (judgement.check, judgement.policy);
            for (place, _) in self.bounds.iter().enumerate().filter(|(_, it)| (it.place, it.policy) == own) {
                let inside = if probe.slacks[place] < -ROUNDING { Verdict::Unsure } else { Verdict::Pass };
                judgement.verdict = judgement.verdict.max(if probe.broken[place] { Verdict::Fail } else { inside });
                judgement.estimate = Estimate::without_interval(probe.measured[place], probe.playthroughs);
            }
        }
        judgements
    }

    pub fn candidates(&self) -> usize {
        self.seen.len()
    }

    pub fn met_a_brittle_bound(&self) -> bool {
        self.bounds.iter().zip(&self.ever_broken).any(|(bound, &broken)| broken && bound.is_brittle())
    }

    pub fn probe(&mut self, values: Vec<f64>) -> Result<Option<Probe>, Halt> {
        Ok(self.probe_all(vec![values])?.pop().flatten())
    }

    pub fn probe_all(&mut self, candidates: Vec<Vec<f64>>) -> Result<Vec<Option<Probe>>, Halt> {
        let key = |values: &[f64]| values.iter().map(|value| value.to_bits()).collect::<Vec<u64>>();
        let new: BTreeMap<_, _> = candidates
            .iter()
            .map(|values| (key(values), values))
            .filter(|(key, _)| !self.known.contains_key(key))
            .collect();
        let cost = self.playthroughs * self.policies_played();
        let affordable = (self.left_to_search() / cost) as usize;
        let runs_out = new.len() > affordable;
        let new: Vec<_> = new.into_iter().take(affordable).collect();
        let play = |values: &[f64]| Some(self.play(&self.variants.game(&changes(self.knobs, values)).ok()?, values));
        let played: Vec<_> = new.into_par_iter().map(|(key, values)| (key, play(values))).collect();
        self.control.go_on().map_err(|_| Halt::Cut(Cut::Interrupted))?;
        for (key, played) in played {
            if let Some(probe) = &played {
                self.budget.spend(cost, probe.as_ref().map(|probe| probe.raids_each));
            }
            let probe = played.flatten();
            if let Some(probe) = &probe {
                self.follow(probe);
            }
            let broken = probe.iter().flat_map(|probe| &probe.broken);
            self.ever_broken.iter_mut().zip(broken).for_each(|(ever, now)| *ever |= now);
            self.seen.insert(key.clone());
            self.known.insert(key, probe);
        }
        if runs_out {
            return Err(Halt::Cut(Cut::OutOfBudget));
        }
        Ok(candidates.iter().map(|values| self.known.get(&key(values)).cloned().flatten()).collect())
    }

    fn left_to_search(&self) -> u64 {
        let (left, has_an_answer) = (self.budget.left(), self.leader.as_ref().is_some_and(Probe::is_inside));
        left.saturating_sub(if has_an_answer { (left + self.budget.played()) / KEPT_TO_CONFIRM } else { 0 })
    }

    /// Costs on samples of different sizes cannot be compared. The first candidate on a new size is the best of the old.
    fn follow(&mut self, probe: &Probe) {
        let is_outdone =
            |it: &Probe| it.playthroughs != probe.playthroughs || it.values == probe.values || probe.cost < it.cost;
        if self.leader.as_ref().is_none_or(is_outdone) {
            self.leader = Some(probe.clone());
        }
    }

    fn play(&self, game: &Game, values: &[f64]) -> Option<Probe> {
        let engine = Engine::new(game);
        let play = |&policy: &PolicyId| {
            self.control.plan(self.playthroughs);
            let tally = tally(&engine, policy, game.run.seed, 0..self.playthroughs, self.control).ok()?;
            Some((policy, Results::new(game, tally)))
        };
        let results: BTreeMap<PolicyId, Results> = self.played.iter().map(play).collect::<Option<_>>()?;
        // A knob may add an entry to a table or a member to a family, so the metric's ids are the variant's own.
        let own = |bound: &Bound| Bound { check: &game.checks[bound.place], ..*bound };
        let divisor = |bound: &Bound| bound.check.relative_to.map(|other| &results[&other]);
        let slack = |bound: &Bound, caution| own(bound).slack(&results[&bound.policy], divisor(bound), caution);
        let measured = |bound: &Bound| own(bound).value(&results[&bound.policy], divisor(bound), 0.0);
        let slacks: Vec<f64> = self.bounds.iter().map(|bound| slack(bound, self.caution)).collect();
        let raids = results.values().filter_map(|results| results.distribution(Series::Total(Counter::Raids)).mean());
        let is_in_doubt = |bound: &Bound| match game.checks[bound.place].metric {
            Metric::Stat(series, Stat::Mean) => {
                let far_results = self.far_luck[&bound.policy].of(bound.check.metric);
                !results[&bound.policy].weighty_among(far_results, series).is_empty()
            }
            _ => false,
        };
        Some(Probe {
            is_in_doubt: self.bounds.iter().any(is_in_doubt),
            values: values.to_vec(),
            playthroughs: self.playthroughs,
            measured: self.bounds.iter().map(measured).collect(),
            broken: self.bounds.iter().map(|bound| slack(bound, 0.0) < -ROUNDING).collect(),
            cost: shortfall_cost(&slacks) + distance(self.knobs, values),
            slacks,
            raids_each: raids.fold(1.0, f64::max),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Draft;

    #[test]
    fn only_a_larger_confirmation_corrects_the_search() {
        let text = "run.max_raids = 10\nresources.gold = {}\ntargets.t.loot.gold = 1\npolicies.p = {}
            checks.c = { metric = 'total.final.gold.mean', max = 9 }";
        let scenario = Draft::of("s.toml".as_ref(), Some(text), None).and_then(Draft::finish).unwrap();
        let (policies, control) = ([PolicyId::from(0)], Control::default());
        // The search sees 10 gold in 50 playthroughs.
        for (playthroughs, gold, is_inside) in [(51, 8.9, true), (51, 9.1, false), (50, 8.9, false)] {
            let mut prober = Prober::new(&scenario, &[], &policies, &control, Budget::of(1_000));
            prober.resize(50, 50);
            let estimate = Estimate { value: Some(gold), ..Estimate::default() };
            let confirmation =
                Judgement { estimate, playthroughs, ..unjudged(&scenario.game.checks, &policies).remove(0) };
            prober.correct_by(&[], &[confirmation]).unwrap();
            assert_eq!(prober.probe(Vec::new()).unwrap().unwrap().is_inside(), is_inside, "{playthroughs} {gold}");
        }
    }
}
