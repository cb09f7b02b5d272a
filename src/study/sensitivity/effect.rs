//! What moving one number did, and how that is put on one scale with the others.

use crate::model::PolicyId;
use crate::scenario::Tunable;
use crate::study::Change;

/// Two sides that go the same way are told apart if one is this many times as steep.
const STEEPER: f64 = 2.0;

pub struct Effect {
    pub policy: PolicyId,
    pub input: Tunable,
    /// The input moved down and up. Where it cannot go one way, that is its own value.
    pub moved: [f64; 2],
    /// The share of the input by which it was meant to move.
    pub by: f64,
    /// From the metric with the input down to the metric with it up.
    pub change: Change,
    /// From the metric as it stands to the metric with the input down, and with it up. `None` where it did not move.
    pub sides: [Option<Change>; 2],
    /// For a metric that leaves out those who missed its milestone: the share that reached it on each side.
    pub reached: Option<[f64; 2]>,
}

/// A move of the input, with what it did.
#[derive(Clone, Copy)]
pub struct Move {
    pub from: f64,
    pub to: f64,
    pub change: Change,
}

impl Move {
    fn slope(&self) -> Option<f64> {
        Some(self.change.difference()? / (self.to - self.from))
    }

    /// The ends of its interval. A metric that has none is taken at its word.
    fn slopes(&self) -> Option<[f64; 2]> {
        let ends = match (self.change.low, self.change.high) {
            (None, None) => [self.change.difference()?; 2],
            (low, high) => [low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY)],
        };
        let [one, other] = ends.map(|end| end / (self.to - self.from));
        Some([one.min(other), one.max(other)])
    }
}

impl Effect {
    pub fn across(&self) -> Move {
        Move { from: self.moved[0], to: self.moved[1], change: self.change }
    }

    fn side(&self, side: usize) -> Option<Move> {
        Some(Move { from: self.input.value, to: self.moved[side], change: self.sides[side]? })
    }

    /// Whether one figure for both would be true of neither.
    pub fn sides_disagree(&self) -> bool {
        let (Some(down), Some(up)) = (self.side(0), self.side(1)) else { return false };
        let (Some(one), Some(other)) = (down.slope(), up.slope()) else {
            return down.slope().or(up.slope()).is_some();
        };
        let are_unlike =
            (one < 0.0) != (other < 0.0) || one.abs().max(other.abs()) > STEEPER * one.abs().min(other.abs());
        let are_apart = |(down, up): ([f64; 2], [f64; 2])| down[1] < up[0] || up[1] < down[0];
        are_unlike && down.slopes().zip(up.slopes()).is_some_and(are_apart)
    }

    /// The one move across, or else each side.
    pub fn moves(&self) -> Vec<Move> {
        if self.sides_disagree() { (0..2).filter_map(|side| self.side(side)).collect() } else { vec![self.across()] }
    }

    /// No move is a share of zero.
    pub fn has_a_scale(&self) -> bool {
        self.input.value != 0.0
    }

    fn step(&self) -> Option<f64> {
        self.has_a_scale().then_some(self.by * self.input.value.abs())
    }

    /// What a move would do in proportion, if it went up by just the share that was asked for.
    pub fn scaled(&self, moved: &Move) -> Option<f64> {
        Some(moved.slope()? * self.step()? + 0.0).filter(|scaled| scaled.is_finite())
    }

    /// The same for a move down and a move up, each in its own direction.
    pub fn scaled_sides(&self) -> [Option<f64>; 2] {
        [(0, -1.0), (1, 1.0)].map(|(side, sign)| Some(sign * self.scaled(&self.side(side)?)? + 0.0))
    }

    /// The metric's relative change for each relative change of the input.
    pub fn elasticity(&self, moved: &Move) -> Option<f64> {
        let base = self.sides.iter().flatten().next()?.before?;
        Some(moved.slope()? * self.input.value / base + 0.0).filter(|ratio| ratio.is_finite() && self.has_a_scale())
    }

    /// What it is ranked by: the scaled effect, or the plain one without a scale. Sides that disagree do not cancel.
    pub fn size(&self) -> Option<f64> {
        let known =
            self.moves().into_iter().filter_map(|it| Some((it.change.difference()?.abs(), (it.to - it.from).abs())));
        let (effect, distance) = known.reduce(|all, more| (all.0 + more.0, all.1 + more.1))?;
        Some(self.step().map_or(effect, |step| effect * (step / distance)))
    }
}
