//! One search, or one for each kind of player, and what is then measured for the reports.

use super::confirm::{Confirmation, Contrast};
use super::evaluator::Evaluator;
use super::goal::Goal;
use super::guard::Lead;
use super::kinds::kinds;
use super::outcome::{BestSoFar, Interruption, Optimization};
use super::plan::Plan;
use super::search::Search;
use super::settle::Answer;
use super::start::{self, Tried};
use super::{shares, uses};
use crate::batch::{Control, Stop};
use crate::model::{Game, PolicyId};
use crate::scenario::{Diagnostic, Scenario};
use crate::study::Failure;

fn plan_of(game: &Game, id: PolicyId) -> Option<Plan> {
    game.policies[id].strategy().map(|strategy| Plan::of(game, strategy))
}

pub struct Course<'a> {
    /// All written policies but the mixes, and the same by their kind. The most promising come first.
    tried: Vec<Tried>,
    kinds: Vec<Vec<Tried>>,
    /// For each of the first kinds, which are those to search for.
    evaluators: Vec<Evaluator<'a>>,
    begun: usize,
}

/// What one search found.
struct Searched {
    place: usize,
    answer: Answer,
    /// The written policies of its kind beside the answer, the starting one first.
    written: Vec<(PolicyId, Contrast)>,
    lead: Lead,
}

impl<'a> Course<'a> {
    pub fn new(
        scenario: &'a Scenario,
        goal: Goal,
        tried: Vec<Tried>,
        named: Option<PolicyId>,
        budget: Option<u64>,
        control: &'a Control,
    ) -> Result<Self, Diagnostic> {
        let game = &scenario.game;
        let tried = start::ranked(goal, tried);
        let mut kinds: Vec<_> = kinds(game, &tried).into_iter().map(|kind| start::ranked(goal, kind)).collect();
        // The named policy leads its kind, and that kind the others.
        kinds.iter_mut().for_each(|kind| kind.sort_by_key(|it| Some(it.id) != named));
        kinds.sort_by_key(|kind| Some(kind[0].id) != named);
        let searches = if goal.takes_risks && named.is_none() { kinds.len() } else { 1 };
        let each = start::shared_budget(budget, searches)?;

        let played = tried.iter().map(|it| it.playthroughs).sum::<u64>() / searches as u64;
        let evaluator = |kind: &Vec<Tried>| Evaluator {
            scenario,
            goal,
            player: kind[0].id,
            start: plan_of(game, kind[0].id).unwrap_or_default(),
            control,
            budget: start::budget(kind[0], each, played),
            candidates: 0,
            fault: None,
            luck: 0,
            leaders: Vec::new(),
            refused: Vec::new(),
        };
        let evaluators: Vec<Evaluator> = kinds[..searches].iter().map(evaluator).collect();
        control.plan(evaluators.iter().map(|evaluator| evaluator.budget.playthroughs).sum());
        Ok(Self { tried, kinds, evaluators, begun: 0 })
    }

    pub fn run(&mut self, start_was_named: bool) -> Result<Optimization, Failure> {
        let mut searched = (0..self.evaluators.len()).map(|place| self.search(place)).collect::<Result<Vec<_>, _>>()?;
        let ahead = |it: &Searched| it.lead.nearest.1.fair_gain.unwrap_or(0.0);
        searched.sort_by(|a, b| ahead(b).total_cmp(&ahead(a)));
        let (first, scenario) = (searched.remove(0), self.evaluators[0].scenario);
        let others = searched.into_iter().map(|it| it.lead).collect();
        self.explain(first, others, start_was_named).map_err(|stop| Failure::of(stop, scenario))
    }

    fn search(&mut self, place: usize) -> Result<Searched, Failure> {
        self.begun = place + 1;
        let (evaluator, kind) = (&mut self.evaluators[place], &self.kinds[place]);
        let (scenario, name) = (evaluator.scenario, &evaluator.scenario.game.policies[evaluator.player].name);
        let stopped = |stop| Failure::of(stop, scenario);
        let unplayable = || {
            let origin = scenario.origin_of(&format!("policies.{name}"));
            Diagnostic::error(origin, format!("the lines of `{name}` cannot be searched from"))
        };
        let plans = self.tried.iter().filter_map(|it| plan_of(&scenario.game, it.id)).collect();
        let (best, others) = Search::new(evaluator, plans).run().map_err(stopped)?;
        let answer = evaluator.settle(best, others).map_err(stopped)?.ok_or_else(unplayable)?;

        // The verdict of `--max-gain` rests on these, so policies of other kinds get only what is left.
        let (rest, share) = (kind[1..].iter().map(|it| it.id).collect(), shares::OTHERS);
        let others = beside(evaluator, &answer, rest, share).map_err(stopped)?;
        let lead = Lead::of(evaluator.goal, evaluator.player, &answer, &others);
        let written = [(evaluator.player, answer.contrast)].into_iter().chain(others).collect();
        Ok(Searched { place, answer, written, lead })
    }

    fn explain(&mut self, first: Searched, others: Vec<Lead>, start_was_named: bool) -> Result<Optimization, Stop> {
        let Searched { place, answer, mut written, lead } = first;
        let evaluator = &mut self.evaluators[place];
        let (game, goal, start) = (&evaluator.scenario.game, evaluator.goal, evaluator.player);
        let riskier = evaluator.riskier_than(&answer)?;
        let rest = game.policies.indices().filter(|&id| self.kinds[place].iter().all(|it| it.id != id)).collect();
        let share = if written.len() > 1 { shares::OTHERS / 2.0 } else { shares::OTHERS };
        written.extend(beside(evaluator, &answer, rest, share)?);
        written[1..].sort_by_key(|&(id, _)| id);
        let Answer { plan, ending, seed, contrast, results, unconfirmed } = answer;
        let worths = Confirmation { evaluator, plan: &plan, seed }.worths(contrast.playthroughs)?;
        let (candidates, playthroughs) = self.effort();
        Ok(Optimization {
            goal,
            ending,
            tactics: plan.tactics(),
            start,
            start_was_named,
            seed,
            estimate: results[1].estimate(goal.metric),
            written,
            worths,
            uses: uses::uses(game, &results),
            unconfirmed,
            riskier,
            leads: [lead].into_iter().chain(others).collect(),
            not_searched: self.kinds[self.begun..].iter().map(|kind| kind[0].id).collect(),
            candidates,
            playthroughs,
            fault: self.evaluators.iter_mut().find_map(|evaluator| evaluator.fault.take()),
        })
    }

    pub fn interruption(&self, goal: Goal) -> Interruption {
        let standing = |(evaluator, kind): (&Evaluator, &Vec<Tried>)| {
            let leader = evaluator.leaders.last().filter(|leader| leader.plan != evaluator.start);
            BestSoFar {
                start: evaluator.player,
                tactics: leader.map(|leader| leader.plan.tactics()),
                values: [kind[0].value, leader.and_then(|leader| leader.value)],
                playthroughs: leader.map_or(0, |leader| leader.playthroughs),
            }
        };
        let standings = self.evaluators[..self.begun].iter().zip(&self.kinds).map(standing).collect();
        let not_searched = self.evaluators[self.begun..].iter().map(|evaluator| evaluator.player).collect();
        let (candidates, playthroughs) = self.effort();
        Interruption { goal, standings, not_searched, candidates, playthroughs }
    }

    /// The candidates and the playthroughs of all the searches.
    fn effort(&self) -> (u64, u64) {
        self.evaluators
            .iter()
            .fold((0, 0), |sums, evaluator| (sums.0 + evaluator.candidates, sums.1 + evaluator.budget.played))
    }
}

/// The answer beside each of these written policies, on this share of the budget for them all.
fn beside(
    evaluator: &mut Evaluator,
    answer: &Answer,
    policies: Vec<PolicyId>,
    share: f64,
) -> Result<Vec<(PolicyId, Contrast)>, Stop> {
    let playthroughs = evaluator.budget.part(share);
    let mut confirmation = Confirmation { evaluator, plan: &answer.plan, seed: answer.seed };
    let pairs = confirmation.pairs(playthroughs, policies.len()).min(answer.contrast.playthroughs);
    let mut contrasts = Vec::new();
    for id in policies {
        contrasts.extend(confirmation.against(id, pairs)?.map(|(contrast, _)| (id, contrast)));
    }
    Ok(contrasts)
}
