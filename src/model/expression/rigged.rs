//! Works out an expression for rigged dice, by walking its tree. That is slow, and shows the rig every draw, list and
//! condition in it.

use std::cell::RefCell;

use statrs::distribution::{ContinuousCDF, Normal};

use super::{Aggregate, Condition, Die, Frame, List, Number, Term, Undefined, round_down};
use crate::model::{Fork, Rig, Shares, gap_between};
use crate::sample::fraction;

/// More values than a draw's bits can tell apart.
const COUNTLESS: f64 = 1e16;

#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub(super) frame: &'a Frame,
    /// `None` in a part that play skips, which is only looked at for its gap and may not draw.
    pub(super) rig: Option<&'a RefCell<Rig>>,
    pub(super) key: &'a str,
    pub(super) wants_gaps: bool,
}

#[derive(Clone, Copy)]
struct Truth {
    holds: bool,
    /// How far it is from going the other way. At least 1.
    gap: f64,
}

impl Walk<'_> {
    fn rig(&self) -> Result<std::cell::RefMut<'_, Rig>, Undefined> {
        self.rig.map(RefCell::borrow_mut).ok_or(Undefined::NoSuchNumber)
    }

    pub(super) fn number(self, tree: &Number) -> Result<f64, Undefined> {
        match tree {
            Number::Constant(value) => Ok(*value),
            Number::Slot(slot) => Ok(self.frame.slots[*slot]),
            Number::Chain(first, rest) => {
                rest.iter().try_fold(self.number(first)?, |left, (step, term)| step.apply(left, self.number(term)?))
            }
            Number::Apply(function, inner) => function.apply(self.number(inner)?),
            Number::If(test, sides) => self.number(&sides[usize::from(!self.condition(test)?)]),
            Number::Item(list, place) => Ok(list.items()[self.item(tree, list, self.number(place)?)]),
            Number::Over(aggregate) => self.aggregate(aggregate),
            Number::Draw(die, stream, sides) => {
                let (first, second) = (self.number(&sides[0])?, self.number(&sides[1])?);
                let count = if *die == Die::Roll { round_down(second) - round_down(first) + 1.0 } else { COUNTLESS };
                let (fork, shares) = (Fork::Draw(*stream), Shares::even(count.max(1.0)));
                let bits = self.rig()?.draw(fork, self.key, shares, self.frame.dice.bits(*stream));
                let drawn = die.draw(first, second, bits)?;
                // A push needs a draw that grows with its bits, which play's quicker bell curve does not.
                let bell = || Normal::standard().inverse_cdf(fraction(bits).max(1.0 / COUNTLESS));
                Ok(if *die == Die::Normal { first + second * bell() } else { drawn })
            }
            Number::Named(rule) => Walk { key: &rule.key, ..self }.number(&rule.tree),
        }
    }

    /// One with a kept total has no luck, and is too long to show the rig each member's conditions.
    fn aggregate(self, aggregate: &Aggregate) -> Result<f64, Undefined> {
        if self.frame.kept_total(aggregate.id).is_some() {
            let value = aggregate.work_out(self.frame);
            return self.frame.take_failure().map_or(Ok(value), Err);
        }
        let term =
            |Term { condition, value }: &Term| match condition.known() == Some(true) || self.condition(condition)? {
                true => self.number(value),
                false => Ok(aggregate.gather.left_out()),
            };
        let takes = self.number(&aggregate.takes)?;
        aggregate.gather.over(&mut aggregate.terms.iter().map(term).collect::<Result<Vec<_>, _>>()?, takes)
    }

    /// Of a list's items, the least and the greatest bound what the others can do.
    fn item(self, tree: &Number, list: &List, index: f64) -> usize {
        let (own, items) = (list.place_of(index), list.items());
        let Ok(mut rig) = self.rig() else { return own };
        if list.is_before_the_first(index) && !rig.log.before_lists.contains_key(self.key) {
            rig.log.before_lists.insert(self.key.into(), index);
        }
        let first_at = |end: f64| items.iter().position(|&item| item == end).unwrap_or(own);
        let ends = || [f64::min, f64::max].map(|pick| first_at(items.iter().copied().fold(items[own], pick)));
        let fork = Fork::Item(std::ptr::from_ref(tree).addr());
        rig.decide((fork, self.key), (own, items.len()), ends, |other| {
            gap_between(round_down(index), list.index_of(other))
        })
    }

    pub(super) fn condition(self, tree: &Condition) -> Result<bool, Undefined> {
        let Truth { holds, gap } = self.truth(tree)?;
        let Ok(mut rig) = self.rig() else { return Ok(holds) };
        let fork = Fork::Condition(std::ptr::from_ref(tree).addr());
        Ok(rig.decide((fork, self.key), (usize::from(!holds), 2), || [0, 1], |_| gap) == 0)
    }

    fn truth(self, tree: &Condition) -> Result<Truth, Undefined> {
        let plainly = |holds| Truth { holds, gap: 1.0 };
        Ok(match tree {
            Condition::Constant(truth) => plainly(*truth),
            Condition::Flag(slot) => plainly(self.frame.slots[*slot] != 0.0),
            Condition::Compare(comparison, sides) => {
                let (left, right) = (self.number(&sides[0])?, self.number(&sides[1])?);
                Truth {
                    holds: comparison.holds(left, right),
                    gap: if self.wants_gaps { gap_between(left, right) } else { 1.0 },
                }
            }
            Condition::Not(inner) => self.truth(inner).map(|inner| Truth { holds: !inner.holds, ..inner })?,
            Condition::All(parts) => self.until_one_is(false, parts)?,
            Condition::Any(parts) => self.until_one_is(true, parts)?,
            Condition::Chance(stream, coin, share) => {
                let (share, dice) = (self.number(share)?, &self.frame.dice);
                let shares = Shares::Chance(share.clamp(0.0, 1.0));
                let bits = self.rig()?.draw(Fork::Coin(*coin), self.key, shares, dice.bits(*stream));
                plainly(dice.toss(*coin, share, bits))
            }
            Condition::Named(rule) => Walk { key: &rule.key, ..self }.truth(&rule.tree)?,
        })
    }

    /// One part that is `decisive` settles them all, so every such part has to turn for the whole to turn.
    fn until_one_is(self, decisive: bool, parts: &[Condition]) -> Result<Truth, Undefined> {
        let (mut settling, mut nearest) = (0.0, f64::INFINITY);
        for part in parts {
            let Truth { holds, gap } = if settling > 0.0 {
                Walk { rig: None, ..self }.truth(part).unwrap_or(Truth { holds: decisive, gap: 1.0 })
            } else {
                self.truth(part)?
            };
            if holds == decisive {
                settling += gap;
            }
            nearest = nearest.min(gap);
            if settling > 0.0 && !self.wants_gaps {
                break;
            }
        }
        Ok(if settling > 0.0 {
            Truth { holds: decisive, gap: settling }
        } else {
            Truth { holds: !decisive, gap: nearest }
        })
    }
}
