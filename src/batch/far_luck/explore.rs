//! Follows each side that some playthroughs could have taken, and then those that this opens up.

use std::sync::Arc;

use rand::RngExt;
use rustc_hash::{FxHashMap, FxHashSet};

use super::FarResult;
use super::replay::{Luck, Replay, Replayer};
use super::witness::{Search, gap_of};
use super::yardstick::{Alarm, Yardstick, outliers_among, watched_metrics};
use crate::batch::{Control, Stop};
use crate::model::*;
use crate::play::Engine;
use crate::sample::{Generator, StreamKey};

/// All replays together may take as many steps as the run has raids, or this many if that is more. Past that, only sides that
/// ordinary playthroughs hardly took are followed, and only for one level.
const LEAST_STEPS: u64 = 300_000;
/// The steps for the replays of one side, and for a search that gets no nearer, within fixed numbers of replays.
const STEPS_OF_A_SIDE: u64 = 2_000;
const STEPS_OF_A_SEARCH: u64 = 500_000;
const MOST_ORDINARY: u64 = 48;
/// Rare things inside rare things.
const MOST_LEVELS: u32 = 4;
const MOST_SEARCHES: u32 = 32;
/// Past the budget, so many sides that were hardly taken are followed one by one, and any more than that in groups.
const FEW_SIDES: usize = 64;
const MOST_PAIRED: usize = 12;
/// The chances of the longest streak, and of the furthest single draw, that are tried.
const LONGEST_STREAK: f64 = 1e-9;
pub(super) const FURTHEST_DRAW: f64 = 1e-12;
/// Each streak that is tried is this many times as likely as the one before, until they are as likely as `COMMON`.
const RUNG: f64 = 4.0;
const COMMON: f64 = 0.05;

/// Some playthroughs that have the same rare luck, or none.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub replays: &'a [Replay],
    chance: f64,
    level: u32,
}

pub(super) struct Finding {
    pub cause: Arc<str>,
    pub is_a_streak: bool,
    pub chance: f64,
    pub far_values: Vec<(usize, f64)>,
}

pub(super) struct Explorer<'g> {
    game: &'g Game,
    pub replayer: Replayer<'g>,
    pub yardstick: Yardstick,
    draws: Generator,
    /// Replays in all, of each side, and without progress in a search.
    budget: u64,
    tries: usize,
    patience: u64,
    searches: u32,
}

pub fn far_results(
    game: &Game,
    policy: PolicyId,
    seed: u64,
    control: &Control,
) -> Result<FxHashMap<Metric, Vec<FarResult>>, Stop> {
    let engine = Engine::for_rigged_dice(game);
    let mut replayer = Replayer::new(&engine, policy, seed, watched_metrics(game, policy), control);
    let (mut ordinary, mut steps, mut budget) = (Vec::<Replay>::new(), 1, u64::MAX);
    while replayer.played < (budget / 8).clamp(2, MOST_ORDINARY) {
        let replay = match replayer.play(Luck { index: replayer.played, pushes: Vec::new() }, None)? {
            Some(replay) => replay,
            // The run itself is about to stop at a broken rule, and should not be kept waiting.
            None if ordinary.is_empty() && replayer.played == 2 => return Ok(FxHashMap::default()),
            None => continue,
        };
        if !replay.sides().any(|(side, seen)| seen.chances > 0.0 && replayer.rig.forks[side.fork].0.is_drawn()) {
            return Ok(FxHashMap::default());
        }
        steps = steps.max(replay.log.steps + replay.values.len() as u64 / 8);
        ordinary.push(replay);
        let raids: u64 = ordinary.iter().map(|replay| replay.raids).sum();
        budget = LEAST_STEPS.max(game.run.playthroughs.saturating_mul(raids) / ordinary.len() as u64) / steps;
    }
    let mut explorer = Explorer {
        game,
        yardstick: Yardstick::new(game, policy, &replayer.metrics, &ordinary),
        replayer,
        draws: StreamKey::new(seed).generator(),
        budget,
        tries: (STEPS_OF_A_SIDE / steps).clamp(2, 6) as usize,
        patience: (STEPS_OF_A_SEARCH / steps).clamp(200, 4_000),
        searches: 0,
    };
    let context = Context { replays: &ordinary, chance: 1.0, level: 0 };
    let mut findings = explorer.explore(context, &FxHashSet::default())?;
    findings.extend(explorer.pairs(context)?);
    let mut results = FxHashMap::<Metric, Vec<FarResult>>::default();
    for Finding { cause, is_a_streak, chance, far_values } in findings {
        let is_an_exception = !is_a_streak || chance * game.run.max_playthroughs as f64 >= 1.0;
        for (place, value) in far_values {
            let result = FarResult { cause: cause.clone(), chance: chance.min(1.0), value, is_an_exception };
            results.entry(explorer.replayer.metrics[place]).or_default().push(result);
        }
    }
    Ok(results)
}

/// Each once.
fn open_in(replays: &[Replay]) -> Vec<Side> {
    let mut listed = FxHashSet::default();
    let open = replays.iter().flat_map(Replay::sides).filter(|(_, seen)| seen.chances > 0.0);
    open.map(|(side, _)| side).filter(|&side| listed.insert(side)).collect()
}

/// A side that only a few replays took may be one that the run itself never takes.
fn often_taken_in(replays: &[Replay]) -> FxHashSet<Side> {
    let mut times = FxHashMap::<Side, usize>::default();
    replays
        .iter()
        .flat_map(Replay::sides)
        .for_each(|(side, seen)| *times.entry(side).or_default() += usize::from(seen.was_taken));
    times.into_iter().filter(|&(_, times)| times > outliers_among(replays)).map(|(side, _)| side).collect()
}

impl Explorer<'_> {
    pub(super) fn fork(&self, side: Side) -> Fork {
        self.replayer.rig.forks[side.fork].0
    }

    fn describe(&self, side: Side) -> String {
        let (fork, key) = &self.replayer.rig.forks[side.fork];
        self.game.describe_side(*fork, key, side.place)
    }

    fn has_budget(&self) -> bool {
        self.replayer.played < self.budget
    }

    /// Follows the sides that are open in a context, but for the `known` ones, which an outer one follows.
    fn explore(&mut self, context: Context, known: &FxHashSet<Side>) -> Result<Vec<Finding>, Stop> {
        let mut new = open_in(context.replays);
        new.retain(|side| !known.contains(side));
        if new.is_empty() || context.level == MOST_LEVELS {
            return Ok(Vec::new());
        }
        let known: FxHashSet<Side> = known.iter().chain(&new).copied().collect();
        let mut findings = Vec::new();
        let mut taken = often_taken_in(context.replays);
        // Draws come before conditions, since a condition that a rare draw decides has the chance of that draw.
        new.sort_by_key(|&side| (taken.contains(&side), !self.fork(side).is_drawn()));
        for (place, &side) in new.iter().enumerate() {
            if !self.has_budget() {
                let untried = new[place..].iter().filter(|side| context.level == 0 && !taken.contains(side));
                findings.extend(self.past_the_budget(untried.copied().collect(), context, &known, taken)?);
                break;
            }
            if !taken.contains(&side) {
                findings.extend(self.follow_untried(side, context, &known, &mut taken)?);
            } else if self.fork(side).is_drawn() {
                findings.extend(self.streaks(side, LONGEST_STREAK, context)?);
            }
        }
        Ok(findings)
    }

    fn past_the_budget(
        &mut self,
        untried: Vec<Side>,
        context: Context,
        known: &FxHashSet<Side>,
        mut taken: FxHashSet<Side>,
    ) -> Result<Vec<Finding>, Stop> {
        if untried.len() > FEW_SIDES {
            return self.in_groups(untried, context, known);
        }
        let mut findings = Vec::new();
        for side in untried {
            if !taken.contains(&side) {
                findings.extend(self.follow_untried(side, context, known, &mut taken)?);
            }
        }
        Ok(findings)
    }

    /// The conditions that a rare draw decides are added to `taken`.
    pub(super) fn follow_untried(
        &mut self,
        side: Side,
        context: Context,
        known: &FxHashSet<Side>,
        taken: &mut FxHashSet<Side>,
    ) -> Result<Vec<Finding>, Stop> {
        let fork = self.fork(side);
        if !fork.is_drawn() {
            return self.undrawn_side(side, context, known);
        }
        if fork.has_ends() {
            return self.streaks(side, FURTHEST_DRAW, context);
        }
        let (replays, chance) = self.taken_once(side, context)?;
        taken.extend(often_taken_in(&replays).into_iter().filter(|&side| !self.fork(side).is_drawn()));
        let mut findings = self.follow(side, &replays, chance, context, known)?;
        if self.has_budget() {
            findings.extend(self.streaks(side, LONGEST_STREAK, context)?);
        }
        Ok(findings)
    }

    /// Two seldom taken sides may pay only together, with no condition that says so.
    fn pairs(&mut self, context: Context) -> Result<Vec<Finding>, Stop> {
        let taken = often_taken_in(context.replays);
        let is_seldom =
            |&side: &Side| self.fork(side).is_drawn() && !self.fork(side).has_ends() && !taken.contains(&side);
        let seldom: Vec<Side> = open_in(context.replays).into_iter().filter(is_seldom).take(MOST_PAIRED).collect();
        let mut findings = Vec::new();
        for (place, &first) in seldom.iter().enumerate().skip(1) {
            if !self.has_budget() {
                break;
            }
            let (replays, chance) = self.taken_once(first, context)?;
            for &second in &seldom[..place] {
                let (both, chance) = self.taken_once(second, Context { replays: &replays, chance, ..context })?;
                let mut finding = self.finding(first, false, &both, chance);
                finding.cause = format!("{} together with {}", finding.cause, self.describe(second)).into();
                findings.extend((chance >= FURTHEST_DRAW).then_some(finding));
            }
        }
        Ok(findings)
    }

    /// With the chance of that.
    fn taken_once(&mut self, side: Side, context: Context) -> Result<(Vec<Replay>, f64), Stop> {
        let replays = self.pushed(side, How::Once(0.0), context)?;
        let chances = replays.iter().map(|replay| replay.seen(side).chances).fold(0.0, f64::max);
        Ok((replays, context.chance * chances.min(1.0)))
    }

    /// Replays with a push at the first visit, at the last and at some between.
    fn pushed(&mut self, side: Side, how: How, context: Context) -> Result<Vec<Replay>, Stop> {
        let bases = context.replays.iter().filter(|replay| replay.seen(side).chances > 0.0);
        let mut replays = Vec::new();
        for (attempt, base) in bases.cycle().take(self.tries).enumerate() {
            let visits = base.visits(side.fork);
            let from = match attempt {
                0 => 0,
                1 if self.fork(side).has_ends() || matches!(how, How::Once(_)) => visits - 1,
                _ => self.draws.random_range(0..visits),
            };
            let replay = self.replayer.play(base.luck.with(Push { side, from, how }), None)?;
            replays.extend(replay.filter(|replay| replay.log.pushed.last().is_some_and(|pushed| pushed.times > 0)));
        }
        Ok(replays)
    }

    pub(super) fn finding(&self, side: Side, is_a_streak: bool, replays: &[Replay], chance: f64) -> Finding {
        let cause = self.describe(side);
        let cause = if is_a_streak { format!("{cause} time after time") } else { cause };
        Finding { cause: cause.into(), is_a_streak, chance, far_values: self.yardstick.far_values(replays) }
    }

    /// What these replays came to by taking a side, and what that opened up.
    fn follow(
        &mut self,
        side: Side,
        replays: &[Replay],
        chance: f64,
        outer: Context,
        known: &FxHashSet<Side>,
    ) -> Result<Vec<Finding>, Stop> {
        let mut findings = vec![self.finding(side, false, replays, chance)];
        findings.extend(self.explore(Context { replays, chance, level: outer.level + 1 }, known)?);
        Ok(findings)
    }

    /// From the longest streak, or the furthest draw, to ever likelier ones, for as long as their results stand out.
    fn streaks(&mut self, side: Side, mut chance: f64, context: Context) -> Result<Vec<Finding>, Stop> {
        let (mut findings, has_ends) = (Vec::new(), self.fork(side).has_ends());
        while chance < COMMON {
            let mut replays = self.pushed(side, How::Streak(chance), context)?;
            let pushed = |replay: &Replay| replay.log.pushed.last().map_or((0, 1.0), |it| (it.times, it.chance));
            // A streak that the end of the playthrough cut short is likelier than the one that was asked for.
            let reached = replays.iter().map(|replay| pushed(replay).1).fold(1.0, f64::min);
            let has_results = !replays.is_empty();
            replays.retain(|replay| has_ends || pushed(replay).0 > 1);
            let starts =
                replays.iter().map(|replay| replay.visits(side.fork) + 1 - pushed(replay).0).max().unwrap_or(1);
            let is_a_streak = replays.iter().all(|replay| pushed(replay).0 > 1);
            // It stands for everything up to the next one.
            chance = RUNG * if has_results { chance.max(reached) } else { chance };
            let finding = self.finding(side, is_a_streak, &replays, context.chance * chance * starts as f64);
            let goes_on = self.yardstick.alarm(&finding.far_values) != Alarm::None || has_ends && !has_results;
            findings.push(finding);
            if !goes_on {
                break;
            }
        }
        Ok(findings)
    }

    /// Forcing a condition or an item shows cheaply whether it matters. What does has to be reached by real luck.
    fn undrawn_side(&mut self, side: Side, context: Context, known: &FxHashSet<Side>) -> Result<Vec<Finding>, Stop> {
        let forced = self.pushed(side, How::Once(0.0), context)?;
        let supposed = self.follow(side, &forced, context.chance, context, known)?;
        let alarm = supposed.iter().map(|finding| self.yardstick.alarm(&finding.far_values)).max();
        match alarm.unwrap_or(Alarm::None) {
            Alarm::None => return Ok(Vec::new()),
            _ if self.searches >= MOST_SEARCHES => return Ok(supposed),
            Alarm::ForAReport if !self.has_budget() => return Ok(supposed),
            Alarm::ForAReport | Alarm::ForACheck => self.searches += 1,
        }
        let search =
            Search { replayer: &mut self.replayer, draws: &mut self.draws, aim: side, patience: self.patience };
        let starts = context.replays.iter().filter(|replay| replay.visits(side.fork) > 0).map(|it| it.luck.clone());
        // Short of the greatest item of a list, one on the way to it may be large too.
        let is_a_list = matches!(search.replayer.rig.forks[side.fork].0, Fork::Item(_));
        let Some(witness) = search.from(starts)?.filter(|nearest| is_a_list || gap_of(nearest) == 0.0) else {
            return Ok(Vec::new());
        };
        // The search must not use up what it takes to see where its witness leads.
        self.budget = self.budget.max(self.replayer.played + self.patience);
        self.follow(side, &[witness], context.chance, context, known)
    }
}
