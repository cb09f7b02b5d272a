//! How a rule asks for a value, a condition or a draw, without knowing whether formulas are behind it.

use super::broken::{Played, broken};
use super::{Happening, Observer, Player, State};
use crate::model::*;
use crate::sample::{OddsTable, Range};
use crate::words::{readable, whole};

/// Weights as they were read, ready to be drawn from.
#[derive(Clone, Copy)]
pub(super) enum Odds<'g> {
    Fixed(&'g OddsTable),
    /// In the player's scratch, until other weights are read.
    JustRead,
}

impl State<'_> {
    #[inline(always)]
    pub fn holds(&self, condition: &Rule<Condition>) -> Played<bool> {
        condition.work_out(self.frame()).map_err(|why| self.without_a_value(condition, why))
    }

    /// No condition always holds.
    #[inline(always)]
    pub fn allows(&self, condition: &Option<Rule<Condition>>) -> Played<bool> {
        match condition {
            Some(condition) => self.holds(condition),
            None => Ok(true),
        }
    }

    #[inline(always)]
    pub fn work_out(&self, formula @ Formula { rule: written, fit, .. }: &Formula) -> Played<f64> {
        self.kept.get_or(
            formula,
            self.frame(),
            #[inline(always)]
            |rule| {
                let result = rule.work_out(self.frame()).map_err(|why| self.without_a_value(written, why))?;
                let value = fit.apply(result);
                if value <= fit.limit { Ok(value) } else { Err(self.past_the_limit(formula, value)) }
            },
        )
    }

    #[cold]
    fn past_the_limit(&self, Formula { rule, fit, .. }: &Formula, value: f64) -> Box<Fault> {
        self.blame(rule, format!("comes to {}, past the limit of {}", readable(value), readable(fit.limit)))
    }
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    #[inline(always)]
    pub(super) fn value(&mut self, value: &'g Value) -> Played<f64> {
        match value {
            Value::Fixed(value) => Ok(*value),
            Value::Formula(formula) => {
                let value = self.state.work_out(formula)?;
                self.tell(Happening::WorkedOut(formula, value));
                Ok(value)
            }
        }
    }

    /// For a field that takes whole numbers, none of them negative.
    #[inline(always)]
    pub(super) fn count(&mut self, value: &'g Value) -> Played<u64> {
        self.value(value).map(as_count)
    }

    /// Infinite where there is none.
    #[inline(always)]
    pub(super) fn limit(&mut self, value: &'g Option<Value>) -> Played<f64> {
        match value {
            Some(value) => self.value(value),
            None => Ok(f64::INFINITY),
        }
    }

    #[inline(always)]
    pub(super) fn range(&mut self, range: &'g RangeValue) -> Played<Range> {
        match range {
            RangeValue::Fixed(range) => Ok(*range),
            RangeValue::Single(value) => Ok(Range::only(self.count(value)?)),
            RangeValue::Ends(ends) => self.range_between(&ends.0, &ends.1),
        }
    }

    fn range_between(&mut self, ends: &'g [Value; 2], key: &str) -> Played<Range> {
        let (min, max) = (self.count(&ends[0])?, self.count(&ends[1])?);
        Range::new(min, max).ok_or_else(|| {
            let cause = format!("runs backwards, from {} to {}", whole(min), whole(max));
            let formulas: Vec<_> = ends.iter().filter_map(Value::rule).map(|rule| self.state.quote(rule)).collect();
            Box::new(Fault { details: Some(formulas.join("; and ")), ..*broken(key, cause) })
        })
    }

    /// Reads the value of every entry before `then` uses any. One entry alone, the usual case, needs no list.
    #[inline(always)]
    pub(super) fn with_amounts<E, T>(
        &mut self,
        entries: &'g [E],
        value: impl Fn(&'g E) -> &'g Value,
        then: impl Fn(&mut Self, &'g [E], &[f64]) -> Played<T>,
    ) -> Played<T> {
        match entries {
            [] => then(self, &[], &[]),
            [only] => {
                let amount = self.value(value(only))?;
                then(self, std::slice::from_ref(only), &[amount])
            }
            _ => self.with_many_amounts(entries, value, then),
        }
    }

    #[inline(never)]
    fn with_many_amounts<E, T>(
        &mut self,
        entries: &'g [E],
        value: impl Fn(&'g E) -> &'g Value,
        then: impl Fn(&mut Self, &'g [E], &[f64]) -> Played<T>,
    ) -> Played<T> {
        let mut amounts = self.scratch.lists.pop().unwrap_or_default();
        amounts.clear();
        for entry in entries {
            amounts.push(self.value(value(entry))?);
        }
        let result = then(self, entries, &amounts);
        self.scratch.lists.push(amounts);
        result
    }

    #[inline(always)]
    pub(super) fn bits(&self, stream: StreamId) -> u64 {
        self.state.dice().bits(stream)
    }

    #[inline(always)]
    pub(super) fn happens(&mut self, chance: &'g Chance) -> Played<bool> {
        Ok(self.toss(chance)?.0)
    }

    /// Whether it happens, and the chance that it had.
    #[inline(always)]
    pub(super) fn toss(&mut self, chance: &'g Chance) -> Played<(bool, f64)> {
        let share = self.value(&chance.share)?;
        let dice = self.state.dice();
        let bits = dice.at(Fork::Coin(chance.coin), || Shares::Chance(share), dice.bits(chance.stream));
        Ok((dice.toss(chance.coin, share, bits), share))
    }

    #[inline(always)]
    pub(super) fn draw(&self, range: Range, of: RangeOf, bits: u64) -> u64 {
        range.draw(self.state.dice().at(Fork::Range(of), || Shares::even(range.count() as f64), bits))
    }

    #[inline(always)]
    pub(super) fn draw_from(&mut self, range: &'g RangeValue, of: RangeOf, bits: u64) -> Played<u64> {
        let range = self.range(range)?;
        Ok(self.draw(range, of, bits))
    }

    /// The place of an entry, or `None` if all weights are 0.
    #[inline(always)]
    pub(super) fn pick(&mut self, id: WeightsId, bits: u64) -> Played<Option<usize>> {
        Ok(self.odds(id)?.map(|odds| self.pick_from(id, odds, bits)))
    }

    #[inline(always)]
    pub(super) fn pick_from(&self, id: WeightsId, odds: Odds, bits: u64) -> usize {
        let place = match odds {
            Odds::Fixed(table) => table.draw(bits),
            Odds::JustRead => {
                let weights = &self.scratch.weights;
                weights.draw(self.state.dice().at(Fork::Weights(id), || Shares::Weights(weights), bits))
            }
        };
        self.state.dice().note(self.game.weights[id].first + place, 1);
        place
    }

    #[inline(always)]
    pub(super) fn odds(&mut self, id: WeightsId) -> Played<Option<Odds<'g>>> {
        match self.engine.shortcuts.table(id, self.state.dice()) {
            Some(table) => Ok(Some(Odds::Fixed(table))),
            None => self.odds_among(id, |_, _| true),
        }
    }

    /// Entries that are not `eligible` count as 0, and are not read.
    pub(super) fn odds_among(
        &mut self,
        id: WeightsId,
        eligible: impl Fn(&State, usize) -> bool,
    ) -> Played<Option<Odds<'g>>> {
        let weights = &self.game.weights[id];
        self.scratch.weights.clear();
        self.scratch.amounts.clear();
        for (place, value) in weights.values.iter().enumerate() {
            let weight = if eligible(&self.state, place) { self.value(value)? } else { 0.0 };
            self.scratch.weights.push(weight);
            self.scratch.amounts.push(weight);
        }
        let possible = self.scratch.amounts.iter().enumerate().filter(|(_, weight)| **weight > 0.0);
        self.state.dice().offer(possible.map(|(place, _)| weights.first + place));
        Ok((self.scratch.weights.total() > 0.0).then_some(Odds::JustRead))
    }
}
