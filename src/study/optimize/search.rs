//! Climbs from several places, and then refines the best plan that any climb reached.

use rustc_hash::FxHashSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::evaluator::Evaluator;
use super::indicators::{Indicator, Survey};
use super::links::Links;
use super::moves::Mover;
use super::numbers::weighted;
use super::plan::Plan;
use super::race::Terms;
use super::shares;
use crate::batch::Stop;
use crate::sample::{Generator, StreamKey};

const MOST_WRITTEN_STARTS: usize = 3;
/// The search ends early once this many climbs in a row have found nothing better.
const FRUITLESS_CLIMBS: usize = 24;
const RUNNERS_UP: usize = 6;
/// Of those, this many run again as they are.
const SEEDED: usize = 2;
/// A rival may be this much longer than the longest written policy.
const ROOM_TO_GROW: usize = 16;

#[derive(Clone, Copy)]
struct Effort {
    rivals: usize,
    /// The playthroughs of a race's first round and of its last, in grains.
    first: usize,
    last: usize,
    /// A climb ends after this many races in a row without a winner, or at this share of the budget.
    stalls: usize,
    until: f64,
}

pub struct Search<'a, 's> {
    evaluator: &'a mut Evaluator<'s>,
    links: Links<'s>,
    indicators: Vec<Indicator>,
    draws: Generator,
    /// The written plans, and the peak of each climb.
    library: Vec<Plan>,
    longest: usize,
    /// The fewest playthroughs that tell a bad plan from a good one. It follows the noise of the metric.
    grain: usize,
    /// Every plan that has led a climb, the latest last.
    leaders: Vec<Plan>,
}

impl<'a, 's> Search<'a, 's> {
    /// `written` has the most promising first.
    pub fn new(evaluator: &'a mut Evaluator<'s>, written: Vec<Plan>) -> Self {
        let (game, links) = (&evaluator.scenario.game, Links::new(evaluator.scenario, evaluator.goal));
        Self {
            indicators: Indicator::all(evaluator, &links),
            links,
            draws: StreamKey::new(game.run.seed).then(StreamKey::part_for("optimize")).generator(),
            longest: ROOM_TO_GROW + written.iter().map(Plan::size).max().unwrap_or(0),
            library: written,
            grain: 8,
            leaders: Vec::new(),
            evaluator,
        }
    }

    /// The best plan, and others to fall back on.
    pub fn run(mut self) -> Result<(Plan, Vec<Plan>), Stop> {
        let rivals = self.evaluator.budget.part(0.002).clamp(16, 160);
        let exploring = Effort { rivals, first: 1, last: 128, stalls: 4, until: shares::EXPLORED };
        let refining = Effort { rivals: rivals / 3, first: 3, last: 512, stalls: 20, until: shares::REFINED };
        let (written, start) = (self.library.clone(), self.evaluator.start.clone());
        let mut best = self.best_of(&start, &written, exploring)?.unwrap_or(start);
        let mut starts = [vec![best.clone()], written.into_iter().filter(|plan| *plan != best).collect()].concat();
        starts.truncate(MOST_WRITTEN_STARTS);

        let (mut climbs, mut fruitless) = (0_usize, 0);
        while fruitless < FRUITLESS_CLIMBS && self.can_afford(exploring) {
            let from = match climbs.is_multiple_of(2) {
                true => starts.get(climbs / 2).unwrap_or(&best).clone(),
                false => self.somewhere_else(&best, exploring)?,
            };
            // A good gamble may look bad on few playthroughs, so some climbs look closer.
            let looks_closer = climbs % 4 == 2 && climbs > 4;
            self.evaluator.goal.is_sharp = looks_closer;
            let (effort, is_the_best) = (Effort { first: if looks_closer { 3 } else { 1 }, ..exploring }, from == best);
            let peak = self.climb(from, effort, is_the_best)?;
            let contest = Effort { first: 2, last: 4 * exploring.last, until: shares::REFINED, ..exploring };
            let winner = self.best_of(&best, std::slice::from_ref(&peak), contest)?;
            (climbs, fruitless) = (climbs + 1, if winner.is_some() { 0 } else { fruitless + 1 });
            best = winner.unwrap_or(best);
            self.library.push(peak);
        }
        self.evaluator.goal.is_sharp = false;
        self.leaders.push(best.clone());
        let best = self.climb(best, refining, true)?;
        let latest = self.leaders.into_iter().rev().take(2 * RUNNERS_UP);
        Ok((best, latest.chain(self.library.into_iter().rev()).collect()))
    }

    fn can_afford(&self, effort: Effort) -> bool {
        self.evaluator.budget.left_until(effort.until) >= 3 * effort.rivals * self.terms(effort, None).first
    }

    fn terms(&self, effort: Effort, patience: Option<u64>) -> Terms {
        let most = self.evaluator.budget.part(1.0 / 64.0).max(32);
        let first = (effort.first * self.grain).min(most / 8);
        Terms { first, last: (effort.last * self.grain).min(most), patience, seeded: 0 }
    }

    fn best_of(&mut self, incumbent: &Plan, rivals: &[Plan], effort: Effort) -> Result<Option<Plan>, Stop> {
        let terms = Terms { seeded: rivals.len(), ..self.terms(effort, None) };
        let Some(winner) = self.evaluator.race(incumbent, rivals, terms, effort.until)?.winner else { return Ok(None) };
        self.evaluator.leaders.push(winner.clone());
        Ok(Some(winner.plan))
    }

    fn mover<'m>(&'m mut self, survey: &'m Survey) -> Mover<'m> {
        let game = &self.evaluator.scenario.game;
        Mover { game, links: &self.links, survey, library: &self.library, draws: &mut self.draws }
    }

    /// The best of some plans that are far from `best`, even if it is worse than that.
    fn somewhere_else(&mut self, best: &Plan, effort: Effort) -> Result<Plan, Stop> {
        let survey = self.evaluator.survey(best, &self.indicators, self.links.names.widest_test)?;
        let mut mover = self.mover(&survey);
        let is_fresh = mover.draws.random_bool(0.5);
        let count = if is_fresh { weighted(mover.draws, &[(1, 6), (1, effort.rivals)]) } else { 4 };
        let far = |_| match is_fresh {
            true => mover.invent(),
            false => (0..3).fold(best.clone(), |plan, _| mover.vary(&plan)),
        };
        let plans: Vec<Plan> = (0..count).map(far).collect();
        let terms = self.terms(Effort { last: 4, ..effort }, survey.patience);
        let winner = self.evaluator.race(&plans[0], &plans[1..], terms, effort.until)?.winner;
        Ok(winner.map_or_else(|| plans[0].clone(), |winner| winner.plan))
    }

    /// If `incumbent` is the best so far, then so is each plan that beats it.
    fn climb(&mut self, mut incumbent: Plan, effort: Effort, is_the_best: bool) -> Result<Plan, Stop> {
        let mut survey = self.evaluator.survey(&incumbent, &self.indicators, self.links.names.widest_test)?;
        let (mut tried, mut runners_up, mut stalls) = (FxHashSet::default(), Vec::new(), 0);
        while stalls < effort.stalls && self.can_afford(effort) {
            let rivals = self.rivals(&incumbent, &runners_up, &survey, &mut tried, effort.rivals);
            let terms = Terms { seeded: runners_up.len().min(SEEDED), ..self.terms(effort, survey.patience) };
            let finish = self.evaluator.race(&incumbent, &rivals, terms, effort.until)?;
            self.grain = finish.noise.map_or(self.grain, |noise| (20.0 * noise).clamp(4.0, 64.0) as usize);
            runners_up = finish.runners_up;
            runners_up.truncate(RUNNERS_UP);
            stalls += 1;
            if let Some(winner) = finish.winner {
                (incumbent, stalls) = (winner.plan.clone(), 0);
                if is_the_best {
                    self.evaluator.leaders.push(winner);
                }
                survey = self.evaluator.survey(&incumbent, &self.indicators, self.links.names.widest_test)?;
                self.leaders.push(incumbent.clone());
                tried.clear();
            }
        }
        Ok(incumbent)
    }

    /// Runners-up get another turn, and are varied too: two steps that each gain too little to tell may add up.
    fn rivals(
        &mut self,
        incumbent: &Plan,
        runners_up: &[Plan],
        survey: &Survey,
        tried: &mut FxHashSet<Plan>,
        count: usize,
    ) -> Vec<Plan> {
        let (longest, mut rivals) = (self.longest, Vec::from_iter(runners_up.iter().take(SEEDED).cloned()));
        let mut shorter = incumbent.shorter();
        let mut mover = self.mover(survey);
        let parents = [runners_up, mover.library].concat();
        mover.library = &parents;
        for turn in 0..8 * count {
            let parent = runners_up.choose(mover.draws).filter(|_| mover.draws.random_bool(0.3)).unwrap_or(incumbent);
            let rival = match turn % 8 {
                0 if !shorter.is_empty() => shorter.swap_remove(mover.draws.random_range(0..shorter.len())),
                1 | 2 => mover.adjust(parent),
                _ => mover.vary(parent),
            };
            if rivals.len() == count {
                break;
            }
            if rival != *incumbent && rival.size() <= longest && tried.insert(rival.clone()) {
                rivals.push(rival);
            }
        }
        rivals
    }
}
