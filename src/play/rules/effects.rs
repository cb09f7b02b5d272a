//! What each effect does.

use super::raid::Phase;
use super::*;
use crate::model::*;

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// From the top to the end, each seeing the ones before.
    #[inline(always)]
    pub(super) fn apply(&mut self, effects: &'g [Line<Effect>]) -> Played {
        if effects.is_empty() { Ok(()) } else { self.apply_each(effects) }
    }

    #[inline(never)]
    fn apply_each(&mut self, effects: &'g [Line<Effect>]) -> Played {
        for line in effects {
            if self.state.allows(&line.condition)? {
                self.apply_line(line)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn apply_line(&mut self, line: &'g Line<Effect>) -> Played {
        self.tell(Happening::EffectBegan(line));
        match &line.does {
            Effect::Change(changed, assignment, value) => {
                let value =
                    self.value(value).or_else(|fault| self.past_a_bound(*changed, *assignment, value, fault))?;
                self.change(*changed, |before| assignment.apply(before, value), &line.key)?;
            }
            Effect::Do(event, times) => {
                let times = self.count(times)?;
                self.run_times(*event, times)?;
            }
            Effect::DoLater(event, minutes) => {
                let seconds = seconds_in(self.value(minutes)?).max(1);
                self.begin_job(EventOrPurchase::Event(*event), seconds)?;
            }
            Effect::Hurry(owner, minutes) => {
                let seconds = seconds_in(self.value(minutes)?);
                self.hurry(*owner, seconds)?;
            }
            Effect::Add(kind) => self.add_unit(*kind)?,
            Effect::Remove(kind) => self.lose(self.newest_of(*kind), Departure::Removed),
            Effect::RemoveFromCrew(stream) => self.lose(self.any_of_the_crew(*stream), Departure::Removed),
            Effect::Injure(raids, stream) => {
                let raids = self.count(raids)?;
                self.injure(self.any_of_the_crew(*stream), raids);
            }
            Effect::Train { stat, by, up_to } => {
                let (by, up_to) = (self.count(by)?, self.limit(up_to)? as u64);
                self.train(*stat, by, up_to.min(limits::STAT));
            }
            Effect::Abort => self.abort(),
            Effect::Quit => self.wants_to_quit = true,
        }
        self.tell(Happening::EffectEnded);
        Ok(())
    }

    /// A number that is too large to hold is no fault where it can only leave a variable at its `min` or `max`. Returns one
    /// that does the same.
    #[cold]
    fn past_a_bound(&self, changed: Changed, assignment: Assignment, value: &Value, fault: Box<Fault>) -> Played<f64> {
        let (Changed::Variable(id), Some(rule)) = (changed, value.rule()) else { return Err(fault) };
        let (low, high) = rule.tree.bounds(&|slot| (self.state[slot], self.state[slot]));
        let result = |value| self.game.variables[id].hold(assignment.apply(self.state[Quantity::Variable(id)], value));
        if fault.undefined == Some(Undefined::Overflow) && result(low) == result(high) && result(low).is_finite() {
            Ok(low)
        } else {
            Err(fault)
        }
    }

    fn change(&mut self, changed: Changed, new_value: impl Fn(f64) -> f64, key: &str) -> Played {
        match changed {
            Changed::Variable(id) => self.change_variable(id, new_value),
            Changed::Cap(id) => self.set_cap(id, new_value(self.state[Quantity::Cap(id)]).max(0.0), || key.into()),
            Changed::Stock { granted, spent } => {
                let stock = self.state[Quantity::Stock(granted.resource)];
                let gain = new_value(stock) - stock;
                if gain >= 0.0 {
                    return self.gain(granted, gain);
                }
                self.spend(spent, stock.min(-gain));
                Ok(())
            }
        }
    }

    #[inline(always)]
    pub(super) fn change_variable(&mut self, id: VariableId, new_value: impl Fn(f64) -> f64) -> Played {
        let (variable, slot) = (&self.game.variables[id], self.game.layout.slot(Quantity::Variable(id)));
        let from = self.state[slot];
        let to = variable.hold(new_value(from));
        if to != from {
            if !to.is_finite() {
                return Err(broken(format!("variables.{}", variable.name), Undefined::Overflow.cause()));
            }
            self.state.set(Quantity::Variable(id), to);
        }
        self.tell(Happening::Changed { slot, from, to });
        Ok(())
    }

    fn abort(&mut self) {
        if self.raid.phase == Phase::InEncounter {
            self.raid.phase = Phase::Aborted;
            self.state.suffer(Mishap::Abort);
            self.tell(Happening::Aborted);
        }
    }
}
