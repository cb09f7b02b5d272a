//! One stretch of time, worked through beside the state so that the ledger gets only its totals.

use index_vec::{IndexVec, index_vec};

use super::Rates;
use crate::model::*;
use crate::play::State;
use crate::play::broken::{Played, broken};

pub(in crate::play) struct Stretch<'g> {
    pub(super) plan: &'g Rates<'g>,
    /// For each income, a variable's value or what a stock has earned. Last, the seconds that have passed.
    pub(super) amounts: Vec<f64>,
    /// How much each of those changes in the next second.
    pub(super) rates: Vec<f64>,
    /// What each mover was at the start, and its cap.
    pub(super) opening: Vec<(f64, f64)>,
    pub(super) frame: Frame,
    /// Where each slot that is read may be during the step that is being tried.
    pub(super) bounds: IndexVec<Slot, Bounds>,
}

impl<'g> Stretch<'g> {
    pub fn new(plan: &'g Rates<'g>) -> Self {
        let slots = plan.game.layout.slots().len();
        let frame = Frame::new(index_vec![0.0; slots], Dice::default(), 0, KeptTotals::new());
        Self {
            plan,
            amounts: Vec::new(),
            rates: Vec::new(),
            opening: Vec::new(),
            frame,
            bounds: index_vec![(0.0, 0.0); slots],
        }
    }

    /// `carried` has the part of a unit that each income has yet to pay.
    pub fn begin(&mut self, state: &State, per_hour: &[f64], carried: &[f64]) {
        let amount = |(income, &carried): (&Income, &f64)| match income.purse {
            Purse::Variable(id) => state[Quantity::Variable(id)],
            Purse::Stock(_) => carried,
        };
        self.amounts.clear();
        self.amounts.extend(self.plan.game.incomes.iter().zip(carried).map(amount).chain([0.0]));
        self.rates.clear();
        self.rates.extend(per_hour.iter().map(|rate| rate / 3_600.0).chain([1.0]));
        for &slot in &self.plan.read {
            (self.frame.slots[slot], self.bounds[slot]) = (state[slot], (state[slot], state[slot]));
        }
        let cap = |quantity| if let Quantity::Stock(id) = quantity { state[Quantity::Cap(id)] } else { f64::INFINITY };
        self.opening.clear();
        self.opening.extend(self.plan.movers.iter().map(|mover| (state[mover.slot], cap(mover.quantity))));
    }

    /// A variable's value, or what a stock has earned together with what was carried.
    pub fn amount(&self, income: usize) -> f64 {
        self.amounts[income]
    }

    /// What the mover at this place reads where its amount is this.
    pub(super) fn reading(&self, mover: usize, amount: f64) -> f64 {
        let (opening, cap) = self.opening[mover];
        match self.plan.movers[mover].quantity {
            Quantity::Variable(id) => self.plan.game.variables[id].hold(amount),
            Quantity::RealHours => opening + amount / 3_600.0,
            Quantity::Left(_) => (opening - amount / 60.0).max(0.0),
            _ => (opening + round_down(amount).max(0.0)).min(cap),
        }
    }

    /// Keeps a variable between its `min` and `max`.
    pub(super) fn held(&self, place: usize, amount: f64) -> f64 {
        match self.plan.game.incomes.get(place) {
            Some(&Income { purse: Purse::Variable(id), .. }) => self.plan.game.variables[id].hold(amount),
            _ => amount,
        }
    }

    /// At the rates of now.
    pub(super) fn advance(&mut self, seconds: Seconds) {
        for place in 0..self.amounts.len() {
            self.amounts[place] = self.held(place, self.amounts[place] + self.rates[place] * seconds as f64);
        }
    }

    pub(super) fn read_rates(&mut self) -> Played {
        for (place, mover) in self.plan.movers.iter().enumerate() {
            self.frame.slots[mover.slot] = self.reading(place, self.amounts[mover.amount]);
        }
        for &(place, formula) in &self.plan.following {
            self.rates[place] = self.rate_in_the_frame(formula).map_err(|why| {
                let details = Some(format!("\"{}\", as time passes", formula.rule.text));
                Box::new(Fault { details, ..*broken(&formula.rule.key, why.cause()) })
            })?;
        }
        Ok(())
    }

    /// For one second.
    pub(super) fn rate_in_the_frame(&self, Formula { rule, fit, .. }: &Formula) -> Result<f64, Undefined> {
        let rate = fit.apply(rule.work_out(&self.frame)?);
        if rate <= fit.limit { Ok(rate / 3_600.0) } else { Err(Undefined::Overflow) }
    }
}
