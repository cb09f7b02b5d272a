//! The value of one field: a number or a formula, a range, a condition, a cost.

use super::builder::Builder;
use super::catalogue::Catalogue;
use super::cursor::At;
use super::entries::{Entry, WithoutMember};
use crate::model::*;
use crate::sample::Range;
use crate::scenario::node::Value as Written;
use crate::scenario::numbers::{number_in, range_in};
use crate::scenario::shape::{Leaf, Reads};
use crate::scenario::{Diagnostic, Warning};
use crate::words::{counted, exact, percent, readable, whole};

/// Rounding minutes to the second is worth a notice when it changes them by more than this.
const NOTABLE_ROUNDING: f64 = 0.02;

fn fit_for(leaf: Leaf) -> Fit {
    let most = limits::QUANTITY as f64;
    match leaf {
        Leaf::Whole { min, max } => Fit::whole(min as f64, max as f64),
        Leaf::Rolls => Fit::whole(-most, most),
        Leaf::Share => Fit::SHARE,
        Leaf::Weight | Leaf::Rate => Fit::WEIGHT,
        Leaf::Minutes => Fit::MINUTES,
        Leaf::Wait => Fit::WAIT,
        Leaf::Price => Fit { least: 0.0, ..Fit::ANY },
        _ => Fit::ANY,
    }
}

impl<'a> Builder<'a> {
    /// `None` if it is left out, or has a mistake.
    pub(super) fn value(&mut self, at: &At) -> Option<Value> {
        let (leaf, reads) = at.shape?.single()?;
        self.value_as(at, leaf, reads?)
    }

    pub(super) fn value_or(&mut self, at: &At, otherwise: f64) -> Value {
        self.value(at).unwrap_or(Value::Fixed(otherwise))
    }

    /// For a field that reads only constants.
    pub(super) fn setting(&mut self, at: &At) -> Option<f64> {
        self.value(at)?.fixed()
    }

    pub(super) fn period(&mut self, at: &At) -> Option<Seconds> {
        self.setting(at).map(seconds_in)
    }

    fn value_as(&mut self, at: &At, leaf: Leaf, reads: Reads) -> Option<Value> {
        if let Some(number) = at.number() {
            return Some(self.fixed(at, leaf, number));
        }
        if let Some(roll) = (leaf == Leaf::Rolls).then(|| self.range_as_a_roll(at)).flatten() {
            return Some(self.pool.formula(roll, fit_for(leaf)));
        }
        let rule = self.scope.parse(at, self.families, &mut self.pool, self.problems, |parser, _| {
            parser.luck = reads.luck().then(|| at.key.clone());
            let rule = if leaf == Leaf::Rolls { parser.arithmetic()? } else { parser.number()? };
            parser.end().map(|()| rule)
        })?;
        if let Some(slot) = rule.slots().next().filter(|_| !reads.state()) {
            let does =
                format!("is settled before play, so it can read only constants, and not `{}`", self.layout.name(slot));
            self.refuse_with(at, &does, "to change something in play, use an effect");
            return None;
        }
        if !rule.parts.is_empty() {
            return Some(self.pool.formula(rule, fit_for(leaf)));
        }
        let number = self.problems.note(rule.work_out(&Frame::default()).map_err(|why| at.error(why.cause())))?;
        let rounded = if fit_for(leaf).rounds_down { round_down(number) } else { without_float_noise(leaf, number) };
        let as_a_number = leaf.read(&at.with(Written::Fraction(rounded)), &at.key);
        let worked_out =
            |error| Diagnostic { help: vec![format!("\"{}\" comes to {}", rule.text, readable(number))], ..error };
        self.problems.note(as_a_number.map_err(worked_out))?;
        Some(self.fixed(at, leaf, number))
    }

    /// `None` for what is no range of whole numbers, such as `9 - 1`.
    fn range_as_a_roll(&mut self, at: &At) -> Option<Rule<Number>> {
        let text = at.text()?;
        let [low, high] = range_in(text)?.map(|end| number_in(end).filter(|end| end.fract() == 0.0));
        let ends = low.zip(high).filter(|(low, high)| low <= high)?;
        let roll =
            Number::Draw(Die::Roll, self.pool.stream(&at.key), Box::new(<[f64; 2]>::from(ends).map(Number::Constant)));
        Some(Rule::new(&at.key, text, roll, Vec::new()))
    }

    fn fixed(&mut self, at: &At, leaf: Leaf, number: f64) -> Value {
        let value = fit_for(leaf).apply(if leaf == Leaf::Share { without_far_decimals(number) } else { number });
        let mut notice = |warning, does: String, help: &str| {
            self.pool.value_warnings.push(Diagnostic { warning: Some(warning), ..at.error(&does) }.help(help));
        };
        let seconds = seconds_in(number);
        match leaf {
            Leaf::Rolls if at.text().and_then(range_in).is_some() => notice(
                Warning::RangeIsSubtraction,
                format!("is worked out as a subtraction, so it is always {}", exact(value)),
                "a range has two whole numbers, the smaller first, as in \"1-3\"",
            ),
            Leaf::Rolls if value == 0.0 && number > 0.0 => notice(
                Warning::NoExtraRolls,
                format!("is {}, which is always rounded down to 0", exact(number)),
                "for a roll that comes half of the time, write \"0-1\"",
            ),
            Leaf::Minutes if (seconds as f64 / (60.0 * number) - 1.0).abs() > NOTABLE_ROUNDING => notice(
                Warning::RoundedMinutes,
                format!(
                    "is {} seconds, but is played as {}, which is {} {}",
                    readable(60.0 * number),
                    counted(seconds, "second"),
                    percent((seconds as f64 / (60.0 * number) - 1.0).abs()),
                    if (seconds as f64) < 60.0 * number { "less" } else { "more" },
                ),
                "the clock counts whole seconds: let one raid stand for several of these",
            ),
            _ => {}
        }
        Value::Fixed(value)
    }

    pub(super) fn range(&mut self, at: &At) -> Option<RangeValue> {
        let Some(ends) = at.ends() else {
            return self.value(at).map(|value| match value {
                Value::Fixed(only) => RangeValue::Fixed(Range::only(only as u64)),
                formula => RangeValue::Single(formula),
            });
        };
        let [min, max] = ends.map(|end| self.value(&end));
        match [min?, max?] {
            [Value::Fixed(min), Value::Fixed(max)] => {
                let range = Range::new(min as u64, max as u64);
                if range.is_none() {
                    self.refuse(
                        at,
                        &format!(
                            "runs backwards: its min, {}, is above its max, {}",
                            whole(min as u64),
                            whole(max as u64)
                        ),
                    );
                }
                range.map(RangeValue::Fixed)
            }
            ends => Some(RangeValue::Ends(Box::new((ends, at.key.clone())))),
        }
    }

    pub(super) fn condition(&mut self, at: &At) -> Option<Rule<Condition>> {
        self.scope.parse(at, self.families, &mut self.pool, self.problems, |parser, _| parser.condition())
    }

    /// `None` if it always comes out as `usual`.
    pub(super) fn unusual_chance(&mut self, at: &At, usual: f64, side: impl Fn(bool) -> Branch) -> Option<Chance> {
        let share = self.value(at).filter(|share| share.fixed() != Some(usual))?;
        Some(Chance { share, stream: self.pool.stream(&at.key), coin: self.pool.coin(side) })
    }

    /// The entries of the table, and the weight of each.
    pub(super) fn weights(&mut self, at: &At<'a>) -> (Vec<Entry<'a>>, Vec<Value>) {
        self.scope.has_gaps |= at.is_invalid();
        let entries = self.entries(at, WithoutMember::StandsForAll);
        let weight = |entry| self.total_of(at, entry, Self::value).unwrap_or(Value::Fixed(1.0));
        let weights: Vec<Value> = entries.iter().map(weight).collect();
        if weights.is_empty() || weights.iter().any(|weight| weight.fixed() != Some(0.0)) {
            return (entries, weights);
        }
        // One member among others may well give nothing.
        if !at.members.is_empty() {
            return Default::default();
        }
        self.refuse(at, "needs at least one weight above zero");
        (entries, weights)
    }

    /// Leaves out amounts that are always zero.
    pub(super) fn resource_values(&mut self, at: &At) -> Vec<(ResourceId, Value)> {
        let entries = self.names.resources.keys(at, self.problems).into_iter();
        entries
            .map(|(resource, at)| (resource, self.value_or(&at, 1.0)))
            .filter(|(_, value)| value.fixed() != Some(0.0))
            .collect()
    }

    pub(super) fn amounts(&mut self, at: &At, party: Party, column: Column) -> Vec<Amount> {
        let values = self.resource_values(at).into_iter();
        values.map(|(resource, value)| Amount { account: self.pool.account(resource, party, column), value }).collect()
    }

    pub(super) fn price_in(&mut self, resource: ResourceId, party: Party, value: Value) -> Price {
        let purse = Purse::Stock(self.pool.account(resource, party, Column::Spent));
        Price { purse, slot: self.layout.slot(Quantity::Stock(resource)), floor: 0.0, value }
    }

    /// In resources and variables. Leaves out prices that are always zero.
    pub(super) fn cost(&mut self, at: &At<'a>, party: Party) -> Cost {
        let entries = self.entries(at, WithoutMember::IsAMistake);
        entries.iter().filter_map(|entry| self.price(at, entry, party)).collect()
    }

    fn price(&mut self, cost: &At, entry: &Entry, party: Party) -> Option<Price> {
        const WHOLE: Leaf = Leaf::Whole { min: 0, max: limits::QUANTITY as u64 };
        let is_due = |value: &Value| value.fixed() != Some(0.0);
        if let Some(id) = self.names.variables.get(&entry.name) {
            let floor = Some(self.variables[id].min).filter(|min| min.is_finite()).unwrap_or(0.0);
            let value = self.total_of(cost, entry, Self::value).filter(is_due)?;
            return Some(Price {
                purse: Purse::Variable(id),
                slot: self.layout.slot(Quantity::Variable(id)),
                floor,
                value,
            });
        }
        let Some(resource) = self.names.resources.get(&entry.name) else {
            let valid = |names: &Catalogue| [names.resources.all(), names.variables.all()].concat();
            self.refuse_unknown(entry, cost, "resource", valid);
            return None;
        };
        let in_whole_units = |builder: &mut Self, price: &At| {
            if price.number().is_some() {
                builder.problems.note(WHOLE.read(price, &price.key))?;
            }
            builder.value_as(price, WHOLE, Reads::State)
        };
        let value = self.total_of(cost, entry, in_whole_units).filter(is_due)?;
        Some(self.price_in(resource, party, value))
    }

    /// For a key of `table` that may name things of several kinds.
    pub(super) fn refuse_unknown(
        &mut self,
        entry: &Entry,
        table: &At,
        noun: &str,
        valid: fn(&Catalogue) -> Vec<String>,
    ) {
        let (Entry { name, at, .. }, names) = (entry, self.names);
        let error = || {
            let (error, valid) = (
                Diagnostic::error(&at.key_origin, format!("unknown {noun} `{name}` in `{}`", table.key)),
                valid(names),
            );
            if names.resources.all().is_empty() && valid.len() < 2 {
                return error.help("the scenario has none yet: define it under `resources`");
            }
            error.suggest(name, valid)
        };
        if !self.scope.has_gaps {
            self.in_table(table, at, |builder| builder.problems.add_with(error));
        }
    }
}

/// `1 - 0.7 - 0.3` is a hair away from 0, on either side, and is still a share and a weight.
fn without_float_noise(leaf: Leaf, number: f64) -> f64 {
    let fitted = fit_for(leaf).apply(number);
    if Comparison::Equal.holds(fitted, number) { fitted } else { number }
}

/// Takes the noise off a share such as `1 - 0.7`, and leaves a tiny chance as it is.
fn without_far_decimals(share: f64) -> f64 {
    let short = (share * 1e9).round() / 1e9;
    if (short - share).abs() <= 4.0 * f64::EPSILON { short } else { share }
}
