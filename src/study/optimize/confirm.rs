//! Measures the answer on a seed that the search never used. Every figure of the reports comes from here.

use super::evaluator::{Entrant, Evaluator};
use super::goal::Goal;
use super::losses::is_worth;
use super::plan::{List, Piece, Plan};
use crate::batch::{Stop, play_pairs};
use crate::metrics::Results;
use crate::model::*;
use crate::play::Engine;
use crate::stats::Confidence;
use crate::study::change::{Change, Paired};

/// A line whose worth is plain on this part of the playthroughs gets no more.
const FIRST_PART: u64 = 8;
const LEAST_PAIRS: u64 = 10;

/// The answer beside something else, which is the change's `before`.
#[derive(Clone, Copy, Debug)]
pub struct Contrast {
    pub change: Change,
    pub playthroughs: u64,
    /// The gain that is sure, as a share of the other's value. `None` unless it is above 0.
    pub sure_gain: Option<f64>,
    /// The same without what comes of losing more players. `None` also if it is not worth those.
    pub fair_gain: Option<f64>,
    /// The share of players that each side loses.
    pub lost: [f64; 2],
    /// Whether either side loses more players than the other, where that counts.
    pub loses_more: [bool; 2],
}

/// What the answer would be without one of its lines or settings.
pub struct Worth {
    /// `raid`, `spend`, `crew` or `random_raid_chance`.
    pub key: &'static str,
    pub text: String,
    /// `None` if a rule of the game then breaks.
    pub contrast: Option<Contrast>,
}

pub struct Confirmation<'a, 's> {
    pub evaluator: &'a mut Evaluator<'s>,
    pub plan: &'a Plan,
    pub seed: u64,
}

impl Contrast {
    /// As a share of the other's value.
    pub fn gain(&self, goal: Goal) -> Option<f64> {
        let size = self.change.before.map(f64::abs).filter(|&size| size > 0.0);
        Some(goal.sign() * self.change.difference()? / size? + 0.0)
    }
}

impl Confirmation<'_, '_> {
    /// How many pairs each of `count` contrasts gets out of these playthroughs.
    pub fn pairs(&self, playthroughs: usize, count: usize) -> u64 {
        ((playthroughs / (2 * count.max(1))) as u64).max(LEAST_PAIRS).min(self.evaluator.scenario.game.run.playthroughs)
    }

    /// `None` if the answer breaks a rule of the game. If the written policy does, that is an error.
    pub fn against(&mut self, policy: PolicyId, pairs: u64) -> Result<Option<(Contrast, [Results; 2])>, Stop> {
        let (written, evaluator) = (&self.evaluator.scenario.game, &self.evaluator);
        let differs = policy != evaluator.player || *self.plan != evaluator.start;
        let Some(game) = self.game_of(&[self.plan], pairs) else { return Ok(None) };
        match self.contrast([(written, policy), (&game, 0.into())], differs) {
            Err(Stop::Fault(fault)) if written.policy_named(&fault.policy).is_none() => Ok(None),
            Err(stop) => Err(stop),
            Ok((contrast, results)) => {
                Ok(Some((Contrast { fair_gain: self.fair_gain(policy, contrast)?, ..contrast }, results)))
            }
        }
    }

    fn fair_gain(&mut self, policy: PolicyId, contrast: Contrast) -> Result<Option<f64>, Stop> {
        let (game, goal, lost) =
            (&self.evaluator.scenario.game, self.evaluator.goal, contrast.lost[1] - contrast.lost[0]);
        let Some(gain) = contrast.sure_gain.filter(|_| goal.takes_risks && contrast.loses_more[1] && lost > 0.0) else {
            return Ok(contrast.sure_gain);
        };
        let mut written = Entrant::new(policy.index());
        self.evaluator.play(&Engine::new(game), [&mut written], contrast.playthroughs as usize)?;
        Ok(Some(gain - goal.gain_by_dropping_out(&written.records, lost)).filter(|&gain| is_worth(gain, lost)))
    }

    /// On no more than `most` pairs each.
    pub fn worths(&mut self, most: u64) -> Result<Vec<Worth>, Stop> {
        let pieces = self.plan.pieces();
        let first = self
            .pairs(self.evaluator.budget.left_until(1.0) / 4, pieces.len())
            .min(most.div_ceil(FIRST_PART).max(100).min(most));
        let mut contrasts = pieces.iter().map(|&piece| self.without(piece, first)).collect::<Result<Vec<_>, _>>()?;
        let is_rough = |contrast: &Option<Contrast>| {
            contrast.is_some_and(|Contrast { change, .. }| match (change.low, change.high, change.difference()) {
                (Some(low), Some(high), Some(difference)) => high - low >= difference.abs() / 5.0,
                (.., difference) => difference.is_some(),
            })
        };
        let more = self
            .pairs(self.evaluator.budget.left_until(1.0), contrasts.iter().filter(|it| is_rough(it)).count())
            .min(most);
        for (contrast, &piece) in contrasts.iter_mut().zip(&pieces).filter(|(it, _)| more > first && is_rough(it)) {
            *contrast = self.without(piece, more)?;
        }
        let worth = |(piece, contrast)| {
            let (key, text) = match piece {
                Piece::Line(list, place) => {
                    (if list == List::Raid { "raid" } else { "spend" }, self.plan[list][place].text())
                }
                Piece::RandomCrew => ("crew", "random".into()),
                Piece::RandomRaids => ("random_raid_chance", self.plan.random_raid_chance.clone().unwrap_or_default()),
            };
            Worth { key, text, contrast }
        };
        Ok(pieces.into_iter().zip(contrasts).map(worth).collect())
    }

    fn without(&mut self, piece: Piece, pairs: u64) -> Result<Option<Contrast>, Stop> {
        let Some(game) = self.game_of(&[&self.plan.without(piece), self.plan], pairs) else { return Ok(None) };
        match self.contrast([(&game, 0.into()), (&game, 1.into())], true) {
            Err(Stop::Fault(_)) => Ok(None),
            other => other.map(|(contrast, _)| Some(contrast)),
        }
    }

    fn game_of(&self, plans: &[&Plan], pairs: u64) -> Option<Game> {
        let mut game = self.evaluator.whole_game_of(plans, &[])?;
        (game.run.seed, game.run.playthroughs) = (self.seed, pairs);
        Some(game)
    }

    fn contrast(&mut self, sides: [(&Game, PolicyId); 2], differs: bool) -> Result<(Contrast, [Results; 2]), Stop> {
        let (goal, games) = (self.evaluator.goal, sides.map(|(game, _)| game));
        let (link, engines, playthroughs) = ([goal.metric; 2], games.map(Engine::new), games[1].run.playthroughs);
        self.evaluator.budget.played += 2 * playthroughs;
        let pairs = play_pairs(
            [(&engines[0], sides[0].1), (&engines[1], sides[1].1)],
            &[link],
            engines[1].game.run.playthroughs,
            self.evaluator.control,
        )?;
        let paired = Paired::new(games, pairs, self.evaluator.control)?;
        let change = paired.change(0, link, Confidence::REPORTS, differs);

        let [before, after] = paired.results.each_ref().map(|results| results.estimate(goal.metric));
        let sure_gain = match before.value {
            // Any value is better than none, once it is sure to exist.
            None => after.value.and(after.high).map(|_| f64::INFINITY),
            Some(value) => {
                let size =
                    [before.low, before.high].into_iter().flatten().fold(value.abs(), |most, end| end.abs().max(most));
                let least = if goal.maximize { change.low } else { change.high.map(|high| -high) };
                least.filter(|&least| least > 0.0).map(|least| least / size)
            }
        };
        let lost = paired.results.each_ref().map(|results| goal.lost_players(results));
        let exceeds = |side: usize| lost[side].iter().zip(lost[1 - side]).any(|(&own, other)| own > other);
        let loses_more = [0, 1].map(|side| goal.is_guarded() && exceeds(side));
        // Where no playthrough finishes, say, only those who are left out tell the sides apart.
        let telling = usize::from(lost[0][1].abs_diff(lost[1][1]) > lost[0][0].abs_diff(lost[1][0]));
        let lost = lost.map(|counts| counts[telling] as f64 / playthroughs as f64);
        Ok((Contrast { change, playthroughs, sure_gain, fair_gain: sure_gain, lost, loses_more }, paired.results))
    }
}
