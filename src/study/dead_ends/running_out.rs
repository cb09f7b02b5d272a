//! Stocks that surely run out before a playthrough can finish.

use super::Inspector;
use super::amounts::*;
use super::horizon::{Span, within};
use super::reach::Source;
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};
use crate::words::readable;

/// Each stock costs several passes over the whole scenario, so only this many of a kind are followed.
const MOST_STOCKS: usize = 8;
/// More than the fractions of `per_hour` can drift.
const SPARE: f64 = 1e-6;

impl Inspector<'_> {
    pub(super) fn stocks_that_run_out(&self) -> Vec<Diagnostic> {
        // All of this reckons that time passes only in raids.
        if self.game.can_have_jobs {
            return Vec::new();
        }
        let stopping_all = self.what_all_raids_need();
        let raids = if stopping_all.is_empty() { self.what_needed_raids_need() } else { stopping_all };
        [raids, self.what_upkeep_needs()].concat()
    }

    fn can_finish_within(&self, span: Span) -> bool {
        let until = self.game.run.until.as_ref();
        until.is_some_and(|until| within(span, &self.descriptions, &self.reach).can_hold(&until.tree))
    }

    /// Whether every player who is not stuck, and does not quit by chance, plays on past the span.
    fn is_outlasted(&self, span: Span) -> bool {
        let longest = self.reach.targets().map(|(_, target)| length_of(self.game, target).1).fold(0.0, f64::max);
        span.raids < self.game.run.max_raids as f64
            && !self.reach.any_effect_quits
            && self.least_time_in_sessions() > span.seconds.min(span.raids * longest)
            && !self.can_finish_within(span)
    }

    /// In seconds. Without a calendar there is no end to it.
    fn least_time_in_sessions(&self) -> f64 {
        let (game, Some(calendar)) = (self.game, &self.game.calendar) else { return f64::INFINITY };
        let in_a_day = |strategy: &Strategy| {
            let habits = strategy.habits.as_ref().filter(|_| strategy.raid.iter().all(|line| line.does != Move::Rest));
            habits.map_or(0.0, |it| ends_of(game, &it.sessions_per_day).0 * ends_of(game, &it.session_minutes).0)
        };
        let least = game.policies.iter().filter_map(Policy::strategy).map(in_a_day).fold(f64::INFINITY, f64::min);
        60.0 * least * calendar.max_days as f64
    }

    /// Something that every target costs, and that comes in more slowly than it is spent, or not at all.
    fn what_all_raids_need(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let costs: Vec<_> = self.reach.targets().map(|(_, target)| (target, self.used_up_by(target))).collect();
        let warn = |&Due { slot, .. }: &Due| {
            let prices = costs.iter().map(|(target, cost)| Some((*target, *cost.iter().find(|due| due.slot == slot)?)));
            let prices: Vec<(&Target, Due)> = prices.collect::<Option<_>>()?;
            let &(target, least) = prices.iter().min_by(|a, b| a.1.amount.total_cmp(&b.1.amount))?;
            let raids =
                self.raids_paid_for(&prices, least).filter(|&raids| self.is_outlasted(Span::of_raids(raids)))?;
            let (key, name) = (self.key_in(&format!("targets.{}.cost", target.name), least), game.layout.name(slot));
            let after = format!("after {} at most", game.words.counted(raids as u64));
            if self.reach.has_source(slot) {
                let when = if raids == 0.0 { "at once".into() } else { after };
                let message =
                    format!("every player is stuck {when}, for want of {name}, although it comes back `per_hour`");
                let help = format!(
                    "time passes only in {}. To let players wait, add a [calendar], or a target that costs nothing",
                    game.words.raids
                );
                return Some(self.warn(Warning::StuckWaiting, &key, message).help(help));
            }
            let what =
                if prices.len() == 1 { self.raid_on(&target.name) } else { format!("every {}", game.words.raid) };
            Some(self.no_source(&key, slot, format!("{what} needs {name}, which has no source and runs out {after}")))
        };
        let is_finite = |due: &&Due| match self.reach.sources[due.slot] {
            Source::Nothing => true,
            Source::OnlyTime => game.calendar.is_none(),
            Source::Play => false,
        };
        costs.iter().take(1).flat_map(|(_, cost)| cost).filter(is_finite).take(MOST_STOCKS).filter_map(warn).collect()
    }

    /// Its cost, and what its `requires` asks for and its effects then take away.
    fn used_up_by(&self, target: &Target) -> Vec<Due> {
        let (game, mut dues) = (self.game, least_cost(self.game, &target.cost));
        for Within { slot, low, .. } in
            target.requires.iter().flat_map(|it| it.tree.conjuncts()).filter_map(|it| it.within(&game.layout))
        {
            let floor = match game.layout.quantity(slot) {
                Quantity::Stock(_) => 0.0,
                Quantity::Variable(id) => game.variables[id].min.max(low.min(0.0)),
                _ => continue,
            };
            let taken = |line: &Line<Effect>| match &line.does {
                Effect::Change(changed, Assignment::Subtract, value)
                    if game.layout.slot(changed.quantity()) == slot =>
                {
                    line.condition.is_none().then(|| bounds_of(game, value).0)
                }
                _ => None,
            };
            let can_abort = !target.encounters.is_empty() && game.has_effect(|effect| matches!(effect, Effect::Abort));
            let taken: f64 = target.then.iter().filter(|_| !can_abort).filter_map(taken).sum();
            let amount = if most_at_first(game, slot) < low { low - floor } else { taken.min(low - floor) };
            if amount > 0.0 && dues.iter().all(|due| due.slot != slot) {
                dues.push(Due { slot, amount, floor, is_fixed: true });
            }
        }
        dues
    }

    /// `None` if some raid may bring back all that it costs.
    fn raids_paid_for(&self, prices: &[(&Target, Due)], least: Due) -> Option<f64> {
        let game = self.game;
        let beyond_the_first = most_at_first(game, least.slot) - least.floor - least.amount + SPARE;
        if beyond_the_first < 0.0 {
            return Some(0.0);
        }
        let income = game.incomes.iter().find(|income| income.purse.slot(&game.layout) == least.slot);
        let rate = income.map_or(0.0, |income| income.per_hour.bounds(&|slot| self.reach.bounds(slot)).1.max(0.0));
        let losses = prices.iter().map(|(target, due)| due.amount - rate * length_of(game, target).1 / 3_600.0);
        let loss = Some(losses.fold(f64::INFINITY, f64::min)).filter(|&loss| loss > 0.0)?;
        Some(1.0 + (beyond_the_first / loss).floor())
    }

    /// Something without a source, which one target costs, where `until` needs more raids there than it pays for.
    fn what_needed_raids_need(&self) -> Vec<Diagnostic> {
        let (game, all) = (self.game, Span::of_raids(self.game.run.max_raids as f64));
        let limited = self.reach.targets().filter_map(|(id, target)| {
            let finite = least_cost(game, &target.cost).into_iter().filter(|due| !self.reach.has_source(due.slot));
            let paid_for = finite.filter_map(|due| Some((due, self.raids_paid_for(&[(target, due)], due)?)));
            let (due, raids) = paid_for.min_by(|a, b| a.1.total_cmp(&b.1))?;
            (raids < all.raids).then_some((id, due, raids))
        });
        let limited: Vec<_> = limited.take(MOST_STOCKS).collect();
        if limited.is_empty() || !self.can_finish_within(all) {
            return Vec::new();
        }
        let warn = |(id, due, raids): (TargetId, Due, f64)| {
            let target = &game.targets[id].name;
            let message = format!(
                "{} needs {}, which has no source and pays for only {} there, too few for `until`",
                self.raid_on(target),
                game.layout.name(due.slot),
                game.words.counted(raids as u64)
            );
            let is_too_few = !self.can_finish_within(Span { raids_on: Some((id, raids)), ..all });
            is_too_few.then(|| self.no_source(&self.key_in(&format!("targets.{target}.cost"), due), due.slot, message))
        };
        limited.into_iter().filter_map(warn).collect()
    }

    fn what_upkeep_needs(&self) -> Vec<Diagnostic> {
        const TABLE: &str = "upkeep.per_unit";
        let (game, Some(upkeep)) = (self.game, &self.game.upkeep) else { return Vec::new() };
        let longest_play = 60.0 * self.reach.most(Quantity::Minutes);
        if longest_play < upkeep.every as f64 || self.reach.most(Quantity::Roster) == 0.0 {
            return Vec::new();
        }
        // With a calendar, a player without a target is not stuck, and the days go by with no upkeep.
        let is_always_open = |it: &Target| it.cost.is_empty() && it.unlock.is_none() && it.requires.is_none();
        let clock_keeps_going = game.calendar.is_none() || game.targets.iter().any(is_always_open);
        let (supplied, finite): (Vec<Due>, _) =
            least_amounts(game, &upkeep.per_unit).into_iter().partition(|due| self.reach.has_source(due.slot));
        let shortest = self.reach.targets().map(|(_, target)| length_of(game, target).0).fold(f64::INFINITY, f64::min);
        let runs_out = |due: Due| {
            let (name, start) = (game.layout.name(due.slot), most_at_first(game, due.slot));
            let missed_at = (1.0 + (start / (due.amount * self.fewest_to_feed(upkeep)?)).floor()) * upkeep.every as f64;
            let seconds = missed_at - 1.0;
            let span = Span { raids: (seconds / shortest).floor(), seconds, raids_on: None };
            let message =
                format!("upkeep needs {name}, but {name} has no source beyond the {} at the start", readable(start));
            (clock_keeps_going && missed_at <= longest_play && self.is_outlasted(span))
                .then(|| self.no_source(&self.key_in(TABLE, due), due.slot, message))
        };
        let above_cap = supplied.into_iter().filter_map(|due| self.blocked("the upkeep of one unit", TABLE, vec![due]));
        above_cap.chain(finite.into_iter().take(MOST_STOCKS).filter_map(runs_out)).collect()
    }

    /// Until a resource runs out. `None` if that may be nobody.
    fn fewest_to_feed(&self, upkeep: &Upkeep) -> Option<f64> {
        let starters: f64 = self.game.units.iter().map(|unit| unit.start as f64).sum();
        let may_desert_over_another = upkeep.desert_after.is_some() && upkeep.per_unit.len() > 1;
        (starters > 0.0 && !self.reach.anybody_is_removed).then_some(if may_desert_over_another {
            1.0
        } else {
            starters
        })
    }
}
