//! A contest between the best plan so far and many rivals, in which the weak are dropped after few playthroughs.

use super::evaluator::{Entrant, Evaluator, Leader, only_valid};
use super::plan::Plan;
use crate::batch::Stop;
use crate::model::{Game, Outcome};
use crate::play::Engine;
use crate::stats::looks;

/// What each further line or test has to earn, as a share of the score.
const PRICE_OF_A_PART: f64 = 3e-4;
/// What losing players costs an incumbent that turns out to, in scores for all of them.
const PRICE_OF_LOSSES: f64 = 50.0;
/// In standard errors: how far ahead a rival must be to stay in after the first round and before the last, to win
/// after the last, and to win before it.
const TO_STAY: (f64, f64) = (-1.3, 1.0);
const TO_WIN: f64 = 1.8;
const TO_WIN_EARLY: f64 = 3.5;
/// Fewer playthroughs may show no spread where there is some.
const LEAST_TO_WIN: usize = 32;
/// Where there is no room for all, a rival's gain counts this many standard errors more. One that plays much as the
/// incumbent does has a small error, and cannot be far better.
const OPTIMISM: f64 = 0.7;
const ROUNDS_FOR_THE_SEEDED: usize = 4;
const SCREENING: usize = 2;
/// The gain, as a share of the starting policy's value, from which a plan that loses players is worth a mention.
pub const MUCH_BETTER: f64 = 0.1;
const MOST_REFUSED: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// Playthroughs in the first round and in the last. They double in between.
    pub first: usize,
    pub last: usize,
    /// A rival that gets nowhere in this many raids is not played to the end.
    pub patience: Option<u64>,
    /// How many of the first rivals have shown promise before. They cannot be dropped in the first rounds.
    pub seeded: usize,
}

#[derive(Default)]
pub struct Finish {
    pub winner: Option<Leader>,
    /// Those that lasted longest besides, the best first.
    pub runners_up: Vec<Plan>,
    /// See [`Goal::noise`](super::goal::Goal::noise). It is the incumbent's.
    pub noise: Option<f64>,
}

struct Rival {
    entrant: Entrant,
    /// Its gain, less the price of its length, and that in standard errors.
    merit: f64,
    lead: f64,
    error: f64,
}

impl Evaluator<'_> {
    /// It plays no further than the budget's share `until`.
    pub fn race(&mut self, incumbent: &Plan, rivals: &[Plan], terms: Terms, until: f64) -> Result<Finish, Stop> {
        let start = self.start.clone();
        let rivals = &rivals[..rivals.len().min(self.budget.left_until(until) / (3 * terms.first))];
        let game_of = |rivals: &[&Plan]| self.game_of(&[&[incumbent, &start], rivals].concat(), &[]);
        let mut rivals: Vec<&Plan> = rivals.iter().collect();
        let game = game_of(&rivals).or_else(|| {
            rivals = only_valid(&rivals, &|some| game_of(some).is_some());
            // Lines for a large family may pass a limit only together.
            loop {
                match game_of(&rivals) {
                    None if !rivals.is_empty() => rivals.truncate(rivals.len() / 2),
                    game => break game,
                }
            }
        });
        let Some(mut game) = game else { return Ok(Finish::default()) };
        let plans = [&[incumbent, &start], &rivals[..]].concat();
        self.candidates += rivals.len() as u64;
        self.change_luck();

        let entrants = self.screen(&mut game, (2..plans.len()).map(Entrant::new).collect(), terms)?;
        let mut field: Vec<Rival> =
            entrants.into_iter().map(|entrant| Rival { entrant, merit: 0.0, lead: 0.0, error: 0.0 }).collect();
        let (engine, sizes) = (Engine::new(&game), looks(terms.first as u64, terms.last as u64));
        let mut fixed = [0, 1].map(Entrant::new);
        let (mut dropped, mut winner) = (Vec::new(), None);
        for (round, size) in sizes.iter().map(|&size| size as usize).enumerate() {
            if field.is_empty() || (field.len() + 2) * (size - fixed[0].records.len()) > self.budget.left_until(until) {
                break;
            }
            let needed = fixed.iter_mut().take(1 + usize::from(self.goal.is_guarded()));
            self.play(&engine, needed.chain(field.iter_mut().map(|rival| &mut rival.entrant)), size)?;
            if fixed.iter().any(|entrant| entrant.is_broken) {
                break;
            }
            if self.goal.losses(&fixed[1].records, &fixed[0].records, 1.0) > 0.0 {
                self.leaders.retain(|leader| leader.plan != *incumbent);
            }
            let is_last = round + 1 == sizes.len();
            field.iter().for_each(|it| self.remember_if_refused(plans[it.entrant.place], &it.entrant, &fixed[1]));
            field.retain_mut(|rival| {
                let longer_by = plans[rival.entrant.place].size() as f64 - incumbent.size() as f64;
                self.weigh(rival, &fixed, longer_by, is_last)
            });
            field.sort_by(|a, b| b.merit.total_cmp(&a.merit).then(b.lead.total_cmp(&a.lead)));

            let can_win = |rival: &Rival| match is_last {
                true => rival.lead > TO_WIN,
                false => rival.lead > TO_WIN_EARLY && size >= LEAST_TO_WIN.max(4 * terms.first),
            };
            if let Some(place) = field.iter().take(if is_last { usize::MAX } else { 1 }).position(can_win) {
                let Entrant { place, records, .. } = field.remove(place).entrant;
                let (plan, value) = (plans[place].clone(), self.goal.value(&records));
                winner = Some(Leader { plan, value, playthroughs: records.len() as u64 });
                break;
            }
            let bar = TO_STAY.0 + (TO_STAY.1 - TO_STAY.0) * round as f64 / (sizes.len().max(3) - 2) as f64;
            let (mut room, before) = ((rivals.len() >> (round + 1)).max(3), dropped.len());
            let hope = |rival: &Rival| rival.merit + OPTIMISM * rival.error;
            field.sort_by(|a, b| hope(b).total_cmp(&hope(a)));
            let is_seeded = |rival: &Rival| rival.entrant.place < 2 + terms.seeded && round < ROUNDS_FOR_THE_SEEDED;
            let mut stays = |rival: &Rival| {
                is_seeded(rival) || rival.lead > bar && room.checked_sub(1).map(|left| room = left).is_some()
            };
            let out = field.extract_if(.., |rival| !stays(rival));
            dropped.extend(out.filter(|rival| round >= 2 && rival.lead > 0.0).map(|rival| rival.entrant.place));
            dropped[before..].reverse();
        }
        let lasted = field.iter().map(|rival| rival.entrant.place).chain(dropped.into_iter().rev());
        Ok(Finish {
            winner,
            runners_up: lasted.map(|place| plans[place].clone()).collect(),
            noise: self.goal.noise(&fixed[0].records).filter(|_| fixed[0].records.len() >= LEAST_TO_WIN),
        })
    }

    /// Many rivals never finish, and playing them up to `max_raids` would take most of the time.
    fn screen(&mut self, game: &mut Game, mut entrants: Vec<Entrant>, terms: Terms) -> Result<Vec<Entrant>, Stop> {
        let most = game.run.max_raids;
        let Some(patience) = terms.patience.map(|patience| patience.min(most)) else { return Ok(entrants) };
        game.run.max_raids = patience;
        self.play(&Engine::new(game), &mut entrants, SCREENING)?;
        game.run.max_raids = most;
        entrants.retain_mut(|Entrant { records, .. }| {
            let cut = records.iter().filter(|it| it.raids == patience && it.outcome == Outcome::TimedOut);
            let hopeless = cut.clone().filter(|record| self.goal.is_guarded() || !record.has_scored()).count();
            if cut.count() > 0 {
                records.clear();
            }
            hopeless < SCREENING
        });
        Ok(entrants)
    }

    fn remember_if_refused(&mut self, plan: &Plan, own: &Entrant, start: &Entrant) {
        if self.goal.takes_risks || own.is_broken || self.goal.losses(&start.records, &own.records, 0.0) == 0.0 {
            return;
        }
        let edge = self.goal.taking_risks().net_edge(&start.records, &start.records, &own.records);
        let gain = (edge.gain - edge.error) / self.goal.score(&start.records).map_or(f64::INFINITY, f64::abs);
        self.refused.retain(|(_, other)| other != plan);
        if gain > MUCH_BETTER {
            self.refused.insert(self.refused.partition_point(|&(other, _)| other >= gain), (gain, plan.clone()));
            self.refused.truncate(MOST_REFUSED);
        }
    }

    /// Returns whether it may stay in.
    fn weigh(&self, rival: &mut Rival, [incumbent, start]: &[Entrant; 2], longer_by: f64, is_last: bool) -> bool {
        let (goal, records) = (self.goal, &rival.entrant.records);
        if rival.entrant.is_broken {
            return false;
        }
        let incumbents_losses = goal.losses(&start.records, &incumbent.records, 1.0);
        let losses = goal.losses(&start.records, records, if is_last && incumbents_losses == 0.0 { 0.0 } else { 1.0 });
        let edge = goal.net_edge(&start.records, &incumbent.records, records);
        let besides = edge.scale * (PRICE_OF_LOSSES * (incumbents_losses - losses) - PRICE_OF_A_PART * longer_by);
        rival.merit = if edge.is_hinted { besides } else { edge.gain + besides };
        let ahead =
            if edge.is_hinted && losses == incumbents_losses { edge.gain - 1e-6 * longer_by } else { rival.merit };
        (rival.lead, rival.error) = (ahead / edge.error, if edge.is_hinted { 0.0 } else { edge.error });
        losses <= incumbents_losses && !rival.lead.is_nan()
    }
}
