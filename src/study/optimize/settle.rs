//! Decides which of the search's plans is the answer.

use super::confirm::{Confirmation, Contrast};
use super::evaluator::{Evaluator, Leader};
use super::plan::Plan;
use super::race::{MUCH_BETTER, Terms};
use super::shares;
use crate::batch::Stop;
use crate::metrics::Results;
use crate::sample::StreamKey;
use crate::scenario::Tactics;

/// Answers that are tried on a fresh seed, and plans that are looked at in order to get those.
const MOST_CONFIRMATIONS: u64 = 2;
const MOST_FINALISTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Better,
    /// The answer is the starting policy as it is written, in these two.
    NothingBetter,
    NotConfirmed,
}

/// A plan that was passed over, beside the starting policy on a fresh seed.
pub struct PassedOver {
    pub tactics: Tactics,
    pub contrast: Contrast,
}

pub struct Answer {
    pub plan: Plan,
    pub ending: Ending,
    pub seed: u64,
    /// Beside the starting policy.
    pub contrast: Contrast,
    pub results: [Results; 2],
    /// The best plan that did not hold up, if none did.
    pub unconfirmed: Option<PassedOver>,
}

impl Answer {
    fn passed_over(&self) -> PassedOver {
        PassedOver { tactics: self.plan.tactics(), contrast: self.contrast }
    }
}

impl Evaluator<'_> {
    /// The first plan that stands up on a fresh seed, or else the starting one.
    pub fn settle(&mut self, best: Plan, mut others: Vec<Plan>) -> Result<Option<Answer>, Stop> {
        let (mut finalists, mut failed, mut unconfirmed) = (vec![best], Vec::new(), None);
        for _ in 0..MOST_FINALISTS {
            let Some(finalist) = finalists.pop() else { break };
            if self.is_better(&finalist)? {
                let plan = self.shortened(finalist, shares::SHORTENED)?;
                if plan != self.start && !failed.contains(&plan) {
                    let answer = self.confirmed(plan.clone(), Ending::Better, failed.len() as u64, shares::START)?;
                    let holds = |it: &Contrast| it.fair_gain.is_some() && (self.goal.takes_risks || !it.loses_more[1]);
                    if let Some(Answer { contrast, .. }) = answer.as_ref().filter(|it| holds(&it.contrast)) {
                        let (value, playthroughs) = (contrast.change.after, contrast.playthroughs);
                        self.leaders.push(Leader { plan, value, playthroughs });
                        return Ok(answer);
                    }
                    failed.push(plan);
                    unconfirmed = unconfirmed.or(answer.as_ref().map(Answer::passed_over));
                    // Only lost players call for another try. Trying again for a gain would end in finding one by luck.
                    if answer.is_some_and(|it| !it.contrast.loses_more[1]) || failed.len() as u64 == MOST_CONFIRMATIONS
                    {
                        break;
                    }
                }
            }
            if !others.is_empty() {
                finalists = self.ranked(std::mem::take(&mut others))?.into_iter().rev().collect();
            }
        }
        self.leaders.clear();
        let ending = if failed.is_empty() { Ending::NothingBetter } else { Ending::NotConfirmed };
        let answer = self.confirmed(self.start.clone(), ending, failed.len() as u64, shares::START)?;
        Ok(answer.map(|answer| Answer { unconfirmed, ..answer }))
    }

    /// Of the plans that were refused for losing players, one that is much better than the answer all the same.
    pub fn riskier_than(&mut self, answer: &Answer) -> Result<Option<PassedOver>, Stop> {
        let (goal, refused) = (self.goal, std::mem::take(&mut self.refused));
        if refused.is_empty() {
            return Ok(None);
        }
        self.goal = goal.taking_risks();
        let rivals: Vec<Plan> = refused.into_iter().map(|(_, plan)| plan).collect();
        let last = self.budget.part(shares::RISKIER / 16.0).clamp(4, 1_000);
        let terms = Terms { first: last / 4, last, patience: None, seeded: 0 };
        let mut riskier = None;
        if let Some(winner) = self.race(&answer.plan, &rivals, terms, 1.0)?.winner {
            let plan = self.shortened(winner.plan, 1.0 - shares::RISKIER)?;
            riskier = self.confirmed(plan, Ending::Better, MOST_CONFIRMATIONS + 1, shares::RISKIER)?;
        }
        self.goal = goal;
        let bar = answer.contrast.gain(goal).unwrap_or(0.0) + MUCH_BETTER;
        let is_much_better = |it: &Contrast| it.fair_gain.is_some_and(|gain| gain > bar);
        Ok(riskier.filter(|it| is_much_better(&it.contrast)).as_ref().map(Answer::passed_over))
    }

    /// Beside the starting policy, on this share of the budget.
    fn confirmed(&mut self, plan: Plan, ending: Ending, attempt: u64, share: f64) -> Result<Option<Answer>, Stop> {
        let key = StreamKey::new(self.scenario.game.run.seed).then(StreamKey::part_for("confirm")).then(attempt);
        // Ten digits, which nobody picks by hand and anybody can type back.
        let (seed, player) = (2_000_000_000 + key.stream().bits() % 1_000_000_000, self.player);
        let playthroughs = self.budget.part(share);
        let mut confirmation = Confirmation { evaluator: self, plan: &plan, seed };
        let against = confirmation.against(player, confirmation.pairs(playthroughs, 1))?;
        Ok(against.map(|(contrast, results)| Answer { plan, ending, seed, contrast, results, unconfirmed: None }))
    }
}
