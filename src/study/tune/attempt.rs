//! One search with some of the knobs, and the confirmations of what it finds.

use super::budget::{Budget, Cut, Halt};
use super::confirm::{Test, fresh_seed, playthroughs_to_tell};
use super::ending::Ending;
use super::probe::{Probe, Prober};
use super::search::{MOST_ROUGH_RAIDS, Search};
use crate::batch::Control;
use crate::model::PolicyId;
use crate::scenario::{Problems, Scenario};
use crate::study::checks::{Judgement, Verdict};
use crate::study::knob::Knob;
use crate::words::{counted, listed, quoted};

const MOST_CONFIRMATIONS: u64 = 6;

/// How one search ended.
#[derive(Clone)]
pub struct Attempt {
    pub ending: Ending,
    pub values: Vec<f64>,
    pub after: Vec<Judgement>,
    /// See [`Probe::cost`].
    cost: f64,
}

impl Attempt {
    pub fn of_current_values(ending: Ending, knobs: &[Knob], before: &[Judgement]) -> Self {
        Self { ending, values: knobs.iter().map(|it| it.current).collect(), after: before.into(), cost: f64::INFINITY }
    }

    fn of(ending: Ending, candidate: Probe, after: Vec<Judgement>) -> Self {
        Self { ending, values: candidate.values, after, cost: candidate.cost }
    }

    pub fn is_confirmed(&self) -> bool {
        self.ending.is_an_answer()
    }
}

pub struct Tuner<'a> {
    pub scenario: &'a Scenario,
    pub knobs: &'a [Knob],
    pub policies: &'a [PolicyId],
    pub before: &'a [Judgement],
    pub control: &'a Control,
    pub budget: Budget,
    /// Once there is one, nothing more is searched.
    pub cut: Option<Cut>,
    pub candidates: usize,
    pub confirmations: u64,
}

impl Tuner<'_> {
    pub fn attempt_with_all(&mut self) -> Result<Attempt, Problems> {
        self.attempt_with(&(0..self.knobs.len()).collect::<Vec<_>>())
    }

    /// Some knobs may be valid only together with others, so that a part of them gives nothing to play.
    pub fn answer_with(&mut self, free: &[usize]) -> Option<Attempt> {
        self.cut.is_none().then(|| self.attempt_with(free).ok()).flatten().filter(Attempt::is_confirmed)
    }

    /// Searches with the knobs at these places, and leaves the others as they are.
    fn attempt_with(&mut self, free: &[usize]) -> Result<Attempt, Problems> {
        let (first, is_in_doubt) = self.search(free, MOST_ROUGH_RAIDS[0])?;
        if first.is_confirmed() || !is_in_doubt {
            return Ok(first);
        }
        let (second, _) = self.search(free, MOST_ROUGH_RAIDS[1])?;
        Ok(match second.ending {
            ending @ Ending::Unconfirmed(_) if first.cost < second.cost => Attempt { ending, ..first },
            _ => second,
        })
    }

    /// Also says whether a larger sample might have shown more.
    fn search(&mut self, free: &[usize], most_raids: f64) -> Result<(Attempt, bool), Problems> {
        let knobs: Vec<Knob> = free.iter().map(|&place| self.knobs[place].clone()).collect();
        let mut prober = Prober::new(self.scenario, &knobs, self.policies, self.control, self.budget);
        let ended = match self.search_and_confirm(&mut prober, most_raids) {
            Ok(ended) => Ok(ended),
            Err(Halt::Cut(cut)) => self.best_so_far(&mut prober, cut).map(|attempt| (attempt, false)),
            Err(Halt::Input(problems)) => Err(problems),
        };
        (self.budget, self.candidates) = (prober.budget, self.candidates + prober.candidates());
        let (attempt, is_in_doubt) = ended?;
        let mut values: Vec<f64> = self.knobs.iter().map(|knob| knob.current).collect();
        free.iter().zip(&attempt.values).for_each(|(&place, &value)| values[place] = value);
        Ok((Attempt { values, ..attempt }, is_in_doubt))
    }

    fn search_and_confirm(&mut self, prober: &mut Prober, most_raids: f64) -> Result<(Attempt, bool), Halt> {
        let names = match prober.knobs.len() {
            count @ 3.. => counted(count, "knob"),
            _ => listed(prober.knobs.iter().map(|knob| quoted(&knob.key)), "and"),
        };
        self.control.enter(format!("searching with {names}"));
        let (mut search, mut round) = (Search::start(prober, most_raids)?, 0);
        loop {
            round += 1;
            self.control.enter(format!("confirming values for {names}, round {round} of {MOST_CONFIRMATIONS} at most"));
            let (candidate, seed) = (search.next_candidate(prober)?, self.next_seed());
            prober.leader = Some(candidate.clone());
            let after = prober.confirm(&candidate.values, Test::WithRoom, seed)?;
            if Verdict::overall(&after) == Some(Verdict::Pass) {
                return Ok((Attempt::of(Ending::Found { seed, playthroughs_to_tell: None }, candidate, after), false));
            }
            if round == MOST_CONFIRMATIONS || !search.learn_from(prober, &candidate, &after) {
                // After all rounds, it has had a larger sample.
                let is_in_doubt = search.is_in_doubt && round < MOST_CONFIRMATIONS;
                return Ok((self.judged_plainly(prober, candidate, seed, after)?, is_in_doubt));
            }
        }
    }

    fn next_seed(&mut self) -> u64 {
        self.confirmations += 1;
        fresh_seed(self.scenario.game.run.seed, self.confirmations)
    }

    /// No values leave a later run its room, but these may pass all the same. It is the same luck, so no second try.
    fn judged_plainly(
        &self,
        prober: &mut Prober,
        candidate: Probe,
        seed: u64,
        with_room: Vec<Judgement>,
    ) -> Result<Attempt, Halt> {
        let plain = prober.confirm(&candidate.values, Test::Plain, seed)?;
        if Verdict::overall(&plain) != Some(Verdict::Pass) {
            return Ok(Attempt::of(Ending::NotFound, candidate, plain));
        }
        if Verdict::overall(&with_room) == Some(Verdict::Fail) {
            return Ok(Attempt::of(Ending::NotFound, candidate, with_room));
        }
        let playthroughs_to_tell = Some(playthroughs_to_tell(&self.scenario.game, &plain));
        Ok(Attempt::of(Ending::Found { seed, playthroughs_to_tell }, candidate, plain))
    }

    /// What is left of the budget goes into confirming it, if it looks like an answer.
    fn best_so_far(&mut self, prober: &mut Prober, cut: Cut) -> Result<Attempt, Problems> {
        self.cut = Some(cut);
        let Some(leader) = prober.leader.clone() else {
            return Ok(Attempt::of_current_values(Ending::Unconfirmed(cut), prober.knobs, self.before));
        };
        if cut == Cut::OutOfBudget && leader.is_inside() && prober.confirmation_of(&leader).is_none() {
            let seed = self.next_seed();
            match prober.confirm(&leader.values, Test::WithRoom, seed) {
                Ok(after) if Verdict::overall(&after) == Some(Verdict::Pass) => {
                    return Ok(Attempt::of(Ending::Found { seed, playthroughs_to_tell: None }, leader, after));
                }
                Ok(_) => {}
                Err(Halt::Cut(cut)) => self.cut = Some(cut),
                Err(Halt::Input(problems)) => return Err(problems),
            }
        }
        let after = prober.confirmation_of(&leader).map_or_else(|| prober.judgements_of(&leader), Vec::from);
        Ok(Attempt::of(Ending::Unconfirmed(self.cut.unwrap_or(cut)), leader, after))
    }
}
